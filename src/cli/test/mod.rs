//! `minpush test`: finds a small input on which a program for a judge's one-box problem fails, and the likely cause.

mod cases;
mod diagnose;
mod family;
mod grid;
mod judge;
mod mistakes;
mod model;
mod program;
mod report;
mod shrink;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
pub use judge::{Judge, JudgeLimits};

use crate::exit::{Exit, Failure};
use crate::stop;
use crate::values::TimeLimit;
use cases::Cases;
use grid::Grid;
use program::{Failing, Fault, Program};
use report::{Finding, Report};

/// Without `--cases`: the cases that are always run, and how long more are added, up to the most.
const LEAST_CASES: usize = 160;
const USUAL_TIME: Duration = Duration::from_secs(1);
const MOST_CASES: usize = 2_000;

#[derive(Args)]
pub struct TestArgs {
    /// The problem that the program answers
    #[arg(long)]
    judge: Judge,
    /// Cases to try [default: as many as take a second, from 160 to 2000]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,
    /// The same seed gives the same cases
    #[arg(long, default_value = "0", value_name = "S")]
    seed: u64,
    /// Time for each run of the program, such as 2s, 500ms or none
    #[arg(long, default_value = "2s", value_name = "TIME")]
    time_limit: TimeLimit,
    /// Form of the result
    #[arg(long, default_value = "text", value_name = "FORM")]
    output: Output,
    /// The program and its arguments, which no shell reads
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Output {
    Text,
    Jsonl,
}

pub fn run(args: &TestArgs) -> Result<Exit, Failure> {
    stop::catch_signals();
    let report = test(args);
    if let Some(exit) = stop::signal_exit() {
        return Ok(exit);
    }
    let (report, mut out) = (report?, io::stdout().lock());
    match args.output {
        Output::Text => report.write_text(&mut out),
        Output::Jsonl => report.write_json(&mut out),
    }
    .and_then(|()| out.flush())
    // A reader that has gone must not turn a failure into a pass.
    .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })?;
    Ok(if report.finding.is_some() { Exit::Unanswered } else { Exit::Success })
}

fn test(args: &TestArgs) -> Result<Report, Failure> {
    let (judge, time_limit, started) = (args.judge, args.time_limit.0, Instant::now());
    let mut program = Program::new(judge, &args.command, time_limit);
    let mut series = Cases::new(judge, args.seed, usize::MAX);
    let mut report = Report { judge, cases: 0, time_limit, finding: None };
    // A lone easy case shows a wrong format plainly, and measures the start-up.
    let mut cases = vec![Grid::simplest()];
    while !cases.is_empty() {
        if let Some(failing) = program.run(&cases)? {
            report.cases += failing.place() + 1;
            report.finding = Some(investigate(&mut program, failing, args.seed)?);
            break;
        }
        report.cases += cases.len();
        let usual = if started.elapsed() < USUAL_TIME { MOST_CASES } else { LEAST_CASES };
        let wanted = args.cases.map_or(usual, NonZeroUsize::get);
        cases = series.batch(wanted.saturating_sub(report.cases).min(judge.batch()));
        // A long test need not keep every run as evidence.
        program.history.truncate(MOST_CASES / judge.batch());
    }
    Ok(report)
}

fn investigate(program: &mut Program, found: Failing, seed: u64) -> Result<Finding, Failure> {
    let failing = shrink::shrink(program, found, seed)?;
    // A hang has been waited for twice already, or came on the first case.
    let is_fickle = !matches!(failing.fault, Fault::Timeout) && program.run(&failing.cases)?.is_none();
    let place = failing.place();
    let is_right_alone = !is_fickle && place > 0 && program.run(&failing.cases[place..=place])?.is_none();
    let mistake = if is_fickle { None } else { diagnose::diagnose(program, &failing, seed)? };
    Ok(Finding { failing, mistake, is_fickle, is_right_alone })
}
