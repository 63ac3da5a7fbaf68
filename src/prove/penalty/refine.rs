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
/// The same where the game is swept, which is quick at any toll.
const SWEPT_STEP_SIZES: usize = 5;

/// One game, played again and again with better prices.
pub(super) struct Refinement<'a, B> {
    shared: &'a Shared<'a, B>,
    present: Chain<'a, B>,
    /// The best of the earlier tries.
    best: Option<Chain<'a, B>>,
    /// Its `cap` grows while the game gains, and its `horizon` moves out.
    settings: Settings,
    last_prices: Option<Prices>,
    tries_left: u32,
}

pub(super) struct Settings {
    pub(super) way: Way,
    pub(super) rules: Rules,
    /// Whose targets the prices are on.
    pub(super) priced: Way,
    /// The work that each try may take, and the most that gains can stretch that to.
    pub(super) cap: u64,
    pub(super) longest: u64,
    pub(super) order: usize,
    /// How far a box goes before it is taken off.
    pub(super) horizon: Option<i32>,
    /// Whether a sweep plays it, and not the penalty search.
    pub(super) is_swept: bool,
}

impl<'a, B: Bits> Refinement<'a, B> {
    pub(super) fn new(
        shared: &'a Shared<'a, B>,
        footing: Arc<Footing<B>>,
        prices: &Prices,
        settings: Settings,
        meter: &mut Meter,
    ) -> Self {
        let Settings { way, rules, priced, order, is_swept, .. } = settings;
        let mut present = Chain::priced(shared, footing, (way, rules), (priced, prices), meter);
        present.game.search.reorder(order);
        // With spare goals the base counts only the cheapest goals, so no price can rise to advantage.
        let refines = rules == Rules::Relaxed && priced == way && !shared.context.board.has_spare_goals();
        let patience = if is_swept { tuning::sweeping_patience() } else { tuning::refining_patience() };
        let tries_left = if refines { patience } else { 0 };
        let mut refinement = Self { shared, present, best: None, settings, last_prices: None, tries_left };
        refinement.begin_try(meter);
        refinement
    }

    fn begin_try(&mut self, meter: &mut Meter) {
        let (context, tolls) = (self.shared.context, &mut self.present.game.search.tolls);
        self.settings.horizon = self.settings.horizon.filter(|&horizon| {
            meter.spend(work::TABULATE_SQUARE * context.board.floor.len() as u64);
            tolls.park_beyond(horizon, &context.game(tolls.game.way.reversed()).distances)
        });
        if self.settings.is_swept {
            self.present.start_sweep(meter);
        }
    }

    /// `None` if there is no solution.
    pub(super) fn bound(&self) -> Option<u64> {
        self.present.bound().map(|own| self.best.as_ref().and_then(Chain::bound).unwrap_or(0).max(own))
    }

    /// Plays for a slice. Returns whether there is more to try.
    pub(super) fn play(&mut self, rng: &mut Rng, meter: &mut Meter) -> bool {
        let (chain, settings, board) = (&mut self.present, &mut self.settings, self.shared.context.board);
        // 1. Play until the game is won or out of work.
        let toll = chain.toll();
        let is_won = chain.play(settings.cap.saturating_sub(chain.work).max(1), meter);
        if chain.toll() > toll {
            settings.cap =
                (tuning::refining_extension() * chain.work).min(settings.longest).max(settings.cap);
        }
        if !is_won {
            return if settings.is_swept { !chain.is_given_up() } else { chain.work < settings.cap };
        }
        // 2. The counterexample: targets that more boxes left by than they can hold. With none, move the horizon out.
        let has_gained = self.best.as_ref().is_some_and(|best| best.bound() < chain.bound());
        let overused = if self.tries_left > 0 { chain.overused_targets(meter) } else { None };
        let (mut prices, mut kept) =
            (chain.potential.prices(board, settings.priced), chain.game.search.tolls.kept_targets());
        let mut has_new_prices = false;
        match (overused, &mut settings.horizon) {
            (None, None) => return false,
            (None, Some(horizon)) => *horizon += 1 + *horizon / 2,
            // 3. If the last rise changed no potential, keep boxes on those targets. Otherwise raise their prices.
            (Some(overused), _) => {
                self.tries_left -= u32::from(!has_gained);
                has_new_prices = self.last_prices.replace(prices.clone()).is_none_or(|last| last != prices);
                if has_new_prices {
                    let step = 1 << rng.below(if settings.is_swept { SWEPT_STEP_SIZES } else { STEP_SIZES });
                    let dearer = prices.iter_mut().zip(board.targets(settings.priced).0);
                    dearer.filter(|&(_, &at)| overused.has(at)).for_each(|(price, _)| *price += step);
                } else {
                    kept = kept.or(&overused);
                }
            }
        }
        // 4. While the tolls are the same, every penalty stays true. Other tolls make it a new game.
        if has_new_prices || settings.is_swept {
            let (footing, kind) = (Arc::clone(&chain.footing), (settings.way, Rules::Relaxed));
            let next = Chain::priced(self.shared, footing, kind, (settings.priced, &prices), meter);
            let last = std::mem::replace(chain, next);
            if self.best.is_none() || has_gained {
                self.best = Some(last);
            }
        } else {
            chain.game.reopen();
            chain.work = 0;
        }
        chain.game.search.tolls.keep_boxes_on(&kept);
        self.begin_try(meter);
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
