//! Builds a level from rows of XSB symbols, a bit for each cell, checking its size as it grows.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;

use crate::format::entry::Problem;
use crate::level::{BitGrid, Cell, Direction, InvalidLevel, Level, Words};

/// The most goals of a level. Only a one-box level is large enough to have more.
const MAX_GOALS: usize = Level::MAX_CELLS;

/// Rows of symbols that may or may not make a level.
#[derive(Default)]
pub struct Board {
    /// One bit a cell, row after row, each row as long as it was written.
    walls: Vec<u64>,
    row_ends: Vec<u32>,
    pub cells: usize,
    pub column: usize,
    width: usize,
    /// The columns from the first to the last that hold a wall, a piece, and floor written as `-` or `_`.
    wall_columns: Span,
    piece_columns: Span,
    dash_columns: Span,
    boxes: Vec<Cell>,
    goals: Vec<Cell>,
    player: Option<Cell>,
    pub players: usize,
    /// The spaces between symbols, in an alphabet whose floor is no space. They must lie outside the walls.
    pub holes: Vec<Cell>,
    /// The first thing found wrong. No more cells are stored after it.
    pub problem: Option<Problem>,
}

#[derive(Clone, Copy)]
struct Span(usize, usize);

/// Where the floor around a board's pieces is open to the outside.
#[derive(Clone, Copy, Default)]
pub struct Leaks {
    pub top: bool,
    pub bottom: bool,
    pub anywhere: bool,
    pub hole: bool,
}

impl Default for Span {
    fn default() -> Self {
        Self(usize::MAX, 0)
    }
}

impl Span {
    fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

impl Board {
    /// With room for so many rows and cells, and for the pieces of a usual level.
    pub fn for_rows(rows: usize, cells: usize) -> Self {
        const USUAL_BOXES: usize = 16;
        let (walls, row_ends) = (Vec::with_capacity(cells / 64 + 2), Vec::with_capacity(rows));
        let (boxes, goals) = (Vec::with_capacity(USUAL_BOXES), Vec::with_capacity(USUAL_BOXES));
        Self { walls, row_ends, boxes, goals, ..Self::default() }
    }

    pub fn fail(&mut self, line: u64, cause: impl std::fmt::Display) {
        self.problem.get_or_insert_with(|| Problem::new(line, cause));
    }

    /// Fails the board if so many more cells and boxes would take it past the limit.
    pub fn check_room(&mut self, line: u64, cells: u64, boxes: u64) {
        let sum = |own: usize, more: u64| own.saturating_add(usize::try_from(more).unwrap_or(usize::MAX));
        if let Err(invalid) = Level::check_size(sum(self.cells, cells), 1, sum(self.boxes.len(), boxes)) {
            self.fail(line, invalid);
        }
    }

    /// Adds symbols, one for each cell, to the row in hand.
    pub fn add_cells(&mut self, line: u64, symbols: &[u8]) {
        for chunk in symbols.chunks(64) {
            self.check_room(line, chunk.len() as u64, 0);
            if self.problem.is_some() {
                break;
            }
            let mut walls = 0u64;
            for (offset, &symbol) in chunk.iter().enumerate() {
                walls |= u64::from(symbol == b'#') << offset;
                if !matches!(symbol, b'#' | b' ') {
                    self.place(line, symbol, self.column + offset);
                }
            }
            if walls != 0 {
                let (first, end) = (walls.trailing_zeros() as usize, 64 - walls.leading_zeros() as usize);
                self.wall_columns = self.wall_columns.with(Span(self.column + first, self.column + end));
            }
            let (word, shift) = (self.cells / 64, self.cells % 64);
            self.walls.resize(word + 2, 0);
            self.walls[word] |= walls << shift;
            self.walls[word + 1] |= walls >> 1 >> (63 - shift);
            (self.cells, self.column) = (self.cells + chunk.len(), self.column + chunk.len());
        }
    }

    fn place(&mut self, line: u64, symbol: u8, column: usize) {
        let (cell, span) = (Cell::new(self.height(), column), Span(column, column + 1));
        match symbol {
            b'-' | b'_' => return self.dash_columns = self.dash_columns.with(span),
            b'$' | b'b' | b'*' | b'B' => self.boxes.push(cell),
            b'@' | b'p' | b'+' | b'P' => (self.player, self.players) = (Some(cell), self.players + 1),
            _ => {}
        }
        self.piece_columns = self.piece_columns.with(span);
        if matches!(symbol, b'.' | b'*' | b'B' | b'+' | b'P') {
            if self.goals.len() == MAX_GOALS {
                return self.fail(line, format_args!("the board is past the limit of {MAX_GOALS} goals"));
            }
            self.goals.push(cell);
        }
    }

    pub fn end_row(&mut self, line: u64) {
        self.width = self.width.max(take(&mut self.column));
        let Span(first, end) = self.wall_columns.with(self.piece_columns);
        match Level::check_size(end.saturating_sub(first), self.height() + 1, self.boxes.len()) {
            Err(invalid) => self.fail(line, invalid),
            Ok(()) if self.problem.is_none() => self.row_ends.push(self.cells as u32),
            Ok(()) => {}
        }
    }

    pub fn height(&self) -> usize {
        self.row_ends.len()
    }

    /// Whether anything is left to play: a player, or a box or goal that is not matched where it stands.
    pub fn has_pieces(&self) -> bool {
        self.players > 0 || self.boxes != self.goals
    }

    pub fn has_box_and_goal(&self) -> bool {
        !self.boxes.is_empty() && !self.goals.is_empty()
    }

    pub fn has_walls(&self) -> bool {
        self.wall_columns.1 > 0
    }

