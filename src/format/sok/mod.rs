//! Boards among other text: SOK, which takes in XSB, and whatever differs from it only in its rows.

pub mod collection;
mod damage;
pub mod lines;
mod notes;
mod scanner;
