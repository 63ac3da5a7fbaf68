//! Tells the rows of a board from other lines, and adds them to a board.

use std::borrow::Cow;

use super::board::Board;
use super::symbols::unmasked;
use crate::format::runs::{self, RunError, Runs};
use crate::format::text::prose::{is_moves, is_remark};
use crate::level::InvalidLevel;

const TAB_STOP: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Board symbols that start and end with a wall or a box on a goal.
    Row,
    /// Other board symbols: a row of an open board, or text such as `...`.
    Loose,
    /// Only `-`, `_` and spaces: an empty row, or a rule.
    Filler,
    #[default]
    Text,
}

const WALL: u8 = 1;
const PIECE: u8 = 2;
const LETTER: u8 = 4;
const DASH: u8 = 8;
const SPACE: u8 = 16;
const CODE: u8 = 32;
const TAB: u8 = 64;
const OTHER: u8 = 128;

const CLASSES: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'#' => WALL,
            b'@' | b'+' | b'$' | b'*' | b'.' => PIECE,
            b'p' | b'P' | b'b' | b'B' => LETTER,
            b'-' | b'_' => DASH,
            b' ' => SPACE,
            b'0'..=b'9' | b'(' | b')' | b'|' => CODE,
            b'\t' => TAB,
            _ => OTHER,
        };
        byte += 1;
    }
    classes
};

fn class(byte: u8) -> u8 {
    CLASSES[usize::from(byte)]
}

fn classes(row: &str) -> u8 {
    row.bytes().fold(0, |all, byte| all | class(byte))
}

/// The kind of a line, and whether it is simple: a cell for each character, with no run length or tab.
#[inline]
pub fn classify(row: &str) -> (Kind, bool) {
    let found = classes(row);
    (kind(row, found), found & (OTHER | CODE | TAB) == 0)
}

fn kind(row: &str, found: u8) -> Kind {
    if found & OTHER != 0
        || found & (WALL | PIECE | LETTER | DASH) == 0
        || found & CODE != 0 && !is_coded(row)
    {
        return Kind::Text;
    }
    let mut symbols = row.bytes().filter(|&byte| class(byte) & (WALL | PIECE | LETTER) != 0);
    let Some(first) = symbols.next() else { return Kind::Filler };
    let bounded =
        [first, symbols.next_back().unwrap_or(first)].iter().all(|end| matches!(end, b'#' | b'*' | b'B'));
    if bounded && (found & WALL != 0 || found & (LETTER | CODE) == 0) { Kind::Row } else { Kind::Loose }
}

/// Whether the digits and brackets of a line are run lengths, unlike those of `#50 (3)` and `## 12 ##`.
fn is_coded(row: &str) -> bool {
    if row.contains('|') && row.contains('#') {
        return true;
    }
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let counted = runs::expanded_len(row.trim_end().as_bytes());
    matches!(counted, Ok(_) | Err(RunError::TooDeep)) && !row.split(' ').any(is_number)
}

/// Whether text that is not a row looks like a damaged one.
pub fn resembles_row(row: &str) -> bool {
    let row = row.trim().trim_matches(['-', '_']);
    if !(row.starts_with('#') || row.ends_with('#')) || is_remark(row) {
        return false;
    }
    let heading =
        row.trim_start_matches('#').strip_prefix(' ').is_some_and(|rest| !rest.contains(['#', '$']));
    let count = |wanted: u8| row.bytes().filter(|&byte| class(byte) & wanted != 0).count();
    !heading && count(WALL | PIECE) >= 2 && 2 * count(WALL | PIECE | DASH | SPACE) >= row.chars().count()
}

/// Whether a line that is not a row is the heart of a board, damaged.
pub fn resembles_board(row: &str) -> bool {
    resembles_row(row)
        && row.contains(['@', '+'])
        && row.contains(['$', '*'])
        && row.matches('#').count() >= 2
}

/// Whether a line between two rows of wall shows that they are a board, and not a frame round a title.
pub fn shows_pieces(row: &str) -> bool {
    let is_foreign = |symbol: char| !symbol.is_whitespace() && !"#.".contains(symbol);
    let in_other_symbols = || row.contains('.') && row.matches(is_foreign).count() >= 2 && !has_word(row);
    row.contains('#')
        && (row.contains(['@', '+', '$']) && (resembles_row(row) || row.contains(['$', '*']))
            || resembles_row(row) && in_other_symbols())
}

/// Whether a row with no wall has more in it than an ornament such as `* * *` or `.....` does.
pub fn has_piece(row: &str) -> bool {
    row.contains(['@', '$']) || row.contains('*') && row.contains('.')
}

/// Whether a line has a digit, or two different letters side by side.
pub fn has_word(line: &str) -> bool {
    let symbols = || line.chars().map(unmasked);
    let is_pair =
        |(left, right): (char, char)| left != right && left.is_alphabetic() && right.is_alphabetic();
    symbols().any(|symbol| symbol.is_ascii_digit()) || symbols().zip(symbols().skip(1)).any(is_pair)
}

