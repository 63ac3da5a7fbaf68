//! The set of squares for boards of any size.

use super::Bits;

pub(crate) type Wide = Box<[u64]>;

impl Bits for Wide {
    const IS_INLINED: bool = false;

    #[inline(never)]
    fn empty(squares: usize) -> Self {
        vec![0; squares.div_ceil(64)].into()
    }

    #[inline]
    fn words(&self) -> &[u64] {
        self
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        self
    }

    #[inline(never)]
    fn raised(&self, distance: usize) -> Self {
        let word =
            |i: usize, back: usize| u128::from(i.checked_sub(distance / 64 + back).map_or(0, |i| self[i]));
        (0..self.len()).map(|i| ((word(i, 0) << 64 | word(i, 1)) << (distance % 64) >> 64) as u64).collect()
    }

    #[inline(never)]
    fn lowered(&self, distance: usize) -> Self {
        let word = |i: usize| u128::from(self.get(i + distance / 64).copied().unwrap_or(0));
        (0..self.len()).map(|i| ((word(i + 1) << 64 | word(i)) >> (distance % 64)) as u64).collect()
    }

    /// Sweeps down and up the board, filling a word at a time, and visits only words that gained a square.
    fn flood(mut self, open: &Self, stride: usize) -> Self {
        let mut pending = Self::empty(self.len());
        (0..self.len()).filter(|&i| self[i] != 0).for_each(|i| pending.insert(i));
        while pending.first().is_some() {
            let groups = 0..pending.len();
            for (group, upward) in
                groups.clone().map(|group| (group, false)).chain(groups.rev().map(|group| (group, true)))
            {
                while pending[group] != 0 {
                    let bit = if upward { pending[group].ilog2() } else { pending[group].trailing_zeros() };
                    fill_word(&mut self, open, stride, 64 * group + bit as usize, &mut pending);
                }
            }
        }
        self
    }

    fn memory(&self) -> usize {
        8 * self.len() + 32
    }
}

/// Floods within word `i`, and marks as pending the words that it spills into.
#[inline]
fn fill_word(set: &mut [u64], open: &[u64], stride: usize, i: usize, pending: &mut Wide) {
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
    pending.remove(i);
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
            pending.insert(j);
        }
    }
}
