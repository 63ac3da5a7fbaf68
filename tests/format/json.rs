use minpush::format::{Format, Reader};

use crate::{CORRIDOR, ROOM, level, levels, problems, read, read_with, titles};

/// `%` is the corridor as a list of rows, and `&` the room as a string.
fn json(layout: &str) -> String {
    layout.replace('%', r######"["#####", "#@$.#", "#####"]"######).replace('&', &format!("{ROOM:?}"))
}

#[test]
fn boards_are_found_at_any_depth_in_order() {
    let layouts = [
        "[%, &]",
        "%\n&\n",
        "{\"z\": %, \"a\": {\"b\": [[&]]}}",
        "{\"board\": %}{\"board\": &}",
        "\n\n{\"map\": %}\r\n{\n  \"map\": &\n}\n",
        "{\"legend\": [\"#\", \"@\", \"$\", \".\"], \"tags\": [\"easy\", \"#fff\"], \"at\": [[1, 2]], \"l\": [%, &]}",
        "[\"5#|#@$.#|5#\", \"2-4#|3#2-#|#.$-@#|#-*2-#|6#\"]",
        "[[\"#####\\n\", \"#@$.#\\r\\n\", \"#####\\n\"], &]",
        "[[[\"#####\"], [\"#\\u0040$.#\"], [\"#####\"]], &]",
        "{\"model\": \"m\", \"output\": [{\"map\": %}, {\"map\": &}]}",
        "[{\"from\": \"user\", \"map\": %}, {\"from\": \"model\", \"map\": &}]",
        "[{\"state\": %, \"steps\": [&, &]}, {\"state\": &}]",
        "[\n  %, // first\n  &,\n]",
        // These are not JSON, and are read as source code.
        "{levels: [%, &]}",
        "Here they are:\n```json\n{\"a\": %,\n\"b\": &}\n```\n",
    ];
    for layout in layouts {
        assert_eq!(levels(json(layout)), [level(CORRIDOR), level(ROOM)], "{layout}");
    }
}

#[test]
fn a_title_or_name_beside_a_board_is_its_own() {
    let layouts = [
        r#"[{"title": "One", "name": "x", "map": %}, {"map": &, "Name": "2"}]"#,
        r#"{"name": "Set", "levels": [{"name": "One", "data": {"rows": %}}, {"title": 2, "map": &}]}"#,
        "// exported\n[{\"name\": \"One\", \"map\": %,}, // easy\n{\"name\": \"2\", \"map\": &},\n]",
        "```json\n{\"name\": \"One\", \"map\": %}\n{\"name\": \"2\", \"map\": &}\n```\nEnjoy!\n",
    ];
    for layout in layouts {
        assert_eq!(titles(json(layout)), ["One", "2"], "{layout}");
    }
    assert_eq!(titles(json(r#"{"name": "Set", "levels": [%]}"#)), [""]);
    let entry = read(json(r#"{"board": %, "author": "Ann", "solution": "Right"}"#)).remove(0);
    assert_eq!((entry.note("Author"), entry.solutions[0].moves.as_str()), (Some("Ann"), "r"));
}

#[test]
fn every_item_of_a_list_is_a_row() {
    assert_eq!(levels(r#"{"map": ["   ", "@$.", ""]}"#), [level("   \n@$.\n   ")]);
    assert_eq!(levels(r##"{"map": ["#", "#@$.#", "#"]}"##), [level("#\n#@$.#\n#")]);
    for damaged in ["\"oops\"", "null", "7"] {
        let text = format!("{{\"map\": [\n\"#####\",\n\"#@$.#\",\n\"#####\",\n{damaged}]}}");
        assert!(problems(&text)[0].starts_with("line 5: "), "{text}");
    }
    assert!(problems(r##"{"map": [["#", "@", "$$", ".", "#"], ["#", "#", "#"]]}"##)[0].contains("column 3"));
}

#[test]
fn an_invalid_level_keeps_its_place() {
    let broken = [
        r#"{"file":"a.sok","level":2,"title":"Two","board":null,"message":"line 9: no box"}"#,
        r#"{"board": []}"#,
        r######"{"map": "#####/#@$.#/#####"}"######,
        r#"{"board": [[1, 4, 2, 3]]}"#,
        r#"{"map": ["XXXXX", "X@*.X", "XXXXX"]}"#,
        r######"{"map": "#####\n#   #\n#####"}"######,
        r###"{"board": ["##"###,
        r###"{"board": ["##","###,
        r#"{"board" 1}"#,
    ];
    for line in broken {
        let found = problems(json(&format!("{{\"board\": %}}\n{line}\n{{\"board\": &}}\n")));
        assert!(
            matches!(&found[..], [one, two, three] if one == three && two.starts_with("line 2: ")),
            "{line}"
        );
        let found = problems(json(&format!("{line}\n{{\"board\": &}}\n")));
        assert!(
            matches!(&found[..], [one, two] if one.starts_with("line 1: ") && two == "ok"),
            "{line}{found:?}"
        );
    }
    assert_eq!(
        (titles(broken[0]), problems(broken[0])),
        (vec!["Two".into()], vec!["line 1: line 9: no box".into()])
    );
}

#[test]
fn a_document_cut_short_gives_its_whole_levels_and_then_an_invalid_one() {
    let text = json("{\n\"levels\": [\n%,\n[\"####\",");
    assert_eq!(problems(text), ["ok", "line 4: not valid JSON: it is cut short"]);
    let deep = format!("{{\"a\": {}", "[".repeat(100_000));
    assert!(problems(deep)[0].contains("recursion limit"));
}

#[test]
fn a_benchmark_record_is_one_level() {
    let board = "+ + + + +  \n+ * @ X +  \n+ + + + +  \n\n";
    let question = format!("* - The player\n@ - A box\n\nHere is your puzzle:\n{board}\nSolution:\n");
    let record = format!("{{\"question\": {question:?}, \"metadata\": {{\"gamestr\": {board:?}}}}}\n");
    assert_eq!(levels(record.repeat(2)), [level(CORRIDOR), level(CORRIDOR)]);
    assert_eq!(levels(json("[%, %]")).len(), 2);
}

#[test]
fn other_alphabets_are_read_inside_json() {
    let grid = r######"{"name": "A", "grid": ["#####", "#SBT#", "#####"]}"######;
    assert_eq!((levels(grid), titles(grid)), (vec![level(CORRIDOR)], vec!["A".to_owned()]));
    let numbers =
        r#"{"size": [3, 5], "room": [[0,0,0,0,0], [0,5,4,2,0], [0,0,0,0,0]], "at": [[1, 1], [1, 2]]}"#;
    assert!(read_with("0124356", numbers).into_iter().map(|entry| entry.level).eq([Ok(level(CORRIDOR))]));
}

#[test]
fn text_that_only_starts_like_json_is_not() {
    for title in ["[1]", "{}", "[draft]", "{\"size\": 5}", "["] {
        let text = format!("{title}\n{CORRIDOR}");
        let mut reader = Reader::new(text.as_bytes());
        assert_eq!(
            (reader.next().unwrap().unwrap().level, reader.format()),
            (Ok(level(CORRIDOR)), Format::Sok)
        );
    }
}

#[test]
fn a_record_with_no_board_keeps_its_place() {
    let empty = [
        r#"{"id": 2}"#,
        r#"{"map": null}"#,
        r#"{"map": ""}"#,
        r#"{"rows": []}"#,
        "{}",
        r#"{"map": null, "response": &}"#,
        r#"{"map": oops}"#,
    ];
    for (item, place) in empty.into_iter().flat_map(|item| [(item, 0), (item, 1), (item, 2)]) {
        let mut items = vec![r#"{"map": %}"#, r#"{"map": &, "loss": NaN}"#];
        items.insert(place, item);
        let list = items.join(",\n");
        for layout in [
            items.join("\n"),
            format!("[{list}]"),
            format!("{{\"levels\": [\n{list}]}}"),
            format!("[{}]", items.join(",")),
        ] {
            let invalid: Vec<bool> = read(json(&layout)).iter().map(|entry| entry.level.is_err()).collect();
            assert_eq!(invalid, [0, 1, 2].map(|index| index == place), "{layout}");
        }
    }
}

#[test]
fn a_record_with_several_boards_is_one_level() {
    let records = [
        r#"{"response": &, "map": %}"#,
        r#"{"question": ^, "responses": [&, "none", &]}"#,
        r#"{"history": [&, &], "board": %}"#,
        r#"{"messages": [{"role": "system", "content": &}, {"role": "user", "content": ^}, {"role": "assistant", "content": &}]}"#,
        r#"[{"role": "user", "content": ^}, {"role": "assistant", "content": &}, {"role": "user", "content": "On"}]"#,
        r#"{"before": %, "after": &}"#,
        r######"{"text": "Solve:\n#####\n#@$.#\n#####\nDone:\n#####\n# @*#\n#####"}"######,
    ];
    for record in
        records.map(|record| json(record).replace('^', &format!("{:?}", format!("Solve it:\n{CORRIDOR}"))))
    {
        assert_eq!(levels(format!("{record}\n{record}\n")), [level(CORRIDOR), level(CORRIDOR)], "{record}");
    }
    let two = format!("{{\"text\": {:?}}}\n", format!("{CORRIDOR}\n{ROOM}"));
    assert_eq!(levels(&two), [level(CORRIDOR), level(ROOM)]);
    assert!(
        matches!(&problems(two.repeat(2))[..], [one, two] if one.contains("several") && two.contains("several"))
    );
}

#[test]
fn a_long_list_is_read_as_it_comes() {
    let item = json(&format!("{{\"map\": %, \"note\": {:?}}},", "x".repeat(50_000)));
    let text = format!("{{\"name\": \"Set\", \"levels\": [null, {}{}]}}", item.repeat(60), json("&"));
    let mut rest = text.as_bytes();
    assert_eq!(
        Reader::new(&mut rest).take(2).filter(|entry| entry.as_ref().unwrap().level.is_ok()).count(),
        1
    );
    assert!(rest.len() > text.len() / 2);
    let entries = read(&text);
    assert_eq!((entries.len(), &entries[61].level), (62, &Ok(level(ROOM))));
}

#[test]
fn a_generated_level_keeps_its_labels() {
    let entry =
        read(json(r#"{"board": %, "id": "00ff", "least_pushes": 1, "least_moves": 1.0, "trap": null}"#))
            .remove(0);
    assert_eq!(
        (entry.title.as_deref(), entry.notes),
        (Some("00ff"), vec!["Least pushes: 1".into(), "Least moves: 1".into()])
    );
}

#[test]
fn a_lost_brace_or_quote_costs_only_its_record() {
    let text =
        json("[\n {\n  \"name\": \"A\",\n  \"map\": %\n },\n {\n  \"map\": &\n }\n]").replace(", ", ",\n");
    for damaged in [text.replacen('{', "", 1), text.replacen('}', "", 1), text.replace("\"#@", "#@")] {
        assert!(matches!(&problems(&damaged)[..], [one, two] if one != "ok" && two == "ok"), "{damaged}");
    }
}
