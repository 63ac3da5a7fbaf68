//! Gives each record of JSON exactly one level, or one invalid entry.

use std::io;
use std::iter::{from_fn, repeat};

use super::events::{Event, Events};
use super::record::{Rank, Records};
use super::tree::{Node, Value};
use crate::format::container::Container;
use crate::format::entry::{Entry, Problem, StoredSolution};
use crate::format::grid::{Alphabet, read_rows, symbols};
use crate::format::judge::level_from_letters;
use crate::format::moves::Moves;
use crate::format::name::Format;
use crate::format::text::{Head, Input, Text, prose};

/// The keys that become notes, as `generate` writes them in SOK.
const NOTES: [&str; 4] = ["Author", "Least pushes", "Least moves", "Trap"];

/// Whether the text is JSON, or `None` until more of it shows that: its first value or one of its records is sound.
pub fn sniff(head: Head<'_>) -> Option<bool> {
    let (mut input, mut events) = (Input::of_text(head.text), Events::default());
    let (mut open, mut faults, mut has_content, mut is_row) = (Vec::new(), 0, false, true);
    while let Some(event) = events.next(&mut input) {
        match event {
            Event::Broken(_) if open.is_empty() && faults == 0 => return Some(false),
            // The head may end anywhere.
            Event::Broken(_) | Event::Close if input.ahead().is_empty() => break,
            Event::Broken(_) => faults += 1,
            Event::Key(_) => (has_content, is_row) = (true, false),
            Event::Open(byte) => {
                (has_content, is_row) = (has_content || !open.is_empty(), is_row && open.is_empty());
                open.push((byte, faults));
            }
            // Lines such as `["#", "@", "#"]` and `[1, 4, 1]` are the rows of a text, and `[3]` is a title.
            Event::Text(text) => {
                is_row &= symbols::is_one_symbol(&text) || !has_content && !text.contains(['\n', '|']);
                has_content = true;
            }
            Event::Word(_) => is_row = false,
            Event::Close => {
                let (byte, before) = open.pop()?;
                let is_record = open.last().is_none_or(|&(outer, _)| (outer, byte) == (b'[', b'{'));
                if has_content && is_record && before == faults {
                    return Some(!is_row);
                }
            }
        }
    }
    head.is_final.then_some(faults == 0 && has_content && !is_row)
}

#[derive(Default)]
pub struct Collection {
    records: Records,
    /// The string whose levels are being read, its line, and the level that was read ahead.
    text: Option<(Container, Input<io::Empty>, u64)>,
    ahead: Option<Entry>,
    /// Whether a level has been valid, which shows that the alphabet is the right one.
    has_level: bool,
}

impl Collection {
    pub fn next(&mut self, input: &mut Text<'_>, given: &Alphabet) -> Option<Entry> {
        if self.ahead.is_some() {
            let next = self.next_in_text();
            return std::mem::replace(&mut self.ahead, next);
        }
        let ((record, is_one), mut boards) = (self.records.next(input, given)?, Vec::new());
        record.rank_boards(Rank::Other, &mut boards);
        boards.sort_by_key(|&(rank, _)| rank);
        let entry = boards.iter().find_map(|(_, node)| self.build(node, given));
        let mut entry = entry.unwrap_or_else(|| missing(record.line));
        if let (Some(message), Some((Rank::Missing, _))) = (record.label("message"), boards.first()) {
            entry = Entry::invalid(entry.line, message);
        }
        self.ahead = self.next_in_text();
        let events = &mut self.records.events;
        if self.ahead.is_some() && (is_one || events.is_lines && events.peek(input).is_some()) {
            // A text may draw its level again as it is played. Of different levels, none is taken on a guess.
            let walls = entry.level.as_ref().map(|level| level.walls().clone());
            let others = self.ahead.take().into_iter().chain(from_fn(|| self.next_in_text()));
            if others.flat_map(|other| other.level).any(|other| walls.as_ref() != Ok(other.walls())) {
                entry = Entry::invalid(entry.line, "the record's text holds several levels");
            }
            self.text = None;
        } else if boards.len() > 1 && boards[0].0 >= Rank::Other {
            let cause = "the record holds several boards, and the first is its level";
            entry.warnings.push(Problem::new(entry.line, cause));
        }
        self.has_level |= entry.level.is_ok();
        Some(labelled(entry, &record))
    }

    /// The entry of a board, or the first of a string.
    fn build(&mut self, &Node { line, ref value, .. }: &Node, given: &Alphabet) -> Option<Entry> {
        match value {
            Value::Broken(cause) => Some(Entry::invalid(line, cause)),
            Value::Board(Format::LeetCode, text, Some(_)) => {
                let level = level_from_letters(text.split('\n').map(|row| row.chars().collect::<Vec<_>>()));
                Some(moved_to(line, Entry::at(line, level)))
            }
            Value::Board(format, text, Some(lines)) => {
                let text = if lines.is_empty() { text.trim_matches('\n') } else { text };
                let rows = lines.iter().copied().chain(repeat(line)).zip(text.split('\n').map(String::from));
                Some(read_rows(line, rows.collect(), &given.for_format(*format), !self.has_level))
            }
            Value::Board(format, text, None) => {
                let mut input = Input::of_text(text);
                self.text = Some((Container::new(&mut input, *format, given), input, line));
                self.next_in_text()
            }
            _ => Some(missing(line)),
        }
    }

    fn next_in_text(&mut self) -> Option<Entry> {
        let (container, input, line) = self.text.as_mut()?;
        Some(moved_to(*line, container.next(input)?))
    }
}

fn missing(line: u64) -> Entry {
    let problem = Problem::new(line, "the record holds no board");
    Entry::at(line, Err(problem.with_advice("--symbols names another alphabet, such as numbers")))
}

/// Gives an entry of a string the line of that string.
fn moved_to(line: u64, mut entry: Entry) -> Entry {
    entry.level.as_mut().err().into_iter().chain(&mut entry.warnings).for_each(|problem| problem.line = line);
    entry.solutions.iter_mut().for_each(|solution| solution.line = line);
    entry.source.iter_mut().for_each(|source| source.gaps = None);
    Entry { line, ..entry }
}

fn labelled(mut entry: Entry, record: &Node) -> Entry {
    let label = |key: &str| prose::as_title(record.label(&key.to_lowercase().replace(' ', "_"))?);
    // `generate` titles its levels with their ids.
    let id = || label("least_pushes").or_else(|| label("trap")).and(label("id"));
    entry.title = label("title").or_else(|| label("name")).or_else(id).or(entry.title);
    entry.notes.extend(NOTES.iter().filter_map(|name| Some(format!("{name}: {}", label(name)?))));
    let moves = record.label("solution").or(record.label("lurd")).and_then(|text| text.parse::<Moves>().ok());
    let moves = moves.filter(|moves| moves.count() > 0);
    entry.solutions.extend(moves.map(|moves| StoredSolution::at(entry.line, moves.to_lurd())));
    entry
}
