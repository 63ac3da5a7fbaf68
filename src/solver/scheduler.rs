//! Runs lanes a slice at a time, on as many threads as it can get, until the gap closes or a limit comes.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use super::reporter::Reporter;
use super::run_queue::{RunQueue, Search, Ticket};
use super::stepper::{Link, Report};
use super::{Control, LaneStats, Limit, Observer, Options};
use crate::search::{Gap, Meter, Objective, Pool, Proof, Selection, lock, pause};

/// A lane's slices grow with its work so far, between these.
const SLICE: std::ops::RangeInclusive<u64> = 100_000..=2_000_000;
/// Work before other threads are worth starting.
const THREADS_AFTER: u64 = 1_000_000;
/// The most that a lane's set-up takes.
const LANE_BYTES_PER_SQUARE: usize = 100;
/// How long a thread with no lane to run waits before it looks again.
const IDLE_WAIT: Duration = Duration::from_micros(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Optimal,
    Unsolvable,
    /// Any solution would do.
    FirstSolution,
    Limit(Limit),
}

/// What a solve took.
pub(super) struct Tally {
    /// Positions expanded.
    pub(super) nodes: u64,
    pub(super) work: u64,
    pub(super) lanes: Vec<LaneStats>,
}

pub(super) struct Scheduler<'a> {
    pub(super) gap: &'a Gap<'a>,
    lower: &'a AtomicU64,
    pool: Pool,
    started: Instant,
    deadline: Option<Instant>,
    pub(super) options: &'a Options,
    work: AtomicU64,
    lanes: Mutex<Vec<LaneStats>>,
    has_lacked_memory: AtomicBool,
    ending: OnceLock<Ending>,
    nodes: AtomicU64,
    /// The bytes booked in the pool, in all and for the shared tables.
    memory: AtomicUsize,
    table_memory: AtomicUsize,
}

type TableMemory<'a> = dyn Fn() -> usize + Sync + 'a;

impl<'a> Scheduler<'a> {
    pub(super) fn new(
        gap: &'a Gap<'a>,
        lower: &'a AtomicU64,
        options: &'a Options,
        pool: Pool,
        started: Instant,
    ) -> Self {
        pool.join();
        Self {
            gap,
            lower,
            pool,
            started,
            deadline: options.time_limit.and_then(|limit| started.checked_add(limit)),
            options,
            work: AtomicU64::new(0),
            lanes: Mutex::default(),
            has_lacked_memory: AtomicBool::new(false),
            ending: OnceLock::new(),
            nodes: AtomicU64::new(0),
            memory: AtomicUsize::new(0),
            table_memory: AtomicUsize::new(0),
        }
    }

    pub(super) fn pool(&self) -> Pool {
        self.pool.clone()
    }

    pub(super) fn run(
        self,
        run_queue: RunQueue,
        shared_memory: &TableMemory,
        observer: &mut dyn Observer,
    ) -> (Ending, Tally) {
        self.rebook(0, self.headroom());
        let run_queue = Mutex::new(run_queue);
        let mut reporter = Reporter::new(self.gap, observer, self.started);
        let mut report = |now| reporter.report(now, self.memory.load(Relaxed), self.nodes.load(Relaxed));
        thread::scope(|scope| {
            let _stop_helpers_on_panic = Defer(|| self.end(Ending::Limit(Limit::Cancelled)));
            let mut should_stop = || {
                let now = Instant::now();
                if report(now) == Control::Cancel {
                    self.end(Ending::Limit(Limit::Cancelled));
                }
                self.is_over(now)
            };
            let meter = &mut Meter::new(&mut should_stop);
            while self.turn(&run_queue, shared_memory, u64::MAX, meter) {
                while meter.spent() >= self.gap.pace.after(THREADS_AFTER) && self.take_thread() {
                    if thread::Builder::new()
                        .spawn_scoped(scope, || self.help(&run_queue, shared_memory))
                        .is_err()
                    {
                        break;
                    }
                }
            }
        });
        reporter.report_gain(self.memory.load(Relaxed), self.nodes.load(Relaxed));
        self.finish()
    }

