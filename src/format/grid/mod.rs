//! The last stages: lines to rows of cells, symbols to their meanings, and a board to a level.

pub(super) mod advice;
pub(super) mod alphabet;
pub(super) mod block;
pub(super) mod board;
pub(super) mod code;
mod literal;
pub(super) mod row;
pub(super) mod spacing;
pub(super) mod symbols;
mod table;
