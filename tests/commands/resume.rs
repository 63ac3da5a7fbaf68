//! `--resume` and `--retry` on files that an earlier run left.

use std::io::Write;

use crate::{Folder, MIXED, Run, column, corridors, slow};

const RESUME: &str = "solve levels.sok --out results --resume";

/// A finished run of corridors, with the line of the second made a cancelled one.
fn interrupted(levels: usize) -> (Folder, String) {
    let folder = Folder::with(&corridors(levels));
    folder.run(RESUME);
    let mut lines: Vec<String> = folder.read("results").lines().map(|line| format!("{line}\n")).collect();
    lines[1] =
        "{\"file\":\"levels.sok\",\"level\":2,\"status\":\"unknown\",\"message\":\"cancelled\"}\n".into();
    folder.write("results", &lines.concat());
    (folder, lines.concat())
}

#[test]
fn resume_goes_on_from_wherever_the_file_was_cut() {
    let folder = Folder::with(MIXED);
    assert_eq!(folder.run(RESUME).code, 2);
    let whole = folder.read("results");
    let line_ends = whole.match_indices('\n').flat_map(|(end, _)| [end - 1, end, end + 1]);
    for cut in line_ends.chain([0, 3, 20]) {
        folder.write("results", &whole[..cut]);
        assert_eq!(folder.run(&RESUME.replace("levels", "./levels")).code, 2);
        let resumed = folder.read("results");
        assert_eq!(column(&resumed, "status"), "optimal unsolvable invalid optimal");
        assert!(resumed.starts_with(&whole[..whole[..cut].rfind('\n').unwrap_or(0)]));
    }
}

