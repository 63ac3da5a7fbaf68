//! What each judge allows, gives a program, and accepts from it.

use std::fmt;
use std::ops::RangeInclusive;

use clap::ValueEnum;
use minpush::format::{JudgeWriter, poj_answer};
use minpush::{Direction, Level};

use super::grid::Grid;
use crate::terminal;

const IMPOSSIBLE: &str = "Impossible.";
const COMPASS: &str = "nswe";
const HDU_CASES: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Judge {
    /// HDU 1254
    Hdu,
    /// LeetCode 1263, with each grid as a line of JSON
    Leetcode,
    /// POJ 1475
    Poj,
}

/// What a program printed for one case.
#[derive(Clone, Default)]
pub struct Reply {
    pub text: Option<String>,
    /// The count that it claims, or -1, if the text has the form of an answer.
    pub pushes: Option<i64>,
    pub flaw: Option<Flaw>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Flaw {
    Count,
    /// The least pushes, but so many moves, which are not the least.
    Moves(u64),
    Other(String),
}

impl Judge {
    pub fn sides(self) -> RangeInclusive<usize> {
        if self == Self::Hdu { 2..=7 } else { 1..=20 }
    }

    pub fn allows(self, width: usize, height: usize) -> bool {
        self.sides().contains(&width) && self.sides().contains(&height)
    }

    /// The cases in one run of the program.
    pub fn batch(self) -> usize {
        if self == Self::Hdu { HDU_CASES } else { 50 }
    }

    pub fn input(self, cases: &[Grid]) -> String {
        let mut writer = match self {
            Self::Hdu => JudgeWriter::hdu(Vec::new()),
            Self::Leetcode => JudgeWriter::leetcode(Vec::new()),
            Self::Poj => {
                let maze = |grid: &Grid| {
                    format!(
                        "{} {}\n{}\n",
                        grid.height(),
                        grid.width,
                        grid.rows().collect::<Vec<_>>().join("\n")
                    )
                };
                return cases.iter().map(maze).collect::<String>() + "0 0\n";
            }
        };
        const FITS: &str = "a grid fits the format, and memory takes any text";
        cases.iter().for_each(|grid| writer.write(&grid.level()).expect(FITS).expect(FITS));
        String::from_utf8(writer.finish().expect(FITS)).expect(FITS)
    }

    /// A right answer, as a program would print it.
    pub fn expected(self, grid: &Grid) -> String {
        match self {
            Self::Poj => poj_answer(1, grid.solution().as_ref()).lines().skip(1).collect(),
            _ => grid.answer().to_string(),
        }
    }

    /// A reply for each case. Blank lines and the spaces round a line do not count.
    pub fn replies(self, cases: &[Grid], output: &str) -> Vec<Reply> {
        let mut lines = output.lines().map(str::trim).filter(|line| !line.is_empty());
        let mut reply = |(number, grid): (usize, &Grid)| {
            let heading = format!("Maze #{number}");
            if self == Self::Poj
                && let Some(line) = lines.next().filter(|&line| line != heading)
            {
                return Reply::malformed(
                    Some(line),
                    format!("the answer must come after a line `{heading}`"),
                );
            }
            match lines.next() {
                None => Reply::malformed(None, "the output ends before this case's answer"),
                Some(line) if self == Self::Poj => Reply::of_moves(line, grid),
                Some(line) => Reply::of_count(line, grid),
            }
        };
        let mut replies: Vec<Reply> = (1..).zip(cases).map(&mut reply).collect();
        if let (Some(extra), Some(last)) = (lines.next(), replies.last_mut().filter(|it| it.flaw.is_none())) {
            let text = format!("{}\n{extra}", last.text.take().unwrap_or_default());
            *last = Reply::malformed(Some(&text), "the output goes on after the last answer");
        }
        replies
    }
}

impl Reply {
    fn malformed(text: Option<&str>, cause: impl Into<String>) -> Self {
        Self { text: text.map(str::to_owned), pushes: None, flaw: Some(Flaw::Other(cause.into())) }
    }

    fn of_count(line: &str, grid: &Grid) -> Self {
        match line.parse::<i64>().ok().filter(|count| count.to_string() == line) {
            None => Self::malformed(Some(line), "each answer must be a whole number on a line of its own"),
            pushes => {
                let flaw = (pushes != Some(grid.answer())).then_some(Flaw::Count);
                Self { text: Some(line.to_owned()), pushes, flaw }
            }
        }
    }

    fn of_moves(line: &str, grid: &Grid) -> Self {
        let (text, best) = (Some(line.to_owned()), grid.solution());
        if line == IMPOSSIBLE {
            return Self { text, pushes: Some(-1), flaw: best.map(|_| Flaw::Count) };
        }
        let direction = |letter: char| Some(Direction::ALL[COMPASS.find(letter.to_ascii_lowercase())?]);
        let Some(steps) = line.chars().map(direction).collect::<Option<Vec<_>>>() else {
            let cause = format!("an answer must be `{IMPOSSIBLE}` or made of the letters NSWE and nswe");
            return Self::malformed(Some(line), cause);
        };
        let capitals =
            |text: &str| text.bytes().map(|letter| letter.is_ascii_uppercase()).collect::<Vec<_>>();
        let flaw = match (grid.level().replay(steps), best) {
            (Err(error), _) => Some(Flaw::Other(format!("the moves are no solution: {error}"))),
            (Ok(played), _) if capitals(played.as_str()) != capitals(line) => {
                Some(Flaw::Other("pushes must be capital letters, and other steps small ones".to_owned()))
            }
            (Ok(played), best) => {
                let best = best.expect("a solution refutes a proof");
                let more_moves = (played.moves() > best.moves()).then_some(Flaw::Moves(played.moves()));
                if played.pushes() > best.pushes() { Some(Flaw::Count) } else { more_moves }
            }
        };
        Self { text, pushes: Some(line.bytes().filter(u8::is_ascii_uppercase).count() as i64), flaw }
    }
}

impl fmt::Display for Judge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hdu => "HDU 1254",
            Self::Leetcode => "LeetCode 1263",
            Self::Poj => "POJ 1475",
        })
    }
}

/// Counts the cases that are written for a judge, since a right program may fail on those outside its limits.
pub struct JudgeLimits {
    judge: Judge,
    cases: u64,
    outside: u64,
}

impl JudgeLimits {
    pub fn new(judge: Judge) -> Self {
        Self { judge, cases: 0, outside: 0 }
    }

    pub fn count(&mut self, level: &Level) {
        self.cases += 1;
        self.outside += u64::from(!self.judge.allows(level.width(), level.height()));
    }

    pub fn warn(&self) {
        let Self { judge, cases, outside } = *self;
        if outside > 0 {
            let (least, most) = judge.sides().into_inner();
            terminal::complain(format_args!(
                "warning: the size of {} is outside the limits of {judge}: {least} to {most} rows and columns",
                terminal::counted(outside, "case")
            ));
        }
        if judge == Judge::Hdu && cases > HDU_CASES as u64 {
            terminal::complain(format_args!(
                "warning: {cases} cases are outside the limits of {judge}: at most {HDU_CASES} in one input"
            ));
        }
    }
}
