//! Coroutines: a search that is written as plain nested loops, and still runs a slice at a time. It is held as a future
//! that pauses between slices. No runtime is involved.

use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use super::{Meter, lock};

/// Between a routine and whoever runs it.
struct Link<M> {
    allowed: u64,
    spent: u64,
    nodes: u64,
    memory: usize,
    message: Option<M>,
}

/// A routine that sends messages of type `M`.
pub(crate) struct Routine<'a, M> {
    /// `None` once it has ended.
    task: Option<Pin<Box<dyn Future<Output = ()> + Send + 'a>>>,
    link: Arc<Mutex<Link<M>>>,
}

/// A routine's own count of its work.
pub(crate) struct Clock<M> {
    link: Arc<Mutex<Link<M>>>,
    allowed: u64,
    spent: u64,
    nodes: u64,
    pub(crate) memory: usize,
}

impl<'a, M> Routine<'a, M> {
    pub(crate) fn new<F: Future<Output = ()> + Send + 'a>(task: impl FnOnce(Clock<M>) -> F) -> Self {
        let link = Arc::new(Mutex::new(Link { allowed: 0, spent: 0, nodes: 0, memory: 0, message: None }));
        let clock = Clock { link: Arc::clone(&link), allowed: 0, spent: 0, nodes: 0, memory: 0 };
        Self { task: Some(Box::pin(task(clock))), link }
    }

    /// Runs until the slice is over, or it has a message, or it ends.
    pub(crate) fn run(&mut self, meter: &mut Meter) -> Option<M> {
        while let Some(task) = &mut self.task
            && !meter.slice_over()
        {
            // It cannot see the clock, so it comes back as often as a meter looks.
            lock(&self.link).allowed = meter.slice_left().min(Meter::POLL_INTERVAL);
            if poll(task.as_mut()).is_some() {
                self.task = None;
            }
            let mut link = lock(&self.link);
            meter.spend(std::mem::take(&mut link.spent));
            meter.nodes += std::mem::take(&mut link.nodes);
            if link.message.is_some() {
                return link.message.take();
            }
        }
        None
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.task.is_none()
    }

    pub(crate) fn memory(&self) -> usize {
        self.task.as_ref().map_or(0, |_| lock(&self.link).memory)
    }
}

impl<M> Clock<M> {
    pub(crate) fn spend(&mut self, work: u64) {
        self.spent += work;
    }

    /// Does a short piece of work on a meter whose slice is what is left of the routine's.
    pub(crate) fn metered<T>(&mut self, piece: impl FnOnce(&mut Meter) -> T) -> T {
        let mut never = || false;
        let mut meter = Meter::new(&mut never);
        meter.begin_slice(self.allowed.saturating_sub(self.spent).max(1));
        let result = piece(&mut meter);
        (self.spent, self.nodes) = (self.spent + meter.spent(), self.nodes + meter.nodes);
        result
    }

    pub(crate) fn is_due(&self) -> bool {
        self.spent >= self.allowed
    }

    /// Pauses if the slice is over.
    pub(crate) async fn tick(&mut self) {
        if self.is_due() {
            self.hand_over(None).await;
        }
    }

    pub(crate) async fn send(&mut self, message: M) {
        self.hand_over(Some(message)).await;
    }

    async fn hand_over(&mut self, message: Option<M>) {
        let (spent, nodes) = (std::mem::take(&mut self.spent), std::mem::take(&mut self.nodes));
        *lock(&self.link) = Link { allowed: 0, spent, nodes, memory: self.memory, message };
        pause().await;
        self.allowed = lock(&self.link).allowed;
    }
}

/// Runs a future until it pauses or ends.
pub(crate) fn poll<T>(task: Pin<&mut (dyn Future<Output = T> + Send + '_)>) -> Option<T> {
    match task.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Returns to [`poll`].
pub(crate) fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    std::future::poll_fn(move |_| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
}
