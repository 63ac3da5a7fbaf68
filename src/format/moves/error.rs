//! Why text is not a list of moves.

use std::fmt;

use super::environment::Environment;
use crate::format::runs::RunError;
use crate::level::Solution;

pub(super) const MAX_STEPS: u64 = 10_000_000;

/// Why text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MovesError {
    /// A character, and its place counted from 1, that is not a move. In a reply it counts from the answer mark.
    UnknownSymbol(char, usize),
    /// A run length or a bracket is incomplete.
    BadRunLength,
    /// Brackets nest more than 32 deep.
    TooDeep,
    /// There are more than [`Solution::MAX_MOVES`].
    TooLong,
    /// The moves hold a `[jump]`: they are pulls, played backwards from the solved position.
    ReverseMode,
    /// The moves hold a `{change of player}`.
    MultiPlayer,
    /// The moves are numbers, which only [`Moves::from_actions`](crate::format::Moves::from_actions) can read.
    ActionNumbers,
    /// A number is not one of this environment's actions for up, down, left and right.
    UnknownAction(i64, Environment),
    /// An attempt has more than [`Attempt::MAX_STEPS`](crate::format::Attempt::MAX_STEPS).
    AttemptTooLong,
    /// The text could mean two different lists of moves, for this reason.
    Ambiguous(&'static str),
}

impl From<RunError> for MovesError {
    fn from(error: RunError) -> Self {
        if error == RunError::TooDeep { Self::TooDeep } else { Self::BadRunLength }
    }
}

impl fmt::Display for MovesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownSymbol(symbol, place) => {
                write!(f, "{symbol:?}, character {place} of the moves, is not l, u, r or d")
            }
            Self::BadRunLength => write!(f, "a run length or bracket in the moves is incomplete"),
            Self::TooDeep => RunError::TooDeep.fmt(f),
            Self::TooLong => write!(f, "the solution is past the limit of {} moves", Solution::MAX_MOVES),
            Self::AttemptTooLong => write!(f, "the attempt is past the limit of {MAX_STEPS} steps"),
            Self::ReverseMode => write!(f, "reverse-mode moves, with [jumps], are not supported"),
            Self::MultiPlayer => write!(f, "multi-player moves, with {{braces}}, are not supported"),
            Self::Ambiguous(reason) => write!(f, "the moves are ambiguous: {reason}"),
            Self::ActionNumbers => {
                let names = Environment::names();
                write!(
                    f,
                    "action numbers differ between environments, so the environment must be named: {names}"
                )
            }
            Self::UnknownAction(number, name) => match name.numbers() {
                Some([up, down, left, right]) => {
                    write!(f, "action {number} is not {up}, {down}, {left} or {right}, the moves of {name}")
                }
                None => write!(f, "action {number} is not U, D, L or R, the moves of {name}"),
            },
        }
    }
}

impl std::error::Error for MovesError {}
