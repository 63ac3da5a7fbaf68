//! Values that stand in for the table's own, for the whole process.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::table;

const UNSET: u64 = u64::MAX;
const MAX_SHARE: u64 = 10_000;

pub(super) struct Knob {
    name: &'static str,
    range: RangeInclusive<u64>,
    value: AtomicU64,
}

pub(super) static SHARES: [[Knob; 2]; table::SHARES.len()] =
    [const { [Knob::new("share", 0..=MAX_SHARE), Knob::new("small_share", 0..=MAX_SHARE)] };
        table::SHARES.len()];

impl Knob {
    pub(super) const fn new(name: &'static str, range: RangeInclusive<u64>) -> Self {
        Self { name, range, value: AtomicU64::new(UNSET) }
    }

    #[inline]
    pub(super) fn get(&self) -> Option<u64> {
        Some(self.value.load(Relaxed)).filter(|&value| value != UNSET)
    }
}

/// Takes settings such as `stall=200000,share.packer=12,small_share.packer=3`. Call it before any solve.
pub fn set(settings: &str) -> Result<(), String> {
    for setting in settings.split(',').filter(|setting| !setting.is_empty()) {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let (name, knobs) = match key.split_once('.') {
            Some((name, lane)) => {
                let row = table::SHARES.iter().position(|&(other, _)| other == lane);
                (name, row.map_or(&[][..], |row| &SHARES[row]))
            }
            None => (key, &table::ROWS[..]),
        };
        let knob = knobs.iter().find(|knob| knob.name == name);
        let knob = knob.ok_or_else(|| format!("{key:?} is not in the table of tuned constants"))?;
        let value = value.parse().ok().filter(|value| knob.range.contains(value));
        knob.value.store(value.ok_or_else(|| format!("{key} takes a number in {:?}", knob.range))?, Relaxed);
    }
    Ok(())
}
