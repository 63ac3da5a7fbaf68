//! Depth-first search with learning: can the boxes finish within a budget of tolls?
//!
//! It learns a penalty wherever it fails, and so never fails twice for one reason. Widening each failure to a set of
//! states is Ginsberg's partition search (1996), and IC3's generalisation (Bradley, 2011).
//!
//! A penalty is true of the real game, whatever the [`Rules`]: a child that lost some boxes is a subset of the real
//! child, so what it must pay the real child must too. [`PenaltySearch::explore`] is the heart of it.

mod explain;

use super::database::{DEAD, LEASE, MAX_TOLL, Penalties, Penalty};
use super::ledger::{Entry, Ledgers, Reason, Seat};
use super::lookup::{Lookup, MAX_BOXES, Match};
use super::tolls::{Tolls, Weights};
use super::wins::Wins;
use crate::board::{Bits, Game, Push, Square, State};
use crate::deadlock::{Boxes, Detector, pi_corral_fence};
use crate::search::{Meter, work};
use crate::tuning;

/// A line this long counts as won, which bounds the memory and can only lower the result.
const MAX_DEPTH: usize = 2_000;
/// Penalties are first tidied when there are this many.
const FIRST_TIDYING: usize = 2_000;

pub(super) enum Answer<B> {
    /// The relaxed game can be won within the budget. This proves nothing.
    /// It names the first move, unless every box is free.
    Within(Option<Push>),
    /// These boxes alone must pay this much, which is over the budget.
    Over(B, u32),
    /// The work ran out. What was learned is kept, so asking again goes on from there.
    Undecided,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rules {
    /// A box is taken off once its way is free.
    Relaxed,
    /// The real game, but for the moves whose whole toll an earlier game took: see [`Tolls`].
    Exact,
}

/// What one question may use.
pub(super) struct Means<'e, 'j, 'm, B: Bits> {
    pub(super) detector: &'e mut Detector<'j, B>,
    pub(super) meter: &'e mut Meter<'m>,
    /// The reading of the meter at which to give up.
    pub(super) until: u64,
}

/// A state on the search's path.
struct Frame<B> {
    state: State<B>,
    /// Its hashes before and after the free boxes were taken off.
    hashes: [u64; 2],
    /// Where the last move put its box.
    moved: Option<Square>,
    budget: u32,
    lookup: Box<Lookup>,
    /// The move that leads to the next frame; `None` until the deadlock rules have been applied.
    trying: Option<Push>,
    fence: Option<B>,
}

pub(super) struct PenaltySearch<'a, B> {
    pub(super) tolls: Tolls<'a, B>,
    pub(super) rules: Rules,
    pub(super) seat: Seat<B>,
    penalties: Penalties<B>,
    tidy_at: usize,
    /// Seeds the order of the moves; 0 for the usual one.
    order: u64,
    wins: Wins,
    /// It stays when the work runs out, so that the search can go on from there.
    path: Vec<Frame<B>>,
    #[expect(clippy::vec_box, reason = "they move in and out of frames, and are large")]
    spare: Vec<Box<Lookup>>,
    is_shrinking: bool,
}

impl<'a, B: Bits> PenaltySearch<'a, B> {
    pub(super) fn new(game: &'a Game<'a, B>, weights: &Weights, rules: Rules, ledgers: &Ledgers<B>) -> Self {
        Self {
            tolls: Tolls::new(game, weights),
            rules,
            seat: ledgers.seat(game.way, weights),
            penalties: Penalties::new(game.board.square_count()),
            tidy_at: FIRST_TIDYING,
            order: 0,
            wins: Wins::new(),
            path: Vec::new(),
            spare: Vec::new(),
            is_shrinking: false,
        }
    }

    pub(super) fn learned(&self) -> usize {
        self.penalties.all.len()
    }

    /// Tries the moves in another order from now on, and so finds other wins.
    pub(super) fn reorder(&mut self, order: usize) {
        self.order = order as u64;
        self.wins = Wins::new();
        self.leave_path(0);
    }

    /// Swaps penalties with other searches of the same game, and tidies its own when they have grown.
    pub(super) fn trade(&mut self, meter: &mut Meter) {
        self.seat.post(meter);
        for Entry { state, toll, .. } in self.seat.news(meter).iter().flat_map(|post| post.iter()) {
            let (penalty, mut work) =
                (Penalty { position: state.clone(), toll: *toll, lease: 1 }, work::SHARED_PROBE);
            if !self.penalties.implies(&penalty, &mut work) {
                self.penalties.add(penalty);
            }
            meter.spend(work);
        }
        if self.learned() >= self.tidy_at {
            // Tidying renumbers the penalties that the path refers to.
            self.leave_path(0);
            self.penalties.tidy(1, meter);
            self.tidy_at = (self.learned() + self.learned() / 2).max(self.tidy_at + self.tidy_at / 16);
        }
    }

