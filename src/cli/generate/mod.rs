//! `minpush generate`: makes levels with proved labels.

mod args;
mod writer;

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::Path;
use std::time::{Duration, Instant};

pub use args::GenerateArgs;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use minpush::format::Entry;
use minpush::generate::Generator;

use crate::args::ReadArgs;
use crate::exit::{Exit, Failure};
use crate::source::{self, Levels};
use crate::{stop, terminal};
use writer::Writer;

/// How often the output is flushed and the bar is drawn.
const REFRESH: Duration = Duration::from_millis(100);

struct Run {
    generator: Generator,
    writer: Writer,
    out: BufWriter<StdoutLock<'static>>,
    /// The levels to make, or to make from each original.
    count: u64,
}

pub fn run(args: &GenerateArgs) -> Result<Exit, Failure> {
    let request = args.request()?;
    let mut generator = Generator::new(&request).map_err(Failure::new)?;
    for file in &args.exclude {
        let read = ReadArgs::default();
        let levels = Levels::of(file, source::open(file)?, &read);
        let name = levels.name.clone();
        for entry in levels {
            let entry = entry?;
            terminal::report_problems(&name, &entry);
            // An invalid level may be a damaged copy of one that must not come out.
            let Ok(level) = &entry.level else { return Ok(Exit::BadInput) };
            generator.exclude(level);
        }
    }
    let (shard, shards) = request.shard;
    let count = args.count.saturating_sub(shard - 1).div_ceil(shards);
    stop::catch_signals();
    stop::watch_output(true);
    let mut run =
        Run { generator, writer: Writer::new(args.to), out: BufWriter::new(io::stdout().lock()), count };
    let exit = match &args.from {
        Some(file) => run.edit(file, &args.read)?,
        None => run.make(None, "")?,
    };
    let rest = run.writer.finish()?;
    stop::while_writing(|| run.out.write_all(&rest).and_then(|()| run.out.flush()))?;
    Ok(stop::signal_exit().unwrap_or(exit))
}

impl Run {
    fn edit(&mut self, file: &Path, read: &ReadArgs) -> Result<Exit, Failure> {
        let levels = Levels::of(file, source::open(file)?, read);
        let (name, mut exit) = (levels.name.clone(), Exit::Success);
        for entry in levels.take_while(|_| !stop::is_requested()) {
            let entry = entry?;
            terminal::report_problems(&name, &entry);
            let subject = format!("{name}: level {}", entry.number);
            exit.raise(match entry.level.as_ref().map(|level| self.generator.edit(level)) {
                Ok(Ok(())) => self.make(Some(&entry), &format!("{subject}: "))?,
                Ok(Err(refusal)) => Failure::about(subject, refusal).report(),
                Err(_) => Exit::BadInput,
            });
        }
        Ok(exit)
    }

    /// Writes the generator's next levels. `prefix` starts the message if it gives up.
    fn make(&mut self, original: Option<&Entry>, prefix: &str) -> Result<Exit, Failure> {
        let Self { generator, writer, out, count } = self;
        let bar = bar(*count);
        let (mut made, mut refreshed, mut shortfall) = (0, Instant::now(), None);
        while made < *count && shortfall.is_none() && !stop::is_requested() {
            let mut flushed = Ok(());
            let next = generator.next_while(|| {
                if refreshed.elapsed() > REFRESH && flushed.is_ok() {
                    bar.set_position(made);
                    flushed = aside(&bar, || out.flush());
                    refreshed = Instant::now();
                }
                flushed.is_ok() && !stop::is_requested()
            });
            flushed?;
            match next {
                Some(Ok(level)) => {
                    let text = writer.text(level, original)?;
                    aside(&bar, || out.write_all(&text))?;
                    made += 1;
                }
                Some(Err(cause)) => shortfall = Some(cause),
                None => {}
            }
        }
        drop(bar);
        stop::while_writing(|| out.flush())?;
        let Some(cause) = shortfall else { return Ok(Exit::Success) };
        let wanted = terminal::counted(*count, "level");
        terminal::complain(format_args!("{prefix}made {made} of {wanted}, then {cause}"));
        Ok(Exit::Unanswered)
    }
}

/// It draws only if standard error is a terminal, and is erased when dropped.
fn bar(count: u64) -> ProgressBar {
    let template = "{bar:24.blue} {human_pos}/{human_len} levels  {elapsed:.dim}";
    let style = ProgressStyle::with_template(template).expect("the template is valid").progress_chars("━╸─");
    ProgressBar::new(count).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Writes with the bar out of the way, where a signal can end a write that blocks.
fn aside(bar: &ProgressBar, write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    stop::while_writing(|| if io::stdout().is_terminal() { bar.suspend(write) } else { write() })
}
