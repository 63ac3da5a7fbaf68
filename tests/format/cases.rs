//! The judges' cases, however they are spaced and however they arrive.

use std::io;

use fastrand::Rng;
use minpush::format::{Format, Reader};
use minpush::{Cell, Level};

type Read = Result<Level, (u64, String)>;

fn sniff(text: &[u8]) -> Option<Format> {
    let mut reader = Reader::new(text);
    reader.next();
    Some(reader.format()).filter(|format| [Format::Hdu, Format::Poj, Format::LeetCode].contains(format))
}

/// Gives so many bytes at a time.
struct Pieces<'a>(&'a [u8], usize);

impl io::Read for Pieces<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut into[..self.1])
    }
}

/// Reads in pieces of several sizes, which must agree.
fn read(judge: Format, text: &str) -> Vec<Read> {
    let through = |size| -> Vec<Read> {
        let cases = Reader::with_format(Pieces(text.as_bytes(), size), judge).map(Result::unwrap);
        cases.map(|case| case.level.map_err(|problem| (problem.line, problem.cause))).collect()
    };
    let whole = through(1 << 15);
    for size in [1, 9, 37, 150] {
        assert_eq!(through(size), whole, "{text}");
    }
    whole
}

fn assert_reads(judge: Format, text: &str, levels: &[Level]) {
    assert_eq!(sniff(text.as_bytes()), Some(judge), "{text}");
    assert_eq!(read(judge, text), levels.iter().cloned().map(Ok).collect::<Vec<_>>(), "{text}");
}

/// For each case, the line of its fault, or 0 if it is sound.
fn faults(judge: Format, text: &str) -> Vec<u64> {
    read(judge, text).into_iter().map(|case| case.map_or_else(|(line, _)| line, |_| 0)).collect()
}

/// Levels whose pieces share no cell, since the judges cannot write that.
fn random_levels(random: &mut Rng, count: usize) -> Vec<Level> {
    let levels = std::iter::repeat_with(|| {
        let (width, height) = (1 + random.usize(..90), 3 + random.usize(..4));
        let walls: Vec<bool> = (0..width * height).map(|_| random.usize(..4) == 0).collect();
        let [start, goal, player] =
            [(); 3].map(|()| Cell::new(random.usize(..height), random.usize(..width)));
        let is_wall = |cell: Cell| walls[cell.row * width + cell.column];
        Level::new(width, height, is_wall, [start], [goal], player)
            .ok()
            .filter(|_| ![start, player].contains(&goal))
    });
    levels.flatten().take(count).collect()
}

fn rows(level: &Level, symbols: &str) -> Vec<Vec<String>> {
    let symbol = |symbol| " #$.@".find(symbol).map(|index| symbols[index..=index].to_string()).unwrap();
    level.to_string().lines().map(|row| row.chars().map(symbol).collect()).collect()
}

#[test]
fn hdu_round_trips_with_any_white_space() {
    let mut random = Rng::with_seed(1);
    for round in 0..60 {
        let levels = random_levels(&mut random, 4);
        let line_end = ["\n", "\r\n", " \n", "\r", "\n\n"][round % 5];
        let mut text = format!("4{line_end}");
        for level in &levels {
            text += &format!("{} {}{line_end}", level.height(), level.width());
            rows(level, "01234").iter().for_each(|row| text += &(row.join(" ") + line_end));
        }
        assert_reads(Format::Hdu, &text, &levels);
        assert_reads(Format::Hdu, text.trim_end(), &levels);
        let mut space = || [" ", " ", "\n", "\t", "  ", "\r\n", "\u{a0}", "\u{3000}"][random.usize(..8)];
        let loose: String = text.split_whitespace().flat_map(|number| [number, space()]).collect();
        assert_reads(Format::Hdu, &loose, &levels);
    }
}

#[test]
fn hdu_never_misreads_a_case_with_a_number_added_or_dropped() {
    let lines = ["3", "3 3", "0 0 1", "4 2 3", "1 0 0", "3 3", "1 0 0", "3 2 4", "0 0 1", "1 3", "4 2 3"];
    let sound = read(Format::Hdu, &lines.join("\n"));
    for (index, line) in lines.iter().enumerate().skip(1) {
        for changed in [format!("{line} 0"), format!("1 {line}"), line[2..].into(), String::new()] {
            let mut lines = lines;
            lines[index] = &changed;
            let cases = read(Format::Hdu, &lines.join("\n"));
            assert!(cases.iter().any(Result::is_err), "{lines:?}");
            assert!(
                cases.iter().zip(&sound).all(|(case, sound)| case.is_err() || case == sound),
                "{lines:?}"
            );
        }
    }
}

#[test]
fn hdu_faults_name_their_line() {
    assert_eq!(faults(Format::Hdu, "3\n2 3\n4 2 3\n0 7 0\n1 3\n4 0 3\n1 3\n4 2 3\n"), [4, 5, 0]);
    assert_eq!(faults(Format::Hdu, "2\r\n2 3\r\n4 2 3\r\n0 x 0\r\n1 3\r\n4 2 3\r\n"), [4, 0]);
    assert_eq!(faults(Format::Hdu, "2\n1 3\n4 2 3\n"), [0, 3]);
    assert_eq!(faults(Format::Hdu, "1\n1 3\n4 2 3\n1 3\n4 2 3\n"), [0, 4]);
    assert_eq!(faults(Format::Hdu, "1\n99999999999999999999999 99999\n4 2 3\n"), [2]);
    assert_eq!(faults(Format::Hdu, "Sample Input\n```\n1\n1 3\n4 2 3\n```\nSample Output\n1\n"), [0]);
}

