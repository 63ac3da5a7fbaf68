//! Seeded property tests of the laws that the fuzz targets check.

use fastrand::Rng;
use minpush::format::{Entry, Format, Reader, SokWriter, rows};
use minpush::{Cell, Level, Options, solve};

use crate::{CORRIDOR, ROOM, laws, read};

/// Pieces of text, most of which mean something to some reader.
const WORDS: &str = "#####|#@$.#|#|@|$|.|*|p|B|-|_| |\t|;|::|>|3|12|(|)|lurd|R|Title:|Author: Ann|Solution|Solution:|\
    Comment:|Comment-End:|Level 1|Maze: 1|```|<L>|&amp;|\"|é|箱|\u{a0}|\u{1}|\u{b}|lurdLURD|S|T|X|+|[|]|word|,|'|`|{|% |~|# # #";

fn phrase(random: &mut Rng) -> String {
    let words: Vec<&str> = WORDS.split('|').chain(["|"]).collect();
    (0..random.usize(..4)).map(|_| *random.choice(&words).unwrap()).collect()
}

fn random_level(random: &mut Rng) -> Level {
    let (width, height, boxes) = (random.usize(3..7), random.usize(2..5), random.usize(1..3));
    let mut cells: Vec<Cell> =
        (0..width * height).map(|index| Cell::new(index / width, index % width)).collect();
    random.shuffle(&mut cells);
    let walls = cells.split_off(random.usize(5..=cells.len()));
    let (player, starts) = (cells[0], cells[1..=boxes].to_vec());
    random.shuffle(&mut cells);
    Level::new(width, height, |cell| walls.contains(&cell), starts, cells[..boxes].to_vec(), player).unwrap()
}

#[test]
fn any_title_and_notes_survive_writing() {
    let mut random = Rng::with_seed(1);
    for _ in 0..3000 {
        let notes = |random: &mut Rng| (0..random.usize(..3)).map(|_| phrase(random)).collect::<Vec<_>>();
        let entry = |random: &mut Rng| {
            let mut entry = Entry::new(random_level(random));
            entry.title = Some(phrase(random).replace(char::is_control, " ").trim().to_owned())
                .filter(|title| !title.is_empty());
            entry.notes = notes(random);
            entry
        };
        let (header, entries) = (notes(&mut random), [entry(&mut random), entry(&mut random)]);
        laws::check_sok(&header, &entries);
        laws::check_slc(&header, &entries);
    }
}

#[test]
fn any_text_is_read_and_survives_writing() {
    let mut random = Rng::with_seed(2);
    for _ in 0..3000 {
        let part = |random: &mut Rng| match random.u8(..8) {
            0 => CORRIDOR.to_owned(),
            1 => ROOM.replacen(' ', &phrase(random), 1),
            2 => "\n".to_owned(),
            _ => phrase(random) + "\n",
        };
        let text: String = (0..random.usize(..14)).map(|_| part(&mut random)).collect();
        laws::check_file(text.as_bytes(), Format::Sok, None);
        let symbols = random.choice([None, None, Some("#-.$*pX"), Some("3 .lB@箱")]).unwrap();
        laws::check_file(text.as_bytes(), *random.choice(Format::ALL).unwrap(), symbols);
    }
}

#[test]
fn awkward_files_survive_writing() {
    let files = [
        format!(" #\n-\n{CORRIDOR}Game: Hexoban\n"),
        "Title: a = `x####\\n#@$ words and words\n##@$ .#\n######\n".to_owned(),
        // A title that looks like a row ends up under an open board.
        "Title: ####  ####\nAuthor: Ann\n#@$. #\n######\n".to_owned(),
    ];
    // Written out, the first of these rows would be a comment.
    laws::check_file("[\"::####x#\", \"x#@$/#\", \"#=###\"]\n".repeat(2).as_bytes(), Format::Json, None);
    files.iter().for_each(|text| laws::check_file(text.as_bytes(), Format::Sok, None));
}

#[test]
fn writing_neither_mends_nor_loses_stored_moves() {
    let long = "rl".repeat(20);
    let cases = [
        (format!("{CORRIDOR}Solution\nrlrlrlrl\u{1}R\n"), "rlrlrlrl?R"),
        (format!("{CORRIDOR}Solution\n1r1l1r1l\nrlrlrlrl\u{a0}R\n"), "1r1l1r1lrlrlrlrl\u{a0}R"),
        (format!("{CORRIDOR}Solution\n1 r 1 l\nrlrlx\n"), "1 r 1 lrlrlx"),
        (format!("{CORRIDOR}Comment:\u{1}\n\nSolution\nR\n\nComment-End:\n"), "R"),
        (format!("; 1\nComment:\n{CORRIDOR}Solution\nR\n\nComment-End:\n"), "R"),
        (format!("{CORRIDOR}Solutions follow\n\n\nSolution {long}\nR\n"), "R"),
    ];
    for (text, expected) in cases {
        let mut writer = SokWriter::new(Vec::new(), &[]).unwrap();
        writer.write(&read(&text)[0]).unwrap();
        let again = read(writer.into_inner()).remove(0);
        let moves: Vec<&str> = again.solutions.iter().map(|stored| stored.moves.as_str()).collect();
        assert_eq!(moves, [expected], "{text:?}");
    }
}

