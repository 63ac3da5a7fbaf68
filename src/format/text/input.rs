//! Decodes an input as it is read. Later stages see UTF-8 whose lines end in LF, with nothing invisible in it.

use std::io::{self, BufRead, Read};

use chardetng::EncodingDetector;
use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::format::entry::{Problem, ReadError};

/// The bytes of one read, and of the start of an input that is searched for its format.
const CHUNK: usize = 1 << 16;
/// Room for the largest board on one line. It keeps input without line breaks from filling memory.
pub(crate) const MAX_LINE_BYTES: usize = 128 << 20;
/// Characters that take no room: zero-width ones, a joined file's byte-order mark, DOS's end mark.
const INVISIBLE: [char; 8] =
    ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{1a}', '\u{c}', '\0'];
/// A run of one of these starts a comment in PDDL, in ASP, and in C and its kin.
pub(crate) const COMMENT_MARKS: [char; 3] = [';', '%', '/'];

/// The later stages take any input as this, so that a program holds one copy of them.
pub(crate) type Text<'a> = Input<dyn Read + 'a>;

#[derive(Default)]
pub(crate) struct Input<R: ?Sized> {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The line of the next byte, counted from 1.
    pub(crate) line: u64,
    /// Chosen once, when the first byte outside ASCII calls for it.
    decoder: Option<Decoder>,
    declared: Option<&'static Encoding>,
    /// The carriage returns just read.
    returns: u8,
    /// Set once comments are opened: the last byte while a line has only indentation or marks, and else 0.
    comment: Option<u8>,
    source: R,
}

/// The start of a text. It may be cut anywhere.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub(crate) text: &'a str,
    /// Whether no more of it will be shown.
    pub(crate) is_final: bool,
    /// Whether the text may go on for long after it.
    pub(crate) is_cut: bool,
}

impl<'a> Head<'a> {
    pub(crate) fn of(bytes: &'a [u8], is_all: bool) -> Self {
        let text = bytes[..bytes.len().min(CHUNK)].utf8_chunks().next().map_or("", |chunk| chunk.valid());
        Self { text, is_final: is_all || bytes.len() >= CHUNK, is_cut: bytes.len() >= CHUNK }
    }
}

impl Input<io::Empty> {
    /// A text that stands inside another.
    pub(crate) fn of_text(text: &str) -> Self {
        let mut input = Self { ended: true, line: 1, ..Self::default() };
        input.append(text.to_owned());
        input
    }
}

impl<R> Input<R> {
    pub(crate) fn new(source: R) -> Self {
        let (buffer, decoder, declared, comment) = Default::default();
        Self {
            buffer,
            start: 0,
            end: 0,
            ended: false,
            line: 1,
            decoder,
            declared,
            returns: 0,
            comment,
            source,
        }
    }
}

