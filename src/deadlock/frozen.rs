//! Freeze deadlocks: boxes that can never move again, as a greatest fixed point, and what follows when they are walls.

use crate::board::{Bits, Game, HEADINGS, Square, State, Way};
use crate::search::Meter;

/// On larger boards, going a square at a time beats shifting the whole board for each step.
const MAX_WORDS_FOR_SHIFTS: usize = 32;

/// The boxes that stay put even if every box that can move once is taken off, and the player's reach then.
///
/// While they stand still the player stays in that region, from which none has a live move. So none can move first.
pub(crate) fn frozen_boxes<B: Bits>(game: &Game<B>, position: &State<B>, meter: &mut Meter) -> State<B> {
    frozen_after(game, position, None, meter)
}

/// The same, and sooner if `moved` is where the only box went that has moved since a position with no freeze deadlock.
#[inline]
pub(super) fn frozen_after<B: Bits>(
    game: &Game<B>,
    position: &State<B>,
    moved: Option<Square>,
    meter: &mut Meter,
) -> State<B> {
    peel(game, position, moved, &game.targets, meter)
}

/// Once the box on `moved` is off, the rest are no more frozen than before it moved, so only the `suspects` stay.
/// That can never freeze too much: whatever is taken off, the fixed point is checked for what is left.
fn peel<B: Bits>(
    game: &Game<B>,
    position: &State<B>,
    moved: Option<Square>,
    suspects: &B,
    meter: &mut Meter,
) -> State<B> {
    let State { mut boxes, mut region } = position.clone();
    let mut flooded = true;
    loop {
        meter.spend(game.flood_work / 3);
        let mut loose = game.movable_anyhow(&region, &game.live.minus(&boxes)).and(&boxes);
        if moved.is_some_and(|moved| loose.has(moved)) {
            loose = loose.or(&boxes.minus(suspects));
        }
        if !loose.is_empty() {
            // 1. Take off the boxes that can move. Their squares join the region, which is cheaper than a flood.
            boxes = boxes.minus(&loose);
            region = region.or(&loose);
            if boxes.is_empty() || meter.stopped() {
                return State { boxes: game.set([]), region: game.floor.clone() };
            }
            flooded = false;
        } else if flooded {
            // 2. None can move from anywhere in the player's reach: the fixed point.
            return State { boxes, region };
        } else {
            // 3. The region may be too small, and that would freeze too much. Flood it and look again.
            meter.spend(game.flood_work / 2);
            region = game.flood(region, &game.floor.minus(&boxes));
            flooded = true;
        }
    }
}

/// Whether a frozen box is off its target, or backward whether frozen boxes shut the player out of the start.
/// It holds for any subset of the boxes.
#[inline]
pub(crate) fn is_freeze_deadlock<B: Bits>(game: &Game<B>, position: &State<B>, meter: &mut Meter) -> bool {
    !game.is_won(&frozen_boxes(game, position, meter))
}

/// The same for a position that had none before one box was moved to `moved`.
#[inline]
pub(crate) fn is_frozen_by<B: Bits>(
    game: &Game<B>,
    position: &State<B>,
    moved: Square,
    meter: &mut Meter,
) -> bool {
    !game.is_won(&peel(game, position, Some(moved), &game.set([]), meter))
}

/// Whether frozen boxes, as walls, cut a box off from every target, or a target that must be filled from every box.
/// `boxes` must be all the level's.
pub(super) fn is_cut_off<B: Bits>(game: &Game<B>, boxes: &B, frozen: &State<B>, meter: &mut Meter) -> bool {
    meter.spend(travel_work(game));
    let (boxes, targets) = (boxes.minus(&frozen.boxes), game.targets.minus(&frozen.boxes));
    let open = &frozen.region;
    !boxes.is_within(&travel(game, game.way.reversed(), targets.and(open), open, &boxes))
        || !game.board.has_spare_goals() && !targets.is_within(&travel(game, game.way, boxes, open, &targets))
}

/// For each region that the player could end in: the targets that no box can come to while the frozen ones stand.
/// Nothing with spare goals, which leave no one final position.
///
/// Play the other way from the end, taking off each box that can move once. Those that are left never moved.
pub(super) fn sealed_targets<B: Bits>(game: &Game<B>, frozen: &State<B>, meter: &mut Meter) -> Vec<B> {
    if game.board.has_spare_goals() {
        return Vec::new();
    }
    let open = &frozen.region;
    let peel = |mut region: B| {
        let mut left = game.targets.minus(&frozen.boxes);
        loop {
            meter.spend(2 * game.flood_work);
            let landing = game.live.and(open).minus(&left);
            let loose = game.movable_anyhow_going(game.way.reversed(), &region, &landing);
            if !loose.intersects(&left) {
                return left;
            }
            left = left.minus(&loose);
            region = game.flood(region, &open.minus(&left));
        }
    };
    game.regions(open.minus(&game.targets)).map(peel).collect()
}

/// The work of a call or two to [`travel`].
pub(crate) fn travel_work<B: Bits>(game: &Game<B>) -> u64 {
    game.flood_work * if game.floor.words().len() > MAX_WORDS_FOR_SHIFTS { 25 } else { 5 }
}

/// Where lone boxes can be moved to within `open`, if the player can be anywhere. Stops once it has `enough`.
pub(crate) fn travel<B: Bits>(game: &Game<B>, way: Way, mut reached: B, open: &B, enough: &B) -> B {
    let entries = HEADINGS.map(|heading| {
        let room_for_player = match way {
            Way::Forward => game.shifted(&game.shifted(open, heading), heading),
            Way::Backward => game.shifted(open, way.reversed().side(heading)),
        };
        open.and(&room_for_player)
    });
    if open.words().len() > MAX_WORDS_FOR_SHIFTS {
        let mut frontier: Vec<_> = reached.squares().collect();
        while let Some(square) = frontier.pop() {
            for (heading, next) in HEADINGS.map(|heading| (heading, game.board.next(square, heading))) {
                if entries[heading].has(next) && !reached.has(next) {
                    reached.insert(next);
                    frontier.push(next);
                }
            }
        }
        return reached;
    }
    loop {
        let before = reached.clone();
        for heading in HEADINGS {
            reached = reached.or(&game.shifted(&reached, heading).and(&entries[heading]));
        }
        if reached.same(&before) || enough.is_within(&reached) {
            return reached;
        }
    }
}