#[test]
fn poj_and_leetcode_round_trip() {
    let mut random = Rng::with_seed(2);
    for _ in 0..30 {
        let levels = random_levels(&mut random, 3);
        let write = |write: &dyn Fn(&Level, Vec<Vec<String>>) -> String| -> String {
            levels.iter().map(|level| write(level, rows(level, ".#BTS"))).collect()
        };
        let bare = |rows: Vec<Vec<String>>| rows.iter().map(|row| row.concat() + "\n").collect::<String>();
        let poj = write(&|level, rows| format!("{} {}\n{}", level.height(), level.width(), bare(rows)));
        assert_reads(Format::Poj, &poj, &levels);
        assert_reads(Format::Poj, &(poj + "0 0\n").replace('\n', "\r\n"), &levels);
        assert_reads(Format::LeetCode, &write(&|_, rows| bare(rows) + "\n"), &levels);
        assert_reads(Format::LeetCode, &write(&|_, rows| format!("{rows:?}\n")), &levels);
        assert_reads(Format::LeetCode, &format!("[{}]", write(&|_, rows| format!("{rows:#?},"))), &levels);
    }
}

#[test]
fn poj_goes_on_after_a_miscounted_case() {
    let text = "2 3\nSBT\n1 3\nSBT\n1 4\nSBT\n0 3\nSBT\n1 3\nS?T\n1 3\nSBT\n0 0\n1 3\nSBT\n";
    assert_eq!(faults(Format::Poj, text), [1, 0, 6, 7, 10, 0, 14]);
}

#[test]
fn leetcode_grids_are_found_in_what_people_paste() {
    let level = ["#@$.\n##  ".parse().unwrap()];
    for text in [
        r##"[["#","S","B","T"],["#","#",".","."]]"##,
        "Example 1:\nInput: grid = [['#','S','B','T'],\n\u{a0} ['#','#','.','.']]\nOutput: 1\nIt's one push.",
        "grid = [\n  '#SBT',  # the player's row\n  '##..',\n]\nprint(Solution().minPushBox(grid))",
        "grid = [list('#SBT'), list('##..')]\nif (grid[0][0] == '#'): print('done')",
        "char[][] grid = new char[][] {\n new char[] {'#','S','B','T'}, // it's row 0\n {'#','#','.','.'}};",
        "char[][] grid = {\"#SBT\".toCharArray(), \"##..\".toCharArray()};",
        "a = {\"name\": \"a\", \"n\": 2, \"grid\": [\"#SBT\", \"##..\"], \"note\": \"x\"}",
        "[[“#”,“S”,“B”,“T”],[“#”,“#”,“.”,“.”]]",
        "\u{feff}Try this:\r```\r  #SBT\r  ##..\r```\r",
        "> # S B T\n> # # . .\n",
    ] {
        assert_reads(Format::LeetCode, text, &level);
    }
}

#[test]
fn damaged_leetcode_grids_are_faults() {
    for (text, line) in [
        ("#SBT\n##.\n", 2),
        ("#SBT\nxx#x\n#SBT\n", 2),
        ("xx#x\n#SBT\n", 1),
        ("#SBT\nXXXX\n", 2),
        ("#S BT\n#. .#\n", 1),
        ("[['#','S','B','T'],\n['#','#','.']]", 2),
        ("[['#','S','B','T'],\n['#','#','..']]", 2),
        ("[['#','S','B','T'],\n['#','#','.','.']", 1),
        ("['#SBT',\n'##x.']", 2),
        ("['xxx.',\n'#SBT']", 2),
    ] {
        assert_eq!(sniff(text.as_bytes()), Some(Format::LeetCode), "{text}");
        assert_eq!(faults(Format::LeetCode, text), [line], "{text}");
    }
}

#[test]
fn other_formats_are_not_taken_for_a_judge() {
    for text in [
        "",
        "1\n\n#####\n#@$.#\n#####\n",
        "1 2\n#####\n#@$.#\n#####\nSBT\n",
        "1\n5#|#@$.#|5#\n",
        "TEST.\n#####\n#pbB#\n#####\n",
        "#####\n#SX_#\n#####\n",
        "{\"title\": \"Hall\", \"board\": [\"#####\", \"#@$.#\", \"#####\"]}",
        "Level ('a')\n#####\n#-p-#\n",
    ] {
        assert_eq!(sniff(text.as_bytes()), None, "{text}");
    }
}

#[test]
fn a_large_grid_is_told_by_a_head_without_pieces() {
    let (wall, row) = ("#".repeat(3000), "#..".repeat(1000));
    let cells: Vec<char> = row.chars().collect();
    for (text, judge) in [
        (format!("{wall}\n{row}\n{row}\n{row}"), Some(Format::LeetCode)),
        (format!("{:?}", [&wall, &row, &row, &row]), Some(Format::LeetCode)),
        (format!("{:?}", [&cells; 2]), Some(Format::LeetCode)),
        (format!("900 3000\n{wall}\n{row}\n{row}\n{row}"), Some(Format::Poj)),
        (format!("{wall}\n{}", (row.replace('.', " ") + "\n").repeat(3)), None),
    ] {
        (11_000..11_005).for_each(|cut| assert_eq!(sniff(&text.as_bytes()[..cut]), judge));
    }
}
