//! Why text is not a list of moves.

use super::environment::Environment;
use crate::format::runs::RunError;
use crate::level::Solution;

pub(super) const MAX_STEPS: u64 = 10_000_000;

/// Why text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A character, and its place counted from 1, that is not a move. In a reply it counts from the answer mark.
    #[error("{0:?}, character {1} of the moves, is not l, u, r or d")]
    UnknownSymbol(char, usize),
    /// A run length or a bracket is incomplete.
    #[error("a run length or bracket in the moves is incomplete")]
    BadRunLength,
    /// Brackets nest more than 32 deep.
    #[error("{}", RunError::TooDeep)]
    TooDeep,
    /// There are more than [`Solution::MAX_MOVES`].
    #[error("the solution is past the limit of {} moves", Solution::MAX_MOVES)]
    TooLong,
    /// The moves hold a `[jump]`: they are pulls, played backwards from the solved position.
    #[error("reverse-mode moves, with [jumps], are not supported")]
    ReverseMode,
    /// The moves hold a `{change of player}`.
    #[error("multi-player moves, with {{braces}}, are not supported")]
    MultiPlayer,
    /// The moves are numbers, which only [`Moves::from_actions`](crate::format::Moves::from_actions) can read.
    #[error(
        "action numbers differ between environments, so the environment must be named: {}",
        Environment::names()
    )]
    ActionNumbers,
    /// A number is not one of this environment's actions for up, down, left and right.
    #[error("action {number} is not {}, the moves of {name}", .1.moves(), number = .0, name = .1)]
    UnknownAction(i64, Environment),
    /// An attempt has more than [`Attempt::MAX_STEPS`](crate::format::Attempt::MAX_STEPS).
    #[error("the attempt is past the limit of {MAX_STEPS} steps")]
    AttemptTooLong,
    /// The text could mean two different lists of moves, for this reason.
    #[error("the moves are ambiguous: {0}")]
    Ambiguous(&'static str),
}

impl From<RunError> for MovesError {
    fn from(error: RunError) -> Self {
        if error == RunError::TooDeep { Self::TooDeep } else { Self::BadRunLength }
    }
}
