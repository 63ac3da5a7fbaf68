//! JSON as a stream of events. A fault is an event too, and reading goes on after it.
//!
//! What people and programs add is passed over: fences, comments, stray commas, and words such as `NaN`.

use crate::format::entry::{Problem, ReadError};
use crate::format::text::input::{MAX_LINE_BYTES, Text};

const MAX_DEPTH: usize = 127;

pub(crate) enum Event {
    /// `[` or `{`. Each gets its `Close`, even if the text lacks it.
    Open(u8),
    Close,
    /// In lower case.
    Key(String),
    Text(String),
    /// A number, or a word such as `null`.
    Word(String),
    Broken(String),
}

struct Bracket {
    byte: u8,
    line: u64,
    /// If it starts its line.
    indent: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Events {
    open: Vec<Bracket>,
    /// The brackets that are to be closed before more is read.
    closing: usize,
    /// The line and first byte of the last token.
    pub(crate) line: u64,
    previous: u8,
    indent: usize,
    has_key: bool,
    /// Whether the last top-level value took one line, as those of JSON Lines do.
    pub(crate) is_lines: bool,
    /// The line of the last fault.
    broken: u64,
    fences: u64,
}

impl Events {
    pub(crate) fn next(&mut self, input: &mut Text<'_>) -> Result<Option<Event>, ReadError> {
        if self.closing > 0 {
            let line = self.open.pop().map(|bracket| bracket.line);
            (self.closing, self.has_key) = (self.closing - 1, false);
            self.is_lines = if self.open.is_empty() { line == Some(self.line) } else { self.is_lines };
            return Ok(Some(Event::Close));
        }
        let Some(byte) = self.peek(input)? else {
            return match self.open.first() {
                Some(root) if root.line < self.line => {
                    Err(ReadError::Malformed(Problem::new(self.line, "the JSON is cut short")))
                }
                root => Ok(root.is_some().then(|| self.fault(0, "the line is cut short"))),
            };
        };
        let starts_line = input.line > self.line;
        let wants_key = !self.has_key && self.open.last().is_some_and(|last| last.byte == b'{');
        if byte == b'{'
            && let Some(depth) =
                self.cut_record().filter(|_| starts_line).or_else(|| wants_key.then(|| self.open.len() - 1))
        {
            return Ok(Some(self.fault(depth, "the record is cut short")));
        }
        (self.line, self.previous, self.has_key) = (input.line, byte, false);
        input.pass(1, 0);
        let depth = self.open.len();
        let event = match byte {
            b'[' | b'{' if depth == MAX_DEPTH => {
                input.skip(|byte| byte != b'\n')?;
                return Ok(Some(self.fault(0, "the brackets nest past the recursion limit")));
            }
            b'[' | b'{' => {
                self.open.push(Bracket { byte, line: self.line, indent: starts_line.then_some(self.indent) });
                Ok(Event::Open(byte))
            }
            b']' | b'}' => match self.open.iter().rposition(|open| open.byte + 2 == byte) {
                Some(index) if index + 1 < depth => {
                    return Ok(Some(self.fault(index, "a bracket is not closed")));
                }
                Some(_) => {
                    self.closing = 1;
                    return self.next(input);
                }
                None => Err("a bracket closes nothing"),
            },
            b'"' => match string(input)? {
                Ok(key) if wants_key && input.skip(|byte| byte == b' ' || byte == b'\t')? == Some(b':') => {
                    input.pass(1, 0);
                    self.has_key = true;
                    Ok(Event::Key(key.trim().to_ascii_lowercase()))
                }
                Ok(_) if wants_key => Err("expected a key and a colon"),
                text => text.map(Event::Text),
            },
            _ => word(input, byte)?
                .filter(|_| !wants_key)
                .map(Event::Word)
                .ok_or("expected a value, or a quoted key"),
        };
        Ok(Some(event.unwrap_or_else(|cause| self.fault(depth, cause))))
    }

    /// The first byte of the next token.
    pub(crate) fn peek(&mut self, input: &mut Text<'_>) -> Result<Option<u8>, ReadError> {
        loop {
            let Some(byte) = input.skip(|byte| {
                self.indent =
                    if byte == b'\n' { 0 } else { self.indent + usize::from(byte.is_ascii_whitespace()) };
                byte.is_ascii_whitespace() || byte == b','
            })?
            else {
                return Ok(None);
            };
            let (is_outside, opens) = (self.open.is_empty(), b"[{".contains(&byte));
            let is_fence = is_outside && b"`~".contains(&byte);
            self.fences += u64::from(is_fence);
            let is_prose =
                !opens && (input.line == self.line || self.fences > 0 && self.fences.is_multiple_of(2));
            if !(is_fence || b"/#".contains(&byte) || is_outside && (is_prose || input.line == self.broken)) {
                return Ok(Some(byte));
            }
            input.skip(|byte| byte != b'\n')?;
        }
    }

    /// The depth of a record that ends with its line unclosed, given that the next line starts one.
    fn cut_record(&self) -> Option<usize> {
        let is_above = |open: &Bracket| open.line == self.line && open.indent >= Some(self.indent);
        let depth = self.open.iter().position(is_above)?;
        // After `[` or `}` the next may be an item of its list.
        let is_object = self.open[depth].byte == b'{' && !b"[}".contains(&self.previous);
        (is_object || depth == 0 && self.is_lines).then_some(depth)
    }

    /// A fault, after which no more than `depth` brackets stay open.
    fn fault(&mut self, depth: usize, cause: &str) -> Event {
        (self.closing, self.broken) = (self.open.len() - depth, self.line);
        Event::Broken(format!("not valid JSON: {cause}"))
    }
}

/// The rest of a string, which must end on its line.
fn string(input: &mut Text<'_>) -> Result<Result<String, &'static str>, ReadError> {
    let (mut raw, mut is_escaped) = (vec![b'"'], false);
    let end = input.skip(|byte| {
        let goes_on = byte != b'\n' && (is_escaped || byte != b'"') && raw.len() <= MAX_LINE_BYTES;
        is_escaped = !is_escaped && byte == b'\\';
        raw.push(byte);
        goes_on
    })?;
    if raw.len() > MAX_LINE_BYTES {
        return Err(input.too_long("a string"));
    } else if end != Some(b'"') {
        return Ok(Err("a string is not closed"));
    }
    input.pass(1, 0);
    Ok(serde_json::from_slice(&raw).map_err(|_| "a string has a bad escape or a control character"))
}

/// The rest of a number or a known word. Anything else is passed over as far as its item goes.
fn word(input: &mut Text<'_>, first: u8) -> Result<Option<String>, ReadError> {
    let mut word = String::from(char::from(first));
    input.skip(|byte| {
        (word.len() < 400 && !b",]}\n\t /".contains(&byte)).then(|| word.push(byte.into())).is_some()
    })?;
    if word.parse::<f64>().is_ok() || ["null", "none", "true", "false"].contains(&&*word.to_ascii_lowercase())
    {
        return Ok(Some(word));
    }
    Ok(input.skip(|byte| !b",]}\n".contains(&byte)).map(|_| None)?)
}
