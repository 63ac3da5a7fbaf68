//! The replay. It shares nothing with the engines, so that it can catch their faults.

use std::fmt;

use super::{BitGrid, Direction, Level};

/// Moves that solve a level. Only [`Level::replay`] makes one, so every solution has been checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    lurd: String,
    pushes: u64,
}

/// Why moves are not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// A step breaks the rules.
    #[non_exhaustive]
    #[error("step {step} ({}) {cause}", direction.letter())]
    IllegalStep {
        /// Which step, counted from 1.
        step: u64,
        /// Its direction.
        direction: Direction,
        /// The rule it breaks.
        cause: Illegal,
    },
    /// Every step is legal, but the level is not solved after the last.
    #[non_exhaustive]
    #[error("ends unsolved, with {boxes_off_goal} {} off a goal", if *boxes_off_goal == 1 { "box" } else { "boxes" })]
    Unsolved {
        /// The boxes left off a goal.
        boxes_off_goal: usize,
    },
}

/// The rule that a step breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The player walks into a wall.
    #[error("walks into a wall")]
    WalksIntoWall,
    /// The player pushes a box into a wall.
    #[error("pushes a box into a wall")]
    PushesIntoWall,
    /// The player pushes a box into another.
    #[error("pushes a box into another box")]
    PushesIntoBox,
}

impl Solution {
    /// The most moves that a solution may have.
    pub const MAX_MOVES: u64 = 1_000_000_000;

    /// The number of pushes.
    pub fn pushes(&self) -> u64 {
        self.pushes
    }

    /// The number of moves, pushes included.
    pub fn moves(&self) -> u64 {
        self.lurd.len() as u64
    }

    /// The moves as LURD letters, with capitals for pushes.
    pub fn as_str(&self) -> &str {
        &self.lurd
    }

    /// The direction of each move.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + '_ {
        self.lurd.chars().filter_map(Direction::from_letter)
    }
}

impl Level {
    /// Plays moves from the start, and returns them as a solution if they are legal and end solved.
    pub fn replay(&self, moves: impl IntoIterator<Item = Direction>) -> Result<Solution, ReplayError> {
        let moves = moves.into_iter();
        let mut lurd = String::with_capacity(moves.size_hint().0.min(Solution::MAX_MOVES as usize));
        let pushes = self.replay_each(moves, |letter| lurd.push(letter))?;
        Ok(Solution { lurd, pushes })
    }

    /// [`Self::replay`] for moves too many to keep. `played` gets each LURD letter, and the result is the pushes.
    #[inline]
    pub fn replay_each(
        &self,
        moves: impl IntoIterator<Item = Direction>,
        mut played: impl FnMut(char),
    ) -> Result<u64, ReplayError> {
        let mut boxes = BitGrid::new(self.width(), self.height());
        self.boxes.iter().for_each(|&cell| boxes.insert(cell));
        let (mut player, mut pushes) = (self.player, 0);
        for (step, direction) in (1..).zip(moves) {
            let illegal = |cause| ReplayError::IllegalStep { step, direction, cause };
            player = self.floor_beside(player, direction).ok_or(illegal(Illegal::WalksIntoWall))?;
            if !boxes.contains(player) {
                played(direction.letter());
                continue;
            }
            let beyond = self.floor_beside(player, direction).ok_or(illegal(Illegal::PushesIntoWall))?;
            if boxes.contains(beyond) {
                return Err(illegal(Illegal::PushesIntoBox));
            }
            boxes.remove(player);
            boxes.insert(beyond);
            played(direction.letter().to_ascii_uppercase());
            pushes += 1;
        }
        match self.boxes.len() - self.goals.iter().filter(|&&goal| boxes.contains(goal)).count() {
            0 => Ok(pushes),
            boxes_off_goal => Err(ReplayError::Unsolved { boxes_off_goal }),
        }
    }
}

impl From<Solution> for String {
    fn from(solution: Solution) -> Self {
        solution.lurd
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lurd)
    }
}
