//! The last stages: lines to rows of cells, symbols to their meanings, and a board to a level.

pub mod advice;
mod alphabet;
mod block;
mod board;
pub mod code;
mod literal;
pub mod row;
pub mod spacing;
pub mod symbols;
mod table;

pub use alphabet::{Alphabet, Line};
pub use block::{Block, read_rows};
pub use board::Leaks;
pub use literal::unescape;
pub use row::Kind;
