//! The lines of a text as its boards see them: markup is blank, and source code gives way to the rows in it.

use crate::format::entry::ReadError;
use crate::format::grid::alphabet::{Alphabet, Line};
use crate::format::grid::code;
use crate::format::grid::row::Kind;
use crate::format::text::input::{MAX_LINE_BYTES, Text};
use crate::format::text::prose::is_fence;

const INDENTED: &str = "the string goes on after \\ on an indented line; Rust drops such indentation, and other languages keep it";

#[derive(Default)]
pub(crate) struct Lines {
    pub(crate) alphabet: Alphabet,
    /// The lines that have been read and not yet handed on.
    pub(crate) read: Vec<Line>,
    /// The memory of those that have, to be used again.
    pub(super) spare: Vec<String>,
    is_rust: bool,
}

impl Lines {
    /// Adds the next line to `read`, or the rows in it. Returns its length, or `None` at the end of the input.
    pub(crate) fn advance(&mut self, input: &mut Text<'_>) -> Result<Option<usize>, ReadError> {
        let mut text = self.spare.pop().unwrap_or_default();
        let Some(number) = input.read_line(&mut text)? else { return Ok(None) };
        let fault = if code::is_continued(&text) { self.join_string(input, &mut text)? } else { None };
        let (length, line) = (text.len(), Line { fault, ..self.alphabet.line(number, text) });
        let (text, is_text) = (line.text.as_str(), line.kind == Kind::Text);
        self.is_rust |= is_text && text.contains(['(', '&']) && is_rust(text);
        let is_separator =
            self.alphabet.is_maze && length > 2 && text.trim().bytes().all(|byte| byte == b'*');
        if is_separator || is_text && text.contains(['`', '~', '<', '[']) && is_fence(text) {
            self.read.push(Line { number, is_code: true, ..Line::default() });
        } else {
            match code::rows(&line, &self.alphabet) {
                // The rule under a table's head is dropped only from a board.
                Some(rows)
                    if !rows.is_empty() || self.read.last().is_some_and(|it| it.kind != Kind::Text) =>
                {
                    self.read.extend(rows)
                }
                _ => self.read.push(line),
            }
        }
        Ok(Some(length))
    }

    /// Joins the lines of a string that goes on after a backslash, or says why its language cannot be done without.
    #[cold]
    fn join_string(
        &self,
        input: &mut Text<'_>,
        text: &mut String,
    ) -> Result<Option<&'static str>, ReadError> {
        let starts_empty = !text.contains('#');
        let (is_rust, mut next, mut indents) = (self.is_rust || is_rust(text), String::new(), Vec::new());
        while text.len() <= MAX_LINE_BYTES && text.ends_with('\\') && input.read_line(&mut next)?.is_some() {
            text.pop();
            text.push_str(if is_rust { next.trim_start() } else { &next });
            indents.extend(next.contains('#').then(|| next.len() - next.trim_start().len()));
        }
        // Rows at the margin show that the spaces before the others are meant, and equal ones change nothing.
        let is_clear =
            indents.iter().all(|&indent| starts_empty && indent == indents[0]) || indents.contains(&0);
        Ok((!is_rust && !is_clear).then_some(INDENTED))
    }
}

fn is_rust(line: &str) -> bool {
    line.split(' ').take(4).any(|word| word == "fn") || line.contains("&str") || line.contains("&'static")
}
