//! Cuts a text into boards and the lines between them, reading no further than it must.

use std::mem::take;

use super::damage::{MIN_BARE_ROWS, Part};
use super::lines::Lines;
use crate::format::entry::{Entry, Problem, ReadError};
use crate::format::grid::advice;
use crate::format::grid::alphabet::Line;
use crate::format::grid::row::{self, Kind};
use crate::format::text::input::{COMMENT_MARKS, Text};
use crate::format::text::prose::is_comment;

/// The most text between two boards, stored solutions included.
const MAX_TEXT_BYTES: usize = 256 << 20;
/// A board's lines are kept up to this size. Beyond it, rows go straight into the board.
const MAX_KEPT_BYTES: usize = 1 << 20;
/// Empty lines in a row beyond this number mean nothing more.
const MAX_BLANKS: usize = 3;
const PLAYERS: [char; 4] = ['@', '+', 'p', 'P'];

#[derive(Default)]
pub(super) struct Scanner {
    pub(super) lines: Lines,
    /// The size of the lines since the last level.
    bytes: usize,
    /// The level that follows the text last handed out.
    coming: Option<Found>,
}

#[expect(clippy::large_enum_variant, reason = "only one is held")]
enum Found {
    Part(Part),
    /// A level is sure to start at this line. No more of it has been read than shows that.
    Start(usize),
}

/// When to stop reading a run of rows before its end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pause {
    Never,
    /// Never, and a large run is kept as lines, since it may be read again.
    AtEnd,
    AtLevel,
    AtPlayer,
}

fn is_row(line: &Line) -> bool {
    line.kind != Kind::Text || row::resembles_board(line.row())
}

impl Scanner {
    /// The text up to the next level, with blank lines emptied.
    pub(super) fn next_text(
        &mut self,
        input: &mut Text<'_>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Vec<Line>, ReadError> {
        let mut from = 0;
        self.coming = loop {
            let found = self.find(input, from, Pause::AtLevel)?;
            let Some(Found::Part(mut part)) = found else { break found };
            self.complete(input, &mut part, 0)?;
            if part.is_level(&self.lines.read) {
                break Some(Found::Part(part));
            } else if warnings.is_empty() && part.is_suspect(&self.lines.read) {
                let cause = "this row stands apart from any board, and is taken as text";
                warnings.push(Problem::new(self.lines.read[part.span.start].number, cause));
            }
            from = part.span.end;
        };
        let end = self.start().unwrap_or(self.lines.read.len());
        let mut text: Vec<Line> = self.lines.read[..end].iter_mut().map(take).collect();
        for line in &mut text {
            line.text.truncate(if line.is_blank() { 0 } else { line.text.trim_end().len() });
        }
        warnings.extend((0..end).find_map(|at| hidden_board(&text, at)));
        Ok(text)
    }

    fn start(&self) -> Option<usize> {
        self.coming.as_ref().map(|found| match found {
            Found::Part(part) => part.span.start,
            Found::Start(start) => *start,
        })
    }

    /// The first line of the level that follows the text last handed out, if one does.
    pub(super) fn coming(&self) -> Option<&Line> {
        self.start().map(|start| &self.lines.read[start])
    }

    /// That level, and the number of its last line if all its rows are bare XSB.
    pub(super) fn next_board(
        &mut self,
        input: &mut Text<'_>,
        may_be_foreign: bool,
    ) -> Result<Option<(Entry, Option<u64>)>, ReadError> {
        let mut part = match self.coming.take() {
            None => return Ok(None),
            Some(Found::Part(part)) => part,
            Some(Found::Start(start)) => {
                let Some(Found::Part(mut part)) = self.find(input, start, Pause::Never)? else {
                    return Ok(None);
                };
                self.complete(input, &mut part, start)?;
                part
            }
        };
        let Lines { alphabet, read, spare, .. } = &mut self.lines;
        let (lines, is_whole) = (&read[part.span.clone()], part.block.board.problem.is_none());
        let first = lines[0].number;
        let mut entry =
            part.block.finish(first, if part.is_spilled { &[] } else { lines }, alphabet, may_be_foreign);
        if part.is_double_spaced && is_whole {
            entry
                .warnings
                .insert(0, Problem::new(first, "the board is double-spaced; its blank lines are left out"));
        }
        let is_bare = alphabet.is_xsb() && part.block.spacing.is_plain();
        let is_bare = is_bare && !lines.iter().any(|line| line.is_code || line.is_quoted());
        let last = read.get(part.span.end).map_or(input.line - 1, |next| next.number - 1);
        spare.clear();
        spare.extend(read.drain(..part.span.end).skip(part.span.start).rev().map(|line| line.text));
        self.bytes = 0;
        Ok(Some((entry, is_bare.then_some(last))))
    }

    /// Adds to a part what damage has cut off, from no higher than the line `from`.
    fn complete(&mut self, input: &mut Text<'_>, part: &mut Part, from: usize) -> Result<(), ReadError> {
        let below = self.lines.read.get(part.span.end);
        if !part.block.is_sealed() || below.is_some_and(|line| row::resembles_row(line.row())) {
            let pause = |part: &Part| if part.players() > 0 { Pause::AtPlayer } else { Pause::AtEnd };
            while let Some(Found::Part(next)) = self.find(input, part.span.end, pause(part))? {
                if !part.join(&next, &self.lines) {
                    break;
                }
            }
        }
        part.claim_edges(&self.lines, from);
        Ok(())
    }

