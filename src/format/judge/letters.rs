//! Rows in the letters that LeetCode and POJ share: `#` wall, `.` floor, `S` player, `B` box, `T` target.

use super::sketch::{Piece, Sketch};
use super::tokens::is_blank;
use crate::format::entry::{Entry, Problem};
use crate::level::Level;

/// So many cells of nothing but the letters tell their format, even if the pieces lie past a file's head.
pub const TELLING_CELLS: usize = 2_000;

pub fn is_letter(byte: u8) -> bool {
    matches!(byte, b'#' | b'.' | b'S' | b'B' | b'T')
}

/// Whether text is meant as a row, though it may be damaged.
pub fn resembles_row(text: &[u8]) -> bool {
    let symbols = text.iter().filter(|&&byte| !is_blank(byte)).count();
    let letters = text.iter().filter(|&&byte| is_letter(byte)).count();
    letters > 0 && letters == symbols || 2 * letters > symbols && text.iter().any(|byte| b"#.".contains(byte))
}

/// A grid whose rows must all have one length.
pub struct Grid {
    pub sketch: Sketch,
    pub first_line: u64,
    pub width: Option<usize>,
    pub rows: usize,
    row_start: usize,
}

impl Grid {
    pub fn new(first_line: u64, width: Option<usize>) -> Self {
        Self { sketch: Sketch::default(), first_line, width, rows: 0, row_start: 0 }
    }

    /// The cells of the row in hand.
    pub fn column(&self) -> usize {
        self.sketch.cells - self.row_start
    }

    #[inline]
    pub fn push(&mut self, letter: u8, line: u64) {
        let (index, sketch) = (self.sketch.cells, &mut self.sketch);
        sketch.extend(u64::from(letter == b'#'), 1);
        match letter {
            b'#' | b'.' => {}
            b'S' => sketch.place(Piece::Player, index, || line),
            b'B' => sketch.place(Piece::Box, index, || line),
            b'T' => sketch.place(Piece::Target, index, || line),
            0x80.. => sketch.fail_on_symbol(line, "a character outside ASCII is not one of # . S B T"),
            _ => sketch.fail_on_symbol(line, format_args!("{:?} is not one of # . S B T", letter as char)),
        }
    }

    pub fn end_row(&mut self, line: u64) {
        let (row, cells) = (self.rows + 1, self.column());
        let width = *self.width.get_or_insert(cells);
        if cells != width {
            self.sketch.fail(line, format_args!("row {row} has {cells} cells, not {width}"));
        }
        (self.rows, self.row_start) = (row, self.sketch.cells);
    }

    /// Adds a line that starts and ends with a letter.
    pub fn add_row(&mut self, line: u64, text: &[u8]) {
        for chunk in text.chunks(64) {
            if chunk.iter().fold(true, |plain, byte| plain & matches!(byte, b'#' | b'.')) {
                let walls = chunk.iter().rev().fold(0, |walls, &byte| walls << 1 | u64::from(byte & 1));
                self.sketch.extend(walls, chunk.len());
            } else {
                chunk.iter().filter(|&&byte| !is_blank(byte)).for_each(|&letter| self.push(letter, line));
            }
        }
        // Blanks between all the letters are layout. Between some, they may be meant as floor.
        if self.column() < text.len() && text.split(|&byte| is_blank(byte)).any(|word| word.len() > 1) {
            self.sketch.fail(line, "a blank inside a row: floor is '.'");
        }
        self.end_row(line);
    }

    pub fn finish(mut self) -> Entry {
        (self.sketch.line, self.sketch.size) = (self.first_line, (self.rows, self.width.unwrap_or(0)));
        self.sketch.finish(1)
    }
}

/// The level that rows of LeetCode's letters show.
pub fn level_from_letters(rows: impl IntoIterator<Item = impl AsRef<[char]>>) -> Result<Level, Problem> {
    let mut grid = Grid::new(1, None);
    for (line, row) in (1..).zip(rows) {
        row.as_ref().iter().for_each(|&letter| grid.push(u8::try_from(letter).unwrap_or(u8::MAX), line));
        grid.end_row(line);
    }
    grid.finish().level
}
