//! The prover for every objective that counts moves.
//!
//! Dijkstra's search runs from both ends over single steps, steered by the difference between the
//! matching bounds to the two ends. All the squares that one walk reaches in a position at the same
//! cost advance together, as a [`search::Wave`]. It prunes only dead positions: ordering by corrals
//! would change the walks. The copies of the lane all work on one search, each with its own `judge`.

pub(super) mod balance;
mod judge;
mod queue;
mod search;
#[cfg(test)]
mod tests;

use super::team::{Team, batch_size};
use super::weight::Weight;
use crate::board::Bits;
use crate::deadlock::{Checks, Context};
use crate::search::{Gap, Lane, Meter, Proof, Prover, USUAL_SHARE};
use crate::tuning;
use judge::Judge;
pub(super) use search::Search;
use search::Turn;

/// The objective's first and second measure. The second is 0 if it does not count.
type Cost = (u32, u32);

pub(super) struct FewestMoves<'a, B: Bits> {
    context: &'a Context<'a, B>,
    team: &'a Team<Search<'a, B>>,
    weight: Weight<'a>,
    judge: Option<Judge<'a, B>>,
    /// The bytes of the search, which the first copy answers for.
    memory: usize,
}

impl<'a, B: Bits> FewestMoves<'a, B> {
    pub(super) fn new(
        context: &'a Context<'a, B>,
        team: &'a Team<Search<'a, B>>,
        weight: Weight<'a>,
    ) -> Self {
        Self { context, team, weight, judge: None, memory: 0 }
    }

    fn slice(&mut self, gap: &Gap, meter: &mut Meter) -> Proof {
        let (team, is_first) = (self.team, self.weight.copy == 0);
        let judge = self.judge.get_or_insert_with(|| Judge::new(self.context, gap));
        let mut shared = meter.lock(&team.search);
        if is_first && shared.is_none() {
            *shared = Some(Search::new(judge, gap.objective, meter));
        }
        let Some(search) = shared.as_mut() else { return Proof::Finally(0) };
        search.note_best(gap);
        let learns = search.positions() >= gap.pace.after(tuning::moves_learns_after());
        judge.begin(if learns { Checks::PROVER } else { Checks::QUICK });
        let mut batch = None;
        let proof = loop {
            let Some(search) = shared.as_mut() else { break Proof::Finally(0) };
            if let Some(batch) = batch.take() {
                search.take_back(batch, meter);
            }
            let turn = loop {
                if meter.slice_over() {
                    break Turn::Wait;
                } else if !search.make_pending_move(judge, meter) {
                    match search.turn() {
                        Turn::Side(side) if team.group.running() == 1 => search.advance(side, meter),
                        turn => break turn,
                    }
                }
            };
            search.offer(gap, meter);
            self.memory = if is_first { search.memory() } else { 0 };
            match turn {
                Turn::Side(side) => {
                    let batch = batch.insert(search.lend(side, batch_size(search.positions()), meter));
                    drop(shared);
                    batch.judge_all(judge, meter);
                    shared = meter.lock(&team.search);
                }
                Turn::Wait => break Proof::AtLeast(search.lower()),
                Turn::End(proof) => break proof,
            }
        };
        judge.pause();
        proof
    }
}

impl<B: Bits> Drop for FewestMoves<'_, B> {
    fn drop(&mut self) {
        if self.weight.copy == 0 {
            self.team.disband();
        }
    }
}

impl<B: Bits> Lane for FewestMoves<'_, B> {
    fn name(&self) -> &'static str {
        "moves"
    }

    fn memory(&self) -> usize {
        self.memory
    }

    /// While the least pushes are open, the searches that ignore walks settle them sooner.
    fn share(&self, gap: &Gap) -> u32 {
        if self.weight.rests(gap) {
            0
        } else if gap.objective.moves_first() || gap.upper() == Some(gap.lower()) {
            USUAL_SHARE
        } else {
            USUAL_SHARE / 4
        }
    }
}

impl<B: Bits> Prover for FewestMoves<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> Proof {
        let weight = self.weight;
        weight.record(meter, |meter| self.slice(gap, meter))
    }
}
