//! `minpush solve`, and the search of `minpush optimize`.
//!
//! `feed` reads the levels and asks the journal's `index` what is known of each. `dispatch` has the rest solved.
//! The `recorder` appends each report to the `journal`, and has it `render`ed in the order of the input.

mod certificates;
mod dispatch;
mod feed;
mod index;
mod journal;
mod out_file;
mod plan;
mod recall;
mod recorder;
mod render;
mod shared_file;
mod sok;
mod task;

use std::sync::Arc;

use crate::args::SolveArgs;
use crate::exit::{Exit, Failure};
use crate::optimize::Given;
use crate::progress::Live;
use crate::{source, stop};
use certificates::Certificates;
use dispatch::Dispatcher;
use plan::Plan;
use recorder::{Recorder, Run, Tally};

pub fn run(args: SolveArgs, given: Option<Given>) -> Result<Exit, Failure> {
    let plan = Plan::new(args, given)?;
    let certificates = Certificates::open(&plan.args)?;
    let (sink, recall, file) = out_file::open(&plan)?;
    let run = Arc::new(Run {
        names: recall.names(&plan),
        live: Live::start(plan.options.minimize, source::level_counter(&plan.args)),
        journal: file.as_ref().map(|file| file.journal.writer.clone()),
        appends: recall.appends,
        certificates,
        plan,
    });
    stop::catch_signals();
    let mut dispatcher = Dispatcher::new(Recorder::new(Arc::clone(&run), sink)?, Arc::clone(&run));
    let fed = feed::feed(&run, &recall, &mut dispatcher);
    let recorded = dispatcher.finish();

    let (of_files, of_moves) = fed.unwrap_or_else(|failure| (failure.report(), Exit::Success));
    let tally =
        recorded.as_ref().ok().map(|tally| Tally { is_all_read: of_files == Exit::Success, ..*tally });
    let mut exit = recorded.map_or_else(Failure::report, |tally| tally.exit).max(of_files).max(of_moves);
    if let (Some(file), Some(path)) = (file, &run.plan.args.out) {
        let closed = file.close(&run, recall, tally);
        exit.raise(closed.unwrap_or_else(|error| Failure::about(path.display(), error).report()));
    }
    Ok(stop::signal_exit().unwrap_or(exit))
}
