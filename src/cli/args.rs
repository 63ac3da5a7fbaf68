//! The flags, as they are typed.

use std::ffi::OsStr;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Command, ValueEnum};
use minpush::format::{Environment, Format, Reader, Symbols};
use minpush::report::{Measures, Settings};
use minpush::{Lanes, Objective, Options};

use crate::machine::Budget;
use crate::values::{self, Selection, Shard, TimeLimit};

/// Which levels to read from a file, and how.
#[derive(Args, Clone, Default)]
pub struct ReadArgs {
    /// Levels to take, counted from 1 in each file, such as 3 or 1-10,15
    #[arg(long, value_name = "LIST")]
    pub level: Option<Selection>,
    #[command(flatten)]
    pub format: FormatArgs,
}

/// How a file's boards are written.
#[derive(Args, Clone, Default)]
pub struct FormatArgs {
    /// Format of the input
    #[arg(long, default_value = "auto", value_parser = formats())]
    format: Format,
    /// The boards' alphabet, such as '#_OX√PS': wall, floor, goal, box, box on goal, player, player on goal
    #[arg(long, allow_hyphen_values = true)]
    symbols: Option<Symbols>,
}

impl ReadArgs {
    pub fn selects(&self, level: u64) -> bool {
        self.level.as_ref().is_none_or(|selection| selection.contains(level))
    }

    /// The same format, for another file.
    pub fn every_level(&self) -> Self {
        Self { level: None, format: self.format.clone() }
    }

    pub fn reader<R: Read>(&self, input: R) -> Reader<R> {
        self.format.reader(input)
    }
}

impl FormatArgs {
    pub fn reader<R: Read>(&self, input: R) -> Reader<R> {
        self.symbols.iter().cloned().fold(Reader::with_format(input, self.format), Reader::symbols)
    }
}

/// How the moves that other flags give are written.
#[derive(Args)]
pub struct MovesArgs {
    /// Take numbers among the moves as this environment's actions
    #[arg(long, value_name = "NAME", value_parser = environments())]
    pub environment: Option<Environment>,
}

/// What a search looks for, and for how long.
#[derive(Args)]
pub struct SearchArgs {
    /// What to minimise: pushes, moves, both with a comma, or none for the first solution. After both, box-lines, box-changes, pushing-sessions and player-lines may break ties
    #[arg(long, default_value = Objective::default().as_str(), value_name = "MEASURES", value_parser = MeasuresParser, hide_possible_values = true)]
    minimize: Measures,
    /// Time for each level, such as 10s, 500ms, 2m or none; a bare number is seconds [default: 10s, or none with --work-limit]
    #[arg(long, value_name = "TIME")]
    time_limit: Option<TimeLimit>,
    /// Counted work for each level, such as 500M; on one thread the result is the same on any machine
    #[arg(long, value_name = "N", value_parser = values::work)]
    work_limit: Option<u64>,
    /// Other tie-breaks, so that a second run finds other solutions [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// With several boxes, run only these lanes, or all but those after a minus; the names may change between releases
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    lanes: Option<Lanes>,
}

impl SearchArgs {
    pub fn options(&self, budget: Budget) -> Options {
        let mut settings = Settings::default();
        settings.minimize = Some(self.minimize.clone());
        (settings.time_limit, settings.work_limit) = (
            self.time_limit.map(|limit| limit.0.map_or(f64::INFINITY, |time| time.as_secs_f64())),
            self.work_limit,
        );
        (settings.threads, settings.memory_limit) = (Some(budget.threads), Some(budget.memory));
        settings.seed = self.seed;
        let mut options = settings.for_solve().expect("the flags and the budget are in range");
        options.lanes = self.lanes.clone().unwrap_or_default();
        options
    }
}

/// How much of the machine to use.
#[derive(Args)]
pub struct MachineArgs {
    /// Memory in all, such as 512M or 4G [default: half of what the machine allows]
    #[arg(long, value_name = "SIZE", value_parser = values::memory_size)]
    pub memory_limit: Option<usize>,
    /// Threads to solve with [default: every core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
}

impl MachineArgs {
    pub fn budget(&self) -> Budget {
        Budget::new(self.memory_limit, self.threads)
    }
}

