use crate::{CORRIDOR, levels, problems};

#[test]
fn a_board_past_a_limit_is_invalid_and_the_next_is_read() {
    let nested = |depth: usize| format!("5#|#@$.#|{}5#{}", "(".repeat(depth), ")".repeat(depth));
    let cases = [
        ("#@$.100000000-#".to_owned(), "limit of 100000000 cells"),
        ("#@$.#|99999999999999999999999(9999999999(#))".to_owned(), "limit of 100000000 cells"),
        ("#@$$..1000000-#".to_owned(), "limit of 1000000 cells"),
        ("2000#|#@$$..#|1000(#|)".to_owned(), "limit of 1000000 cells"),
        ("#@$2000000.#".to_owned(), "limit of 1000000 goals"),
        (nested(33), "limit of 32 levels"),
    ];
    for (board, cause) in cases {
        let found = problems(format!("{board}\n\n{CORRIDOR}"));
        assert!(found.len() == 2 && found[0].contains(cause) && found[1] == "ok", "{board}: {found:?}");
    }
    assert_eq!(problems(nested(32)), ["ok"]);
}

#[test]
fn a_board_too_large_to_keep_as_text_is_read_all_the_same() {
    let (wall, floor) = ("#".repeat(1200), format!("#{}#\n", " ".repeat(1198)));
    let board = format!("{wall}\n{}#@$.{}#\n{wall}\n", floor.repeat(1000), " ".repeat(1195));
    assert_eq!(levels(format!("Big\n\n{board}\n{CORRIDOR}")), [crate::level(&board), crate::level(CORRIDOR)]);
}

#[test]
fn no_board_changes_wherever_the_reads_of_a_long_file_end() {
    const BOARD: &str = "######\n#@$ .#\n#    #\n######";
    let text: String = (0..60_000).map(|number| format!("; {number}\n{BOARD}\n\n")).collect();
    let (board, mut count) = (BOARD.parse::<minpush::Level>().unwrap(), 0);
    for entry in minpush::format::Reader::new(text.as_bytes()).map(Result::unwrap) {
        assert_eq!((entry.level.as_ref(), entry.title), (Ok(&board), Some(count.to_string())));
        count += 1;
    }
    assert_eq!(count, 60_000);
}
