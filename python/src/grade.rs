use minpush::format::{Attempt, Environment, MovesError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::board::Board;
use crate::options::Options;
use crate::value_error;
use crate::watch::watched;

#[pyclass(module = "minpush._native")]
pub struct Grader(minpush::Grader);

#[derive(FromPyObject)]
enum Steps<'py> {
    Texts(Vec<Bound<'py, PyString>>),
    Actions(Vec<i64>),
}

/// The fields of Python's `Grade` in order, or else why the attempt cannot be read.
#[derive(IntoPyObject)]
enum Marks {
    Graded((u64, bool, Count, u64, Count, Count, Count, Count, bool, Count, u64)),
    Invalid(String),
}

type Count = Option<u64>;

#[pymethods]
impl Grader {
    #[new]
    fn new(board: &Board, options: &Options) -> Self {
        Self(minpush::Grader::new(&board.0, &options.0))
    }

    fn expect(&mut self, attempts: usize) {
        self.0.expect(attempts);
    }

    fn grade(
        &mut self,
        py: Python<'_>,
        steps: Steps<'_>,
        environment: Option<&str>,
        max_steps: Option<u64>,
    ) -> PyResult<Marks> {
        let environment: Option<Environment> =
            environment.map(str::parse).transpose().map_err(value_error)?;
        let attempt = match (steps, environment) {
            (Steps::Texts(texts), _) => {
                // A reply that was cut short may end in half a character.
                let texts: Vec<_> = texts.iter().map(|text| text.to_string_lossy()).collect();
                Attempt::from_list(&texts.iter().map(|text| &**text).collect::<Vec<_>>(), environment)
            }
            (Steps::Actions(numbers), Some(environment)) => Attempt::from_actions(numbers, environment),
            (Steps::Actions(_), None) => Err(MovesError::ActionNumbers),
        };
        let mut attempt = match attempt {
            Ok(attempt) => attempt,
            Err(error) => return Ok(Marks::Invalid(error.to_string())),
        };
        attempt.truncate(max_steps.unwrap_or(u64::MAX));
        let it = watched(py, None, |observer| self.0.grade(&attempt, observer))?;
        Ok(Marks::Graded((
            it.steps,
            it.solved,
            it.solved_at,
            it.bumps,
            it.first_fatal,
            it.first_waste,
            it.regret,
            it.optimum,
            it.exact,
            it.cost_to_go,
            it.boxes_on_goals,
        )))
    }
}
