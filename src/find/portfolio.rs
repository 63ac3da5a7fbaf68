//! The algorithm portfolio: the strategies that run, and their shares of the work.

use super::features::Feature::{self, *};
use super::planner::Sink;
use super::strategy::{Aim, Policy, Runs, Shares, Strategy};
use crate::board::Way::{self, Backward, Forward};

const SHORT_RUN: u64 = 8_000_000;
const MIDDLE_RUN: u64 = 16_000_000;
const LONG_RUN: u64 = 60_000_000;

/// The posts of the lanes that others aim at.
const OPENED: usize = 0;
const LOOSENED: usize = 1;
const UNPACKED: usize = 2;
const APPROACHED: usize = 3;

/// The cells of the lanes that place boxes and go by novelty.
const PACKED_AND_OPEN: &[Feature] = &[Unpacked, Regions, CutLoops];

const fn advice(advisors: &'static [Feature], novelty_bonus: bool, inertia_penalty: u32) -> Policy {
    Policy::Fess { advisors, novelty_bonus, inertia_penalty }
}

/// Heads straight for the targets.
const fn direct(way: Way, shares: Shares) -> Strategy {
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
        shares,
    }
}

/// Greedy single pushes or pulls, for small crowded levels.
const fn greedy(way: Way, shares: Shares) -> Strategy {
    Strategy {
        policy: Policy::Novelty,
        cell: &[Regions, CutLoops],
        rank: &[Distance],
        single_pushes: true,
        ..direct(way, shares)
    }
}

/// Spreads the boxes out until the player can get everywhere and move them all.
const fn opener(way: Way, shares: Shares) -> Strategy {
    const OPENNESS: &[Feature] = &[Regions, CutLoops, Stuck, Closeness];
    let (policy, runs) = (advice(OPENNESS, false, 0), Runs::Relay(SHORT_RUN));
    Strategy {
        policy,
        cell: &[Regions, AtHome],
        rank: OPENNESS,
        runs,
        post: Some(OPENED),
        ..direct(way, shares)
    }
}

/// A backward opener that frees boxes first, and goes by novelty.
const fn loosener(shares: Shares) -> Strategy {
    let (cell, rank) = (&[Regions, Stuck, CutLoops], &[Stuck, Regions, CutLoops, Closeness]);
    Strategy { policy: Policy::Novelty, cell, rank, post: Some(LOOSENED), ..direct(Backward, shares) }
}

/// Gets boxes off the squares they start on, whatever that closes.
const fn unpacker(way: Way, shares: Shares) -> Strategy {
    const EMPTINESS: &[Feature] = &[AtHome, Regions, CutLoops, Closeness];
    let (policy, cell) = (advice(EMPTINESS, true, 0), &[Regions, AtHome]);
    Strategy { policy, cell, rank: EMPTINESS, post: Some(UNPACKED), ..direct(way, shares) }
}

/// Heads for the targets while keeping the board open.
const fn approacher(way: Way, shares: Shares) -> Strategy {
    const APPROACH: &[Feature] = &[Regions, Stuck, CutLoops, Distance];
    let (policy, cell) = (advice(APPROACH, false, 0), &[Regions, Unpacked]);
    Strategy { policy, cell, rank: APPROACH, post: Some(APPROACHED), ..direct(way, shares) }
}

/// Builds a position that a lane going the other way has reached.
const fn chaser(way: Way, posts: &'static [usize], shares: Shares) -> Strategy {
    Strategy {
        aim: Aim::Waypoints(posts),
        policy: advice(&[Unpacked, Regions, CutLoops, Stuck, Distance], true, 1),
        rank: &[Regions, Unpacked, CutLoops, Stuck, Distance],
        runs: Runs::Relay(SHORT_RUN),
        ..direct(way, shares)
    }
}

/// A chaser that places boxes first, and goes by novelty.
const fn eager_chaser(way: Way, posts: &'static [usize], shares: Shares) -> Strategy {
    let rank = &[Unpacked, Regions, CutLoops, Stuck, Distance];
    Strategy { policy: Policy::Novelty, cell: PACKED_AND_OPEN, rank, ..chaser(way, posts, shares) }
}

/// Fills the targets by a packing plan. Backward, that is a plan for putting the boxes back where they start.
const fn packer(shares: Shares) -> Strategy {
    Strategy {
        aim: Aim::Plan(Sink::Farthest),
        policy: advice(&[Unpacked, Doomed, Regions, CutLoops, Hotspots], false, 0),
        rank: &[Lost, Doomed, Unpacked, Regions, CutLoops, Hotspots, Closeness],
        runs: Runs::Relay(MIDDLE_RUN),
        ..direct(Forward, shares)
    }
}

/// A packer that follows its plan even past boxes that it may cut off, and soon tries another plan.
const fn hasty_packer(shares: Shares) -> Strategy {
    Strategy {
        aim: Aim::Plan(Sink::Group),
        policy: advice(&[Unpacked, Doomed, Regions, CutLoops, Hotspots], true, 0),
        rank: &[Lost, Unpacked, Regions, CutLoops, Doomed, Hotspots, Closeness],
        runs: Runs::Fresh(MIDDLE_RUN),
        ..packer(shares)
    }
}

