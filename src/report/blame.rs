//! Names the boxes to blame for a run's first unsolvable levels.

use std::time::Duration;

use super::record::Report;
use super::status::Status;
use crate::analyze::Culprits;
use crate::format::Entry;
use crate::level::Level;
use crate::solver::{Limit, Observer, Options};

/// Finding culprits takes several solves, where proving a level unsolvable may take microseconds. So a run
/// explains only this many levels, the Nth of them with an Nth of the work.
const MAX_LEVELS: u64 = 100;
const FIRST_WORK: u64 = 200_000_000;
/// The other levels' searches go on meanwhile, so it takes only this part of the memory.
const MEMORY_SHARE: usize = 16;

/// The work that one run may still spend on saying why levels are unsolvable.
#[derive(Clone, Debug)]
pub struct Blame {
    options: Options,
    levels: u64,
}

impl Blame {
    /// The allowance of a run with these options.
    pub fn new(run: &Options) -> Self {
        let (time_limit, work_limit) = (run.time_limit, run.work_limit);
        let memory_limit = run.memory() / MEMORY_SHARE;
        Self { options: Options { time_limit, work_limit, memory_limit, ..Options::default() }, levels: 0 }
    }

    /// Adds the culprits to the message of an unsolvable level's report, if the limits allow any to be told apart.
    #[inline]
    pub fn explain(&mut self, report: &mut Report, entry: &Entry, observer: impl Observer) {
        if let (Status::Unsolvable, Ok(level)) = (report.status, &entry.level) {
            let taken = Duration::try_from_secs_f64(report.seconds).unwrap_or_default();
            self.find(level, taken, observer).into_iter().for_each(|culprits| report.note(culprits));
        }
    }

    /// Counts a report that an earlier run explained, so that later levels get the work that they would have got.
    pub fn pass_over(&mut self, report: &Report) {
        self.levels += u64::from(report.status == Status::Unsolvable);
    }

    /// The culprits of a level that was proved unsolvable in the time `taken`.
    pub fn find(&mut self, level: &Level, taken: Duration, observer: impl Observer) -> Option<Culprits> {
        self.levels += 1;
        let mut options = (self.levels <= MAX_LEVELS).then(|| self.options.clone())?;
        // Setting up a solve cannot be interrupted, and on a huge board that is most of what the first one took.
        options.time_limit = options.time_limit.map(|limit| limit.saturating_sub(taken.saturating_mul(2)));
        options.work_limit = Some(options.work_limit.unwrap_or(u64::MAX).min(FIRST_WORK / self.levels));
        let culprits = Culprits::of_unsolvable(level, &options, observer);
        let is_narrowed = culprits.boxes.len() < level.boxes().len();
        culprits.limit.is_none_or(|limit| limit != Limit::Cancelled && is_narrowed).then_some(culprits)
    }
}
