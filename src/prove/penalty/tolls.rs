//! A game's cost function: what each move pays, and which boxes the relaxation may take off for nothing.

use super::MAX_TOLL;
use super::prices::{Costs, Potential};
use crate::board::{Bits, Distances, FAR, Game, HEADINGS, Heading, Push, Square, State, Way, opposite};
use crate::deadlock::Context;
use crate::search::Meter;

/// The weight of a push that no solution makes.
const BARRED: u16 = u16::MAX;
/// The work of trying one square for a box's free way.
const SQUARE_WORK: u64 = 15;

/// For each push, the part of its toll that no earlier game has taken.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Weights {
    by_push: Vec<[u16; 4]>,
    /// For each square, a bit a heading: the pushes whose whole toll was taken.
    emptied: Vec<u8>,
}

impl Weights {
    pub(super) fn new<B: Bits>(context: &Context<B>, costs: &Costs, potential: &Potential) -> Self {
        let squares = context.board.square_count();
        let (mut by_push, mut emptied) = (vec![[BARRED; 4]; squares], vec![0; squares]);
        for push in
            context.board.floor.iter().flat_map(|&from| HEADINGS.map(|heading| Push::new(from, heading)))
        {
            if let Some(toll) = potential.toll(context, costs, push) {
                by_push[push.from()][push.heading()] = toll.min(MAX_TOLL) as u16;
                emptied[push.from()] |= u8::from(toll == 0 && costs.of(push) < 1) << push.heading();
            }
        }
        Self { by_push, emptied }
    }

    /// `None` for a push that no solution makes.
    pub(super) fn of(&self, push: Push) -> Option<u32> {
        let weight = self.by_push[push.from()][push.heading()];
        (weight != BARRED).then_some(weight.into())
    }
}

/// The weights as the moves of one game see them.
///
/// A move without toll lowers the potential, so such moves form no cycle, and the search relies on that. A move
/// whose toll an earlier game took could close one, so it takes its box off the board.
#[derive(Clone)]
pub(super) struct Tolls<'a, B> {
    pub(super) game: &'a Game<'a, B>,
    /// The targets on which a box is taken off.
    sinks: B,
    tolls: Vec<[u16; 4]>,
    /// For each square, a bit a heading: the moves without toll, those that take the box off, and those that
    /// either do that or bring it to a target.
    free: Vec<u8>,
    removing: Vec<u8>,
    last: Vec<u8>,
    /// The same for the moves that cross the horizon, which also take the box off.
    parking: Vec<u8>,
    /// Scratch for [`Self::is_free`]: the moves made, their squares, and the boxes yet to move on.
    tried: Vec<u8>,
    trail: Vec<Square>,
    pending: Vec<(Square, Option<Heading>)>,
    /// While it is there, it gets for each box that is taken off the targets that it could have gone to.
    pub(super) claims: Option<Vec<B>>,
}

impl<'a, B: Bits> Tolls<'a, B> {
    pub(super) fn new(game: &'a Game<'a, B>, weights: &Weights) -> Self {
        let squares = game.board.square_count();
        let mut tolls = vec![[BARRED; 4]; squares];
        let [mut free, mut removing, mut last, parking, tried] = [(); 5].map(|()| vec![0; squares]);
        for (from, heading) in game.floor.squares().flat_map(|from| HEADINGS.map(|heading| (from, heading))) {
            let step = Push::new(from, heading);
            let (push, distance) = (game.as_push(step), game.distances.nearest(game.slot_after(step)));
            if let Some(toll) = weights.of(push).filter(|_| distance < FAR) {
                let removes = weights.emptied[push.from()] >> push.heading() & 1 == 1;
                tolls[from][heading] = toll as u16;
                free[from] |= u8::from(toll == 0) << heading;
                removing[from] |= u8::from(removes) << heading;
                last[from] |= u8::from(removes || distance == 0) << heading;
            }
        }
        Self {
            sinks: game.targets.clone(),
            game,
            tolls,
            free,
            removing,
            last,
            parking,
            tried,
            trail: Vec::new(),
            pending: Vec::new(),
            claims: None,
        }
    }

    pub(super) fn kept_targets(&self) -> B {
        self.game.targets.minus(&self.sinks)
    }

    /// From now on boxes stay on these targets, so that each takes only one.
    pub(super) fn keep_boxes_on(&mut self, targets: &B) {
        self.sinks = self.sinks.minus(targets);
        for (to, heading) in targets.squares().flat_map(|to| HEADINGS.map(|heading| (to, heading))) {
            let from = self.game.board.next(to, opposite(heading));
            self.last[from] &= !(1 << heading) | self.removing[from];
        }
    }

    /// From now on a box is taken off when it has gone `horizon` from the nearest square that any box begins on.
    /// `origins` has the distances back to those. Returns whether a box can go that far.
    ///
    /// Boxes that must be parked then pay for leaving their room, but not for getting in each other's way beyond it.
    pub(super) fn park_beyond(&mut self, horizon: i32, origins: &Distances) -> bool {
        self.parking.fill(0);
        for (from, heading) in
            self.game.floor.squares().flat_map(|from| HEADINGS.map(|heading| (from, heading)))
        {
            let step = Push::new(from, heading);
            let is_beyond = self.of(step).is_some() && origins.nearest(self.game.slot_after(step)) >= horizon;
            self.parking[from] |= u8::from(is_beyond) << heading;
        }
        self.parking.iter().any(|&headings| headings != 0)
    }

