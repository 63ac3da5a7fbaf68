//! Tells a level from an ornament, and keeps a damaged board in one piece, so that no part of it is a level.

use std::ops::Range;

use super::lines::Lines;
use crate::format::grid::{Block, Kind, Leaks, Line, row};

/// Fewer rows than this, with nothing in them to play, are an ornament.
pub const MIN_BARE_ROWS: usize = 3;

/// Lines made of board symbols: a level, a piece of one, or an ornament.
pub struct Part {
    /// Its place among the lines that have been read.
    pub span: Range<usize>,
    pub block: Block,
    /// Whether every other line is blank.
    pub is_double_spaced: bool,
    /// Whether it has taken in a line that stood outside it, as a damaged row.
    is_cut: bool,
    /// Whether it has more rows than were kept as lines.
    pub is_spilled: bool,
}

impl Part {
    pub fn new(span: Range<usize>, lines: &Lines) -> Self {
        let block = Block::new(lines.read[span.clone()].iter(), &lines.alphabet);
        Self { span, block, is_double_spaced: false, is_cut: false, is_spilled: false }
    }

    /// The part of a run of lines that is board. Rules and dots at its top and bottom become text.
    pub fn trimmed(run: Range<usize>, lines: &mut Lines) -> Self {
        let read = &lines.read;
        let span = |is_wanted: &dyn Fn(usize) -> bool| {
            Some(run.clone().find(|&at| is_wanted(at))?..run.clone().rfind(|&at| is_wanted(at))? + 1)
        };
        let core = span(&|at| read[at].kind == Kind::Row || read[at].row().contains(['@', '$']));
        let mut part = Self::new(core.unwrap_or(run.clone()), lines);
        if part.block.leaks.anywhere || part.players() == 0 {
            // Where the board is open, empty rows at its full width belong to it.
            let (Range { start, end }, leaks) = (part.span.clone(), part.block.leaks);
            let width = |at: usize| read[at].row().len();
            let loose_width = run.clone().find(|&at| read[at].kind == Kind::Loose).map(width);
            let widest = span(&|at| {
                read[at].kind != Kind::Filler
                    || !lines.alphabet.floor_is_space()
                    || Some(width(at)) == loose_width
                    || at < start && leaks.top && width(at) == width(start)
                    || at >= end && leaks.bottom && width(at) == width(end - 1)
            });
            part =
                widest.filter(|widest| *widest != part.span).map_or(part, |widest| Self::new(widest, lines));
        }
        run.filter(|at| !part.span.contains(at)).for_each(|at| lines.read[at].kind = Kind::Text);
        part
    }

    pub fn players(&self) -> usize {
        self.block.board.players
    }

    fn shows(&self, read: &[Line], symbols: &[char]) -> bool {
        read[self.span.clone()].iter().any(|line| line.row().contains(symbols))
    }

    fn has_walls(&self, read: &[Line]) -> bool {
        self.block.board.has_walls() || read[self.span.clone()].iter().any(|line| line.kind == Kind::Text)
    }

    /// Whether it shows two of a player, a box and a goal. Text such as `+--+` or `* * *` does not.
    fn has_two_kinds(&self, read: &[Line]) -> bool {
        let kinds = [&['@'][..], &['$', '*'], &['.', '+']].map(|kind| usize::from(self.shows(read, kind)));
        self.shows(read, &['@', '$']) && kinds.iter().sum::<usize>() > 1
    }

    /// Whether it counts as a level, valid or not.
    pub fn is_level(&self, read: &[Line]) -> bool {
        let (board, lines) = (&self.block.board, &read[self.span.clone()]);
        let (failed, rows) =
            (board.problem.is_some(), lines.iter().filter(|line| line.kind == Kind::Row).count());
        if !board.has_walls() && !self.shows(read, &['#']) {
            // Counts are left out: `$5.` is more likely a price.
            let is_cells = |row: &str| row.len() == lines[0].row().len() && !row.contains(char::is_numeric);
            let is_flawed =
                lines.len() > 1 && self.has_two_kinds(read) && lines.iter().map(Line::row).all(is_cells);
            let is_whole = board.players == 1 && board.has_box_and_goal();
            return is_whole || self.is_cut || is_flawed || failed && self.shows(read, &['@']);
        }
        let framed = rows >= MIN_BARE_ROWS || lines.len() == 1 && board.height() >= MIN_BARE_ROWS;
        let played = board.players > 0 && (rows > 0 || board.has_box_and_goal());
        failed || framed || played || board.has_pieces() && rows > 0 && board.height() > 1
    }

