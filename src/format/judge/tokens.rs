//! The numbers and white space of the judges' input.

use std::io;

use crate::format::entry::Entry;
use crate::format::text::input::Text;
use crate::format::text::prose::unquoted;

/// Whether a byte stands between tokens on a line: white space, `>` quoting, or part of a no-break or wide space.
pub(super) fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | b'>' | 0xC2 | 0xA0 | 0xE3 | 0x80)
}

pub(super) fn trimmed(line: &str) -> &[u8] {
    unquoted(line).trim_end().as_bytes()
}

impl Text<'_> {
    #[inline]
    pub(super) fn skip_space(&mut self) -> io::Result<Option<u8>> {
        self.skip(|byte| byte == b'\n' || is_blank(byte))
    }

    /// Passes blanks, and says whether the line has nothing more.
    #[inline]
    pub(super) fn at_line_end(&mut self) -> io::Result<bool> {
        Ok(self.skip(is_blank)?.is_none_or(|byte| byte == b'\n'))
    }

    /// Passes lines that do not start with a digit, such as prose and Markdown fences, and returns the digit.
    pub(super) fn skip_prose(&mut self) -> io::Result<Option<u8>> {
        while self.skip_space()?.is_some_and(|byte| !byte.is_ascii_digit()) {
            self.skip(|byte| byte != b'\n')?;
        }
        Ok(self.ahead().first().copied())
    }

    /// The next token, if it is a number. One too large saturates.
    #[inline(always)]
    pub(super) fn number(&mut self) -> io::Result<Option<usize>> {
        let (first, mut number) = (self.skip_space()?, 0usize);
        let mut add =
            |digit: u8| number = number.saturating_mul(10).saturating_add(usize::from(digit - b'0'));
        let next = self.skip(|byte| byte.is_ascii_digit().then(|| add(byte)).is_some())?;
        let is_whole =
            first.is_some_and(|it| it.is_ascii_digit()) && next.is_none_or(|it| it == b'\n' || is_blank(it));
        Ok(is_whole.then_some(number))
    }

    /// Reads to the end. A line that starts with two numbers, as a case does, is an entry; pasted answers pass.
    pub(super) fn stray_case(&mut self, cause: &str) -> io::Result<Option<Entry>> {
        while self.skip_prose()?.is_some() {
            if self.number()?.is_some() && !self.at_line_end()? && self.number()?.is_some() {
                return Ok(Some(Entry::invalid(self.line, cause)));
            }
            self.skip(|byte| byte != b'\n')?;
        }
        Ok(None)
    }
}
