//! The heuristic that all searches share: a lower bound on the pushes left.

mod matching;
#[cfg(test)]
mod tests;
mod walled;

pub(crate) use matching::{Assignment, Matched, Matching};
pub(crate) use walled::WalledMatchings;
