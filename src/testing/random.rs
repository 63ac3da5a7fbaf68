//! Seeded random levels, and the eight symmetries of a level.

use crate::level::{Cell, Direction, Level};

/// SplitMix64.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    fn sample(&mut self, cells: &[Cell], count: usize) -> Vec<Cell> {
        let mut rest = cells.to_vec();
        (0..count).map(|_| rest.swap_remove(self.below(rest.len()))).collect()
    }

    /// A level with sides from 3 to `max_side`. Most are solvable, and a quarter have spare goals.
    pub(crate) fn level(&mut self, max_side: usize, box_count: usize) -> Level {
        self.shuffled_level(3..max_side + 1, box_count, 60 * max_side)
    }

    /// The same with sides from 5, and the boxes pulled farther, so that they are in each other's way.
    pub(crate) fn crowded_level(&mut self, max_side: usize, box_count: usize) -> Level {
        self.shuffled_level(5..max_side + 1, box_count, 600 * max_side)
    }

    fn shuffled_level(&mut self, sides: std::ops::Range<usize>, box_count: usize, steps: usize) -> Level {
        loop {
            let (width, height) =
                (sides.start + self.below(sides.len()), sides.start + self.below(sides.len()));
            let wall_percent = 5 + self.below(25);
            let cells = (0..width * height).map(|index| Cell::new(index / width, index % width));
            let floor: Vec<Cell> = cells.filter(|_| self.below(100) >= wall_percent).collect();
            let goal_count = box_count + if self.below(4) == 0 { 1 + self.below(2) } else { 0 };
            if floor.len() < goal_count + 3 {
                continue;
            }
            let goals = self.sample(&floor, goal_count);
            let mut boxes = goals[..box_count].to_vec();
            let free = |boxes: &[Cell]| {
                floor.iter().copied().filter(|cell| !boxes.contains(cell)).collect::<Vec<_>>()
            };
            let mut player = self.sample(&free(&boxes), 1)[0];
            for _ in 0..self.below(steps) {
                player = self.pull(&floor, &mut boxes, player);
            }
            // Displacing a piece makes the level a toss-up.
            match self.below(6) {
                0 => player = self.sample(&free(&boxes), 1)[0],
                1 => {
                    boxes[0] =
                        Some(self.sample(&free(&boxes), 1)[0]).filter(|&to| to != player).unwrap_or(boxes[0])
                }
                _ => {}
            }
            if boxes.iter().all(|cell| goals.contains(cell)) && self.below(20) != 0 {
                continue;
            }
            return Level::new(width, height, |cell| !floor.contains(&cell), boxes, goals, player).unwrap();
        }
    }

    fn pull(&mut self, floor: &[Cell], boxes: &mut [Cell], player: Cell) -> Cell {
        let direction = Direction::ALL[self.below(4)];
        let next = player.step(direction).filter(|next| floor.contains(next) && !boxes.contains(next));
        let Some(next) = next else { return player };
        let behind = boxes.iter_mut().find(|cell| Some(**cell) == player.step(direction.opposite()));
        if let Some(pulled) = behind.filter(|_| self.below(4) != 0) {
            *pulled = player;
        }
        next
    }
}

/// The level turned and mirrored: `symmetry` runs from 0, the level itself, to 7.
pub(crate) fn turned(level: &Level, symmetry: usize) -> Level {
    let (width, height) = (level.width(), level.height());
    let transposed = symmetry & 4 != 0;
    let flip = |cell: Cell| {
        let row = if symmetry & 1 != 0 { height - 1 - cell.row } else { cell.row };
        Cell::new(row, if symmetry & 2 != 0 { width - 1 - cell.column } else { cell.column })
    };
    let transpose = |cell: Cell| if transposed { Cell::new(cell.column, cell.row) } else { cell };
    let map = |&cell: &Cell| transpose(flip(cell));
    let size = transpose(Cell::new(height, width));
    let is_wall = |cell| level.is_wall(flip(transpose(cell)));
    let (boxes, goals) = (level.boxes().iter().map(map), level.goals().iter().map(map));
    Level::new(size.column, size.row, is_wall, boxes, goals, map(&level.player())).unwrap()
}
