//! What is known of a level before its search, and the report that the search then makes of it.

use std::time::Duration;

use super::record::{Lane, Report};
use super::status::{Limit, Status};
use super::verdict::Verdict;
use crate::batch::JobResult;
use crate::format::{Entry, Moves, StoredSolution};
use crate::level::{Level, ReplayError, Solution};
use crate::play::Position;
use crate::search::Objective;
use crate::solver::{self, NoCertificate, Outcome, Progress};

/// The most moves that are played into a position, which keeps them all.
pub const MAX_PLAYED: u64 = 10_000_000;

/// What a search starts from. Its report is never worse than that.
#[derive(Clone, Debug, Default)]
pub struct Start {
    solutions: Vec<Solution>,
    /// The pushes and moves of those that are too long to hold.
    counted: Vec<(u64, u64)>,
    earlier: Option<Box<Report>>,
}

impl Start {
    /// From the moves that a caller gave, if any. It fails with the cause if they are no solution.
    pub fn given(verdict: Option<Verdict>) -> Result<Self, String> {
        let mut start = Self::default();
        match verdict {
            Some(wrong) if wrong.counts().is_none() => {
                return Err(format!("solution: {}", wrong.message().unwrap_or_default()));
            }
            verdict => verdict.into_iter().for_each(|verdict| start.add(verdict)),
        }
        Ok(start)
    }

    /// Adds moves, if the verdict is that they solve the level.
    pub fn add(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Valid(solution) => self.solutions.push(solution),
            other => self.counted.extend(other.counts()),
        }
    }

    /// Goes on from an earlier report on this level and objective: from its solution, and from its bound.
    pub fn go_on_from(&mut self, earlier: Report, level: &Level) {
        self.solutions.extend(earlier.replay(level));
        self.earlier = Some(Box::new(earlier));
    }

    /// The solutions for the search to work on.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// Whether a solution meets the earlier bound, so that the search may as well be cancelled.
    pub fn is_met_by(&self, solution: &Solution, objective: Objective) -> bool {
        let (first_measure, _) = objective.rank(solution.pushes(), solution.moves());
        let earlier = self.earlier.as_ref().filter(|earlier| earlier.checksum.is_some());
        !objective.has_second_measure() && earlier.is_some_and(|it| it.lower_bound == Some(first_measure))
    }
}

impl From<Vec<Solution>> for Start {
    fn from(solutions: Vec<Solution>) -> Self {
        Self { solutions, ..Self::default() }
    }
}

impl Report {
    /// The report on a job that began at `start`. A job that was skipped counts as cancelled.
    #[inline]
    pub fn new(entry: &Entry, objective: Objective, start: &Start, result: JobResult) -> Self {
        let mut report = Self::unsearched(entry, objective);
        let Ok(level) = &entry.level else { return report };
        let mut certificate = None;
        match result {
            JobResult::Done(mut outcome) => {
                certificate = outcome.certificate.take();
                report.take_outcome(outcome);
            }
            JobResult::Fault(fault) => (report.message, report.fault) = (Some(fault.clone()), Some(fault)),
            JobResult::Skipped => report.stop_at(solver::Limit::Cancelled),
        }
        let mut report = report.after(start, level);
        // The bound may be an earlier run's, so what the certificate lacks is known only now.
        match certificate {
            Some(Ok(certificate)) => {
                certificate.shortfall(report.lower_bound).into_iter().for_each(|lack| report.note(lack));
                report.certificate = Some(certificate.text);
            }
            Some(Err(cause)) => {
                report.fault = matches!(cause, NoCertificate::Rejected(_)).then(|| cause.to_string());
                report.note(cause);
            }
            None => {}
        }
        report
    }

    /// The report that a running search would end with if it were cancelled now.
    pub fn so_far(entry: &Entry, objective: Objective, start: &Start, progress: &Progress<'_>) -> Self {
        let mut report = Self::unsearched(entry, objective);
        let Ok(level) = &entry.level else { return report };
        if let Some(best) = progress.best {
            report.offer((best.pushes(), best.moves()), Some(best.as_str()));
        }
        (report.lower_bound, report.nodes) = (Some(progress.lower_bound), progress.nodes);
        report.seconds = seconds(progress.elapsed);
        report.stop_at(solver::Limit::Cancelled);
        report.after(start, level)
    }

    #[inline]
    fn take_outcome(&mut self, outcome: Outcome) {
        (self.status, self.lower_bound) = (Status::from(outcome.status), outcome.lower_bound);
        (self.pushes, self.moves) = (outcome.pushes, outcome.moves);
        self.solution = outcome.solution.map(String::from);
        (self.seconds, self.nodes) = (seconds(outcome.elapsed), outcome.nodes);
        if !outcome.lanes.is_empty() {
            self.lanes = Some(outcome.lanes.into_iter().map(Lane).collect());
        }
        if let Some(limit) = outcome.limit {
            self.stop_at(limit);
        }
    }

    fn stop_at(&mut self, limit: solver::Limit) {
        (self.limit, self.message) = (Limit::of(limit), Some(limit.to_string()));
    }

    #[inline]
    fn after(mut self, start: &Start, level: &Level) -> Self {
        let held = start.solutions.iter().map(|it| ((it.pushes(), it.moves()), Some(it.as_str())));
        let given = held.chain(start.counted.iter().map(|&counts| (counts, None)));
        if let Some((counts, text)) =
            given.min_by_key(|&((pushes, moves), _)| self.objective().rank(pushes, moves))
        {
            (self.given_pushes, self.given_moves) = (Some(counts.0), Some(counts.1));
            if self.offer(counts, text) && text.is_none() {
                self.note(solver::Limit::SolutionLength);
            }
        }
        match &start.earlier {
            Some(earlier) => self.no_worse_than(earlier, level),
            None => self,
        }
    }
}

fn seconds(elapsed: Duration) -> f64 {
    (elapsed.as_secs() * 1_000_000 + u64::from(elapsed.subsec_nanos() + 500) / 1000) as f64 / 1e6
}

/// Makes the position after `opening` the entry's level. A stored solution that starts so keeps its rest.
///
/// It fails at an illegal step, or past [`MAX_PLAYED`] moves. An invalid entry is left as it is.
pub fn advance(entry: &mut Entry, opening: &Moves) -> Result<(), String> {
    let Ok(level) = &mut entry.level else { return Ok(()) };
    if opening.count() > MAX_PLAYED {
        return Err(format!("past the limit of {MAX_PLAYED} moves"));
    }
    let mut position = Position::new(level.clone());
    for (direction, step) in opening.directions().zip(1..) {
        let illegal = |cause| ReplayError::IllegalStep { step, direction, cause }.to_string();
        position.step(direction).map_err(illegal)?;
    }
    *level = position.to_level();
    // These label the start.
    entry.notes.retain(|note| !["Least pushes:", "Least moves:"].iter().any(|key| note.starts_with(key)));
    let rest = |stored: &StoredSolution| {
        let moves = stored.moves.parse::<Moves>().ok().filter(|moves| moves.count() <= MAX_PLAYED)?;
        let mut directions = moves.directions();
        opening.directions().all(|direction| directions.next() == Some(direction)).then_some(())?;
        level.replay(directions).ok().as_ref().map(StoredSolution::new)
    };
    entry.solutions = entry.solutions.iter().filter_map(rest).collect();
    Ok(())
}
