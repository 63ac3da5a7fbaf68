use super::*;
use crate::search::Objective;
use crate::testing::random::Random;

fn corridor() -> Entry {
    Entry::new("#@ $ .#\n#     #".parse().unwrap())
}

fn line(keys: &str) -> Report {
    let checksum = Checksum(corridor().level.unwrap().checksum());
    let text = format!(r#"{{"level":1,"checksum":"{checksum}","minimize":"pushes",{keys}}}"#);
    Report::from_json(text.as_bytes()).unwrap()
}

fn any_report(random: &mut Random) -> Report {
    let mut report = Report::unsearched(&corridor(), Objective::PushesThenMoves);
    let mut count = || (random.below(3) > 0).then(|| random.below(2) as u64);
    (report.pushes, report.moves, report.lower_bound) = (count(), count(), count());
    report.status = Status::ALL[random.below(5)];
    report.limit = [None, Some(Limit::Time), Some(Limit::Cancelled)][random.below(3)];
    report.nodes = random.below(1000) as u64;
    report
}

#[test]
fn merging_is_associative_and_commutative_in_what_is_known() {
    let random = &mut Random(1);
    for _ in 0..5000 {
        let [a, b, c] = &[(); 3].map(|()| any_report(random));
        assert_eq!(merge(merge(a, b), c), merge(a, merge(b, c)));
        assert!(merge(a, b).knowledge() == merge(b, a).knowledge());
    }
}

#[test]
fn merging_prefers_a_proof_then_a_solution_then_a_bound_then_a_finished_search() {
    let rising = [
        r#""status":"unknown","lower_bound":1,"limit":"cancelled""#,
        r#""status":"unknown","lower_bound":1,"limit":"time""#,
        r#""status":"unknown","lower_bound":2,"limit":"cancelled""#,
        r#""status":"solved","pushes":4,"moves":9,"lower_bound":2,"limit":"time""#,
        r#""status":"solved","pushes":2,"moves":3,"lower_bound":1,"limit":"cancelled""#,
        r#""status":"optimal","pushes":2,"moves":3,"lower_bound":2"#,
        r#""status":"optimal","pushes":2,"moves":3,"lower_bound":2,"certificate":"a.cert""#,
    ];
    for pair in rising.map(line).windows(2) {
        assert_eq!(merge(&pair[1], &pair[0]), &pair[1]);
    }
}

#[test]
fn a_report_takes_over_an_earlier_solution_and_bound_unless_they_are_false() {
    let level = corridor().level.unwrap();
    let solved =
        line(r#""status":"solved","pushes":2,"moves":3,"solution":"rRR","lower_bound":1,"limit":"time""#);
    let bound = |bound| line(&format!(r#""status":"unknown","lower_bound":{bound},"limit":"work""#));
    for report in [solved.clone().no_worse_than(&bound(2), &level), bound(2).no_worse_than(&solved, &level)] {
        assert_eq!((report.status, report.counts(), report.limit), (Status::Optimal, Some((2, 3)), None));
    }
    assert_eq!(solved.clone().no_worse_than(&bound(3), &level), solved);
    assert_eq!(solved.clone().no_worse_than(&Report { checksum: None, ..bound(2) }, &level), solved);
    let edited = Report { solution: Some("rR".into()), ..solved };
    assert_eq!(bound(1).no_worse_than(&edited, &level), bound(1));
}

#[test]
fn only_a_line_from_before_the_key_takes_its_limit_from_the_message() {
    let keys = r#""status":"unknown","message":"cancelled; the certificate proves a bound of only 0""#;
    assert_eq!(line(keys).limit, Some(Limit::Cancelled));
    assert_eq!(line(&format!(r#"{keys},"limit":null"#)).limit, None);
}

#[test]
fn a_panic_is_reported_as_a_fault_and_keeps_the_given_solution() {
    let (entry, options) = (Entry::new("#*@ $ .#".parse().unwrap()), Options::default());
    let mut start = Start::default();
    start.add(Verdict::of_text(entry.level.as_ref().unwrap(), "rlrRR", 9));
    let result = run_job(&Panics(&entry), &options, ());
    let report = Report::new(&entry, options.minimize, &start, result);
    assert_eq!((report.status, report.moves), (Status::Solved, Some(5)));
    assert_eq!(report.fault.as_deref(), Some("internal fault: out of order"));

    struct Panics<'a>(&'a Entry);

    impl Job for Panics<'_> {
        fn level(&self) -> Option<&Level> {
            self.0.level()
        }

        fn known(&self) -> &[Solution] {
            panic!("out of order")
        }
    }
}

#[test]
fn a_work_limit_lifts_only_the_default_time_limit() {
    let seconds = |time_limit, work_limit| {
        let settings = Settings { time_limit, work_limit, ..Settings::default() };
        [settings.for_solve(), settings.for_hint()]
            .map(|it| it.unwrap().time_limit.map(|limit| limit.as_secs()))
    };
    assert_eq!(seconds(None, None), [Some(10), Some(1)]);
    assert_eq!(seconds(None, Some(5)), [None; 2]);
    assert_eq!(seconds(Some(3.0), Some(5)), [Some(3); 2]);
    assert_eq!(seconds(Some(f64::INFINITY), None), [None; 2]);
}

#[test]
fn secondary_counts_follow_two_keys() {
    use crate::level::SecondaryCount::{BoxLines, PlayerLines};
    let expected =
        Measures { objective: Objective::MovesThenPushes, tie_breaks: vec![PlayerLines, BoxLines] };
    assert_eq!("moves,pushes,player-lines, box-lines".parse(), Ok(expected));
    for wrong in ["", "box-lines", "moves,box-lines", "moves,pushes,moves", "moves,pushes,"] {
        assert!(wrong.parse::<Measures>().is_err(), "{wrong}");
    }
}
