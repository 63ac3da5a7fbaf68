//! Learned deadlock patterns, after Rolling Stone's pattern searches (Junghanns and Schaeffer, 2001): found by search,
//! cut down to minimal sets, and shared between lanes.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::bipartite::Bipartite;
use super::is_freeze_deadlock;
use super::patterns::Patterns;
use super::subset::{Rules, SubsetSearch, Thinning, Verdict, boxes_around};
use crate::board::{Bits, Game, Journeys, Square, State};
use crate::search::{Meter, lock};
use crate::tuning;

/// Learning stops once one copy of the patterns takes this many bytes.
const MAX_PATTERN_MEMORY: usize = 4 << 20;

/// What the lanes of one game have learned.
pub(super) struct LearnedDeadlocks<B> {
    log: Mutex<Vec<State<B>>>,
    /// Each thread works on a copy of its own, which it leaves here between slices.
    idle: Mutex<Vec<LocalCopy<B>>>,
    memory: AtomicUsize,
}

struct LocalCopy<B> {
    patterns: Patterns<B>,
    search: SubsetSearch<B>,
    bipartite: Bipartite<B>,
    /// How much of the log is in `patterns`.
    read: usize,
    memory_reported: usize,
}

/// A thread's access to what was learned, for one slice.
pub(super) struct Learner<'a, B: Bits> {
    game: &'a Game<'a, B>,
    learned: &'a LearnedDeadlocks<B>,
    local: Option<LocalCopy<B>>,
}

impl<B: Bits> LearnedDeadlocks<B> {
    pub(super) fn new() -> Self {
        Self { log: Mutex::default(), idle: Mutex::default(), memory: AtomicUsize::new(0) }
    }

    /// `game` must be the same at every call.
    pub(super) fn learner<'a>(&'a self, game: &'a Game<'a, B>) -> Learner<'a, B> {
        let blank = || LocalCopy {
            patterns: Patterns::new(),
            search: SubsetSearch::new(),
            bipartite: Bipartite::new(),
            read: 0,
            memory_reported: 0,
        };
        let mut local = lock(&self.idle).pop().unwrap_or_else(blank);
        local.catch_up(&lock(&self.log));
        Learner { game, learned: self, local: Some(local) }
    }

    pub(super) fn patterns(&self) -> Vec<State<B>> {
        lock(&self.log).clone()
    }

    pub(super) fn memory(&self) -> usize {
        self.memory.load(Relaxed)
    }
}

impl<B: Bits> LocalCopy<B> {
    fn catch_up(&mut self, log: &[State<B>]) {
        log[self.read..].iter().for_each(|pattern| self.patterns.add(pattern.clone()));
        self.read = log.len();
    }
}