    /// [`Self::run`] on one thread, with a pause after each slice.
    pub(super) async fn run_stepped(
        self,
        run_queue: RunQueue<'_>,
        shared_memory: &TableMemory<'_>,
        link: &Mutex<Link>,
    ) -> (Ending, Tally) {
        self.rebook(0, self.headroom());
        let run_queue = Mutex::new(run_queue);
        loop {
            let slice = lock(link).slice;
            let goes_on = self.turn(
                &run_queue,
                shared_memory,
                slice,
                &mut Meter::new(&mut || self.ending.get().is_some()),
            );
            lock(link).report = Report {
                best: self.gap.best(),
                lower_bound: self.gap.lower(),
                work: self.work.load(Relaxed),
                nodes: self.nodes.load(Relaxed),
                memory: self.memory.load(Relaxed),
            };
            if !goes_on {
                return self.finish();
            }
            pause().await;
            if let Some(limit) = lock(link).limit {
                self.end(Ending::Limit(limit));
                return self.finish();
            }
        }
    }

    fn finish(&self) -> (Ending, Tally) {
        let ending = self.ending.get().copied().expect("turns stop only at an ending");
        // A proof that came in while a limit was stopping the lanes still counts.
        let late_proof = self.closed().filter(|_| !matches!(ending, Ending::Optimal | Ending::Unsolvable));
        let lanes = std::mem::take(&mut *lock(&self.lanes));
        (
            late_proof.unwrap_or(ending),
            Tally { nodes: self.nodes.load(Relaxed), work: self.work.load(Relaxed), lanes },
        )
    }

    /// What a lane may take in one slice, before it can report it: its set-up, and a table of distances.
    fn headroom(&self) -> usize {
        let board = self.gap.board;
        LANE_BYTES_PER_SQUARE * board.square_count()
            + (4 * board.sides.count() * board.goals.len()).min(8 << 20)
    }

    /// Takes a spare thread, if there is one and memory for it to work in.
    fn take_thread(&self) -> bool {
        let fits = self.memory.load(Relaxed) + 2 * self.headroom() <= self.pool.memory_limit();
        let taken = fits && self.pool.take_helper();
        if taken {
            self.rebook(0, self.headroom());
        }
        taken
    }

    fn help(&self, run_queue: &Mutex<RunQueue>, shared_memory: &TableMemory) {
        let _even_on_panic = Defer(|| {
            if thread::panicking() {
                self.end(Ending::Limit(Limit::Cancelled));
            }
            self.rebook(self.headroom(), 0);
            self.pool.give_thread();
        });
        let mut should_stop = || self.is_over(Instant::now());
        let meter = &mut Meter::new(&mut should_stop);
        while !self.pool.wants_helper_back() && self.turn(run_queue, shared_memory, u64::MAX, meter) {}
    }

    fn end(&self, ending: Ending) {
        self.ending.get_or_init(|| ending);
    }

