//! `minpush convert`: writes levels in another format.

use std::io::{self, Write};
use std::path::Path;

use minpush::format::{self, Entry, JudgeWriter, SlcWriter, SokWriter, Unfit};
use serde::Serialize;

use crate::answers::Answers;
use crate::args::{ConvertArgs, Target};
use crate::exit::{Exit, Failure};
use crate::inputs::Inputs;
use crate::test::{Judge, JudgeLimits};
use crate::{json, source, terminal};

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    level: u64,
    title: Option<&'a str>,
    board: Option<Vec<String>>,
    message: Option<String>,
}

enum Writer<W> {
    Sok(SokWriter<W>),
    Slc(SlcWriter<W>),
    Jsonl(W),
    Judge(JudgeWriter<W>, JudgeLimits),
}

pub fn run(args: &ConvertArgs) -> Result<Exit, Failure> {
    let (out, mut writer, mut exit, mut has_solutions) = (&Answers::new(), None, Exit::Success, false);
    let flush = || out.pass_on();
    let mut inputs = Inputs::new(&args.files, &args.read, &flush);
    let names: Vec<String> = args.files.iter().map(|path| source::name(path)).collect();
    while let Some((file, entry)) = inputs.next() {
        let notes = inputs.take_notes().unwrap_or_default();
        if let Some(Writer::Sok(sok)) = &mut writer {
            sok.write_comments(&notes)?;
        }
        let writer = match &mut writer {
            Some(writer) => writer,
            None => writer.insert(Writer::new(args.to, out, &notes)?),
        };
        terminal::report_problems(&names[file], &entry);
        exit.raise(if entry.level.is_ok() { Exit::Success } else { Exit::BadInput });
        has_solutions |= !entry.solutions.is_empty();
        if let Err(unfit) = writer.write(&args.files[file], &entry)? {
            let cause = format_args!("line {}: level {} is left out: {unfit}", entry.line, entry.number);
            exit.raise(Failure::about(&names[file], cause).report());
        }
    }
    if has_solutions && args.to == Target::Slc {
        terminal::complain("warning: SLC has no place for the stored solutions");
    }
    match writer {
        Some(Writer::Sok(writer)) => writer.into_inner(),
        Some(Writer::Slc(writer)) => writer.finish()?,
        Some(Writer::Judge(writer, limits)) => {
            limits.warn();
            writer.finish()?
        }
        Some(Writer::Jsonl(_)) | None => out,
    }
    .flush()?;
    Ok(exit.max(inputs.exit))
}

impl<W: Write> Writer<W> {
    fn new(target: Target, out: W, notes: &[String]) -> io::Result<Self> {
        Ok(match target {
            Target::Sok => Self::Sok(SokWriter::new(out, notes)?),
            Target::Slc => Self::Slc(SlcWriter::new(out, notes)?),
            Target::Jsonl => Self::Jsonl(out),
            Target::Hdu => Self::Judge(JudgeWriter::hdu(out), JudgeLimits::new(Judge::Hdu)),
            Target::Leetcode => Self::Judge(JudgeWriter::leetcode(out), JudgeLimits::new(Judge::Leetcode)),
        })
    }

    fn write(&mut self, file: &Path, entry: &Entry) -> io::Result<Result<(), Unfit>> {
        match self {
            Self::Sok(writer) => writer.write(entry).map(drop),
            Self::Slc(writer) => writer.write(entry).map(drop),
            Self::Judge(writer, limits) => {
                let Ok(level) = &entry.level else { return Ok(Ok(())) };
                return Ok(writer.write(level)?.map(|()| limits.count(level)));
            }
            Self::Jsonl(out) => {
                let record = Record {
                    file: &file.to_string_lossy(),
                    level: entry.number,
                    title: entry.title.as_deref(),
                    board: entry.level.as_ref().ok().map(|level| format::rows(level).collect()),
                    message: entry.level.as_ref().err().map(ToString::to_string),
                };
                json::write_line(out, &record)
            }
        }
        .map(Ok)
    }
}
