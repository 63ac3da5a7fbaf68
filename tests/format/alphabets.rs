//! Every alphabet, in every layout.

use minpush::format::{Format, ReadError, Reader, Symbols};

use crate::{CORRIDOR, ROOM, each_line, level, levels, no_level, problems, read, read_with, titles};

const HALL: &str = "#######\n#+$ . #\n# *$  #\n#######\n";
const DETECTED: [&str; 4] = ["# .$*@+", "#-.$*@+", "#_OX√PS", "+-X@$*%"];
const NAMED: [&str; 5] = ["W gcCmM", "1032546", "=·o□■>v", "🧱⬜🎯📦✅🧍🙂", "X .*&@%"];

/// The cells of each row of a board in XSB, in an alphabet.
fn cells(board: &str, symbols: &str) -> Vec<Vec<String>> {
    let symbol = |xsb| symbols.chars().nth("# .$*@+".find(xsb).unwrap()).unwrap().to_string();
    board.lines().map(|row| row.chars().map(symbol).collect()).collect()
}

fn layouts(board: &str, symbols: &str) -> Vec<String> {
    let rows = cells(board, symbols);
    let lines = |start: &str, gap: &str, end: &str| -> String {
        rows.iter().map(|row| format!("{start}{}{end}\n", row.join(gap))).collect()
    };
    let joined: Vec<String> = rows.iter().map(|row| row.concat()).collect();
    let mut layouts = vec![
        lines("", "", ""),
        lines("", " ", ""),
        lines(" ", "  ", " "),
        lines("", "\t", ""),
        lines("", " ", "\n"),
        lines("    ", " ", ""),
        lines("", ",", ""),
        lines("| ", " | ", " |").replacen('\n', "\n|---|:---:|\n", 1),
        lines("['", "', '", "']"),
        format!("grid = [\n{}]", lines("  [\"", "\", \"", "\"],")),
        format!("level = {joined:?}"),
        format!("text = {:?};", joined.join("\n")),
        format!("{joined:?}"),
        serde_json::to_string_pretty(&rows).unwrap(),
        format!("{{\"state\": {:?}}}", format!("Your board:\n{}Your move?", lines("", " ", ""))),
    ];
    if !symbols.contains('>') {
        let mark = if symbols.contains('%') { "//" } else { "%" };
        layouts.extend([lines(";; ", "", ""), lines(mark, "", ""), lines("  // ", " ", "")]);
    }
    if !symbols.contains(' ') {
        layouts.push(lines(" ", "  ", " ").trim().to_owned());
    }
    layouts
}

#[test]
fn every_alphabet_is_read_in_every_layout() {
    for symbols in DETECTED.into_iter().chain(NAMED) {
        for text in layouts(HALL, symbols) {
            let named = read_with(symbols, &text);
            assert!(named.len() == 1 && named[0].level == Ok(level(HALL)), "{text}\n{named:?}");
            if DETECTED.contains(&symbols) {
                assert_eq!(levels(&text), [level(HALL)], "{text}");
            }
        }
    }
}

#[test]
fn a_ragged_outline_keeps_its_shape_when_spaced() {
    let spaced = each_line(ROOM, |row| row.chars().flat_map(|cell| [cell, ' ']).collect());
    assert_eq!(levels(&spaced), [level(ROOM)]);
    assert_eq!(levels("  ####\n###__#\n#OX_P#\n#_√__#\n######\n"), [level(ROOM)]);
}

#[test]
fn spaces_that_may_be_floor_or_not_are_never_guessed_silently() {
    let entries = read("@ $ .\n");
    assert!(entries[0].level == Ok(level("@ $ .")) && entries[0].warnings[0].cause.contains("read as floor"));
    for text in ["# # # # # #\n# P X   O #\n# # # # # #\n", "#######\n#P X_O#\n#######\n"] {
        let cause = read_with("#_OX√PS", text).remove(0).level.unwrap_err().cause;
        assert!(cause.starts_with("spaces stand between some cells"), "{text}");
    }
    assert!(read_with("#.E0#S#", "...\nS0.E\n....\n")[0].level.is_err());
}

#[test]
fn an_emoji_is_one_symbol_with_or_without_its_selector() {
    let text = "⬛️⬛⬛️⬛⬛️⬛\n⬛🧍🏽‍♂️📦▫️1️⃣⬛️\n⬛⬛⬛⬛⬛⬛\n";
    for symbols in ["⬛▫1️⃣📦✅🧍🏽‍♂️🙂", "⬛️▫️1⃣📦✅🧍🏽‍♂🙂"]
    {
        assert_eq!(read_with(symbols, text)[0].level, Ok(level("######\n#@$ .#\n######")));
    }
}

#[test]
fn symbols_are_checked() {
    for (text, cause) in [("#_OX", "has 4 symbols"), ("#_OXXOO", "for the player"), (" _OX√PS", "the floor")]
    {
        assert!(text.parse::<Symbols>().unwrap_err().contains(cause), "{text}");
    }
    assert_eq!("#.E0#S#".parse::<Symbols>().unwrap().to_string(), "#.E0#S#");
    let cause = read_with("#_OX√PS", "#####\n#P$O#\n#####\n").remove(0).level.unwrap_err().cause;
    assert!(cause.starts_with("'$' in column 3"), "{cause}");
}

