use std::time::Duration;

use super::Lanes;
use crate::level::{SecondaryCount, Solution};
use crate::search::{Objective, Pool};

/// What the board, its tables and one lane take at the least. A board that cannot have it is not searched.
pub(super) const BYTES_PER_SQUARE: usize = 240;

/// How to solve. Start from `Options::default()` and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What to minimise. Default: pushes.
    pub minimize: Objective,
    /// Counts that break ties between solutions of equal pushes and moves, in order. They are not proved least.
    pub tie_breaks: Vec<SecondaryCount>,
    /// Chooses among equally good steps, so that another seed finds other solutions. Default: 0.
    pub seed: u64,
    /// Wall time for the level. Default: 10 seconds.
    pub time_limit: Option<Duration>,
    /// Counted work for the level, a unit being about a nanosecond. Default: none.
    ///
    /// With one thread and no other limit reached, the result is the same on any machine.
    pub work_limit: Option<u64>,
    /// Bytes that the search may hold. Default: 1 GiB.
    pub memory_limit: usize,
    /// Threads, the caller's included. Default: 1, which gives the same result every run unless time runs out.
    pub threads: usize,
    /// Threads and memory shared with other solves, used in place of `threads` and `memory_limit`.
    pub pool: Option<Pool>,
    /// Lets the solver leave out the moves where the count alone is cheaper.
    pub count_only: bool,
    /// The searches that may run.
    pub lanes: Lanes,
    /// Whether to fill in [`Outcome::lanes`](super::Outcome::lanes).
    pub stats: bool,
    /// Whether to fill in [`Outcome::certificate`](super::Outcome::certificate). That ends within a second after the time limit.
    pub certificate: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            minimize: Objective::Pushes,
            tie_breaks: Vec::new(),
            seed: 0,
            time_limit: Some(Duration::from_secs(10)),
            memory_limit: 1 << 30,
            threads: 1,
            pool: None,
            count_only: false,
            work_limit: None,
            lanes: Lanes::default(),
            stats: false,
            certificate: false,
        }
    }
}

impl Options {
    /// A key that sorts better solutions first.
    pub(super) fn rank(&self, solution: &Solution) -> ((u64, u64), Vec<u64>) {
        (self.minimize.rank(solution.pushes(), solution.moves()), solution.tie_break(&self.tie_breaks))
    }

    /// The bytes that the search may hold.
    pub(crate) fn memory(&self) -> usize {
        self.pool.as_ref().map_or(self.memory_limit, Pool::memory_limit)
    }

    /// The largest board that there is memory to search.
    pub(crate) fn max_squares(&self) -> usize {
        self.memory() / BYTES_PER_SQUARE
    }

    pub(super) fn pool(&self) -> Pool {
        self.pool.clone().unwrap_or_else(|| Pool::new(self.threads.saturating_sub(1), self.memory_limit))
    }
}
