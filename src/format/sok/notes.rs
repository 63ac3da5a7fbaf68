//! Shares the text between two boards: notes and solutions of the first, title of the second.

use std::ops::Range;

use crate::format::entry::StoredSolution;
use crate::format::grid::Line;
use crate::format::moves::{Moves, MovesError};
use crate::format::text::prose::{self, inline_solution, is_moves, is_note, is_numbering, names_moves};
use crate::level::{Level, ReplayError};

/// The text that stands before a board and belongs to it.
#[derive(Default)]
pub struct Lead {
    pub heading: Option<String>,
    pub notes: Vec<String>,
    pub solutions: Vec<StoredSolution>,
    /// If it has solutions, the lines after which a better one and another may stand.
    pub gaps: Option<[u64; 2]>,
}

/// The level before the text.
#[derive(Clone, Copy)]
pub struct Previous<'a> {
    pub lead: &'a Lead,
    pub level: Option<&'a Level>,
}

impl Previous<'_> {
    fn is_titled_above(&self) -> bool {
        self.lead.notes.iter().any(|note| prose::explicit_title(note).is_some())
    }
}

/// Whether the line is blank or a `::` comment, which no title runs across.
fn is_break(line: &Line) -> bool {
    line.is_blank() || prose::is_comment(&line.text)
}

pub fn last_paragraph(text: &[Line]) -> Range<usize> {
    let end = text.iter().rposition(|line| !is_break(line)).map_or(0, |last| last + 1);
    text[..end].iter().rposition(is_break).map_or(0, |before| before + 1)..end
}

/// The last paragraph, cut at the rules in it. A rule that stands apart is a title like any other.
fn last_section(text: &[Line], after_board: bool) -> Range<usize> {
    let Range { start, end } = last_paragraph(text);
    let is_apart = start > 0 || !after_board;
    let is_lone = end - start == 1 && end < text.len();
    if start == end || is_apart && (is_lone || is_numbering(&text[start].text)) {
        return start..end;
    }
    let after_rule =
        |end: usize| (start..end).rfind(|&index| prose::is_rule(&text[index].text)).map(|rule| rule + 1);
    if after_rule(end) != Some(end) {
        return after_rule(end).unwrap_or(start)..end;
    }
    // Text above a rule belongs to what is above, unless it is framed or says that it is a title.
    match after_rule(end - 1) {
        Some(first) if has_title(&text[first..end]) => first..end,
        Some(first) if first + 2 == end => first..end - 1,
        None if is_apart && has_title(&text[start..end]) => start..end,
        _ => end..end,
    }
}

pub fn has_title(text: &[Line]) -> bool {
    text.iter().any(|line| prose::explicit_title(&line.text).is_some())
}

/// Takes from the end of the text what belongs to the next board. Only the `first` of a file is known yet.
pub fn take_lead(text: &mut Vec<Line>, previous: Option<Previous<'_>>, first: Option<&Level>) -> Lead {
    let end = text.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1);
    if let Some(start) = end.checked_sub(prose::UNTITLED.len())
        && text[start..end].iter().map(|line| line.text.as_str()).eq(prose::UNTITLED)
        && text[..start].last().is_none_or(Line::is_blank)
    {
        text.truncate(start);
        return Lead { heading: Some(String::new()), ..Lead::default() };
    }
    let Range { start, end } = last_section(text, previous.is_some());
    if let Some(start) = solutions_start(text, start..end, previous, first) {
        let mut lines: Vec<Line> = text.drain(start..end).collect();
        let (above, last) = (lines[0].number - 1, lines[lines.len() - 1].number);
        let is_heading = |line: &str| !is_note(line) && !names_moves(line) && !is_moves(line);
        let heading = is_heading(&lines[0].text).then(|| lines.remove(0).text);
        let (notes, solutions, first) = split(lines, above + u64::from(heading.is_some()));
        // Moves with no title would run on from those above them.
        let gaps = solutions.first().map(|stored| [if stored.title.is_some() { first } else { last }, last]);
        return Lead { heading, notes, solutions, gaps };
    }
    let paragraph = &text[start..end];
    let Some(last) = paragraph.last().map(|line| line.text.as_str()) else { return Lead::default() };
    let (apart, touches_next) = (start > 0 || previous.is_none(), end == text.len());
    let is_title = match previous {
        _ if is_note(last) => false,
        Some(previous) if is_moves(last) => {
            paragraph.len() == 1 && apart && !is_played(text, start, previous)
        }
        // Under a board with no title of its own, `; 12` is that board's.
        Some(Previous { lead, .. }) if !apart && !touches_next => {
            let is_claimed = lead.heading.is_none() && last.trim_start().starts_with(';');
            paragraph.len() == 1 && !is_claimed && (!prose::has_key(last) || is_numbering(last))
        }
        _ => paragraph.len() == 1 || is_numbering(last),
    };
    if is_title {
        return Lead { heading: Some(text.remove(end - 1).text), ..Lead::default() };
    }
    let titles_lead = previous.is_some_and(|previous| previous.is_titled_above());
    let is_numbered = apart && is_numbering(&paragraph[0].text);
    let is_titled = has_title(paragraph) && (titles_lead && (apart || touches_next) || apart && touches_next);
    let opens_comment = paragraph.iter().any(|line| prose::value_of(&line.text, "Comment").is_some());
    let is_tied = |line: &Line| is_moves(&line.text) || prose::ends_comment(&line.text) && !opens_comment;
    if !(is_numbered || is_titled) || paragraph.iter().any(is_tied) {
        return Lead::default();
    }
    let mut lines = text.drain(start..end).map(|line| line.text);
    Lead { heading: if is_numbered { lines.next() } else { None }, notes: lines.collect(), ..Lead::default() }
}

