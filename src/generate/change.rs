//! What an edit did to a level.

use std::fmt;

use crate::level::Cell;

/// One difference between a level and an edit of it. It prints as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// This cell has become a wall.
    AddWall(Cell),
    /// This wall has become floor.
    RemoveWall(Cell),
    /// This cell, which lay outside the walls or beyond the board, has become floor.
    AddFloor(Cell),
    /// A box has gone from the first cell to the second.
    MoveBox(Cell, Cell),
    /// A goal has gone from the first cell to the second.
    MoveGoal(Cell, Cell),
    /// The player starts on the second cell in place of the first.
    MovePlayer(Cell, Cell),
}

impl Change {
    /// Its kind, as the JSON output spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::AddWall(_) => "add_wall",
            Self::RemoveWall(_) => "remove_wall",
            Self::AddFloor(_) => "add_floor",
            Self::MoveBox(..) => "move_box",
            Self::MoveGoal(..) => "move_goal",
            Self::MovePlayer(..) => "move_player",
        }
    }

    /// The cell that it concerns, and where the piece on that has gone.
    pub fn cells(self) -> (Cell, Option<Cell>) {
        match self {
            Self::AddWall(cell) | Self::RemoveWall(cell) | Self::AddFloor(cell) => (cell, None),
            Self::MoveBox(from, to) | Self::MoveGoal(from, to) | Self::MovePlayer(from, to) => {
                (from, Some(to))
            }
        }
    }

    /// The change that takes this one back.
    pub(super) fn undone(self) -> Self {
        match self {
            Self::AddWall(cell) => Self::RemoveWall(cell),
            Self::RemoveWall(cell) | Self::AddFloor(cell) => Self::AddWall(cell),
            Self::MoveBox(from, to) => Self::MoveBox(to, from),
            Self::MoveGoal(from, to) => Self::MoveGoal(to, from),
            Self::MovePlayer(from, to) => Self::MovePlayer(to, from),
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AddWall(cell) => write!(f, "added a wall at {cell}"),
            Self::RemoveWall(cell) => write!(f, "removed the wall at {cell}"),
            Self::AddFloor(cell) => write!(f, "added floor at {cell}"),
            Self::MoveBox(from, to) => write!(f, "moved the box at {from} to {to}"),
            Self::MoveGoal(from, to) => write!(f, "moved the goal at {from} to {to}"),
            Self::MovePlayer(from, to) => write!(f, "moved the player from {from} to {to}"),
        }
    }
}
