//! A solve that a game runs a frame at a time.

use std::time::Duration;

use minpush::Objective;
use minpush::batch::JobResult;
use minpush::format::Entry;
use minpush::report::{self, Start};

use crate::boundary::{Code, Error, bad_input, free, give, guard, needed, null_argument};
use crate::level::Level;
use crate::options::{Asked, Options, Token};
use crate::solve::Report;

/// A solve that runs only during its steps. One thread at a time may use it.
pub struct Search {
    entry: Entry,
    objective: Objective,
    start: Start,
    token: Token,
    state: State,
}

enum State {
    Running(Box<minpush::Search>),
    Ended(Box<report::Report>),
    /// A step panicked.
    Broken,
}

fn broken() -> Error {
    Error(Code::InternalFault, "internal fault: an earlier step of this search failed".to_owned())
}

impl Search {
    fn so_far(&self, search: &minpush::Search) -> report::Report {
        report::Report::so_far(&self.entry, self.objective, &self.start, &search.progress())
    }

    /// Returns whether the search has ended.
    fn step(&mut self, budget: Duration) -> Result<bool, Error> {
        self.state = match std::mem::replace(&mut self.state, State::Broken) {
            State::Running(search) if self.token.is_cancelled() => State::Ended(self.so_far(&search).into()),
            State::Running(mut search) => match search.step(budget).cloned().map(JobResult::Done) {
                Some(result) => {
                    State::Ended(report::Report::new(&self.entry, self.objective, &self.start, result).into())
                }
                None => State::Running(search),
            },
            State::Ended(report) => State::Ended(report),
            State::Broken => return Err(broken()),
        };
        Ok(matches!(self.state, State::Ended(_)))
    }
}

/// Prepares a search, which keeps its own copy of the level and the options.
///
/// The time limit counts only the time spent searching. `threads` and `certificate` are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_search_new(
    level: *const Level,
    options: *const Options,
    out: *mut *mut Search,
) -> Code {
    // SAFETY: the crate's contract.
    unsafe {
        give(out, || {
            let level = needed(level, "level")?;
            let (options, start, token) = Asked::read(options, level.board())?.for_solve()?;
            let state = State::Running(minpush::Search::new(level.board().clone(), &options).into());
            Ok(Search { entry: level.0.clone(), objective: options.minimize, start, token, state })
        })
    }
}

/// Searches for about so many seconds, and sets `done` to whether the search has ended. A failure ends it too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_search_step(search: *mut Search, seconds: f64, done: *mut bool) -> Code {
    guard(|| {
        if done.is_null() {
            return Err(null_argument("done"));
        }
        // SAFETY: the crate's contract. `done` is never read, so it need not be initialised.
        unsafe {
            done.write(true);
            let search = search.as_mut().ok_or_else(|| null_argument("search"))?;
            let budget = match seconds {
                0.0.. => Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
                _ => return Err(bad_input(format!("seconds is {seconds}, but must be at least 0"))),
            };
            done.write(search.step(budget)?);
        }
        Ok(())
    })
}

/// Gives the result, or before the end the one that the search would have if it were cancelled now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_search_report(search: *const Search, out: *mut *mut Report) -> Code {
    // SAFETY: the crate's contract.
    unsafe {
        give(out, || {
            let search = needed(search, "search")?;
            match &search.state {
                State::Running(running) => Report::of(&search.so_far(running)),
                State::Ended(report) => Report::of(report),
                State::Broken => Err(broken()),
            }
        })
    }
}

/// Frees a search, which cancels it if it has not ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_search_free(search: *mut Search) {
    // SAFETY: the crate's contract.
    unsafe { free(search) }
}
