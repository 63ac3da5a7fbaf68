//! Sets of squares, and those of a few words. Even on the largest boards that they hold, these are several times as fast as
//! a set of any length, which is why the searches are compiled for each.
//!
//! Nothing here is `#[inline(always)]`. That would copy each loop into its callers before it is unrolled, and the compiler
//! would then unroll every copy.

use std::fmt::Debug;
use std::hash::Hash;

use super::Square;

/// Up to this many words, a flood is fastest if all of them take each step together.
const MAX_WORDS_IN_STEP: usize = 2;

/// Up to this many words, operations are inlined. On larger sets a call costs little beside them, and their copies
/// would be most of what the compiler has to optimise.
const MAX_INLINED_WORDS: usize = 8;

/// Which set a search is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    One,
    Two,
    Four,
    Eight,
    Sixteen,
    Wide,
}

impl Width {
    pub(crate) fn narrowest(squares: usize) -> Self {
        match squares.div_ceil(64) {
            0..=1 => Self::One,
            2 => Self::Two,
            3..=4 => Self::Four,
            5..=8 => Self::Eight,
            9..=16 => Self::Sixteen,
            _ => Self::Wide,
        }
    }
}

/// Calls a function that is generic over [`Bits`] with the set for a [`Width`].
#[cfg(not(any(target_family = "wasm", all(debug_assertions, not(test)))))]
macro_rules! with_bits {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        match $width {
            $crate::board::Width::One => $function::<[u64; 1]>($($argument),*),
            $crate::board::Width::Two => $function::<[u64; 2]>($($argument),*),
            $crate::board::Width::Four => $function::<[u64; 4]>($($argument),*),
            $crate::board::Width::Eight => $function::<[u64; 8]>($($argument),*),
            $crate::board::Width::Sixteen => $function::<[u64; 16]>($($argument),*),
            $crate::board::Width::Wide => $function::<$crate::board::Wide>($($argument),*),
        }
    };
}
/// Each set is another copy of the solver to download or to compile, so WebAssembly and debug builds have fewer. The
/// results are the same, and the unit tests have them all.
#[cfg(any(target_family = "wasm", all(debug_assertions, not(test))))]
macro_rules! with_bits {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        match $width {
            $crate::board::Width::One | $crate::board::Width::Two => $function::<[u64; 2]>($($argument),*),
            $crate::board::Width::Four => $function::<[u64; 4]>($($argument),*),
            _ => $function::<$crate::board::Wide>($($argument),*),
        }
    };
}
pub(crate) use with_bits;

/// Evaluates an expression in place on small sets, and through a call on large ones.
macro_rules! by_size {
    ($value:expr) => {
        if Self::IS_INLINED { $value } else { out_of_line(|| $value) }
    };
}

#[inline(never)]
fn out_of_line<T>(compute: impl FnOnce() -> T) -> T {
    compute()
}

/// A set of squares.
pub(crate) trait Bits: Clone + Debug + Eq + Hash + Send + Sync + 'static {
    const IS_INLINED: bool;

    fn empty(squares: usize) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    /// Every square plus `distance`, which is at most the stride.
    fn raised(&self, distance: usize) -> Self;
    /// Every square minus `distance`, which is at most the stride.
    fn lowered(&self, distance: usize) -> Self;
    /// The squares of `open` connected to this set, which must lie within `open`.
    fn flood(self, open: &Self, stride: usize) -> Self;
    /// The bytes of one set, on the heap too.
    fn memory(&self) -> usize;

    #[inline]
    fn zip(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        by_size!({
            let mut result = self.clone();
            result.words_mut().iter_mut().zip(other.words()).for_each(|(a, &b)| *a = combine(*a, b));
            result
        })
    }

    #[inline]
    fn any(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> bool {
        by_size!(self.words().iter().zip(other.words()).fold(0, |all, (&a, &b)| all | combine(a, b)) != 0)
    }

    #[inline]
    fn and(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline]
    fn or(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline]
    fn xor(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline]
    fn intersects(&self, other: &Self) -> bool {
        self.any(other, |a, b| a & b)
    }

    #[inline]
    fn is_within(&self, other: &Self) -> bool {
        !self.any(other, |a, b| a & !b)
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        !self.any(other, |a, b| a ^ b)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        !self.intersects(self)
    }

    #[inline]
    fn has(&self, square: Square) -> bool {
        self.words()[square / 64] >> (square % 64) & 1 == 1
    }

    #[inline]
    fn insert(&mut self, square: Square) {
        self.words_mut()[square / 64] |= 1 << (square % 64);
    }

    #[inline]
    fn remove(&mut self, square: Square) {
        self.words_mut()[square / 64] &= !(1 << (square % 64));
    }

    /// The set with one square taken out and another put in.
    #[inline]
    fn moved(&self, from: Square, to: Square) -> Self {
        let mut result = self.clone();
        result.remove(from);
        result.insert(to);
        result
    }

    #[inline]
    fn count(&self) -> usize {
        by_size!(self.words().iter().map(|word| word.count_ones() as usize).sum())
    }

    /// The squares, lowest first.
    #[inline]
    fn squares(&self) -> Squares<'_> {
        Squares { words: self.words(), index: 0, rest: self.words()[0] }
    }

    #[inline]
    fn first(&self) -> Option<Square> {
        self.squares().next()
    }

    /// A well-mixed hash.
    #[inline]
    fn hash64(&self) -> u64 {
        let fold = |hash: u64, &word: &u64| {
            let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
            (product >> 64) as u64 ^ product as u64
        };
        by_size!(self.words().iter().fold(0x243F_6A88_85A3_08D3, fold).wrapping_mul(0xD6E8_FEB8_6659_FD93))
    }
}

