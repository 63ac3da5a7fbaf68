//! Uniform-cost search (Dijkstra, 1959) through all the states of a relaxed game.
//!
//! Where boxes must leave a goal room, wait, and come back, the tolls are high and all the boxes share the blame for them.
//! Penalties then hardly generalise, and deepening proves much the same again at every budget. But the states are few,
//! since a box is taken off as soon as its way is free, so visiting each of them once is far quicker.
//!
//! Let `t` be the least cost in the open list. A state that was reached for `g` below that becomes the lemma that it
//! costs `t - g`. Each of its moves leads to a subset that is dead, or that was reached for at most `g` plus the toll.

use std::collections::BTreeMap;

use super::tolls::Tolls;
use super::{DEAD, MAX_TOLL};
use crate::board::{Bits, Push, State};
use crate::deadlock::{Boxes, is_freeze_deadlock, pi_corral_fence};
use crate::prove::proof::{GameProof, Hint, Lemma};
use crate::search::{Buckets, Id, Meter, Store, work};
use crate::tuning;

/// About what a state's lemma takes in a proof, besides its sets.
const LEMMA_BYTES: usize = 400;

#[derive(Clone, Copy)]
struct Node {
    /// The least tolls known to reach it.
    paid: u32,
    /// The state before, and the move from there. A root has none.
    from: Option<(Id, Push)>,
}

pub(super) struct Sweep<B> {
    store: Store<B, Node>,
    open: Buckets<Id>,
    /// Once it has ended: what every play costs, and the won state if it came to one.
    result: Option<(u32, Option<Id>)>,
}

/// The state that stands for the one after a move.
fn after<B: Bits>(tolls: &mut Tolls<B>, state: &State<B>, step: Push, meter: &mut Meter) -> State<B> {
    meter.spend(work::TABLE_PROBE + tolls.game.flood_work);
    tolls.without_free_boxes(tolls.play(state, step), meter)
}

/// The moves that a play may be taken to begin with, each with its toll, and the fence that they are those of.
fn moves<B: Bits>(tolls: &Tolls<B>, state: &State<B>, meter: &mut Meter) -> (Vec<(Push, u32)>, Option<B>) {
    let (fence, mut moves) =
        (pi_corral_fence(tolls.game, state, Boxes::Subset, meter), Vec::with_capacity(16));
    tolls.game.for_each_move(state, fence.as_ref().unwrap_or(&state.boxes), |step| {
        moves.extend(tolls.of(step).map(|toll| (step, toll)));
    });
    (moves, fence)
}

impl<B: Bits> Sweep<B> {
    pub(super) fn new(tolls: &mut Tolls<B>, meter: &mut Meter) -> Self {
        let mut sweep = Self { store: Store::new(), open: Buckets::new(0), result: None };
        for root in tolls.game.roots() {
            let root = tolls.without_free_boxes(root, meter);
            sweep.reach(tolls, root, Node { paid: 0, from: None }, meter);
        }
        sweep
    }

    /// Every solution pays this much in the game. It is 0 until the search has ended.
    pub(super) fn toll(&self) -> u32 {
        self.result.map_or(0, |(toll, _)| toll)
    }

    pub(super) fn has_ended(&self) -> bool {
        self.result.is_some()
    }

    fn reach(&mut self, tolls: &Tolls<B>, state: State<B>, node: Node, meter: &mut Meter) {
        // Among equals, the state with the fewest boxes is likely to be nearest to a win.
        let gone = tolls.game.board.boxes.len() - state.boxes.count();
        let id = match self.store.find(&state.boxes, state.player()) {
            Some(id) if self.store[id].paid <= node.paid => return,
            Some(id) => id,
            None if is_freeze_deadlock(tolls.game, &state, meter) => return,
            None => self.store.insert(state, node),
        };
        self.store[id] = node;
        self.open.push(node.paid, gone as u32, id);
    }

