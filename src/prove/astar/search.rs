//! A* (Hart, Nilsson and Raphael, 1968) over pushes or pulls, with the minimum-matching heuristic.
//!
//! Evaluation is deferred: a move waits in the open list under an estimate from the matching's dual values, and
//! its state is built only when its turn comes. The estimate never exceeds the true `f`, so the least cost in the
//! open list is a lower bound on every solution not yet seen.

use crate::board::{Bits, Game, Push, Slot, Square, State};
use crate::bound::Matching;
use crate::deadlock::{Boxes, Checks, Context, Detector, pi_corral_fence};
use crate::search::{Buckets, Id, Meter, Pace, Store, work};
use crate::tuning;

/// Caps an estimate, which the drifting prices can make huge for a move into a deadlock. Even, for parity.
pub(super) const MAX_RISE: i32 = 1_000;
/// The `pushes` of a dead state. No path looks better, so it is never opened again.
const DEAD: u32 = 0;

struct Node {
    /// The node itself, for a root.
    parent: Id,
    last: Push,
    /// `g`: the least pushes known to reach it.
    pushes: u32,
}

/// An entry of the open list.
#[derive(Clone, Copy)]
struct Edge {
    node: Id,
    /// `None` stands for the node itself: a root, or one put back because its exact cost was higher.
    push: Option<Push>,
}

/// A move that is about to be queued.
pub(super) struct Successor<'s, B> {
    pub(super) parent: Id,
    pub(super) before: &'s State<B>,
    pub(super) push: Push,
    /// The moved box's slots before and after.
    pub(super) slots: (Slot, Slot),
    /// `g` after the move.
    pub(super) pushes: u32,
}

/// What a bidirectional search adds to `f`. Plain A* passes `()`, which adds nothing.
pub(super) trait Steering<B> {
    /// The work that it adds to each move.
    const MOVE_WORK: u64 = 0;

    fn of_state(&mut self, _state: &State<B>, _pushes: u32, _meter: &mut Meter) -> u32 {
        0
    }

    /// At least how much a move raises that. It lowers `ceiling` if it sees a solution through the move.
    fn of_move(&mut self, _successor: &Successor<B>, _ceiling: &mut u64) -> u32 {
        0
    }
}

impl<B> Steering<B> for () {}

pub(super) struct AStar<'a, B: Bits> {
    context: &'a Context<'a, B>,
    pub(super) game: &'a Game<'a, B>,
    matching: Matching<'a>,
    detector: Detector<'a, B>,
    store: Store<B, Node>,
    open: Buckets<Edge>,
    pub(super) expanded: u64,
    learn_after: u64,
    /// The fewest pushes of any solution seen. Nothing that needs as many is queued.
    ceiling: u64,
}

impl<'a, B: Bits> AStar<'a, B> {
    pub(super) fn new(
        context: &'a Context<'a, B>,
        game: &'a Game<'a, B>,
        pace: Pace,
        meter: &mut Meter,
    ) -> Self {
        let mut matching = Matching::new(game.board, &game.distances);
        let mut store = Store::new();
        let mut roots = Vec::new();
        for root in game.roots() {
            if let Some(bound) = matching.solve(&root.boxes, root.player()) {
                let parent = store.len() as Id;
                roots.push((bound, store.insert(root, Node { parent, last: Push::new(0, 0), pushes: 0 })));
            }
        }
        meter.spend(matching.take_work());
        let mut open = Buckets::new(roots.iter().map(|&(bound, _)| bound).min().unwrap_or(0));
        roots.into_iter().for_each(|(bound, node)| open.push(bound, 0, Edge { node, push: None }));
        let (detector, learn_after) =
            (context.detector(game.way, Checks::QUICK), pace.after(tuning::astar_learns_after()));
        Self { context, game, matching, detector, store, open, expanded: 0, learn_after, ceiling: u64::MAX }
    }

    /// Takes in the pushes of a solution found elsewhere, and gives the fewest known.
    pub(super) fn update_ceiling(&mut self, offered: Option<u64>) -> Option<u64> {
        self.ceiling = self.ceiling.min(offered.unwrap_or(u64::MAX));
        (self.ceiling != u64::MAX).then_some(self.ceiling)
    }

    /// Hands back the learned deadlocks at the end of a slice.
    pub(super) fn pause(&mut self) {
        self.detector = self.context.detector(self.game.way, Checks::QUICK);
    }

    /// `None` once everything under the ceiling has been searched.
    pub(super) fn least_cost(&mut self) -> Option<u64> {
        self.open.least_cost().map(u64::from)
    }

