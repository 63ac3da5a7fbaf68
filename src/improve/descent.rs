//! A spell of work on one solution, by simulated annealing: early on a step may add a few moves, and later none.

use std::sync::Arc;

use super::merge::merge;
use super::population::Seed;
use crate::replan::Plan;
use crate::search::{Gap, Meter, Objective, Route, work};

/// Merging is one piece of work, so it takes in only this many pushes.
const MERGED_PUSHES: usize = 1 << 17;

pub(super) struct Descent {
    pub(super) seed: Seed,
    /// It drifts among solutions of about equal cost.
    pub(super) incumbent: Plan,
    /// The incumbent's cost, in the objective's order, and the least that this has been.
    pub(super) rank: (u64, u64),
    pub(super) least: (u64, u64),
    /// The best that the descent has replayed.
    pub(super) best: Arc<Route>,
    /// The lane's work when it began and at its last gain, and the work over which it cools.
    began: u64,
    pub(super) gained: u64,
    cooling: u64,
}

impl Descent {
    /// `incumbent` is the seed's route, or something made from it, of cost `rank`.
    pub(super) fn new(seed: Seed, incumbent: Plan, rank: (u64, u64), now: u64, cooling: u64) -> Self {
        Self {
            best: Arc::clone(&seed.route),
            seed,
            incumbent,
            rank,
            least: rank,
            began: now,
            gained: now,
            cooling,
        }
    }

    /// What is left of the temperature that it began with.
    pub(super) fn cooled(&self, temperature: usize, now: u64) -> usize {
        (temperature as u64 * (self.began + self.cooling).saturating_sub(now) / self.cooling.max(1)) as usize
    }

    /// Whether it is cold, and has since gone without a gain for `stall`, and for half as long as its gains took.
    pub(super) fn is_over(&self, stall: u64, now: u64) -> bool {
        let last = self.gained.max(self.began + self.cooling);
        now > last + stall.max(self.gained.saturating_sub(self.began + self.cooling) / 2)
    }

    /// Replays the incumbent, and keeps the better of each stretch in which it differs from the best so far.
    pub(super) fn record(&mut self, objective: Objective, gap: &Gap, meter: &mut Meter) {
        let own = replayed(self.incumbent.moves.clone(), gap, meter);
        let is_better = gap.rank_by(objective, &own) <= gap.rank_by(objective, &self.best);
        let routes = if is_better { [own, Arc::clone(&self.best)] } else { [Arc::clone(&self.best), own] };
        self.best = merged(&routes, objective, gap, meter).unwrap_or_else(|| Arc::clone(&routes[0]));
    }
}

pub(super) fn replayed(pushes: Vec<crate::board::Push>, gap: &Gap, meter: &mut Meter) -> Arc<Route> {
    let route = gap.replay(pushes);
    meter.spend(
        work::REPLAY_MOVE * route.solution.moves() + work::SCAN_SQUARE / 2 * gap.board.square_count() as u64,
    );
    route
}

/// What merging gives, if that is better than the first of the routes.
pub(super) fn merged(
    routes: &[Arc<Route>],
    objective: Objective,
    gap: &Gap,
    meter: &mut Meter,
) -> Option<Arc<Route>> {
    let mut pushes = 0;
    let fits = |route: &&Route| {
        pushes += route.pushes.len();
        pushes <= MERGED_PUSHES
    };
    let parts: Vec<&Route> = routes.iter().map(|route| &**route).take_while(fits).collect();
    let (first, _) = gap.rank_by(objective, parts.first()?);
    meter.spend(work::MERGE_PUSH * parts.iter().map(|part| part.pushes.len() as u64).sum::<u64>());
    let (pushes, rank) = merge(gap.board, &parts, objective);
    (rank < first).then(|| replayed(pushes, gap, meter))
}
