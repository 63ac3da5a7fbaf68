//! A row of costs for each layout of the boxes, with an entry for each square of the player.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use smallvec::SmallVec;

use super::floor::Square;

pub(super) type Cost = i64;
pub(super) type RowId = u32;

/// The entries where the player cannot stand. They are below every cost, so no search lowers them.
pub(super) const BOX: Cost = -2;
const WALL: Cost = -1;
const UNREACHED: Cost = Cost::MAX;
/// A row's share of the map and the list while they double.
const ROW_OVERHEAD_BYTES: usize = 160;

/// The squares that have a box, a bit each.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Layout(SmallVec<[u64; 2]>);

impl Layout {
    pub(super) fn empty(squares: usize) -> Self {
        Self(SmallVec::from_elem(0, squares.div_ceil(64)))
    }

    pub(super) fn flip(&mut self, square: Square) {
        self.0[square as usize / 64] ^= 1 << (square % 64);
    }

    pub(super) fn has(&self, square: Square) -> bool {
        self.0[square as usize / 64] >> (square % 64) & 1 == 1
    }

    /// `to` must be free.
    pub(super) fn moved(&self, from: Square, to: Square) -> Self {
        let mut moved = Self(SmallVec::from_slice(&self.0));
        moved.flip(from);
        moved.flip(to);
        moved
    }
}

impl Hash for Layout {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

/// One folded multiplication a word: every pull is a look-up.
#[derive(Default)]
struct WordHasher(u64);

impl Hasher for WordHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }
}

/// The costs of one layout, and last the entry of [`Floor::wall`](super::floor::Floor::wall).
#[derive(Clone, Copy)]
pub(super) struct Row<'a>(&'a [Cost]);

impl Row<'_> {
    /// `None` if the position has no solution, or the player cannot stand there.
    pub(super) fn cost(self, player: Square) -> Option<Cost> {
        Some(self.0[player as usize]).filter(|cost| (0..UNREACHED).contains(cost))
    }

    pub(super) fn is_free(self, square: Square) -> bool {
        self.0[square as usize] >= 0
    }
}

pub(super) struct Table {
    stride: usize,
    ids: HashMap<Layout, RowId, BuildHasherDefault<WordHasher>>,
    layouts: Vec<Layout>,
    costs: Vec<Cost>,
}

impl Table {
    pub(super) fn new(squares: usize) -> Self {
        Self { stride: squares + 1, ids: HashMap::default(), layouts: Vec::new(), costs: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.costs[..]) + self.layouts.len() * (ROW_OVERHEAD_BYTES + self.stride / 4)
    }

    /// `None` if no position with this layout has a solution.
    pub(super) fn find(&self, layout: &Layout) -> Option<Row<'_>> {
        Some(self.row(*self.ids.get(layout)?))
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = RowId> {
        (0..self.layouts.len()).map(|id| id as RowId)
    }

    pub(super) fn row(&self, id: RowId) -> Row<'_> {
        Row(&self.costs[id as usize * self.stride..][..self.stride])
    }

    pub(super) fn layout(&self, id: RowId) -> &Layout {
        &self.layouts[id as usize]
    }

    pub(super) fn costs(&mut self, id: RowId) -> &mut [Cost] {
        &mut self.costs[id as usize * self.stride..][..self.stride]
    }

    /// The row of a layout, made if it is new. `None` when the identifiers run out.
    pub(super) fn row_of(&mut self, layout: Layout) -> Option<RowId> {
        if let Some(&id) = self.ids.get(&layout) {
            return Some(id);
        }
        let id = RowId::try_from(self.layouts.len()).ok()?;
        let start = self.costs.len();
        self.costs.resize(start + self.stride - 1, UNREACHED);
        self.costs.push(WALL);
        for (index, mut word) in layout.0.iter().copied().enumerate() {
            while word != 0 {
                self.costs[start + 64 * index + word.trailing_zeros() as usize] = BOX;
                word &= word - 1;
            }
        }
        self.ids.insert(layout.clone(), id);
        self.layouts.push(layout);
        Some(id)
    }
}
