//! `minpush test`, on programs that are right and wrong in known ways.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::{Folder, Run};

const HDU: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/programs/hdu.awk");
const MINPUSH: &str = env!("CARGO_BIN_EXE_minpush");

fn test(folder: &Folder, flags: &str, command: &[&str]) -> Value {
    let limit = if flags.contains("--time-limit") { "" } else { "--time-limit none" };
    let args = format!("test --output jsonl --cases 120 {flags} {limit} --");
    let run = Run::of(folder.start_with(args.split_whitespace().chain(command.iter().copied())));
    let result: Value = serde_json::from_str(&run.out).expect(&run.err);
    assert_eq!(run.code, i32::from(result["status"] != "passed"));
    result
}

fn student(slip: &str, flags: &str) -> Value {
    test(
        &Folder::with(""),
        &format!("--judge hdu {flags}"),
        &["awk", "-v", &format!("slip={slip}"), "-f", HDU],
    )
}

/// The command's own solver, with its output sent through a filter.
fn filtered(judge: &str, filter: &str) -> Value {
    let form = if judge == "poj" { "poj" } else { "count" };
    let script = format!("\"$0\" solve --output {form} --threads 1 | {filter}");
    test(&Folder::with(""), &format!("--judge {judge}"), &["sh", "-c", &script, MINPUSH])
}

#[test]
fn right_programs_pass() {
    for result in [student("none", ""), filtered("leetcode", "cat"), filtered("poj", "sed 's/$/ /'")] {
        assert_eq!((&result["status"], &result["cases"]), (&json!("passed"), &json!(120)), "{result}");
    }
}

#[test]
fn a_wrong_program_gets_a_small_input_and_its_mistake() {
    for (slip, cases, trap) in [
        ("revisit", 1, json!("revisit")),
        ("ghost", 1, json!("walk_through")),
        ("top", 1, json!("short_of_edge")),
        ("right", 1, json!("past_edge")),
        ("swapped", 1, json!("swapped_sizes")),
        ("stale", 2, json!("stale_state")),
        ("three", 1, Value::Null),
    ] {
        let result = student(slip, "");
        assert_eq!((&result["status"], &result["trap"]), (&json!("wrong"), &trap), "{result}");
        let input = result["input"].as_str().unwrap();
        assert!(input.starts_with(&format!("{cases}\n")), "{result}");
        assert!(input.split_whitespace().count() - 1 - 2 * cases <= 25, "{result}");
        let answers = Run::piped("solve --output count", input).out;
        assert_eq!(answers.lines().last().unwrap(), result["expected"].to_string());
        let folder = Folder::with(input);
        let again = Run::of(folder.shell(&format!("awk -v slip={slip} -f '{HDU}' levels.sok"))).out;
        assert_eq!(again.lines().last().unwrap(), result["got"].to_string());
    }
}

#[test]
fn output_of_the_wrong_form_is_explained_and_matches_no_mistake() {
    for (judge, filter, cause) in [
        ("hdu", "sed 's/^/Case: /'", "a whole number"),
        ("hdu", "{ cat; echo done; }", "goes on after"),
        ("leetcode", "sed -n 1p", "ends before"),
        ("poj", "sed 's/#.*/#1/'", "Maze #2"),
        ("poj", "sed '/Maze/!y/E/e/'", "capital letters"),
        ("poj", "sed 's/^E$/W/'", "no solution"),
    ] {
        let result = filtered(judge, filter);
        assert!(result["message"].as_str().unwrap().contains(cause), "{result}");
        assert_eq!((&result["status"], &result["trap"]), (&json!("wrong"), &Value::Null));
    }
}

#[test]
fn poj_takes_any_solution_with_the_least_counts_and_no_other() {
    // Mirrored twice, the solver breaks its ties the other way.
    let mirror = "awk '/[0-9]/ { print; next } { for (i = length; i; i--) printf \"%s\", substr($0, i, 1); print \"\" }'";
    let script = format!("{mirror} | \"$0\" solve --output poj | sed '/[MI]/!y/ewEW/weWE/'");
    assert_eq!(test(&Folder::with(""), "--judge poj", &["sh", "-c", &script, MINPUSH])["status"], "passed");
    assert_eq!(filtered("poj", "sed 's/^n/nsn/'")["trap"], "extra_moves");
}

#[test]
fn a_crash_and_a_flood_are_reported_as_such() {
    let (crash, flood) = (student("crash", ""), student("flood", ""));
    assert_eq!((&crash["status"], &crash["stderr"]), (&json!("crashed"), &json!("out of range\n")));
    assert!(flood["message"].as_str().unwrap().contains("flood of output"), "{flood}");
    for result in [crash, flood] {
        assert!(result["input"].as_str().unwrap().starts_with("1\n2 2\n") && result["expected"] == -1);
    }
}

#[test]
fn a_hang_is_reported_as_such() {
    let result = test(&Folder::with(""), "--judge poj --time-limit 1ms", &["sleep", "1000"]);
    assert_eq!((&result["status"], &result["input"]), (&json!("timeout"), &json!("2 3\nSBT\n...\n0 0\n")));
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let start =
        "sleep 1000 & echo $! >> pids; (setsid sh -c 'echo $$ >> pids; echo; exec sleep 1000' &) | read _";
    let assert_gone = |folder: &Folder| {
        let pids = folder.read("pids");
        assert!(pids.lines().count() >= 2);
        pids.lines().for_each(|pid| assert!(!std::path::Path::new("/proc").join(pid).exists()));
    };
    let folder = Folder::with("");
    assert_eq!(test(&folder, "--judge hdu", &["sh", "-c", &format!("{start}; exit 1")])["status"], "crashed");
    assert_gone(&folder);

    let (folder, script) = (Folder::with(""), format!("{start}; echo yes > ready; wait"));
    let mut child =
        folder.start_with(["test", "--judge", "hdu", "--time-limit", "none", "--", "sh", "-c", &script]);
    folder.await_text(&mut child, "ready", "yes");
    assert_eq!(crate::signal(child, "INT").code, 130);
    assert_gone(&folder);
}

#[test]
fn no_shell_reads_the_command_and_its_output_stays_text() {
    let folder = Folder::with("");
    assert_eq!(test(&folder, "--judge hdu", &["echo", "$HOME;", "*"])["got"], "$HOME; *");
    let run = folder.run_ending("test --judge hdu --", "echo 1");
    assert!(run.code == 2 && run.err.contains("no shell"), "{}", run.err);
    let run = folder.run_ending("test --judge hdu --time-limit none -- echo", "\x1b[2J");
    assert!(run.out.contains("[2J") && !run.out.contains('\x1b'), "{}", run.out);
}

#[test]
fn the_example_in_the_docs_gives_what_it_shows() {
    let shown =
        include_str!("../../docs/test.md").split("./a.out\n").nth(1).unwrap().split("```").next().unwrap();
    let args = "test --judge hdu --time-limit none -- awk -v slip=revisit -f";
    assert_eq!(Folder::with("").run_ending(args, HDU).out, shown);
}
