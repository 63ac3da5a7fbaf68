//! The next push.

use std::ffi::c_char;

use minpush::Position;
use minpush::report::{Advice, Verdict};

use crate::boundary::{Code, Error, Text, bad_input, count, free, give, needed};
use crate::level::Level;
use crate::options::{Asked, Options};

/// Whether there is a hint.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HintStatus {
    Hint = 0,
    /// Every box is on a goal.
    Solved = 1,
    /// It is proved that the position has no solution.
    Dead = 2,
    /// A limit came before any solution or proof.
    Unknown = 3,
}

/// The next push. Without one, the numbers are -1, `direction` is 0, and only `json` is a string.
#[repr(C)]
pub struct Hint {
    pub status: HintStatus,
    /// 'l', 'u', 'r' or 'd'.
    pub direction: c_char,
    /// Whether `solution` is proved best.
    pub optimal: bool,
    /// Of the box to push, from 0.
    pub row: i64,
    pub column: i64,
    /// Of `solution`.
    pub pushes: i64,
    /// The walk to the box, and then the push.
    pub moves: Text,
    /// The whole solution from the position. It starts with `moves`.
    pub solution: Text,
    /// The whole record.
    pub json: Text,
}

impl From<Advice> for Hint {
    fn from(advice: Advice) -> Self {
        let bare = |status| Self {
            status,
            direction: 0,
            optimal: false,
            row: count(None),
            column: count(None),
            pushes: count(None),
            moves: Text::new(None),
            solution: Text::new(None),
            json: Text::json(&advice),
        };
        match advice {
            Advice::Hint { cell: [row, column], direction, ref moves, ref solution, pushes, optimal } => {
                Self {
                    direction: direction as c_char,
                    optimal,
                    row: row as i64,
                    column: column as i64,
                    pushes: count(Some(pushes)),
                    moves: Text::new(Some(moves)),
                    solution: Text::new(Some(solution)),
                    ..bare(HintStatus::Hint)
                }
            }
            Advice::Solved => bare(HintStatus::Solved),
            Advice::Dead => bare(HintStatus::Dead),
            Advice::Unknown => bare(HintStatus::Unknown),
        }
    }
}

fn hint(level: &Level, Asked { settings, given, token }: Asked) -> Result<Hint, Error> {
    let (options, mut position) =
        (settings.for_hint().map_err(bad_input)?, Position::new(level.board().clone()));
    if let Some(known) = given.as_ref().and_then(Verdict::solution) {
        position.follow(known).map_err(bad_input)?;
    }
    Ok(Advice::from(position.hint_with(&options, token.observer())).into())
}

/// Finds the next push from a level's start. `minpush_level_after` gives the level of a later position.
///
/// Pass what is left of the last hint's solution as the `solution` option, so that two unproved hints cannot undo
/// each other. If it no longer fits, it is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_hint(
    level: *const Level,
    options: *const Options,
    out: *mut *mut Hint,
) -> Code {
    // SAFETY: the crate's contract.
    unsafe {
        give(out, || {
            let level = needed(level, "level")?;
            hint(level, Asked::read(options, level.board())?)
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_hint_free(hint: *mut Hint) {
    // SAFETY: the crate's contract.
    unsafe { free(hint) }
}
