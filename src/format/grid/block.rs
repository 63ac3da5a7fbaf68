//! Builds the board that some lines show, and says what had to be assumed.

use super::advice;
use super::alphabet::{Alphabet, Line};
use super::board::{Board, Leaks};
use super::row::{self, Kind};
use super::spacing::Spacing;
use super::symbols::unmasked;
use crate::format::entry::{Entry, Problem, Source};
use crate::format::text::prose::unquoted;
use crate::level::Cell;

const UNEVEN: &str = "spaces stand between some cells of the board and not between others";

#[derive(Default)]
pub struct Block {
    pub board: Board,
    pub leaks: Leaks,
    pub spacing: Spacing,
    /// The columns that the marks of quoted mail or of comments take. They are not floor.
    margin: usize,
}

impl Block {
    pub fn new<'a>(lines: impl Iterator<Item = &'a Line> + Clone, alphabet: &Alphabet) -> Self {
        let is_quoted = lines.clone().next().is_some_and(Line::is_quoted);
        let mut block = Self {
            board: Board::for_rows(lines.size_hint().0, lines.clone().map(|line| line.row().len()).sum()),
            leaks: Leaks::default(),
            spacing: Spacing::of(lines.clone().map(Line::row), alphabet.floor_is_space()),
            margin: if is_quoted { lines.clone().map(margin).min().unwrap_or(0) } else { 0 },
        };
        lines.for_each(|line| block.add(line, alphabet));
        block.leaks = block.board.leaks();
        block
    }

    /// Adds a row that is laid out as those above it.
    #[inline]
    pub fn add(&mut self, line: &Line, alphabet: &Alphabet) {
        let (board, row, number) = (&mut self.board, line.row(), line.number);
        if let Some(fault) = line.fault {
            board.fail(number, fault);
        } else if line.is_simple && self.margin == 0 && self.spacing.is_plain() {
            board.add_cells(number, row.as_bytes());
            board.end_row(number);
        } else if self.spacing.is_plain() {
            match row.split_at_checked(self.margin).filter(|(marks, _)| marks.trim().is_empty()) {
                Some((_, cells)) => row::add(board, number, cells, alphabet.max_cells),
                None => board.fail(number, "the row is not quoted as those above it are"),
            }
        } else if let Some(cells) = self.spacing.cells(row) {
            let (height, start) = (board.height(), cells.len() - cells.trim_start().len());
            let holes = cells.match_indices(' ').filter(|&(at, _)| at > start && !alphabet.floor_is_space());
            board.holes.extend(holes.map(|(column, _)| Cell::new(height, column)));
            row::add(board, number, &cells, alphabet.max_cells);
        } else {
            board.fail(number, if line.kind == Kind::Text { row::damage(row) } else { UNEVEN.into() });
        }
    }

    /// Whether it has something to play, and walls all around that.
    pub fn is_sealed(&self) -> bool {
        self.board.has_pieces() && !self.leaks.anywhere && self.board.problem.is_none()
    }

    /// The entry of a board that starts on `first`. `lines` are all of its lines, or none if they were not kept.
    ///
    /// With `may_be_foreign`, the cause that it is no level goes on to name other alphabets.
    pub fn finish(&mut self, first: u64, lines: &[Line], alphabet: &Alphabet, may_be_foreign: bool) -> Entry {
        let (board, is_open, mut warnings) = (&mut self.board, self.leaks.anywhere, Vec::new());
        if self.spacing == Spacing::Doubtful && board.problem.is_none() {
            let cause = "the spaces between all cells are read as floor; if they are not, write floor as -";
            warnings.push(Problem::new(first, cause));
        }
        if self.leaks.hole {
            board.fail(first, UNEVEN);
        } else if is_open && !alphabet.floor_is_space() && board.is_ragged() {
            board.fail(first, "the rows of the board differ in length, and leave it open");
        }
        match uneven_tab(lines).filter(|_| self.spacing.is_plain()) {
            Some(line) if is_open => {
                board.fail(line, "a tab in the board has no known width; write floor as spaces")
            }
            Some(line) => {
                warnings.push(Problem::new(line, "tabs in the board are taken to stop every 8 columns"))
            }
            None => {}
        }
        let (mut level, mut rows) = (board.finish(first, is_open), Vec::new());
        if let Ok(level) = &level {
            if is_open {
                let size = format!("{} x {}", level.width(), level.height());
                let cause =
                    format!("the board is not enclosed; the edge of its {size} rectangle is taken as wall");
                warnings.push(Problem::new(first, cause));
            }
            if alphabet.is_xsb() && level.goals().len() > level.boxes().len() {
                warnings.extend(advice::for_spare_goals(first, lines));
            }
        } else {
            if let Some(advice) = may_be_foreign.then(|| advice::for_invalid(lines, alphabet)).flatten() {
                level = level.map_err(|problem| problem.with_advice(&advice));
            }
            let is_barred =
                |it: char| it.is_control() && it != '\t' || !alphabet.is_xsb() && unmasked(it) != it;
            rows.extend(lines.iter().map(|line| line.row().replace(is_barred, "\u{fffd}")));
        }
        let source = Some(Box::new(Source { rows, ..Source::default() }));
        Entry { warnings, source, ..Entry::at(first, level) }
    }
}

/// The entry whose rows, with their lines, are all of these and no others.
pub fn read_rows(first: u64, rows: Vec<(u64, String)>, alphabet: &Alphabet, may_be_foreign: bool) -> Entry {
    // An empty line would end the board when the rows are written out.
    let line =
        |(number, row): (u64, String)| alphabet.line(number, if row.is_empty() { " ".into() } else { row });
    let lines: Vec<Line> = rows.into_iter().map(line).collect();
    Block::new(lines.iter(), alphabet).finish(first, &lines, alphabet, may_be_foreign)
}

/// The columns of a row that its quoting takes, with the space after that.
fn margin(line: &Line) -> usize {
    let marks = &line.text[..line.text.len() - unquoted(&line.text).len()];
    let spaces = line.row().bytes().take_while(|&byte| byte == b' ').count();
    if line.row().contains('\t') { 0 } else { marks.rfind('>').map_or(0, |last| spaces.min(last + 2)) }
}

/// The first line with a tab that is more than indentation shared by all rows.
fn uneven_tab(lines: &[Line]) -> Option<u64> {
    fn tabbed(line: &Line) -> Option<&str> {
        line.row().trim_end().rsplit_once('\t').map(|(before, _)| before)
    }
    lines.iter().find(|line| !line.is_simple)?;
    let mut rows = lines.iter().filter(|line| matches!(line.kind, Kind::Row | Kind::Loose));
    let shared = tabbed(rows.clone().next()?).filter(|before| before.trim().is_empty());
    rows.find(|line| tabbed(line) != shared).map(|line| line.number)
}
