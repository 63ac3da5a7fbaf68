//! Moves as people, programs and language models write them.

mod attempt;
mod environment;
mod error;
mod list;
mod reply;
mod words;

pub(crate) use environment::Action;
pub use {attempt::Attempt, environment::Environment, error::MovesError, list::Moves};
