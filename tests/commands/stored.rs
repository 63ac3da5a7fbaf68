//! Files that earlier releases wrote.

use crate::{Folder, column};

const LEVELS: &str = include_str!("../data/version-1/levels.sok");

#[test]
fn an_interrupted_run_resumes() {
    let (folder, before) = (Folder::with(LEVELS), include_str!("../data/version-1/interrupted.jsonl"));
    folder.write("results", before);
    folder.run("solve levels.sok --out results --resume --minimize moves --time-limit 0");
    let after = folder.read("results");
    assert_eq!(column(&after, "solution"), column(before, "solution"));
    assert_eq!(
        before.lines().map(|line| after.contains(line)).collect::<Vec<_>>(),
        [true, false, true, true, true]
    );
}

#[test]
fn a_run_whose_solutions_do_not_fit_is_refused() {
    let folder = Folder::with(&LEVELS.replace("#@$.#", "#.$@#"));
    folder.write("results", include_str!("../data/version-1/interrupted.jsonl"));
    assert!(folder.run("solve levels.sok --out results --resume").err.contains("level 1 of levels.sok"));
}

#[test]
fn sok_and_slc_files_open_whole() {
    let folder = Folder::with(LEVELS);
    folder.write("solved.sok", include_str!("../data/version-1/solved.sok"));
    folder.write("levels.slc", include_str!("../data/version-1/levels.slc"));
    let read = |name, key| column(&folder.run(&format!("convert {name} --to jsonl")).out, key);
    assert_eq!(read("solved.sok", "title"), "One Slow Stuck Broken Two null null null");
    assert_eq!(read("levels.slc", "title"), "One Slow Stuck Broken Two");
    assert_eq!(read("levels.slc", "board"), read("levels.sok", "board"));
    assert_eq!(column(&folder.run("verify solved.sok --output jsonl").out, "pushes"), "1 36 null 2 5 4");
    assert!(folder.run("convert solved.sok --to sok").out.contains("Author: Ann"));
}

#[test]
fn the_first_journals_resume() {
    let journal = include_str!("../data/release-0.1/results.minpush-journal");
    for form in ["jsonl", "text"] {
        let folder = Folder::with(LEVELS);
        folder
            .write("results", if form == "jsonl" { include_str!("../data/release-0.1/results") } else { "" });
        folder.write("results.minpush-journal", journal);
        folder.run(&format!(
            "solve levels.sok --out results --resume --minimize moves --work-limit 1 --output {form}"
        ));
        let (after, cancelled) =
            (folder.read("results"), journal.lines().rfind(|it| it.contains("cancelled")).unwrap());
        assert!(after.contains(&column(cancelled, "solution")) && !after.contains("cancelled"), "{after}");
        assert!(
            form == "text" || journal.lines().all(|line| !line.contains("optimal") || after.contains(line))
        );
        assert_eq!(folder.names(), "levels.sok results");
    }
}
