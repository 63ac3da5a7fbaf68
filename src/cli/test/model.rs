//! A one-box program with a mistake built in.

use std::collections::{HashSet, VecDeque};
use std::slice;

use minpush::Cell;

use super::grid::{BOX, FLOOR, GOAL, Grid, PLAYER, WALL};
use super::mistakes::Mistake::{self, *};
use super::mistakes::{Checks, Edges, Outside, SLIDE, STAND, WALK};

/// The program's array holds the largest board with a ring round it.
const SIDE: usize = 22;
/// The orders in which a program can try the four directions.
const ORDERS: usize = 24;

/// A place in the array.
type Square = usize;

/// When a search marks a state as visited.
#[derive(Clone, Copy, PartialEq)]
enum Marking {
    Entry,
    EntryButNotStart,
    Exit,
}

struct Model {
    mistake: Mistake,
    order: [usize; 4],
    marking: Marking,
    width: usize,
    height: usize,
    letters: [u8; SIDE * SIDE],
    /// The box's square, and the player's unless the mistake leaves it out.
    visited: HashSet<(Square, Square)>,
    last_answer: i64,
}

impl Mistake {
    /// How many ways to write the program give different answers. They differ in how they break ties.
    pub fn variants(self) -> usize {
        match self {
            Revisit | StaleVisited => 3 * ORDERS,
            PushesOfLeastMoves => ORDERS,
            _ => 1,
        }
    }

    /// What one variant of the program prints in a run on these cases.
    pub fn answers(self, variant: usize, cases: &[Grid]) -> impl Iterator<Item = i64> {
        let (mut unused, mut choices) = (vec![0, 1, 2, 3], variant);
        let order = [4, 3, 2, 1].map(|count| {
            let way = unused.remove(choices % count);
            choices /= count;
            way
        });
        let mut model = Model {
            mistake: self,
            order,
            marking: [Marking::Entry, Marking::EntryButNotStart, Marking::Exit][variant / ORDERS],
            width: 0,
            height: 0,
            letters: [FLOOR; SIDE * SIDE],
            visited: HashSet::new(),
            last_answer: -1,
        };
        cases.iter().map(move |grid| {
            model.last_answer = model.answer(grid);
            model.last_answer
        })
    }

    /// What the first variant prints for a case on its own.
    pub fn answer(self, grid: &Grid) -> i64 {
        self.answers(0, slice::from_ref(grid)).sum()
    }
}

fn square(cell: Cell) -> Square {
    (cell.row + 1) * SIDE + cell.column + 1
}

impl Model {
    fn answer(&mut self, grid: &Grid) -> i64 {
        match (self.mistake, grid.answer()) {
            (SwappedInReading, _) => Grid { width: grid.height(), ..grid.clone() }.answer(),
            (PrintsMovesOfLeastPushes, _) => grid.solution().map_or(-1, |best| best.moves() as i64),
            (NoSolution(count), -1) => count,
            (OffBy(slip), right @ 0..) => right + slip,
            (StaleAnswer | StaleBest, -1) => self.last_answer,
            (StaleBest, right) if self.last_answer >= 0 => right.min(self.last_answer),
            (NoSolution(_) | OffBy(_) | StaleAnswer | StaleBest | ExtraMoves, right) => right,
            _ => {
                self.read(grid);
                let [player, the_box, goal] = [PLAYER, BOX, GOAL].map(|piece| square(grid.find(piece)));
                match self.mistake {
                    PrintsLeastMoves => self.by_moves(player, the_box, goal).map(|(moves, _)| moves),
                    PushesOfLeastMoves => self.by_moves(player, the_box, goal).map(|(_, pushes)| pushes),
                    _ => self.by_pushes(player, the_box, goal),
                }
                .unwrap_or(-1)
            }
        }
    }

    fn read(&mut self, grid: &Grid) {
        match self.mistake {
            PastEdge(.., Outside::Leftovers) | SwappedInBounds(_, Outside::Leftovers) | StaleWalls => {}
            SwappedInBounds(_, Outside::Wall) => self.letters.fill(WALL),
            _ => self.letters.fill(FLOOR),
        }
        if self.mistake != StaleVisited {
            self.visited.clear();
        }
        (self.width, self.height) = (grid.width, grid.height());
        for (index, &letter) in grid.letters.iter().enumerate() {
            let entry = &mut self.letters[square(Cell::new(index / grid.width, index % grid.width))];
            *entry = if self.mistake == StaleWalls && *entry == WALL { WALL } else { letter };
        }
    }

