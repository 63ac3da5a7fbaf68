use super::*;
use crate::deadlock::Context;
use crate::level::Level;
use crate::replan::ColumnSearch;
use crate::search::{Meter, Objective};
use crate::testing::exhaustive;
use crate::testing::random::{Random, turned};

/// The solution that a builder comes to in slices of `slice` work, after a replay by the plain rules.
fn built(level: &Level, board: &Board, mut builder: Routine<News>, slice: u64) -> Option<Vec<Push>> {
    let mut never = || false;
    let meter = &mut Meter::new(&mut never);
    while meter.spent() < 2_000_000 && !builder.has_ended() {
        meter.begin_slice(slice);
        if let Some(News::Solution(pushes)) = builder.run(meter) {
            assert!(level.replay(board.steps_of(&pushes).unwrap()).is_ok(), "\n{level}");
            return Some(pushes);
        }
    }
    None
}

#[test]
fn insertion_solves_most_small_levels_and_can_rebuild_its_solutions() {
    let (mut random, mut solvable, mut solved, mut with_spare_goals, mut rebuilt) = (Random(60), 0, 0, 0, 0);
    for index in 0..200 {
        let level = turned(&random.crowded_level(6, 2 + index % 3), index % 8);
        let Ok(board) = Board::compile(&level) else { continue };
        let context = Context::<[u64; 2]>::new(&board);
        let (distances, rng) = (&context.game(Way::Forward).distances, || Rng::new(index as u64));
        let search = || Box::new(ColumnSearch::new(&context, Objective::Pushes, rng()));
        solvable += usize::from(exhaustive::best(&level, Objective::Pushes).is_some());
        let Some(pushes) = built(&level, &board, build(&board, distances, search(), rng()), 300) else {
            continue;
        };
        (solved, with_spare_goals) = (solved + 1, with_spare_goals + usize::from(board.has_spare_goals()));
        let builder = rebuild(&board, distances, search(), Plan::of_solution(&board, pushes), rng());
        rebuilt += usize::from(built(&level, &board, builder, 5_000).is_some());
    }
    assert!(10 * solved > 9 * solvable && 10 * rebuilt > 9 * solved, "{solvable} {solved} {rebuilt}");
    assert!(with_spare_goals > 20, "{with_spare_goals}");
}
