//! What replaying moves from a file or a flag shows.

use serde::Serialize;

use crate::format::{Entry, Moves, MovesError, StoredSolution};
use crate::level::{Level, ReplayError, Solution};
use crate::solver::Limit;

/// What replaying some moves shows.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// They solve the level.
    Valid(Solution),
    /// They solve it, but are too long to hold: the pushes and the moves.
    Counted(u64, u64),
    /// They do not solve it.
    Rejected(ReplayError),
    /// The text is not a list of moves.
    Unreadable(MovesError),
    /// The moves do not claim to be a forward solution.
    Skipped(&'static str),
}

/// The `status` of a [`Verification`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Validity {
    /// The moves solve the level.
    Valid,
    /// They do not.
    Rejected,
    /// They are a saved game, or were played in reverse mode.
    Skipped,
    /// The board is not a level.
    Invalid,
}

/// A line of `minpush verify --output jsonl`, less the keys that say where in a file the moves stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The level's place in its file, counted from 1.
    pub level: u64,
    /// The level's title.
    pub title: Option<String>,
    /// Whether the moves solve the level.
    pub status: Validity,
    /// The solution's pushes.
    pub pushes: Option<u64>,
    /// Its moves, pushes included.
    pub moves: Option<u64>,
    /// The four [secondary counts](crate::SecondaryCounts) are `None` for a solution too long to hold.
    pub box_lines: Option<u64>,
    /// See `box_lines`.
    pub box_changes: Option<u64>,
    /// See `box_lines`.
    pub pushing_sessions: Option<u64>,
    /// See `box_lines`.
    pub player_lines: Option<u64>,
    /// The solution as LURD letters, with capitals for pushes.
    pub solution: Option<String>,
    /// The first illegal step, counted from 1.
    pub step: Option<u64>,
    /// Why there is no solution to give.
    pub message: Option<String>,
}

impl Validity {
    /// The status as JSON spells it.
    pub fn as_str(self) -> &'static str {
        ["valid", "rejected", "skipped", "invalid"][self as usize]
    }
}

impl Verification {
    /// The record of what `judge` says of the entry's level. It is not asked about an invalid one.
    pub fn new(entry: &Entry, judge: impl FnOnce(&Level) -> Verdict) -> Self {
        Self::of(entry, entry.level.as_ref().ok().map(judge))
    }

    /// The record of a verdict. Only an invalid level has none.
    pub fn of(entry: &Entry, verdict: Option<Verdict>) -> Self {
        let (status, step) = match &verdict {
            Some(Verdict::Valid(_) | Verdict::Counted(..)) => (Validity::Valid, None),
            Some(Verdict::Rejected(ReplayError::IllegalStep { step, .. })) => {
                (Validity::Rejected, Some(*step))
            }
            Some(Verdict::Rejected(_) | Verdict::Unreadable(_)) => (Validity::Rejected, None),
            Some(Verdict::Skipped(_)) => (Validity::Skipped, None),
            None => (Validity::Invalid, None),
        };
        let problem = entry.level.as_ref().err().map(ToString::to_string);
        let message = problem.or_else(|| verdict.as_ref()?.message());
        let (pushes, moves) = verdict.as_ref().and_then(Verdict::counts).unzip();
        let solution = verdict.and_then(Verdict::into_solution);
        let secondary = solution.as_ref().map(Solution::secondary_counts);
        Self {
            level: entry.number,
            title: entry.title.clone(),
            status,
            pushes,
            moves,
            box_lines: secondary.map(|it| it.box_lines),
            box_changes: secondary.map(|it| it.box_changes),
            pushing_sessions: secondary.map(|it| it.pushing_sessions),
            player_lines: secondary.map(|it| it.player_lines),
            solution: solution.map(String::from),
            step,
            message,
        }
    }
}

impl Verdict {
    /// A solution longer than `max_moves` is only counted.
    pub fn of_moves(level: &Level, moves: &Moves, max_moves: u64) -> Self {
        if moves.count() <= max_moves {
            return moves.replay(level).map_or_else(Self::Rejected, Self::Valid);
        }
        let pushes = level.replay_each(moves.directions(), drop);
        pushes.map_or_else(Self::Rejected, |pushes| Self::Counted(pushes, moves.count()))
    }

    /// [`Self::of_moves`] for moves in any written form.
    pub fn of_text(level: &Level, text: &str, max_moves: u64) -> Self {
        text.parse().map_or_else(Self::Unreadable, |moves| Self::of_moves(level, &moves, max_moves))
    }

    /// [`Self::of_moves`] for moves from a file, which may also hold games that are not solutions.
    pub fn of_stored(level: &Level, stored: &StoredSolution, max_moves: u64) -> Self {
        let title = stored.title.as_deref().unwrap_or_default().to_lowercase();
        let is_saved_game =
            stored.moves.contains('*') || ["save", "snapshot"].iter().any(|word| title.contains(word));
        match stored.moves.parse::<Moves>() {
            Err(MovesError::ReverseMode) => Self::Skipped("played in reverse mode"),
            Err(error) => Self::Unreadable(error),
            // Moves that are written out are in memory already.
            Ok(moves) => match Self::of_moves(level, &moves, max_moves.max(stored.moves.len() as u64)) {
                Self::Rejected(ReplayError::Unsolved { .. }) if is_saved_game => {
                    Self::Skipped("a saved game")
                }
                verdict => verdict,
            },
        }
    }

    /// The solution, if it is held.
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Valid(solution) = self { Some(solution) } else { None }
    }

    /// [`Self::solution`], taken.
    pub fn into_solution(self) -> Option<Solution> {
        if let Self::Valid(solution) = self { Some(solution) } else { None }
    }

    /// The pushes and moves of a solution.
    pub fn counts(&self) -> Option<(u64, u64)> {
        match self {
            Self::Valid(solution) => Some((solution.pushes(), solution.moves())),
            Self::Counted(pushes, moves) => Some((*pushes, *moves)),
            Self::Rejected(_) | Self::Unreadable(_) | Self::Skipped(_) => None,
        }
    }

    /// Why there is no solution to give.
    pub fn message(&self) -> Option<String> {
        match self {
            Self::Valid(_) => None,
            Self::Counted(..) => Some(Limit::SolutionLength.to_string()),
            Self::Rejected(error) => Some(error.to_string()),
            Self::Unreadable(error) => Some(error.to_string()),
            Self::Skipped(reason) => Some((*reason).to_owned()),
        }
    }

    /// Whether the moves were refused for their size, and not for being wrong.
    pub fn is_past_limit(&self) -> bool {
        matches!(self, Self::Unreadable(MovesError::TooDeep | MovesError::TooLong))
    }
}
