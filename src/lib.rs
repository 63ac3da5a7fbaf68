//! A Sokoban solver that proves the least number of pushes.
//!
//! Parse a level, solve it with options, watch the two bounds close, and cancel when you have seen enough:
//!
//! ```
//! use std::time::Duration;
//! use minpush::{Control, Level, Objective, Options, Progress, Status};
//!
//! let rows = [
//!     "#########",
//!     "#.. #   #",
//!     "#.    $ #",
//!     "## ##$  #",
//!     "#  $    #",
//!     "#   # @##",
//!     "########",
//! ];
//! let level: Level = rows.join("\n").parse()?;
//!
//! let mut options = Options::default();
//! options.minimize = Objective::PushesThenMoves;
//! options.time_limit = None;
//!
//! let outcome = minpush::solve(&level, &options, |progress: &Progress<'_>| {
//!     if progress.improved {
//!         let best = progress.best.map(|solution| solution.pushes());
//!         println!("at least {} pushes, best so far {best:?}", progress.lower_bound);
//!     }
//!     if progress.elapsed > Duration::from_secs(60) { Control::Cancel } else { Control::Continue }
//! });
//!
//! assert_eq!(outcome.status, Status::Optimal);
//! let solution = outcome.solution.expect("an optimal level has one");
//! assert_eq!(outcome.lower_bound, Some(solution.pushes()));
//! println!("{} pushes: {solution}", solution.pushes());
//! # Ok::<(), minpush::InvalidLevel>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | answer LeetCode 1263 | [`min_pushes`] |
//! | shorten solutions that you have | [`optimize`] |
//! | prove a result to someone else | [`Options::certificate`], [`mod@check`] |
//! | check moves | [`Level::replay`] |
//! | read and write level files | [`mod@format`] |
//! | solve many levels in parallel, in order | [`solve_many`], [`batch`] |
//! | get the command's JSON records and defaults | [`report`] |
//! | solve a frame at a time | [`Search`] |
//! | play, undo and give hints in a game | [`Position`] |
//! | find where an attempt went wrong | [`Grader`] |
//! | know why a level is unsolvable, or measure it | [`culprits`], [`analyze`] |
//! | know the exact cost from every position of a small level | [`CostToGo`] |
//! | make levels with proved labels | [`generate`] |
//!
//! The library never prints, exits, or opens files. With `default-features = false` it builds without the
//! command line's and the server's crates.

mod analyze;
pub mod batch;
mod board;
mod bound;
pub mod check;
mod cost_to_go;
mod cpu;
mod deadlock;
mod find;
pub mod format;
pub mod generate;
mod grade;
mod improve;
mod inquiry;
mod level;
mod one_box;
#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;
#[cfg(feature = "picture")]
pub mod picture;
mod play;
mod prove;
mod replan;
pub mod report;
mod search;
mod solver;
#[cfg(test)]
mod testing;
#[cfg(feature = "tuning")]
pub mod tuning;
#[cfg(not(feature = "tuning"))]
mod tuning;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Guide;

pub use analyze::{Analysis, Culprits, Needless, analyze, culprits};
pub use batch::solve_many;
pub use cost_to_go::{CostToGo, ForeignPosition, Outlook, Sample};
pub use grade::{Attempts, Grade, Grader, UnreadableAttempt, WrittenAttempt};
pub use level::{
    Cell, Direction, Illegal, InvalidLevel, Level, ReplayError, SecondaryCount, SecondaryCounts, Solution,
};
pub use play::{BoxRoutes, Hint, NoHint, Position, Step};
pub use search::{Objective, Pool};
pub use solver::{
    Certificate, Control, LaneStats, Lanes, Limit, NoCertificate, Observer, Options, Outcome, Progress,
    Search, Status, min_pushes, optimize, solve,
};