    fn is_over(&self, now: Instant) -> bool {
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            self.end(Ending::Limit(Limit::Time));
        }
        self.ending.get().is_some()
    }

    /// The ending that the two bounds call for, if any.
    fn closed(&self) -> Option<Ending> {
        let met = self.gap.lower() >= self.gap.upper()?;
        match self.gap.objective {
            Objective::Pushes | Objective::Moves | Objective::None if met => Some(Ending::Optimal),
            Objective::None => Some(Ending::FirstSolution),
            _ => None,
        }
    }

    /// Runs one slice of at most about `most` work. Returns whether the solve goes on.
    fn turn(
        &self,
        run_queue: &Mutex<RunQueue>,
        shared_memory: &TableMemory,
        most: u64,
        meter: &mut Meter,
    ) -> bool {
        let mut lanes = meter.lock(run_queue);
        let Some(mut ticket) = lanes.take(self.gap) else {
            if lanes.running() == 0 {
                // With all lanes, some prover goes on to a verdict for as long as it has memory.
                let is_short =
                    self.has_lacked_memory.load(Relaxed) || matches!(self.options.lanes.0, Selection::All);
                self.end(self.closed().unwrap_or(Ending::Limit(if is_short {
                    Limit::Memory
                } else {
                    Limit::Lanes
                })));
            }
            drop(lanes);
            if self.ending.get().is_none() {
                thread::sleep(IDLE_WAIT);
            }
            return !meter.poll();
        };
        drop(lanes);

        let (spent, bounds) = (meter.spent(), (self.gap.lower(), self.gap.upper()));
        meter.begin_slice(
            ticket.work.clamp(self.gap.pace.after(*SLICE.start()).max(100), *SLICE.end()).min(most),
        );
        let mut slice = LaneStats::default();
        let (goes_on, gained) = match &mut ticket.search {
            Search::Finder(finder) => (finder.run(self.gap, meter), self.gap.upper() != bounds.1),
            Search::Prover(prover) => {
                (self.accept(prover.run(self.gap, meter), &mut slice), self.gap.lower() != bounds.0)
            }
        };
        slice.work = meter.spent() - spent;
        slice.nodes = std::mem::take(&mut meter.nodes);
        slice.lock_wait = std::mem::take(&mut meter.lock_wait);
        slice.gains += std::mem::take(&mut meter.better_solutions);
        self.nodes.fetch_add(slice.nodes, Relaxed);
        let work = self.work.fetch_add(slice.work, Relaxed) + slice.work;
        if self.options.stats {
            let lane = ticket.search.lane();
            LaneStats { name: lane.name(), memory: lane.memory(), ..slice }.add_to(&mut lock(&self.lanes));
        }
        if let Some(ending) = self.closed() {
            self.end(ending);
        } else if self.options.work_limit.is_some_and(|limit| work >= limit) {
            self.end(Ending::Limit(Limit::Work));
        }
        if self.ending.get().is_some() {
            return false;
        }
        meter.lock(run_queue).account(&mut ticket, meter.spent() - spent, gained);
        let ticket =
            if goes_on { self.fit_in_memory(ticket, run_queue, shared_memory) } else { self.retire(ticket) };
        meter.lock(run_queue).put_back(ticket);
        !meter.poll()
    }

    /// Takes in what a prover knows. Returns whether it goes on.
    fn accept(&self, proof: Proof, slice: &mut LaneStats) -> bool {
        let bound = match proof {
            Proof::AtLeast(bound) | Proof::Finally(bound) if self.gap.objective.moves_first() => Some(bound),
            Proof::AtLeast(bound) | Proof::Finally(bound) => Some(self.gap.board.rounded_to_parity(bound)),
            Proof::Optimal => self.gap.upper(),
            Proof::Unsolvable => None,
        };
        let is_higher = bound.is_some_and(|bound| self.lower.fetch_max(bound, Relaxed) < bound);
        match proof {
            Proof::Optimal => self.end(Ending::Optimal),
            Proof::Unsolvable => self.end(Ending::Unsolvable),
            Proof::AtLeast(_) | Proof::Finally(_) => {}
        }
        slice.lower_bound = bound;
        slice.gains = u64::from(is_higher || matches!(proof, Proof::Optimal | Proof::Unsolvable));
        matches!(proof, Proof::AtLeast(_))
    }

    fn rebook(&self, before: usize, after: usize) {
        self.pool.rebook(before, after);
        self.memory.fetch_add(after.wrapping_sub(before), Relaxed);
    }

    fn retire<'t>(&self, ticket: Ticket) -> Option<Ticket<'t>> {
        let memory = ticket.memory;
        drop(ticket);
        self.rebook(memory, 0);
        None
    }

    fn measure(&self, ticket: &mut Ticket) {
        let memory = ticket.search.lane().memory();
        self.rebook(std::mem::replace(&mut ticket.memory, memory), memory);
    }

    /// Makes a lane shed its states, and drops it unless that frees a good part of its memory.
    fn shed<'t>(&self, mut ticket: Ticket<'t>) -> Option<Ticket<'t>> {
        self.has_lacked_memory.store(true, Relaxed);
        if ticket.search.lane().shed() && 4 * ticket.search.lane().memory() < 3 * ticket.memory {
            self.measure(&mut ticket);
            return Some(ticket);
        }
        self.retire(ticket)
    }

    /// Books a lane's growth, and sheds the least useful lanes while memory is overdrawn.
    fn fit_in_memory<'t>(
        &self,
        mut ticket: Ticket<'t>,
        run_queue: &Mutex<RunQueue<'t>>,
        shared_memory: &TableMemory,
    ) -> Option<Ticket<'t>> {
        self.measure(&mut ticket);
        let table_memory = shared_memory();
        self.rebook(self.table_memory.swap(table_memory, Relaxed), table_memory);
        while self.pool.is_overdrawn(self.memory.load(Relaxed)) {
            let victim = lock(run_queue).take_least_useful(&ticket, self.gap);
            let Some(victim) = victim else { return self.shed(ticket) };
            let victim = self.shed(victim);
            lock(run_queue).put_back(victim);
        }
        Some(ticket)
    }
}

impl Drop for Scheduler<'_> {
    fn drop(&mut self) {
        self.pool.release(self.memory.load(Relaxed));
        self.pool.leave();
    }
}

struct Defer<F: FnMut()>(F);

impl<F: FnMut()> Drop for Defer<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
