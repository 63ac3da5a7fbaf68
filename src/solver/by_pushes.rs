//! The lane that solves for the fewest pushes when the fewest moves are asked for. The searches that ignore walks are far
//! stronger, and a solution with few pushes is the best start for shortening the walks.

use super::Options;
use super::stepper::{Job, Start, Stepper};
use crate::search::{Finder, Gap, Lane, Meter, Pool};
use crate::tuning;

pub(super) const NAME: &str = "fewest-pushes";

/// Its search may hold the solve's part of the pool over this.
const MEMORY_DIVISOR: usize = 4;

pub(super) struct ByPushes<'a> {
    pool: &'a Pool,
    start: Start,
    seed: u64,
    solve: Option<Stepper>,
    /// The pushes of the last solution that was passed on, and the solve's work then and now.
    offered: (u64, u64),
    work: u64,
}

impl<'a> ByPushes<'a> {
    pub(super) fn new(pool: &'a Pool, start: Start, seed: u64) -> Self {
        Self { pool, start, seed, solve: None, offered: (u64::MAX, 0), work: 0 }
    }
}

impl Lane for ByPushes<'_> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn memory(&self) -> usize {
        self.solve.as_ref().map_or(0, |solve| solve.report().memory)
    }

    /// It falls once the lane has had the work that most levels need.
    fn share(&self, gap: &Gap) -> u32 {
        let usual = tuning::fewest_pushes_work() * gap.fewest_pushes().unwrap_or(0).max(1);
        (tuning::fewest_pushes_share() * usual / (usual + self.work)).max(tuning::fewest_pushes_share() / 16)
            as u32
    }
}

impl Finder for ByPushes<'_> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        let solve = self.solve.get_or_insert_with(|| {
            let known = gap.routes().iter().map(|route| route.solution.clone()).collect();
            let memory_limit = self.pool.equal_part() / MEMORY_DIVISOR;
            let options = Options { memory_limit, seed: self.seed, ..Options::default() };
            (self.start)(Job::within(gap, gap.level.clone(), gap.board.clone(), known, options))
        });
        let (outcome, report) = (solve.run(meter), solve.report());
        self.work = report.work;
        // Each offer starts a descent, so they are spaced out.
        let is_due = outcome.is_some()
            || self.work
                > 2 * self.offered.1 + tuning::fewest_pushes_work() * gap.fewest_pushes().unwrap_or(0);
        if let Some(best) = report.best.filter(|best| is_due && best.solution.pushes() < self.offered.0) {
            self.offered = (best.solution.pushes(), self.work);
            gap.offer(best.pushes.clone(), meter);
        }
        outcome.is_none()
    }
}
