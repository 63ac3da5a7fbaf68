//! The result of a solve, as it is shown, stored and read back.

use std::time::Duration;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::status::{Limit, Status};
use crate::format::{Entry, Moves};
use crate::level::{Level, Solution};
use crate::search::Objective;
use crate::solver::LaneStats;

/// What is known of one level. Its fields are the keys of `minpush solve --output jsonl`.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The level's file. The library opens none, so a front end fills it in.
    pub file: Option<String>,
    /// The level's place in its file, counted from 1.
    pub level: u64,
    /// The level's title.
    pub title: Option<String>,
    /// What is known.
    pub status: Status,
    /// The pushes of the best solution, even when its moves are left out.
    pub pushes: Option<u64>,
    /// The moves of the best solution, pushes included.
    pub moves: Option<u64>,
    /// The best solution as LURD letters, with capitals for pushes.
    pub solution: Option<String>,
    /// Proved, on the first measure of `minimize`.
    pub lower_bound: Option<u64>,
    /// Wall time, to the microsecond.
    #[serde(default)]
    pub seconds: f64,
    /// Words for people: why the level is invalid, the limit, what the certificate lacks, the boxes to blame.
    pub message: Option<String>,
    /// Positions expanded.
    #[serde(default)]
    pub nodes: u64,
    /// What `optimal` and `lower_bound` speak of. Only a line of version 1 has none.
    pub minimize: Option<Objective>,
    /// `None` for an invalid level, and in a line of version 1.
    pub checksum: Option<Checksum>,
    /// The pushes of the best solution that the search started from.
    pub given_pushes: Option<u64>,
    /// The moves of that solution.
    pub given_moves: Option<u64>,
    /// The certificate's text. The command saves it, and puts the path here.
    pub certificate: Option<String>,
    /// What stopped the search.
    pub limit: Option<Limit>,
    /// A fault in minpush itself: a panic, or a certificate that the checker rejects. Never pass over one.
    pub fault: Option<String>,
    /// What each lane did. The key is there only if [`Options::stats`](crate::Options::stats) asked for it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub lanes: Option<Vec<Lane>>,
}

/// A [`Level::checksum`], which JSON has as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checksum(pub u64);

/// A lane's figures, as an item of the `lanes` list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lane(#[serde(with = "LaneKeys")] pub LaneStats);

#[derive(Serialize)]
#[serde(remote = "LaneStats")]
struct LaneKeys {
    name: &'static str,
    work: u64,
    nodes: u64,
    memory: usize,
    gains: u64,
    lower_bound: Option<u64>,
    won: bool,
    #[serde(rename = "lock_wait_seconds", serialize_with = "as_seconds")]
    lock_wait: Duration,
}

fn as_seconds<S: serde::Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    time.as_secs_f64().serialize(serializer)
}

impl Report {
    /// The report on an entry that no search has seen: `invalid`, or else `unknown`.
    #[inline]
    pub fn unsearched(entry: &Entry, objective: Objective) -> Self {
        let level = entry.level.as_ref();
        Self {
            file: None,
            level: entry.number,
            title: entry.title.clone(),
            status: if level.is_ok() { Status::Unknown } else { Status::Invalid },
            pushes: None,
            moves: None,
            solution: None,
            lower_bound: level.is_ok().then_some(0),
            seconds: 0.0,
            message: level.err().map(ToString::to_string),
            nodes: 0,
            minimize: Some(objective),
            checksum: level.ok().map(|level| Checksum(level.checksum())),
            given_pushes: None,
            given_moves: None,
            certificate: None,
            limit: None,
            fault: None,
            lanes: None,
        }
    }

    /// Reads a line of JSON that this or any earlier release wrote.
    pub fn from_json(line: &[u8]) -> serde_json::Result<Self> {
        /// Before there was a key `limit`, the message began with these words.
        const OLD_WORDS: [(&str, Limit); 4] = [
            ("time limit reached", Limit::Time),
            ("work limit reached", Limit::Work),
            ("memory limit reached", Limit::Memory),
            ("cancelled", Limit::Cancelled),
        ];
        let mut report: Self = serde_json::from_slice(line)?;
        if let (None, Some(message)) = (report.limit, &report.message)
            && let Some(&(_, limit)) = OLD_WORDS.iter().find(|(words, _)| message.starts_with(words))
            && serde_json::from_slice::<serde_json::Value>(line)?.get("limit").is_none()
        {
            report.limit = Some(limit);
        }
        Ok(report)
    }

    /// The pushes and moves of the best solution.
    pub fn counts(&self) -> Option<(u64, u64)> {
        self.pushes.zip(self.moves)
    }

    /// The best solution's count of the measure that `lower_bound` speaks of.
    pub fn first_measure(&self) -> Option<u64> {
        if self.objective().moves_first() { self.moves } else { self.pushes }
    }

    pub(super) fn objective(&self) -> Objective {
        self.minimize.unwrap_or_default()
    }

    /// The report's solution, if it does solve the level. A stored report may have been edited.
    pub fn replay(&self, level: &Level) -> Option<Solution> {
        let text = self.solution.as_deref()?;
        text.parse::<Moves>().ok().filter(|moves| moves.count() <= text.len() as u64)?.replay(level).ok()
    }

    /// Whether the report can be about this entry's board.
    ///
    /// Without a checksum only a solution can show that it is not, so an invalid board may have been mended.
    pub fn fits(&self, entry: &Entry) -> bool {
        match (self.checksum, &entry.level) {
            (Some(checksum), Ok(level)) => checksum.0 == level.checksum(),
            (None, Ok(level)) => self.solution.is_none() || self.replay(level).is_some(),
            (checksum, Err(_)) => checksum.is_none() && self.solution.is_none(),
        }
    }

    /// Adds words to the end of the message.
    pub(super) fn note(&mut self, words: impl ToString) {
        let words = words.to_string();
        self.message = Some(self.message.take().map(|before| before + "; ").unwrap_or_default() + &words);
    }
}

impl std::fmt::Display for Checksum {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for Checksum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Checksum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map(Self).map_err(D::Error::custom)
    }
}

impl Serialize for Objective {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Objective {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
