//! A solution carried over to a copy of its level that is turned, mirrored or otherwise drawn differently.

use super::Position;
use crate::level::{BitGrid, Cell, Direction, Level, Solution};

/// One of the eight ways to turn and mirror: bit 0 flips the rows, bit 1 the columns, and bit 2 then transposes.
#[derive(Clone, Copy)]
struct Symmetry(u8);

impl Symmetry {
    fn direction(self, direction: Direction) -> Direction {
        let is_vertical = matches!(direction, Direction::Up | Direction::Down);
        let flipped =
            if self.0 & if is_vertical { 1 } else { 2 } == 0 { direction } else { direction.opposite() };
        match flipped {
            _ if self.0 & 4 == 0 => flipped,
            Direction::Up => Direction::Left,
            Direction::Left => Direction::Up,
            Direction::Down => Direction::Right,
            Direction::Right => Direction::Down,
        }
    }

    /// Where a cell of the rectangle from `first` to `last` lands, if the turned rectangle starts at `corner`.
    fn cell(self, cell: Cell, (first, last): (Cell, Cell), corner: Cell) -> Cell {
        let row = if self.0 & 1 == 0 { cell.row - first.row } else { last.row - cell.row };
        let column = if self.0 & 2 == 0 { cell.column - first.column } else { last.column - cell.column };
        let (row, column) = if self.0 & 4 == 0 { (row, column) } else { (column, row) };
        Cell::new(corner.row + row, corner.column + column)
    }
}

impl Level {
    /// The solution of `other` as one of this level, if the two have the same [`id`](Self::id).
    ///
    /// The pushes stay the same. The walk to the first is made anew if the player starts elsewhere.
    ///
    /// ```
    /// let (mine, other): (minpush::Level, minpush::Level) = ("#.$ @#".parse()?, " @$.".parse()?);
    /// let solution = other.replay([minpush::Direction::Right])?;
    /// assert_eq!(mine.adopt(&other, &solution).unwrap().as_str(), "lL");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn adopt(&self, other: &Self, solution: &Solution) -> Option<Solution> {
        let walk = solution.as_str().bytes().take_while(u8::is_ascii_lowercase).count();
        let before_push = solution
            .directions()
            .take(walk)
            .try_fold(other.player(), |cell, way| other.floor_beside(cell, way))?;
        let (rectangle, (corner, _), position) = (other.room(), self.room(), Position::new(self.clone()));
        let turn = |symmetry: Symmetry| {
            let turned = || solution.directions().map(move |direction| symmetry.direction(direction));
            if symmetry.cell(other.player(), rectangle, corner) == self.player() {
                return self.replay(turned()).ok();
            }
            let new_walk = position.moves_to(symmetry.cell(before_push, rectangle, corner))?;
            self.replay(new_walk.into_iter().chain(turned().skip(walk))).ok()
        };
        (0..8).map(Symmetry).filter_map(turn).min_by_key(Solution::moves)
    }

    /// The corners of the least rectangle round the floor that walls do not cut off from the player.
    fn room(&self) -> (Cell, Cell) {
        let mut seen = BitGrid::new(self.width(), self.height());
        let (mut stack, mut first, mut last) = (vec![self.player()], self.player(), self.player());
        while let Some(cell) = stack.pop() {
            if !seen.contains(cell) {
                seen.insert(cell);
                first = Cell::new(first.row.min(cell.row), first.column.min(cell.column));
                last = Cell::new(last.row.max(cell.row), last.column.max(cell.column));
                stack.extend(Direction::ALL.into_iter().filter_map(|way| self.floor_beside(cell, way)));
            }
        }
        (first, last)
    }
}

#[cfg(test)]
mod tests {
    use crate::search::Objective;
    use crate::testing::exhaustive;
    use crate::testing::random::{Random, turned};

    #[test]
    fn a_solution_fits_every_turned_and_mirrored_copy() {
        let (mut random, mut solved) = (Random(3), 0);
        while solved < 20 {
            let level = random.level(5, 1 + solved % 2);
            let Some(solution) = exhaustive::best(&level, Objective::Moves) else { continue };
            for symmetry in 0..8 {
                let adopted = turned(&level, symmetry).adopt(&level, &solution).unwrap();
                assert_eq!(
                    (adopted.pushes(), adopted.moves()),
                    (solution.pushes(), solution.moves()),
                    "{level}"
                );
            }
            solved += 1;
        }
    }
}
