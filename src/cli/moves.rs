//! The moves that `--solution` and `--from` give.

use minpush::format::{Entry, Moves, MovesError};
use minpush::report;
pub use minpush::report::MAX_PLAYED;

use crate::args::MovesArgs;
use crate::exit::Failure;

/// A flag's value, or after `@` the text of the file that it names.
pub fn text(value: &str) -> Result<String, Failure> {
    let Some(path) = value.strip_prefix('@') else { return Ok(value.to_owned()) };
    let bytes = std::fs::read(path).map_err(|error| Failure::about(path, error))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub fn explain(error: MovesError) -> String {
    match error {
        MovesError::ActionNumbers => format!("{error}; use --environment NAME"),
        _ => error.to_string(),
    }
}

impl MovesArgs {
    /// The moves in a flag's [`text`], if it is given.
    pub fn read(&self, flag: &str, value: Option<&str>) -> Result<Option<Moves>, Failure> {
        let Some(value) = value else { return Ok(None) };
        self.parse(&text(value)?).map(Some).map_err(|error| Failure::about(flag, explain(error)))
    }

    /// [`Self::read`] for moves that are to be played one by one.
    pub fn read_to_play(&self, flag: &str, value: Option<&str>) -> Result<Option<Moves>, Failure> {
        match self.read(flag, value)? {
            Some(moves) if moves.count() > MAX_PLAYED => {
                Err(Failure::about(flag, format_args!("past the limit of {MAX_PLAYED} moves")))
            }
            moves => Ok(moves),
        }
    }

    pub fn parse(&self, text: &str) -> Result<Moves, MovesError> {
        self.environment.map_or_else(|| text.parse(), |environment| Moves::from_actions(text, environment))
    }
}

/// Makes the position after `--from` the entry's level.
pub fn advance(entry: &mut Entry, opening: &Moves) -> Result<(), Failure> {
    report::advance(entry, opening).map_err(|cause| Failure::about("--from", cause))
}
