//! The two numbers that the engines work on, and the solutions behind the upper one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::{Meter, Objective, Pace, lock};
use crate::board::{Board, Push, Way};
use crate::level::{Level, SecondaryCount, Solution};

/// How many solutions are kept for merging.
const KEPT_ROUTES: usize = 8;

/// A replayed solution, and its pushes on the board.
#[derive(Debug)]
pub(crate) struct Route {
    pub(crate) pushes: Vec<Push>,
    pub(crate) solution: Solution,
    /// The secondary counts that break ties.
    pub(crate) tie_break: Vec<u64>,
}

/// Shared by all lanes of a solve. Any of them can offer a solution; none can raise the lower bound.
pub(crate) struct Gap<'a> {
    pub(crate) level: &'a Level,
    pub(crate) board: &'a Board,
    pub(crate) objective: Objective,
    pub(crate) tie_breaks: &'a [SecondaryCount],
    pub(crate) pace: Pace,
    lower: &'a AtomicU64,
    upper: AtomicU64,
    /// Best first.
    routes: Mutex<Vec<Arc<Route>>>,
    /// The newest solutions that were not made from others, however poor.
    originals: Mutex<Vec<Arc<Route>>>,
    accepted: AtomicUsize,
}

impl<'a> Gap<'a> {
    /// The owner of `lower` is the one to raise it.
    pub(crate) fn new(
        level: &'a Level,
        board: &'a Board,
        objective: Objective,
        pace: Pace,
        lower: &'a AtomicU64,
    ) -> Self {
        let (upper, accepted) = (AtomicU64::new(u64::MAX), AtomicUsize::new(0));
        Self {
            level,
            board,
            objective,
            tie_breaks: &[],
            pace,
            lower,
            upper,
            routes: Mutex::default(),
            originals: Mutex::default(),
            accepted,
        }
    }

    pub(crate) fn breaking_ties_by(self, tie_breaks: &'a [SecondaryCount]) -> Self {
        Self { tie_breaks, ..self }
    }

    /// The proved bound on the objective's first measure.
    pub(crate) fn lower(&self) -> u64 {
        self.lower.load(Relaxed)
    }

    /// The first measure of the best solution.
    pub(crate) fn upper(&self) -> Option<u64> {
        Some(self.upper.load(Relaxed)).filter(|&upper| upper != u64::MAX)
    }

    pub(crate) fn best(&self) -> Option<Arc<Route>> {
        lock(&self.routes).first().cloned()
    }

    /// The pushes of the best solution.
    pub(crate) fn fewest_pushes(&self) -> Option<u64> {
        lock(&self.routes).first().map(|route| route.solution.pushes())
    }

    /// The best few solutions, best first.
    pub(crate) fn routes(&self) -> Vec<Arc<Route>> {
        lock(&self.routes).clone()
    }

    /// The newest few solutions that were not made from others, oldest first.
    pub(crate) fn originals(&self) -> Vec<Arc<Route>> {
        lock(&self.originals).clone()
    }

    /// Grows whenever [`Self::routes`] changes.
    pub(crate) fn version(&self) -> usize {
        self.accepted.load(Relaxed)
    }

    /// Replays a solution that was not made from another, and offers it.
    pub(crate) fn offer(&self, pushes: Vec<Push>, meter: &mut Meter) {
        let route = self.replay(pushes);
        self.offer_route(&route, meter);
        let mut originals = lock(&self.originals);
        if originals.iter().all(|old| old.pushes != route.pushes) {
            if originals.len() == KEPT_ROUTES {
                originals.remove(0);
            }
            originals.push(route);
        }
    }

    /// Joins the pushes by shortest walks and replays them. Panics if they do not solve the level.
    pub(crate) fn replay(&self, pushes: Vec<Push>) -> Arc<Route> {
        debug_assert!(!pushes.iter().any(|push| self.board.bars(Way::Forward, push.from(), push.heading())));
        let straightens = self.tie_breaks.contains(&SecondaryCount::PlayerLines);
        let steps =
            if straightens { self.board.straight_steps_of(&pushes) } else { self.board.steps_of(&pushes) };
        let steps = steps.expect("an engine offered a push out of the player's reach");
        let solution = self.level.replay(steps).expect("an engine offered moves that fail the replay");
        Arc::new(Route { pushes, tie_break: solution.tie_break(self.tie_breaks), solution })
    }

    /// A key that sorts the routes which are better by an objective first.
    pub(crate) fn rank_by<'r>(&self, objective: Objective, route: &'r Route) -> ((u64, u64), &'r [u64]) {
        (objective.rank(route.solution.pushes(), route.solution.moves()), &route.tie_break)
    }

    /// Keeps a route if it is among the best few.
    pub(crate) fn offer_route(&self, new: &Arc<Route>, meter: &mut Meter) {
        let (rank, mut routes) = (self.rank_by(self.objective, new), lock(&self.routes));
        let place = routes.partition_point(|route| self.rank_by(self.objective, route) <= rank);
        if place < KEPT_ROUTES && routes.iter().all(|route| route.pushes != new.pushes) {
            self.upper.fetch_min(rank.0.0, Relaxed);
            meter.better_solutions += u64::from(place == 0);
            routes.insert(place, Arc::clone(new));
            routes.truncate(KEPT_ROUTES);
            self.accepted.fetch_add(1, Relaxed);
        }
    }
}
