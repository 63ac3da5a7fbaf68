//! The player's walks, by breadth-first search, for the objectives that count them.

use super::task::Task;
use crate::board::{Board, HEADINGS, Square, WALL};
use crate::search::{Meter, work};

const BLOCKED: u32 = u32::MAX;

/// Breadth-first search among boxes that are put on and taken off one by one.
#[derive(Default)]
pub(super) struct Walks {
    /// For each square [`BLOCKED`] or the last search to reach it, and the steps then.
    marks: Vec<(u32, u32)>,
    search: u32,
    queue: Vec<u32>,
}

impl Walks {
    fn reset(&mut self, board: &Board, boxes: impl Iterator<Item = Square>) {
        self.marks.clear();
        self.marks.resize(board.square_count(), (0, 0));
        self.search = 0;
        boxes.chain([WALL]).for_each(|square| self.marks[square].0 = BLOCKED);
    }

    fn steps(&mut self, board: &Board, from: Square, to: Square, meter: &mut Meter) -> u32 {
        if meter.stopped() {
            return 0;
        }
        self.search += 1;
        self.marks[from] = (self.search, 0);
        self.queue.clear();
        self.queue.push(from as u32);
        let mut visited = 0;
        while self.marks[to].0 != self.search {
            let square = self.queue[visited] as Square;
            visited += 1;
            for next in HEADINGS.map(|heading| board.next(square, heading)) {
                if self.marks[next].0 < self.search {
                    self.marks[next] = (self.search, self.marks[square].1 + 1);
                    self.queue.push(next as u32);
                }
            }
        }
        meter.spend(work::SCAN_SQUARE + work::WALK_SQUARE * visited as u64);
        self.marks[to].1
    }

    fn last_walk(&mut self, board: &Board, task: &Task, player: Square, meter: &mut Meter) -> u32 {
        if task.ends_anywhere { 0 } else { self.steps(board, player, task.last_player, meter) }
    }

    /// The steps between the task's present moves.
    pub(super) fn at_present(&mut self, board: &Board, task: &Task, meter: &mut Meter) -> u32 {
        self.reset(board, task.kept_squares().chain(task.lifted.iter().copied()));
        let (mut player, mut steps) = (task.player, 0);
        for &step in &task.present {
            let (from, to, side) = (step.from(), board.destination(step), task.way.side(step.heading()));
            steps += self.steps(board, player, board.next(from, side), meter);
            self.marks.swap(from, to);
            player = board.next(to, side);
        }
        steps + self.last_walk(board, task, player, meter)
    }

    /// For each stage, the steps of all later ones if no lifted box were about.
    pub(super) fn after_stages(&mut self, board: &Board, task: &Task, meter: &mut Meter) -> Vec<u32> {
        self.reset(board, task.kept_squares());
        let (mut player, mut steps) = (task.player, Vec::with_capacity(task.runs.len() + 1));
        for run in &task.runs {
            steps.push(self.steps(board, player, run.launch, meter));
            self.marks.swap(run.from, run.to);
            player = run.landing;
        }
        steps.push(self.last_walk(board, task, player, meter));
        let mut later = 0;
        steps.iter_mut().rev().for_each(|own| later += std::mem::replace(own, later));
        steps
    }

    pub(super) fn memory(&self) -> usize {
        8 * self.marks.len() + 4 * self.queue.capacity()
    }
}
