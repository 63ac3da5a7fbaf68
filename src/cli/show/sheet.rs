//! Many boards at once: a range of levels, and any sheet in the terminal.

use std::io::{self, IsTerminal, Write};

use console::{Alignment, Term, measure_text_width, pad_str, style};
use minpush::format::Entry;
use minpush::{Level, Position};

use super::board::{self, too_large};
use super::moves::{best_stored, showable, solve_in_view};
use crate::args::ShowArgs;
use crate::exit::{Exit, Failure};
use crate::machine::Budget;
use crate::picture::ground::Ground;
use crate::picture::sheet::{Figure, Sheet, wrap};
use crate::picture::{Attempt, Picture, caption};
use crate::source::Levels;
use crate::terminal::{self, Inert, Label, counted};

pub const MAX_BOARDS: usize = 1000;
/// Columns between boards in the terminal.
const GAP: usize = 3;

/// The selected levels, which are at least one.
pub fn gather(levels: &mut Levels) -> Result<Vec<Entry>, Failure> {
    let (mut entries, mut cells) = (Vec::new(), 0);
    while let Some(entry) = levels.next().transpose()? {
        cells += entry.level.as_ref().map_or(0, |level| level.width() * level.height());
        if cells > Level::MAX_CELLS {
            return Err(too_large(&levels.name));
        } else if entries.len() == MAX_BOARDS {
            return Err(Failure::about(&levels.name, format_args!("show draws up to {MAX_BOARDS} levels")));
        }
        entries.push(entry);
    }
    Ok(entries)
}

pub fn run(
    args: &ShowArgs,
    file: &str,
    entries: Vec<Entry>,
    picture: Option<Picture>,
) -> Result<Exit, Failure> {
    if picture.is_some_and(Picture::is_animated) {
        return Err(Failure::about(
            file,
            "a GIF takes one level; choose it with --level N, or use .svg or .png",
        ));
    }
    let (options, mut exit) = (args.search.options(Budget::new(None, None)), Exit::Success);
    let figure = |entry: Entry| {
        terminal::report_problems(file, &entry);
        let mut culprits = Vec::new();
        let caption = match &entry.level {
            Err(_) => {
                exit.raise(Exit::BadInput);
                "invalid".to_owned()
            }
            Ok(level) if args.solve => {
                let found = solve_in_view(level, &entry, &options, &mut exit);
                culprits = found.culprits().to_vec();
                showable(&found.outcome).map_or_else(
                    |cause| cause,
                    |best| format!("{}: {}", found.outcome.status, Attempt::from(best)),
                )
            }
            Ok(level) => caption(level, best_stored(level, &entry).as_ref().map(Attempt::from).as_ref()),
        };
        Figure { name: Label(&entry).to_string(), level: entry.level.ok(), culprits, caption }
    };
    let figures: Vec<Figure> = entries.into_iter().map(figure).collect();
    let title = format!("{}: {}", short_name(args), counted(figures.len() as u64, "level"));
    present(&Sheet { title, notes: Vec::new(), figures }, picture)?;
    Ok(exit)
}

/// The input's name for a title, without its folder.
pub fn short_name(args: &ShowArgs) -> String {
    Inert(crate::source::name(args.file.file_name().map_or(&args.file, std::path::Path::new))).to_string()
}

pub fn present(sheet: &Sheet, picture: Option<Picture>) -> Result<(), Failure> {
    picture.map_or_else(|| Ok(print(sheet)?), |picture| picture.draw(&sheet.scene()))
}

/// Boards go side by side in a terminal, and one under another in a pipe.
fn print(sheet: &Sheet) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let room = if out.is_terminal() { usize::from(Term::stdout().size().1) + GAP } else { 0 };
    writeln!(out, "{}", style(&sheet.title).bold())?;
    sheet.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?;
    let blocks: Vec<(usize, Vec<String>)> = sheet.figures.iter().map(block).collect();
    for line in wrap(&blocks, room, |(width, _)| width + GAP) {
        writeln!(out)?;
        for row in 0..line.iter().map(|(_, rows)| rows.len()).max().unwrap_or(0) {
            let parts = line.iter().map(|(width, rows)| {
                pad_str(rows.get(row).map_or("", String::as_str), width + GAP, Alignment::Left, None)
            });
            writeln!(out, "{}", parts.collect::<String>().trim_end())?;
        }
    }
    Ok(())
}

/// A figure's width and rows.
fn block(figure: &Figure) -> (usize, Vec<String>) {
    let mut rows = vec![style(&figure.name).bold().to_string(), figure.caption.clone()];
    if let Some(level) = &figure.level {
        let ground = Ground::new(level).blaming(&figure.culprits);
        rows.extend(board::lines(&ground, &Position::new(level.clone()), None, None));
    }
    (rows.iter().map(|row| measure_text_width(row)).max().unwrap_or(0), rows)
}
