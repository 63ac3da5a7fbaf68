//! The lane that looks for a solution as short as the bound, among the pushes that the proof leaves affordable.
//!
//! Such a solution pays no toll beyond what the proof's games charge. So every other push with a toll is barred, and
//! what is left is solved as a level of its own: reduced-cost fixing, as integer programming has it. If the bound is
//! not the optimum, this finds nothing.

use super::Options;
use super::stepper::{Job, Start, Stepper};
use crate::board::Bits;
use crate::prove::Provers;
use crate::search::{Finder, Gap, Lane, Meter, Pool, USUAL_SHARE};
use crate::tuning;

pub(super) const NAME: &str = "restricted";

/// Its search may hold the solve's part of the pool over this.
const MEMORY_DIVISOR: usize = 8;

pub(super) struct Restricted<'a, B> {
    provers: &'a Provers<'a, B>,
    pool: &'a Pool,
    start: Start,
    solve: Option<Stepper>,
    work_limit: u64,
    /// The pushes of the last solution that was passed on.
    offered: u64,
}

impl<'a, B: Bits> Restricted<'a, B> {
    pub(super) fn new(provers: &'a Provers<'a, B>, pool: &'a Pool, start: Start) -> Self {
        Self { provers, pool, start, solve: None, work_limit: tuning::restricted_work(), offered: u64::MAX }
    }
}

impl<B: Bits> Lane for Restricted<'_, B> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn memory(&self) -> usize {
        self.solve.as_ref().map_or(0, |solve| solve.report().memory)
    }

    fn share(&self, gap: &Gap) -> u32 {
        let is_open = gap.fewest_pushes().is_some_and(|pushes| pushes > gap.lower());
        if is_open && self.provers.trimmed_bound() >= Some(gap.lower()) { USUAL_SHARE } else { 0 }
    }
}

impl<B: Bits> Finder for Restricted<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        let solve = self.solve.get_or_insert_with(|| {
            let board = gap.board.barring(self.provers.unaffordable_pushes());
            let options = Options {
                work_limit: Some(self.work_limit),
                memory_limit: self.pool.equal_part() / MEMORY_DIVISOR,
                ..Options::default()
            };
            (self.work_limit, self.offered) = (self.work_limit + self.work_limit / 2, u64::MAX);
            (self.start)(Job {
                level: gap.level.clone(),
                board,
                known: Vec::new(),
                options,
                pace: gap.pace,
                nests: false,
            })
        });
        let outcome = solve.run(meter);
        if let Some(best) = solve.report().best.filter(|best| best.solution.pushes() < self.offered)
            && (outcome.is_some() || Some(best.solution.pushes()) < gap.fewest_pushes())
        {
            self.offered = best.solution.pushes();
            gap.offer(best.pushes.clone(), meter);
        }
        if outcome.is_some() {
            self.solve = None;
        }
        true
    }
}
