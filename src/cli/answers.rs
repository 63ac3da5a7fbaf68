//! Standard output for a caller that may be waiting for an answer before it sends the next level.

use std::cell::RefCell;
use std::io::{self, BufWriter, StdoutLock, Write};

/// A buffer that can be emptied before each read of the input.
pub struct Answers(RefCell<BufWriter<StdoutLock<'static>>>);

impl Answers {
    pub fn new() -> Self {
        Self(RefCell::new(BufWriter::new(io::stdout().lock())))
    }

    /// What cannot be written stays in the buffer, so a later write reports the error.
    pub fn pass_on(&self) {
        drop(self.0.borrow_mut().flush());
    }
}

impl Write for &Answers {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}