    /// Searches for a slice, and ends for good at the meter's reading `until`. Returns whether the game is won.
    pub(super) fn run(&mut self, tolls: &mut Tolls<B>, until: u64, meter: &mut Meter) -> bool {
        while self.result.is_none() && !meter.slice_over() {
            let Some((paid, _, id)) = self.open.pop() else {
                self.result = Some((DEAD, None));
                break;
            };
            let state = self.store.position(id).clone();
            if tolls.game.is_won(&state) {
                self.result = Some((paid, Some(id)));
            } else if meter.spent() >= until || self.store.len() > tuning::sweep_states() || paid >= MAX_TOLL
            {
                self.result = Some((paid, None));
            } else if self.store[id].paid == paid {
                meter.nodes += 1;
                meter.spend(work::POP);
                for (step, toll) in moves(tolls, &state, meter).0 {
                    let child = after(tolls, &state, step, meter);
                    self.reach(tolls, child, Node { paid: paid + toll, from: Some((id, step)) }, meter);
                }
            }
        }
        self.result.is_some_and(|(_, won)| won.is_some())
    }

    /// For each box that the win takes off, the targets that it could have gone to.
    pub(super) fn claims(&self, tolls: &mut Tolls<B>, meter: &mut Meter) -> Option<Vec<B>> {
        let mut id = self.result?.1?;
        tolls.claims = Some(Vec::new());
        while let Some((parent, step)) = self.store[id].from {
            after(tolls, self.store.position(parent), step, meter);
            id = parent;
        }
        let is_own = |root: &State<B>| root.region.is_within(&self.store.position(id).region);
        tolls.game.roots().into_iter().find(is_own).map(|root| tolls.without_free_boxes(root, meter));
        tolls.claims.take()
    }

    /// The proof of [`Self::toll`]. It charges each push only as much of its toll as some lemma needs.
    pub(super) fn proof(&self, tolls: &mut Tolls<B>, meter: &mut Meter) -> Option<GameProof<B>> {
        let (game, toll) = (tolls.game, self.toll());
        let cost = |id: Id| if toll == DEAD { DEAD } else { toll.saturating_sub(self.store[id].paid) };
        let (mut cited, mut places) = (Vec::new(), vec![None; self.store.len()]);
        // A state's hint, and what that is worth. Only dead states are left out of the store.
        let mut hint =
            |state: State<B>, cited: &mut Vec<Id>| match self.store.find(&state.boxes, state.player()) {
                None => (Hint::Deadlock(Box::new(state)), DEAD),
                Some(id) if cost(id) == 0 => (Hint::Lemmas(Vec::new()), 0),
                Some(id) => {
                    let place = places[id as usize].get_or_insert_with(|| {
                        cited.push(id);
                        cited.len() - 1
                    });
                    (Hint::Lemmas(vec![*place]), cost(id))
                }
            };
        let start =
            |root: State<B>| (root.player(), hint(tolls.without_free_boxes(root, meter), &mut cited).0);
        let starts = game.roots().into_iter().map(start).collect();
        let (mut lemmas, mut charges) = (Vec::new(), BTreeMap::<Push, u32>::new());
        while let Some(&id) = cited.get(lemmas.len()).filter(|_| !meter.stopped()) {
            let (state, mut hints) = (self.store.position(id).clone(), Vec::new());
            let (moves, fence) = moves(tolls, &state, meter);
            for (step, _) in moves {
                let (hint, worth) = hint(after(tolls, &state, step, meter), &mut cited);
                if worth < cost(id) {
                    let charge = charges.entry(game.as_push(step)).or_default();
                    *charge = (cost(id) - worth).max(*charge);
                }
                hints.extend((worth > 0).then_some((step, hint)));
            }
            lemmas.push(Lemma { state, cost: cost(id), fence, hints });
        }
        // Once the meter has stopped, fewer boxes are taken off, so a live state could seem to be missing from the store.
        let charges = Some(charges.into_iter().collect());
        (!meter.stopped()).then_some(GameProof { way: game.way, charges, lemmas, starts })
    }

    /// With what its proof will take.
    pub(super) fn memory(&self) -> usize {
        2 * self.store.memory() + self.open.memory() + LEMMA_BYTES * self.store.len()
    }
}
