use minpush::{Cell, Level, Position, Solution};
use pyo3::prelude::*;

use crate::moves::parse;
use crate::value_error;

/// A valid level.
#[pyclass(frozen, eq, hash, module = "minpush._native")]
#[derive(PartialEq, Eq, Hash)]
pub struct Board(pub Level);

pub fn pair(cell: Cell) -> (usize, usize) {
    (cell.row, cell.column)
}

/// Plays all the moves, or none if one is illegal.
pub fn play(position: &mut Position, moves: &str) -> PyResult<()> {
    let moves = parse(moves).map_err(value_error)?;
    for (played, direction) in moves.directions().enumerate() {
        if let Err(cause) = position.step(direction) {
            for _ in 0..played {
                position.undo();
            }
            return Err(value_error(format!("step {} ({}) {cause}", played + 1, direction.letter())));
        }
    }
    Ok(())
}

impl Board {
    pub fn solution(&self, moves: &str) -> PyResult<Solution> {
        parse(moves).map_err(value_error)?.replay(&self.0).map_err(value_error)
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(xsb: &str) -> PyResult<Self> {
        xsb.parse().map(Self).map_err(value_error)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.height(), self.0.width())
    }

    fn player(&self) -> (usize, usize) {
        pair(self.0.player())
    }

    fn boxes(&self) -> Vec<(usize, usize)> {
        self.0.boxes().iter().copied().map(pair).collect()
    }

    fn goals(&self) -> Vec<(usize, usize)> {
        self.0.goals().iter().copied().map(pair).collect()
    }

    fn walls(&self) -> Vec<(usize, usize)> {
        let cells = (0..self.0.height())
            .flat_map(|row| (0..self.0.width()).map(move |column| Cell::new(row, column)));
        cells.filter(|&cell| self.0.is_wall(cell)).map(pair).collect()
    }

    fn checksum(&self) -> u64 {
        self.0.checksum()
    }

    fn after(&self, py: Python<'_>, moves: &str) -> PyResult<Self> {
        let mut position = Position::new(self.0.clone());
        py.detach(|| play(&mut position, moves))?;
        Ok(Self(position.to_level()))
    }

    fn svg(&self, py: Python<'_>, title: &str, moves: Option<&str>) -> PyResult<String> {
        py.detach(|| {
            let solution = moves.map(|moves| self.solution(moves)).transpose()?;
            minpush::picture::to_svg(&self.0, title, solution.as_ref()).map_err(value_error)
        })
    }
}
