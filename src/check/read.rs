//! From text to a certificate. Every cell that comes out is a floor square, and every list of boxes is sorted.

use std::collections::BTreeMap;

use super::board::{Board, Direction, LETTERS, Square};
use super::{INFINITE, MAX_BYTES, MAX_CELLS, Rejection, ShouldStop, require};

/// The most squares times lemmas, which bounds the memory, and the most steps in all, which bounds the time.
const MAX_REGION_SQUARES: u128 = 1 << 31;
const MAX_STEPS: u128 = 1 << 35;
/// The most squares times goals if a matching is used.
const MAX_TABLE_SQUARES: u128 = 1 << 22;

/// A box's square and the direction that it moves in.
pub(super) type Move = (Square, Direction);

pub(super) struct Certificate<'a> {
    pub(super) rows: Vec<String>,
    pub(super) board: Board<'a>,
    /// This and the claim come with their lines.
    pub(super) solution: Option<(usize, &'a str)>,
    pub(super) prices: BTreeMap<Square, i64>,
    pub(super) games: Vec<Game>,
    pub(super) claim: (usize, i64),
}

#[derive(Default)]
pub(super) struct Game {
    pub(super) line: usize,
    pub(super) is_backward: bool,
    /// What it charges for each push; `None` for the whole toll.
    pub(super) charges: Option<BTreeMap<Move, i64>>,
    pub(super) lemmas: Vec<Lemma>,
    /// Lines, each with a square of the player's and the hint for it.
    pub(super) starts: Vec<(usize, Square, Hint)>,
}

pub(super) struct Lemma {
    pub(super) line: usize,
    pub(super) cost: i64,
    pub(super) player: Square,
    pub(super) boxes: Vec<Square>,
    pub(super) fence: Vec<Square>,
    pub(super) hints: Vec<(Move, Hint)>,
}

pub(super) enum Hint {
    /// Their places in the game's list.
    Lemmas(Vec<usize>),
    Matching,
    Walled,
    Frozen,
}

pub(super) fn certificate<'a>(
    text: &'a str,
    should_stop: ShouldStop<'a>,
) -> Result<Certificate<'a>, Rejection> {
    require(text.len() <= MAX_BYTES, 1, "limit", format_args!("the file is over {MAX_BYTES} bytes"))?;
    let mut lines = (1..).zip(text.lines().map(str::trim_end)).filter(|(_, text)| !text.is_empty());
    let (line, first) = lines.next().unwrap_or((1, ""));
    let has_frozen = first == "minpush certificate 2";
    let is_known = has_frozen || first == "minpush certificate 1";
    require(is_known, line, "format", "expected `minpush certificate 1` or `minpush certificate 2`")?;
    let (line, second) = lines.next().unwrap_or((line, ""));
    let height = second.strip_prefix("board ").and_then(number).unwrap_or(0) as usize;
    let rows: Vec<String> =
        lines.by_ref().take(height.min(MAX_CELLS)).map(|(_, row)| row.to_owned()).collect();
    let width = rows.iter().map(String::len).max().unwrap_or(0);
    require(
        width.saturating_mul(height) <= MAX_CELLS,
        line,
        "limit",
        format_args!("the board is over {MAX_CELLS} cells"),
    )?;
    let count = |wanted: &str| {
        rows.iter().flat_map(|row| row.chars()).filter(|&symbol| wanted.contains(symbol)).count()
    };
    let is_plain = rows.len() == height && count("#@+$*. -_") == rows.iter().map(String::len).sum::<usize>();
    let is_level = count("@+") == 1 && (1..=count(".*+")).contains(&count("$*"));
    require(
        is_plain && is_level,
        line,
        "format",
        "expected `board` with a count, and that many XSB rows of a level",
    )?;

    let board = Board::new(&rows, width, should_stop);
    let mut read = Certificate {
        rows,
        board,
        solution: None,
        prices: BTreeMap::new(),
        games: Vec::new(),
        claim: (0, 0),
    };
    let mut last = line;
    for (line, text) in lines {
        read.board.go_on()?;
        let is_read =
            read.claim.0 == 0 && read.line(line, has_frozen, &mut text.split_ascii_whitespace()).is_some();
        require(
            is_read,
            line,
            "format",
            "the line is malformed or out of place, or names a cell that is not floor",
        )?;
        last = line;
    }
    require(read.claim.0 != 0, last, "format", "the file ends without `bound` or `unsolvable`")?;
    require(read.is_within_limits(), last, "limit", "the proof is too large to check")?;
    Ok(read)
}

/// Digits alone, under 2³¹.
fn number(word: &str) -> Option<i64> {
    word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse::<i32>().ok().map(i64::from))?
}

fn hint(word: &str, has_frozen: bool) -> Option<Hint> {
    Some(match word {
        "matching" => Hint::Matching,
        "walled" => Hint::Walled,
        "frozen" if has_frozen => Hint::Frozen,
        _ => Hint::Lemmas(
            word.split('+').map(|it| (number(it)? as usize).checked_sub(1)).collect::<Option<_>>()?,
        ),
    })
}

