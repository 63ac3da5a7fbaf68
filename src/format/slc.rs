//! SLC, the XML format. Nothing outside the file is loaded, and no declared entity is expanded.

use std::io::Read;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::entry::{Entry, Problem};
use super::grid::{Alphabet, read_rows};
use super::text::prose::{as_title, trim_blanks};
use super::text::{MAX_LINE_BYTES, Text};

/// The elements that describe a collection, and their keys in its notes.
const HEADER_KEYS: [(&str, &str); 4] =
    [("title", "Collection"), ("description", "Description"), ("email", "Email"), ("url", "Url")];

#[derive(Default)]
pub struct Collection {
    alphabet: Alphabet,
    pub header: Vec<String>,
    /// The names of the open elements, in lower case.
    open: Vec<String>,
}

/// A level whose rows are being read.
struct Draft {
    tag: BytesStart<'static>,
    line: u64,
    notes: Vec<String>,
    rows: Vec<(u64, String)>,
    stray_row: Option<u64>,
}

impl Collection {
    pub fn new(alphabet: Alphabet) -> Box<Self> {
        Box::new(Self { alphabet, ..Self::default() })
    }

    pub fn next(&mut self, input: &mut Text<'_>) -> Option<Entry> {
        self.read_level(input).unwrap_or_else(|cause| input.fail(cause))
    }

    fn read_level(&mut self, input: &mut Text<'_>) -> Result<Option<Entry>, String> {
        // A parser lasts for one level, so the nesting of the elements is checked here.
        let mut xml = quick_xml::Reader::from_reader(input.take(MAX_LINE_BYTES as u64));
        let config = xml.config_mut();
        (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
        (config.check_end_names, config.allow_unmatched_ends) = (false, true);
        let (mut buffer, mut text, mut draft) = (Vec::new(), String::new(), None::<Draft>);
        loop {
            buffer.clear();
            let (event, line) = (xml.read_event_into(&mut buffer), xml.get_ref().get_ref().line);
            if xml.get_ref().limit() == 0 {
                return Err(format!("a level is past the limit of {MAX_LINE_BYTES} bytes"));
            }
            match event.map_err(|error| format!("the XML is broken: {error}"))? {
                Event::Text(part) => text += &String::from_utf8_lossy(&part),
                Event::CData(part) => text += &String::from_utf8_lossy(&part),
                Event::GeneralRef(name) => text += &unescaped(&[b"&", &*name, b";"].concat()),
                Event::Start(tag) => {
                    let name = String::from_utf8_lossy(tag.local_name().as_ref()).to_ascii_lowercase();
                    let has_row = std::mem::take(&mut text).contains('#');
                    match (name.as_str(), &mut draft) {
                        ("level", Some(_)) | ("l", None) => {
                            return Err("a <Level> holds <L> rows, and nothing else holds either".into());
                        }
                        ("level", None) => {
                            let (notes, tag) = (Vec::from_iter(author(&tag)), tag.into_owned());
                            draft = Some(Draft { tag, line, notes, rows: Vec::new(), stray_row: None });
                        }
                        (_, Some(draft)) if has_row => draft.stray_row = draft.stray_row.or(Some(line)),
                        ("levelcollection", _) => self.header.extend(author(&tag)),
                        _ => {}
                    }
                    self.open.push(name);
                }
                Event::End(tag) => {
                    let name = String::from_utf8_lossy(tag.local_name().into_inner());
                    let Some(open) = self.open.pop().filter(|open| open.eq_ignore_ascii_case(&name)) else {
                        return Err(format!("the XML is broken: </{name}> closes nothing"));
                    };
                    let text = std::mem::take(&mut text);
                    match (open.as_str(), &mut draft) {
                        ("l", Some(draft)) => draft.rows.push((line, text.trim_matches('\n').to_owned())),
                        ("level", _) => return Ok(draft.map(|draft| draft.finish(&self.alphabet))),
                        (_, Some(draft)) => draft.notes.extend(as_notes(&name, &text)),
                        (_, None) => {
                            let keys = HEADER_KEYS.iter().filter(|(element, _)| *element == open);
                            self.header.extend(keys.flat_map(|(_, key)| as_notes(key, &text)));
                        }
                    }
                }
                Event::Eof if draft.is_some() || self.open.iter().any(|name| name == "sokobanlevels") => {
                    return Err("the file is cut short: its XML is not closed".into());
                }
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }
}

impl Draft {
    fn finish(mut self, alphabet: &Alphabet) -> Entry {
        let (count, is_empty) = (self.rows.len(), |(_, row): &(u64, String)| row.trim().is_empty());
        while self.rows.pop_if(|row| is_empty(row)).is_some() {}
        let mut entry =
            read_rows(self.line, self.rows.into_iter().skip_while(is_empty).collect(), alphabet, false);
        let stated = attribute(&self.tag, "Height").and_then(|height| height.parse::<usize>().ok());
        if let Some(stated) = stated.filter(|&stated| stated != count) {
            let cause = format!("the level has {count} rows, but its Height says {stated}");
            entry.warnings.push(Problem::new(self.line, cause));
        }
        if let Some(line) = self.stray_row {
            entry.level = Err(Problem::new(line, "a row stands outside an <L> element"));
        }
        Entry { title: attribute(&self.tag, "Id"), notes: self.notes, ..entry }
    }
}

/// The text with XML's own entities replaced, or as it is if it has others.
fn unescaped(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    unescape(&text).map_or_else(|_| text.to_string(), String::from)
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let mut sound = attributes.with_checks(false).map_while(Result::ok);
    as_title(&unescaped(&sound.find(|it| it.key.as_ref().eq_ignore_ascii_case(name.as_bytes()))?.value))
}

fn author(tag: &BytesStart<'_>) -> Option<String> {
    attribute(tag, "Copyright").map(|author| format!("Author: {author}"))
}

/// A description is free text. Any other element is one `Key: value` line.
fn as_notes(key: &str, text: &str) -> Vec<String> {
    if key != "Description" {
        return Vec::from_iter(as_title(text).map(|value| format!("{key}: {value}")));
    }
    let mut lines = text.lines().map(|line| line.trim().to_owned()).collect();
    trim_blanks(&mut lines);
    lines
}
