//! The selected levels of several files. A file that cannot be read is reported, and the others go on.

use std::path::PathBuf;

use minpush::format::{Entry, Reader};

use crate::args::ReadArgs;
use crate::exit::{Exit, Failure};
use crate::source::{self, Input, Yielding};
use crate::stop;

/// Yields each entry with the place of its file among the files. It ends early when a stop is requested.
pub struct Inputs<'a> {
    files: &'a [PathBuf],
    args: &'a ReadArgs,
    /// Passes on the work in hand, before a read that may have to wait and before a message.
    flush: &'a dyn Fn(),
    file: usize,
    reader: Option<Reader<Input<'a>>>,
    /// How many levels have been read from this file, and the most from any.
    read: u64,
    most_read: (u64, usize),
    /// The last file that had a selected level.
    selected_in: Option<usize>,
    notes: Option<Vec<String>>,
    /// What a file that could not be read, or a selection of nothing, asks for.
    pub exit: Exit,
}

impl<'a> Inputs<'a> {
    pub fn new(files: &'a [PathBuf], args: &'a ReadArgs, flush: &'a dyn Fn()) -> Self {
        let (reader, most_read, exit) = (None, (0, 0), Exit::Success);
        Self { files, args, flush, file: 0, reader, read: 0, most_read, selected_in: None, notes: None, exit }
    }

    /// The notes of the last entry's file. They are given once for each file.
    pub fn take_notes(&mut self) -> Option<Vec<String>> {
        self.notes.take()
    }

    /// The one level that is selected, if a flag is given that takes no more.
    pub fn only(&mut self, flag: Option<&str>) -> Result<Option<(usize, Entry)>, Failure> {
        let Some(flag) = flag else { return Ok(None) };
        match (self.next(), self.next()) {
            (_, Some((file, _))) => Err(source::ambiguous(&source::name(&self.files[file]), flag)),
            (first, None) => Ok(first),
        }
    }

    #[cold]
    fn open(&mut self) {
        match source::open(&self.files[self.file]) {
            Ok(input) => self.reader = Some(self.args.reader(Box::new(Yielding(input, self.flush)))),
            Err(failure) => self.leave_file(Some(failure)),
        }
    }

    #[cold]
    fn leave_file(&mut self, failure: Option<Failure>) {
        self.most_read = self.most_read.max((std::mem::take(&mut self.read), self.file));
        (self.reader, self.file) = (None, self.file + 1);
        let is_empty =
            self.file == self.files.len() && self.selected_in.is_none() && self.exit == Exit::Success;
        let nothing =
            || source::none_selected(&source::name(&self.files[self.most_read.1]), self.most_read.0);
        if let Some(failure) = failure.or_else(|| is_empty.then(nothing)).filter(|_| !stop::is_requested()) {
            (self.flush)();
            self.exit = failure.report();
        }
    }
}

impl Iterator for Inputs<'_> {
    type Item = (usize, Entry);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while self.file < self.files.len() && !stop::is_requested() {
            let Some(reader) = &mut self.reader else {
                self.open();
                continue;
            };
            let has_more = self.args.level.as_ref().is_none_or(|selection| self.read < selection.last());
            match if has_more { reader.next() } else { None } {
                Some(Ok(entry)) => {
                    self.read = entry.number;
                    if self.args.selects(entry.number) {
                        if self.selected_in.replace(self.file) != Some(self.file) {
                            self.notes = Some(reader.notes().to_vec());
                        }
                        return Some((self.file, entry));
                    }
                }
                Some(Err(error)) => {
                    self.leave_file(Some(Failure::about(source::name(&self.files[self.file]), error)))
                }
                None => self.leave_file(None),
            }
        }
        None
    }
}
