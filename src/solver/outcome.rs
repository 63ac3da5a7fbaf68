use std::fmt;
use std::time::Duration;

use super::{Certificate, LaneStats, NoCertificate};
use crate::level::Solution;
use crate::search::Objective;

/// What is known about a level. It prints as the `status` key of the JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The solution is proved best for every measure of the objective.
    Optimal,
    /// There is a solution, not proved best.
    Solved,
    /// It is proved that there is no solution.
    Unsolvable,
    /// A limit came before any solution or proof.
    Unknown,
}

/// What cut a solve short. It prints as the `message` key of the JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    #[error("time limit reached")]
    Time,
    /// The memory limit.
    #[error("memory limit reached")]
    Memory,
    /// The observer cancelled.
    #[error("cancelled")]
    Cancelled,
    /// The count is proved, but the moves are too many to write out.
    #[error("the solution is too long to write out")]
    SolutionLength,
    /// The work limit.
    #[error("work limit reached")]
    Work,
    /// [`Options::lanes`](super::Options::lanes) left out the lanes that could have gone on.
    #[error("the chosen lanes have nothing more to try")]
    Lanes,
}

/// The result of a solve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// What is known.
    pub status: Status,
    /// The pushes of the best solution, even when its moves are left out.
    pub pushes: Option<u64>,
    /// The moves of the best solution, pushes included.
    pub moves: Option<u64>,
    /// The best solution, replayed.
    pub solution: Option<Solution>,
    /// A proved bound on the objective's first measure; `None` when the level is unsolvable.
    pub lower_bound: Option<u64>,
    /// The limit that was reached, if any.
    pub limit: Option<Limit>,
    /// Wall time.
    pub elapsed: Duration,
    /// Positions expanded. It is the same every run with one thread unless time runs out.
    pub nodes: u64,
    /// What each lane did, if [`Options::stats`](super::Options::stats) asked for it.
    pub lanes: Vec<LaneStats>,
    /// If [`Options::certificate`](super::Options::certificate) asked for one: the certificate, or why there is none.
    pub certificate: Option<Result<Certificate, NoCertificate>>,
}

impl Outcome {
    /// The `message` key of the JSON output: the limit that was reached, and what the certificate lacks.
    pub fn message(&self) -> Option<String> {
        let lack = match &self.certificate {
            Some(Ok(certificate)) => certificate.shortfall(self.lower_bound),
            Some(Err(cause)) => Some(cause.to_string()),
            None => None,
        };
        self.limit
            .map(|limit| limit.to_string())
            .into_iter()
            .chain(lack)
            .reduce(|limit, lack| limit + "; " + &lack)
    }

    pub(crate) fn new(status: Status, solution: Option<Solution>, lower_bound: Option<u64>) -> Self {
        Self {
            status,
            pushes: solution.as_ref().map(Solution::pushes),
            moves: solution.as_ref().map(Solution::moves),
            solution,
            lower_bound,
            limit: None,
            elapsed: Duration::ZERO,
            nodes: 0,
            lanes: Vec::new(),
            certificate: None,
        }
    }

    /// The outcome with a better solution than the search found.
    pub(super) fn with_solution(self, solution: Solution, objective: Objective) -> Self {
        let (pushes, moves) = (solution.pushes(), solution.moves());
        let (first_measure, _) = objective.rank(pushes, moves);
        assert!(self.lower_bound.is_some_and(|bound| bound <= first_measure), "a solution refutes a proof");
        let is_optimal = self.solution.is_some() && self.status == Status::Optimal
            || self.lower_bound == Some(first_measure) && !objective.has_second_measure();
        let (status, limit) = if is_optimal { (Status::Optimal, None) } else { (Status::Solved, self.limit) };
        Self { status, limit, pushes: Some(pushes), moves: Some(moves), solution: Some(solution), ..self }
    }
}

impl Status {
    /// The status as the JSON output spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
