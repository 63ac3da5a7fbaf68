//! Writes SOK files.

use std::io::{self, Write};

use super::trial::is_one_invalid_level;
use crate::format::entry::{Entry, MOVES_PER_LINE, StoredSolution};
use crate::format::grid::{Alphabet, Kind, code, row};
use crate::format::name::Format;
use crate::format::rows::rows;
use crate::format::text::prose::{self, as_title, explicit_title, inline_solution, is_fence, is_move_letter};

/// Writes a collection as SOK text in UTF-8, which a [`Reader`](crate::format::Reader) reads back the same.
///
/// A title or note that could be taken for a board, for moves or for a key is written after `; `.
pub struct SokWriter<W: ?Sized> {
    is_empty: bool,
    /// Whether the last thing written was text other than moves, which an untitled level would take for its title.
    after_text: bool,
    out: W,
}

impl<W: Write> SokWriter<W> {
    /// Starts a collection with its notes.
    pub fn new(out: W, notes: &[String]) -> io::Result<Self> {
        let mut writer = Self { out, is_empty: notes.is_empty(), after_text: false };
        notes.iter().try_for_each(|note| SokWriter::write_note(&mut writer, note, false))?;
        Ok(writer)
    }

    /// Writes a level with its title, notes and solutions. An invalid board is written as it was read.
    ///
    /// Returns false, having written nothing, for an invalid board that would not read back as one.
    pub fn write(&mut self, entry: &Entry) -> io::Result<bool> {
        if entry.level.is_err() {
            let mut trial = SokWriter::new(Vec::new(), &[])?;
            SokWriter::write_entry(&mut trial, entry)?;
            if !is_one_invalid_level(&trial.out, Format::Sok, entry) {
                return Ok(false);
            }
        }
        SokWriter::write_entry(self, entry).map(|()| true)
    }

    /// Writes lines as `::` comments, which programs pass over. They suit the notes of a further collection.
    pub fn write_comments(&mut self, lines: &[String]) -> io::Result<()> {
        self.after_text |= !lines.is_empty();
        let lead = lines.first().map(|_| String::new());
        let comment =
            |line: &String| if prose::is_comment(line) { line.clone() } else { format!(":: {line}") };
        let comments = lines.iter().map(comment);
        lead.into_iter().chain(comments).try_for_each(|line| SokWriter::write_note(self, &line, false))
    }

    /// The output.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Gives the output back. A SOK file needs no ending.
    pub fn into_inner(self) -> W {
        self.out
    }
}

// Not generic, so that it is compiled once.
impl SokWriter<dyn Write + '_> {
    fn write_entry(&mut self, entry: &Entry) -> io::Result<()> {
        let title = entry.title.as_deref().and_then(as_title);
        let notes = level_notes(entry, title.as_deref());
        if !std::mem::take(&mut self.is_empty) {
            writeln!(self.out)?;
        }
        if let Some(heading) = self.heading(entry, title.as_deref(), &notes) {
            writeln!(self.out, "{heading}\n")?;
        }
        match &entry.level {
            Ok(level) => rows(level).try_for_each(|row| writeln!(self.out, "{row}"))?,
            Err(_) => entry.kept_rows().iter().try_for_each(|row| writeln!(self.out, "{row}"))?,
        }
        self.after_text = entry.level.is_err() || !notes.is_empty();
        let may_touch = |line: &String| {
            prose::is_note(line) && !row::resembles_row(Alphabet::XSB.line(0, line.clone()).row())
        };
        if !notes.first().is_none_or(may_touch) {
            writeln!(self.out)?;
        }
        notes.iter().try_for_each(|line| writeln!(self.out, "{line}"))?;
        entry.solutions.iter().try_for_each(|solution| self.write_solution(solution))
    }

    /// The line before the board: the one that was read there if it still serves, or else the title.
    fn heading(&self, entry: &Entry, title: Option<&str>, notes: &[String]) -> Option<String> {
        let is_in_notes = notes.iter().any(|note| explicit_title(note).is_some());
        let mut later_notes = entry.solutions.iter().flat_map(|solution| &solution.notes);
        let could_gain_title = entry.level.is_err() || later_notes.any(|note| explicit_title(note).is_some());
        let read = entry.source.as_ref().and_then(|source| as_title(source.heading.as_deref()?));
        let read = read.as_deref().filter(|read| prose::heading_title(read).is_some());
        let serves = |read: &&str| is_in_notes || prose::heading_title(read).as_deref() == title;
        match (read.filter(serves), title) {
            (Some(line), _) if is_plain(line) => Some(line.to_owned()),
            (None, Some(title)) if is_plain(title) && !title.starts_with(';') => Some(title.to_owned()),
            (Some(text), _) | (None, Some(text)) => Some(format!("; {}", text.trim())),
            (None, None) => (self.after_text || could_gain_title).then(|| prose::UNTITLED.join("\n")),
        }
    }

    fn write_note(&mut self, note: &str, may_be_moves: bool) -> io::Result<()> {
        self.after_text = true;
        writeln!(self.out, "{}", note_line(note, may_be_moves))
    }

    fn write_solution(&mut self, solution: &StoredSolution) -> io::Result<()> {
        writeln!(self.out, "\n{}", solution_title(solution).as_deref().unwrap_or("Solution"))?;
        let moves = printable(&solution.moves);
        let mut rest = moves.trim();
        if solution.damaged_lines.concat() == solution.moves {
            solution.damaged_lines.iter().try_for_each(|line| writeln!(self.out, "{}", printable(line)))?;
        } else if prose::is_moves(rest) {
            while !rest.is_empty() {
                let (line, after) = rest.split_at(line_length(rest));
                writeln!(self.out, "{line}")?;
                rest = after;
            }
        } else if !rest.is_empty() {
            self.write_note(rest, true)?;
        }
        self.after_text = !solution.damaged_lines.is_empty() || !prose::is_moves(&moves);
        if !solution.notes.is_empty() {
            writeln!(self.out)?;
        }
        solution.notes.iter().try_for_each(|note| self.write_note(note, true))
    }
}

