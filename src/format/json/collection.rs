//! Gives each record of JSON exactly one level, or one invalid entry.

use std::io;

use super::events::{Event, Events};
use super::record::{Found, Rank, Record};
use super::walk::{NO_BOARD, Walk};
use crate::format::container::Container;
use crate::format::entry::{Entry, Problem, ReadError, StoredSolution};
use crate::format::grid::alphabet::Alphabet;
use crate::format::grid::block::read_rows;
use crate::format::grid::symbols::is_one_symbol;
use crate::format::judge::letters::level_from_letters;
use crate::format::moves::list::Moves;
use crate::format::name::Format;
use crate::format::text::input::{Head, Input, Text};
use crate::format::text::prose::as_title;

/// The keys that become notes, as `generate` writes them in JSON and in SOK.
const NOTES: [(&str, &str); 4] = [
    ("author", "Author"),
    ("least_pushes", "Least pushes"),
    ("least_moves", "Least moves"),
    ("trap", "Trap"),
];

/// Whether the text is JSON, or `None` until more of it shows that: its first value or one of its records is sound.
pub(crate) fn sniff(head: Head<'_>) -> Option<bool> {
    let (mut input, mut events) = (Input::of_text(head.text), Events::default());
    let (mut open, mut faults, mut has_content, mut is_row, mut texts) = (Vec::new(), 0, false, true, 0);
    while let Ok(Some(event)) = events.next(&mut input) {
        match event {
            Event::Broken(_) if open.is_empty() && faults == 0 => return Some(false),
            // The head may end anywhere.
            Event::Broken(_) => faults += usize::from(!input.ahead().is_empty()),
            Event::Key(_) => (has_content, is_row) = (true, false),
            Event::Open(byte) => {
                (has_content, is_row) = (has_content || !open.is_empty(), is_row && open.is_empty());
                open.push((byte, faults));
            }
            // Lines such as `["#", "@", "#"]` and `[1, 4, 1]` are the rows of a text, and `[3]` is a title.
            Event::Text(text) => {
                is_row &= is_one_symbol(&text) || texts == 0 && !text.contains(['\n', '|']);
                (has_content, texts) = (true, texts + 1);
            }
            Event::Word(_) => is_row = false,
            Event::Close if input.ahead().is_empty() && !head.is_final => return None,
            Event::Close => {
                let (byte, before) = open.pop()?;
                let is_record = byte == b'{' && open.last().is_none_or(|&(outer, _)| outer == b'[');
                if has_content && (open.is_empty() && faults == 0 || is_record && before == faults) {
                    return Some(!is_row);
                }
            }
        }
    }
    head.is_final.then_some(faults == 0 && has_content && !is_row)
}

#[derive(Default)]
pub(crate) struct Collection {
    given: Alphabet,
    walk: Walk,
    /// The string whose levels are being read, and its line.
    text: Option<(Container, Input<io::Empty>, u64)>,
    /// A level of that string which was read ahead.
    ahead: Option<Entry>,
    /// Whether a level has been valid, which shows that the alphabet is the right one.
    has_level: bool,
    /// An error that is reported after the levels before it.
    error: Option<ReadError>,
}

impl Collection {
    pub(crate) fn new(given: Alphabet) -> Box<Self> {
        Box::new(Self { given, ..Self::default() })
    }

