//! A copy of a text file with new lines inserted between its own, all of which keep their bytes.

use std::fs::File;
use std::io::{self, BufReader, Bytes, Read, Write};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// As the reader counts lines. Where one starts another, the longer is first.
const LINE_ENDS: [&str; 4] = ["\r\r\n", "\r\n", "\r", "\n"];
const MAX_LINE_END_BYTES: usize = 6;

pub struct Splicer {
    input: Bytes<BufReader<File>>,
    ahead: Vec<u8>,
    encoding: Option<&'static Encoding>,
    lines: u64,
    /// The end of the last line that had one, and whether the last line copied did.
    line_end: &'static str,
    is_at_line_start: bool,
}

impl Splicer {
    pub fn open(source: &Path) -> io::Result<Self> {
        let mut input = BufReader::new(File::open(source)?).bytes();
        let ahead = input.by_ref().take(MAX_LINE_END_BYTES).collect::<io::Result<Vec<u8>>>()?;
        let encoding = Encoding::for_bom(&ahead).map(|(encoding, _)| encoding);
        Ok(Self { input, ahead, encoding, lines: 0, line_end: "\n", is_at_line_start: true })
    }

    /// Copies up to the end of a line, counted from 1, and adds lines of ASCII that end as the file's do.
    pub fn insert_after(&mut self, line: u64, text: &str, out: &mut impl Write) -> io::Result<()> {
        self.copy_up_to(line, out)?;
        let lead = if std::mem::replace(&mut self.is_at_line_start, true) { "" } else { "\n" };
        out.write_all(&self.encode(&format!("{lead}{text}").replace('\n', self.line_end)))
    }

    /// Copies the rest.
    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        self.copy_up_to(u64::MAX, out)
    }

    fn copy_up_to(&mut self, line: u64, out: &mut impl Write) -> io::Result<()> {
        let (ends, unit) = (LINE_ENDS.map(|end| (end, self.encode(end))), self.encode(" ").len());
        while self.lines < line && !self.ahead.is_empty() {
            let end = ends.iter().find(|(_, bytes)| self.ahead.starts_with(bytes));
            let count = end.map_or(unit.min(self.ahead.len()), |(_, bytes)| bytes.len());
            out.write_all(self.ahead.drain(..count).as_slice())?;
            self.input.by_ref().take(count).try_for_each(|byte| byte.map(|byte| self.ahead.push(byte)))?;
            self.is_at_line_start = end.is_some();
            if let Some(&(end, _)) = end {
                (self.lines, self.line_end) = (self.lines + 1, end);
            }
        }
        Ok(())
    }

    /// Only UTF-16 has other bytes for ASCII.
    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            Some(it) if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(it) if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }
}
