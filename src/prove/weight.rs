//! How much work a prover deserves: most goes to the lanes whose bounds are highest.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::search::{Gap, Meter, Proof, USUAL_SHARE};
use crate::tuning;

/// The record of the copies of a lane, which play one game in different orders and share what they learn.
#[derive(Default)]
pub(super) struct Group {
    /// The highest bound of any of them, plus one; 0 before the first slice.
    bound: AtomicU64,
    running: AtomicUsize,
}

/// A lane's place among the provers of a solve.
#[derive(Clone, Copy)]
pub(crate) struct Weight<'a> {
    /// The work of all provers.
    pub(super) all_work: &'a AtomicU64,
    /// The lane rests until they have done this much.
    pub(super) wait: u64,
    pub(super) group: &'a Group,
    /// The lane rests unless this many of its copies are running, so one thread runs only the first.
    pub(super) copy: usize,
}

impl Group {
    /// How many of its lanes are in a slice.
    #[inline]
    pub(super) fn running(&self) -> usize {
        self.running.load(Relaxed)
    }

    /// The highest bound of any of its lanes; `u64::MAX` if one found the level unsolvable.
    pub(super) fn bound(&self) -> Option<u64> {
        match self.bound.load(Relaxed) {
            u64::MAX => Some(u64::MAX),
            bound => bound.checked_sub(1),
        }
    }
}

impl Weight<'_> {
    /// Runs a slice, and books its work and its bound.
    pub(super) fn record(&self, meter: &mut Meter, slice: impl FnOnce(&mut Meter) -> Proof) -> Proof {
        let before = meter.spent();
        self.group.running.fetch_add(1, Relaxed);
        let proof = slice(meter);
        self.group.running.fetch_sub(1, Relaxed);
        self.all_work.fetch_add(meter.spent() - before, Relaxed);
        match proof {
            Proof::AtLeast(bound) | Proof::Finally(bound) => self.group.bound.fetch_max(bound + 1, Relaxed),
            Proof::Optimal | Proof::Unsolvable => self.group.bound.fetch_max(u64::MAX, Relaxed),
        };
        proof
    }

    pub(super) fn is_far_behind(&self, gap: &Gap) -> bool {
        // The best bound may have been rounded up by one.
        let lack = self.group.bound().map_or(0, |bound| gap.lower().saturating_sub(bound).saturating_sub(1));
        100 * lack > tuning::far_behind_percent() * gap.lower()
    }

    pub(super) fn rests(&self, gap: &Gap) -> bool {
        self.group.running() < self.copy || self.all_work.load(Relaxed) < gap.pace.after(self.wait)
    }

    pub(super) fn share(&self, gap: &Gap) -> u32 {
        if self.rests(gap) {
            return 0;
        }
        let Some(bound) = self.group.bound() else { return USUAL_SHARE };
        let lag = gap.lower().saturating_sub(bound) / 2;
        (u64::from(USUAL_SHARE) / (1 + tuning::lag_weight() * lag)).max(tuning::least_prover_share()) as u32
    }
}
