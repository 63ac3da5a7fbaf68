//! Writes the grades in the order of the attempts, each as soon as those before it are done.

use std::collections::BTreeMap;
use std::io::{self, Write};

use minpush::format::Entry;
use minpush::{Grade, Objective};
use serde::Serialize;

use crate::args::VerifyOutput;
use crate::exit::Exit;
use crate::terminal::{Inert, Label, counted};

/// An attempt's grade, or why it has none.
pub struct Marked<'a> {
    pub line: Option<u64>,
    pub level: Option<u64>,
    pub entry: Option<&'a Entry>,
    pub grade: Result<Grade, String>,
}

#[derive(Serialize)]
struct Record<'a> {
    level: Option<u64>,
    title: Option<&'a str>,
    line: Option<u64>,
    solved: Option<bool>,
    solved_at: Option<u64>,
    steps: Option<u64>,
    bumps: Option<u64>,
    first_fatal: Option<u64>,
    first_waste: Option<u64>,
    regret: Option<u64>,
    optimum: Option<u64>,
    cost_to_go: Option<u64>,
    boxes_on_goals: Option<u64>,
    minimize: &'static str,
    exact: bool,
    message: Option<&'a str>,
}

pub struct Report {
    output: VerifyOutput,
    objective: Objective,
    /// The lines that wait for an earlier one, by their places among the attempts.
    waiting: BTreeMap<usize, Vec<u8>>,
    written: usize,
    tally: [u64; KINDS.len()],
    exit: Exit,
}

/// An attempt counts under the last that applies.
const KINDS: [&str; 5] = ["unfinished", "solved", "optimal", "dead", "invalid"];

impl Report {
    pub fn new(output: VerifyOutput, objective: Objective) -> Self {
        let (waiting, tally) = Default::default();
        Self { output, objective, waiting, written: 0, tally, exit: Exit::Success }
    }

    pub fn add(&mut self, place: usize, marked: Marked) -> io::Result<()> {
        let (mut line, mut text) = (Vec::new(), Vec::new());
        self.count(&marked.grade);
        match self.output {
            VerifyOutput::Text => self.write_text(&marked, &mut line)?,
            VerifyOutput::Jsonl => self.write_json(&marked, &mut line)?,
        }
        self.waiting.insert(place, line);
        while let Some(line) = self.waiting.remove(&self.written) {
            self.written += 1;
            text.extend(line);
        }
        io::stdout().write_all(&text)
    }

    pub fn finish(&self) -> io::Result<Exit> {
        if self.output == VerifyOutput::Text && self.written > 1 {
            let parts = KINDS.iter().zip(self.tally).filter(|&(_, count)| count > 0);
            let parts: Vec<String> = parts.map(|(kind, count)| format!("{count} {kind}")).collect();
            writeln!(io::stdout(), "\n{}: {}", counted(self.written as u64, "attempt"), parts.join(", "))?;
        }
        Ok(self.exit)
    }

    fn count(&mut self, grade: &Result<Grade, String>) {
        self.tally[grade.as_ref().map_or(KINDS.len() - 1, kind)] += 1;
        self.exit.raise(match grade {
            Ok(grade) if grade.exact => Exit::Success,
            Ok(_) => Exit::Unanswered,
            Err(_) => Exit::BadInput,
        });
    }

    fn write_json(&self, marked: &Marked, out: &mut Vec<u8>) -> io::Result<()> {
        let grade = marked.grade.as_ref().ok();
        let record = Record {
            level: marked.level,
            title: marked.entry.and_then(|entry| entry.title.as_deref()),
            line: marked.line,
            solved: grade.map(|grade| grade.solved),
            solved_at: grade.and_then(|grade| grade.solved_at),
            steps: grade.map(|grade| grade.steps),
            bumps: grade.map(|grade| grade.bumps),
            first_fatal: grade.and_then(|grade| grade.first_fatal),
            first_waste: grade.and_then(|grade| grade.first_waste),
            regret: grade.and_then(|grade| grade.regret),
            optimum: grade.and_then(|grade| grade.optimum),
            cost_to_go: grade.and_then(|grade| grade.cost_to_go),
            boxes_on_goals: grade.map(|grade| grade.boxes_on_goals),
            minimize: self.objective.as_str(),
            exact: grade.is_some_and(|grade| grade.exact),
            message: marked.grade.as_ref().err().map(String::as_str),
        };
        crate::json::write_line(out, &record)
    }

    fn write_text(&self, marked: &Marked, out: &mut Vec<u8>) -> io::Result<()> {
        match (marked.entry.map(Label), marked.line) {
            (Some(label), Some(line)) => write!(out, "{label}, line {line}: ")?,
            (Some(label), None) => write!(out, "{label}: ")?,
            (None, line) => write!(out, "Line {}: ", line.unwrap_or(1))?,
        }
        let grade = match &marked.grade {
            Ok(grade) => grade,
            Err(cause) => return writeln!(out, "invalid: {}", Inert(cause)),
        };
        write!(out, "{}, {}", KINDS[kind(grade)], counted(grade.steps, "step"))?;
        if grade.bumps > 0 {
            write!(out, ", {} blocked", grade.bumps)?;
        }
        let (at, unit) = (
            if grade.exact { "at" } else { "by" },
            if self.objective.moves_first() { "move" } else { "push" },
        );
        let findings = [
            grade
                .solved_at
                .filter(|&step| step < grade.steps)
                .map(|step| format!("first solved at step {step}")),
            grade.first_waste.filter(|&step| step > 0).map(|step| format!("first waste {at} step {step}")),
            grade.first_fatal.map(|step| match step {
                0 => "the level is unsolvable".to_owned(),
                _ => format!("fatal {at} step {step}"),
            }),
            grade
                .regret
                .filter(|&regret| regret > 0)
                .map(|regret| format!("regret {}", counted(regret, unit))),
            (!grade.exact).then(|| "a limit left the rest open".to_owned()),
        ];
        findings.into_iter().flatten().try_for_each(|finding| write!(out, "; {finding}"))?;
        writeln!(out)
    }
}

fn kind(grade: &Grade) -> usize {
    let is_optimal = grade.solved && grade.regret == Some(0) && grade.first_waste.is_none();
    [true, grade.solved, is_optimal, grade.first_fatal.is_some()].iter().rposition(|&is| is).unwrap_or(0)
}
