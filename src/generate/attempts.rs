//! Attempts 0, 1, 2... in order, on the caller's thread or on several of their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::generated::Generated;
use super::request::Request;
use crate::search::Rng;

/// Attempts that a thread may be ahead by. They differ widely in length.
const AHEAD: usize = 64;
const POLL: Duration = Duration::from_millis(10);

/// What an attempt came to.
pub(super) struct Attempt {
    pub(super) found: Option<Generated>,
    pub(super) highest: Highest,
    /// In editing, how far the nearest level lay outside the bands.
    pub(super) miss: Option<u64>,
    pub(super) work: u64,
}

/// The highest counts of any position that could start a level, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Highest {
    pub(super) pushes: u64,
    pub(super) moves: u64,
}

/// Makes the attempt with a number, which depends on nothing else, or stops early when told not to go on.
pub(super) type Climber = Box<dyn FnMut(u64, &mut dyn FnMut() -> bool) -> Option<Attempt> + Send>;

/// The random choices of the attempt with a number.
pub(super) fn dice(request: &Request, number: u64) -> Rng {
    let key = [request.seed, request.shard.0, number].map(u64::to_le_bytes);
    Rng::new(twox_hash::XxHash64::oneshot(0, key.as_flattened()))
}

pub(super) struct Attempts {
    next: u64,
    /// Of N, thread T makes attempts T, T + N, T + 2N...
    threads: Vec<Receiver<Attempt>>,
    own: Climber,
    is_dropped: Arc<AtomicBool>,
}

impl Attempts {
    pub(super) fn new(request: &Request, climber: &dyn Fn(&Request) -> Climber) -> Self {
        let is_dropped = Arc::<AtomicBool>::default();
        let count = if request.threads > 1 { request.threads } else { 0 };
        let start = |first: usize| {
            let (sender, receiver) = mpsc::sync_channel(AHEAD);
            let (mut climber, is_dropped) = (climber(request), Arc::clone(&is_dropped));
            let work = move || {
                let mut numbers = (first as u64..).step_by(count);
                numbers.try_for_each(|number| {
                    sender.send(climber(number, &mut || !is_dropped.load(Relaxed))?).ok()
                })
            };
            // If the thread does not start, its attempts fall to the caller.
            drop(thread::Builder::new().spawn(work));
            receiver
        };
        Self { next: 0, threads: (0..count).map(start).collect(), own: climber(request), is_dropped }
    }

    /// `None` when told not to go on. The next call then takes up the same attempt.
    pub(super) fn next(&mut self, go_on: &mut dyn FnMut() -> bool) -> Option<Attempt> {
        let turn = self.next.checked_rem(self.threads.len() as u64);
        let attempt = loop {
            go_on().then_some(())?;
            match turn.map(|turn| self.threads[turn as usize].recv_timeout(POLL)) {
                Some(Ok(attempt)) => break attempt,
                Some(Err(RecvTimeoutError::Timeout)) => {}
                Some(Err(RecvTimeoutError::Disconnected)) | None => break (self.own)(self.next, go_on)?,
            }
        };
        self.next += 1;
        Some(attempt)
    }
}

impl Drop for Attempts {
    fn drop(&mut self) {
        self.is_dropped.store(true, Relaxed);
    }
}
