use pyo3::prelude::*;

/// The status, lower bound, pushes, board and message of a certificate.
type Checked = (&'static str, Option<u64>, Option<u64>, Option<Vec<String>>, Option<String>);

#[pyfunction]
pub fn check(py: Python<'_>, bytes: &[u8]) -> Checked {
    let found = py.detach(|| minpush::report::Inspection::of(bytes));
    (found.status, found.lower_bound, found.pushes, found.board, found.message)
}