/// The lines under a board. The first `Title:` among them is the title.
fn level_notes(entry: &Entry, title: Option<&str>) -> Vec<String> {
    let mut lines: Vec<String> = entry.notes.iter().map(|note| note_line(note, false)).collect();
    let last_comment_end = lines.iter().rposition(|line| prose::ends_comment(line));
    let ends_later = entry.solutions.iter().flat_map(|it| &it.notes).any(|note| prose::ends_comment(note));
    let (mut has_title, mut in_comment) = (false, false);
    for (index, line) in lines.iter_mut().enumerate() {
        in_comment |= last_comment_end > Some(index) && prose::starts_comment(line);
        in_comment &= !prose::ends_comment(line);
        *line = match explicit_title(line).filter(|_| !has_title) {
            Some(old) if as_title(old).as_deref() != title => {
                note_line(&format!("Title: {}", title.unwrap_or_default()), false)
            }
            // Left open, the comment would swallow the solutions up to that end.
            _ if ends_later && !in_comment && prose::starts_comment(line) => format!("; {line}"),
            _ => note_line(line, !in_comment),
        };
        has_title |= explicit_title(line).is_some();
    }
    lines
}

/// The title in a form that can only be read as that of the moves below, if it has one.
fn solution_title(solution: &StoredSolution) -> Option<String> {
    let title = as_title(solution.title.as_deref()?)?;
    let wrapped = format!("Solution ({title})");
    let serves = prose::names_moves(&title) || is_plain(&title) && prose::is_moves(&solution.moves);
    let is_inert = |line: &String| inline_solution(line).is_none() && !could_be_board(line);
    serves.then_some(title).into_iter().chain([wrapped]).find(is_inert)
}

/// A note as a line that can only be read as one.
fn note_line(note: &str, may_be_moves: bool) -> String {
    let note = printable(note);
    let is_moves = may_be_moves && (prose::is_moves(&note) || inline_solution(&note).is_some());
    let mark = if is_moves || could_be_board(&note) || is_fence(&note) { "; " } else { "" };
    // JSoko takes a line for a comment only if it ends as it starts. It would act on a `Title:` in any other.
    let ending = if prose::is_comment(&note) && !note.trim_end().ends_with("::") { " ::" } else { "" };
    format!("{mark}{}{ending}", note.trim_end())
}

/// The text without control characters. A space for each would turn damaged moves or keys into sound ones.
fn printable(text: &str) -> String {
    let shown = |symbol: char| match symbol {
        _ if symbol == '\t' || !symbol.is_control() => symbol,
        _ if symbol.is_whitespace() => ' ',
        _ => '?',
    };
    text.chars().map(shown).collect()
}

/// Where to wrap moves. Every line must hold a move.
fn line_length(moves: &str) -> usize {
    let bytes = moves.as_bytes();
    let is_break = |&end: &usize| {
        is_move_letter(bytes[end - 1]) && bytes[end..].iter().any(|&byte| is_move_letter(byte))
    };
    let end =
        (1..bytes.len().min(MOVES_PER_LINE + 1)).rfind(is_break).filter(|_| bytes.len() > MOVES_PER_LINE);
    end.unwrap_or(bytes.len())
}

/// Whether a reader could take the text for part of a board.
fn could_be_board(text: &str) -> bool {
    let line = Alphabet::XSB.line(0, text.to_owned());
    let row = line.row();
    let is_row = match line.kind {
        Kind::Row | Kind::Loose => row.contains(['#', '+', 'p', 'P']) || row::has_piece(row),
        Kind::Filler => false,
        Kind::Text => row::resembles_board(row) || row::has_piece(row) && row::could_border(row, row, true),
    };
    is_row
        || code::is_continued(text)
        || code::rows(&line, &Alphabet::XSB).is_some_and(|rows| !rows.is_empty())
}

/// Whether the text can only be read as a title, when it stands alone before a board or moves.
fn is_plain(text: &str) -> bool {
    let line = Alphabet::XSB.line(0, text.to_owned());
    let is_row = line.kind != Kind::Text || row::resembles_row(line.row());
    let is_code = is_fence(text) || code::is_continued(text) || code::rows(&line, &Alphabet::XSB).is_some();
    let is_moves = prose::is_moves(text) || prose::resembles_moves(text) || prose::names_moves(text);
    !(is_row || is_code || is_moves || line.is_blank() || prose::is_note(text) || prose::is_comment(text))
}
