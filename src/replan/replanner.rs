//! What a search over a task is asked, and what it answers, whatever the width of the board.

use std::collections::HashSet;

use super::guide::Guide;
use super::task::Task;
use crate::board::{Push, Square};
use crate::search::Meter;

/// Pushes and moves in the order that the search ranks them. Moves are 0 if they do not count.
pub(crate) type Cost = (u32, u32);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The best moves that cost no more than the task's present ones.
    #[default]
    Shorten,
    /// The first moves that make at most this many more pushes than those, which need not be legal.
    Repair { slack: u32 },
}

/// How hard a search tries, and how it breaks ties.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    pub(crate) purpose: Purpose,
    pub(crate) nodes: usize,
    /// How many more moves than the present ones a shortening may settle for, if it finds nothing better.
    pub(crate) tolerance: u32,
    /// Whether lifted boxes go before kept ones, other things being equal.
    pub(crate) hurries: bool,
    /// Whether, among moves equal in pushes, short walks go first even though they do not count.
    pub(crate) tidies: bool,
}

/// Moves that can stand for a task's present ones.
pub(crate) struct Revision {
    pub(crate) moves: Vec<Push>,
    pub(crate) before: Cost,
    pub(crate) after: Cost,
    /// The source that the first lifted box began on, and the ending that some box took.
    pub(crate) source: Square,
    pub(crate) ending: Square,
}

/// The position nearest to the end of a task that a search came to.
pub(crate) struct Stall {
    pub(crate) stage: usize,
    pub(crate) lifted: Vec<Square>,
    pub(crate) player: Square,
    /// Whether the search ran out of nodes, and not out of moves.
    pub(crate) is_cut_short: bool,
}

pub(crate) trait Replanner: Send {
    /// The pushes of a solution that do not lower the matching bound.
    fn detours(&self, pushes: &[Push], meter: &mut Meter) -> HashSet<Push>;
    /// A blank guide for its board.
    fn new_guide(&self) -> Guide;
    /// `guide` must be complete.
    fn begin(&mut self, task: &Task, guide: &Guide, settings: Settings, meter: &mut Meter);
    /// Searches until the slice is over. Returns whether the search is.
    fn resume(&mut self, task: &Task, guide: &Guide, meter: &mut Meter) -> bool;
    /// The best that it found.
    fn revision(&self, task: &Task) -> Option<Revision>;
    /// `None` if the guide ruled the task out from the start.
    fn stall(&self) -> Option<Stall>;
    fn memory(&self) -> usize;
    /// Frees its memory, which ends the search in hand.
    fn release(&mut self);
}