    /// Whether, though not a level, it has enough of one that passing over it deserves a word.
    pub fn is_suspect(&self, read: &[Line]) -> bool {
        let has_row = self.players() > 0 || read[self.span.clone()].iter().any(|line| line.kind == Kind::Row);
        self.has_walls(read) && self.block.board.has_pieces() && has_row || self.has_two_kinds(read)
    }

    /// Whether a line of text at its top or bottom could be one of its rows, damaged.
    fn could_own(&self, read: &[Line], line: &Line, at_top: bool) -> bool {
        let is_open = if at_top { self.block.leaks.top } else { self.block.leaks.bottom };
        let (row, edge) = (line.row(), read[if at_top { self.span.start } else { self.span.end - 1 }].row());
        match self.block.is_sealed() {
            _ if line.is_blank() => false,
            true => row::could_border(row, edge, false),
            // With neither wall nor player, only its shape says that it is a board.
            false if !self.has_walls(read) => {
                (self.players() > 0 || row::is_as_wide(row, edge)) && row::could_border(row, edge, true)
            }
            false if is_open => row::could_border(row, edge, true),
            false => row::resembles_row(row),
        }
    }

    /// Takes in the `next` part if it is more of the same board, and says whether it did.
    pub fn join(&mut self, next: &Self, lines: &Lines) -> bool {
        let (read, between) = (&lines.read, &lines.read[self.span.end..next.span.start]);
        let is_bare = |part: &Self| !part.block.board.has_pieces();
        let is_torn =
            |part: &Self, is_open: bool| is_open || is_bare(part) || part.block.board.problem.is_some();
        let is_banner = [&*self, next].iter().all(|part| is_bare(part) && part.span.len() == 1)
            && !between.iter().any(|line| row::shows_pieces(line.row()));
        let is_same = if self.players() + next.players() > 1 || between.is_empty() {
            false
        } else if !self.has_walls(read) || !next.has_walls(read) {
            !self.block.is_sealed()
                && !next.block.is_sealed()
                && between.iter().all(|line| self.could_own(read, line, false))
                && (self.is_cut || is_played(&read[self.span.start..next.span.end]))
        } else if between.iter().all(|line| row::resembles_row(line.row())) {
            !is_banner
        } else {
            is_torn(self, self.block.leaks.bottom)
                && is_torn(next, next.block.leaks.top)
                && between.len() <= 2
                && (between.iter().all(Line::is_blank) || !is_banner && !between.iter().any(Line::is_blank))
        };
        if !is_same {
            return false;
        }
        // Only double spacing can be mended.
        let is_single =
            (self.is_double_spaced || self.span.len() == 1) && next.span.len() == 1 && !self.is_cut;
        self.is_double_spaced = is_single && matches!(between, [line] if line.is_blank());
        if self.is_double_spaced {
            self.block.add(&read[next.span.start], &lines.alphabet);
            self.block.leaks = Leaks { top: true, bottom: true, anywhere: true, hole: false };
        } else {
            self.block.board.players += next.players();
            self.cut(&between[0]);
        }
        self.span.end = next.span.end;
        true
    }

    fn cut(&mut self, line: &Line) {
        self.is_cut = true;
        self.block.board.fail(line.number, row::damage(line.row()));
    }

    /// Takes damaged first and last rows from the text around it.
    pub fn claim_edges(&mut self, lines: &Lines, from: usize) {
        let (read, Range { start, end }) = (&lines.read, self.span.clone());
        if self.is_double_spaced {
            // The spacing of cells can only be told from all the rows together.
            self.block = Block::new(read[start..end].iter().step_by(2), &lines.alphabet);
        }
        let top = read[from..start].iter().rev().take_while(|line| self.could_own(read, line, true)).count();
        let is_own = |line: &&Line| line.kind == Kind::Text && self.could_own(read, line, false);
        let span = start - top..end + read[end..].iter().take_while(is_own).count();
        let is_board = || match self.has_walls(read) {
            true => self.players() > 0 || end - start > 1,
            false => is_played(&read[span.clone()]),
        };
        if span != self.span && is_board() {
            self.cut(&read[if top > 0 { span.start } else { end }]);
            self.span = span;
        }
    }
}

/// Whether rows with no wall show a piece. If not they are an ornament.
fn is_played(lines: &[Line]) -> bool {
    lines.iter().map(Line::row).any(row::has_piece)
}
