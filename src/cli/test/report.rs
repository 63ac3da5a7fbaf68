//! The result of a test, for a person and as JSON.

use std::io::{self, Write};
use std::time::Duration;

use minpush::{Direction, Solution, format};
use serde::Serialize;
use serde_json::Value;

use super::grid::{BOX, FLOOR, Grid, PLAYER};
use super::judge::{Flaw, Judge, Reply};
use super::mistakes::Mistake;
use super::program::{Failing, Fault, MAX_OUTPUT_BYTES};
use crate::terminal::{Inert, counted};

/// How much of a wrong reply, and of standard error, is shown.
const REPLY_CHARS: usize = 400;
const ERROR_LINES: usize = 8;
const PAGE_COLUMNS: usize = 80;

pub struct Report {
    pub judge: Judge,
    pub cases: usize,
    pub time_limit: Option<Duration>,
    pub finding: Option<Finding>,
}

pub struct Finding {
    pub failing: Failing,
    pub mistake: Option<Mistake>,
    /// Whether the program has also passed on this very input.
    pub is_fickle: bool,
    /// Whether it has answered the failing case rightly with no case before it.
    pub is_right_alone: bool,
}

#[derive(Default, Serialize)]
struct Record {
    status: &'static str,
    cases: usize,
    input: Option<String>,
    board: Option<Vec<String>>,
    expected: Option<Value>,
    got: Option<Value>,
    trap: Option<&'static str>,
    message: Option<String>,
    stderr: Option<String>,
}

impl Report {
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut record = Record { status: "passed", cases: self.cases, ..Record::default() };
        if let Some(finding @ Finding { failing, mistake, .. }) = &self.finding {
            let grid = &failing.cases[failing.place()];
            let value = |text: String| match text.parse::<i64>() {
                Ok(count) if count.to_string() == text => count.into(),
                _ => text.into(),
            };
            record.status = "wrong";
            match &failing.fault {
                Fault::Wrong(_, reply) => record.got = shown(reply).map(value),
                Fault::Flood => {}
                Fault::Timeout => record.status = "timeout",
                Fault::Crash(_, stderr) => (record.status, record.stderr) = ("crashed", Some(stderr.clone())),
            }
            record.input = Some(self.judge.input(&failing.cases));
            record.board = Some(format::rows(&grid.level()).collect());
            record.expected = Some(value(self.judge.expected(grid)));
            record.trap = mistake.map(Mistake::name);
            record.message = Some(self.sentences(finding).join(" "));
        }
        serde_json::to_writer(&mut *out, &record)?;
        writeln!(out)
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let cases = counted(self.cases as u64, "case");
        let Some(finding @ Finding { failing, .. }) = &self.finding else {
            return writeln!(out, "Passed {cases} of {}.", self.judge);
        };
        let verdict = match failing.fault {
            Fault::Wrong(..) => "Wrong answer",
            Fault::Flood => "Output limit exceeded",
            Fault::Timeout => "Time limit exceeded",
            Fault::Crash(..) => "Crashed",
        };
        writeln!(out, "{verdict} after {cases}. The smallest input that shows it:\n")?;
        writeln!(out, "{}", self.judge.input(&failing.cases))?;
        let sentences = self.sentences(finding);
        writeln!(out, "{}", Inert(&sentences[0]))?;
        if let Fault::Crash(_, stderr) = &failing.fault {
            let lines: Vec<&str> = stderr.trim_end().lines().collect();
            for line in &lines[lines.len().saturating_sub(ERROR_LINES)..] {
                writeln!(out, "  | {}", Inert(line.replace('\t', "    ")))?;
            }
        }
        draw(&failing.cases[failing.place()], out)?;
        sentences[1..].iter().try_for_each(|sentence| writeln!(out, "{}", Inert(sentence)))
    }

    /// What happened, and then what is known of the cause.
    fn sentences(&self, finding: &Finding) -> Vec<String> {
        let Finding { failing, mistake, is_fickle, is_right_alone } = finding;
        let (place, grid) = (failing.place(), &failing.cases[failing.place()]);
        let start = match failing.cases.len() {
            1 => format!("Expected {}", self.judge.expected(grid)),
            _ => format!("In case {}: expected {}", place + 1, self.judge.expected(grid)),
        };
        let mut sentences = vec![match &failing.fault {
            Fault::Wrong(_, reply) => format!("{start}, got {}", got(self.judge, reply, grid)),
            Fault::Flood => {
                format!("{start}, but got a flood of output: more than {} MiB", MAX_OUTPUT_BYTES >> 20)
            }
            Fault::Timeout => {
                format!("{start}, but the program still ran after {:?}", self.time_limit.unwrap_or_default())
            }
            Fault::Crash(status, _) => format!("{start}, but the program ended with {status}"),
        }];
        sentences.extend(is_fickle.then(|| {
            "The program does not always fail on this input. Look for a variable that is never set, or an \
             index outside an array"
                .to_owned()
        }));
        sentences.extend(is_right_alone.then(|| {
            "Alone, this case is answered rightly: the failure needs what comes before it".to_owned()
        }));
        sentences.extend(mistake.map(|mistake| format!("Likely cause: {}", mistake.cause())));
        sentences.into_iter().map(|text| if text.ends_with('.') { text } else { text + "." }).collect()
    }
}

