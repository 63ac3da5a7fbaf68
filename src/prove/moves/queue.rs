//! The open list for costs with two measures.

use super::Cost;

const END: u32 = u32::MAX;

/// Linked lists by one measure.
#[derive(Default)]
struct Lists {
    heads: Vec<u32>,
    /// No list before this one has an item.
    lowest: usize,
    len: usize,
}

impl Lists {
    /// Makes `item` the head of its list, and returns the old head.
    #[inline]
    fn push(&mut self, measure: u32, item: u32) -> u32 {
        let index = measure as usize;
        if index >= self.heads.len() {
            self.heads.resize((index + 1).max(256).next_multiple_of(64), END);
        }
        self.lowest = if self.len == 0 { index } else { self.lowest.min(index) };
        self.len += 1;
        std::mem::replace(&mut self.heads[index], item)
    }

    #[inline]
    fn least(&mut self) -> Option<u32> {
        if self.len == 0 {
            return None;
        }
        while self.heads[self.lowest] == END {
            self.lowest += 1;
        }
        Some(self.lowest as u32)
    }

    #[inline]
    fn pop(&mut self, links: &[(u32, u32)]) -> u32 {
        self.len -= 1;
        let item = self.heads[self.lowest];
        self.heads[self.lowest] = links[item as usize].0;
        item
    }
}

/// Gives the item of lowest cost first. No cost may be under the last one given.
#[derive(Default)]
pub(super) struct Queue {
    /// For each item, the next in its list and its second measure.
    links: Vec<(u32, u32)>,
    /// The items whose first measure is `first`, by their second.
    now: Lists,
    first: u32,
    /// The rest by their first measure.
    later: Lists,
}

impl Queue {
    pub(super) fn len(&self) -> usize {
        self.now.len + self.later.len
    }

    /// `item` must not be in the queue already.
    #[inline]
    pub(super) fn push(&mut self, (first, second): Cost, item: u32) {
        if item as usize >= self.links.len() {
            self.links.resize((item as usize + 1).next_multiple_of(1024), (END, 0));
        }
        let next =
            if first == self.first { self.now.push(second, item) } else { self.later.push(first, item) };
        self.links[item as usize] = (next, second);
    }

    #[inline]
    pub(super) fn least_cost(&mut self) -> Option<Cost> {
        if self.now.len == 0 {
            self.first = self.later.least()?;
            while self.later.heads[self.first as usize] != END {
                let item = self.later.pop(&self.links);
                let (next, second) = &mut self.links[item as usize];
                *next = self.now.push(*second, item);
            }
        }
        Some((self.first, self.now.least()?))
    }

    /// Whether an item is left at the cost that [`Self::least_cost`] last gave. More may still be added at that cost.
    pub(super) fn has_more_at(&mut self, (first, second): Cost) -> bool {
        first == self.first && self.now.least() == Some(second)
    }

    /// The item whose cost [`Self::least_cost`] just gave.
    #[inline]
    pub(super) fn pop(&mut self) -> u32 {
        self.now.pop(&self.links)
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.links[..]) + 4 * (self.now.heads.len() + self.later.heads.len())
    }
}
