//! Requests to stop: a signal, or an output that can no longer be written.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use minpush::{Control, Progress};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::exit::Exit;

/// How long a waiting thread goes without looking for a request.
pub const POLL: Duration = Duration::from_millis(20);
/// After a signal, how long a write may block before the process ends without it.
const WRITE_GRACE: Duration = Duration::from_secs(1);
const WATCHER_STACK_BYTES: usize = 64 << 10;

/// The signals that ask a run to save its work and end, each with the status that a shell gives for it.
const SIGNALS: &[(c_int, Exit)] = &[
    (SIGINT, Exit::Interrupted),
    (SIGTERM, Exit::Terminated),
    #[cfg(unix)]
    (libc::SIGHUP, Exit::HungUp),
    #[cfg(unix)]
    (libc::SIGXCPU, Exit::OutOfCpuTime),
];

/// One more than the last signal's place in [`SIGNALS`].
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static ABANDONED: AtomicBool = AtomicBool::new(false);
static WRITES_BEGUN: AtomicUsize = AtomicUsize::new(0);
static WRITES_ENDED: AtomicUsize = AtomicUsize::new(0);

/// From now on the signals are requests, and no longer end the process.
pub fn catch_signals() {
    for (place, &(signal, _)) in SIGNALS.iter().enumerate() {
        if !is_under_nohup(signal) {
            // If this fails, the signal ends the process as before.
            drop(signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), place + 1));
        }
    }
}

/// Makes a write past `ulimit -f` an error, where it would dump core.
pub fn catch_file_size_limit() {
    #[cfg(unix)]
    drop(signal_hook::flag::register(libc::SIGXFSZ, Arc::default()));
}

#[cfg(unix)]
fn is_under_nohup(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        signal == libc::SIGHUP && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_under_nohup(_signal: c_int) -> bool {
    false
}

/// Runs a write that a reader may block, where [`watch_output`] can see it.
pub fn while_writing<T>(write: impl FnOnce() -> T) -> T {
    WRITES_BEGUN.fetch_add(1, Relaxed);
    let result = write();
    WRITES_ENDED.fetch_add(1, Relaxed);
    result
}

/// Ends the process if a write stays blocked after a signal. If the results go to standard output, also stops
/// the run as soon as their reader has gone.
pub fn watch_output(is_standard_output: bool) {
    let watch = move || {
        let (mut ended, mut blocked_since) = (0, Instant::now());
        loop {
            thread::sleep(POLL);
            if is_standard_output && has_reader_gone() {
                abandon();
            }
            let ended_before = std::mem::replace(&mut ended, WRITES_ENDED.load(Relaxed));
            match signal_exit().filter(|_| ended == ended_before && WRITES_BEGUN.load(Relaxed) != ended) {
                None => blocked_since = Instant::now(),
                Some(exit) if blocked_since.elapsed() > WRITE_GRACE => std::process::exit(exit as i32),
                Some(_) => {}
            }
        }
    };
    // Without the thread, a run stops at its next write.
    drop(thread::Builder::new().stack_size(WATCHER_STACK_BYTES).spawn(watch));
}

#[cfg(unix)]
fn has_reader_gone() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let out = std::io::stdout();
    let mut watched = [PollFd::new(&out, PollFlags::OUT)];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(not(unix))]
fn has_reader_gone() -> bool {
    false
}

pub fn abandon() {
    ABANDONED.store(true, Relaxed);
}

/// The exit status for the signal that came, if one did.
pub fn signal_exit() -> Option<Exit> {
    SIGNAL.load(Relaxed).checked_sub(1).map(|place| SIGNALS[place].1)
}

pub fn is_interrupted() -> bool {
    signal_exit().is_some()
}

pub fn is_abandoned() -> bool {
    ABANDONED.load(Relaxed)
}

pub fn is_requested() -> bool {
    is_interrupted() || is_abandoned()
}

/// Cancels a search once a stop is requested.
pub fn observer(_: &Progress<'_>) -> Control {
    if is_requested() { Control::Cancel } else { Control::Continue }
}