/// Where the text of the next level starts, if the `last` paragraph has a solution that is written above its board.
fn solutions_start(
    text: &[Line],
    last: Range<usize>,
    previous: Option<Previous<'_>>,
    first: Option<&Level>,
) -> Option<usize> {
    let is_head = |line: &Line| prose::explicit_title(&line.text).is_some() || is_numbering(&line.text);
    let (paragraph, touches_next) = (&text[last.clone()], last.end == text.len());
    let follows_suit = previous.is_some_and(|previous| !previous.lead.solutions.is_empty());
    let may_lead = previous.is_none_or(|previous| follows_suit || touches_next || previous.is_titled_above());
    // A number under the moves is where the next level starts.
    if !may_lead || !holds_moves(paragraph) || paragraph.last().is_some_and(|line| is_numbering(&line.text)) {
        return None;
    }
    let Some(previous) = previous else {
        let is_announced = touches_next && paragraph.iter().any(|line| names_moves(&line.text));
        return (is_announced || solves(paragraph, first)).then(|| lead_start(text, last, 0));
    };
    let is_before_moves = |line: &&Line| !is_moves(&line.text) && inline_solution(&line.text).is_none();
    let head = paragraph.iter().take_while(is_before_moves).position(is_head);
    if last.start == 0 {
        return head.filter(|_| follows_suit && touches_next);
    }
    let is_own = || previous.is_titled_above() || !solves(paragraph, previous.level);
    (follows_suit || head.is_some() && is_own()).then(|| lead_start(text, last, 1))
}

fn holds_moves(lines: &[Line]) -> bool {
    lines.iter().any(|line| lines.len() > 1 && is_moves(&line.text) || inline_solution(&line.text).is_some())
}

/// Goes back from a paragraph of moves, over any more of them, to the title. It starts no sooner than `least`.
fn lead_start(text: &[Line], last: Range<usize>, least: usize) -> usize {
    let mut start = last.start;
    while names_moves(&text[start].text) || is_moves(&text[start].text) {
        let above = last_paragraph(&text[..start]);
        let lines = &text[above.clone()];
        let is_title = has_title(lines) || matches!(lines, [line] if !is_note(&line.text));
        if above.start < least || !(is_title || holds_moves(lines)) {
            break;
        }
        start = above.start;
    }
    start
}

/// Whether the first moves in a paragraph solve a level.
fn solves(paragraph: &[Line], level: Option<&Level>) -> bool {
    const MAX_TRIED_MOVES: u64 = 1_000_000;
    let stored = (0..paragraph.len()).find_map(|index| solution_at(&paragraph[index..], &[]));
    let moves = stored.and_then(|(stored, _)| Moves::from_lurd(&stored.moves).ok());
    moves
        .zip(level)
        .is_some_and(|(moves, level)| moves.count() <= MAX_TRIED_MOVES && moves.replay(level).is_ok())
}

