//! Cuts a text into boards and the lines between them, reading no further than it must.

use std::mem::take;

use super::damage::{MIN_BARE_ROWS, Part};
use super::lines::Lines;
use crate::format::entry::{Entry, Problem};
use crate::format::grid::{Kind, Line, advice, row};
use crate::format::text::{COMMENT_MARKS, Text, prose};

/// The most text between two boards, stored solutions included.
const MAX_TEXT_BYTES: usize = 256 << 20;
/// A board's lines are kept up to this size. Beyond it, rows go straight into the board.
const MAX_KEPT_BYTES: usize = 1 << 20;
/// Empty lines in a row beyond this number mean nothing more.
const MAX_BLANKS: usize = 3;
const PLAYERS: [char; 4] = ['@', '+', 'p', 'P'];

#[derive(Default)]
pub struct Scanner {
    pub lines: Lines,
    /// The size of the lines since the last level.
    bytes: usize,
    /// Where the level after the text last handed out starts, and its board if that had to be read to its end.
    coming: Option<usize>,
    part: Option<Part>,
}

/// What shows that a run of rows is a level: its size; walls and a player; or either of those, or three rows of walls.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Size,
    Player,
    Frame,
}

fn is_row(line: &Line) -> bool {
    line.kind != Kind::Text || row::resembles_board(line.row())
}

impl Scanner {
    /// The text up to the next level, with blank lines emptied. No more of that level is read than shows it to be one.
    pub fn next_text(&mut self, input: &mut Text<'_>, warnings: &mut Vec<Problem>) -> Vec<Line> {
        let mut from = 0;
        self.coming = loop {
            let Some(start) = self.find_start(input, from) else { break None };
            let Some(mut part) = self.read_run(input, start, Some(Sign::Frame)) else { break Some(start) };
            self.complete(input, &mut part, 0);
            if part.is_level(&self.lines.read) {
                break Some(self.part.insert(part).span.start);
            } else if warnings.is_empty() && part.is_suspect(&self.lines.read) {
                let cause = "this row stands apart from any board, and is taken as text";
                warnings.push(Problem::new(self.lines.read[part.span.start].number, cause));
            }
            from = part.span.end;
        };
        let end = self.coming.unwrap_or(self.lines.read.len());
        let mut text: Vec<Line> = self.lines.read[..end].iter_mut().map(take).collect();
        for line in &mut text {
            line.text.truncate(if line.is_blank() { 0 } else { line.text.trim_end().len() });
        }
        warnings.extend((0..end).find_map(|at| hidden_board(&text, at)));
        text
    }

    /// The first line of the level that follows the text last handed out, if one does.
    pub fn coming(&self) -> Option<&Line> {
        self.lines.read.get(self.coming?)
    }

    /// That level, and the number of its last line if all its rows are bare XSB.
    pub fn next_board(&mut self, input: &mut Text<'_>, may_be_foreign: bool) -> Option<(Entry, Option<u64>)> {
        let start = self.coming.take()?;
        let mut part = self.part.take().or_else(|| {
            let mut part =
                self.read_run(input, start, Some(Sign::Size)).unwrap_or_else(|| self.spill(input, start));
            self.complete(input, &mut part, start);
            Some(part)
        })?;
        let Lines { alphabet, read, spare, .. } = &mut self.lines;
        let (lines, first) = (&read[part.span.clone()], read[part.span.start].number);
        let cause = "the board is double-spaced; its blank lines are left out";
        let warning =
            (part.is_double_spaced && part.block.board.problem.is_none()).then(|| Problem::new(first, cause));
        let kept = if part.is_spilled { &[] } else { lines };
        let mut entry = part.block.finish(first, kept, alphabet, may_be_foreign);
        entry.warnings.extend(warning);
        let is_bare = alphabet.is_xsb() && !lines.iter().any(|line| line.is_code || line.is_quoted());
        let last = read.get(part.span.end).map_or(input.line, |next| next.number) - 1;
        spare.clear();
        spare.extend(read.drain(..part.span.end).skip(part.span.start).map(|line| line.text));
        self.bytes = 0;
        Some((entry, (is_bare && part.block.spacing.is_plain()).then_some(last)))
    }

    /// Adds to a part what damage has cut off, from no higher than the line `from`.
    fn complete(&mut self, input: &mut Text<'_>, part: &mut Part, from: usize) {
        let below = self.lines.read.get(part.span.end);
        let mut goes_on = !part.block.is_sealed() || below.is_some_and(|line| row::resembles_row(line.row()));
        while goes_on && let Some(start) = self.find_start(input, part.span.end) {
            let next = self.read_run(input, start, (part.players() > 0).then_some(Sign::Player));
            goes_on = next.is_some_and(|next| part.join(&next, &self.lines));
        }
        part.claim_edges(&self.lines, from);
    }

    /// Reads as far as the line with this index.
    fn reach(&mut self, input: &mut Text<'_>, index: usize) -> Option<&Line> {
        while self.lines.read.len() <= index {
            let length = self.lines.advance(input)?;
            let last = self.lines.read.last_chunk::<{ MAX_BLANKS + 1 }>();
            if length == 0 && last.is_some_and(|last| last.iter().all(|line| line.row().is_empty())) {
                self.lines.read.pop();
            } else if self.bytes <= MAX_TEXT_BYTES {
                self.bytes += size_of::<Line>() + length;
            } else {
                return input.fail(format!("a level's notes are past the limit of {MAX_TEXT_BYTES} bytes"));
            }
        }
        self.lines.read.get(index)
    }

