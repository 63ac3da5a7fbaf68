//! The file that `--out` names. Nothing that it held is lost, and a run that dies leaves its work in the journal.
//!
//! JSON Lines about the run's own levels are appended to, and the journal is folded into them at the end. Any
//! other output is written from its start: into the file if that is empty, and else beside it, to be renamed.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::index::{Index, holds_lines};
use super::journal::Journal;
use super::plan::Plan;
use super::recall::Recall;
use super::recorder::{Run, Tally};
use super::render::Sink;
use super::shared_file::SharedFile;
use super::sok;
use crate::args::Output;
use crate::exit::{Exit, Failure};
use crate::replace::{self, Replacement};
use crate::{stop, terminal};

/// While a file of this name is there, the target is older than the journal.
const PART: &str = ".minpush-part";
/// It takes the part's place where the target holds only what the journal does.
const NEXT: &str = ".minpush-next";

pub struct OutFile {
    target: PathBuf,
    /// Where the results are going: the target, or its replacement.
    results: SharedFile,
    replacement: Option<Replacement>,
    /// Whether the target may hold results that the run knows nothing of.
    is_older: bool,
    pub journal: Journal,
}

type Opened = (Sink, Recall, Option<OutFile>);

/// Opens the output, and finds what earlier runs left there. A refusal leaves every file untouched.
pub fn open(plan: &Plan) -> Result<Opened, Failure> {
    match plan.args.out.as_deref().filter(|path| plan.args.resume || path.as_os_str() != "-") {
        Some(path) => open_at(path, plan).map_err(|error| Failure::about(path.display(), error)),
        None => Ok((Sink::standard(), Recall::default(), None)),
    }
}

fn open_at(path: &Path, plan: &Plan) -> io::Result<Opened> {
    let is_stream = fs::metadata(path).is_ok_and(|found| !found.is_file()) || path.starts_with("/dev/stdout");
    if plan.args.resume && (is_stream || path.as_os_str() == "-") {
        return Err(io::Error::other("--resume needs an ordinary file"));
    }
    let file = OpenOptions::new().append(true).create(!is_stream).open(path)?;
    let is_empty = file.metadata()?.len() == 0;
    let (target, mut journal) = match (!is_stream).then(|| Journal::open(path)) {
        Some(Ok(opened)) => opened,
        // An empty file in a folder that takes no others can still be filled.
        Some(Err(error)) if error.kind() != ErrorKind::PermissionDenied || !is_empty => return Err(error),
        _ => {
            stop::watch_output(false);
            return Ok((Sink::of(file), Recall::default(), None));
        }
    };
    let recall = match recall_from(&target, &journal, plan) {
        Err(error) if !journal.was_left => return journal.remove().and(Err(error)),
        recall => recall?,
    };
    let has_part = replace::is_plain_file(&replace::suffixed(&target, PART));
    let is_older = has_part || !journal.was_left || holds_lines(&target);
    let suffix = (!recall.appends && !is_empty).then_some(if is_older { PART } else { NEXT });
    let replacement = suffix.map(|suffix| Replacement::begin(&target, suffix)).transpose()?;
    for stale in [PART, NEXT, replace::SCRATCH].into_iter().filter(|&stale| Some(stale) != suffix) {
        replace::remove_if_there(&replace::suffixed(&target, stale))?;
    }
    let results = SharedFile::open(replacement.as_ref().map_or(&target, |new| &new.path), false)?;
    journal.begin(&results)?;
    Ok((Sink::of(results.clone()), recall, Some(OutFile { target, results, replacement, is_older, journal })))
}

