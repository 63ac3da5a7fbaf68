//! `minpush solve` and `minpush optimize`.
//!
//! A `Feeder` reads levels, a `Dispatcher` has them solved, and a `Printer` writes the answers in order.

mod answer;
mod certificates;
mod destination;
mod dispatch;
mod earlier;
mod feed;
mod journal;
mod out_file;
mod printer;
mod recall;
mod record;
mod report;
mod shared_file;
mod sink;
mod stats;
mod task;
mod watchers;

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use minpush::Objective;

use crate::args::{Output, SolveArgs};
use crate::exit::{Exit, Failure};
use crate::machine::{self, Budget};
use crate::progress::Live;
use crate::{source, stop};
use certificates::Certificates;
use destination::Destination;
use dispatch::Dispatcher;
use feed::Feeder;
pub use feed::Given;
use journal::Saver;
use minpush::report::Blame;
use out_file::Ending;
use printer::{Printer, Settings};
use recall::Recall;
use watchers::Watchers;

pub fn run(args: &SolveArgs, given: Given) -> Result<Exit, Failure> {
    let output = args.output.unwrap_or(if args.resume { Output::Jsonl } else { Output::Text });
    if output == Output::Poj && args.search.minimize != Objective::PushesThenMoves {
        return Err(Failure::new("--output poj implies --minimize pushes,moves"));
    }
    let opening = args.moves.read_to_play("--from", args.from.as_deref())?;
    let standard_input = [PathBuf::from("-")];
    let files = if args.files.is_empty() { &standard_input } else { &args.files[..] };
    let threads = args.machine.threads.or_else(|| args.jobs.map(|jobs| jobs.max(machine::cores())));
    let budget = Budget::new(args.machine.memory_limit, threads);
    let jobs = args.jobs.map_or(budget.threads, NonZeroUsize::get).min(budget.threads);
    let mut options = args.search.options(budget);
    options.count_only = output == Output::Count;
    options.stats = args.stats;
    options.certificate = args.certificates.is_some();
    let objective = options.minimize;

    let certificates =
        args.certificates.as_deref().map(|folder| Certificates::open(folder, files)).transpose()?;
    let mut recall = Recall::new(args, output, opening.clone());
    let Destination { sink, file, in_place } = Destination::open(args, files, output, &mut recall)?;
    let watchers = Watchers {
        live: Live::start(objective, source::level_counter(args, files)).map(Arc::new),
        saver: file.as_ref().map(|file| Arc::new(Saver::new(&file.journal, files, objective))),
        certificates: certificates.map(Arc::new),
        objective,
    };
    stop::catch_signals();
    sink.watch();
    let settings = Settings {
        output,
        objective,
        in_place,
        has_stats: args.stats,
        is_optimizing: !matches!(given, Given::Nothing),
    };
    let printer = Printer::new(sink, settings, files, watchers.clone(), Blame::new(&options));
    let dispatcher = RefCell::new(Dispatcher::new(printer, options, jobs, watchers));
    let fed =
        Feeder::new(args, &dispatcher, opening, given, budget.max_moves(), &recall, in_place).feed(files);
    let printed = dispatcher.into_inner().finish();

    let ending = Ending {
        is_written: printed.is_ok() && !fed.has_mismatch,
        is_complete: fed.is_all_read && printed.is_ok() && (in_place || !stop::is_interrupted()),
        is_interrupted: stop::is_interrupted(),
        recalled: fed.recalled,
    };
    let mut exit = printed.unwrap_or_else(Failure::report);
    if let (Some(file), Some(path)) = (file, &args.out) {
        let closed = file.close(recall, &ending);
        exit.raise(closed.unwrap_or_else(|error| Failure::about(path.display(), error).report()));
    }
    if !fed.is_all_read || fed.has_refused {
        exit.raise(Exit::BadInput);
    }
    Ok(stop::signal_exit().unwrap_or(exit))
}
