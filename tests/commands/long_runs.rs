//! Signals, pipes and full disks.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use crate::{Folder, Run, column, corridors, endless, signal};

const FOR_EVER: &str = "solve levels.sok --minimize moves --time-limit none --threads 1";

/// The first result is written out only once the second level has proved slow.
fn stalling() -> Folder {
    Folder::with(&(corridors(1) + &endless() + &corridors(2)))
}

/// Starts a command, and waits until it has written to a file, and so is at work on the second level.
fn start_writing(folder: &Folder, args: &str, name: &str) -> Child {
    let mut child = folder.start(args);
    folder.await_text(&mut child, name, "");
    child
}

fn first_line(child: &mut Child) -> String {
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

#[test]
fn ctrl_c_prints_the_level_in_hand_and_resume_takes_it_up() {
    let folder = stalling();
    let run =
        signal(start_writing(&folder, &format!("{FOR_EVER} --output jsonl --out results"), "results"), "INT");
    assert_eq!((run.code, column(&folder.read("results"), "message").as_str()), (130, "null cancelled"));
    folder.run("solve levels.sok --minimize moves --work-limit 1 --out results --resume");
    assert_eq!(column(&folder.read("results"), "level"), "1 2 3 4");
    assert!(!folder.read("results").contains("cancelled"));
}

#[test]
fn ctrl_c_in_place_keeps_the_levels_not_reached() {
    let folder = stalling();
    let args = format!("{FOR_EVER} --output sok --out levels.sok");
    assert_eq!(signal(start_writing(&folder, &args, "levels.sok.minpush-part"), "INT").code, 130);
    assert_eq!(column(&folder.run("convert levels.sok --to jsonl").out, "level"), "1 2 3 4");
    assert_eq!(folder.run("verify levels.sok --level 1").code, 0);
}

#[test]
fn a_kill_leaves_the_old_file_and_a_second_run_is_kept_off_it() {
    let folder = stalling();
    folder.write("results", "old");
    let args = format!("{FOR_EVER} --output jsonl --out results");
    let child = start_writing(&folder, &args, "results.minpush-part");
    let second = folder.run("solve levels.sok --level 1 --out results");
    signal(child, "KILL");
    assert!(second.err.contains("another run") && folder.read("results") == "old");
    folder.run("solve levels.sok --minimize moves --work-limit 1 --out results --resume");
    assert_eq!(column(&folder.read("results"), "level"), "1 2 3 4");
}

#[test]
fn results_come_while_the_input_is_still_open_and_ctrl_c_ends_the_wait() {
    for threads in [1, 2] {
        let folder = Folder::with("");
        let mut child = folder.start(&format!("solve --output count --level 2-9 --threads {threads}"));
        let mut input = child.stdin.take().unwrap();
        input.write_all(corridors(3).as_bytes()).unwrap();
        assert_eq!(first_line(&mut child), "2");
        assert_eq!(signal(child, "INT").code, 130);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&corridors(5000));
    for command in ["solve --threads 1", "solve --threads 2", "convert --to jsonl"] {
        let mut child = folder.start(&format!("{command} levels.sok"));
        first_line(&mut child);
        drop(child.stdout.take());
        let run = Run::of(child);
        assert_eq!((run.code, run.err.as_str()), (0, ""));
    }
}

#[test]
fn a_closed_pipe_ends_a_search_that_has_nothing_to_write() {
    let folder = stalling();
    let mut child = folder.start(FOR_EVER);
    first_line(&mut child);
    drop(child.stdout.take());
    assert_eq!(Run::of(child).code, 0);
}

#[test]
fn a_signal_ends_a_run_whose_output_is_blocked() {
    let folder = Folder::with(&corridors(20_000));
    let mut child = folder.start("solve levels.sok --output jsonl");
    first_line(&mut child);
    let _unread = child.stdout.take();
    assert_eq!(signal(child, "INT").code, 130);
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    let folder = stalling();
    let mut child = folder.shell(&format!("trap '' HUP; exec \"$0\" {FOR_EVER} --out results"));
    folder.await_text(&mut child, "results", "");
    Run::of(folder.shell(&format!("kill -HUP {}", child.id())));
    // Only a run that went on saves the level in hand as one that is still running.
    folder.await_text(&mut child, "results.minpush-journal", "\"level\":2");
    assert!(!folder.read("results").contains("cancelled"));
    assert_eq!(signal(child, "TERM").code, 143);
}

#[test]
fn an_edit_during_a_run_in_place_is_kept() {
    let folder = stalling();
    let child = start_writing(
        &folder,
        &format!("{FOR_EVER} --output sok --out levels.sok"),
        "levels.sok.minpush-part",
    );
    let edited = folder.read("levels.sok") + &corridors(1);
    folder.write("levels.sok", &edited);
    assert!(signal(child, "INT").err.contains("levels.sok.minpush-saved-1"));
    assert_eq!(folder.read("levels.sok"), edited);
    assert_eq!(folder.run("verify levels.sok.minpush-saved-1 --level 1").code, 0);
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let text = corridors(500);
    let folder = Folder::with(&text);
    folder.write("old.png", "old");
    for command in
        ["solve levels.sok --output sok --out levels.sok", "show levels.sok --level 20 --out old.png"]
    {
        let run = Run::of(folder.shell(&format!("ulimit -f 4; exec \"$0\" {command}")));
        assert!(run.code == 2 && run.err.contains("too large"), "{}", run.err);
    }
    assert!(folder.read("levels.sok") == text && folder.read("old.png") == "old");
}
