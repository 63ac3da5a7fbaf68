//! The lane that looks for a solution as short as the bound, among the pushes that the proof leaves affordable.
//!
//! Such a solution pays no toll beyond what the proof's games charge. So every other push with a toll is barred, and
//! what is left is solved as a level of its own: reduced-cost fixing, as integer programming has it. If the bound is
//! not the optimum, this finds nothing. Once it is met, the lane looks among the same pushes for fewer moves.

use super::stepper::{Job, Start, Stepper};
use super::{Lanes, Options};
use crate::board::Bits;
use crate::prove::Provers;
use crate::replan::insertion;
use crate::search::{Finder, Gap, Lane, Meter, Objective, Pool, Route, USUAL_SHARE};
use crate::tuning;

pub(super) const NAME: &str = "restricted";

/// Its search may hold the solve's part of the pool over this.
const MEMORY_DIVISOR: usize = 8;

pub(super) struct Restricted<'a, B> {
    provers: &'a Provers<'a, B>,
    pool: &'a Pool,
    start: Start,
    solve: Option<Stepper>,
    attempts: usize,
    work_limit: u64,
    /// The pushes and moves of the last solution that was passed on.
    offered: (u64, u64),
    /// Whether the solve began after the bound was met.
    counts_moves: bool,
}

impl<'a, B: Bits> Restricted<'a, B> {
    pub(super) fn new(provers: &'a Provers<'a, B>, pool: &'a Pool, start: Start) -> Self {
        Self {
            provers,
            pool,
            start,
            solve: None,
            attempts: 0,
            work_limit: tuning::restricted_work(),
            offered: (u64::MAX, 0),
            counts_moves: false,
        }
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
        match gap.upper().filter(|_| self.provers.trimmed_bound() >= Some(gap.lower())) {
            Some(pushes) if pushes > gap.lower() => USUAL_SHARE,
            Some(_) if gap.objective.counts_moves() => tuning::restricted_moves_share(),
            _ => 0,
        }
    }
}

impl<B: Bits> Finder for Restricted<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        let best = gap.best().expect("the lane rests until there is a solution");
        let is_met = best.solution.pushes() <= gap.lower();
        self.solve.take_if(|_| is_met && !self.counts_moves);
        let solve = self.solve.get_or_insert_with(|| {
            let board = gap.board.barring(self.provers.unaffordable_pushes());
            // Insertion's solutions lie nearest to the bound, so every other attempt is left to it.
            let lanes = match is_met {
                true => Some("lns-walks"),
                false => (self.attempts % 2 == 1 && insertion::suits(&board)).then_some("insertion,lns"),
            };
            self.attempts += 1;
            let options = Options {
                minimize: if is_met { gap.objective } else { Objective::Pushes },
                lanes: lanes.map_or_else(Lanes::default, |names| names.parse().expect("they are lanes")),
                seed: self.work_limit,
                work_limit: Some(self.work_limit),
                memory_limit: self.pool.equal_part() / MEMORY_DIVISOR,
                ..Options::default()
            };
            (self.work_limit, self.offered, self.counts_moves) =
                (self.work_limit + self.work_limit / 2, (u64::MAX, 0), is_met);
            let known = if is_met { vec![best.solution.clone()] } else { Vec::new() };
            (self.start)(Job::within(gap, gap.level.clone(), board, known, options))
        });
        let outcome = solve.run(meter);
        let counts =
            |route: &Route| (route.solution.pushes(), if is_met { route.solution.moves() } else { 0 });
        if let Some(found) = solve.report().best.filter(|found| counts(found) < self.offered)
            && (outcome.is_some() || counts(&found) < counts(&best))
        {
            self.offered = counts(&found);
            gap.offer(found.pushes.clone(), meter);
        }
        if outcome.is_some() {
            self.solve = None;
        }
        true
    }
}