    /// `None` for a move that no solution makes.
    #[inline]
    pub(super) fn of(&self, step: Push) -> Option<u32> {
        let toll = self.tolls[step.from()][step.heading()];
        (toll != BARRED).then_some(toll.into())
    }

    #[inline]
    pub(super) fn play(&self, state: &State<B>, step: Push) -> State<B> {
        let mut boxes = self.game.boxes_after(&state.boxes, step);
        if (self.removing[step.from()] | self.parking[step.from()]) >> step.heading() & 1 == 1 {
            boxes.remove(self.game.board.destination(step));
        }
        self.game.position(boxes, self.game.player_after(step))
    }

    /// Takes off every box that is on a target, or gets there without toll while the others stay put.
    pub(super) fn without_free_boxes(&mut self, position: State<B>, meter: &mut Meter) -> State<B> {
        let boxes = position.boxes.clone();
        self.without_free_among(position, &boxes, meter)
    }

    /// The same, but only boxes in `among` may go.
    pub(super) fn without_free_among(
        &mut self,
        mut position: State<B>,
        among: &B,
        meter: &mut Meter,
    ) -> State<B> {
        let (game, player) = (self.game, position.player());
        let mut rest = position.boxes.clone();
        for square in among.and(&self.sinks).squares() {
            if game.distances.nearest(game.board.sides.slot(square, player)) == 0 {
                rest.remove(square);
                if self.claims.is_some() {
                    let open = game.floor.minus(&rest);
                    self.claim(square, &position.region, &open, meter);
                }
            }
        }
        loop {
            if !rest.same(&position.boxes) {
                meter.spend(game.flood_work);
                position = game.keeping(&position, rest.clone());
            }
            meter.spend(game.flood_work / 2);
            let mut open = game.floor.minus(&rest);
            for square in
                game.movable_anyhow(&position.region, &game.live.and(&open)).and(&rest).and(among).squares()
            {
                if meter.stopped() {
                    return position;
                }
                open.insert(square);
                if self.is_free(square, &position.region, &open, &mut |_| true, meter) {
                    if self.claims.is_some() {
                        self.claim(square, &position.region, &open, meter);
                    }
                    rest.remove(square);
                } else {
                    open.remove(square);
                }
            }
            if rest.same(&position.boxes) {
                return position;
            }
        }
    }

    fn claim(&mut self, square: Square, region: &B, open: &B, meter: &mut Meter) {
        let mut reached = self.game.set([square]);
        self.is_free(
            square,
            region,
            open,
            &mut |to| {
                reached.insert(to);
                false
            },
            meter,
        );
        let reached = reached.and(&self.sinks);
        if !reached.is_empty() {
            self.claims.iter_mut().for_each(|claims| claims.push(reached.clone()));
        }
    }

    /// Depth-first search over one box's moves without toll. `open` is the floor less the other boxes.
    /// A wrong answer could not make a bound unsound, since any box may be taken off or left on.
    fn is_free(
        &mut self,
        start: Square,
        region: &B,
        open: &B,
        is_end: &mut impl FnMut(Square) -> bool,
        meter: &mut Meter,
    ) -> bool {
        let (game, board, way) = (self.game, self.game.board, self.game.way);
        self.pending.clear();
        self.pending.push((start, None));
        let mut free = false;
        'search: while let Some((square, side)) = self.pending.pop() {
            meter.spend(SQUARE_WORK);
            let mut reach = None;
            let mut headings = self.free[square] & !self.tried[square];
            while headings != 0 {
                let heading = headings.trailing_zeros() as Heading;
                headings &= headings - 1;
                let (to, wanted) = (board.next(square, heading), way.side(heading));
                let stand = board.next(square, wanted);
                let room = if way == Way::Forward { stand } else { board.next(to, heading) };
                if !open.has(to) || !open.has(room) {
                    continue;
                }
                // The player is on the right side, or gets there round one corner, or else a flood decides.
                let reached = if let Some(side) = side {
                    side == wanted || side != opposite(wanted) && open.has(board.next(stand, side)) || {
                        let flood = || {
                            meter.spend(game.flood_work);
                            game.flood(game.set([board.next(square, side)]), &open.minus(&game.set([square])))
                        };
                        reach.get_or_insert_with(flood).has(stand)
                    }
                } else {
                    region.has(stand)
                };
                if reached {
                    if self.last[square] >> heading & 1 == 1 && is_end(to) {
                        free = true;
                        break 'search;
                    }
                    self.tried[square] |= 1 << heading;
                    self.trail.push(square);
                    self.pending.push((to, Some(wanted)));
                }
            }
        }
        self.trail.drain(..).for_each(|square| self.tried[square] = 0);
        free
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.tolls[..]) + 5 * self.free.len()
    }
}
