//! Writing a file so that it is whole or as it was, whatever happens meanwhile.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::hash::Hasher;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use crate::terminal;

/// Whoever holds a file's lock writes through this name, so that the next run knows what a killed one left.
pub const SCRATCH: &str = ".minpush-scratch";

/// Gives `path` new contents in one step. A link is followed, and a device or pipe is written as it is.
pub fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    replace_through(None, path, write)
}

/// The same for the holder of the lock on the file `locked`, which is in the same folder.
pub fn replace_through<T>(
    locked: Option<&Path>,
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|found| !found.is_file()) {
        return write(&mut OpenOptions::new().append(true).open(path)?);
    } else if old.is_some() {
        // A file that may not be written may not be replaced either.
        OpenOptions::new().append(true).open(path)?;
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    let mut name = tempfile::Builder::new();
    match locked.and_then(Path::file_name) {
        Some(locked) => {
            remove_if_there(&suffixed(&folder.join(locked), SCRATCH))?;
            name.prefix(locked).rand_bytes(0).suffix(SCRATCH)
        }
        None => name.prefix(".minpush-"),
    };
    let new = name.make_in(folder, |path| File::create_new(path))?;
    let (file, new) = new.into_parts();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    let written = write_and_close(file, write)?;
    rename(&new, &target)?;
    Ok(written)
}

/// [`replace`] for one of many small files, where waiting for the disk would take longer than making it.
pub fn replace_unsynced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let new = suffixed(path, &format!(".{}", std::process::id()));
    fs::write(&new, bytes).and_then(|()| fs::rename(&new, path)).inspect_err(|_| drop(fs::remove_file(&new)))
}

fn write_and_close<T>(file: File, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let mut out = BufWriter::new(file);
    let written = write(&mut out)?;
    sync(&out.into_inner()?)?;
    Ok(written)
}

/// A rename that outlasts a power cut. Both files must be closed, for Windows' sake.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    sync_folder_of(to)
}

/// Forces a file to the disk. A failure is an error, unless the file system has no way to do it.
pub fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    let is_unsupported = |error: &io::Error| error.raw_os_error() == Some(libc::ENOTSUP);
    #[cfg(not(unix))]
    let is_unsupported = |_: &io::Error| false;
    match file.sync_all() {
        Err(error)
            if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
                || is_unsupported(&error) =>
        {
            warn_of_file_system("sync", &error);
            Ok(())
        }
        synced => synced,
    }
}

/// Makes a file's name last. Windows, and a folder that may not be read, give no handle to sync.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    path.parent().and_then(|folder| File::open(folder).ok()).map_or(Ok(()), |folder| sync(&folder))
}

/// Says, once in a process, that the file system lacks a safeguard.
pub fn warn_of_file_system(lack: &str, error: &io::Error) {
    static WARNING: Once = Once::new();
    WARNING.call_once(|| {
        terminal::complain(format_args!(
            "warning: going on, though the file system cannot {lack} files: {error}"
        ));
    });
}

/// A file that is filled over a long time, under a name that the next run can find, and then takes another's place.
pub struct Replacement {
    pub path: PathBuf,
    target: PathBuf,
    /// Of the target as it was.
    hash: u64,
}

impl Replacement {
    /// Makes the file, or empties one that an earlier run left.
    pub fn begin(target: &Path, suffix: &str) -> io::Result<Self> {
        let path = suffixed(target, suffix);
        let file = match is_plain_file(&path) {
            true => File::create(&path)?,
            false => remove_if_there(&path).and_then(|()| File::create_new(&path))?,
        };
        file.set_permissions(fs::metadata(target)?.permissions())?;
        Ok(Self { path, target: target.to_owned(), hash: hash(File::open(target)?)? })
    }

    /// Whether it starts with all that the target holds.
    pub fn extends_target(&self) -> io::Result<bool> {
        Ok(hash(File::open(&self.path)?.take(fs::metadata(&self.target)?.len()))? == self.hash)
    }

    /// Leaves it unfinished, and says so.
    pub fn leave(self) {
        let (old, new) = (self.target.display(), self.path.display());
        terminal::complain(format_args!("{old} is left as it was; the results so far are in {new}"));
    }

    pub fn is_target_edited(&self) -> bool {
        File::open(&self.target).and_then(hash).is_ok_and(|hash| hash != self.hash)
    }

    /// Renames it over the target, unless somebody has changed that meanwhile.
    pub fn commit(self) -> io::Result<()> {
        if self.is_target_edited() {
            let spare = spare_name(&self.target);
            return rename(&self.path, &spare).and(Err(changed(&spare)));
        }
        rename(&self.path, &self.target)
    }
}

pub fn changed(spare: &Path) -> io::Error {
    let spare = spare.display();
    io::Error::other(format!("it was changed during the run, and is left so; the results are in {spare}"))
}

fn hash(mut file: impl Read) -> io::Result<u64> {
    let (mut hasher, mut chunk) = (twox_hash::XxHash64::default(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut chunk)? {
            0 => return Ok(hasher.finish()),
            count => hasher.write(&chunk[..count]),
        }
    }
}

/// A link by one of our names is not followed.
pub fn is_plain_file(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| found.is_file())
}

pub fn remove_if_there(path: &Path) -> io::Result<()> {
    if fs::symlink_metadata(path).is_ok() { fs::remove_file(path) } else { Ok(()) }
}

/// The name with something added to its end.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(suffix);
    name.into()
}

/// Writes results that cannot go to `path`, which is locked, to a new file beside it, and gives that file's name.
pub fn write_beside<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<PathBuf> {
    let spare = spare_name(path);
    replace_through(Some(path), &spare, write).map(|_| spare)
}

fn spare_name(path: &Path) -> PathBuf {
    let mut names = (1u64..).map(|number| suffixed(path, &format!(".minpush-saved-{number}")));
    names.find(|name| fs::symlink_metadata(name).is_err()).expect("some number is free")
}
