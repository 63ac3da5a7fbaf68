//! `minpush grade`: finds where attempts went wrong.

mod report;
mod shelf;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::Args;
use minpush::format::{Attempt, Entry};
use minpush::{Attempts, Grader, UnreadableAttempt};

use crate::args::{MachineArgs, MovesArgs, ReadArgs, SearchArgs, VerifyOutput};
use crate::exit::{Exit, Failure};
use crate::machine::Budget;
use crate::{in_order, moves, source, stop, terminal};
use report::{Marked, Report};
use shelf::Shelf;

/// What an attempt and its grade take while they wait, besides the steps.
const ATTEMPT_BYTES: usize = 600;
/// What a step takes while its attempt is played, with room for lists to grow.
const STEP_BYTES: u64 = 32;
/// Attempts are gathered up to this size, so that those at one level share their work.
const MAX_BATCH_BYTES: usize = 32 << 20;

#[derive(Args)]
#[command(mut_arg("minimize", |arg| arg.default_value(Grader::DEFAULT_OBJECTIVE.as_str()).help("The cost; none looks only for the fatal step")))]
#[command(mut_arg("time_limit", |arg| arg.help("Time for each attempt, such as 10s, 500ms or none [default: 10s, or none with --work-limit]")))]
#[command(mut_arg("work_limit", |arg| arg.help("Counted work for each attempt, such as 500M")))]
pub struct GradeArgs {
    /// Level file; - means standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Moves to grade, right or wrong, or @FILE to read them
    #[arg(long, value_name = "MOVES", required_unless_present = "attempts", conflicts_with = "attempts")]
    solution: Option<String>,
    /// Attempts to grade, a line each, such as {"level": 3, "moves": "uurD"}; - means standard input
    #[arg(long, value_name = "FILE")]
    attempts: Option<PathBuf>,
    #[command(flatten)]
    moves: MovesArgs,
    /// End each attempt after so many steps, as an environment's step limit does
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    machine: MachineArgs,
    /// Form of the results
    #[arg(long, default_value = "text", value_name = "FORM")]
    output: VerifyOutput,
}

/// An attempt with its place among all and its line, or why it cannot be played.
struct Waiting {
    place: usize,
    line: Option<u64>,
    attempt: Result<Attempt, String>,
}

/// Attempts by the number of their level.
type Batch = BTreeMap<Option<u64>, Vec<Waiting>>;

pub fn run(args: &GradeArgs) -> Result<Exit, Failure> {
    let budget = args.machine.budget();
    let report = Mutex::new(Report::new(args.output, args.search.options(budget).minimize));
    let Some(path) = &args.attempts else {
        let text = moves::text(args.solution.as_deref().unwrap_or_default())?;
        let attempt = Attempt::parse(&text, args.moves.environment);
        let attempt = Ok(attempt.map_err(|error| Failure::about("--solution", moves::explain(error)))?);
        let mut shelf = Shelf::open(&args.file, &args.read)?;
        let number = shelf.only.ok_or_else(|| source::ambiguous(&source::name(&args.file), "--solution"))?;
        let batch = Batch::from([(Some(number), vec![Waiting { place: 0, line: None, attempt }])]);
        grade(args, budget, batch, &mut shelf, &report)?;
        return Ok(lock(&report).finish()?);
    };
    if source::is_standard_input(path) && source::is_standard_input(&args.file) {
        return Err(Failure::new("the levels and the attempts cannot both come from standard input"));
    }
    let mut attempts = Attempts::new(source::open(path)?, args.moves.environment);
    let mut shelf = Shelf::open(&args.file, &args.read)?;
    let is_selected = |number| args.read.level.as_ref().is_none_or(|selection| selection.contains(number));
    let (mut batch, mut bytes, mut place) = (Batch::new(), 0, 0);
    while let Some(written) = attempts.next() {
        let written = written.map_err(|error| Failure::about(source::name(path), error))?;
        if written.level.is_none_or(is_selected) {
            bytes += ATTEMPT_BYTES + written.attempt.as_ref().map_or(0, |it| 2 * it.steps() as usize);
            let attempt = written.attempt.map_err(|cause| match cause {
                UnreadableAttempt::Moves(error) => moves::explain(error),
                _ => cause.to_string(),
            });
            let waiting = Waiting { place, line: Some(written.line), attempt };
            batch.entry(written.level.or(shelf.only)).or_default().push(waiting);
            place += 1;
        }
        if bytes > MAX_BATCH_BYTES.min(budget.window() / 2) || !attempts.has_more_at_hand() {
            grade(args, budget, std::mem::take(&mut batch), &mut shelf, &report)?;
            bytes = 0;
        }
    }
    grade(args, budget, batch, &mut shelf, &report)?;
    if place == 0 {
        return Err(Failure::about(source::name(path), "no attempt at a selected level"));
    }
    Ok(lock(&report).finish()?)
}

fn lock(report: &Mutex<Report>) -> MutexGuard<'_, Report> {
    report.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Grades a batch, its levels in parallel and in the order of their file.
fn grade(
    args: &GradeArgs,
    budget: Budget,
    batch: Batch,
    shelf: &mut Shelf,
    report: &Mutex<Report>,
) -> Result<(), Failure> {
    let workers = budget.threads.min(batch.len()).max(1);
    let (options, mut failure) = (args.search.options(budget.share(workers)), None);
    let max_steps = budget.share(workers).memory as u64 / STEP_BYTES;
    let groups = batch.into_iter().map_while(|(number, attempts)| {
        let entry = number.map_or(Ok(None), |number| shelf.get(number));
        Some((number, entry.map_err(|error| failure = Some(error)).ok()?, attempts))
    });
    let grade_all = |(number, entry, attempts): (Option<u64>, Option<Entry>, Vec<Waiting>)| {
        let mut grader = match (entry.as_ref().map(|entry| &entry.level), number) {
            (Some(Ok(level)), _) => Ok(Grader::new(level, &options)),
            (Some(Err(problem)), _) => Err(format!("the level is invalid: {problem}")),
            (None, Some(number)) => Err(format!("{} has no level {number}", source::name(&args.file))),
            (None, None) => Err("there are several levels, and the attempt has no \"level\"".to_owned()),
        };
        grader.iter_mut().for_each(|grader| grader.expect(attempts.len()));
        for Waiting { place, line, attempt } in attempts.into_iter().take_while(|_| !stop::is_abandoned()) {
            let grade = attempt.and_then(|mut attempt| {
                attempt.truncate(args.max_steps.unwrap_or(u64::MAX));
                if attempt.steps() > max_steps {
                    return Err(format!(
                        "the attempt is past the {max_steps} steps that --memory-limit allows"
                    ));
                }
                Ok(grader.as_mut().map_err(|cause| cause.clone())?.grade(&attempt, stop::observer))
            });
            if let (Err(cause), Some(path), Some(line)) = (&grade, &args.attempts, line) {
                terminal::complain(format_args!("{}: line {line}: {cause}", source::name(path)));
            }
            lock(report).add(place, Marked { line, level: number, entry: entry.as_ref(), grade })?;
        }
        Ok(())
    };
    let cells = |entry: &Entry| entry.level.as_ref().map_or(0, |level| level.width() * level.height());
    let weigh = |(_, entry, _): &(_, Option<Entry>, _)| entry.as_ref().map_or(0, cells);
    in_order::map_within(groups, workers, budget.window() / 2, weigh, grade_all, |printed| printed)?;
    failure.map_or(Ok(()), Err)
}