impl<B: Bits> Learner<'_, B> {
    fn local(&mut self) -> &mut LocalCopy<B> {
        self.local.as_mut().expect("held until dropped")
    }

    /// Whether a learned deadlock holds. With `moved`, only those with a box there are tried.
    #[inline]
    pub(super) fn matches_pattern(
        &mut self,
        boxes: &B,
        player: Square,
        moved: Option<Square>,
        meter: &mut Meter,
    ) -> bool {
        let (patterns, mut work) = (&self.local().patterns, 0);
        let holds = match moved {
            Some(moved) => patterns.holds_at(moved, boxes, player, &mut work),
            None => patterns.holds(boxes, player, &mut work),
        };
        meter.spend(work);
        holds
    }

    /// Whether the boxes cannot all have different targets once the frozen ones are walls.
    pub(super) fn is_unmatched(&mut self, boxes: &B, frozen: &State<B>, meter: &mut Meter) -> bool {
        let game = self.game;
        self.local().bipartite.is_unmatched(game, boxes, frozen, meter)
    }

    /// Searches the boxes round each closed area, or with `moved` each one near that box, and learns
    /// any deadlock that it finds.
    pub(super) fn is_corral_dead(
        &mut self,
        position: &State<B>,
        moved: Option<Square>,
        meter: &mut Meter,
    ) -> bool {
        let game = self.game;
        let closed = game.floor.minus(&position.boxes).minus(&position.region);
        if closed.is_empty() {
            return false;
        }
        let mut near = match moved {
            Some(moved) => game.around(&game.around(&game.set([moved])).and(&position.boxes)).and(&closed),
            None => closed.clone(),
        };
        let (mut together, mut corrals) = (game.set([]), 0);
        while let Some(square) = near.first().filter(|_| !meter.stopped()) {
            let corral = game.flood(game.set([square]), &closed);
            near = near.minus(&corral);
            let boxes = boxes_around(game, position, &corral);
            (together, corrals) = (together.or(&boxes), corrals + 1);
            if self.is_subset_dead(position, boxes, meter) {
                return true;
            }
        }
        corrals > 1 && self.is_subset_dead(position, together, meter)
    }

    /// Searches the boxes that cannot simply travel to a target, and learns any deadlock that it finds.
    /// It sees deadlocks in the open, at many times the cost of a corral search.
    pub(super) fn is_tangled(
        &mut self,
        position: &State<B>,
        journeys: &mut Journeys,
        meter: &mut Meter,
    ) -> bool {
        let thinning = &mut Thinning::Travellers(journeys);
        let tangle = thinning.apply(self.game, position, meter).unwrap_or_else(|| position.clone());
        self.minimise_and_learn(tangle, tuning::tangle_budget(), thinning, meter)
    }

    fn is_subset_dead(&mut self, position: &State<B>, boxes: B, meter: &mut Meter) -> bool {
        meter.spend(2 * self.game.flood_work);
        self.minimise_and_learn(
            self.game.keeping(position, boxes),
            tuning::corral_budget(),
            &mut Thinning::Corrals,
            meter,
        )
    }

    fn is_proved_dead(
        &mut self,
        subset: &State<B>,
        budget: usize,
        thinning: &mut Thinning,
        meter: &mut Meter,
    ) -> bool {
        let game = self.game;
        let LocalCopy { patterns, search, .. } = self.local();
        let rules = &mut Rules { game, patterns, thinning };
        !meter.stopped() && search.examine(rules, subset, budget, meter) == Verdict::Dead
    }

    /// Whether a subset is dead. If so, drops boxes for as long as it stays dead, and keeps what is left.
    fn minimise_and_learn(
        &mut self,
        mut subset: State<B>,
        budget: usize,
        thinning: &mut Thinning,
        meter: &mut Meter,
    ) -> bool {
        let game = self.game;
        if !self.is_proved_dead(&subset, budget, thinning, meter) {
            return false;
        }
        let full = self.local().patterns.memory() > MAX_PATTERN_MEMORY;
        if full || self.matches_pattern(&subset.boxes, subset.player(), None, meter) {
            return true;
        }
        let budget = budget.max(self.local().search.last_size());
        for square in subset.boxes.clone().squares() {
            meter.spend(game.flood_work);
            if meter.stopped() {
                return true;
            }
            let fewer = game.keeping(&subset, subset.boxes.minus(&game.set([square])));
            if is_freeze_deadlock(game, &fewer, meter)
                || self.is_proved_dead(&fewer, 2 * budget, thinning, meter)
            {
                subset = fewer;
            }
        }
        let mut log = meter.lock(&self.learned.log);
        log.push(subset);
        self.local().catch_up(&log);
        true
    }
}

impl<B: Bits> Drop for Learner<'_, B> {
    fn drop(&mut self) {
        if let Some(mut local) = self.local.take() {
            let memory = (local.patterns.memory() + local.search.memory() + local.bipartite.memory())
                .max(local.memory_reported);
            self.learned.memory.fetch_add(memory - local.memory_reported, Relaxed);
            local.memory_reported = memory;
            lock(&self.learned.idle).push(local);
        }
    }
}
