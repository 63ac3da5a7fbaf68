use std::collections::HashMap;

use super::many_boxes::solve_as;
use super::*;
use crate::board::{Board, Width};
use crate::check::check;
use crate::deadlock::Context;
use crate::level::Cell;
use crate::prove::{Provers, Terms};
use crate::search::{Meter, Objective, Pace};
use crate::testing::exhaustive;
use crate::testing::random::{Random, turned};

fn least_pushes(level: &Level) -> Option<u64> {
    exhaustive::best(level, Objective::Pushes).map(|best| best.pushes())
}

fn certifying(lanes: &str) -> Options {
    Options { certificate: true, time_limit: None, lanes: lanes.parse().unwrap(), ..Options::default() }
}

#[test]
fn every_answer_is_certified_in_full() {
    let (mut random, mut with_lemmas) = (Random(40), 0);
    for index in 0..1_200 {
        let level = turned(&random.level(6, 1 + index % 4), index % 8);
        let lanes = [
            "prove",
            "astar-backward,astar-forward",
            "strict,astar-backward,astar-forward",
            "priced,astar-forward",
        ][index / 4 % 4];
        let outcome = solve(&level, &Options { threads: 1 + index % 5 / 4, ..certifying(lanes) }, ());
        let certificate = outcome.certificate.unwrap().unwrap_or_else(|cause| panic!("{cause}\n{level}"));
        let (checked, least) = (check(&certificate.text).unwrap(), least_pushes(&level));
        assert_eq!((checked.lower_bound, checked.pushes), (least, least), "{lanes}\n{level}");
        assert_eq!(checked.board.join("\n").parse::<Level>().map(|it| least_pushes(&it)), Ok(least));
        with_lemmas += usize::from(certificate.text.contains("lemma"));
    }
    assert!(with_lemmas > 30, "{with_lemmas}");
}

/// A certified solve in which patterns are learned, and every lane starts, at once.
fn eagerly(level: &Level, options: &Options) -> Outcome {
    let mut nobody = ();
    let mut request = Request { overtime: Overtime::new(&mut nobody, None), proofs: Vec::new() };
    let outcome =
        solve_as(level, Vec::new(), options, Client::Certifying(&mut request), Width::Two, Pace::Eager);
    certified(level, outcome, options, request)
}

/// Exhaustive search is too slow here, but a certificate that the checker accepts is its own oracle.
#[test]
fn every_way_of_proving_is_certified_on_crowded_levels() {
    const PROVERS: [&str; 7] =
        ["astar-forward", "astar-backward,astar-forward", "bae", "strict", "priced", "partition", "prove"];
    let (mut random, mut closed_sets, mut chains, mut with_deadlocks) = (Random(44), 0, 0, 0);
    for index in 0..420 {
        let level = turned(&random.crowded_level(7, 5 + index % 4), index % 8);
        let lanes = format!("{},find", PROVERS[index % PROVERS.len()]);
        let outcome = eagerly(&level, &Options { work_limit: Some(3_000_000), ..certifying(&lanes) });
        let certificate =
            outcome.certificate.unwrap().unwrap_or_else(|cause| panic!("{cause}\n{lanes}\n{level}"));
        let checked = check(&certificate.text).unwrap();
        assert_eq!(
            (checked.lower_bound, checked.pushes),
            (outcome.lower_bound, outcome.pushes),
            "{lanes}\n{level}"
        );
        let (has_lemmas, is_closed_set) =
            (certificate.text.contains("lemma"), certificate.text.contains("charges all"));
        closed_sets += usize::from(has_lemmas && is_closed_set);
        chains += usize::from(has_lemmas && !is_closed_set);
        with_deadlocks += usize::from(certificate.text.contains("infinity"));
    }
    assert!(
        closed_sets > 20 && chains > 20 && with_deadlocks > 20,
        "{closed_sets} {chains} {with_deadlocks}"
    );
}

/// The penalty lanes usually get there first, so this asks for the closed set itself.
#[test]
fn a_closed_set_is_accepted_though_patterns_are_learned_as_it_grows() {
    let (mut random, mut nobody, mut written, mut with_frozen) = (Random(45), (), 0, 0);
    for index in 0..400 {
        let level = random.crowded_level(8, 5 + index % 4);
        let options = Options { certificate: false, work_limit: Some(4_000_000), ..certifying("prove,find") };
        let (Ok(board), outcome) = (Board::compile(&level), solve(&level, &options, ())) else { continue };
        let (context, booking) = (Context::<[u64; 2]>::new(&board), Booking::new(options.pool()));
        let terms = Terms { margin: certificate::margin(&level), pace: Pace::Eager, booking: &booking };
        let mut never = || false;
        let meter = &mut Meter::new(&mut never);
        meter.stop_at(8_000_000);
        let provers = Provers::new(&context, true, 1 << 28);
        let Some(proof) = provers.proof_by_closed_set(outcome.lower_bound, &terms, meter) else { continue };
        with_frozen += usize::from(proof.0.contains("frozen"));
        let overtime = &mut Overtime::new(&mut nobody, None);
        let certificate = certificate::assemble(&level, &outcome, vec![proof], &booking, overtime);
        assert_eq!(certificate.map(|it| it.lower_bound), Ok(outcome.lower_bound), "\n{level}");
        written += 1;
    }
    assert!(written > 200 && with_frozen > 0, "{written} {with_frozen}");
}

