//! A set-trie (Savnik, 2013): finds the stored sets of boxes that lie within a given one.

use crate::board::{Bits, WALL};

const END: u32 = 0;

/// With square [`WALL`] it is a leaf, and `child` is the number stored.
#[derive(Clone, Copy, Default)]
struct Node {
    square: u32,
    child: u32,
    sibling: u32,
}

pub(crate) struct SubsetIndex {
    /// The root comes first.
    nodes: Vec<Node>,
}

impl SubsetIndex {
    /// The work of looking at one node.
    pub(crate) const LOOK_WORK: u64 = 4;

    pub(crate) fn new() -> Self {
        Self { nodes: vec![Node::default()] }
    }

    pub(crate) fn insert(&mut self, boxes: &impl Bits, number: usize) {
        let mut at = 0;
        for square in boxes.squares() {
            let mut child = self.nodes[at].child;
            while child != END && self.nodes[child as usize].square != square as u32 {
                child = self.nodes[child as usize].sibling;
            }
            at = if child == END { self.branch(at, square as u32, END) } else { child as usize };
        }
        self.branch(at, WALL as u32, number as u32);
    }

    fn branch(&mut self, at: usize, square: u32, child: u32) -> usize {
        let new = self.nodes.len();
        let sibling = std::mem::replace(&mut self.nodes[at].child, new as u32);
        self.nodes.push(Node { square, child, sibling });
        new
    }

    /// Returns the number of nodes looked at.
    pub(crate) fn for_each_within(&self, boxes: &impl Bits, visit: &mut impl FnMut(usize)) -> u64 {
        let (mut stack, mut looks) = (smallvec::SmallVec::<[u32; 64]>::from_elem(0, 1), 0);
        while let Some(at) = stack.pop() {
            let mut next = self.nodes[at as usize].child;
            while next != END {
                let Node { square, child, sibling } = self.nodes[next as usize];
                if square == WALL as u32 {
                    visit(child as usize);
                } else if boxes.has(square as usize) {
                    stack.push(next);
                }
                (next, looks) = (sibling, looks + 1);
            }
        }
        looks
    }
}