impl<R: Read + ?Sized> Input<R> {
    /// The text that has been read and not yet consumed.
    #[inline]
    pub(crate) fn ahead(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Consumes bytes that end so many lines.
    #[inline]
    pub(crate) fn pass(&mut self, bytes: usize, lines: u64) {
        (self.start, self.line) = (self.start + bytes, self.line + lines);
    }

    /// Consumes bytes while `skipped` holds, and returns the next.
    #[inline(always)]
    pub(crate) fn skip(&mut self, mut skipped: impl FnMut(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            let (ahead, mut bytes, mut lines) = (self.ahead(), 0, 0);
            while let Some(&byte) = ahead.get(bytes).filter(|&&byte| skipped(byte)) {
                (bytes, lines) = (bytes + 1, lines + u64::from(byte == b'\n'));
            }
            let next = ahead.get(bytes).copied();
            self.pass(bytes, lines);
            if next.is_some() || !self.read_more()? {
                return Ok(next);
            }
        }
    }

    /// Puts the next line in `line`, without a terminal's colours, and returns its number.
    pub(crate) fn read_line(&mut self, line: &mut String) -> Result<Option<u64>, ReadError> {
        let mut length = 0;
        loop {
            let ahead = self.ahead();
            length = memchr::memchr(b'\n', &ahead[length..]).map_or(ahead.len(), |at| length + at);
            if length > MAX_LINE_BYTES {
                return Err(self.too_long("the line"));
            } else if length < ahead.len() || !self.read_more()? {
                break;
            }
        }
        let (number, used) = (self.line, self.ahead().len().min(length + 1));
        line.clear();
        line.push_str(str::from_utf8(&self.ahead()[..length]).expect("the text was decoded"));
        if line.as_bytes().contains(&0x1b) {
            *line = without_colours(line);
        }
        self.pass(used, u64::from(used > 0));
        Ok((used > 0).then_some(number))
    }

    pub(crate) fn too_long(&self, what: &str) -> ReadError {
        let cause = format!("{what} is past the limit of {MAX_LINE_BYTES} bytes");
        ReadError::Malformed(Problem::new(self.line, cause))
    }

    /// Reads ahead no further than `test` needs for an answer, as the writer of a pipe may be waiting for ours.
    pub(crate) fn settle<T>(&mut self, test: impl Fn(Head<'_>) -> Option<T>) -> io::Result<Option<T>> {
        loop {
            let (head, before) = (Head::of(self.ahead(), self.ended), self.ahead().len());
            match test(head) {
                None if !head.is_final => {}
                found => return Ok(found),
            }
            // To the end of a line, so that input which trickles in is not searched again for every byte.
            while self.read_more()? && !self.ahead()[before..].contains(&b'\n') && self.end < 2 * before {}
        }
    }

    /// From here on the comment marks that start a line read as `>`, the quoting that every container passes over.
    pub(crate) fn open_comments(&mut self) {
        self.comment = Some(b' ');
        self.quote_comments(self.start);
    }

    fn quote_comments(&mut self, from: usize) {
        let Some(last) = &mut self.comment else { return };
        for byte in &mut self.buffer[from..self.end] {
            *last = match (*last, *byte) {
                (_, b'\n') | (b' ', b' ' | b'\t') => b' ',
                (last, mark) if COMMENT_MARKS.contains(&mark.into()) && [b' ', mark].contains(&last) => {
                    std::mem::replace(byte, b'>')
                }
                _ => 0,
            };
        }
    }

    /// Adds to the text ahead with one read of the source. Returns false at its end.
    #[cold]
    pub(crate) fn read_more(&mut self) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        let (is_first, from) = (self.buffer.is_empty(), self.end - self.start);
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, from);
        self.reserve(CHUNK);
        // UTF-16 shows in the first four bytes.
        while !self.ended && self.end < from + if is_first { 4 } else { 1 } {
            match self.source.read(&mut self.buffer[self.end..from + CHUNK]) {
                Ok(count) => (self.end, self.ended) = (self.end + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let raw = &self.buffer[from..self.end];
        if is_first {
            self.declared = declared(raw);
        }
        let is_plain = raw.iter().fold(true, |all, &byte| all & ((byte as i8 >= 32) | (byte == b'\n')));
        if !is_plain || self.decoder.is_some() || self.returns > 0 {
            if self.decoder.is_none()
                && (!raw.is_ascii() || self.declared.is_some_and(|it| !it.is_ascii_compatible()))
            {
                self.decoder = Some(encoding(raw, self.declared).new_decoder_with_bom_removal());
            }
            let mut text = String::with_capacity(3 * raw.len() + 16);
            match &mut self.decoder {
                Some(decoder) => drop(decoder.decode_to_string(raw, &mut text, self.ended)),
                None => text.push_str(str::from_utf8(raw).expect("it is ASCII")),
            }
            self.end = from;
            self.append(text);
        }
        self.quote_comments(from);
        Ok(!self.ended || self.end > from)
    }

    fn append(&mut self, mut text: String) {
        if !text.is_ascii() || memchr::memchr3(0, 0x1a, 0xc, text.as_bytes()).is_some() {
            text.retain(|symbol| !INVISIBLE.contains(&symbol));
        }
        let mut lines = Vec::with_capacity(text.len() + 1);
        for (index, part) in text.split('\r').enumerate() {
            // Text converted to CRLF twice ends its lines in CR CR LF, so a second CR waits for what follows.
            if index > 0 {
                lines.extend((self.returns != 1).then_some(b'\n'));
                self.returns = 2.min(self.returns + 1);
            }
            if !part.is_empty() {
                let rest = part.strip_prefix('\n').filter(|_| self.returns > 0);
                lines.extend((rest.is_none() && self.returns == 2).then_some(b'\n'));
                lines.extend_from_slice(rest.unwrap_or(part).as_bytes());
                self.returns = 0;
            }
        }
        self.reserve(lines.len());
        self.buffer[self.end..][..lines.len()].copy_from_slice(&lines);
        self.end += lines.len();
    }

    fn reserve(&mut self, bytes: usize) {
        if self.buffer.len() < self.end + bytes {
            let mut larger = vec![0; (self.end + bytes) * 3 / 2];
            larger[..self.end].copy_from_slice(&self.buffer[..self.end]);
            self.buffer = larger;
        }
    }
}

/// The encoding that a file's start states: by a mark, by the zero halves of UTF-16, or as XML does.
fn declared(head: &[u8]) -> Option<&'static Encoding> {
    let head = &head[..head.len().min(1024)];
    let is_zero =
        |half: usize| head.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count() * 4 > head.len();
    let in_xml = || {
        let declaration = head.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
        let label = declaration.split(|byte| b"\"'".contains(byte)).find_map(Encoding::for_label)?;
        (label.is_ascii_compatible() && label != UTF_8).then_some(label)
    };
    match (Encoding::for_bom(head), is_zero(0), is_zero(1)) {
        (Some((marked, _)), ..) => Some(marked),
        (_, true, false) => Some(UTF_16BE),
        (_, false, true) => Some(UTF_16LE),
        _ => in_xml(),
    }
}

/// The one encoding of a file, from the first of its bytes that are not all ASCII.
fn encoding(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    let is_utf8 = str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none());
    // UTF-8 is often declared as Latin-1.
    declared.filter(|&it| it != WINDOWS_1252).or(is_utf8.then_some(UTF_8)).or(declared).unwrap_or_else(|| {
        // Latin-1's no-break spaces, used for floor, are no language, and would be taken for Chinese or Russian.
        let mut detector = EncodingDetector::new();
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        for line in lines.filter(|line| line.iter().any(|&byte| !byte.is_ascii() && byte != 0xA0)) {
            detector.feed(line, false);
        }
        detector.guess(None, false)
    })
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
        let count = self.fill_buf()?.read(into)?;
        self.consume(count);
        Ok(count)
    }
}

impl<R: Read + ?Sized> BufRead for Input<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.skip(|_| false).map(|_| self.ahead())
    }

    fn consume(&mut self, count: usize) {
        self.pass(count, memchr::memchr_iter(b'\n', &self.ahead()[..count]).count() as u64);
    }
}
