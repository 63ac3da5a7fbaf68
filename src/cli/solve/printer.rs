//! Writes results as they come, and keeps the tally.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Instant;

use minpush::Objective;
use minpush::batch::JobResult;
use minpush::format::{Entry, SokWriter};

use super::record::exit_for;
use super::report::{self, Report};
use super::sink::Sink;
use super::stats;
use super::task::{Action, Task};
use super::watchers::Watchers;
use crate::args::Output;
use crate::exit::{Exit, Failure};
use crate::terminal::{self, Inert, Label, counted};
use crate::{progress, source, stop};
use minpush::report::Blame;

const BUFFER_BYTES: usize = 1 << 16;
const STATUSES: [&str; 5] = ["optimal", "solved", "unsolvable", "unknown", "invalid"];

#[derive(Clone, Copy)]
pub struct Settings {
    pub output: Output,
    pub objective: Objective,
    /// Whether the output replaces the input, so that no level may be left out.
    pub in_place: bool,
    pub has_stats: bool,
    pub is_optimizing: bool,
}

pub struct Printer {
    out: BufWriter<Sink>,
    settings: Settings,
    /// For each input, its name as it was typed and as messages give it.
    files: Vec<(String, String)>,
    /// Whether the results and the messages reach the same pair of eyes.
    shares_terminal: bool,
    watchers: Watchers,
    blame: Blame,
    /// The SOK text of one level, on its way to `out`.
    sok: Option<SokWriter<Vec<u8>>>,
    tally: [u64; STATUSES.len()],
    started: Instant,
    /// Whether a level was left out after a signal. Later counts would then be on the wrong lines.
    has_gap: bool,
    exit: Exit,
    error: Option<io::Error>,
}

impl Printer {
    pub fn new(out: Sink, settings: Settings, files: &[PathBuf], watchers: Watchers, blame: Blame) -> Self {
        Self {
            shares_terminal: out.is_terminal() && io::stderr().is_terminal(),
            out: BufWriter::with_capacity(BUFFER_BYTES, out),
            settings,
            files: files
                .iter()
                .map(|path| (path.to_string_lossy().into_owned(), source::name(path)))
                .collect(),
            watchers,
            blame,
            sok: None,
            tally: [0; STATUSES.len()],
            started: Instant::now(),
            has_gap: false,
            exit: Exit::Success,
            error: None,
        }
    }

    #[inline]
    pub fn print(&mut self, task: &Task, result: &JobResult) {
        self.save_certificate(task, result);
        // A line of JSON can be read back from the output, once it is there.
        let is_kept_in_output = self.settings.output == Output::Jsonl
            && self.error.is_none()
            && !matches!(task.action, Action::SolveAgain(_));
        if !is_kept_in_output {
            self.save(task, result);
        }
        if self.error.is_none()
            && let Err(error) = self.write(task, result)
        {
            self.fail(error);
        }
    }

    /// Puts a result in the journal, if there is one.
    #[inline]
    pub fn save(&mut self, task: &Task, result: &JobResult) {
        self.save_certificate(task, result);
        if let Some(Err(error)) = self.watchers.saver.as_ref().map(|saver| saver.save(task, result)) {
            self.fail(error);
        }
    }

    #[inline]
    fn save_certificate(&mut self, task: &Task, result: &JobResult) {
        if let Some(Err(error)) = self.watchers.certificates.as_ref().map(|folder| folder.save(task, result))
        {
            self.fail(error);
        }
    }

    pub fn flush(&mut self) {
        // The journal goes first, so that it has all that the output shows.
        if let Some(Err(error)) = self.watchers.saver.as_ref().map(|saver| saver.flush()) {
            self.fail(error);
        }
        if self.error.is_none() && !self.out.buffer().is_empty() {
            self.out.flush().unwrap_or_else(|error| self.fail(error));
        }
    }

    fn fail(&mut self, error: io::Error) {
        self.error.get_or_insert(error);
        stop::abandon();
    }

