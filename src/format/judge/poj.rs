//! POJ 1475: for each case `rows columns` and the rows in LeetCode's letters. `0 0` ends the input.

use super::letters::{Grid, TELLING_CELLS, is_letter, resembles_row};
use super::sketch::check_header;
use super::tokens::{AFTER_THE_END, trimmed};
use crate::format::entry::Entry;
use crate::format::text::Text;

pub fn sniff(head: &str) -> bool {
    let lines = || head.lines().map(trimmed).filter(|line| !line.is_empty());
    let from_size = || lines().skip_while(|line| !line[0].is_ascii_digit());
    let is_numbers =
        |line: &&[u8]| line.iter().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    let size = from_size().take_while(is_numbers).flat_map(|line| line.split(u8::is_ascii_whitespace));
    let is_row = |row: &&[u8]| resembles_row(row) && !row.iter().any(|byte| b"@+$*_-".contains(byte));
    let mut cells = 0;
    size.filter(|number| !number.is_empty()).count() == 2
        && from_size().skip_while(is_numbers).take_while(is_row).any(|row| {
            cells += row.len();
            cells >= TELLING_CELLS || row.iter().any(|byte| b"ST".contains(byte))
        })
}

#[derive(Default)]
pub struct Mazes {
    row: String,
    ended: bool,
    /// Whether the last case was given out before it was known that no more rows follow.
    may_have_more_rows: bool,
}

impl Mazes {
    pub fn next(&mut self, input: &mut Text<'_>) -> Option<Entry> {
        if std::mem::take(&mut self.may_have_more_rows)
            && input.skip_space().is_some_and(is_letter)
            && let Some(line) = input.read_line(&mut self.row).filter(|_| resembles_row(trimmed(&self.row)))
        {
            return Some(Entry::invalid(line, "the case before this line has more rows than it states"));
        } else if self.ended || input.skip_prose().is_none() {
            return None;
        }
        let (line, size) = (input.line, input.size());
        self.ended = size == (Some(0), Some(0));
        let (rows, columns) = match check_header(size.0, size.1) {
            Ok(size) => size,
            Err(_) if self.ended => return Some(Entry::invalid(input.stray_case()?, AFTER_THE_END)),
            Err(cause) => {
                input.read_line(&mut self.row);
                return Some(Entry::invalid(line, cause));
            }
        };
        let mut grid = Grid::new(line, Some(columns));
        while input.skip_space().is_some_and(|first| !first.is_ascii_digit()) {
            let (number, row) = (input.read_line(&mut self.row).unwrap_or(line), trimmed(&self.row));
            if grid.rows >= rows && !(row.first().copied().is_some_and(is_letter) && resembles_row(row)) {
                break;
            }
            grid.add_row(number, row);
            // The writer of a pipe may send no more until it has the answer.
            if grid.rows == rows && input.ahead().iter().all(u8::is_ascii_whitespace) {
                self.may_have_more_rows = true;
                break;
            }
        }
        if grid.rows != rows {
            grid.sketch.fail(line, format_args!("the case has {} rows, not {rows}", grid.rows));
        }
        Some(grid.finish())
    }
}
