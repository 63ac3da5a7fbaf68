use std::sync::atomic::AtomicU64;

use crate::replan::{ColumnSearch, Plan, Replanner, Settings, Task};
use crate::search::Rng;

use super::merge::merge;
use super::reorder::Reordering;
use super::steps::Steps;
use crate::board::{Bits, Board, Game, HEADINGS, NotSearched, Push, Way, Wide};
use crate::deadlock::{Context, is_freeze_deadlock};
use crate::level::{Cell, Direction, Level, Solution};
use crate::search::{Gap, Meter, Objective, Pace, Route};
use crate::testing::exhaustive;
use crate::testing::random::Random;

const AIMS: [Objective; 3] = [Objective::Pushes, Objective::PushesThenMoves, Objective::MovesThenPushes];

fn is_frozen(level: &Level) -> bool {
    let board = match Board::compile(level) {
        Ok(board) => board,
        Err(trivial) => return trivial == NotSearched::Unsolvable,
    };
    let game = Game::<Wide>::new(&board, Way::Forward);
    is_freeze_deadlock(&game, &game.roots()[0], &mut Meter::new(&mut || false))
}

/// A solution that starts with random steps; `None` if those lose the level.
fn wasteful_solution(level: &Level, random: &mut Random) -> Option<Solution> {
    let (mut player, mut boxes, mut steps) = (level.player(), level.boxes().to_vec(), Vec::new());
    let state = |player: Cell, boxes: &[Cell]| {
        let (boxes, goals) = (boxes.to_vec(), level.goals().to_vec());
        Level::new(level.width(), level.height(), |cell| level.is_wall(cell), boxes, goals, player).unwrap()
    };
    for _ in 0..30 {
        let direction = Direction::ALL[random.below(4)];
        let Some((next, moved)) = exhaustive::step(level, player, &boxes, direction) else { continue };
        if moved == boxes || !is_frozen(&state(next, &moved)) {
            (player, boxes) = (next, moved);
            steps.push(direction);
        }
    }
    steps.extend(exhaustive::best(&state(player, &boxes), Objective::Moves)?.directions());
    level.replay(steps).ok()
}

/// Random levels with their boards and the pushes of a poor solution.
fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Level, Board, Vec<Push>)> {
    let mut random = Random(seed);
    let case = move |index: usize| {
        let level = random.level(if index % 3 == 2 { 5 } else { 6 }, 2 + index % 3);
        let board = Board::compile(&level).ok()?;
        let pushes = board.pushes_of(wasteful_solution(&level, &mut random)?.directions());
        Some((level, board, pushes))
    };
    (0..).filter_map(case).take(count)
}

fn rank(level: &Level, board: &Board, pushes: &[Push], aim: Objective) -> (u64, u64) {
    counted(&level.replay(board.steps_of(pushes).unwrap()).unwrap(), aim)
}

fn counted(solution: &Solution, aim: Objective) -> (u64, u64) {
    aim.rank(solution.pushes(), if aim == Objective::Pushes { 0 } else { solution.moves() })
}

/// Searches a task to the end, and checks the gain that it claims against a replay.
fn revise(level: &Level, board: &Board, incumbent: &Plan, task: &Task, aim: Objective) -> Plan {
    let mut never = || false;
    let meter = &mut Meter::new(&mut never);
    let context = Context::<[u64; 2]>::new(board);
    let mut column_search = ColumnSearch::new(&context, aim, Rng::new(0));
    let mut guide = column_search.new_guide();
    guide.begin(task);
    while !guide.is_complete() {
        guide.extend(board, task);
    }
    column_search.begin(task, &guide, Settings { nodes: 1 << 16, ..Settings::default() }, meter);
    assert!(column_search.resume(task, &guide, meter));
    let revision =
        column_search.revision(task).unwrap_or_else(|| panic!("the present moves were missed\n{level}"));
    let revised = incumbent.spliced(board, task.window.clone(), task.way, revision.moves);
    let (old, new) = (rank(level, board, &incumbent.moves, aim), rank(level, board, &revised.moves, aim));
    let claimed = (old.0 + u64::from(revision.after.0), old.1 + u64::from(revision.after.1));
    let actual = (new.0 + u64::from(revision.before.0), new.1 + u64::from(revision.before.1));
    // Pulling from the solved board pays for a walk to the old final square, which the replay leaves out.
    let may_gain_more = task.way == Way::Backward && task.window.end == incumbent.len();
    assert!(actual == claimed || may_gain_more && actual < claimed, "\n{level}");
    assert!(new <= old);
    revised
}

#[test]
fn lifting_every_box_from_the_whole_solution_gives_the_optimum() {
    for (level, board, pushes) in cases(1, 60) {
        let (incumbent, all): (_, Vec<u32>) =
            (Plan::of_solution(&board, pushes), (0..board.boxes.len() as u32).collect());
        for aim in AIMS {
            let task = Task::of_solution(&board, &incumbent, 0..incumbent.len(), &all, Way::Forward);
            let revised = revise(&level, &board, &incumbent, &task, aim);
            let best = counted(&exhaustive::best(&level, aim).unwrap(), aim);
            assert_eq!(rank(&level, &board, &revised.moves, aim), best, "{aim}\n{level}");
        }
    }
}

