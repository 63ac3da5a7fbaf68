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
use crate::machine::Budget;
use crate::terminal::{self, Inert, Label, counted};
use crate::{json, source};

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
    path: &'a Path,
    /// Whether the file's name has yet to be written above its results.
    needs_heading: bool,
    exit: Exit,
    checked: bool,
    /// The longest solution that is written out.
    max_moves: u64,
}

pub fn run(args: &VerifyArgs) -> Result<Exit, Failure> {
    let given = args.moves.read("--solution", args.solution.as_deref())?;
    if given.is_some() && args.files.len() > 1 {
        return Err(Failure::new("--solution takes one level, and so one file"));
    }
    let (mut out, max_moves) = (&Answers::new(), Budget::new(None, None).max_moves());
    let (mut exit, mut checked) = (Exit::Success, false);
    for path in &args.files {
        let needs_heading = args.files.len() > 1;
        let mut checker = Checker { args, out, path, needs_heading, exit, checked, max_moves };
        let read = checker.check_file(given.as_ref())?;
        (exit, checked) = (checker.exit, checker.checked);
        out.flush()?;
        exit.raise(read.map_or_else(Failure::report, |()| Exit::Success));
    }
    if !checked && exit == Exit::Success {
        let names: Vec<String> = args.files.iter().map(|path| source::name(path)).collect();
        return Err(Failure::about(
            names.join(", "),
            "no stored solution to check; give one with --solution",
        ));
    }
    Ok(exit)
}

impl Checker<'_> {
    /// The outer error is one of writing, which ends the command; the inner one is of this file alone.
    fn check_file(&mut self, given: Option<&Moves>) -> io::Result<Result<(), Failure>> {
        let mut levels = match self.out.levels(self.path, &self.args.read) {
            Ok(levels) => levels,
            Err(failure) => return Ok(Err(failure)),
        };
        let only = given.map(|_| levels.only("--solution"));
        for entry in only.into_iter().chain(levels) {
            match entry {
                Ok(entry) => self.check(&entry, given)?,
                Err(failure) => return Ok(Err(failure)),
            }
        }
        Ok(Ok(()))
    }

    fn check(&mut self, entry: &Entry, given: Option<&Moves>) -> io::Result<()> {
        let (name, max_moves) = (|| source::name(self.path), self.max_moves);
        if entry.level.is_err() || !entry.warnings.is_empty() {
            self.out.flush()?;
            terminal::report_problems(&name(), entry);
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
            let place = format_args!("{}: line {}", source::name(self.path), stored.line);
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
        let (out, name) = (&mut self.out, stored.and_then(|stored| stored.title.as_deref()));
        if self.args.output == VerifyOutput::Jsonl {
            let (file, line) = (&self.path.to_string_lossy(), stored.map(|stored| stored.line));
            return json::write_line(out, &Record { file, name, line, verification: found });
        }
        if std::mem::take(&mut self.needs_heading) {
            writeln!(out, "{}:", Inert(source::name(self.path)))?;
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
