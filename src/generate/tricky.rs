//! One-box cases on which the usual wrong programs give a wrong answer, however they break ties.

use super::distances::Distances;
use super::generated::Generated;
use super::proofs::prove;
use super::request::{Request, Style};
use super::room::{Room, Set, Start};
use super::survey::Survey;
use super::trap::Trap;
use crate::level::Direction;
use crate::search::{Objective, Rng};
use crate::solver::Status;

/// Pushes tried in looking for a route without a repeated cell. After that the case is passed over.
const MAX_ROUTE_STEPS: u32 = 2_000;

/// The case that a start in a surveyed room gives, if it sets the trap.
pub(super) fn case<B: Set>(
    trap: Trap,
    room: &Room<B>,
    start: Start<B>,
    survey: &Survey<B>,
    request: &Request,
    rng: &mut Rng,
) -> Option<Generated> {
    let (pushes, moves) = (survey.by_pushes.of(start)?, survey.by_moves.of(start)?);
    let steps = || survey.by_moves.solution(room, start, moves);
    let box_is_in_the_way = |room: &Room<B>| ghost_pushes(room, start).is_some_and(|fewer| fewer < pushes);
    let is_promising = match trap {
        Trap::Revisit => {
            let mut steps_left = MAX_ROUTE_STEPS;
            box_is_in_the_way(room)
                && !may_avoid_revisits(room, &survey.by_pushes, start, start.boxes, &mut steps_left)
        }
        Trap::CountMoves => room.level(start, 0).replay_each(steps(), drop).is_ok_and(|more| more > pushes),
        Trap::WalkThrough | Trap::Unsolvable => box_is_in_the_way(room),
        Trap::PushAway => {
            let (from, to) = (room.grid.cell(start.boxes.first()?), room.grid.cell(room.goals.first()?));
            pushes > (from.row.abs_diff(to.row) + from.column.abs_diff(to.column)) as u64
        }
    };
    if !is_promising {
        return None;
    }
    // With both solutions kept, trimming changes neither count, and only takes optimal solutions away.
    let (steps, by_pushes) = (steps(), prove(&room.level(start, 0), Objective::PushesThenMoves).solution?);
    let trodden = room.trodden(start.player, steps.iter().copied());
    let mut room =
        room.styled(request.style, trodden.or(&room.trodden(start.player, by_pushes.directions())));
    let is_set = match trap {
        Trap::Revisit | Trap::PushAway => true,
        Trap::CountMoves => by_pushes.moves() > moves,
        Trap::WalkThrough | Trap::Unsolvable => box_is_in_the_way(&room),
    };
    if !is_set || request.style == Style::Tight && room.has_idle_tail(start, &steps) {
        return None;
    }
    if trap == Trap::Unsolvable {
        room = near_miss(&room, start, rng)?;
    }
    let mut made = Generated { trap: Some(trap), ..Generated::in_shard(&room, start, request)? };
    if trap != Trap::Unsolvable {
        made.label(by_pushes.pushes(), steps);
    }
    Some(made)
}

/// The least pushes for a player who walks through the box, in a connected room.
fn ghost_pushes<B: Set>(room: &Room<B>, start: Start<B>) -> Option<u64> {
    room.rings().position(|near| near.intersects(&start.boxes)).map(|pushes| pushes as u64)
}

/// False only if every solution with the least pushes takes the box to a visited square.
fn may_avoid_revisits<B: Set>(
    room: &Room<B>,
    by_pushes: &Distances<B>,
    position: Start<B>,
    visited: B,
    steps_left: &mut u32,
) -> bool {
    let Some(pushes_after) = by_pushes.of(position).and_then(|pushes| pushes.checked_sub(1)) else {
        return true;
    };
    let region = room.region(position);
    Direction::ALL.into_iter().any(|direction| {
        let behind = room.grid.shift(position.boxes, direction.opposite()).and(&region).first();
        let after = behind.and_then(|player| room.step(Start { player, ..position }, direction));
        after.is_some_and(|after| {
            *steps_left = steps_left.saturating_sub(1);
            *steps_left == 0
                || !after.boxes.intersects(&visited)
                    && by_pushes.of(after) == Some(pushes_after)
                    && may_avoid_revisits(room, by_pushes, after, visited.or(&after.boxes), steps_left)
        })
    })
}

/// The room with one more wall that leaves no solution, though the floor and the box's route stay whole.
fn near_miss<B: Set>(room: &Room<B>, start: Start<B>, rng: &mut Rng) -> Option<Room<B>> {
    let mut untried = room.floor.minus(&room.goals.or(&start.boxes).or(&B::of(start.player)));
    loop {
        let wall = untried.pick(rng)?;
        untried.remove(wall);
        let walled = Room { floor: room.floor.minus(&B::of(wall)), ..*room };
        if walled.is_connected()
            && ghost_pushes(&walled, start).is_some()
            && prove(&walled.level(start, 0), Objective::Pushes).status == Status::Unsolvable
        {
            return Some(walled);
        }
    }
}
