//! A plan: the moves that take some or all of a level's boxes from their starts to goals, told in either way.

use std::ops::Range;

use crate::board::{Board, Push, Square, Way};

#[derive(Clone)]
pub(crate) struct Plan {
    /// Backward, the boxes begin on goals and are pulled.
    pub(crate) way: Way,
    /// Where each box begins. Its place here is its number.
    pub(crate) origins: Vec<Square>,
    pub(crate) moves: Vec<Push>,
    /// For each move, the number of its box.
    pub(crate) movers: Vec<u32>,
}

impl Plan {
    pub(crate) fn new(board: &Board, way: Way, origins: Vec<Square>, moves: Vec<Push>) -> Self {
        let mut number_on = vec![0; board.square_count()];
        (0..).zip(&origins).for_each(|(number, &square)| number_on[square] = number);
        let play = |&step: &Push| {
            number_on[board.destination(step)] = number_on[step.from()];
            number_on[step.from()]
        };
        Self { way, movers: moves.iter().map(play).collect(), origins, moves }
    }

    /// The plan for no box.
    pub(crate) fn empty() -> Self {
        Self { way: Way::Forward, origins: Vec::new(), moves: Vec::new(), movers: Vec::new() }
    }

    pub(crate) fn of_solution(board: &Board, pushes: Vec<Push>) -> Self {
        Self::new(board, Way::Forward, board.boxes.clone(), pushes)
    }

    pub(crate) fn len(&self) -> usize {
        self.moves.len()
    }

    /// Where each box stands after `time` moves.
    pub(crate) fn boxes_at(&self, board: &Board, time: usize) -> Vec<Square> {
        let mut boxes = self.origins.clone();
        for (&step, &mover) in self.moves[..time].iter().zip(&self.movers) {
            boxes[mover as usize] = board.destination(step);
        }
        boxes
    }

    /// Where the player stands after the move before `time`, and where before the move at `time`. At the solved board
    /// there is no such move, and anywhere will do.
    pub(crate) fn players_at(&self, board: &Board, time: usize) -> [Option<Square>; 2] {
        let beside = |square, step: &Push| board.next(square, self.way.side(step.heading()));
        let after =
            time.checked_sub(1).map(|last| beside(board.destination(self.moves[last]), &self.moves[last]));
        let before = self.moves.get(time).map(|step| beside(step.from(), step));
        match self.way {
            Way::Forward => [after.or(Some(board.player)), before],
            Way::Backward => [after, before.or(Some(board.player))],
        }
    }

    /// Moves that are told in `way`, as this plan tells them; or the reverse, which is the same.
    pub(crate) fn retold(&self, board: &Board, way: Way, moves: Vec<Push>) -> Vec<Push> {
        if way == self.way { moves } else { board.as_pushes(Way::Backward, moves) }
    }

    /// Tells the plan in `way` from now on.
    pub(crate) fn turn(&mut self, board: &Board, way: Way) {
        if way != self.way {
            self.origins = self.boxes_at(board, self.len());
            let moves = std::mem::take(&mut self.moves);
            (self.moves, self.way) = (self.retold(board, way, moves), way);
            self.movers.reverse();
        }
    }

    /// The plan with other moves, told in `way`, in place of those in `window`.
    pub(crate) fn spliced(&self, board: &Board, window: Range<usize>, way: Way, moves: Vec<Push>) -> Self {
        let moves = [&self.moves[..window.start], &self.retold(board, way, moves), &self.moves[window.end..]];
        Self::new(board, self.way, self.origins.clone(), moves.concat())
    }

    /// Takes a box out, which leaves the other moves legal. The boxes after it get lower numbers.
    pub(crate) fn remove(&mut self, number: u32) {
        let mut movers = self.movers.iter();
        self.moves.retain(|_| movers.next() != Some(&number));
        self.movers.retain(|&mover| mover != number);
        self.movers.iter_mut().for_each(|mover| *mover -= u32::from(*mover > number));
        self.origins.remove(number as usize);
    }

    pub(crate) fn memory(&self) -> usize {
        8 * (self.len() + self.origins.len())
    }
}