#[test]
fn a_dead_state_that_a_longer_way_lets_in_is_not_cited_as_live() {
    let level =
        crate::format::Reader::new(&include_bytes!("../../tests/data/rejected-certificate.sok")[..]).next();
    let outcome =
        solve(&level.unwrap().unwrap().level.unwrap(), &certifying("astar-forward,astar-backward"), ());
    assert_eq!(outcome.certificate.unwrap().map(|it| it.lower_bound), Ok(Some(28)));
}

fn open_room(side: usize) -> Level {
    let (boxes, goals) = ([Cell::new(2, 2), Cell::new(2, 4)], [Cell::new(4, 2), Cell::new(4, 4)]);
    Level::new(side, side, |_| false, boxes, goals, Cell::new(0, 0)).unwrap()
}

#[test]
fn a_check_that_is_stopped_proves_nothing() {
    let text = solve(&open_room(100), &certifying("prove"), ()).certificate.unwrap().unwrap().text;
    let polls = std::cell::Cell::new(0);
    let stopped_after = |most: usize| {
        polls.set(0);
        crate::check::check_until(&text, &|| polls.replace(polls.get() + 1) >= most).map_err(|it| it.rule)
    };
    assert!(stopped_after(usize::MAX).is_ok());
    let all = polls.get();
    assert!(all > 20, "{all}");
    (0..all).step_by(5).for_each(|most| assert_eq!(stopped_after(most), Err("limit")));
}

#[test]
fn a_certificate_that_there_is_no_memory_to_check_is_refused() {
    let outcome = solve(&open_room(300), &Options { memory_limit: 4 << 20, ..certifying("prove") }, ());
    assert_eq!(outcome.certificate, Some(Err(NoCertificate::Stopped(Limit::Memory))));
}

/// Certificates from chains of several games, with their levels.
fn chained(seed: u64, levels: usize) -> impl Iterator<Item = (Certificate, Level)> {
    let mut random = Random(seed);
    (0..levels).filter_map(move |index| {
        let level = random.level(6, 3 + index % 2);
        let options = Options { work_limit: Some(300_000), ..certifying("partition") };
        let outcome = eagerly(&level, &options);
        (outcome.nodes > 0).then(|| (outcome.certificate.unwrap().unwrap(), level))
    })
}

#[test]
fn bounds_short_of_a_verdict_are_certified_too() {
    let mut charged = 0;
    for (certificate, level) in chained(41, 400) {
        let least = least_pushes(&level);
        assert!(least.is_none() || certificate.lower_bound.is_some() && certificate.lower_bound <= least);
        charged +=
            usize::from(certificate.text.contains("lemma") && !certificate.text.contains("charges all"));
    }
    assert!(charged > 10, "{charged}");
}

/// Changes a certificate as a forger would: a little, and so that it claims more.
fn tampered(text: &str, random: &mut Random) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let height: usize = lines[1]["board ".len()..].parse().unwrap();
    lines.retain(|line| !line.starts_with("solution"));
    lines[0] = "minpush certificate 2".into();
    for _ in 0..1 + random.below(3) {
        let at = 2 + random.below(lines.len() - 2);
        let mut words: Vec<String> = lines[at].split(' ').map(String::from).collect();
        let word = random.below(words.len());
        match random.below(6) {
            _ if at < 2 + height => {
                let column = random.below(lines[at].len());
                lines[at].replace_range(column..=column, ["#", " ", " ", ".", "*"][random.below(5)]);
                continue;
            }
            0 if at + 1 < lines.len() => lines[at].clear(),
            1 => lines.insert(at, lines[at].clone()),
            2 => {
                words.remove(word);
                lines[at] = words.join(" ");
            }
            3 => {
                let others = [
                    "matching", "walled", "frozen", "infinity", "all", "1", "1+1", "1+2", "forward",
                    "backward",
                ];
                let kept = words[word].find('=').map_or(0, |sign| sign + 1);
                words[word].replace_range(kept.., others[random.below(others.len())]);
                lines[at] = words.join(" ");
            }
            _ => {
                let digits: Vec<usize> = lines[at].match_indices(char::is_numeric).map(|it| it.0).collect();
                if let Some(&place) = digits.get(random.below(digits.len().max(1))) {
                    let digit = (lines[at].as_bytes()[place] - b'0' + [1, 2, 9][random.below(3)]) % 10;
                    lines[at].replace_range(place..=place, &digit.to_string());
                }
            }
        }
    }
    lines.join("\n")
}

