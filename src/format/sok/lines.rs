//! The lines of a text as its boards see them: markup is blank, and source code gives way to the rows in it.

use crate::format::grid::{Alphabet, Kind, Line, code, unescape};
use crate::format::text::{MAX_LINE_BYTES, Text, prose};

const INDENTED: &str = "the string goes on after \\ on an indented line; Rust drops such indentation, and other languages keep it";

#[derive(Default)]
pub struct Lines {
    pub alphabet: Alphabet,
    /// The lines that have been read and not yet handed on.
    pub read: Vec<Line>,
    /// The memory of those that have, to be used again.
    pub spare: Vec<String>,
    is_rust: bool,
    /// Whether a string of many lines is open, and is not raw.
    in_string: bool,
}

impl Lines {
    /// Adds the next line to `read`, or the rows in it, and returns its length.
    pub fn advance(&mut self, input: &mut Text<'_>) -> Option<usize> {
        let mut text = self.spare.pop().unwrap_or_default();
        let number = input.read_line(&mut text)?;
        let is_continued = text.ends_with('\\') && code::is_continued(&text);
        let fault = if is_continued { self.join_string(input, &mut text) } else { None };
        if self.in_string && text.contains('\\') && !text.contains(['"', '\'', '`', 'n']) {
            text = unescape(&text);
        }
        let (length, line) = (text.len(), Line { fault, ..self.alphabet.line(number, text) });
        if line.is_simple && self.alphabet.is_xsb() {
            self.read.push(line);
            return Some(length);
        }
        let has_markup =
            line.kind == Kind::Text && line.text.contains(['(', '&', '`', '~', '<', '[', '"', '\'']);
        if has_markup {
            self.is_rust |= is_rust(&line.text);
            self.in_string = leaves_string_open(&line.text).unwrap_or(self.in_string);
        }
        let is_separator =
            self.alphabet.is_maze && length > 2 && line.text.trim_matches(['*', ' ']).is_empty();
        // The rule under a table's head has no rows, and is dropped only from a board.
        let in_board = || self.read.last().is_some_and(|above| above.kind != Kind::Text);
        match code::rows(&line, &self.alphabet).filter(|rows| !rows.is_empty() || in_board()) {
            _ if is_separator || has_markup && prose::is_fence(&line.text) => {
                self.read.push(Line { number, is_code: true, ..Line::default() });
            }
            Some(rows) => self.read.extend(rows),
            None => self.read.push(line),
        }
        Some(length)
    }

    /// Joins the lines of a string that goes on after a backslash, and says if its language would have to be known.
    fn join_string(&self, input: &mut Text<'_>, text: &mut String) -> Option<&'static str> {
        let (starts_empty, is_rust) = (!text.contains('#'), self.is_rust || is_rust(text));
        let (mut next, mut indents) = (String::new(), Vec::new());
        while text.len() <= MAX_LINE_BYTES && text.ends_with('\\') && input.read_line(&mut next).is_some() {
            text.pop();
            text.push_str(if is_rust { next.trim_start() } else { &next });
            indents.extend(next.contains('#').then(|| next.len() - next.trim_start().len()));
        }
        // Rows at the margin show that the spaces before the others are meant, and equal ones change nothing.
        let is_even = indents.iter().all(|&indent| starts_empty && indent == indents[0]);
        (!is_rust && !is_even && !indents.contains(&0)).then_some(INDENTED)
    }
}

fn is_rust(line: &str) -> bool {
    line.split(' ').take(4).any(|word| word == "fn") || line.contains("&str") || line.contains("&'static")
}

/// For a line with the quotes of a string of many lines, whether its last opens one in which escapes hold.
fn leaves_string_open(line: &str) -> Option<bool> {
    let before = ["\"\"\"", "'''", "`"].iter().find_map(|quotes| Some(line.rsplit_once(quotes)?.0))?;
    Some(before.trim_end().ends_with(['=', '(', ':']))
}
