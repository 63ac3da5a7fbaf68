//! One level's analysis, as a row of the table and as JSON.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use minpush::format::Entry;
use minpush::{Analysis, Cell, Level, Needless, Observer, Options, Status, analyze};
use serde::Serialize;

use crate::exit::Exit;
use crate::terminal::Inert;
use crate::{json, source};

/// In the order of the table's columns.
#[derive(Clone, Copy, ValueEnum)]
pub enum Measure {
    /// The least pushes
    #[value(alias = "least_pushes")]
    Pushes,
    /// The least moves
    #[value(alias = "least_moves")]
    Moves,
    /// The pushes above the matching bound
    #[value(alias = "pushes_above_bound")]
    Above,
    /// The box changes of a solution with the least pushes
    #[value(alias = "box_changes")]
    Changes,
    /// Its box lines
    #[value(alias = "box_lines")]
    Lines,
}

const NEEDLESS_KINDS: [&str; 3] = ["boxes", "walls", "floor"];
const COLUMN_WIDTH: usize = 8;

pub struct Row {
    /// Its place among the files.
    pub file: usize,
    pub entry: Entry,
    pub id: Option<u64>,
    /// The first file and level with the same id.
    pub duplicate_of: Option<(usize, u64)>,
    /// Or why the level is invalid.
    analysis: Result<Analysis, String>,
}

#[derive(Serialize)]
struct Record<'a> {
    file: Cow<'a, str>,
    level: u64,
    title: Option<&'a str>,
    id: Option<String>,
    status: &'static str,
    duplicate_of: Option<u64>,
    duplicate_in: Option<Cow<'a, str>>,
    culprits: Option<Vec<[usize; 2]>>,
    least_pushes: Option<u64>,
    least_moves: Option<u64>,
    pushes_above_bound: Option<u64>,
    box_changes: Option<u64>,
    box_lines: Option<u64>,
    needless_boxes: Option<Vec<[usize; 2]>>,
    needless_walls: Option<Vec<[usize; 2]>>,
    needless_floor: Option<Vec<[usize; 2]>>,
    exact: bool,
    message: Option<String>,
}

fn pairs(cells: &[Cell]) -> Vec<[usize; 2]> {
    cells.iter().map(|cell| [cell.row, cell.column]).collect()
}

pub fn write_header(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:>73}", "─────── needless ────")?;
    write!(out, "level  {:10}", "status")?;
    let names = ["pushes", "moves", "above", "changes", "lines"].into_iter().chain(NEEDLESS_KINDS);
    names.into_iter().try_for_each(|name| write!(out, "{name:>COLUMN_WIDTH$}"))?;
    writeln!(out, "  title")
}

impl Row {
    pub fn new(file: usize, entry: Entry, options: &Options, observer: impl Observer) -> Self {
        let level = entry.level.as_ref().map_err(ToString::to_string);
        let analysis = level.and_then(|level| analyze(level, options, observer).map_err(|it| it.to_string()));
        let id = entry.level.as_ref().ok().filter(|_| analysis.is_ok()).map(Level::id);
        Self { file, entry, id, duplicate_of: None, analysis }
    }

    pub fn is_unsolvable(&self) -> bool {
        self.analysis.as_ref().is_ok_and(|analysis| analysis.status == Status::Unsolvable)
    }

    pub fn exit(&self) -> Exit {
        match &self.analysis {
            Err(_) => Exit::BadInput,
            Ok(analysis) if analysis.status == Status::Unknown => Exit::Unanswered,
            Ok(_) => Exit::Success,
        }
    }

    pub fn measure(&self, measure: Measure) -> Option<u64> {
        let analysis = self.analysis.as_ref().ok()?;
        match measure {
            Measure::Pushes => analysis.least_pushes,
            Measure::Moves => analysis.least_moves,
            Measure::Above => analysis.pushes_above_bound,
            Measure::Changes => analysis.counts.map(|counts| counts.box_changes),
            Measure::Lines => analysis.counts.map(|counts| counts.box_lines),
        }
    }

