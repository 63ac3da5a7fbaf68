//! Level files to the page, and one level back to SOK text.

use std::cell::Cell;
use std::io::{self, Read};

use serde_json::{Value, json};

use super::question::{Question, replay, solution_json};
use super::{Limits, Refusal};
use crate::format::{Entry, Format, ReadError, Reader, SokWriter, StoredSolution, Symbols};
use crate::{Level, Objective, Solution};

const MAX_LEVELS: usize = 20_000;
/// The notes of a collection that hold for each of its levels, and go with a level that is taken out of it.
const CREDIT_KEYS: [&str; 2] = ["Author", "Copyright"];

/// An input that fails once the text of one level would take more memory than is `left`.
struct Rationed<'a, R> {
    input: R,
    left: &'a Cell<usize>,
    limits: Limits,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        let lines = memchr::memchr2_iter(b'\n', b'\r', &buffer[..count]).count();
        let bytes = count * Limits::BYTES_PER_TEXT_BYTE + lines * Limits::BYTES_PER_LINE;
        let too_long =
            || io::Error::other(format!("a level's text is too long for the page{}", self.limits.why()));
        self.left.set(self.left.get().checked_sub(bytes).ok_or_else(too_long)?);
        Ok(count)
    }
}

/// A reader, whatever its input.
pub type Entries<'a> = Box<dyn Iterator<Item = Result<Entry, ReadError>> + 'a>;

/// The entries of some bytes. Going through here spares the WebAssembly module a second copy of the formats.
#[inline(never)]
pub fn entries(input: &[u8], format: Format, symbols: Option<Symbols>) -> Entries<'_> {
    Box::new(symbols.into_iter().fold(Reader::with_format(input, format), Reader::symbols))
}

/// The levels of an input as JSON, with a note if there are more than were read. Fails if there are none.
pub fn read(name: &str, input: &[u8]) -> Result<String, ReadError> {
    collect(name, Reader::new(input), Limits::FULL, &|| ())
}

/// [`read`] within the memory of `limits`, by the reader that `open` makes.
pub fn read_within(
    name: &str,
    input: &mut dyn Read,
    open: impl FnOnce(&mut dyn Read) -> Reader<&mut dyn Read>,
    limits: Limits,
) -> Result<String, ReadError> {
    let left = Cell::new(limits.bytes());
    collect(name, open(&mut Rationed { input, left: &left, limits }), limits, &|| left.set(limits.bytes()))
}

fn collect(
    name: &str,
    reader: Reader<impl Read>,
    limits: Limits,
    after_level: &dyn Fn(),
) -> Result<String, ReadError> {
    let mut reader = reader.max_cells(limits.cells());
    let first = reader.next();
    let header: Vec<String> = reader.notes().iter().filter(|line| !line.starts_with("::")).cloned().collect();
    let credits = CREDIT_KEYS.map(|key| header.iter().find(|line| has_key(line, key)));
    // As text, since a tree of values takes many times the memory.
    let mut text = format!(r#"{{"name":{},"header":{},"levels":["#, json!(name), json!(header));
    let (mut count, mut note) = (0, None);
    for entry in first.into_iter().chain(reader) {
        let mut entry = match entry {
            Ok(entry) if count < MAX_LEVELS && text.len() < limits.collection_bytes() => entry,
            Err(error) if count == 0 => return Err(error),
            last => {
                let no_more = |_| format!("the page takes no more{}", limits.why());
                let cause = last.map_or_else(|error| error.plain_cause(), no_more);
                note = Some(format!("stopped after level {count}: {cause}"));
                break;
            }
        };
        // The title travels apart from the notes, since the page may change it.
        entry.notes.retain(|line| !has_key(line, "Title"));
        for (key, credit) in CREDIT_KEYS.into_iter().zip(credits) {
            if entry.note(key).is_none() {
                entry.notes.extend(credit.cloned());
            }
        }
        text.extend((count > 0).then_some(','));
        text += &level_json(&entry, limits).to_string();
        count += 1;
        after_level();
    }
    Ok(text + &format!(r#"],"note":{}}}"#, json!(note)))
}

fn has_key(line: &str, key: &str) -> bool {
    line.split_once(':').is_some_and(|(start, _)| start.trim().eq_ignore_ascii_case(key))
}

fn level_json(entry: &Entry, limits: Limits) -> Value {
    let level = entry.level.as_ref().map_err(|it| format!("line {}: {}", it.line, it.plain_cause()));
    let level = level.and_then(|level| limits.check_size(level.width(), level.height()).map(|()| level));
    let [for_pushes, for_moves] =
        level.as_ref().map(|level| best_stored(level, entry, limits)).unwrap_or_default();
    json!({
        "title": entry.title.as_deref().unwrap_or_default(),
        "board": level.as_ref().map(ToString::to_string).unwrap_or_default(),
        "rows": broken_rows(entry),
        "notes": entry.notes,
        "solution": solution_json(for_pushes.as_ref(), limits),
        "solution_for_moves": solution_json(for_moves.as_ref().filter(|_| for_moves != for_pushes), limits),
        "error": level.err(),
    })
}

/// The stored solutions with the fewest pushes and the fewest moves.
fn best_stored(level: &Level, entry: &Entry, limits: Limits) -> [Option<Solution>; 2] {
    let mut bests = [None::<Solution>, None];
    for solution in entry.solutions.iter().filter_map(|stored| replay(level, &stored.moves, limits)) {
        for (best, objective) in bests.iter_mut().zip([Objective::Pushes, Objective::Moves]) {
            let rank = |solution: &Solution| objective.rank(solution.pushes(), solution.moves());
            if best.as_ref().is_none_or(|best| rank(&solution) < rank(best)) {
                *best = Some(solution.clone());
            }
        }
    }
    bests
}

/// The lines of a board that is not a level, as they were read.
fn broken_rows(entry: &Entry) -> Option<String> {
    let rows = &entry.source.as_ref().filter(|_| entry.level.is_err())?.rows;
    (!rows.is_empty()).then(|| rows.join("\n") + "\n")
}

/// A file of one level. The file's `header` and the level's `notes` are lines of text.
pub(super) fn write(question: Question) -> Result<Value, Refusal> {
    let lines = |text: &str| text.lines().map(str::to_owned).collect::<Vec<_>>();
    let (solution, Question { level, fields, .. }) = (question.solution(), question);
    let mut entry = Entry::new(level);
    (entry.title, entry.notes) = (fields.title, lines(&fields.notes));
    entry.solutions.extend(solution.as_ref().map(StoredSolution::new));
    Ok(json!({ "text": sok(&lines(&fields.header), &entry).map_err(|error| error.to_string())? }))
}

fn sok(header: &[String], entry: &Entry) -> io::Result<String> {
    let mut text = Vec::new();
    SokWriter::new(&mut text, header)?.write(entry)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
