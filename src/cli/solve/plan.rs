//! What a run was asked to do.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use minpush::format::{Entry, Moves};
use minpush::report::{self, Report, Status};
use minpush::{Objective, Options};
use same_file::Handle;

use crate::args::{Output, Requirement, SolveArgs};
use crate::exit::{Exit, Failure};
use crate::machine::{self, Budget};
use crate::optimize::Given;
use crate::source;

pub struct Plan {
    pub args: SolveArgs,
    pub output: Output,
    pub options: Options,
    pub jobs: usize,
    /// The longest solution that is held as text.
    pub max_moves: u64,
    /// The moves of `--from`.
    pub opening: Option<Moves>,
    /// For `optimize`.
    pub given: Option<Given>,
    /// The input, if `--out` names it.
    pub in_place: Option<PathBuf>,
}

impl Plan {
    pub fn new(args: SolveArgs, given: Option<Given>) -> Result<Self, Failure> {
        let output = args.output.unwrap_or(if args.resume { Output::Jsonl } else { Output::Text });
        let threads = args.machine.threads.or_else(|| args.jobs.map(|jobs| jobs.max(machine::cores())));
        let budget = Budget::new(args.machine.memory_limit, threads);
        let mut options = args.search.options(budget);
        (options.count_only, options.stats) = (output == Output::Count, args.stats);
        options.certificate = args.certificates.is_some();
        if output == Output::Poj && options.minimize != Objective::PushesThenMoves {
            return Err(Failure::new("--output poj implies --minimize pushes,moves"));
        }
        let jobs = args.jobs.map_or(budget.threads, NonZeroUsize::get).min(budget.threads);
        let opening = args.moves.read_to_play("--from", args.from.as_deref())?;
        let in_place = args.out.clone().filter(|out| args.files.iter().any(|input| is_same_file(input, out)));
        Self { output, options, jobs, max_moves: budget.max_moves(), opening, given, in_place, args }
            .checked()
    }

    fn checked(self) -> Result<Self, Failure> {
        let Some(path) = &self.in_place else { return Ok(self) };
        let condition = if self.output != Output::Sok || self.args.files.len() > 1 || self.opening.is_some() {
            "for a single file, with --output sok and without --from"
        } else if !self.entries(path).all(|entry| entry.is_plain()) {
            "if that is a plain SOK or XSB collection"
        } else {
            return Ok(self);
        };
        Err(Failure::about(path.display(), format_args!("--out may name the input only {condition}")))
    }

    /// A file's levels as the run has them. Faults are left for the run to report.
    pub fn entries(&self, path: &Path) -> impl Iterator<Item = Entry> + use<'_> {
        let entries = File::open(path).into_iter().flat_map(|file| self.args.read.reader(file)).flatten();
        entries.map(|mut entry| {
            if let Some(opening) = self.opening.as_ref().filter(|_| self.args.read.selects(entry.number)) {
                drop(report::advance(&mut entry, opening));
            }
            entry
        })
    }

    /// The exit status that a level asks for.
    #[inline]
    pub fn exit_for(&self, report: &Report) -> Exit {
        match (report.status, self.args.require) {
            _ if report.fault.is_some() => Exit::BadInput,
            (Status::Invalid, _) => Exit::BadInput,
            (Status::Unknown, _) | (Status::Unsolvable, Some(_)) => Exit::Unanswered,
            (Status::Solved, Some(Requirement::Optimal)) => Exit::Unanswered,
            _ => Exit::Success,
        }
    }
}

fn is_same_file(input: &Path, out: &Path) -> bool {
    // Opening a named pipe to compare it would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if source::is_standard_input(input) { Handle::stdin().ok() } else { handle(input) };
    input.is_some() && input == handle(out)
}
