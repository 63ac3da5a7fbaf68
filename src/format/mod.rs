//! Bytes to levels and back: [`Reader`] streams the levels of a file, [`Moves`] parses a solution, and
//! [`SokWriter`], [`SlcWriter`] and [`JudgeWriter`] write collections.

mod board;
mod charset;
mod comments;
mod entry;
mod input;
mod json;
pub(crate) mod judge;
mod lines;
mod moves;
mod name;
mod reader;
mod rows;
mod runs;
mod slc;
mod sniff;
mod sok;
mod symbols;

pub use entry::{Entry, Problem, ReadError, StoredSolution};
pub use judge::{JudgeWriter, Unfit, poj_answer};
pub use moves::attempt::Attempt;
pub(crate) use moves::environment::Action;
pub use moves::environment::Environment;
pub use moves::error::MovesError;
pub use moves::list::Moves;
pub use name::Format;
pub use reader::Reader;
pub use rows::rows;
pub use slc::SlcWriter;
pub use sok::SokWriter;
pub use symbols::Symbols;
