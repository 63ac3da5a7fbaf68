//! `minpush check`: verifies certificates.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use minpush::check::{Checked, MAX_BYTES, Rejection, check};
use minpush::report::Inspection;
use serde::Serialize;

use crate::args::{CheckArgs, VerifyOutput};
use crate::exit::{Exit, Failure};
use crate::terminal::{Inert, counted};
use crate::{json, source};

pub const EXTENSION: &str = "cert";

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    #[serde(flatten)]
    inspection: Inspection,
}

pub fn run(args: &CheckArgs) -> Result<Exit, Failure> {
    let (mut exit, mut out) = (Exit::Success, io::stdout().lock());
    for named in &args.files {
        let paths = certificates_in(named).unwrap_or_else(|failure| {
            exit.raise(failure.report());
            Vec::new()
        });
        for path in paths {
            match source::open(&path)
                .and_then(|input| read(input).map_err(|error| Failure::about(source::name(&path), error)))
            {
                Ok(verdict) => {
                    exit.raise(if verdict.is_ok() { Exit::Success } else { Exit::Unanswered });
                    print(&path.to_string_lossy(), &verdict, args.output, &mut out)?;
                }
                Err(failure) => exit.raise(failure.report()),
            }
        }
    }
    Ok(exit)
}

/// The file itself, or the certificates in a folder.
fn certificates_in(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| Failure::about(path.display(), error))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    paths.sort();
    if paths.is_empty() {
        Err(Failure::about(path.display(), "this folder has no .cert file"))
    } else {
        Ok(paths)
    }
}

/// Reads one byte past the limit, which is enough for the checker to refuse.
pub fn read(input: impl Read) -> io::Result<Result<Checked, Rejection>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(check(&encoding_rs::UTF_8.decode(&bytes).0))
}

/// Whether a file that starts with these bytes is meant as a certificate.
pub fn is_certificate(path: &Path, start: &[u8]) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION)
        || encoding_rs::UTF_8.decode(start).0.trim_start().starts_with("minpush certificate")
}

/// What a certificate proves, in words.
pub fn summary(checked: &Checked) -> String {
    match (checked.lower_bound, checked.pushes) {
        (None, _) => "unsolvable".to_owned(),
        (Some(bound), Some(pushes)) if bound == pushes => format!("optimal, {}", counted(pushes, "push")),
        (Some(bound), Some(pushes)) => {
            format!("bound, at least {}; its solution has {pushes}", counted(bound, "push"))
        }
        (Some(bound), None) => format!("bound, at least {}", counted(bound, "push")),
    }
}

fn print(
    file: &str,
    verdict: &Result<Checked, Rejection>,
    output: VerifyOutput,
    out: &mut impl Write,
) -> io::Result<()> {
    if output == VerifyOutput::Text {
        return match verdict {
            Ok(checked) => writeln!(out, "{}: {}", Inert(file), summary(checked)),
            Err(rejection) => writeln!(out, "{}: rejected: {}", Inert(file), Inert(rejection)),
        };
    }
    json::write_line(out, &Record { file, inspection: verdict.into() })
}
