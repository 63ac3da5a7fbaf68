//! Tells which strings and lists are boards, and which of a record's boards is its level.

use crate::format::detect;
use crate::format::grid::advice::starts_with_grid;
use crate::format::grid::alphabet::Alphabet;
use crate::format::grid::row::{self, Kind};
use crate::format::name::Format;
use crate::format::text::input::Head;

const BOARD_KEYS: [&str; 8] = ["board", "map", "grid", "puzzle", "gamestr", "level", "rows", "layout"];
const PROMPT_KEYS: [&str; 5] = ["question", "prompt", "input", "user", "human"];
/// Parts of the keys, and the roles in a chat, under which a board is not the one that was set.
const REPLY_WORDS: [&str; 12] = [
    "respons", "repl", "answer", "complet", "output", "predict", "final", "solved", "assist", "gpt", "model",
    "system",
];

/// A board's claim to be the level of its record, the strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Broken,
    Named,
    Prompt,
    /// The key of a board holds none.
    Missing,
    Other,
    Reply,
}

impl Rank {
    pub(super) fn of_key(key: &str) -> Self {
        match key {
            _ if BOARD_KEYS.contains(&key) => Self::Named,
            _ if PROMPT_KEYS.contains(&key) => Self::Prompt,
            _ if REPLY_WORDS.iter().any(|word| key.contains(word)) => Self::Reply,
            _ => Self::Other,
        }
    }
}

/// A board that has not been built yet, as run lengths can make it huge.
pub(super) enum Found {
    /// Each line of the text is a row, on the line of the file that is given for it, or else on the first.
    Rows(Format, String, Vec<u64>),
    /// A string, which is read as a file would be.
    Text(Format, String),
    /// Why there is no board.
    Missing(String),
}

/// What gives one level.
pub(super) struct Record {
    /// Each board with its rank and line.
    pub(super) boards: Vec<(Rank, u64, Found)>,
    /// The text and numbers beside them, by key. The first of a key counts.
    pub(super) labels: Vec<(&'static str, String)>,
    /// Whether it is an item of a list, to which the labels round that list do not apply.
    pub(super) is_listed: bool,
    /// Whether it is known to be a record. If not, a string in it may hold a collection.
    pub(super) is_one: bool,
}

impl Record {
    pub(super) fn new(rank: Rank, line: u64, found: Found) -> Self {
        Self { boards: vec![(rank, line, found)], labels: Vec::new(), is_listed: false, is_one: false }
    }

    pub(super) fn merged(mut self, mut other: Self) -> Self {
        self.boards.append(&mut other.boards);
        self.labels.append(&mut other.labels);
        self
    }

    pub(super) fn has_board(&self) -> bool {
        self.boards.iter().any(|(.., found)| !matches!(found, Found::Missing(_)))
    }

    pub(super) fn label(&self, key: &str) -> Option<&str> {
        self.labels.iter().find(|(known, _)| *known == key).map(|(_, text)| text.as_str())
    }
}

impl Found {
    /// The items of a list, if they are a board, sound or not. With `is_named`, their key says that they are.
    pub(super) fn of_rows(text: String, lines: Vec<u64>, is_named: bool, given: &Alphabet) -> Option<Self> {
        let shown = shown(&text, given).filter(|format| !matches!(format, Format::Hdu | Format::Poj));
        let format = shown.or_else(|| (is_named || has_board_shape(&text, given)).then_some(Format::Sok))?;
        Some(Self::Rows(format, text, lines))
    }

    /// A string, if it holds a board.
    pub(super) fn of_string(text: String, is_named: bool, given: &Alphabet) -> Option<Self> {
        // On one line, anything less than a whole board is a legend or a word.
        let is_whole =
            || is_named && text.contains('#') || detect::is_whole_row(&given.line(0, text.clone()));
        if !text.contains(['\n', '|']) && !is_whole() {
            return None;
        } else if let Some(format) = shown(&text, given) {
            return Some(Self::Text(format, text));
        }
        let rows = text.trim_matches(['\r', '\n']).replace('\r', "");
        (is_named || has_board_shape(&rows, given)).then(|| Self::Rows(Format::Sok, rows, Vec::new()))
    }
}

fn shown(text: &str, given: &Alphabet) -> Option<Format> {
    detect::format(Head::of(text.as_bytes(), true), given).filter(|&format| format != Format::Slc)
}

/// Whether text is meant as a board, though it may be damaged: most lines are rows, and some show a piece or walls.
fn has_board_shape(text: &str, given: &Alphabet) -> bool {
    let (mut all, mut rows, mut walled, mut has_piece) = (0, 0, 0, false);
    for line in text.lines().filter(|line| !line.trim().is_empty()).map(|line| given.line(0, line.into())) {
        all += 1;
        if line.kind != Kind::Text || row::resembles_row(line.row()) {
            (rows, walled) = (rows + 1, walled + usize::from(line.row().contains('#')));
            has_piece |= line.row().contains(['@', '$']) && line.row().len() >= 3;
        }
    }
    2 * rows >= all && (has_piece || walled >= 3) || starts_with_grid(text.lines())
}
