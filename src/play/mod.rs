//! What a game needs: a position to play and undo, hints, a dead-position check, and routes for a box.

mod adopt;
mod hint;
mod quick_check;
mod routes;
#[cfg(test)]
mod tests;

pub use hint::{Hint, NoHint};
pub use routes::BoxRoutes;

use crate::level::{BitGrid, Cell, Direction, Illegal, Level};
use hint::{HintLine, KeptSearch};

/// A level being played.
///
/// ```
/// use minpush::{Direction, Position};
/// use std::time::Duration;
///
/// let mut position = Position::new("#@ $ .#".parse()?);
/// position.step(Direction::Right)?;
/// position.undo();
/// while let Ok(hint) = position.hint(Duration::from_secs(1)) {
///     for direction in hint.moves {
///         position.step(direction)?;
///     }
/// }
/// assert!(position.is_solved());
/// assert_eq!(position.lurd(), "rRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    start: Level,
    player: Cell,
    boxes: Vec<Cell>,
    occupied: BitGrid,
    history: Vec<Step>,
    pushes: u64,
    plan: Option<HintLine>,
    search: KeptSearch,
}

/// One move that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step {
    /// The way the player went.
    pub direction: Direction,
    /// Whether the player pushed a box.
    pub pushed: bool,
}

impl Step {
    /// The LURD letter: a capital for a push.
    pub fn letter(self) -> char {
        if self.pushed { self.direction.letter().to_ascii_uppercase() } else { self.direction.letter() }
    }
}

impl Position {
    /// The level's starting position.
    pub fn new(level: Level) -> Self {
        let mut occupied = BitGrid::new(level.width(), level.height());
        level.boxes().iter().for_each(|&cell| occupied.insert(cell));
        let (player, boxes) = (level.player(), level.boxes().to_vec());
        let (history, search) = (Vec::new(), KeptSearch::default());
        Self { start: level, player, boxes, occupied, history, pushes: 0, plan: None, search }
    }

    /// The level as it started. It has the walls and the goals.
    pub fn start(&self) -> &Level {
        &self.start
    }

    /// A level that starts from this position.
    pub fn to_level(&self) -> Level {
        let (walls, goals) = (self.start.walls().clone(), self.start.goals().to_vec());
        Level::from_walls(walls, self.boxes.clone(), goals, self.player)
            .expect("legal moves keep a level valid")
    }

    /// Where the player is.
    pub fn player(&self) -> Cell {
        self.player
    }

    /// Where the boxes are. Each box keeps the index it has in [`Level::boxes`].
    pub fn boxes(&self) -> &[Cell] {
        &self.boxes
    }

    /// Whether a box is on the cell.
    pub fn is_box(&self, cell: Cell) -> bool {
        !self.start.is_wall(cell) && self.occupied.contains(cell)
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.boxes.iter().all(|&cell| self.start.is_goal(cell))
    }

    /// The pushes played.
    pub fn pushes(&self) -> u64 {
        self.pushes
    }

    /// The moves played, pushes included.
    pub fn moves(&self) -> u64 {
        self.history.len() as u64
    }

    /// The moves played, oldest first.
    pub fn history(&self) -> &[Step] {
        &self.history
    }

    /// The moves played as LURD letters, with capitals for pushes.
    pub fn lurd(&self) -> String {
        self.history.iter().map(|step| step.letter()).collect()
    }

    /// Plays one move. An illegal one changes nothing.
    pub fn step(&mut self, direction: Direction) -> Result<Step, Illegal> {
        let next = self.start.floor_beside(self.player, direction).ok_or(Illegal::WalksIntoWall)?;
        let step = Step { direction, pushed: self.is_box(next) };
        if step.pushed {
            let beyond = self.start.floor_beside(next, direction).ok_or(Illegal::PushesIntoWall)?;
            if self.is_box(beyond) {
                return Err(Illegal::PushesIntoBox);
            }
            self.move_box(next, beyond);
            self.pushes += 1;
            self.plan = self.plan.take().and_then(|plan| plan.after((next, direction)));
        }
        self.player = next;
        self.history.push(step);
        Ok(step)
    }

    /// Takes back the last move and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<Step> {
        let step = self.history.pop()?;
        if step.pushed {
            self.move_box(beside(self.player, step.direction), self.player);
            self.pushes -= 1;
            self.plan = self.plan.take().map(|plan| plan.before((self.player, step.direction)));
        }
        self.player = beside(self.player, step.direction.opposite());
        Some(step)
    }

    fn move_box(&mut self, from: Cell, to: Cell) {
        self.search = KeptSearch::default();
        self.occupied.remove(from);
        self.occupied.insert(to);
        *self.boxes.iter_mut().find(|cell| **cell == from).expect("an occupied cell has a box") = to;
    }

    fn is_free(&self, cell: Cell) -> bool {
        !self.start.is_wall(cell) && !self.occupied.contains(cell)
    }
}

/// A box's cell, and the way it is pushed from there.
type Push = (Cell, Direction);

/// The next cell, where the caller knows that it is on the board.
fn beside(cell: Cell, direction: Direction) -> Cell {
    cell.step(direction).expect("the cell is on the board")
}
