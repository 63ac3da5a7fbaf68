//! The lanes that run A*: one way here, and from both ends in `bae`.

mod bae;
mod closed;
mod search;

use super::weight::Weight;
use crate::board::{Bits, Way};
use crate::deadlock::Context;
use crate::search::{Gap, Lane, Meter, Proof, Prover};
use crate::tuning;
pub(super) use bae::Bae;
pub(super) use closed::ClosedSet;
use search::AStar;

/// By way.
pub(super) const NAMES: [&str; 2] = ["astar-forward", "astar-backward"];

pub(super) struct AStarLane<'a, B: Bits> {
    context: &'a Context<'a, B>,
    way: Way,
    weight: Weight<'a>,
    search: Option<AStar<'a, B>>,
}

impl<'a, B: Bits> AStarLane<'a, B> {
    pub(super) fn new(context: &'a Context<'a, B>, way: Way, weight: Weight<'a>) -> Self {
        Self { context, way, weight, search: None }
    }
}

impl<B: Bits> Lane for AStarLane<'_, B> {
    fn name(&self) -> &'static str {
        NAMES[self.way as usize]
    }

    fn memory(&self) -> usize {
        self.search.as_ref().map_or(0, AStar::memory)
    }

    fn share(&self, gap: &Gap) -> u32 {
        let is_small = gap.board.floor.len() <= tuning::small_floor();
        self.weight.share(gap) * if is_small { tuning::astar_small_percent() } else { 100 } / 100
    }
}

impl<B: Bits> Prover for AStarLane<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> Proof {
        let (context, way) = (self.context, self.way);
        self.weight.record(meter, |meter| {
            let search =
                self.search.get_or_insert_with(|| AStar::new(context, context.game(way), gap.pace, meter));
            let known = search.update_ceiling(gap.fewest_pushes());
            loop {
                let least = match open_bound(search.least_cost(), known, gap) {
                    Ok(least) => least,
                    Err(verdict) => return verdict,
                };
                if meter.slice_over() {
                    search.pause();
                    return Proof::AtLeast(least);
                }
                if let Some(won) = search.step(&mut (), meter) {
                    gap.offer(context.board.as_pushes(way, search.moves_to(won)), meter);
                    return Proof::Finally(least);
                }
            }
        })
    }
}

/// The bound that an open list gives, or the verdict once nothing in it can beat the `known` solution.
fn open_bound(least: Option<u64>, known: Option<u64>, gap: &Gap) -> Result<u64, Proof> {
    match (least, known) {
        (None, None) => Err(Proof::Unsolvable),
        (None, Some(known)) => Err(Proof::Finally(known)),
        (Some(least), Some(known)) if least.max(gap.lower()) >= known => Err(Proof::Finally(known)),
        (Some(least), _) => Ok(least),
    }
}
