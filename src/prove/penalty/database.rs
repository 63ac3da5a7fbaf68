//! Learned penalties, in a set-trie (Savnik, 2013): sets of boxes that must pay a toll whatever else is on the board.
//!
//! A path from the root spells a penalty's squares, and a leaf names the penalty. Each is true for good, so losing one
//! or failing to find one only weakens a bound. What must hold is that a [`Hit`] names every box of its penalty.

use crate::board::{Bits, Square, State};
pub(super) use crate::prove::proof::DEAD;
use crate::search::{Meter, sort_numbers};

/// Other tolls are cut down to this, so that no sum of them passes for [`DEAD`].
pub(super) const MAX_TOLL: u32 = 1 << 13;

/// How many tidyings a penalty outlasts after it was last used.
pub(super) const LEASE: u8 = 2;

/// The work of visiting a node of the trie, for a position and for a penalty, besides 1 for each child.
const LOOKUP_WORK: u64 = 8;
const IMPLIES_WORK: u64 = 10;
/// The work of sorting a penalty and putting it back.
const TIDY_WORK: u64 = 400;

/// The boxes pay at least `toll` between them, if the player starts in the region.
#[derive(Clone)]
pub(super) struct Penalty<B> {
    pub(super) position: State<B>,
    pub(super) toll: u32,
    /// How many more tidyings it outlasts unused.
    pub(super) lease: u8,
}

/// What a lookup knows of a square: the number of the box on it, or one of these.
pub(super) type Mark = u8;
/// No box, but one move could bring one.
pub(super) const NEAR: Mark = 64;
pub(super) const VACANT: Mark = 65;

/// A step in the trie. With square 0 it is a leaf, and `first` is the number of a penalty.
#[derive(Clone, Copy, Default)]
struct Edge {
    square: u16,
    children: u16,
    first: u32,
}

/// A penalty that a lookup found: its boxes by their numbers, and the one square that lacks its box, or 0.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(super) boxes: u64,
    pub(super) missing: u32,
    pub(super) penalty: u32,
}

/// The penalties in the order learned, and a trie over their squares.
pub(super) struct Penalties<B> {
    pub(super) all: Vec<Penalty<B>>,
    /// The root comes first. Siblings lie together, in a block whose size is a power of two.
    edges: Vec<Edge>,
    /// How many penalties had a box on each square at the last tidying. The trie asks for rare ones first.
    popularity: Vec<u32>,
    path: Vec<u64>,
}

impl<B: Bits> Penalties<B> {
    pub(super) fn new(squares: usize) -> Self {
        Self { all: Vec::new(), edges: vec![Edge::default()], popularity: vec![0; squares], path: Vec::new() }
    }

    pub(super) fn add(&mut self, penalty: Penalty<B>) {
        // 1. Follow or make the path of its squares. Any order is sound, since a lookup tries every child; with the
        //    rarest square first it leaves most branches at once.
        let mut at = 0;
        let mut path = std::mem::take(&mut self.path);
        path.extend(
            penalty.position.boxes.squares().map(|at| u64::from(self.popularity[at]) << 32 | at as u64),
        );
        path.sort_unstable();
        for square in path.drain(..).map(|key| key as u32 as Square) {
            let found = self.children(at).find(|&child| self.edges[child].square as Square == square);
            at = found.unwrap_or_else(|| self.branch(at, square));
        }
        self.path = path;
        // 2. The same boxes have a leaf for each region of the player. A newer penalty takes over the older one's.
        let is_outdated = |&leaf: &usize| {
            let Edge { square, first, .. } = self.edges[leaf];
            square == 0 && self.all[first as usize].position.region.same(&penalty.position.region)
        };
        let leaf = self.children(at).find(is_outdated).unwrap_or_else(|| self.branch(at, 0));
        self.edges[leaf].first = self.all.len() as u32;
        self.all.push(penalty);
    }

    /// Whether a penalty on some of the same boxes says as much. Fewer boxes leave the player a larger region, so if
    /// that has one square of this penalty's region it has them all.
    pub(super) fn implies(&self, penalty: &Penalty<B>, work: &mut u64) -> bool {
        self.implies_below(0, penalty, work)
    }

    fn implies_below(&self, at: usize, penalty: &Penalty<B>, work: &mut u64) -> bool {
        *work += IMPLIES_WORK + u64::from(self.edges[at].children);
        self.children(at).any(|child| match self.edges[child] {
            Edge { square: 0, first, .. } => {
                let known = &self.all[first as usize];
                known.toll >= penalty.toll && known.position.region.has(penalty.position.player())
            }
            Edge { square, .. } => {
                penalty.position.boxes.has(square.into()) && self.implies_below(child, penalty, work)
            }
        })
    }

