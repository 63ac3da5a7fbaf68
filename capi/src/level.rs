//! Levels, and positions of them.

use std::ffi::c_char;

use minpush::format::{Entry, Reader};
use minpush::report::advance;

use crate::boundary::{Code, bad_input, free, give, needed, needed_text, optional_text};

/// A valid level. It never changes, so threads may share it.
pub struct Level(pub(crate) Entry);

impl Level {
    pub(crate) fn board(&self) -> &minpush::Level {
        self.0.level.as_ref().expect("only a valid level is handed out")
    }
}

/// Reads the level of this `number`, from 1, of a text in any format that minpush detects.
///
/// `symbols` is null, or the seven symbols of another alphabet: wall, floor, goal, box, box on goal, player, and
/// player on goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_level_parse(
    text: *const c_char,
    number: u32,
    symbols: *const c_char,
    out: *mut *mut Level,
) -> Code {
    // SAFETY: the crate's contract.
    unsafe {
        give(out, || {
            let mut reader = Reader::new(needed_text(text, "text")?.as_bytes());
            if let Some(symbols) = optional_text(symbols, "symbols")? {
                reader = reader.symbols(symbols.parse().map_err(bad_input)?);
            }
            let found = reader.find(|entry| entry.as_ref().map_or(true, |it| it.number == u64::from(number)));
            let entry = found.ok_or_else(|| bad_input(format!("there is no level {number}")))?;
            let entry = entry.map_err(|error| bad_input(error.plain_cause()))?;
            entry.level.as_ref().map_err(bad_input)?;
            Ok(Level(entry))
        })
    }
}

/// Makes a level that starts at the position after `moves`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_level_after(
    level: *const Level,
    moves: *const c_char,
    out: *mut *mut Level,
) -> Code {
    // SAFETY: the crate's contract.
    unsafe {
        give(out, || {
            let mut entry = needed(level, "level")?.0.clone();
            advance(&mut entry, &needed_text(moves, "moves")?.parse().map_err(bad_input)?)
                .map_err(bad_input)?;
            Ok(Level(entry))
        })
    }
}

/// Like every `_free` function, it does nothing with null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_level_free(level: *mut Level) {
    // SAFETY: the crate's contract.
    unsafe { free(level) }
}
