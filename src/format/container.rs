//! The containers that a text may be. JSON is not among them, as its strings are such texts.

use super::entry::Entry;
use super::grid::Alphabet;
use super::judge::{hdu, leetcode, poj};
use super::name::Format;
use super::text::Text;
use super::{slc, sok};

pub enum Container {
    Sok(Box<sok::collection::Collection>),
    Slc(Box<slc::Collection>),
    Hdu(Box<hdu::Cases>),
    Poj(poj::Mazes),
    LeetCode(Box<leetcode::Grids>),
}

impl Container {
    pub fn new(input: &mut Text<'_>, format: Format, given: &Alphabet) -> Self {
        match format {
            Format::Slc => Self::Slc(slc::Collection::new(given.clone())),
            Format::Hdu => Self::Hdu(hdu::Cases::new(input)),
            Format::Poj => Self::Poj(poj::Mazes::default()),
            Format::LeetCode => Self::LeetCode(Box::default()),
            _ => Self::Sok(sok::collection::Collection::new(given.for_format(format))),
        }
    }

    #[inline]
    pub fn next(&mut self, input: &mut Text<'_>) -> Option<Entry> {
        match self {
            Self::Sok(collection) => collection.next(input),
            Self::Slc(collection) => collection.next(input),
            Self::Hdu(cases) => Some(cases.next(input)?.finish(1)),
            Self::Poj(mazes) => mazes.next(input),
            Self::LeetCode(grids) => grids.next(input),
        }
    }

    /// The notes on the whole collection.
    pub fn header(&self) -> &[String] {
        match self {
            Self::Sok(collection) => &collection.header,
            Self::Slc(collection) => &collection.header,
            _ => &[],
        }
    }
}