    pub(crate) fn next(&mut self, input: &mut Text<'_>) -> Result<Option<Entry>, ReadError> {
        if let Some(entry) = self.ahead.take() {
            self.ahead = self.next_in_text();
            return Ok(Some(entry));
        }
        while self.walk.ready.is_empty() {
            self.error.take().map_or(Ok(()), Err)?;
            match self.walk.advance(input, &self.given) {
                Ok(false) => return Ok(None),
                result => self.error = result.err(),
            }
        }
        let mut record = self.walk.ready.pop_front().expect("one is ready");
        record.boards.sort_by_key(|&(rank, ..)| rank);
        let (line, mut boards) = (record.boards[0].1, std::mem::take(&mut record.boards).into_iter());
        let chosen = boards.find_map(|(rank, line, found)| Some((rank, self.build(found, line, &record)?)));
        let (rank, mut entry) =
            chosen.unwrap_or_else(|| (Rank::Missing, Entry::invalid(line, "the record holds no board")));
        self.ahead = self.next_in_text();
        let is_line = self.walk.events.is_lines;
        if self.ahead.is_some() && (record.is_one || is_line && self.walk.events.peek(input)?.is_some()) {
            // A text may draw its level again as it is played. Of different levels, none is taken on a guess.
            let is_same = |other: Entry| {
                other.level.iter().zip(&entry.level).all(|(one, other)| one.walls() == other.walls())
            };
            if !self.ahead.take().into_iter().chain(std::iter::from_fn(|| self.next_in_text())).all(is_same) {
                entry =
                    Entry::invalid(entry.line, "the record's text holds several levels, and a record is one");
            }
            self.text = None;
        } else if rank == Rank::Other && boards.any(|(other, ..)| other == rank) {
            entry.warnings.push(Problem::new(
                entry.line,
                "the record holds several boards, and the first is its level",
            ));
        }
        self.has_level |= entry.level.is_ok();
        Ok(Some(labelled(entry, &record)))
    }

    /// The entry of a board, or the first of a string.
    fn build(&mut self, found: Found, line: u64, record: &Record) -> Option<Entry> {
        Some(match found {
            Found::Missing(cause) if cause.ends_with(NO_BOARD) && record.label("message").is_none() => {
                Entry::at(
                    line,
                    Err(Problem::new(line, cause)
                        .with_advice("--symbols names another alphabet, such as numbers")),
                )
            }
            Found::Missing(cause) => Entry::invalid(line, record.label("message").unwrap_or(&cause)),
            Found::Rows(Format::LeetCode, text, _) => {
                let level = level_from_letters(text.split('\n').map(|row| row.chars().collect::<Vec<_>>()));
                Entry::at(line, level.map_err(|problem| problem.at(line)))
            }
            Found::Rows(format, text, lines) => {
                let rows =
                    lines.into_iter().chain(std::iter::repeat(line)).zip(text.split('\n').map(String::from));
                read_rows(line, rows.collect(), &self.given.for_format(format), !self.has_level)
            }
            Found::Text(format, text) => {
                let mut input = Input::of_text(&text);
                self.text = Some((Container::new(&mut input, format, &self.given).ok()?, input, line));
                self.next_in_text()?
            }
        })
    }

    /// The next level of the string in hand, with that string's line.
    fn next_in_text(&mut self) -> Option<Entry> {
        let (mut container, mut input, line) = self.text.take()?;
        let mut entry = container.next(&mut input).ok()??;
        self.text = Some((container, input, line));
        entry
            .level
            .as_mut()
            .err()
            .into_iter()
            .chain(&mut entry.warnings)
            .for_each(|problem| problem.line = line);
        entry.solutions.iter_mut().for_each(|solution| solution.line = line);
        entry.source.iter_mut().for_each(|source| source.gaps = None);
        Some(Entry { line, ..entry })
    }
}

fn labelled(mut entry: Entry, record: &Record) -> Entry {
    let label = |key: &str| as_title(record.label(key)?);
    // `generate` titles its levels with their ids.
    let id = || label("least_pushes").or_else(|| label("trap")).and(label("id"));
    entry.title = label("title").or_else(|| label("name")).or_else(id).or(entry.title);
    entry.notes.extend(NOTES.iter().filter_map(|(key, name)| Some(format!("{name}: {}", label(key)?))));
    let moves = record.label("solution").or(record.label("lurd")).and_then(|text| text.parse::<Moves>().ok());
    let moves = moves.filter(|moves| moves.count() > 0);
    entry.solutions.extend(moves.map(|moves| StoredSolution::at(entry.line, moves.to_lurd())));
    entry
}
