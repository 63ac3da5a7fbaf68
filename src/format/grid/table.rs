//! Rows of unquoted cells: `#,@,#`, `| # | @ | # |`, `[1, 4, 1],` or `[[1 4 1]`.

use super::alphabet::Alphabet;
use super::row::{self, Kind};
use super::symbols::{as_cell, is_one_symbol};
use crate::format::text::prose::unquoted;

/// A row with fewer is too easily something else.
pub const MIN_CELLS: usize = 3;

/// The rows in a line, with an empty one where a board ends. The rule under a table's head has none.
pub fn rows(line: &str, alphabet: &Alphabet) -> Option<Vec<String>> {
    let text = unquoted(line).trim_end();
    if let Some(table) = text.strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
        let is_rule = |item: &str| item.contains("---") && item.trim_matches([' ', ':', '-']).is_empty();
        let cells = || row(table.split('|'), alphabet).map(|row| vec![row]);
        return table.split('|').all(is_rule).then(Vec::new).or_else(cells);
    } else if !text.contains(['[', '{']) {
        return Some(vec![row(line.split(','), alphabet)?]);
    }
    let mut found = Vec::new();
    for part in text.split_inclusive([']', '}']).filter_map(|part| part.strip_suffix([']', '}'])) {
        match part.rsplit_once(['[', '{']).map(|(_, list)| list.trim_end()) {
            Some(list) if list.contains(',') => {
                found.push(row(list.trim_end_matches(',').split(','), alphabet)?)
            }
            Some(list) => found.push(row(list.split_whitespace(), alphabet)?),
            None if !found.is_empty() => found.push(String::new()),
            None => {}
        }
    }
    (!found.is_empty()).then_some(found)
}

fn row<'a>(items: impl Iterator<Item = &'a str>, alphabet: &Alphabet) -> Option<String> {
    let cell = |item: &'a str| (item.is_empty() || is_one_symbol(item)).then(|| as_cell(item));
    let cells: Vec<&str> = items.map(str::trim).map(cell).collect::<Option<_>>()?;
    let line = alphabet.line(0, cells.concat());
    let is_row = match line.kind {
        Kind::Row => true,
        // In XSB this is as likely a legend.
        Kind::Loose | Kind::Filler => !alphabet.is_xsb(),
        Kind::Text => row::resembles_row(line.row()),
    };
    (is_row && cells.len() >= MIN_CELLS).then_some(line.text)
}
