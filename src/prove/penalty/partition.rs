//! The `partition` lane: large neighbourhood search (Shaw, 1998) over saturated cost partitionings, for a good way
//! to share the tolls among games.
//!
//! A round drops some games of the best chain at random, and plays each kind of game once with what is left, in a
//! random order. A game takes only the tolls that its proof needs, so each order gives another sum.

use std::sync::Arc;

use super::chain::Footing;
use super::prices::Prices;
use super::refine::{Refinement, Settings};
use super::search::Rules;
use super::{Shared, is_settled, proof_of};
use crate::board::{Bits, Push, Way};
use crate::prove::weight::Weight;
use crate::search::{Gap, Lane, Meter, Proof, Prover, Rng};
use crate::tuning;

/// The percentages of the best chain's games that a round may keep.
const KEPT_PERCENTS: [usize; 4] = [0, 50, 50, 75];
/// A game's work is halved up to this many times, at random.
const HALVINGS: usize = 4;

pub(crate) struct Partition<'a, B> {
    shared: &'a Shared<'a, B>,
    weight: Weight<'a>,
    rounds: Option<Box<Rounds<'a, B>>>,
}

/// The search itself, which bounds the sum of the costs of a solution's pushes.
pub(crate) struct Rounds<'a, B> {
    shared: &'a Shared<'a, B>,
    rng: Rng,
    /// The chain of this round so far, and the games that it has yet to play.
    footing: Arc<Footing<B>>,
    to_play: Vec<(Way, Rules)>,
    game: Option<(Refinement<'a, B>, Way)>,
    /// By way.
    remembered: [Option<Prices>; 2],
    work: u64,
}

impl<'a, B: Bits> Partition<'a, B> {
    pub(crate) fn new(shared: &'a Shared<'a, B>, weight: Weight<'a>) -> Self {
        Self { shared, weight, rounds: None }
    }
}

impl<B: Bits> Lane for Partition<'_, B> {
    fn name(&self) -> &'static str {
        "partition"
    }

    fn memory(&self) -> usize {
        self.rounds.as_deref().map_or(0, Rounds::memory)
    }

    fn shed(&mut self) -> bool {
        self.rounds.as_deref_mut().is_some_and(Rounds::shed)
    }

    fn share(&self, gap: &Gap) -> u32 {
        self.weight.share(gap)
    }
}

impl<B: Bits> Prover for Partition<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> Proof {
        self.weight.record(meter, |meter| {
            if is_settled(gap) {
                return Proof::Finally(0);
            }
            if self.rounds.is_none() {
                self.rounds = Rounds::new(self.shared, |_| 1, self.weight.copy, meter).map(Box::new);
            }
            let Some(rounds) = &mut self.rounds else { return Proof::Finally(0) };
            proof_of(rounds.run(meter), true)
        })
    }
}

impl<'a, B: Bits> Rounds<'a, B> {
    /// All users of `shared` must give the same costs. `None` if the start has no matching, or the board is too large.
    pub(crate) fn new(
        shared: &'a Shared<'a, B>,
        cost: impl Fn(Push) -> i32,
        copy: usize,
        meter: &mut Meter,
    ) -> Option<Self> {
        let (footing, rng) = (shared.footing_with(cost, meter)?, Rng::new(copy as u64 + 1));
        Some(Self {
            shared,
            rng,
            footing,
            to_play: Vec::new(),
            game: None,
            remembered: [None, None],
            work: 0,
        })
    }

    /// The highest bound of a slice; `None` if there is no solution.
    pub(crate) fn run(&mut self, meter: &mut Meter) -> Option<u64> {
        let mut highest = 0;
        while !meter.slice_over() {
            let before = meter.spent();
            highest = self.step(meter)?.max(highest);
            self.work += meter.spent() - before;
        }
        Some(highest)
    }

    pub(crate) fn memory(&self) -> usize {
        self.game.as_ref().map_or(0, |(game, _)| game.memory())
    }

    pub(crate) fn shed(&mut self) -> bool {
        // Games as long as the last one do not fit.
        self.work /= 2;
        self.game.take().is_some()
    }

    /// Plays a slice of one game. Gives the bound of this round so far; `None` if there is no solution.
    fn step(&mut self, meter: &mut Meter) -> Option<u64> {
        let (mut game, priced) = self.game.take().unwrap_or_else(|| self.next_game(meter));
        let goes_on = game.play(&mut self.rng, meter);
        let bound = game.bound()?;
        if goes_on {
            self.game = Some((game, priced));
            return Some(bound);
        }
        let chain = game.into_best();
        if let Some(footing) = chain.to_footing(meter).filter(|it| it.bound() >= self.footing.bound()) {
            if chain.potential.base < self.footing.potential.base && footing.bound() > self.footing.bound() {
                self.remembered[priced as usize] =
                    Some(chain.potential.prices(self.shared.context.board, priced));
            }
            self.shared.offer(&footing);
            self.footing = footing;
        }
        Some(bound.max(self.footing.bound()))
    }

    fn begin_round(&mut self, meter: &mut Meter) {
        let (context, mut links) = (self.shared.context, self.shared.best().links.clone());
        let percent = KEPT_PERCENTS[self.rng.below(KEPT_PERCENTS.len())];
        links.retain(|_| self.rng.below(100) < percent);
        let footing = Footing::new(context.board, self.shared.graph(), links, meter);
        self.footing = Arc::new(footing.expect("costs do not change which matchings there are"));
        self.to_play =
            context.ways().iter().flat_map(|&way| [(way, Rules::Relaxed), (way, Rules::Exact)]).collect();
        self.rng.shuffle(&mut self.to_play);
    }

    fn next_game(&mut self, meter: &mut Meter) -> (Refinement<'a, B>, Way) {
        if self.to_play.is_empty() {
            self.begin_round(meter);
        }
        let (way, rules) = self.to_play.pop().expect("a round has games");
        let has_own_prices =
            self.rng.below(100) < tuning::own_prices_percent() || self.shared.context.board.has_spare_goals();
        let priced = if has_own_prices { way } else { way.reversed() };
        let prices = match &self.remembered[priced as usize] {
            Some(prices) if self.rng.below(100) < tuning::remembered_percent() => prices,
            _ => &self.footing.prices[priced as usize],
        };
        let mut cap =
            (tuning::game_work() + self.work / tuning::game_work_divisor()) >> self.rng.below(HALVINGS);
        if rules == Rules::Exact {
            cap /= tuning::exact_game_divisor();
        }
        let longest =
            (tuning::game_work() + self.work / tuning::longest_game_divisor()) >> self.rng.below(HALVINGS);
        let may_park = rules == Rules::Relaxed && way == Way::Backward;
        let is_swept = may_park && self.rng.below(100) < tuning::sweep_percent();
        let horizon = (may_park && self.rng.below(100) < tuning::parking_percent())
            .then(|| 1 + self.rng.below(tuning::first_horizon()) as i32);
        let settings =
            Settings { way, rules, priced, cap, longest, horizon, is_swept, order: self.rng.below(1 << 20) };
        (Refinement::new(self.shared, Arc::clone(&self.footing), prices, settings, meter), priced)
    }
}
