//! Cuts JSON into records, holding no more of a long list than its last few items.

use std::collections::VecDeque;
use std::mem::take;

use super::events::{Event, Events};
use super::tree::{Node, Value};
use crate::format::grid::Alphabet;
use crate::format::text::Text;

const BOARD_KEYS: [&str; 8] = ["board", "map", "grid", "puzzle", "gamestr", "level", "rows", "layout"];
const PROMPT_KEYS: [&str; 5] = ["question", "prompt", "input", "user", "human"];
/// Parts of the keys, and of the roles in a chat, under which a board is not the one that was set.
const REPLY_WORDS: &str = "respons repl answer complet output predict final solved assist gpt model system";
/// A list or object with this many boards, and so many bytes, is a collection that is handed on as it is read.
const STREAMED: (usize, usize) = (16, 1 << 20);
const MAX_ITEMS: usize = 2_000_000;

/// A board's claim to be the level of its record, the strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Broken,
    Named,
    Prompt,
    Missing,
    Other,
    Reply,
}

fn rank(key: &str) -> Rank {
    match key {
        _ if BOARD_KEYS.contains(&key) => Rank::Named,
        _ if PROMPT_KEYS.contains(&key) => Rank::Prompt,
        _ if REPLY_WORDS.split(' ').any(|word| key.contains(word)) => Rank::Reply,
        _ => Rank::Other,
    }
}

fn names_levels(key: &str) -> bool {
    key.ends_with("levels") || ["puzzles", "maps", "stages"].contains(&key)
}

impl Node {
    /// The text or number under a key, beside a board.
    pub fn label(&self, key: &str) -> Option<&str> {
        let inner = self.children().iter().filter(|node| !node.key.is_empty()).find_map(|it| it.label(key));
        inner.or_else(|| match &self.children().iter().find(|node| node.key == key)?.value {
            Value::Text(text) | Value::Number(text) if !text.trim().is_empty() => Some(text),
            _ => None,
        })
    }

    /// Its rank by its key, or as a turn of a chat by its speaker.
    fn rank(&self) -> Rank {
        rank(self.label("role").or(self.label("from")).filter(|_| self.key.is_empty()).unwrap_or(&self.key))
    }

    /// Adds its boards, and the places of boards, to `found`.
    pub fn rank_boards<'a>(&'a self, outer: Rank, found: &mut Vec<(Rank, &'a Self)>) {
        let rank = if outer == Rank::Reply || self.rank() == Rank::Other { outer } else { self.rank() };
        match self.value {
            Value::Board(..) => found.push((rank, self)),
            Value::Missing => found.push((Rank::Missing.max(rank), self)),
            Value::Broken(_) => found.push((Rank::Broken, self)),
            _ => self.children().iter().for_each(|node| node.rank_boards(rank, found)),
        }
    }

    /// Whether it is, or holds, a list of records. Replies and the turns of a chat are parts of one.
    fn has_list(&self) -> bool {
        let is_turn = |item: &Self| item.rank() != Rank::Other && !item.children().iter().any(Self::is_named);
        let is_list = matches!(self.value, Value::List(_)) && !self.children().iter().any(is_turn);
        is_list || self.children().iter().any(|node| rank(&node.key) != Rank::Reply && node.has_list())
    }

    fn is_named(&self) -> bool {
        rank(&self.key) <= Rank::Prompt && self.is_kept() && self.children().is_empty()
    }
}

/// An open list or object. The first stands for the file, which is a list of its top-level values.
#[derive(Default)]
struct Frame {
    is_object: bool,
    line: u64,
    /// The key of the member in hand.
    key: String,
    nodes: Vec<Node>,
    boards: usize,
    is_streamed: bool,
}

#[derive(Default)]
pub struct Records {
    pub events: Events,
    frames: Vec<Frame>,
    /// Each with whether it is sure to be a record. If not, a string in it may hold a collection.
    ready: VecDeque<(Node, bool)>,
    bytes: usize,
}

