//! Makes a report of each result, saves it, and has it rendered.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use minpush::Status::{Optimal, Unsolvable};
use minpush::batch::JobResult;
use minpush::report::{Blame, Report, Stage, Status};
use minpush::{Control, Outcome, Progress};

use super::certificates::Certificates;
use super::journal;
use super::plan::Plan;
use super::render::{Renderer, Sink};
use super::task::Task;
use crate::args::Output;
use crate::exit::{Exit, Failure};
use crate::progress::Live;
use crate::terminal::{self, Label};
use crate::{source, stop};

/// What all the threads of a run share.
pub struct Run {
    pub plan: Plan,
    /// The `file` of each input's reports.
    pub names: Vec<String>,
    pub live: Option<Live>,
    pub journal: Option<journal::Writer>,
    /// Whether the output is its own journal.
    pub appends: bool,
    pub certificates: Option<Certificates>,
}

/// What the reports of a run come to.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub exit: Exit,
    pub has_unsettled: bool,
    /// How many of the earlier lines were taken over.
    pub recalled: u64,
    pub is_all_read: bool,
}

pub struct Recorder {
    run: Arc<Run>,
    renderer: Renderer,
    /// Whether the results and the messages reach the same pair of eyes.
    shares_terminal: bool,
    /// Whether nothing but the count of a plain result is wanted, anywhere.
    only_counts: bool,
    blame: Blame,
    tally: Tally,
    error: Option<io::Error>,
}

impl Run {
    fn save(&self, task: &Task, report: &mut Report) {
        if let Some(journal) = &self.journal {
            report.file = Some(self.names[task.file].clone());
            journal.append(report);
        }
    }

    #[inline]
    pub fn observe(&self, task: &Task, progress: &Progress<'_>) -> Control {
        let objective = self.plan.options.minimize;
        if let Some(live) = &self.live {
            live.running((task.file, task.entry.number), &Label(&task.entry), progress);
        }
        if let Some(journal) = self.journal.as_ref().filter(|_| task.is_save_due(progress)) {
            self.save(task, &mut Report::so_far(&task.entry, objective, &task.start, progress));
            journal.flush();
        }
        // A certificate needs the earlier bound proved again.
        let is_done = |best| self.certificates.is_none() && task.start.is_met_by(best, objective);
        if progress.best.is_some_and(is_done) { Control::Cancel } else { stop::observer(progress) }
    }
}

impl Recorder {
    pub fn new(run: Arc<Run>, sink: Sink) -> io::Result<Self> {
        let shares_terminal = sink.is_terminal && io::stderr().is_terminal();
        let (renderer, blame) = (Renderer::new(sink, &run.plan)?, Blame::new(&run.plan.options));
        let Plan { args, output, given, .. } = &run.plan;
        let is_plain = !args.stats && args.require.is_none() && given.is_none() && run.certificates.is_none();
        let only_counts = *output == Output::Count && is_plain && args.out.is_none() && run.live.is_none();
        Ok(Self { run, renderer, shares_terminal, only_counts, blame, tally: Tally::default(), error: None })
    }

    /// `None` if the run stopped before the level's turn.
    #[inline]
    fn report_on(&mut self, task: &Task, result: JobResult) -> Option<Report> {
        let certificate = match &result {
            JobResult::Skipped if task.entry.level.is_ok() => return None,
            JobResult::Done(Outcome { certificate: Some(Ok(certificate)), .. }) => Some(certificate.clone()),
            _ => None,
        };
        let mut report = Report::new(&task.entry, self.run.plan.options.minimize, &task.start, result);
        if let (Some(folder), Some(certificate)) = (&self.run.certificates, certificate) {
            // One that a signal cut short is left unnamed, so that a resumed run makes it again.
            let is_whole = !stop::is_requested() || certificate.shortfall(report.lower_bound).is_none();
            let saved = folder.save(task.file, &report, &certificate);
            report.certificate = self.check(saved).filter(|_| is_whole);
        }
        Some(report)
    }

