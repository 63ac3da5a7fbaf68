//! The engine that shortens solutions, by large neighbourhood search (Shaw, 1998). It lifts a few boxes out of a stretch
//! of the solution, plans them afresh round the moves of the others, and keeps the result if it costs no more.
//!
//! `lns` is the loop, `choice` picks each task, and `crate::replan` solves it. When walks count, `reorder` takes
//! turns with those. A `descent` works on one solution of the `population`, and `merge` recombines them.
//! Nothing here supports a proof, and every result is replayed. See docs/shortening.md.

mod choice;
mod descent;
mod lns;
mod merge;
mod population;
mod reorder;
mod steps;
#[cfg(test)]
mod tests;

use crate::board::{Bits, Push, Way};
use crate::deadlock::Context;
use crate::replan::{ColumnSearch, insertion};
use crate::search::{Finder, Gap, Objective, Rng, USUAL_SHARE};
use crate::tuning;
use lns::{Kick, Lns};

/// The lane that counts pushes alone, and the one that counts walks too.
pub(crate) const NAMES: [&str; 2] = ["lns", "lns-walks"];

/// The most rounds of lanes, for as many idle threads.
const MAX_GENERATIONS: usize = 32;

/// The lanes for an objective. Rounds after the first are for idle threads.
///
/// `unaffordable` gives the pushes that no solution as short as the bound makes, as far as a proof tells.
pub(crate) fn lanes<'a, B: Bits>(
    context: &'a Context<'a, B>,
    objective: Objective,
    generation: usize,
    seed: u64,
    unaffordable: impl Fn(&Gap) -> Vec<Push> + Copy + Send + 'a,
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
    let mut rng = Rng::new(Rng::spread(seed) ^ generation as u64);
    let lane = |&(aim, share): &(Objective, u32)| {
        let column_search = Box::new(ColumnSearch::new(context, aim, rng.fork()));
        let kick = move |plan, mut rng: Rng| {
            let search = Box::new(ColumnSearch::new(context, Objective::Pushes, rng.fork()));
            insertion::rebuild(context.board, &context.game(Way::Forward).distances, search, plan, rng)
        };
        let kick = insertion::suits(context.board).then(|| Box::new(kick) as Kick);
        Box::new(Lns::new(
            context.board,
            column_search,
            kick,
            Box::new(unaffordable),
            rng.fork(),
            (aim, share),
        )) as _
    };
    aims.iter().map(lane).collect()
}
