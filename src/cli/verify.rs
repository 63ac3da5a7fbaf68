//! `minpush verify`: replays solutions.

use std::io::{self, Write};
use std::path::Path;

use minpush::Level;
use minpush::format::{Entry, Moves, StoredSolution};
use minpush::report::{Validity, Verdict, Verification};
use serde::Serialize;

use crate::answers::Answers;
use crate::args::{VerifyArgs, VerifyOutput};
use crate::exit::{Exit, Failure};
use crate::inputs::Inputs;
use crate::machine::Budget;
use crate::terminal::{self, Inert, Label, counted};
use crate::{json, source};

const NOTHING_STORED: &str =
    "no stored solution to check (in JSON it stands under the key \"solution\"); give one with --solution";

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    name: Option<&'a str>,
    line: Option<u64>,
    #[serde(flatten)]
    verification: &'a Verification,
}

struct Checker<'a> {
    args: &'a VerifyArgs,
    out: &'a Answers,
    /// The file being read, and the last whose name was written above its results.
    file: usize,
    headed: Option<usize>,
    exit: Exit,
    checked: bool,
    /// The longest solution that is written out.
    max_moves: u64,
}

pub fn run(args: &VerifyArgs) -> Result<Exit, Failure> {
    let given = args.moves.read("--solution", args.solution.as_deref())?;
    let (out, max_moves) = (&Answers::new(), Budget::new(None, None).max_moves());
    let flush = || out.pass_on();
    let mut inputs = Inputs::new(&args.files, &args.read, &flush);
    let mut checker =
        Checker { args, out, file: 0, headed: None, exit: Exit::Success, checked: false, max_moves };
    for (file, entry) in inputs.only(given.as_ref().map(|_| "--solution"))?.into_iter().chain(&mut inputs) {
        checker.file = file;
        checker.check(&entry, given.as_ref())?;
    }
    checker.out.flush()?;
    if !checker.checked && inputs.exit == Exit::Success {
        let names: Vec<String> = args.files.iter().map(|path| source::name(path)).collect();
        return Err(Failure::about(names.join(", "), NOTHING_STORED));
    }
    Ok(checker.exit.max(inputs.exit))
}

impl<'a> Checker<'a> {
    fn path(&self) -> &'a Path {
        &self.args.files[self.file]
    }

    fn check(&mut self, entry: &Entry, given: Option<&Moves>) -> io::Result<()> {
        let max_moves = self.max_moves;
        if entry.level.is_err() || !entry.warnings.is_empty() {
            self.out.flush()?;
            terminal::report_problems(&source::name(self.path()), entry);
        }
        match (&entry.level, given) {
            (Ok(level), None) => {
                entry.solutions.iter().try_for_each(|it| self.check_stored(entry, level, it))
            }
            (_, Some(moves)) => self.print(
                entry,
                None,
                &Verification::new(entry, |it| Verdict::of_moves(it, moves, max_moves)),
            ),
            (Err(_), None) => self.print(entry, None, &Verification::of(entry, None)),
        }
    }

    fn check_stored(&mut self, entry: &Entry, level: &Level, stored: &StoredSolution) -> io::Result<()> {
        let verdict = Verdict::of_stored(level, stored, self.max_moves);
        if let Some(message) = verdict.message().filter(|_| verdict.is_past_limit()) {
            let place = format_args!("{}: line {}", source::name(self.path()), stored.line);
            self.exit.raise(Failure::about(place, message).report());
        }
        self.print(entry, Some(stored), &Verification::of(entry, Some(verdict)))
    }

    fn print(
        &mut self,
        entry: &Entry,
        stored: Option<&StoredSolution>,
        found: &Verification,
    ) -> io::Result<()> {
        self.checked |= found.status != Validity::Skipped;
        self.exit.raise(match found.status {
            Validity::Valid | Validity::Skipped => Exit::Success,
            Validity::Rejected => Exit::Unanswered,
            Validity::Invalid => Exit::BadInput,
        });
        let (path, out, name) =
            (self.path(), &mut self.out, stored.and_then(|stored| stored.title.as_deref()));
        if self.args.output == VerifyOutput::Jsonl {
            let (file, line) = (&path.to_string_lossy(), stored.map(|stored| stored.line));
            return json::write_line(out, &Record { file, name, line, verification: found });
        }
        if self.args.files.len() > 1 && self.headed.replace(self.file) != Some(self.file) {
            writeln!(out, "{}:", Inert(source::name(path)))?;
        }
        write!(out, "{}", Label(entry))?;
        if let Some(stored) = stored {
            write!(out, ", {} on line {}", Inert(name.unwrap_or("solution")), stored.line)?;
        }
        write!(out, ": {}", found.status.as_str())?;
        if found.status != Validity::Valid {
            return writeln!(out, ": {}", Inert(found.message.as_deref().unwrap_or_default()));
        }
        let counts = [
            (",", found.pushes, "push"),
            (",", found.moves, "move"),
            (";", found.box_lines, "box line"),
            (",", found.box_changes, "box change"),
            (",", found.pushing_sessions, "pushing session"),
            (",", found.player_lines, "player line"),
        ];
        for (mark, count, noun) in counts {
            count.map_or(Ok(()), |count| write!(out, "{mark} {}", counted(count, noun)))?;
        }
        writeln!(out)
    }
}
