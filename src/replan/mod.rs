//! Replanning: lifts a few boxes out of a stretch of a plan, and plans them afresh round the moves of the others.
//! The shortener does this to a solution, and [`insertion`] to build one a box at a time. Nothing here supports a proof.
//!
//! A `task` is such a stretch of a `plan`. `guide` and `estimate` give its heuristic, and `column_search` solves it.

mod column_queue;
mod column_search;
mod estimate;
mod guide;
pub(crate) mod insertion;
mod neighbourhood;
mod plan;
mod replanner;
mod task;
mod walks;

pub(crate) use column_search::ColumnSearch;
pub(crate) use guide::Guide;
pub(crate) use neighbourhood::{RELATEDNESS, neighbourhood};
pub(crate) use plan::Plan;
pub(crate) use replanner::{Purpose, Replanner, Revision, Settings};
pub(crate) use task::{MAX_LIFTED, Task};