#[derive(Args)]
#[command(mut_arg("minimize", |arg| arg.default_value_if("output", "poj", "pushes,moves")))]
pub struct SolveArgs {
    /// Level files; - means standard input
    #[arg(default_value = "-", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub machine: MachineArgs,
    /// Levels solved at once [default: as many as there are threads]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub read: ReadArgs,
    /// Start at the position after these moves, or those in @FILE; results count from there
    #[arg(long, value_name = "MOVES")]
    pub from: Option<String>,
    #[command(flatten)]
    pub moves: MovesArgs,
    /// Form of the results [default: text, or jsonl with --resume]
    #[arg(long, value_name = "FORM")]
    pub output: Option<Output>,
    /// Write the results to this file, which is replaced only once they are complete
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Continue the run in the --out file, skipping the levels that it finished
    #[arg(long, requires = "out")]
    pub resume: bool,
    /// With --resume: search the unsettled levels again, from their best solution and bound
    #[arg(long, requires = "resume")]
    pub retry: bool,
    /// Take every Nth selected level, starting with the Kth
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Report each lane's work, nodes, memory and gains
    #[arg(long)]
    pub stats: bool,
    /// Write a proof of each level's bound on pushes to this folder, for `minpush check`
    #[arg(long, value_name = "FOLDER")]
    pub certificates: Option<PathBuf>,
    /// Exit with 1 unless every level meets this
    #[arg(long, value_name = "WHAT")]
    pub require: Option<Requirement>,
}

#[derive(Args)]
pub struct OptimizeArgs {
    #[command(flatten)]
    pub solve: SolveArgs,
    /// Moves to start from, or @FILE to read them [default: the solutions stored in the file]
    #[arg(long, value_name = "MOVES")]
    pub solution: Option<String>,
    /// Also start from the solutions in these files, whose levels may be turned or mirrored
    #[arg(long, value_name = "OTHER", num_args = 1..)]
    pub solutions: Vec<PathBuf>,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// Level files; - means standard input
    #[arg(default_value = "-", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub read: ReadArgs,
    /// Moves to check, or @FILE to read them [default: the solutions stored in the file]
    #[arg(long, value_name = "MOVES")]
    pub solution: Option<String>,
    #[command(flatten)]
    pub moves: MovesArgs,
    /// Form of the results
    #[arg(long, default_value = "text", value_name = "FORM")]
    pub output: VerifyOutput,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Certificates, or folders of them; - means standard input
    #[arg(value_name = "CERTIFICATE", required = true)]
    pub files: Vec<PathBuf>,
    /// Form of the results
    #[arg(long, default_value = "text", value_name = "FORM")]
    pub output: VerifyOutput,
}

#[derive(Args)]
pub struct ConvertArgs {
    /// Level files; - means standard input
    #[arg(default_value = "-", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Format to write to standard output
    #[arg(long, value_name = "FORMAT")]
    pub to: Target,
    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(Args)]
pub struct ShowArgs {
    /// Level file or certificate; - means standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    #[command(flatten)]
    pub read: ReadArgs,
    /// Moves to show, right or wrong, or @FILE to read them [default: the best solution stored in the file]
    #[arg(long, value_name = "MOVES")]
    pub solution: Option<String>,
    /// Start at the position after these moves, or those in @FILE
    #[arg(long, value_name = "MOVES")]
    pub from: Option<String>,
    #[command(flatten)]
    pub moves: MovesArgs,
    /// Find a solution to show; the terminal and a GIF do so anyway if there is none
    #[arg(long, conflicts_with = "solution")]
    pub solve: bool,
    /// Write a picture: NAME.svg, NAME.png or an animated NAME.gif
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[cfg(feature = "serve")]
#[derive(Args)]
pub struct ServeArgs {
    /// Level file to open [default: a few samples]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub format: FormatArgs,
    /// Port on 127.0.0.1; 0 takes any free one
    #[arg(long, default_value = "7656", value_name = "N")]
    pub port: u16,
    #[command(flatten)]
    pub machine: MachineArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Output {
    /// A line and a solution for each level, and a summary
    Text,
    /// A JSON object for each level
    Jsonl,
    /// The least count alone, -1 if unsolvable, ? if not proved
    Count,
    /// The collection with the new solutions added
    Sok,
    /// POJ 1475's answer; implies --minimize pushes,moves
    Poj,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Requirement {
    /// It has a solution
    Solvable,
    /// It has a solution that is proved best
    Optimal,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum VerifyOutput {
    Text,
    Jsonl,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
    Sok,
    Slc,
    Jsonl,
    Hdu,
    Leetcode,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| PossibleValue::new(format.as_str()));
    PossibleValuesParser::new(names.chain([PossibleValue::new("xsb").hide(true)]))
        .try_map(|name| name.parse())
}

fn environments() -> impl TypedValueParser<Value = Environment> {
    PossibleValuesParser::new(Environment::ALL.iter().map(|it| it.as_str())).try_map(|name| name.parse())
}

/// Takes any [`Measures`], and offers the plain objectives to a shell's completion.
#[derive(Clone)]
struct MeasuresParser;

impl TypedValueParser for MeasuresParser {
    type Value = Measures;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Measures, clap::Error> {
        str::parse::<Measures>.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            ["pushes", "moves", "pushes,moves", "moves,pushes", "none"].into_iter().map(Into::into),
        ))
    }
}
