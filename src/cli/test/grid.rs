//! A one-box case, in the letters of LeetCode and POJ.

use minpush::{Cell, Level, Objective, Options, Outcome, Solution};

pub const WALL: u8 = b'#';
pub const FLOOR: u8 = b'.';
pub const PLAYER: u8 = b'S';
pub const BOX: u8 = b'B';
pub const GOAL: u8 = b'T';
pub const PIECES: [u8; 3] = [PLAYER, BOX, GOAL];

/// Each piece has a cell of its own, as the judges' formats demand.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub width: usize,
    /// Row by row.
    pub letters: Vec<u8>,
}

impl Grid {
    pub fn drawn(width: usize, height: usize, mut letter: impl FnMut(Cell) -> u8) -> Self {
        let letters = (0..width * height).map(|index| letter(Cell::new(index / width, index % width)));
        Self { width, letters: letters.collect() }
    }

    pub fn of(level: &Level) -> Self {
        Self::drawn(level.width(), level.height(), |cell| match cell {
            _ if level.is_wall(cell) => WALL,
            _ if level.is_box(cell) => BOX,
            _ if level.player() == cell => PLAYER,
            _ if level.is_goal(cell) => GOAL,
            _ => FLOOR,
        })
    }

    /// One push, at a size that every judge allows.
    pub fn simplest() -> Self {
        Self { width: 3, letters: b"SBT...".into() }
    }

    pub fn height(&self) -> usize {
        self.letters.len() / self.width
    }

    pub fn index(&self, cell: Cell) -> usize {
        cell.row * self.width + cell.column
    }

    pub fn at(&self, cell: Cell) -> u8 {
        self.letters[self.index(cell)]
    }

    pub fn find(&self, piece: u8) -> Cell {
        let index = self.letters.iter().position(|&letter| letter == piece).expect("a grid has every piece");
        Cell::new(index / self.width, index % self.width)
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.letters.chunks(self.width).map(|row| str::from_utf8(row).expect("the letters are ASCII"))
    }

    pub fn transposed(&self) -> Self {
        Self::drawn(self.height(), self.width, |cell| self.at(Cell::new(cell.column, cell.row)))
    }

    /// The grid with a piece put on a cell, unless a piece is there.
    pub fn with(mut self, piece: u8, cell: Cell) -> Option<Self> {
        let index = self.index(cell);
        if PIECES.contains(&self.letters[index]) {
            return None;
        }
        self.letters.iter_mut().filter(|letter| **letter == piece).for_each(|letter| *letter = FLOOR);
        self.letters[index] = piece;
        Some(self)
    }

    pub fn level(&self) -> Level {
        let (is_wall, [player, the_box, goal]) =
            (|cell| self.at(cell) == WALL, PIECES.map(|it| self.find(it)));
        Level::new(self.width, self.height(), is_wall, [the_box], [goal], player).expect("a grid is a level")
    }

    /// The right answer: the least pushes, or -1.
    pub fn answer(&self) -> i64 {
        self.solve(Objective::Pushes, true).pushes.map_or(-1, |pushes| pushes as i64)
    }

    /// With the least pushes, and then the least moves.
    pub fn solution(&self) -> Option<Solution> {
        self.solve(Objective::PushesThenMoves, false).solution
    }

    fn solve(&self, minimize: Objective, count_only: bool) -> Outcome {
        let mut options = Options::default();
        (options.minimize, options.count_only, options.time_limit) = (minimize, count_only, None);
        minpush::solve(&self.level(), &options, ())
    }
}
