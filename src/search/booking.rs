//! Memory that work outside a scheduler holds in a pool.

use std::cell::Cell;

use super::Pool;

/// A member of a pool for as long as it lives.
pub(crate) struct Booking {
    pool: Pool,
    bytes: Cell<usize>,
}

impl Booking {
    pub(crate) fn new(pool: Pool) -> Self {
        pool.join();
        Self { pool, bytes: Cell::new(0) }
    }

    /// Books `bytes` in all. If the pool cannot give that much, it books nothing and says so.
    pub(crate) fn fits(&self, bytes: usize) -> bool {
        self.pool.rebook(self.bytes.replace(bytes), bytes);
        let fits = !self.pool.is_overdrawn(bytes);
        if !fits {
            self.pool.release(self.bytes.take());
        }
        fits
    }

    /// What is left of its equal part.
    pub(crate) fn spare(&self) -> usize {
        self.pool.equal_part().saturating_sub(self.bytes.get())
    }
}

impl Drop for Booking {
    fn drop(&mut self) {
        self.pool.release(self.bytes.get());
        self.pool.leave();
    }
}
