//! Shares a packer's work between making its plan and following it.

use super::planner::{Planner, Sink};
use crate::board::{Bits, Journeys, Way};
use crate::deadlock::{Checks, Context};
use crate::search::Meter;
use crate::tuning;

pub(super) struct Planning<'a, B: Bits> {
    pub(super) planner: Planner<'a, B>,
    context: &'a Context<'a, B>,
    /// The way in which the planner plays.
    way: Way,
    finished: bool,
    /// The work spent, plus half of what the lane had explored when this began.
    work: u64,
}

impl<'a, B: Bits> Planning<'a, B> {
    /// For a lane going `way`, which has spent `explored` on exploring.
    pub(super) fn new(context: &'a Context<'a, B>, way: Way, sink: Sink, seed: u64, explored: u64) -> Self {
        let planner = Planner::new(context.game(way.reversed()), context.game(way), sink, seed);
        Self { planner, context, way: way.reversed(), finished: false, work: explored / 2 }
    }

    pub(super) fn is_due(&self, explored: u64) -> bool {
        !self.finished && self.work <= tuning::planning_head_start() + explored / 2
    }

    /// Plans for a slice. Returns whether the plan now accounts for more boxes.
    pub(super) fn run(&mut self, journeys: &mut Journeys, meter: &mut Meter) -> bool {
        let (mut detector, before, unplanned) =
            (self.context.detector(self.way, Checks::SUBSET), meter.spent(), self.planner.unplanned());
        while !self.finished && !meter.slice_over() {
            self.finished = !self.planner.step(&mut detector, journeys, meter);
        }
        self.work += meter.spent() - before;
        self.planner.unplanned() < unplanned
    }
}
