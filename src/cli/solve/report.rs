//! One level's answer as text, for the judges, and in a SOK file.

use std::io::{self, Write};

use minpush::format::{Entry, StoredSolution, poj_answer};
use minpush::{Objective, Status};

use super::answer::Answer;
use super::record::exit_for;
use crate::exit::Exit;
use crate::terminal::{Inert, Label, counted};
use minpush::report::Verdict;

const SOLVER_NOTE: &str = "Solver: minpush";

#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub entry: &'a Entry,
    pub answer: &'a Answer<'a>,
    pub objective: Objective,
}

impl Report<'_> {
    /// Writes the judges' line, and gives the exit status that it asks for.
    #[inline]
    pub fn write_count(self, out: &mut impl Write) -> io::Result<Exit> {
        let Self { answer, objective, .. } = self;
        let is_proved = |&bound: &u64| {
            answer.status == Some(Status::Optimal) || answer.first_measure(objective) == Some(bound)
        };
        if answer.status == Some(Status::Unsolvable) {
            out.write_all(b"-1\n")?;
        } else if let Some(count) = answer.lower_bound.filter(is_proved) {
            out.write_all(itoa::Buffer::new().format(count).as_bytes())?;
            out.write_all(b"\n")?;
        } else {
            out.write_all(b"?\n")?;
            return Ok(exit_for(answer.status()).max(Exit::Unanswered));
        }
        Ok(Exit::Success)
    }

    /// Writes POJ's answer, with `?` for one that is not proved, and gives the exit status that it asks for.
    pub fn write_poj(self, out: &mut impl Write) -> io::Result<Exit> {
        let (number, answer) = (self.entry.number, self.answer);
        match (answer.status, answer.solution.as_deref()) {
            (Some(Status::Optimal), solution @ Some(_)) | (Some(Status::Unsolvable), solution @ None) => {
                out.write_all(poj_answer(number, solution).as_bytes()).map(|()| Exit::Success)
            }
            _ => {
                write!(out, "Maze #{number}\n?\n\n").map(|()| exit_for(answer.status()).max(Exit::Unanswered))
            }
        }
    }

    pub fn write_text(self, out: &mut impl Write) -> io::Result<()> {
        let answer = self.answer;
        write!(out, "{}: {}", Label(self.entry), answer.status())?;
        if answer.status.is_none() {
            return writeln!(out, ": {}", Inert(answer.message.as_deref().unwrap_or_default()));
        }
        for (count, noun) in [(answer.pushes, "push"), (answer.moves, "move")] {
            count.map_or(Ok(()), |count| write!(out, ", {}", counted(count, noun)))?;
        }
        if let Some((pushes, moves)) = answer.given {
            write!(out, " (from {pushes} and {moves})")?;
        }
        if let Some(bound) = answer.lower_bound.filter(|_| answer.status != Some(Status::Optimal)) {
            let measure = if self.objective.moves_first() { "move" } else { "push" };
            write!(out, "; needs at least {}", counted(bound, measure))?;
        }
        if let Some(message) = &answer.message {
            write!(out, "; {}", Inert(message))?;
        }
        writeln!(out, " ({})", duration(answer.seconds))?;
        if let Some(solution) = answer.solution.as_ref().filter(|solution| solution.moves() > 0) {
            writeln!(out, "  {solution}")?;
        }
        answer.lanes.map_or(Ok(()), |lanes| super::stats::write_table(lanes, out))
    }

    /// The entry with the new solution added and the best one first, since some programs read no other.
    ///
    /// A solution is new unless an earlier one of ours is as good; with `must_be_best`, unless any is.
    pub fn to_entry(self, must_be_best: bool) -> Entry {
        let mut entry = self.entry.clone();
        let Ok(level) = &self.entry.level else { return entry };
        let rank = |(pushes, moves)| self.objective.rank(pushes, moves);
        let rank_of = |stored| Verdict::of_stored(level, stored, 0).counts().map(rank);
        let mut ranks: Vec<_> = self.entry.solutions.iter().map(rank_of).collect();
        if let Some(solution) = self.answer.solution.as_ref().filter(|solution| solution.moves() > 0) {
            let (own, mut new) = (rank((solution.pushes(), solution.moves())), StoredSolution::new(solution));
            let is_rival = |stored: &StoredSolution| {
                must_be_best
                    || stored.notes.iter().any(|note| note.starts_with(SOLVER_NOTE))
                    || Verdict::of_stored(level, stored, solution.moves()).solution() == Some(solution)
            };
            let is_matched =
                |(stored, rank): (_, &Option<_>)| rank.is_some_and(|it| it <= own) && is_rival(stored);
            if !entry.solutions.iter().zip(&ranks).any(is_matched) {
                new.notes.push(format!("{SOLVER_NOTE} {}", env!("CARGO_PKG_VERSION")));
                if self.answer.status == Some(Status::Optimal) {
                    new.notes.push(format!("Optimality: {}", optimality(self.objective)));
                }
                entry.solutions.push(new);
                ranks.push(Some(own));
            }
        }
        if let Some((_, best)) = ranks.iter().zip(0..).filter(|(rank, _)| rank.is_some()).min() {
            entry.solutions[..=best].rotate_right(1);
        }
        entry
    }
}

fn optimality(objective: Objective) -> &'static str {
    match (objective.moves_first(), objective.has_second_measure()) {
        (true, false) => "Move-optimal solution",
        (true, true) => "Move-optimal solution with best pushes",
        (false, true) => "Push-optimal solution with best moves",
        (false, false) => "Push-optimal solution",
    }
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..0.01 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
