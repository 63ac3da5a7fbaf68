//! Reads the input files, and decides what is done with each level.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use minpush::format::{Entry, Format, Moves};

use super::answer::Start;
use super::dispatch::Dispatcher;
use super::earlier::Line;
use super::out_file::refusal;
use super::recall::{self, Recall, Recalled};
use super::task::{Action, Task};
use crate::args::SolveArgs;
use crate::exit::Failure;
use crate::source::Yielding;
use crate::{moves, source, stop, terminal};
use minpush::report::Verdict;

/// The solutions to start from.
pub enum Given {
    Nothing,
    Stored,
    Moves(Moves),
}

pub struct Feeder<'a> {
    args: &'a SolveArgs,
    dispatcher: &'a RefCell<Dispatcher>,
    /// The moves of `--from`.
    opening: Option<Moves>,
    given: Given,
    max_moves: u64,
    recall: &'a Recall,
    /// Whether the input is being rewritten, so that every level must reach the printer.
    in_place: bool,
    /// How many levels `--level` has selected.
    selected: u64,
    fed: Fed,
}

/// How the reading went. Any failure has been reported.
#[derive(Default)]
pub struct Fed {
    pub is_all_read: bool,
    /// Whether a stored solution was past a limit.
    pub has_refused: bool,
    /// Whether a resume met a level that is not the earlier run's.
    pub has_mismatch: bool,
    /// How many of the earlier runs' lines were taken over.
    pub recalled: u64,
}

impl<'a> Feeder<'a> {
    pub fn new(
        args: &'a SolveArgs,
        dispatcher: &'a RefCell<Dispatcher>,
        opening: Option<Moves>,
        given: Given,
        max_moves: u64,
        recall: &'a Recall,
        in_place: bool,
    ) -> Self {
        Self {
            args,
            dispatcher,
            opening,
            given,
            max_moves,
            recall,
            in_place,
            selected: 0,
            fed: Fed::default(),
        }
    }

    /// Hands every level to the dispatcher.
    pub fn feed(mut self, files: &[PathBuf]) -> Fed {
        let (mut is_all_read, mut longest) = (true, (0, &files[0]));
        for (index, path) in files.iter().enumerate() {
            match self.feed_file(index, path) {
                _ if self.must_stop() => return Fed { is_all_read, ..self.fed },
                Ok(levels) => longest = longest.max((levels, path)),
                Err(failure) => {
                    self.dispatcher.borrow_mut().flush();
                    failure.report();
                    is_all_read = false;
                }
            }
            if self.fed.has_mismatch {
                break;
            }
        }
        if is_all_read && self.selected == 0 {
            source::none_selected(&source::name(longest.1), longest.0).report();
        }
        Fed { is_all_read: is_all_read && self.selected > 0, ..self.fed }
    }

    fn must_stop(&self) -> bool {
        stop::is_abandoned() || stop::is_interrupted() && !self.in_place
    }

    /// Returns the number of levels read.
    fn feed_file(&mut self, file: usize, path: &Path) -> Result<u64, Failure> {
        let (args, recall, name) = (self.args, self.recall, source::name(path));
        let dispatcher = self.dispatcher;
        let mut reader = args.read.reader(Yielding(source::open(path)?, || dispatcher.borrow_mut().flush()));
        let mut lines = recall.earlier.lines_of(path);
        // A resumed output that is written anew has the earlier levels too, selected or not.
        let repeats_all = lines.is_some() && recall.is_resumed && !recall.keeps_lines;
        let selection = args.read.level.as_ref();
        let last = match selection {
            Some(selection) if !self.in_place && !repeats_all => selection.last(),
            _ => u64::MAX,
        };
        let (mut read, mut is_first) = (0, true);
        while read < last && !self.must_stop() {
            // An entry is large and a judge's case takes a fraction of a microsecond, so it is moved only once.
            let mut task = match reader.next() {
                Some(Ok(entry)) => Task::new(entry, file),
                Some(Err(error)) => return Err(Failure::about(&name, error)),
                None => break,
            };
            let entry = &mut task.entry;
            read = entry.number;
            if self.in_place && reader.format() != Format::Sok {
                return Err(Failure::about(name, "--out may name the input only if that is a SOK file"));
            }
            let is_selected = selection.is_none_or(|selection| selection.contains(read));
            self.selected += u64::from(is_selected);
            let is_wanted = is_selected && args.shard.is_none_or(|shard| shard.contains(self.selected));
            if is_selected && (self.opening.is_some() || matches!(self.given, Given::Moves(_))) {
                let is_alone =
                    selection.map_or_else(|| reader.next().is_none(), |selection| selection.is_single());
                if !is_alone || self.selected > 1 {
                    return Err(source::ambiguous(
                        &name,
                        if args.from.is_some() { "--from" } else { "--solution" },
                    ));
                }
                self.opening.iter().try_for_each(|opening| moves::advance(entry, opening))?;
            }
            let line = match &mut lines {
                Some(lines) if is_wanted || repeats_all => lines
                    .take(read)
                    .map_err(|error| Failure::about("cannot read the earlier results", error))?,
                _ => None,
            };
            let action = match line {
                Some(line) => self.action_after(&name, entry, &line, is_wanted)?,
                None if is_wanted && matches!(self.given, Given::Nothing) => Some(Action::Solve(None)),
                None if is_wanted => Some(Action::Solve(self.start(&name, entry, None)?)),
                None => None,
            };
            if let Some(action) = action.or(self.in_place.then_some(Action::Keep)) {
                task.action = action;
                task.file_notes = std::mem::take(&mut is_first).then(|| reader.notes().into());
                self.dispatcher.borrow_mut().push(task);
            }
        }
        Ok(read)
    }