#[test]
fn any_moves_parse_or_are_refused() {
    let mut random = Rng::with_seed(3);
    for _ in 0..5000 {
        let text: String = (0..random.usize(..10))
            .map(|_| char::from(*random.choice(b"lurdRR 123()*,.[]en").unwrap()))
            .collect();
        laws::check_moves(&text);
    }
}

#[test]
fn a_written_board_has_the_same_answer() {
    let mut random = Rng::with_seed(4);
    for _ in 0..500 {
        let level = random_level(&mut random);
        let again = read(rows(&level).collect::<Vec<_>>().join("\n")).remove(0).level.unwrap();
        let pushes = |level: &Level| solve(level, &Options::default(), ()).pushes;
        assert_eq!(pushes(&again), pushes(&level), "{level}");
    }
}

#[test]
fn a_tidy_file_is_written_back_byte_for_byte() {
    let text = format!(
        ":: made by hand ::\nCollection: Set\n\n; 1\n\n{ROOM}Title: One\nAuthor: Ann\n\nSolution 2/2\nLL\n\nSolver: me\n\n\
         Two\n\n####\n#@$x\n####\n\nNo goal yet.\n"
    );
    let mut reader = Reader::new(text.as_bytes());
    let entries: Vec<Entry> = reader.by_ref().map(Result::unwrap).collect();
    let mut writer = SokWriter::new(Vec::new(), reader.notes()).unwrap();
    assert!(entries.iter().all(|entry| writer.write(entry).unwrap()));
    assert_eq!(String::from_utf8(writer.into_inner()).unwrap(), text);
}

#[test]
fn other_programs_find_no_title_or_author_in_what_is_none() {
    let entries = read(format!("{CORRIDOR}a note\nand more\n\n{ROOM}\n{CORRIDOR}"));
    let mut writer = SokWriter::new(Vec::new(), &[]).unwrap();
    writer.write(&entries[0]).unwrap();
    writer.write_comments(&["Title: Set".into(), String::new(), ":: Author: Ann".into()]).unwrap();
    assert!(entries[1..].iter().all(|entry| writer.write(entry).unwrap()));
    let text = String::from_utf8(writer.into_inner()).unwrap();
    let comments = ":: Title: Set ::\n::\n:: Author: Ann ::\n";
    assert_eq!(text, format!("{CORRIDOR}\na note\nand more\n\n{comments}\n::\n::\n\n{ROOM}\n{CORRIDOR}"));
    let mut again = SokWriter::new(Vec::new(), &[]).unwrap();
    assert!(read(&text).iter().all(|entry| entry.title.is_none() && again.write(entry).unwrap()));
    assert_eq!(String::from_utf8(again.into_inner()).unwrap(), text);
}

#[test]
fn a_lone_semicolon_still_means_no_title() {
    let entries = read(format!("a note\n\n;\n\n{CORRIDOR}"));
    let mut writer = SokWriter::new(Vec::new(), &[]).unwrap();
    assert!(entries[0].title.is_none() && writer.write(&entries[0]).unwrap());
    assert_eq!(writer.into_inner(), CORRIDOR.as_bytes());
}

#[test]
fn any_mutation_of_a_sample_is_read_and_survives_writing() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/inputs")).unwrap();
    let mut samples: Vec<Vec<u8>> = folder.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    samples.push(b"<SokobanLevels><Level Id='a'><L>#@$.#</L></Level></SokobanLevels>".to_vec());
    samples.sort();
    let mut random = Rng::with_seed(5);
    for _ in 0..1000 {
        let mut data = random.choice(&samples).unwrap().clone();
        for _ in 0..random.usize(1..4) {
            let (at, byte) =
                (random.usize(..=data.len()), *random.choice(b"\n\r\0\x80\xa9\xc2\xe3{}:\\\"").unwrap());
            let inserted = if random.bool() { phrase(&mut random).into_bytes() } else { vec![byte] };
            data.splice(at..data.len().min(at + random.usize(..3)), inserted);
        }
        laws::check_file(
            &data,
            if random.u8(..4) > 0 { Format::Auto } else { *random.choice(Format::ALL).unwrap() },
            None,
        );
    }
}
