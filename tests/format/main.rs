//! Reading and writing, through the public interface.

mod alphabets;
mod cases;
mod damage;
mod dialects;
mod encodings;
mod inputs;
mod json;
mod judges;
mod laws;
mod limits;
mod moves;
mod pipes;
mod round_trip;
mod sok;
mod source;

use minpush::Level;
use minpush::format::{Entry, Reader};

const CORRIDOR: &str = "#####\n#@$.#\n#####\n";
const ROOM: &str = "  ####\n###  #\n#.$ @#\n# *  #\n######\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Entry> {
    let text = String::from_utf8_lossy(bytes.as_ref());
    Reader::new(bytes.as_ref()).collect::<Result<_, _>>().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn read_with(symbols: &str, bytes: impl AsRef<[u8]>) -> Vec<Entry> {
    let reader = Reader::new(bytes.as_ref()).symbols(symbols.parse().unwrap());
    let text = String::from_utf8_lossy(bytes.as_ref());
    reader.collect::<Result<_, _>>().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// The message for input that holds no level.
fn no_level(bytes: impl AsRef<[u8]>) -> String {
    Reader::new(bytes.as_ref()).next().unwrap().unwrap_err().to_string()
}

fn level(text: &str) -> Level {
    text.parse().unwrap()
}

fn levels(bytes: impl AsRef<[u8]>) -> Vec<Level> {
    let text = String::from_utf8_lossy(bytes.as_ref());
    read(&bytes)
        .into_iter()
        .map(|entry| entry.level.unwrap_or_else(|cause| panic!("{cause} in\n{text}")))
        .collect()
}

fn titles(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read(bytes).into_iter().map(|entry| entry.title.unwrap_or_default()).collect()
}

/// The problem of each level, or `ok`.
fn problems(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let problem = |entry: Entry| entry.level.map_or_else(|problem| problem.to_string(), |_| "ok".to_owned());
    read(bytes).into_iter().map(problem).collect()
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}
