//! The answers to the page's questions, as JSON, for both `minpush serve` and the WebAssembly module.
//!
//! `web/page/api.js` has their types. This is no part of the library's interface.

mod art;
mod collection;
mod generation;
mod limits;
mod question;
mod searches;

use serde_json::Value;

pub use art::{art, icon};
pub use collection::{Entries, entries, read, read_within};
pub use limits::Limits;
pub use searches::{Listener, reporter};

use crate::Options;
use question::Question;

/// The levels that the page starts with, unless it is given a file.
pub const SAMPLES: &str = include_str!("../../web/page/samples.sok");

/// Why a request is turned down, in words that the page shows.
pub type Refusal = String;

/// How long an answer may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// It ends by itself, soon, and within [`Request::bytes`].
    Quick,
    /// Seconds, while the user waits.
    Short,
    /// Up to an hour, with reports on the way.
    Long,
}

type Answer = dyn FnOnce(Options, &mut dyn Listener) -> Result<Value, Refusal> + Send;

/// A question that has been read and found sound.
pub struct Request {
    /// How long it may take.
    pub effort: Effort,
    /// The most memory that a quick one takes.
    pub bytes: usize,
    answer: Box<Answer>,
}

impl Request {
    /// `None` if no question has this name.
    pub fn parse(name: &str, body: &[u8], limits: Limits) -> Option<Result<Self, Refusal>> {
        type Method = fn(Question, Options, &mut dyn Listener) -> Result<Value, Refusal>;
        let (effort, method): (_, Method) = match name {
            "write" => (Effort::Quick, |question, _, _| collection::write(question)),
            "check" => (Effort::Quick, |question, options, _| Ok(question.check(options))),
            "reach" => (Effort::Quick, |question, _, _| question.reach()),
            "route" => (Effort::Quick, |question, _, _| question.route()),
            "hint" => (Effort::Short, searches::hint),
            "blame" => (Effort::Short, searches::blame),
            "solve" => (Effort::Long, searches::solve),
            "generate" => return Some(Self::wish(body, limits)),
            _ => return None,
        };
        Some(Question::parse(body, limits).map(|question| Self {
            effort,
            bytes: question.bytes(),
            answer: Box::new(move |options, listener| method(question, options, listener)),
        }))
    }

    fn wish(body: &[u8], limits: Limits) -> Result<Self, Refusal> {
        let wish: generation::Wish = serde_json::from_slice(body).map_err(|error| error.to_string())?;
        let bytes = generation::BYTES.min(limits.bytes());
        Ok(Self {
            effort: Effort::Quick,
            bytes,
            answer: Box::new(move |options, _| wish.grant(options, limits)),
        })
    }

    /// The answer, within the threads and memory of `options`.
    pub fn answer(self, options: Options, listener: &mut dyn Listener) -> Result<Value, Refusal> {
        (self.answer)(options, listener)
    }
}
