//! New levels as text.

use std::io::{self, Write};

use clap::ValueEnum;
use minpush::Cell;
use minpush::format::{Entry, JudgeWriter, SokWriter, StoredSolution};
use minpush::generate::{Change, Generated};
use serde::Serialize;
use serde_json::{Value, json};

use crate::test::{Judge, JudgeLimits};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Target {
    Sok,
    Jsonl,
    Boxoban,
    Hdu,
    Leetcode,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    made: &'a Generated,
    #[serde(flatten)]
    edit: Option<Edit<'a>>,
}

/// The further keys of an edited level.
#[derive(Serialize)]
struct Edit<'a> {
    level: u64,
    title: Option<&'a str>,
    changes: Vec<Value>,
}

pub struct Writer {
    target: Target,
    written: u64,
    limits: Option<JudgeLimits>,
    /// The number of HDU's cases comes first, and a run may end early, so they are held until it does.
    held: JudgeWriter<Vec<u8>>,
}

impl Target {
    pub fn judge(self) -> Option<Judge> {
        match self {
            Self::Hdu => Some(Judge::Hdu),
            Self::Leetcode => Some(Judge::Leetcode),
            Self::Sok | Self::Jsonl | Self::Boxoban => None,
        }
    }
}

impl Writer {
    pub fn new(target: Target) -> Self {
        Self {
            target,
            written: 0,
            limits: target.judge().map(JudgeLimits::new),
            held: JudgeWriter::hdu(Vec::new()),
        }
    }

    /// What to write for a level now. `original` is the level that it is an edit of.
    pub fn text(&mut self, made: Generated, original: Option<&Entry>) -> io::Result<Vec<u8>> {
        const FITS: &str = "there is one box, and nothing starts on its goal";
        let mut text = Vec::new();
        if let Some(limits) = &mut self.limits {
            limits.count(&made.level);
        }
        match self.target {
            Target::Sok => SokWriter::new(&mut text, &[])?.write(&entry(made, original)).map(drop)?,
            Target::Jsonl => serde_json::to_writer(&mut text, &record(&made, original))?,
            Target::Boxoban => write!(text, "; {}\n{}", self.written, made.level)?,
            Target::Leetcode => JudgeWriter::leetcode(&mut text).write(&made.level)?.expect(FITS),
            Target::Hdu => self.held.write(&made.level)?.expect(FITS),
        }
        // A blank line follows the last board too, so that shards can be joined with `cat`.
        text.extend(self.limits.is_none().then_some(b'\n'));
        self.written += 1;
        Ok(text)
    }

    /// What is left to write.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.limits.iter().for_each(JudgeLimits::warn);
        if self.target == Target::Hdu { self.held.finish() } else { Ok(Vec::new()) }
    }
}

fn entry(made: Generated, original: Option<&Entry>) -> Entry {
    let mut entry = Entry::new(made.level);
    entry.title = Some(format!("{:016x}", made.id));
    if let Some(original) = original {
        let title = original.title.as_ref().map_or(String::new(), |title| format!(" ({title})"));
        entry.notes.push(format!("Edited from: level {}{title}", original.number));
        entry.notes.extend(original.note("Author").map(|author| format!("Author: {author}")));
        entry.notes.extend(made.changes.iter().map(|change| format!("Change: {change}")));
    }
    entry.notes.extend(made.least_pushes.map(|pushes| format!("Least pushes: {pushes}")));
    entry.notes.extend(made.least_moves.map(|moves| format!("Least moves: {moves}")));
    entry.notes.extend(made.trap.map(|trap| format!("Trap: {trap}")));
    entry.solutions.extend(made.solution.as_ref().map(StoredSolution::new));
    entry
}

fn record<'a>(made: &'a Generated, original: Option<&'a Entry>) -> Record<'a> {
    let changes = made.changes.iter().map(change).collect();
    Record {
        made,
        edit: original.map(|entry| Edit { level: entry.number, title: entry.title.as_deref(), changes }),
    }
}

fn change(change: &Change) -> Value {
    let (from, to) = change.cells();
    let pair = |cell: Cell| [cell.row, cell.column];
    json!({ "kind": change.as_str(), "cell": pair(from), "to": to.map(pair) })
}
