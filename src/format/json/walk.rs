//! Gathers the events of JSON into records, holding no more of a long list than its last few items.

use std::collections::VecDeque;
use std::mem::take;

use super::events::{Event, Events};
use super::record::{Found, Rank, Record};
use crate::format::entry::ReadError;
use crate::format::grid::alphabet::Alphabet;
use crate::format::grid::symbols::{as_cell, is_one_symbol};
use crate::format::text::input::{MAX_LINE_BYTES, Text};

const LABELS: [&str; 12] = [
    "title",
    "name",
    "author",
    "message",
    "solution",
    "lurd",
    "id",
    "least_pushes",
    "least_moves",
    "trap",
    "role",
    "from",
];
/// With more records than this, and more than so many bytes read, a list or object is a collection.
const MAX_HELD: (usize, usize) = (16, 1 << 20);
/// Stands for an item of a list that can be no row.
const NO_ROW: &str = "\u{fffd}";
pub(super) const NO_BOARD: &str = "the record holds no board";

/// What is left of a value once the records inside it have been taken.
enum Value {
    Text(String),
    Number(String),
    /// A row of single symbols, and whether they are numbers.
    Cells(String, bool),
    /// Items, one a line; their lines; and whether they are cells of numbers.
    List(String, Vec<u64>, bool),
    Null,
    Other,
}

/// An open list or object. The first stands for the file, which is a list of its top-level values.
#[derive(Default)]
struct Frame {
    is_object: bool,
    line: u64,
    /// The key of the member in hand.
    key: String,
    records: Vec<Record>,
    labels: Vec<(&'static str, String)>,
    /// Whether one of its keys is that of a board or a prompt, and whether one is that of a list of levels.
    is_named: bool,
    has_levels: bool,
    is_streamed: bool,
    /// The items that hold no board, one a line, and their lines.
    rows: String,
    lines: Vec<u64>,
    numbers: usize,
    has_number_rows: bool,
}

#[derive(Default)]
pub(super) struct Walk {
    pub(super) events: Events,
    frames: Vec<Frame>,
    pub(super) ready: VecDeque<Record>,
    held: usize,
    /// The top-level values so far.
    pub(super) values: u64,
}

impl Walk {
    /// Takes in the next event. Returns false at the end of the input.
    pub(super) fn advance(&mut self, input: &mut Text<'_>, given: &Alphabet) -> Result<bool, ReadError> {
        if self.frames.is_empty() {
            self.frames.push(Frame::default());
        }
        let Some(event) = self.events.next(input).inspect_err(|_| self.release())? else { return Ok(false) };
        let (mut line, top) = (self.events.line, self.frames.len() - 1);
        let (value, mut records) = match event {
            Event::Open(byte) => {
                self.frames.push(Frame { is_object: byte == b'{', line, ..Frame::default() });
                return Ok(true);
            }
            Event::Key(key) => {
                self.frames[top].key = key;
                return Ok(true);
            }
            Event::Text(text) => (Value::Text(text), Vec::new()),
            Event::Word(word) if word.parse::<f64>().is_ok_and(f64::is_finite) => {
                (Value::Number(word.strip_suffix(".0").unwrap_or(&word).to_owned()), Vec::new())
            }
            Event::Word(_) => (Value::Null, Vec::new()),
            Event::Broken(cause) => {
                (Value::Other, vec![Record::new(Rank::Broken, line, Found::Missing(cause))])
            }
            Event::Close => {
                let (frame, is_line) =
                    (self.frames.remove(top), self.frames[top - 1].line == 0 && self.events.is_lines);
                line = frame.line;
                if frame.is_streamed {
                    self.ready.extend(frame.records);
                    self.values += u64::from(top == 1);
                    return Ok(true);
                } else if frame.is_object {
                    // The first line is one of JSON Lines if another follows. Only a doubt is worth waiting for that.
                    let is_doubtful = frame.records.len() > 1 && !frame.is_named && !frame.has_levels;
                    let is_line =
                        is_line && (self.values > 0 || is_doubtful && self.events.peek(input)?.is_some());
                    (Value::Other, frame.object(is_line, top > 1 && !self.frames[top - 1].is_object))
                } else {
                    frame.list()
                }
            }
        };
        self.held += if let Value::Text(text) | Value::List(text, ..) = &value { text.len() } else { 0 } + 32;
        let (is_top_level, frame) =
            (self.frames.len() == 1, self.frames.last_mut().expect("the file stays open"));
        if frame.is_object {
            frame.add_member(value, records, line, given);
        } else {
            frame.add_item(value, &mut records, line, is_top_level, given);
            frame.records.append(&mut records);
        }
        if frame.rows.len() + 8 * frame.lines.len() > MAX_LINE_BYTES {
            return Err(input.too_long("a list with no board"));
        }
        let is_large = frame.records.len() > MAX_HELD.0 && self.held > MAX_HELD.1;
        self.values += u64::from(is_top_level);
        let is_record = |frame: &Frame| frame.is_named && !names_levels(&frame.key);
        if is_top_level || is_large && !self.frames.iter().any(is_record) {
            self.release();
        }
        Ok(true)
    }

