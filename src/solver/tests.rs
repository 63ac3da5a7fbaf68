use super::*;
use crate::board::Width;
use crate::search::{Objective, Pace};
use crate::testing::exhaustive;
use crate::testing::random::{Random, turned};

const WIDTHS: [Width; 6] = [Width::One, Width::Two, Width::Four, Width::Eight, Width::Sixteen, Width::Wide];

fn options(minimize: Objective, threads: usize) -> Options {
    Options { minimize, threads, time_limit: None, ..Options::default() }
}

fn solve_as(
    level: &Level,
    known: Vec<Solution>,
    options: &Options,
    observer: &mut dyn Observer,
    width: Width,
    pace: Pace,
) -> Outcome {
    many_boxes::solve_as(level, known, options, Client::Observer(observer), width, pace)
}

/// Solves random levels under all symmetries, at every width, lazily and with everything forced on.
fn agrees_with_exhaustive_search(objective: Objective, seed: u64, levels: usize) {
    let mut random = Random(seed);
    let mut unsolvable = 0;
    for index in 0..levels {
        let level = random.level(if index % 3 == 2 { 5 } else { 6 }, 2 + index % 3);
        let best =
            exhaustive::best(&level, objective).map(|best| objective.rank(best.pushes(), best.moves()));
        unsolvable += usize::from(best.is_none());
        for symmetry in 0..8 {
            let level = turned(&level, symmetry);
            let pace = if symmetry < 2 { Pace::Lazy } else { Pace::Eager };
            let options = options(objective, if symmetry == 7 { 3 } else { 1 });
            let outcome = solve_as(
                &level,
                Vec::new(),
                &options,
                &mut (),
                WIDTHS[(index + symmetry) % WIDTHS.len()],
                pace,
            );
            let Some(best) = best else {
                assert_eq!((outcome.status, outcome.lower_bound), (Status::Unsolvable, None), "\n{level}");
                continue;
            };
            let found = objective.rank(outcome.pushes.unwrap(), outcome.moves.unwrap());
            if objective == Objective::None && outcome.status == Status::Solved {
                assert!(outcome.lower_bound.unwrap() <= best.0, "\n{level}");
                continue;
            }
            assert_eq!(
                (outcome.status, found.0, outcome.lower_bound),
                (Status::Optimal, best.0, Some(best.0)),
                "\n{level}"
            );
            if matches!(objective, Objective::PushesThenMoves | Objective::MovesThenPushes) {
                assert_eq!(found, best, "\n{level}");
            }
        }
    }
    assert!(unsolvable > levels / 20 && unsolvable < levels / 2);
}

#[test]
fn least_pushes_agree_with_exhaustive_search() {
    agrees_with_exhaustive_search(Objective::Pushes, 10, 300);
}

#[test]
fn any_solution_is_found_when_there_is_one() {
    agrees_with_exhaustive_search(Objective::None, 11, 150);
}

#[test]
fn least_moves_agree_with_exhaustive_search() {
    agrees_with_exhaustive_search(Objective::Moves, 12, 150);
}

#[test]
fn pushes_then_moves_agree_with_exhaustive_search() {
    agrees_with_exhaustive_search(Objective::PushesThenMoves, 13, 150);
}

#[test]
fn moves_then_pushes_agree_with_exhaustive_search() {
    agrees_with_exhaustive_search(Objective::MovesThenPushes, 14, 150);
}

/// The pushes and moves on the line of a trap that starts with `label`; `None` for an unsolvable trap.
fn stated(trap: &str, label: &str) -> Option<(u64, u64)> {
    let line = trap.lines().find_map(|line| line.strip_prefix(label))?;
    let numbers: Vec<u64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
    Some((numbers[0], numbers[1]))
}

const CROSS: &str = "\
#########
#   #   #
# $.*.$ #
#  .#.  #
##$ @ $##
#  .#.  #
# $ * $ #
#   #   #
#########";

#[test]
fn limits_end_in_unknown_with_a_sound_bound() {
    let (level, usual): (Level, _) = (CROSS.parse().unwrap(), options(Objective::Moves, 1));
    let least = solve(&level, &usual, ()).moves;
    let no_time = Options { time_limit: Some(std::time::Duration::ZERO), ..usual.clone() };
    let no_memory = Options { memory_limit: 1_000, ..usual.clone() };
    let no_work = Options { work_limit: Some(1), ..usual.clone() };
    let no_lanes = Options { lanes: "lns".parse().unwrap(), ..usual.clone() };
    let cancel_at_a_bound = |_: &Progress<'_>| Control::Cancel;
    let stopped = [
        (solve(&level, &no_time, ()), Limit::Time),
        (solve(&level, &no_work, ()), Limit::Work),
        (solve(&level, &no_lanes, ()), Limit::Lanes),
        (solve(&level, &no_memory, ()), Limit::Memory),
        (solve(&level, &usual, cancel_at_a_bound), Limit::Cancelled),
    ];
    for (outcome, limit) in stopped {
        assert_eq!((outcome.status, outcome.limit), (Status::Unknown, Some(limit)));
        assert!(outcome.lower_bound.is_some() && outcome.lower_bound <= least);
    }
}

