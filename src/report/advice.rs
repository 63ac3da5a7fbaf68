//! A hint, as front ends give it.

use serde::Serialize;

use super::status::Status;
use crate::play::{Hint, NoHint};

/// A hint, or why there is none. In JSON the variant is the key `status`, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Advice {
    /// The next push.
    Hint {
        /// The box to push, as its row and column from 0.
        cell: [usize; 2],
        /// The way to push it: `l`, `u`, `r` or `d`.
        direction: char,
        /// The walk to the box, and then the push.
        moves: String,
        /// The whole solution from the position. It starts with `moves`.
        solution: String,
        /// The pushes of that solution.
        pushes: u64,
        /// Whether that solution is proved best.
        optimal: bool,
    },
    /// Every box is on a goal.
    Solved,
    /// It is proved that the position has no solution.
    Dead,
    /// A limit came before any solution or proof.
    Unknown,
}

impl Advice {
    /// The status that a solve of the position would have. Python's hints are spelled with it.
    pub fn solve_status(&self) -> Status {
        match self {
            Self::Hint { optimal: true, .. } | Self::Solved => Status::Optimal,
            Self::Hint { .. } => Status::Solved,
            Self::Dead => Status::Unsolvable,
            Self::Unknown => Status::Unknown,
        }
    }
}

impl From<Result<Hint, NoHint>> for Advice {
    fn from(hint: Result<Hint, NoHint>) -> Self {
        match hint {
            Ok(Hint { cell, direction, moves, solution, optimal }) => Self::Hint {
                cell: [cell.row, cell.column],
                direction: direction.letter(),
                moves: solution.as_str()[..moves.len()].to_owned(),
                pushes: solution.pushes(),
                solution: solution.into(),
                optimal,
            },
            Err(NoHint::Solved) => Self::Solved,
            Err(NoHint::Dead) => Self::Dead,
            Err(NoHint::Unknown) => Self::Unknown,
        }
    }
}
