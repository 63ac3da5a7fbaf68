use std::collections::HashSet;

use super::request::ANY;
use super::room::{Room, Set, Start};
use super::wrong_programs::{Mistake, PROGRAMS, search};
use super::*;
use crate::level::{Cell, Direction};
use crate::search::Objective;
use crate::testing::{exhaustive, random::turned};

fn request(width: usize, height: usize, boxes: usize) -> Request {
    Request { width, height, boxes, ..Request::default() }
}

fn levels(request: &Request, count: usize) -> Vec<Generated> {
    Generator::new(request).unwrap().take(count).map(Result::unwrap).collect()
}

fn ids(request: &Request, count: usize) -> Vec<u64> {
    levels(request, count).iter().map(|made| made.level.id()).collect()
}

fn shortfall(request: &Request) -> String {
    let request = Request { work_limit: 5_000_000, ..request.clone() };
    Generator::new(&request).unwrap().find_map(Result::err).unwrap().to_string()
}

#[test]
fn levels_fit_the_request_and_their_labels_agree_with_exhaustive_search() {
    let bare = |request| Request { outer_wall: false, ..request };
    let requests = [
        (request(10, 10, 4), 4),
        (request(7, 8, 3), 20),
        (request(13, 11, 2), 5),
        (request(20, 16, 1), 5),
        (Request { moves: 30..=40, ..request(34, 34, 1) }, 3),
        (bare(request(32, 1, 1)), 5),
        (bare(request(2, 9, 2)), 10),
        (bare(Request { tricky: true, pushes: 5..=7, ..request(8, 6, 1) }), 20),
        (Request { moves: 10..=14, ..request(8, 8, 2) }, 30),
        (Request { moves: 50..=u64::MAX, ..request(8, 8, 2) }, 10),
        (Request { pushes: 9..=9, ..request(8, 8, 2) }, 30),
        (Request { pushes: 8..=12, moves: 20..=30, ..request(8, 8, 3) }, 20),
        (Request { moves: 0..=25, ..request(8, 8, 6) }, 3),
        (Request { style: Style::Open, pushes: 4..=9, ..request(7, 8, 2) }, 20),
        (bare(Request { style: Style::Open, tricky: true, ..request(6, 5, 1) }), 10),
        (Request { pushes: 6..=6, ..request(15, 15, 2) }, 3),
    ];
    for (request, count) in requests {
        for Generated { level, id, least_pushes, least_moves, solution, trap, .. } in levels(&request, count)
        {
            let best = |objective| exhaustive::best(&level, objective);
            assert_eq!(least_pushes, best(Objective::Pushes).map(|best| best.pushes()), "{level}");
            assert_eq!(least_moves, best(Objective::Moves).map(|best| best.moves()), "{level}");
            assert_eq!(solution.map(|found| level.replay(found.directions()).unwrap().moves()), least_moves);
            assert_eq!(least_moves.is_none(), trap == Some(Trap::Unsolvable));
            assert!(least_pushes.is_none_or(|pushes| request.pushes.contains(&pushes)), "{level}");
            assert!(least_moves.is_none_or(|moves| request.moves.contains(&moves)), "{level}");
            let shape = (level.width(), level.height(), level.boxes().len(), level.goals().len(), level.id());
            assert_eq!(shape, (request.width, request.height, request.boxes, request.boxes, id));
            assert!(
                level.goals().iter().all(|&goal| !level.is_box(goal) && goal != level.player()),
                "{level}"
            );
        }
    }
}

