use std::io::{BufRead, BufReader};

use crate::{Folder, Run, column};

const SMALL: &str = "generate --size 8x7 --boxes 2";

#[test]
fn the_examples_in_the_docs_give_what_they_show() {
    let sessions = include_str!("../../docs/generate.md").split("```console\n").skip(1);
    let examples = sessions.flat_map(|text| text.split("```").next().unwrap().split("$ minpush ").skip(1));
    let (folder, mut count) = (Folder::with(""), 0);
    for (command, shown) in examples.map(|example| example.split_once('\n').unwrap()) {
        let (args, file) = command.split_once(" > ").unwrap_or((command, ""));
        let run = folder.run(args);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{command}");
        match file {
            "" => assert_eq!(run.out.trim_end(), shown.trim_end(), "{command}"),
            _ => folder.write(file, &run.out),
        }
        count += 1;
    }
    assert!(count >= 3);
}

#[test]
fn every_format_reads_back_with_the_same_labels() {
    let labelled = Run::piped(&format!("{SMALL} --count 20 --moves -30 --to jsonl"), "").out;
    let sok = Run::piped(&format!("{SMALL} --count 20 --moves -30"), "").out;
    for text in [&labelled, &sok] {
        assert_eq!(column(&Run::piped("convert --to jsonl", text).out, "board"), column(&labelled, "board"));
        assert_eq!(
            column(&Run::piped("solve --output jsonl", text).out, "pushes"),
            column(&labelled, "least_pushes")
        );
    }
    assert_eq!(
        column(&Run::piped("verify --output jsonl", &sok).out, "moves"),
        column(&labelled, "least_moves")
    );

    let answers =
        column(&Run::piped("generate --tricky --count 10 --size 9x8 --to jsonl", "").out, "least_pushes");
    for (format, start) in [("hdu", "10\n6 7\n"), ("leetcode", "[[")] {
        let cases = Run::piped(&format!("generate --tricky --count 10 --size 7x6 --to {format}"), "").out;
        assert!(cases.starts_with(start), "{cases}");
        let counts = Run::piped("solve --output count", &cases).out;
        assert_eq!(counts.trim().replace('\n', " "), answers.replace("null", "-1"));
    }
}

#[test]
fn shards_divide_the_count_and_exclusion_skips_levels() {
    let ids = |flags: &str, input: &str| {
        column(&Run::piped(&format!("{SMALL} --to jsonl {flags}"), input).out, "id")
    };
    let shards = [1, 2, 3].map(|shard| ids(&format!("--count 7 --shard {shard}/3"), "").split(' ').count());
    assert_eq!(shards, [3, 2, 2]);
    let first = Run::piped(&format!("{SMALL} --count 4"), "").out;
    let titles = column(&Run::piped("convert --to jsonl", &first.repeat(2)).out, "title");
    assert_eq!(titles, format!("{0} {0}", ids("--count 4", "")), "joined files keep their titles");
    let later = ids("--count 3 --exclude - --threads 3", &first);
    assert_eq!(format!("{} {later}", ids("--count 4", "")), ids("--count 7 --threads 1", ""));
}

#[test]
fn boxoban_is_a_numbered_line_and_full_rows_for_each_level() {
    let text = Run::piped("generate --count 3 --boxes 2 --to boxoban", "").out;
    let levels: Vec<Vec<&str>> = text.split(';').skip(1).map(|level| level.lines().collect()).collect();
    assert_eq!(levels.iter().map(|lines| lines[0]).collect::<String>(), " 0 1 2");
    for lines in levels {
        assert_eq!((lines.len(), lines[11]), (12, ""));
        assert!(lines[1..11].iter().all(|row| row.len() == 10 && row.starts_with('#') && row.ends_with('#')));
    }
    let labels = Run::piped("generate --count 3 --boxes 2 --to jsonl", "").out;
    assert_eq!(column(&Run::piped("convert --to jsonl", &text).out, "board"), column(&labels, "board"));
}

