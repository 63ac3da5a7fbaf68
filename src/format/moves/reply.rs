//! Finds the answer in a language model's reply: what its last answer mark holds.

use std::borrow::Cow;

use super::error::MovesError;
use super::words;
use crate::format::text::prose::value_of;

/// LaTeX's names for arrows. Its other commands only set type.
const COMMANDS: [(&str, &str); 5] =
    [("uparrow", "↑"), ("downarrow", "↓"), ("leftarrow", "←"), ("rightarrow", "→"), ("times", "×")];

/// What the last `<answer>`, `Answer:` or `\boxed{` holds. Without one it is all that follows the thinking.
pub fn answer(reply: &str) -> Result<Cow<'_, str>, MovesError> {
    let (bytes, mut after_thinking) = (reply.as_bytes(), None);
    let follows = |end: usize, mark: &str| {
        end.checked_sub(mark.len())
            .is_some_and(|start| bytes[start..end].eq_ignore_ascii_case(mark.as_bytes()))
    };
    for at in memchr::memrchr3_iter(b'>', b':', b'{', bytes) {
        let rest = &reply[at + 1..];
        if follows(at + 1, "<answer>") {
            return Ok(up_to_closing_tag(rest).into());
        } else if follows(at + 1, "\\boxed{") {
            return boxed(rest).map(Cow::Owned);
        } else if bytes[at] == b':'
            && follows(reply[..at].trim_end_matches(['*', '_', '"', ' ']).len(), "answer")
        {
            return labelled(up_to_closing_tag(rest).trim_start_matches(['*', '_'])).map(Cow::Borrowed);
        } else if follows(at + 1, "</think>") {
            after_thinking.get_or_insert(rest);
        }
    }
    Ok(after_thinking.unwrap_or(reply).into())
}

fn up_to_closing_tag(text: &str) -> &str {
    let closes = |&at: &usize| text.get(at..at + 9).is_some_and(|tag| tag.eq_ignore_ascii_case("</answer>"));
    &text[..memchr::memchr_iter(b'<', text.as_bytes()).find(closes).unwrap_or(text.len())]
}

/// The text up to the closing brace, without LaTeX's commands.
fn boxed(text: &str) -> Result<String, MovesError> {
    let mut depth = 1;
    let end = text.bytes().position(|byte| {
        depth += i64::from(byte == b'{') - i64::from(byte == b'}');
        depth == 0
    });
    let mut parts = text[..end.ok_or(MovesError::Ambiguous("\\boxed{ is not closed"))?].split('\\');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
        let sign =
            COMMANDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&part[..part.len() - rest.len()]));
        plain.extend([sign.map_or(" ", |(_, sign)| sign), rest]);
    }
    Ok(plain.replace(['{', '}'], " "))
}

/// The lines and sentences of moves after `Answer:`. Prose may follow them, unless it could be more of them.
fn labelled(text: &str) -> Result<&str, MovesError> {
    let text = text.trim_start();
    let is_language =
        |name: &str| name.trim().chars().all(char::is_alphanumeric) && words::to_lurd(name).is_err();
    let fence = text.strip_prefix("```").and_then(|code| code.split_once('\n'));
    let text = fence.filter(|(name, _)| is_language(name)).map_or(text, |(_, code)| code);
    let is_prose = |line: &str| matches!(words::to_lurd(line), Err(MovesError::UnknownSymbol(..)));
    let mut last = ' ';
    // The stop after the number of an item ends no sentence.
    let is_end = |symbol: char| {
        !std::mem::replace(&mut last, symbol).is_ascii_digit() && symbol == '.' || symbol == '\n'
    };
    let end = text.split_inclusive(is_end).take_while(|part| !is_prose(part)).map(str::len).sum();
    let (moves, prose) = text.split_at(end);
    let is_apart = moves.lines().last().is_some_and(|line| line.trim().trim_matches('`').is_empty());
    let is_apart = is_apart || ["Explanation", "Reasoning"].iter().any(|key| value_of(prose, key).is_some());
    let goes_on = prose.lines().any(|line| words::to_lurd(line).is_ok_and(|lurd| !lurd.is_empty()));
    match moves.contains(|symbol: char| !symbol.is_whitespace() && symbol != '`') {
        false => Ok(text),
        true if goes_on || !is_apart && words::names_direction(prose) => {
            Err(MovesError::Ambiguous("the text after the answer could be more of it"))
        }
        true => Ok(moves),
    }
}
