//! Pairs of positions, one reached from each end of the game, that differ in few boxes: which to work on next.
//!
//! A search from one of a pair towards the other may give a closer pair, so gains add up where a single search would
//! have to make them all at once. This is d-node retargeting (Politowski and Pohl, 1984), with many pairs in place of one.

use super::meeting::{Mark, Waypoint};
use crate::board::{Bits, Game, Way};
use crate::tuning;

/// Past this many pairs, the least promising is forgotten.
const MAX_PAIRS: usize = 64;

/// How the gap in a pair is worked on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// A search from one side.
    Chase(Way),
    /// As a level of its own.
    Bridge,
}

impl Method {
    fn index(self) -> usize {
        if let Self::Chase(way) = self { way as usize } else { 2 }
    }
}

#[derive(Clone)]
pub(super) struct Pair<B> {
    /// By way.
    pub(super) ends: [Waypoint<B>; 2],
    /// The boxes that are astray, and the areas that either position closes off.
    pub(super) distance: u32,
    pub(super) astray: u32,
    /// By method.
    tries: [u32; 3],
}

impl<B: Bits> Pair<B> {
    /// A lane that plays `game` came to `ours` on its way to `theirs`.
    pub(super) fn new(game: &Game<B>, ours: &Waypoint<B>, theirs: &Waypoint<B>) -> Self {
        let astray = ours.position.boxes.minus(&theirs.position.boxes).count() as u32;
        let closed = game.closed_regions(&ours.position) + game.closed_regions(&theirs.position);
        let (mut ends, mut tries) = ([ours.clone(), theirs.clone()], [0; 3]);
        ends.rotate_left(game.way as usize);
        // That lane has just stalled here.
        tries[Method::Chase(game.way).index()] = 1;
        Self { ends, distance: astray + closed as u32, astray, tries }
    }

    fn marks(&self) -> [Mark; 2] {
        [self.ends[0].mark, self.ends[1].mark]
    }

    /// Lower is more promising; `None` if the method is not worth trying. Every failure hints that one end is dead.
    fn cost(&self, method: Method) -> Option<u32> {
        let (distance, most) = match method {
            Method::Chase(_) => (self.distance, tuning::chased_distance()),
            Method::Bridge => (self.astray, tuning::bridged_distance()),
        };
        let (own, all) = (self.tries[method.index()], self.tries.iter().sum::<u32>());
        let others = if method == Method::Bridge { 0 } else { all - own };
        let percent = 100 + tuning::retry_percent() * own + tuning::other_try_percent() * others;
        let cost = (distance + tuning::gap_base()).saturating_mul(percent);
        (cost <= 100 * (most + tuning::gap_base())).then_some(cost)
    }
}

pub(super) struct NearMisses<B> {
    /// The oldest first.
    pairs: Vec<Pair<B>>,
}

impl<B: Bits> NearMisses<B> {
    pub(super) fn new() -> Self {
        Self { pairs: Vec::new() }
    }

    pub(super) fn add(&mut self, pair: Pair<B>) {
        if self.pairs.iter().all(|known| known.marks() != pair.marks()) {
            self.pairs.push(pair);
        }
        if self.pairs.len() > MAX_PAIRS {
            let methods = [Method::Chase(Way::Forward), Method::Chase(Way::Backward), Method::Bridge];
            let cost = |pair: &Pair<B>| methods.into_iter().filter_map(|method| pair.cost(method)).min();
            let worst =
                (0..self.pairs.len()).rev().max_by_key(|&at| cost(&self.pairs[at]).unwrap_or(u32::MAX));
            self.pairs.remove(worst.expect("there are pairs"));
        }
    }

    pub(super) fn has_any(&self, method: Method) -> bool {
        self.pairs.iter().any(|pair| pair.cost(method).is_some())
    }

    /// The most promising pair, and of equals the newest. It counts as tried.
    pub(super) fn take(&mut self, method: Method) -> Option<Pair<B>> {
        let priced = self.pairs.iter_mut().rev().filter_map(|pair| Some((pair.cost(method)?, pair)));
        let (_, pair) = priced.min_by_key(|&(cost, _)| cost)?;
        pair.tries[method.index()] += 1;
        Some(pair.clone())
    }

    /// Forgets the pairs whose marks, by way, show that they cannot be joined.
    pub(super) fn forget(&mut self, is_hopeless: impl Fn([Mark; 2]) -> bool) {
        self.pairs.retain(|pair| !is_hopeless(pair.marks()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::State;

    const FORWARD: Method = Method::Chase(Way::Forward);

    fn pair(number: usize, distance: u32) -> Pair<[u64; 2]> {
        let end = Waypoint { mark: Mark::root(number), position: State { boxes: [0; 2], region: [1, 0] } };
        Pair { ends: [end.clone(), end], distance, astray: distance, tries: [0; 3] }
    }

    fn distances(misses: &mut NearMisses<[u64; 2]>, method: Method) -> Vec<u32> {
        std::iter::from_fn(|| misses.take(method)).map(|pair| pair.distance).collect()
    }

    #[test]
    fn the_closest_pair_goes_first_and_failures_wear_it_out() {
        let mut misses = NearMisses::new();
        [pair(0, 9), pair(1, 2), pair(1, 2), pair(2, 500)].into_iter().for_each(|pair| misses.add(pair));
        assert_eq!(distances(&mut misses, FORWARD), [2, 9, 2, 2, 2, 9, 2]);
        assert!(!misses.has_any(FORWARD) && misses.has_any(Method::Bridge));
        misses.forget(|[first, _]| first == Mark::root(1));
        assert_eq!(distances(&mut misses, Method::Bridge), [9]);
    }

    #[test]
    fn a_full_list_forgets_its_farthest_pair() {
        let mut misses = NearMisses::new();
        misses.add(pair(0, 1));
        misses.add(pair(1, 30));
        (2..=MAX_PAIRS).for_each(|number| misses.add(pair(number, 20)));
        let mut kept = distances(&mut misses, FORWARD);
        kept.dedup();
        assert_eq!((misses.pairs.len(), kept.first(), kept.contains(&30)), (MAX_PAIRS, Some(&1), false));
    }
}
