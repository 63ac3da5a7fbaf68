//! Trims a ledger to the proof of one result, by backward marking as in DRAT-trim (Wetzler, Heule and Hunt, 2014).
//!
//! It also finds which tolls the proof needs. The rest are left for the next game: saturated cost partitioning
//! (Seipp, Keller and Helmert, 2020).

use std::collections::BTreeMap;

use super::deepening::Starts;
use super::ledger::{Entry, Ledger, Reason};
use super::tolls::Tolls;
use crate::board::{Bits, Game, Push, Square};
use crate::prove::proof::{DEAD, GameProof, Hint, Lemma, SubsetIndex};
use crate::search::{Meter, sort_numbers, work};

/// The search for disjoint entries gives up after this many steps.
const MAX_PACKING_STEPS: u32 = 200_000;
/// The work of comparing two entries.
const COMPARE_WORK: u64 = 4;

struct Trimmer<'t, B> {
    tolls: Tolls<'t, B>,
    entries: &'t [&'t Entry<B>],
    index: SubsetIndex,
    /// For each entry, the most that the proof needs it to cost; 0 if it is not used.
    needs: Vec<u32>,
    charges: BTreeMap<Push, u32>,
}

/// The proof that each of `starts` pays its tolls.
pub(super) fn trim<B: Bits>(
    game: &Game<B>,
    ledger: &Ledger<B>,
    starts: &Starts<B>,
    meter: &mut Meter,
) -> Option<GameProof<B>> {
    let (posts, mut entries, mut index) = (ledger.posts(meter)?, Vec::new(), SubsetIndex::new());
    for entry in posts.iter().flat_map(|post| post.iter()) {
        index.insert(&entry.state.boxes, entries.len());
        entries.push(entry);
        meter.spend(work::SHARED_PROBE);
        (!meter.stopped()).then_some(())?;
    }
    let (tolls, needs) = (Tolls::new(game, &ledger.weights), vec![0; entries.len()]);
    Trimmer { tolls, entries: &entries, index, needs, charges: BTreeMap::new() }.run(starts, meter)
}