/// The benchmark sets `MINPUSH_TAMPERINGS` to run more.
#[test]
fn whatever_is_accepted_after_tampering_is_true() {
    const PER_CERTIFICATE: usize = 100;
    let wanted = std::env::var("MINPUSH_TAMPERINGS").map_or(10_000, |count| count.parse().unwrap());
    let (mut random, mut tried, mut accepted) = (Random(42), 0, 0);
    let closed_sets = (0..).map(|index| {
        let level = Random(index).level(6, 2 + index as usize % 3);
        solve(&level, &certifying("prove"), ()).certificate.unwrap().unwrap().text
    });
    let texts =
        chained(43, usize::MAX).zip(closed_sets).flat_map(|((chain, _), closed)| [chain.text, closed]);
    for text in texts.filter(|text| text.contains("lemma")).take(wanted / PER_CERTIFICATE) {
        let mut answers = HashMap::new();
        for _ in 0..PER_CERTIFICATE {
            let forged = tampered(&text, &mut random);
            let body = forged.rsplit_once('\n').unwrap().0;
            tried += 1;
            // The strongest claim that it can be made to support is the one to test.
            let Ok(checked) = check(&format!("{body}\nbound 0")) else { continue };
            accepted += 1;
            let answer = answers.entry(checked.board.join("\n"));
            if let Some(least) = *answer.or_insert_with_key(|board| least_pushes(&board.parse().unwrap())) {
                assert!(check(&format!("{body}\nbound {}", least + 1)).is_err(), "{forged}");
                assert!(check(&format!("{body}\nunsolvable")).is_err(), "{forged}");
            }
        }
    }
    println!("{tried} tampered, {accepted} still accepted, none for anything false");
    assert!(accepted > tried / 20 && accepted < tried * 9 / 10, "{accepted} of {tried}");
}

#[test]
fn a_board_whose_boxes_are_all_decoration_costs_nothing() {
    let hints = ["matching", "walled", "frozen"];
    for (way, hint) in ["forward", "backward"].into_iter().flat_map(|way| hints.map(|hint| (way, hint))) {
        let proof = format!(
            "minpush certificate 2\nboard 3\n#####\n#@ *#\n#####\ngame {way} charges all\nstart 1,1 {hint}"
        );
        assert!(check(&format!("{proof}\nbound 0")).is_ok());
        assert_eq!(check(&format!("{proof}\nunsolvable")).unwrap_err().rule, "conclusion");
    }
}

#[test]
fn a_hint_at_the_start_never_claims_more_than_exhaustive_search_finds() {
    let (mut random, mut stronger) = (Random(46), 0);
    for index in 0..600 {
        let level = random.crowded_level(6, 2 + index % 3);
        let (rows, least) = (crate::format::rows(&level).collect::<Vec<_>>(), least_pushes(&level));
        let (player, margin) = (level.player(), certificate::margin(&level));
        let is_accepted = |version: u32, hint: &str, bound: u64| {
            let head = format!("minpush certificate {version}\nboard {}\n{}", rows.len(), rows.join("\n"));
            let start = format!("start {},{} {hint}", player.row + margin, player.column + margin);
            check(&format!("{head}\ngame forward charges all\n{start}\nbound {bound}")).is_ok()
        };
        assert!(is_accepted(2, "frozen", 0) && !is_accepted(1, "frozen", 0), "\n{level}");
        assert!(least.is_none_or(|least| !is_accepted(2, "frozen", least + 1)), "\n{level}");
        let bound = least.unwrap_or(1_000);
        stronger += usize::from(is_accepted(2, "frozen", bound) && !is_accepted(2, "matching", bound));
    }
    assert!(stronger > 3, "{stronger}");
}

#[test]
fn a_proof_round_frozen_boxes_is_version_2_however_the_level_is_turned() {
    let entry = crate::format::Reader::new(&include_bytes!("../../examples/starter.sok")[..]).nth(5);
    let (level, mut with_frozen) = (entry.unwrap().unwrap().level.unwrap(), 0);
    for symmetry in 0..8 {
        let outcome = solve(&turned(&level, symmetry), &certifying("astar-forward,astar-backward"), ());
        let Certificate { text, lower_bound } = outcome.certificate.unwrap().unwrap();
        assert_eq!(
            (lower_bound, text.starts_with("minpush certificate 2")),
            (Some(28), text.contains("frozen"))
        );
        with_frozen += usize::from(text.contains("frozen"));
    }
    assert!(with_frozen > 0);
}
