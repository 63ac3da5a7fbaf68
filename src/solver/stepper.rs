//! A solve that is run one slice at a time, by a game's frame loop or as a lane of another solve.
//!
//! Its lanes borrow its board, so it is held as a future that pauses between slices. No runtime is involved.

use std::pin::Pin;
use std::sync::{Arc, Mutex};

use super::{Limit, Options, Outcome};
use crate::board::Board;
use crate::level::{Level, Solution};
use crate::search::{Gap, Meter, Pace, Route, lock, poll};

/// What to solve.
pub(super) struct Job {
    pub(super) level: Level,
    pub(super) board: Board,
    pub(super) known: Vec<Solution>,
    pub(super) options: Options,
    pub(super) pace: Pace,
    /// Whether it may start solves of its own.
    pub(super) nests: bool,
}

impl Job {
    /// A solve for a lane of the solve that has this gap.
    pub(super) fn within(
        gap: &Gap,
        level: Level,
        board: Board,
        known: Vec<Solution>,
        options: Options,
    ) -> Self {
        Self { level, board, known, options, pace: gap.pace, nests: false }
    }
}

/// Starts a solve with all the engines.
pub(super) type Start = fn(Job) -> Stepper;

/// How far a solve has come.
#[derive(Clone, Default)]
pub(super) struct Report {
    pub(super) best: Option<Arc<Route>>,
    pub(super) lower_bound: u64,
    pub(super) work: u64,
    pub(super) nodes: u64,
    pub(super) memory: usize,
}

/// Between a solve and whoever steps it.
#[derive(Default)]
pub(super) struct Link {
    pub(super) report: Report,
    /// The most work for the next slice.
    pub(super) slice: u64,
    /// Set to end the solve before its next slice.
    pub(super) limit: Option<Limit>,
}

pub(super) struct Stepper {
    task: Pin<Box<dyn Future<Output = Outcome> + Send>>,
    link: Arc<Mutex<Link>>,
}

impl Stepper {
    /// `task` is to update the link and `pause` after each slice.
    pub(super) fn new<F: Future<Output = Outcome> + Send + 'static>(
        task: impl FnOnce(Arc<Mutex<Link>>) -> F,
    ) -> Self {
        let link = Arc::default();
        Self { task: Box::pin(task(Arc::clone(&link))), link }
    }

    /// Runs one slice of at most about `work`. Once it has given the outcome, it must not be called again.
    pub(super) fn step(&mut self, work: u64) -> Option<Outcome> {
        lock(&self.link).slice = work;
        poll(self.task.as_mut())
    }

    /// Ends the solve with what it has. It must have been stepped.
    pub(super) fn stop(&mut self, limit: Limit) -> Outcome {
        lock(&self.link).limit = Some(limit);
        self.step(0).expect("a limit ends the solve")
    }

    /// Runs for a lane's slice, at the lane's cost.
    pub(super) fn run(&mut self, meter: &mut Meter) -> Option<Outcome> {
        while !meter.slice_over() {
            let (before, outcome) = (self.report(), self.step(meter.slice_left()));
            let after = self.report();
            meter.spend(after.work - before.work + 1);
            meter.nodes += after.nodes - before.nodes;
            if outcome.is_some() {
                return outcome;
            }
        }
        None
    }

    pub(super) fn report(&self) -> Report {
        lock(&self.link).report.clone()
    }
}
