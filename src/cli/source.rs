//! Opens level files and picks levels from them.

use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

use minpush::format::{Entry, Reader};

use crate::args::{ReadArgs, SolveArgs};
use crate::exit::Failure;
use crate::{stop, terminal};

/// A progress bar needs the number of levels, which takes a second reading. Larger inputs go without.
const MAX_COUNTED_BYTES: u64 = 64 << 20;

pub type Input<'a> = Box<dyn Read + 'a>;

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn can_be_read_twice(path: &Path) -> bool {
    !is_standard_input(path)
        && !path.starts_with("/dev/stdin")
        && !path.starts_with("/dev/fd")
        && path.is_file()
}

/// The name of a file in messages.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Input<'static>, Failure> {
    let failure = |error| Failure::about(name(path), error);
    if is_standard_input(path) {
        if io::stdin().is_terminal() {
            terminal::complain("reading levels from standard input; end them with Ctrl-D");
        }
        let is_file =
            cfg!(target_os = "linux") && fs::metadata("/dev/stdin").is_ok_and(|found| found.is_file());
        return Ok(if is_file { Box::new(io::stdin()) } else { Box::new(Pump::start(|| Ok(io::stdin()))) });
    }
    match fs::metadata(path).map_err(failure)? {
        found if found.is_dir() => Err(Failure::about(name(path), "this is a folder; name the files in it")),
        found if found.is_file() => Ok(Box::new(File::open(path).map_err(failure)?)),
        _ => {
            let path = path.to_owned();
            Ok(Box::new(Pump::start(move || File::open(path))))
        }
    }
}

/// Reads a pipe or terminal on a thread of its own, so that waiting for input does not hold off Ctrl-C.
struct Pump {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
}

impl Pump {
    const CHUNK_BYTES: usize = 1 << 16;
    const CHUNKS_AHEAD: usize = 4;

    fn start<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> Self {
        let (sender, chunks) = mpsc::sync_channel(Self::CHUNKS_AHEAD);
        std::thread::spawn(move || {
            let pump = || {
                let (mut input, mut chunk) = (open()?, vec![0; Self::CHUNK_BYTES]);
                loop {
                    match input.read(&mut chunk) {
                        Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                        Err(error) => return Err(error),
                        Ok(count) if count > 0 && sender.send(Ok(chunk[..count].to_vec())).is_ok() => {}
                        Ok(_) => return Ok(()),
                    }
                }
            };
            pump().or_else(|error| sender.send(Err(error)))
        });
        Self { chunks, current: Cursor::default() }
    }
}

impl Read for Pump {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        while self.current.position() == self.current.get_ref().len() as u64 {
            match self.chunks.recv_timeout(stop::POLL) {
                Ok(chunk) => self.current = Cursor::new(chunk?),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) if stop::is_requested() => {
                    return Err(io::Error::other("stopped"));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        self.current.read(into)
    }
}

/// An input that lets the work in hand go ahead before each read, which may have to wait.
pub struct Yielding<'a, F>(pub Input<'a>, pub F);

impl<F: FnMut()> Read for Yielding<'_, F> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.1();
        self.0.read(into)
    }
}

/// The levels of one file that `--level` selects. It is an error if there are none.
pub struct Levels<'a> {
    pub name: String,
    pub reader: Reader<Input<'a>>,
    args: &'a ReadArgs,
    read: u64,
    found: bool,
}

impl<'a> Levels<'a> {
    pub fn of(path: &Path, input: Input<'a>, args: &'a ReadArgs) -> Self {
        Self { name: name(path), reader: args.reader(input), args, read: 0, found: false }
    }

    /// The one level that is selected, or the file's only one. `purpose` names what needs it.
    pub fn only(&mut self, purpose: &str) -> Result<Entry, Failure> {
        let first = self.next().expect("a file gives a level or an error")?;
        match self.next().transpose()? {
            None => Ok(first),
            Some(_) => Err(ambiguous(&self.name, purpose)),
        }
    }
}

impl Iterator for Levels<'_> {
    type Item = Result<Entry, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let selection = self.args.level.as_ref();
        while selection.is_none_or(|selection| self.read < selection.last()) {
            match self.reader.next() {
                Some(Ok(entry)) => {
                    self.read = entry.number;
                    if selection.is_none_or(|selection| selection.contains(entry.number)) {
                        self.found = true;
                        return Some(Ok(entry));
                    }
                }
                Some(Err(error)) => {
                    self.found = true;
                    return Some(Err(Failure::about(&self.name, error)));
                }
                None => break,
            }
        }
        (!std::mem::replace(&mut self.found, true)).then(|| Err(none_selected(&self.name, self.read)))
    }
}

/// Counts the levels that a run selects.
pub fn level_counter(args: &SolveArgs) -> impl FnOnce() -> Option<u64> + use<> {
    let (files, read, shard) = (args.files.clone(), args.read.clone(), args.shard);
    move || {
        let size = |path: &PathBuf| Some(path.metadata().ok().filter(|_| can_be_read_twice(path))?.len());
        files.iter().map(size).sum::<Option<u64>>().filter(|&bytes| bytes <= MAX_COUNTED_BYTES)?;
        let entries = files.iter().flat_map(File::open).flat_map(|file| read.reader(file)).flatten();
        let selected = entries.filter(|entry| read.selects(entry.number));
        let wanted =
            (1..).zip(selected).filter(|&(place, _)| shard.is_none_or(|shard| shard.contains(place)));
        Some(wanted.count() as u64)
    }
}

pub fn none_selected(name: &str, levels: u64) -> Failure {
    Failure::about(
        name,
        format_args!("--level selects nothing: the file has {}", terminal::counted(levels, "level")),
    )
}

pub fn ambiguous(name: &str, purpose: &str) -> Failure {
    Failure::about(name, format_args!("{purpose} takes one level; choose it with --level N"))
}