#[test]
fn cases_outside_a_judges_limits_get_a_warning() {
    let warning = |args: &str, input: &str| {
        let run = Run::piped(args, input);
        assert_eq!(run.code, 0, "{}", run.err);
        run.err
    };
    assert_eq!(warning("generate --to hdu --count 20 --size 2-7x2-7 --style open", ""), "");
    assert!(warning("generate --to hdu --count 21", "").contains("at most 20"));
    assert!(
        warning("generate --to hdu --count 2 --size 8x7", "")
            .contains("2 cases is outside the limits of HDU")
    );
    assert!(warning("generate --to leetcode --size 21x3", "").contains("1 to 20 rows and columns"));
    assert!(
        warning("convert --to hdu", "########\n#@$   .#\n########\n").contains("2 to 7 rows and columns")
    );
}

#[test]
fn warnings_about_an_excluded_file_are_shown() {
    let run = Run::piped(&format!("{SMALL} --exclude -"), "#####\n#@$.#\n#   #\n## ##\n");
    assert!(run.code == 0 && run.err.contains("warning on level 1"), "{}", run.err);
}

#[test]
fn each_level_of_a_file_is_edited_or_reported() {
    let run =
        Folder::with(crate::MIXED).run("generate --from levels.sok --pushes 1 --to jsonl --work-limit 20M");
    assert!(run.code == 2 && run.err.contains("level 3 is invalid"), "{}", run.err);
    assert_eq!([column(&run.out, "level"), column(&run.out, "least_pushes")], ["1 2 4", "1 1 1"]);
    assert!(column(&run.out, "changes").starts_with("[] [{"), "{}", run.out);
    let run =
        Folder::with(crate::MIXED).run("generate --from levels.sok --level 1 --pushes 50 --work-limit 1M");
    assert!(run.code == 1 && run.err.contains("level 1: made 0 of 1 level"), "{}", run.err);
}

#[test]
fn giving_up_keeps_the_levels_so_far() {
    let run = Run::piped("generate --count 100 --size 5x1 --to hdu --work-limit 5M", "");
    assert!(run.code == 1 && run.err.contains("of 100 levels, then no new level"), "{}", run.err);
    let solved = Run::piped("solve --output count", &run.out);
    assert_eq!((solved.code, solved.err.as_str()), (0, ""));
    let run = Run::piped(&format!("{SMALL} --moves 500- --work-limit 5M"), "");
    assert!(run.code == 1 && run.out.is_empty() && run.err.contains("the highest seen was"), "{}", run.err);
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let folder = Folder::with(crate::MIXED);
    for (flags, cause) in [
        ("--size 10by10", "such as 10x10"),
        ("--size 1000x1000", "past the limit"),
        ("--boxes 100", "from 1 to 32"),
        ("--moves -", "such as 20-30"),
        ("--pushes 30-20", "is empty"),
        ("--tricky --boxes 2", "one box"),
        ("--to hdu --boxes 2", "only one box"),
        ("--size 9-7x7", "is empty"),
        ("--from levels.sok", "give the band"),
        ("--from levels.sok --pushes 3 --boxes 2", "cannot be used with"),
        ("--from levels.sok --pushes 3 --to hdu", "only sok and jsonl"),
        ("--level 2", "--from"),
        ("--shard 3/2", "K from 1 to N"),
        ("--exclude missing.sok", "missing.sok"),
        ("--exclude levels.sok", "level 3 is invalid"),
    ] {
        let run = folder.run(&format!("generate {flags}"));
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{flags}: {}", run.err);
    }
}

#[test]
fn levels_stream_until_the_reader_goes() {
    let folder = Folder::with("");
    let mut child = folder.start("generate --count 1000000000 --to jsonl");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(column(&first, "id").len(), 16);
    let run = Run::of(child);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_whole_lines() {
    let folder = Folder::with("");
    let mut child = folder.shell("exec \"$0\" generate --count 1000000000 --to jsonl > made.jsonl");
    folder.await_text(&mut child, "made.jsonl", "\n");
    assert_eq!(crate::signal(child, "INT").code, 130);
    let made = folder.read("made.jsonl");
    assert!(made.ends_with("}\n") && !column(&made, "least_moves").contains("null"));
}