    /// Takes one edge off the open list. Returns the node that it leads to, if that is a solution.
    pub(super) fn step(&mut self, steering: &mut impl Steering<B>, meter: &mut Meter) -> Option<Id> {
        if self.expanded >= self.learn_after && self.detector.checks() == Checks::QUICK {
            self.detector = self.context.detector(self.game.way, Checks::PROVER);
        }
        // 1. Build the state, unless it is dead or was reached as cheaply before.
        let (cost, pushes, edge) = self.open.pop()?;
        meter.spend(work::POP);
        let id = match edge.push {
            Some(push) => self.arrive(edge.node, push, pushes, meter)?,
            None if self.store[edge.node].pushes == pushes => edge.node,
            None => return None,
        };
        let state = self.store.position(id).clone();

        // 2. Work out `f = g + h`. If the estimate was lower, the state waits for its true turn.
        let heuristic = self.matching.solve(&state.boxes, state.player());
        meter.spend(self.matching.take_work());
        let Some(heuristic) = heuristic else {
            self.store[id].pushes = DEAD;
            return None;
        };
        if u64::from(pushes + heuristic) >= self.ceiling {
            return None;
        }
        let exact = pushes + heuristic + steering.of_state(&state, pushes, meter);
        if exact > cost {
            self.open.push(exact, pushes, Edge { node: id, push: None });
            return None;
        }

        // 3. Nothing in the open list costs less, so for plain A* a win here is optimal.
        if self.game.is_won(&state) {
            self.ceiling = pushes.into();
            return Some(id);
        }

        // 4. The dear deadlock tests run only for states that would be expanded.
        let moved = (pushes > 0).then(|| self.game.board.destination(self.store[id].last));
        if self.store[id].parent != id && self.detector.rejects_expansion(&state, moved, meter) {
            self.store[id].pushes = DEAD;
        } else {
            self.expand(id, &state, (cost, heuristic), steering, meter);
        }
        None
    }

    /// Queues the moves of a state whose matching was just solved.
    #[inline]
    fn expand<S: Steering<B>>(
        &mut self,
        id: Id,
        state: &State<B>,
        (cost, heuristic): (u32, u32),
        steering: &mut S,
        meter: &mut Meter,
    ) {
        let (game, player, pushes) = (self.game, state.player(), self.store[id].pushes);
        self.expanded += 1;
        meter.nodes += 1;
        let fence = pi_corral_fence(game, state, Boxes::All, meter);
        game.for_each_move(state, fence.as_ref().unwrap_or(&state.boxes), |push| {
            meter.spend(work::PUSH + S::MOVE_WORK);
            // The old prices are still feasible duals, so `f` rises by at least the move's reduced cost.
            let (from, to) = (game.board.sides.slot(push.from(), player), game.slot_after(push));
            let rise =
                (1 + self.matching.potential(to) - self.matching.potential(from)).clamp(0, MAX_RISE) as u32;
            if u64::from(pushes + heuristic + rise) < self.ceiling {
                let successor =
                    Successor { parent: id, before: state, push, slots: (from, to), pushes: pushes + 1 };
                let extra = steering.of_move(&successor, &mut self.ceiling);
                self.open.push(cost + rise + extra, pushes + 1, Edge { node: id, push: Some(push) });
            }
        });
    }

    /// The node that a move leads to, unless it is dead or was reached as cheaply before.
    #[inline]
    fn arrive(&mut self, parent: Id, last: Push, pushes: u32, meter: &mut Meter) -> Option<Id> {
        let game = self.game;
        let (boxes, player) =
            (game.boxes_after(&self.store.position(parent).boxes, last), game.player_after(last));
        let node = Node { parent, last, pushes };
        if let Some(id) = self.store.find(&boxes, player) {
            if pushes >= self.store[id].pushes {
                return None;
            }
            self.store[id] = node;
            return Some(id);
        }
        if self.detector.rejects_move(&boxes, player, game.board.destination(last), meter) {
            return None;
        }
        meter.spend(work::STORE + game.flood_work);
        let state = game.position(boxes, player);
        if self.detector.rejects_state(&state, meter) {
            return None;
        }
        Some(self.store.insert(state, node))
    }

    /// A stored state and its `g`.
    pub(super) fn find(&self, boxes: &B, player: Square) -> Option<(Id, u32)> {
        self.store.find(boxes, player).map(|id| (id, self.store[id].pushes))
    }

    /// The same, unless the state was found dead.
    pub(super) fn find_live(&self, state: &State<B>) -> Option<(Id, u32)> {
        self.find(&state.boxes, state.player())
            .filter(|&(id, pushes)| pushes != DEAD || self.store[id].parent == id)
    }

    /// The moves from a root to a node, in the order played.
    pub(super) fn moves_to(&self, mut id: Id) -> Vec<Push> {
        let mut moves = Vec::with_capacity(self.store[id].pushes as usize + 1);
        while self.store[id].parent != id {
            moves.push(self.store[id].last);
            id = self.store[id].parent;
        }
        moves.reverse();
        moves
    }

    pub(super) fn memory(&self) -> usize {
        self.store.memory() + self.open.memory()
    }
}
