//! A position as lines of text.

use std::ops::Range;

use console::Style;
use minpush::{Cell, Direction, Position};

use crate::exit::Failure;
use crate::picture::art::Sprite;
use crate::picture::ground::{Ground, piece};

/// A small cell is two columns of one row, which is about square. A large one is twice that each way.
const SMALL_WIDTH: usize = 2;

/// A sprite's small symbol, the two rows of its large one, and its colours from the 256-colour palette.
///
/// The symbols all differ, so the board reads without colour.
fn look(sprite: Option<Sprite>, on_goal: bool) -> ([&'static str; 3], Style) {
    const FLOOR: u8 = 230;
    let colours = |ink, paper| Style::new().color256(ink).on_color256(paper).bold();
    match sprite {
        None => (["  ", "    ", "    "], Style::new()),
        Some(Sprite::Floor) => (["  ", "    ", "    "], colours(FLOOR, FLOOR)),
        Some(Sprite::Wall) => (["██", "████", "████"], colours(60, 60)),
        Some(Sprite::Goal) => (["<>", " ╭╮ ", " ╰╯ "], colours(29, FLOOR)),
        Some(Sprite::Box) => (["[]", "┌──┐", "└──┘"], colours(52, 214)),
        Some(Sprite::Placed) => (["**", "╔══╗", "╚══╝"], colours(231, 29)),
        Some(Sprite::Player) if on_goal => (["++", "(oo)", " ╚╝ "], colours(121, 26)),
        Some(Sprite::Player) => (["@@", "(oo)", " /\\ "], colours(231, 26)),
    }
}

/// The part of `length` cells that fits in `room`, with `focus` near its middle.
fn window(length: usize, room: usize, focus: usize) -> Range<usize> {
    let shown = length.min(room.max(1));
    let start = focus.saturating_sub(shown / 2).min(length - shown);
    start..start + shown
}

/// The board in small cells; or, given room in rows and columns, as large and as much of it as fits.
///
/// A `blocked` step is an arrow on the player.
pub fn lines(
    ground: &Ground,
    position: &Position,
    blocked: Option<Direction>,
    room: Option<(usize, usize)>,
) -> Vec<String> {
    let (level, player) = (ground.level, position.player());
    let (rows, columns) = room.unwrap_or((usize::MAX, usize::MAX));
    let is_large = room.is_some() && 2 * level.height() <= rows && 2 * SMALL_WIDTH * level.width() <= columns;
    let draw = |cell, part: usize| {
        if let Some(direction) = blocked.filter(|_| cell == player) {
            let arrow = ["↑", "↓", "←", "→"][direction as usize];
            let symbols = [format!("@{arrow}"), "(xx)".to_owned(), format!(" {arrow}{arrow} ")];
            return Style::new().white().on_red().bold().apply_to(&symbols[part]).to_string();
        }
        if ground.culprits.binary_search(&cell).is_ok() {
            return Style::new().white().on_red().bold().apply_to(["!!", "┌!!┐", "└!!┘"][part]).to_string();
        }
        let sprite = piece(position, cell).or(ground.sprites(cell).last().copied());
        let (symbols, style) = look(sprite, level.is_goal(cell));
        style.apply_to(symbols[part]).to_string()
    };
    let mut lines = Vec::new();
    for row in window(level.height(), rows, player.row) {
        for part in if is_large { 1..3 } else { 0..1 } {
            let shown = window(level.width(), columns / SMALL_WIDTH, player.column);
            let line: String = shown.map(|column| draw(Cell::new(row, column), part)).collect();
            lines.push(line.trim_end().to_owned());
        }
    }
    lines
}

pub fn too_large(name: &str) -> Failure {
    Failure::about(name, format_args!("show draws up to {} cells", minpush::Level::MAX_CELLS))
}
