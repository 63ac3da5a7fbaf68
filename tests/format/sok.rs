use minpush::format::{Entry, Moves, ReadError, Reader, SlcWriter, StoredSolution};

use crate::{CORRIDOR, ROOM, each_line, level, levels, problems, read, titles};

#[test]
fn every_spelling_of_a_board_is_the_same_level() {
    let spellings = [
        ROOM.replace(' ', "-"),
        each_line(ROOM, |row| row.replace(' ', "_") + "__"),
        ROOM.replace('@', "p").replace('$', "b").replace('*', "B"),
        "2-4#|3#2-#|#.$-@#|#-*2-#|6#".to_owned(),
        "2 4#|\n###  #\n#.$ @#|#-*--#|\n2(3(#))".to_owned(),
        each_line(ROOM, |row| format!("    {row}   ")),
        each_line(ROOM, |row| format!("\t{row}\t")),
        each_line(ROOM, |row| format!(">{row}")),
        each_line(ROOM, |row| format!("> > {row}")),
        ROOM.replace(' ', "\u{a0}"),
        ROOM.replace(' ', "&nbsp;"),
        ROOM.replace('$', "\u{1b}[1;33m$\u{1b}[m"),
        format!("Try this one (it's easy):\n```text\n{ROOM}```\nThanks... #sokoban\n"),
        format!("level = [{}]", each_line(ROOM, |row| format!("    '{row}',"))),
        each_line(ROOM, |row| format!("+ \"{row}\\n\"")),
        format!("------\n{ROOM}------\n...\n"),
        format!("###########\n# My maps #\n###########\n\n## First\n{ROOM}"),
        format!(":: 3#|#@$.#|3#\n::#####\n\n{ROOM}"),
        format!("{}\u{1a}", ROOM.trim_end()),
    ];
    for text in spellings {
        assert_eq!(levels(&text), [level(ROOM)], "{text}");
        assert_eq!(read(&text)[0].warnings, [], "{text}");
    }
}

#[test]
fn an_empty_row_inside_a_board_is_part_of_it() {
    assert_eq!(levels(format!(" *\n-\n{CORRIDOR}_\n")), [level(&format!(" *\n\n{CORRIDOR}"))]);
}

#[test]
fn titles_go_to_their_own_boards() {
    let layouts = [
        "One\n\n%\nTwo\n\n%",
        "One\n%Two\n%",
        "Collection: Set\nAuthor: Ann\n\n; One\n%\n;Two\n%",
        "%Title: One\n\n%title:Two\n",
        "Title: Set\n\n%Title: One\n\n%TITLE: Two\n",
        "; 1\n%Title: One\nAuthor: Ann\n\n; 2\n%Title: Two\n",
        "Title: One\nAuthor: Ann\n%\nTitle: Two\nAuthor: Bo\n%",
        "Title: One\n\n%\nTitle: Two\n\n%",
        "%; One\n\n%; Two\n",
        "One\n%Solution: 1-2r4,5\n\nTwo\n%",
        "One\n%\nSolution\nR\n\nTwo\n\n%",
        "%Title: One\nComment:\nhard\n\nComment-End:\n\n%Title: Two\n",
        "> One\n>\n>#####\n>#@$.#\n>#####\n>\n> Two\n>#####\n>#@$.#\n>#####\n",
    ];
    for layout in layouts {
        assert_eq!(titles(layout.replace('%', CORRIDOR)), ["One", "Two"], "{layout}");
    }
}

#[test]
fn titles_may_look_like_other_things() {
    for title in ["#50 (3)", "3D", "Level: 2", "12", "R2D2", "B", "...", "1."] {
        for gap in ["\n", "\n\n"] {
            assert_eq!(titles(format!("One\n{CORRIDOR}\n{title}{gap}{ROOM}")), ["One", title]);
        }
    }
    assert_eq!(titles(format!("; 44\n'Easy'\n\n{ROOM}Solution: none\n\n{ROOM}")), ["44", ""]);
}

