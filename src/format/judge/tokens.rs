//! The numbers and white space of the judges' input.

use crate::format::text::{Text, prose};

pub const AFTER_THE_END: &str = "a case after the closing 0 0";

/// Whether a byte stands between tokens on a line: white space, `>` quoting, or part of a no-break or wide space.
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | b'>' | 0xC2 | 0xA0 | 0xE3 | 0x80)
}

pub fn trimmed(line: &str) -> &[u8] {
    prose::unquoted(line).trim_end().as_bytes()
}

impl Text<'_> {
    #[inline]
    pub fn skip_space(&mut self) -> Option<u8> {
        self.skip(|byte| byte == b'\n' || is_blank(byte))
    }

    /// Passes blanks, and says whether the line has nothing more.
    #[inline]
    pub fn at_line_end(&mut self) -> bool {
        self.skip(is_blank).is_none_or(|byte| byte == b'\n')
    }

    /// Passes lines that do not start with a digit, such as prose and Markdown fences. Returns `None` at the end.
    pub fn skip_prose(&mut self) -> Option<()> {
        while !self.skip_space()?.is_ascii_digit() {
            self.skip(|byte| byte != b'\n');
        }
        Some(())
    }

    /// The next token, if it is a number. One too large saturates.
    #[inline(always)]
    pub fn number(&mut self) -> Option<usize> {
        let mut number = self.skip_space().filter(u8::is_ascii_digit).map(|_| 0usize)?;
        let mut add = |digit: u8| number = number.saturating_mul(10).saturating_add((digit - b'0').into());
        let next = self.skip(|byte| byte.is_ascii_digit().then(|| add(byte)).is_some());
        next.is_none_or(|byte| byte == b'\n' || is_blank(byte)).then_some(number)
    }

    /// The next two tokens, as a case's numbers of rows and columns.
    #[inline(always)]
    pub fn size(&mut self) -> (Option<usize>, Option<usize>) {
        if let &[rows @ b'0'..=b'9', b' ', columns @ b'0'..=b'9', b'\n', ..] = self.ahead() {
            self.pass(3, 0);
            return (Some((rows - b'0').into()), Some((columns - b'0').into()));
        }
        (self.number(), self.number())
    }

    /// Reads to the end. Returns the first line that starts with two numbers, as a case does; pasted answers pass.
    pub fn stray_case(&mut self) -> Option<u64> {
        loop {
            self.skip_prose()?;
            if self.number().is_some() && !self.at_line_end() && self.number().is_some() {
                return Some(self.line);
            }
            self.skip(|byte| byte != b'\n');
        }
    }
}
