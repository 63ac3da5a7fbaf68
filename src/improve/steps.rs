//! Shortest walks among boxes, by A* with the steps on the empty board as its heuristic.

use crate::board::{Board, HEADINGS, Square, WALL};
use crate::search::work;

/// Past this many squares, the table of steps could take too much memory.
pub(super) const MAX_SQUARES: usize = 2_048;

pub(super) struct Steps<'a> {
    board: &'a Board,
    /// By square: the steps to it from every square. Empty until a walk ends there.
    table: Vec<Vec<u16>>,
    /// By square: the last search to reach it.
    marks: Vec<u64>,
    search: u64,
    /// The squares on walks of the length in hand, and of two steps more. Parity allows no other.
    stacks: [Vec<Square>; 2],
    /// Its work since this was last taken.
    pub(super) work: u64,
}

impl<'a> Steps<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let (table, marks) = (vec![Vec::new(); board.square_count()], vec![0; board.square_count()]);
        Self { board, table, marks, search: 0, stacks: Default::default(), work: 0 }
    }

    /// The steps between two floor squares on the empty board.
    #[inline]
    pub(super) fn least(&mut self, from: Square, to: Square) -> u32 {
        if self.table[to].is_empty() {
            self.tabulate(to);
        }
        self.table[to][from].into()
    }

    #[cold]
    fn tabulate(&mut self, to: Square) {
        let (mut steps, mut queue, mut visited) = (vec![u16::MAX; self.board.square_count()], vec![to], 0);
        steps[to] = 0;
        while let Some(&square) = queue.get(visited) {
            visited += 1;
            for next in HEADINGS.map(|heading| self.board.next(square, heading)) {
                if next != WALL && steps[next] == u16::MAX {
                    steps[next] = steps[square] + 1;
                    queue.push(next);
                }
            }
        }
        self.work += work::WALK_SQUARE * visited as u64;
        self.table[to] = steps;
    }

    /// The steps of the shortest walk over the free squares, if they are at most `most`.
    pub(super) fn among(&mut self, is_free: &[bool], from: Square, to: Square, most: u32) -> Option<u32> {
        let mut length = self.least(from, to);
        let (left, [now, later]) = (&self.table[to], &mut self.stacks);
        self.search += 1;
        now.clear();
        later.clear();
        now.push(from);
        while length <= most && !now.is_empty() {
            while let Some(square) = now.pop() {
                if square == to {
                    return Some(length);
                } else if std::mem::replace(&mut self.marks[square], self.search) == self.search {
                    continue;
                }
                self.work += work::WALK_SQUARE;
                for next in HEADINGS.map(|heading| self.board.next(square, heading)) {
                    if is_free[next] && self.marks[next] != self.search {
                        if left[next] < left[square] { now.push(next) } else { later.push(next) }
                    }
                }
            }
            std::mem::swap(now, later);
            length += 2;
        }
        None
    }

    pub(super) fn memory(&self) -> usize {
        self.table.iter().map(|row| size_of_val(&row[..]) + size_of_val(row) + size_of::<u64>()).sum()
    }
}
