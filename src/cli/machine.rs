//! The threads and memory that a command works with, and the allocator that keeps to them.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::num::NonZeroUsize;

use minpush::report::Settings;

use crate::allowance;
use crate::exit::Exit;

/// What the process needs besides its searches and its window of levels: code, buffers and the reader.
const PROCESS_BYTES: usize = 8 << 20;
/// What a thread usually has in use besides its lanes: its stack and its allocator's slack.
const THREAD_BYTES: usize = 1 << 20;
const WINDOW_SHARE: usize = 8;

/// What is left for searches, of what the flags ask and the machine allows.
#[derive(Clone, Copy)]
pub struct Budget {
    pub threads: usize,
    pub memory: usize,
}

impl Budget {
    /// Call it before any thread starts: it also sets up the allocator.
    pub fn new(memory: Option<usize>, threads: Option<NonZeroUsize>) -> Self {
        let memory = allowance::memory(memory);
        let threads =
            allowance::threads(threads.unwrap_or_else(cores).get().min(Settings::MAX_THREADS), memory);
        fit_allocator(memory, threads);
        Self {
            threads,
            memory: memory.saturating_sub(PROCESS_BYTES + threads * THREAD_BYTES).max(memory / 4),
        }
    }

    /// The bytes for items on their way to the workers, and for results on their way back.
    pub fn window(self) -> usize {
        self.memory / WINDOW_SHARE
    }

    /// What each of so many workers has, besides the [window](Self::window).
    pub fn share(self, workers: usize) -> Self {
        Self { threads: (self.threads / workers).max(1), memory: (self.memory - self.window()) / workers }
    }

    /// The longest solution that is held as text. A longer one is only counted.
    pub fn max_moves(self) -> u64 {
        /// It is held as it was given, as it was replayed, and on its way out.
        const COPIES: usize = 4;
        (self.memory / COPIES) as u64
    }
}

pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Under a tight limit, makes the allocator hand freed memory back. Left alone, glibc keeps a heap for each
/// thread, and a process under a limit of 64M was measured at 140 MB; with this it stays under 65. A heap has a
/// lock, so there are as many as the limit has room for.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn fit_allocator(memory_limit: usize, threads: usize) {
    const ROOMY_BYTES_PER_THREAD: usize = 256 << 20;
    const OWN_MAPPING_BYTES: i32 = 32 << 10;
    if memory_limit / threads.max(1) < ROOMY_BYTES_PER_THREAD {
        // SAFETY: `mallopt` takes no pointers, and this runs before the search starts any thread.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, OWN_MAPPING_BYTES);
            libc::mallopt(libc::M_ARENA_MAX, (memory_limit / ROOMY_BYTES_PER_THREAD).max(1) as i32);
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn fit_allocator(_memory_limit: usize, _threads: usize) {}

/// The system's allocator, except that a refusal ends the process with a message and not an abort.
struct ExitWhenFull;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

// SAFETY: every call goes to `System` with the same arguments, and nothing here allocates or unwinds.
unsafe impl GlobalAlloc for ExitWhenFull {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        drop(
            io::stderr().write_all(b"minpush: out of memory: the system allows less than this input needs\n"),
        );
        std::process::exit(Exit::BadInput as i32);
    }
    block
}