impl Records {
    pub fn next(&mut self, input: &mut Text<'_>, given: &Alphabet) -> Option<(Node, bool)> {
        self.frames.resize_with(self.frames.len().max(1), Frame::default);
        while self.ready.is_empty() {
            let (event, mut line) = (self.events.next(input)?, self.events.line);
            let value = match event {
                Event::Open(byte) => {
                    self.frames.push(Frame { is_object: byte == b'{', line, ..Frame::default() });
                    continue;
                }
                Event::Key(key) => {
                    self.frames.last_mut()?.key = key;
                    continue;
                }
                Event::Close if self.frames.last()?.is_streamed => {
                    self.release();
                    self.frames.pop();
                    continue;
                }
                Event::Close => {
                    let Frame { is_object, nodes, boards, line: first, .. } = self.frames.pop()?;
                    let value = if is_object { Value::Object } else { Value::List };
                    line = nodes.first().filter(|_| !is_object).map_or(first, |item| item.line);
                    match boards {
                        0 if is_object => Value::Other,
                        0 => Value::of_items(&nodes),
                        _ => value(nodes),
                    }
                }
                Event::Text(text) => Value::Text(text),
                Event::Word(word) => word.parse().map_or(Value::Other, number),
                Event::Broken(cause) => Value::Broken(cause),
            };
            self.add(line, value, input, given)?;
        }
        self.ready.pop_front()
    }

    fn add(&mut self, line: u64, value: Value, input: &mut Text<'_>, given: &Alphabet) -> Option<()> {
        self.bytes += size_of::<Node>() + if let Value::Text(text) = &value { text.len() } else { 0 };
        let (is_top_level, frame) = (self.frames.len() == 1, self.frames.last_mut()?);
        let node = Node::new(take(&mut frame.key), line, value, !frame.is_object, given);
        frame.boards += usize::from(node.is_kept());
        if is_top_level && frame.boards > 0 {
            // The first line is one of JSON Lines if another follows. Only a doubt is worth waiting for that.
            let is_later = frame.is_streamed || !frame.nodes.is_empty();
            let is_object = matches!(node.value, Value::Object(_)) && self.events.is_lines;
            let is_doubtful = !is_collection(&node, true, true) && is_collection(&node, false, false);
            let is_line = is_object && (is_later || is_doubtful && self.events.peek(input).is_some());
            self.release();
            self.split(node, is_line, is_line);
            return Some(());
        } else if frame.nodes.len() == MAX_ITEMS {
            return input.fail(format!("a list with no board is past the limit of {MAX_ITEMS} items"));
        }
        frame.nodes.push(node);
        let is_record = |frame: &Frame| frame.nodes.iter().any(Node::is_named) && !names_levels(&frame.key);
        if frame.boards >= STREAMED.0 && self.bytes >= STREAMED.1 && !self.frames.iter().any(is_record) {
            self.release();
        }
        Some(())
    }

    /// Hands on the records of everything that is open, which is thereby a collection.
    fn release(&mut self) {
        for index in 0..self.frames.len() {
            let Frame { is_object, nodes, is_streamed, .. } = &mut self.frames[index];
            let (is_item, nodes) = (!*is_object, take(nodes));
            (*is_streamed, self.bytes) = (true, 0);
            let records = nodes.into_iter().filter(|node| is_item || node.boards() > 0);
            records.for_each(|node| self.split(node, is_item, false));
        }
    }

    /// Adds the records of a value: itself, unless it is a collection.
    fn split(&mut self, node: Node, is_item: bool, is_line: bool) {
        let (boards, has_list) = (node.boards(), node.has_list());
        match (is_collection(&node, is_item, is_line), node) {
            (true, Node { value: Value::List(items), .. }) => {
                // Text and numbers beside a single board are its title or size.
                let is_record =
                    |item: &Node| boards > 1 || item.is_kept() || matches!(item.value, Value::Other);
                items.into_iter().filter(is_record).for_each(|item| self.split(item, true, false));
            }
            (true, Node { value: Value::Object(members), .. }) => {
                let is_record =
                    |member: &Node| member.boards() > 0 || member.has_list() || !has_list && member.is_kept();
                members.into_iter().filter(is_record).for_each(|member| self.split(member, false, false));
            }
            (_, node) => self.ready.push_back((node, is_item || boards > 1)),
        }
    }
}

fn number(number: f64) -> Value {
    if number.is_finite() { Value::Number(number.to_string()) } else { Value::Other }
}

/// Whether a value holds records and is none itself. It may be an item of a list, or a line of JSON Lines.
fn is_collection(node: &Node, is_item: bool, is_line: bool) -> bool {
    let Value::Object(members) = &node.value else { return node.has_list() };
    let has = |test: &dyn Fn(&Node) -> bool| members.iter().any(|member| member.is_kept() && test(member));
    let is_answered = has(&|it| rank(&it.key) == Rank::Reply) && has(&|it| rank(&it.key) != Rank::Reply);
    let is_keyed = node.boards() > 1 && !is_answered && !has(&|it| matches!(it.value, Value::Broken(_)));
    let is_record =
        is_line || has(&Node::is_named) || is_item && has(&|it| matches!(it.value, Value::Board(..)));
    has(&|it| names_levels(&it.key)) || !is_record && (node.has_list() || !is_item && is_keyed)
}