#[test]
fn resume_solves_cancelled_levels_again_and_no_others() {
    let folder = Folder::with(&corridors(4));
    let line = |level, message| {
        format!(r#"{{"file":"levels.sok","level":{level},"status":"solved","message":{message}}}"#)
    };
    folder.write(
        "results",
        &[line(1, "null"), line(2, "\"cancelled\""), line(3, "null"), String::new()].join("\n"),
    );
    assert_eq!(folder.run(RESUME).code, 0);
    assert_eq!(column(&folder.read("results"), "status"), "solved optimal solved optimal");
}

#[test]
fn resume_leaves_a_foreign_file_alone() {
    let folder = Folder::with(&corridors(1));
    for text in ["my notes", "my notes\nmore\n"] {
        folder.write("results", text);
        assert_eq!((folder.run(RESUME).code, folder.read("results").as_str()), (2, text));
    }
}

#[test]
fn resume_drops_no_line_whatever_is_selected() {
    for flags in ["--level 2", "--level 1", "--shard 2/5", "--level 2 --retry"] {
        let (folder, before) = interrupted(2_000);
        folder.run(&format!("{RESUME} {flags}"));
        let after = folder.read("results");
        let changed: Vec<usize> = (1..)
            .zip(before.lines().zip(after.lines()))
            .filter(|(_, (a, b))| a != b)
            .map(|it| it.0)
            .collect();
        assert_eq!(
            (after.lines().count(), changed),
            (2_000, if flags == "--level 1" { vec![] } else { vec![2] })
        );
    }
}

#[test]
fn resume_drops_no_line_after_a_killed_resume_of_version_1() {
    let (folder, before) = interrupted(5);
    folder.write("results.minpush-part", &before[..before.find('\n').unwrap() + 20]);
    assert_eq!(folder.run(&format!("{RESUME} --level 2")).code, 0);
    assert_eq!(column(&folder.read("results"), "status"), ["optimal"; 5].join(" "));
    assert_eq!(folder.names(), "levels.sok results");
}

#[test]
fn resume_puts_lines_in_order_and_mends_a_power_cut() {
    let folder = Folder::with(&corridors(5));
    folder.run(&format!("{RESUME} --level 2,4"));
    folder.write("results", &(folder.read("results") + "\0\0\0\n\0\0"));
    assert_eq!(folder.run(RESUME).code, 0);
    assert_eq!(column(&folder.read("results"), "level"), "1 2 3 4 5");
}

#[test]
fn resume_refuses_other_levels_and_another_objective() {
    let (folder, before) = interrupted(4);
    let refuses = |run: Run, cause: &str| {
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
        assert_eq!((folder.read("results"), folder.names().as_str()), (before.clone(), "levels.sok results"));
    };
    refuses(folder.run(&format!("{RESUME} --minimize moves")), "--minimize pushes");
    folder.write("levels.sok", &(corridors(3) + &corridors(4)));
    refuses(folder.run(&format!("{RESUME} --level 2")), "level 4 of levels.sok");
}

#[test]
fn resume_checks_a_pipe_as_it_comes() {
    let folder = Folder::with("");
    let run = |levels: String| {
        let mut child = folder.start("solve --out results --resume");
        child.stdin.take().unwrap().write_all(levels.as_bytes()).unwrap();
        (Run::of(child).code, column(&folder.read("results"), "pushes"))
    };
    assert_eq!(run(corridors(2)), (0, "1 2".into()));
    assert_eq!(run(corridors(1) + &corridors(3)), (2, "1 2".into()));
    assert_eq!(run(corridors(3)), (0, "1 2 3".into()));
}

#[test]
fn resume_solves_a_level_that_was_mended() {
    let folder = Folder::with(MIXED);
    folder.run(RESUME);
    folder.write("levels.sok", &MIXED.replace("@x", "@$"));
    assert_eq!(folder.run(RESUME).code, 0);
    assert_eq!(column(&folder.read("results"), "pushes"), "1 null 1 2");
}

#[test]
fn retry_searches_only_the_unsettled_levels_and_never_ends_worse() {
    let folder = Folder::with(&(corridors(1) + &slow()));
    let run = |flags: &str| {
        (folder.run(&format!("{RESUME} --minimize moves --threads 1 {flags}")).code, folder.read("results"))
    };
    let (code, first) = run("--work-limit 1");
    assert_eq!((code, column(&first, "status").as_str()), (1, "optimal unknown"));
    assert_eq!(run("--work-limit 1G"), (1, first.clone()));
    let mut second = (1..).map(|millions| run(&format!("--retry --work-limit {}M", 1 << millions)));
    let second = second.find(|(code, _)| *code == 0).unwrap();
    assert_eq!(second.1.lines().next(), first.lines().next());
    let (_, third) = run("--retry --work-limit 1");
    assert_eq!(column(&third, "given_moves"), column(&second.1, "moves").replacen('1', "null", 1));
    assert!(["solution", "lower_bound"].iter().all(|key| column(&third, key) == column(&second.1, key)));
}

#[test]
fn retry_drops_an_earlier_bound_that_a_solution_refutes() {
    let folder = Folder::with(&slow());
    folder.run(&format!("{RESUME} --work-limit 1"));
    let line = folder.read("results");
    let bound = format!("\"lower_bound\":{},", column(&line, "lower_bound"));
    folder.write("results", &line.replace(&bound, "\"lower_bound\":9999,"));
    folder.run(&format!("{RESUME} --retry"));
    let after = folder.read("results");
    assert_eq!(
        (column(&after, "status").as_str(), column(&after, "lower_bound")),
        ("optimal", column(&after, "pushes"))
    );
}

#[test]
fn only_json_lines_can_add_to_a_finished_run() {
    let folder = Folder::with(&corridors(2));
    assert_eq!(folder.run(&format!("{RESUME} --output count")).code, 0);
    assert_eq!(folder.run(&format!("{RESUME} --output count --level 1")).code, 2);
    assert_eq!((folder.read("results").as_str(), folder.names().as_str()), ("1\n2\n", "levels.sok results"));
}

#[test]
fn resume_knows_its_files_from_another_folder_and_by_another_name() {
    let folder = Folder::with(&corridors(3));
    std::fs::create_dir_all(folder.0.path().join("a/b")).unwrap();
    folder.write("a/levels.sok", &(corridors(1) + &corridors(2)));
    folder.run("solve levels.sok a/levels.sok --level 1-2 --out results --resume");
    let resume = |args: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_minpush"));
        let args = format!("solve {args} --out ../../results --resume");
        command.args(args.split(' ')).current_dir(folder.0.path().join("a/b")).output().unwrap().status.code()
    };
    assert_eq!(resume("../../levels.sok ./../levels.sok"), Some(0));
    let results = folder.read("results");
    assert_eq!(column(&results, "pushes"), "1 2 3 1 1 2");
    assert_eq!(column(&results, "file"), "levels.sok ".repeat(3) + &["a/levels.sok"; 3].join(" "));
    folder.write("levels.sok", &(corridors(2) + &corridors(1)));
    assert_eq!((resume("../../levels.sok ../levels.sok"), folder.read("results")), (Some(2), results));
}

#[test]
fn resume_makes_the_certificates_that_are_missing() {
    let folder = Folder::with(&corridors(3));
    folder.run(RESUME);
    folder.run(&format!("{RESUME} --certificates proofs"));
    let paths = column(&folder.read("results"), "certificate");
    let paths: Vec<&str> = paths.split(' ').collect();
    std::fs::remove_file(folder.0.path().join(paths[1])).unwrap();
    folder.write(paths[0], "left alone");
    folder.run(&format!("{RESUME} --certificates proofs"));
    assert_eq!(column(&folder.run("check proofs --output jsonl").out, "status"), "rejected optimal optimal");
    assert_eq!(column(&folder.read("results"), "certificate"), paths.join(" "));
}

#[test]
fn an_internal_fault_is_told_and_fails_the_run_after_the_other_levels() {
    let folder = Folder::with(&corridors(2));
    folder.run(&format!("{RESUME} --level 1"));
    folder.write(
        "results",
        &folder.read("results").replace("\"fault\":null", "\"fault\":\"internal fault: x\""),
    );
    let run = folder.run(RESUME);
    assert_eq!((run.code, run.err.as_str()), (2, "minpush: levels.sok: level 1: internal fault: x\n"));
    assert_eq!(column(&folder.read("results"), "status"), "optimal optimal");
}
