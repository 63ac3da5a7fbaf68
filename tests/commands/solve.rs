use serde_json::{Value, json};

use crate::{Folder, MIXED, Run, column, corridors, endless, slow};

#[test]
fn the_examples_give_their_answers() {
    let count = |text| Run::piped("solve --output count", text).out;
    assert_eq!(count(include_str!("../../examples/starter.sok")), "4\n7\n7\n15\n-1\n28\n");
    assert_eq!(count(include_str!("../../examples/leetcode.txt")), "4\n");
    assert_eq!(count(include_str!("../../examples/hdu.txt")), "5\n-1\n4\n");
}

#[test]
fn an_invalid_level_keeps_its_place_and_is_named_on_standard_error() {
    let run = Folder::with(MIXED).run("solve levels.sok --output jsonl");
    assert_eq!((column(&run.out, "status").as_str(), run.code), ("optimal unsolvable invalid optimal", 2));
    assert_eq!(
        run.err,
        "minpush: levels.sok: line 14: level 3 is invalid: 'x' in column 3 is not a board symbol\n"
    );
}

#[test]
fn require_fails_a_level_without_a_solution_or_without_a_proof() {
    let folder = Folder::with(&(MIXED.to_owned() + "\n" + &slow()));
    folder.run("solve levels.sok --level 5 --minimize none --time-limit none --output sok --out levels.sok");
    let codes = |level| {
        let command = format!("optimize levels.sok --minimize moves --work-limit 1 --level {level}");
        ["", " --require solvable", " --require optimal"]
            .map(|flag| folder.run(&(command.clone() + flag)).code)
    };
    assert_eq!([1, 2, 3, 5].map(codes), [[0, 0, 0], [0, 1, 1], [2, 2, 2], [0, 0, 1]]);
}

#[test]
fn several_files_are_read_by_every_command() {
    let folder = Folder::with(&(corridors(1) + "Solution\nR\n"));
    folder.write(
        "more.sok",
        "#######\n#. $@*#\n#######\n\nSolution\nLL\n\n#####\n#.$@#\n#####\n\nSolution\nL\n",
    );
    for command in ["verify --output", "analyze --output", "convert --to"] {
        let run = folder.run(&format!("{command} jsonl levels.sok missing.sok more.sok"));
        assert_eq!((column(&run.out, "file").as_str(), run.code), ("levels.sok more.sok more.sok", 2));
        let run = folder.run(&format!("{command} jsonl levels.sok more.sok --level 2"));
        assert_eq!((column(&run.out, "file").as_str(), run.code), ("more.sok", 0));
    }
    let run = folder.run("analyze levels.sok more.sok --output jsonl --sort pushes");
    assert_eq!(column(&run.out, "duplicate_in"), "null levels.sok null");
}

#[test]
fn optimize_keeps_the_best_of_other_files_for_moves_and_for_pushes() {
    let folder = Folder::with(include_str!("../data/merge/mine.sok"));
    folder.write("friend.sok", include_str!("../data/merge/friend-mirrored.sok"));
    let run =
        folder.run("optimize levels.sok --solutions friend.sok --output sok --work-limit 1 --threads 1");
    let verdicts = Run::piped("verify --output jsonl", &run.out);
    let least = |key| column(&verdicts.out, key).split(' ').map(|it| it.parse::<u64>().unwrap()).min();
    assert_eq!((verdicts.code, least("pushes"), least("moves")), (0, Some(16), Some(74)));
}

#[test]
fn text_has_a_line_a_level_the_solution_and_a_summary() {
    let run = Folder::with(MIXED).run("solve levels.sok --level 1-2,4");
    let untimed: Vec<&str> =
        run.out.lines().map(|line| line.rsplit_once(" (").map_or(line, |it| it.0)).collect();
    let expected = "Level 1 (One): optimal, 1 push, 1 move\n  R\n\
        Level 2 (Stuck): unsolvable; the box at row 2, column 2 cannot reach a goal\n\
        Level 4 (Two): optimal, 2 pushes, 2 moves\n  RR\n\n3 levels: 2 optimal, 1 unsolvable";
    assert_eq!((untimed.join("\n").as_str(), run.code), (expected, 0));
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let text = "a\u{1b}[2J\u{9b}b\u{202e}\n#####\n#@$.#\n#####\n\nSolution \u{7f}\u{9b}\u{1b}\nR\n";
    for command in ["solve", "verify", "analyze"] {
        for form in ["text", "jsonl"] {
            let run = Run::piped(&format!("{command} --output {form}"), text);
            assert!(
                run.out.contains("[2J") && !run.out.contains(['\u{1b}', '\u{7f}', '\u{9b}', '\u{202e}']),
                "{}",
                run.out
            );
        }
    }
}

#[test]
fn counts_mark_what_is_not_proved() {
    let run = Run::piped("solve --output count", MIXED);
    assert_eq!((run.out.as_str(), run.code), ("1\n-1\n?\n2\n", 2));
    let run = Run::piped("solve --output count --minimize moves --time-limit 1ms", &endless());
    assert_eq!((run.out.as_str(), run.code), ("?\n", 1));
    assert_eq!(Run::piped("solve --output count --minimize moves", "######\n#@ $.#\n######").out, "2\n");
}

