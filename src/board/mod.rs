//! A level compiled for search.
//!
//! Squares are numbered row by row over the floor's bounding box, turned so that rows are the shorter
//! side, with one column of wall in front of each row. Square 0 is thus a wall, and stands for every wall.

mod bits;
mod compile;
mod distances;
mod game;
mod groups;
mod journeys;
mod parts;
mod rings;
mod sides;
#[cfg(test)]
mod tests;
mod walk;
mod wide;

pub(crate) use bits::{Bits, Width, with_bits};
pub(crate) use compile::NotSearched;
pub(crate) use distances::{Distances, FAR};
pub(crate) use game::{Game, State};
pub(crate) use journeys::{Journey, Journeys};
pub(crate) use parts::{Excerpt, Parts};
pub(crate) use sides::{Sides, Slot};
pub(crate) use wide::Wide;

use crate::level::Cell;

/// The number of a square.
pub(crate) type Square = usize;
/// What [`Board::next`] gives for a wall.
pub(crate) const WALL: Square = 0;

/// A stable sort, compiled once. A copy for each caller and width would swell the WebAssembly module.
pub(crate) fn sort_squares(squares: &mut [Square], key: &dyn Fn(Square) -> i64) {
    squares.sort_by_key(|&square| key(square));
}

/// A direction on the compiled board: up, down, left or right.
pub(crate) type Heading = usize;
pub(crate) const HEADINGS: [Heading; 4] = [0, 1, 2, 3];

pub(crate) const fn opposite(heading: Heading) -> Heading {
    heading ^ 1
}

/// Whether a search pushes from the start or pulls from the solved board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Way {
    Forward,
    Backward,
}

impl Way {
    pub(crate) fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }

    /// The side of the box that the player is on, before and after moving it in `heading`.
    /// The same function takes a side to the heading.
    pub(crate) fn side(self, heading: Heading) -> Heading {
        if self == Self::Forward { opposite(heading) } else { heading }
    }
}

/// One box moving one square: a push, or in a backward search a pull.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Push(u32);

impl Push {
    pub(crate) fn new(from: Square, heading: Heading) -> Self {
        Self((from << 2 | heading) as u32)
    }

    /// Where the box stands before.
    pub(crate) fn from(self) -> Square {
        self.0 as usize >> 2
    }

    pub(crate) fn heading(self) -> Heading {
        self.0 as usize & 3
    }
}

/// The floor that the player can ever reach, and what stands on it. Decoration is gone.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// The distance between a square and the one below it.
    pub(crate) stride: usize,
    pub(crate) boxes: Vec<Square>,
    pub(crate) goals: Vec<Square>,
    pub(crate) player: Square,
    /// Squares that the player must be able to walk to at the end. Only a part of a level has any.
    pub(crate) exits: Vec<Square>,
    pub(crate) floor: Vec<Square>,
    pub(crate) sides: Sides,
    neighbours: Vec<[u32; 4]>,
    /// For each square, a bit a heading: the pushes that may not be made. Only a restricted level has any.
    barred: Vec<u8>,
    /// The level's cell at square 1.
    corner: Cell,
    transposed: bool,
}

impl Board {
    /// One more than the highest square.
    pub(crate) fn square_count(&self) -> usize {
        self.neighbours.len()
    }

    /// The adjacent floor square, or [`WALL`]. A wall's neighbours are all walls.
    #[inline]
    pub(crate) fn next(&self, square: Square, heading: Heading) -> Square {
        self.neighbours[square][heading & 3] as Square
    }

    /// The board on which these pushes may not be made.
    pub(crate) fn barring(&self, pushes: Vec<Push>) -> Self {
        let mut barred = vec![0; self.square_count()];
        pushes.into_iter().for_each(|push| barred[push.from()] |= 1 << push.heading());
        Self { barred, ..self.clone() }
    }

