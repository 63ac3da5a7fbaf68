//! Runs that are ended at any moment, and go on.
#![cfg(unix)]

use std::io::Write;

use crate::{Folder, MIXED, Run, column, corridors, signal, slow};

const FOR_EVER: &str = "solve levels.sok --minimize moves --time-limit none --threads 2";

/// An output less its times, and less what a search that went on from a cancelled one tells of that.
fn timeless(text: &str) -> Vec<String> {
    let line = |line: &str| match serde_json::from_str::<serde_json::Value>(line) {
        Ok(mut report) if report.is_object() => {
            ["seconds", "nodes", "given_pushes", "given_moves"]
                .iter()
                .for_each(|&key| report[key] = 0.into());
            report.to_string()
        }
        _ => line.split(" (").map(|part| part.split_once(')').map_or(part, |it| it.1)).collect(),
    };
    text.lines().map(line).collect()
}

fn size(folder: &Folder, name: &str) -> u64 {
    folder.0.path().join(name).metadata().map_or(0, |found| found.len())
}

#[test]
fn a_run_that_is_killed_at_random_points_ends_with_the_file_of_an_unbroken_one() {
    const FORMS: [(&str, &str); 5] = [
        ("jsonl", "results"),
        ("text", "results"),
        ("count", "results"),
        ("sok", "results"),
        ("sok", "levels.sok"),
    ];
    let levels = (corridors(40) + MIXED + "\n").repeat(6);
    let mut random = fastrand::Rng::with_seed(11);
    for (form, name) in FORMS {
        let (whole, folder) = (Folder::with(&levels), Folder::with(&levels));
        let command = format!("solve levels.sok --time-limit none --output {form} --out {name} --resume");
        let journal = format!("{name}.minpush-journal");
        whole.run(&command);
        let mut kills = 0;
        for signal_name in ["KILL", "INT", "KILL", "TERM", "KILL", "HUP"] {
            // The point is a number of bytes written, so that a slow machine is stopped as far into the work.
            let written = || size(&folder, "results") + size(&folder, &journal);
            let point = written() + random.u64(..4_000);
            let mut child = folder.start(&format!("{command} --threads {}", random.u8(1..3)));
            while written() <= point && child.try_wait().unwrap().is_none() {
                std::thread::yield_now();
            }
            let run =
                if child.try_wait().unwrap().is_none() { signal(child, signal_name) } else { Run::of(child) };
            if run.code == 2 || form != "jsonl" && !folder.names().contains("journal") {
                break;
            }
            kills += 1;
            // A power cut may leave half a line.
            if let Ok(mut file) = std::fs::File::options().append(true).open(folder.0.path().join(&journal)) {
                file.write_all(&b"{\"file\":\"levels.sok\",\"le"[..random.usize(..24)]).unwrap();
            }
        }
        // This is what a kill leaves while a file is being replaced, which is too brief to aim at.
        if kills > 0 && folder.names().contains("journal") {
            std::fs::write(folder.0.path().join(format!("{name}.minpush-scratch")), "{").unwrap();
        }
        let run = folder.run(&command);
        let case = format!("{form} after {kills} kills: {}", run.err);
        assert_eq!(timeless(&folder.read(name)), timeless(&whole.read(name)), "{case}");
        assert_eq!(folder.names(), whole.names(), "{case}");
    }
}

#[test]
fn a_run_whose_writes_fail_at_random_points_ends_with_the_file_of_an_unbroken_one() {
    let (levels, mut random) = (corridors(60), fastrand::Rng::with_seed(12));
    for form in ["jsonl", "text", "sok"] {
        let (whole, folder) = (Folder::with(&levels), Folder::with(&levels));
        let command = format!("solve levels.sok --time-limit none --output {form} --out results --resume");
        whole.run(&command);
        let mut blocks = 0;
        for _ in 0..3 {
            blocks += random.u8(1..6);
            let run = Run::of(folder.shell(&format!("ulimit -f {blocks}; exec \"$0\" {command}")));
            assert!(run.code == 2 && run.err.contains("too large"), "{form}: {}", run.err);
        }
        assert_eq!(folder.run(&command).code, 0);
        assert_eq!(timeless(&folder.read("results")), timeless(&whole.read("results")), "{form}");
        assert_eq!(folder.names(), whole.names());
    }
}

#[test]
fn a_kill_keeps_the_best_solution_in_hand_and_the_levels_behind_it() {
    for (output, next_run) in [("jsonl", " --resume"), ("jsonl", ""), ("text", ""), ("text", " --resume")] {
        let folder = Folder::with(&(slow() + &corridors(3)));
        let mut child = folder.start(&format!("{FOR_EVER} --output {output} --out results"));
        for text in ["\"level\":4", "\"status\":\"solved\""] {
            folder.await_text(&mut child, "results.minpush-journal", text);
        }
        signal(child, "KILL");
        let journal = folder.read("results.minpush-journal");
        let line = |text| journal.lines().rfind(|line| line.contains(text)).unwrap();
        folder.run(&format!(
            "solve levels.sok --minimize moves --work-limit 1 --output {output} --out results{next_run}"
        ));
        let results = folder.read("results");
        assert!(results.contains(&column(line("solved"), "solution")), "{results}");
        assert!(output == "text" || results.contains(line("\"level\":4")));
        assert_eq!(folder.names(), "levels.sok results");
    }
}

#[test]
fn results_that_the_next_run_cannot_use_are_set_aside() {
    for flags in ["--minimize pushes --work-limit 1", "--minimize moves --level 2"] {
        let folder = Folder::with(&(corridors(3) + &slow()));
        folder.write("results", "old");
        let mut child = folder.start(&format!("{FOR_EVER} --output jsonl --out results"));
        folder.await_text(&mut child, "results.minpush-part", "\"level\":3");
        signal(child, "KILL");
        assert!(
            folder
                .run(&format!("solve levels.sok --out results {flags}"))
                .err
                .contains("results.minpush-saved-1")
        );
        assert!(column(&folder.read("results.minpush-saved-1"), "level").starts_with("1 2 3"));
        assert_eq!(folder.read("results.minpush-saved-2"), "old");
    }
}
