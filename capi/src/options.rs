//! Limits, and cancelling.

use std::ffi::c_char;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use minpush::report::{MAX_PLAYED, Settings, Start, Verdict};
use minpush::{Control, Progress};

use crate::boundary::{Code, Error, bad_input, free, give, guard, needed, optional_text};

/// What to search for, and for how long. A field of 0 or null takes the default, as do null options.
#[repr(C)]
pub struct Options {
    /// "pushes", the default; "moves", "pushes,moves" or "moves,pushes"; or "none" for the first solution.
    pub minimize: *const c_char,
    /// Seconds, or INFINITY. The default is 10, or 1 for a hint, or none if there is a work limit.
    pub time_limit: f64,
    /// Counted work, a unit being about a nanosecond. On one thread it gives the same result on any machine.
    pub work_limit: u64,
    /// Bytes that the search may hold. The default is 1 GiB.
    pub memory_limit: u64,
    /// Other tie-breaks, so that a second run finds other solutions.
    pub seed: u64,
    /// A solution to start from. The result is never worse.
    pub solution: *const c_char,
    /// Ends the search once it is cancelled.
    pub token: *const Token,
    /// The caller's included. The default is 1.
    pub threads: u32,
    /// Whether to make a certificate.
    pub certificate: bool,
}

/// Lets any thread cancel the searches that were given it.
#[derive(Clone, Default)]
pub struct Token(Arc<AtomicBool>);

impl Token {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn observer(&self) -> impl FnMut(&Progress<'_>) -> Control {
        |_| if self.is_cancelled() { Control::Cancel } else { Control::Continue }
    }
}

/// Options that have been read.
#[derive(Default)]
pub(crate) struct Asked {
    pub(crate) settings: Settings,
    /// The verdict on the given solution.
    pub(crate) given: Option<Verdict>,
    pub(crate) token: Token,
}

impl Asked {
    pub(crate) unsafe fn read(options: *const Options, level: &minpush::Level) -> Result<Self, Error> {
        // SAFETY: the crate's contract, which holds for the pointers inside the options too.
        let Some(options) = (unsafe { options.as_ref() }) else { return Ok(Self::default()) };
        let (minimize, solution, token) = unsafe {
            let minimize = optional_text(options.minimize, "minimize")?;
            (minimize, optional_text(options.solution, "solution")?, options.token.as_ref())
        };
        let set = |value: u64| (value != 0).then_some(value);
        let size = |value: u64| set(value).map(|value| value.try_into().unwrap_or(usize::MAX));
        let mut settings = Settings::default();
        settings.minimize = minimize.map(str::parse).transpose().map_err(bad_input)?;
        settings.time_limit = (options.time_limit != 0.0).then_some(options.time_limit);
        (settings.work_limit, settings.seed) = (set(options.work_limit), set(options.seed));
        (settings.memory_limit, settings.threads) =
            (size(options.memory_limit), size(options.threads.into()));
        settings.certificate = options.certificate;
        let given = solution.map(|moves| Verdict::of_text(level, moves, MAX_PLAYED));
        Ok(Self { settings, given, token: token.cloned().unwrap_or_default() })
    }

    /// What a solve needs, whether it runs at once or by steps.
    pub(crate) fn for_solve(self) -> Result<(minpush::Options, Start, Token), Error> {
        let options = self.settings.for_solve().map_err(bad_input)?;
        Ok((options, Start::given(self.given).map_err(bad_input)?, self.token))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_token_new(out: *mut *mut Token) -> Code {
    // SAFETY: the crate's contract.
    unsafe { give(out, || Ok(Token::default())) }
}

/// Ends the token's searches, now and later. Each gives its best solution and bound so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_token_cancel(token: *const Token) -> Code {
    // SAFETY: the crate's contract.
    guard(|| unsafe { needed(token, "token") }.map(|token| token.0.store(true, Ordering::Relaxed)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_token_free(token: *mut Token) {
    // SAFETY: the crate's contract.
    unsafe { free(token) }
}