/// Sorts a list, in which no key may come twice.
fn distinct<T, K: Ord>(mut list: Vec<T>, key: impl Fn(&T) -> K) -> Option<Vec<T>> {
    list.sort_by_key(&key);
    list.windows(2).all(|pair| key(&pair[0]) != key(&pair[1])).then_some(list)
}

impl<'a> Certificate<'a> {
    fn line(
        &mut self,
        line: usize,
        has_frozen: bool,
        words: &mut impl Iterator<Item = &'a str>,
    ) -> Option<()> {
        let square = |word: &str| {
            let (row, column) = word.split_once(',')?;
            self.board.square(number(row)? as usize, number(column)? as usize)
        };
        let step = |word: &str| {
            Some((square(word.get(..word.len().checked_sub(1)?)?)?, LETTERS.find(word.chars().last()?)?))
        };
        match words.next()? {
            "solution" if self.solution.is_none() => self.solution = Some((line, words.next().unwrap_or(""))),
            "prices" => {
                for (goal, price) in words.by_ref().map(|word| word.split_once('=').unwrap_or_default()) {
                    let price =
                        price.strip_prefix('-').map_or_else(|| number(price), |it| Some(-number(it)?))?;
                    let goal = square(goal).filter(|goal| self.board.goals.binary_search(goal).is_ok())?;
                    self.prices.insert(goal, price).is_none().then_some(())?;
                }
            }
            "game" => {
                let is_backward =
                    words.next().filter(|way| ["forward", "backward"].contains(way))? == "backward";
                let rest: Vec<&str> = words.collect();
                let charge = |word: &&str| {
                    word.split_once('=').and_then(|(push, charge)| step(push).zip(number(charge)))
                };
                let charges = match rest.split_first()? {
                    (&"charges", ["all"]) => None,
                    (&"charges", list) => {
                        Some(distinct(list.iter().map(charge).collect::<Option<_>>()?, |it| it.0)?)
                    }
                    _ => return None,
                };
                self.games.push(Game {
                    line,
                    is_backward,
                    charges: charges.map(BTreeMap::from_iter),
                    ..Game::default()
                });
            }
            "lemma" => {
                let (lemmas, rest) = (&mut self.games.last_mut()?.lemmas, words.collect::<Vec<_>>());
                let [place, "costs", cost, "player", player, "boxes", rest @ ..] = &rest[..] else {
                    return None;
                };
                let (rest, hints) = split_at_word(rest, "moves");
                let (boxes, fence) = split_at_word(rest, "fence");
                let squares = |list: &[&str]| {
                    distinct(list.iter().map(|word| square(word)).collect::<Option<_>>()?, |&at| at)
                };
                let hinted = |word: &&str| {
                    word.split_once('=').and_then(|(push, cited)| step(push).zip(hint(cited, has_frozen)))
                };
                let hints = distinct(hints.iter().map(hinted).collect::<Option<_>>()?, |it| it.0)?;
                let cost = if *cost == "infinity" { INFINITE } else { number(cost)? };
                lemmas.push(Lemma {
                    line,
                    cost,
                    player: square(player)?,
                    boxes: squares(boxes)?,
                    fence: squares(fence)?,
                    hints,
                });
                (number(place)? == lemmas.len() as i64).then_some(())?;
            }
            "start" => self.games.last_mut()?.starts.push((
                line,
                square(words.next()?)?,
                hint(words.next()?, has_frozen)?,
            )),
            "bound" => self.claim = (line, number(words.next()?)?),
            "unsolvable" => self.claim = (line, INFINITE),
            _ => return None,
        }
        words.next().is_none().then_some(())
    }

    /// Counts the work before doing any, so that a refusal is quick.
    fn is_within_limits(&self) -> bool {
        let [squares, boxes, goals] =
            [self.board.is_floor.len(), self.board.boxes.len(), self.board.goals.len()].map(|it| it as u128);
        let (mut regions, mut steps) = (0, 0);
        for game in &self.games {
            regions += squares * (game.lemmas.len() + game.starts.len() + 1) as u128;
            let hints = game
                .lemmas
                .iter()
                .flat_map(|lemma| &lemma.hints)
                .map(|it| &it.1)
                .chain(game.starts.iter().map(|it| &it.2));
            let mut has_table = false;
            for hint in hints {
                has_table |= matches!(hint, Hint::Matching);
                steps += match hint {
                    Hint::Lemmas(cited) => boxes * cited.len() as u128,
                    Hint::Matching | Hint::Frozen if squares * goals > MAX_TABLE_SQUARES => return false,
                    Hint::Matching => boxes * boxes * goals,
                    Hint::Walled => squares * boxes,
                    Hint::Frozen => boxes * boxes * goals + squares * (boxes + 32 * goals),
                };
            }
            steps += if has_table { 256 * squares * goals } else { 0 };
        }
        regions <= MAX_REGION_SQUARES && steps <= MAX_STEPS
    }
}

fn split_at_word<'w, 'a>(words: &'w [&'a str], word: &str) -> (&'w [&'a str], &'w [&'a str]) {
    words.iter().position(|&other| other == word).map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}
