//! A list of moves, in any notation.

use std::str::FromStr;

use super::environment::{Action, Environment};
use super::error::MovesError;
use super::{reply, words};
use crate::format::runs::{self, Runs};
use crate::level::{Direction, Level, ReplayError, Solution};

/// Moves as LURD letters in either case with run lengths, or as words, compass letters or arrows with any
/// separator. They are expanded only as they are played. Of a reply, only what its last answer mark holds is read.
///
/// ```
/// let level: minpush::Level = "#@ $ .#".parse()?;
/// let moves: minpush::format::Moves = "r 2r".parse()?;
/// assert_eq!(moves.replay(&level)?.as_str(), "rRR");
/// let words: minpush::format::Moves = "It is a corridor.\nAnswer: Right || Right || Right".parse()?;
/// assert!(words.directions().eq(moves.directions()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Moves {
    text: Vec<u8>,
    count: u64,
    /// The number of moves before `*`, the mark of a saved game's current position.
    played: Option<u64>,
}

impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(written: &str) -> Result<Self, MovesError> {
        Self::from_answer(&reply::answer(written)?)
    }
}

/// Whether the text is in the notation of SOK files, where brackets and counts have one meaning.
fn is_lurd(text: &str) -> bool {
    let is_code = |symbol: char| "lurdLURD0123456789()[]{}*".contains(symbol) || symbol.is_whitespace();
    // A jump is made of walks, so capitals that are all in square brackets are a list.
    let is_listed = |part: &str| part.trim().is_empty() || part.trim_start().starts_with('[');
    let is_list = || !text.contains(['l', 'u', 'r', 'd']) && text.split(']').all(is_listed);
    let is_more_than_numbers = text.contains(|symbol: char| symbol.is_alphabetic() || symbol == '(');
    text.chars().all(is_code) && is_more_than_numbers && !text.contains("**") && !is_list()
}

impl Moves {
    /// Reads an environment's action numbers, such as `[4, 4, 1]` or `441`, or else moves in any other form.
    ///
    /// ```
    /// use minpush::format::{Environment, Moves};
    ///
    /// let moves = Moves::from_actions("[1, 1]", Environment::Jumanji)?;
    /// assert_eq!(moves.replay(&"#@ $.#".parse()?)?.as_str(), "rR");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_actions(written: &str, environment: Environment) -> Result<Self, MovesError> {
        let answer = reply::answer(written)?;
        match Self::in_environment(&answer, Some(environment)) {
            Err(MovesError::ActionNumbers) => {}
            moves => return moves,
        }
        let mut letters = Vec::new();
        for action in environment.actions(words::numbers(&answer)) {
            match action.map_err(|number| MovesError::UnknownAction(number, environment))? {
                Action::Step(way) => letters.push(way.letter() as u8),
                Action::Walk(way) => return Err(MovesError::UnknownAction(5 + way as i64, environment)),
                Action::Wait => {}
            }
        }
        Self::checked(letters, None)
    }

    pub(super) fn in_environment(answer: &str, environment: Option<Environment>) -> Result<Self, MovesError> {
        if environment == Some(Environment::ReasoningGym) {
            return Self::checked(answer.bytes().filter(|byte| b"UDLR".contains(byte)).collect(), None);
        }
        Self::from_answer(answer)
    }

    fn from_answer(answer: &str) -> Result<Self, MovesError> {
        match Self::from_lurd(answer) {
            Err(_) if !is_lurd(answer) => Self::checked(words::to_lurd(answer)?, None),
            moves => moves,
        }
    }

    /// Reads the notation of SOK files alone, so that no prose passes for moves.
    pub(in crate::format) fn from_lurd(written: &str) -> Result<Self, MovesError> {
        let (mut text, mut played) = (Vec::with_capacity(written.len()), None);
        for (place, symbol) in (1..).zip(written.chars()) {
            match symbol {
                'l' | 'u' | 'r' | 'd' | 'L' | 'U' | 'R' | 'D' | '0'..='9' | '(' | ')' => {
                    text.push(symbol as u8)
                }
                '*' if played.is_none() => played = Some(runs::expanded_len(&text)?),
                '[' | ']' => return Err(MovesError::ReverseMode),
                '{' | '}' => return Err(MovesError::MultiPlayer),
                _ if symbol.is_whitespace() => {}
                _ => return Err(MovesError::UnknownSymbol(symbol, place)),
            }
        }
        Self::checked(text, played)
    }

    fn checked(text: Vec<u8>, played: Option<u64>) -> Result<Self, MovesError> {
        match runs::expanded_len(&text)? {
            count @ ..=Solution::MAX_MOVES => Ok(Self { text, count, played }),
            _ => Err(MovesError::TooLong),
        }
    }

    /// The moves as a SOK file holds them.
    pub(in crate::format) fn to_lurd(&self) -> String {
        String::from_utf8_lossy(&self.text).into_owned()
    }

    /// The number of moves.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The direction of each move.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + '_ {
        let runs = Runs::new(&self.text);
        runs.filter_map(|(letter, count)| Some((Direction::from_letter(letter.into())?, count as usize)))
            .flat_map(|(direction, count)| std::iter::repeat_n(direction, count))
    }

    /// Plays the moves on a level. Those after a `*` are left out if the level is solved there.
    pub fn replay(&self, level: &Level) -> Result<Solution, ReplayError> {
        let marked =
            self.played.and_then(|played| level.replay(self.directions().take(played as usize)).ok());
        marked.map_or_else(|| level.replay(self.directions()), Ok)
    }
}
