//! The algorithm portfolio: the strategies that run.

use super::features::Feature::{self, *};
use super::planner::Sink;
use super::strategy::{Aim, Policy, Runs, Strategy};
use crate::board::Way::{self, Backward, Forward};
use crate::tuning;

/// The posts of the lanes that others aim at.
const OPENED: usize = 0;
const LOOSENED: usize = 1;
const UNPACKED: usize = 2;
const APPROACHED: usize = 3;
pub(super) const INSERTED: usize = 4;

/// The cells of the lanes that place boxes and go by novelty.
const PACKED_AND_OPEN: &[Feature] = &[Unpacked, Regions, CutLoops];

const fn advice(advisors: &'static [Feature], novelty_bonus: bool, inertia_penalty: u32) -> Policy {
    Policy::Fess { advisors, novelty_bonus, inertia_penalty }
}

/// Heads straight for the targets.
const fn direct(way: Way) -> Strategy {
    Strategy {
        name: "",
        way,
        aim: Aim::Targets,
        policy: advice(&[Unpacked, Regions, CutLoops, Stuck, Distance], false, 2),
        cell: &[Unpacked, Regions],
        rank: &[Unpacked, Regions, CutLoops, Stuck, Distance],
        single_pushes: false,
        runs: Runs::One,
        post: None,
    }
}

/// Greedy single pushes or pulls, for small crowded levels.
const fn greedy(way: Way) -> Strategy {
    Strategy {
        policy: Policy::Novelty,
        cell: &[Regions, CutLoops],
        rank: &[Distance],
        single_pushes: true,
        ..direct(way)
    }
}

/// Spreads the boxes out until the player can get everywhere and move them all.
const fn opener(way: Way) -> Strategy {
    const OPENNESS: &[Feature] = &[Regions, CutLoops, Stuck, Closeness];
    let (policy, runs) = (advice(OPENNESS, false, 0), Runs::Relay(tuning::short_run));
    Strategy { policy, cell: &[Regions, AtHome], rank: OPENNESS, runs, post: Some(OPENED), ..direct(way) }
}

/// A backward opener that frees boxes first, and goes by novelty.
const fn loosener() -> Strategy {
    let (cell, rank) = (&[Regions, Stuck, CutLoops], &[Stuck, Regions, CutLoops, Closeness]);
    Strategy { policy: Policy::Novelty, cell, rank, post: Some(LOOSENED), ..direct(Backward) }
}

/// Gets boxes off the squares they start on, whatever that closes.
const fn unpacker(way: Way) -> Strategy {
    const EMPTINESS: &[Feature] = &[AtHome, Regions, CutLoops, Closeness];
    let (policy, cell) = (advice(EMPTINESS, true, 0), &[Regions, AtHome]);
    Strategy { policy, cell, rank: EMPTINESS, post: Some(UNPACKED), ..direct(way) }
}

/// Heads for the targets while keeping the board open.
const fn approacher(way: Way) -> Strategy {
    const APPROACH: &[Feature] = &[Regions, Stuck, CutLoops, Distance];
    let (policy, cell) = (advice(APPROACH, false, 0), &[Regions, Unpacked]);
    Strategy { policy, cell, rank: APPROACH, post: Some(APPROACHED), ..direct(way) }
}

/// Builds a position that a lane going the other way has reached.
const fn chaser(way: Way, posts: &'static [usize]) -> Strategy {
    Strategy {
        aim: Aim::Waypoints(posts),
        policy: advice(&[Unpacked, Regions, CutLoops, Stuck, Distance], true, 1),
        rank: &[Regions, Unpacked, CutLoops, Stuck, Distance],
        runs: Runs::Relay(tuning::short_run),
        ..direct(way)
    }
}

/// A chaser that places boxes first, and goes by novelty.
const fn eager_chaser(way: Way, posts: &'static [usize]) -> Strategy {
    let rank = &[Unpacked, Regions, CutLoops, Stuck, Distance];
    Strategy { policy: Policy::Novelty, cell: PACKED_AND_OPEN, rank, ..chaser(way, posts) }
}

/// A chaser that takes over where one going the other way stalled.
const fn closer(chaser: Strategy) -> Strategy {
    Strategy { aim: Aim::NearMisses, runs: Runs::Fresh(tuning::closing_run), ..chaser }
}

/// Fills the targets by a packing plan. Backward, that is a plan for putting the boxes back where they start.
const fn packer() -> Strategy {
    Strategy {
        aim: Aim::Plan(Sink::Farthest),
        policy: advice(&[Unpacked, Doomed, Regions, CutLoops, Hotspots], false, 0),
        rank: &[Lost, Doomed, Unpacked, Regions, CutLoops, Hotspots, Closeness],
        runs: Runs::Relay(tuning::middle_run),
        ..direct(Forward)
    }
}

