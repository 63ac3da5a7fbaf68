use super::*;
use crate::board::{Bits, Board, FAR, Game, Journeys, Push, State, Way, Width, with_bits};
use crate::bound::Matching;
use crate::level::{Direction, Level};
use crate::search::Meter;
use crate::testing::space::for_each_space;

const RULES: usize = 5;

/// What each rule says. The dearer ones count only where frozen boxes alone say nothing.
fn verdicts<B: Bits>(
    game: &Game<B>,
    position: &State<B>,
    detector: &mut Detector<B>,
    journeys: &mut Journeys,
    meter: &mut Meter,
) -> [bool; RULES] {
    let frozen = Detector { game, checks: Checks::QUICK, learner: None }.rejects_state(position, None, meter);
    let bipartite = detector.rejects_state(position, None, meter);
    let learner = detector.learner.as_mut().unwrap();
    assert!(bipartite || !frozen, "a matching sees all that reach alone does");
    [
        frozen,
        !frozen && bipartite,
        learner.matches_pattern(&position.boxes, position.player(), None, meter),
        !frozen && learner.is_corral_dead(position, None, meter),
        !frozen && learner.is_tangled(position, journeys, meter),
    ]
}

#[test]
fn no_rule_rejects_a_solvable_position() {
    let mut catches = [[0; RULES]; 2];
    for_each_space::<[u64; 2]>(4, 1_000, |game, space| {
        let (context, mut never) = (Context::new(game.board), || false);
        let (mut detector, meter) = (context.detector(game.way, Checks::FINDER), &mut Meter::new(&mut never));
        let mut journeys = Journeys::new(game.board);
        // The second pass meets every position with all that was learned.
        for (position, to_go) in (0..2).flat_map(|_| space.positions.iter().zip(&space.to_go)) {
            let verdicts = verdicts(game, position, &mut detector, &mut journeys, meter);
            assert!(to_go.is_none() || verdicts == [false; RULES], "{verdicts:?} {position:?} {game:?}");
            (0..RULES).for_each(|rule| catches[game.way as usize][rule] += usize::from(verdicts[rule]));
        }
    });
    assert!(catches.iter().flatten().all(|&count| count > 50), "{catches:?}");
}

#[test]
fn knowing_the_moved_box_freezes_no_more_and_after_a_live_position_no_less() {
    let mut catches = 0;
    for_each_space::<[u64; 2]>(7, 500, |game, space| {
        let mut never = || false;
        let meter = &mut Meter::new(&mut never);
        for (parent, moves) in space.positions.iter().zip(&space.moves) {
            let was_live = !is_freeze_deadlock(game, parent, meter);
            for &(push, child) in moves {
                let (child, moved) = (&space.positions[child], game.board.destination(push));
                let all = frozen_boxes(game, child, meter);
                let quick = frozen::frozen_after(game, child, Some(moved), meter);
                let is_dead = is_frozen_by(game, child, moved, meter);
                assert!(quick.boxes.is_within(&all.boxes) && all.region.is_within(&quick.region));
                assert!(!is_dead || !game.is_won(&all), "{child:?} {game:?}");
                assert!(!was_live || quick == all && is_dead != game.is_won(&all), "{child:?} {game:?}");
                catches += usize::from(was_live && is_dead);
            }
        }
    });
    assert!(catches > 500, "{catches}");
}

#[test]
fn a_sealed_target_without_its_box_is_dead() {
    let mut catches = [0; 2];
    for_each_space::<[u64; 2]>(6, 1_000, |game, space| {
        let mut never = || false;
        let meter = &mut Meter::new(&mut never);
        for (position, to_go) in space.positions.iter().zip(&space.to_go) {
            let frozen = frozen::frozen_boxes(game, position, meter);
            let endings = frozen::sealed_targets(game, &frozen, meter);
            let is_ruled_out = |sealed: &[u64; 2]| !sealed.is_within(&position.boxes);
            if game.is_won(&frozen) && !endings.is_empty() && endings.iter().all(is_ruled_out) {
                assert_eq!(*to_go, None, "{position:?} {game:?}");
                let is_new = !frozen::is_cut_off(game, &position.boxes, &frozen, meter);
                catches[game.way as usize] += usize::from(is_new);
            }
        }
    });
    assert!(catches.iter().all(|&count| count > 10), "{catches:?}");
}

#[test]
fn a_pi_corral_keeps_a_push_optimal_solution() {
    let mut narrowed = 0;
    for_each_space::<[u64; 2]>(5, 1_500, |game, space| {
        let mut never = || false;
        for (number, position) in space.positions.iter().enumerate() {
            let Some(to_go @ 1..) = space.to_go[number] else { continue };
            let Some(fence) = pi_corral_fence(game, position, Boxes::All, &mut Meter::new(&mut never)) else {
                continue;
            };
            let mut kept = space.moves[number].iter().filter(|(push, _)| fence.has(push.from()));
            assert!(kept.any(|&(_, child)| space.to_go[child] == Some(to_go - 1)), "{position:?} {game:?}");
            narrowed += 1;
        }
    });
    assert!(narrowed > 500);
}

/// `python3 -m bench rules` writes the file: boards, each with a solution on the next line and then an empty one.
#[test]
#[ignore = "needs a file of solved levels"]
fn no_rule_rejects_a_position_on_a_known_solution() {
    let file = std::env::var_os("MINPUSH_SOLVED_LEVELS").expect("the benchmark names the file");
    let mut positions = 0;
    for entry in std::fs::read_to_string(file).unwrap().split_terminator("\n\n") {
        let (rows, moves) = entry.rsplit_once('\n').unwrap();
        let level: Level = rows.parse().unwrap();
        let solution = level.replay(moves.chars().filter_map(Direction::from_letter)).unwrap();
        if let Ok(board) = Board::compile(&level) {
            let pushes = board.pushes_of(solution.directions());
            positions +=
                with_bits!(Width::narrowest(board.square_count()), check_along(&board, &pushes, rows));
        }
    }
    assert!(positions > 0);
    println!("No rule rejects any of {positions} positions, forward or backward.");
}

/// Returns the number of positions. Their dead neighbours are judged too, so that there are lessons to apply.
fn check_along<B: Bits>(board: &Board, pushes: &[Push], rows: &str) -> usize {
    let (context, mut never) = (Context::<B>::new(board), || false);
    let (forward, meter) = (context.game(Way::Forward), &mut Meter::new(&mut never));
    let mut positions = forward.roots();
    pushes.iter().for_each(|&push| positions.push(forward.play(&positions[positions.len() - 1], push)));
    for &way in context.ways() {
        let (game, mut detector, mut journeys) =
            (context.game(way), context.detector(way, Checks::FINDER), Journeys::new(board));
        let mut matching = Matching::new(board, &game.distances);
        for position in &positions {
            game.for_each_move(position, &position.boxes, |push| {
                detector.rejects_expansion(&game.play(position, push), Some(board.destination(push)), meter);
            });
        }
        for (number, position) in positions.iter().enumerate() {
            let slots = position.boxes.squares().map(|square| board.sides.slot(square, position.player()));
            let rejected = slots.map(|slot| game.distances.nearest(slot)).any(|distance| distance >= FAR)
                || matching.solve(&position.boxes, position.player()).is_none()
                || verdicts(game, position, &mut detector, &mut journeys, meter).contains(&true);
            assert!(!rejected, "{way:?}, after {number} pushes of\n{rows}");
        }
    }
    positions.len()
}
