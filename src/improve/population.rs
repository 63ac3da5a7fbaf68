//! The local minima that the shortener has come to, one for each first solution, and which to work on next.

use std::sync::Arc;

use crate::search::{Gap, Objective, Rng, Route};
use crate::tuning;

/// What a descent starts from.
pub(super) struct Seed {
    pub(super) route: Arc<Route>,
    /// Whether it is one of the population, and not a solution that is new to it.
    pub(super) is_member: bool,
}

pub(super) struct Population {
    objective: Objective,
    /// Best first.
    members: Vec<Arc<Route>>,
    /// The gap's originals that descents have started from.
    used: Vec<Arc<Route>>,
}

impl Population {
    pub(super) fn new(objective: Objective) -> Self {
        Self { objective, members: Vec::new(), used: Vec::new() }
    }

    /// The counts that the lane minimises, in their order.
    pub(super) fn rank(&self, route: &Route) -> (u64, u64) {
        let moves = if self.objective == Objective::Pushes { 0 } else { route.solution.moves() };
        self.objective.rank(route.solution.pushes(), moves)
    }

    /// Takes in where a descent ended. That replaces what it started from, so one good line cannot crowd out the rest.
    pub(super) fn admit(&mut self, seed: &Seed, end: Arc<Route>) {
        let is_parent = |member: &Arc<Route>| Arc::ptr_eq(member, &seed.route);
        if self.members.iter().any(|member| is_parent(member) && self.rank(member) < self.rank(&end)) {
            return;
        }
        self.members.retain(|member| !is_parent(member) && member.pushes != end.pushes);
        let place = self.members.partition_point(|member| self.rank(member) < self.rank(&end));
        self.members.insert(place, end);
        self.members.truncate(tuning::population());
    }

    /// The unused first solution with the fewest pushes, if it has at most `most`. Pushes tell best where a descent will end.
    pub(super) fn original(&self, gap: &Gap, most: u64) -> Option<Arc<Route>> {
        let is_new = |route: &Arc<Route>| !self.used.iter().any(|used| Arc::ptr_eq(used, route));
        let originals = gap.originals().into_iter().filter(is_new);
        originals.min_by_key(|route| route.pushes.len()).filter(|route| route.pushes.len() as u64 <= most)
    }

    pub(super) fn start_from(&mut self, route: Arc<Route>, gap: &Gap) -> Seed {
        let originals = gap.originals();
        self.used.push(Arc::clone(&route));
        self.used.retain(|used| originals.iter().any(|kept| Arc::ptr_eq(kept, used)));
        Seed { route, is_member: false }
    }

    /// After a member, a first solution that is not far behind. Else a member, a better one more often.
    pub(super) fn next(&mut self, last: &Seed, gap: &Gap, rng: &mut Rng) -> Seed {
        let fewest = self.members.iter().map(|member| member.pushes.len() as u64).min().unwrap_or(0);
        match self.original(gap, fewest * (100 + tuning::original_percent()) / 100) {
            Some(original) if last.is_member => self.start_from(original, gap),
            _ => {
                let mut draw = || rng.below(self.members.len());
                let place = (0..tuning::tournament()).map(|_| draw()).min().unwrap_or(0);
                Seed { route: Arc::clone(&self.members[place]), is_member: true }
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.members.iter().map(|member| 4 * member.pushes.len() + member.solution.as_str().len()).sum()
    }
}
