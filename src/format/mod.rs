//! Bytes to levels and back: [`Reader`] streams the levels of a file, [`Moves`] parses a solution, and
//! [`SokWriter`], [`SlcWriter`] and [`JudgeWriter`] write collections.

// Reading is a pipeline. `text` decodes the bytes, `detect` names the container, a container (`sok`, `slc`,
// `json` or `judge`) cuts out the lines of each board, and `grid` turns those into cells and into a level.
mod container;
mod detect;
mod entry;
mod grid;
pub(crate) mod json;
pub(crate) mod judge;
mod moves;
mod name;
mod reader;
mod rows;
mod runs;
mod slc;
mod sok;
pub(crate) mod text;
mod write;

pub use entry::{Entry, Problem, ReadError, StoredSolution};
pub use grid::symbols::Symbols;
pub(crate) use moves::Action;
pub use moves::{Attempt, Environment, Moves, MovesError};
pub use name::Format;
pub use reader::Reader;
pub use rows::rows;
pub use write::judge::{JudgeWriter, Unfit, poj_answer};
pub use write::slc::SlcWriter;
pub use write::sok::SokWriter;