    fn leave_path(&mut self, depth: usize) {
        for mut frame in self.path.drain(depth..) {
            frame.lookup.renew_leases(&mut self.penalties);
            self.spare.push(frame.lookup);
        }
    }

    /// `state` has at most [`MAX_BOXES`] boxes, and `moved` is where the last move put one.
    pub(super) fn ask(
        &mut self,
        state: State<B>,
        moved: Option<Square>,
        budget: u32,
        means: &mut Means<B>,
    ) -> Answer<B> {
        self.leave_path(0);
        self.enter(state, moved, budget, means.meter).unwrap_or_else(|| self.run(0, means))
    }

    /// Goes on with the last question, if it is undecided and its path is still there.
    pub(super) fn resume(&mut self, means: &mut Means<B>) -> Option<Answer<B>> {
        (!self.path.is_empty()).then(|| self.run(0, means))
    }

    /// The state that the search takes in place of this one.
    pub(super) fn simplified(&mut self, state: State<B>, meter: &mut Meter) -> State<B> {
        match self.rules {
            Rules::Exact => state,
            Rules::Relaxed => self.tolls.without_free_boxes(state, meter),
        }
    }

    /// Puts a state on the path, unless it is known to be won.
    fn enter(
        &mut self,
        state: State<B>,
        moved: Option<Square>,
        budget: u32,
        meter: &mut Meter,
    ) -> Option<Answer<B>> {
        debug_assert!(budget < MAX_TOLL);
        let before = state.hash64();
        if let Some(first) = self.wins.recall(before, budget) {
            return Some(Answer::Within(Some(first)));
        }
        let state = self.simplified(state, meter);
        if self.tolls.game.is_won(&state) || self.path.len() == MAX_DEPTH || state.boxes.count() > MAX_BOXES {
            return Some(Answer::Within(None));
        }
        let hashes = [before, state.hash64()];
        if let Some(first) = self.wins.recall(hashes[1], budget) {
            return Some(Answer::Within(Some(first)));
        }
        meter.nodes += 1;
        let mut lookup = self.spare.pop().unwrap_or_default();
        lookup.reset(self.tolls.game, &state);
        self.path.push(Frame { state, hashes, moved, budget, lookup, trying: None, fence: None });
        None
    }

    /// Searches until the frame at `depth` has its answer.
    fn run(&mut self, depth: usize, means: &mut Means<B>) -> Answer<B> {
        // The answer for the move that the last frame is trying.
        let mut returned = None;
        while self.path.len() > depth {
            if returned.is_none() && (means.meter.spent() >= means.until || means.meter.stopped()) {
                return Answer::Undecided;
            }
            let mut frame = self.path.pop().expect("the path is longer than `depth`");
            let answer = returned.take().and_then(|answer| self.take_in(&mut frame, answer));
            let next = answer.map_or_else(|| self.explore(&mut frame, means), Err);
            frame.lookup.settle(&mut self.penalties, means.meter);
            returned = match next {
                Ok((step, toll)) => {
                    means.meter.spend(self.tolls.game.flood_work);
                    let (child, budget) = (self.tolls.play(&frame.state, step), frame.budget - toll);
                    self.path.push(Frame { trying: Some(step), ..frame });
                    self.enter(child, Some(self.tolls.game.board.destination(step)), budget, means.meter)
                }
                Err(answer) => {
                    self.spare.push(frame.lookup);
                    Some(answer)
                }
            };
        }
        returned.expect("the last frame left an answer")
    }

    /// Notes what a move's search found. Gives the frame's own answer if that settles it.
    fn take_in(&mut self, frame: &mut Frame<B>, answer: Answer<B>) -> Option<Answer<B>> {
        let step = frame.trying.expect("the frame made a move");
        let (to, lookup) = (self.tolls.game.board.destination(step), &mut frame.lookup);
        match answer {
            // The penalty has the moved box, so it speaks only of this move.
            Answer::Over(boxes, toll) if boxes.has(to) => {
                lookup.add_after(step, Match::new(lookup.bits(&boxes.moved(to, step.from())), toll));
            }
            // Without that box, its region holds the player before the move too. So it holds here, and a whole
            // stretch of the path may fail by it without any other order of moves being tried.
            Answer::Over(boxes, toll) if toll > frame.budget => return Some(Answer::Over(boxes, toll)),
            Answer::Over(boxes, toll) => lookup.add_now(Match::new(lookup.bits(&boxes), toll)),
            Answer::Within(_) => {
                frame.hashes.iter().for_each(|&hash| self.wins.remember(hash, frame.budget, step));
                return Some(Answer::Within(Some(step)));
            }
            Answer::Undecided => unreachable!("an undecided search keeps its frames"),
        }
        None
    }