#[test]
fn results_keep_their_order_with_any_threads() {
    let folder = Folder::with(&corridors(3000));
    let expected: String = (0..3000).map(|index| format!("{}\n", index % 20 + 1)).collect();
    for flags in ["--threads 1", "--threads 4", "--threads 4 --jobs 1", "--jobs 3 --memory-limit 16M"] {
        assert!(folder.run(&format!("solve levels.sok --output count {flags}")).out == expected, "{flags}");
    }
}

#[test]
fn shards_share_the_selected_levels_of_all_files() {
    let folder = Folder::with(&corridors(9));
    let shard = |shard| {
        folder.run(&format!("solve levels.sok levels.sok --level 2-4,8- --output jsonl --shard {shard}"))
    };
    assert_eq!(["1/3", "2/3", "3/3"].map(|k| column(&shard(k).out, "level")), ["2 8 3 9", "3 9 4", "4 2 8"]);
    assert_eq!((shard("11/11").code, shard("0/3").code, shard("4/3").code), (0, 2, 2));
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let folder = Folder::with(&corridors(1));
    folder.write("empty.txt", "nothing here\n");
    let run = folder.run("solve missing.sok empty.txt . levels.sok --output count");
    assert_eq!((run.out.as_str(), run.code, run.err.lines().count()), ("1\n", 2, 3));
    assert!(run.err.contains("missing.sok: ") && run.err.contains("empty.txt: no level found; expected"));
}

#[test]
fn bad_usage_exits_2() {
    let flags = "--level 0,--level 9,--level 3-2,--time-limit soon,--memory-limit 12,--threads 0,--resume,--format hdu";
    for flag in flags.split(',') {
        let run = Run::piped(&format!("solve {flag}"), &corridors(2));
        assert!(run.code == 2 && !run.out.contains("optimal") && !run.err.is_empty(), "{flag}");
    }
    for flag in
        ["--time-limit none", "--time-limit 2.5", "--time-limit 2m", "--memory-limit 1.5GiB", "--format xsb"]
    {
        assert_eq!(Run::piped(&format!("solve {flag}"), &corridors(2)).code, 0, "{flag}");
    }
}

#[test]
fn optimize_starts_from_given_or_stored_solutions() {
    let level = "#######\n#     #\n#@$.  #\n#     #\n#######\n";
    let run = Run::piped("optimize --solution RRurrdL", level);
    assert!(run.out.starts_with("Level 1: optimal, 1 push, 1 move (from 3 and 7)"), "{}", run.out);
    let run = Run::piped("optimize", &format!("{level}\nSolution\nL\n\nSolution\nrrurrdl\n"));
    assert!(run.out.contains("(from 3 and 7)") && run.err.contains("line 8: warning") && run.code == 0);
    assert_eq!(Run::piped("optimize", &format!("{level}\nSolution\n99999(99999(lr))\n")).code, 2);
    let run = Run::piped("optimize --solution L", level);
    assert_eq!((run.err.as_str(), run.code), ("minpush: --solution: step 1 (l) walks into a wall\n", 2));
    assert!(Run::piped("optimize --solution R", &corridors(2)).err.contains("--level N"));
}

#[test]
fn the_checksum_never_changes() {
    assert_eq!(
        column(&Run::piped("solve --output jsonl", &corridors(1)).out, "checksum"),
        "ae92eac39f3b155d"
    );
}

#[test]
fn sok_output_has_the_best_solution_first_and_no_needless_one() {
    let level = "######\n#@   #\n#  $.#\n#    #\n######\n";
    let names = |command, text: &str| {
        let sok = Run::piped(&format!("{command} --output sok"), text).out;
        (column(&Run::piped("verify --output jsonl", &sok).out, "name"), sok)
    };
    let (solved, sok) = names("solve", &format!("{level}\nSolution (long)\nrlrdR\n"));
    assert_eq!(solved, "Solution 3/1 Solution (long)");
    assert_eq!(names("solve", &sok).1, sok);
    for best in ["rdR", "drR"] {
        let stored = format!("{level}\nSolution (long)\nrlrdR\n\nSolution (Ann)\n{best}\n");
        assert_eq!(names("optimize", &stored).0, "Solution (Ann) Solution (long)");
    }
}

#[test]
fn lanes_can_be_chosen_and_watched_under_a_work_limit() {
    let run = |flags| {
        Run::piped(&format!("solve --minimize moves --threads 1 --work-limit 2.5M {flags}"), &endless())
    };
    let line: Value = serde_json::from_str(&run("--lanes -find,improve --stats --output jsonl").out).unwrap();
    assert_eq!(
        (&line["message"], &line["nodes"]),
        (&json!("work limit reached"), &line["lanes"][0]["nodes"])
    );
    assert!(run("--lanes moves --stats").out.contains("\n  moves "));
    let wrong = run("--lanes nobody");
    assert!(wrong.code == 2 && wrong.err.contains(", astar-forward, "), "{}", wrong.err);
}
