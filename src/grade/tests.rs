use super::*;
use crate::format::Environment;
use crate::inquiry::{Cost, cost, cost_of};
use crate::level::Direction;
use crate::testing::exhaustive;
use crate::testing::random::Random;

const OBJECTIVES: [Objective; 5] = [
    Objective::Moves,
    Objective::Pushes,
    Objective::PushesThenMoves,
    Objective::MovesThenPushes,
    Objective::None,
];

fn grader(level: &Level, minimize: Objective, work_limit: Option<u64>, has_table: bool) -> Grader {
    let options = Options { minimize, time_limit: None, work_limit, ..Options::default() };
    Grader { table_pays_at: if has_table { 0 } else { u64::MAX }, ..Grader::new(level, &options) }
}

/// Part of a best solution, then random steps, and sometimes the rest of the solution.
fn attempt(level: &Level, objective: Objective, random: &mut Random) -> Vec<Direction> {
    let mut steps: Vec<_> =
        exhaustive::best(level, objective).iter().flat_map(|it| it.directions()).collect();
    let rest = steps.split_off(random.below(steps.len() + 1));
    steps.extend((0..random.below(4) * random.below(4)).map(|_| Direction::ALL[random.below(4)]));
    steps.extend(rest.into_iter().take(random.below(2) * 99));
    steps
}

/// The grade by its definition, from an exhaustive search after every step.
fn expected(level: &Level, objective: Objective, steps: &[Direction]) -> Grade {
    let (mut player, mut boxes, mut pushes) = (level.player(), level.boxes().to_vec(), 0);
    let mut grade = Grade { steps: steps.len() as u64, exact: true, ..Grade::default() };
    let mut totals: Vec<Option<Cost>> = Vec::new();
    for number in 0..=steps.len() {
        match number.checked_sub(1).map(|index| exhaustive::step(level, player, &boxes, steps[index])) {
            Some(Some(next)) => (pushes, (player, boxes)) = (pushes + u64::from(next.1 != boxes), next),
            Some(None) => grade.bumps += 1,
            None => {}
        }
        grade.solved = boxes.iter().all(|&cell| level.is_goal(cell));
        grade.solved_at = grade.solved_at.or(grade.solved.then_some(number as u64));
        let position =
            Level::from_walls(level.walls().clone(), boxes.clone(), level.goals().to_vec(), player);
        let rest = exhaustive::best(&position.unwrap(), objective).map(|best| cost_of(objective, &best));
        grade.cost_to_go = rest.filter(|_| objective != Objective::None || grade.solved).map(|rest| rest.0);
        grade.boxes_on_goals = boxes.iter().filter(|&&cell| level.is_goal(cell)).count() as u64;
        let spent = cost(objective, pushes, number as u64);
        totals.push(rest.map(|rest| (spent.0 + rest.0, spent.1 + rest.1)));
    }
    grade.first_fatal = totals.iter().position(Option::is_none).map(|step| step as u64);
    if objective != Objective::None {
        let is_wasted = |total: &Option<Cost>| total.is_none() || *total != totals[0];
        grade.first_waste = totals.iter().position(is_wasted).map(|step| step as u64);
        grade.optimum = totals[0].map(|optimum| optimum.0);
        grade.regret = totals[steps.len()].zip(grade.optimum).map(|(total, optimum)| total.0 - optimum);
    }
    grade
}

#[test]
fn tables_and_searches_agree_with_exhaustive_search() {
    let (mut random, mut seen) = (Random(21), [0; 4]);
    for round in 0..300 {
        let (level, objective) = (random.level(5, 1 + round % 3), OBJECTIVES[round % 5]);
        let mut graders = [true, false].map(|has_table| grader(&level, objective, None, has_table));
        for _ in 0..2 {
            let steps = attempt(&level, objective, &mut random);
            let (attempt, expected) = (steps.iter().copied().collect(), expected(&level, objective, &steps));
            for grader in &mut graders {
                assert_eq!(grader.grade(&attempt, ()), expected, "{objective} {steps:?}\n{level}");
            }
            let Grade { first_fatal, first_waste, regret, solved, .. } = expected;
            let kinds = [first_fatal > Some(1), first_waste > Some(1), regret > Some(0), solved];
            seen.iter_mut().zip(kinds).for_each(|(count, is_kind)| *count += usize::from(is_kind));
        }
    }
    assert!(seen.iter().all(|&count| count > 25), "{seen:?}");
}