#[test]
fn notes_and_solutions_stay_with_their_level() {
    let text = format!(
        "Collection: Set\n\nOne\n{CORRIDOR}author: Ann\nComment:\ndull\nComment-End:\n\n\
         Best Solution 12/1\n1\\\n\nSolver: me\n\nrr\n\nTwo\n{CORRIDOR}Solution: r\n"
    )
    .replace("1\\", "l1\n0R u");
    let mut reader = Reader::new(text.as_bytes());
    let (first, second) = (reader.next().unwrap().unwrap(), reader.next().unwrap().unwrap());
    assert_eq!(reader.notes(), ["Collection: Set"]);
    assert_eq!((first.line, first.note("Author"), first.notes.len()), (4, Some("Ann"), 4));
    let stored: Vec<_> = first.solutions.iter().map(|it| (it.title.as_deref(), it.moves.as_str())).collect();
    assert_eq!(stored, [(Some("Best Solution 12/1"), "l10R u"), (None, "rr")]);
    assert_eq!(first.solutions[0].notes, ["Solver: me"]);
    assert_eq!(second.solutions[0].moves, "r");
}

#[test]
fn an_open_board_is_its_rectangle_with_a_warning() {
    let cases = [
        ("  #####\n  #@$.\n  #####\n", "#####\n#@$. \n#####"),
        ("@$.\n", "@$."),
        ("-----\n-@$.-\n-----\n", "     \n @$. \n     "),
        ("  @\n $\n .\n", "  @\n $ \n . "),
    ];
    for (text, expected) in cases {
        let entries = read(text);
        assert_eq!(entries[0].level, Ok(level(expected)), "{text}");
        assert!(entries[0].warnings[0].cause.contains("not enclosed"));
    }
}

#[test]
fn other_games_are_invalid_by_name() {
    assert!(problems(format!("{CORRIDOR}Puzzle Type: Trioban\n"))[0].contains("Trioban"));
    assert_eq!(titles(format!("Puzzle Type: Sokoban\n\n{CORRIDOR}")), [""]);
    let hexagonal = "  # # # #\n # @ $ . #\n  # # # #\n";
    for text in
        [format!("{CORRIDOR}Game: Hexoban\n"), format!("Game=hexoban\n\n1\n{CORRIDOR}"), hexagonal.to_owned()]
    {
        assert!(problems(&text)[0].contains("Hexoban"), "{text}");
    }
    assert!(problems("######\n#@$.@#\n######")[0].contains("multi-player"));
}

#[test]
fn a_file_with_no_level_says_what_was_expected() {
    for text in ["", "\n\n", "junk\n#d#\nlurd\n", "-----\n*****\n"] {
        let results: Vec<_> = Reader::new(text.as_bytes()).collect();
        assert!(
            matches!(results[..], [Err(ReadError::NoLevel(expected))] if expected.contains("@ player")),
            "{text}"
        );
    }
}

#[test]
fn rules_between_levels_do_not_hide_titles() {
    let layouts = [
        "One\n%~\nTwo\n%~\n",
        "=====\nTitle: One\nAuthor: Ann\n=====\n%\nTitle: Two\n-----\n%",
        "=====\nOne\n%=====\nTwo\n%",
        "=====\nOne\n=====\n%\n=====\nTwo\n=====\n\n%",
        "One\n%Author: Ann\n----\nTwo\n\n%",
        "%; One\n~\n%; Two\n~\n",
    ];
    for layout in layouts {
        assert_eq!(titles(layout.replace('%', CORRIDOR)), ["One", "Two"], "{layout}");
    }
    assert_eq!(titles(format!("Level 1\n=======\nAuthor: Ann\n{CORRIDOR}")), ["Level 1"]);
    assert_eq!(titles("%~\n%a note\n~\n%\n===\n\n%".replace('%', CORRIDOR)), ["", "", "", "==="]);
}

fn stored(text: &str) -> Vec<Vec<String>> {
    let moves = |entry: Entry| entry.solutions.into_iter().map(|stored| stored.moves).collect();
    read(text).into_iter().map(moves).collect()
}

