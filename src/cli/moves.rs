//! The moves that `--solution` and `--from` give.

use minpush::ReplayError;
use minpush::format::{Entry, Moves, MovesError, StoredSolution};

use crate::args::MovesArgs;
use crate::exit::Failure;
use crate::picture::Attempt;

/// The most moves that are played into a position, which keeps them all.
pub const MAX_PLAYED: u64 = 10_000_000;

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

/// Makes the position after `opening` the entry's level. A stored solution that starts so keeps its rest.
pub fn advance(entry: &mut Entry, opening: &Moves) -> Result<(), Failure> {
    let Ok(level) = &mut entry.level else { return Ok(()) };
    let played = Attempt::new(level, opening.directions());
    if let Some(error @ ReplayError::IllegalStep { .. }) = played.fault {
        return Err(Failure::about("--from", error));
    }
    *level = played.end(level).to_level();
    // These label the start.
    entry.notes.retain(|note| !["Least pushes:", "Least moves:"].iter().any(|key| note.starts_with(key)));
    let rest = |stored: &StoredSolution| {
        let moves = stored.moves.parse::<Moves>().ok().filter(|moves| moves.count() <= MAX_PLAYED)?;
        let mut directions = moves.directions();
        opening.directions().all(|direction| directions.next() == Some(direction)).then_some(())?;
        level.replay(directions).ok().as_ref().map(StoredSolution::new)
    };
    entry.solutions = entry.solutions.iter().filter_map(rest).collect();
    Ok(())
}
