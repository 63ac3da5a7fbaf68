//! Words for people: messages on standard error, and text from files made safe to print.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use minpush::format::{Entry, Problem};
pub use minpush::picture::words::counted;

use crate::exit::{Exit, Failure};
use crate::{progress, stop};

/// Text with its control characters spelled out, so that a title cannot steer the terminal.
pub struct Inert<T>(pub T);

impl<T: Display> Display for Inert<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|symbol| match is_steering(symbol) {
            true => symbol.escape_default().fmt(f),
            false => f.write_char(symbol),
        })
    }
}

/// Whether a character is a control character, or changes the direction of the text.
pub fn is_steering(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `Level 3 (Title)`.
pub struct Label<'a>(pub &'a Entry);

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.0.number.to_string();
        write!(f, "Level {number}")?;
        match &self.0.title {
            Some(title) if title.strip_prefix("Level ").unwrap_or(title) != number => {
                write!(f, " ({})", Inert(title))
            }
            _ => Ok(()),
        }
    }
}

pub fn complain(message: impl Display) {
    // If standard error is closed there is nobody left to tell.
    let line = format!("minpush: {}\n", Inert(message));
    drop(stop::while_writing(|| progress::aside(line.as_bytes(), |line| io::stderr().write_all(line))));
}

impl Failure {
    pub fn report(self) -> Exit {
        match self {
            Self::Message(message) => {
                complain(message);
                Exit::BadInput
            }
            Self::ClosedPipe => Exit::Success,
        }
    }
}

pub fn complain_of(file: &str, entry: &Entry, problem: &Problem) {
    complain(format_args!(
        "{file}: line {}: level {} is invalid: {}",
        problem.line, entry.number, problem.cause
    ));
}

pub fn warn_of(file: &str, entry: &Entry, line: u64, cause: &str) {
    complain(format_args!("{file}: line {line}: warning on level {}: {cause}", entry.number));
}

pub fn report_warnings(file: &str, entry: &Entry) {
    entry.warnings.iter().for_each(|warning| warn_of(file, entry, warning.line, &warning.cause));
}

/// Reports what the reader found wrong with a level.
pub fn report_problems(file: &str, entry: &Entry) {
    report_warnings(file, entry);
    if let Err(problem) = &entry.level {
        complain_of(file, entry, problem);
    }
}
