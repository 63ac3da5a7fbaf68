//! One search that all the copies of a lane work on.

use std::sync::Mutex;

use super::weight::Group;
use crate::search::lock;

/// The most moves that a thread takes at once. Fewer would wait more for the lock, and more would spoil the order.
const MAX_BATCH: u64 = 256;
/// A batch has one move for this many positions so far.
const POSITIONS_PER_MOVE: u64 = 64;

pub(super) struct Team<S> {
    pub(super) group: Group,
    /// There from the first copy's first slice until that copy is dropped.
    pub(super) search: Mutex<Option<S>>,
}

impl<S> Default for Team<S> {
    fn default() -> Self {
        Self { group: Group::default(), search: Mutex::new(None) }
    }
}

impl<S> Team<S> {
    /// Frees the search, without holding up the other copies meanwhile.
    pub(super) fn disband(&self) {
        let search = lock(&self.search).take();
        drop(search);
    }
}

/// How many moves a thread takes at once from a search of so many positions.
pub(super) fn batch_size(positions: u64) -> usize {
    (1 + positions / POSITIONS_PER_MOVE).min(MAX_BATCH) as usize
}
