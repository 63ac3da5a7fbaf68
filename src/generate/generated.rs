//! A level that was made, and its labels.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::change::Change;
use super::request::Request;
use super::room::{Room, Set, Start};
use super::trap::Trap;
use crate::format;
use crate::level::{Direction, Level, Solution};

/// A level with its labels, which are `None` if it has no solution. Only a tricky case can have none.
///
/// It serialises as a line of `generate --to jsonl`, without the keys of an edit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The level, of the size that was asked for.
    pub level: Level,
    /// Its [`Level::id`].
    pub id: u64,
    /// The least pushes of any solution.
    pub least_pushes: Option<u64>,
    /// The least moves of any solution. For a large or an edited level it is `None` if it was not proved.
    pub least_moves: Option<u64>,
    /// A solution with the least moves. It may have more than the least pushes.
    ///
    /// Where the least moves are not proved, it has the least pushes.
    pub solution: Option<Solution>,
    /// What a tricky case is made to expose.
    pub trap: Option<Trap>,
    /// How it differs from the level that was [edited](super::Generator::edit).
    pub changes: Vec<Change>,
}

impl Generated {
    pub(super) fn in_shard<B: Set>(room: &Room<B>, start: Start<B>, request: &Request) -> Option<Self> {
        Self::unlabelled(room.level(start, request.margin()), request)
    }

    /// `None` if the level is another shard's. Its id decides that, so shards need not talk to stay apart.
    pub(super) fn unlabelled(level: Level, request: &Request) -> Option<Self> {
        let (id, (shard, shards)) = (level.id(), request.shard);
        let made = Self {
            level,
            id,
            least_pushes: None,
            least_moves: None,
            solution: None,
            trap: None,
            changes: Vec::new(),
        };
        (id % shards == shard - 1).then_some(made)
    }

    pub(super) fn label(&mut self, least_pushes: u64, fewest_steps: Vec<Direction>) {
        let solution = self.level.replay(fewest_steps).expect("the search takes only legal steps");
        assert!(least_pushes <= solution.pushes(), "a solution refutes a proof");
        (self.least_pushes, self.least_moves) = (Some(least_pushes), Some(solution.moves()));
        self.solution = Some(solution);
    }

    /// Labels the level from solutions that are proved to have the least pushes and the least moves.
    pub(super) fn label_by_solver(&mut self, by_pushes: &Solution, by_moves: Option<Solution>) {
        self.label(by_pushes.pushes(), by_moves.as_ref().unwrap_or(by_pushes).directions().collect());
        self.least_moves = by_moves.map(|solution| solution.moves());
    }
}

impl Serialize for Generated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("board", &format::rows(&self.level).collect::<Vec<_>>())?;
        map.serialize_entry("id", &format!("{:016x}", self.id))?;
        map.serialize_entry("least_pushes", &self.least_pushes)?;
        map.serialize_entry("least_moves", &self.least_moves)?;
        map.serialize_entry("solution", &self.solution.as_ref().map(Solution::as_str))?;
        map.serialize_entry("trap", &self.trap.map(Trap::as_str))?;
        map.end()
    }
}
