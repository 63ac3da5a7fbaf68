//! The open list of a column search: a heap for each depth.

use std::collections::BinaryHeap;

use crate::board::Push;
use crate::search::Rng;

/// A move waiting for its turn. The greatest goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    urgency: u64,
    edge: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) parent: u32,
    /// A move of a lifted box, or `None` for the next run of a kept one.
    pub(super) step: Option<Push>,
    /// The stage and the cost after it.
    pub(super) stage: u32,
    pub(super) pushes: u32,
    pub(super) moves: u32,
    /// The least pushes that the lifted boxes then need.
    pub(super) rest: u32,
}

/// Sweeps over the depths again and again, so that a dead end holds up only one sweep.
#[derive(Default)]
pub(super) struct ColumnQueue {
    edges: Vec<Edge>,
    depths: Vec<BinaryHeap<Ticket>>,
    depth: usize,
    waiting: usize,
    /// The greatest depth that an edge was queued at.
    deepest: usize,
    /// With these dice a sweep starts a random way above the deepest edge, more often near it. Without, at the top.
    dice: Option<Rng>,
}

impl ColumnQueue {
    /// Empties it. Edges at `depths` or below will be dropped.
    pub(super) fn reset(&mut self, depths: usize, dice: Option<Rng>) {
        self.edges.clear();
        self.depths.iter_mut().for_each(BinaryHeap::clear);
        self.depths.resize_with(depths, BinaryHeap::new);
        (self.depth, self.waiting, self.deepest, self.dice) = (0, 0, 0, dice);
    }

    #[inline]
    pub(super) fn push(&mut self, depth: usize, urgency: u64, edge: Edge) {
        if let Some(heap) = self.depths.get_mut(depth) {
            heap.push(Ticket { urgency, edge: self.edges.len() as u32 });
            self.edges.push(edge);
            self.waiting += 1;
            self.deepest = self.deepest.max(depth);
        }
    }

    /// The most urgent edge at the present depth, or at the next that has any.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Edge> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            match self.depths[self.depth].pop() {
                Some(ticket) => return Some(self.edges[ticket.edge as usize]),
                None => self.deepen(),
            }
        }
    }

    #[inline]
    pub(super) fn deepen(&mut self) {
        self.depth = match &mut self.dice {
            _ if self.depth < self.deepest => self.depth + 1,
            None => 0,
            Some(dice) => {
                let mut back = || dice.log_uniform(1, self.deepest + 2);
                self.deepest.saturating_sub(back().max(back()))
            }
        };
    }

    pub(super) fn memory(&self) -> usize {
        let tickets: usize = self.depths.iter().map(|heap| 2 + heap.capacity()).sum();
        tickets * size_of::<Ticket>() + self.edges.capacity() * size_of::<Edge>()
    }
}