    /// The part of the board on the open squares, which must be connected and hold `root`. Its pieces are this board's.
    pub(crate) fn within(&self, is_open: &dyn Fn(Square) -> bool, root: Square) -> Self {
        let floor: Vec<Square> = self.floor.iter().copied().filter(|&square| is_open(square)).collect();
        let mut neighbours = vec![[WALL as u32; 4]; self.square_count()];
        for &square in &floor {
            neighbours[square] =
                self.neighbours[square].map(|next| if is_open(next as Square) { next } else { 0 });
        }
        Self { sides: Sides::new(&neighbours, root), floor, neighbours, ..self.clone() }
    }

    /// Where the boxes of a search in `way` must end, and backward a square that the player must then reach.
    pub(crate) fn targets(&self, way: Way) -> (&[Square], Option<Square>) {
        match way {
            Way::Forward => (&self.goals, None),
            Way::Backward => (&self.boxes, Some(self.player)),
        }
    }

    /// Whether it is a whole level, with no exits to keep open and no push barred.
    pub(crate) fn is_plain(&self) -> bool {
        self.exits.is_empty() && self.barred.is_empty()
    }

    /// Whether the board bars a move of a search in `way`.
    #[inline]
    pub(crate) fn bars(&self, way: Way, from: Square, heading: Heading) -> bool {
        !self.barred.is_empty()
            && match way {
                Way::Forward => self.barred[from] >> heading & 1 == 1,
                Way::Backward => self.barred[self.next(from, heading)] >> opposite(heading) & 1 == 1,
            }
    }

    /// Where the box stands after the push.
    #[inline]
    pub(crate) fn destination(&self, push: Push) -> Square {
        self.next(push.from(), push.heading())
    }

    /// The box's slots before and after a push. One of them is 0 if a wall is in the way.
    pub(crate) fn slots_of_push(&self, push: Push) -> (Slot, Slot) {
        let side = opposite(push.heading());
        (self.sides.beside(push.from(), side), self.sides.beside(self.destination(push), side))
    }

    /// The slots of the boxes at the start.
    pub(crate) fn start_slots(&self) -> impl Iterator<Item = Slot> + Clone {
        self.boxes.iter().map(|&square| self.sides.slot(square, self.player))
    }

    /// The steps between two squares if there were no walls.
    #[inline]
    pub(crate) fn manhattan(&self, a: Square, b: Square) -> usize {
        let (a, b, stride) = (a as u32, b as u32, self.stride as u32);
        ((a / stride).abs_diff(b / stride) + (a % stride).abs_diff(b % stride)) as usize
    }

    /// Spare goals void parity and leave no single solved board to pull from.
    pub(crate) fn has_spare_goals(&self) -> bool {
        self.goals.len() > self.boxes.len()
    }

    /// The least number from `pushes` up that a solution can have.
    ///
    /// Each push changes the checkerboard colour of one box, so without spare goals all solutions have one parity.
    pub(crate) fn rounded_to_parity(&self, pushes: u64) -> u64 {
        if self.has_spare_goals() {
            return pushes;
        }
        let colour = |&square: &Square| (square / self.stride + square % self.stride) as u64;
        pushes + (pushes + self.boxes.iter().chain(&self.goals).map(colour).sum::<u64>()) % 2
    }

    /// The moves of a search in `way`, in the order played, as pushes in the order of the real game.
    pub(crate) fn as_pushes(&self, way: Way, mut moves: Vec<Push>) -> Vec<Push> {
        if way == Way::Backward {
            moves.reverse();
            for pull in &mut moves {
                *pull = Push::new(self.destination(*pull), opposite(pull.heading()));
            }
        }
        moves
    }

    /// The pushes of a solution, from the moves of a search in `way` and those of one that it met.
    pub(crate) fn joined(&self, way: Way, ours: Vec<Push>, theirs: Vec<Push>) -> Vec<Push> {
        let (mut pushes, pulls) = if way == Way::Forward { (ours, theirs) } else { (theirs, ours) };
        pushes.extend(self.as_pushes(Way::Backward, pulls));
        pushes
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.neighbours[..]) + size_of_val(&self.floor[..]) + self.sides.memory()
    }
}
