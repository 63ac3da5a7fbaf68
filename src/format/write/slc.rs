//! Writes SLC files.

use std::io::{self, Write};

use super::trial::is_one_invalid_level;
use crate::format::entry::Entry;
use crate::format::name::Format;
use crate::format::rows::rows;
use crate::format::text::prose::{is_comment, value_of};

/// Writes a collection as SLC in UTF-8. Of a level the format holds only its title, author and board.
pub struct SlcWriter<W> {
    out: W,
}

/// Text as XML content or as an attribute's value, less the characters that XML cannot hold.
fn escaped(text: &str) -> String {
    let is_barred =
        |symbol: char| symbol.is_control() && symbol != '\n' || matches!(symbol, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(is_barred, " ")).into_owned()
}

impl<W: Write> SlcWriter<W> {
    /// Starts a collection. Notes that have no element of their own go into its description.
    pub fn new(mut out: W, notes: &[String]) -> io::Result<Self> {
        let mut rest: Vec<&str> = notes.iter().map(String::as_str).filter(|note| !is_comment(note)).collect();
        let mut take = |keys: &[&str]| {
            let find =
                |key: &&str| (0..rest.len()).find_map(|index| Some((index, value_of(rest[index], key)?)));
            let (index, value) = keys.iter().find_map(find)?;
            rest.remove(index);
            Some(escaped(value))
        };
        let (title, author) = (take(&["Collection", "Set", "Title"]), take(&["Author"]));
        let optional = [("Email", take(&["Email", "E-mail"])), ("Url", take(&["Url"]))];
        writeln!(out, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<SokobanLevels>")?;
        writeln!(out, "  <Title>{}</Title>", title.unwrap_or_default())?;
        writeln!(out, "  <Description>{}</Description>", escaped(rest.join("\n").trim()))?;
        for (element, value) in optional {
            value.map_or(Ok(()), |value| writeln!(out, "  <{element}>{value}</{element}>"))?;
        }
        writeln!(out, "  <LevelCollection Copyright=\"{}\">", author.unwrap_or_default())?;
        Ok(Self { out })
    }

    /// Writes a level. An invalid board is written as it was read.
    ///
    /// Returns false, having written nothing, for an invalid board that would not read back as one.
    pub fn write(&mut self, entry: &Entry) -> io::Result<bool> {
        if entry.level.is_err() {
            let mut trial = Vec::new();
            write_entry(&mut trial, entry)?;
            if entry.kept_rows().is_empty() || !is_one_invalid_level(&trial, Format::Slc, entry) {
                return Ok(false);
            }
        }
        write_entry(&mut self.out, entry).map(|()| true)
    }

    /// Ends the collection, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        writeln!(self.out, "  </LevelCollection>\n</SokobanLevels>")?;
        Ok(self.out)
    }
}

fn write_entry(out: &mut dyn Write, entry: &Entry) -> io::Result<()> {
    let rows: Vec<String> = match &entry.level {
        Ok(level) => rows(level).map(|row| row.replace('-', " ")).collect(),
        Err(_) => entry.kept_rows().iter().map(|row| escaped(row)).collect(),
    };
    let (width, height) = (rows.iter().map(String::len).max().unwrap_or(0), rows.len());
    let title = escaped(entry.title.as_deref().unwrap_or_default());
    write!(out, "    <Level Id=\"{title}\" Width=\"{width}\" Height=\"{height}\"")?;
    if let Some(author) = entry.note("Author") {
        write!(out, " Copyright=\"{}\"", escaped(author))?;
    }
    writeln!(out, ">")?;
    rows.iter().try_for_each(|row| writeln!(out, "      <L>{row}</L>"))?;
    writeln!(out, "    </Level>")
}
