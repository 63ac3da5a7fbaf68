//! Finds the levels that attempts name, in any order, without holding the file.

use std::collections::HashSet;
use std::io;
use std::path::Path;

use minpush::format::Entry;
use tempfile::NamedTempFile;

use crate::args::ReadArgs;
use crate::exit::Failure;
use crate::source::{self, Levels};
use crate::terminal;

pub struct Shelf<'a> {
    path: &'a Path,
    args: &'a ReadArgs,
    /// A copy of a pipe, which cannot be read twice.
    copy: Option<NamedTempFile>,
    /// The levels after `current`, and the number from which on `current` is the first.
    levels: Option<Levels<'a>>,
    current: Option<Entry>,
    passed: u64,
    /// The levels whose problems have been told.
    reported: HashSet<u64>,
    /// The number of the level, if only one is selected.
    pub only: Option<u64>,
}

impl<'a> Shelf<'a> {
    pub fn open(path: &'a Path, args: &'a ReadArgs) -> Result<Self, Failure> {
        let mut copy = None;
        if !source::can_be_read_twice(path) {
            let mut input = source::open(path)?;
            let copied =
                NamedTempFile::new().and_then(|mut file| io::copy(&mut input, &mut file).map(|_| file));
            copy = Some(copied.map_err(|error| Failure::about(source::name(path), error))?);
        }
        let mut shelf = Self {
            path,
            args,
            copy,
            levels: None,
            current: None,
            passed: 0,
            reported: HashSet::new(),
            only: None,
        };
        let first: Vec<Entry> = shelf.reopen()?.take(2).collect::<Result<_, _>>()?;
        shelf.only = if let [entry] = &first[..] { Some(entry.number) } else { None };
        Ok(shelf)
    }

    fn reopen(&self) -> Result<Levels<'a>, Failure> {
        let input = source::open(self.copy.as_ref().map_or(self.path, NamedTempFile::path))?;
        Ok(Levels::of(self.path, input, self.args))
    }

    /// The level with this number, if there is one. The file is read again only for one that has been passed.
    pub fn get(&mut self, number: u64) -> Result<Option<Entry>, Failure> {
        if self.levels.is_none() || number <= self.passed {
            let mut levels = self.reopen()?;
            (self.current, self.passed, self.levels) = (levels.next().transpose()?, 0, Some(levels));
        }
        while let Some(passed) = self.current.take_if(|entry| entry.number < number) {
            self.passed = passed.number;
            self.current = self.levels.as_mut().and_then(Iterator::next).transpose()?;
        }
        let Some(entry) = self.current.as_mut().filter(|entry| entry.number == number) else {
            return Ok(None);
        };
        if (entry.level.is_err() || !entry.warnings.is_empty()) && self.reported.insert(number) {
            terminal::report_problems(&source::name(self.path), entry);
        }
        (entry.notes, entry.solutions) = Default::default();
        Ok(Some(entry.clone()))
    }
}