    /// Reads as far as the line with this index, and says whether there is one.
    fn reach(&mut self, input: &mut Text<'_>, index: usize) -> Result<bool, ReadError> {
        while self.lines.read.len() <= index {
            let Some(length) = self.lines.advance(input)? else { return Ok(false) };
            let blanks =
                self.lines.read.iter().rev().take(MAX_BLANKS + 1).take_while(|line| line.row().is_empty());
            if length == 0 && blanks.count() > MAX_BLANKS {
                self.lines.read.pop();
                continue;
            }
            self.bytes += size_of::<Line>() + length;
            if self.bytes > MAX_TEXT_BYTES {
                let cause =
                    format!("the text between two boards is past the limit of {MAX_TEXT_BYTES} bytes");
                return Err(ReadError::Malformed(Problem::new(input.line - 1, cause)));
            }
        }
        Ok(true)
    }

    /// The first run of rows from the line with this index on.
    fn find(&mut self, input: &mut Text<'_>, from: usize, pause: Pause) -> Result<Option<Found>, ReadError> {
        let mut start = from;
        while self.reach(input, start)? && !is_row(&self.lines.read[start]) {
            start += 1;
        }
        let Some(kind) = self.lines.read.get(start).map(|line| line.kind) else { return Ok(None) };
        let (mut end, mut bytes) = (start + 1, 0);
        while kind == Kind::Loose && start > from && self.take_empty_row(start - 1, start) {
            start -= 1;
        }
        loop {
            bytes += self.lines.read[end - 1].row().len();
            let is_large = bytes > MAX_KEPT_BYTES;
            if is_large && pause == Pause::AtLevel
                || matches!(pause, Pause::AtLevel | Pause::AtPlayer) && self.starts_level(start, end, pause)
            {
                return Ok(Some(Found::Start(start)));
            } else if is_large && pause == Pause::Never && end == self.lines.read.len() {
                return Ok(Some(Found::Part(self.spill(input, start)?)));
            } else if !self.reach(input, end)? || !self.goes_on(end) {
                return Ok(Some(Found::Part(Part::trimmed(start..end, &mut self.lines))));
            }
            end += 1;
        }
    }

    /// Reads the rest of a large board without keeping its lines.
    fn spill(&mut self, input: &mut Text<'_>, start: usize) -> Result<Part, ReadError> {
        let end = self.lines.read.len();
        let mut part = Part::new(start..end, &self.lines);
        while self.reach(input, end)? && self.goes_on(end) {
            part.block.add(&self.lines.read.remove(end), &self.lines.alphabet);
            (self.bytes, part.is_spilled) = (0, true);
        }
        part.block.leaks = part.block.board.leaks();
        Ok(part)
    }

    /// Whether a line belongs to the run of rows above it.
    fn goes_on(&mut self, at: usize) -> bool {
        let both =
            |symbols: &[char]| self.lines.read[at - 1..=at].iter().all(|line| line.row().contains(symbols));
        // A line that holds all the rows of a level stands alone.
        let is_sealed = |at: usize| Part::new(at..at + 1, &self.lines).block.is_sealed();
        let are_two = self.lines.read[at].row().as_bytes().contains(&b'|')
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
    fn starts_level(&self, start: usize, end: usize, pause: Pause) -> bool {
        let (above, lines) = (self.lines.read[..start].last(), &self.lines.read[start..end]);
        let (first, last) = (&lines[0], &lines[lines.len() - 1]);
        (pause == Pause::AtLevel && lines.len() == MIN_BARE_ROWS && lines[1].is_walled()
            || last.row().contains(PLAYERS))
            && first.is_walled()
            && last.is_walled()
            && above.is_none_or(|line| line.is_blank() || !row::could_border(line.row(), first.row(), true))
    }
}

/// A board with something on every row, or in an unknown alphabet, passes for text. It must not pass in silence.
fn hidden_board(text: &[Line], at: usize) -> Option<Problem> {
    let (row, problem) = (text[at].row(), |at: usize, cause| Problem::new(text[at].number, cause));
    if row.contains('@')
        && row.contains(['$', '*'])
        && !row.contains('#')
        && row::could_border(row, row, true)
    {
        return Some(problem(at, "this looks like a board with a foreign symbol, and is taken as text"));
    }
    let lines = text.get(at..at + 3).filter(|lines| !lines.iter().any(Line::is_blank))?;
    if lines.iter().all(|line| line.row().contains('#')) && row::hides_row(lines[1].row()) {
        return (!is_comment(&lines[1].text)).then(|| {
            match lines[1].text.trim_start().starts_with(COMMENT_MARKS) {
                true => problem(at + 1, "a board in comments is passed over")
                    .with_advice("--format comments reads it"),
                false => {
                    problem(at + 1, "this looks like a board with other text in its rows, and is passed over")
                }
            }
        });
    }
    // Only the first line of a frame is tried, so that no line is searched twice.
    let start = |at: usize| text[at].text.trim_start().chars().next();
    let is_first = at == 0 || start(at - 1) != start(at);
    let cause = "this looks like a board in another alphabet, and is passed over";
    (is_first && advice::starts_with_grid(text[at..].iter().map(|line| line.text.as_str())))
        .then(|| problem(at, cause).with_advice("--symbols names one"))
}