    /// Shortens every lease, and forgets the penalties that have none left or that others imply.
    pub(super) fn tidy(&mut self, elapsed: u8, meter: &mut Meter) {
        // 1. Start an empty trie, and drop the penalties whose leases have run out. Those learned from them stay true.
        let mut all = std::mem::replace(self, Self::new(self.popularity.len())).all;
        all.retain_mut(|penalty| {
            penalty.lease.checked_sub(elapsed).map(|left| penalty.lease = left).is_some()
        });
        // 2. Fewest boxes first, then highest toll, so that a penalty comes after any that implies it.
        let mut order: Vec<usize> = (0..all.len()).collect();
        sort_numbers(&mut order, &|number| {
            [all[number].position.boxes.count() as u32, !all[number].toll, 0, 0]
        });
        all.iter()
            .flat_map(|penalty| penalty.position.boxes.squares())
            .for_each(|square| self.popularity[square] += 1);
        // 3. Put back those that say something new. This renumbers them.
        for penalty in order.into_iter().map(|number| &all[number]) {
            let mut work = TIDY_WORK;
            if !meter.stopped() && !self.implies(penalty, &mut work) {
                self.add(penalty.clone());
            }
            meter.spend(work);
        }
    }

    fn children(&self, at: usize) -> std::ops::Range<usize> {
        let Edge { children, first, .. } = self.edges[at];
        first as usize..first as usize + usize::from(children)
    }

    /// Adds a child. A full block of siblings moves to the end at twice the size; the next tidying frees the old one.
    fn branch(&mut self, at: usize, square: Square) -> usize {
        let siblings = self.children(at);
        if siblings.len().count_ones() <= 1 {
            let first = self.edges.len();
            self.edges.extend_from_within(siblings.clone());
            self.edges.resize(first + (2 * siblings.len()).max(1), Edge::default());
            self.edges[at].first = first as u32;
        }
        self.edges[at].children += 1;
        let child = self.children(at).end - 1;
        self.edges[child] = Edge { square: square as u16, children: 0, first: 0 };
        child
    }

    /// Finds the penalties that lack at most one box, on a square marked [`NEAR`]. Returns the work.
    pub(super) fn look_up(&self, marks: &[Mark], hits: &mut Vec<Hit>) -> u64 {
        self.descend(self.edges[0], marks, 0, 0, hits)
    }

    /// `boxes` are those met on the path to `at`, and `missing` is the path's one square without a box, or 0.
    fn descend(&self, at: Edge, marks: &[Mark], boxes: u64, missing: u32, hits: &mut Vec<Hit>) -> u64 {
        let mut work = LOOKUP_WORK + u64::from(at.children);
        for &edge in &self.edges[at.first as usize..][..at.children.into()] {
            let mark = marks[usize::from(edge.square)];
            if mark < NEAR {
                // 1. The square has a box: go on with it.
                work += self.descend(edge, marks, boxes | 1 << mark, missing, hits);
            } else if edge.square == 0 {
                // 2. A leaf: every square of the penalty is accounted for. The caller tests the player's region.
                hits.push(Hit { boxes, missing, penalty: edge.first });
            } else if mark == NEAR && missing == 0 {
                // 3. A move could bring a box here. It moves only one, so a path may lack only one.
                work += self.descend(edge, marks, boxes, edge.square.into(), hits);
            }
        }
        work
    }

    /// The same among the penalties from number `first` on, one by one.
    pub(super) fn look_up_since(&self, first: usize, boxes: &B, marks: &[Mark], hits: &mut Vec<Hit>) -> u64 {
        for (number, penalty) in self.all.iter().enumerate().skip(first) {
            let lacking = penalty.position.boxes.minus(boxes);
            let mut lacking = lacking.squares();
            let missing = lacking.next();
            if missing.is_none_or(|square| marks[square] == NEAR && lacking.next().is_none()) {
                let present = penalty.position.boxes.and(boxes);
                let boxes = present.squares().fold(0, |all, square| all | 1 << marks[square]);
                hits.push(Hit { boxes, missing: missing.unwrap_or(0) as u32, penalty: number as u32 });
            }
        }
        8 * (self.all.len() - first) as u64
    }

    pub(super) fn memory(&self) -> usize {
        let each = self.all.first().map_or(0, |penalty| 2 * penalty.position.boxes.memory() + 8);
        each * self.all.len() + size_of_val(&self.edges[..])
    }
}