#[test]
fn scarce_memory_never_gives_a_wrong_verdict() {
    let level: Level = CROSS.parse().unwrap();
    for objective in [Objective::Pushes, Objective::Moves] {
        let least = solve(&level, &options(objective, 1), ()).lower_bound.unwrap();
        for memory_limit in [20_000, 40_000, 100_000, 300_000] {
            let options = Options { memory_limit, minimize: objective, ..Options::default() };
            let mut enough =
                |at: &Progress<'_>| if at.nodes > 5_000 { Control::Cancel } else { Control::Continue };
            let outcome = solve_as(&level, Vec::new(), &options, &mut enough, Width::Two, Pace::Eager);
            assert!(outcome.lower_bound.unwrap() <= least);
            assert!(outcome.status != Status::Optimal || outcome.lower_bound == Some(least));
        }
    }
}

#[test]
fn the_observer_hears_of_every_gain_in_order() {
    let mut gains = Vec::new();
    let outcome = solve(&CROSS.parse().unwrap(), &options(Objective::Moves, 1), |at: &Progress<'_>| {
        gains.extend(at.improved.then(|| (at.lower_bound, at.best.map_or(u64::MAX, Solution::moves))));
        Control::Continue
    });
    assert!(gains.len() > 2 && gains.windows(2).all(|pair| pair[0].0 <= pair[1].0 && pair[0].1 >= pair[1].1));
    assert_eq!(gains.last().copied(), outcome.lower_bound.zip(outcome.moves));
}

/// Three boxes that can be placed in many equally short ways.
const OPEN_ROOM: &str = "@-------\n-$-$-$--\n--------\n--------\n---.-.-.\n--------";

#[test]
fn secondary_counts_break_ties_and_never_cost_a_move() {
    use crate::level::SecondaryCount::{BoxChanges, BoxLines, PlayerLines};
    let (mut random, mut gains) = (Random(15), [0; 3]);
    for index in 0..90 {
        let level =
            if index < 3 { OPEN_ROOM.parse().unwrap() } else { random.crowded_level(6, 1 + index / 3 % 3) };
        let plain = options(Objective::MovesThenPushes, 1);
        let tied =
            Options { tie_breaks: vec![[BoxLines, BoxChanges, PlayerLines][index % 3]], ..plain.clone() };
        let [before, after] = [&plain, &tied].map(|options| solve(&level, options, ()));
        assert_eq!((after.status, after.moves, after.pushes), (before.status, before.moves, before.pushes));
        let [before, after] = [before, after].map(|it| it.solution.map(|it| it.tie_break(&tied.tie_breaks)));
        assert!(after <= before, "\n{level}");
        gains[index % 3] += usize::from(after < before);
    }
    assert!(gains[2] > 1 && gains[0] + gains[1] > 0, "{gains:?}");
}

#[test]
fn a_seed_gives_the_same_solution_every_time_and_other_seeds_give_others() {
    let level: Level = CROSS.parse().unwrap();
    let found = |seed| {
        let options = Options { seed, lanes: "find".parse().unwrap(), ..options(Objective::None, 1) };
        solve(&level, &options, ()).solution.unwrap().to_string()
    };
    let solutions: std::collections::HashSet<String> = (0..6).map(found).collect();
    assert!(solutions.len() > 2 && solutions.contains(&found(3)));
}

#[test]
fn no_objective_falls_into_a_trap() {
    let text = include_str!("../../tests/data/traps.sok").replace('\r', "");
    let traps: Vec<&str> = text.split("\n\n").filter(|paragraph| paragraph.contains('#')).collect();
    assert_eq!(traps.len(), 24);
    for trap in traps {
        let rows: Vec<&str> = trap.lines().filter(|line| line.contains('#')).collect();
        let level: Level = rows.join("\n").parse().unwrap();
        for objective in
            [Objective::Pushes, Objective::Moves, Objective::PushesThenMoves, Objective::MovesThenPushes]
        {
            let label = if objective.moves_first() { "Fewest moves:" } else { "Fewest pushes:" };
            let counted = |(pushes, moves)| {
                let (first, second) = objective.rank(pushes, moves);
                (first, if matches!(objective, Objective::Pushes | Objective::Moves) { 0 } else { second })
            };
            let best = stated(trap, label).map(counted);
            let status = if best.is_some() { Status::Optimal } else { Status::Unsolvable };
            for symmetry in 0..8 {
                let (level, options) = (turned(&level, symmetry), options(objective, 1));
                let eager = solve_as(&level, Vec::new(), &options, &mut (), Width::Two, Pace::Eager);
                for outcome in [solve(&level, &options, ()), eager] {
                    let found = outcome.pushes.zip(outcome.moves).map(counted);
                    assert_eq!((outcome.status, found), (status, best), "{objective}\n{level}");
                }
            }
        }
    }
}
