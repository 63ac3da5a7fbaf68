//! Cuts a line of source code into its string literals, and unescapes them.

pub const QUOTES: [char; 3] = ['"', '\'', '`'];

/// A string, and the code on both sides of it as far as the next.
pub struct Literal<'a> {
    pub before: &'a str,
    pub text: String,
    pub after: &'a str,
    /// The quote that opens it, or nothing if an earlier line did.
    pub opening: &'a str,
    pub is_closed: bool,
    pub is_last: bool,
}

fn code(text: &str) -> (&str, &str) {
    text.split_at(text.find(QUOTES).unwrap_or(text.len()))
}

fn quote(text: &str) -> (&str, &str) {
    let is_triple = matches!(text.as_bytes(), [one, two, three, ..] if one == two && two == three);
    text.split_at(if is_triple { 3 } else { text.len().min(1) })
}

/// The strings of a line, which may start or end inside one.
pub fn literals(line: &str, starts_inside: bool) -> Vec<Literal<'_>> {
    let ((mut before, mut rest), mut found) = (code(line), Vec::<Literal<'_>>::new());
    let has_breaks = line.contains("\\n");
    while !rest.is_empty() || starts_inside && found.is_empty() {
        let (opening, text, closing, after);
        if starts_inside && found.is_empty() {
            (opening, text) = ("", unescape(std::mem::take(&mut before).trim_end_matches(')')));
            (closing, rest) = quote(rest);
        } else {
            (opening, rest) = quote(rest);
            let is_raw = before.trim_end_matches('#').ends_with(['r', 'R', '@']);
            let is_bare =
                |&at: &usize| is_raw || (at - rest[..at].trim_end_matches('\\').len()).is_multiple_of(2);
            let end = rest.match_indices(opening).map(|(at, _)| at).find(is_bare).unwrap_or(rest.len());
            // C++ puts brackets round a raw string.
            let body =
                if before.ends_with('R') { rest[..end].trim_matches(['(', ')']) } else { &rest[..end] };
            text = if is_raw { body.to_owned() } else { unescape(body) };
            (closing, rest) = rest[end..].split_at(opening.len().min(rest.len() - end));
        }
        (after, rest) = code(rest);
        let (is_closed, is_last) = (!closing.is_empty(), rest.is_empty());
        let mut literal = Literal { before, text, after, opening, is_closed, is_last };
        // Where `\n` ends the rows, strings that are added up are one.
        if let Some(first) = found.pop_if(|_| has_breaks && ["", "+", "."].contains(&before.trim())) {
            literal = Literal { text: first.text + &literal.text, after, is_closed, is_last, ..first };
        }
        found.push(literal);
        before = after;
    }
    found
}

/// Undoes the escapes on which languages agree. Any other keeps its backslash, which no board has.
pub fn unescape(body: &str) -> String {
    let (mut text, mut rest) = (String::new(), body.trim_end_matches('\\'));
    while let Some((plain, escape)) = rest.split_once('\\') {
        let coded = |digits: Option<&str>, radix, length| {
            Some((char::from_u32(u32::from_str_radix(digits?, radix).ok()?)?, length))
        };
        let brace = || escape.bytes().take(9).position(|byte| byte == b'}');
        let (symbol, length) = match escape.as_bytes() {
            [b'r', b'\\', b'n', ..] => Some(('\n', 3)),
            [b'n' | b'r', ..] => Some(('\n', 1)),
            [b't', ..] => Some(('\t', 1)),
            [b's', ..] => Some((' ', 1)),
            [b'x', ..] => coded(escape.get(1..3), 16, 3),
            [b'u', b'{', ..] => brace().and_then(|end| coded(escape.get(2..end), 16, end + 1)),
            [b'u', ..] => coded(escape.get(1..5), 16, 5),
            [b'0'..=b'3', ..] => coded(escape.get(..3), 8, 3),
            [sign, ..] if b"\\\"'`$#@ ".contains(sign) => Some((char::from(*sign), 1)),
            _ => None,
        }
        .unwrap_or(('\\', 0));
        text.extend(plain.chars().chain([symbol]));
        rest = &escape[length..];
    }
    text + rest
}