pub(crate) struct Squares<'a> {
    words: &'a [u64],
    index: usize,
    rest: u64,
}

impl Iterator for Squares<'_> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        while self.rest == 0 {
            self.index += 1;
            self.rest = *self.words.get(self.index)?;
        }
        let square = self.index * 64 + self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(square)
    }
}

/// Rows are the shorter side, so on these boards a stride is always under 64.
impl<const N: usize> Bits for [u64; N] {
    const IS_INLINED: bool = N <= MAX_INLINED_WORDS;

    #[inline]
    fn empty(_: usize) -> Self {
        [0; N]
    }

    #[inline]
    fn words(&self) -> &[u64] {
        self
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        self
    }

    #[inline]
    fn insert(&mut self, square: Square) {
        change_word(self, square, |word, bit| word | bit);
    }

    #[inline]
    fn remove(&mut self, square: Square) {
        change_word(self, square, |word, bit| word & !bit);
    }

    #[inline]
    fn raised(&self, distance: usize) -> Self {
        let word = |i: usize| self[i] << distance | if i > 0 { self[i - 1] >> (64 - distance) } else { 0 };
        by_size!(std::array::from_fn(word))
    }

    #[inline]
    fn lowered(&self, distance: usize) -> Self {
        let word =
            |i: usize| self[i] >> distance | if i + 1 < N { self[i + 1] << (64 - distance) } else { 0 };
        by_size!(std::array::from_fn(word))
    }

    #[inline]
    fn flood(mut self, open: &Self, stride: usize) -> Self {
        if N > MAX_WORDS_IN_STEP {
            return flood_by_words(self, open, stride);
        }
        // Builds with fewer sets hold the smallest boards in two words.
        if open[1..].iter().all(|&word| word == 0) {
            [self[0]] = flood_in_step([self[0]], &[open[0]], stride);
            return self;
        }
        flood_in_step(self, open, stride)
    }

    fn memory(&self) -> usize {
        8 * N
    }
}

/// Two words stay in registers, since reading a whole set just after one word of it was stored stalls the processor.
#[inline]
fn change_word<const N: usize>(set: &mut [u64; N], square: Square, change: impl Fn(u64, u64) -> u64) {
    let (index, bit) = (square / 64, 1 << (square % 64));
    if N <= MAX_WORDS_IN_STEP {
        *set = std::array::from_fn(|i| change(set[i], if i == index { bit } else { 0 }));
    } else {
        set[index] = change(set[index], bit);
    }
}

#[inline]
fn flood_in_step<B: Bits>(mut set: B, open: &B, stride: usize) -> B {
    loop {
        let around = set.raised(stride).or(&set.lowered(stride)).or(&set.lowered(1)).or(&set.raised(1));
        // Adding a square to its run of open squares carries to the end of that run.
        let grown =
            set.or(&around.and(open)).zip(open, |seed, open| (open.wrapping_add(seed) ^ open) & open | seed);
        if grown.same(&set) {
            return set;
        }
        set = grown;
    }
}

/// Fills one word at a time, and visits only those that gained a square.
#[inline(never)]
fn flood_by_words<const N: usize>(mut set: [u64; N], open: &[u64; N], stride: usize) -> [u64; N] {
    let mut pending = (0..N).fold(0u32, |pending, i| pending | u32::from(set[i] != 0) << i);
    while pending != 0 {
        let i = pending.trailing_zeros() as usize % N;
        pending &= pending - 1;
        let (mut word, mut before, pairs) = (set[i], 0, open[i] & open[i] >> 1);
        while word != before {
            before = word;
            word |= (word << stride | word >> stride | word >> 1) & open[i];
            word |= word >> 2 & pairs;
            word |= (open[i].wrapping_add(word) ^ open[i]) & open[i];
        }
        set[i] = word;
        let below = ((i + 1).min(N - 1), word >> (64 - stride) | word >> 63);
        let above = (i.saturating_sub(1), word << (64 - stride) | word << 63);
        for (j, spill) in [below, above] {
            let gained = if j == i { 0 } else { spill & open[j] & !set[j] };
            set[j] |= gained;
            pending |= u32::from(gained != 0) << j;
        }
    }
    set
}
