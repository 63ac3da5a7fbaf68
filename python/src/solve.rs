use minpush::Progress;
use minpush::format::{Entry, Moves, MovesError};
use minpush::report::{self, Blame, MAX_PLAYED, Start, Verdict};
use pyo3::prelude::*;

use crate::board::Board;
use crate::options::Options;
use crate::records::{Report, Verification};
use crate::watch::{Callback, watched};
use crate::{moves, value_error};

/// `callback` is told of each improvement, and an exception from it ends the search.
#[pyfunction]
pub fn solve(
    py: Python<'_>,
    board: &Board,
    options: &Options,
    given: Vec<String>,
    callback: Option<Py<PyAny>>,
) -> PyResult<Report> {
    let known =
        py.detach(|| given.iter().map(|moves| board.solution(moves)).collect::<PyResult<Vec<_>>>())?;
    let (entry, start, options) = (Entry::new(board.0.clone()), Start::from(known), &options.0);
    let tell = |py: Python<'_>, progress: &Progress<'_>| {
        let mut so_far = report::Report::so_far(&entry, options.minimize, &start, progress);
        // Nothing has stopped it yet.
        (so_far.limit, so_far.message) = (None, None);
        callback.iter().try_for_each(|callback| callback.call1(py, (Report::from(so_far.clone()),)).map(drop))
    };
    watched(py, callback.is_some().then_some(&tell as Callback<'_>), |observer| {
        report::solve(&entry, &start, options, &mut Blame::new(options), observer).into()
    })
}

#[pyfunction]
pub fn verify(py: Python<'_>, board: &Board, text: &str) -> PyResult<Verification> {
    let most = MAX_PLAYED.max(text.len() as u64);
    py.detach(|| {
        let verdict = match text.parse::<Moves>() {
            Ok(moves) if moves.count() <= most => Verdict::of_moves(&board.0, &moves, most),
            Ok(_) | Err(MovesError::TooLong) => {
                return Err(value_error(format!("the run lengths are past the limit of {MAX_PLAYED} moves")));
            }
            Err(error) => Verdict::Unreadable(error),
        };
        let in_our_terms =
            matches!(verdict, Verdict::Unreadable(_)).then(|| moves::parse(text).err()).flatten();
        let mut found = report::Verification::of(&Entry::new(board.0.clone()), Some(verdict));
        found.message = in_our_terms.or(found.message);
        Ok(found.into())
    })
}

#[pyfunction]
pub fn min_pushes(py: Python<'_>, rows: Vec<String>) -> Option<u64> {
    py.detach(|| minpush::min_pushes(rows.iter().map(|row| row.chars().collect::<Vec<_>>())))
}
