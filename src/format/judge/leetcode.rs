//! LeetCode 1263 grids as people paste them: bare rows, or lists of quoted letters or rows, as in JSON,
//! Python, Java or the problem's page. Whatever stands around the grids is passed over.

use std::collections::VecDeque;

use super::letters::{Grid, TELLING_CELLS, is_letter, resembles_row};
use super::tokens::{is_blank, trimmed};
use crate::format::entry::Entry;
use crate::format::text::Text;
use crate::level::Level;

/// A player, a box and a target.
const FEWEST_CELLS: usize = 3;
/// Other formats have an `S` or a `B`, but none has two of the three pieces' letters.
const TELLING_KINDS: usize = 2;

pub fn sniff(head: &str) -> bool {
    // A wide Sokoban board starts with walls alone too, but not with so many dots.
    let bare_end = head.bytes().rev().take_while(|&byte| is_letter(byte) || byte == b'\n');
    let mut grids = Grids::default();
    bare_end.filter(|&byte| byte == b'.').count() >= TELLING_CELLS
        || (1..).zip(head.lines()).any(|(number, line)| {
            grids.add_line(number, trimmed(line));
            grids.has_piece.iter().filter(|&&has| has).count() >= TELLING_KINDS || grids.lists.is_evident
        })
}

#[derive(Default)]
pub struct Grids {
    line: String,
    /// The block of bare rows in hand.
    bare: Option<Grid>,
    /// The width of the last line, if it was no row but could be a damaged first one.
    doubtful: Option<usize>,
    /// Which of the pieces the block's sound rows show.
    has_piece: [bool; 3],
    lists: Lists,
    found: VecDeque<Entry>,
}

impl Grids {
    pub fn next(&mut self, input: &mut Text<'_>) -> Option<Entry> {
        let mut line = std::mem::take(&mut self.line);
        while self.found.is_empty() {
            // A line that opens a list may be of any length, so it is not held.
            if self.bare.is_none() && input.skip(|byte| byte == b' ') == Some(b'[') {
                let number = input.line;
                let (lists, found) = (&mut self.lists, &mut self.found);
                input.skip(|byte| (byte != b'\n').then(|| lists.read(byte, number, found)).is_some());
            }
            let Some(number) = input.read_line(&mut line) else {
                self.add_line(0, b"");
                let cause = "the input ends before the grid's closing bracket";
                self.found.extend(self.lists.grid.take().map(|grid| Entry::invalid(grid.first_line, cause)));
                break;
            };
            self.add_line(number, trimmed(&line));
        }
        self.line = line;
        self.found.pop_front()
    }

    fn add_line(&mut self, number: u64, text: &[u8]) {
        // A damaged row must not split a grid in two.
        let fits_the_block = self.bare.as_ref().is_some_and(|grid| grid.width == Some(text.len()))
            && (text.iter().any(|byte| b"#.".contains(byte)) || is_wordless(text));
        let is_listed = self.lists.grid.is_some() || text.iter().any(|byte| b"\"'[{".contains(byte));
        if is_listed || !fits_the_block && !resembles_row(text) {
            (self.has_piece, self.doubtful) = ([false; 3], is_wordless(text).then_some(text.len()));
            self.found.extend(self.bare.take().map(Grid::finish));
            text.iter().chain(b"\n").for_each(|&byte| self.lists.read(byte, number, &mut self.found));
            return;
        }
        if text.iter().all(|&byte| is_letter(byte) || is_blank(byte)) {
            self.has_piece.iter_mut().zip(b"SBT").for_each(|(has, letter)| *has |= text.contains(letter));
        }
        let grid = self.bare.get_or_insert_with(|| Grid::new(number, None));
        if self.doubtful.take() == Some(text.len()) {
            grid.sketch.fail(number - 1, "the line touches the grid, and is not a row of # . S B T");
        }
        grid.add_row(number, text);
    }
}

/// Whether text is symbols that could be cells: no word, number, rule or fence, and no code.
fn is_wordless(text: &[u8]) -> bool {
    let is_word = |pair: &[u8]| pair[0] != pair[1] && pair.iter().all(u8::is_ascii_alphabetic);
    text.iter().all(|byte| byte.is_ascii_alphabetic() || b"#.*@$?_ ".contains(byte))
        && !text.windows(2).any(is_word)
}

