//! Turns what the provers of a solve have shown into the lines of a certificate.

use super::Provers;
use super::astar::ClosedSet;
use super::proof::{Argument, Refuter};
use crate::board::{Bits, Way};
use crate::search::{Booking, Meter, Pace};

/// The A* searches take turns of this much work.
const TURN_WORK: u64 = 2_000_000;

/// The lines of a proof, and the bound that they prove: `None` for no solution.
pub(crate) type Written = (String, Option<u64>);

/// What the making of a proof must keep to.
pub(crate) struct Terms<'a> {
    /// The rings of walls that the certificate's board has round the level's own.
    pub(crate) margin: usize,
    pub(crate) pace: Pace,
    pub(crate) booking: &'a Booking,
}

/// Orders bounds, with no solution as the highest.
fn rank(bound: Option<u64>) -> u64 {
    bound.unwrap_or(u64::MAX)
}

impl<B: Bits> Provers<'_, B> {
    /// Whether a penalty lane has shown this bound, which makes for the shortest proof.
    pub(crate) fn has_witness(&self, bound: Option<u64>) -> bool {
        let rounded =
            |bound| if bound == u64::MAX { bound } else { self.context.board.rounded_to_parity(bound) };
        self.penalty.witnessed().is_some_and(|witnessed| rounded(witnessed) >= rank(bound))
    }

    /// The best proof from the penalty lanes, or on a board too large for them that of the dive.
    pub(crate) fn proof_by_penalties(&self, terms: &Terms, meter: &mut Meter) -> Option<Written> {
        let by_prices = || {
            let (prices, bound) = self.dived.get()?.clone();
            Some(Argument { prices, games: Vec::new(), bound: Some(bound) })
        };
        self.write(self.penalty.argument(meter).or_else(by_prices)?, terms, meter)
    }

    /// Proves a bound by A*. If a lane has done so, only its way is tried.
    pub(crate) fn proof_by_closed_set(
        &self,
        bound: Option<u64>,
        terms: &Terms,
        meter: &mut Meter,
    ) -> Option<Written> {
        let has_proved =
            |way: Way| self.astar[way as usize].group.bound().is_some_and(|own| own >= rank(bound));
        let mut ways = self.context.ways().to_vec();
        if let Some(&way) = ways.iter().find(|&&way| has_proved(way)) {
            ways = vec![way];
        }
        let mut sets: Vec<_> =
            ways.into_iter().map(|way| ClosedSet::new(self.context, way, bound, terms.pace, meter)).collect();
        while !sets.is_empty() && !meter.stopped() {
            meter.begin_slice(TURN_WORK);
            if sets[0].grow(meter) {
                let argument = sets.swap_remove(0).argument(meter)?;
                return self.write(argument, terms, meter);
            }
            if sets[0].is_too_large()
                || !terms.booking.fits(
                    self.memory() + self.context.memory() + sets.iter().map(ClosedSet::memory).sum::<usize>(),
                )
            {
                sets.remove(0);
            } else {
                sets.rotate_left(1);
            }
        }
        None
    }

    fn write(&self, mut argument: Argument<B>, terms: &Terms, meter: &mut Meter) -> Option<Written> {
        let (board, games) = (self.context.board, std::mem::take(&mut argument.games));
        argument.games = games
            .into_iter()
            .map(|game| Refuter::complete(self.context, game, terms.booking, meter))
            .collect::<Option<_>>()?;
        Some((
            argument.to_text(board, terms.margin, meter)?,
            argument.bound.map(|bound| board.rounded_to_parity(bound)),
        ))
    }
}
