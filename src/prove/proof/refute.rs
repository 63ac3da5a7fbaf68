//! Proof reconstruction: turns the verdicts of deadlock rules into lemmas.
//!
//! The rules keep no record of their searches, which keeps them fast. So the few verdicts that a proof rests on
//! are searched again here. Dead lemmas may cite each other in any order.

use super::{DEAD, GameProof, Hint, Lemma, SubsetIndex};
use crate::board::{Bits, Game, Journeys, Push, Square, State};
use crate::deadlock::{Boxes, Checks, Context, Thinning, is_freeze_deadlock, pi_corral_fence};
use crate::search::{Booking, Meter, Store, work};

/// The states that a search may visit at first. It grows by this factor once every kind of search has failed.
const FIRST_BUDGET: usize = 200;
const BUDGET_GROWTH: usize = 16;
const MAX_BUDGET: usize = 1 << 20;
/// About what a dead set and its lemma take, besides their sets.
const DEAD_BYTES: usize = 400;

/// A set of boxes that is known to be dead.
struct Dead<B> {
    state: State<B>,
    /// Whether each of its moves, or each of this fence's, is known to lead to another such set.
    is_closed: bool,
    fence: Option<B>,
    /// Its place among the proof's lemmas, once it is cited.
    place: Option<usize>,
}

pub(crate) struct Refuter<'a, B> {
    context: &'a Context<'a, B>,
    game: &'a Game<'a, B>,
    dead: Vec<Dead<B>>,
    index: SubsetIndex,
    /// Those that are cited, in the order of their places.
    cited: Vec<usize>,
    first_place: usize,
    /// The most dead sets that there is memory for, with their lemmas.
    room: usize,
}

impl<'a, B: Bits> Refuter<'a, B> {
    /// Replaces every [`Hint::Deadlock`] of a proof. `None` if the work or the memory ran out.
    pub(crate) fn complete(
        context: &'a Context<'a, B>,
        mut proof: GameProof<B>,
        booking: &Booking,
        meter: &mut Meter,
    ) -> Option<GameProof<B>> {
        let (game, first_place) = (context.game(proof.way), proof.lemmas.len());
        let mut refuter = Self {
            context,
            game,
            dead: Vec::new(),
            index: SubsetIndex::new(),
            cited: Vec::new(),
            first_place,
            room: booking.spare() / (DEAD_BYTES + 6 * game.floor.memory()),
        };
        // 1. The learned patterns are dead, but not yet shown to be.
        context.patterns(proof.way).into_iter().for_each(|pattern| refuter.add(pattern, false, None));
        // 2. Cite a dead set in place of each verdict.
        let in_lemmas = proof.lemmas.iter_mut().flat_map(|lemma| &mut lemma.hints).map(|(_, hint)| hint);
        for hint in in_lemmas.chain(proof.starts.iter_mut().map(|(_, hint)| hint)) {
            if let Hint::Deadlock(state) = hint {
                *hint = refuter.hint_for(state, meter).filter(|_| refuter.may_go_on(meter))?;
            }
        }
        // 3. Each cited set becomes a lemma, whose moves may cite more. It ends when the sets are closed under moves.
        while let Some(&number) = refuter.cited.get(proof.lemmas.len() - first_place) {
            proof.lemmas.push(refuter.lemma(number, meter)?);
        }
        Some(proof)
    }

    fn may_go_on(&self, meter: &mut Meter) -> bool {
        self.dead.len() <= self.room && !meter.stopped()
    }

    fn add(&mut self, state: State<B>, is_closed: bool, fence: Option<B>) {
        self.index.insert(&state.boxes, self.dead.len());
        self.dead.push(Dead { state, is_closed, fence, place: None });
    }

    /// A dead set that holds in a state: one that is cited already, or frozen, or else a small one.
    fn holding(&mut self, state: &State<B>, meter: &mut Meter) -> Option<usize> {
        let (player, mut best) = (state.player(), None);
        let looks = self.index.for_each_within(&state.boxes, &mut |number| {
            let Dead { state, place, .. } = &self.dead[number];
            let key = (place.is_none(), state.boxes.count(), number);
            if state.region.has(player) && best.is_none_or(|best| key < best) {
                best = Some(key);
            }
        });
        meter.spend(work::SHARED_PROBE + SubsetIndex::LOOK_WORK * looks);
        if best.is_none_or(|(is_new, ..)| is_new) && is_freeze_deadlock(self.game, state, meter) {
            let frozen = self.context.detector(self.game.way, Checks::QUICK).dead_subset(
                state,
                Boxes::Subset,
                None,
                meter,
            )?;
            self.add(frozen, true, None);
            return Some(self.dead.len() - 1);
        }
        best.map(|(.., number)| number)
    }

