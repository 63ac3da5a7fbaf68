//! PI-corral pruning (Damgaard and Meger).
//!
//! A corral is free floor that the player cannot reach, and its fence is the boxes round it. Suppose that something inside
//! is left to do, so that some fence box must move; and that every push which could be the fence's first goes inside
//! (I) and can be made by the player now (P). Then that push can be brought to the front of any solution: it only
//! vacates a square outside. The pushes stay the same, but the walks do not.

use super::Boxes;
use crate::board::{Bits, Game, HEADINGS, State, Way, opposite};
use crate::search::Meter;

/// Boxes one of which some push-optimal solution moves next, or `None` if no corral narrows the choice.
/// If none of them has a move the position is dead. Forward only, and it does not keep the fewest moves.
pub(crate) fn pi_corral_fence<B: Bits>(
    game: &Game<B>,
    position: &State<B>,
    boxes: Boxes,
    meter: &mut Meter,
) -> Option<B> {
    boxes.check(game, position);
    let closed = game.floor.minus(&position.boxes).minus(&position.region);
    if game.way == Way::Backward || closed.is_empty() {
        return None;
    }
    // An empty goal inside needs a box only if none was taken off and no goal is spare.
    let goals_are_work = boxes == Boxes::All && !game.board.has_spare_goals();
    // A box that can be pushed within the player's region is on no fence. That rules out most corrals with one flood.
    let unfit = game.movable_anyhow(&position.region, &position.region.and(&game.live)).and(&position.boxes);
    let corrals = closed.minus(&game.flood(game.beside(&unfit).and(&closed), &closed));
    meter.spend(game.flood_work);
    let mut best: Option<(usize, B)> = None;
    for corral in game.regions(corrals) {
        if meter.stopped() {
            break;
        }
        let Some((inside, fence, pushes)) = enclose(game, position, [&closed, &unfit], corral, meter) else {
            continue;
        };
        let has_work = !fence.is_within(&game.targets) || goals_are_work && inside.intersects(&game.targets);
        if has_work && best.as_ref().is_none_or(|(fewest, _)| pushes < *fewest) {
            best = Some((pushes, fence));
        }
    }
    best.map(|(_, fence)| fence)
}

/// Grows a corral until every push that could be its fence's first goes inside and can be made now.
/// Returns the free squares inside, the fence, and the number of squares that those pushes lead to.
#[inline]
fn enclose<B: Bits>(
    game: &Game<B>,
    position: &State<B>,
    [closed, unfit]: [&B; 2],
    mut inside: B,
    meter: &mut Meter,
) -> Option<(B, B, usize)> {
    let mut fence = game.beside(&inside).and(&position.boxes);
    loop {
        meter.spend(game.flood_work);
        // 1. List the pushes that could be the fence's first. Other boxes may have moved by then, so they block none.
        let outside = game.floor.minus(&inside).minus(&fence);
        let landing = game.live.minus(&fence);
        let (mut in_the_way, mut landings) = (game.set([]), game.set([]));
        for heading in HEADINGS {
            let pushable = game.movable(&outside, &landing, heading).and(&fence);
            // 2. Note what spoils them: a square to push from that is out of reach, or a landing outside.
            let ready = game.shifted(&position.region, heading);
            in_the_way = in_the_way.or(&game.shifted(&pushable.minus(&ready), opposite(heading)));
            landings = landings.or(&game.shifted(&pushable.and(&ready), heading));
        }
        in_the_way = in_the_way.or(&landings.minus(&inside));
        if in_the_way.is_empty() {
            return Some((inside, fence, landings.count()));
        }
        if meter.stopped() {
            return None;
        }
        // 3. Take those squares in: closed floor joins the corral, and boxes join the fence.
        if in_the_way.intersects(closed) {
            inside = inside.or(&game.flood(in_the_way.and(closed), closed));
        }
        fence = fence.or(&in_the_way.or(&game.beside(&inside)).and(&position.boxes));
        if fence.intersects(unfit) {
            return None;
        }
    }
}
