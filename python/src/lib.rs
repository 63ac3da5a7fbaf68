//! The native half of the Python package. It passes plain values; the classes that users see are in Python.

#[path = "../../src/cli/allowance.rs"]
mod allowance;
mod analyze;
mod batch;
mod board;
mod check;
mod cost_to_go;
mod generate;
mod grade;
mod moves;
mod options;
mod position;
mod reader;
mod records;
mod solve;
mod states;
mod watch;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        analyze::{analyze, culprits},
        batch::Batch,
        board::Board,
        check::check,
        cost_to_go::CostTable,
        generate::Generator,
        grade::Grader,
        moves::letters,
        options::{Options, available_threads},
        position::Position,
        reader::Reader,
        solve::{min_pushes, solve, verify},
        states::Coding,
    };

    #[pymodule_export]
    const MAX_CERTIFICATE_BYTES: usize = minpush::check::MAX_BYTES;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