impl<B: Bits> Trimmer<'_, B> {
    fn run(mut self, starts: &Starts<B>, meter: &mut Meter) -> Option<GameProof<B>> {
        // 1. Mark the entries that make up each start's toll.
        let mut cited_at_start = Vec::new();
        for parts in starts {
            let (player, mut cited) = (parts[0].0.player(), Vec::new());
            for (state, toll) in parts {
                let holding = self.holding(&state.boxes, player, self.entries.len(), meter);
                let packing = self.pack(&holding, *toll, meter)?;
                self.mark(&packing, *toll);
                cited.extend(packing);
            }
            cited_at_start.push((player, cited));
        }
        // 2. Mark what those rest on. An entry rests on earlier ones only, so going backward meets each after all that
        //    need it.
        let mut justified = Vec::new();
        for number in (0..self.entries.len()).rev() {
            if let (Reason::Moves(fence), 1..) = (&self.entries[number].reason, self.needs[number]) {
                justified.push((number, fence.clone(), self.justify(number, fence.as_ref(), meter)?));
            }
        }

        // 3. The marked entries are the lemmas, each claiming only what is needed of it.
        let mut places = vec![None; self.entries.len()];
        justified.iter().zip(0..).for_each(|(it, place)| places[it.0] = Some(place));
        let hint = |cited: Vec<usize>| match cited.iter().find(|&&number| places[number].is_none()) {
            Some(&dead) => Hint::Deadlock(Box::new(self.entries[dead].state.clone())),
            None => Hint::Lemmas(cited.iter().filter_map(|&number| places[number]).collect()),
        };
        let lemma = |(number, fence, moves): (usize, _, Vec<(Push, Vec<usize>)>)| Lemma {
            state: self.entries[number].state.clone(),
            cost: self.needs[number],
            fence,
            hints: moves.into_iter().map(|(step, cited)| (step, hint(cited))).collect(),
        };
        Some(GameProof {
            way: self.tolls.game.way,
            lemmas: justified.into_iter().map(lemma).collect(),
            starts: cited_at_start.into_iter().map(|(player, cited)| (player, hint(cited))).collect(),
            charges: Some(self.charges.into_iter().collect()),
        })
    }

    /// The entries that each move of an entry rests on.
    fn justify(
        &mut self,
        number: usize,
        fence: Option<&B>,
        meter: &mut Meter,
    ) -> Option<Vec<(Push, Vec<usize>)>> {
        let (game, state, need) = (self.tolls.game, &self.entries[number].state, self.needs[number]);
        let (mut steps, mut hints) = (Vec::new(), Vec::new());
        game.for_each_move(state, fence.unwrap_or(&state.boxes), |step| steps.push(step));
        for step in steps {
            let Some(toll) = self.tolls.of(step) else { continue };
            let charged = self.charges.get(&game.as_push(step)).copied().unwrap_or(0);
            if charged >= need {
                continue;
            }
            let holding =
                self.holding(&game.boxes_after(&state.boxes, step), game.player_after(step), number, meter);
            // A further toll is taken only if the entries cannot do without it. They then come to `need - toll` or
            // more, so no charge exceeds its toll. Charges only rise, so the moves already justified stay so.
            let (packing, charge) = match self.pack(&holding, need - charged, meter) {
                Some(packing) => (packing, charged),
                None if need == DEAD => return None,
                None => {
                    let packing = self.pack(&holding, need.saturating_sub(toll), meter)?;
                    let sum: u32 = packing.iter().map(|&cited| self.entries[cited].toll).sum();
                    (packing, charged.max(need.saturating_sub(sum)))
                }
            };
            debug_assert!(charge <= toll, "a game may charge only the toll that is left");
            if charge > 0 {
                self.charges.insert(game.as_push(step), charge);
            }
            self.mark(&packing, if need == DEAD { DEAD } else { need - charge });
            if !packing.is_empty() {
                hints.push((step, packing));
            }
        }
        (!meter.stopped()).then_some(hints)
    }

    /// The entries before `end` that hold in a state, the most welcome first.
    fn holding(&self, boxes: &B, player: Square, end: usize, meter: &mut Meter) -> Vec<usize> {
        let mut holding = Vec::new();
        let looks = self.index.for_each_within(boxes, &mut |number| {
            if number < end && self.entries[number].state.region.has(player) {
                holding.push(number);
            }
        });
        meter.spend(SubsetIndex::LOOK_WORK * looks + work::SORT_BOX * holding.len() as u64);
        sort_numbers(&mut holding, &|number| {
            let Entry { state, toll, .. } = self.entries[number];
            [!self.needs[number], state.boxes.count() as u32, !toll, number as u32]
        });
        holding
    }

    /// Disjoint entries whose tolls come to `need`: one alone if there is such, since a sum is dearer to prove.
    fn pack(&self, holding: &[usize], need: u32, meter: &mut Meter) -> Option<Vec<usize>> {
        if need == 0 {
            return Some(Vec::new());
        } else if let Some(&one) = holding.iter().find(|&&number| self.entries[number].toll >= need) {
            return Some(vec![one]);
        }
        let entry = |number: usize| self.entries[number];
        let implies = |a: usize, b: usize| {
            entry(a).toll >= entry(b).toll && entry(a).state.boxes.is_within(&entry(b).state.boxes)
        };
        let mut useful: Vec<usize> = Vec::new();
        for &number in holding {
            if !useful.iter().any(|&other| implies(other, number)) {
                useful.retain(|&other| self.needs[other] > 0 || !implies(number, other));
                useful.push(number);
            }
        }
        let (mut packing, mut steps) = (Vec::new(), 0);
        let is_found = need < DEAD && self.extend(&useful, need, &mut packing, &mut steps);
        meter.spend(
            work::TABLE_PROBE * u64::from(steps) + COMPARE_WORK * (holding.len() * useful.len()) as u64,
        );
        is_found.then_some(packing)
    }

    /// Branch and bound for weighted set packing. All of `choices` are disjoint from `packing`.
    fn extend(&self, choices: &[usize], need: u32, packing: &mut Vec<usize>, steps: &mut u32) -> bool {
        // Of the entries that share their first box, only one can be taken.
        let mut most = BTreeMap::<Option<Square>, u32>::new();
        for entry in choices.iter().map(|&number| self.entries[number]) {
            let best = most.entry(entry.state.boxes.first()).or_default();
            *best = entry.toll.max(*best);
        }
        if most.values().sum::<u32>() < need {
            return false;
        }
        for (place, &number) in choices.iter().enumerate() {
            let Entry { state, toll, .. } = self.entries[number];
            let is_disjoint = |other: &usize| !self.entries[*other].state.boxes.intersects(&state.boxes);
            let rest: Vec<usize> = choices[place + 1..].iter().copied().filter(is_disjoint).collect();
            packing.push(number);
            *steps += 1;
            if *toll >= need || *steps < MAX_PACKING_STEPS && self.extend(&rest, need - toll, packing, steps)
            {
                return true;
            }
            packing.pop();
        }
        false
    }

    /// Raises the needs of some entries, as little as it can, until they come to `need`.
    fn mark(&mut self, packing: &[usize], need: u32) {
        let mut missing = need.saturating_sub(packing.iter().map(|&number| self.needs[number]).sum());
        for &number in packing {
            let toll = self.entries[number].toll;
            // A dead entry needs no tolls for its proof, and every cited one must be proved.
            let raise = if toll == DEAD { DEAD } else { missing.max(u32::from(self.needs[number] == 0)) };
            let raise = raise.min(toll - self.needs[number]);
            self.needs[number] += raise;
            missing = missing.saturating_sub(raise);
        }
    }
}
