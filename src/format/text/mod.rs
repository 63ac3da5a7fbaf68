//! The first stage: bytes to lines of text.

mod encoding;
mod input;
pub mod prose;

pub use input::{COMMENT_MARKS, Head, Input, MAX_LINE_BYTES, Text};