    fn cite(&mut self, number: usize) -> Hint<B> {
        let place = *self.dead[number].place.get_or_insert_with(|| {
            self.cited.push(number);
            self.first_place + self.cited.len() - 1
        });
        Hint::Lemmas(vec![place])
    }

    fn hint_for(&mut self, state: &State<B>, meter: &mut Meter) -> Option<Hint<B>> {
        if let Some(number) = self.holding(state, meter) {
            return Some(self.cite(number));
        }
        let is_whole = state.boxes.count() == self.game.board.boxes.len();
        if is_whole && self.context.detector(self.game.way, Checks::QUICK).rejects_state(state, None, meter) {
            return Some(Hint::Walled);
        }
        // A corral search found it dead when there was no more room for patterns.
        self.close(state, meter)?;
        self.holding(state, meter).map(|number| self.cite(number))
    }

    fn lemma(&mut self, number: usize, meter: &mut Meter) -> Option<Lemma<B>> {
        let (game, state) = (self.game, self.dead[number].state.clone());
        if !self.dead[number].is_closed {
            self.dead[number].fence = self.close(&state, meter)?;
        }
        let (fence, mut hints) = (self.dead[number].fence.clone(), Vec::new());
        for step in self.moves(&state, fence.as_ref()) {
            meter.spend(game.flood_work);
            let after = self.holding(&game.play(&state, step), meter)?;
            hints.push((step, self.cite(after)));
        }
        self.may_go_on(meter).then_some(Lemma { state, cost: DEAD, fence, hints })
    }

    fn moves(&self, state: &State<B>, fence: Option<&B>) -> Vec<Push> {
        let mut moves = Vec::new();
        self.game.for_each_move(state, fence.unwrap_or(&state.boxes), |step| moves.push(step));
        moves
    }

    /// Searches a dead state until every move leads to a dead set, and gives its fence. It tries the kinds of
    /// search that the rules make, and last one that keeps every box, which cannot escape.
    fn close(&mut self, root: &State<B>, meter: &mut Meter) -> Option<Option<B>> {
        let mut journeys = Journeys::new(self.game.board);
        let mut budget = FIRST_BUDGET;
        while budget <= MAX_BUDGET && self.may_go_on(meter) {
            for mut thinning in [Some(Thinning::Corrals), Some(Thinning::Travellers(&mut journeys)), None] {
                let Some(seen) = self.search(root, thinning.as_mut(), budget, meter) else { continue };
                (0..seen.len() as u32)
                    .for_each(|id| self.add(seen.position(id).clone(), true, seen[id].clone()));
                return Some(seen[0].clone());
            }
            budget *= BUDGET_GROWTH;
        }
        None
    }

    /// The states that `root` leads to, each with its fence, if none of them is won.
    fn search(
        &mut self,
        root: &State<B>,
        mut thinning: Option<&mut Thinning>,
        budget: usize,
        meter: &mut Meter,
    ) -> Option<Store<B, Option<B>>> {
        let (game, mut seen, mut next) = (self.game, Store::new(), 0);
        seen.insert(root.clone(), None);
        while next < seen.len() as u32 {
            let state = seen.position(next).clone();
            if game.is_won(&state) || seen.len() > budget.min(self.room) || meter.stopped() {
                return None;
            }
            seen[next] = pi_corral_fence(game, &state, Boxes::Subset, meter);
            for step in self.moves(&state, seen[next].as_ref()) {
                meter.spend(game.flood_work);
                let (child, player): (_, Square) = (game.play(&state, step), game.player_after(step));
                if seen.find(&child.boxes, player).is_some() || self.holding(&child, meter).is_some() {
                    continue;
                }
                let child = thinning.as_mut().and_then(|it| it.apply(game, &child, meter)).unwrap_or(child);
                if seen.find(&child.boxes, player).is_none() {
                    seen.insert(child, None);
                }
            }
            next += 1;
        }
        Some(seen)
    }
}
