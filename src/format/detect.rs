//! Tells the container of a text from its start, by a row that only that one could have.

use super::grid::spacing::is_spaced;
use super::grid::{Alphabet, Kind, Line, code, row};
use super::judge::{hdu_layout, leetcode, poj};
use super::name::Format;
use super::text::prose::value_of;
use super::text::{Head, Input};

/// The format that the start of a text shows, JSON aside. Text in a `given` alphabet counts as SOK.
pub fn format(head: Head<'_>, given: &Alphabet) -> Option<Format> {
    let (text, has) = (head.text, |tag: &str| head.text.contains(tag));
    let has_player = |line: &Line| line.kind != Kind::Text && line.row().contains(['@', '+']);
    if text.trim_start().starts_with('<') && (has("<SokobanLevels") || has("<LevelCollection")) {
        Some(Format::Slc)
    } else if if given.is_xsb() { has_xsb_row(text) } else { shows(text, given, &has_player) } {
        Some(Format::Sok)
    } else if has("<Level") && has("<L>") && has("</L>") {
        Some(Format::Slc)
    } else {
        given.is_xsb().then(|| judge(head).or_else(|| alphabet(text)))?
    }
}

/// The format of the boards in the comments at the start of a text.
pub fn in_comments(head: Head<'_>, given: &Alphabet) -> Option<Format> {
    let mut input = Input::of_text(head.text);
    input.open_comments();
    let text = Head::of(input.ahead(), true).text;
    (text != head.text).then(|| format(Head { text, ..head }, given))?.filter(|&found| found != Format::Slc)
}

pub fn judge(head: Head<'_>) -> Option<Format> {
    // What follows the first row of a Sokoban board is that level's notes.
    let is_xsb = |line: &&str| {
        line.bytes().all(|byte| b"#@+$*.-_ \t\n".contains(&byte))
            && line.contains('#')
            && line.contains(['@', '+', '$', '*'])
    };
    let text =
        &head.text[..head.text.split_inclusive('\n').take_while(|line| !is_xsb(line)).map(str::len).sum()];
    let found =
        hdu_layout::sniff(head).then_some(Format::Hdu).or_else(|| poj::sniff(text).then_some(Format::Poj));
    found.or_else(|| leetcode::sniff(text).then_some(Format::LeetCode))
}

/// Whether a line of the text, or a row inside one, passes a test.
fn shows(text: &str, alphabet: &Alphabet, test: &dyn Fn(&Line) -> bool) -> bool {
    text.lines()
        .map(|line| alphabet.line(0, line.into()))
        .any(|line| code::rows(&line, alphabet).map_or_else(|| test(&line), |rows| rows.iter().any(test)))
}

fn is_telling(line: &Line) -> bool {
    line.kind == Kind::Row && line.row().contains(['@', '+', '$']) || is_walled_with(line, &['*'])
}

fn is_walled_with(line: &Line, pieces: &[char]) -> bool {
    line.is_walled() && line.row().contains(pieces)
}

pub fn has_xsb_row(text: &str) -> bool {
    memchr::memchr3(b'@', b'+', b'$', text.as_bytes()).is_some() && shows(text, &Alphabet::XSB, &is_telling)
}

/// Whether some line is a row with a piece, with no quotes or brackets round it.
pub fn has_bare_row(text: &str, given: &Alphabet) -> bool {
    // A number alone on its line may be a cell in JSON.
    let mut lines = text.lines().filter(|line| !line.contains('"') && line.trim().len() > 1);
    lines.any(|line| is_telling(&given.line(0, line.into())))
}

/// Whether a line has walls at both ends, a player and a box, and perhaps some damage.
pub fn is_whole_row(text: &str, given: &Alphabet) -> bool {
    let line = given.line(0, text.into());
    is_walled_with(&line, &['@', '+']) && line.row().contains(['$', '*']) || row::resembles_board(line.row())
}

/// Whether some line would be a row with the player in a `Maze: N` dump. Other alphabets have `X` for a wall too.
pub fn has_maze_row(text: &str) -> bool {
    shows(text, &Alphabet::XSB.for_format(Format::Maze), &|line| is_walled_with(line, &['@']))
}

/// Whether the text is an instance in PDDL, or facts in ASP such as `stone(s1).`
pub fn is_planning_instance(text: &str) -> bool {
    let is_fact = |(name, _): (&str, &str)| name.starts_with(char::is_lowercase) && !name.contains(' ');
    text.lines().map(str::trim).any(|line| {
        line.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("(define"))
            || line.ends_with(").") && line.split_once('(').is_some_and(is_fact)
    })
}

/// The format of a text with no row that only XSB could have, by the first row with a piece in any alphabet.
fn alphabet(text: &str) -> Option<Format> {
    let formats = [Format::Maze, Format::Ragen, Format::ReasoningGym];
    let [maze, ragen, gym] = formats.map(|format| Alphabet::XSB.for_format(format));
    let (mut after_maze_header, mut above_is_spaced, mut is_xsb) = (false, true, false);
    for line in text.lines().filter(|line| !line.is_empty()) {
        after_maze_header |= value_of(line, "Maze").is_some() || value_of(line, "Size X").is_some();
        // Spaces among RAGEN's symbols are the floor of some other alphabet, unless all rows have them.
        let is_ragen = |row: &str| !row.trim().contains(' ') || is_spaced(row) && above_is_spaced;
        // `+--*--+` is an ornament.
        let is_gym = |row: &str| is_spaced(row) || row.contains(['$', '*', '.']);
        if after_maze_header && shows(line, &maze, &|it| is_walled_with(it, &['@', '$'])) {
            return Some(Format::Maze);
        } else if shows(line, &ragen, &|it| is_walled_with(it, &['$', '*']) && is_ragen(it.row())) {
            return Some(Format::Ragen);
        } else if shows(line, &gym, &|it| is_walled_with(it, &['@', '+']) && is_gym(it.row())) {
            return Some(Format::ReasoningGym);
        }
        above_is_spaced = !line.contains("##");
        // A board with no walls, or in SOK's letters. reasoning-gym's rows have `@` too, and RAGEN's `P`.
        is_xsb |= shows(line, &Alphabet::XSB, &|it| {
            it.kind != Kind::Text && it.row().contains('@') && !it.row().contains('+')
                || is_walled_with(it, &['p', 'b'])
        });
    }
    is_xsb.then_some(Format::Sok)
}