#[test]
fn a_solution_above_its_board_is_that_board_s() {
    let above = [
        "Title: One\nSolution: R\n%\nTitle: Two\nSolution: rlR\n%",
        "One\nSolution\nR\n\n%\nTwo\nSolution\nrl\nR\n\n%",
        "One\n\nSolution\nR\n\n%\nTwo\n\nSolution\nrlR\n\n%",
        "Title: One\nR\n%Title: Two\nrlR\n%",
        "Title: One\n%Solution: R\n\nTitle: Two\nSolution: rlR\n%",
        "%Title: One\n\nSolution\nR\n%Title: Two\nSolution: rlR\n",
    ];
    for layout in above {
        let text = layout.replace('%', CORRIDOR);
        assert_eq!(titles(&text), ["One", "Two"], "{layout}");
        assert_eq!(stored(&text), [["R"], ["rlR"]], "{layout}");
    }
}

#[test]
fn only_moves_in_sok_s_notation_are_solutions() {
    let notes = "Solution name: Dull\nSolution comment: lurd\n\nUp, Up\n\nnews\n\nSolution: Right\n\nR,R\n";
    let entries = read(format!("{CORRIDOR}{notes}\nSolution name: Dull\n\n{CORRIDOR}"));
    assert!(entries[0].solutions.is_empty() && entries[1].title.is_none(), "{entries:?}");
    assert_eq!(entries[0].note("Solution name"), Some("Dull"));
}

#[test]
fn a_wrapped_line_of_moves_may_hold_only_brackets() {
    for (wrapped, moves) in
        [("2(rl\n)\nR", "2(rl)R"), ("R2(lr\n)", "R2(lr)"), ("2(\nrl)\n2(\nr)", "2(rl)2(r)"), ("R\n(1)", "R")]
    {
        assert_eq!(stored(&format!("{CORRIDOR}\nSolution\n{wrapped}\n")), [[moves]]);
    }
}

#[test]
fn set_names_the_collection() {
    let text = format!("Set: Mine\n\n{CORRIDOR}");
    let mut reader = Reader::new(text.as_bytes());
    assert_eq!(reader.next().unwrap().unwrap().title, None);
    let slc = SlcWriter::new(Vec::new(), reader.notes()).unwrap().finish().unwrap();
    assert!(String::from_utf8(slc).unwrap().contains("<Title>Mine</Title>"));
}

#[test]
fn an_inserted_solution_changes_nothing_else() {
    let layouts = [
        "%\n%",
        "One\n%Two\n%",
        "%; One\n\n%; Two\n",
        "One\n%~\nTwo\n%~\n",
        "%Title: One\nAuthor: Ann\n\nSolution\nrlR\n\nSolver: me\n\n%Title: Two\nSolution: rlR\n",
        "One\n%\nrlR\n\nTwo\n\n%\nMine\nrlR\n",
        "Title: One\nSolution: rlR\n%\nTitle: Two\nSolution: rlR\n%",
        "One\nSolution\nrlR\n\n%\nTwo\nSolution\nrlR\n\n%",
    ];
    let mut new = StoredSolution::new(&"R".parse::<Moves>().unwrap().replay(&level(CORRIDOR)).unwrap());
    new.notes = vec!["Solver: minpush".into(), "Optimality: pushes".into()];
    let outline = |text: &str| read(text).into_iter().map(|it| (it.title, it.notes)).collect::<Vec<_>>();
    for (layout, is_best) in layouts.into_iter().flat_map(|layout| [(layout, true), (layout, false)]) {
        let text = layout.replace('%', CORRIDOR);
        let (mut lines, mut expected) =
            (text.split_inclusive('\n').map(String::from).collect::<Vec<_>>(), stored(&text));
        for (entry, moves) in read(&text).iter().zip(&mut expected).rev() {
            let (after, inserted) = entry.insertion(&new, is_best).unwrap();
            lines.insert(after as usize, inserted);
            moves.insert(if is_best { 0 } else { moves.len() }, "R".into());
        }
        let again = lines.concat();
        let is_noted = |entry: &Entry| entry.solutions.iter().any(|stored| stored.notes == new.notes);
        assert!(read(&again).iter().all(is_noted), "{again}");
        assert_eq!((outline(&again), stored(&again)), (outline(&text), expected), "{again}");
    }
}
