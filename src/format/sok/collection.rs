//! Gives each board of a text its title, notes and solutions.

use std::mem::take;

use super::notes::{self, Lead, Previous};
use super::scanner::Scanner;
use crate::format::entry::{Entry, Gap, Problem};
use crate::format::grid::{Alphabet, Line};
use crate::format::rows::rows;
use crate::format::text::Text;
use crate::format::text::prose::{self, as_title, explicit_title, value_of};

/// Games whose levels share the format and not the rules.
const OTHER_GAMES: [&str; 4] = ["Hexoban", "Trioban", "Octoban", "Multiban"];

#[derive(Default)]
pub struct Collection {
    scanner: Scanner,
    /// The text before the first level, and the game that it names.
    pub header: Vec<String>,
    game: Option<String>,
    /// The text above the board that comes next.
    lead: Lead,
    started: bool,
    /// Whether a level has been valid, which shows that the alphabet is the right one.
    has_level: bool,
    /// Whether the text so far shows a program, a page or a prompt.
    is_foreign: bool,
}

impl Collection {
    pub fn new(alphabet: Alphabet) -> Box<Self> {
        let mut collection = Box::<Self>::default();
        collection.scanner.lines.alphabet = alphabet;
        collection
    }

    pub fn next(&mut self, input: &mut Text<'_>) -> Option<Entry> {
        let (is_first, mut warnings) = (!std::mem::replace(&mut self.started, true), Vec::new());
        let mut header = if is_first { self.read_text(input, false, &mut warnings) } else { Vec::new() };
        let is_quoted = self.scanner.coming().is_some_and(Line::is_quoted);
        let (mut entry, last) = self.scanner.next_board(input, !self.has_level)?;
        self.has_level |= entry.level.is_ok();
        let mut lead = take(&mut self.lead);
        if is_first {
            entry.warnings.splice(..0, warnings);
            lead = notes::take_lead(&mut header, None, entry.level.as_ref().ok());
            self.header = header.into_iter().map(|line| line.text).collect();
            prose::trim_blanks(&mut self.header);
            self.game = game(&self.header).map(str::to_owned);
        }
        let mut text = self.read_text(input, is_quoted, &mut entry.warnings);
        let has_next = self.scanner.coming().is_some();
        if is_first && lead.heading.is_none() && lead.notes.is_empty() {
            lead.notes = self.take_first_title(&text, has_next);
        }
        if has_next {
            let previous = Previous { lead: &lead, level: entry.level.as_ref().ok() };
            self.lead = notes::take_lead(&mut text, Some(previous), None);
        }
        self.complete(&mut entry, lead, text, last.filter(|_| !self.is_foreign));
        Some(entry)
    }

    /// The text up to the next level.
    fn read_text(&mut self, input: &mut Text<'_>, quoted: bool, warnings: &mut Vec<Problem>) -> Vec<Line> {
        let mut text = self.scanner.next_text(input, warnings);
        if quoted || self.scanner.coming().is_some_and(Line::is_quoted) {
            text.iter_mut().for_each(|line| line.text = prose::unquoted(&line.text).to_owned());
        }
        self.is_foreign |= text.iter().any(|line| line.is_code || prose::is_foreign(&line.text));
        text
    }

    /// A `Title:` before the first board names the collection, unless the next level is titled the same way.
    fn take_first_title(&mut self, after: &[Line], has_next: bool) -> Vec<String> {
        let start = self.header.iter().rposition(String::is_empty).map_or(0, |blank| blank + 1);
        let (own, next) = (&self.header[start..], notes::last_paragraph(after));
        let is_repeated = next.start > 0 && next.len() == own.len() && notes::has_title(&after[next.clone()]);
        let leads = has_next && is_repeated && !notes::has_title(&after[..next.start]);
        let is_alone = !has_next && !notes::has_title(after);
        if !(leads || is_alone) || own.first().and_then(|line| explicit_title(line)).is_none() {
            return Vec::new();
        }
        let lead = self.header.split_off(start);
        prose::trim_blanks(&mut self.header);
        lead
    }

    /// Adds the text above and below a board. `last_row` is the line on which that ends, if it is plain.
    fn complete(&self, entry: &mut Entry, mut lead: Lead, mut text: Vec<Line>, last_row: Option<u64>) {
        let last = text.iter().rfind(|line| !line.is_blank()).map(|line| line.number);
        let above = last_row.unwrap_or(0);
        let is_spaced = |after: u64| text.iter().any(|line| line.number == after + 1 && line.is_blank());
        let after = last.unwrap_or(above);
        let mut gaps =
            [Gap { after, blanks: [true, self.scanner.coming().is_some() && !is_spaced(after)] }; 2];
        if last.is_some() {
            let blanks: Vec<u64> =
                text.iter().filter(|line| line.is_blank()).map(|line| line.number).collect();
            let is_numbered_below = lead.heading.is_none()
                && text[0].text.trim_start().starts_with(';')
                && text.get(1).is_none_or(|line| line.is_blank() || prose::is_rule(&line.text));
            if is_numbered_below {
                lead.heading = Some(take(&mut text[0].text));
            }
            let after;
            (entry.notes, entry.solutions, after) = notes::split(text, above + u64::from(is_numbered_below));
            if !entry.solutions.is_empty() {
                gaps[0] = Gap { after, blanks: [true, !blanks.contains(&(after + 1))] };
            }
        }
        entry.notes.append(&mut lead.notes);
        if let Some(lines) = lead.gaps {
            gaps = lines.map(|after| Gap { after, blanks: [false; 2] });
            entry.solutions.splice(..0, lead.solutions);
        }
        entry.title = title(entry, lead.heading.as_deref());
        let objection = self.objection(entry);
        let source = entry.source.get_or_insert_default();
        (source.heading, source.gaps) = (lead.heading, last_row.map(|_| gaps));
        if let Some(cause) = objection {
            source.rows.extend(entry.level.iter().flat_map(rows));
            (entry.level, entry.warnings) = (Err(Problem::new(entry.line, cause)), Vec::new());
        }
    }

    /// What the notes say against taking the board as a Sokoban level.
    fn objection(&self, entry: &Entry) -> Option<String> {
        let named = game(&entry.notes).or(self.game.as_deref()).unwrap_or_default();
        if let Some(other) = OTHER_GAMES.iter().find(|other| named.eq_ignore_ascii_case(other)) {
            return Some(format!("this is a {other} level, which is not supported"));
        }
        let stated =
            entry.note("Size Y").filter(|_| self.scanner.lines.alphabet.is_maze)?.parse::<usize>().ok()?;
        let height = entry.level.as_ref().ok()?.height();
        (height != stated).then(|| format!("the board has {height} rows, but its header says {stated}"))
    }
}

fn game(notes: &[String]) -> Option<&str> {
    let named =
        |line, key| value_of(line, key).or_else(|| Some(line.strip_prefix(key)?.strip_prefix('=')?.trim()));
    notes.iter().find_map(|line| named(line, "Game").or_else(|| named(line, "Puzzle Type")))
}

/// `Title:` in the notes comes first, then the line before the board, then `Title:` after a solution.
fn title(entry: &Entry, heading: Option<&str>) -> Option<String> {
    let explicit = |notes: &[String]| notes.iter().find_map(|note| as_title(explicit_title(note)?));
    explicit(&entry.notes).or_else(|| match heading {
        Some(heading) => prose::heading_title(heading),
        None => entry.solutions.iter().find_map(|solution| explicit(&solution.notes)),
    })
}
