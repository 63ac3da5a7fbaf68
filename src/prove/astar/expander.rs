//! The dear part of a step: a state's deadlock tests, its matchings and its moves. It touches no frontier, so each
//! thread has an expander of its own and needs no lock for it.

use super::frontier::{Task, Verdict, Visit};
use crate::board::{Bits, Game, Push, State, Way};
use crate::bound::{Matching, WalledMatchings};
use crate::deadlock::{Boxes, Checks, Context, Detector, frozen_boxes, pi_corral_fence};
use crate::search::{Meter, Pace, work};
use crate::tuning;

/// Caps an estimate, which the drifting prices can make huge for a move into a deadlock. Even, for parity.
const MAX_RISE: i32 = 1_000;

pub(super) struct Expander<'a, B: Bits> {
    context: &'a Context<'a, B>,
    pub(super) game: &'a Game<'a, B>,
    pub(super) matching: Matching<'a>,
    /// The matching back to the root, in a search from both ends.
    back: Option<Matching<'a>>,
    walled: WalledMatchings<'a, B>,
    detector: Detector<'a, B>,
    pace: Pace,
    expanded: u64,
    /// The moves of the states that were expanded since it was cleared, each with its estimate.
    pub(super) moves: Vec<(u32, Push)>,
}

impl<'a, B: Bits> Expander<'a, B> {
    pub(super) fn new(context: &'a Context<'a, B>, way: Way, is_two_way: bool, pace: Pace) -> Self {
        let matching = |way| Matching::new(context.board, &context.game(way).distances);
        Self {
            context,
            game: context.game(way),
            matching: matching(way),
            back: is_two_way.then(|| matching(way.reversed())),
            walled: WalledMatchings::new(),
            detector: context.detector(way, Checks::FREEZE),
            pace,
            expanded: 0,
            moves: Vec::with_capacity(32),
        }
    }

    /// Hands back the learned deadlocks at the end of a slice.
    pub(super) fn pause(&mut self) {
        self.detector = self.context.detector(self.game.way, Checks::FREEZE);
    }

    /// Builds and judges a task's state. `None` if it is new and the quick rules reject it, so that it is not stored.
    ///
    /// Nothing that needs `ceiling` pushes is kept.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        Task { cost, node, boxes, stored }: Task<B>,
        ceiling: u64,
        meter: &mut Meter,
    ) -> Option<(State<B>, Visit)> {
        let game = self.game;
        if self.expanded >= self.pace.after(tuning::astar_learns_after())
            && self.detector.checks() == Checks::FREEZE
        {
            self.detector = self.context.detector(game.way, Checks::PROVER);
        }
        let has_walls = self.expanded >= self.pace.after(tuning::walls_after());
        let moved = (node.pushes > 0).then(|| game.board.destination(node.last));
        let (state, stored, frozen) = if let Some((id, region)) = stored {
            let state = State { boxes, region };
            let frozen = has_walls.then(|| frozen_boxes(game, &state, meter));
            (state, Some(id), frozen)
        } else {
            let player = game.player_after(node.last);
            if self.detector.rejects_move(&boxes, player, game.board.destination(node.last), meter) {
                return None;
            }
            meter.spend(work::STORE + game.flood_work);
            let state = game.position(boxes, player);
            // A root is not tested.
            let frozen =
                self.detector.frozen_unless_dead(&state, moved.filter(|_| node.pushes > 1), meter)?;
            (state, None, has_walls.then_some(frozen))
        };

        // 1. Work out the exact cost. If the estimate was lower, the state waits for its true turn.
        let (player, pushes) = (state.player(), node.pushes);
        let solve = |matching: &mut Matching, meter: &mut Meter| {
            let bound = matching.solve(&state.boxes, player);
            meter.spend(matching.take_work());
            bound
        };
        let walled = frozen.and_then(|frozen| self.walled.within_budget(game, frozen, self.pace, meter));
        let (matching, pruning) = match walled {
            Some(walled) if self.back.is_none() => (walled, None),
            // The bound from both ends needs one consistent heuristic for all states, so there the walls only prune.
            walled => (&mut self.matching, walled),
        };
        let verdict = 'verdict: {
            let mut heuristic = 0;
            for matching in pruning.into_iter().chain([&mut *matching]) {
                let Some(bound) = solve(matching, meter) else { break 'verdict Verdict::Dead };
                heuristic = bound;
                if u64::from(pushes + heuristic) >= ceiling {
                    break 'verdict Verdict::TooDear;
                }
            }
            let detour = self
                .back
                .as_mut()
                .map_or(0, |back| pushes - solve(back, meter).expect("the root leads here"));
            let exact = pushes + heuristic + detour;
            if exact > cost {
                break 'verdict Verdict::Later(exact);
            } else if game.is_won(&state) {
                break 'verdict Verdict::Won;
            }

            // 2. The dear deadlock tests run only for states that would be expanded.
            if moved.is_some() && self.detector.rejects_expansion(&state, moved, meter) {
                break 'verdict Verdict::Dead;
            }

            // 3. The old prices are still feasible duals, so `g + h` rises by at least a move's reduced cost.
            let (first, fence) = (self.moves.len(), pi_corral_fence(game, &state, Boxes::All, meter));
            game.for_each_move(&state, fence.as_ref().unwrap_or(&state.boxes), |push| {
                meter.spend(work::PUSH);
                let (from, to) = (game.slot_before(push), game.slot_after(push));
                let rise = (1 + matching.least_rise(from, to)).clamp(0, MAX_RISE) as u32;
                if u64::from(pushes + heuristic + rise) < ceiling {
                    let detour = self.back.as_ref().map_or(0, |back| 1 - back.most_rise(from, to));
                    // A parent's walls may have given more than this state's own heuristic, and that still holds.
                    self.moves.push((cost.max(exact + rise + detour.clamp(0, MAX_RISE) as u32), push));
                }
            });
            self.expanded += 1;
            meter.nodes += 1;
            Verdict::Expanded(first, self.moves.len())
        };
        Some((state, Visit { node, stored, verdict }))
    }

    pub(super) fn memory(&self) -> usize {
        self.walled.memory()
    }
}
