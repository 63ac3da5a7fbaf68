//! One level, with a solution or an attempt at one.

use std::io::{self, IsTerminal, Write};

use minpush::format::{Entry, Moves};
use minpush::{Level, Position};

use super::board::{self, too_large};
use super::moves::{Found, best_stored, solve_in_view, warn_of_unshown};
use super::viewer;
use crate::args::ShowArgs;
use crate::exit::{Exit, Failure};
use crate::machine::Budget;
use crate::moves::advance;
use crate::picture::ground::Ground;
use crate::picture::{Attempt, Picture};
use crate::terminal::{self, Inert, Label};

pub fn run(args: &ShowArgs, file: &str, mut entry: Entry, picture: Option<Picture>) -> Result<Exit, Failure> {
    terminal::report_problems(file, &entry);
    if let Some(opening) = args.moves.read_to_play("--from", args.from.as_deref())? {
        advance(&mut entry, &opening)?;
    }
    let Ok(level) = &entry.level else { return Ok(Exit::BadInput) };
    if level.width() * level.height() > Level::MAX_CELLS {
        return Err(too_large(file));
    }
    let mut attempt = match args.moves.read_to_play("--solution", args.solution.as_deref())? {
        Some(moves) => Some(play(level, &moves)),
        None if args.solve => None,
        None => best_stored(level, &entry).as_ref().map(Attempt::from),
    };
    if attempt.is_none() && !args.solve {
        warn_of_unshown(level, &entry, file);
    }
    let mut exit = Exit::Success;
    if let Some(fault) = attempt.as_ref().and_then(|attempt| attempt.fault.as_ref()) {
        terminal::complain(format_args!("--solution: {fault}"));
        exit = Exit::Unanswered;
    }
    let options = args.search.options(Budget::new(None, None));
    if picture.is_none() && io::stdout().is_terminal() && !console::is_dumb() {
        let (copy, title) = (level.clone(), Label(&entry).to_string());
        return Ok(
            exit.max(viewer::run(level, &title, attempt, move || Found::by_search(&copy, &options, ()))?)
        );
    }

    let searches = attempt.is_none() && (args.solve || picture.is_some_and(Picture::is_animated));
    let found = searches.then(|| solve_in_view(level, &entry, &options, &mut exit));
    match found.as_ref().map(Found::explained) {
        Some(Ok(best)) => attempt = Some(best.into()),
        Some(Err(cause)) => terminal::complain(format_args!("{file}: {}: {cause}", Label(&entry))),
        None => {}
    }
    let ground = Ground::new(level).blaming(found.as_ref().map_or(&[], Found::culprits));
    match picture {
        Some(picture) => picture.draw_level(&ground, &title(&entry), attempt.as_ref())?,
        None => print(&ground, &entry, attempt.as_ref())?,
    }
    Ok(exit)
}

/// A saved game may solve the level at its mark and go on from there.
fn play(level: &Level, moves: &Moves) -> Attempt {
    moves.replay(level).as_ref().map_or_else(|_| Attempt::new(level, moves.directions()), Attempt::from)
}

fn title(entry: &Entry) -> String {
    match &entry.title {
        Some(title) if *title != entry.number.to_string() => Inert(title).to_string(),
        _ => format!("Level {}", entry.number),
    }
}

fn print(ground: &Ground, entry: &Entry, attempt: Option<&Attempt>) -> io::Result<()> {
    let (level, start) = (ground.level, Position::new(ground.level.clone()));
    let mut out = io::stdout().lock();
    writeln!(out, "{}\n\n{}", Label(entry), board::lines(ground, &start, None, None).join("\n"))?;
    let Some(attempt) = attempt else { return Ok(()) };
    writeln!(out, "\n{attempt}\n{}", attempt.lurd)?;
    if attempt.fault.is_some() {
        let end = attempt.end(level);
        writeln!(out, "\n{}", board::lines(ground, &end, attempt.blocked(), None).join("\n"))?;
    }
    Ok(())
}
