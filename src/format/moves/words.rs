//! Moves as people and language models write them: words, compass letters or arrows, in any kind of list.

use super::error::MovesError;
use crate::format::runs::MAX_NESTING;

/// Each notation in the order up, down, left, right.
const LURD: &str = "udlr";
const COMPASS: &str = "nswe";
const ARROWS: [&str; 3] = ["↑↓←→", "⬆⬇⬅➡", "^v<>"];
const WORDS: [&str; 12] =
    ["up", "down", "left", "right", "north", "south", "west", "east", "上", "下", "左", "右"];

/// Words that stand among moves and add nothing, with or without a final `s`.
const FILLERS: [&str; 14] = [
    "move", "push", "walk", "step", "go", "then", "and", "time", "ward", "action", "answer", "solution",
    "array", "tensor",
];
/// With a colon, these start a whole list of moves.
const HEADINGS: [&str; 4] = ["solution", "moves", "actions", "steps"];
const TWO_LISTS: MovesError =
    MovesError::Ambiguous("a second list could go on from the first, or say it again");
/// Not separators: they stand for a lost character, or for a move in another notation.
const NOT_SEPARATORS: &str = "?\u{fffd}↑↓←⬆⬇⬅^";

/// The moves in LURD notation. Arrows are moves only where nothing else is, as they also serve as separators.
pub fn to_lurd(text: &str) -> Result<Vec<u8>, MovesError> {
    let read = |arrows| List { arrows, place: 1, ..List::default() }.read(text);
    let plain = read(None);
    if plain.as_ref().is_ok_and(|lurd| !lurd.is_empty()) {
        return plain;
    }
    let used = ARROWS.into_iter().find(|arrows| text.contains(|symbol| arrows.contains(symbol)));
    used.and_then(|arrows| read(Some(arrows)).ok()).map_or(plain, Ok)
}

pub fn names_direction(text: &str) -> bool {
    text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| {
        WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
            || !word.is_empty() && word.chars().all(|letter| "UDLR".contains(letter))
    })
}

/// Whether the one number in the text stands apart at an end, as in `4 U L U R`, and may say how long the rest is.
pub fn may_state_length(text: &str) -> bool {
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    let text = text.trim();
    let (number, rest) = match text.split_at(text.find(|it| !is_digit(it) && it != ' ').unwrap_or(0)) {
        ("", _) => text.rsplit_once(char::is_whitespace).map_or(("", text), |(rest, number)| (number, rest)),
        (number, rest) if number.ends_with(' ') || rest.starts_with(char::is_whitespace) => {
            (number.trim(), rest)
        }
        _ => return false,
    };
    if !number.starts_with(is_digit) || rest.contains(is_digit) {
        return false;
    }
    // `2 Right, Up` is a count: it has an item to itself, and so short a list needs no length.
    let moves = to_lurd(rest).unwrap_or_default();
    let is_length = number.parse() == Ok(moves.len()) && (moves.len() > 2 || moves.first() == moves.last());
    let is_one_item = !rest.contains([',', ';', '|']) && text.starts_with(is_digit);
    moves.len() > 1 && (is_length || is_one_item)
}

