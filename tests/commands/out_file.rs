use crate::{Folder, MIXED, column, corridors, slow};

#[test]
fn a_sok_file_is_updated_in_place_and_keeps_every_level() {
    let folder = Folder::with(MIXED);
    let before = folder.run("convert levels.sok --to jsonl").out;
    let run = folder.run("solve levels.sok --level 4 --output sok --out ./levels.sok");
    assert_eq!((run.code, run.out.as_str(), run.err.as_str()), (0, "", ""));
    let after = folder.run("convert levels.sok --to jsonl").out;
    assert!(["title", "board"].iter().all(|key| column(&after, key) == column(&before, key)));
    assert!(
        ["#@x.#", "Author: Ann", "Solution 2/2"].iter().all(|text| folder.read("levels.sok").contains(text))
    );
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
fn any_other_overwriting_of_the_input_is_refused() {
    let cases = [
        (MIXED, "text"),
        (MIXED, "jsonl"),
        (MIXED, "jsonl --resume"),
        ("1\n1 3\n4 2 3\n", "sok"),
        ("junk", "sok"),
        ("import sys\n\nLEVEL = \"\"\"\n######\n#@$ .#\n######\n\"\"\"\n\nprint(LEVEL)\n", "sok"),
    ];
    for (text, output) in cases {
        let folder = Folder::with(text);
        assert_eq!(folder.run(&format!("solve levels.sok --out levels.sok --output {output}")).code, 2);
        assert_eq!(
            (folder.read("levels.sok").as_str(), std::fs::read_dir(&folder.0).unwrap().count()),
            (text, 1)
        );
    }
}

#[test]
fn old_results_give_way_only_to_complete_ones() {
    let folder = Folder::with(&corridors(2));
    folder.write("results", "old");
    assert_eq!(folder.run("solve levels.sok missing.sok --output count --out results").code, 2);
    assert_eq!(folder.read("results"), "old");
    assert_eq!(folder.run("solve levels.sok --output count --out results").code, 0);
    assert_eq!(folder.read("results"), "1\n2\n");
}

#[test]
fn every_line_keeps_its_bytes_in_place() {
    let text = "TITLE\n\n######\n#@$ .#\n######\nAuthor:  AUTHOR\n\n#####\n#-$@#\n#.--#\n#####\n\n#####\n#@$.#\n#####";
    let utf16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // A title in GBK above an author in Latin-1.
    let mixed = |text: String| {
        let bytes = text.replace("TITLE", "\u{c3}\u{d4}\u{b9}\u{ac}").replace("AUTHOR", "Ren\u{e9}");
        bytes.chars().map(|symbol| symbol as u8).collect()
    };
    for (encode, end) in [(mixed as fn(String) -> Vec<u8>, "\n"), (mixed, "\r"), (utf16, "\r\n")] {
        let (folder, before) = (Folder::with(""), encode(text.replace('\n', end)));
        let path = folder.0.path().join("levels.sok");
        std::fs::write(&path, &before).unwrap();
        assert_eq!(folder.run("solve levels.sok --output sok --out levels.sok").code, 0);
        let after = std::fs::read(&path).unwrap();
        let mut rest = after.iter();
        assert!(before.iter().all(|byte| rest.any(|other| other == byte)), "{after:?}");
        assert_eq!(column(&folder.run("verify levels.sok --output jsonl").out, "solution"), "RR R");
        folder.run("solve levels.sok --output sok --out levels.sok");
        assert_eq!((std::fs::read(&path).unwrap(), folder.names().as_str()), (after, "levels.sok"));
    }
}

#[test]
fn a_second_run_loses_no_json_line() {
    let folder = Folder::with(&(corridors(2) + &slow()));
    let run = |flags: &str| folder.run(&format!("solve --output jsonl --out results {flags}"));
    run("levels.sok --time-limit none");
    let first = folder.read("results");
    for flags in ["levels.sok --level 2", "levels.sok --work-limit 1"] {
        assert_eq!((run(flags).code, folder.read("results")), (0, first.clone()));
    }
    folder.write("other.sok", &corridors(1));
    assert!(run("other.sok").err.contains("results.minpush-saved-1"));
    assert_eq!(column(&folder.read("results"), "file"), "other.sok");
    assert_eq!(folder.read("results.minpush-saved-1"), first);
}

#[test]
fn other_forms_are_kept_beside_the_file_if_a_second_run_may_say_less() {
    let folder = Folder::with(&corridors(2));
    for (flags, names) in [("", ""), ("", ""), (" --level 2", " results.minpush-saved-1")] {
        folder.run(&format!("solve levels.sok --output count --out results{flags}"));
        assert_eq!(folder.names(), format!("levels.sok results{names}"));
    }
    assert_eq!(["results", "results.minpush-saved-1"].map(|name| folder.read(name)), ["2\n", "1\n2\n"]);
}
