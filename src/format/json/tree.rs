//! What is kept of a JSON value: its boards, and the lists and objects round them.

use crate::format::detect;
use crate::format::grid::symbols::{as_cell, is_one_symbol};
use crate::format::grid::{Alphabet, Kind, advice, row};
use crate::format::name::Format;
use crate::format::text::Head;

/// Stands for an item of a list that can be no row.
const NO_ROW: &str = "\u{fffd}";

pub struct Node {
    /// Empty for an item of a list.
    pub key: String,
    pub line: u64,
    pub value: Value,
}

pub enum Value {
    Text(String),
    Number(String),
    /// A list of single symbols as a row, and whether they are numbers.
    Cells(String, bool),
    /// Any other list with no board in it: its items, one a line; their lines; and whether they are numbers.
    Rows(String, Vec<u64>, bool),
    /// Anything else with no board in it.
    Other,
    /// A board that has not been built yet, as run lengths can make it huge. A string has no lines for its rows,
    /// and is read as a file would be.
    Board(Format, String, Option<Vec<u64>>),
    /// Stands where a key promises a board.
    Missing,
    Broken(String),
    List(Vec<Node>),
    Object(Vec<Node>),
}

impl Node {
    /// The node, as a board if it is one. With `is_item` it may yet be a row of one.
    pub fn new(key: String, line: u64, value: Value, is_item: bool, given: &Alphabet) -> Self {
        // minpush writes this key, so what it holds is a level, valid or not.
        let is_named = key == "board";
        let shown = |text: &str| detect::format(Head::of(text.as_bytes(), true), given);
        let is_shaped = |text: &str| is_named || has_board_shape(text, given);
        // On one line, anything less than a whole board is a legend or a word.
        let is_whole = |text: &str| is_named && text.contains('#') || detect::is_whole_row(text, given);
        // A row may keep the line break that it had in a file.
        let is_row = |text: &str| !text.trim_end().contains(['\n', '|']) && !text.starts_with('\n');
        let is_label = ["title", "name", "author", "message"].contains(&&*key);
        let value = match value {
            Value::Text(ref text) if is_label && !text.contains('\n') => value,
            Value::Text(ref text) | Value::Rows(ref text, ..) if is_item && is_row(text) => value,
            Value::Text(text) if text.contains(['\n', '|']) || is_whole(&text) => match shown(&text) {
                Some(format) if format != Format::Slc => Value::Board(format, text, None),
                _ if is_shaped(&text) => Value::Board(Format::Sok, text.replace('\r', ""), Some(Vec::new())),
                _ => Value::Text(text),
            },
            // Which number is a wall must be said.
            Value::Rows(text, lines, numbers) if is_named || !numbers || !given.is_xsb() => {
                let format = shown(&text).filter(|it| ![Format::Hdu, Format::Poj, Format::Slc].contains(it));
                let format = format.or_else(|| is_shaped(&text).then_some(Format::Sok));
                format.map_or(Value::Other, |format| Value::Board(format, text, Some(lines)))
            }
            value => value,
        };
        let node = Self { key, line, value };
        let is_missing = !node.is_kept() && ["board", "map", "grid", "puzzle"].contains(&&*node.key);
        if is_missing { Self { value: Value::Missing, ..node } } else { node }
    }

    /// Whether it holds a board, or the place of one.
    pub fn is_kept(&self) -> bool {
        use Value::*;
        matches!(self.value, Board(..) | Missing | Broken(_) | List(_) | Object(_))
    }

    pub fn children(&self) -> &[Self] {
        if let Value::List(nodes) | Value::Object(nodes) = &self.value { nodes } else { &[] }
    }

    /// The boards and the faults in it.
    pub fn boards(&self) -> usize {
        let own = usize::from(matches!(self.value, Value::Board(..) | Value::Broken(_)));
        own + self.children().iter().map(Self::boards).sum::<usize>()
    }

    fn as_row(&self) -> &str {
        match &self.value {
            Value::Text(text) | Value::Number(text) | Value::Cells(text, _) | Value::Rows(text, ..) => {
                Some(text.trim_end_matches(['\r', '\n'])).filter(|row| !row.contains('\n')).unwrap_or(NO_ROW)
            }
            _ => NO_ROW,
        }
    }
}

impl Value {
    /// A list in which no board was found.
    pub fn of_items(items: &[Node]) -> Self {
        let rows: Vec<&str> = items.iter().map(Node::as_row).collect();
        let numbers = items.iter().filter(|item| matches!(item.value, Self::Number(_))).count();
        let is_cell = |row: &str| row.is_empty() || row != NO_ROW && is_one_symbol(row);
        let cells = rows.iter().filter(|row| is_cell(row)).count().max(numbers);
        // A string of three symbols is a row, however short the others in its list are.
        let has_row = numbers == 0 && rows.iter().any(|row| row.len() >= 3 && !is_one_symbol(row));
        if 2 * cells > rows.len() && !has_row {
            return Self::Cells(rows.into_iter().map(as_cell).collect(), 2 * numbers > cells);
        }
        let has_numbers = items.iter().any(|item| matches!(item.value, Self::Cells(_, true)));
        Self::Rows(rows.join("\n"), items.iter().map(|item| item.line).collect(), has_numbers)
    }
}

/// Whether text is meant as a board, though it may be damaged: most lines are rows, and some show a piece or walls.
fn has_board_shape(text: &str, given: &Alphabet) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let mut rows: Vec<_> = lines().map(|line| given.line(0, line.into())).collect();
    rows.retain(|line| line.kind != Kind::Text || row::resembles_row(line.row()));
    let has_piece = rows.iter().any(|line| line.row().contains(['@', '$']) && line.row().len() >= 3);
    let has_walls = rows.iter().filter(|line| line.row().contains('#')).count() >= 3;
    2 * rows.len() >= lines().count() && (has_piece || has_walls) || advice::starts_with_grid(lines())
}
