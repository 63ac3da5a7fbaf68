//! Levels with one box: holds the engine to the limits, and turns its findings into an outcome.

use std::time::Duration;

use web_time::Instant;

use super::{Control, LaneStats, Limit, Observer, Options, Outcome, Progress, Status};
use crate::format::judge::level_from_letters;
use crate::level::{Level, Solution};
use crate::one_box::{self, Client, Finding, Meter, QuickAnswer, Reading, Stopped, Supervisor, Tuning};
use crate::search::{Objective, Pool};

/// What the statistics call the engine.
const LANE: &str = "one-box";
const REPORT_INTERVAL: Duration = Duration::from_millis(10);

/// LeetCode 1263: the least pushes that bring the box to the target.
///
/// The grid's letters are `#` wall, `.` floor, `S` player, `B` box and `T` target, and its edge is a wall.
/// The answer is `None` if the box cannot get there, and also if the grid is not a rectangle of those letters
/// with one player, one box and a target. Time is linear in the cells, and no limit cuts it short.
///
/// ```
/// let rows = ["######", "#T####", "#..B.#", "#.##.#", "#...S#", "######"];
/// let grid: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
/// assert_eq!(minpush::min_pushes(&grid), Some(3));
/// assert_eq!(minpush::min_pushes([['S', '#', 'B', 'T']]), None);
/// ```
pub fn min_pushes(grid: impl IntoIterator<Item = impl AsRef<[char]>>) -> Option<u64> {
    let level = level_from_letters(grid).ok().filter(|level| level.boxes().len() == 1)?;
    let options =
        Options { time_limit: None, memory_limit: usize::MAX, count_only: true, ..Options::default() };
    solve(&level, Vec::new(), &options, &mut ()).pushes
}

pub(super) fn solve(
    level: &Level,
    known: Vec<Solution>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Outcome {
    let is_count_enough = options.count_only && known.is_empty() && !options.minimize.moves_first();
    // The fast path takes about as long as reading the clock twice would, so its time counts as none.
    match one_box::fast_path(level) {
        _ if options.stats => solve_tuned(level, known, options, observer, Tuning::DEFAULT),
        QuickAnswer::Unsolvable => Outcome::new(Status::Unsolvable, None, None),
        QuickAnswer::LeastPushes(pushes) if is_count_enough => {
            let elapsed = Duration::ZERO;
            observer.progress(&Progress {
                best: None,
                lower_bound: pushes,
                improved: true,
                elapsed,
                memory: 0,
                nodes: 0,
            });
            Outcome { pushes: Some(pushes), ..Outcome::new(Status::Optimal, None, Some(pushes)) }
        }
        _ => solve_tuned(level, known, options, observer, Tuning::DEFAULT),
    }
}

pub(crate) fn solve_tuned(
    level: &Level,
    known: Vec<Solution>,
    options: &Options,
    observer: &mut dyn Observer,
    tuning: Tuning,
) -> Outcome {
    let best = known.into_iter().min_by_key(|known| rank(options.minimize, known));
    let count_only = options.count_only && best.is_none();
    let mut meter = Meter::new(Session {
        options,
        observer,
        started: Instant::now(),
        last_report: Duration::ZERO,
        reported_bound: 0,
        booking: None,
        best,
        least_pushes: None,
        best_counts: None,
        is_unsolvable: false,
        is_too_long: false,
        limit: None,
    });
    let ended = one_box::solve(level, options.minimize, count_only, tuning, &mut meter);
    meter.supervisor.outcome(ended, count_only, meter.reading)
}

fn rank(objective: Objective, solution: &Solution) -> (u64, u64) {
    objective.rank(solution.pushes(), solution.moves())
}

struct Session<'a> {
    options: &'a Options,
    observer: &'a mut dyn Observer,
    started: Instant,
    last_report: Duration,
    reported_bound: u64,
    booking: Option<Booking>,
    best: Option<Solution>,
    least_pushes: Option<u64>,
    /// The pushes and moves that are best by the objective, where it counts moves.
    best_counts: Option<(u64, u64)>,
    is_unsolvable: bool,
    is_too_long: bool,
    limit: Option<Limit>,
}

/// Memory taken from the pool, and given back even if the observer panics.
struct Booking {
    pool: Pool,
    bytes: usize,
}

impl Drop for Booking {
    fn drop(&mut self) {
        self.pool.release(self.bytes);
    }
}

