//! The dear part of a step: a new position's deadlock tests and matchings. It touches no search, so each thread has a
//! judge of its own and needs no lock for it.

use crate::board::{Bits, Game, Push, State, Way};
use crate::bound::Matching;
use crate::deadlock::{Checks, Context, Detector, is_freeze_deadlock};
use crate::search::{Gap, Meter};

/// Past this many squares the solved board's regions could fill memory, so the search only goes forward.
const MAX_SQUARES_FOR_PULLS: usize = 1 << 14;
/// On a board within both of these, matchings cost more moves-first search time than they save.
const TINY_FLOOR: u64 = 64;
const TINY_BOXES: usize = 4;

/// A position, and for each way a lower bound on the pushes from it to that way's end. `None` if it is dead.
pub(super) type Judged<B> = (State<B>, Option<[u32; 2]>);

pub(super) struct Judge<'a, B: Bits> {
    context: &'a Context<'a, B>,
    /// Forward, then backward if the search goes both ways.
    pub(super) games: Vec<&'a Game<'a, B>>,
    detectors: Vec<Detector<'a, B>>,
    /// None on a tiny board.
    matchings: Vec<Matching<'a>>,
}

impl<'a, B: Bits> Judge<'a, B> {
    pub(super) fn new(context: &'a Context<'a, B>, gap: &Gap) -> Self {
        let board = context.board;
        let ways =
            if board.square_count() > MAX_SQUARES_FOR_PULLS { &[Way::Forward] } else { context.ways() };
        let games: Vec<_> = ways.iter().map(|&way| context.game(way)).collect();
        let is_tiny =
            board.floor.len() as u64 <= gap.pace.after(TINY_FLOOR) && board.boxes.len() <= TINY_BOXES;
        let steered = if is_tiny && gap.objective.moves_first() { &[] } else { &games[..] };
        let matchings = steered.iter().map(|game| Matching::new(board, &game.distances)).collect();
        Self { context, games, detectors: Vec::new(), matchings }
    }

    /// Borrows the learned deadlocks for a slice.
    pub(super) fn begin(&mut self, checks: Checks) {
        self.detectors.extend(self.games.iter().map(|game| self.context.detector(game.way, checks)));
    }

    /// Hands them back.
    pub(super) fn pause(&mut self) {
        self.detectors.clear();
    }

    /// The position with these boxes that a move of one side has just reached.
    #[inline]
    pub(super) fn after(&mut self, side: usize, boxes: B, last: Push, meter: &mut Meter) -> Judged<B> {
        let (game, detector) = (self.games[side], &mut self.detectors[side]);
        let (player, moved) = (game.player_after(last), game.board.destination(last));
        let position = game.position(boxes, player);
        let is_dead = detector.rejects_state(&position, Some(moved), meter)
            || detector.rejects_move(&position.boxes, player, moved, meter)
            || detector.rejects_expansion(&position, Some(moved), meter);
        meter.spend(2 * game.flood_work);
        if is_dead { (position, None) } else { self.bounded(position, meter) }
    }

    pub(super) fn root(&mut self, side: usize, root: State<B>, meter: &mut Meter) -> Judged<B> {
        let is_dead = is_freeze_deadlock(self.games[side], &root, meter);
        if is_dead { (root, None) } else { self.bounded(root, meter) }
    }

    fn bounded(&mut self, position: State<B>, meter: &mut Meter) -> Judged<B> {
        let mut bounds = [0; 2];
        for (matching, bound) in self.matchings.iter_mut().zip(&mut bounds) {
            let least = matching.solve(&position.boxes, position.player());
            meter.spend(matching.take_work());
            let Some(least) = least else { return (position, None) };
            *bound = least;
        }
        (position, Some(bounds))
    }
}
