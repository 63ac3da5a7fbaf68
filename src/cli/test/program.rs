//! Runs the program under test on some cases, and judges the run.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::family::Family;
use super::grid::Grid;
use super::judge::{Judge, Reply};
use crate::exit::Failure;
use crate::stop;

/// Many times any right output.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// How much of the end of standard error is kept.
const ERROR_BYTES: usize = 2048;
/// How long a pipe may stay open after the program's processes are ended.
const PIPE_GRACE: Duration = Duration::from_secs(2);

pub struct Program {
    pub judge: Judge,
    pub time_limit: Option<Duration>,
    /// The cases and replies of every run that ended normally.
    pub history: Vec<(Vec<Grid>, Vec<Reply>)>,
    /// The time of the first such run, which is nearly all start-up.
    pub start_up: Duration,
    command: Command,
    family: Family,
}

/// An input, and how the program fails on it.
#[derive(Clone)]
pub struct Failing {
    pub cases: Vec<Grid>,
    pub fault: Fault,
}

#[derive(Clone)]
pub enum Fault {
    /// The first wrong reply, and its place among the cases.
    Wrong(usize, Reply),
    Flood,
    Timeout,
    /// With the end of standard error.
    Crash(ExitStatus, String),
}

impl Program {
    pub fn new(judge: Judge, words: &[OsString], time_limit: Option<Duration>) -> Self {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let family = Family::of(&mut command);
        Self { judge, time_limit, history: Vec::new(), start_up: Duration::ZERO, command, family }
    }

    /// `None` if the program answers every case rightly. It is an error if it cannot start, or a signal comes.
    pub fn run(&mut self, cases: &[Grid]) -> Result<Option<Failing>, Failure> {
        let started = Instant::now();
        let fault = match self.output(self.judge.input(cases)).map_err(|error| self.cannot_run(&error))? {
            Err(fault) => Some(fault),
            Ok(output) => {
                if self.history.is_empty() {
                    self.start_up = started.elapsed();
                }
                let replies = self.judge.replies(cases, &output);
                let wrong = replies.iter().position(|reply| reply.flaw.is_some());
                let fault = wrong.map(|place| Fault::Wrong(place, replies[place].clone()));
                self.history.push((cases.to_vec(), replies));
                fault
            }
        };
        Ok(fault.map(|fault| Failing { cases: cases.to_vec(), fault }))
    }

    fn output(&mut self, input: String) -> io::Result<Result<String, Fault>> {
        const PIPED: &str = "the stream is piped";
        let (mut child, started) = (self.command.spawn()?, Instant::now());
        let mut stdin = child.stdin.take().expect(PIPED);
        let (stdout, stderr) = (child.stdout.take().expect(PIPED), child.stderr.take().expect(PIPED));
        // A program need not read all of its input.
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        let (heads, tails) = (in_background(|| head(stdout)), in_background(|| tail(stderr)));
        let is_flood =
            |output: &Option<Vec<u8>>| output.as_ref().is_some_and(|it| it.len() > MAX_OUTPUT_BYTES);
        let mut output = None;
        let status = loop {
            let (status, elapsed) = (child.try_wait().transpose(), started.elapsed());
            let is_late = self.time_limit.is_some_and(|limit| elapsed > limit);
            if status.is_some() || is_late || is_flood(&output) || stop::is_requested() {
                break status;
            }
            match output {
                None => output = heads.recv_timeout(stop::POLL).ok(),
                Some(_) => thread::sleep(stop::POLL.min(elapsed / 20)),
            }
        };
        self.family.end(&mut child);
        if stop::is_requested() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let output = output.or_else(|| heads.recv_timeout(PIPE_GRACE).ok());
        let text = |bytes: Option<Vec<u8>>| String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned();
        Ok(match status.transpose()? {
            _ if is_flood(&output) => Err(Fault::Flood),
            None => Err(Fault::Timeout),
            Some(status) if status.success() => Ok(text(output)),
            Some(status) => Err(Fault::Crash(status, text(tails.recv_timeout(PIPE_GRACE).ok()))),
        })
    }

    fn cannot_run(&self, error: &io::Error) -> Failure {
        let name = self.command.get_program().to_string_lossy();
        let advice = match error.kind() {
            io::ErrorKind::NotFound if name.contains(' ') => {
                "; no shell reads the command, so give its words without quotes round them all".to_owned()
            }
            _ if self.command.get_args().len() == 0 => {
                "; give the command that starts the program, such as ./a.out or python3 main.py".to_owned()
            }
            _ => String::new(),
        };
        Failure::new(format_args!("cannot run {name}: {error}{advice}"))
    }
}

impl Failing {
    pub fn cells(&self) -> usize {
        self.cases.iter().map(|grid| grid.letters.len()).sum()
    }

    /// The place of the case that fails. Where the output does not show it, shrinking leaves it last.
    pub fn place(&self) -> usize {
        if let Fault::Wrong(place, _) = self.fault { place } else { self.cases.len() - 1 }
    }
}

fn in_background(read: impl FnOnce() -> Vec<u8> + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(read()));
    receiver
}

/// The stream, up to a byte past the limit.
fn head(stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    drop(stream.take(MAX_OUTPUT_BYTES as u64 + 1).read_to_end(&mut bytes));
    bytes
}

fn tail(mut stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    while stream.by_ref().take(1 << 16).read_to_end(&mut bytes).is_ok_and(|count| count > 0) {
        bytes.drain(..bytes.len().saturating_sub(ERROR_BYTES));
    }
    bytes
}
