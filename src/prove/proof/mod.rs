//! Proofs in the calculus of `docs/certificates.md`, as the provers make them: inductive invariants, as in IC3
//! (Bradley, 2011).
//!
//! `penalty::trim` and `astar::closed` make them, `refute` fills in the deadlocks, and `text` writes them. The checker
//! passes each certificate before it is handed out.

mod index;
mod refute;
mod text;

use crate::board::{Push, Square, State, Way};
pub(crate) use index::SubsetIndex;
pub(crate) use refute::Refuter;

/// The cost of boxes that can never finish.
pub(crate) const DEAD: u32 = 1 << 20;

/// That every solution has at least `bound` pushes, or with `None` that there is none.
pub(crate) struct Argument<B> {
    /// By goal; empty if all are 0.
    pub(crate) prices: Vec<i32>,
    pub(crate) games: Vec<GameProof<B>>,
    pub(crate) bound: Option<u64>,
}

/// What every solution pays in one game.
#[derive(Clone)]
pub(crate) struct GameProof<B> {
    pub(crate) way: Way,
    /// `None` if it charges every push its whole toll.
    pub(crate) charges: Option<Vec<(Push, u32)>>,
    pub(crate) lemmas: Vec<Lemma<B>>,
    /// For each region that the player may start in, one of its squares.
    pub(crate) starts: Vec<(Square, Hint<B>)>,
}

/// These boxes alone cost this much, as each of their moves shows.
#[derive(Clone)]
pub(crate) struct Lemma<B> {
    pub(crate) state: State<B>,
    pub(crate) cost: u32,
    pub(crate) fence: Option<B>,
    /// A move without one is covered by its own charge.
    pub(crate) hints: Vec<(Push, Hint<B>)>,
}

/// Why a state costs what is needed of it.
#[derive(Clone)]
pub(crate) enum Hint<B> {
    /// By their places in the game's list.
    Lemmas(Vec<usize>),
    Matching,
    /// A matching round the frozen boxes.
    Frozen,
    Walled,
    /// A deadlock rule rejects these boxes. The [`Refuter`] turns that into one of the others.
    Deadlock(Box<State<B>>),
}
