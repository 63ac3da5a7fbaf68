//! The set of squares for boards of any size.

use smallvec::SmallVec;

use super::bits::{Bits, flood_by_words};

/// Up to this many words, a set needs no heap.
const INLINE_WORDS: usize = 16;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wide(SmallVec<[u64; INLINE_WORDS]>);

impl Clone for Wide {
    #[inline(never)]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Bits for Wide {
    const IS_INLINED: bool = false;

    #[inline(never)]
    fn empty(squares: usize) -> Self {
        Self(SmallVec::from_elem(0, squares.div_ceil(64)))
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline(never)]
    fn raised(&self, distance: usize) -> Self {
        let (mut result, mut below) = (Self::empty(64 * self.0.len()), 0);
        for (to, &word) in result.0.iter_mut().skip(distance / 64).zip(&self.0[..]) {
            *to = ((u128::from(word) << 64 | u128::from(below)) << (distance % 64) >> 64) as u64;
            below = word;
        }
        result
    }

    #[inline(never)]
    fn lowered(&self, distance: usize) -> Self {
        let (mut result, mut above) = (Self::empty(64 * self.0.len()), 0);
        for (to, &word) in result.0.iter_mut().rev().skip(distance / 64).zip(self.0.iter().rev()) {
            *to = ((u128::from(above) << 64 | u128::from(word)) >> (distance % 64)) as u64;
            above = word;
        }
        result
    }

    /// Sweeps down and up the board, filling a word at a time, and visits only words that gained a square.
    fn flood(mut self, open: &Self, stride: usize) -> Self {
        let (set, open) = (&mut self.0[..], &open.0[..]);
        if set.len() <= INLINE_WORDS && stride < 64 {
            flood_by_words(set, open, stride);
            return self;
        }
        let mut pending = Self::empty(set.len());
        (0..set.len()).filter(|&i| set[i] != 0).for_each(|i| pending.insert(i));
        let pending = &mut pending.0[..];
        while pending.iter().any(|&group| group != 0) {
            let groups = 0..pending.len();
            for (group, upward) in
                groups.clone().map(|group| (group, false)).chain(groups.rev().map(|group| (group, true)))
            {
                while pending[group] != 0 {
                    let bit = if upward { pending[group].ilog2() } else { pending[group].trailing_zeros() };
                    fill_word(set, open, stride, 64 * group + bit as usize, pending);
                }
            }
        }
        self
    }

    fn memory(&self) -> usize {
        size_of::<Self>() + if self.0.spilled() { 8 * self.0.len() + 16 } else { 0 }
    }
}

/// Floods within word `i`, and marks as pending the words that it spills into.
#[inline]
fn fill_word(set: &mut [u64], open: &[u64], stride: usize, i: usize, pending: &mut [u64]) {
    let (far, shift) = (stride / 64, stride % 64);
    let (mut word, mut before) = (set[i], 0);
    while word != before {
        before = word;
        let vertical = if far == 0 { word << shift | word >> shift } else { 0 };
        let (mut run, mut leftward) = (open[i], word | vertical & open[i]);
        for distance in [1, 2, 4, 8, 16, 32] {
            leftward |= leftward >> distance & run;
            run &= run >> distance;
        }
        word = leftward | (open[i].wrapping_add(leftward) ^ open[i]) & open[i];
    }
    set[i] = word;
    pending[i / 64] &= !(1 << (i % 64));
    let (below, above) = (u128::from(word) << shift, u128::from(word) << 64 >> shift);
    let spills = [
        (i + 1, word >> 63),
        (i.wrapping_sub(1), word << 63),
        (i + far, below as u64),
        (i + far + 1, (below >> 64) as u64),
        (i.wrapping_sub(far), (above >> 64) as u64),
        (i.wrapping_sub(far + 1), above as u64),
    ];
    for (j, spill) in spills {
        if j < set.len() && spill & open[j] & !set[j] != 0 {
            set[j] |= spill & open[j];
            pending[j / 64] |= 1 << (j % 64);
        }
    }
}
