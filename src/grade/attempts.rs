//! Streams a file of attempts: JSON objects, a line each or laid out in any other way, or an array of them.

use std::io::{self, Read};

use crate::format::json::events::{Event, Events};
use crate::format::text::{Input, Text};
use crate::format::{Attempt, Environment, MovesError};

/// Where the moves may be. `solve` writes a count under the first name, and its moves under the second.
const MOVES_KEYS: [&str; 3] = ["moves", "solution", "actions"];
const EXPECTED: &str = r#"an attempt is an object such as {"level": 3, "moves": "uurD"}"#;

/// The attempts of a file, one at a time. One that cannot be read keeps its place, and costs no other.
///
/// ```
/// let text = r#"[{"level": 2, "moves": "Answer: RR"}, null]"#;
/// let attempts = minpush::Attempts::new(text.as_bytes(), None).collect::<Result<Vec<_>, _>>()?;
/// assert!(attempts[0].level == Some(2) && attempts[1].attempt.is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Attempts<R> {
    parser: Parser,
    input: Input<R>,
}

/// One item of a file of attempts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WrittenAttempt {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The place of its level in the level file, counted from 1, if it names one.
    pub level: Option<u64>,
    /// Its steps, or why it has none.
    pub attempt: Result<Attempt, UnreadableAttempt>,
}

/// Why an item of a file is no attempt.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UnreadableAttempt {
    /// Its moves cannot be read.
    #[error(transparent)]
    Moves(MovesError),
    /// It is broken, or is not laid out as an attempt.
    #[error("{0}")]
    Record(String),
}

#[derive(Default)]
struct Parser {
    events: Events,
    environment: Option<Environment>,
    is_started: bool,
    /// Whether an array of attempts is open.
    in_array: bool,
}

/// The value of a key that may hold the moves.
enum Steps {
    Null,
    Text(String),
    List(Vec<Event>),
    Other,
}

impl<R: Read> Attempts<R> {
    /// Nothing is read until the first attempt is asked for.
    pub fn new(input: R, environment: Option<Environment>) -> Self {
        Self { parser: Parser { environment, ..Parser::default() }, input: Input::new(input) }
    }

    /// Whether more of the file is at hand. If not, the writer of a pipe may be waiting for the grades so far.
    pub fn has_more_at_hand(&self) -> bool {
        self.input.ahead().iter().any(|byte| !byte.is_ascii_whitespace())
    }
}

impl<R: Read> Iterator for Attempts<R> {
    type Item = io::Result<WrittenAttempt>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.parser.item(&mut self.input);
        self.input.error.take().map(|error| Err(io::Error::other(error))).or(item.map(Ok))
    }
}

fn unreadable(line: u64, cause: String) -> WrittenAttempt {
    WrittenAttempt { line, level: None, attempt: Err(UnreadableAttempt::Record(cause)) }
}

/// Data frames write whole numbers as `3.0`, and spreadsheets as `"3"`.
fn whole(value: &Event) -> Option<i64> {
    let (Event::Text(text) | Event::Word(text)) = value else { return None };
    text.trim().parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

/// Data frames write `NaN` where a value is missing.
fn is_null(word: &str) -> bool {
    ["null", "none", "nan"].iter().any(|null| word.eq_ignore_ascii_case(null))
}

impl Parser {
    fn item(&mut self, input: &mut Text<'_>) -> Option<WrittenAttempt> {
        loop {
            let event = self.events.next(input)?;
            let (line, is_first) = (self.events.line, !std::mem::replace(&mut self.is_started, true));
            match event {
                Event::Open(b'{') => return Some(self.object(input, line)),
                Event::Open(_) if !self.in_array && (is_first || self.events.peek(input) == Some(b'{')) => {
                    self.in_array = true
                }
                Event::Close => self.in_array = false,
                Event::Broken(cause) => return Some(unreadable(line, cause)),
                other => {
                    if matches!(other, Event::Open(_)) {
                        self.rest(input, drop);
                    }
                    return Some(unreadable(line, EXPECTED.into()));
                }
            }
        }
    }

    /// Visits what is left of the innermost open list or object.
    fn rest(&mut self, input: &mut Text<'_>, mut visit: impl FnMut(Event)) {
        let mut depth = 1;
        while let Some(event) = self.events.next(input) {
            depth += usize::from(matches!(event, Event::Open(_)));
            depth -= usize::from(matches!(event, Event::Close));
            if depth == 0 {
                break;
            }
            visit(event);
        }
    }

    fn object(&mut self, input: &mut Text<'_>, line: u64) -> WrittenAttempt {
        let (mut key, mut level, mut fault, mut moves) = (String::new(), None, None, [None, None, None]);
        while let Some(event) = self.events.next(input) {
            let slot = MOVES_KEYS.iter().position(|&known| known == key);
            if key == "level" && !matches!(&event, Event::Word(word) if is_null(word)) {
                level = whole(&event).filter(|&number| number > 0).map(|number| number as u64);
                let cause = "the level is not given as its place in the file, counted from 1";
                fault = fault.or(level.is_none().then(|| cause.to_owned()));
            }
            let steps = match event {
                Event::Close => break,
                Event::Key(name) => {
                    key = name;
                    continue;
                }
                Event::Broken(cause) => {
                    fault = Some(cause);
                    Steps::Other
                }
                Event::Open(bracket) => {
                    let mut items = Vec::new();
                    self.rest(input, |item| match item {
                        Event::Broken(cause) => fault = Some(cause),
                        _ if slot.is_some() && items.len() as u64 <= Attempt::MAX_STEPS => items.push(item),
                        _ => {}
                    });
                    if bracket == b'[' { Steps::List(items) } else { Steps::Other }
                }
                Event::Text(text) => Steps::Text(text),
                Event::Word(word) if is_null(&word) => Steps::Null,
                Event::Word(_) => Steps::Other,
            };
            key.clear();
            slot.into_iter().zip([steps]).for_each(|(slot, steps)| moves[slot] = Some(steps));
        }
        let attempt =
            fault.map_or_else(|| self.attempt(&moves), |cause| Err(UnreadableAttempt::Record(cause)));
        WrittenAttempt { line, level, attempt }
    }

    fn attempt(&self, moves: &[Option<Steps>]) -> Result<Attempt, UnreadableAttempt> {
        let given = moves.iter().flatten().find(|steps| matches!(steps, Steps::Text(_) | Steps::List(_)));
        let attempt = match given.or(moves.iter().flatten().next()) {
            Some(Steps::Null) => Ok(Attempt::default()),
            Some(Steps::Text(text)) => Attempt::parse(text, self.environment),
            Some(Steps::List(items)) => {
                let numbers: Option<Vec<i64>> = items.iter().map(whole).collect();
                let texts =
                    items.iter().map(|item| if let Event::Text(text) = item { Some(&**text) } else { None });
                match (numbers.filter(|numbers| !numbers.is_empty()), texts.collect::<Option<Vec<_>>>()) {
                    (Some(numbers), _) => self
                        .environment
                        .map_or(Err(MovesError::ActionNumbers), |it| Attempt::from_actions(numbers, it)),
                    (None, Some(texts)) => Attempt::from_list(&texts, self.environment),
                    (None, None) => {
                        return Err(UnreadableAttempt::Record(
                            "the list of moves is neither all text nor all whole numbers".into(),
                        ));
                    }
                }
            }
            _ => return Err(UnreadableAttempt::Record(format!("no text or list of moves; {EXPECTED}"))),
        };
        attempt.map_err(UnreadableAttempt::Moves)
    }
}