/// Finds grids among bracketed lists of strings, a byte at a time.
#[derive(Default)]
struct Lists {
    depth: usize,
    /// The quote that will close the string in hand.
    quote: Option<u8>,
    string: Vec<u8>,
    in_comment: bool,
    /// Whether the list in hand has had a string that is not part of a grid.
    has_other_string: bool,
    previous: u8,
    grid: Option<Grid>,
    /// The depth at which the grid's strings stand.
    string_depth: usize,
    /// Whether the strings are whole rows, not single cells.
    has_row_strings: bool,
    /// The grid's rows that had brackets of their own.
    lists_closed: usize,
    is_evident: bool,
}

impl Lists {
    #[inline]
    fn read(&mut self, byte: u8, line: u64, cases: &mut VecDeque<Entry>) {
        let previous = std::mem::replace(&mut self.previous, byte);
        // Word processors curl quotes: in UTF-8, E2 80 and one of these.
        let byte = match (previous, byte) {
            (0x80, 0x98 | 0x99) => b'\'',
            (0x80, 0x9C | 0x9D) => b'"',
            (_, 0xE2 | b'\\') | (0xE2, 0x80) => return,
            _ => byte,
        };
        if byte == b'\n' {
            self.in_comment = false;
            if let (Some(_), Some(grid)) = (self.quote.take(), &mut self.grid) {
                grid.sketch.fail(line, "a string is not closed");
            }
        } else if self.quote == Some(byte) {
            self.quote = None;
            self.end_string(line);
        } else if self.quote.is_some() {
            if self.string.len() <= Level::MAX_ONE_BOX_CELLS {
                self.string.push(byte);
            }
        } else if !self.in_comment {
            match byte {
                b'[' | b'{' | b'(' => (self.depth, self.has_other_string) = (self.depth + 1, false),
                // What seemed the start of a grid was a key or value of a JSON object.
                b':' if self.grid.as_ref().is_none_or(|grid| grid.rows <= 1) && self.lists_closed == 0 => {
                    (self.grid, self.has_other_string) = (None, false);
                }
                b']' | b'}' | b')' => self.close(line, cases),
                b'"' | b'\'' if self.depth > 0 => {
                    self.quote = Some(byte);
                    self.string.clear();
                }
                b'#' | b'/' => self.in_comment = self.grid.is_some(),
                _ => {}
            }
        }
    }

    fn end_string(&mut self, line: u64) {
        if self.grid.is_none() {
            if self.string.len() != 1 && !resembles_row(&self.string) {
                self.has_other_string = true;
                return;
            }
            (self.string_depth, self.has_row_strings) = (self.depth, self.string.len() > 1);
        }
        let grid = self.grid.get_or_insert_with(|| Grid::new(line, None));
        self.string.iter().for_each(|&letter| grid.push(letter, line));
        if self.has_row_strings {
            grid.end_row(line);
        } else if self.string.len() != 1 {
            grid.sketch.fail(line, "a cell is not one character");
        }
        if self.depth != self.string_depth {
            grid.sketch.fail(line, "the brackets do not match");
        }
        if self.has_other_string {
            grid.sketch.fail(line, "the string before this row is not a row");
        }
        self.is_evident = self.is_evident
            || grid.sketch.firsts.iter().flatten().count() >= TELLING_KINDS
            || grid.sketch.cells >= TELLING_CELLS && grid.sketch.fault.is_none();
    }

    fn close(&mut self, line: u64, cases: &mut VecDeque<Entry>) {
        let closed = self.depth;
        (self.depth, self.has_other_string) = (closed.saturating_sub(1), false);
        let Some(grid) = self.grid.as_mut().filter(|_| closed <= self.string_depth) else { return };
        if closed == self.string_depth && grid.column() > 0 {
            grid.end_row(line);
        }
        // Rows have brackets of their own, unless several row strings share one pair.
        let is_row_list =
            self.has_row_strings && closed == self.string_depth && self.lists_closed == 0 && grid.rows > 1;
        if closed < self.string_depth || self.depth == 0 || is_row_list {
            let grid = self.grid.take().filter(|grid| grid.sketch.cells >= FEWEST_CELLS);
            cases.extend(grid.map(Grid::finish));
            self.lists_closed = 0;
        } else {
            self.lists_closed += 1;
        }
    }
}
