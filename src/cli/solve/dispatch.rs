//! Takes each level to a solver and its result to the recorder, on this thread or on several.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use minpush::batch::{Batch, Job, JobResult, run_job};
use minpush::{Objective, Options, Progress};

use super::recorder::{Recorder, Run, Tally};
use super::task::Task;
use crate::exit::Failure;
use crate::stop;

/// A one-box level up to this size is solved sooner than it can be handed to another thread.
const TRIVIAL_CELLS: usize = 1024;
/// Levels go to the workers this many at a time, or fewer if they are large or the input pauses.
const CHUNK_LEVELS: usize = 128;
const CHUNK_BYTES: usize = 8 << 10;
/// Solving time after which buffered results are written out.
const FLUSH_AFTER: Duration = Duration::from_millis(10);
/// How often the results that wait behind a slow level are saved.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

pub struct Dispatcher {
    run: Arc<Run>,
    /// For a search on this thread.
    options: Options,
    /// The recorder, for as long as levels are solved on this thread.
    recorder: Option<Recorder>,
    unflushed: Duration,
    workers: Option<Workers>,
}

struct Workers {
    batch: Arc<Batch<Task>>,
    chunk: Vec<Task>,
    chunk_bytes: usize,
    recording: JoinHandle<Recorder>,
}

impl Dispatcher {
    pub fn new(recorder: Recorder, run: Arc<Run>) -> Self {
        let options = run.plan.options.clone();
        Self { run, options, recorder: Some(recorder), unflushed: Duration::ZERO, workers: None }
    }

    #[inline]
    pub fn push(&mut self, mut task: Task) {
        if self.run.plan.jobs > 1 && self.recorder.is_some() && !self.is_trivial(&task) {
            self.start_workers();
        }
        if let Some(recorder) = &mut self.recorder {
            self.options.memory_limit =
                self.run.plan.options.memory_limit.saturating_sub(3 * task.board_bytes());
            let result = run_job(&task, &self.options, |progress: &Progress<'_>| {
                if progress.elapsed >= FLUSH_AFTER {
                    recorder.flush();
                }
                self.run.observe(&task, progress)
            });
            if let JobResult::Done(outcome) = &result {
                self.unflushed += outcome.elapsed;
            }
            recorder.record(&mut task, result);
            if self.unflushed >= FLUSH_AFTER {
                self.flush();
            }
        } else if let Some(workers) = &mut self.workers {
            workers.chunk_bytes += task.board_bytes();
            workers.chunk.push(task);
            if workers.chunk.len() >= CHUNK_LEVELS || workers.chunk_bytes >= CHUNK_BYTES {
                self.flush();
            }
        }
    }

    fn is_trivial(&self, task: &Task) -> bool {
        let Some(level) = task.level() else { return true };
        let counts_pushes = matches!(self.options.minimize, Objective::Pushes | Objective::None);
        counts_pushes && level.boxes().len() == 1 && level.width() * level.height() <= TRIVIAL_CELLS
    }

    #[cold]
    fn start_workers(&mut self) {
        let Some(mut recorder) = self.recorder.take() else { return };
        let (run, saves) = (Arc::clone(&self.run), self.run.journal.is_some());
        let observer = move |task: &Task, progress: &Progress<'_>| run.observe(task, progress);
        let batch = Arc::new(Batch::with_observer(&self.run.plan.options, self.run.plan.jobs, observer));
        let results = Arc::clone(&batch);
        let recording = thread::spawn(move || {
            recorder.flush();
            let mut saved_at = Instant::now();
            while let Some(finished) = results.wait(SAVE_INTERVAL) {
                finished.into_iter().for_each(|(mut task, result)| recorder.record(&mut task, result));
                if saves && saved_at.elapsed() >= SAVE_INTERVAL {
                    results.peek(|task, result| recorder.save(task, result));
                    saved_at = Instant::now();
                }
                recorder.flush();
            }
            recorder
        });
        self.workers = Some(Workers { batch, chunk: Vec::new(), chunk_bytes: 0, recording });
    }

    /// Passes on all that is buffered: results to the output, or levels to the workers.
    pub fn flush(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.flush();
            self.unflushed = Duration::ZERO;
        }
        if let Some(workers) = self.workers.as_mut().filter(|workers| !workers.chunk.is_empty()) {
            workers.batch.submit(workers.chunk.drain(..));
            workers.chunk_bytes = 0;
            while !workers.batch.has_room(stop::POLL) && !workers.recording.is_finished() {}
        }
    }

    /// Waits for the last result.
    pub fn finish(mut self) -> Result<Tally, Failure> {
        self.flush();
        if let Some(workers) = self.workers {
            workers.batch.close();
            self.recorder = workers.recording.join().ok();
        }
        self.recorder.ok_or_else(|| Failure::new("internal fault in writing the output"))?.finish()
    }
}
