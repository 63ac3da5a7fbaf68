//! The online judges' formats: HDU 1254, POJ 1475 and LeetCode 1263. The grid's edge is a wall.
//!
//! The readers stream UTF-8 or any other extension of ASCII, and hold one case at a time.

mod hdu;
mod hdu_layout;
mod leetcode;
mod letters;
mod poj;
mod scanner;
mod sketch;
#[cfg(test)]
mod tests;
mod write;

use std::io::{self, BufRead};

use super::sniff::Head;
use crate::level::Level;
pub(super) use hdu_layout::kind_of_hdu;
use scanner::Scanner;
pub use write::{JudgeWriter, Unfit, poj_answer};

/// Which judge's format a text is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Judge {
    Hdu,
    HduWithoutCount,
    Poj,
    LeetCode,
}

/// One case of the input.
#[derive(Debug)]
pub(crate) struct Case {
    /// The line, counted from 1, where the level starts or the fault lies.
    pub(crate) line: usize,
    /// The level, or the cause that there is none.
    pub(crate) level: Result<Level, String>,
}

impl Case {
    fn broken(line: usize, cause: impl Into<String>) -> Self {
        Self { line, level: Err(cause.into()) }
    }
}

/// The format that the start of a file is in, if it is a judge's.
pub(super) fn sniff(head: Head<'_>) -> Option<Judge> {
    if hdu_layout::sniff(head) {
        return Some(Judge::Hdu);
    }
    let head = if head.bytes.contains(&b'#') { up_to_a_board(head.bytes) } else { head.bytes };
    let fits = |test: fn(Scanner<&[u8]>) -> io::Result<bool>| test(Scanner::new(head)).unwrap_or(false);
    if fits(poj::sniff) { Some(Judge::Poj) } else { fits(leetcode::sniff).then_some(Judge::LeetCode) }
}

/// The text up to and including the first row of a Sokoban board. What follows is that level's notes.
fn up_to_a_board(text: &[u8]) -> &[u8] {
    let mut length = 0;
    for line in text.split_inclusive(|&byte| scanner::is_line_end(byte)) {
        length += line.len();
        let is_row = line.iter().all(|byte| b"#@+$*.-_ \t\r\n".contains(byte));
        if is_row && line.contains(&b'#') && line.iter().any(|byte| b"@+$*".contains(byte)) {
            break;
        }
    }
    &text[..length]
}

/// The cases of an input, in order. After a fault it goes on if the next case can be found for certain.
pub(crate) struct Cases<R> {
    scanner: Scanner<R>,
    reader: Reader,
}

enum Reader {
    Hdu(hdu::Reader),
    Poj(poj::Reader),
    LeetCode(Box<leetcode::Reader>),
    Failed,
}

impl<R: BufRead> Cases<R> {
    pub(crate) fn new(judge: Judge, input: R) -> Self {
        let reader = match judge {
            Judge::Hdu => Reader::Hdu(hdu::Reader::default()),
            Judge::HduWithoutCount => Reader::Hdu(hdu::Reader::without_count()),
            Judge::Poj => Reader::Poj(poj::Reader::default()),
            Judge::LeetCode => Reader::LeetCode(Box::default()),
        };
        Self { scanner: Scanner::new(input), reader }
    }
}

impl<R: BufRead> Iterator for Cases<R> {
    type Item = io::Result<Case>;

    #[inline]
    fn next(&mut self) -> Option<io::Result<Case>> {
        let case = match &mut self.reader {
            Reader::Hdu(reader) => reader.next(&mut self.scanner),
            Reader::Poj(reader) => reader.next(&mut self.scanner),
            Reader::LeetCode(reader) => reader.next(&mut self.scanner),
            Reader::Failed => Ok(None),
        };
        if case.is_err() {
            self.reader = Reader::Failed;
        }
        case.transpose()
    }
}

/// The level that rows of LeetCode's letters show.
pub(crate) fn level_from_letters(
    rows: impl IntoIterator<Item = impl AsRef<[char]>>,
) -> Result<Level, String> {
    let mut grid = letters::Grid::new(1, None);
    for (line, row) in (1..).zip(rows) {
        row.as_ref().iter().for_each(|&letter| grid.push(u8::try_from(letter).unwrap_or(u8::MAX), line));
        grid.end_row(line);
    }
    grid.finish().level
}
