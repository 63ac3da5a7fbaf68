//! `minpush analyze`: a table of a collection's measures, duplicates, needless cells and culprits.

mod row;

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use minpush::format::Entry;

use crate::args::{MachineArgs, ReadArgs, SearchArgs, VerifyOutput};
use crate::exit::{Exit, Failure};
use crate::in_order;
use crate::source::{self, Levels};
use crate::terminal::{self, counted};
use row::{Measure, Row};

#[derive(Args)]
#[command(mut_arg("minimize", |arg| arg.help("Whose optimum needless cells keep; with none they are not sought")))]
pub struct AnalyzeArgs {
    /// Level file; - means standard input
    #[arg(default_value = "-")]
    file: PathBuf,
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
    /// The first level with each id.
    firsts: HashMap<u64, u64>,
    /// The rows that wait to be sorted.
    held: Vec<Row>,
    written: u64,
    duplicates: u64,
    unsolvable: u64,
    exit: Exit,
}

pub fn run(args: &AnalyzeArgs) -> Result<Exit, Failure> {
    let budget = args.machine.budget();
    let is_single = args.read.level.as_ref().is_some_and(|selection| selection.is_single());
    let workers = if is_single { 1 } else { budget.threads };
    let options = args.search.options(budget.share(workers));
    let levels = Levels::of(&args.file, source::open(&args.file)?, &args.read);
    let (name, mut unread, mut table) = (levels.name.clone(), None, Table::default());
    let entries = levels.map_while(|entry| entry.map_err(|failure| unread = Some(failure)).ok());
    let take = |row: Row| {
        terminal::report_problems(&name, &row.entry);
        table.add(row, args)
    };
    in_order::map_within(
        entries,
        workers,
        budget.window(),
        minpush::batch::Job::extra_bytes,
        |entry: Entry| Row::new(entry, &options, in_order::observer),
        take,
    )?;
    let exit = table.finish(args)?;
    unread.map_or(Ok(exit), Err)
}

impl Table {
    fn add(&mut self, mut row: Row, args: &AnalyzeArgs) -> io::Result<()> {
        let first = row.id.map(|id| *self.firsts.entry(id).or_insert(row.entry.number));
        row.duplicate_of = first.filter(|&first| first != row.entry.number);
        self.duplicates += u64::from(row.duplicate_of.is_some());
        self.unsolvable += u64::from(row.is_unsolvable());
        self.exit.raise(row.exit());
        if args.sort.is_none() {
            return self.write(&row, args);
        }
        self.held.push(row);
        Ok(())
    }

    fn write(&mut self, row: &Row, args: &AnalyzeArgs) -> io::Result<()> {
        let mut text = Vec::new();
        match args.output {
            VerifyOutput::Jsonl => row.write_json(&args.file.to_string_lossy(), &mut text)?,
            VerifyOutput::Text => {
                if self.written == 0 {
                    row::write_header(&mut text)?;
                }
                row.write_text(args.read.level.as_ref().is_some_and(|it| it.is_single()), &mut text)?;
            }
        }
        self.written += 1;
        io::stdout().write_all(&text)
    }

    fn finish(mut self, args: &AnalyzeArgs) -> io::Result<Exit> {
        let mut rows = std::mem::take(&mut self.held);
        rows.sort_by_key(|row| args.sort.and_then(|measure| row.measure(measure)).unwrap_or(u64::MAX));
        rows.iter().try_for_each(|row| self.write(row, args))?;
        if args.output == VerifyOutput::Text && self.written > 1 {
            let (levels, duplicates) =
                (counted(self.written, "level"), counted(self.duplicates, "duplicate"));
            writeln!(io::stdout(), "\n{levels}: {duplicates}, {} unsolvable", self.unsolvable)?;
        }
        Ok(self.exit)
    }
}
