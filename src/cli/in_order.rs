//! Work on several threads whose results are taken in the order of the input.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, mpsc};
use std::{io, panic, thread};

use crate::stop;

/// How many items may wait behind a slow one, for each thread.
const AHEAD: usize = 64;

/// Items are made on this thread. An error from `take` ends the run, and [`stop::observer`] cancels the work in hand.
///
/// `weigh` gives the bytes that an item and its result hold. No item is made while those that have not been
/// taken weigh more than `window`.
pub fn map_within<T: Send, R: Send>(
    items: impl Iterator<Item = T>,
    threads: usize,
    window: usize,
    weigh: impl Fn(&T) -> usize,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> io::Result<()> + Send,
) -> io::Result<()> {
    let (jobs, queue) = mpsc::channel::<(T, mpsc::SyncSender<R>)>();
    let (promises, order) = mpsc::channel::<mpsc::Receiver<R>>();
    let (receipts, taken) = mpsc::channel();
    let work = &work;
    thread::scope(|scope| {
        // Only the workers hold the queue, so that nobody waits on it if they panic.
        for queue in std::iter::repeat_n(Arc::new(Mutex::new(queue)), threads) {
            let next = move || queue.lock().ok()?.recv().ok().filter(|_| !stop::is_abandoned());
            scope.spawn(move || {
                std::iter::from_fn(next).for_each(|(item, reply)| drop(reply.send(work(item))))
            });
        }
        let taker = scope.spawn(move || {
            let mut results = order.into_iter().map_while(|promise| promise.recv().ok());
            let take = |result| take(result).map(|()| receipts.send(()).unwrap_or_default());
            results.try_for_each(take).inspect_err(|_| stop::abandon())
        });
        let (mut weights, mut bytes) = (VecDeque::new(), 0);
        for item in items {
            let (weight, (reply, promise)) = (weigh(&item), mpsc::sync_channel(1));
            weights.push_back(weight);
            bytes += weight;
            if promises.send(promise).is_err() || jobs.send((item, reply)).is_err() {
                break;
            }
            while (bytes > window || weights.len() > AHEAD * threads) && taken.recv().is_ok() {
                bytes -= weights.pop_front().unwrap_or_default();
            }
        }
        drop((jobs, promises));
        taker.join().unwrap_or_else(|fault| panic::resume_unwind(fault))
    })
}
