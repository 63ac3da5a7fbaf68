//! A search from one end or from both, which any number of threads work on.
//!
//! From both ends it is BAE* (Sadhukhan, 2013). A state then costs `g + h + (g - h')`, where `h'` is the matching back
//! to its own root. Until the frontiers meet on an optimal solution, each has a state of it waiting, the forward one
//! first. Matchings are consistent, so those two states' costs add up to at most twice its length: half the sum of the
//! least costs is a bound.

use super::expander::Expander;
use super::frontier::{Frontier, Task, Verdict, Visit};
use crate::board::{Bits, Game, Push, State};
use crate::prove::team::batch_size;
use crate::search::{Meter, Store, work};

pub(in crate::prove) struct Search<B> {
    /// One, or the forward and the backward one.
    pub(super) frontiers: Vec<Frontier<B>>,
    /// The fewest pushes of any solution seen. Nothing that needs as many is queued.
    pub(super) ceiling: u64,
    /// The pushes of a solution that meets the ceiling, until they are offered.
    pub(super) found: Option<Vec<Push>>,
    /// How much more work the first frontier has had than the second.
    pub(super) lead: i64,
}

/// The tasks that one thread works on without the lock.
pub(super) struct Batch<B> {
    least_cost: u32,
    ceiling: u64,
    tasks: Vec<Task<B>>,
    visits: Store<B, Visit>,
}

impl<B: Bits> Search<B> {
    pub(super) fn new(expanders: &mut [Expander<B>], meter: &mut Meter) -> Self {
        let frontiers = expanders.iter_mut().map(|it| Frontier::new(it.game, &mut it.matching, meter));
        Self { frontiers: frontiers.collect(), ceiling: u64::MAX, found: None, lead: 0 }
    }

    /// No solution under the ceiling has fewer pushes. `None` if there is none under it.
    #[inline]
    pub(super) fn bound(&mut self) -> Option<u64> {
        match &mut self.frontiers[..] {
            [forward, backward] => Some((forward.least_cost()? + backward.least_cost()?).div_ceil(2)),
            frontiers => frontiers[0].least_cost(),
        }
    }

    /// Takes each of a frontier's cheapest edges all the way, until the slice is over or a solution is found.
    pub(super) fn work_alone(&mut self, side: usize, expander: &mut Expander<B>, meter: &mut Meter) {
        let Some(cost) = self.frontiers[side].next_cost() else { return };
        while self.frontiers[side].next_cost() == Some(cost) && self.found.is_none() && !meter.slice_over() {
            let Some(task) = self.frontiers[side].pop(expander.game, meter) else { continue };
            expander.moves.clear();
            if let Some(visited) = expander.visit(task, self.ceiling, meter) {
                self.record(side, expander, visited, false, meter);
            }
        }
    }

    /// Fills a batch from a frontier that has an edge of this cost.
    pub(super) fn lend(&mut self, side: usize, game: &Game<B>, cost: u32, meter: &mut Meter) -> Batch<B> {
        let frontier = &mut self.frontiers[side];
        let size = batch_size(frontier.expanded);
        let mut tasks = Vec::with_capacity(size);
        frontier.lend(cost);
        (0..size).for_each(|_| tasks.extend(frontier.pop(game, meter)));
        Batch { least_cost: cost, ceiling: self.ceiling, tasks, visits: Store::new() }
    }

    /// Records the visits of a batch.
    pub(super) fn take_back(
        &mut self,
        side: usize,
        expander: &Expander<B>,
        batch: &Batch<B>,
        meter: &mut Meter,
    ) {
        for id in 0..batch.visits.len() as u32 {
            self.record(side, expander, (batch.visits.position(id).clone(), batch.visits[id]), true, meter);
        }
        self.frontiers[side].take_back(batch.least_cost);
    }

    #[inline(always)]
    fn record(
        &mut self,
        side: usize,
        &Expander { game, ref moves, .. }: &Expander<B>,
        (state, visit): (State<B>, Visit),
        is_late: bool,
        meter: &mut Meter,
    ) {
        let Some(id) = self.frontiers[side].record(state, visit, moves, is_late) else { return };
        let (own, pushes) = (&self.frontiers[side], u64::from(visit.node.pushes));
        match (visit.verdict, self.frontiers.get(1 - side)) {
            (Verdict::Won, _) if pushes < self.ceiling => {
                (self.ceiling, self.found) = (pushes, Some(game.board.as_pushes(game.way, own.moves_to(id))));
            }
            (Verdict::Expanded(first, end), Some(other)) => {
                for &(_, push) in &moves[first..end] {
                    meter.spend(work::TABLE_PROBE);
                    // A state that the other side found dead cannot be reached from this side's root.
                    let met = other.find(&game.boxes_after(own.boxes(id), push), game.player_after(push));
                    if let Some((there, rest)) = met
                        && pushes + 1 + u64::from(rest) < self.ceiling
                    {
                        let ours = [own.moves_to(id), vec![push]].concat();
                        let solution = game.board.joined(game.way, ours, other.moves_to(there));
                        (self.ceiling, self.found) = (solution.len() as u64, Some(solution));
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.frontiers.iter().map(Frontier::memory).sum()
    }
}

impl<B: Bits> Batch<B> {
    pub(super) fn visit_all(&mut self, expander: &mut Expander<B>, meter: &mut Meter) {
        expander.moves.clear();
        for task in self.tasks.drain(..) {
            // Moves that commute often lead to one new state within a batch.
            let twin = self.visits.find(&task.boxes, expander.game.player_after(task.node.last));
            if task.stored.is_none() && twin.is_some_and(|id| self.visits[id].node.pushes <= task.node.pushes)
            {
                continue;
            }
            if let Some((state, visit)) = expander.visit(task, self.ceiling, meter) {
                self.visits.insert(state, visit);
            }
        }
    }
}
