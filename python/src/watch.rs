//! Runs a search with the GIL released, and stops it when Python raises an exception.

use std::time::Duration;

use minpush::{Control, Progress};
use pyo3::prelude::*;

/// How often Ctrl-C is looked for. Each look may wait for the GIL.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

type Observer<'a> = &'a mut dyn FnMut(&Progress<'_>) -> Control;
pub type Callback<'a> = &'a (dyn Fn(Python<'_>, &Progress<'_>) -> PyResult<()> + Sync);

/// Gives `search` an observer that runs signal handlers and tells `callback` of each improvement.
pub fn watched<T: Send>(
    py: Python<'_>,
    callback: Option<Callback<'_>>,
    search: impl FnOnce(Observer<'_>) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (mut raised, mut last_look) = (Ok(()), Duration::ZERO);
        let found = search(&mut |progress| {
            let callback = callback.filter(|_| progress.improved);
            if raised.is_ok()
                && (callback.is_some() || progress.elapsed.abs_diff(last_look) >= SIGNAL_INTERVAL)
            {
                last_look = progress.elapsed;
                let look = |py: Python<'_>| {
                    py.check_signals()?;
                    callback.map_or(Ok(()), |callback| callback(py, progress))
                };
                // A daemon thread can outlive the interpreter.
                raised = Python::try_attach(look).unwrap_or(Ok(()));
            }
            if raised.is_ok() { Control::Continue } else { Control::Cancel }
        });
        raised.map(|()| found)
    })
}
