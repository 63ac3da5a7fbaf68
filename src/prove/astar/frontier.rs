//! One side's open list and stored states.
//!
//! Evaluation is deferred: a move waits in the open list under an estimate, and its state is built only when its turn
//! comes. The estimate never exceeds the true cost, so the least cost that waits, here or in a thread's hands, is a
//! lower bound on every solution not yet seen.

use crate::board::{Bits, Game, Push, Square, State};
use crate::bound::Matching;
use crate::search::{Buckets, Id, Meter, Store, work};

/// The `pushes` of a dead state. No path looks better, so it is never opened again.
const DEAD: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The node itself, for a root.
    pub(super) parent: Id,
    pub(super) last: Push,
    /// `g`: the least pushes known to reach it.
    pub(super) pushes: u32,
}

/// An entry of the open list.
#[derive(Clone, Copy)]
struct Edge {
    node: Id,
    /// `None` stands for the node itself: a root, or one put back because its exact cost was higher.
    push: Option<Push>,
}

/// A state whose turn has come.
pub(super) struct Task<B> {
    pub(super) cost: u32,
    pub(super) node: Node,
    pub(super) boxes: B,
    /// Its number and the player's region, if it is stored already.
    pub(super) stored: Option<(Id, B)>,
}

/// What an expander found out about a task's state.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) node: Node,
    pub(super) stored: Option<Id>,
    pub(super) verdict: Verdict,
}

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Dead,
    /// No solution through it is under the ceiling.
    TooDear,
    /// Its exact cost, which is more than the estimate was.
    Later(u32),
    Won,
    /// Its moves lie between these places of the expander's list.
    Expanded(usize, usize),
}

pub(super) struct Frontier<B> {
    store: Store<B, Node>,
    open: Buckets<Edge>,
    /// The least cost of each batch that a thread has taken and not yet brought back.
    in_hand: Vec<u32>,
    pub(super) expanded: u64,
}

impl<B: Bits> Frontier<B> {
    pub(super) fn new(game: &Game<B>, matching: &mut Matching, meter: &mut Meter) -> Self {
        let (mut store, mut roots) = (Store::new(), Vec::new());
        for root in game.roots() {
            if let Some(bound) = matching.solve(&root.boxes, root.player()) {
                let parent = store.len() as Id;
                roots.push((bound, store.insert(root, Node { parent, last: Push::new(0, 0), pushes: 0 })));
            }
        }
        meter.spend(matching.take_work());
        let mut open = Buckets::new(roots.iter().map(|&(bound, _)| bound).min().unwrap_or(0));
        roots.into_iter().for_each(|(bound, node)| open.push(bound, 0, Edge { node, push: None }));
        Self { store, open, in_hand: Vec::new(), expanded: 0 }
    }

    /// `None` once everything under the ceiling has been searched.
    #[inline]
    pub(super) fn least_cost(&mut self) -> Option<u64> {
        self.in_hand.iter().copied().chain(self.open.least_cost()).min().map(u64::from)
    }

    /// The cost of the next edge, if the open list has one.
    #[inline]
    pub(super) fn next_cost(&mut self) -> Option<u32> {
        self.open.least_cost()
    }

    /// Notes that a thread takes away tasks of at least this cost.
    pub(super) fn lend(&mut self, cost: u32) {
        self.in_hand.push(cost);
    }

    /// Notes that their visits are all recorded.
    pub(super) fn take_back(&mut self, cost: u32) {
        let place = self.in_hand.iter().position(|&lent| lent == cost);
        self.in_hand.swap_remove(place.expect("the batch was lent"));
    }

    /// Takes one edge off the open list. It gives no task if its state was reached as cheaply before.
    #[inline(always)]
    pub(super) fn pop(&mut self, game: &Game<B>, meter: &mut Meter) -> Option<Task<B>> {
        let (cost, pushes, Edge { node: mut id, push }) = self.open.pop()?;
        meter.spend(work::POP);
        if let Some(last) = push {
            let boxes = game.boxes_after(&self.store.position(id).boxes, last);
            let node = Node { parent: id, last, pushes };
            let Some(found) = self.store.find(&boxes, game.player_after(last)) else {
                return Some(Task { cost, node, boxes, stored: None });
            };
            id = self.improve(found, node)?;
        }
        let (State { boxes, region }, node) = (self.store.position(id), self.store[id]);
        (node.pushes == pushes).then(|| Task {
            cost,
            node,
            boxes: boxes.clone(),
            stored: Some((id, region.clone())),
        })
    }

    #[inline]
    fn improve(&mut self, id: Id, node: Node) -> Option<Id> {
        (node.pushes < self.store[id].pushes).then(|| self.store[id] = node).map(|()| id)
    }

    /// Stores a visited state, and queues what follows from it. `moves` has each move's cost.
    ///
    /// With `is_late` the frontier may have changed since the task was taken. The visit is then dropped, with `None`, if
    /// another has reached the state as cheaply.
    #[inline]
    pub(super) fn record(
        &mut self,
        state: State<B>,
        Visit { node, stored, verdict }: Visit,
        moves: &[(u32, Push)],
        is_late: bool,
    ) -> Option<Id> {
        let id = match stored {
            Some(id) => (self.store[id].pushes == node.pushes).then_some(id)?,
            None => match is_late.then(|| self.store.find(&state.boxes, state.player())).flatten() {
                Some(id) => self.improve(id, node)?,
                None => self.store.insert(state, node),
            },
        };
        match verdict {
            Verdict::Dead => self.store[id].pushes = DEAD,
            Verdict::Later(cost) => self.open.push(cost, node.pushes, Edge { node: id, push: None }),
            Verdict::Expanded(first, end) => {
                self.expanded += 1;
                for &(cost, push) in &moves[first..end] {
                    self.open.push(cost, node.pushes + 1, Edge { node: id, push: Some(push) });
                }
            }
            Verdict::TooDear | Verdict::Won => {}
        }
        Some(id)
    }

    pub(super) fn boxes(&self, id: Id) -> &B {
        &self.store.position(id).boxes
    }

    /// A stored state and its `g`.
    #[inline]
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
