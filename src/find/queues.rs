//! Feature space: a queue of moves for each cell, and which cell has the next turn.
//!
//! The cells stand in order of promise, and share the turns by Zipf's law on their places. A new cell has had none,
//! so it runs until it has caught up. One that leads nowhere thus soon yields to those just behind it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::meeting::MacroMove;
use super::novelty::{Seen, Staleness};
use crate::board::Bits;
use crate::search::Id;
use crate::tuning;

/// What a cell takes in `numbers` and `order`.
const INDEX_BYTES: usize = 36;

/// A move waiting to be played. The lowest key goes first, and among equals the oldest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Waiting {
    pub(super) key: u64,
    pub(super) parent: Id,
    pub(super) hop: MacroMove,
}

struct FeatureCell<B> {
    moves: BinaryHeap<Reverse<Waiting>>,
    seen: Option<Seen<B>>,
    /// Lower is more promising.
    standing: u64,
    turns: u32,
}

pub(super) struct Queues<B> {
    cells: Vec<FeatureCell<B>>,
    numbers: BTreeMap<u64, u32>,
    /// The cells by their standing.
    order: Vec<u32>,
    /// The last cell chosen, and the count of its turns at which to choose again.
    chosen: Option<(u32, u32)>,
}

impl<B: Bits> Queues<B> {
    pub(super) fn new() -> Self {
        Self { cells: Vec::new(), numbers: BTreeMap::new(), order: Vec::new(), chosen: None }
    }

    /// The number of the cell with these coordinates. Its standing is the lowest that it is ever asked for with.
    #[inline]
    pub(super) fn cell(&mut self, coordinates: u64, standing: u64) -> u32 {
        let number = *self.numbers.entry(coordinates).or_insert_with(|| {
            self.cells.push(FeatureCell {
                moves: BinaryHeap::new(),
                seen: None,
                standing: u64::MAX,
                turns: 0,
            });
            self.cells.len() as u32 - 1
        });
        if standing < self.cells[number as usize].standing {
            self.promote(number, standing);
        }
        number
    }

    /// Half of the cell's turns are forgiven, since it has something new to try.
    fn promote(&mut self, number: u32, standing: u64) {
        let cell = &mut self.cells[number as usize];
        (cell.standing, cell.turns, self.chosen) = (standing, cell.turns / 2, None);
        self.order.retain(|&other| other != number);
        let place = self.order.partition_point(|&other| self.cells[other as usize].standing <= standing);
        self.order.insert(place, number);
    }

    #[inline]
    pub(super) fn push(&mut self, cell: u32, waiting: Waiting) {
        self.cells[cell as usize].moves.push(Reverse(waiting));
    }

    pub(super) fn pop(&mut self, cell: u32) -> Option<Waiting> {
        self.cells[cell as usize].moves.pop().map(|waiting| waiting.0)
    }

    fn has_moves(&self, cell: u32) -> bool {
        !self.cells[cell as usize].moves.is_empty()
    }

    /// The cell whose turn it is; `None` if none has a move.
    pub(super) fn next_cell(&mut self) -> Option<u32> {
        let goes_on =
            |&(cell, end): &(u32, u32)| self.has_moves(cell) && self.cells[cell as usize].turns < end;
        self.chosen = self.chosen.filter(goes_on).or_else(|| self.furthest_behind());
        let (cell, _) = self.chosen?;
        self.cells[cell as usize].turns += 1;
        Some(cell)
    }

    /// Among the cells that have moves, the one in place `n` is due `n` to the power -1.5 of the first one's turns.
    fn furthest_behind(&self) -> Option<(u32, u32)> {
        let (mut least, mut chosen) = (f32::INFINITY, None);
        for (&cell, place) in self.order.iter().filter(|&&cell| self.has_moves(cell)).zip(1u32..) {
            let (price, turns) = (place as f32 * (place as f32).sqrt(), self.cells[cell as usize].turns);
            let pass = (turns + 1) as f32 * price;
            if price >= least {
                break;
            } else if pass < least {
                (least, chosen) = (pass, Some((cell, turns + 1 + turns / tuning::turns_per_extra_turn())));
            }
        }
        chosen
    }

    /// What a cell has seen of sets like `sample`.
    #[inline]
    pub(super) fn seen(&mut self, cell: u32, sample: &B) -> &mut Seen<B> {
        self.cells[cell as usize].seen.get_or_insert_with(|| Seen::new(sample))
    }

    /// How new a move from `boxes` is to a cell, which then remembers it.
    #[inline]
    pub(super) fn staleness(&mut self, cell: u32, boxes: &B, hop: MacroMove) -> Staleness {
        self.seen(cell, boxes).show_one(&boxes.moved(hop.from(), hop.to()), hop.to())
    }

    pub(super) fn memory(&self) -> usize {
        let held = |cell: &FeatureCell<B>| {
            cell.moves.capacity() * size_of::<Waiting>() + cell.seen.as_ref().map_or(0, Seen::memory)
        };
        self.cells.iter().map(held).sum::<usize>()
            + self.cells.len() * (size_of::<FeatureCell<B>>() + INDEX_BYTES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(queues: &mut Queues<[u64; 2]>, standing: u64) -> u32 {
        let cell = queues.cell(standing, standing);
        queues.push(cell, Waiting { key: 0, parent: 0, hop: MacroMove::new(0, 0, 0) });
        cell
    }

    fn turns_of(queues: &mut Queues<[u64; 2]>, cell: u32, turns: usize) -> usize {
        (0..turns).filter(|_| queues.next_cell() == Some(cell)).count()
    }

    #[test]
    fn turns_fall_off_with_place_and_a_new_cell_catches_up() {
        let mut queues = Queues::new();
        let [fourth, ..] = [40, 10, 30, 20].map(|standing| fill(&mut queues, standing));
        // 1/8 of 1 + 0.354 + 0.192 + 0.125.
        assert!((700..800).contains(&turns_of(&mut queues, fourth, 10_000)));
        let first = fill(&mut queues, 5);
        assert_eq!(turns_of(&mut queues, first, 8_000), 8_000);
        assert!(turns_of(&mut queues, first, 40_000) < 30_000);
    }

    #[test]
    fn only_cells_with_moves_get_turns() {
        let mut queues = Queues::new();
        let [first, second] = [1, 2].map(|standing| fill(&mut queues, standing));
        queues.pop(first);
        assert_eq!(turns_of(&mut queues, second, 100), 100);
        queues.pop(second);
        assert_eq!(queues.next_cell(), None);
    }
}
