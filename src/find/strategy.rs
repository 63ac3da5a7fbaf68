//! The ways in which a feature-space search can be set up.

use super::features::Feature;
use super::planner::Sink;
use crate::board::{Board, HEADINGS, Square, Way};
use crate::tuning;

/// Past this many floor squares, or this many times boxes, setting up every lane would take the time and
/// memory of all.
const HUGE_FLOOR: usize = 50_000;
const HUGE_FLOOR_TIMES_BOXES: usize = 1_000_000;

/// What counts as progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// The game's own targets, in any order.
    Targets,
    /// The game's own targets, by a packing plan.
    Plan(Sink),
    /// The best positions that lanes going the other way left at these posts, one a run.
    Waypoints(&'static [usize]),
    /// The far side of a near miss, from its near side.
    NearMisses,
}

/// Which waiting move goes first within a cell, ahead of its rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Policy {
    /// The one that departed least from advice on its way. Each feature's advisor names the best move that
    /// lowers it. A position that is no better than one of its ancestors stays in that one's cell. Cells
    /// stand by the best rank that entered them.
    Fess {
        advisors: &'static [Feature],
        /// Whether a move is free too if it shows a pair of box squares new to its cell.
        novelty_bonus: bool,
        /// The extra cost of a departure away from the last move.
        inertia_penalty: u32,
    },
    /// One that shows a box square new to its cell, then one that shows a new pair of them. A move away from
    /// the last counts as a step staler. Cells stand by the sum of their features.
    Novelty,
    /// The one that leaves the fewest boxes off the aim. It counts a box or two more unless it shows a new
    /// flaw or pair of flaws, and three more away from the last move. A flaw is a box off the aim, or a gap in it.
    Tinker,
}

/// Where a lane's runs start.
#[derive(Clone, Copy, Debug)]
pub(super) enum Runs {
    /// One run, for as long as memory lasts.
    One,
    /// Ever longer runs from the game's start, the first of this much work.
    Fresh(fn() -> u64),
    /// The same, but two runs in three go on from the best position of the last.
    Relay(fn() -> u64),
}

#[derive(Clone, Debug)]
pub(super) struct Strategy {
    pub(super) name: &'static str,
    pub(super) way: Way,
    pub(super) aim: Aim,
    pub(super) policy: Policy,
    /// The features that place a position in a cell.
    pub(super) cell: &'static [Feature],
    /// The features that order positions, most important first.
    pub(super) rank: &'static [Feature],
    /// Whether moves are single pushes, and not whole journeys of a box.
    pub(super) single_pushes: bool,
    pub(super) runs: Runs,
    /// Where it leaves its best position for the lanes going the other way.
    pub(super) post: Option<usize>,
}

impl Strategy {
    /// With spare goals there is no backward game to plan in or to meet.
    pub(super) fn suits(&self, board: &Board) -> bool {
        let goes_straight = self.way == Way::Forward && self.aim == Aim::Targets;
        if board.floor.len() > HUGE_FLOOR || board.floor.len() * board.boxes.len() > HUGE_FLOOR_TIMES_BOXES {
            return goes_straight && self.post.is_none();
        }
        goes_straight || !board.has_spare_goals()
    }

    /// Whether it builds the positions that `other` leaves.
    pub(super) fn aims_at(&self, other: &Self) -> bool {
        let Aim::Waypoints(posts) = self.aim else { return false };
        other.way != self.way && other.post.is_some_and(|post| posts.contains(&post))
    }

    /// Its part of the engine's work on this board.
    pub(super) fn share_on(&self, board: &Board) -> u32 {
        let is_small = board.floor.len() <= tuning::small_floor();
        let boost = match (self.aim, self.policy) {
            // Most such boards are bridges, and what a chaser could not mend is mostly a matter of order.
            (Aim::Plan(_), _) if !board.exits.is_empty() => tuning::bridge_packing_boost(),
            (Aim::Plan(_), _) if !is_small && has_rooms(board, self.way) => tuning::goal_room_boost(),
            (_, Policy::Tinker) if 3 * filled_goals(board) >= 2 * board.boxes.len() => {
                tuning::tinkering_boost()
            }
            _ => 1,
        };
        tuning::share(self.name, is_small) * boost
    }
}

fn marked(board: &Board, squares: &[Square]) -> Vec<bool> {
    let mut is_marked = vec![false; board.square_count()];
    squares.iter().for_each(|&square| is_marked[square] = true);
    is_marked
}

fn filled_goals(board: &Board) -> usize {
    let is_goal = marked(board, &board.goals);
    board.boxes.iter().filter(|&&square| is_goal[square]).count()
}

/// Whether a way's targets lie packed together, with its boxes elsewhere.
fn has_rooms(board: &Board, way: Way) -> bool {
    let goals = if way == Way::Forward { &board.goals } else { &board.boxes };
    let is_goal = marked(board, goals);
    let touches = |&goal| HEADINGS.into_iter().filter(|&heading| is_goal[board.next(goal, heading)]).count();
    let contacts: usize = goals.iter().map(touches).sum();
    2 * contacts >= 3 * goals.len() && 3 * filled_goals(board) <= board.boxes.len()
}
