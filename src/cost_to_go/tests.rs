use super::*;
use crate::solver::{Control, Progress};
use crate::testing::exhaustive;
use crate::testing::random::{Random, turned};

const OBJECTIVES: [Objective; 4] =
    [Objective::Pushes, Objective::Moves, Objective::PushesThenMoves, Objective::MovesThenPushes];
const ROOM: &str = "@        \n $ $ $   \n         \n . . .   \n         \n         ";

fn table(level: &Level, minimize: Objective) -> CostToGo {
    CostToGo::new(level, &Options { minimize, ..Options::default() }, ()).unwrap()
}

fn after(level: &Level, direction: Direction) -> Option<Level> {
    let (player, boxes) = exhaustive::step(level, level.player(), level.boxes(), direction)?;
    Some(Level::from_walls(level.walls().clone(), boxes, level.goals().to_vec(), player).unwrap())
}

/// The oracle's least cost, counting only the objective's measures, with some already spent.
fn least(level: &Level, objective: Objective, pushes: u64, moves: u64) -> Option<(u64, u64)> {
    let best = exhaustive::best(level, objective)?;
    let (first, second) = objective.rank(pushes + best.pushes(), moves + best.moves());
    Some((first, if matches!(objective, Objective::Pushes | Objective::Moves) { 0 } else { second }))
}

#[test]
fn costs_and_steps_agree_with_exhaustive_search_along_random_walks() {
    let mut random = Random(7);
    let (mut live, mut dead) = (0, 0);
    for round in 0..240 {
        let objective = OBJECTIVES[round % 4];
        let mut position = turned(&random.level(5, 1 + round % 3), random.below(8));
        let table = table(&position, objective);
        for _ in 0..6 {
            let best = least(&position, objective, 0, 0);
            assert_eq!(table.cost(&position), Ok(best.map(|best| best.0)), "{objective}\n{position}");
            let keeps_the_optimum = |&direction: &Direction| {
                after(&position, direction).is_some_and(|next| {
                    least(&next, objective, u64::from(next.boxes() != position.boxes()), 1) == best
                })
            };
            let steps = Direction::ALL.into_iter().filter(|_| best > Some((0, 0))).filter(keeps_the_optimum);
            assert_eq!(table.best_steps(&position), Ok(steps.collect()), "{objective}\n{position}");
            *if best.is_some() { &mut live } else { &mut dead } += 1;
            position = after(&position, Direction::ALL[random.below(4)]).unwrap_or(position);
        }
    }
    assert!(live > 300 && dead > 100, "{live} live and {dead} dead positions");
}

#[test]
fn boxes_behind_walls_count_only_when_off_a_goal() {
    for (text, cost) in [("@$.#*", Some(1)), ("@$.#$.", None), ("@ #*", Some(0)), ("@$$.#.", None)] {
        let level = text.parse().unwrap();
        assert_eq!(table(&level, Objective::Pushes).cost(&level), Ok(cost), "{text}");
    }
}

#[test]
fn positions_of_other_levels_are_refused() {
    let table = table(&"@$ ..# *".parse().unwrap(), Objective::Pushes);
    for text in ["@$#..# *", "@$. .# *", "@$$..# *", " $ ..#@*", "@$$..# .", "@$ ..# *\n#"] {
        assert_eq!(table.cost(&text.parse().unwrap()), Err(ForeignPosition), "{text}");
    }
}

#[test]
fn cells_that_make_no_position_are_refused() {
    let table = table(&"@$$ ..#*".parse().unwrap(), Objective::Moves);
    let ask = |player, boxes: &[usize]| {
        let boxes: Vec<Cell> = boxes.iter().map(|&column| Cell::new(0, column)).collect();
        table.outlook(player, &boxes).map(|outlook| outlook.cost)
    };
    assert_eq!(ask(Cell::new(0, 0), &[7, 5, 3]), Ok(Some(3)));
    for boxes in [&[3, 3, 7][..], &[0, 3, 7], &[3, 7], &[3, 6, 7], &[3, 7, 7], &[3, 5, 8], &[3, 4, 5]] {
        assert_eq!(ask(Cell::new(0, 0), boxes), Err(ForeignPosition), "{boxes:?}");
    }
    for player in [Cell::new(0, 6), Cell::new(0, 8), Cell::new(1, 0), Cell::new(usize::MAX, usize::MAX)] {
        assert_eq!(ask(player, &[3, 5, 7]), Err(ForeignPosition), "{player}");
    }
}

#[test]
fn a_layout_may_take_several_words() {
    let level: Level = format!("@{}\n{}$ .", " ".repeat(79), " ".repeat(77)).parse().unwrap();
    assert_eq!(table(&level, Objective::Moves).cost(&level), Ok(Some(79)));
}

#[test]
fn each_limit_stops_the_search() {
    let (level, defaults) = (ROOM.parse().unwrap(), Options::default());
    for memory_limit in [0, 100_000] {
        let options = Options { memory_limit, ..defaults.clone() };
        assert_eq!(CostToGo::new(&level, &options, ()).err(), Some(Limit::Memory));
    }
    let options = Options { time_limit: Some(std::time::Duration::ZERO), ..defaults.clone() };
    assert_eq!(CostToGo::new(&level, &options, ()).err(), Some(Limit::Time));
    let options = Options { work_limit: Some(1), ..defaults.clone() };
    assert_eq!(CostToGo::new(&level, &options, ()).err(), Some(Limit::Work));
    let cancel = |_: &Progress<'_>| Control::Cancel;
    assert_eq!(CostToGo::new(&level, &defaults, cancel).err(), Some(Limit::Cancelled));
}

#[test]
fn samples_are_the_positions_in_the_band_with_their_costs() {
    let table = CostToGo::new(&"#@ $ .#*".parse().unwrap(), &Options::default(), ()).unwrap();
    let drawn: std::collections::HashSet<Sample> = table.sample(1..=2, 7).take(100).collect();
    assert_eq!(drawn.len(), 5);
    for Sample { player, boxes, cost } in drawn {
        assert_eq!(
            (table.outlook(player, &boxes).unwrap().cost, cost),
            (Some(cost), 5 - boxes[0].column as u64)
        );
    }
    assert_eq!(table.sample(4..=9, 7).next(), None);
}
