use super::expander::Expander;
use super::*;
use crate::board::Board;
use crate::search::{Objective, Pace};
use crate::testing::exhaustive;
use crate::testing::random::Random;

/// Four workers take batches and bring them back in a random order, as threads may.
#[test]
fn batches_in_any_order_keep_the_bound_sound_and_end_at_the_optimum() {
    let (mut random, mut never, mut overlaps) = (Random(23), || false, 0);
    let meter = &mut Meter::new(&mut never);
    for index in 0..600 {
        let level = random.crowded_level(6, 2 + index / 3 % 3);
        let Some(board) = Board::compile(&level).ok().filter(|board| !board.has_spare_goals()) else {
            continue;
        };
        let least = exhaustive::best(&level, Objective::Pushes).map_or(u64::MAX, |best| best.pushes());
        let (context, kind) = (Context::<[u64; 2]>::new(&board), index % 3);
        let (ways, pace) = (WAYS[kind], [Pace::Eager, Pace::Lazy][index % 2]);
        let mut expanders: Vec<_> = (0..4)
            .map(|worker| Expander::new(&context, ways[worker % ways.len()], kind == BAE, pace))
            .collect();
        let mut search = Search::new(&mut expanders[..ways.len()], meter);
        // This makes the batches larger than so small a search would have them.
        search.frontiers.iter_mut().for_each(|frontier| frontier.expanded = 64 * (index as u64 % 5));
        let mut batches = [None, None, None, None];
        while let Some(bound) = search.bound().filter(|&bound| bound < search.ceiling) {
            assert!(bound <= least, "{kind}\n{level}");
            let worker = random.below(4);
            let (side, expander) = (worker % ways.len(), &mut expanders[worker]);
            if let Some(batch) = batches[worker].take() {
                search.take_back(side, expander, &batch, meter);
                overlaps += usize::from(batches.iter().any(Option::is_some));
            } else if let Some(cost) = search.frontiers[side].next_cost() {
                batches[worker]
                    .insert(search.lend(side, expander.game, cost, meter))
                    .visit_all(expander, meter);
            }
        }
        assert_eq!(search.ceiling, least, "{kind}\n{level}");
        let replayed =
            search.found.map(|pushes| level.replay(board.steps_of(&pushes).unwrap()).unwrap().pushes());
        assert_eq!(replayed.unwrap_or(u64::MAX), least, "{kind}\n{level}");
    }
    assert!(overlaps > 1_000, "{overlaps}");
}
