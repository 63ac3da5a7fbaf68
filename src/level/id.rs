//! What is left of a level when its orientation and surroundings are taken away.

use std::collections::VecDeque;
use std::hash::Hasher;

use super::{Cell, Direction, Level};

/// What a cell can be, as bits. A cell with none is a wall or as good as one.
const FLOOR: u8 = 1;
const REGION: u8 = 2;
const BOX: u8 = 4;
const GOAL: u8 = 8;

impl Level {
    /// A hash that is equal for levels that differ only by turning, mirroring, what lies outside the walls,
    /// or where in its region the player stands. It is the same on every machine and in every release.
    ///
    /// Such levels have the same least pushes, but their least moves may differ.
    ///
    /// ```
    /// let id = |text: &str| text.parse().map(|level: minpush::Level| level.id());
    /// assert_eq!(id("@ $.")?, id("######\n#.$@ #\n######")?);
    /// assert_ne!(id("@ $.")?, id("  $+")?);
    /// # Ok::<(), minpush::InvalidLevel>(())
    /// ```
    pub fn id(&self) -> u64 {
        self.hash_of(&self.marks())
    }

    /// Like [`Self::id`], but of the walls and goals alone.
    pub(crate) fn room_id(&self) -> u64 {
        self.hash_of(&self.marks().iter().map(|mark| mark & (FLOOR | GOAL)).collect::<Vec<_>>())
    }

    fn hash_of(&self, marks: &[u8]) -> u64 {
        let (mut first, mut last) = (self.player, self.player);
        for (row, line) in marks.chunks(self.width()).enumerate() {
            let mut marked = (0..line.len()).filter(|&column| line[column] != 0);
            let Some(left) = marked.next() else { continue };
            first = Cell::new(first.row.min(row), first.column.min(left));
            last = Cell::new(last.row.max(row), last.column.max(marked.next_back().unwrap_or(left)));
        }
        // An axis lists the offsets of the rows or of the columns, in either order.
        let both_ways = |axis: Vec<usize>| [axis.iter().rev().copied().collect(), axis];
        let rows = both_ways((first.row..=last.row).map(|row| row * self.width()).collect());
        let columns = both_ways((first.column..=last.column).collect());
        let pairs = rows.iter().flat_map(|rows| columns.iter().map(move |columns| (rows, columns)));
        let mut line = Vec::new();
        let hash = |(outer, inner): (&Vec<usize>, &Vec<usize>)| {
            let mut hasher = twox_hash::XxHash64::with_seed(inner.len() as u64);
            for start in outer {
                line.clear();
                line.extend(inner.iter().map(|offset| marks[start + offset]));
                hasher.write(&line);
            }
            hasher.finish()
        };
        pairs.flat_map(|(one, other)| [(one, other), (other, one)]).map(hash).fold(u64::MAX, u64::min)
    }

    fn marks(&self) -> Vec<u8> {
        let index = |cell: Cell| cell.row * self.width() + cell.column;
        let mut marks = vec![0; self.width() * self.height()];
        self.boxes.iter().for_each(|&cell| marks[index(cell)] |= BOX);
        for (mark, obstacle) in [(FLOOR, 0), (REGION, BOX)] {
            marks[index(self.player)] |= mark;
            let mut queue = VecDeque::from([self.player]);
            while let Some(cell) = queue.pop_front() {
                for next in Direction::ALL.into_iter().filter_map(|way| self.floor_beside(cell, way)) {
                    if marks[index(next)] & (mark | obstacle) == 0 {
                        marks[index(next)] |= mark;
                        queue.push_back(next);
                    }
                }
            }
        }
        // Beyond the walls only a box off a goal matters: it makes the level unsolvable.
        for &goal in &self.goals {
            let mark = &mut marks[index(goal)];
            *mark = if *mark & FLOOR == 0 { 0 } else { *mark | GOAL };
        }
        marks
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::search::Objective;
    use crate::testing::exhaustive;
    use crate::testing::random::{Random, turned};

    fn id(text: &str) -> u64 {
        text.parse::<Level>().unwrap().id()
    }

    #[test]
    fn turning_walling_and_walking_keep_the_id() {
        let mut random = Random(1);
        for index in 0..300 {
            let level = random.level(8, 1 + index % 4);
            let shift = |cell: &Cell| Cell::new(cell.row + 2, cell.column + 1);
            let is_wall = |Cell { row, column }| {
                row > 0 && (row < 2 || column < 1 || level.is_wall(Cell::new(row - 2, column - 1)))
            };
            let walk = level.floor_beside(level.player(), Direction::ALL[index / 4 % 4]);
            let player = shift(&walk.filter(|&cell| !level.is_box(cell)).unwrap_or(level.player()));
            let (boxes, goals) = (level.boxes().iter().map(shift), level.goals().iter().map(shift));
            let walled = Level::new(level.width() + 3, level.height() + 3, is_wall, boxes, goals, player);
            let walled = walled.unwrap();
            (0..8).for_each(|symmetry| assert_eq!(turned(&walled, symmetry).id(), level.id(), "{level}"));
        }
    }

    #[test]
    fn levels_with_one_id_have_one_answer() {
        let (mut random, mut answers) = (Random(2), HashMap::new());
        for index in 0..3000 {
            let level = random.level(4, 1 + index % 2);
            let pushes = exhaustive::best(&level, Objective::Pushes).map(|solution| solution.pushes());
            assert_eq!(*answers.entry(level.id()).or_insert(pushes), pushes, "{level}");
        }
        assert!((1500..3000).contains(&answers.len()), "{} ids", answers.len());
    }

    #[test]
    fn only_what_affects_play_counts() {
        assert_eq!(id("@$.#* ."), id("@$."));
        for other in ["@$.#$.", "@$. ", " $+", "@.$", "@$\n#."] {
            assert_ne!(id(other), id("@$."), "{other}");
        }
    }

    #[test]
    fn the_id_never_changes() {
        assert_eq!(format!("{:016x}", id("#@ $ .#\n# *   #")), "163d4493568e9acf");
    }
}
