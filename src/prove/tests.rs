use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::board::Board;
use crate::level::Level;
use crate::search::{Gap, Meter, Pace, Proof};
use crate::testing::exhaustive;
use crate::testing::random::Random;

/// Runs one lane alone, shedding now and then. Returns whether it reaches the least pushes, if there is such a lane.
fn settles(level: &Level, board: &Board, index: usize, least: Option<u64>) -> Option<bool> {
    let (context, lower, mut never) = (Context::<[u64; 2]>::new(board), AtomicU64::new(0), || false);
    let gap = Gap::new(level, board, Objective::Pushes, Pace::Eager, &lower);
    let (provers, meter) = (Provers::new(&context, false, 1 << 28), &mut Meter::new(&mut never));
    // A second copy of an A* lane only helps the first.
    let mut lanes = provers.lanes(Objective::Pushes, &Selection::All, 0);
    let mut seen = std::collections::HashSet::new();
    lanes.retain(|lane| seen.insert(lane.name()) || !ASTAR.contains(&lane.name()));
    let mut lane = lanes.into_iter().nth(index)?;
    for slice in 1..400 {
        meter.begin_slice(500 * slice);
        let proof = lane.run(&gap, meter);
        let (Proof::AtLeast(bound) | Proof::Finally(bound)) = proof else {
            assert_eq!((proof, least), (Proof::Unsolvable, None), "lane {index}\n{level}");
            return Some(true);
        };
        assert!(least.is_none_or(|least| bound <= least), "lane {index}\n{level}");
        lower.fetch_max(bound, Relaxed);
        if Some(board.rounded_to_parity(bound)) == least {
            return Some(true);
        } else if proof == Proof::Finally(bound) {
            break;
        }
        if slice % 16 == 3 {
            lane.shed();
        }
    }
    Some(false)
}

#[test]
fn each_lane_alone_is_sound_and_exact_on_most_levels() {
    let (mut random, mut levels, mut settled) = (Random(21), 0, Vec::new());
    for index in 0..300 {
        let level = random.level(6, 2 + index % 3);
        let Some(board) = Board::compile(&level).ok().filter(|board| !board.has_spare_goals()) else {
            continue;
        };
        let least = exhaustive::best(&level, Objective::Pushes).map(|best| best.pushes());
        levels += 1;
        let results: Vec<bool> = (0..).map_while(|lane| settles(&level, &board, lane, least)).collect();
        settled.resize(settled.len().max(results.len()), 0);
        settled.iter_mut().zip(results).for_each(|(count, is_settled)| *count += usize::from(is_settled));
    }
    assert_eq!(settled[..2], [levels; 2]);
    assert!(settled.iter().all(|&count| 2 * count > levels), "{settled:?} of {levels}");
}

/// In a solve, other threads offer solutions at any moment. Here one comes at each of the lane's first polls.
#[test]
fn a_solution_that_comes_in_the_middle_of_a_slice_leaves_every_lane_sound() {
    let (mut random, mut offers) = (Random(22), 0);
    for index in 0..200 {
        let level = random.level(6, 2 + index % 3);
        let (Ok(board), Some(best)) = (Board::compile(&level), exhaustive::best(&level, Objective::Pushes))
        else {
            continue;
        };
        let (context, pushes) = (Context::<[u64; 2]>::new(&board), board.pushes_of(best.directions()));
        let provers = Provers::new(&context, false, 1 << 28);
        for mut lane in provers.lanes(Objective::Pushes, &Selection::All, 0) {
            let lower = AtomicU64::new(0);
            let gap = Gap::new(&level, &board, Objective::Pushes, Pace::Eager, &lower);
            let mut offer = || {
                gap.offer(pushes.clone(), &mut Meter::new(&mut || false));
                offers += 1;
                false
            };
            let meter = &mut Meter::new(&mut offer);
            meter.spend(Meter::POLL_INTERVAL - random.below(3_000) as u64);
            for _ in 0..50 {
                meter.begin_slice(1_000);
                let proof = lane.run(&gap, meter);
                assert!(
                    matches!(proof, Proof::AtLeast(bound) | Proof::Finally(bound) if bound <= best.pushes())
                );
                if matches!(proof, Proof::Finally(_)) {
                    break;
                }
            }
        }
    }
    assert!(offers > 200, "{offers}");
}
