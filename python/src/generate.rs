use std::sync::Mutex;
use std::time::Instant;

use minpush::generate::{self, Generated, Request};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::board::Board;
use crate::value_error;
use crate::watch::SIGNAL_INTERVAL;

/// The board, its id, least pushes, least moves, solution and trap.
type Made = (Board, String, Option<u64>, Option<u64>, Option<String>, Option<&'static str>);

/// A stream of new levels.
#[pyclass(frozen, module = "minpush._native")]
pub struct Generator {
    generator: Mutex<generate::Generator>,
    /// A forked child inherits the generator but not its threads.
    process: u32,
}

/// The keys of a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Wanted {
    size: (usize, usize),
    max_size: (usize, usize),
    style: String,
    outer_wall: bool,
    boxes: usize,
    pushes: (Option<u64>, Option<u64>),
    moves: (Option<u64>, Option<u64>),
    tricky: bool,
    seed: u64,
    shard: (u64, u64),
    threads: usize,
    work_limit: Option<u64>,
}

#[pymethods]
impl Generator {
    #[new]
    fn new(wanted: Wanted, exclude: Vec<Py<Board>>) -> PyResult<Self> {
        let band = |(least, most): (Option<u64>, Option<u64>)| least.unwrap_or(0)..=most.unwrap_or(u64::MAX);
        let mut request = Request::default();
        (request.width, request.height) = wanted.size;
        request.max_size = Some(wanted.max_size);
        request.style = wanted.style.parse().map_err(value_error)?;
        (request.outer_wall, request.boxes, request.tricky) =
            (wanted.outer_wall, wanted.boxes, wanted.tricky);
        (request.pushes, request.moves) = (band(wanted.pushes), band(wanted.moves));
        (request.seed, request.shard) = (wanted.seed, wanted.shard);
        request.threads = wanted.threads.min(crate::options::available_threads());
        request.work_limit = wanted.work_limit.unwrap_or(request.work_limit);
        let mut generator = generate::Generator::new(&request).map_err(value_error)?;
        exclude.iter().for_each(|board| generator.exclude(&board.get().0));
        Ok(Self { generator: generator.into(), process: std::process::id() })
    }

    fn next(&self, py: Python<'_>) -> PyResult<Made> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err("generate was started before this process was forked"));
        }
        let made = py.detach(|| {
            let mut generator = self.generator.lock().expect("an earlier call panicked");
            let (mut raised, mut last_look) = (Ok(()), Instant::now());
            let made = generator.next_while(|| {
                if last_look.elapsed() >= SIGNAL_INTERVAL {
                    last_look = Instant::now();
                    // A daemon thread can outlive the interpreter.
                    raised = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                }
                raised.is_ok()
            });
            raised.map(|()| made.expect("only an exception stops it"))
        })?;
        let Generated { level, id, least_pushes, least_moves, solution, trap, .. } =
            made.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
        let (solution, trap) = (solution.map(|found| found.to_string()), trap.map(|trap| trap.as_str()));
        Ok((Board(level), format!("{id:016x}"), least_pushes, least_moves, solution, trap))
    }
}
