//! The exact cost to go from every position of a small level, by one search backwards from the solved ones.
//!
//! The search prunes nothing, so a position that it never reaches has no solution.

mod fill;
mod floor;
mod sample;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;

use crate::level::{Cell, Direction, Level};
use crate::search::Objective;
use crate::solver::{Limit, Observer, Options};
use floor::{Floor, Square};
pub use sample::Sample;
use table::{Cost, Layout, Table};

/// The exact cost to go, and the optimal next steps, from every position of one small level.
///
/// ```
/// use minpush::{CostToGo, Direction, Objective, Options};
///
/// let mut options = Options::default();
/// options.minimize = Objective::Moves;
/// let table = CostToGo::new(&"#@ $ .#".parse()?, &options, ()).expect("the level is small");
/// assert_eq!(table.cost(&"#  @$.#".parse()?)?, Some(1));
/// assert_eq!(table.cost(&"#$ @ .#".parse()?)?, None);
/// assert_eq!(table.best_steps(&"# @$ .#".parse()?)?, [Direction::Right]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct CostToGo {
    level: Level,
    floor: Floor,
    /// The boxes that walls cut off from the player.
    boxes_apart: Vec<Cell>,
    weights: Weights,
    table: Table,
}

/// The position is not one of this level: its walls, goals or number of boxes differ, or its player or
/// a box has moved between parts of the board that walls keep apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the position does not belong to the level that was searched")]
#[non_exhaustive]
pub struct ForeignPosition;

/// What a table knows of one position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outlook {
    /// As [`CostToGo::cost`].
    pub cost: Option<u64>,
    /// Whether each of [`Direction::ALL`] is among [`CostToGo::best_steps`].
    pub is_best: [bool; 4],
}

/// What a step adds to a cost.
#[derive(Clone, Copy)]
struct Weights {
    walk: Cost,
    push: Cost,
}

/// A cost holds the objective's first measure above its second, so that costs compare as integers.
const FIRST: Cost = 1 << 32;
const SECOND: Cost = 1;

impl Weights {
    fn of(objective: Objective) -> Self {
        let (walk, push) = match objective {
            Objective::Pushes | Objective::None => (0, FIRST),
            Objective::Moves => (FIRST, FIRST),
            Objective::PushesThenMoves => (SECOND, FIRST + SECOND),
            Objective::MovesThenPushes => (FIRST, FIRST + SECOND),
        };
        Self { walk, push }
    }
}

impl CostToGo {
    /// Searches the level on one thread, under the objective and the time, work and memory limits of `options`.
    ///
    /// Fails with the limit that came first. [`Objective::None`] counts pushes.
    pub fn new(level: &Level, options: &Options, mut observer: impl Observer) -> Result<Self, Limit> {
        let memory_limit = options.memory_limit.checked_sub(Floor::most_bytes(level)).ok_or(Limit::Memory)?;
        let (floor, weights) = (Floor::new(level), Weights::of(options.minimize));
        let table =
            fill::fill(level, &floor, weights, fill::Limits::new(options, memory_limit, &mut observer))?;
        let boxes_apart =
            level.boxes().iter().copied().filter(|&cell| floor.square(cell).is_none()).collect();
        Ok(Self { level: level.clone(), floor, boxes_apart, weights, table })
    }

    /// A bound on the positions that the level's table would hold, found without a search. It saturates.
    pub(crate) fn most_positions(level: &Level) -> u64 {
        if level.width() * level.height() > Level::MAX_CELLS {
            return u64::MAX;
        }
        let floor = Floor::new(level);
        let (live, boxes) = (floor.count_live(level.goals()), floor.squares(level.boxes()).len());
        let layouts: f64 =
            (0..boxes).map(|taken| live.saturating_sub(taken) as f64 / (boxes - taken) as f64).product();
        (layouts * floor.len() as f64).ceil() as u64
    }

    /// The least value of the objective's first measure from a position, or `None` if it has no solution.
    pub fn cost(&self, position: &Level) -> Result<Option<u64>, ForeignPosition> {
        Ok(self.outlook_of(position)?.cost)
    }

    /// Every first step of an optimal solution: none if the position is solved or has no solution.
    ///
    /// Walking is free when only pushes count, so then every walk is optimal. Under the other objectives
    /// each of these steps comes closer to the end.
    pub fn best_steps(&self, position: &Level) -> Result<Vec<Direction>, ForeignPosition> {
        let is_best = self.outlook_of(position)?.is_best;
        Ok(Direction::ALL.into_iter().filter(|&direction| is_best[direction as usize]).collect())
    }

    /// The cost and the best steps with the player and the boxes, in any order, on these cells of the level.
    ///
    /// It is for many positions, since it needs no [`Level`] to be made of each.
    pub fn outlook(&self, player: Cell, boxes: &[Cell]) -> Result<Outlook, ForeignPosition> {
        let (player, layout) = self.locate(player, boxes).ok_or(ForeignPosition)?;
        let Some((row, cost)) = self.table.find(&layout).and_then(|row| Some((row, row.cost(player)?)))
        else {
            return Ok(Outlook::default());
        };
        let cost_through = |way: usize| {
            let next = self.floor.around(player)[way];
            if row.is_free(next) || next == self.floor.wall() {
                return Some(row.cost(next)? + self.weights.walk);
            }
            let beyond = Some(self.floor.around(next)[way]).filter(|&beyond| row.is_free(beyond))?;
            Some(self.table.find(&layout.moved(next, beyond))?.cost(next)? + self.weights.push)
        };
        let is_best = std::array::from_fn(|way| cost > 0 && cost_through(way) == Some(cost));
        Ok(Outlook { cost: Some((cost / FIRST) as u64), is_best })
    }

    /// The least of both measures from a position of this level, the second being 0 if there is only one.
    pub(crate) fn costs(&self, player: Cell, boxes: &[Cell]) -> Option<(u64, u64)> {
        let (player, layout) = self.locate(player, boxes).expect("the position is this level's");
        let cost = self.table.find(&layout)?.cost(player)?;
        Some(((cost / FIRST) as u64, (cost % FIRST) as u64))
    }

    fn outlook_of(&self, position: &Level) -> Result<Outlook, ForeignPosition> {
        if position.walls() != self.level.walls() || position.goals() != self.level.goals() {
            return Err(ForeignPosition);
        }
        self.outlook(position.player(), position.boxes())
    }

    fn locate(&self, player: Cell, boxes: &[Cell]) -> Option<(Square, Layout)> {
        let (mut layout, mut apart) = (Layout::empty(self.floor.len()), Vec::new());
        for &cell in boxes {
            match self.floor.square(cell) {
                Some(square) if layout.has(square) => return None,
                Some(square) => layout.flip(square),
                None => apart.push(cell),
            }
        }
        apart.sort_unstable();
        let player = self.floor.square(player).filter(|&player| !layout.has(player))?;
        (boxes.len() == self.level.boxes().len() && apart == self.boxes_apart).then_some((player, layout))
    }
}

impl fmt::Debug for CostToGo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostToGo").field("level", &self.level).finish_non_exhaustive()
    }
}
