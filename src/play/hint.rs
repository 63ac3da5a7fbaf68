//! Hints and the dead-position check.

use std::time::Duration;

use super::{Position, Push, quick_check};
use crate::level::{Cell, Direction, Level, ReplayError, Solution};
use crate::search::Objective;
use crate::solver::{Observer, Options, Outcome, Search, Status, optimize, solve};

/// The next push of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The box to push.
    pub cell: Cell,
    /// The way to push it.
    pub direction: Direction,
    /// The walk to the box, and then the push.
    pub moves: Vec<Direction>,
    /// The whole solution from this position. It starts with `moves`.
    pub solution: Solution,
    /// Whether that solution is proved best.
    pub optimal: bool,
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoHint {
    /// Every box is on a goal.
    #[error("the position is solved")]
    Solved,
    /// It is proved that the position has no solution.
    #[error("the position has no solution")]
    Dead,
    /// A limit came before any solution or proof.
    #[error("no solution was found within the limits")]
    Unknown,
}

/// The pushes left of the last hint's solution, last first.
///
/// The next hint starts from them. Otherwise two unproved hints could undo each other for ever.
#[derive(Clone, Debug)]
pub(super) struct HintLine(Vec<Push>);

impl HintLine {
    fn of(level: Level, solution: &Solution) -> Self {
        let mut position = Position::new(level);
        let mut pushes = Vec::new();
        for direction in solution.directions() {
            if position.step(direction).is_ok_and(|step| step.pushed) {
                pushes.push((position.player, direction));
            }
        }
        pushes.reverse();
        Self(pushes)
    }

    pub(super) fn after(mut self, push: Push) -> Option<Self> {
        (self.0.pop() == Some(push)).then_some(self)
    }

    pub(super) fn before(mut self, undone: Push) -> Self {
        self.0.push(undone);
        self
    }

    fn solution(&self, level: &Level) -> Option<Solution> {
        let mut position = Position::new(level.clone());
        level.replay(position.make_pushes(self.0.iter().rev().copied())?).ok()
    }
}

/// The search that a hint left unfinished, for the next to go on with. A clone starts without.
#[derive(Debug, Default)]
pub(super) struct KeptSearch(Option<Box<(Level, Search)>>);

impl Clone for KeptSearch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Position {
    /// How long the dead-position check searches when the deadlock rules find nothing.
    pub(crate) const DEAD_CHECK_TIME: Duration = Duration::from_millis(10);

    /// The next push of the solution with the fewest pushes that can be found within the budget.
    ///
    /// The position remembers that solution, so a player who follows hints always gets another, and finishes.
    /// It also keeps the [`Search`] until a box moves, so a call in every frame adds up to one long call.
    pub fn hint(&mut self, budget: Duration) -> Result<Hint, NoHint> {
        if self.is_solved() {
            return Err(NoHint::Solved);
        }
        let mut kept = self.search.0.take().unwrap_or_else(|| {
            let (level, options) = (self.to_level(), Options { time_limit: None, ..Options::default() });
            let known = self.plan.as_ref().and_then(|plan| plan.solution(&level));
            Box::new((level.clone(), Search::starting_from(level, known, &options)))
        });
        let (searched, search) = &mut *kept;
        let status = search.step(budget).map(|outcome| outcome.status);
        let progress = search.progress();
        // The player may have walked since the search began, which leaves the pushes as they are.
        let solution = progress.best.map(|best| match searched.player() == self.player {
            true => best.clone(),
            false => {
                HintLine::of(searched.clone(), best).solution(&self.to_level()).expect("walks can be undone")
            }
        });
        self.search.0 = Some(kept);
        self.hint_along(solution, status)
    }

    /// [`hint`](Self::hint) by a new search, with the options and observer of [`solve`].
    pub fn hint_with(&mut self, options: &Options, observer: impl Observer) -> Result<Hint, NoHint> {
        if self.is_solved() {
            return Err(NoHint::Solved);
        }
        let level = self.to_level();
        let known = self.plan.as_ref().and_then(|plan| plan.solution(&level));
        let options = Options { count_only: false, ..options.clone() };
        let Outcome { solution, status, .. } =
            optimize(&level, known.as_slice(), &options, observer).expect("the plan was replayed");
        self.search = KeptSearch::default();
        self.hint_along(solution, Some(status))
    }

    fn hint_along(&mut self, solution: Option<Solution>, status: Option<Status>) -> Result<Hint, NoHint> {
        if status == Some(Status::Unsolvable) {
            return Err(NoHint::Dead);
        }
        let solution = solution.ok_or(NoHint::Unknown)?;
        let walk = solution.as_str().bytes().take_while(u8::is_ascii_lowercase).count();
        let moves = solution.directions().take(walk + 1).collect();
        let plan = self.plan.insert(HintLine::of(self.to_level(), &solution));
        let &(cell, direction) = plan.0.last().expect("an unsolved position needs a push");
        Ok(Hint { cell, direction, moves, solution, optimal: status == Some(Status::Optimal) })
    }

    /// Makes hints start from a solution at hand, so that they are never worse. It must solve this position.
    pub fn follow(&mut self, solution: &Solution) -> Result<(), ReplayError> {
        let level = self.to_level();
        level.replay_each(solution.directions(), drop)?;
        (self.plan, self.search) = (Some(HintLine::of(level, solution)), KeptSearch::default());
        Ok(())
    }

    /// Whether a quick check proves that the position has no solution. `false` proves nothing.
    ///
    /// It applies the solver's deadlock rules, and then searches for up to 10 ms.
    pub fn is_dead(&self) -> bool {
        self.is_dead_with(&Options { time_limit: Some(Self::DEAD_CHECK_TIME), ..Options::default() })
    }

    /// [`is_dead`](Self::is_dead) within the time and memory of `options`.
    pub fn is_dead_with(&self, options: &Options) -> bool {
        if self.plan.is_some() {
            return false;
        }
        let level = self.to_level();
        let options = Options { minimize: Objective::None, count_only: true, ..options.clone() };
        quick_check::is_dead(&level, options.max_squares())
            || solve(&level, &options, ()).status == Status::Unsolvable
    }
}
