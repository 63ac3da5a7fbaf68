//! The solutions that `minpush optimize` starts from. The rest of the command is `solve`.

use std::collections::HashMap;

use minpush::format::{Entry, Moves};
use minpush::report::{MAX_PLAYED, Start, Verdict};
use minpush::{Level, Solution};

use crate::args::OptimizeArgs;
use crate::exit::{Exit, Failure};
use crate::source::{self, Levels};
use crate::terminal;

pub struct Given {
    /// Those of `--solution`, which take the place of the stored ones.
    pub moves: Option<Moves>,
    /// Those of `--solutions`, each with its level, by the level's id.
    others: HashMap<u64, Vec<(Level, Solution)>>,
}

impl Given {
    pub fn read(args: &OptimizeArgs) -> Result<Self, Failure> {
        let (mut others, read) = (HashMap::<_, Vec<_>>::new(), args.solve.read.every_level());
        for path in &args.solutions {
            for entry in Levels::of(path, source::open(path)?, &read) {
                let Entry { level: Ok(level), solutions, .. } = entry? else { continue };
                for solution in solutions
                    .iter()
                    .filter_map(|it| Verdict::of_stored(&level, it, MAX_PLAYED).into_solution())
                {
                    others.entry(level.id()).or_default().push((level.clone(), solution));
                }
            }
        }
        Ok(Self { moves: args.solve.moves.read("--solution", args.solution.as_deref())?, others })
    }

    /// The solutions from other files, turned to fit this level.
    pub fn borrowed(&self, level: &Level) -> Vec<Solution> {
        let matches = if self.others.is_empty() { None } else { self.others.get(&level.id()) };
        matches.into_iter().flatten().filter_map(|(other, solution)| level.adopt(other, solution)).collect()
    }

    /// Adds an entry's solutions to `start`, holding at most `room` moves. Stored moves that are not a solution get
    /// a warning, and those past a limit an exit status.
    pub fn add_to(
        &self,
        start: &mut Start,
        name: &str,
        entry: &Entry,
        mut room: u64,
    ) -> Result<Exit, Failure> {
        let Ok(level) = &entry.level else { return Ok(Exit::Success) };
        let warn = |line, cause: &str| terminal::warn_of(name, entry, line, cause);
        let mut valid: Vec<_> = self.borrowed(level).into_iter().map(Verdict::Valid).collect();
        let mut exit = Exit::Success;
        match self.moves.as_ref().map(|moves| Verdict::of_moves(level, moves, room)) {
            Some(Verdict::Rejected(error)) => return Err(Failure::about("--solution", error)),
            verdict => valid.extend(verdict),
        }
        for stored in entry.solutions.iter().filter(|_| self.moves.is_none()) {
            let verdict = Verdict::of_stored(level, stored, room);
            exit.raise(if verdict.is_past_limit() { Exit::BadInput } else { Exit::Success });
            room = room.saturating_sub(verdict.solution().map_or(0, |held| held.moves()));
            match verdict.message().filter(|_| verdict.counts().is_none()) {
                Some(cause) => warn(stored.line, &format!("moves left aside: {cause}")),
                None => valid.push(verdict),
            }
        }
        if valid.is_empty() {
            warn(entry.line, "no stored solution to start from, so it is solved afresh");
        }
        valid.into_iter().for_each(|verdict| start.add(verdict));
        Ok(exit)
    }
}
