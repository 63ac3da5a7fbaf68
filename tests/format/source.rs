//! Boards in source code.

use crate::{CORRIDOR, ROOM, each_line, level, levels, problems, read};

#[test]
fn every_board_of_a_program_is_read() {
    let forms: [&dyn Fn(&str) -> String; 12] = [
        &|board| format!("const a = `{}`;", board.trim_end()),
        &|board| format!("a = \"\"\"\\\n{}\"\"\"", board.trim_end()),
        &|board| format!("load('''{}''')", board.trim_end()),
        &|board| format!("let a = r#\"{}\"#;", board.trim_end()),
        &|board| format!("auto a = R\"({})\";", board.trim_end()),
        &|board| format!("<pre>{}</pre>", board.trim_end()),
        &|board| format!("char *a = \"{}\";", board.trim_end().replace('\n', "\\n\\\n")),
        &|board| format!("  {board:?},"),
        &|board| board.replace('\n', "\\n"),
        &|board| format!("  {{ title: 'It', rows: {:?} }},", board.lines().collect::<Vec<_>>()),
        &|board| format!("[{}],", each_line(board, |row| format!("'{row}',")).trim_end()),
        &|board| format!("- rows:\n{}", each_line(board, |row| format!("  - \"{row}\"  # a row"))),
    ];
    for first in forms {
        for second in forms {
            let text = format!("{}\n{}\n", first(CORRIDOR), second(ROOM));
            assert_eq!(levels(&text), [level(CORRIDOR), level(ROOM)], "{text}");
        }
    }
}

#[test]
fn code_and_prose_with_board_symbols_are_no_board() {
    let lines = [
        "SYMBOLS = ['#', '@', '$', '.']",
        "if cell in ('#', '$', '*'):",
        "The \"###\" is a wall, and it's \"#@$\" that pushes.",
        "#, @, $, .",
        "print('#####')",
    ];
    for line in lines {
        let entries = read(format!("{CORRIDOR}\n{line}\nmore\n"));
        assert!(entries.len() == 1 && entries[0].notes[0] == line, "{line}");
    }
}

#[test]
fn a_damaged_row_in_quotes_makes_its_level_invalid() {
    for text in [
        "a = [\n'#x###',\n'#@$.#',\n'#####']",
        "a = ['#####', '#@$.#', 'xxxxx']",
        "a = `#####\n#@$.#\n##x##`",
    ] {
        assert!(
            matches!(&problems(text)[..], [cause] if cause.contains("'x'") || cause.contains('`')),
            "{text}"
        );
    }
}

#[test]
fn a_literal_is_unescaped() {
    for text in [
        r"a = ['#####', '#@\$.#', '#####']",
        r"a = ['#####', '#\x40\u0024\u{2e}\043', '#####']",
        "a = '''\n#####\n#@\\$.#\n#####\n''';",
        r"a = '#####\r\n#@$.#\r\n#####'",
        r"a = '###' + '##\n#@' + '$.#' + '\n' + '#####'",
        "a = \"###\\\n##\\n#@$.#\\n\\\n#####\";",
        "a = \"\\\n    #####\\n\\\n    #@$.#\\n\\\n    #####\";",
        "const A: &str = \"#####\\n\\\n    #@$.#\\n\\\n    #####\";",
    ] {
        assert_eq!(levels(text), [level(CORRIDOR)], "{text}");
    }
}

#[test]
fn a_literal_that_takes_its_language_to_read_is_refused() {
    for (text, cause) in [
        ("let a = \"#####\\n\\\n    #@$.#\\n\\\n    #####\";", "Rust drops"),
        ("a = ['#' * 5, '#@$.#', '#' * 5]", "computes"),
        ("a = [\n'######',\n'#@$' + ' ' + '.#',\n'######']", "computes"),
        (r"a = ['#####', '#@$\q.#', '#####']", "not a board symbol"),
    ] {
        assert!(
            matches!(&problems(text)[..], [found] if found.contains(cause)),
            "{text}{:?}",
            problems(text)
        );
    }
}
