//! A room as sets of squares, numbered row by row inside the outer wall.

use super::request::Style;
use crate::board::{Bits, Square};
use crate::level::{Cell, Direction, Level};
use crate::search::Rng;

/// A set of squares that needs no allocation.
pub(super) trait Set: Bits + Copy {
    fn of(square: Square) -> Self {
        let mut set = Self::empty(0);
        set.insert(square);
        set
    }

    fn pick(&self, rng: &mut Rng) -> Option<Square> {
        self.squares().nth(rng.below(self.count().max(1)))
    }
}

impl<const N: usize> Set for [u64; N] {}

/// The rectangle that rooms lie in. Rows have no padding, so that 8 x 8 squares fit one word.
#[derive(Clone, Copy)]
pub(super) struct Grid<B> {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) all: B,
    has_left: B,
    has_right: B,
}

#[derive(Clone, Copy)]
pub(super) struct Room<B> {
    pub(super) grid: Grid<B>,
    pub(super) floor: B,
    pub(super) goals: B,
}

/// What a room needs to be a level.
#[derive(Clone, Copy)]
pub(super) struct Start<B> {
    pub(super) boxes: B,
    pub(super) player: Square,
}

impl<B: Set> Grid<B> {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let but_column = |column: usize| {
            let squares = (0..width * height).filter(|square| square % width != column);
            squares.fold(B::empty(0), |set, square| set.or(&B::of(square)))
        };
        Self {
            width,
            height,
            all: but_column(width),
            has_left: but_column(0),
            has_right: but_column(width - 1),
        }
    }

    /// Every square moved one step. Those that leave by the bottom stay until the set is masked.
    #[inline(always)]
    pub(super) fn shift(&self, set: B, direction: Direction) -> B {
        match direction {
            Direction::Up => set.lowered(self.width),
            Direction::Down => set.raised(self.width),
            Direction::Left => set.and(&self.has_left).lowered(1),
            Direction::Right => set.and(&self.has_right).raised(1),
        }
    }

    #[inline(always)]
    pub(super) fn around(&self, set: B) -> B {
        Direction::ALL.iter().fold(B::empty(0), |all, &direction| all.or(&self.shift(set, direction)))
    }

    /// The squares of `open` that can be walked to from `set`.
    #[inline]
    pub(super) fn flood(&self, mut set: B, open: B) -> B {
        loop {
            let grown = self.around(set).and(&open).or(&set);
            if grown.same(&set) {
                return set;
            }
            set = grown;
        }
    }

    /// The next square, which must be on the grid.
    #[inline(always)]
    pub(super) fn next(&self, square: Square, direction: Direction) -> Square {
        match direction {
            Direction::Up => square - self.width,
            Direction::Down => square + self.width,
            Direction::Left => square - 1,
            Direction::Right => square + 1,
        }
    }

    pub(super) fn cell(&self, square: Square) -> Cell {
        Cell::new(square / self.width, square % self.width)
    }
}

impl<B: Set> Room<B> {
    pub(super) fn is_connected(&self) -> bool {
        self.floor.first().is_some_and(|first| self.grid.flood(B::of(first), self.floor).same(&self.floor))
    }

    /// The squares from which one push takes a box into `set`, wherever the player is.
    fn pulled(&self, set: B) -> B {
        Direction::ALL.iter().fold(B::empty(0), |all, &direction| {
            let space = self.floor.and(&self.grid.shift(self.floor, direction.opposite()));
            all.or(&self.grid.shift(set, direction).and(&space))
        })
    }

    /// The squares from which a lone box could be pushed to a goal.
    pub(super) fn live(&self) -> B {
        self.rings().last().unwrap_or(self.goals)
    }

    /// The squares within 0, 1, 2... pushes of a goal, for a player who can stand anywhere.
    pub(super) fn rings(&self) -> impl Iterator<Item = B> {
        std::iter::successors(Some(self.goals), |near| {
            Some(self.pulled(*near).or(near)).filter(|more| more != near)
        })
    }

