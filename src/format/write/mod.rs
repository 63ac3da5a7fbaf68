//! Levels to text that reads back the same.

pub(super) mod judge;
pub(super) mod slc;
pub(super) mod sok;
mod trial;