    /// Where the first run of rows starts, from the line with this index on.
    fn find_start(&mut self, input: &mut Text<'_>, from: usize) -> Option<usize> {
        let mut start = from;
        while !is_row(self.reach(input, start)?) {
            start += 1;
        }
        let is_loose = self.lines.read[start].kind == Kind::Loose;
        let above = (from..start).rev().take_while(|&at| is_loose && self.take_empty_row(at, at + 1));
        Some(start - above.count())
    }

    /// Reads a run of rows to its end, or returns `None` once it shows the `sign` of a level.
    fn read_run(&mut self, input: &mut Text<'_>, start: usize, sign: Option<Sign>) -> Option<Part> {
        let (mut end, mut bytes) = (start + 1, 0);
        loop {
            bytes += self.lines.read[end - 1].row().len();
            let is_large = bytes > MAX_KEPT_BYTES && end == self.lines.read.len();
            let is_shown = |sign| is_large && sign != Sign::Player || self.starts_level(start, end, sign);
            if sign.is_some_and(is_shown) {
                return None;
            } else if self.reach(input, end).is_none() || !self.goes_on(end) {
                return Some(Part::trimmed(start..end, &mut self.lines));
            }
            end += 1;
        }
    }

    /// Reads the rest of a large board without keeping its lines.
    fn spill(&mut self, input: &mut Text<'_>, start: usize) -> Part {
        let end = self.lines.read.len();
        let mut part = Part::new(start..end, &self.lines);
        while self.reach(input, end).is_some() && self.goes_on(end) {
            part.block.add(&self.lines.read.remove(end), &self.lines.alphabet);
            (self.bytes, part.is_spilled) = (0, true);
        }
        part.block.leaks = part.block.board.leaks();
        part
    }

    /// Whether a line belongs to the run of rows above it.
    fn goes_on(&mut self, at: usize) -> bool {
        let both =
            |symbols: &[char]| self.lines.read[at - 1..=at].iter().all(|line| line.row().contains(symbols));
        // A line that holds all the rows of a level stands alone.
        let is_sealed = |at: usize| Part::new(at..at + 1, &self.lines).block.is_sealed();
        let are_two = !self.lines.read[at].is_simple
            && both(&['|'])
            && (both(&PLAYERS) || both(&['$', '.']) && (is_sealed(at - 1) || is_sealed(at)));
        !are_two && (is_row(&self.lines.read[at]) || self.take_empty_row(at, at - 1))
    }

    /// Where no wall shows the edge, a line of spaces as wide as the row `beside` it is a row too.
    fn take_empty_row(&mut self, at: usize, beside: usize) -> bool {
        let (row, beside) = (self.lines.read[at].row(), &self.lines.read[beside]);
        let is_row = beside.kind != Kind::Row
            && row.len() == beside.row().len()
            && row.bytes().all(|byte| byte == b' ')
            && self.lines.alphabet.floor_is_space();
        if is_row {
            self.lines.read[at].kind = Kind::Filler;
        }
        is_row
    }

    /// Whether some lines are sure to start a level, at the first of them, whatever follows.
    fn starts_level(&self, start: usize, end: usize, sign: Sign) -> bool {
        let (above, lines) = (self.lines.read[..start].last(), &self.lines.read[start..end]);
        let (first, last) = (&lines[0], &lines[lines.len() - 1]);
        let is_framed = sign == Sign::Frame && lines.len() == MIN_BARE_ROWS && lines[1].is_walled();
        let is_shown = sign != Sign::Size && (is_framed || last.row().contains(PLAYERS));
        let could_be_row = |line: &Line| !line.is_blank() && row::could_border(line.row(), first.row(), true);
        is_shown && first.is_walled() && last.is_walled() && !above.is_some_and(could_be_row)
    }
}

/// A board with something on every row, or in an unknown alphabet, passes for text. It must not pass in silence.
fn hidden_board(text: &[Line], at: usize) -> Option<Problem> {
    let (row, problem) = (text[at].row(), |at: usize, cause| Problem::new(text[at].number, cause));
    let has_pieces = row.contains('@') && row.contains(['$', '*']);
    if has_pieces && !row.contains('#') && row::could_border(row, row, true) {
        return Some(problem(at, "this looks like a board with a foreign symbol, and is taken as text"));
    }
    let lines = text.get(at..at + 3).filter(|lines| !lines.iter().any(Line::is_blank))?;
    let is_hidden = lines.iter().all(|line| line.row().contains('#')) && row::hides_row(lines[1].row());
    if is_hidden && lines[1].text.trim_start().starts_with(COMMENT_MARKS) {
        let problem = problem(at + 1, "a board in comments is passed over");
        return Some(problem.with_advice("--format comments reads it"));
    } else if is_hidden && !prose::is_comment(&lines[1].text) {
        let cause = "this looks like a board with other text in its rows, and is passed over";
        return Some(problem(at + 1, cause));
    }
    // Only the first line of a frame is tried, so that no line is searched twice.
    let start = |at: usize| text[at].text.trim_start().chars().next();
    let rest = text[at..].iter().map(|line| line.text.as_str());
    let is_grid = (at == 0 || start(at - 1) != start(at)) && advice::starts_with_grid(rest);
    let cause = "this looks like a board in another alphabet, and is passed over";
    is_grid.then(|| problem(at, cause).with_advice("--symbols names one"))
}
