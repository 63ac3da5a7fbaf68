//! Levels to text that reads back the same.

pub mod judge;
pub mod slc;
pub mod sok;
mod trial;
