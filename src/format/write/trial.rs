//! A writer must not make a damaged level vanish or look whole, so it reads such a level back first.

use crate::format::entry::Entry;
use crate::format::name::Format;
use crate::format::reader::Reader;
use crate::format::text::prose::as_title;

/// Whether the text written for an invalid level holds just that, with no row turned into a note above or into moves.
pub fn is_one_invalid_level(text: &[u8], format: Format, written: &Entry) -> bool {
    let mut reader = Reader::with_format(text, format);
    let Some(Ok(entry)) = reader.next() else { return false };
    entry.level.is_err()
        && entry.title == written.title.as_deref().and_then(as_title)
        && entry.solutions.len() <= written.solutions.len()
        && reader.notes().is_empty()
        && reader.next().is_none()
}
