//! A file that one thread reads while another adds to its end.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use same_file::Handle;

/// Clones share one handle, since on Windows a locked file admits no other. Each reads from a place of its own.
#[derive(Clone)]
pub struct SharedFile {
    file: Arc<Mutex<File>>,
    place: u64,
}

impl SharedFile {
    /// With `is_new` it fails if anything has the name, and so follows no link that someone left there.
    pub fn open(path: &Path, is_new: bool) -> io::Result<Self> {
        let file = OpenOptions::new().read(true).write(true).create_new(is_new).open(path)?;
        Ok(Self { file: Arc::new(Mutex::new(file)), place: 0 })
    }

    pub fn handle(&self) -> MutexGuard<'_, File> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn reader_at(&self, place: u64) -> Self {
        Self { place, ..self.clone() }
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(self.handle().metadata()?.len())
    }

    /// Whether `path` still leads to this file.
    pub fn is_at(&self, path: &Path) -> bool {
        let (open, named) = (self.handle().try_clone().and_then(Handle::from_file), Handle::from_path(path));
        open.is_ok_and(|open| named.is_ok_and(|named| open == named))
    }

    /// Keeps so many bytes, and ends a line that a crash left open, so that the next is not joined to it.
    pub fn cut_to(&self, bytes: u64) -> io::Result<()> {
        self.handle().set_len(bytes)?;
        let mut last = [b'\n'];
        let count = self.reader_at(bytes.saturating_sub(1)).read(&mut last)?;
        if count == 0 || last == *b"\n" { Ok(()) } else { self.clone().write_all(b"\n") }
    }
}

impl Read for SharedFile {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let mut file = self.handle();
        file.seek(SeekFrom::Start(self.place))?;
        let count = file.read(into)?;
        drop(file);
        self.place += count as u64;
        Ok(count)
    }
}

impl Write for SharedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut file = self.handle();
        file.seek(SeekFrom::End(0))?;
        file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
