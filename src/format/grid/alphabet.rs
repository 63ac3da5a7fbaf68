//! Turns a line in any alphabet into a row in XSB's.

use std::borrow::Cow;

use super::row::{self, Kind};
use super::symbols::{Symbols, masked};
use crate::format::name::Format;
use crate::format::text::prose::{SPACES, unquoted};

/// XSB by default.
#[derive(Clone, Debug, Default)]
pub struct Alphabet {
    pub symbols: Option<Symbols>,
    pub is_maze: bool,
    /// The most cells that run lengths may bring a board to, if that is under the usual limit.
    pub max_cells: Option<usize>,
}

/// A line of a file, or one of the rows that a line of source code holds.
#[derive(Default)]
pub struct Line {
    pub number: u64,
    /// What stands for it among notes.
    pub text: String,
    /// The line in XSB symbols, as far as it is in any, if that differs.
    pub row: Option<Box<str>>,
    pub kind: Kind,
    /// Whether each character of the row is a cell.
    pub is_simple: bool,
    /// Whether it was taken out of source code or markup.
    pub is_code: bool,
    /// Why it cannot be taken for what it seems.
    pub fault: Option<&'static str>,
}

impl Line {
    pub fn row(&self) -> &str {
        self.row.as_deref().unwrap_or(&self.text)
    }

    pub fn is_blank(&self) -> bool {
        unquoted(&self.text).is_empty()
    }

    pub fn is_quoted(&self) -> bool {
        self.row.is_some() && self.text.trim_start().starts_with('>')
    }

    /// Whether it is a row with a wall in it, and a wall or a box on a goal at each end.
    pub fn is_walled(&self) -> bool {
        self.kind == Kind::Row && self.row().contains('#')
    }
}

impl Alphabet {
    pub const XSB: Self = Self { symbols: None, is_maze: false, max_cells: None };

    /// The alphabet of a format, unless symbols have been given.
    pub fn for_format(&self, format: Format) -> Self {
        let own = match format {
            Format::Maze => Some("X .*&@X"),
            Format::Ragen => Some("#_OX√PS"),
            Format::ReasoningGym => Some("+-X@$*%"),
            _ => None,
        };
        let symbols = self.symbols.clone().or_else(|| own?.parse().ok());
        Self { symbols, is_maze: self.is_maze || format == Format::Maze, ..*self }
    }

    pub fn is_xsb(&self) -> bool {
        self.symbols.is_none()
    }

    /// Whether a space may be a cell. If not, it is only ever layout.
    pub fn floor_is_space(&self) -> bool {
        self.symbols.as_ref().is_none_or(Symbols::floor_is_space)
    }

    #[inline]
    pub fn line(&self, number: u64, text: String) -> Line {
        let (kind, is_simple) = row::classify(&text);
        let mut line = Line { number, kind, is_simple, text, ..Line::default() };
        if !self.is_xsb() || !is_simple && kind == Kind::Text {
            line.row = Some(self.translate(&line.text)).filter(|row| *row != line.text).map(Box::from);
            (line.kind, line.is_simple) = line.row.as_deref().map_or((kind, is_simple), row::classify);
        }
        line
    }

    /// Odd spaces become plain ones, and the `>` marks of quoted mail become indentation.
    fn translate<'a>(&self, line: &'a str) -> Cow<'a, str> {
        let mut plain = Cow::from(line);
        if !line.is_ascii() || line.contains(['>', '&']) {
            let spaced = line.replace(SPACES, " ").replace("&nbsp;", " ");
            let is_cell = self.symbols.as_ref().is_some_and(|symbols| symbols.has(b'>'));
            let (marks, rest) =
                spaced.split_at(if is_cell { 0 } else { spaced.len() - unquoted(&spaced).len() });
            plain = (marks.replace('>', " ") + rest).into();
        }
        match &self.symbols {
            None => plain,
            Some(symbols) if is_heading(line, symbols) => line.chars().map(masked).collect(),
            Some(symbols) => symbols.translate(&plain).into(),
        }
    }
}

/// Whether the line is a contest's size or number of cases, which an alphabet with digits might take for a row.
fn is_heading(line: &str, symbols: &Symbols) -> bool {
    const MAX_COUNT_DIGITS: usize = 2;
    let is_count = || line.trim().len() <= MAX_COUNT_DIGITS && symbols.has(b'0') && symbols.has(b'1');
    !symbols.floor_is_space()
        && line.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace())
        && (line.split_whitespace().take(3).count() == 2 || is_count())
}
