//! `minpush analyze`: a table of a collection's measures, duplicates, needless cells and culprits.

mod row;
mod spill;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use minpush::batch::Job;
use minpush::format::Entry;

use crate::args::{MachineArgs, ReadArgs, SearchArgs, VerifyOutput};
use crate::exit::{Exit, Failure};
use crate::inputs::Inputs;
use crate::terminal::{self, counted};
use crate::{in_order, source, stop};
use row::{Measure, Row};
use spill::{Firsts, Lists};

#[derive(Args)]
#[command(mut_arg("minimize", |arg| arg.help("Whose optimum needless cells keep; with none they are not sought")))]
pub struct AnalyzeArgs {
    /// Level files; - means standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    machine: MachineArgs,
    /// List the levels by this measure, lowest first, once all are done
    #[arg(long, value_name = "MEASURE")]
    sort: Option<Measure>,
    /// Form of the results
    #[arg(long, default_value = "text", value_name = "FORM")]
    output: VerifyOutput,
}

#[derive(Default)]
struct Table {
    firsts: Firsts,
    /// The text of the rows that wait to be sorted, by their measure.
    held: Lists,
    levels: u64,
    duplicates: u64,
    unsolvable: u64,
    exit: Exit,
}

pub fn run(args: &AnalyzeArgs) -> Result<Exit, Failure> {
    let budget = args.machine.budget();
    let workers = if args.is_single() { 1 } else { budget.threads };
    let options = args.search.options(budget.share(workers));
    let (mut inputs, mut table) = (Inputs::new(&args.files, &args.read, &|| ()), Table::default());
    let analyze = |(file, entry)| Row::new(file, entry, &options, stop::observer);
    in_order::map_within(&mut inputs, workers, budget.window(), weight, analyze, |row| table.add(row, args))?;
    Ok(table.finish(args)?.max(inputs.exit))
}

/// The most that a level and its row hold, which is when every cell is needless.
fn weight((_, entry): &(usize, Entry)) -> usize {
    let cells = entry.level.as_ref().map_or(0, |level| level.width() * level.height());
    size_of::<Row>() + entry.extra_bytes() + cells * size_of::<minpush::Cell>()
}

impl AnalyzeArgs {
    fn is_single(&self) -> bool {
        self.read.level.as_ref().is_some_and(|selection| selection.is_single())
    }
}

impl Table {
    fn add(&mut self, mut row: Row, args: &AnalyzeArgs) -> io::Result<()> {
        terminal::report_problems(&source::name(&args.files[row.file]), &row.entry);
        if let Some(id) = row.id {
            row.duplicate_of = self.firsts.before(id, (row.file, row.entry.number))?;
        }
        self.levels += 1;
        self.duplicates += u64::from(row.duplicate_of.is_some());
        self.unsolvable += u64::from(row.is_unsolvable());
        self.exit.raise(row.exit());
        let mut text = Vec::new();
        match args.output {
            VerifyOutput::Jsonl => row.write_json(&args.files, &mut text)?,
            VerifyOutput::Text => row.write_text(&args.files, args.is_single(), &mut text)?,
        }
        if args.output == VerifyOutput::Text && self.levels == 1 {
            row::write_header(&mut io::stdout())?;
        }
        match args.sort {
            Some(measure) => self.held.push(row.measure(measure).unwrap_or(u64::MAX), &text),
            None => io::stdout().write_all(&text),
        }
    }

    fn finish(self, args: &AnalyzeArgs) -> io::Result<Exit> {
        let mut out = BufWriter::new(io::stdout().lock());
        self.held.write(&mut out)?;
        if args.output == VerifyOutput::Text && self.levels > 1 {
            let (levels, duplicates) = (counted(self.levels, "level"), counted(self.duplicates, "duplicate"));
            writeln!(out, "\n{levels}: {duplicates}, {} unsolvable", self.unsolvable)?;
        }
        out.flush().map(|()| self.exit)
    }
}