    /// Saves a result that has to wait for its turn.
    pub fn save(&mut self, task: &Task, result: &JobResult) {
        if task.saved.get().is_none()
            && let Some(mut report) = self.report_on(task, result.clone())
        {
            self.run.save(task, &mut report);
            task.saved.get_or_init(|| Box::new(report));
        }
    }

    /// Takes the results in the order of the input.
    #[inline]
    pub fn record(&mut self, task: &mut Task, result: JobResult) {
        // Making a report takes half as long as solving one of the judges' levels does.
        match result {
            JobResult::Done(Outcome { status: Optimal | Unsolvable, lower_bound, .. })
                if self.only_counts && self.error.is_none() && task.entry.warnings.is_empty() =>
            {
                let written = self.renderer.write_count(lower_bound);
                self.check(written);
            }
            _ => self.record_report(task, result),
        }
    }

    fn record_report(&mut self, task: &mut Task, result: JobResult) {
        let saved = task.saved.take().map(|report| *report);
        let mut is_saved = saved.is_some();
        let Some(mut report) = saved.or_else(|| self.report_on(task, result)) else {
            self.renderer.has_gap = true;
            return;
        };
        // Blame is sought in the order of the input, so a report that was saved before its turn may still lack it.
        if is_saved && (report.message.is_some() || report.checksum.is_none()) {
            self.blame.pass_over(&report);
        } else if matches!(self.run.plan.output, Output::Text | Output::Jsonl) {
            self.blame.explain(&mut report, &task.entry, stop::observer);
            is_saved &= report.status != Status::Unsolvable || report.message.is_none();
        }
        // A level that has a line in the output gets no second one. The journal is folded in at the end.
        let is_shown = self.error.is_none() && !(self.run.appends && task.has_line);
        if !(is_saved || self.run.appends && is_shown) {
            self.run.save(task, &mut report);
        }
        self.count(task, &report);
        if is_shown {
            let written = self.renderer.write(&self.run.plan, task, &self.run.names[task.file], &mut report);
            self.check(written).into_iter().for_each(|exit| self.tally.exit.raise(exit));
        }
    }

    /// Adds the level to the tally, and tells of its problems.
    #[inline]
    fn count(&mut self, task: &Task, report: &Report) {
        self.tally.exit.raise(self.run.plan.exit_for(report));
        self.tally.recalled += u64::from(task.has_line);
        self.tally.has_unsettled |= report.stage() != Stage::Settled;
        if let Some(live) = &self.run.live {
            live.finished(Some((task.file, report.level)), report.status.as_str());
        }
        if task.entry.warnings.is_empty() && task.entry.level.is_ok() && report.fault.is_none() {
            return;
        }
        if self.shares_terminal {
            self.flush();
        }
        let (name, entry) = (source::name(&self.run.plan.args.files[task.file]), &task.entry);
        match self.shares_terminal && self.run.plan.output == Output::Text {
            true => terminal::report_warnings(&name, entry),
            false => terminal::report_problems(&name, entry),
        }
        if let Some(fault) = &report.fault {
            terminal::complain(format_args!("{name}: level {}: {fault}", entry.number));
        }
    }

    pub fn flush(&mut self) {
        // The journal goes first, so that it has all that the output shows.
        self.run.journal.iter().for_each(journal::Writer::flush);
        if self.error.is_none() {
            let flushed = self.renderer.flush();
            self.check(flushed);
        }
    }

    /// The first error stops the run.
    fn check<T>(&mut self, result: io::Result<T>) -> Option<T> {
        let fail = |error| {
            self.error.get_or_insert(error);
            stop::abandon();
        };
        result.map_err(fail).ok()
    }

    pub fn finish(self) -> Result<Tally, Failure> {
        self.renderer.finish(self.error)?;
        Ok(self.tally)
    }
}
