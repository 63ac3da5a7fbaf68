//! Where an attempt went wrong, and what that cost.
//!
//! Along an attempt, the cost spent plus the cost to go never falls. So the first step that raises it, and the
//! first that makes it infinite, are found by bisection.

mod attempts;
mod judge;
#[cfg(test)]
mod tests;
mod trace;

use crate::cost_to_go::CostToGo;
use crate::format::Attempt;
use crate::inquiry::Inquiry;
use crate::level::Level;
use crate::search::Objective;
use crate::solver::{Control, Limit, Observer, Options, Progress};
pub use attempts::{Attempts, UnreadableAttempt, WrittenAttempt};
use judge::{Judge, PARTS, ToGo};
use trace::Trace;

/// The searches for one attempt at a small level take about as long as this much of a table.
const POSITIONS_PER_ATTEMPT: u64 = 100_000;

/// An attempt's marks. Steps count from 1, and step 0 is the start of a level that is unsolvable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The steps played. That is all of them, unless an environment ended the episode at the win.
    pub steps: u64,
    /// Whether every box is on a goal after the last step.
    pub solved: bool,
    /// The first step after which every box is on a goal.
    pub solved_at: Option<u64>,
    /// The steps that were blocked.
    pub bumps: u64,
    /// The first step after which no solution is left.
    pub first_fatal: Option<u64>,
    /// The first step after which the optimum is out of reach.
    pub first_waste: Option<u64>,
    /// The cost spent plus the cost to go, less the optimum, in the first measure. `None` once fatal.
    pub regret: Option<u64>,
    /// The level's least cost, in the first measure.
    pub optimum: Option<u64>,
    /// The least cost that is left after the last step, in the first measure. `None` if dead or not known.
    pub cost_to_go: Option<u64>,
    /// The boxes that are on goals after the last step.
    pub boxes_on_goals: u64,
    /// False if a limit left something open. A step that is given is then still fatal or wasted, but an earlier
    /// one may be too, and `None` proves nothing.
    pub exact: bool,
}

/// Grades attempts at one level. A blocked step does nothing, as in the research environments, and costs a move.
///
/// ```
/// use minpush::format::Attempt;
/// use minpush::{Grader, Objective, Options};
///
/// let mut options = Options::default();
/// options.minimize = Objective::Moves;
/// let mut grader = Grader::new(&"#@$ . #".parse()?, &options);
/// let grade = grader.grade(&Attempt::parse("right, up, right, right", None)?, ());
/// assert_eq!((grade.bumps, grade.first_waste, grade.first_fatal), (1, Some(2), Some(4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Grader {
    level: Level,
    options: Options,
    /// The attempts graded or expected, and how many it takes for a table to pay.
    attempts: u64,
    expected: u64,
    table_pays_at: u64,
    table: Option<Result<CostToGo, Limit>>,
    start: Option<ToGo>,
}

impl Grader {
    /// The cost that the front ends grade by unless they are told another.
    pub const DEFAULT_OBJECTIVE: Objective = Objective::Moves;

    /// The time and work limits are for each attempt. With [`Objective::None`] only the fatal step is sought.
    pub fn new(level: &Level, options: &Options) -> Self {
        let table_pays_at = CostToGo::most_positions(level).div_ceil(POSITIONS_PER_ATTEMPT);
        let (level, options) = (level.clone(), options.clone());
        Self { level, options, attempts: 0, expected: 0, table_pays_at, table: None, start: None }
    }

    /// Says how many more attempts are coming, so that a table of all positions is made at once if it will pay.
    /// Otherwise it is made when the attempts so far would have paid for it.
    pub fn expect(&mut self, attempts: usize) {
        self.expected = self.attempts.saturating_add(attempts as u64);
    }