#[test]
fn a_limit_leaves_marks_open_but_never_false() {
    let (mut random, mut open, mut partial) = (Random(22), 0, 0);
    for round in 0..150 {
        let (level, objective) = (random.level(5, 2 + round % 2), OBJECTIVES[round % 5]);
        let steps = attempt(&level, objective, &mut random);
        let (attempt, truth) = (steps.iter().copied().collect(), expected(&level, objective, &steps));
        for work in (10..18).map(|power| 1 << power) {
            let grade = grader(&level, objective, Some(work), false).grade(&attempt, ());
            let is_bound =
                |given: Option<u64>, first: Option<u64>| given.is_none() || first.is_some() && first <= given;
            assert!(
                is_bound(grade.first_fatal, truth.first_fatal)
                    && is_bound(grade.first_waste, truth.first_waste)
            );
            assert!(grade.cost_to_go.is_none() || grade.cost_to_go == truth.cost_to_go);
            assert!(grade.regret.is_none() || grade.regret == truth.regret);
            assert!(!grade.exact || grade == truth, "{grade:?} {steps:?}\n{level}");
            open += usize::from(!grade.exact);
            partial += usize::from(!grade.exact && grade.first_fatal.is_some());
        }
    }
    assert!(open > 100 && partial > 3, "{open} open, {partial} of them with a fatal step");
}

#[test]
fn a_cancelled_attempt_does_not_spoil_the_next() {
    let level = "@        \n $ $ $   \n         \n . . .   \n         \n         ".parse().unwrap();
    let attempt = Attempt::parse("rd", None).unwrap();
    for has_table in [true, false] {
        let mut grader = grader(&level, Objective::Moves, None, has_table);
        assert!(!grader.grade(&attempt, |_: &Progress<'_>| Control::Cancel).exact);
        assert_eq!(grader.grade(&attempt, ()).regret, Some(0));
        assert_eq!(grader.table.is_some(), has_table);
    }
}

#[test]
fn an_environments_idle_and_walking_actions_are_steps() {
    let mut grader = grader(&"@ $.".parse().unwrap(), Objective::Moves, None, true);
    // Walk right, wait, walk into the box, push it.
    let grade = grader.grade(&Attempt::parse("[8, 0, 8, 4]", Some(Environment::GymSokoban)).unwrap(), ());
    assert_eq!(
        (grade.bumps, grade.first_waste, grade.regret, grade.solved_at),
        (1, Some(2), Some(2), Some(4))
    );
    assert!(Attempt::parse("8", Some(Environment::Ragen)).is_err());
    assert!(Attempt::parse("10000001u", None).is_err());
}

#[test]
fn an_episode_ends_where_its_environment_ends_it() {
    let mut grader = grader(&"@$ . ".parse().unwrap(), Objective::Moves, None, true);
    let cases = [
        ("RRR", None, (3, false)),
        ("4,4,4", Some("gym-sokoban"), (2, true)),
        ("Right || Right || Right", Some("ragen"), (2, true)),
        ("111", Some("jumanji"), (2, true)),
        ("[-1, 3, -1, 3, 3]", Some("envpool"), (2, true)),
        ("RRR", Some("reasoning-gym"), (3, false)),
        ("rR 2R, lurd", Some("reasoning-gym"), (2, true)),
        ("Look: <answer>Right, Right</answer>", Some("reasoning-gym"), (2, true)),
    ];
    for (text, name, expected) in cases {
        let grade = grader.grade(&Attempt::parse(text, name.map(|name| name.parse().unwrap())).unwrap(), ());
        assert_eq!((grade.steps, grade.solved), expected, "{text}");
    }
    let mut attempt = Attempt::parse("RR", None).unwrap();
    attempt.truncate(1);
    assert_eq!(grader.grade(&attempt, ()).cost_to_go, Some(1));
}
