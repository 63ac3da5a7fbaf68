//! Row and column reduction, the Hungarian method's first step: a quick lower bound on the lifted boxes' matching.

use wide::u8x16;

use super::guide::{NEVER, Row, least};
use super::task::{MAX_LIFTED, Task};

/// Takes each box's nearest target, then adds for each target the least that any box would pay extra.
pub(super) struct Estimate {
    /// [`NEVER`] for the targets that must be filled, else 0.
    required: Row,
    /// Each box's row less its least entry, and that entry.
    reduced: [(Row, u8); MAX_LIFTED],
    boxes: usize,
    nearest: u32,
}

impl Estimate {
    pub(super) fn new(task: &Task) -> Self {
        let required = if task.targets.len() == task.lifted.len() { task.targets.len() } else { 0 };
        Self {
            required: std::array::from_fn(|target| if target < required { NEVER } else { 0 }),
            reduced: [([0; MAX_LIFTED], 0); MAX_LIFTED],
            boxes: task.lifted.len(),
            nearest: 0,
        }
    }

    /// Takes a row for each box.
    #[inline]
    pub(super) fn place<'r>(&mut self, rows: impl Iterator<Item = &'r Row>) {
        self.nearest = 0;
        for (reduced, row) in self.reduced.iter_mut().zip(rows) {
            *reduced = reduce(row);
            self.nearest += u32::from(reduced.1);
        }
    }

    /// The bound if one box had another row; `None` if that box can reach no target.
    #[inline]
    pub(super) fn with(&self, index: usize, row: &Row) -> Option<u32> {
        let (reduced, nearest) = reduce(row);
        if nearest == NEVER {
            return None;
        }
        let mut extra = least(&reduced, &self.required);
        self.reduced[..index].iter().for_each(|(other, _)| extra = least(&extra, other));
        self.reduced[index + 1..self.boxes].iter().for_each(|(other, _)| extra = least(&extra, other));
        Some(self.nearest + u32::from(nearest) - u32::from(self.reduced[index].1) + sum(&extra))
    }

    /// The bound; `None` if some box can reach no target.
    #[inline]
    pub(super) fn total(&self) -> Option<u32> {
        let mut extra = self.required;
        for (reduced, nearest) in &self.reduced[..self.boxes] {
            if *nearest == NEVER {
                return None;
            }
            extra = least(&extra, reduced);
        }
        Some(self.nearest + sum(&extra))
    }
}

#[inline(always)]
fn reduce(row: &Row) -> (Row, u8) {
    let nearest = row.iter().copied().fold(NEVER, u8::min);
    ((u8x16::new(*row) - u8x16::splat(nearest)).to_array(), nearest)
}

#[inline(always)]
fn sum(row: &Row) -> u32 {
    row.iter().map(|&pushes| u32::from(pushes)).sum()
}
