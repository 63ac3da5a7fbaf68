//! `minpush convert`: writes levels in another format.

use std::io::{self, Write};
use std::path::Path;

use minpush::format::{self, Entry, JudgeWriter, SlcWriter, SokWriter, Unfit};
use serde::Serialize;

use crate::answers::Answers;
use crate::args::{ConvertArgs, Target};
use crate::exit::{Exit, Failure};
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
    let (out, mut writer, mut exit) = (&Answers::new(), None, Exit::Success);
    for path in &args.files {
        let opened = out.levels(path, &args.read);
        let (first, levels) = match opened.and_then(|mut it| Ok((it.next().transpose()?, it))) {
            Ok(opened) => opened,
            Err(failure) => {
                exit.raise(failure.report());
                continue;
            }
        };
        if let Some(Writer::Sok(sok)) = &mut writer {
            sok.write_comments(levels.reader.notes())?;
        }
        let writer = match &mut writer {
            None => writer.insert(Writer::new(args.to, out, levels.reader.notes())?),
            Some(writer) => writer,
        };
        exit.raise(writer.write_all(path, first.map(Ok).into_iter().chain(levels))?);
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
    Ok(exit)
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

    /// Writes one file's levels, and reports those that cannot be.
    fn write_all(
        &mut self,
        path: &Path,
        entries: impl Iterator<Item = Result<Entry, Failure>>,
    ) -> io::Result<Exit> {
        let (name, file) = (source::name(path), path.to_string_lossy());
        let (mut exit, mut has_solutions) = (Exit::Success, false);
        for entry in entries {
            let Ok(entry) = entry.map_err(|failure| exit.raise(failure.report())) else { continue };
            terminal::report_problems(&name, &entry);
            exit.raise(if entry.level.is_ok() { Exit::Success } else { Exit::BadInput });
            has_solutions |= !entry.solutions.is_empty();
            if let Err(unfit) = self.write(&file, &entry)? {
                let cause = format_args!("line {}: level {} is left out: {unfit}", entry.line, entry.number);
                exit.raise(Failure::about(&name, cause).report());
            }
        }
        if has_solutions && matches!(self, Self::Slc(_)) {
            terminal::complain(format_args!("{name}: warning: SLC has no place for the stored solutions"));
        }
        Ok(exit)
    }

    fn write(&mut self, file: &str, entry: &Entry) -> io::Result<Result<(), Unfit>> {
        match self {
            Self::Sok(writer) => writer.write(entry).map(drop),
            Self::Slc(writer) => writer.write(entry).map(drop),
            Self::Judge(writer, limits) => {
                let Ok(level) = &entry.level else { return Ok(Ok(())) };
                return Ok(writer.write(level)?.map(|()| limits.count(level)));
            }
            Self::Jsonl(out) => {
                let record = Record {
                    file,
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