    /// The squares that the player can walk to.
    pub(super) fn region(&self, position: Start<B>) -> B {
        self.grid.flood(B::of(position.player), self.floor.minus(&position.boxes))
    }

    /// The position after a step, if that is legal.
    pub(super) fn step(&self, from: Start<B>, direction: Direction) -> Option<Start<B>> {
        let ahead = self.grid.shift(B::of(from.player), direction).and(&self.floor);
        let player = ahead.first()?;
        if !from.boxes.has(player) {
            return Some(Start { player, ..from });
        }
        let beyond = self.grid.shift(ahead, direction).and(&self.floor).minus(&from.boxes).first()?;
        Some(Start { boxes: from.boxes.moved(player, beyond), player })
    }

    /// The squares that the player and the boxes touch in a solution.
    pub(super) fn trodden(&self, mut player: Square, solution: impl IntoIterator<Item = Direction>) -> B {
        let mut trodden = self.goals.or(&B::of(player));
        for direction in solution {
            player = self.grid.next(player, direction);
            trodden.insert(player);
        }
        trodden
    }

    pub(super) fn styled(&self, style: Style, trodden: B) -> Self {
        if style == Style::Tight { self.trimmed(trodden) } else { *self }
    }

    /// The room with its idle floor walled up, but for squares that complete a 2 x 2 block.
    ///
    /// A wall makes no new solution, so one that keeps to `trodden` and was optimal stays optimal.
    fn trimmed(&self, trodden: B) -> Self {
        let mut floor = trodden;
        for vertical in [Direction::Up, Direction::Down] {
            let shifted = self.grid.shift(trodden, vertical);
            for sideways in [Direction::Left, Direction::Right] {
                floor = floor.or(&shifted.and(&self.grid.shift(shifted.and(&trodden), sideways)));
            }
        }
        Self { floor: floor.and(&self.floor), ..*self }
    }

    /// Whether the player starts on floor that is there only to lengthen the walk to the first push.
    pub(super) fn has_idle_tail(&self, start: Start<B>, solution: &[Direction]) -> bool {
        let (mut player, mut rest) = (start.player, solution);
        while let [step, later @ ..] = rest
            && !start.boxes.has(self.grid.next(player, *step))
        {
            (player, rest) = (self.grid.next(player, *step), later);
        }
        !self.trimmed(self.trodden(player, rest.iter().copied())).floor.has(start.player)
    }

    /// The top left and bottom right of the rectangle round the floor.
    pub(super) fn corners(&self) -> (Cell, Cell) {
        let (mut first, mut last) = (Cell::new(self.grid.height, self.grid.width), Cell::new(0, 0));
        for Cell { row, column } in self.floor.squares().map(|square| self.grid.cell(square)) {
            first = Cell::new(first.row.min(row), first.column.min(column));
            last = Cell::new(row, last.column.max(column));
        }
        (first, last)
    }

    /// The level, with the room in the middle of the grid and `margin` rings of wall round that.
    pub(super) fn level(&self, start: Start<B>, margin: usize) -> Level {
        let (Grid { width, height, .. }, (first, last)) = (self.grid, self.corners());
        let top = margin + (height - 1 - (last.row - first.row)) / 2;
        let left = margin + (width - 1 - (last.column - first.column)) / 2;
        let place = |square| {
            let Cell { row, column } = self.grid.cell(square);
            Cell::new(row - first.row + top, column - first.column + left)
        };
        let (width, height) = (width + 2 * margin, height + 2 * margin);
        let mut walls = vec![true; width * height];
        self.floor.squares().map(place).for_each(|cell| walls[cell.row * width + cell.column] = false);
        let is_wall = |cell: Cell| walls[cell.row * width + cell.column];
        let (boxes, goals) = (start.boxes.squares().map(place), self.goals.squares().map(place));
        Level::new(width, height, is_wall, boxes, goals, place(start.player))
            .expect("the pieces are on floor")
    }
}
