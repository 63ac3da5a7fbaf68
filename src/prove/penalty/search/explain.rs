//! Why a position is over budget: cuts it down to a penalty with one cause.
//!
//! A position often fails by a new cause together with older penalties that it happens to hold. Stored whole, that is
//! their product, and there would be one for each set of older penalties. So those are set aside whole, as *credit*, and
//! only the rest is proved, with that much less budget. The two share no box, so their tolls add up again.

use super::{Answer, Means, PenaltySearch};
use crate::board::{Bits, Square, State};
use crate::deadlock::{Boxes, pi_corral_fence};
use crate::prove::penalty::database::{DEAD, MAX_TOLL};
use crate::prove::penalty::ledger::{Entry, Reason};
use crate::prove::penalty::lookup::{Lookup, Match};
use crate::search::Meter;
use crate::tuning;

/// Boxes that must pay `toll`, and that with the credit, which has other boxes, are over the position's budget.
struct Cause<B> {
    boxes: B,
    toll: u32,
    credit: Match,
}

impl<B: Bits> PenaltySearch<'_, B> {
    /// Every move from the position, or from its fence, is over budget. Learns why, and names the boxes to blame.
    pub(super) fn explain(
        &mut self,
        position: &State<B>,
        fence: Option<B>,
        moved: Option<Square>,
        budget: u32,
        lookup: &mut Lookup,
        means: &mut Means<B>,
    ) -> Answer<B> {
        let (game, centre) = (self.tolls.game, moved.unwrap_or(position.player()));
        let parts = lookup.parts(game.board, centre);
        let singles =
            lookup.singles(game.board, centre, fence.as_ref().map_or(0, |fence| lookup.bits(fence)));
        let early = &parts[..parts.len().min(tuning::parts_first())];
        let late = if tuning::parts_first() > 0 { &parts[..] } else { &[] };
        let (entry, credit) =
            self.generalise(position, fence, budget, &[early, &singles, late], lookup, means.meter);
        let mut cause = Cause { boxes: entry.state.boxes.clone(), toll: entry.toll, credit };
        self.learn(entry);

        // A box or a part may be in the cause only for want of a search.
        if !std::mem::replace(&mut self.is_shrinking, true) {
            let (until, boxes) = (means.until, cause.boxes.clone());
            for square in boxes.squares().filter(|_| boxes.count() > 2) {
                self.try_without(
                    Match::new(lookup.bit(square), 0),
                    &mut cause,
                    (position, moved, budget),
                    lookup,
                    means,
                );
            }
            let mut searches = 0;
            for part in parts {
                if searches < tuning::parts_searched() && cause.toll < DEAD {
                    searches += usize::from(self.try_without(
                        part,
                        &mut cause,
                        (position, moved, budget),
                        lookup,
                        means,
                    ));
                }
            }
            (self.is_shrinking, means.until) = (false, until);
        }
        match cause {
            Cause { boxes, toll, .. } if toll > budget => Answer::Over(boxes, toll),
            Cause { boxes, toll, credit } => {
                Answer::Over(boxes.or(&lookup.set(game, credit.boxes)), toll + credit.toll)
            }
        }
    }

    /// Searches the cause briefly without a part, and with that much less budget. Returns whether it could try.
    fn try_without(
        &mut self,
        part: Match,
        cause: &mut Cause<B>,
        (position, moved, budget): (&State<B>, Option<Square>, u32),
        lookup: &Lookup,
        means: &mut Means<B>,
    ) -> bool {
        let (game, kept, depth) = (self.tolls.game, lookup.bits(&cause.boxes), self.path.len());
        let is_proper_part = part.boxes & !kept == 0 && part.boxes != kept;
        let Some(left) = budget.checked_sub(cause.credit.toll + part.toll).filter(|_| is_proper_part) else {
            return false;
        };
        means.until = means.meter.spent() + tuning::subset_work();
        means.meter.spend(game.flood_work);
        let subset = game.keeping(position, lookup.set(game, kept & !part.boxes));
        let found = self.enter(subset, moved, left, means.meter).unwrap_or_else(|| self.run(depth, means));
        self.leave_path(depth);
        if let Answer::Over(boxes, toll) = found {
            *cause = Cause {
                boxes,
                toll,
                credit: if part.toll > 0 { cause.credit.plus(part) } else { cause.credit },
            };
        }
        true
    }

    /// Drops each of `parts` in turn if every move of the rest stays over what is then left of the budget.
    /// Gives the rest, and the credit.
    ///
    /// Fewer boxes allow more moves, so each subset's moves are all checked afresh. A fence that keeps all its
    /// boxes stays one: what is outside it does not change, and the player can only reach more.
    fn generalise(
        &self,
        position: &State<B>,
        mut fence: Option<B>,
        mut budget: u32,
        parts: &[&[Match]],
        lookup: &mut Lookup,
        meter: &mut Meter,
    ) -> (Entry<B>, Match) {
        let game = self.tolls.game;
        let (mut kept, mut boxes, mut credit) = (position.clone(), lookup.all(), Match::default());
        for &part in parts.iter().copied().flatten() {
            let Some(left) = budget.checked_sub(part.toll).filter(|_| part.boxes & !boxes == 0) else {
                continue;
            };
            let (fewer, gone, over) =
                (boxes & !part.boxes, lookup.set(game, part.boxes), (left + 1, left + 1));
            meter.spend(game.flood_work);
            let subset = game.keeping(&kept, kept.boxes.minus(&gone));
            if game.is_won(&subset) {
                continue;
            }
            let mut new_fence = fence.clone().filter(|fence| !fence.intersects(&gone));
            let mut holds =
                self.least_toll(&subset, fewer, new_fence.as_ref().unwrap_or(&subset.boxes), over, lookup)
                    > left;
            if !holds && new_fence.is_none() {
                new_fence = pi_corral_fence(game, &subset, Boxes::Subset, meter);
                holds = new_fence
                    .as_ref()
                    .is_some_and(|fence| self.least_toll(&subset, fewer, fence, over, lookup) > left);
            }
            if holds {
                (kept, boxes, fence, budget) = (subset, fewer, new_fence, left);
                credit = if part.toll > 0 { credit.plus(part) } else { credit };
            }
        }
        let toll = self.least_toll(&kept, boxes, fence.as_ref().unwrap_or(&kept.boxes), (0, DEAD), lookup);
        // The search for disjoint penalties is not exhaustive, so it may now find less than it did above.
        let toll = if toll == DEAD { DEAD } else { toll.clamp(budget + 1, MAX_TOLL) };
        (Entry { state: kept, toll, reason: Reason::Moves(fence) }, credit)
    }

    /// The least that any move of `movers` and the rest of the game cost, up to `enough`.
    /// Under `needed` it gives up with 0.
    #[inline(never)]
    fn least_toll(
        &self,
        subset: &State<B>,
        boxes: u64,
        movers: &B,
        (needed, enough): (u32, u32),
        lookup: &mut Lookup,
    ) -> u32 {
        let mut least = enough;
        lookup.work += self.tolls.game.flood_work / 2;
        self.tolls.game.for_each_move(subset, movers, |push| {
            if let Some(toll) = self.tolls.of(push).filter(|&toll| toll < least) {
                least = least.min(toll + lookup.claim_after(push, boxes, least - toll).toll);
                least = if least < needed { 0 } else { least };
            }
        });
        least
    }
}
