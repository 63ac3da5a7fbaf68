//! Corral deadlock search: best-first search with only some of the boxes, to see whether they can ever get clear.
//!
//! A subset is dead if the search runs out of states. Each move of a state seen then leads to a dead state, or to one
//! that contains a state seen. A shortest win from any of them would thus give a shorter one. Running out of budget
//! proves nothing.

use super::patterns::Patterns;
use super::{Boxes, is_frozen_by, pi_corral_fence};
use crate::board::{Bits, Game, Journeys, Push, State, Way};
use crate::search::{Buckets, Id, Meter, Store, work};

const FIRST_CACHE_SLOTS: usize = 1 << 8;
const MAX_CACHE_SLOTS: usize = 1 << 18;
/// The low bits of a cache entry: how often an undecided position was asked about, or [`ESCAPES`].
const COUNT_MASK: u64 = 0xFFFF;
const ESCAPES: u64 = COUNT_MASK;
/// An undecided position is searched again, this many times as far, when asked about this many times as often.
const RETRY_FACTOR: u64 = 4;

/// The work of placing a subset's boxes for their journeys.
const PLACE_WORK: u64 = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Dead,
    Escapes,
    Undecided,
}

/// The boxes that matter to `closed`, a set of free squares out of the player's reach.
#[inline]
pub(super) fn boxes_around<B: Bits>(game: &Game<B>, position: &State<B>, closed: &B) -> B {
    let touching = game.around(closed).and(&position.boxes);
    match game.way {
        Way::Forward => touching.or(&game.beside(&touching).and(&position.boxes)),
        Way::Backward => touching.and(&game.around(&game.around(&position.region))),
    }
}

/// Which boxes a search takes off the board as it goes. Any choice is sound.
pub(crate) enum Thinning<'j, 'a> {
    /// Those away from every closed area.
    Corrals,
    /// Those that can travel to a target while the others stay.
    Travellers(&'j mut Journeys<'a>),
}

impl Thinning<'_, '_> {
    /// The position without those boxes, if there are any.
    #[inline]
    pub(crate) fn apply<B: Bits>(
        &mut self,
        game: &Game<B>,
        position: &State<B>,
        meter: &mut Meter,
    ) -> Option<State<B>> {
        let Self::Travellers(journeys) = self else {
            let kept =
                boxes_around(game, position, &game.floor.minus(&position.boxes).minus(&position.region));
            return (!kept.same(&position.boxes)).then(|| game.keeping(position, kept));
        };
        let mut thinned: Option<State<B>> = None;
        loop {
            let here = thinned.as_ref().unwrap_or(position);
            let mut kept = here.boxes.clone();
            journeys.place(&kept);
            meter.spend(PLACE_WORK + game.flood_work);
            for from in game.movable_boxes(here).squares() {
                let ends = journeys.of_box(game, here, from, u32::MAX);
                meter.spend(Journeys::work(ends.len()));
                if meter.stopped() {
                    return thinned;
                }
                if ends.iter().any(|journey| game.targets.has(journey.to())) {
                    kept.remove(from);
                }
            }
            if kept.same(&here.boxes) {
                return thinned;
            }
            thinned = Some(game.keeping(here, kept));
        }
    }

    /// Keeps the two kinds of search apart in the cache.
    fn hash64<B: Bits>(&self, position: &State<B>) -> u64 {
        if matches!(self, Self::Corrals) { position.hash64() } else { !position.hash64() }
    }
}

/// What a search plays by.
pub(super) struct Rules<'r, 'j, 'a, B> {
    pub(super) game: &'r Game<'r, B>,
    pub(super) patterns: &'r Patterns<B>,
    pub(super) thinning: &'r mut Thinning<'j, 'a>,
}

pub(super) struct SubsetSearch<B> {
    /// Positions not found dead. It is lossy and trusts hashes, which can only make it miss a deadlock.
    cache: Vec<u64>,
    cache_writes: usize,
    /// Each position with its parent.
    seen: Store<B, Id>,
    moves: Vec<Push>,
}

impl<B: Bits> SubsetSearch<B> {
    pub(super) fn new() -> Self {
        Self { cache: vec![0; FIRST_CACHE_SLOTS], cache_writes: 0, seen: Store::new(), moves: Vec::new() }
    }

    fn recall(&self, hash64: u64) -> u64 {
        let entry = self.cache[(hash64 >> 32) as usize & (self.cache.len() - 1)];
        if (entry ^ hash64) & !COUNT_MASK == 0 { entry & COUNT_MASK } else { 0 }
    }

