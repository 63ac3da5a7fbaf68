//! Files of reports, folded with `merge` into one line for each level.
//!
//! Only the places of sorted stretches are kept in memory, so a run may have any number of levels.

use std::borrow::Borrow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{self, Path, PathBuf};

use minpush::Objective;
use minpush::report::{Report, merge};

use super::shared_file::SharedFile;

/// How every line of ours starts.
const LINE_START: &[u8] = b"{\"file\":";
/// A stretch ends once it is this long.
const STRETCH_BYTES: u64 = 64 << 10;

#[derive(Default)]
pub struct Index {
    /// In the order of first mention.
    pub inputs: Vec<Input>,
    numbers: HashMap<PathBuf, usize>,
    pub objectives: HashSet<Objective>,
}

/// The lines about one level file.
pub struct Input {
    /// As its first line has it.
    pub path: PathBuf,
    stretches: Vec<Stretch>,
}

/// Adjacent lines of one input, by rising level.
struct Stretch {
    start: SharedFile,
    bytes: u64,
    first_level: u64,
}

/// A report with its text, so that a line is written back as it was.
pub struct Line {
    report: Report,
    text: Vec<u8>,
}

impl Borrow<Report> for Line {
    fn borrow(&self) -> &Report {
        &self.report
    }
}

pub fn holds_lines(path: &Path) -> bool {
    let mut start = [0; LINE_START.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == LINE_START
}

/// One name for a file, however its path is spelled from here.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_default()
}

impl Index {
    /// Takes in a file's lines, as later than those before. Gives its length without a last line that was cut.
    ///
    /// A crash may have cut any line of a journal. In another file, a line that is not a report is an error.
    pub fn add(&mut self, file: &SharedFile, is_journal: bool) -> io::Result<u64> {
        let (mut reader, mut text) = (BufReader::new(file.reader_at(0)), Vec::new());
        // The name, input and level of the line before, if the next may join its stretch.
        let (mut place, mut number, mut last) = (0, 0, None::<(Option<String>, usize, u64)>);
        let is_ours = |(ours, &byte): (&u8, &u8)| byte == *ours || byte == 0;
        while reader.read_until(b'\n', &mut text)? > 0 {
            number += 1;
            let (start, bytes) = (file.reader_at(place), text.len() as u64);
            if let Some(report) = Report::from_json(&text).ok().filter(|report| report.file.is_some()) {
                let before = last.filter(|(name, ..)| *name == report.file);
                let input = before.as_ref().map_or_else(|| self.mention(&report), |before| before.1);
                let stretches = &mut self.inputs[input].stretches;
                match stretches.last_mut().filter(|_| before.is_some_and(|before| before.2 < report.level)) {
                    Some(open) if open.bytes < STRETCH_BYTES => open.bytes += bytes,
                    _ => stretches.push(Stretch { start, bytes, first_level: report.level }),
                }
                self.objectives.extend(report.minimize);
                last = Some((report.file, input, report.level));
            } else if is_journal || text.trim_ascii().is_empty() || number > 1 && text.contains(&0) {
                // A power cut can leave zeros where lines were.
                last = None;
            } else if !text.ends_with(b"\n") && (number > 1 || LINE_START.iter().zip(&text).all(is_ours)) {
                break;
            } else {
                return Err(io::Error::other(format!("line {number} is not a result of --output jsonl")));
            }
            place += bytes;
            text.clear();
        }
        Ok(place)
    }

    pub fn with(mut self, journal: &SharedFile) -> io::Result<Self> {
        self.add(journal, true).map(|_| self)
    }

    fn mention(&mut self, report: &Report) -> usize {
        let name = Path::new(report.file.as_deref().unwrap_or_default());
        *self.numbers.entry(identity(name)).or_insert_with(|| {
            self.inputs.push(Input { path: name.to_owned(), stretches: Vec::new() });
            self.inputs.len() - 1
        })
    }

    /// The input whose name leads to this path.
    pub fn number_of(&self, path: &Path) -> Option<usize> {
        self.inputs.first().and_then(|_| self.numbers.get(&identity(path)).copied())
    }

    /// The best line for every level.
    pub fn lines(&self) -> impl Iterator<Item = io::Result<Line>> {
        let all = self.inputs.iter().map(Input::lines);
        all.flat_map(|mut lines| std::iter::from_fn(move || lines.next_up_to(u64::MAX).transpose()))
    }

    /// Puts the inputs in the order of these names, if each is among them.
    pub fn sort_by(&mut self, names: &[String]) {
        let place = |input: &Input| names.iter().position(|name| input.path == Path::new(name));
        if self.inputs.iter().all(|input| place(input).is_some()) {
            self.inputs.sort_by_cached_key(place);
        }
    }

    pub fn write(self, out: &mut dyn Write, mut visit: impl FnMut(Report)) -> io::Result<()> {
        self.lines().try_for_each(|line| {
            let Line { report, text } = line?;
            visit(report);
            out.write_all(&text).and_then(|()| out.write_all(b"\n"))
        })
    }
}

impl Input {
    pub fn lines(&self) -> Lines<'_> {
        let mut unread: Vec<_> = self.stretches.iter().enumerate().collect();
        unread.sort_by_key(|(_, stretch)| std::cmp::Reverse(stretch.first_level));
        Lines { unread, waiting: BTreeMap::new() }
    }
}

/// The best line for each level of one input, by rising level: a k-way merge of its stretches.
pub struct Lines<'a> {
    /// With their places in the order added, lowest level last.
    unread: Vec<(usize, &'a Stretch)>,
    /// By level, and then by the place of the stretch.
    waiting: BTreeMap<(u64, usize), Line>,
}

impl Lines<'_> {
    /// The report on a level. Levels must be asked for in rising order.
    pub fn report_on(&mut self, level: u64) -> io::Result<Option<Report>> {
        let mut lines =
            std::iter::from_fn(|| self.next_up_to(level).map(|line| Some(line?.report)).transpose());
        lines.find(|report| !report.as_ref().is_ok_and(|report| report.level < level)).transpose()
    }

    fn next_up_to(&mut self, level: u64) -> io::Result<Option<Line>> {
        loop {
            let lowest = self.waiting.keys().next().map_or(level, |waiting| waiting.0.min(level));
            let Some((place, stretch)) = self.unread.pop_if(|(_, it)| it.first_level <= lowest) else {
                let next =
                    || self.waiting.first_entry().filter(|it| it.key().0 == lowest).map(|it| it.remove());
                return Ok(std::iter::from_fn(next).reduce(merge));
            };
            for text in BufReader::new(stretch.start.clone().take(stretch.bytes)).split(b'\n') {
                let text = text?;
                let report = Report::from_json(&text)?;
                self.waiting.insert((report.level, place), Line { report, text });
            }
        }
    }
}
