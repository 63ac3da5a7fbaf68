//! What searches share.

mod booking;
mod buckets;
mod gap;
mod lane;
mod meter;
mod objective;
mod pace;
mod pool;
mod rng;
mod routine;
mod selection;
mod store;
pub(crate) mod work;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use booking::Booking;
pub(crate) use buckets::Buckets;
pub(crate) use gap::{Gap, Route};
pub(crate) use lane::{Finder, Lane, Proof, Prover, USUAL_SHARE};
pub(crate) use meter::Meter;
pub use objective::Objective;
pub(crate) use pace::Pace;
pub use pool::Pool;
pub(crate) use rng::Rng;
pub(crate) use routine::{Clock, Routine, pause, poll};
pub(crate) use selection::Selection;
pub(crate) use store::{Id, Store};

/// Locks despite poison: the panic behind it ends the solve anyway, and should be the one reported.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A stable sort, compiled once. A copy for each caller and each width would cost seconds of every build.
#[inline(never)]
pub(crate) fn sort_numbers(numbers: &mut [usize], key: &dyn Fn(usize) -> [u32; 4]) {
    numbers.sort_by_cached_key(|&number| key(number));
}