#[test]
fn a_search_that_is_cut_short_holds_only_exact_distances() {
    use super::distances::{Distances, Measure};
    let (mut rng, mut distances, mut checked) = (crate::search::Rng::new(1), Distances::new(), 0);
    for round in 0..60 {
        let Some(room) = Room::<[u64; 1]>::random(room::Grid::new(5, 6), 2, Style::Tight, &mut rng) else {
            continue;
        };
        let measure = [Measure::Pushes, Measure::Moves][round % 2];
        distances.fill(&room, measure, u64::MAX, 5 * round);
        for positions in distances.farthest_first().step_by(20) {
            let start = Start { boxes: positions.boxes, player: positions.players.pick(&mut rng).unwrap() };
            let best = |objective| exhaustive::best(&room.level(start, 0), objective).unwrap();
            let least = match measure {
                Measure::Pushes => best(Objective::Pushes).pushes(),
                Measure::Moves => best(Objective::Moves).moves(),
            };
            assert_eq!((positions.distance, distances.of(start)), (least, Some(least)));
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn all_floor_is_inside_the_wall_and_used_or_rounds_off_a_corner() {
    for Generated { level, solution, .. } in levels(&request(9, 9, 3), 50) {
        let mut player = level.player();
        let mut used: HashSet<Cell> = level.goals().iter().copied().chain([player]).collect();
        for direction in solution.unwrap().directions() {
            player = player.step(direction).unwrap();
            used.insert(player);
        }
        for cell in (0..81).map(|index| Cell::new(index / 9, index % 9)).filter(|&cell| !level.is_wall(cell))
        {
            assert!((1..8).contains(&cell.row) && (1..8).contains(&cell.column), "{level}");
            let beside = Direction::ALL.into_iter().filter(|&way| used.contains(&cell.step(way).unwrap()));
            assert!(used.contains(&cell) || beside.count() >= 2, "{cell} of\n{level}");
        }
    }
}

#[test]
fn a_start_is_idle_if_only_the_first_walk_needs_it() {
    let grid = room::Grid::<[u64; 1]>::new(4, 1);
    let room = Room { grid, floor: grid.all, goals: Set::of(3) };
    let start = |player| Start { boxes: Set::of(2), player };
    assert!(room.has_idle_tail(start(0), &[Direction::Right; 2]));
    assert!(!room.has_idle_tail(start(1), &[Direction::Right]));
}

#[test]
fn only_the_seed_changes_the_levels() {
    let plain = Request { moves: 30..=u64::MAX, ..request(8, 8, 2) };
    for request in [plain, Request { tricky: true, ..request(8, 8, 1) }] {
        let expected = levels(&request, 25);
        for threads in [2, 5] {
            assert_eq!(levels(&Request { threads, ..request.clone() }, 25), expected);
        }
        let (mut generator, mut questions) = (Generator::new(&request).unwrap(), 0u32);
        for made in &expected {
            assert_eq!(generator.next_while(|| std::mem::replace(&mut questions, 1) == 0), None);
            assert_eq!(generator.next(), Some(Ok(made.clone())));
            questions = 0;
        }
        assert_ne!(levels(&Request { seed: 1, ..request }, 25), expected);
    }
}

#[test]
fn no_level_comes_twice_in_a_run_or_across_shards() {
    // So few levels have this size that independent runs would share many.
    let small = request(6, 6, 1);
    let shards = (1..=3).flat_map(|shard| ids(&Request { shard: (shard, 3), ..small.clone() }, 40));
    assert_eq!(shards.collect::<HashSet<_>>().len(), 120);
    let seeds = (1..=3).flat_map(|seed| ids(&Request { seed, ..small.clone() }, 40));
    assert!(seeds.collect::<HashSet<_>>().len() < 120);
}

#[test]
fn excluded_levels_are_skipped_however_they_are_turned() {
    let (request, mut generator) = (request(8, 8, 2), Generator::new(&request(8, 8, 2)).unwrap());
    let all = levels(&request, 12);
    (0..8).for_each(|symmetry| generator.exclude(&turned(&all[symmetry].level, symmetry)));
    assert_eq!(generator.take(4).map(Result::unwrap).collect::<Vec<_>>(), all[8..]);
}

#[test]
fn no_level_has_the_room_of_an_excluded_one() {
    let room = |level: &Level| level.to_string().replace(['@', '$'], " ");
    let small = Request { style: Style::Open, ..request(6, 6, 1) };
    let (training, test) = (levels(&small, 300), Request { seed: 1, ..small });
    let rooms: HashSet<String> = training
        .iter()
        .flat_map(|made| (0..8).map(|symmetry| room(&turned(&made.level, symmetry))))
        .collect();
    let leaks = |generator: Generator| {
        generator.take(100).flatten().filter(|made| rooms.contains(&room(&made.level))).count()
    };
    let mut generator = Generator::new(&test).unwrap();
    training.iter().for_each(|made| generator.exclude(&made.level));
    assert_eq!(leaks(generator), 0);
    assert!(leaks(Generator::new(&test).unwrap()) > 5);
}

#[test]
fn the_open_style_does_not_run_dry_in_a_small_band() {
    let made = levels(&Request { style: Style::Open, moves: 1..=8, ..request(6, 6, 1) }, 1000);
    assert!(made.iter().all(|made| made.least_moves.is_some_and(|moves| moves <= 8)));
}

#[test]
fn a_range_gives_every_size_that_has_room() {
    let range = Request { outer_wall: false, style: Style::Open, max_size: Some((4, 3)), ..request(2, 2, 1) };
    let cells: HashSet<_> =
        levels(&range, 80).iter().map(|made| made.level.width() * made.level.height()).collect();
    assert_eq!(cells, HashSet::from([6, 8, 9, 12]));
}

#[test]
fn a_large_level_spans_its_board() {
    let [made] = &levels(&Request { pushes: 36..=40, ..request(18, 18, 9) }, 1)[..] else { unreachable!() };
    let (level, pushes) = (&made.level, made.least_pushes.unwrap());
    assert_eq!((level.width(), level.height(), level.boxes().len()), (18, 18, 9));
    assert!((36..=40).contains(&pushes) && !level.boxes().iter().any(|&cell| level.is_goal(cell)));
    assert_eq!(proofs::prove(level, Objective::Pushes).pushes, Some(pushes));
    for symmetry in 0..8 {
        let rows = turned(level, symmetry).to_string();
        assert!(rows.lines().filter(|row| row.contains([' ', '.', '$', '@'])).count() >= 14, "{level}");
    }
}

#[test]
fn an_edit_lies_in_the_band_and_lists_every_change() {
    let walled = "######\n#@   #\n# $$ #\n#  ..#\n######";
    let cases = [
        (walled, 6..=7, ANY),
        (walled, 2..=2, ANY),
        (walled, ANY, 20..=22),
        (walled, 5..=9, 0..=15),
        ("#####\n#@$.#\n#####", 3..=3, ANY),
        ("@$.", 2..=2, ANY),
        ("#####\n#$@.#\n#####", 1..=1, ANY),
    ];
    for (text, pushes, moves) in cases {
        let (original, request): (Level, _) =
            (text.parse().unwrap(), Request { pushes, moves, work_limit: 10_000_000, ..request(9, 9, 1) });
        let mut generator = Generator::new(&request).unwrap();
        generator.edit(&original).unwrap();
        let Generated { level, changes, least_pushes, least_moves, .. } =
            generator.take(16).flatten().next().expect(text);
        assert_eq!(least_pushes, exhaustive::best(&level, Objective::Pushes).map(|best| best.pushes()));
        assert_eq!(least_moves, exhaustive::best(&level, Objective::Moves).map(|best| best.moves()));
        assert!(
            request.pushes.contains(&least_pushes.unwrap()) && request.moves.contains(&least_moves.unwrap())
        );
        let moved = |cells: &[Cell], change: fn(Cell, Cell) -> Change| -> Vec<Cell> {
            let target = |&from: &Cell| {
                changes.iter().filter_map(|it| it.cells().1).find(|&to| changes.contains(&change(from, to)))
            };
            cells.iter().map(|cell| target(cell).unwrap_or(*cell)).collect()
        };
        let is_wall = |cell: Cell| {
            let was_wall =
                cell.row < original.height() && cell.column < original.width() && original.is_wall(cell);
            changes.contains(&Change::AddWall(cell))
                || was_wall && !changes.contains(&Change::RemoveWall(cell))
        };
        let (boxes, goals) =
            (moved(original.boxes(), Change::MoveBox), moved(original.goals(), Change::MoveGoal));
        let player = moved(&[original.player()], Change::MovePlayer)[0];
        assert_eq!(Level::new(level.width(), level.height(), is_wall, boxes, goals, player), Ok(level));
    }
}

#[test]
fn twenty_tricky_cases_catch_every_wrong_program() {
    for seed in 0..100 {
        let cases = levels(&Request { tricky: true, outer_wall: false, seed, ..request(7, 7, 1) }, 20);
        assert_eq!(cases.iter().filter(|case| case.least_pushes.is_none()).count(), 4);
        for case in &cases {
            assert_eq!(search(&case.level, Mistake::None), case.least_pushes, "{}", case.level);
        }
        for (name, program, trap) in PROGRAMS {
            let aimed = cases.iter().filter(|case| case.trap == Some(trap));
            assert_eq!(
                aimed.filter(|case| program(&case.level) != case.least_pushes).count(),
                4,
                "{name}, {seed}"
            );
        }
    }
}

#[test]
fn the_wrong_programs_pass_an_easy_case() {
    let level: Level = "@$  .\n     ".parse().unwrap();
    PROGRAMS.iter().for_each(|(name, program, _)| assert_eq!(program(&level), Some(3), "{name}"));
}

#[test]
fn giving_up_says_what_was_seen() {
    let corridor = Request { outer_wall: false, ..request(6, 1, 1) };
    let ends = |request: Request, ending: &str| {
        assert!(shortfall(&request).ends_with(ending), "{}", shortfall(&request))
    };
    ends(Request { moves: 9..=u64::MAX, ..corridor.clone() }, "the highest seen was 4 least moves");
    ends(Request { pushes: 9..=20, ..corridor.clone() }, "the highest seen was 4 least pushes");
    ends(corridor.clone(), "made before or excluded; the open style has many more");
    ends(Request { boxes: 3, width: 7, ..corridor.clone() }, "every box off the goals");
    assert!(shortfall(&Request { tricky: true, ..corridor }).starts_with("no new `revisit` case"));
}

#[test]
fn senseless_requests_are_refused() {
    let band = |pushes, moves| Request { pushes, moves, ..Request::default() };
    let refused = [
        (request(35, 10, 4), "past the limit of 34x34"),
        (request(usize::MAX, usize::MAX, 4), "past the limit"),
        (request(10, 10, 0), "from 1 to 32"),
        (request(10, 10, 33), "from 1 to 32"),
        (Request { max_size: Some((9, 12)), ..Request::default() }, "is empty"),
        (Request { max_size: Some((usize::MAX, 12)), ..Request::default() }, "past the limit"),
        (request(4, 4, 1), "too small for a box"),
        (request(0, 10, 1), "too small"),
        (request(5, 5, 5), "too small for 5 boxes"),
        (Request { tricky: true, ..Request::default() }, "one box"),
        (band(std::ops::RangeInclusive::new(9, 8), ANY), "is empty"),
        (band(ANY, 0..=3), "every box takes a push"),
        (band(30..=40, 10..=20), "every push is a move"),
        (Request { shard: (0, 0), ..Request::default() }, "no shard 0"),
    ];
    for (request, cause) in refused {
        let message = Generator::new(&request).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
