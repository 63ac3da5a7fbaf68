//! A level on its way from the reader to the recorder.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use minpush::batch::Job;
use minpush::format::Entry;
use minpush::report::{Report, Start};
use minpush::{Level, Progress, Solution};

use crate::stop;

/// A running level is saved after a second, and then whenever it has run half as long again, or this much longer.
const MAX_SECONDS_UNSAVED: u32 = 20;

pub struct Task {
    pub entry: Entry,
    /// Which of the input files it is from.
    pub file: usize,
    /// The notes of its file, if it is the first task from there.
    pub file_notes: Option<Vec<String>>,
    pub start: Start,
    /// Whether an earlier run left a line for it.
    pub has_line: bool,
    /// Its report, if that is saved already: by an earlier run, or while it waited behind a slow level.
    pub saved: OnceLock<Box<Report>>,
    /// The second of its search's time at which its progress was last saved.
    saved_at: AtomicU32,
}

impl Job for Task {
    fn level(&self) -> Option<&Level> {
        self.entry.level.as_ref().ok().filter(|_| self.saved.get().is_none() && !stop::is_requested())
    }

    fn known(&self) -> &[Solution] {
        self.start.solutions()
    }

    fn extra_bytes(&self) -> usize {
        let saved = self.saved.get().and_then(|report| report.solution.as_ref()).map_or(0, String::len);
        self.entry.extra_bytes() + 2 * self.board_bytes() + size_of::<Report>() + saved
    }
}

impl Task {
    #[inline]
    pub fn new(entry: Entry, file: usize) -> Self {
        let (start, saved, saved_at) = Default::default();
        Self { entry, file, file_notes: None, start, has_line: false, saved, saved_at }
    }

    /// Whether it is time to save the search's best solution and bound.
    pub fn is_save_due(&self, progress: &Progress<'_>) -> bool {
        let (seconds, saved_at) = (progress.elapsed.as_secs() as u32, self.saved_at.load(Relaxed));
        let is_late = seconds >= saved_at + (saved_at / 2).clamp(1, MAX_SECONDS_UNSAVED);
        is_late && self.saved_at.swap(seconds, Relaxed) == saved_at
    }

    /// The size of its walls. The reader may hold twice as much again, for the level after it.
    pub fn board_bytes(&self) -> usize {
        self.entry.level.as_ref().map_or(0, |level| level.width() * level.height() / 8)
    }
}
