//! What checking a certificate shows.

use serde::Serialize;

use crate::check::{Checked, Rejection, check};

/// A line of `minpush check --output jsonl`, less the key `file`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// `optimal`, `bound`, `unsolvable` or `rejected`.
    pub status: &'static str,
    /// No solution has fewer pushes.
    pub lower_bound: Option<u64>,
    /// The pushes of the enclosed solution.
    pub pushes: Option<u64>,
    /// The XSB rows that all this is true of.
    pub board: Option<Vec<String>>,
    /// The line and the rule that a rejected certificate breaks.
    pub message: Option<String>,
}

impl Inspection {
    /// Checks the bytes of a certificate's file.
    pub fn of(bytes: &[u8]) -> Self {
        Self::from(&check(&encoding_rs::UTF_8.decode(bytes).0))
    }
}

impl From<&Result<Checked, Rejection>> for Inspection {
    fn from(verdict: &Result<Checked, Rejection>) -> Self {
        let checked = verdict.as_ref().ok();
        Self {
            status: checked.map_or("rejected", Checked::status),
            lower_bound: checked.and_then(|checked| checked.lower_bound),
            pushes: checked.and_then(|checked| checked.pushes),
            board: checked.map(|checked| checked.board.clone()),
            message: verdict.as_ref().err().map(ToString::to_string),
        }
    }
}
