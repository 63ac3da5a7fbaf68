//! Counted work, which stands in for time wherever a choice depends on it.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use web_time::Instant;

/// Counts work, so that a single thread does the same thing every run. A unit is about a nanosecond.
pub(crate) struct Meter<'a> {
    /// Positions expanded.
    pub(crate) nodes: u64,
    /// How often a solution that was offered was the best so far.
    pub(crate) better_solutions: u64,
    /// The time spent waiting for other threads' locks.
    pub(crate) lock_wait: Duration,
    spent: u64,
    slice_end: u64,
    next_poll: u64,
    /// The reading at which it stops of itself.
    end: u64,
    stopped: bool,
    should_stop: &'a mut dyn FnMut() -> bool,
}

impl<'a> Meter<'a> {
    /// Work between looks at the clock.
    pub(crate) const POLL_INTERVAL: u64 = 200_000;

    pub(crate) fn new(should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self {
            nodes: 0,
            better_solutions: 0,
            lock_wait: Duration::ZERO,
            spent: 0,
            slice_end: u64::MAX,
            next_poll: Self::POLL_INTERVAL,
            end: u64::MAX,
            stopped: false,
            should_stop,
        }
    }

    /// Takes a lock, and times the wait if another thread has it.
    #[inline]
    pub(crate) fn lock<'m, T>(&mut self, mutex: &'m Mutex<T>) -> MutexGuard<'m, T> {
        mutex.try_lock().ok().unwrap_or_else(|| {
            let (since, guard) = (Instant::now(), super::lock(mutex));
            self.lock_wait += since.elapsed();
            guard
        })
    }

    pub(crate) fn stop_at(&mut self, work: u64) {
        self.end = work;
    }

    pub(crate) fn begin_slice(&mut self, work: u64) {
        self.slice_end = self.spent.saturating_add(work);
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: u64) {
        self.spent += work;
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether the whole solve is over. Work that cannot pause asks this, and gives up if so.
    #[inline]
    pub(crate) fn stopped(&mut self) -> bool {
        self.stopped || self.spent >= self.next_poll && self.poll()
    }

    /// [`Self::stopped`], asked afresh whatever the work since the last time.
    pub(crate) fn poll(&mut self) -> bool {
        self.next_poll = self.spent + Self::POLL_INTERVAL;
        self.stopped = self.stopped || self.spent > self.end || (self.should_stop)();
        self.stopped
    }

    pub(crate) fn slice_left(&self) -> u64 {
        self.slice_end.saturating_sub(self.spent)
    }

    /// Whether the lane should return to the scheduler.
    #[inline]
    pub(crate) fn slice_over(&mut self) -> bool {
        self.spent >= self.slice_end || self.stopped()
    }
}