/// A list of numbers, or one run of digits that are a number each.
pub fn numbers(text: &str) -> Vec<i64> {
    let is_run =
        text.split(|symbol: char| !symbol.is_ascii_digit()).filter(|run| !run.is_empty()).count() == 1;
    let (mut numbers, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find(|symbol: char| symbol.is_ascii_digit()) {
        let (gap, digits) = rest.split_at(start);
        let length = if is_run { 1 } else { digits.bytes().take_while(u8::is_ascii_digit).count() };
        let size = digits[..length].parse().unwrap_or(i64::MAX);
        // Alone between two numbers, a dash separates them.
        let is_negative = gap.ends_with('-') && (gap.len() > 1 || rest.len() == text.len());
        numbers.push(if is_negative { -size } else { size });
        rest = &digits[length..];
        // Arrays of floating-point numbers print as `1.` or `1.0`.
        rest = rest.strip_prefix(".0").unwrap_or(rest);
    }
    numbers
}

#[derive(Default)]
struct List {
    /// The arrows, if the moves are those and not letters or words.
    arrows: Option<&'static str>,
    /// The notation of the first letter. Mixed letters are more likely another notation, such as WASD.
    letters: Option<&'static str>,
    lurd: Vec<u8>,
    /// The place of the next character, counted from 1.
    place: usize,
    /// Where the item in hand starts in `lurd`. An item lies between separators other than spaces.
    item: usize,
    item_has_word: bool,
    open_brackets: usize,
    /// The number of the last item, in a numbered list.
    ordinal: Option<u64>,
    has_number: bool,
    has_stray_count: bool,
    /// How deep the square brackets are, and where in `lurd` the outermost opened.
    list: (usize, usize),
    /// The length of the last list of several moves in square brackets.
    listed: Option<usize>,
}

impl List {
    fn read(mut self, mut text: &str) -> Result<Vec<u8>, MovesError> {
        while let Some(symbol) = text.chars().next() {
            let run = |is_part: fn(char) -> bool| &text[..text.find(|it| !is_part(it)).unwrap_or(text.len())];
            let length = if let Some(letter) = self.arrows.and_then(|arrows| letter_of(symbol, arrows)) {
                self.lurd.push(letter);
                symbol.len_utf8()
            } else if symbol.is_ascii_digit() {
                self.add_number(run(|it| it.is_ascii_digit()), text)
            } else if symbol.is_alphabetic() {
                let word = run(char::is_alphabetic);
                self.add_word(word, &text[word.len()..])?;
                word.len()
            } else {
                self.add_punctuation(symbol)?;
                symbol.len_utf8()
            };
            self.place += text[..length].chars().count();
            text = &text[length..];
        }
        self.end_item();
        if self.has_number && !self.lurd.iter().any(u8::is_ascii_alphabetic) {
            return Err(MovesError::ActionNumbers);
        }
        if self.listed.is_some_and(|length| length < self.lurd.len()) {
            return Err(TWO_LISTS);
        }
        if self.has_stray_count { Err(MovesError::BadRunLength) } else { Ok(self.lurd) }
    }

    /// Adds a count, or passes over the number of an item such as `2. Up`. Returns the bytes of `text` used.
    fn add_number(&mut self, digits: &str, text: &str) -> usize {
        self.has_number = true;
        let (number, after) = (digits.parse::<u64>().ok(), &text[digits.len()..]);
        let is_marked = after.starts_with(['.', ':']) || after.starts_with(')') && self.open_brackets == 0;
        let is_next = self.ordinal.is_some_and(|last| last.checked_add(1) == number);
        if is_marked && (self.item == self.lurd.len() || is_next) {
            self.end_item();
            self.ordinal = number;
            return digits.len() + 1;
        }
        self.has_stray_count |= self.lurd.last().is_some_and(u8::is_ascii_digit);
        self.lurd.extend(digits.bytes());
        digits.len()
    }

    fn add_word(&mut self, written: &str, after: &str) -> Result<(), MovesError> {
        let word = written.to_ascii_lowercase();
        let by_count = self.lurd.last().is_some_and(u8::is_ascii_digit)
            || after.trim_start().starts_with(|symbol: char| symbol.is_ascii_digit());
        if word == "x" && by_count {
            return Ok(());
        } else if HEADINGS.contains(&&*word)
            && after.trim_start_matches(['*', ' ']).starts_with(':')
            && self.lurd.iter().any(u8::is_ascii_alphabetic)
        {
            return Err(TWO_LISTS);
        }
        if let Some(letters) = spell(&word).filter(|letters| letters.is_empty() || self.arrows.is_none()) {
            self.item_has_word |= !letters.is_empty();
            self.lurd.extend(letters);
            return Ok(());
        }
        let guess = if word.chars().all(|symbol| COMPASS.contains(symbol)) { COMPASS } else { LURD };
        let notation = if self.arrows.is_some() { "" } else { *self.letters.get_or_insert(guess) };
        for (place, symbol) in (self.place..).zip(written.chars()) {
            let letter = letter_of(symbol.to_ascii_lowercase(), notation);
            self.lurd.push(letter.ok_or(MovesError::UnknownSymbol(symbol, place))?);
        }
        Ok(())
    }

    fn add_punctuation(&mut self, symbol: char) -> Result<(), MovesError> {
        match symbol {
            '(' if self.open_brackets == MAX_NESTING => return Err(MovesError::TooDeep),
            ')' if self.open_brackets == 0 => self.lurd.push(b')'),
            '(' => {
                self.open_brackets += 1;
                self.lurd.push(b'(');
            }
            ')' => {
                self.open_brackets -= 1;
                // Brackets round nothing but fillers, as in `Right (push)`, go with them.
                if self.lurd.pop_if(|last| *last == b'(').is_none() {
                    // With no count, as in `Right (R)`, they may hold the moves over again.
                    let before = self.lurd.rsplitn(2, |&byte| byte == b'(').nth(1).and_then(<[u8]>::last);
                    if before.is_some_and(u8::is_ascii_alphabetic)
                        && !self.lurd.last().is_some_and(u8::is_ascii_digit)
                    {
                        return Err(TWO_LISTS);
                    }
                    self.lurd.push(b')');
                }
                self.item = self.item.min(self.lurd.len());
            }
            '[' | ']' => {
                self.end_item();
                let ((depth, start), end) = (self.list, self.lurd.len());
                self.list.0 = if symbol == '[' { depth + 1 } else { depth.saturating_sub(1) };
                self.list.1 = if depth == 0 { end } else { start };
                if symbol == ']' && depth == 1 && end > start + 1 {
                    self.listed = Some(end - start);
                }
            }
            '\n' | '\r' => self.end_item(),
            _ if symbol.is_whitespace() || "*×".contains(symbol) => {}
            _ if symbol.is_control() || symbol.is_numeric() || NOT_SEPARATORS.contains(symbol) => {
                return Err(MovesError::UnknownSymbol(symbol, self.place));
            }
            _ => self.end_item(),
        }
        Ok(())
    }

    /// Puts counts before their moves, so that that of `Right 2, Up` never passes to the next item.
    fn end_item(&mut self) {
        let item = &mut self.lurd[self.item..];
        let starts_with_move = item.first().is_some_and(u8::is_ascii_alphabetic);
        if item.last().is_some_and(u8::is_ascii_digit) {
            self.has_stray_count |= !starts_with_move || !item.iter().all(u8::is_ascii_alphanumeric);
            for counted in item.chunk_by_mut(|_, next| next.is_ascii_digit()) {
                counted.rotate_left(1);
            }
        } else {
            // `Up 2 Left` may count either.
            self.has_stray_count |=
                self.item_has_word && starts_with_move && item.iter().any(u8::is_ascii_digit);
        }
        (self.item, self.item_has_word) = (self.lurd.len(), false);
    }
}

fn letter_of(symbol: char, notation: &str) -> Option<u8> {
    notation.chars().position(|known| known == symbol).map(|index| LURD.as_bytes()[index])
}

/// The moves of a word that is made of known ones, such as `upup` or `pushleft`.
fn spell(mut word: &str) -> Option<Vec<u8>> {
    let mut letters = Vec::new();
    loop {
        let (index, known) =
            WORDS.iter().chain(&FILLERS).enumerate().find(|(_, it)| word.starts_with(**it))?;
        word = &word[known.len()..];
        let is_filler = index >= WORDS.len();
        if !is_filler {
            letters.push(LURD.as_bytes()[index % LURD.len()]);
        }
        if word.is_empty() || is_filler && word == "s" {
            return Some(letters);
        }
    }
}
