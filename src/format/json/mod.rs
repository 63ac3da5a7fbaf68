//! JSON and JSON Lines, read as a stream: events, then a tree for each value, then its records and their levels.

pub mod collection;
pub mod events;
mod record;
mod tree;
