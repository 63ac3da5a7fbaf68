//! A solve that a game runs a frame at a time.

use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

use super::frames::{Frames, Run, SLICE_WORK};
use super::stepper::{Job, Report, Stepper};
use super::{Limit, Options, Outcome, Progress, many_boxes, single_box};
use crate::board::Board;
use crate::level::{Level, Solution};
use crate::search::pause;
use crate::search::{Pace, lock};

/// A solve that is run a step at a time, and keeps all that it learned in between.
///
/// The result does not depend on how the time is cut up. A search that outlasts its first millisecond or so moves to a
/// thread of its own, which works while [`step`](Self::step) waits for it. A piece of work that cannot pause is
/// finished there after the step has returned. Where there are no threads, as in WebAssembly, it makes the step late.
///
/// ```
/// use minpush::{Options, Search};
/// use std::time::Duration;
///
/// let mut search = Search::new("#.$ @ $.#".parse()?, &Options::default());
/// let pushes = loop {
///     if let Some(outcome) = search.step(Duration::from_millis(4)) {
///         break outcome.pushes;
///     }
///     println!("at least {} pushes", search.progress().lower_bound); // Draw a frame.
/// };
/// assert_eq!(pushes, Some(2));
/// # Ok::<(), minpush::InvalidLevel>(())
/// ```
pub struct Search {
    /// `None` once it has ended. The mutex only makes a search `Sync`.
    frames: Option<Mutex<Frames>>,
    known: Option<Solution>,
    run: Run,
    improved: bool,
}

impl Search {
    /// Prepares a search, in time linear in the cells.
    ///
    /// The time limit counts only the time spent searching. `threads` and `certificate` are ignored.
    pub fn new(level: Level, options: &Options) -> Self {
        Self::starting_from(level, None, options)
    }

    /// `known` solves the level.
    pub(crate) fn starting_from(level: Level, known: Option<Solution>, options: &Options) -> Self {
        let (options, given) =
            (Options { certificate: false, ..options.clone() }, Vec::from_iter(known.clone()));
        let time_limit = options.time_limit.unwrap_or(Duration::MAX);
        let stepper = match level.boxes() {
            [_] => one_box(level, given, options),
            _ => many_boxes(level, given, Options { time_limit: None, ..options }),
        };
        Self {
            frames: Some(Frames::new(stepper, time_limit).into()),
            known,
            run: Run::default(),
            improved: false,
        }
    }

    /// Searches for about `budget`. Once the search has ended, every call gives its outcome at once.
    pub fn step(&mut self, budget: Duration) -> Option<&Outcome> {
        let before = self.standing();
        if let Some(run) = self.frames.as_ref().and_then(|frames| lock(frames).run(budget)) {
            self.run = run;
        }
        self.frames.take_if(|_| self.run.outcome.is_some());
        self.improved = self.standing() != before;
        self.run.outcome.as_ref()
    }

    /// The best solution and bound so far. `improved` speaks of the last step.
    pub fn progress(&self) -> Progress<'_> {
        let Run { report: Report { best, lower_bound, nodes, memory, .. }, elapsed, outcome } = &self.run;
        let (best, lower_bound, nodes, memory) = match outcome {
            Some(outcome) => {
                (outcome.solution.as_ref(), outcome.lower_bound.unwrap_or(*lower_bound), outcome.nodes, 0)
            }
            None => {
                (best.as_ref().map(|it| &it.solution).or(self.known.as_ref()), *lower_bound, *nodes, *memory)
            }
        };
        Progress { best, lower_bound, improved: self.improved, elapsed: *elapsed, memory, nodes }
    }

    fn standing(&self) -> (u64, Option<(u64, u64)>) {
        let Progress { best, lower_bound, .. } = self.progress();
        (lower_bound, best.map(|best| (best.pushes(), best.moves())))
    }
}

fn many_boxes(level: Level, known: Vec<Solution>, options: Options) -> Stepper {
    match Board::compile_within(&level, &[], options.max_squares()) {
        Ok(board) => many_boxes::start(Job { level, board, known, options, pace: Pace::Lazy, nests: true }),
        Err(cause) => {
            Stepper::new(|_| async move { many_boxes::without_search(&level, known, &options, cause) })
        }
    }
}

