//! Moves as people, programs and language models write them.

pub(super) mod attempt;
pub(super) mod environment;
pub(super) mod error;
pub(super) mod list;
mod reply;
mod words;
