//! The solver as the labeller of levels that are not searched exhaustively.

use crate::level::{Level, Solution};
use crate::search::Objective;
use crate::solver::{Control, Options, Outcome, Progress, Status, solve};

/// Work for setting up a solve, and more for each cell.
const SOLVE_WORK: u64 = 20_000;
const CELL_WORK: u64 = 100;

/// Solves under work limits alone, so that every machine gets the same results, and adds up the work.
pub(super) struct Proofs<'a> {
    pub(super) work: u64,
    go_on: &'a mut dyn FnMut() -> bool,
}

/// The caller said not to go on.
pub(super) struct Stopped;

impl<'a> Proofs<'a> {
    pub(super) fn new(go_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { work: 0, go_on }
    }

    /// Counts work that is done outside the solver.
    pub(super) fn spend(&mut self, work: u64) -> Result<(), Stopped> {
        self.work += work;
        if (self.go_on)() { Ok(()) } else { Err(Stopped) }
    }

    pub(super) fn solve(
        &mut self,
        level: &Level,
        minimize: Objective,
        work: u64,
    ) -> Result<Outcome, Stopped> {
        let options =
            Options { minimize, time_limit: None, work_limit: Some(work), stats: true, ..Options::default() };
        let mut goes_on = (self.go_on)();
        let observer = |_: &Progress<'_>| {
            goes_on = goes_on && (self.go_on)();
            if goes_on { Control::Continue } else { Control::Cancel }
        };
        let outcome = solve(level, &options, observer);
        self.work += SOLVE_WORK + CELL_WORK * (level.width() * level.height()) as u64;
        self.work += outcome.lanes.iter().map(|lane| lane.work).sum::<u64>();
        if goes_on { Ok(outcome) } else { Err(Stopped) }
    }

    /// A solution that is proved best, if there is one and the work is enough.
    pub(super) fn best(
        &mut self,
        level: &Level,
        minimize: Objective,
        work: u64,
    ) -> Result<Option<Solution>, Stopped> {
        Ok(proved(self.solve(level, minimize, work)?))
    }
}

pub(super) fn proved(outcome: Outcome) -> Option<Solution> {
    outcome.solution.filter(|_| outcome.status == Status::Optimal)
}

/// The solver's answer for a room that was searched exhaustively, which needs no limit.
pub(super) fn prove(level: &Level, minimize: Objective) -> Outcome {
    let outcome = solve(level, &Options { minimize, time_limit: None, ..Options::default() }, ());
    assert_eq!(outcome.limit, None, "a room that was searched backward is too large for the solver");
    outcome
}
