use crate::{Folder, MIXED, Run, column, endless};

const LEVEL: &str = "#######\n#@$ . #\n#######\n";

#[test]
fn a_given_attempt_is_graded_in_words() {
    let cases = [
        ("RR", "optimal, 2 steps"),
        ("R", "unfinished, 1 step"),
        ("uRR", "solved, 3 steps, 1 blocked; first waste at step 1; regret 1 move"),
        ("uRR --minimize pushes", "optimal, 3 steps, 1 blocked"),
        ("uRR --minimize none", "solved, 3 steps, 1 blocked"),
        ("RRR", "dead, 3 steps; first solved at step 2; first waste at step 3; fatal at step 3"),
        ("4,0,4 --environment gym-sokoban", "solved, 3 steps; first waste at step 2; regret 1 move"),
    ];
    for (flags, words) in cases {
        let run = Run::piped(&format!("grade --solution {flags}"), LEVEL);
        assert_eq!((run.code, run.out), (0, format!("Level 1: {words}\n")));
    }
}

#[test]
fn bad_usage_is_refused_with_the_cause() {
    let folder = Folder::with(MIXED);
    folder.write("empty.jsonl", "\n");
    let cases = [
        ("levels.sok", "--solution"),
        ("levels.sok --solution R", "--level N"),
        ("levels.sok --level 1 --solution 44", "--environment"),
        ("levels.sok --level 1 --solution 10000001r", "10000000 steps"),
        ("levels.sok --attempts empty.jsonl", "no attempt"),
        ("levels.sok --attempts missing.jsonl", "missing.jsonl"),
        ("--attempts -", "both"),
    ];
    for (flags, cause) in cases {
        let run = folder.run(&format!("grade {flags}"));
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{flags}: {}", run.err);
    }
}

#[test]
fn attempts_keep_their_order_and_a_bad_one_its_place() {
    let folder = Folder::with(MIXED);
    let lines = [
        r#"{"level": 4, "moves": "rlrr"}"#,
        r#"{"level": 1, "moves": "r"}"#,
        r#"{"level": 2, "moves": ""}"#,
        r#"{"level": 3, "moves": "r"}"#,
        r#"{"level": 4, "moves": "rr"#,
        r#"{"level": 0, "moves": "r"}"#,
        r#"{"level": 9, "moves": "r"}"#,
        r#"{"level": 1, "moves": "I give up"}"#,
        r#"{"moves": "r"}"#,
        r#"{"level": 4, "moves": "rr"}"#,
    ];
    folder.write("tries.jsonl", &lines.join("\n"));
    let run = folder.run("grade levels.sok --attempts tries.jsonl --output jsonl --threads 2");
    assert_eq!((column(&run.out, "line").as_str(), run.code), ("1 2 3 4 5 6 7 8 9 10", 2));
    assert_eq!(column(&run.out, "regret"), "2 0 null null null null null null null 0");
    assert_eq!(column(&run.out, "first_fatal"), "null null 0 null null null null null null null");
    assert_eq!(column(&run.out, "exact"), "true true true false false false false false false true");
    for cause in
        ["line 5: not valid JSON", "counted from 1", "no level 9", "line 9: there are several levels"]
    {
        assert!(run.err.contains(cause), "{cause}: {}", run.err);
    }
}

#[test]
fn attempts_read_the_same_however_they_were_saved() {
    let folder = Folder::with(LEVEL);
    let files = [
        "{\"level\": 1, \"moves\": \"urr\"}\n{\"level\": 1, \"moves\": \"rrr\"}",
        "\u{feff}{\"moves\": \"Up, Right, Right\"}\r\n\r\n{\"Level\": \"1\", \"Moves\": \"3r\"}\r\n",
        "[\n {\n  \"level\": 1.0,\n  \"moves\": [\"U\", \"R\", \"R\"]\n },\n {\"actions\": [1, 1, 1.0]}\n]\n",
        "```json\n// One\n{\"moves\": \"urr\"},\n# Two\n{\"moves\": \"rrr\"},\n```\n",
        "{\"moves\": 3, \"solution\": \"uRR\"}\r{\"level\": null, \"moves\": \"111\"}",
    ];
    for text in files {
        let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &wide] {
            std::fs::write(folder.0.path().join("tries"), bytes).unwrap();
            let run = folder.run("grade levels.sok --attempts tries --environment jumanji --output jsonl");
            assert_eq!((column(&run.out, "first_waste").as_str(), run.code), ("1 null", 0), "{text}");
        }
    }
}