    #[inline]
    fn write(&mut self, task: &Task, result: &JobResult) -> io::Result<()> {
        let (entry, Settings { output, objective, in_place, has_stats, is_optimizing }) =
            (&task.entry, self.settings);
        let Some(mut answer) =
            task.answer(result, objective).filter(|it| it.status.is_some() || !self.has_gap)
        else {
            self.has_gap |= !in_place;
            return if in_place { self.write_sok(task, entry) } else { Ok(()) };
        };
        if let Some(live) = &self.watchers.live {
            live.finished(Some((task.file, entry.number)), answer.status());
        }
        if !entry.warnings.is_empty() || !matches!(result, JobResult::Done(_)) {
            self.report_problems(task, result);
        }
        if let (Output::Text | Output::Jsonl, Ok(level), JobResult::Done(outcome)) =
            (output, &entry.level, result)
            && outcome.status == minpush::Status::Unsolvable
            && let Some(culprits) = self.blame.find(level, outcome.elapsed, stop::observer)
        {
            answer.message =
                Some(answer.message.map_or(culprits.to_string(), |it| format!("{it}; {culprits}")));
        }
        if has_stats {
            let lanes = if let JobResult::Done(outcome) = result { &outcome.lanes[..] } else { &[] };
            answer.lanes = Some(lanes);
            if matches!(output, Output::Count | Output::Sok | Output::Poj) {
                // These forms have no place for it.
                let mut table = format!("{}\n", Label(entry)).into_bytes();
                stats::write_table(lanes, &mut table)?;
                drop(progress::aside(&table, |table| io::stderr().write_all(table)));
            }
        }
        let report = Report { entry, answer: &answer, objective };
        match output {
            Output::Count if self.has_gap => return Ok(()),
            Output::Count => return report.write_count(&mut self.out).map(|exit| self.exit.raise(exit)),
            Output::Poj => return report.write_poj(&mut self.out).map(|exit| self.exit.raise(exit)),
            Output::Jsonl if matches!(task.action, Action::SolveAgain(_)) => {}
            Output::Jsonl => answer.write_json(&self.files[task.file].0, entry, objective, &mut self.out)?,
            Output::Text => {
                if self.files.len() > 1 && task.file_notes.is_some() {
                    writeln!(self.out, "{}:", Inert(&self.files[task.file].1))?;
                }
                report.write_text(&mut self.out)?;
            }
            Output::Sok => self.write_sok(task, &report.to_entry(is_optimizing))?,
        }
        self.exit.raise(exit_for(answer.status()));
        self.tally[STATUSES.iter().position(|&status| status == answer.status()).unwrap_or(0)] += 1;
        Ok(())
    }

    #[cold]
    fn report_problems(&mut self, task: &Task, result: &JobResult) {
        if self.shares_terminal {
            self.flush();
        }
        let (name, entry) = (&self.files[task.file].1, &task.entry);
        terminal::report_warnings(name, entry);
        match (&entry.level, result) {
            _ if self.shares_terminal && self.settings.output == Output::Text => {}
            (Err(problem), _) => terminal::complain_of(name, entry, problem),
            (_, JobResult::Fault(fault)) => {
                terminal::complain(format_args!("{name}: level {}: {fault}", entry.number))
            }
            _ => {}
        }
    }

    fn write_sok(&mut self, task: &Task, entry: &Entry) -> io::Result<()> {
        let file_notes = task.file_notes.as_deref().unwrap_or_default();
        let writer = match &mut self.sok {
            Some(writer) => {
                writer.write_comments(file_notes)?;
                writer
            }
            None => self.sok.insert(SokWriter::new(Vec::new(), file_notes)?),
        };
        if !writer.write(entry)? && self.settings.in_place {
            return Err(io::Error::other(format!(
                "level {} is invalid and cannot be written back as it was",
                entry.number
            )));
        }
        self.out.write_all(&std::mem::take(writer.get_mut()))
    }

    pub fn finish(mut self) -> Result<Exit, Failure> {
        let levels: u64 = self.tally.iter().sum();
        if self.settings.output == Output::Text && levels > 1 && self.error.is_none() {
            let parts = STATUSES.iter().zip(self.tally).filter(|&(_, count)| count > 0);
            let parts: Vec<String> = parts.map(|(status, count)| format!("{count} {status}")).collect();
            let time = report::duration(self.started.elapsed().as_secs_f64());
            writeln!(self.out, "\n{}: {} ({time})", counted(levels, "level"), parts.join(", "))?;
        }
        self.flush();
        // What a failed write left in the buffer is not tried again.
        drop(self.out.into_parts());
        self.error.map_or(Ok(self.exit), |error| Err(error.into()))
    }
}
