use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use minpush::batch;
use minpush::format::Entry;
use minpush::report::{self, Blame, Start};
use minpush::{Level, Objective};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::board::Board;
use crate::options::Options;
use crate::records::Report;

/// Threads that solve boards and hand back the results in order. They never need the GIL.
#[pyclass(frozen, module = "minpush._native")]
pub struct Batch {
    batch: Option<batch::Batch<Job>>,
    objective: Objective,
    blame: Mutex<Blame>,
    /// A forked child inherits the batch but not its threads.
    process: u32,
}

struct Job(Option<Level>);

impl batch::Job for Job {
    fn level(&self) -> Option<&Level> {
        self.0.as_ref()
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(options: &Options, jobs: usize) -> Self {
        let options = &options.0;
        let (batch, blame) = (Some(batch::Batch::new(options, jobs)), Blame::new(options).into());
        Self { batch, objective: options.minimize, blame, process: std::process::id() }
    }

    fn submit(&self, boards: Vec<Option<Py<Board>>>) -> PyResult<()> {
        self.own()?.submit(boards.iter().map(|board| Job(board.as_ref().map(|board| board.get().0.clone()))));
        Ok(())
    }

    fn has_room(&self) -> PyResult<bool> {
        Ok(self.own()?.has_room(Duration::ZERO))
    }

    /// The results that are ready within the time, with `None` for a job that had no board.
    fn wait(&self, py: Python<'_>, milliseconds: u64) -> PyResult<Vec<Option<Report>>> {
        let batch = self.own()?;
        let report = |(Job(level), result)| {
            let entry = Entry::new(level?);
            let mut report = report::Report::new(&entry, self.objective, &Start::default(), result);
            self.blame.lock().unwrap_or_else(PoisonError::into_inner).explain(&mut report, &entry, ());
            Some(report.into())
        };
        Ok(py.detach(|| {
            batch.wait(Duration::from_millis(milliseconds)).into_iter().flatten().map(report).collect()
        }))
    }

    fn cancel(&self) {
        if let Ok(batch) = self.own() {
            batch.cancel();
        }
    }
}

impl Batch {
    fn own(&self) -> PyResult<&batch::Batch<Job>> {
        let batch = self.batch.as_ref().filter(|_| self.process == std::process::id());
        batch.ok_or_else(|| PyRuntimeError::new_err("solve_many was started before this process was forked"))
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        if self.own().is_err() {
            // Dropping it would wait for ever on the parent's threads.
            std::mem::forget(self.batch.take());
        }
    }
}