    fn remember(&mut self, hash64: u64, count: u64) {
        self.cache_writes += 1;
        if 2 * self.cache_writes > self.cache.len() && self.cache.len() < MAX_CACHE_SLOTS {
            self.cache.extend_from_within(..);
        }
        let place = (hash64 >> 32) as usize & (self.cache.len() - 1);
        self.cache[place] = hash64 & !COUNT_MASK | count;
    }

    /// Searches at most `budget` positions, or more when the same question keeps coming.
    pub(super) fn examine(
        &mut self,
        rules: &mut Rules<B>,
        root: &State<B>,
        budget: usize,
        meter: &mut Meter,
    ) -> Verdict {
        let hash64 = rules.thinning.hash64(root);
        meter.spend(work::CACHE_PROBE);
        let asked = match self.recall(hash64) {
            ESCAPES => return Verdict::Escapes,
            before => (before + 1).min(ESCAPES - 1),
        };
        let verdict = if RETRY_FACTOR.pow(asked.ilog(RETRY_FACTOR)) == asked {
            self.search(rules, root, budget * asked as usize, meter)
        } else {
            Verdict::Undecided
        };
        match verdict {
            Verdict::Dead => {}
            Verdict::Escapes => self.remember(hash64, ESCAPES),
            Verdict::Undecided => self.remember(hash64, asked),
        }
        verdict
    }

    fn search(&mut self, rules: &mut Rules<B>, root: &State<B>, budget: usize, meter: &mut Meter) -> Verdict {
        let game = rules.game;
        if game.is_won(root) {
            return Verdict::Escapes;
        }
        meter.spend(work::SMALL_SEARCH);
        self.seen.clear();
        let mut open = Buckets::new(0);
        open.push(0, 0, self.seen.insert(root.clone(), 0));
        while let Some((_, _, id)) = open.pop() {
            if self.seen.len() > budget || meter.stopped() {
                return Verdict::Undecided;
            }
            // 1. List the moves. A PI-corral keeps a shortest win, if there is any.
            let position = self.seen.position(id).clone();
            let fence = pi_corral_fence(game, &position, Boxes::Subset, meter);
            self.moves.clear();
            game.for_each_move(&position, fence.as_ref().unwrap_or(&position.boxes), |push| {
                self.moves.push(push)
            });
            for index in 0..self.moves.len() {
                let Some(child) = self.child(rules, &position, self.moves[index], meter) else {
                    continue;
                };
                // 2. Any escape ends the search. It only means that these boxes teach nothing.
                if game.is_won(&child) || self.recall(rules.thinning.hash64(&child)) == ESCAPES {
                    self.remember_escape(id, rules.thinning);
                    return Verdict::Escapes;
                }
                // 3. Fewest boxes first, then least closed floor. The order cannot change what is dead.
                let closed = game.floor.minus(&child.boxes).minus(&child.region);
                let (boxes, closed) = (child.boxes.count() as u32, closed.count().min(63) as u32);
                open.push(boxes, 63 - closed, self.seen.insert(child, id));
            }
        }
        Verdict::Dead
    }

    /// The position after a move, less the boxes that no longer matter; `None` if it is dead or not new.
    #[inline]
    fn child(
        &self,
        rules: &mut Rules<B>,
        position: &State<B>,
        push: Push,
        meter: &mut Meter,
    ) -> Option<State<B>> {
        let Rules { game, patterns, thinning } = rules;
        let (boxes, player) = (game.boxes_after(&position.boxes, push), game.player_after(push));
        let mut work = game.flood_work / 2;
        let known = self.seen.find(&boxes, player).is_some()
            || patterns.holds_at(game.board.destination(push), &boxes, player, &mut work);
        meter.spend(work);
        if known {
            return None;
        }
        meter.spend(2 * game.flood_work);
        let child = game.position(boxes, player);
        if is_frozen_by(game, &child, game.board.destination(push), meter) {
            return None;
        }
        match thinning.apply(game, &child, meter) {
            Some(thinned) => self.seen.find(&thinned.boxes, player).is_none().then_some(thinned),
            None => Some(child),
        }
    }

    fn remember_escape(&mut self, mut id: Id, thinning: &Thinning) {
        while id != 0 {
            self.remember(thinning.hash64(self.seen.position(id)), ESCAPES);
            id = self.seen[id];
        }
    }

    /// The positions that the last search visited.
    pub(super) fn last_size(&self) -> usize {
        self.seen.len()
    }

    pub(super) fn memory(&self) -> usize {
        8 * self.cache.len() + self.seen.memory()
    }
}
