use std::sync::atomic::AtomicU64;

use super::search::Turn;
use super::*;
use crate::board::Board;
use crate::level::Solution;
use crate::search::{Objective, Pace};
use crate::testing::exhaustive;
use crate::testing::random::Random;

/// Four workers take batches and bring them back in a random order, as threads may.
#[test]
fn batches_in_any_order_keep_the_bound_sound_and_end_at_the_optimum() {
    let (mut random, mut never, mut overlaps) = (Random(24), || false, 0);
    let meter = &mut Meter::new(&mut never);
    for index in 0..300 {
        let level =
            if index % 5 == 0 { random.level(6, 3) } else { random.crowded_level(6, 2 + index / 3 % 2) };
        let Ok(board) = Board::compile(&level) else { continue };
        let objective = [Objective::Moves, Objective::PushesThenMoves, Objective::MovesThenPushes][index % 3];
        let rank = |it: &Solution| {
            objective.rank(it.pushes() * u64::from(objective != Objective::Moves), it.moves())
        };
        let best = exhaustive::best(&level, objective).map(|best| rank(&best));
        let (context, lower) = (Context::<[u64; 2]>::new(&board), AtomicU64::new(0));
        let gap = Gap::new(&level, &board, objective, [Pace::Eager, Pace::Lazy][index % 2], &lower);
        let mut judge = Judge::new(&context, &gap);
        judge.begin(Checks::PROVER);
        let (mut search, mut batches) = (Search::new(&mut judge, objective, meter), [None, None, None, None]);
        let proof = loop {
            let worker = random.below(4);
            if let Some(batch) = batches[worker].take() {
                search.take_back(batch, meter);
                overlaps += usize::from(batches.iter().any(Option::is_some));
            }
            match search.turn() {
                Turn::Side(side) => batches[worker]
                    .insert(search.lend(side, 1 + random.below(6), meter))
                    .judge_all(&mut judge, meter),
                Turn::Wait => {}
                Turn::End(proof) => break proof,
            }
            assert!(best.is_none_or(|best| search.lower() <= best.0), "{objective}\n{level}");
        };
        search.offer(&gap, meter);
        assert_eq!(proof, if best.is_some() { Proof::Optimal } else { Proof::Unsolvable }, "\n{level}");
        assert_eq!(gap.best().map(|route| rank(&route.solution)), best, "{objective}\n{level}");
    }
    assert!(overlaps > 1_000, "{overlaps}");
}
