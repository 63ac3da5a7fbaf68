//! Decodes an input as it is read. Later stages see UTF-8 whose lines end in LF, with nothing invisible in it.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding};

use super::encoding;
use crate::format::entry::{Problem, ReadError};

/// The bytes of one read, and of the start of an input that is searched for its format.
const CHUNK: usize = 1 << 16;
/// Room for the largest board on one line. It keeps input without line breaks from filling memory.
pub const MAX_LINE_BYTES: usize = 128 << 20;
/// Characters that take no room: zero-width ones, a joined file's byte-order mark, DOS's end mark.
const INVISIBLE: &str = "\u{feff}\u{200b}\u{200e}\u{200f}\u{2060}\u{1a}\u{c}\0";
/// A run of one of these starts a comment in PDDL, in ASP, and in C and its kin.
pub const COMMENT_MARKS: [char; 3] = [';', '%', '/'];

/// The later stages take any input as this, so that a program holds one copy of them.
pub type Text<'a> = Input<dyn Read + 'a>;

/// An error ends the text early. Whoever owns the input must then report it, in place of what was being read.
pub struct Input<R: ?Sized> {
    state: State,
    /// The line of the next byte, counted from 1.
    pub line: u64,
    pub error: Option<ReadError>,
    source: R,
}

#[derive(Default)]
struct State {
    raw: Vec<u8>,
    text: Vec<u8>,
    /// How much of the text has been consumed.
    start: usize,
    started: bool,
    ended: bool,
    has_escapes: bool,
    declared: Option<&'static Encoding>,
    decoder: Option<Decoder>,
    /// The carriage returns just read.
    returns: u8,
    /// Set once comments are opened: the last byte while a line has only indentation or marks, and else 0.
    comment: Option<u8>,
}

/// The start of a text. It may be cut anywhere.
#[derive(Clone, Copy)]
pub struct Head<'a> {
    pub text: &'a str,
    /// Whether no more of it will be shown, and whether the text may go on for long after it.
    pub is_final: bool,
    pub is_cut: bool,
}

impl<'a> Head<'a> {
    pub fn of(bytes: &'a [u8], is_all: bool) -> Self {
        let text = bytes[..bytes.len().min(CHUNK)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        Self { text, is_final: is_all || bytes.len() >= CHUNK, is_cut: bytes.len() >= CHUNK }
    }
}

impl<R> Input<R> {
    pub fn new(source: R) -> Self {
        Self { state: State::default(), line: 1, error: None, source }
    }
}

impl Input<io::Empty> {
    /// A text that stands inside another.
    pub fn of_text(text: &str) -> Self {
        let mut state = State { ended: true, ..State::default() };
        state.append(text.to_owned());
        Self { state, ..Self::new(io::empty()) }
    }
}

impl<R: Read + ?Sized> Input<R> {
    /// The text that has been read and not yet consumed.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        &self.state.text[self.state.start..]
    }

    /// Consumes bytes that end so many lines.
    #[inline]
    pub fn pass(&mut self, bytes: usize, lines: u64) {
        (self.state.start, self.line) = (self.state.start + bytes, self.line + lines);
    }

    /// Consumes bytes while `skipped` holds, and returns the next.
    #[inline(always)]
    pub fn skip(&mut self, mut skipped: impl FnMut(u8) -> bool) -> Option<u8> {
        loop {
            let (ahead, mut bytes, mut lines) = (self.ahead(), 0, 0);
            while let Some(&byte) = ahead.get(bytes).filter(|&&byte| skipped(byte)) {
                (bytes, lines) = (bytes + 1, lines + u64::from(byte == b'\n'));
            }
            let next = ahead.get(bytes).copied();
            self.pass(bytes, lines);
            if next.is_some() || !self.read_more() {
                return next;
            }
        }
    }