#[test]
fn a_limit_is_owned_up_to() {
    let run = Run::piped("grade --solution l --work-limit 1M", &endless());
    let words = "Level 1: unfinished, 1 step, 1 blocked; first waste by step 1; a limit left the rest open\n";
    assert_eq!((run.code, run.out.as_str()), (1, words));
}

/// The first words of each grade for files of `tests/data/inputs`.
fn graded(flags: &str) -> Vec<String> {
    let folder = Folder::with("");
    for name in flags.split(['@', ' ']).filter(|word| word.contains('.')) {
        let path = format!("{}/tests/data/inputs/{name}", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(path, folder.0.path().join(name)).unwrap();
    }
    let run = folder.run(&format!("grade {flags}"));
    let lines = run.out.lines().chain(run.err.lines().filter(|_| run.out.is_empty()));
    let words = |line: &str| line.split_once(": ").unwrap().1.split([';', ':']).next().unwrap().to_owned();
    lines.take_while(|line| !line.is_empty()).map(words).collect()
}

#[test]
fn replies_and_records_as_benchmarks_save_them() {
    let (two, four) = ("optimal, 2 steps", "optimal, 4 steps");
    let cases: [(&str, &[&str]); 9] = [
        ("empty-board-record.jsonl --attempts empty-board-record.attempts.jsonl", &[two]),
        ("reply-redraws-board.jsonl --attempts reply-redraws-board.attempts.jsonl", &[two, four]),
        ("levels.sok --attempts answer-given-twice.jsonl", &[two]),
        ("levels.sok --attempts one-reply-per-turn.jsonl", &[four]),
        ("levels.sok --level 2 --solution @count-before-moves.txt", &["--solution"]),
        ("levels.sok --level 1 --environment gym-sokoban --solution 4,4,4", &[two]),
        ("levels.sok --attempts reasoning-then-answer.jsonl", &[four]),
        ("levels.sok --attempts no-answer.jsonl", &[two, "unfinished, 0 steps"]),
        ("levels.sok --attempts attempts-with-nan.json", &[two, two, "invalid", four]),
    ];
    for (flags, expected) in cases {
        assert_eq!(graded(flags), expected, "{flags}");
    }
}

#[test]
fn one_bad_item_costs_only_itself() {
    let folder = Folder::with(LEVEL);
    let bad = [
        r#"{"moves": "r"#,
        r#"{"moves": oops}"#,
        r#"{"moves": "a "b" c"}"#,
        r#"{"moves": ["r"}"#,
        "7",
        "[4]",
        "I give up",
    ];
    for item in bad {
        let items = [r#"{"moves": "r"}"#, item, r#"{"moves": "rr"}"#];
        for text in [items.join("\n"), format!("[\n  {}\n]", items.join(",\n  "))] {
            folder.write("tries", &text);
            let run = folder.run("grade levels.sok --attempts tries --output jsonl");
            let columns = ["cost_to_go", "boxes_on_goals"].map(|key| column(&run.out, key));
            assert_eq!(columns, ["1 null 0", "0 null 1"], "{text}");
        }
    }
}

#[test]
fn attempts_in_any_order_are_graded_in_batches_from_a_pipe_of_levels() {
    let folder = Folder::with("");
    // Each attempt is larger than a batch under this limit.
    let attempt = |level| format!("{{\"level\": {level}, \"moves\": \"r400000u\"}}\n");
    folder.write("tries", &[3, 1, 2, 2, 1].map(attempt).concat());
    let levels = "#@$.#\n\n#@$ .#\n\n#@$  .#\n";
    let tries = folder.0.path().join("tries");
    let flags = format!("grade --attempts {} --output jsonl --memory-limit 16M --threads 1", tries.display());
    assert_eq!(column(&Run::piped(&format!("{flags} --max-steps 2"), levels).out, "cost_to_go"), "2 0 1 1 0");
    assert!(Run::piped(&flags, levels).err.contains("steps that --memory-limit allows"));
}

#[test]
fn no_control_character_reaches_the_grades() {
    let folder = Folder::with(&format!("A\u{1b}]0;\u{9b}\u{7f}B\n{LEVEL}"));
    folder.write("tries", "{\"moves\": \"r\\u009b\"}\n{\"moves\": \"r\"}\n\u{1b}[2J\n");
    for output in ["text", "jsonl"] {
        let run = folder.run(&format!("grade levels.sok --attempts tries --output {output}"));
        assert!(run.code == 2 && !(run.out + &run.err).contains(|it: char| it.is_control() && it != '\n'));
    }
}