    pub fn is_ragged(&self) -> bool {
        (0..self.height()).any(|row| self.row(row).len() != self.width)
    }

    fn row(&self, row: usize) -> Range<usize> {
        row.checked_sub(1).map_or(0, |above| self.row_ends[above] as usize)..self.row_ends[row] as usize
    }

    fn is_wall(&self, cell: Cell) -> bool {
        let row = self.row(cell.row);
        let index = row.start + cell.column;
        index < row.end && self.walls[index / 64] >> (index % 64) & 1 == 1
    }

    /// Floods from the player, or without one from the boxes and goals, to the edge of the walls' rectangle.
    pub fn leaks(&self) -> Leaks {
        let (Span(left, right), height) = (self.wall_columns.with(self.piece_columns), self.height());
        if self.problem.is_some() || left >= right {
            return Leaks::default();
        }
        let walled = |row: usize| (left..right).all(|column| self.is_wall(Cell::new(row, column)));
        let sided =
            |row: usize| self.is_wall(Cell::new(row, left)) && self.is_wall(Cell::new(row, right - 1));
        if self.holes.is_empty() && walled(0) && walled(height - 1) && (0..height).all(sided) {
            return Leaks::default();
        }
        let mut queue: VecDeque<Cell> = match self.player {
            Some(player) => [player].into(),
            None => self.boxes.iter().chain(&self.goals).copied().collect(),
        };
        let (mut seen, mut leaks) = (BitGrid::new(right - left, height), Leaks::default());
        let is_known = |leaks: Leaks| leaks.top && leaks.bottom && self.holes.is_empty();
        while let Some(cell) = queue.pop_front().filter(|_| !is_known(leaks)) {
            leaks.top |= cell.row == 0;
            leaks.bottom |= cell.row == height - 1;
            leaks.hole |= self.holes.binary_search(&cell).is_ok();
            for next in Direction::ALL.map(|direction| cell.step(direction)) {
                let next = next.filter(|next| next.row < height && (left..right).contains(&next.column));
                leaks.anywhere |= next.is_none() || leaks.hole;
                let mark = |next: Cell| Cell::new(next.row, next.column - left);
                if let Some(next) = next.filter(|&next| !seen.contains(mark(next)) && !self.is_wall(next)) {
                    seen.insert(mark(next));
                    queue.push_back(next);
                }
            }
        }
        leaks
    }

    /// Whether the symbols lie on one colour of a chessboard, as those of a hexagonal level do.
    fn is_hexagonal(&self) -> bool {
        let Some(player) = self.player.filter(|_| self.height() >= 3) else { return false };
        let matches = |cell: Cell| (cell.row + cell.column + player.row + player.column).is_multiple_of(2);
        let cells = |row: usize| (0..self.row(row).len()).map(move |column| Cell::new(row, column));
        let walls = |row: usize| cells(row).filter(|&cell| self.is_wall(cell));
        self.boxes.iter().chain(&self.goals).all(|&cell| matches(cell))
            && (0..self.height()).all(|row| walls(row).count() >= 2 && walls(row).all(matches))
    }

    /// The columns of the level. Spaces beyond the outermost wall are margin; on a side with no wall they are floor.
    fn columns(&self, open: bool) -> Range<usize> {
        let Span(left, right) = self.wall_columns.with(self.piece_columns);
        if !open {
            return left..right;
        }
        let Span(first, end) = Span(left, right).with(self.dash_columns);
        let first = if first == self.wall_columns.0 || first == self.dash_columns.0 { first } else { 0 };
        first..if end == self.wall_columns.1 || end == self.dash_columns.1 { end } else { self.width }
    }

    /// The walls in some columns, copied a word at a time.
    fn wall_grid(&self, columns: Range<usize>) -> BitGrid {
        let mut grid = Words::from_elem(0, (columns.len() * self.height()).div_ceil(64));
        let words = grid.as_mut_slice();
        for row in 0..self.height() {
            let cells = self.row(row);
            let (mut from, end) = (cells.start + columns.start, cells.end.min(cells.start + columns.end));
            let mut to = row * columns.len();
            while from < end {
                let count = (end - from).min(64 - to % 64);
                let (word, shift) = (from / 64, from % 64);
                let next = self.walls.get(word + 1).unwrap_or(&0);
                let bits = self.walls[word] >> shift | next << 1 << (63 - shift);
                words[to / 64] |= (bits & u64::MAX >> (64 - count)) << (to % 64);
                (from, to) = (from + count, to + count);
            }
        }
        BitGrid::from_words(columns.len(), self.height(), grid)
    }

    /// The level of a board that starts on `line`.
    pub fn finish(&mut self, line: u64, is_open: bool) -> Result<Level, Problem> {
        if let Some(problem) = self.problem.take() {
            return Err(problem);
        }
        let invalid = |invalid| Problem::new(line, invalid);
        let player = self.player.ok_or(InvalidLevel::NoPlayer).map_err(invalid)?;
        if self.players > 1 {
            let cause = "more than one player: multi-player levels (Multiban) are not supported";
            return Err(Problem::new(line, cause));
        } else if is_open && self.is_hexagonal() {
            return Err(Problem::new(line, "the board is laid out as Hexoban, which is not supported"));
        }
        let columns = self.columns(is_open);
        Level::check_size(columns.len(), self.height(), self.boxes.len()).map_err(invalid)?;
        self.boxes.iter_mut().chain(&mut self.goals).for_each(|cell| cell.column -= columns.start);
        let player = Cell::new(player.row, player.column - columns.start);
        Level::from_walls(self.wall_grid(columns), take(&mut self.boxes), take(&mut self.goals), player)
            .map_err(invalid)
    }
}