impl Session<'_> {
    fn stop(&mut self, limit: Limit) -> Stopped {
        self.limit.get_or_insert(limit);
        Stopped
    }

    fn report(&mut self, reading: Reading, has_better_solution: bool, elapsed: Duration) {
        let Reading { lower_bound, nodes, memory, .. } = reading;
        let improved = has_better_solution || lower_bound > self.reported_bound;
        (self.last_report, self.reported_bound) = (elapsed, lower_bound);
        let progress = Progress { best: self.best.as_ref(), lower_bound, improved, elapsed, memory, nodes };
        if self.observer.progress(&progress) == Control::Cancel {
            self.stop(Limit::Cancelled);
        }
    }

    #[inline]
    fn outcome(&mut self, ended: Result<(), Stopped>, count_only: bool, reading: Reading) -> Outcome {
        let (objective, elapsed) = (self.options.minimize, self.started.elapsed());
        if !self.is_unsolvable && reading.lower_bound > self.reported_bound {
            self.report(reading, false, elapsed);
        }
        let is_by_pushes = matches!(objective, Objective::Pushes | Objective::None);
        let proved = match (self.best_counts, self.least_pushes) {
            (Some((pushes, moves)), _) => Some((pushes, Some(moves))),
            (_, Some(pushes)) if is_by_pushes || count_only && !objective.moves_first() => {
                Some((pushes, None))
            }
            _ => None,
        };
        let is_optimal = |best: &Solution| match proved {
            Some((pushes, moves)) => {
                best.pushes() == pushes && moves.is_none_or(|moves| best.moves() == moves)
            }
            None => is_by_pushes && best.pushes() == reading.lower_bound,
        };
        let bound = Some(reading.lower_bound);
        let mut outcome = match (self.best.take(), proved) {
            _ if self.is_unsolvable => Outcome::new(Status::Unsolvable, None, None),
            (Some(best), _) if is_optimal(&best) => Outcome::new(Status::Optimal, Some(best), bound),
            (Some(best), _) => Outcome::new(Status::Solved, Some(best), bound),
            (None, Some((pushes, _))) => {
                Outcome { pushes: Some(pushes), ..Outcome::new(Status::Optimal, None, bound) }
            }
            (None, None) => Outcome::new(Status::Unknown, None, bound),
        };
        if outcome.status != Status::Optimal || outcome.solution.is_none() {
            outcome.limit = ended.err().and(self.limit).or(self.is_too_long.then_some(Limit::SolutionLength));
        }
        (outcome.elapsed, outcome.nodes) = (elapsed, reading.nodes);
        if self.options.stats {
            let Reading { work, nodes, memory, .. } = reading;
            let (lower_bound, won) = (outcome.lower_bound, outcome.status != Status::Unknown);
            outcome.lanes = vec![LaneStats {
                name: LANE,
                work,
                nodes,
                memory,
                gains: won.into(),
                lower_bound,
                won,
                ..LaneStats::default()
            }];
        }
        outcome
    }
}

impl Supervisor for Session<'_> {
    fn check_in(&mut self, reading: Reading) -> Result<(), Stopped> {
        let elapsed = self.started.elapsed();
        if elapsed >= self.last_report + REPORT_INTERVAL || self.last_report.is_zero() {
            self.report(reading, false, elapsed);
        }
        if self.limit.is_some() || self.options.time_limit.is_some_and(|limit| elapsed >= limit) {
            return Err(self.stop(Limit::Time));
        } else if self.options.work_limit.is_some_and(|limit| reading.work >= limit) {
            return Err(self.stop(Limit::Work));
        }
        Ok(())
    }

    fn grant(&mut self, bytes: usize) -> Result<(), Stopped> {
        let booking = self.booking.get_or_insert_with(|| Booking { pool: self.options.pool(), bytes: 0 });
        if !booking.pool.reserve(bytes) {
            return Err(self.stop(Limit::Memory));
        }
        booking.bytes += bytes;
        Ok(())
    }
}

impl Client for Session<'_> {
    #[inline]
    fn learn(&mut self, finding: Finding, reading: Reading) {
        match finding {
            Finding::Unsolvable => self.is_unsolvable = true,
            Finding::LeastPushes(pushes) => self.least_pushes = Some(pushes),
            Finding::BestCounts { pushes, moves } => self.best_counts = Some((pushes, moves)),
            Finding::TooLong => self.is_too_long = true,
            Finding::Solution(found) => {
                let objective = self.options.minimize;
                if self.best.as_ref().is_none_or(|best| rank(objective, &found) < rank(objective, best)) {
                    self.best = Some(found);
                    self.report(reading, true, self.started.elapsed());
                }
            }
        }
    }
}