    /// Plays an attempt from the level's start, and grades it.
    pub fn grade(&mut self, attempt: &Attempt, mut observer: impl Observer) -> Grade {
        let mut inquiry = Inquiry::new(&self.options, &mut observer);
        self.attempts += 1;
        if self.table.is_none() && self.attempts.max(self.expected) >= self.table_pays_at {
            let options = Options { memory_limit: self.options.memory(), ..inquiry.share(PARTS) };
            let report = |progress: &Progress<'_>| inquiry.report(progress.memory, progress.nodes);
            let table = CostToGo::new(&self.level, &options, report);
            self.start = self.start.filter(|_| table.is_err());
            self.table = Some(table).filter(|table| !matches!(table, Err(Limit::Cancelled)));
        }
        let (trace, table) = (Trace::new(&self.level, attempt), self.table.iter().flatten().next());
        let mut judge = Judge { trace, objective: self.options.minimize, table, inquiry };
        let start = self.start.unwrap_or_else(|| judge.cost_to_go(0));
        if self.start.is_none() && judge.inquiry.report(0, 0) == Control::Continue {
            self.start = Some(start);
        }
        marks(&mut judge, start)
    }
}

fn marks(judge: &mut Judge, start: ToGo) -> Grade {
    let (last, objective) = (judge.trace.steps(), judge.objective);
    let (first_fatal, exact) = first_fatal(judge, start);
    let end = judge.trace.at(last);
    let grade = Grade {
        steps: last as u64,
        solved: end.is_solved(),
        cost_to_go: end.is_solved().then_some(0),
        boxes_on_goals: end.boxes().iter().filter(|&&cell| end.start().is_goal(cell)).count() as u64,
        solved_at: judge.trace.solved_at.map(|step| step as u64),
        bumps: judge.trace.bumps,
        first_fatal: first_fatal.map(|step| step as u64),
        exact,
        ..Grade::default()
    };
    if objective == Objective::None {
        return grade;
    }
    // These are wasted whatever the optimum.
    let first_idle = judge.trace.first_idle.filter(|_| objective.counts_moves());
    let wasted = first_fatal.into_iter().chain(first_idle).min();
    let total = if first_fatal.is_none() && exact { judge.total(last) } else { None };
    let grade = Grade { cost_to_go: total.map(|total| total.0 - judge.spent(last).0), ..grade };
    let ToGo::Exactly(optimum) = start else {
        return Grade { first_waste: wasted.map(|step| step as u64), exact: first_fatal == Some(0), ..grade };
    };
    let wasted = wasted.or(total.filter(|&total| total > optimum).map(|_| last));
    let waste = wasted.map(|wasted| bisect(1, wasted, |step| judge.is_wasted(step, optimum)));
    Grade {
        first_waste: waste.map(|(step, _)| step as u64),
        regret: total.map(|total| total.0 - optimum.0),
        optimum: Some(optimum.0),
        exact: exact
            && (first_fatal.is_some() || total.is_some())
            && waste.is_none_or(|(_, is_first)| is_first),
        ..grade
    }
}

/// The step, and whether that is exact. A walk can be taken back, so only a push can be fatal.
fn first_fatal(judge: &mut Judge, start: ToGo) -> (Option<usize>, bool) {
    let steps: Vec<usize> = [0].into_iter().chain(judge.trace.pushes.iter().copied()).collect();
    let last = steps.len() - 1;
    if start.is_dead() == Some(true) {
        return (Some(0), true);
    }
    let mut is_dead =
        |index: usize| start.is_dead().filter(|_| index == 0).or_else(|| judge.is_dead(steps[index]));
    match is_dead(last) {
        Some(true) => {
            let (index, is_first) = bisect(0, last, is_dead);
            (Some(steps[index]), is_first)
        }
        verdict => (None, verdict.is_some()),
    }
}

/// The least number from `low` that is proved to pass, given that `high` and all after a passing one do; and
/// whether the number before it is proved to fail.
fn bisect(mut low: usize, mut high: usize, mut passes: impl FnMut(usize) -> Option<bool>) -> (usize, bool) {
    let mut is_first = true;
    while low < high {
        let middle = low.midpoint(high);
        match passes(middle) {
            Some(true) => high = middle,
            verdict => (low, is_first) = (middle + 1, verdict.is_some()),
        }
    }
    (high, is_first)
}
