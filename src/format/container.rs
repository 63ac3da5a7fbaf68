//! The containers that a text may be. JSON is not among them, as its strings are such texts.

use std::io;

use super::entry::{Entry, ReadError};
use super::grid::alphabet::Alphabet;
use super::judge::{hdu, leetcode, poj};
use super::name::Format;
use super::text::input::Text;
use super::{slc, sok};

pub(super) enum Container {
    Sok(Box<sok::collection::Collection>),
    Slc(Box<slc::Collection>),
    Hdu(hdu::Cases),
    Poj(poj::Mazes),
    LeetCode(Box<leetcode::Grids>),
}

impl Container {
    pub(super) fn new(input: &mut Text<'_>, format: Format, given: &Alphabet) -> io::Result<Self> {
        Ok(match format {
            Format::Slc => Self::Slc(slc::Collection::new(given.clone())),
            Format::Hdu => Self::Hdu(hdu::Cases::new(input)?),
            Format::Poj => Self::Poj(poj::Mazes::default()),
            Format::LeetCode => Self::LeetCode(Box::default()),
            _ => Self::Sok(sok::collection::Collection::new(given.for_format(format))),
        })
    }

    #[inline]
    pub(super) fn next(&mut self, input: &mut Text<'_>) -> Result<Option<Entry>, ReadError> {
        match self {
            Self::Sok(collection) => collection.next(input),
            Self::Slc(collection) => collection.next(input),
            Self::Hdu(cases) => Ok(cases.next(input)?),
            Self::Poj(mazes) => mazes.next(input),
            Self::LeetCode(grids) => grids.next(input),
        }
    }

    /// The notes on the whole collection.
    pub(super) fn header(&self) -> &[String] {
        match self {
            Self::Sok(collection) => &collection.header,
            Self::Slc(collection) => &collection.header,
            _ => &[],
        }
    }
}