fn shown(reply: &Reply) -> Option<String> {
    let text = reply.text.as_ref()?;
    Some(text.char_indices().nth(REPLY_CHARS).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end])))
}

fn got(judge: Judge, reply: &Reply, grid: &Grid) -> String {
    let text = match shown(reply) {
        None => "nothing".to_owned(),
        Some(text) if reply.pushes.is_some() => text,
        Some(text) => format!("`{text}`"),
    };
    match (&reply.flaw, reply.pushes, grid.solution()) {
        (Some(Flaw::Other(cause)), ..) => format!("{text}: {cause}"),
        (Some(Flaw::Moves(moves)), _, Some(best)) => {
            format!("{text}: {moves} steps, where {} are enough for as few pushes", best.moves())
        }
        (_, Some(pushes @ 0..), Some(best)) if judge == Judge::Poj => {
            format!("{text}: {pushes} pushes, where the least is {}", best.pushes())
        }
        _ => text,
    }
}

/// The board at the start and after each push of its solution, side by side.
fn draw(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let solution = grid.solution();
    let frames = frames(grid, solution.as_ref());
    writeln!(out)?;
    let width = grid.width.max("start".len()) + 3;
    for row_of_frames in frames.chunks(PAGE_COLUMNS / width) {
        for line in 0..=grid.height() {
            let text: String = row_of_frames.iter().map(|frame| format!("{:width$}", frame[line])).collect();
            writeln!(out, "  {}", text.trim_end())?;
        }
        writeln!(out)?;
    }
    let outcome = if solution.is_some() { "Each board follows a push" } else { "There is no solution" };
    writeln!(out, "S is the player, B the box, T the target and # a wall. {outcome}.")
}

/// A heading and rows for each.
fn frames(grid: &Grid, solution: Option<&Solution>) -> Vec<Vec<String>> {
    let frame =
        |heading: &str, grid: &Grid| [heading].into_iter().chain(grid.rows()).map(String::from).collect();
    let (mut frames, mut player) = (vec![frame("start", grid)], grid.find(PLAYER));
    for letter in solution.map_or("", Solution::as_str).chars() {
        const LEGAL: &str = "the solution was replayed";
        let direction = Direction::from_letter(letter).expect(LEGAL);
        player = player.step(direction).expect(LEGAL);
        if letter.is_ascii_uppercase() {
            let the_box = player.step(direction).expect(LEGAL);
            let after = Grid::drawn(grid.width, grid.height(), |cell| match grid.at(cell) {
                _ if cell == player => PLAYER,
                _ if cell == the_box => BOX,
                PLAYER | BOX => FLOOR,
                letter => letter,
            });
            frames.push(frame(["up", "down", "left", "right"][direction as usize], &after));
        }
    }
    frames
}
