//! The first stage: bytes to lines of text.

pub(crate) mod input;
pub(super) mod prose;
