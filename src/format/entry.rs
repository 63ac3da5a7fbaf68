//! What a reader yields for each level of a file.

use std::{fmt, io};

use super::text::prose::{as_title, value_of};
use crate::level::{Level, Solution};

pub(super) const MOVES_PER_LINE: usize = 70;

/// One level of a file, valid or not, with the text that came with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its place in the file, counted from 1. Invalid levels count too.
    pub number: u64,
    /// The line on which its board starts, counted from 1.
    pub line: u64,
    /// The level, or why the board is not one.
    pub level: Result<Level, Problem>,
    /// Its title: one line, never empty.
    pub title: Option<String>,
    /// Free text and `Key: value` lines, such as `Author: Name`.
    pub notes: Vec<String>,
    /// The solutions and saved games stored with it. They have not been replayed.
    pub solutions: Vec<StoredSolution>,
    /// What the reader had to assume.
    pub warnings: Vec<Problem>,
    pub(crate) source: Option<Box<Source>>,
}

/// Text of the file that only matters for writing the entry back without loss.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    /// The title line as it stood before the board.
    pub(crate) heading: Option<String>,
    /// The lines of a board that is not a level.
    pub(crate) rows: Vec<String>,
    /// In a plain collection, the places before the first stored solution and after the last.
    pub(crate) gaps: Option<[Gap; 2]>,
}

/// A place for a solution: the line above it, and the blank lines that it needs above and below.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub(super) after: u64,
    pub(super) blanks: [bool; 2],
}

/// Moves stored with a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredSolution {
    /// The line on which the moves start, or 0 if they are not from a file.
    pub line: u64,
    /// The line before the moves, such as `Best Solution 230/97`.
    pub title: Option<String>,
    /// The moves as written, with their lines joined. [`Moves`](super::Moves) parses them.
    pub moves: String,
    /// The lines after the moves.
    pub notes: Vec<String>,
    /// The lines of damaged moves. Joined, they might not be read as moves again.
    pub(super) damaged_lines: Vec<String>,
}

/// Something wrong in a file. It prints as `line 12: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct Problem {
    /// The line, counted from 1.
    pub line: u64,
    /// What is wrong, in words. It may end with advice on the command's flags.
    pub cause: String,
    advice_bytes: usize,
}

/// Why a reader stopped before the end of its input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is broken in such a way that the levels after this place cannot be found.
    #[error(transparent)]
    Malformed(Problem),
    /// The input holds no level. The text says what was expected, and after `; ` which flag may help.
    #[error("no level found; expected {0}")]
    NoLevel(&'static str),
}

impl Entry {
    /// An entry with no title, notes or solutions.
    #[inline]
    pub fn new(level: Level) -> Self {
        Self::at(1, Ok(level))
    }

    #[inline]
    pub(crate) fn at(line: u64, level: Result<Level, Problem>) -> Self {
        let (notes, solutions, warnings) = (Vec::new(), Vec::new(), Vec::new());
        Self { number: 1, line, level, title: None, notes, solutions, warnings, source: None }
    }

    #[cold]
    pub(super) fn invalid(line: u64, cause: impl fmt::Display) -> Self {
        Self::at(line, Err(Problem::new(line, cause)))
    }

    pub(super) fn kept_rows(&self) -> &[String] {
        self.source.as_ref().map_or(&[], |source| &source.rows)
    }

    /// The value of the first `Key: value` note with this key, in any case: `entry.note("Author")`.
    pub fn note(&self, key: &str) -> Option<&str> {
        self.notes.iter().find_map(|note| value_of(note, key))
    }

    /// Whether its board stands as bare rows in a SOK or XSB collection, and not in a program, page or prompt.
    pub fn is_plain(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.gaps.is_some())
    }

    /// For a [plain](Self::is_plain) entry, the line of its file after which to insert a solution, and the lines
    /// to insert. The best goes before the stored solutions, and any other after them.
    pub fn insertion(&self, new: &StoredSolution, is_best: bool) -> Option<(u64, String)> {
        let Gap { after, blanks } = self.source.as_ref()?.gaps?[usize::from(!is_best)];
        let [above, below] = blanks.map(|is_needed| if is_needed { "\n" } else { "" });
        let mut text = format!("{above}{}\n", new.title.as_deref().unwrap_or("Solution"));
        for line in new.moves.as_bytes().chunks(MOVES_PER_LINE) {
            text.extend([&*String::from_utf8_lossy(line), "\n"]);
        }
        text.extend(new.notes.iter().filter_map(|note| as_title(note)).map(|note| note + "\n"));
        Some((after, text + below))
    }
}

impl StoredSolution {
    /// A solution to store, titled with its moves and pushes as Sokoban programs do.
    pub fn new(solution: &Solution) -> Self {
        let title = Some(format!("Solution {}/{}", solution.moves(), solution.pushes()));
        Self { title, ..Self::at(0, solution.to_string()) }
    }

    pub(super) fn at(line: u64, moves: String) -> Self {
        Self { line, title: None, moves, notes: Vec::new(), damaged_lines: Vec::new() }
    }
}

impl Problem {
    pub(crate) fn new(line: u64, cause: impl fmt::Display) -> Self {
        Self { line, cause: cause.to_string(), advice_bytes: 0 }
    }

    pub(super) fn with_advice(self, advice: &str) -> Self {
        let advice_bytes = self.advice_bytes + "; ".len() + advice.len();
        Self { cause: self.cause + "; " + advice, advice_bytes, line: self.line }
    }

    /// The cause without the advice on flags, for a program that has none.
    pub fn plain_cause(&self) -> &str {
        self.cause.get(..self.cause.len().saturating_sub(self.advice_bytes)).unwrap_or(&self.cause)
    }
}

impl ReadError {
    /// The message without the advice on flags, for a program that has none.
    pub fn plain_cause(&self) -> String {
        match self {
            Self::NoLevel(text) => Self::NoLevel(text.split("; ").next().unwrap_or(text)).to_string(),
            _ => self.to_string(),
        }
    }
}
