//! The write-ahead log of a run with `--out`: the reports that the output cannot give back after a kill.
//!
//! Its lines are those of `--output jsonl`, in any order. It is also the lock that keeps other runs off the output.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use minpush::report::Report;

use super::shared_file::SharedFile;
use crate::{json, replace, stop};

const SUFFIX: &str = ".minpush-journal";
const BUSY: &str = "another run is writing to this file";
/// How often what was written is forced to the disk, against power cuts.
const SYNC_INTERVAL: Duration = Duration::from_secs(10);

pub struct Journal {
    path: PathBuf,
    pub file: SharedFile,
    /// Whether it was there already, so that the last run did not finish.
    pub was_left: bool,
    pub writer: Writer,
    syncer: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

/// Appends from any thread. The first error stops the run, and [`Journal::finish`] returns it.
#[derive(Clone)]
pub struct Writer(Arc<Mutex<io::Result<BufWriter<SharedFile>>>>);

impl Journal {
    /// Gives the output's real path too. It fails if another run has the journal.
    pub fn open(output: &Path) -> io::Result<(PathBuf, Self)> {
        let target = fs::canonicalize(output)?;
        let path = replace::suffixed(&target, SUFFIX);
        loop {
            let was_left = replace::is_plain_file(&path);
            let file = SharedFile::open(&path, !was_left)?;
            match file.handle().try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Err(io::Error::other(BUSY)),
                Err(TryLockError::Error(error)) => replace::warn_of_file_system("lock", &error),
            }
            // A run that ended just now has removed the file that was opened.
            if file.is_at(&path) {
                let writer = Writer(Arc::new(Mutex::new(Ok(BufWriter::new(file.clone())))));
                return Ok((target, Self { path, file, was_left, writer, syncer: None }));
            }
        }
    }

    /// Copies a file of reports into the journal, for good.
    pub fn absorb(&self, path: &Path) -> io::Result<()> {
        io::copy(&mut (&b"\n"[..]).chain(File::open(path)?), &mut self.file.clone())?;
        replace::sync(&self.file.handle())
    }

    /// Gets ready for new lines, and starts forcing the journal and the output to the disk now and then.
    pub fn begin(&mut self, output: &SharedFile) -> io::Result<()> {
        self.file.cut_to(self.file.size()?)?;
        let files = [self.file.handle().try_clone()?, output.handle().try_clone()?];
        let ((sender, stopped), writer, path) = (mpsc::channel(), self.writer.clone(), self.path.clone());
        let sync = move || {
            while stopped.recv_timeout(SYNC_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let synced =
                    files.iter().try_for_each(replace::sync).and_then(|()| replace::sync_folder_of(&path));
                writer.attempt(|_| synced);
            }
        };
        self.syncer = Some((sender, thread::Builder::new().spawn(sync)?));
        Ok(())
    }

    /// Ends the writing, and says whether all of it reached the disk.
    pub fn finish(&mut self) -> io::Result<()> {
        if let Some((sender, thread)) = self.syncer.take() {
            drop(sender);
            drop(thread.join());
        }
        std::mem::replace(&mut *self.writer.lock(), Err(io::ErrorKind::Other.into()))?.flush()?;
        if self.file.size()? > 0 { replace::sync(&self.file.handle()) } else { Ok(()) }
    }

    pub fn remove(self) -> io::Result<()> {
        fs::remove_file(self.path)
    }
}

impl Writer {
    pub fn append(&self, report: &Report) {
        self.attempt(|out| json::write_line(out, report));
    }

    pub fn flush(&self) {
        self.attempt(Write::flush);
    }

    fn attempt(&self, write: impl FnOnce(&mut BufWriter<SharedFile>) -> io::Result<()>) {
        let mut state = self.lock();
        if let Ok(Err(error)) = state.as_mut().map(write) {
            *state = Err(error);
            stop::abandon();
        }
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<BufWriter<SharedFile>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
