//! Writes the judges' input, and POJ's answers.

use std::io::{self, Write};

use crate::level::{Cell, Level, Solution};

/// Writes levels as the input of HDU 1254 or LeetCode 1263, cell for cell: no wall is added or taken away.
///
/// ```
/// use minpush::format::JudgeWriter;
///
/// let mut writer = JudgeWriter::hdu(Vec::new());
/// writer.write(&"@$ .".parse()?)??;
/// assert!(writer.write(&"@*".parse()?)?.is_err());
/// assert_eq!(writer.finish()?, b"1\n1 4\n4 2 0 3\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct JudgeWriter<W> {
    out: W,
    /// HDU's cases and their number. That comes first, so they are held until the end.
    cases: Option<(Vec<u8>, u64)>,
}

/// Why the judges' formats cannot hold a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfit {
    /// It has more than one box.
    #[error("the judges' formats hold only one box")]
    ManyBoxes,
    /// It has more than one goal.
    #[error("the judges' formats hold only one goal")]
    ManyGoals,
    /// The box starts on the goal.
    #[error("the judges' formats have no symbol for a box on a goal")]
    BoxOnGoal,
    /// The player starts on the goal.
    #[error("the judges' formats have no symbol for a player on a goal")]
    PlayerOnGoal,
}

impl<W: Write> JudgeWriter<W> {
    /// A writer of HDU's cases. Nothing is written until [`Self::finish`].
    pub fn hdu(out: W) -> Self {
        Self { out, cases: Some((Vec::new(), 0)) }
    }

    /// A writer of LeetCode's grids, each a JSON array on a line.
    pub fn leetcode(out: W) -> Self {
        Self { out, cases: None }
    }

    /// Writes a level, or nothing if it is [`Unfit`]. The writer can go on after that.
    pub fn write(&mut self, level: &Level) -> io::Result<Result<(), Unfit>> {
        if let Some(unfit) = Unfit::of(level) {
            return Ok(Err(unfit));
        }
        match &mut self.cases {
            Some((text, count)) => {
                *count += 1;
                writeln!(text, "{} {}", level.height(), level.width())?;
                (0..level.height())
                    .try_for_each(|index| writeln!(text, "{}", row(level, index, *b"01234", " ")))?;
            }
            None => {
                for index in 0..level.height() {
                    let before = if index == 0 { '[' } else { ',' };
                    write!(self.out, "{before}[\"{}\"]", row(level, index, *b".#BTS", "\",\""))?;
                }
                writeln!(self.out, "]")?;
            }
        }
        Ok(Ok(()))
    }

    /// Ends the input, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        if let Some((text, count)) = self.cases {
            writeln!(self.out, "{count}")?;
            self.out.write_all(&text)?;
        }
        Ok(self.out)
    }
}

fn row(level: &Level, row: usize, [floor, wall, the_box, goal, player]: [u8; 5], separator: &str) -> String {
    let mut text = String::new();
    for cell in (0..level.width()).map(|column| Cell::new(row, column)) {
        if cell.column > 0 {
            text.push_str(separator);
        }
        text.push(char::from(match cell {
            _ if level.is_wall(cell) => wall,
            _ if level.is_box(cell) => the_box,
            _ if level.is_goal(cell) => goal,
            _ if level.player() == cell => player,
            _ => floor,
        }));
    }
    text
}

/// POJ 1475's answer for the maze with this number, with the blank line after it. `None` says that it has no solution.
///
/// The judge wants the fewest pushes and then the fewest moves, and accepts any such solution.
///
/// ```
/// let solution = "r2r".parse::<minpush::format::Moves>()?.replay(&"@ $ .".parse()?)?;
/// assert_eq!(minpush::format::poj_answer(1, Some(&solution)), "Maze #1\neEE\n\n");
/// assert_eq!(minpush::format::poj_answer(2, None), "Maze #2\nImpossible.\n\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn poj_answer(number: u64, solution: Option<&Solution>) -> String {
    let compass = |letter: char| "udlrUDLR".find(letter).map(|index| char::from(b"nsweNSWE"[index]));
    let mut answer = format!("Maze #{number}\n");
    match solution {
        Some(solution) => answer.extend(solution.as_str().chars().filter_map(compass)),
        None => answer.push_str("Impossible."),
    }
    answer + "\n\n"
}

impl Unfit {
    fn of(level: &Level) -> Option<Self> {
        match (level.boxes(), level.goals()) {
            ([_, _, ..], _) => Some(Self::ManyBoxes),
            (_, [_, _, ..]) => Some(Self::ManyGoals),
            (boxes, goals) if boxes == goals => Some(Self::BoxOnGoal),
            _ => level.is_goal(level.player()).then_some(Self::PlayerOnGoal),
        }
    }
}
