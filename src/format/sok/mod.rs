//! Boards among other text: SOK, which takes in XSB, and whatever differs from it only in its rows.

pub(super) mod collection;
mod damage;
pub(super) mod lines;
mod notes;
mod scanner;
