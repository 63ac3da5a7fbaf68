//! Which deadlock rules a search applies, and when. No search assembles them itself.
//!
//! | stage | when | rules, cheapest first |
//! |---|---|---|
//! | [`Detector::rejects_move`] | before the player's region is flooded | learned patterns with the moved box |
//! | [`Detector::rejects_state`] | before a state is stored | frozen boxes; what they cut off |
//! | [`Detector::rejects_expansion`] | before its moves are listed | all learned patterns; corral searches |
//!
//! Dead squares are part of `Game::for_each_move`, and a failed matching is the heuristic's own verdict.

use super::Boxes;
use super::frozen::{frozen_after, is_cut_off, is_freeze_deadlock};
use super::learned::Learner;
use crate::board::{Bits, Game, Journeys, Square, State};
use crate::search::Meter;

/// A choice of rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Checks {
    boxes: Boxes,
    /// Whether it searches corrals and uses what all lanes have learned, which takes a while to pay.
    pub(super) learns: bool,
    /// Whether it also matches boxes to goals round the frozen ones, finds the goals that those seal, and looks again
    /// at what was learned since a state's ancestors were tested.
    /// That pays only where a node is dear, as one with macro moves is.
    is_thorough: bool,
}

impl Checks {
    /// For a search that has only just begun.
    pub(crate) const QUICK: Self = Self { boxes: Boxes::All, learns: false, is_thorough: false };
    /// For a young search that will soon match round the frozen boxes anyway.
    pub(crate) const FREEZE: Self = Self { boxes: Boxes::Subset, ..Self::QUICK };
    pub(crate) const PROVER: Self = Self { learns: true, ..Self::QUICK };
    pub(crate) const FINDER: Self = Self { is_thorough: true, ..Self::PROVER };
    /// For a search that takes boxes off the board.
    pub(crate) const SUBSET: Self = Self { boxes: Boxes::Subset, ..Self::PROVER };
}

/// One thread's deadlock rules, for one slice.
pub(crate) struct Detector<'a, B: Bits> {
    pub(super) game: &'a Game<'a, B>,
    pub(super) checks: Checks,
    /// There if the checks learn.
    pub(super) learner: Option<Learner<'a, B>>,
}

impl<B: Bits> Detector<'_, B> {
    pub(crate) fn checks(&self) -> Checks {
        self.checks
    }

    /// `moved` is where the move put its box.
    #[inline]
    pub(crate) fn rejects_move(
        &mut self,
        boxes: &B,
        player: Square,
        moved: Square,
        meter: &mut Meter,
    ) -> bool {
        self.learner
            .as_mut()
            .is_some_and(|learner| learner.matches_pattern(boxes, player, Some(moved), meter))
    }

    /// `moved` saves work, and should be given only if the state before that move had no freeze deadlock.
    #[inline]
    pub(crate) fn rejects_state(
        &mut self,
        state: &State<B>,
        moved: Option<Square>,
        meter: &mut Meter,
    ) -> bool {
        self.frozen_unless_dead(state, moved, meter).is_none()
    }

    /// The same test, for a caller that has a use for a live state's frozen boxes.
    #[inline]
    pub(crate) fn frozen_unless_dead(
        &mut self,
        state: &State<B>,
        moved: Option<Square>,
        meter: &mut Meter,
    ) -> Option<State<B>> {
        let game = self.game;
        self.checks.boxes.check(game, state);
        let frozen = frozen_after(game, state, moved, meter);
        let is_dead = match (self.checks.boxes, &mut self.learner) {
            _ if frozen.boxes.is_empty() => false,
            _ if !game.is_won(&frozen) => true,
            // The frozen boxes are all on targets. The rules below ask for a box for every target.
            (Boxes::Subset, _) => false,
            (Boxes::All, Some(learner)) if self.checks.is_thorough => {
                learner.is_unmatched(&state.boxes, &frozen, meter)
            }
            (Boxes::All, _) => is_cut_off(game, &state.boxes, &frozen, meter),
        };
        (!is_dead).then_some(frozen)
    }

    /// With `moved`, only the corrals near that box are searched.
    pub(crate) fn rejects_expansion(
        &mut self,
        state: &State<B>,
        moved: Option<Square>,
        meter: &mut Meter,
    ) -> bool {
        self.checks.is_thorough && self.is_known_dead(state, meter)
            || self.learner.as_mut().is_some_and(|learner| learner.is_corral_dead(state, moved, meter))
    }

    /// Whether any learned pattern holds.
    pub(crate) fn is_known_dead(&mut self, state: &State<B>, meter: &mut Meter) -> bool {
        self.learner
            .as_mut()
            .is_some_and(|learner| learner.matches_pattern(&state.boxes, state.player(), None, meter))
    }

    /// The dearest rule, which finders apply as far as they have work to spare.
    pub(crate) fn is_tangled(
        &mut self,
        state: &State<B>,
        journeys: &mut Journeys,
        meter: &mut Meter,
    ) -> bool {
        self.learner.as_mut().is_some_and(|learner| learner.is_tangled(state, journeys, meter))
    }

    /// All three stages at once, for a search that wants the reason: a minimal set of boxes that the rules reject.
    pub(crate) fn dead_subset(
        &mut self,
        state: &State<B>,
        boxes: Boxes,
        moved: Option<Square>,
        meter: &mut Meter,
    ) -> Option<State<B>> {
        let (game, player) = (self.game, state.player());
        boxes.check(game, state);
        let frozen = frozen_after(game, state, moved, meter);
        if !game.is_won(&frozen) {
            let is_dead = |fewer: &B| is_freeze_deadlock(game, &game.keeping(state, fewer.clone()), meter);
            return Some(game.keeping(state, minimal(frozen.boxes, is_dead)));
        }
        if boxes == Boxes::All && !frozen.boxes.is_empty() && is_cut_off(game, &state.boxes, &frozen, meter) {
            return Some(state.clone());
        }
        let learner = self.learner.as_mut()?;
        if !learner.matches_pattern(&state.boxes, player, moved, meter)
            && !learner.is_corral_dead(state, moved, meter)
        {
            return None;
        }
        let dead = minimal(state.boxes.clone(), |fewer| learner.matches_pattern(fewer, player, None, meter));
        Some(game.keeping(state, dead))
    }
}

/// Drops boxes one by one, for as long as the rest are dead.
fn minimal<B: Bits>(mut boxes: B, mut is_dead: impl FnMut(&B) -> bool) -> B {
    for square in boxes.clone().squares() {
        boxes.remove(square);
        if !is_dead(&boxes) {
            boxes.insert(square);
        }
    }
    boxes
}