    /// The next square in the way with this place in `Direction::ALL`, if the program's check lets it through.
    fn step(&self, from: Square, way: usize, check: Checks) -> Option<Square> {
        let (mut row, mut column) = (from / SIDE, from % SIDE);
        match way {
            0 => row = row.checked_sub(1)?,
            1 => row += 1,
            2 => column = column.checked_sub(1)?,
            _ => column += 1,
        }
        // The first and last rows and columns that pass, in the order of the ways.
        let mut bounds = [1, self.height, 1, self.width];
        let mut widen = |edges: Edges, by: isize| {
            for (edge, outward) in [-1, 1, -1, 1].into_iter().enumerate() {
                bounds[edge] =
                    bounds[edge].saturating_add_signed(isize::from(edges >> edge & 1) * outward * by);
            }
        };
        match self.mistake {
            PastEdge(edges, checks, _) if checks & check != 0 => widen(edges, 1),
            ShortOfEdge(edges, checks) if checks & check != 0 => widen(edges, -1),
            SwappedInBounds(checks, _) if checks & check != 0 => bounds.swap(1, 3),
            NegativeIndex if row == 0 => row = self.height,
            NegativeIndex if column == 0 => column = self.width,
            RowsJoined if column == 0 => (row, column) = (row - 1, self.width),
            RowsJoined if column > self.width => (row, column) = (row + 1, 1),
            _ => {}
        }
        let is_within = (bounds[0]..=bounds[1]).contains(&row) && (bounds[2]..=bounds[3]).contains(&column);
        let to = is_within.then_some(row * SIDE + column)?;
        let is_blocked =
            matches!(self.mistake, Blocked(it, checks) if it == self.letters[to] && checks & check != 0);
        (self.letters[to] != WALL && !is_blocked).then_some(to)
    }

    fn region(&self, player: Square, the_box: Square) -> [bool; SIDE * SIDE] {
        let (mut is_reached, mut stack) = ([matches!(self.mistake, NoWalk); SIDE * SIDE], vec![player]);
        while let Some(from) = stack.pop() {
            if !std::mem::replace(&mut is_reached[from], true) {
                let beside = (0..4).filter_map(|way| self.step(from, way, WALK));
                stack.extend(beside.filter(|&to| to != the_box || self.mistake == WalkThrough));
            }
        }
        is_reached
    }

    fn by_pushes(&mut self, player: Square, the_box: Square, goal: Square) -> Option<i64> {
        let mistake = self.mistake;
        let key = |the_box, player| (the_box, if mistake == Revisit { 0 } else { player });
        let distance = |to: Square| (to / SIDE).abs_diff(goal / SIDE) + (to % SIDE).abs_diff(goal % SIDE);
        let (mut queue, mut queued) = (VecDeque::from([(player, the_box, 0)]), HashSet::new());
        if self.marking == Marking::Entry {
            self.visited.insert(key(the_box, player));
        }
        while let Some((player, the_box, pushes)) = queue.pop_front() {
            if the_box == goal {
                return Some(pushes);
            }
            if self.marking == Marking::Exit {
                self.visited.insert(key(the_box, player));
            }
            let region = self.region(player, the_box);
            for way in self.order {
                let Some(to) = self.step(the_box, way, SLIDE) else { continue };
                let can_push = self.step(the_box, way ^ 1, STAND).is_some_and(|behind| region[behind]);
                let is_new = !self.visited.contains(&key(to, the_box));
                let is_shunned = mistake == PushAway && distance(to) > distance(the_box);
                if (can_push || mistake == NoPlayer) && is_new && !is_shunned {
                    let marks = if self.marking == Marking::Exit { &mut queued } else { &mut self.visited };
                    if marks.insert(if self.marking == Marking::Exit {
                        (to, the_box)
                    } else {
                        key(to, the_box)
                    }) {
                        queue.push_back((the_box, to, pushes + 1));
                    }
                }
            }
        }
        None
    }

    /// The moves and pushes of the first solution that a search over single steps finds.
    fn by_moves(&mut self, player: Square, the_box: Square, goal: Square) -> Option<(i64, i64)> {
        let mut queue = VecDeque::from([(player, the_box, 0, 0)]);
        while let Some((player, the_box, moves, pushes)) = queue.pop_front() {
            if the_box == goal {
                return Some((moves, pushes));
            }
            for way in self.order {
                let Some(next) = self.step(player, way, WALK) else { continue };
                let to = if next == the_box { self.step(the_box, way, SLIDE) } else { Some(the_box) };
                if let Some(to) = to.filter(|&to| self.visited.insert((to, next))) {
                    queue.push_back((next, to, moves + 1, pushes + i64::from(to != the_box)));
                }
            }
        }
        None
    }
}
