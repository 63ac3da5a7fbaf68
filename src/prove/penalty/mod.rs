//! The penalty prover: additive penalties learned on subsets of the boxes (Junghanns and Schaeffer, 2001), counted in
//! reduced costs, and added across games by saturated cost partitioning (Seipp, Keller and Helmert, 2020).
//! docs/proving.md works through an example.
//!
//! # Why a bound is sound
//!
//! 1. **Prices** on the goals give each slot a potential, and each push a *toll*: its cost plus the rise in potential.
//!    No toll is negative, and potentials telescope. So at any prices a solution costs at least `base` plus its tolls.
//! 2. A **game** is a way, pushing or pulling, with a toll for each push. Every solution is a play of it: as it stands,
//!    or in reverse. A **penalty** says that some boxes, alone on the board with the player in a given region, pay at
//!    least so much in any play.
//! 3. Taking boxes off blocks no move, and a toll depends on the push alone. So a penalty holds whatever else is on the
//!    board. Disjoint penalties are paid by different pushes, so they add up.
//! 4. A penalty comes from a deadlock rule, or from earlier penalties by looking one move ahead: at every move, or at
//!    those of a PI-corral's fence, one of which any play can be reordered to start with at the same tolls. All are
//!    true by induction, and only they raise a game's toll. A *relaxed* search takes boxes off as it goes, which by 3
//!    is sound. Its wins prove nothing, so it may trust hashes and give up on deep lines.
//!
//! # How games add up
//!
//! A game's proof needs only part of the tolls of a few pushes: its *charges*. Every solution pays the game's toll in
//! those charges alone. They are taken off the costs of the pushes, which may go below 0, and the next game has prices
//! and tolls for what is left. A solution's pushes are all its charges plus what is left of its cost, so
//!
//! ```text
//! pushes >= the earlier games' tolls + the base of the costs left + the last game's toll
//! ```
//!
//! The `priced` lane's chain is a backward relaxed game and then a forward one.
//!
//! # Files, in reading order
//!
//! | file | job |
//! |---|---|
//! | `prices`, `tolls` | potentials and the base; the tolls as one game sees them |
//! | `search` | can these boxes finish within a budget? If not, it learns a penalty, cut down to one cause |
//! | `database`, `lookup`, `wins` | the penalties; those that hold in a state; the states that were won |
//! | `deepening` | raises the budget until the game is won |
//! | `sweep` | plays a relaxed game by visiting every state, where those are few |
//! | `ledger`, `trim` | the log of penalties; the few that a proof needs, and its charges |
//! | `chain` | games one after another, and their bound |
//! | `refine` | plays a relaxed game again, made harder where its win cheated |
//! | `priced`, `strict`, `partition` | the lanes |
//! | `guided` | looks for a solution that meets the bound, and proves nothing |

mod chain;
mod database;
mod deepening;
mod guided;
mod ledger;
mod lookup;
mod partition;
mod priced;
mod prices;
mod refine;
mod search;
mod strict;
mod sweep;
#[cfg(test)]
mod tests;
mod tolls;
mod trim;
mod wins;

use std::sync::{Arc, Mutex, OnceLock};

use super::proof::Argument;
use crate::board::{Bits, Push};
use crate::deadlock::Context;
use crate::search::{Gap, Meter, Proof, lock};
use chain::{Footing, Witness};
use database::{DEAD, MAX_TOLL};
use ledger::Ledgers;
pub(super) use partition::{Partition, Rounds};
pub(super) use priced::Priced;
use prices::{Graph, Potential};
pub(super) use strict::Strict;

/// What the penalty lanes of one solve share.
pub(crate) struct Shared<'a, B> {
    context: &'a Context<'a, B>,
    start: OnceLock<Option<(Graph, Arc<Footing<B>>)>>,
    /// The chain with the highest bound, of those whose games are all trimmed.
    best: Mutex<Option<Arc<Footing<B>>>>,
    ledgers: Ledgers<B>,
    /// If a certificate is wanted: the best so far, last.
    witnesses: Option<Mutex<Vec<Witness<B>>>>,
}

