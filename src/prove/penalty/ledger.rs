//! The proof log: the penalties of each game in the order learned, with their reasons.
//!
//! Searches on several threads share what they learn through it, and a proof is trimmed from it.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::tolls::Weights;
use crate::board::{Bits, State, Way};
use crate::search::{Meter, lock};

/// Unless a certificate is wanted, a ledger keeps only its latest entries: this part of the solve's memory, and at
/// most this many bytes.
const MEMORY_DIVISOR: usize = 32;
const MAX_KEPT_BYTES: usize = 24 << 20;

/// The boxes pay at least `toll` between them, if the player starts in the region.
#[derive(Clone)]
pub(super) struct Entry<B> {
    pub(super) state: State<B>,
    pub(super) toll: u32,
    pub(super) reason: Reason<B>,
}

#[derive(Clone)]
pub(super) enum Reason<B> {
    /// Every move, or every move of this fence, costs that much by earlier entries.
    Moves(Option<B>),
    /// A deadlock rule rejects it.
    Deadlock,
}

pub(super) struct Ledger<B> {
    pub(super) way: Way,
    pub(super) weights: Weights,
    log: Mutex<Log<B>>,
    seats: AtomicUsize,
}

struct Log<B> {
    /// What each seat has written at one time, with its number. A post never changes, so it is read without the lock.
    posts: VecDeque<(Arc<Vec<Entry<B>>>, usize)>,
    dropped: usize,
    bytes: usize,
    keeps_all: bool,
    kept_bytes: usize,
}

/// One search's place at a ledger.
pub(super) struct Seat<B> {
    pub(super) ledger: Arc<Ledger<B>>,
    number: usize,
    read: usize,
    /// Learned, and not yet in the ledger.
    pub(super) unposted: Vec<Entry<B>>,
}

/// The ledgers of one solve.
pub(crate) struct Ledgers<B> {
    all: Mutex<Vec<Arc<Ledger<B>>>>,
    keep_all: bool,
    kept_bytes: usize,
}

impl<B: Bits> Ledgers<B> {
    pub(crate) fn new(keep_all: bool, memory: usize) -> Self {
        Self { all: Mutex::default(), keep_all, kept_bytes: (memory / MEMORY_DIVISOR).min(MAX_KEPT_BYTES) }
    }

    /// A penalty holds only in the game that it was learned in, so only equal games share a ledger.
    pub(super) fn seat(&self, way: Way, weights: &Weights) -> Seat<B> {
        let mut all = lock(&self.all);
        all.retain(|ledger| Arc::strong_count(ledger) > 1);
        let place = all.iter().position(|ledger| ledger.way == way && ledger.weights == *weights);
        let place = place.unwrap_or_else(|| {
            let log = Log {
                posts: VecDeque::new(),
                dropped: 0,
                bytes: 0,
                keeps_all: self.keep_all,
                kept_bytes: self.kept_bytes,
            }
            .into();
            all.push(Arc::new(Ledger { way, weights: weights.clone(), log, seats: AtomicUsize::new(0) }));
            all.len() - 1
        });
        let ledger = Arc::clone(&all[place]);
        Seat { number: ledger.seats.fetch_add(1, Relaxed), ledger, read: 0, unposted: Vec::new() }
    }

    pub(crate) fn memory(&self) -> usize {
        lock(&self.all).iter().map(|ledger| lock(&ledger.log).bytes).sum()
    }
}

fn bytes_of<B: Bits>(post: &[Entry<B>]) -> usize {
    let heap = post.first().map_or(0, |entry| entry.state.boxes.memory() - size_of::<B>());
    post.len() * (size_of::<Entry<B>>() + 3 * heap)
}

impl<B: Bits> Log<B> {
    fn keep_latest(&mut self) {
        while self.bytes > self.kept_bytes {
            self.bytes -= self.posts.pop_front().map_or(0, |(post, _)| bytes_of(&post));
            self.dropped += 1;
        }
    }
}

impl<B: Bits> Ledger<B> {
    /// All that was written so far, in order. `None` if the earliest entries are gone, so that the rest prove nothing.
    pub(super) fn posts(&self, meter: &mut Meter) -> Option<Vec<Arc<Vec<Entry<B>>>>> {
        let log = meter.lock(&self.log);
        (log.dropped == 0).then(|| log.posts.iter().map(|(post, _)| Arc::clone(post)).collect())
    }

    /// Whether it would be whole even if no certificate were wanted. A choice that rests on this is the same
    /// with a certificate and without.
    pub(super) fn is_small(&self) -> bool {
        let log = lock(&self.log);
        log.dropped == 0 && log.bytes <= log.kept_bytes
    }

    /// Memory is full: gives up the proof, if it is a large one.
    pub(super) fn shed(&self) {
        let mut log = lock(&self.log);
        log.keeps_all = false;
        log.keep_latest();
    }
}

impl<B: Bits> Seat<B> {
    /// Writes what was learned. It is then before every entry that could rest on it.
    pub(super) fn post(&mut self, meter: &mut Meter) {
        if self.unposted.is_empty() {
            return;
        }
        let post: Vec<_> = self.unposted.drain(..).collect();
        let mut log = meter.lock(&self.ledger.log);
        log.bytes += bytes_of(&post);
        log.posts.push_back((Arc::new(post), self.number));
        if !log.keeps_all {
            log.keep_latest();
        }
    }

    /// The latest of what the other seats have written since the last time.
    pub(super) fn news(&mut self, meter: &mut Meter) -> Vec<Arc<Vec<Entry<B>>>> {
        let (log, mut news, mut bytes) = (meter.lock(&self.ledger.log), Vec::new(), 0);
        let written = log.dropped + log.posts.len();
        for (post, writer) in
            log.posts.iter().rev().take(written - std::mem::replace(&mut self.read, written))
        {
            bytes += bytes_of(post);
            if bytes > log.kept_bytes {
                break;
            } else if *writer != self.number {
                news.push(Arc::clone(post));
            }
        }
        news.reverse();
        news
    }
}
