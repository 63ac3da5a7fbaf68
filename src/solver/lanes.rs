//! Choosing lanes by name, and what each did.

use std::str::FromStr;
use std::time::Duration;

use super::{bridge, by_parts, by_pushes, restricted};
use crate::search::Selection;
use crate::{find, improve, prove};

/// Which of the solver's searches may run on a level with several boxes. The default is all of them.
///
/// It reads the values of `--lanes`: names, of which those after a minus are left out, as in `find,-packer` or
/// `-priced,strict`. `prove`, `find` and `improve` stand for an engine's lanes. Names may change between releases.
#[derive(Clone, Debug, Default)]
pub struct Lanes(pub(super) Selection);

/// What one lane did in a solve. Copies on several threads count as one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaneStats {
    /// Its name for [`Lanes`].
    pub name: &'static str,
    /// Counted work, as for [`Options::work_limit`](super::Options::work_limit).
    pub work: u64,
    /// Positions expanded.
    pub nodes: u64,
    /// The most bytes that it held.
    pub memory: usize,
    /// How often it found a better solution or proved more than was known.
    pub gains: u64,
    /// The highest bound that it proved.
    pub lower_bound: Option<u64>,
    /// Whether it made the solve's last gain.
    pub won: bool,
    /// How long it waited for locks that other threads held.
    pub lock_wait: Duration,
}

impl Lanes {
    /// The name of every lane.
    pub fn names() -> Vec<&'static str> {
        ["prove", "find", "improve"].into_iter().flat_map(engine).flatten().collect()
    }
}

fn engine(name: &str) -> Option<Vec<&'static str>> {
    match name {
        "prove" => Some(prove::NAMES.into()),
        "find" => Some([by_parts::NAME, bridge::NAME].into_iter().chain(find::names()).collect()),
        "improve" => Some([restricted::NAME, by_pushes::NAME].into_iter().chain(improve::NAMES).collect()),
        _ => None,
    }
}

impl FromStr for Lanes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let all = Self::names();
        let mut chosen = if text.trim_start().starts_with('-') { all.clone() } else { Vec::new() };
        let mut is_after_minus = false;
        for item in text.split(',').map(str::trim) {
            is_after_minus |= item.starts_with('-');
            let name = item.trim_start_matches('-');
            let lanes =
                engine(name).or_else(|| all.iter().find(|&&lane| lane == name).map(|&lane| vec![lane]));
            let lanes = lanes.ok_or_else(|| {
                format!("{name:?} is not prove, find, improve or a lane: {}", all.join(", "))
            })?;
            chosen.retain(|lane| !lanes.contains(lane));
            if !is_after_minus {
                chosen.extend(lanes);
            }
        }
        Ok(Self(Selection::Only(chosen.into())))
    }
}

impl LaneStats {
    /// Adds one slice's figures to a list.
    pub(super) fn add_to(self, list: &mut Vec<Self>) {
        if self.gains > 0 {
            list.iter_mut().for_each(|lane| lane.won = false);
        }
        let place = list.iter().position(|lane| lane.name == self.name).unwrap_or(list.len());
        if place == list.len() {
            list.push(Self { name: self.name, ..Self::default() });
        }
        let lane = &mut list[place];
        lane.work += self.work;
        lane.nodes += self.nodes;
        lane.gains += self.gains;
        lane.lock_wait += self.lock_wait;
        lane.memory = lane.memory.max(self.memory);
        lane.lower_bound = lane.lower_bound.max(self.lower_bound);
        lane.won |= self.gains > 0;
    }
}
