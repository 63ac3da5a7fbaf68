//! Lines of JSON that cannot steer a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::terminal::is_steering;

/// Writes a value and a line feed.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Inert))?;
    out.write_all(b"\n")
}

/// JSON itself escapes only the control characters below the space.
struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().max() < Some(0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|symbol| match is_steering(symbol) {
            true => write!(out, "\\u{:04x}", u32::from(symbol)),
            false => write!(out, "{symbol}"),
        })
    }
}
