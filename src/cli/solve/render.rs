//! Reports in each form of `--output`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Instant;

use indicatif::{HumanBytes, HumanCount};
use minpush::format::{Entry, SokWriter, poj_answer};
use minpush::report::{Lane, Report, Status};

use super::plan::Plan;
use super::sok;
use super::task::Task;
use crate::args::Output;
use crate::exit::Exit;
use crate::splice::Splicer;
use crate::terminal::{Inert, Label, counted};
use crate::{json, progress, source, stop};

const BUFFER_BYTES: usize = 1 << 16;

/// The stream that results are written to.
pub struct Sink {
    out: Box<dyn Write + Send>,
    pub is_terminal: bool,
}

impl Sink {
    pub fn standard() -> Self {
        stop::watch_output(!io::stdout().is_terminal());
        Self { out: Box::new(io::stdout()), is_terminal: io::stdout().is_terminal() }
    }

    pub fn of(file: impl Write + Send + 'static) -> Self {
        Self { out: Box::new(file), is_terminal: false }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        stop::while_writing(|| match self.is_terminal {
            true => progress::aside(bytes, |bytes| self.out.write(bytes)),
            false => self.out.write(bytes),
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        stop::while_writing(|| self.out.flush())
    }
}

pub struct Renderer {
    out: BufWriter<Sink>,
    /// The SOK text of one level, on its way to `out`.
    sok: Option<SokWriter<Vec<u8>>>,
    /// The input, if it is being rewritten.
    splicer: Option<Splicer>,
    /// The levels of each status that were written as text.
    statuses: [u64; Status::ALL.len()],
    started: Instant,
    /// Whether a level was left out after a signal. Later counts would then be on the wrong lines.
    pub has_gap: bool,
}

impl Renderer {
    pub fn new(sink: Sink, plan: &Plan) -> io::Result<Self> {
        let (out, started) = (BufWriter::with_capacity(BUFFER_BYTES, sink), Instant::now());
        let splicer = plan.in_place.as_deref().map(Splicer::open).transpose()?;
        Ok(Self { out, sok: None, splicer, statuses: Default::default(), started, has_gap: false })
    }

    /// Gives the exit status that the form asks for: the judges' have no place for an answer that is not proved.
    #[inline]
    pub fn write(&mut self, plan: &Plan, task: &Task, file: &str, report: &mut Report) -> io::Result<Exit> {
        if plan.args.stats {
            let lanes = report.lanes.get_or_insert_default();
            if !matches!(plan.output, Output::Text | Output::Jsonl) {
                let table = format!("{}\n{}", Label(&task.entry), lane_table(lanes));
                drop(progress::aside(table.as_bytes(), |table| io::stderr().write_all(table)));
            }
        }
        let is_proved = report.status == Status::Optimal || report.first_measure() == report.lower_bound;
        match plan.output {
            Output::Count if report.status == Status::Unsolvable => self.write_count(None)?,
            Output::Count if report.lower_bound.is_some() && is_proved => {
                self.write_count(report.lower_bound)?
            }
            Output::Count if self.has_gap => {}
            Output::Count => return self.out.write_all(b"?\n").map(|()| Exit::Unanswered),
            Output::Poj => return write_poj(&task.entry, report, &mut self.out),
            Output::Jsonl => {
                report.file = Some(file.to_owned());
                json::write_line(&mut self.out, report)?;
            }
            Output::Sok => self.write_sok(task, &sok::with_additions(plan, &task.entry, report))?,
            Output::Text => {
                if plan.args.files.len() > 1 && task.file_notes.is_some() {
                    writeln!(self.out, "{}:", Inert(source::name(&plan.args.files[task.file])))?;
                }
                self.statuses[report.status as usize] += 1;
                write_text(&task.entry, report, &mut self.out)?;
            }
        }
        Ok(Exit::Success)
    }

    /// Writes a proved count, or with `None` that there is no solution.
    #[inline]
    pub fn write_count(&mut self, count: Option<u64>) -> io::Result<()> {
        if self.has_gap {
            return Ok(());
        }
        self.out.write_all(itoa::Buffer::new().format(count.map_or(-1, |count| count as i64)).as_bytes())?;
        self.out.write_all(b"\n")
    }

    fn write_sok(&mut self, task: &Task, entry: &Entry) -> io::Result<()> {
        if let Some(splicer) = &mut self.splicer {
            let new = entry.solutions.iter().enumerate().filter(|(_, solution)| solution.line == 0);
            let mut insertions = new.filter_map(|(place, new)| task.entry.insertion(new, place == 0));
            return insertions.try_for_each(|(line, text)| splicer.insert_after(line, &text, &mut self.out));
        }
        let file_notes = task.file_notes.as_deref().unwrap_or_default();
        let writer = match &mut self.sok {
            Some(writer) => writer.write_comments(file_notes).map(|()| writer)?,
            None => self.sok.insert(SokWriter::new(Vec::new(), file_notes)?),
        };
        writer.write(entry)?;
        self.out.write_all(&std::mem::take(writer.get_mut()))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.out.buffer().is_empty() { Ok(()) } else { self.out.flush() }
    }

    /// Writes the summary or the rest of the input, unless an `error` has ended the output.
    pub fn finish(mut self, error: Option<io::Error>) -> io::Result<()> {
        let written = error.map_or_else(|| self.write_ending().and_then(|()| self.flush()), Err);
        // What a failed write left in the buffer is not tried again.
        drop(self.out.into_parts());
        written
    }

    fn write_ending(&mut self) -> io::Result<()> {
        self.splicer.take().map_or(Ok(()), |splicer| splicer.finish(&mut self.out))?;
        let levels @ 2.. = self.statuses.iter().sum::<u64>() else { return Ok(()) };
        let parts = Status::ALL.iter().zip(self.statuses).filter(|&(_, count)| count > 0);
        let parts: Vec<String> = parts.map(|(status, count)| format!("{count} {status}")).collect();
        let time = duration(self.started.elapsed().as_secs_f64());
        writeln!(self.out, "\n{}: {} ({time})", counted(levels, "level"), parts.join(", "))
    }
}

fn write_poj(entry: &Entry, report: &Report, out: &mut impl Write) -> io::Result<Exit> {
    match (report.status, entry.level.as_ref().ok().and_then(|level| report.replay(level))) {
        (Status::Optimal, solution @ Some(_)) | (Status::Unsolvable, solution @ None) => {
            out.write_all(poj_answer(entry.number, solution.as_ref()).as_bytes()).map(|()| Exit::Success)
        }
        _ => write!(out, "Maze #{}\n?\n\n", entry.number).map(|()| Exit::Unanswered),
    }
}

fn write_text(entry: &Entry, report: &Report, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{}: {}", Label(entry), report.status)?;
    if report.status == Status::Invalid {
        return writeln!(out, ": {}", Inert(report.message.as_deref().unwrap_or_default()));
    }
    for (count, noun) in [(report.pushes, "push"), (report.moves, "move")] {
        count.map_or(Ok(()), |count| write!(out, ", {}", counted(count, noun)))?;
    }
    if let Some((pushes, moves)) = report.given_pushes.zip(report.given_moves) {
        write!(out, " (from {pushes} and {moves})")?;
    }
    if let Some(bound) = report.lower_bound.filter(|_| report.status != Status::Optimal) {
        let measure = if report.minimize.unwrap_or_default().moves_first() { "move" } else { "push" };
        write!(out, "; needs at least {}", counted(bound, measure))?;
    }
    if let Some(message) = &report.message {
        write!(out, "; {}", Inert(message))?;
    }
    writeln!(out, " ({})", duration(report.seconds))?;
    if let Some(solution) = report.solution.as_ref().filter(|solution| !solution.is_empty()) {
        writeln!(out, "  {solution}")?;
    }
    report.lanes.as_deref().map_or(Ok(()), |lanes| out.write_all(lane_table(lanes).as_bytes()))
}

/// What each lane did, the busiest first.
fn lane_table(lanes: &[Lane]) -> String {
    let row = |[name, work, nodes, memory, gains, bound, wait, won]: [&str; 8]| {
        format!("  {name:20} {work:>15} {nodes:>12} {memory:>11} {gains:>6} {bound:>6} {wait:>9}{won}\n")
    };
    let mut lanes: Vec<_> = lanes.iter().map(|lane| &lane.0).collect();
    lanes.sort_by_key(|lane| std::cmp::Reverse(lane.work));
    let mut table = row(["lane", "work", "nodes", "memory", "gains", "bound", "lock wait", ""]);
    for lane in lanes {
        let [work, nodes] = [lane.work, lane.nodes].map(|count| HumanCount(count).to_string());
        let (memory, gains) = (HumanBytes(lane.memory as u64).to_string(), lane.gains.to_string());
        let bound = lane.lower_bound.map_or_else(|| "-".to_owned(), |bound| bound.to_string());
        let (wait, won) = (duration(lane.lock_wait.as_secs_f64()), if lane.won { "  won" } else { "" });
        table += &row([lane.name, &work, &nodes, &memory, &gains, &bound, &wait, won]);
    }
    table
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..0.01 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
