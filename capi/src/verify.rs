//! Replaying moves.

use std::ffi::c_char;

use minpush::report::{self, MAX_PLAYED, Validity, Verification};

use crate::boundary::{Code, Text, count, free, give, needed, needed_text};
use crate::level::Level;

/// What replaying moves shows. A count that does not apply is -1.
#[repr(C)]
pub struct Verdict {
    /// Whether they solve the level.
    pub valid: bool,
    pub pushes: i64,
    pub moves: i64,
    /// The first illegal step, from 1.
    pub step: i64,
    /// Why they are no solution.
    pub message: Text,
    /// The whole record, with the keys of `minpush verify --output jsonl` that apply to moves given directly.
    pub json: Text,
}

/// Replays moves. Wrong ones are no failure of the call: the verdict says what is wrong.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_verify(
    level: *const Level,
    moves: *const c_char,
    out: *mut *mut Verdict,
) -> Code {
    // SAFETY: the crate's contract.
    unsafe {
        give(out, || {
            let (level, moves) = (needed(level, "level")?, needed_text(moves, "moves")?);
            let record =
                Verification::new(&level.0, |level| report::Verdict::of_text(level, moves, MAX_PLAYED));
            Ok(Verdict {
                valid: record.status == Validity::Valid,
                pushes: count(record.pushes),
                moves: count(record.moves),
                step: count(record.step),
                message: Text::new(record.message.as_deref()),
                json: Text::json(&record),
            })
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_verdict_free(verdict: *mut Verdict) {
    // SAFETY: the crate's contract.
    unsafe { free(verdict) }
}