fn recall_from(target: &Path, journal: &Journal, plan: &Plan) -> io::Result<Recall> {
    let (old, part) = (SharedFile::open(target, false)?, replace::suffixed(target, PART));
    let (has_part, must_fit) = (replace::is_plain_file(&part), plan.args.resume && plan.in_place.is_none());
    let refusal = |cause| Err(io::Error::other(format!("cannot resume: {cause}")));
    // Earlier releases kept results in the part alone, and version 1 had no journal.
    if has_part && holds_lines(&part) {
        journal.absorb(&part)?;
    } else if has_part && !journal.was_left {
        keep(target, |out| io::copy(&mut File::open(&part)?, out))?;
    }
    if plan.output == Output::Jsonl && !(has_part && journal.was_left) {
        let mut index = Index::default();
        let whole_bytes = index.add(&old, false).map_err(|error| error.to_string());
        match (whole_bytes, Recall::new(index.with(&journal.file)?, plan, true)?) {
            (Ok(whole_bytes), Ok(recall)) => return old.cut_to(whole_bytes).map(|()| recall),
            (Err(cause), _) | (_, Err(cause)) if must_fit && !has_part => return refusal(cause),
            _ => {}
        }
    } else if must_fit && !journal.was_left && old.size()? > 0 {
        return refusal("the run is finished, and only --output jsonl can add to one".to_owned());
    }
    match Recall::new(Index::default().with(&journal.file)?, plan, false)? {
        Ok(recall) => Ok(recall),
        Err(cause) if must_fit => refusal(cause),
        Err(_) => {
            keep(target, |out| Index::default().with(&journal.file)?.write(out, drop))?;
            journal.file.cut_to(0).map(|()| Recall::default())
        }
    }
}

impl OutFile {
    /// Puts the results in their place, and gives the exit status that the lines of earlier runs ask for.
    ///
    /// There is no `tally` if the results could not all be written.
    pub fn close(mut self, run: &Run, recall: Recall, tally: Option<Tally>) -> io::Result<Exit> {
        self.journal.finish()?;
        replace::sync(&self.results.handle()).and_then(|()| replace::sync_folder_of(&self.target))?;
        if !self.results.is_at(self.replacement.as_ref().map_or(&self.target, |new| &new.path)) {
            let spare =
                replace::write_beside(&self.target, |out| io::copy(&mut self.results.reader_at(0), out))?;
            return Err(replace::changed(&spare));
        }
        match tally {
            Some(_) if run.appends => self.fold(run, recall),
            None if run.appends => Ok(Exit::BadInput),
            _ => self
                .put_in_place(&run.plan, recall.index, tally.filter(|it| it.is_all_read))
                .map(|()| Exit::Success),
        }
    }

    /// Leaves the target with the best line for each level, in order.
    fn fold(self, run: &Run, recall: Recall) -> io::Result<Exit> {
        let mut exit = Exit::Success;
        if !recall.index.inputs.is_empty() {
            let mut index = Index::default().with(&self.results)?.with(&self.journal.file)?;
            // Windows replaces no file that is open.
            drop((recall, self.results));
            index.sort_by(&run.names);
            replace::replace_through(Some(&self.target), &self.target, |out| {
                index.write(out, |report| exit.raise(run.plan.exit_for(&report)))
            })?;
        }
        self.journal.remove().map(|()| exit)
    }

    fn put_in_place(self, plan: &Plan, earlier: Index, tally: Option<Tally>) -> io::Result<()> {
        let Self { target, replacement, is_older, journal, results } = self;
        drop(results);
        let is_finished = tally.is_some() && !stop::is_interrupted();
        if tally.is_some_and(|tally| is_finished && earlier.lines().count() as u64 > tally.recalled) {
            keep(&target, |out| earlier.write(out, drop))?;
        }
        let is_journal_needed = !is_finished && journal.file.size()? > 0;
        match (replacement, tally) {
            (Some(new), Some(_)) if plan.in_place.is_some() => sok::commit_rewrite(plan, &target, new)?,
            (Some(new), Some(tally)) if is_finished => {
                if is_older && !supersedes(plan, tally, &target) && !new.extends_target()? {
                    keep(&target, |out| io::copy(&mut File::open(&target)?, out))?;
                }
                new.commit()?;
            }
            (Some(new), _) if is_journal_needed => new.leave(),
            (new, _) => new.map_or(Ok(()), |new| fs::remove_file(new.path))?,
        }
        if is_journal_needed { Ok(()) } else { journal.remove() }
    }
}

/// Settled answers to every level are worth as much as any earlier ones. SOK and JSON may hold more than answers.
fn supersedes(plan: &Plan, tally: Tally, old: &Path) -> bool {
    let is_partial = plan.args.read.level.is_some() || plan.args.shard.is_some() || tally.has_unsettled;
    !is_partial && plan.output != Output::Sok && !holds_lines(old)
}

/// Writes results that have no other place to a file beside the target.
fn keep<T>(target: &Path, write: impl FnOnce(&mut dyn io::Write) -> io::Result<T>) -> io::Result<()> {
    let spare = replace::write_beside(target, write)?.display().to_string();
    terminal::complain(format_args!("an earlier run left other results; they are kept in {spare}"));
    Ok(())
}
