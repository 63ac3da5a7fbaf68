//! The values of a report's `status` and `limit`.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::solver;

/// What is known of a board: a solve's [`Status`](crate::Status), or that the board is not a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The solution is proved best for every measure of the objective.
    Optimal,
    /// There is a solution, not proved best.
    Solved,
    /// It is proved that there is no solution.
    Unsolvable,
    /// A limit came before any solution or proof.
    Unknown,
    /// The board is not a level.
    Invalid,
}

/// What stopped a search before it had proved its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit {
    /// The time limit.
    Time,
    /// The work limit.
    Work,
    /// The memory limit.
    Memory,
    /// The observer cancelled, as the command's does at a signal.
    Cancelled,
}

impl Status {
    /// Every status, in the order that summaries list them.
    pub const ALL: [Self; 5] = [Self::Optimal, Self::Solved, Self::Unsolvable, Self::Unknown, Self::Invalid];

    /// The status as JSON spells it.
    pub fn as_str(self) -> &'static str {
        ["optimal", "solved", "unsolvable", "unknown", "invalid"][self as usize]
    }
}

impl From<solver::Status> for Status {
    fn from(status: solver::Status) -> Self {
        match status {
            solver::Status::Optimal => Self::Optimal,
            solver::Status::Solved => Self::Solved,
            solver::Status::Unsolvable => Self::Unsolvable,
            solver::Status::Unknown => Self::Unknown,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Limit {
    /// The limit as JSON spells it.
    pub fn as_str(self) -> &'static str {
        ["time", "work", "memory", "cancelled"][self as usize]
    }

    /// `None` where the search was not stopped, but had nothing left to do.
    pub(super) fn of(limit: solver::Limit) -> Option<Self> {
        match limit {
            solver::Limit::Time => Some(Self::Time),
            solver::Limit::Work => Some(Self::Work),
            solver::Limit::Memory => Some(Self::Memory),
            solver::Limit::Cancelled => Some(Self::Cancelled),
            solver::Limit::SolutionLength | solver::Limit::Lanes => None,
        }
    }
}
