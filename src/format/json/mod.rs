//! JSON and JSON Lines, read as a stream: events, then records, then a level for each.

pub(super) mod collection;
pub(crate) mod events;
mod record;
mod walk;