/// A chaser for a board that was unpacked: it places boxes first, in long runs.
const fn repacker(way: Way) -> Strategy {
    const PROGRESS: &[Feature] = &[Unpacked, Regions, CutLoops, Distance];
    let (policy, runs) = (advice(PROGRESS, true, 0), Runs::Fresh(tuning::long_run));
    Strategy { policy, rank: PROGRESS, runs, ..chaser(way, &[UNPACKED]) }
}

/// Keeps most boxes on targets and works in one place, for levels that start nearly solved.
const fn tinkerer() -> Strategy {
    Strategy { policy: Policy::Tinker, cell: &[], rank: &[Distance], ..direct(Forward) }
}

/// A packer that goes by novelty, and keeps to its first plan.
const fn steady_packer() -> Strategy {
    Strategy { policy: Policy::Novelty, cell: PACKED_AND_OPEN, runs: Runs::One, ..packer() }
}

/// A packer that keeps to one place.
const fn focused_packer() -> Strategy {
    Strategy {
        policy: advice(&[Unpacked, Doomed, Regions, CutLoops, Hotspots, Stuck], true, 2),
        rank: &[Lost, Unpacked, Regions, CutLoops, Doomed, Stuck, Closeness],
        ..packer()
    }
}

/// Greedy journeys that keep the boxes movable, for small crowded levels.
const fn wriggler() -> Strategy {
    let (cell, rank) = (&[Regions, Buried, CutLoops], &[Regions, Buried, Distance]);
    Strategy { policy: Policy::Novelty, cell, rank, ..direct(Forward) }
}

/// Each has its share of the work in `tuning`, under its name.
pub(super) static PORTFOLIO: [Strategy; 30] = [
    Strategy { name: "packer", aim: Aim::Plan(Sink::Group), ..packer() },
    Strategy { name: "opener-backward", ..opener(Backward) },
    Strategy { name: "chaser-forward", ..chaser(Forward, &[OPENED, APPROACHED, OPENED]) },
    Strategy { name: "opener-forward", ..opener(Forward) },
    Strategy { name: "chaser-backward", ..chaser(Backward, &[OPENED, APPROACHED, OPENED]) },
    Strategy { name: "loosener-backward", ..loosener() },
    Strategy { name: "eager-chaser", ..eager_chaser(Forward, &[LOOSENED, OPENED]) },
    Strategy { name: "approacher-backward", ..approacher(Backward) },
    Strategy { name: "unpacker-backward", ..unpacker(Backward) },
    Strategy { name: "repacker-forward", ..repacker(Forward) },
    Strategy { name: "steady-packer", ..steady_packer() },
    Strategy { name: "greedy-forward", ..greedy(Forward) },
    Strategy { name: "greedy-backward", ..greedy(Backward) },
    Strategy { name: "direct", ..direct(Forward) },
    Strategy { name: "wriggler", ..wriggler() },
    Strategy { name: "tinkerer-forward", ..tinkerer() },
    Strategy { name: "tinkerer-backward", way: Backward, ..tinkerer() },
    Strategy {
        name: "approacher-forward",
        policy: Policy::Novelty,
        cell: &[Regions, Stuck, CutLoops],
        ..approacher(Forward)
    },
    Strategy { name: "unpacker-forward", ..unpacker(Forward) },
    Strategy { name: "repacker-backward", runs: Runs::Relay(tuning::middle_run), ..repacker(Backward) },
    Strategy { name: "novel-direct", policy: Policy::Novelty, cell: PACKED_AND_OPEN, ..direct(Forward) },
    Strategy { name: "focused-packer", ..focused_packer() },
    Strategy { name: "focused-packer-backward", way: Backward, ..focused_packer() },
    Strategy { name: "eager-chaser-backward", ..eager_chaser(Backward, &[OPENED, APPROACHED]) },
    Strategy { name: "wriggler-backward", way: Backward, ..wriggler() },
    Strategy { name: "closer", ..closer(chaser(Forward, &[])) },
    Strategy { name: "eager-closer", ..closer(eager_chaser(Forward, &[])) },
    Strategy { name: "eager-closer-backward", ..closer(eager_chaser(Backward, &[])) },
    Strategy { name: "insertion-chaser", ..eager_chaser(Forward, &[INSERTED]) },
    Strategy { name: "insertion-chaser-backward", ..eager_chaser(Backward, &[INSERTED]) },
];
