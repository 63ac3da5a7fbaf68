//! Finds the rows of boards in a line of source code or of a table.

use super::alphabet::{Alphabet, Line};
use super::literal::{Literal, QUOTES, literals};
use super::row::{self, Kind};
use super::symbols::{as_cell, is_one_symbol};
use super::table::{self, MIN_CELLS};
use crate::format::text::prose::{is_remark, unquoted};

/// Markup that acts as a quote or as an escaped line break.
const TAGS: [(&str, &str); 5] =
    [("<pre>", "`"), ("</pre>", "`"), ("[code]", "`"), ("[/code]", "`"), ("<br>", "\\n")];
const COMPUTED: &str = "the program computes this row, and is not run; write the row out";

/// The rows in a line, if it is not one itself, with an empty line where a board ends.
pub fn rows(line: &Line, alphabet: &Alphabet) -> Option<Vec<Line>> {
    let text = line.text.as_str();
    let is_code = |byte: u8| matches!(byte, b'"' | b'\'' | b'`' | b'\\' | b',' | b'[' | b'{' | b'|' | b'<');
    if line.kind != Kind::Text && !text.starts_with('|') || !text.bytes().any(is_code) || is_remark(text) {
        return None;
    }
    // Most notes end here. An XSB row with no wall or player is only taken from a line of its own.
    let may_hold_row = text.contains(['#', '@', '`']) || text.contains("[[") || text.contains("\"\"\"");
    if alphabet.is_xsb() && !may_hold_row && unquoted(text).starts_with(char::is_alphabetic) {
        return None;
    }
    let text = TAGS.iter().fold(text.to_owned(), |text, (tag, plain)| text.replace(tag, plain));
    let mut rows = match text.contains(QUOTES) || text.contains('\\') {
        true => Some(in_strings(&text, alphabet)).filter(|rows| !rows.is_empty())?,
        false => table::rows(&text, alphabet)?.into_iter().map(|row| alphabet.line(0, row)).collect(),
    };
    for (index, row) in rows.iter_mut().enumerate() {
        (row.number, row.is_code, row.fault) = (line.number, true, row.fault.or(line.fault));
        // Should the rows turn out to be no board, the first brings the line back as it was.
        if row.kind != Kind::Text || row::resembles_row(row.row()) {
            row.row = Some(row.row().into());
            row.text = if index == 0 { line.text.clone() } else { String::new() };
        }
    }
    Some(rows)
}

/// Whether the line ends with a backslash inside a string that may be a board.
pub fn is_continued(line: &str) -> bool {
    let Some(start) = line.strip_suffix('\\').filter(|_| !is_remark(line)) else { return false };
    let is_open = |quote: char| start.matches(quote).count() % 2 == 1;
    (is_open('"') || is_open('\'')) && (start.ends_with(QUOTES) || start.contains('#'))
}

fn in_strings(line: &str, alphabet: &Alphabet) -> Vec<Line> {
    let start = line.split(QUOTES).next().unwrap_or_default();
    let first_row = start.split('\\').next().unwrap_or_default().trim_end_matches(')');
    let literals = literals(line, alphabet.line(0, first_row.into()).is_walled() && !start.ends_with(' '));
    // A run is the strings that follow each other in one list.
    let (mut found, mut run, mut first, mut cells) = (Vec::new(), Vec::new(), 0, String::new());
    for (index, literal) in literals.iter().enumerate() {
        let Literal { before, text, after, .. } = literal;
        let is_listed = !literal.is_last && after.trim() == ",";
        let of_cells = !cells.is_empty() || is_listed && is_one_symbol(text);
        let rows = if of_cells {
            cells.push_str(as_cell(text));
            if is_listed {
                continue;
            }
            &std::mem::take(&mut cells)
        } else {
            text.strip_suffix('\n').unwrap_or(text)
        };
        let is_added =
            after.trim() == "+" && literals.get(index + 1).is_some_and(|next| next.text.len() != text.len());
        let is_worked_on =
            ["*", "%", ".repeat", ".replace"].iter().any(|it| after.trim_start().starts_with(it));
        let fault = (is_added || is_worked_on || before.trim_end().ends_with(" *")).then_some(COMPUTED);
        run.extend(rows.split('\n').map(|row| Line { fault, ..alphabet.line(0, row.into()) }));
        // A row may have a pair of brackets to itself. Any more end the board.
        let has_many = rows.contains('\n');
        let own_brackets = usize::from(of_cells || !has_many && before.trim_end().ends_with(['[', '{']));
        let is_continued = text.ends_with('\n') && !after.contains([',', ';', ')']);
        let ends_board = after.matches([']', '}']).count() > own_brackets
            || literal.is_closed && (literal.opening.is_empty() || has_many && !is_continued)
            || has_many && literal.opening.is_empty() && !line.ends_with('\\');
        if !(ends_board || literal.is_last || after.contains([':', '='])) {
            continue;
        }
        // What follows the opening of a string of many lines may be a title.
        let opens_text = !literal.is_closed
            && (literal.opening == "`" || literal.opening.len() == 3)
            && before.trim_end().ends_with('=')
            && text.contains(char::is_alphanumeric);
        if opens_text || are_rows(&run, literals[first].before, literal, of_cells) {
            found.append(&mut run);
            found.extend((ends_board || !literal.is_last).then(Line::default));
        }
        run.clear();
        first = index + 1;
    }
    found
}

/// Whether a run of strings is rows. One alone must stand where code has them: as an item, argument or value.
fn are_rows(run: &[Line], before: &str, last: &Literal<'_>, of_cells: bool) -> bool {
    let is_row = |line: &&Line| line.kind != Kind::Text || row::resembles_row(line.row()) || line.is_blank();
    let rows = run.iter().filter(is_row).count();
    let [line] = run else {
        let is_telling =
            |line: &Line| line.kind != Kind::Text && line.row().contains('@') || line.is_walled();
        return run.iter().any(is_telling) && rows >= (run.len() - rows).clamp(2, 3);
    };
    let code = before.trim_end_matches(['r', 'R', 'b', 'f', '@', '#']).trim_end();
    let is_placed = if !last.is_closed || last.opening.is_empty() {
        line.is_walled() && !code.contains('#')
    } else {
        // A legend, such as `['#', '$', '@', '.']`, is not a row.
        let fits = if of_cells { line.is_walled() || code.ends_with("[[") } else { line.row().contains('#') };
        before.chars().all(|symbol| "[{(+,->".contains(symbol) || symbol.is_whitespace())
            || fits && code.ends_with(['[', '{', '(', '=', '+'])
    };
    rows == 1
        && line.row().chars().count() >= MIN_CELLS
        && is_placed
        && (line.fault.is_some() || ends_as_code(last))
}

/// Whether code follows a string, and not prose or the rest of a damaged row.
fn ends_as_code(literal: &Literal<'_>) -> bool {
    let after = literal.after.strip_prefix('#').filter(|rest| rest.starts_with([';', ',', ')', '.']));
    let after = after.unwrap_or(literal.after).trim_start();
    let is_comment = ["//", "/*", "# ", "--"].iter().any(|mark| after.starts_with(mark));
    let goes_on = after.chars().next().is_none_or(|next| ",;+)]}.|\\".contains(next));
    if literal.opening.is_empty() { goes_on && !after.contains('#') } else { goes_on || is_comment }
}
