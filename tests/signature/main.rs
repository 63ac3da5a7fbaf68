//! The signature: nodes and both bounds under a work limit, for each lane alone and for all together.
//!
//! A change that alters it alters the search. A refactor or a speed-up must not. After a change that is meant to,
//! `MINPUSH_SIGN=1 cargo test --test signature` writes the new one.

use std::fmt::Write;

use minpush::format::Reader;
use minpush::{Lanes, Level, Objective, Options, Outcome};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/signature/signature.tsv");
/// Enough for a finder's second run, and for its search for tangles.
const LANE_WORK: u64 = 24_000_000;
/// Enough for every lane to start.
const TEAM_WORK: u64 = 150_000_000;

fn levels() -> Vec<(String, Level)> {
    let entries = Reader::new(&include_bytes!("levels.sok")[..]).map(Result::unwrap);
    entries.map(|entry| (entry.title.unwrap(), entry.level.unwrap())).collect()
}

fn solve(level: &Level, lanes: &str, minimize: Objective, work: u64) -> Outcome {
    let mut options = Options::default();
    options.minimize = minimize;
    options.time_limit = None;
    options.work_limit = Some(work);
    options.lanes = lanes.parse().unwrap();
    options.stats = true;
    minpush::solve(level, &options, ())
}

/// The lanes, objective and work of each run on a level.
fn runs(title: &str) -> Vec<(String, Objective, u64)> {
    let mut runs = Vec::new();
    for minimize in [Objective::Pushes, Objective::None, Objective::Moves, Objective::PushesThenMoves] {
        runs.push(("prove,find,improve".to_owned(), minimize, TEAM_WORK));
    }
    for name in Lanes::names() {
        let minimize = if ["moves", "balance", "lns-walks", "fewest-pushes"].contains(&name) {
            Objective::Moves
        } else {
            Objective::Pushes
        };
        let lanes = match name {
            // Shortening needs a solution to start from, and a chaser, closer or bridge needs positions to aim at.
            "lns" | "lns-walks" | "fewest-pushes" => format!("{name},packer,direct"),
            "bridge" | "closer" | "eager-closer" | "eager-closer-backward" => {
                format!("{name},chaser-backward,opener-forward")
            }
            "insertion-chaser" | "insertion-chaser-backward" => format!("{name},insertion"),
            _ => name.to_owned(),
        };
        if ["goal-room", "twin-rooms"].contains(&title)
            || ["parts", "courier", "priced", "strict"].contains(&name)
            || title == "crowded" && name.starts_with("insertion-chaser")
        {
            runs.push((lanes, minimize, LANE_WORK));
        }
    }
    runs
}

#[test]
fn the_search_is_unchanged() {
    let (mut table, mut idle) =
        (String::from("level\tlanes\tminimize\tnodes\tlower\tupper\n"), Lanes::names());
    for (title, level) in levels() {
        for (lanes, minimize, work) in runs(&title) {
            let outcome = solve(&level, &lanes, minimize, work);
            idle.retain(|&name| {
                !outcome.lanes.iter().any(|lane| lane.name == name && lane.work > LANE_WORK / 100)
            });
            let upper = if minimize.moves_first() { outcome.moves } else { outcome.pushes };
            let [lower, upper] =
                [outcome.lower_bound, upper].map(|it| it.map_or("-".to_owned(), |it| it.to_string()));
            writeln!(table, "{title}\t{lanes}\t{minimize}\t{}\t{lower}\t{upper}", outcome.nodes).unwrap();
        }
    }
    if std::env::var_os("MINPUSH_SIGN").is_some() {
        std::fs::write(PATH, &table).unwrap();
    }
    assert_eq!(idle, [""; 0], "these lanes have too little to do on every level");
    let signed = std::fs::read_to_string(PATH).unwrap();
    table.lines().zip(signed.lines()).for_each(|(found, signed)| assert_eq!(found, signed));
    assert_eq!(table.lines().count(), signed.lines().count());
}

#[test]
fn the_statistics_add_up_and_name_one_winner() {
    let outcome = solve(&levels()[0].1, "-strict,packer", Objective::Pushes, LANE_WORK);
    assert_eq!(outcome.lanes.iter().map(|lane| lane.nodes).sum::<u64>(), outcome.nodes);
    assert_eq!(outcome.lanes.iter().filter_map(|lane| lane.lower_bound).max(), outcome.lower_bound);
    assert_eq!(outcome.lanes.iter().filter(|lane| lane.won).count(), 1);
    assert!(
        outcome.lanes.len() > 5
            && outcome.lanes.iter().all(|lane| !["strict", "packer"].contains(&lane.name))
    );
}
