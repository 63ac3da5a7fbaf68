//! The examples in the help and the manual page.

/// A line to type after `minpush` and what it does.
const EXAMPLES: &[(&str, &str)] = &[
    ("solve levels.sok", "Find the fewest pushes for every level"),
    ("solve levels.sok --level 3 --minimize moves --time-limit 2m", "Find the fewest moves for one level"),
    (
        "solve levels.sok --output jsonl --out results.jsonl --resume",
        "Label a collection, in a run that can be resumed",
    ),
    (
        "solve levels.sok --out results.jsonl --resume --retry --time-limit 10m",
        "Give its hard levels more time",
    ),
    ("solve --output count", "Answer an online judge's input from standard input"),
    ("solve levels.sok --level 3 --from 'Up, Left, Left'", "Go on from a position"),
    ("solve levels.sok --minimize none --require solvable", "Fail unless every level has a solution"),
    ("solve grids.txt --symbols '#.E0#S#'", "Read boards in another alphabet"),
    ("verify levels.sok --level 3 --solution ullDDrR", "Check a solution"),
    ("verify levels.sok", "Check the solutions stored in a file"),
    ("optimize levels.sok --output sok --out shorter.sok", "Shorten the solutions stored in a file"),
    ("optimize mine.sok --solutions other.sok --output sok", "Take in the solutions of another file"),
    ("solve levels.sok --certificates proofs", "Write proofs that anyone can check"),
    ("check proofs", "Check them"),
    ("grade levels.sok --level 3 --solution ullDDrR", "Find where an attempt went wrong"),
    ("grade levels.sok --attempts tries.jsonl --output jsonl", "Grade a model's answers"),
    ("analyze levels.sok --sort moves", "Measure a collection, and find its duplicates"),
    ("analyze levels.sok --level 3", "Mark a level's needless cells, or the boxes to blame"),
    ("convert levels.slc --to sok", "Turn SLC into SOK"),
    ("generate --count 1000 --size 10x10 --boxes 4 --moves 60- --to jsonl", "Make labelled training levels"),
    ("generate --count 20 --size 7x7 --tricky --to hdu", "Make tests that break wrong one-box programs"),
    ("test --judge hdu -- ./a.out", "Find the bug in a program for an online judge"),
    ("test --judge leetcode -- python3 driver.py solution.py", "Test a LeetCode solution through a driver"),
    ("show levels.sok --level 3", "Step through a solution in the terminal"),
    ("show levels.sok --level 3 --solve --out level.svg", "Draw a solution with its pushes numbered"),
    ("show levels.sok --level 3 --out level.gif", "Animate a solution"),
    ("show levels.sok --level 1-20 --out sheet.png", "Draw a contact sheet"),
    ("show proofs/levels-3-5a1e0c77.cert", "Explain a proof"),
    ("serve levels.sok", "Play, edit and solve in a browser"),
    ("completions bash > ~/.local/share/bash-completion/completions/minpush", "Install completions for bash"),
    ("man > ~/.local/share/man/man1/minpush.1", "Install the manual page"),
    ("licenses", "Read the licences"),
];

/// The commands whose first example stands in the help of `minpush` itself.
const MAIN_COMMANDS: [&str; 5] = ["solve", "verify", "test", "show", "serve"];

pub fn examples_of(command: &str) -> impl Iterator<Item = &(&str, &str)> {
    let is_built = cfg!(feature = "serve") || command != "serve";
    EXAMPLES.iter().filter(move |(line, _)| is_built && line.split(' ').next() == Some(command))
}

fn section<'a>(examples: impl Iterator<Item = &'a (&'a str, &'a str)>) -> String {
    let examples = examples.map(|(line, purpose)| format!("\n  {purpose}:\n    minpush {line}"));
    format!("\x1b[1;4mExamples:\x1b[0m{}", examples.collect::<String>())
}

/// The end of a command's help.
pub fn examples(command: &str) -> String {
    section(examples_of(command))
}

pub fn main_examples() -> String {
    section(MAIN_COMMANDS.into_iter().filter_map(|command| examples_of(command).next()))
}