/// The one-box engine cannot pause. So it gets one slice, which is enough for most levels, and then all that it needs.
fn one_box(level: Level, known: Vec<Solution>, options: Options) -> Stepper {
    Stepper::new(|link| async move {
        let work_limit = Some(options.work_limit.map_or(SLICE_WORK, |limit| limit.min(SLICE_WORK)));
        let first = single_box::solve(&level, known, &Options { work_limit, ..options.clone() }, &mut ());
        if first.limit != Some(Limit::Work) {
            return first;
        }
        pause().await;
        let limit = lock(&link).limit;
        match limit {
            Some(_) => Outcome { limit, ..first },
            None => single_box::solve(&level, Vec::from_iter(first.solution), &options, &mut ()),
        }
    })
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Search").field(&self.progress()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Objective;
    use crate::solver::Status;
    use crate::testing::exhaustive;
    use crate::testing::random::Random;

    /// Sixteen boxes in an open room, whose fewest moves no search proves soon.
    fn hard() -> Level {
        let rows = ["", " $ $ $ $ $ $ $ $ ", "  $ $ $ $ $ $ $ $ ", "@", "", " ................ ", " "];
        rows.map(|row| format!("{row:19}\n")).concat().parse().unwrap()
    }

    /// The outcome, and how many steps it took.
    fn stepped(level: &Level, options: &Options, budget: Duration) -> (Outcome, usize) {
        let mut search = Search::new(level.clone(), options);
        let steps = std::iter::from_fn(|| search.step(budget).is_none().then_some(())).count() + 1;
        (search.step(budget).unwrap().clone(), steps)
    }

    #[test]
    fn the_shortest_steps_reach_the_optimum() {
        let mut random = Random(18);
        for round in 0..300 {
            let level = random.level(6, 1 + round % 3);
            let minimize = [Objective::Pushes, Objective::Moves][round % 2];
            let options = Options { minimize, time_limit: None, ..Options::default() };
            let (outcome, _) = stepped(&level, &options, Duration::ZERO);
            let best = exhaustive::best(&level, minimize);
            let first = |it: &Solution| minimize.rank(it.pushes(), it.moves()).0;
            assert_eq!(outcome.status, if best.is_some() { Status::Optimal } else { Status::Unsolvable });
            assert_eq!(outcome.solution.as_ref().map(first), best.as_ref().map(first), "{level}");
        }
    }

    #[test]
    fn the_result_does_not_depend_on_the_budget() {
        let (minimize, work_limit) = (Objective::Moves, Some(30_000_000));
        let options = Options { minimize, work_limit, time_limit: None, ..Options::default() };
        let [(short, steps), (long, one)] =
            [Duration::ZERO, Duration::MAX].map(|it| stepped(&hard(), &options, it));
        assert!(steps > 30 && one == 1 && short.solution.is_some() && short.limit == Some(Limit::Work));
        assert_eq!(
            (short.solution, short.lower_bound, short.nodes),
            (long.solution, long.lower_bound, long.nodes)
        );
    }

    #[test]
    fn progress_is_kept_when_the_time_limit_ends_the_search() {
        let time_limit = Duration::from_millis(30);
        let options =
            Options { minimize: Objective::Moves, time_limit: Some(time_limit), ..Options::default() };
        let (mut search, mut bound) = (Search::new(hard(), &options), 0);
        while search.step(Duration::ZERO).is_none() {
            let progress = search.progress();
            assert!(progress.lower_bound == bound || progress.lower_bound > bound && progress.improved);
            bound = progress.lower_bound;
        }
        let outcome = search.step(Duration::ZERO).unwrap();
        assert_eq!(outcome.limit, Some(Limit::Time));
        assert!(outcome.elapsed >= time_limit && outcome.lower_bound >= Some(bound));
    }

    #[test]
    fn a_large_level_with_one_box_takes_more_than_one_step() {
        let floor = format!("{:300}\n", "").repeat(150);
        let level = format!("@\n $\n{floor}{}\n{floor} .\n ", "#".repeat(297)).parse().unwrap();
        let options = Options { minimize: Objective::Moves, time_limit: None, ..Options::default() };
        let (outcome, steps) = stepped(&level, &options, Duration::ZERO);
        assert_eq!((outcome.status, outcome.pushes), (Status::Optimal, Some(296 + 302 + 296)));
        assert!(steps > 1);
    }
}