#[test]
fn any_task_gives_a_legal_plan_that_is_no_worse() {
    let mut random = Random(2);
    for (level, board, pushes) in cases(3, 100) {
        let mut incumbent = Plan::of_solution(&board, pushes);
        for round in 0..12 {
            let start = random.below(incumbent.len());
            let window = start..start + 1 + random.below(incumbent.len() - start);
            let seed = incumbent.movers[start];
            let boxes = 0..board.boxes.len() as u32;
            let lifted: Vec<u32> = boxes.filter(|&number| number == seed || random.below(3) == 0).collect();
            let way = if round % 2 == 1 && !board.has_spare_goals() { Way::Backward } else { Way::Forward };
            let task = Task::of_solution(&board, &incumbent, window, &lifted, way);
            incumbent = revise(&level, &board, &incumbent, &task, AIMS[round % 3]);
        }
    }
}

#[test]
fn no_barred_push_is_made() {
    let mut lengthened = 0;
    for (level, board, pushes) in cases(5, 200) {
        let all = board.floor.iter().flat_map(|&from| HEADINGS.map(|heading| Push::new(from, heading)));
        let barring = board.barring(all.filter(|push| !pushes.contains(push)).collect());
        let (incumbent, all): (_, Vec<u32>) =
            (Plan::of_solution(&board, pushes.clone()), (0..board.boxes.len() as u32).collect());
        let way = if board.has_spare_goals() || pushes.len() % 2 == 0 { Way::Forward } else { Way::Backward };
        let task = Task::of_solution(&board, &incumbent, 0..incumbent.len(), &all, way);
        let [free, barred] =
            [&board, &barring].map(|board| revise(&level, board, &incumbent, &task, Objective::Pushes));
        assert!(barred.moves.iter().all(|push| pushes.contains(push)), "\n{level}");
        lengthened += usize::from(barred.len() > free.len());
    }
    assert!(lengthened > 3, "{lengthened}");
}

#[test]
fn reordering_saves_just_the_steps_that_it_claims_and_makes_no_barred_push() {
    let (mut shortened, mut never) = (0, || false);
    let meter = &mut Meter::new(&mut never);
    for (index, (level, board, pushes)) in cases(6, 200).enumerate() {
        let all = board.floor.iter().flat_map(|&from| HEADINGS.map(|heading| Push::new(from, heading)));
        let barred: Vec<Push> = all.filter(|push| index % 2 == 0 && !pushes.contains(push)).collect();
        let (board, plan) = (board.barring(barred.clone()), Plan::of_solution(&board, pushes));
        let mut steps = Steps::new(&board);
        let mut reordering = Reordering::new(&board, &plan, &mut steps, 20, Rng::new(index as u64));
        assert!(reordering.run(&mut steps, meter));
        let (order, walks) = reordering.finish(0);
        assert!(order.iter().all(|push| !barred.contains(push)), "\n{level}");
        let revised = plan.spliced(&board, reordering.window.clone(), Way::Forward, order);
        let [old, new] =
            [plan, revised].map(|it| rank(&level, &board, &it.moves, Objective::PushesThenMoves));
        assert_eq!(new, (old.0, old.1 - u64::from(reordering.before - walks)), "\n{level}");
        shortened += usize::from(new < old);
    }
    assert!(shortened > 20, "{shortened}");
}

#[test]
fn merging_takes_the_better_half_of_each_solution() {
    let level: Level = "#------
#@$-.--
#------
#------
#-$-.--"
        .parse()
        .unwrap();
    let board = Board::compile(&level).unwrap();
    let route = |moves: &str| {
        let direction = |letter| Direction::ALL["udlr".find(letter).unwrap()];
        let solution = level.replay(moves.chars().map(direction)).unwrap();
        Route { pushes: board.pushes_of(solution.directions()), solution, tie_break: Vec::new() }
    };
    let (slow_first, slow_second) = (route("urdldrdrulurlldddrr"), route("rrlldddrrrurrdl"));
    assert_eq!([slow_first.pushes.len(), slow_second.pushes.len()], [6, 6]);
    for aim in [Objective::PushesThenMoves, Objective::MovesThenPushes] {
        let (merged, claimed) = merge(&board, &[&slow_first, &slow_second], aim);
        assert_eq!((merged.len(), claimed), (4, aim.rank(4, 9)));
        assert_eq!(rank(&level, &board, &merged, aim), claimed);
    }
}

/// Runs the lanes alone, in tiny slices, until they rest.
fn improved<B: Bits>(level: &Level, board: &Board, pushes: Vec<Push>, objective: Objective) -> Solution {
    let lower = AtomicU64::new(0);
    let gap = Gap::new(level, board, objective, Pace::Eager, &lower);
    gap.offer(pushes, &mut Meter::new(&mut || false));
    let (context, mut never) = (Context::<B>::new(board), || false);
    let meter = &mut Meter::new(&mut never);
    let mut lanes = super::lanes(&context, objective, 0, 0, |_| Vec::new());
    while let Some(lane) = lanes.iter_mut().find(|lane| lane.share(&gap) > 0) {
        meter.begin_slice(1_000);
        assert!(lane.run(&gap, meter));
    }
    gap.best().unwrap().solution.clone()
}

#[test]
fn the_lanes_alone_bring_nearly_every_small_level_to_its_optimum() {
    let (mut poor, mut missed) = (0, 0);
    for (index, (level, board, pushes)) in cases(4, 120).enumerate() {
        let aim = AIMS[index % 3];
        let best = counted(&exhaustive::best(&level, aim).unwrap(), aim);
        poor += usize::from(rank(&level, &board, &pushes, aim) > best);
        let improve = if index % 2 == 0 { improved::<[u64; 2]> } else { improved::<Wide> };
        missed += usize::from(counted(&improve(&level, &board, pushes, aim), aim) > best);
    }
    assert!(poor >= 40 && missed <= 3, "{missed} of {poor} poor solutions stayed so");
}
