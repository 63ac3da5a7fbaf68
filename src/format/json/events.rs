//! JSON as a stream of events. A fault is an event too, and reading goes on after it.
//!
//! What people and programs add is passed over: fences, comments, stray commas, and words such as `NaN`.

use crate::format::text::{MAX_LINE_BYTES, Text};

const MAX_DEPTH: usize = 127;

pub enum Event {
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

#[derive(Default)]
pub struct Events {
    /// The open brackets, each with its line, and with its indentation if it starts that.
    open: Vec<(u8, u64, Option<usize>)>,
    /// The brackets that are to be closed before more is read.
    closing: usize,
    /// The line and first byte of the last token.
    pub line: u64,
    previous: u8,
    indent: usize,
    has_key: bool,
    /// Whether the last top-level value took one line, as those of JSON Lines do.
    pub is_lines: bool,
    /// The line of the last fault.
    broken: u64,
    fences: u64,
}

impl Events {
    pub fn next(&mut self, input: &mut Text<'_>) -> Option<Event> {
        if self.closing > 0 {
            let (_, line, _) = self.open.pop()?;
            (self.closing, self.has_key) = (self.closing - 1, false);
            self.is_lines = if self.open.is_empty() { line == self.line } else { self.is_lines };
            return Some(Event::Close);
        }
        let (next, depth) = (self.peek(input), self.open.len());
        let Some(byte) = next else { return (depth > 0).then(|| self.fault(0, "it is cut short")) };
        let starts_line = input.line > self.line;
        let wants_key = !self.has_key && self.open.last().is_some_and(|last| last.0 == b'{');
        let cut = || self.cut_record().filter(|_| starts_line).or_else(|| wants_key.then(|| depth - 1));
        if let Some(depth) = (byte == b'{').then(cut).flatten() {
            return Some(self.fault(depth, "the record is cut short"));
        }
        (self.line, self.previous, self.has_key) = (input.line, byte, false);
        input.pass(1, 0);
        let event = match byte {
            b'[' | b'{' if depth >= MAX_DEPTH => {
                input.skip(|byte| byte != b'\n');
                return Some(self.fault(0, "it is past the recursion limit"));
            }
            b'[' | b'{' => {
                self.open.push((byte, self.line, starts_line.then_some(self.indent)));
                Ok(Event::Open(byte))
            }
            b']' | b'}' => match self.open.iter().rposition(|open| open.0 + 2 == byte) {
                Some(index) if index + 1 < depth => {
                    return Some(self.fault(index, "a bracket is not closed"));
                }
                Some(_) => {
                    self.closing = 1;
                    return self.next(input);
                }
                None => Err("a bracket closes nothing"),
            },
            b'"' => match string(input)? {
                Ok(key) if depth > 0 && input.skip(|byte| byte == b' ' || byte == b'\t') == Some(b':') => {
                    input.pass(1, 0);
                    // A key in a list starts a record that lacks its brace, and the value then shows the fault.
                    let is_in_list = self.open[depth - 1].0 == b'[';
                    self.open.extend(is_in_list.then_some((b'{', self.line, None)));
                    self.has_key = wants_key;
                    Ok(if is_in_list {
                        Event::Open(b'{')
                    } else {
                        Event::Key(key.trim().to_ascii_lowercase())
                    })
                }
                Ok(_) if wants_key => Err("expected a key and a colon"),
                text => text.map(Event::Text),
            },
            _ => word(input, byte).filter(|_| !wants_key).ok_or("expected a value, or a quoted key"),
        };
        Some(event.unwrap_or_else(|cause| self.fault(depth, cause)))
    }

    /// The first byte of the next token.
    pub fn peek(&mut self, input: &mut Text<'_>) -> Option<u8> {
        loop {
            let byte = input.skip(|byte| {
                self.indent = if byte == b'\n' { 0 } else { self.indent + usize::from(byte <= b' ') };
                byte.is_ascii_whitespace() || byte == b','
            })?;
            let is_fence = self.open.is_empty() && b"`~".contains(&byte);
            self.fences += u64::from(is_fence);
            let is_after = input.line == self.line || self.fences > 0 && self.fences.is_multiple_of(2);
            let is_prose = is_after && !b"[{".contains(&byte) || input.line == self.broken;
            let is_comment = matches!(input.ahead(), [b'/'] | [b'/', b'/', ..]);
            if !(is_fence || is_comment || self.open.is_empty() && (is_prose || byte == b'#')) {
                return Some(byte);
            }
            input.skip(|byte| byte != b'\n');
        }
    }

    /// The depth of a record that ends with its line unclosed, given that the next line starts one.
    fn cut_record(&self) -> Option<usize> {
        let depth = self.open.iter().position(|open| open.1 == self.line && open.2 >= Some(self.indent))?;
        // After `[` or `}` the next may be an item of its list.
        let is_object = self.open[depth].0 == b'{' && !b"[}".contains(&self.previous);
        (is_object || depth == 0 && self.is_lines).then_some(depth)
    }

    /// A fault, after which no more than `depth` brackets stay open.
    fn fault(&mut self, depth: usize, cause: &str) -> Event {
        (self.closing, self.broken) = (self.open.len() - depth, self.line);
        Event::Broken(format!("not valid JSON: {cause}"))
    }
}

/// The rest of a string, which must end on its line.
fn string(input: &mut Text<'_>) -> Option<Result<String, &'static str>> {
    let (mut raw, mut is_escaped) = (vec![b'"'], false);
    let end = input.skip(|byte| {
        let goes_on = byte != b'\n' && (is_escaped || byte != b'"') && raw.len() <= MAX_LINE_BYTES;
        is_escaped = !is_escaped && byte == b'\\';
        raw.push(byte);
        goes_on
    });
    if raw.len() > MAX_LINE_BYTES {
        return input.fail(format!("a string is past the limit of {MAX_LINE_BYTES} bytes"));
    }
    input.pass(usize::from(end == Some(b'"')), 0);
    Some(serde_json::from_slice(&raw).map_err(|_| "a string is not closed, or has a bad escape"))
}

/// The rest of a number or a known word. Anything else is passed over as far as its item goes.
fn word(input: &mut Text<'_>, first: u8) -> Option<Event> {
    let mut word = String::from(char::from(first).to_ascii_lowercase());
    let is_part = |byte: u8, length: usize| length < 400 && !b",]}\n\t /".contains(&byte);
    input.skip(|byte| is_part(byte, word.len()).then(|| word.push(byte.into())).is_some());
    if word.parse::<f64>().is_ok() || ["null", "none", "true", "false"].contains(&&*word) {
        return Some(Event::Word(word));
    }
    input.skip(|byte| !b",]}\n".contains(&byte)).and(None)
}
