//! Counterexample-guided refinement (Clarke and others, 2000) of one relaxed game.
//!
//! A relaxed game lets any number of boxes leave by one target. If its win does that, the overused targets are made
//! dearer, which is a subgradient step on a Lagrangian relaxation. Where a price can rise no further, boxes stay on
//! those targets from then on. A game with a *horizon* also takes off the boxes that
//! have gone that far, and is refined by moving it out. Any prices and any choice of boxes to take off are sound.

use std::sync::Arc;

use super::Shared;
use super::chain::{Chain, Footing};
use super::prices::Prices;
use super::search::Rules;
use crate::board::{Bits, Way};
use crate::search::{Meter, Rng, work};
use crate::tuning;

/// A price rises by one of this many powers of two.
const STEP_SIZES: usize = 3;

/// One game, played again and again with better prices.
pub(super) struct Refinement<'a, B> {
    shared: &'a Shared<'a, B>,
    present: Chain<'a, B>,
    /// The best of the earlier tries.
    best: Option<Chain<'a, B>>,
    /// Whose targets the prices are on.
    priced: Way,
    last_prices: Option<Prices>,
    horizon: Option<i32>,
    tries_left: u32,
    /// The work that each try may take, and the most that gains can stretch that to.
    cap: u64,
    longest: u64,
}

pub(super) struct Settings {
    pub(super) way: Way,
    pub(super) rules: Rules,
    pub(super) priced: Way,
    pub(super) cap: u64,
    pub(super) longest: u64,
    pub(super) order: usize,
    /// How far a box goes, at first, before it is taken off.
    pub(super) horizon: Option<i32>,
}

impl<'a, B: Bits> Refinement<'a, B> {
    pub(super) fn new(
        shared: &'a Shared<'a, B>,
        footing: Arc<Footing<B>>,
        prices: &Prices,
        settings: Settings,
        meter: &mut Meter,
    ) -> Self {
        let Settings { way, rules, priced, cap, longest, order, horizon } = settings;
        let mut present = Chain::priced(shared, footing, (way, rules), (priced, prices), meter);
        present.game.search.reorder(order);
        // With spare goals the base counts only the cheapest goals, so no price can rise to advantage.
        let refines = rules == Rules::Relaxed && priced == way && !shared.context.board.has_spare_goals();
        let mut refinement = Self {
            shared,
            present,
            horizon,
            best: None,
            priced,
            last_prices: None,
            tries_left: if refines { tuning::refining_patience() } else { 0 },
            cap,
            longest,
        };
        refinement.draw_horizon(meter);
        refinement
    }

    fn draw_horizon(&mut self, meter: &mut Meter) {
        let (context, tolls) = (self.shared.context, &mut self.present.game.search.tolls);
        self.horizon = self.horizon.filter(|&horizon| {
            meter.spend(work::TABULATE_SQUARE * context.board.floor.len() as u64);
            tolls.park_beyond(horizon, &context.game(tolls.game.way.reversed()).distances)
        });
    }

    /// Moves the horizon out, if there is one. The tolls are the same, so every penalty stays true.
    fn widen(&mut self, meter: &mut Meter) -> bool {
        let Some(horizon) = &mut self.horizon else { return false };
        *horizon += 1;
        self.draw_horizon(meter);
        self.present.game.reopen();
        true
    }

    /// `None` if there is no solution.
    pub(super) fn bound(&self) -> Option<u64> {
        self.present.bound().map(|own| self.best.as_ref().and_then(Chain::bound).unwrap_or(0).max(own))
    }

    /// Plays for a slice. Returns whether there is more to try.
    pub(super) fn play(&mut self, rng: &mut Rng, meter: &mut Meter) -> bool {
        let (chain, board) = (&mut self.present, self.shared.context.board);
        // 1. Play until the game is won or out of work.
        let toll = chain.game.toll();
        let is_won = chain.play(self.cap.saturating_sub(chain.work).max(1), meter);
        if chain.game.toll() > toll {
            self.cap = (tuning::refining_extension() * chain.work).min(self.longest).max(self.cap);
        }
        if !is_won {
            return chain.work < self.cap;
        }
        // 2. The counterexample: targets that more boxes left by than they can hold.
        let Some(tries_left) = self.tries_left.checked_sub(1) else { return self.widen(meter) };
        let Some(overused) = chain.overused_targets(meter) else { return self.widen(meter) };
        let has_gained = self.best.as_ref().is_some_and(|best| best.bound() < chain.bound());
        self.tries_left = tries_left + u32::from(has_gained);

        // 3. If the last rise changed no potential, keep boxes on those targets. The tolls are the same, so every
        //    penalty stays true.
        let mut prices = chain.potential.prices(board, self.priced);
        if self.last_prices.replace(prices.clone()).is_some_and(|last| last == prices) {
            chain.game.search.tolls.keep_boxes_on(&overused);
            chain.game.reopen();
            chain.work = 0;
            return true;
        }
        // 4. Otherwise raise their prices. That changes the tolls, so it is a new game.
        let (step, targets) = (
            1 << rng.below(STEP_SIZES),
            if self.priced == Way::Forward { &board.goals } else { &board.boxes },
        );
        prices
            .iter_mut()
            .zip(targets)
            .filter(|&(_, &at)| overused.has(at))
            .for_each(|(price, _)| *price += step);
        let mut next = Chain::priced(
            self.shared,
            Arc::clone(&chain.footing),
            (self.priced, Rules::Relaxed),
            (self.priced, &prices),
            meter,
        );
        next.game.search.tolls.keep_boxes_on(&chain.game.search.tolls.kept_targets());
        let last = std::mem::replace(chain, next);
        if self.best.is_none() || has_gained {
            self.best = Some(last);
        }
        self.draw_horizon(meter);
        true
    }

    /// The try with the highest bound.
    pub(super) fn into_best(self) -> Chain<'a, B> {
        match self.best {
            Some(best) if best.bound() >= self.present.bound() => best,
            _ => self.present,
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.present.memory() + self.best.as_ref().map_or(0, Chain::memory)
    }
}
