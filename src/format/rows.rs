//! A level as rows that any Sokoban program reads.

use super::grid::spacing::is_spaced;
use crate::level::{Cell, Level};

/// The XSB rows of a level, without trailing spaces. An empty row is `-`.
///
/// The formats want a wall or a box on a goal at both ends of each row. A level without that, such as a judge's
/// grid, gets a ring of walls, which stands for its edge and changes nothing in play.
pub fn rows(level: &Level) -> impl Iterator<Item = String> + '_ {
    let (width, height) = (level.width(), level.height());
    let is_bounded = |row: &str| {
        row.trim().bytes().take(1).chain(row.trim().bytes().last()).all(|end| b"#*".contains(&end))
    };
    let walled = |column: usize| (0..height).any(|row| level.is_wall(Cell::new(row, column)));
    let is_drawn = |row: usize| !plain_row(level, row).trim().is_empty();
    let is_tight = walled(0) && walled(width - 1) && is_drawn(0) && is_drawn(height - 1);
    // Rows in which no two symbols touch would be read as cells with spaces between them.
    let is_dense = (0..height).any(|row| !is_spaced(&plain_row(level, row)));
    let ringed = !(is_tight && is_dense && (0..height).all(|row| is_bounded(&plain_row(level, row))));
    let edge = move || ringed.then(|| "#".repeat(width + 2));
    let inner = (0..height).map(move |row| match plain_row(level, row) {
        row if ringed => format!("#{row}#"),
        row if row.trim().is_empty() => "-".to_owned(),
        row => row.trim_end().to_owned(),
    });
    edge().into_iter().chain(inner).chain(edge())
}

fn plain_row(level: &Level, row: usize) -> String {
    let wall = |column: usize| if level.is_wall(Cell::new(row, column)) { b'#' } else { b' ' };
    let mut symbols: Vec<u8> = (0..level.width()).map(wall).collect();
    let mut mark = |cells: &[Cell], on_floor: u8, on_goal: u8| {
        for cell in
            cells[cells.partition_point(|cell| cell.row < row)..].iter().take_while(|cell| cell.row == row)
        {
            symbols[cell.column] = if symbols[cell.column] == b'.' { on_goal } else { on_floor };
        }
    };
    mark(level.goals(), b'.', b'.');
    mark(level.boxes(), b'$', b'*');
    mark(&[level.player()], b'@', b'+');
    String::from_utf8(symbols).expect("the symbols are ASCII")
}
