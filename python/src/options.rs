use std::sync::LazyLock;

use minpush::report::Settings;
use pyo3::prelude::*;

use crate::{allowance, value_error};

/// The searches' part of a memory limit. The rest is the slack of the allocator, which is the host's to set up.
const SEARCH_PERCENT: usize = 60;

/// Reading the machine's limits takes longer than solving a small level.
static USUAL_MEMORY: LazyLock<usize> = LazyLock::new(|| allowance::memory(None));
static MOST_MEMORY: LazyLock<usize> = LazyLock::new(|| allowance::memory(Some(usize::MAX)));

/// Checked options.
#[pyclass(frozen, module = "minpush._native")]
pub struct Options(pub minpush::Options);

#[pymethods]
impl Options {
    /// A `time_limit` of `...` is the default one. By default each of the `levels` that are solved at once has the
    /// memory of one solve.
    #[new]
    #[pyo3(signature = (minimize, time_limit, memory_limit, threads, work_limit = None, *, levels = 1, certificate = false, seed = None, is_for_hint = false))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        minimize: &str,
        time_limit: &Bound<'_, PyAny>,
        memory_limit: Option<i64>,
        threads: i64,
        work_limit: Option<i64>,
        levels: usize,
        certificate: bool,
        seed: Option<u64>,
        is_for_hint: bool,
    ) -> PyResult<Self> {
        let mut settings = Settings::default();
        settings.minimize = Some(minimize.parse().map_err(value_error)?);
        if !time_limit.is(time_limit.py().Ellipsis()) {
            settings.time_limit = Some(time_limit.extract::<Option<f64>>()?.unwrap_or(f64::INFINITY));
        }
        settings.work_limit = work_limit.map(|work| positive("work_limit", work)).transpose()?;
        settings.threads = Some(as_size(positive("threads", threads)?));
        (settings.seed, settings.certificate) = (seed, certificate);
        let options = if is_for_hint { settings.for_hint() } else { settings.for_solve() };
        let mut options = options.map_err(value_error)?;
        let memory = match memory_limit {
            Some(bytes) => as_size(positive("memory_limit", bytes)?).min(*MOST_MEMORY),
            None => options.memory_limit.saturating_mul(levels).min(*USUAL_MEMORY),
        };
        options.threads = allowance::threads(options.threads, memory);
        options.memory_limit = memory / 100 * SEARCH_PERCENT;
        Ok(Self(options))
    }

    /// The objective, without any secondary counts.
    #[getter]
    fn minimize(&self) -> &'static str {
        self.0.minimize.as_str()
    }
}

fn positive(name: &str, value: i64) -> PyResult<u64> {
    let refusal = || value_error(format!("{name} is {value}, but must be at least 1"));
    u64::try_from(value).ok().filter(|&value| value > 0).ok_or_else(refusal)
}

fn as_size(value: u64) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

/// The cores that this process may use, within its affinity and its cgroup.
#[pyfunction]
pub fn available_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(Settings::MAX_THREADS)
}