impl<'a, B: Bits> Shared<'a, B> {
    pub(super) fn new(context: &'a Context<'a, B>, certifies: bool, memory: usize) -> Self {
        Self {
            context,
            start: OnceLock::new(),
            best: Mutex::default(),
            ledgers: Ledgers::new(certifies, memory),
            witnesses: certifies.then(Mutex::default),
        }
    }

    /// What the first game starts from. `None` if the start has no matching, or the board is too large.
    fn footing(&self, meter: &mut Meter) -> Option<Arc<Footing<B>>> {
        self.footing_with(|_| 1, meter)
    }

    /// The same for any costs of pushes. The first call fixes them, so other costs need a `Shared` of their own.
    fn footing_with(&self, cost: impl Fn(Push) -> i32, meter: &mut Meter) -> Option<Arc<Footing<B>>> {
        let start = self.start.get_or_init(|| {
            let graph = Graph::new(self.context, cost, meter)?;
            let footing = Footing::new(self.context.board, &graph, Vec::new(), meter)?;
            let footing = Arc::new(footing);
            *lock(&self.best) = Some(Arc::clone(&footing));
            Some((graph, footing))
        });
        start.as_ref().map(|(_, footing)| Arc::clone(footing))
    }

    fn graph(&self) -> &Graph {
        &self.start.get().and_then(Option::as_ref).expect("a game has a footing").0
    }

    fn best(&self) -> Arc<Footing<B>> {
        lock(&self.best).clone().expect("a game has a footing")
    }

    /// An equal chain replaces the best too, so that the search drifts.
    fn offer(&self, footing: &Arc<Footing<B>>) {
        let mut best = lock(&self.best);
        if best.as_ref().is_none_or(|best| best.bound() <= footing.bound()) {
            *best = Some(Arc::clone(footing));
        }
        drop(best);
        self.note(Some(footing.bound()), || Witness::of(footing));
    }

    fn note(&self, bound: Option<u64>, witness: impl FnOnce() -> Witness<B>) {
        let Some(mut witnesses) = self.witnesses.as_ref().map(lock) else { return };
        if witnesses.last().is_none_or(|best| best.bound.unwrap_or(u64::MAX) < bound.unwrap_or(u64::MAX)) {
            // An older one is kept in case the newest loses its ledger.
            let outdated = witnesses.len().saturating_sub(1);
            witnesses.drain(..outdated);
            witnesses.push(witness());
        }
    }

    /// The best argument that can still be made. The least is that from the prices alone.
    pub(super) fn argument(&self, meter: &mut Meter) -> Option<Argument<B>> {
        self.footing(meter)?;
        let (witnesses, trimmed) = (lock(self.witnesses.as_ref()?), Witness::of(&self.best()));
        let better = witnesses
            .iter()
            .rev()
            .filter(|witness| witness.bound.is_none_or(|bound| Some(bound) > trimmed.bound));
        better.chain([&trimmed]).find_map(|witness| witness.argument(self, meter))
    }

    /// The bound of the best chain whose games are all trimmed.
    pub(super) fn trimmed_bound(&self) -> Option<u64> {
        lock(&self.best).as_ref().map(|best| self.context.board.rounded_to_parity(best.bound()))
    }

    /// The pushes that no solution of that length makes.
    pub(super) fn unaffordable_pushes(&self) -> Vec<Push> {
        self.best().unaffordable_pushes(self.context)
    }

    /// The highest bound that a witness is kept for; `u64::MAX` if the level is unsolvable.
    pub(super) fn witnessed(&self) -> Option<u64> {
        lock(self.witnesses.as_ref()?).last().map(|witness| witness.bound.unwrap_or(u64::MAX))
    }

    pub(super) fn memory(&self) -> usize {
        self.ledgers.memory()
            + self.start.get().and_then(Option::as_ref).map_or(0, |(graph, _)| graph.memory())
    }
}

/// Whether the least pushes are known.
fn is_settled(gap: &Gap) -> bool {
    gap.upper().is_some_and(|upper| upper <= gap.lower())
}

fn proof_of(bound: Option<u64>, goes_on: bool) -> Proof {
    match bound {
        None => Proof::Unsolvable,
        Some(bound) if goes_on => Proof::AtLeast(bound),
        Some(bound) => Proof::Finally(bound),
    }
}
