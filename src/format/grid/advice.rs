//! Tells when a board is probably in another alphabet, and names every `--symbols` that would read it.

use std::collections::BTreeMap;

use super::alphabet::{Alphabet, Line};
use super::row::{Kind, has_word};
use super::symbols::ROLES;
use crate::format::entry::Problem;

/// An alphabet has no more than seven symbols, and a board with something to play shows four.
const KINDS: std::ops::RangeInclusive<usize> = 4..=7;
/// The roles besides wall and floor, in the order of `--symbols`.
const GOAL: usize = 0;
const BOX: usize = 1;
const PLACED_BOX: usize = 2;
const PLAYER: usize = 3;
const PLACED_PLAYER: usize = 4;

/// What to add to the cause that lines are not a level.
pub fn for_invalid(lines: &[Line], alphabet: &Alphabet) -> Option<String> {
    let written =
        lines.iter().map(|line| if alphabet.is_xsb() || line.is_code { line.row() } else { &line.text });
    let is_foreign = |line: &Line| {
        !line.is_blank()
            && (line.kind == Kind::Text || !alphabet.floor_is_space() && line.row().trim().contains(' '))
    };
    let has_foreign = lines.iter().any(is_foreign);
    let may_fit = alphabet.is_xsb() || has_foreign && !lines.iter().any(|line| line.is_code);
    let fits = if may_fit { fitting(&written.collect::<Vec<_>>(), true) } else { Vec::new() };
    (has_foreign || !fits.is_empty()).then(|| name(&fits))
}

/// A warning for XSB rows with more goals than boxes, if their writer probably meant something else.
pub fn for_spare_goals(first: u64, lines: &[Line]) -> Option<Problem> {
    let rows: Vec<&str> = lines.iter().map(Line::row).collect();
    let has = |letter: char| rows.iter().any(|row| row.contains(letter));
    let reading = match (has('P'), has('B')) {
        (true, true) => "'P' and 'B' are read as a player and a box on goals",
        (true, false) => "'P' is read as a player on a goal",
        (false, true) => "'B' is read as a box on a goal",
        (false, false) => has('*').then_some("'*' is read as a box on a goal and '.' as a goal")?,
    };
    let (is_letter, cause) =
        (has('P') || has('B'), format!("{reading}, which leaves a goal that no box needs"));
    let fits = fitting(&rows, is_letter);
    (is_letter || !fits.is_empty()).then(|| Problem::new(first, cause).with_advice(&name(&fits)))
}

fn name(fits: &[String]) -> String {
    let flags: Vec<String> = fits.iter().map(|symbols| format!("--symbols '{symbols}'")).collect();
    match &flags[..] {
        [] => format!("for another alphabet, give --symbols ({ROLES})"),
        [flag] => format!("if it is in another alphabet, try {flag} ({ROLES})"),
        _ => format!("{} other alphabets fit, so choose: {} ({ROLES})", flags.len(), flags.join(" or ")),
    }
}

/// The roles that a symbol has in the alphabets that people use.
fn roles(symbol: char, floor: char) -> &'static [usize] {
    match symbol {
        '@' if floor == '.' => &[PLAYER, GOAL],
        '@' | 'P' | 'p' => &[PLAYER],
        '+' => &[PLACED_PLAYER, GOAL],
        '$' | 'b' => &[BOX],
        'B' => &[BOX, PLACED_BOX],
        '*' => &[PLACED_BOX, BOX, GOAL],
        '√' => &[PLACED_BOX],
        '.' | 'G' | 'T' => &[GOAL],
        _ if "'\\".contains(symbol) || symbol.is_control() => &[],
        _ => &[GOAL, BOX, PLAYER],
    }
}

/// Every alphabet that gives the rows one player and a goal for each box; failing that, `or_spare` goals.
fn fitting(rows: &[&str], or_spare: bool) -> Vec<String> {
    let mut counts = BTreeMap::new();
    for symbol in rows.iter().flat_map(|row| row.chars()).filter(|symbol| !symbol.is_whitespace()) {
        *counts.entry(symbol).or_insert(0) += 1;
    }
    let corner = rows.first().filter(|_| rows.len() > 1).and_then(|row| row.trim_start().chars().next());
    let Some(corner) = corner.filter(|corner| !corner.is_control()) else { return Vec::new() };
    let wall = if counts.contains_key(&'#') || "@+$*.-_".contains(corner) { '#' } else { corner };
    let has_floor = rows.iter().any(|row| row.trim().contains([' ', '-', '_']));
    let mut fits = Vec::new();
    for floor in if has_floor || !counts.contains_key(&'.') { " " } else { " ." }.chars() {
        let mut choices: Vec<[Option<char>; 5]> = vec![[None; 5]];
        for &symbol in counts.keys().filter(|symbol| ![wall, floor, '-', '_'].contains(symbol)) {
            let cast = |chosen: [Option<char>; 5]| {
                let free = roles(symbol, floor).iter().filter(move |&&role| chosen[role].is_none());
                free.map(move |&role| std::array::from_fn(|at| chosen[at].or((at == role).then_some(symbol))))
            };
            choices = choices.into_iter().flat_map(cast).collect();
        }
        for chosen in choices {
            let [goals, boxes, _, players, placed] =
                chosen.map(|symbol: Option<char>| symbol.map_or(0, |it| counts[&it]));
            // A role that the board lacks gets XSB's symbol where that is free, and else the wall's, which means none.
            let is_usual = |role| role != PLACED_PLAYER || chosen[PLAYER].is_none_or(|it| "@Pp".contains(it));
            let usual = |(role, it): (usize, char)| {
                chosen[role].unwrap_or(if counts.contains_key(&it) || !is_usual(role) { wall } else { it })
            };
            if boxes > 0 && players + placed == 1 && goals + placed >= boxes {
                let symbols = [wall, floor].into_iter().chain(".$*@+".chars().enumerate().map(usual));
                fits.push((goals + placed > boxes, symbols.collect::<String>()));
            }
        }
    }
    let has_spare = or_spare && fits.iter().all(|fit| fit.0);
    let fits: Vec<String> = fits.into_iter().filter(|fit| fit.0 == has_spare).map(|fit| fit.1).collect();
    if fits.iter().any(|symbols| symbols == "# .$*@+") { Vec::new() } else { fits }
}

/// Whether the lines start with a board in some alphabet: a frame of one symbol, round a few others.
pub fn starts_with_grid<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    let symbols =
        |line: &'a str| line.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != '\u{fe0f}');
    let Some((top, wall)) = lines.next().and_then(|top| Some((top, symbols(top).next()?))) else {
        return false;
    };
    let is_solid = |line: &'a str| symbols(line).all(|symbol| symbol == wall) && symbols(line).count() >= 3;
    if !is_solid(top) {
        return false;
    }
    let mut kinds = vec![wall];
    for line in lines {
        if is_solid(line) {
            return KINDS.contains(&kinds.len());
        }
        let is_prose = has_word(line) && line.contains(char::is_lowercase) && line.contains(' ');
        if is_prose || symbols(line).next() != Some(wall) || symbols(line).next_back() != Some(wall) {
            return false;
        }
        for symbol in symbols(line) {
            if !kinds.contains(&symbol) && kinds.len() <= *KINDS.end() {
                kinds.push(symbol);
            }
        }
    }
    false
}