    /// Hands on the records of everything that is open, which is thereby a collection.
    fn release(&mut self) {
        let Some(last) = self.frames.iter().rposition(|frame| !frame.records.is_empty()) else { return };
        for frame in &mut self.frames[..=last] {
            let is_kept = |record: &Record| !frame.is_object || record.is_listed || record.has_board();
            let kept: Vec<_> = take(&mut frame.records).into_iter().filter(is_kept).collect();
            self.ready.extend(frame.holes().chain(kept));
            (frame.is_streamed, self.held) = (true, 0);
        }
    }
}

fn names_levels(key: &str) -> bool {
    key.ends_with("levels") || ["puzzles", "maps", "stages"].contains(&key)
}

/// The record that a string or list is, if it is a board.
fn board(value: Value, line: u64, key: &str, given: &Alphabet) -> Option<Record> {
    // minpush writes this key, so what it holds is a level, valid or not.
    let (is_named, needs_board) = (key == "board", ["board", "map", "grid", "puzzle"].contains(&key));
    let found = match value {
        // Which number is a wall must be said.
        Value::List(text, lines, has_numbers) if is_named || !has_numbers || !given.is_xsb() => {
            let line = lines.first().copied().unwrap_or(line);
            Found::of_rows(text, lines, is_named, given).map(|found| (line, found))
        }
        Value::Text(text) => Found::of_string(text, is_named, given).map(|found| (line, found)),
        _ => None,
    };
    let missing = || Record::new(Rank::Missing, line, Found::Missing(NO_BOARD.into()));
    found.map(|(line, found)| Record::new(Rank::Other, line, found)).or_else(|| needs_board.then(missing))
}

impl Frame {
    fn add_member(&mut self, value: Value, mut records: Vec<Record>, line: u64, given: &Alphabet) {
        let rank = Rank::of_key(&self.key);
        match (value, LABELS.iter().find(|&&label| label == self.key)) {
            (Value::Text(text) | Value::Number(text), Some(&key))
                if key != "message" || !text.contains('\n') =>
            {
                self.labels.extend((!text.trim().is_empty()).then_some((key, text)));
            }
            (value, _) if records.is_empty() => {
                records.extend(board(value, line, &self.key, given));
                self.is_named |= rank <= Rank::Prompt && !records.is_empty();
            }
            _ => self.has_levels |= names_levels(&self.key),
        }
        for record in &mut records {
            record.is_listed &= rank != Rank::Reply;
            let ranks = record.boards.iter_mut().map(|(rank, ..)| rank);
            ranks
                .filter(|own| **own == Rank::Other || rank == Rank::Reply && **own != Rank::Broken)
                .for_each(|own| *own = rank);
        }
        self.records.append(&mut records);
    }

