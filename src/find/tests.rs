use std::sync::atomic::AtomicU64;

use super::near_misses::Pair;
use super::portfolio::PORTFOLIO;
use super::*;
use crate::board::{Board, Way, Wide};
use crate::deadlock::{Boxes, pi_corral_fence};
use crate::level::{Cell, Level};
use crate::search::{Gap, Lane, Meter, Objective, Pace};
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
    // Hardly anything stalls on such levels, so insertion's chasers and the closers have nothing to aim at.
    let has_aim = |it: &Strategy| !it.name.starts_with("insertion") && it.aim != Aim::NearMisses;
    let mut counts = solved_by.iter().zip(&PORTFOLIO).filter(|(_, it)| has_aim(it));
    assert!(counts.all(|(&count, _)| count > 10), "{solved_by:?}");
}

#[test]
fn each_closer_fills_a_stretch_that_is_cut_from_a_solution() {
    let (mut random, mut closed, mut never) = (Random(62), 0, || false);
    let meter = &mut Meter::new(&mut never);
    let closers = PORTFOLIO.iter().filter(|strategy| strategy.aim == Aim::NearMisses);
    for (index, closer) in closers.cycle().take(300).enumerate() {
        let level = random.crowded_level(6, 2 + index % 2);
        let (Ok(board), Some(best)) = (Board::compile(&level), exhaustive::best(&level, Objective::Pushes))
        else {
            continue;
        };
        let (pushes, lower) = (board.pushes_of(best.directions()), AtomicU64::new(0));
        if pushes.len() < 3 || board.has_spare_goals() {
            continue;
        }
        let first = 1 + random.below(pushes.len() - 2);
        let last = first + 1 + random.below(pushes.len() - first - 1);
        let (context, meeting) = (Context::<[u64; 2]>::new(&board), Meeting::new());
        let pulls = board.as_pushes(Way::Backward, pushes[last..].to_vec());
        let [before, after] = [(Way::Forward, &pushes[..first]), (Way::Backward, &pulls)]
            .map(|(way, moves)| meeting.publish_line(&context, way, moves, meter).unwrap().unwrap());
        // A corral may call for the pushes in another order, which need not pass the far side.
        let (game, mut position) = (context.game(Way::Forward), before.position.clone());
        let mut meets_corral = |&push| {
            let next = game.play(&position, push);
            pi_corral_fence(game, &std::mem::replace(&mut position, next), Boxes::All, meter).is_some()
        };
        if closer.way == Way::Forward && pushes[first..last].iter().any(&mut meets_corral) {
            continue;
        }
        meeting.near_misses().add(Pair::new(game, &before, &after));
        let gap = Gap::new(&level, &board, Objective::None, Pace::Eager, &lower);
        let mut lane = FindLane::new(&context, &meeting, closer, false, 0, 0);
        while gap.upper().is_none() {
            assert!(lane.share(&gap) > 0, "{} gave up on\n{level}", closer.name);
            meter.begin_slice(2_000);
            lane.run(&gap, meter);
        }
        closed += 1;
    }
    assert!(closed > 60, "{closed}");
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