pub fn is_as_wide(line: &str, other: &str) -> bool {
    line.trim_end().chars().count() == other.trim_end().chars().count()
}

/// Whether text that touches the `edge` row of a board could be a damaged row. At an open side that takes less.
pub fn could_border(line: &str, edge: &str, is_open: bool) -> bool {
    let text = line.trim();
    let is_as_wide = || is_as_wide(line, edge);
    if !is_open {
        let is_walled = text.starts_with('#') && text.ends_with('#');
        return is_walled
            && resembles_row(line)
            && !has_word(line)
            && (is_as_wide() || line.contains(['$', '@']));
    }
    if text.is_empty() || is_remark(line) || text.contains(':') || text.ends_with(['[', '{', '(']) {
        return resembles_row(line);
    }
    let known = text.bytes().filter(|&byte| class(byte) & (WALL | PIECE | DASH) != 0).count();
    let is_mostly_known = 2 * known >= text.chars().filter(|symbol| !symbol.is_whitespace()).count();
    let start = line.get(..edge.trim_end().len());
    let is_annotated = start.is_some_and(|start| start.contains("##") && classify(start).0 == Kind::Row);
    resembles_row(line)
        || is_annotated
        || is_mostly_known && (is_as_wide() || known >= 2 && !has_word(line))
        || is_as_wide() && !has_word(line) && !is_moves(line)
}

/// Whether text has a row with a player inside it, such as `3: #@ $.# (the third)`.
pub fn hides_row(line: &str) -> bool {
    let inner = line.split_once('#').and_then(|(_, rest)| rest.rsplit_once('#'));
    inner.is_some_and(|(inner, _)| inner.contains(['@', '+']) && classes(inner) & (OTHER | CODE) == 0)
}

/// Adds a line, which may hold several rows, to a board. Run lengths may bring that to `max_cells`.
pub fn add(board: &mut Board, line: u64, row: &str, max_cells: Option<usize>) {
    let found = classes(row);
    if found & OTHER != 0 || found & CODE != 0 && !is_coded(row) {
        return board.fail(line, damage(row));
    }
    let row = if found & (CODE | TAB) == 0 { row.into() } else { expand_tabs(row.trim_end()) };
    if found & CODE == 0 {
        board.add_cells(line, row.as_bytes());
        return board.end_row(line);
    }
    let row = row.as_bytes();
    match runs::count(row, |symbol| symbol != b'|') {
        Ok(cells) if runs::expanded_len(row).is_ok_and(|all| all - cells > cells.saturating_add(1)) => {
            board.fail(line, "a row is empty; write an empty row as -");
        }
        Ok(cells) => {
            let (area, boxes) = (cells.max(least_area(row)), runs::count(row, |it| b"$*bB".contains(&it)));
            match max_cells.filter(|&limit| area.saturating_add(board.cells as u64) > limit as u64) {
                Some(limit) => board.fail(line, InvalidLevel::TooLarge { limit }),
                None => board.check_room(line, area, boxes.unwrap_or(0)),
            }
        }
        Err(error) => board.fail(line, error),
    }
    for (symbol, count) in Runs::new(row).chain([(b'|', 1)]) {
        if board.problem.is_some() {
            return;
        } else if symbol != b'|' {
            let cells = |done: u64| (count - done).min(64) as usize;
            (0..count).step_by(64).for_each(|done| board.add_cells(line, &[symbol; 64][..cells(done)]));
        } else if board.column > 0 {
            board.end_row(line);
        }
    }
}

/// At most the area of the rows on a coded line: their number times the widest that stands outside brackets.
fn least_area(line: &[u8]) -> u64 {
    let width = |row: &[u8]| runs::count(row, |symbol| class(symbol) & (WALL | PIECE | LETTER) != 0).ok();
    let widest = line.split(|&symbol| symbol == b'|').filter_map(width).max().unwrap_or(0);
    runs::count(line, |symbol| symbol == b'|').unwrap_or(0).saturating_mul(widest)
}

pub fn expand_tabs(row: &str) -> Cow<'_, str> {
    let Some((body, last)) = row.rsplit_once('\t') else { return row.into() };
    let padded = |part: &str| part.to_owned() + &" ".repeat(TAB_STOP - part.chars().count() % TAB_STOP);
    (body.split('\t').map(padded).collect::<String>() + last).into()
}

/// Why a line in a board is not a row.
pub fn damage(row: &str) -> String {
    let find =
        |wanted: u8| (1..).zip(row.chars()).find(|&(_, symbol)| class(symbol.min('\u{ff}') as u8) == wanted);
    match find(OTHER).or_else(|| find(CODE)) {
        _ if row.trim().is_empty() => "a blank line cuts the board in two; write an empty row as -".into(),
        Some((column, symbol)) => format!("{:?} in column {column} is not a board symbol", unmasked(symbol)),
        None => "the line is not a row of the board".to_owned(),
    }
}
