//! The kinds of tricky case.

use std::fmt;

/// The mistake that a tricky case is made to expose. It prints as the `trap` key of the JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trap {
    /// Every solution with the least pushes takes the box over some cell twice. It catches a search that marks
    /// the box's cell alone as visited, or never pushes back across a cell.
    Revisit,
    /// No solution with the least moves has the least pushes.
    CountMoves,
    /// A player who could walk through the box would need fewer pushes.
    WalkThrough,
    /// The box must be pushed away from the goal.
    PushAway,
    /// There is no solution, but there would be one for a player who could walk through the box.
    Unsolvable,
}

impl Trap {
    const TURNS: [Self; 5] =
        [Self::Revisit, Self::CountMoves, Self::WalkThrough, Self::PushAway, Self::Unsolvable];

    /// The trap at a place in the output, counted from 0.
    pub(super) fn at(place: u64) -> Self {
        Self::TURNS[(place % Self::TURNS.len() as u64) as usize]
    }

    /// The trap as the JSON output spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Revisit => "revisit",
            Self::CountMoves => "count_moves",
            Self::WalkThrough => "walk_through",
            Self::PushAway => "push_away",
            Self::Unsolvable => "unsolvable",
        }
    }
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