    /// What to do with a level that an earlier run has a line for.
    fn action_after(
        &mut self,
        name: &str,
        entry: &Entry,
        line: &Line,
        is_wanted: bool,
    ) -> Result<Option<Action>, Failure> {
        let recalled =
            if line.is_replaced { Recalled::Foreign } else { self.recall.of(line, entry, is_wanted) };
        self.fed.recalled += u64::from(!matches!(recalled, Recalled::Foreign));
        let earlier = match recalled {
            Recalled::Foreign if self.recall.is_resumed && !line.is_replaced && !self.in_place => {
                self.fed.has_mismatch = true;
                return Err(Failure::new(refusal(&recall::mismatch(name, entry))));
            }
            Recalled::Kept => {
                self.dispatcher.borrow().skip(&line.record.status);
                return Ok(None);
            }
            Recalled::Repeated(answer) => return Ok(Some(Action::Repeat(Box::new(answer)))),
            _ if !is_wanted => return Ok(None),
            Recalled::Foreign => None,
            Recalled::Unfinished(start) => Some(start),
        };
        let has_line = self.recall.keeps_lines && earlier.is_some();
        let start = self.start(name, entry, earlier)?;
        Ok(Some(if has_line { Action::SolveAgain(start.unwrap_or_default()) } else { Action::Solve(start) }))
    }

    /// What is known of a level: what an earlier run found, and the solutions given.
    #[inline]
    fn start(
        &mut self,
        name: &str,
        entry: &Entry,
        earlier: Option<Start>,
    ) -> Result<Option<Box<Start>>, Failure> {
        let verdicts = match (&self.given, &entry.level) {
            (Given::Moves(moves), Ok(level)) => match Verdict::of_moves(level, moves, self.max_moves) {
                Verdict::Rejected(error) => return Err(Failure::about("--solution", error)),
                verdict => vec![verdict],
            },
            (Given::Stored, _) if !stop::is_requested() => self.stored(name, entry),
            _ => return Ok(earlier.map(Box::new)),
        };
        let mut start = earlier.unwrap_or_default();
        for verdict in verdicts {
            if let Some(counts) = verdict.counts() {
                start.add(counts, verdict.into_solution(), self.args.search.minimize);
            }
        }
        Ok(Some(Box::new(start)))
    }

    /// The stored solutions that solve the level. The others are passed over with a warning.
    fn stored(&mut self, name: &str, entry: &Entry) -> Vec<Verdict> {
        let Ok(level) = &entry.level else { return Vec::new() };
        let warn = |line: u64, cause: &str| terminal::warn_of(name, entry, line, cause);
        let (mut valid, mut room) = (Vec::new(), self.max_moves);
        for stored in &entry.solutions {
            let verdict = Verdict::of_stored(level, stored, room);
            self.fed.has_refused |= verdict.is_past_limit();
            room = room.saturating_sub(verdict.solution().map_or(0, |held| held.moves()));
            match verdict.counts() {
                Some(_) => valid.push(verdict),
                None => {
                    warn(stored.line, &format!("moves left aside: {}", verdict.message().unwrap_or_default()))
                }
            }
        }
        if valid.is_empty() {
            warn(entry.line, "no stored solution to start from, so it is solved afresh");
        }
        valid
    }
}
