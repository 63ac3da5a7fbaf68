//! Levels, solutions, and the plain replay that checks every answer.

mod bit_grid;
mod counts;
mod geometry;
mod id;
mod solution;
mod xsb;

use std::hash::Hasher;

use smallvec::SmallVec;

pub(crate) use bit_grid::{BitGrid, Words};
pub use counts::{SecondaryCount, SecondaryCounts};
pub use geometry::{Cell, Direction};
pub use solution::{Illegal, ReplayError, Solution};

/// Boxes or goals. A single one needs no allocation.
type Cells = SmallVec<[Cell; 1]>;

/// A valid Sokoban position: one player, at least one box, and a goal for every box.
///
/// The board's edge is a wall. [`str::parse`] reads one plain XSB board, and `Display` writes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    walls: BitGrid,
    boxes: Cells,
    goals: Cells,
    player: Cell,
}

/// Why a board is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidLevel {
    /// The board has no player.
    #[error("no player")]
    NoPlayer,
    /// The board has more than one player.
    #[error("more than one player")]
    ManyPlayers,
    /// The board has no box.
    #[error("no box")]
    NoBox,
    /// There are more boxes than goals.
    #[non_exhaustive]
    #[error("more boxes ({boxes}) than goals ({goals})")]
    TooFewGoals {
        /// The number of boxes.
        boxes: usize,
        /// The number of goals.
        goals: usize,
    },
    /// The board is past [`Level::MAX_CELLS`] or [`Level::MAX_ONE_BOX_CELLS`].
    #[non_exhaustive]
    #[error("the board is past the limit of {limit} cells")]
    TooLarge {
        /// The limit that applies, in cells.
        limit: usize,
    },
    /// Something lies off the board or in a wall, or shares a cell that it cannot share.
    #[error("a box, goal or player is misplaced at {0}")]
    Misplaced(Cell),
    /// The text holds a character that is not a board symbol.
    #[error("{0:?} at {1} is not a board symbol")]
    UnknownSymbol(char, Cell),
}

impl Level {
    /// The most cells, width times height, of a level with several boxes.
    pub const MAX_CELLS: usize = 1_000_000;
    /// The most cells of a level with one box.
    pub const MAX_ONE_BOX_CELLS: usize = 100_000_000;

    /// Builds a level from its parts.
    pub fn new(
        width: usize,
        height: usize,
        is_wall: impl Fn(Cell) -> bool,
        boxes: impl IntoIterator<Item = Cell>,
        goals: impl IntoIterator<Item = Cell>,
        player: Cell,
    ) -> Result<Self, InvalidLevel> {
        let boxes: Vec<Cell> = boxes.into_iter().collect();
        Self::check_size(width, height, boxes.len())?;
        let mut walls = BitGrid::new(width, height);
        for row in 0..height {
            let cells = (0..width).map(|column| Cell::new(row, column));
            cells.filter(|&cell| is_wall(cell)).for_each(|cell| walls.insert(cell));
        }
        Self::from_walls(walls, boxes, goals.into_iter().collect(), player)
    }

    pub(crate) fn check_size(width: usize, height: usize, boxes: usize) -> Result<(), InvalidLevel> {
        let limit = if boxes > 1 { Self::MAX_CELLS } else { Self::MAX_ONE_BOX_CELLS };
        if width.max(1).saturating_mul(height.max(1)) > limit {
            return Err(InvalidLevel::TooLarge { limit });
        }
        Ok(())
    }

    pub(crate) fn from_walls(
        walls: BitGrid,
        mut boxes: Vec<Cell>,
        mut goals: Vec<Cell>,
        player: Cell,
    ) -> Result<Self, InvalidLevel> {
        Self::check_size(walls.width(), walls.height(), boxes.len())?;
        if boxes.is_empty() {
            return Err(InvalidLevel::NoBox);
        }
        if boxes.len() > goals.len() {
            return Err(InvalidLevel::TooFewGoals { boxes: boxes.len(), goals: goals.len() });
        }
        boxes.sort_unstable();
        goals.sort_unstable();
        let level = Self { walls, boxes: boxes.into(), goals: goals.into(), player };
        match level.misplaced() {
            Some(cell) => Err(InvalidLevel::Misplaced(cell)),
            None => Ok(level),
        }
    }

    /// For readers that have checked the size, and found each piece on a floor cell of its own.
    #[inline]
    pub(crate) fn with_one_box(walls: BitGrid, the_box: Cell, goal: Cell, player: Cell) -> Self {
        let level = Self { walls, boxes: [the_box].into(), goals: [goal].into(), player };
        debug_assert_eq!(level.misplaced(), None);
        level
    }

    fn misplaced(&self) -> Option<Cell> {
        let repeated = |cells: &[Cell]| cells.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let mut pieces = self.boxes.iter().chain(&self.goals).chain([&self.player]).copied();
        pieces
            .find(|&cell| self.is_wall(cell))
            .or_else(|| repeated(&self.boxes))
            .or_else(|| repeated(&self.goals))
            .or_else(|| self.is_box(self.player).then_some(self.player))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.walls.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.walls.height()
    }

    /// Where the player starts.
    pub fn player(&self) -> Cell {
        self.player
    }

    /// Where the boxes start, in reading order.
    pub fn boxes(&self) -> &[Cell] {
        &self.boxes
    }

    /// The goals, in reading order.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// Whether the cell is a wall. Every cell off the board is.
    pub fn is_wall(&self, cell: Cell) -> bool {
        cell.row >= self.height() || cell.column >= self.width() || self.walls.contains(cell)
    }

    /// Whether a box starts on the cell.
    pub fn is_box(&self, cell: Cell) -> bool {
        self.boxes.binary_search(&cell).is_ok()
    }

    /// Whether the cell is a goal.
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.goals.binary_search(&cell).is_ok()
    }

    /// A hash of the size, walls, boxes, goals and player, the same on every machine and in every release.
    pub fn checksum(&self) -> u64 {
        let mut hasher = twox_hash::XxHash64::with_seed(0);
        let mut add = |number: u64| hasher.write(&number.to_le_bytes());
        for count in [self.width(), self.height(), self.boxes.len(), self.goals.len()] {
            add(count as u64);
        }
        for cell in self.boxes.iter().chain(&self.goals).chain([&self.player]) {
            add((cell.row * self.width() + cell.column) as u64);
        }
        self.walls.words().iter().copied().for_each(add);
        hasher.finish()
    }

    /// The next cell in a direction, unless that is a wall.
    pub(crate) fn floor_beside(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        cell.step(direction).filter(|&next| !self.is_wall(next))
    }

    pub(crate) fn walls(&self) -> &BitGrid {
        &self.walls
    }
}
