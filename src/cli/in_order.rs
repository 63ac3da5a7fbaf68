//! Work on several threads whose results are taken in the order of the input.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, mpsc};
use std::{io, panic, thread};

use crate::stop;

/// How many items may wait behind a slow one, for each thread.
const AHEAD: usize = 64;

/// The work on an item, which gives the taking of its result.
type Job<'a> = Box<dyn FnOnce() -> Taking<'a> + Send + 'a>;
type Taking<'a> = Box<dyn FnOnce() -> io::Result<()> + Send + 'a>;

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
    take: impl FnMut(R) -> io::Result<()> + Send,
) -> io::Result<()> {
    let (work, take) = (&work, &Mutex::new(take));
    let job = |item| -> Job {
        Box::new(move || {
            let result = work(item);
            Box::new(move || take.lock().expect("only one thread takes")(result))
        })
    };
    run(&mut items.map(|item| (weigh(&item), job(item))), threads, window)
}

/// Not generic, since each kind of channel takes a second to compile.
fn run<'a>(
    items: &mut dyn Iterator<Item = (usize, Job<'a>)>,
    threads: usize,
    window: usize,
) -> io::Result<()> {
    let (jobs, queue) = mpsc::channel::<(Job, mpsc::SyncSender<Taking>)>();
    let (promises, order) = mpsc::channel::<mpsc::Receiver<Taking>>();
    let (receipts, taken) = mpsc::channel();
    thread::scope(|scope| {
        // Only the workers hold the queue, so that nobody waits on it if they panic.
        for queue in std::iter::repeat_n(Arc::new(Mutex::new(queue)), threads) {
            let next = move || queue.lock().ok()?.recv().ok().filter(|_| !stop::is_abandoned());
            scope.spawn(move || std::iter::from_fn(next).for_each(|(job, reply)| drop(reply.send(job()))));
        }
        let taker = scope.spawn(move || {
            let mut results = order.into_iter().map_while(|promise| promise.recv().ok());
            let take = |taking: Taking| taking().map(|()| receipts.send(()).unwrap_or_default());
            results.try_for_each(take).inspect_err(|_| stop::abandon())
        });
        let (mut weights, mut bytes) = (VecDeque::new(), 0);
        for (weight, job) in items {
            let (reply, promise) = mpsc::sync_channel(1);
            weights.push_back(weight);
            bytes += weight;
            if promises.send(promise).is_err() || jobs.send((job, reply)).is_err() {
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
