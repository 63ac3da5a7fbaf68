//! A certificate in words and boards: the base bound, and the lemmas that the proof starts from.

use std::io::Read;

use minpush::check::{Checked, Reason};
use minpush::{Cell, Level, Position};

use super::board::too_large;
use super::sheet::{self, MAX_BOARDS};
use crate::args::ShowArgs;
use crate::exit::{Exit, Failure};
use crate::picture::Picture;
use crate::picture::sheet::{Figure, Sheet};
use crate::terminal::{self, counted};
use crate::{check, source};

pub fn run(args: &ShowArgs, input: impl Read, picture: Option<Picture>) -> Result<Exit, Failure> {
    let name = source::name(&args.file);
    if args.solve || args.solution.is_some() || args.from.is_some() || args.read.level.is_some() {
        return Err(Failure::about(name, "a certificate takes no --level, --solution, --from or --solve"));
    } else if picture.is_some_and(Picture::is_animated) {
        return Err(Failure::about(name, "a certificate is drawn as .svg or .png"));
    }
    let checked = match check::read(input).map_err(|error| Failure::about(&name, error))? {
        Ok(checked) => checked,
        Err(rejection) => {
            terminal::complain(format_args!("{name}: rejected: {rejection}"));
            return Ok(Exit::Unanswered);
        }
    };
    let level = checked.board.join("\n").parse::<Level>().ok();
    let level =
        level.filter(|it| it.width() * it.height() <= Level::MAX_CELLS).ok_or_else(|| too_large(&name))?;
    let title = format!("{}: {}", sheet::short_name(args), check::summary(&checked));
    sheet::present(&explain(title, &checked, &level), picture)?;
    Ok(Exit::Success)
}

fn explain(title: String, checked: &Checked, level: &Level) -> Sheet {
    // One dead end is the whole proof.
    let reasons: Vec<&Reason> = match checked.reasons.iter().find(|reason| reason.cost.is_none()) {
        Some(dead_end) => vec![dead_end],
        None => checked.reasons.iter().filter(|reason| reason.cost != Some(0)).collect(),
    };
    let mut notes = argument(checked, &reasons);
    let room = (Level::MAX_CELLS / (level.width() * level.height())).min(MAX_BOARDS) - 1;
    if reasons.len() > room {
        notes.push(format!("There is room to draw {room} of the {} groups.", reasons.len()));
    }
    let caption =
        checked.base.map_or_else(|| "no solution".to_owned(), |base| format!("base: {}", pushes(base)));
    let mut figures = vec![Figure {
        level: Some(level.clone()),
        culprits: Vec::new(),
        name: "The level".to_owned(),
        caption,
    }];
    figures.extend(reasons.iter().take(room).map(|reason| figure(reason, level)));
    Sheet { title, notes, figures }
}

/// The steps from the base to the bound.
fn argument(checked: &Checked, reasons: &[&Reason]) -> Vec<String> {
    let Some(base) = checked.base else {
        return vec![
            "Even if no box is ever in another's way, the boxes cannot all get to goals.".to_owned(),
        ];
    };
    let mut notes =
        vec![format!("Even if no box is ever in another's way, a solution takes at least {}.", pushes(base))];
    match reasons.iter().map(|reason| reason.cost).sum::<Option<u64>>() {
        None => {
            notes.push("But the boxes drawn below allow no solution, wherever the others are.".to_owned())
        }
        Some(extra) => {
            let sum = base.saturating_add_unsigned(extra);
            if extra > 0 {
                let groups = if reasons.len() == 1 { "group below costs" } else { "groups below cost" };
                notes.push(format!("The {groups} {}, which makes {sum}.", more_pushes(extra)));
            }
            if let Some(bound) = checked.lower_bound.filter(|&bound| bound as i64 > sum.max(0)) {
                notes.push(format!(
                    "Each push changes a box's colour on a chessboard, so parity makes it {bound}."
                ));
            }
        }
    }
    if reasons.iter().any(|reason| reason.is_backward) {
        notes.push("A group at the end is drawn with the player where finishing is cheapest.".to_owned());
    }
    notes
        .extend(checked.pushes.map(|count| format!("The enclosed solution has {}.", counted(count, "push"))));
    notes
}

fn figure(reason: &Reason, level: &Level) -> Figure {
    let cell = |&(row, column): &(usize, usize)| Cell::new(row, column);
    let with_player = |player| {
        let (boxes, goals) = (reason.boxes.iter().map(cell), level.goals().iter().copied());
        Level::new(level.width(), level.height(), |at| level.is_wall(at), boxes, goals, player).ok()
    };
    // A reason names any square of the player's region, and the level's own is the one that people expect.
    let is_in_region = |board: &Level| Position::new(board.clone()).moves_to(cell(&reason.player)).is_some();
    let board =
        with_player(level.player()).filter(is_in_region).or_else(|| with_player(cell(&reason.player)));
    let (subject, ending) = match reason.boxes.len() {
        1 => ("this box alone", "s"),
        count if count == level.boxes().len() => ("all the boxes", ""),
        _ => ("these boxes alone", ""),
    };
    let name = format!("At the {}, {subject}", if reason.is_backward { "end" } else { "start" });
    let caption = match (reason.cost, reason.is_backward) {
        (Some(cost), _) => format!("cost{ending} {}", more_pushes(cost)),
        (None, false) => format!("allow{ending} no solution"),
        (None, true) => "cannot have got there".to_owned(),
    };
    Figure { level: board, culprits: Vec::new(), name, caption }
}

/// Poor prices can make the base negative.
fn pushes(count: i64) -> String {
    u64::try_from(count).map_or_else(|_| format!("{count} pushes"), |count| counted(count, "push"))
}

fn more_pushes(count: u64) -> String {
    counted(count, "more push")
}
