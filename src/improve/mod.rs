//! The engine that shortens solutions, by large neighbourhood search (Shaw, 1998). It lifts a few boxes out of a stretch
//! of the solution, plans them afresh round the moves of the others, and keeps the result if it costs no more.
//!
//! `lns` is the loop. `choice` and `neighbourhood` pick a `task`, `guide` and `estimate` give its heuristic, and
//! `column_search` solves it. Nothing here supports a proof, and every result is replayed. See docs/shortening.md.

mod choice;
mod column_queue;
mod column_search;
mod estimate;
mod guide;
mod incumbent;
mod lns;
mod merge;
mod neighbourhood;
mod task;
#[cfg(test)]
mod tests;
mod walks;

use crate::board::Bits;
use crate::deadlock::Context;
use crate::search::Rng;
use crate::search::{Finder, Objective, USUAL_SHARE};
use crate::tuning;
use choice::Chooser;
use column_search::ColumnSearch;
use lns::Lns;

/// The lane that counts pushes alone, and the one that counts walks too.
pub(crate) const NAMES: [&str; 2] = ["lns", "lns-walks"];

/// The most rounds of lanes, for as many idle threads.
const MAX_GENERATIONS: usize = 32;

/// The lanes for an objective. Rounds after the first are for idle threads.
pub(crate) fn lanes<'a, B: Bits>(
    context: &'a Context<'a, B>,
    objective: Objective,
    generation: usize,
) -> Vec<Box<dyn Finder + 'a>> {
    let aims: &[(Objective, u32)] = match objective {
        _ if generation >= MAX_GENERATIONS => &[],
        Objective::None => &[],
        Objective::Pushes if generation > 0 => &[(Objective::Pushes, USUAL_SHARE)],
        Objective::Pushes => {
            &[(Objective::Pushes, USUAL_SHARE), (Objective::PushesThenMoves, tuning::tidying_share())]
        }
        Objective::PushesThenMoves => {
            &[(Objective::Pushes, USUAL_SHARE), (Objective::PushesThenMoves, USUAL_SHARE)]
        }
        Objective::Moves | Objective::MovesThenPushes => &[(Objective::MovesThenPushes, USUAL_SHARE)],
    };
    let mut rng = Rng::new(generation as u64);
    let lane = |&(aim, share): &(Objective, u32)| {
        let column_search = Box::new(ColumnSearch::new(context, aim, rng.fork()));
        Box::new(Lns::new(column_search, Chooser::new(rng.fork()), aim, share)) as _
    };
    aims.iter().map(lane).collect()
}
