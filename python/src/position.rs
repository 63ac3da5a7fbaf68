use minpush::{Cell, Direction};
use pyo3::prelude::*;

use crate::board::{Board, pair, play};
use crate::options::Options;
use crate::records::{self, Hint};
use crate::value_error;
use crate::watch::watched;

/// A level being played.
#[pyclass(module = "minpush._native")]
pub struct Position(minpush::Position);

#[pymethods]
impl Position {
    #[new]
    fn new(board: &Board) -> Self {
        Self(minpush::Position::new(board.0.clone()))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Plays all the moves or none, and gives them with capitals for pushes.
    fn play(&mut self, moves: &str) -> PyResult<String> {
        let before = self.0.history().len();
        play(&mut self.0, moves)?;
        Ok(self.0.history()[before..].iter().map(|step| step.letter()).collect())
    }

    fn undo(&mut self) -> Option<char> {
        self.0.undo().map(|step| step.letter())
    }

    fn board(&self) -> Board {
        Board(self.0.to_level())
    }

    fn player(&self) -> (usize, usize) {
        pair(self.0.player())
    }

    fn boxes(&self) -> Vec<(usize, usize)> {
        self.0.boxes().iter().copied().map(pair).collect()
    }

    fn lurd(&self) -> String {
        self.0.lurd()
    }

    fn counts(&self) -> (u64, u64) {
        (self.0.pushes(), self.0.moves())
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn is_dead(&self, py: Python<'_>) -> bool {
        py.detach(|| self.0.is_dead())
    }

    /// Hints go on from these moves, if they solve the position.
    fn follow(&mut self, moves: &str) -> bool {
        let solution = Board(self.0.to_level()).solution(moves);
        solution.is_ok_and(|solution| self.0.follow(&solution).is_ok())
    }

    fn hint(&mut self, py: Python<'_>, options: &Options) -> PyResult<Hint> {
        watched(py, None, |observer| records::hint(self.0.hint_with(&options.0, observer).into()))
    }

    fn moves_to(&self, row: usize, column: usize) -> Option<String> {
        self.0.moves_to(Cell::new(row, column)).map(letters)
    }

    fn box_routes(&self, row: usize, column: usize) -> PyResult<Vec<((usize, usize), String)>> {
        let routes = self.0.box_routes(Cell::new(row, column));
        let routes = routes.ok_or_else(|| value_error(format!("no box is at ({row}, {column})")))?;
        Ok(routes.cells().filter_map(|cell| Some((pair(cell), letters(routes.moves_to(cell)?)))).collect())
    }
}

fn letters(moves: Vec<Direction>) -> String {
    moves.into_iter().map(Direction::letter).collect()
}
