/// A seeded source of choices, so that one thread does the same every run.
pub(crate) struct Rng(u64);

impl Rng {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0xD6E8_FEB8_6659_FD93))
    }

    /// A user's seed with its bits spread out, so that it can be mixed with small counts. 0 stays 0.
    pub(crate) fn spread(seed: u64) -> u64 {
        seed.wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    /// `bound` must be from 1 to 2³⁰.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    /// From `low` to `high`, each doubling about as likely as the next. The bits of a float grow with its logarithm.
    pub(crate) fn log_uniform(&mut self, low: usize, high: usize) -> usize {
        let [low, high] = [low.min(high).max(1), high + 1].map(|end| (end as f32).to_bits());
        f32::from_bits(low + self.below((high.saturating_sub(low) as usize).max(1)) as u32) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|place| items.swap(place, self.below(place + 1)));
    }

    /// Other dice, seeded from these.
    pub(crate) fn fork(&mut self) -> Self {
        Self::new(self.below(1 << 30) as u64)
    }

    pub(crate) fn flip(&mut self) -> bool {
        self.below(2) == 1
    }
}
