use minpush::format::{Attempt, Environment, Moves, MovesError};
use pyo3::prelude::*;

use crate::value_error;

/// The moves, or a message in Python's terms.
pub fn parse(text: &str) -> Result<Moves, String> {
    parse_in(text, None)
}

/// Run lengths are held to a limit, since the moves are about to be expanded and a failed allocation aborts.
fn parse_in(text: &str, environment: Option<Environment>) -> Result<Moves, String> {
    match environment.map_or_else(|| text.parse(), |environment| Moves::from_actions(text, environment)) {
        Ok(moves) if moves.count() <= Attempt::MAX_STEPS.max(text.len() as u64) => Ok(moves),
        Ok(_) | Err(MovesError::TooLong) => {
            Err(format!("the run lengths take the moves past the limit of {}", Attempt::MAX_STEPS))
        }
        Err(error @ MovesError::ActionNumbers) => {
            Err(format!("{error}; use minpush.from_actions(actions, environment)"))
        }
        Err(error) => Err(error.to_string()),
    }
}

/// Moves in any form as lower-case LURD letters.
#[pyfunction]
pub fn letters(text: &str, environment: Option<&str>) -> PyResult<String> {
    let environment = environment.map(str::parse).transpose().map_err(value_error)?;
    let moves = parse_in(text, environment).map_err(value_error)?;
    Ok(moves.directions().map(|direction| direction.letter()).collect())
}
