//! Reads the levels, and says for each what is known of it already.

use std::cell::RefCell;

use minpush::report::{Report, Stage, Status};

use super::dispatch::Dispatcher;
use super::index::Lines;
use super::recall::{self, Recall};
use super::recorder::Run;
use super::task::Task;
use crate::args::Output;
use crate::exit::{Exit, Failure};
use crate::inputs::Inputs;
use crate::{moves, source};

/// Hands every selected level to the dispatcher. Gives the exit status of the files, and of the stored moves.
pub fn feed(run: &Run, recall: &Recall, dispatcher: &mut Dispatcher) -> Result<(Exit, Exit), Failure> {
    let (plan, args, dispatcher) = (&run.plan, &run.plan.args, RefCell::new(dispatcher));
    let flush = || dispatcher.borrow_mut().flush();
    let mut inputs = Inputs::new(&args.files, &args.read, &flush);
    let solution = plan.given.as_ref().and_then(|given| given.moves.as_ref());
    let mut only = inputs.only(plan.opening.as_ref().map(|_| "--from").or(solution.map(|_| "--solution")))?;
    if let (Some((_, entry)), Some(opening)) = (&mut only, &plan.opening) {
        moves::advance(entry, opening)?;
    }
    let (mut selected, mut exit, mut name, mut lines) = (0, Exit::Success, String::new(), None::<Lines>);
    let mut last_file = None;
    while let Some((file, entry)) = only.take().or_else(|| inputs.next()) {
        selected += 1;
        if args.shard.is_some_and(|shard| !shard.contains(selected)) {
            continue;
        }
        let mut task = Task::new(entry, file);
        if last_file.replace(file) != Some(file) {
            task.file_notes = inputs.take_notes();
            (name, lines) = (source::name(&args.files[file]), recall.lines_of(file));
        }
        let earlier = lines.as_mut().map_or(Ok(None), |lines| lines.report_on(task.entry.number));
        match earlier.map_err(|error| Failure::about("cannot resume", error))? {
            Some(report) if report.fits(&task.entry) => take_earlier(run, &mut task, report),
            Some(_) => return Err(Failure::about("cannot resume", recall::other_board(&name, &task.entry))),
            None => {}
        }
        if let Some(given) = plan.given.as_ref().filter(|_| task.saved.get().is_none()) {
            exit.raise(given.add_to(&mut task.start, &name, &task.entry, plan.max_moves)?);
        }
        dispatcher.borrow_mut().push(task);
    }
    Ok((inputs.exit, exit))
}

/// Lets an earlier run's report stand, or makes it the start of a new search.
fn take_earlier(Run { plan, certificates, appends, .. }: &Run, task: &mut Task, report: Report) {
    task.has_line = true;
    let level = task.entry.level.as_ref().ok();
    let enough = if plan.args.resume && !plan.args.retry { Stage::Unsettled } else { Stage::Settled };
    let is_done = report.stage() >= enough && (report.status == Status::Invalid) == level.is_none();
    let certificates =
        certificates.as_ref().filter(|_| level.is_some() && !plan.options.minimize.moves_first());
    let has_certificate = certificates.is_none_or(|folder| folder.has(task.file, &report));
    // A line that is written anew must be known to be about this board, and have its solution replayed.
    let needs_solution = report.pushes.is_some() && plan.output != Output::Count;
    let can_be_shown =
        |level| report.checksum.is_some() && (!needs_solution || report.replay(level).is_some());
    if is_done && has_certificate && (*appends || level.is_some_and(can_be_shown)) {
        task.saved = Box::new(report).into();
    } else if let Some(level) = level {
        task.start.go_on_from(report, level);
    }
}
