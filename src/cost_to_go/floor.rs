//! The cells that walls do not cut off from the player, numbered.

use crate::level::{Cell, Direction, Level};

pub(super) type Square = u32;

pub(super) struct Floor {
    width: usize,
    squares: Vec<Option<Square>>,
    cells: Vec<Cell>,
    /// In the order of [`Direction::ALL`].
    neighbours: Vec<[Square; 4]>,
}

impl Floor {
    pub(super) fn most_bytes(level: &Level) -> usize {
        (level.width() * level.height()).saturating_mul(5 * size_of::<Option<Square>>() + size_of::<Cell>())
    }

    pub(super) fn new(level: &Level) -> Self {
        let width = level.width();
        let mut squares = vec![None; width * level.height()];
        let mut number = |cell: Cell, cells: &mut Vec<Cell>| {
            *squares[cell.row * width + cell.column].get_or_insert_with(|| {
                cells.push(cell);
                cells.len() as Square - 1
            })
        };
        let (mut cells, mut neighbours) = (Vec::new(), Vec::new());
        number(level.player(), &mut cells);
        while let Some(&cell) = cells.get(neighbours.len()) {
            let beside = |direction| Some(number(level.floor_beside(cell, direction)?, &mut cells));
            neighbours.push(Direction::ALL.map(beside).map(|square| square.unwrap_or(Square::MAX)));
        }
        let wall = cells.len() as Square;
        neighbours.as_flattened_mut().iter_mut().for_each(|square| *square = wall.min(*square));
        Self { width, squares, cells, neighbours }
    }

    pub(super) fn len(&self) -> usize {
        self.neighbours.len()
    }

    /// The square after the last, which stands for every wall.
    pub(super) fn wall(&self) -> Square {
        self.len() as Square
    }

    /// The square of a cell, unless it is a wall, cut off, or off the board.
    pub(super) fn square(&self, cell: Cell) -> Option<Square> {
        let row = self.squares.get(cell.row.checked_mul(self.width)?..)?;
        row.get(..self.width)?.get(cell.column).copied()?
    }

    pub(super) fn cell(&self, square: Square) -> Cell {
        self.cells[square as usize]
    }

    /// The squares of those cells that have one.
    pub(super) fn squares(&self, cells: &[Cell]) -> Vec<Square> {
        cells.iter().filter_map(|&cell| self.square(cell)).collect()
    }

    pub(super) fn around(&self, square: Square) -> [Square; 4] {
        self.neighbours[square as usize]
    }

    /// How many squares a box can be pulled to from the goals, if the player could jump.
    pub(super) fn count_live(&self, goals: &[Cell]) -> usize {
        let (mut is_live, mut stack) = (vec![false; self.len()], self.squares(goals));
        while let Some(square) = stack.pop() {
            if !std::mem::replace(&mut is_live[square as usize], true) {
                let has_room =
                    |&(way, to): &(usize, Square)| to != self.wall() && self.around(to)[way] != self.wall();
                stack.extend(self.around(square).into_iter().enumerate().filter(has_room).map(|(_, to)| to));
            }
        }
        is_live.into_iter().filter(|&is_live| is_live).count()
    }
}
