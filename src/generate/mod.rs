//! Makes solvable levels with proved least pushes and least moves, and one-box cases that expose wrong programs.
//!
//! ```
//! use minpush::generate::{Generator, Request};
//!
//! let mut request = Request::default();
//! (request.width, request.height, request.boxes) = (8, 8, 2);
//! request.moves = 40..=60;
//! for made in Generator::new(&request)?.take(3) {
//!     let made = made?;
//!     assert!(made.least_moves.is_some_and(|moves| request.moves.contains(&moves)));
//!     println!("{}", made.level);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempts;
mod carve;
mod change;
mod climb;
mod distances;
mod draft;
mod edit;
mod generated;
mod proofs;
mod request;
mod room;
mod scramble;
mod survey;
#[cfg(test)]
mod tests;
mod trap;
mod tricky;
#[cfg(test)]
mod wrong_programs;

use std::collections::HashSet;
use std::fmt;

pub use change::Change;
pub use generated::Generated;
pub use request::{BadRequest, Request, Style};
pub use trap::Trap;

use crate::level::Level;
use attempts::{Attempts, Climber, Highest, dice};

/// How many times the mean work of a level is added to the work limit.
const BAD_LUCK: u64 = 20;

/// An endless iterator of levels with different ids. It yields an error each time that it gives up.
pub struct Generator {
    request: Request,
    attempts: Attempts,
    taken_ids: HashSet<u64>,
    excluded_rooms: HashSet<u64>,
    is_editing: bool,
    made: u64,
    work_on_made: u64,
    since_last: Shortfall,
}

/// The work limit passed without a new level. It prints as what was seen instead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shortfall {
    highest: Highest,
    miss: Option<u64>,
    repeats: u64,
    trap: Option<Trap>,
    is_editing: bool,
    is_tight: bool,
    work: u64,
}

impl Generator {
    /// Checks the request, and starts the threads if it asks for several. Dropping the generator stops them.
    pub fn new(request: &Request) -> Result<Self, BadRequest> {
        request.check()?;
        Ok(Self {
            request: request.clone(),
            attempts: Attempts::new(request, &climber),
            taken_ids: HashSet::new(),
            excluded_rooms: HashSet::new(),
            is_editing: false,
            made: 0,
            work_on_made: 0,
            since_last: Shortfall::default(),
        })
    }

    /// Makes no level with this one's walls and goals, however they are turned or mirrored.
    pub fn exclude(&mut self, level: &Level) {
        self.excluded_rooms.insert(level.room_id());
    }

    /// From now on makes levels by small [`Change`]s to this one, until it lies in the request's bands.
    ///
    /// If it lies there already, it comes first, unchanged. The request's size, boxes and style play no part.
    pub fn edit(&mut self, level: &Level) -> Result<(), BadRequest> {
        if level.width() * level.height() > edit::MAX_CELLS {
            return Err(BadRequest(format!(
                "the level is past the limit of {} cells for editing",
                edit::MAX_CELLS
            )));
        }
        self.request.tricky = false;
        self.attempts = Attempts::new(&self.request, &|request| edit::climber(request, level));
        (self.is_editing, self.made, self.work_on_made) = (true, 0, 0);
        (self.taken_ids, self.since_last) = Default::default();
        Ok(())
    }

    /// The next level, or `None` once `go_on`, which is asked often, says false.
    ///
    /// Stopping and calling again does not change the levels.
    pub fn next_while(&mut self, mut go_on: impl FnMut() -> bool) -> Option<Result<Generated, Shortfall>> {
        let trap = self.request.tricky.then(|| Trap::at(self.made));
        let limit = self.request.work_limit.saturating_add(BAD_LUCK * (self.work_on_made / self.made.max(1)));
        let since = &mut self.since_last;
        while since.work <= limit {
            let attempt = self.attempts.next(&mut go_on)?;
            since.work += attempt.work;
            since.highest.pushes = since.highest.pushes.max(attempt.highest.pushes);
            since.highest.moves = since.highest.moves.max(attempt.highest.moves);
            since.miss = since.miss.into_iter().chain(attempt.miss).min();
            let Some(found) = attempt.found.filter(|found| found.trap == trap) else { continue };
            let rooms = &self.excluded_rooms;
            if (rooms.is_empty() || !rooms.contains(&found.level.room_id()))
                && self.taken_ids.insert(found.id)
            {
                self.made += 1;
                self.work_on_made += std::mem::take(since).work;
                return Some(Ok(found));
            }
            since.repeats += 1;
        }
        let (is_editing, is_tight) =
            (self.is_editing, !self.is_editing && self.request.style == Style::Tight);
        Some(Err(Shortfall { trap, is_editing, is_tight, ..std::mem::take(since) }))
    }
}

/// Each attempt draws one of the request's sizes, and uses the method that suits it.
fn climber(request: &Request) -> Climber {
    let of_size = |request: &Request| match request.is_for_exhaustive_search() {
        true => climb::climber(request),
        false => scramble::climber(request),
    };
    let sizes = request.by_size();
    match &sizes[..] {
        [only] => of_size(only),
        _ => Box::new(move |number, go_on| {
            of_size(&sizes[dice(&sizes[0], !number).below(sizes.len())])(number, go_on)
        }),
    }
}

impl Iterator for Generator {
    type Item = Result<Generated, Shortfall>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_while(|| true)
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("request", &self.request).finish_non_exhaustive()
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.trap {
            Some(trap) => write!(f, "no new `{trap}` case within the work limit: ")?,
            None => write!(f, "no new level within the work limit: ")?,
        }
        match (self.repeats, self.highest.pushes, self.highest.moves) {
            (1.., ..) => {
                let advice = if self.is_tight { "; the open style has many more" } else { "" };
                write!(f, "all that were found had been made before or excluded{advice}")
            }
            _ if self.is_editing => match self.miss {
                Some(miss) => write!(f, "the nearest edit missed the band by {miss}"),
                None => write!(f, "the solver proved no solution best, for the level or any edit of it"),
            },
            (_, 0, 0) => write!(f, "no room had a position in reach with every box off the goals"),
            (_, pushes, 0) => write!(f, "the highest seen was {pushes} least pushes"),
            (_, 0, moves) => write!(f, "the highest seen was {moves} least moves"),
            (_, pushes, moves) => {
                write!(f, "the highest seen were {pushes} least pushes and {moves} least moves")
            }
        }
    }
}

impl std::error::Error for Shortfall {}