/// Whether a lone line such as `3D` is moves of the previous level, and not the title of the next.
fn is_played(text: &[Line], index: usize, previous: Previous<'_>) -> bool {
    const MAX_TITLE_MOVES: u64 = 1000;
    const MAX_TITLE_BYTES: usize = 12;
    let (line, above) = (&text[index].text, text[..index].iter().rfind(|line| !line.is_blank()));
    if line.len() > MAX_TITLE_BYTES || above.is_some_and(|above| names_moves(&above.text)) {
        return true;
    }
    let moves = Moves::from_lurd(line).ok().filter(|moves| moves.count() <= MAX_TITLE_MOVES);
    match moves.zip(previous.level).map(|(moves, level)| moves.replay(level)) {
        Some(Ok(_)) => true,
        Some(Err(ReplayError::Unsolved { .. })) => previous.lead.heading.is_none(),
        _ => false,
    }
}

/// Splits the text under the line `above` into notes and stored solutions, and gives the last line before those.
pub fn split(mut text: Vec<Line>, above: u64) -> (Vec<String>, Vec<StoredSolution>, u64) {
    let (mut notes, mut solutions) = (Vec::new(), Vec::<StoredSolution>::new());
    let last_comment_end = text.iter().rposition(|line| prose::ends_comment(&line.text));
    let (mut index, mut in_comment, mut last_two) = (0, false, [above; 2]);
    while index < text.len() {
        let (line, is_first) = (&text[index].text, solutions.is_empty());
        in_comment |= last_comment_end > Some(index) && prose::starts_comment(line);
        in_comment &= !prose::ends_comment(line);
        let current = solutions.last_mut().map_or(&mut notes, |solution| &mut solution.notes);
        if !in_comment && let Some((mut solution, count)) = solution_at(&text[index..], current) {
            if solution.title.is_none() {
                solution.title = take_title(current);
                last_two[0] = last_two[usize::from(is_first && solution.title.is_some())];
            }
            solutions.push(solution);
            index += count;
        } else {
            if is_first && !line.is_empty() {
                last_two = [text[index].number, last_two[0]];
            }
            current.push(std::mem::take(&mut text[index].text));
            index += 1;
        }
    }
    solutions.iter_mut().map(|solution| &mut solution.notes).chain([&mut notes]).for_each(prose::trim_blanks);
    (notes, solutions, last_two[0])
}

/// The moves at the start of the text, and the number of lines that they take.
fn solution_at(text: &[Line], above: &[String]) -> Option<(StoredSolution, usize)> {
    let first = text[0].text.as_str();
    let announced =
        || above.iter().rev().take(2).find(|line| !line.is_empty()).is_some_and(|line| names_moves(line));
    let inline = inline_solution(first);
    let opens_group = || first.ends_with('(') && prose::is_move_code(first);
    let is_damaged = || (prose::resembles_moves(first) || opens_group()) && announced();
    if inline.is_none() && !is_moves(first) && !is_damaged() {
        return None;
    }
    let mut lines = vec![inline.map_or(first, |(_, moves)| moves).trim()];
    let depth =
        |line: &str| line.matches(['(', '[']).count() as i64 - line.matches([')', ']']).count() as i64;
    let (mut open, mut counted) = (0, 0);
    for line in text[1..].iter().map(|line| line.text.trim()) {
        if !is_moves(line) && !prose::resembles_moves(line) {
            if line.is_empty() || !prose::is_move_code(line) {
                break;
            }
            // A line with no move in it belongs if it stands inside brackets, or opens some.
            open += lines[counted..].iter().map(|line| depth(line)).sum::<i64>();
            counted = lines.len();
            if open <= 0 && depth(line) <= 0 {
                break;
            }
        }
        lines.push(line);
    }
    let (moves, count) = (lines.concat(), lines.len());
    let error = Moves::from_lurd(&moves).err();
    let is_word = count == 1 && error == Some(MovesError::BadRunLength);
    let damaged_lines =
        if error.is_some() { lines.into_iter().map(str::to_owned).collect() } else { Vec::new() };
    let title = inline.map(|(title, _)| title.trim().to_owned());
    let solution = StoredSolution { title, damaged_lines, ..StoredSolution::at(text[0].number, moves) };
    (!is_word || announced()).then_some((solution, count))
}

/// Takes the title of a solution from the end of the notes before it.
fn take_title(notes: &mut Vec<String>) -> Option<String> {
    let index = notes.iter().rposition(|line| !line.is_empty())?;
    let (line, stands_alone) = (&notes[index], index == 0 || notes[index - 1].is_empty());
    let is_title = names_moves(line) || stands_alone && !is_note(line) && !prose::is_comment(line);
    is_title.then(|| notes.remove(index).trim().to_owned())
}