    /// The next move to try and its toll, or else the frame's answer.
    fn explore(&mut self, frame: &mut Frame<B>, means: &mut Means<B>) -> Result<(Push, u32), Answer<B>> {
        let Frame { ref state, moved, budget, ref mut lookup, .. } = *frame;
        let game = self.tolls.game;
        // 1. Disjoint penalties add up, since each box pays for its own pushes alone.
        lookup.catch_up(game, state, &self.penalties);
        let known = lookup.claim(lookup.all(), budget + 1);
        if known.toll > budget {
            return Err(Answer::Over(lookup.set(game, known.boxes), known.toll));
        }
        // 2. On the first visit, apply the deadlock rules and look for a PI-corral. Bringing a fence push to the
        //    front keeps the pushes, and so the tolls.
        if frame.trying.is_none() {
            let is_whole = self.rules == Rules::Exact && state.boxes.count() == game.board.boxes.len();
            let boxes = if is_whole { Boxes::All } else { Boxes::Subset };
            if let Some(dead) = means.detector.dead_subset(state, boxes, moved, means.meter) {
                return Err(self.learn(Entry { state: dead, toll: DEAD, reason: Reason::Deadlock }));
            }
            frame.fence = pi_corral_fence(game, state, Boxes::Subset, means.meter);
        }
        // 3. Play a move whose toll and penalties fit the budget.
        if let Some(choice) = self.choose(state, frame.fence.as_ref(), moved, (budget, known), lookup) {
            return Ok(choice);
        }
        // 4. None fits, and the state is not won, so it is over budget. Keep only the boxes that make it so.
        lookup.settle(&mut self.penalties, means.meter);
        Err(self.explain(state, frame.fence.take(), moved, budget, lookup, means))
    }

    /// The most promising move that is not known to be over budget, and its toll.
    fn choose(
        &self,
        position: &State<B>,
        fence: Option<&B>,
        moved: Option<Square>,
        (budget, claim): (u32, Match),
        lookup: &mut Lookup,
    ) -> Option<(Push, u32)> {
        let (mut best, mut best_rank) = (None, u32::MAX);
        self.tolls.game.for_each_move(position, fence.unwrap_or(&position.boxes), |push| {
            let Some(toll) = self.tolls.of(push).filter(|&toll| toll <= budget) else { return };
            let plain_rank = moved
                .map_or(0, |moved| self.tolls.game.board.manhattan(moved, push.from()) as u32)
                + tuning::rank_if_innocent() * u32::from(claim.boxes & lookup.bit(push.from()) == 0);
            let noise = if self.order == 0 {
                0
            } else {
                [self.order, push.from() as u64, push.heading() as u64].hash64() >> 40
            };
            let plain_rank = plain_rank + noise as u32 % tuning::rank_noise();
            let left = lookup.claim_after(push, lookup.all(), budget + 1 - toll).toll;
            let rank =
                plain_rank + tuning::rank_per_toll() * (toll + left) + tuning::rank_per_toll_left() * left;
            if toll + left <= budget && rank < best_rank {
                (best, best_rank) = (Some((push, toll)), rank);
            }
        });
        best
    }

    fn learn(&mut self, entry: Entry<B>) -> Answer<B> {
        debug_assert!(entry.toll > 0);
        let (boxes, toll) = (entry.state.boxes.clone(), entry.toll);
        self.penalties.add(Penalty { position: entry.state.clone(), toll, lease: 1 });
        self.seat.unposted.push(entry);
        Answer::Over(boxes, toll)
    }

    /// Frees most of its memory.
    pub(super) fn shed(&mut self) {
        self.leave_path(0);
        self.seat.post(&mut Meter::new(&mut || false));
        self.seat.ledger.shed();
        let half = self.learned() / 2;
        while self.learned() > half {
            self.penalties.tidy(LEASE, &mut Meter::new(&mut || false));
        }
        self.wins = Wins::new();
        self.spare.clear();
    }

    pub(super) fn memory(&self) -> usize {
        let outlooks: usize =
            self.spare.iter().chain(self.path.iter().map(|frame| &frame.lookup)).map(|it| it.memory()).sum();
        self.tolls.memory() + self.penalties.memory() + self.wins.memory() + outlooks
    }
}
