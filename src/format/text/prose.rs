//! What a line of text looks like, where it is no row of a board.

/// Keys whose line is a note wherever it stands, and never the title of what follows.
const NOTE_KEYS: &str = "Title,Author,Collection,Comment,Comment-End,Comment_End,Copyright,Date,Date Created,\
    Date of Last Change,Description,Difficulty,E-mail,Email,Game,Optimality,Puzzle Type,Set,Solution,Solver,Time,Url";
/// Words that make a key such as `Solution name` a note on a solution, and not its title.
const SOLUTION_NOTE_WORDS: &str = "author,by,comment,date,end,name,note,notes,source,time,title,type";
/// The lines that stand in place of a title. Other programs take one line alone for a title, whatever it holds.
pub const UNTITLED: [&str; 2] = ["::", "::"];
/// Characters that stand for a space in text copied from web pages and word processors.
pub const SPACES: [char; 6] = ['\u{a0}', '\u{2002}', '\u{2007}', '\u{2009}', '\u{202f}', '\u{3000}'];

/// The line without indentation and the `>` marks of quoted mail.
pub fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|symbol: char| symbol == '>' || symbol.is_whitespace())
}

/// Whether the line opens or closes a block of code in Markdown, HTML or a forum post.
pub fn is_fence(line: &str) -> bool {
    let line = unquoted(line).trim_end();
    let language = line.strip_prefix("```").or_else(|| line.strip_prefix("~~~"));
    language.is_some_and(|name| name.trim_start_matches(['`', '~', ' ']).chars().all(char::is_alphanumeric))
        || ["<pre>", "</pre>", "[code]", "[/code]"].iter().any(|tag| line.eq_ignore_ascii_case(tag))
}

/// Whether the line shows that its file is a program, a page or a prompt, and not a collection.
pub fn is_foreign(line: &str) -> bool {
    const STARTS: &str = "#!,</,<!,<?,Answer:,import ,def ,#include";
    const PARTS: &str = "Your task,our answer,You are a ,\"\"\",''',R\"(,r#\",<<EOF,<<',<<~,<answer>,<pre";
    const ENDS: &str = "{,);,`,`;,= \",@\",[[,: |,: |-";
    let line = line.trim();
    let has = |signs: &str, test: &dyn Fn(&str) -> bool| signs.split(',').any(test);
    let has_end = || has(STARTS, &|sign| line.starts_with(sign)) || has(ENDS, &|sign| line.ends_with(sign));
    !line.is_empty()
        && !is_remark(line)
        && !is_note(line)
        && (has_end() || has(PARTS, &|it| line.contains(it)))
}

/// Whether the line only draws a division, as `~` and `=====` do.
pub fn is_rule(line: &str) -> bool {
    let text = line.trim_start().as_bytes();
    text.first().is_some_and(|first| b"~=-_*%/^".contains(first) && text.iter().all(|byte| byte == first))
}

/// The value of a `Key: value` line, if it has this key.
pub fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    after_word(line, key)?.trim_start().strip_prefix(':').map(str::trim)
}

/// Text as a title: on one line and trimmed, or `None` if nothing is left.
pub fn as_title(text: &str) -> Option<String> {
    let is_gap = |symbol: char| symbol.is_control() || symbol == '\u{feff}';
    let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || is_gap(symbol));
    (!text.is_empty()).then(|| text.replace(is_gap, " "))
}

pub fn heading_title(heading: &str) -> Option<String> {
    as_title(heading.trim_start().trim_start_matches(';'))
}

pub fn trim_blanks(lines: &mut Vec<String>) {
    lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    lines.drain(..lines.iter().take_while(|line| line.is_empty()).count());
}

/// The title and moves of a line such as `Solution: rrU`.
pub fn inline_solution(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').filter(|(_, moves)| names_moves(line) && is_moves(moves))
}

pub fn is_remark(line: &str) -> bool {
    line.trim_start().starts_with(';') || is_comment(line)
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("::")
}

pub fn is_note(line: &str) -> bool {
    let Some((key, _)) = line.split_once(':') else { return false };
    is_one_of(key.trim(), NOTE_KEYS) || after_word(line, "Solution").is_some() && !names_moves(line)
}

fn is_one_of(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b',').any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether the line is `Key: value` for any short key.
pub fn has_key(line: &str) -> bool {
    line.split_once(':').is_some_and(|(key, _)| {
        (1..=30).contains(&key.len())
            && key.chars().all(|symbol| symbol.is_alphabetic() || " -_".contains(symbol))
    })
}

pub fn starts_comment(line: &str) -> bool {
    value_of(line, "Comment") == Some("")
}

pub fn ends_comment(line: &str) -> bool {
    value_of(line, "Comment-End").or_else(|| value_of(line, "Comment_End")).is_some()
}

pub fn explicit_title(line: &str) -> Option<&str> {
    value_of(line, "Title").filter(|title| !title.is_empty())
}

fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Whether the line numbers a level: `; 12`, `;12 'Name'`, `Level 12`, `Maze: 12`.
pub fn is_numbering(line: &str) -> bool {
    let bare = line.trim_start().trim_start_matches(';');
    let named = after_word(bare, "Level").or_else(|| after_word(bare, "Maze"));
    let Some(rest) = named.or(line.trim_start().strip_prefix(';')) else { return false };
    let rest = rest.trim_start_matches([' ', ':', '#']);
    let after = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    after.len() < rest.len() && (after.is_empty() || after.trim_start().starts_with(['\'', '"']))
}

/// Whether the line announces moves.
pub fn names_moves(line: &str) -> bool {
    let key_word = || line.split_once(':')?.0.trim_end().rsplit([' ', '-', '_']).next();
    ["Solution", "Best Solution", "SaveGame", "Snapshot"].iter().any(|word| after_word(line, word).is_some())
        && !key_word().is_some_and(|word| is_one_of(word, SOLUTION_NOTE_WORDS))
}

pub fn is_move_letter(byte: u8) -> bool {
    matches!(byte.to_ascii_lowercase(), b'l' | b'u' | b'r' | b'd')
}

pub fn is_moves(line: &str) -> bool {
    is_move_code(line) && line.bytes().any(is_move_letter)
}

/// Whether the line holds only what moves may: wrapping can leave one with nothing but `)`.
pub fn is_move_code(line: &str) -> bool {
    let is_code = |byte: u8| is_move_letter(byte) || byte.is_ascii_digit() || b"()[]{}*".contains(&byte);
    line.chars().all(|symbol| symbol.is_whitespace() || u8::try_from(symbol).is_ok_and(is_code))
}

/// Whether the line is moves with a few wrong characters, which should be reported and not passed over.
pub fn resembles_moves(line: &str) -> bool {
    let letters = line.bytes().filter(|&byte| is_move_letter(byte)).count();
    letters >= 4
        && letters * 5 >= line.trim().len() * 4
        && !line.contains(':')
        && !line.trim_start().starts_with(';')
        && !names_moves(line)
}