/// A chaser for a board that was unpacked: it places boxes first, in long runs.
const fn repacker(way: Way, shares: Shares) -> Strategy {
    const PROGRESS: &[Feature] = &[Unpacked, Regions, CutLoops, Distance];
    let (policy, runs) = (advice(PROGRESS, true, 0), Runs::Fresh(LONG_RUN));
    Strategy { policy, rank: PROGRESS, runs, ..chaser(way, &[UNPACKED], shares) }
}

/// Keeps most boxes on targets and works in one place, for levels that start nearly solved.
const fn tinkerer(way: Way, shares: Shares) -> Strategy {
    Strategy { policy: Policy::Tinker, cell: &[], rank: &[Distance], ..direct(way, shares) }
}

/// A packer that goes by novelty, and keeps to its first plan.
const fn steady_packer(shares: Shares) -> Strategy {
    Strategy { policy: Policy::Novelty, cell: PACKED_AND_OPEN, runs: Runs::One, ..packer(shares) }
}

/// A packer that keeps to one place.
const fn focused_packer(shares: Shares) -> Strategy {
    Strategy {
        policy: advice(&[Unpacked, Doomed, Regions, CutLoops, Hotspots, Stuck], true, 2),
        rank: &[Lost, Unpacked, Regions, CutLoops, Doomed, Stuck, Closeness],
        ..packer(shares)
    }
}

/// A tinkerer that follows a plan, in short runs.
const fn tinkering_packer(shares: Shares) -> Strategy {
    let (rank, runs) = (&[Lost, Regions, CutLoops, Doomed, Distance], Runs::Fresh(SHORT_RUN));
    Strategy { aim: Aim::Plan(Sink::Group), rank, runs, ..tinkerer(Forward, shares) }
}

/// Greedy journeys that keep the boxes movable, for small crowded levels.
const fn wriggler(shares: Shares) -> Strategy {
    let (cell, rank) = (&[Regions, Buried, CutLoops], &[Regions, Buried, Distance]);
    Strategy { policy: Policy::Novelty, cell, rank, ..direct(Forward, shares) }
}

/// The second of each pair of shares is for small boards. `bench.shares` fits them: see bench/README.md.
pub(super) static PORTFOLIO: [Strategy; 28] = [
    Strategy { name: "packer", aim: Aim::Plan(Sink::Group), ..packer([9, 7]) },
    Strategy { name: "opener-backward", ..opener(Backward, [40, 18]) },
    Strategy { name: "chaser-forward", ..chaser(Forward, &[OPENED, APPROACHED, OPENED], [129, 40]) },
    Strategy { name: "opener-forward", ..opener(Forward, [31, 14]) },
    Strategy { name: "chaser-backward", ..chaser(Backward, &[OPENED, APPROACHED, OPENED], [176, 73]) },
    Strategy { name: "loosener-backward", ..loosener([18, 42]) },
    Strategy { name: "eager-chaser", ..eager_chaser(Forward, &[LOOSENED, OPENED], [98, 157]) },
    Strategy { name: "approacher-backward", ..approacher(Backward, [27, 14]) },
    Strategy { name: "unpacker-backward", ..unpacker(Backward, [27, 18]) },
    Strategy { name: "repacker-forward", ..repacker(Forward, [37, 22]) },
    Strategy { name: "steady-packer", ..steady_packer([15, 37]) },
    Strategy { name: "greedy-forward", ..greedy(Forward, [4, 12]) },
    Strategy { name: "greedy-backward", ..greedy(Backward, [5, 23]) },
    Strategy { name: "direct", ..direct(Forward, [6, 4]) },
    Strategy { name: "hasty-packer", ..hasty_packer([7, 5]) },
    Strategy { name: "wriggler", ..wriggler([17, 675]) },
    Strategy { name: "tinkerer-forward", ..tinkerer(Forward, [12, 11]) },
    Strategy { name: "tinkerer-backward", ..tinkerer(Backward, [5, 9]) },
    Strategy {
        name: "approacher-forward",
        policy: Policy::Novelty,
        cell: &[Regions, Stuck, CutLoops],
        ..approacher(Forward, [22, 14])
    },
    Strategy { name: "unpacker-forward", ..unpacker(Forward, [13, 11]) },
    Strategy { name: "repacker-backward", runs: Runs::Relay(MIDDLE_RUN), ..repacker(Backward, [25, 25]) },
    Strategy {
        name: "novel-direct",
        policy: Policy::Novelty,
        cell: PACKED_AND_OPEN,
        ..direct(Forward, [11, 18])
    },
    Strategy { name: "tinkering-packer", ..tinkering_packer([4, 4]) },
    Strategy { name: "focused-packer", ..focused_packer([146, 45]) },
    Strategy { name: "focused-packer-backward", way: Backward, ..focused_packer([41, 12]) },
    Strategy { name: "steady-packer-backward", way: Backward, ..steady_packer([6, 11]) },
    Strategy { name: "eager-chaser-backward", ..eager_chaser(Backward, &[OPENED, APPROACHED], [66, 66]) },
    Strategy { name: "wriggler-backward", way: Backward, ..wriggler([15, 108]) },
];
