use super::*;
use crate::board::Bits;
use crate::deadlock::frozen_boxes;
use crate::search::Meter;
use crate::testing::space::{for_each_hard_space, for_each_space};

#[test]
fn matching_is_admissible_and_repairs_to_the_fresh_value() {
    let mut tight = 0;
    for_each_space::<[u64; 2]>(3, 200, |game, space| {
        let mut repaired = Matching::new(game.board, &game.distances);
        let fresh = |number: usize| {
            let position = &space.positions[number];
            Matching::new(game.board, &game.distances).solve(&position.boxes, position.player())
        };
        for (number, position) in space.positions.iter().enumerate() {
            let bound = repaired.solve(&position.boxes, position.player());
            assert_eq!(bound, fresh(number));
            let Some(to_go) = space.to_go[number] else { continue };
            let bound = bound.expect("a solvable position has a matching");
            assert!(bound <= to_go);
            tight += usize::from(bound == to_go && !position.boxes.is_within(&game.targets));
            for &(push, child) in &space.moves[number] {
                let Some(after) = fresh(child) else { continue };
                let (from, to) = (game.slot_before(push), game.slot_after(push));
                assert_eq!(from, game.board.sides.slot(push.from(), position.player()));
                let rise = after as i32 - bound as i32;
                assert!(
                    repaired.least_rise(from, to).max(-1) <= rise && rise <= repaired.most_rise(from, to)
                );
            }
        }
    });
    assert!(tight > 1_000);
}

#[test]
fn matching_round_frozen_boxes_is_admissible_and_never_weaker() {
    let (mut stronger, mut never) = (0, || false);
    let meter = &mut Meter::new(&mut never);
    for_each_hard_space::<[u64; 2]>(4, 600, |game, space| {
        let (mut plain, mut walled) = (Matching::new(game.board, &game.distances), WalledMatchings::new());
        for (number, position) in space.positions.iter().enumerate() {
            let frozen = frozen_boxes(game, position, meter);
            let Some(matching) = walled.get(game, frozen, true, meter) else { continue };
            let [low, bound] = [&mut plain, &mut *matching]
                .map(|it| it.solve(&position.boxes, position.player()).unwrap_or(u32::MAX));
            assert!(low <= bound && bound <= space.to_go[number].unwrap_or(u32::MAX));
            stronger += usize::from(low < bound && bound < u32::MAX);
            for &(push, child) in space.moves[number].iter().filter(|_| bound < u32::MAX) {
                let rise = matching.least_rise(game.slot_before(push), game.slot_after(push));
                assert!(space.to_go[child].is_none_or(|to_go| bound as i32 + rise <= to_go as i32));
            }
        }
    });
    assert!(stronger > 60, "{stronger}");
}