    fn status(&self) -> &'static str {
        self.analysis.as_ref().map_or("invalid", |analysis| analysis.status.as_str())
    }

    fn message(&self) -> Option<String> {
        self.analysis.as_ref().map_or_else(|cause| Some(cause.clone()), Analysis::message)
    }

    /// In the order of [`NEEDLESS_KINDS`].
    fn needless(&self) -> [Option<&[Cell]>; 3] {
        match self.analysis.as_ref().ok().and_then(|analysis| analysis.needless.as_ref()) {
            Some(Needless { boxes, walls, floor, .. }) => [boxes, walls, floor].map(|cells| Some(&cells[..])),
            None => [None; 3],
        }
    }

    pub fn write_json(&self, files: &[PathBuf], out: &mut impl Write) -> io::Result<()> {
        let analysis = self.analysis.as_ref().ok();
        let [needless_boxes, needless_walls, needless_floor] = self.needless().map(|cells| cells.map(pairs));
        let record = Record {
            file: files[self.file].to_string_lossy(),
            level: self.entry.number,
            title: self.entry.title.as_deref(),
            id: self.id.map(|id| format!("{id:016x}")),
            status: self.status(),
            duplicate_of: self.duplicate_of.map(|(_, level)| level),
            duplicate_in: self.duplicate_of.map(|(file, _)| files[file].to_string_lossy()),
            culprits: analysis.and_then(|it| it.culprits.as_ref()).map(|culprits| pairs(&culprits.boxes)),
            least_pushes: self.measure(Measure::Pushes),
            least_moves: self.measure(Measure::Moves),
            pushes_above_bound: self.measure(Measure::Above),
            box_changes: self.measure(Measure::Changes),
            box_lines: self.measure(Measure::Lines),
            needless_boxes,
            needless_walls,
            needless_floor,
            exact: analysis.is_some_and(|analysis| analysis.limit.is_none()),
            message: self.message(),
        };
        json::write_line(out, &record)
    }

    /// With `has_board`, the level follows, with its needless cells and culprits marked.
    pub fn write_text(&self, files: &[PathBuf], has_board: bool, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{:>5}  {:10}", self.entry.number, self.status())?;
        let measures = Measure::value_variants().iter().map(|&measure| self.measure(measure));
        for count in measures.chain(self.needless().map(|cells| cells.map(|cells| cells.len() as u64))) {
            write!(
                out,
                " {:>1$}",
                count.map_or("-".to_owned(), |count| count.to_string()),
                COLUMN_WIDTH - 1
            )?;
        }
        if files.len() > 1 {
            write!(out, "  {}:", Inert(source::name(&files[self.file])))?;
        }
        self.entry.title.iter().try_for_each(|title| write!(out, "  {}", Inert(title)))?;
        writeln!(out)?;
        let duplicate = self.duplicate_of.map(|(file, level)| match file == self.file {
            true => format!("a duplicate of level {level}"),
            false => format!("a duplicate of level {level} of {}", source::name(&files[file])),
        });
        duplicate
            .into_iter()
            .chain(self.message())
            .try_for_each(|note| writeln!(out, "{:7}{}", "", Inert(note)))?;
        if has_board { self.write_board(out) } else { Ok(()) }
    }

    fn write_board(&self, out: &mut impl Write) -> io::Result<()> {
        let (Ok(level), Ok(analysis)) = (&self.entry.level, &self.analysis) else { return Ok(()) };
        let [boxes, walls, floor] = self.needless();
        let culprits = analysis.culprits.as_ref().map(|culprits| &culprits.boxes[..]);
        let marks = [
            (culprits, '!', "box to blame"),
            (boxes, 'B', "needless box"),
            (walls, 'W', "needless wall"),
            (floor, '~', "needless floor"),
        ];
        let mut rows: Vec<Vec<char>> = level.to_string().lines().map(|row| row.chars().collect()).collect();
        let mut key = Vec::new();
        for (cells, mark, meaning) in marks {
            let cells = cells.unwrap_or_default();
            cells.iter().for_each(|cell| rows[cell.row][cell.column] = mark);
            key.extend(cells.first().map(|_| format!("{mark} {meaning}")));
        }
        if key.is_empty() {
            return Ok(());
        }
        let rows: Vec<String> = rows.iter().map(|row| String::from_iter(row).trim_end().to_owned()).collect();
        writeln!(out, "\n{}\n\n{}", rows.join("\n"), key.join(", "))
    }
}