    /// The records of an object: one if it is a record, and else those of the collection that it is.
    fn object(mut self, is_line: bool, is_item: bool) -> Vec<Record> {
        let has_list = self.records.iter().any(|record| record.is_listed);
        let speaker = self.labels.iter().find(|(key, _)| ["role", "from"].contains(key));
        let is_broken =
            self.records.iter().flat_map(|record| &record.boards).any(|(rank, ..)| *rank == Rank::Broken);
        let is_reply = |record: &Record| record.boards.iter().all(|(rank, ..)| *rank == Rank::Reply);
        let is_record = !self.has_levels
            && (self.is_named
                || is_line
                || !has_list && (is_item || is_broken || self.records.iter().any(is_reply)));
        let is_broken = |record: &Record| record.boards[0].0 == Rank::Broken;
        self.records.retain(|record| {
            is_record || !has_list || record.is_listed || record.has_board() || is_broken(record)
        });
        if is_record {
            let merged = self.records.into_iter().reduce(Record::merged);
            self.records =
                Vec::from_iter(merged.map(|record| Record { is_listed: false, is_one: true, ..record }));
        }
        // The turns of a chat are parts of one record.
        if let Some(rank) =
            speaker.map(|(_, role)| Rank::of_key(&role.to_ascii_lowercase())).filter(|&it| it != Rank::Other)
        {
            self.records
                .iter_mut()
                .flat_map(|record| &mut record.boards)
                .for_each(|board| board.0 = board.0.min(Rank::Missing).max(rank));
        }
        let mut own = self.records.iter_mut().filter(|record| !record.is_listed);
        if let (Some(record), None) = (own.next(), own.next()) {
            record.labels.append(&mut self.labels);
        }
        self.records
    }

    /// Adds an item to a list: its `records`, or else a row, which in a list of records is one with no board.
    fn add_item(
        &mut self,
        value: Value,
        records: &mut Vec<Record>,
        line: u64,
        is_top_level: bool,
        given: &Alphabet,
    ) {
        let (row, line) = match value {
            Value::Number(number) => {
                self.numbers += 1;
                (number, line)
            }
            // A row may keep the line break that it had in a file.
            Value::Text(text) if !text.trim_end().contains(['\n', '|']) && !text.starts_with('\n') => {
                (text.split(['\r', '\n']).next().unwrap_or_default().to_owned(), line)
            }
            Value::List(text, _, has_numbers) | Value::Cells(text, has_numbers)
                if !text.contains('\n') && !is_top_level =>
            {
                self.has_number_rows |= has_numbers;
                (text, line)
            }
            value => {
                records.extend(board(value, line, "", given));
                (NO_ROW.to_owned(), line)
            }
        };
        if records.is_empty() {
            self.rows.extend([&row, "\n"]);
            self.lines.push(line);
        }
        let is_turn = records.iter().all(|record| record.label("role").or(record.label("from")).is_some());
        if is_turn && is_top_level && records.len() > 1 {
            *records = Vec::from_iter(take(records).into_iter().reduce(Record::merged));
        }
        if !is_turn || self.is_streamed || self.records.first().is_some_and(|first| first.is_listed) {
            records.splice(..0, self.holes());
            records.iter_mut().for_each(|record| {
                (record.is_listed, record.is_one) = (true, record.is_one || !is_top_level)
            });
        }
    }

    /// The items so far, as records with no board. Those that were text or numbers have the weakest rank.
    fn holes(&mut self) -> impl Iterator<Item = Record> + use<> {
        let ranks: Vec<_> = self
            .rows
            .lines()
            .map(|row| if row == NO_ROW || row.is_empty() { Rank::Missing } else { Rank::Reply })
            .collect();
        self.rows.clear();
        let hole = |(rank, line)| Record {
            is_listed: true,
            ..Record::new(rank, line, Found::Missing(NO_BOARD.into()))
        };
        ranks.into_iter().zip(take(&mut self.lines)).map(hole)
    }

    fn list(mut self) -> (Value, Vec<Record>) {
        // Text and numbers beside a single board are its title or size, and no records.
        if self.records.iter().filter(|record| record.has_board()).count() == 1 {
            self.records.retain(|record| record.has_board() || record.boards[0].0 != Rank::Reply);
        }
        if !self.records.is_empty() {
            return (Value::Other, self.records);
        }
        self.rows.pop();
        let items = || self.rows.split('\n').take(self.lines.len());
        let is_cell = |item: &&str| item.is_empty() || *item != NO_ROW && is_one_symbol(item);
        let cells = items().filter(is_cell).count().max(self.numbers);
        // A string of three symbols is a row, however short the others in its list are.
        if 2 * cells <= self.lines.len()
            || self.numbers == 0 && items().any(|item| item.len() >= 3 && !is_one_symbol(item))
        {
            return (Value::List(self.rows, self.lines, self.has_number_rows), Vec::new());
        }
        (Value::Cells(items().map(as_cell).collect(), 2 * self.numbers > cells), Vec::new())
    }
}
