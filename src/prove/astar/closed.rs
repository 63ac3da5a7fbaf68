//! A*'s closed set as a proof.
//!
//! With all prices 0, a push's toll is one plus the rise in its box's distance to the nearest goal. A state reached
//! in `g` pushes becomes the lemma that it still costs what is missing from the bound. Each of its moves leads to
//! another such state, to a dead one, or to one whose matching makes up the rest, if need be round its frozen boxes.

use std::collections::HashMap;

use super::expander::Expander;
use super::search::Search;
use crate::board::{Bits, Game, Push, State, Way};
use crate::bound::{Matching, WalledMatchings};
use crate::deadlock::{Boxes, Context, frozen_boxes, pi_corral_fence};
use crate::prove::proof::{Argument, DEAD, GameProof, Hint, Lemma};
use crate::search::{Id, Meter, Pace};

/// A larger closed set makes too large a file.
const MAX_LEMMAS: u64 = 400_000;
/// About what the hints and the text of a lemma take, besides their sets.
const LEMMA_BYTES: usize = 800;

/// A* that stops short of a bound, to prove it.
pub(crate) struct ClosedSet<'a, B: Bits> {
    context: &'a Context<'a, B>,
    search: Search<B>,
    expander: Expander<'a, B>,
    /// `None` if there is no solution.
    bound: Option<u64>,
}

struct Writer<'s, 'a, B: Bits> {
    set: &'s ClosedSet<'a, B>,
    matching: Matching<'a>,
    walled: WalledMatchings<'a, B>,
    places: HashMap<Id, usize>,
    /// The cited states in the order of their places, each with its `g`.
    cited: Vec<(State<B>, u32)>,
}

impl<'a, B: Bits> ClosedSet<'a, B> {
    pub(crate) fn new(
        context: &'a Context<'a, B>,
        way: Way,
        bound: Option<u64>,
        pace: Pace,
        meter: &mut Meter,
    ) -> Self {
        let mut expander = Expander::new(context, way, false, pace);
        let mut search = Search::new(std::slice::from_mut(&mut expander), meter);
        search.ceiling = bound.unwrap_or(u64::MAX);
        Self { context, search, expander, bound }
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.search.frontiers[0].expanded > MAX_LEMMAS
    }

    /// With what its lemmas, and the tables for their hints, will take until they are written.
    pub(crate) fn memory(&self) -> usize {
        let lemma_bytes = LEMMA_BYTES + 12 * self.expander.game.floor.memory();
        self.search.memory()
            + 2 * self.expander.memory()
            + self.search.frontiers[0].expanded as usize * lemma_bytes
    }

    /// Searches for a slice. Returns whether the set is complete.
    pub(crate) fn grow(&mut self, meter: &mut Meter) -> bool {
        while self.search.bound().is_some_and(|least| least < self.search.ceiling) {
            if meter.slice_over() {
                self.expander.pause();
                return false;
            }
            self.search.work_alone(0, &mut self.expander, meter);
            assert!(self.search.found.is_none(), "a solution is under a proved bound");
        }
        true
    }

    /// The set must be complete. `None` if the work runs out.
    pub(crate) fn argument(&self, meter: &mut Meter) -> Option<Argument<B>> {
        let game = self.expander.game;
        let matching = Matching::new(game.board, &game.distances);
        let mut writer = Writer {
            set: self,
            matching,
            walled: WalledMatchings::new(),
            places: HashMap::new(),
            cited: Vec::new(),
        };
        let starts: Vec<_> =
            game.roots().into_iter().map(|root| (root.player(), writer.hint(root, 0, meter))).collect();
        let mut lemmas = Vec::new();
        while let Some((state, pushes)) = writer.cited.get(lemmas.len()).cloned() {
            lemmas.push(writer.lemma(game, state, pushes, meter));
            if meter.stopped() {
                return None;
            }
        }
        let games = vec![GameProof { way: game.way, charges: None, lemmas, starts }];
        Some(Argument { prices: Vec::new(), games, bound: self.bound })
    }
}

impl<B: Bits> Writer<'_, '_, B> {
    fn potential(&self, state: &State<B>) -> i64 {
        let (forward, player) = (self.set.context.game(Way::Forward), state.player());
        state
            .boxes
            .squares()
            .map(|at| i64::from(forward.distances.nearest(forward.board.sides.slot(at, player))))
            .sum()
    }

    fn lemma(&mut self, game: &Game<B>, state: State<B>, pushes: u32, meter: &mut Meter) -> Lemma<B> {
        let forward = self.set.context.game(Way::Forward);
        // The pushes left, less the fall in potential along them, are the tolls left.
        let fall = match game.way {
            Way::Forward => self.potential(&state),
            Way::Backward => self.potential(&forward.roots()[0]) - self.potential(&state),
        };
        let cost = self.set.bound.map_or(DEAD, |bound| (bound as i64 - i64::from(pushes) - fall) as u32);
        let fence = pi_corral_fence(game, &state, Boxes::All, meter);
        let (mut steps, mut hints) = (Vec::<Push>::new(), Vec::new());
        game.for_each_move(&state, fence.as_ref().unwrap_or(&state.boxes), |step| steps.push(step));
        for step in steps {
            let push = game.as_push(step);
            let before = game.board.sides.beside(push.from(), Way::Forward.side(push.heading()));
            let toll =
                1 + forward.distances.nearest(forward.slot_after(push)) - forward.distances.nearest(before);
            if cost == DEAD || toll < cost as i32 {
                hints.push((step, self.hint(game.play(&state, step), pushes + 1, meter)));
            }
        }
        Lemma { state, cost, fence, hints }
    }

    /// Why a state reached in `pushes` leads to no solution under the bound.
    fn hint(&mut self, state: State<B>, pushes: u32, meter: &mut Meter) -> Hint<B> {
        let (game, bound) = (self.set.expander.game, self.set.bound);
        let is_enough = |matching: &mut Matching, meter: &mut Meter| {
            let rest = matching.solve(&state.boxes, state.player());
            meter.spend(matching.take_work() + game.flood_work);
            rest.is_none_or(|rest| bound.is_some_and(|bound| u64::from(pushes + rest) >= bound))
        };
        if is_enough(&mut self.matching, meter) {
            return Hint::Matching;
        }
        // More frozen boxes never lower a matching, so this is at least what any table of the search gave.
        let has_walls = self.set.expander.memory() > 0;
        let frozen = has_walls.then(|| frozen_boxes(game, &state, meter));
        if frozen.and_then(|it| self.walled.get(game, it, true, meter)).is_some_and(|it| is_enough(it, meter))
        {
            return Hint::Frozen;
        }
        // A* tried this very move, so unless it holds the state as cheaply, a deadlock rule refused it. The rules
        // look only round the moved box and learn as they go, so they may let the same state in by a longer way.
        let Some((id, least)) =
            self.set.search.frontiers[0].find_live(&state).filter(|&(_, least)| least <= pushes)
        else {
            return Hint::Deadlock(Box::new(state));
        };
        let place = *self.places.entry(id).or_insert_with(|| {
            self.cited.push((state, least));
            self.cited.len() - 1
        });
        Hint::Lemmas(vec![place])
    }
}
