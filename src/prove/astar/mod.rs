//! The lanes that run A* (Hart, Nilsson and Raphael, 1968) with the minimum-matching heuristic: by pushes, by pulls,
//! and from both ends.
//!
//! `frontier` has the open list and the stored states, `expander` judges a state, and `search` joins the two. The
//! copies of a lane all work on one search. `closed` turns a search into a proof.

mod closed;
mod expander;
mod frontier;
mod search;
#[cfg(test)]
mod tests;

use super::team::Team;
use super::weight::Weight;
use crate::board::{Bits, Way};
use crate::deadlock::Context;
use crate::search::{Gap, Lane, Meter, Proof, Prover};
use crate::tuning;
pub(super) use closed::ClosedSet;
use expander::Expander;
pub(super) use search::Search;

/// By way, and then from both ends.
pub(super) const NAMES: [&str; 3] = ["astar-forward", "astar-backward", "bae"];
pub(super) const BAE: usize = 2;
const WAYS: [&[Way]; 3] = [&[Way::Forward], &[Way::Backward], &[Way::Forward, Way::Backward]];

pub(super) struct AStar<'a, B: Bits> {
    context: &'a Context<'a, B>,
    /// Its place in [`NAMES`].
    kind: usize,
    team: &'a Team<Search<B>>,
    weight: Weight<'a>,
    /// One for each frontier.
    expanders: Vec<Expander<'a, B>>,
    /// The bytes of the search, which the first copy answers for.
    search_memory: usize,
}

impl<'a, B: Bits> AStar<'a, B> {
    pub(super) fn new(
        context: &'a Context<'a, B>,
        kind: usize,
        team: &'a Team<Search<B>>,
        weight: Weight<'a>,
    ) -> Self {
        Self { context, kind, team, weight, expanders: Vec::new(), search_memory: 0 }
    }

    fn slice(&mut self, gap: &Gap, meter: &mut Meter) -> Proof {
        let (team, is_first, before) = (self.team, self.weight.copy == 0, meter.spent());
        let mut shared = meter.lock(&team.search);
        if self.expanders.is_empty() {
            let expander = |&way| Expander::new(self.context, way, self.kind == BAE, gap.pace);
            self.expanders = WAYS[self.kind].iter().map(expander).collect();
            if is_first {
                *shared = Some(Search::new(&mut self.expanders, meter));
            }
        }
        let Some(search) = shared.as_mut() else { return Proof::Finally(0) };
        search.ceiling = search.ceiling.min(gap.fewest_pushes().unwrap_or(u64::MAX));
        // One frontier moves for the whole slice.
        let side = usize::from(self.kind == BAE && search.lead > 0);
        let (expander, mut batch) = (&mut self.expanders[side], None);
        while let Some(search) = shared.as_mut() {
            if let Some(batch) = batch.take() {
                search.take_back(side, expander, &batch, meter);
            }
            if let Some(pushes) = search.found.take() {
                gap.offer(pushes, meter);
            }
            let bound = match search.bound() {
                None if search.ceiling == u64::MAX => return Proof::Unsolvable,
                Some(bound) if bound.max(gap.lower()) < search.ceiling => bound,
                _ => return Proof::Finally(search.ceiling),
            };
            let Some(cost) = search.frontiers[side].next_cost().filter(|_| !meter.slice_over()) else {
                expander.pause();
                search.lead += (meter.spent() - before) as i64 * [1, -1][side];
                self.search_memory = if is_first { search.memory() } else { 0 };
                return Proof::AtLeast(bound);
            };
            if team.group.running() == 1 {
                search.work_alone(side, expander, meter);
            } else {
                let batch = batch.insert(search.lend(side, expander.game, cost, meter));
                drop(shared);
                batch.visit_all(expander, meter);
                shared = meter.lock(&team.search);
            }
        }
        Proof::Finally(0)
    }
}

impl<B: Bits> Drop for AStar<'_, B> {
    fn drop(&mut self) {
        if self.weight.copy == 0 && !self.expanders.is_empty() {
            self.team.disband();
        }
    }
}

impl<B: Bits> Lane for AStar<'_, B> {
    fn name(&self) -> &'static str {
        NAMES[self.kind]
    }

    fn memory(&self) -> usize {
        self.search_memory + self.expanders.iter().map(Expander::memory).sum::<usize>()
    }

    fn share(&self, gap: &Gap) -> u32 {
        let is_small = gap.board.floor.len() <= tuning::small_floor();
        let percent = match self.kind {
            _ if !is_small => 100,
            BAE => tuning::bae_small_percent(),
            _ => tuning::astar_small_percent(),
        };
        self.weight.share(gap) * percent / 100
    }
}

impl<B: Bits> Prover for AStar<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> Proof {
        let weight = self.weight;
        weight.record(meter, |meter| self.slice(gap, meter))
    }
}
