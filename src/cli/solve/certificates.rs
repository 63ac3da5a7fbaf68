//! The folder that `--certificates` names.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use minpush::Certificate;
use minpush::report::Report;

use crate::args::SolveArgs;
use crate::check::{self, EXTENSION};
use crate::exit::Failure;
use crate::terminal::is_steering;
use crate::{replace, source};

pub struct Certificates {
    folder: PathBuf,
    /// The start of the names for each input.
    stems: Vec<String>,
}

impl Certificates {
    pub fn open(args: &SolveArgs) -> Result<Option<Self>, Failure> {
        let Some(folder) = &args.certificates else { return Ok(None) };
        fs::create_dir_all(folder).map_err(|error| Failure::about(folder.display(), error))?;
        let stem = |path: &PathBuf| match path.file_stem().filter(|_| !source::is_standard_input(path)) {
            Some(stem) => stem.to_string_lossy().replace(is_steering, "_"),
            None => "level".to_owned(),
        };
        Ok(Some(Self { folder: folder.clone(), stems: args.files.iter().map(stem).collect() }))
    }

    /// The checksum keeps apart inputs of one name.
    fn path(&self, file: usize, report: &Report) -> PathBuf {
        let checksum = report.checksum.map_or(0, |checksum| checksum.0 >> 32);
        self.folder.join(format!("{}-{}-{checksum:08x}.{EXTENSION}", self.stems[file], report.level))
    }

    /// Whether the report names a certificate, and this folder has it.
    pub fn has(&self, file: usize, report: &Report) -> bool {
        report.certificate.is_some() && self.path(file, report).is_file()
    }

    /// Saves a report's certificate, and gives its path.
    pub fn save(&self, file: usize, report: &Report, certificate: &Certificate) -> io::Result<String> {
        let path = self.path(file, report);
        if !is_better(&path, certificate, report.pushes) {
            let written = replace::replace_unsynced(&path, certificate.text.as_bytes());
            written.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?;
        }
        Ok(path.to_string_lossy().into())
    }
}

/// Whether a file from an earlier run proves more of the same board, or as much with a shorter solution.
fn is_better(path: &Path, new: &Certificate, pushes: Option<u64>) -> bool {
    let Ok(Ok(old)) = File::open(path).and_then(check::read) else { return false };
    let rank = |bound: Option<u64>, pushes: Option<u64>| {
        (bound.unwrap_or(u64::MAX), u64::MAX - pushes.unwrap_or(u64::MAX))
    };
    rank(old.lower_bound, old.pushes) > rank(new.lower_bound, pushes)
        && new.text.contains(&format!("\n{}\n", old.board.join("\n")))
}