    /// Puts the next line in `line`, without a terminal's colours, and returns its number.
    pub fn read_line(&mut self, line: &mut String) -> Option<u64> {
        let mut length = 0;
        loop {
            let ahead = self.ahead();
            length = memchr::memchr(b'\n', &ahead[length..]).map_or(ahead.len(), |at| length + at);
            if length > MAX_LINE_BYTES {
                return self.fail(format!("the line is past the limit of {MAX_LINE_BYTES} bytes"));
            } else if length < ahead.len() || !self.read_more() {
                break;
            }
        }
        let used = Some(self.ahead().len().min(length + 1)).filter(|&used| used > 0)?;
        let bytes = &self.ahead()[..length];
        line.clear();
        line.push_str(&str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into));
        if self.state.has_escapes {
            *line = without_colours(line);
        }
        self.pass(used, 1);
        Some(self.line - 1)
    }

    /// Ends the input with an error on the line that it has reached.
    pub fn fail<T>(&mut self, cause: String) -> Option<T> {
        self.error.get_or_insert(ReadError::Malformed(Problem::new(self.line, cause)));
        self.state = State { ended: true, ..State::default() };
        None
    }

    /// Reads ahead no further than `test` needs for an answer, as the writer of a pipe may be waiting for ours.
    pub fn settle<T>(&mut self, test: impl Fn(Head<'_>) -> Option<T>) -> Option<T> {
        loop {
            let (head, seen) = (Head::of(self.ahead(), self.state.ended), self.ahead().len());
            match test(head) {
                None if !head.is_final => {}
                found => return found,
            }
            // To the end of a line, so that input which trickles in is not searched again for every byte.
            while self.read_more() && self.ahead().len() < 2 * seen && !self.ahead().ends_with(b"\n") {}
        }
    }

    /// From here on the comment marks that start a line read as `>`, the quoting that every container passes over.
    pub fn open_comments(&mut self) {
        self.state.comment = Some(b' ');
        self.state.quote_comments(0);
    }

    /// Adds to the text ahead with one read of the source. Returns false at its end.
    #[cold]
    fn read_more(&mut self) -> bool {
        let (state, mut length) = (&mut self.state, 0);
        let is_first = !std::mem::replace(&mut state.started, true);
        // The buffer may have held text before, and may become the text whole, so it must be no longer than a read.
        if !state.ended {
            state.raw.resize(CHUNK, 0);
        }
        // UTF-16 shows in the first four bytes.
        while !state.ended && length < if is_first { 4 } else { 1 } {
            match self.source.read(&mut state.raw[length..CHUNK]) {
                Ok(count) => (length, state.ended) = (length + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.error, state.ended) = (Some(error.into()), true),
            }
        }
        let (raw, start) = (&state.raw[..length], std::mem::take(&mut state.start));
        let from = state.text.len() - start;
        state.declared = if is_first { encoding::declared(raw) } else { state.declared };
        let is_plain = raw.iter().fold(true, |all, &byte| all & ((byte as i8 >= 32) | (byte == b'\n')));
        let is_ready = is_plain && state.decoder.is_none() && state.returns == 0;
        if is_ready && from == 0 && length == CHUNK {
            std::mem::swap(&mut state.raw, &mut state.text);
        } else if is_ready {
            state.text.drain(..start);
            state.text.extend_from_slice(raw);
        } else {
            let choose = || Some(encoding::choose(raw, state.declared)?.new_decoder_with_bom_removal());
            let mut text = String::with_capacity(3 * length + 16);
            state.decoder = state.decoder.take().or_else(choose);
            match &mut state.decoder {
                Some(decoder) if length > 0 => _ = decoder.decode_to_string(raw, &mut text, false),
                _ => text.push_str(str::from_utf8(raw).expect("it is ASCII")),
            }
            state.text.drain(..start);
            state.append(text);
        }
        state.quote_comments(from);
        length > 0
    }
}

impl State {
    fn append(&mut self, mut text: String) {
        self.has_escapes |= text.contains('\u{1b}');
        if !text.is_ascii() || memchr::memchr3(0, 0x1a, 0xc, text.as_bytes()).is_some() {
            text.retain(|symbol| matches!(symbol, ' '..='~') || !INVISIBLE.contains(symbol));
        }
        for (index, part) in text.split('\r').enumerate() {
            // Text converted to CRLF twice ends its lines in CR CR LF, so a second CR waits for what follows.
            if index > 0 {
                self.text.extend((self.returns != 1).then_some(b'\n'));
                self.returns = 2.min(self.returns + 1);
            }
            if !part.is_empty() {
                let rest = part.strip_prefix('\n').filter(|_| self.returns > 0);
                self.text.extend((rest.is_none() && self.returns == 2).then_some(b'\n'));
                self.text.extend_from_slice(rest.unwrap_or(part).as_bytes());
                self.returns = 0;
            }
        }
    }

    fn quote_comments(&mut self, from: usize) {
        let Some(last) = &mut self.comment else { return };
        for byte in &mut self.text[from..] {
            let is_mark = COMMENT_MARKS.contains(&char::from(*byte)) && [b' ', *byte].contains(last);
            *last = match (*last, *byte) {
                (_, b'\n') | (b' ', b' ' | b'\t') => b' ',
                _ if is_mark => std::mem::replace(byte, b'>'),
                _ => 0,
            };
        }
    }
}

/// The text without codes such as `ESC[1;31m`.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == ';');
        plain.extend(rest.strip_prefix('m').map_or(["\u{1b}[", part], |after| ["", after]));
    }
    plain
}

impl<R: Read + ?Sized> Read for Input<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(into).inspect(|&count| self.consume(count))
    }
}

impl<R: Read + ?Sized> BufRead for Input<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.skip(|_| false);
        Ok(self.ahead())
    }

    fn consume(&mut self, count: usize) {
        self.pass(count, memchr::memchr_iter(b'\n', &self.ahead()[..count]).count() as u64);
    }
}
