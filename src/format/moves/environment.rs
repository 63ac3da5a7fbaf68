//! The rules of research environments.

use std::fmt;
use std::str::FromStr;

use crate::level::Direction;

/// A research environment, which decides what action numbers mean and when an episode ends.
///
/// It reads and prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Environment {
    /// gym-sokoban. Its actions 5 to 8, which walk and never push, are not moves of the game: only an
    /// [`Attempt`](crate::format::Attempt) takes them.
    GymSokoban,
    /// RAGEN.
    Ragen,
    /// Jumanji, in the order of its code, which is not that of its documentation.
    Jumanji,
    /// AlignmentResearch's fork of envpool.
    Envpool,
    /// The data set boxoban-astar-solutions.
    BoxobanAstar,
    /// reasoning-gym. It plays the capitals `U`, `D`, `L` and `R`, even after a win, and skips all else.
    ReasoningGym,
}

/// One step of an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// A move of the game, which pushes a box that is in the way.
    Step(Direction),
    /// A move that a box blocks.
    Walk(Direction),
    Wait,
}

impl Environment {
    /// Every environment.
    pub const ALL: &[Self] = &[
        Self::GymSokoban,
        Self::Ragen,
        Self::Jumanji,
        Self::Envpool,
        Self::BoxobanAstar,
        Self::ReasoningGym,
    ];

    /// Its name, such as `gym-sokoban`.
    pub fn as_str(self) -> &'static str {
        ["gym-sokoban", "ragen", "jumanji", "envpool", "boxoban-astar", "reasoning-gym"][self as usize]
    }

    pub(super) fn names() -> String {
        Self::ALL.iter().map(|environment| environment.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// Its actions for up, down, left and right, in words.
    pub(super) fn moves(self) -> String {
        self.numbers().map_or("U, D, L or R".into(), |[up, down, left, right]| {
            format!("{up}, {down}, {left} or {right}")
        })
    }

    fn numbers(self) -> Option<[i64; 4]> {
        match self {
            Self::GymSokoban | Self::Ragen => Some([1, 2, 3, 4]),
            Self::Jumanji | Self::BoxobanAstar => Some([0, 2, 3, 1]),
            Self::Envpool => Some([0, 1, 2, 3]),
            Self::ReasoningGym => None,
        }
    }

    /// The steps that action numbers make, with each number that is no action as an error.
    pub(super) fn actions(self, numbers: Vec<i64>) -> impl Iterator<Item = Result<Action, i64>> {
        // For a negative action envpool returns before it counts a step.
        let steps = numbers.into_iter().filter(move |&number| self != Self::Envpool || number >= 0);
        steps.map(move |number| {
            match (self.numbers().iter().flatten().position(|&known| known == number), self, number) {
                (Some(index), ..) => Ok(Action::Step(Direction::ALL[index])),
                (_, Self::GymSokoban | Self::Ragen, 0) => Ok(Action::Wait),
                (_, Self::GymSokoban, 5..=8) => Ok(Action::Walk(Direction::ALL[number as usize - 5])),
                _ => Err(number),
            }
        })
    }
}

impl fmt::Display for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Environment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().copied().find(|environment| environment.as_str() == text);
        found.ok_or_else(|| format!("{text:?} is not one of {}", Self::names()))
    }
}
