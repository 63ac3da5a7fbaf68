use std::sync::atomic::AtomicU64;

use super::portfolio::PORTFOLIO;
use super::*;
use crate::board::{Board, Wide};
use crate::level::{Cell, Level};
use crate::search::{Gap, Meter, Objective, Pace};
use crate::testing::exhaustive;
use crate::testing::random::Random;

/// Runs all lanes in turn, with no prover, and notes which hand in a solution.
fn run_alone<B: Bits>(gap: &Gap, solved_by: &mut [usize]) {
    let (context, meeting, mut never) = (Context::<B>::new(gap.board), Meeting::new(), || false);
    let meter = &mut Meter::new(&mut never);
    let suited = PORTFOLIO.iter().enumerate().filter(|(_, strategy)| strategy.suits(gap.board));
    let mut running: Vec<_> =
        suited.map(|(number, _)| number).zip(lanes(&context, &meeting, &Selection::All, 0, 0)).collect();
    for _ in 0..200 {
        running.retain_mut(|(number, lane)| {
            meter.begin_slice(2_000);
            // A gap of its own shows whether this very lane hands in a solution.
            let lower = AtomicU64::new(0);
            let own = Gap::new(gap.level, gap.board, Objective::None, Pace::Eager, &lower);
            let goes_on = lane.share(&own) == 0 || lane.run(&own, meter);
            if let Some(route) = own.best() {
                solved_by[*number] += 1;
                gap.offer(route.pushes.clone(), meter);
            }
            goes_on
        });
    }
}

#[test]
fn finders_solve_exactly_the_solvable_small_levels() {
    let (mut random, mut solved_by) = (Random(20), [0; PORTFOLIO.len()]);
    for index in 0..150 {
        let level = random.level(6, 2 + index % 2);
        let (Ok(board), lower) = (Board::compile(&level), AtomicU64::new(0)) else { continue };
        let gap = Gap::new(&level, &board, Objective::None, Pace::Eager, &lower);
        if index % 3 == 0 {
            run_alone::<Wide>(&gap, &mut solved_by)
        } else {
            run_alone::<[u64; 2]>(&gap, &mut solved_by)
        }
        assert_eq!(gap.upper().is_some(), exhaustive::best(&level, Objective::Pushes).is_some(), "\n{level}");
    }
    // Insertion hardly ever fails on such levels, so its chasers have nothing to aim at.
    let counts = solved_by.iter().zip(&PORTFOLIO).filter(|(_, it)| !it.name.starts_with("insertion"));
    assert!(counts.into_iter().all(|(&count, _)| count > 10), "{solved_by:?}");
}

#[test]
fn the_courier_solves_a_large_open_room() {
    let spread = |offset: usize| {
        (0..60).map(move |index| Cell::new(3 + index / 8 * 9 + offset, 3 + index % 8 * 9 + 2 * offset))
    };
    let level = Level::new(80, 80, |_| false, spread(0), spread(2), Cell::new(0, 0)).unwrap();
    let (board, lower, mut never) = (Board::compile(&level).unwrap(), AtomicU64::new(0), || false);
    let (gap, context) =
        (Gap::new(&level, &board, Objective::None, Pace::Lazy, &lower), Context::<Wide>::new(&board));
    assert!(!Courier::new(&context).run(&gap, &mut Meter::new(&mut never)));
    assert!(gap.upper().is_some());
}

#[test]
fn every_rank_fits_beside_its_weight() {
    let mut worst = features::Features::default();
    for strategy in &PORTFOLIO {
        strategy.rank.iter().for_each(|&feature| worst[feature] = 1 << 30);
        assert!(features::Ranking::new(strategy.rank).key(&worst) < 1 << features::RANK_BITS, "{strategy:?}");
    }
}

#[test]
fn the_courier_moves_placed_boxes_on_to_fill_an_enclosed_goal() {
    // The four outer goals are nearest, and once filled they hide the middle one.
    let rows = ["@", "", "     $", "", "     .", "  $ ... $", "     .", "", "     $", "", "", "  $", "", ""];
    let level: Level = rows.map(|row| format!("{row:12}").replace(' ', "-")).join("\n").parse().unwrap();
    let (board, lower, mut never) = (Board::compile(&level).unwrap(), AtomicU64::new(0), || false);
    let (gap, context) =
        (Gap::new(&level, &board, Objective::None, Pace::Lazy, &lower), Context::<Wide>::new(&board));
    assert!(!Courier::new(&context).run(&gap, &mut Meter::new(&mut never)));
    assert!(gap.upper().is_some());
}
