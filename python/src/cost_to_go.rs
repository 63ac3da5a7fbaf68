use minpush::{CostToGo, Direction, Limit};
use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::board::Board;
use crate::options::Options;
use crate::states::Coding;
use crate::value_error;
use crate::watch::watched;

#[pyclass(frozen, module = "minpush._native")]
pub struct CostTable(CostToGo);

#[pymethods]
impl CostTable {
    #[new]
    fn new(py: Python<'_>, board: &Board, options: &Options) -> PyResult<Self> {
        watched(py, None, |observer| CostToGo::new(&board.0, &options.0, observer))?.map(Self).map_err(
            |limit| {
                let message = format!("the level has too many positions for a table: {limit}");
                if limit == Limit::Memory {
                    PyMemoryError::new_err(message)
                } else {
                    PyTimeoutError::new_err(message)
                }
            },
        )
    }

    fn cost(&self, position: &Board) -> PyResult<Option<u64>> {
        self.0.cost(&position.0).map_err(value_error)
    }

    fn best_steps(&self, position: &Board) -> PyResult<String> {
        Ok(self.0.best_steps(&position.0).map_err(value_error)?.into_iter().map(Direction::letter).collect())
    }

    /// For each position drawn, the row and column of the player and then of each box, as eight bytes each.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        least: u64,
        most: u64,
        seed: u64,
    ) -> Bound<'py, PyByteArray> {
        let bytes: Vec<u8> = py.detach(|| {
            let cells = self
                .0
                .sample(least..=most, seed)
                .take(count)
                .flat_map(|it| [it.player].into_iter().chain(it.boxes));
            cells
                .flat_map(|cell| [cell.row, cell.column])
                .flat_map(|line| (line as i64).to_ne_bytes())
                .collect()
        });
        PyByteArray::new(py, &bytes)
    }

    /// For each state, its cost as eight bytes or -1, and its best steps as a bit each in the order `udlr`.
    fn look_up<'py>(
        &self,
        py: Python<'py>,
        states: &[u8],
        coding: &Coding,
    ) -> PyResult<(Bound<'py, PyByteArray>, Bound<'py, PyByteArray>)> {
        let (mut costs, mut steps, mut boxes) = (Vec::new(), Vec::new(), Vec::new());
        py.detach(|| {
            states.chunks_exact(coding.len()).enumerate().try_for_each(|(index, state)| {
                let refuse = |cause: String| value_error(format!("state {index}: {cause}"));
                let player = coding.read(state, &mut boxes).map_err(refuse)?;
                let outlook = self.0.outlook(player, &boxes).map_err(|cause| refuse(cause.to_string()))?;
                costs.extend(outlook.cost.map_or(-1, |cost| cost as i64).to_ne_bytes());
                steps.push(outlook.is_best.iter().rfold(0, |bits, &is_best| bits << 1 | u8::from(is_best)));
                PyResult::Ok(())
            })
        })?;
        Ok((PyByteArray::new(py, &costs), PyByteArray::new(py, &steps)))
    }
}
