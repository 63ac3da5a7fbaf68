//! The `priced` lane: a chain of two relaxed games. The backward one finds what packing the goals costs, and the
//! forward one what clearing the rest of the board adds. Then it looks for a solution that pays no more.

use std::sync::Arc;

use super::chain::{Chain, Footing};
use super::guided::{Guided, RelaxedPlan};
use super::search::{Means, Rules};
use super::{Shared, is_settled, proof_of};
use crate::board::{Bits, Way};
use crate::deadlock::Checks;
use crate::prove::weight::Weight;
use crate::search::{Gap, Lane, Meter, Proof, Prover, USUAL_SHARE};
use crate::tuning;

pub(crate) struct Priced<'a, B> {
    shared: &'a Shared<'a, B>,
    weight: Weight<'a>,
    games: Option<Box<Games<'a, B>>>,
}

struct Games<'a, B> {
    shared: &'a Shared<'a, B>,
    copy: usize,
    first: Arc<Footing<B>>,
    phase: Phase<'a, B>,
    chain: Chain<'a, B>,
    /// The backward game, once it is won.
    planner: Option<Chain<'a, B>>,
    /// How many plans it has followed, and the work on the last.
    attempts: usize,
    work: u64,
}

enum Phase<'a, B> {
    /// The backward game.
    Packing,
    /// The forward game, with the tolls that the backward one left.
    Clearing,
    /// Following a plan, or between two.
    Solving(Option<Box<Guided<'a, B>>>),
}

impl<'a, B: Bits> Priced<'a, B> {
    pub(crate) fn new(shared: &'a Shared<'a, B>, weight: Weight<'a>) -> Self {
        Self { shared, weight, games: None }
    }
}

impl<B: Bits> Lane for Priced<'_, B> {
    fn name(&self) -> &'static str {
        "priced"
    }

    fn memory(&self) -> usize {
        self.games.as_ref().map_or(0, |games| {
            let guided = if let Phase::Solving(Some(guided)) = &games.phase { guided.memory() } else { 0 };
            games.chain.memory() + games.planner.as_ref().map_or(0, Chain::memory) + guided
        })
    }

    fn shed(&mut self) -> bool {
        let Some(games) = &mut self.games else { return false };
        games.chain.game.search.shed();
        if let Phase::Solving(guided) = &mut games.phase {
            *guided = None;
        }
        true
    }

    fn share(&self, gap: &Gap) -> u32 {
        let share = self.weight.share(gap);
        let Some(games) = self.games.as_ref().filter(|_| share > 0) else { return share };
        match games.phase {
            Phase::Packing => share.max(USUAL_SHARE / 4),
            // Its games miss most of what makes this level long, and a solution is known.
            _ if gap.upper().is_some() && self.weight.is_far_behind(gap) => share.div_ceil(games.weariness()),
            Phase::Clearing => tuning::clearing_boost() * share.max(USUAL_SHARE / 8),
            Phase::Solving(_) => USUAL_SHARE.div_ceil(games.weariness()),
        }
    }
}

impl<B: Bits> Prover for Priced<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> Proof {
        self.weight.record(meter, |meter| {
            if self.games.is_none() && !is_settled(gap) {
                self.games = Games::new(self.shared, self.weight.copy, meter).map(Box::new);
            }
            let Some(games) = self.games.as_mut().filter(|_| !is_settled(gap)) else {
                return Proof::Finally(0);
            };
            games.advance(gap, meter);
            proof_of(games.chain.bound(), true)
        })
    }
}

impl<'a, B: Bits> Games<'a, B> {
    fn new(shared: &'a Shared<'a, B>, copy: usize, meter: &mut Meter) -> Option<Self> {
        let first = shared.footing(meter)?;
        let (phase, way) = match shared.context.board.has_spare_goals() {
            true => (Phase::Clearing, Way::Forward),
            false => (Phase::Packing, Way::Backward),
        };
        let chain = Chain::new(shared, Arc::clone(&first), (way, Rules::Relaxed), meter);
        Some(Self { shared, copy, first, phase, chain, planner: None, attempts: 0, work: 0 })
    }

    /// What the failed plans divide the lane's share by.
    fn weariness(&self) -> u32 {
        1 + (self.attempts / tuning::guided_patience()) as u32
    }

    fn advance(&mut self, gap: &Gap, meter: &mut Meter) {
        if let Phase::Solving(_) = self.phase {
            return self.solve(gap, meter);
        }
        let is_won = self.chain.play(u64::MAX, meter);
        let is_packed = matches!(self.phase, Phase::Packing) && self.chain.work > tuning::packing_work();
        if !(is_won || is_packed) || self.chain.bound().is_none() {
            return;
        }
        let footing = self.chain.to_footing(meter).inspect(|footing| self.shared.offer(footing));
        if let Phase::Packing = self.phase {
            let footing = footing.unwrap_or_else(|| Arc::clone(&self.first));
            let mut forward = Chain::new(self.shared, footing, (Way::Forward, Rules::Relaxed), meter);
            forward.game.search.reorder(self.copy);
            let backward = std::mem::replace(&mut self.chain, forward);
            (self.phase, self.planner) = (Phase::Clearing, is_won.then_some(backward));
        } else {
            self.phase = Phase::Solving(None);
        }
    }

    /// Follows one plan after another, each for longer than the last.
    fn solve(&mut self, gap: &Gap, meter: &mut Meter) {
        let before = meter.spent();
        self.chain.game.search.trade(meter);
        let earlier = if let Phase::Solving(guided) = &mut self.phase { guided.take() } else { None };
        let mut guided = earlier.unwrap_or_else(|| self.next_attempt(gap, meter));
        let means = &mut Means {
            detector: &mut self.shared.context.detector(Way::Forward, Checks::PROVER),
            meter,
            until: 0,
        };
        let goes_on = guided.run(gap, &self.first.potential, &mut self.chain.game.search, means);
        self.work += meter.spent() - before;
        self.phase = Phase::Solving(
            (goes_on && self.work < tuning::guided_work() * self.attempts as u64).then_some(guided),
        );
    }

    fn next_attempt(&mut self, gap: &Gap, meter: &mut Meter) -> Box<Guided<'a, B>> {
        /// Copies of the lane try variants this far apart.
        const VARIANTS_PER_COPY: usize = 1_000;
        let (context, variant) = (self.shared.context, self.attempts + VARIANTS_PER_COPY * self.copy);
        let game = context.game(Way::Forward);
        (self.attempts, self.work) = (self.attempts + 1, 0);
        let plan = self.planner.as_mut().and_then(|planner| {
            if variant > 0 {
                planner.game.search.reorder(variant);
            }
            let (detector, until) =
                (&mut context.detector(Way::Backward, Checks::PROVER), meter.spent() + tuning::guided_work());
            RelaxedPlan::from_win(&mut planner.game, &mut Means { detector, meter, until })
        });
        let plan = plan.unwrap_or_else(|| RelaxedPlan::none(&game.targets));
        let length = self.chain.bound().unwrap_or(0).max(gap.lower()) as u32;
        Box::new(Guided::new(game, plan, &self.first.potential, (length, variant), meter))
    }
}