#[test]
fn the_sizes_and_counts_of_a_contest_are_no_rows() {
    let cases = [
        ("#.E0#S#", "2\n2 3\n...\nS0E\n1 4\nS0.E\n0 0\n"),
        ("1032141", "2\n2 3\n0 0 0\n4 2 3\n1 4\n4203\n0 0\n"),
        ("1032141", "a = [[0, 0, 0],\n     [4, 2, 3]]\nb = np.array([[4 2 0 3]])\n"),
    ];
    for (symbols, text) in cases {
        let found: Vec<_> = read_with(symbols, text).into_iter().map(|entry| entry.level).collect();
        assert_eq!(found, [Ok(level("   \n@$.")), Ok(level("@$ ."))], "{text}");
    }
}

#[test]
fn a_likely_alphabet_is_named() {
    let cases = [
        ("######\n#@* .#\n######\n", "'# .*#@+'"),
        ("######\n#PB .#\n######\n", "'# .B*P+'"),
        ("######\n#@$.*#\n#....#\n######\n", "'#.*$#@+'"),
        ("######\n#@$ *#\n######\n", "'# *$#@+'"),
        ("######\n#    #\n#PB G#\n######\n", "'# GB*P+'"),
        ("######\n#    #\n#AO x#\n######\n", "6 other alphabets fit"),
    ];
    for (text, advice) in cases {
        let entry = read(text).remove(0);
        let said = entry.level.err().or(entry.warnings.first().cloned()).unwrap().cause;
        assert!(said.contains(advice), "{text}{said}");
    }
    for text in ["#####\n#Pb #\n#####\n", "#######\n#@$ ..#\n#######\n", "########\n#@$ *..#\n########\n"] {
        assert_eq!(read(text)[0].warnings, [], "{text}");
    }
}

#[test]
fn a_board_in_another_alphabet_is_not_passed_over_in_silence() {
    for other in ["XXXXXX\nX@* .X\nXXXXXX\n", "#####\n#AOG#\n#####\n", "🧱🧱🧱🧱🧱\n🧱🧍📦🎯🧱\n🧱🧱🧱🧱🧱\n"]
    {
        let entries = read(format!("{CORRIDOR}\n{other}\n{CORRIDOR}"));
        assert!(entries.len() == 2 && entries[0].warnings[0].cause.contains("--symbols"), "{other}");
    }
}

#[test]
fn boards_in_comments_are_read_where_there_is_no_other() {
    let commented = |mark: &str, board: &str| each_line(board, |row| format!("{mark}{row}"));
    let asp = format!("% Hall\n%\n{}player(p).\nstone(s).\n", commented("% ", ROOM));
    assert_eq!((levels(&asp), titles(&asp)), (vec![level(ROOM)], vec!["Hall".to_owned()]));
    for (board, expected) in [(" @$.\n", " @$."), ("1\n1 3\n4 2 3\n", "@$."), ("#SBT\n....\n", "#@$.\n    ")]
    {
        assert_eq!(levels(commented("// ", board)), [level(expected)], "{board}");
    }
    let mixed = format!("{CORRIDOR}\n{}", commented("; ", ROOM));
    assert!(
        levels(&mixed) == [level(CORRIDOR)]
            && read(&mixed)[0].warnings[0].cause.contains("--format comments")
    );
    assert_eq!(Reader::with_format(mixed.as_bytes(), Format::Comments).count(), 2);
    for text in
        [";; by hand\n(define (problem p)\n  (:objects pos-1-1))\n", "% 1\nplayer(p).\nat(p,pos_1_1).\n"]
    {
        assert!(no_level(text).contains("in the comments of this PDDL or ASP instance, but they hold none"));
    }
}

#[test]
fn no_level_in_the_named_format_suggests_the_right_one() {
    let cases = [
        ("1\n1 3\n4 2 3\n", Format::Sok, "--format hdu"),
        (CORRIDOR, Format::Slc, "--format sok"),
        ("#PXO#\n", Format::Maze, "--format ragen"),
        (";; #@$.#\n", Format::Sok, "--format comments"),
        ("11111\n14231\n11111\n", Format::Auto, "--symbols"),
        ("1 1 1 1 1\n1 4 2 3 1\n1 1 1 1 1\n", Format::Auto, "--symbols"),
        ("{\"room\": [[1, 4, 2, 3]]}", Format::Auto, "--symbols"),
    ];
    for (text, format, advice) in cases {
        let result = Reader::with_format(text.as_bytes(), format).next().unwrap();
        assert!(matches!(result, Err(ReadError::NoLevel(said)) if said.contains(advice)), "{text}{result:?}");
    }
    assert!(problems("1\n1 3\n4 2 7\n")[0].contains("--symbols"));
}
