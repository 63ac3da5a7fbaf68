//! Bidirectional search: where forward and backward lanes meet, and leave their best positions for each other.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::near_misses::{Method, NearMisses, Pair};
use crate::board::{Bits, Board, Game, Heading, Journeys, Push, Square, State, Way};
use crate::deadlock::Context;
use crate::search::{Meter, lock};

/// A macro move: one box goes from one square to another, and the player ends on a side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MacroMove {
    from: u32,
    to_and_side: u32,
}

impl MacroMove {
    pub(super) fn new(from: Square, to: Square, side: Heading) -> Self {
        Self { from: from as u32, to_and_side: (to << 2 | side) as u32 }
    }

    pub(super) fn from(self) -> Square {
        self.from as Square
    }

    pub(super) fn to(self) -> Square {
        self.to_and_side as Square >> 2
    }

    fn side(self) -> Heading {
        self.to_and_side as Heading & 3
    }

    /// Where the player ends.
    pub(super) fn player(self, board: &Board) -> Square {
        board.next(self.to(), self.side())
    }
}

/// A way from one of a game's roots.
#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    pub(super) root: usize,
    pub(super) hops: Vec<MacroMove>,
}

impl Path {
    /// The single moves, and the position that they end in.
    fn play<B: Bits>(&self, game: &Game<B>, journeys: &mut Journeys) -> (Vec<Push>, State<B>) {
        let (mut moves, mut position) = (Vec::new(), game.roots().swap_remove(self.root));
        for hop in &self.hops {
            journeys.place(&position.boxes);
            journeys.of_box(game, &position, hop.from(), u32::MAX);
            journeys.trace(game.way, hop.to(), hop.side(), &mut moves);
            position = game.position(position.boxes.moved(hop.from(), hop.to()), hop.player(game.board));
        }
        (moves, position)
    }

    /// The pushes of a whole solution, from this path going `way` and any path that meets it from the other
    /// end. `None` if the two only seemed to meet.
    pub(super) fn join<B: Bits>(
        &self,
        theirs: Option<&Self>,
        context: &Context<B>,
        way: Way,
        journeys: &mut Journeys,
    ) -> Option<Vec<Push>> {
        let (moves, end) = self.play(context.game(way), journeys);
        let Some(theirs) = theirs else { return Some(context.board.as_pushes(way, moves)) };
        let (their_moves, their_end) = theirs.play(context.game(way.reversed()), journeys);
        (end == their_end).then(|| context.board.joined(way, moves, their_moves))
    }
}

/// A published position, by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark(u32);

/// Numbers from here on are roots.
const FIRST_ROOT: u32 = 1 << 31;
/// A mark's remainder by this names its shard.
const SHARDS: usize = 64;

impl Mark {
    pub(super) fn root(index: usize) -> Self {
        Self(FIRST_ROOT + index as u32)
    }
}

/// A position worth starting from or aiming at.
#[derive(Clone)]
pub(super) struct Waypoint<B> {
    pub(super) mark: Mark,
    pub(super) position: State<B>,
}

impl<B: Bits> Waypoint<B> {
    pub(super) fn roots(game: &Game<B>) -> impl Iterator<Item = Self> {
        game.roots()
            .into_iter()
            .enumerate()
            .map(|(index, position)| Self { mark: Mark::root(index), position })
    }
}

/// Where one lane leaves its best position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct WaypointKey {
    pub(super) way: Way,
    pub(super) generation: usize,
    pub(super) number: usize,
}

/// The keys are hashes already.
#[derive(Default)]
struct Identity(u64);

impl Hasher for Identity {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, hash64: u64) {
        self.0 = hash64.rotate_left(32);
    }
}

/// The positions whose hashes end alike. It fills cache lines of its own, so that threads do not share them.
#[derive(Default)]
#[repr(align(128))]
struct Shard {
    /// Each published position's parent and last hop.
    trail: Vec<(Mark, MacroMove)>,
    marks: HashMap<u64, (Mark, Way), BuildHasherDefault<Identity>>,
}

/// A solution with a stretch missing.
pub(crate) struct NearMiss {
    /// The pushes from the start, and those to the end.
    pub(crate) pushes: [Vec<Push>; 2],
    /// The boxes on either side of the gap, and a square of the player's.
    pub(crate) positions: [(Vec<Square>, Square); 2],
    /// The boxes on one side that the other lacks.
    pub(crate) astray: u64,
}

/// What came of publishing a position.
pub(super) enum Arrival {
    Marked(Mark),
    /// A lane going the other way has been here, if the hashes tell the truth.
    Met(Path),
    Unmarked,
}

/// The published positions. They are spread over shards, so that two threads seldom want one lock.
#[derive(Default)]
struct Table {
    shards: OnceLock<Vec<Mutex<Shard>>>,
    bytes: AtomicUsize,
    is_full: AtomicBool,
}

impl Table {
    fn shard(&self, number: usize) -> &Mutex<Shard> {
        &self.shards.get_or_init(|| (0..SHARDS).map(|_| Mutex::default()).collect())[number % SHARDS]
    }

    fn publish(&self, way: Way, hash64: u64, from: Option<(Mark, MacroMove)>, meter: &mut Meter) -> Arrival {
        let number = hash64 as usize % SHARDS;
        let mut shard = meter.lock(self.shard(number));
        let (mark, before) = (shard.trail.len() * SHARDS + number, shard.memory());
        match (shard.marks.get(&hash64).copied(), from) {
            (Some((mark, from)), _) if from == way => Arrival::Marked(mark),
            (Some((mark, _)), _) => {
                drop(shard);
                Arrival::Met(self.path(mark))
            }
            (None, Some(from)) if !self.is_full.load(Relaxed) && mark < FIRST_ROOT as usize => {
                shard.trail.push(from);
                shard.marks.insert(hash64, (Mark(mark as u32), way));
                if shard.memory() != before {
                    self.bytes.fetch_add(shard.memory() - before, Relaxed);
                }
                Arrival::Marked(Mark(mark as u32))
            }
            _ => Arrival::Unmarked,
        }
    }

    fn path(&self, mut mark: Mark) -> Path {
        let mut hops = Vec::new();
        while mark.0 < FIRST_ROOT {
            let (parent, hop) = lock(self.shard(mark.0 as usize)).trail[mark.0 as usize / SHARDS];
            hops.push(hop);
            mark = parent;
        }
        hops.reverse();
        Path { root: (mark.0 - FIRST_ROOT) as usize, hops }
    }
}

impl Shard {
    fn memory(&self) -> usize {
        size_of::<(Mark, MacroMove)>() * self.trail.capacity() + 28 * self.marks.capacity()
    }
}

pub(crate) struct Meeting<B> {
    table: Table,
    waypoints: Mutex<Vec<(WaypointKey, Waypoint<B>)>>,
    near_misses: Mutex<NearMisses<B>>,
}

impl<B: Bits> Meeting<B> {
    pub(crate) fn new() -> Self {
        Self {
            table: Table::default(),
            waypoints: Mutex::default(),
            near_misses: Mutex::new(NearMisses::new()),
        }
    }

    /// `from` is the position before it, if that has a mark, and the hop between them.
    pub(super) fn publish(
        &self,
        way: Way,
        hash64: u64,
        from: Option<(Mark, MacroMove)>,
        meter: &mut Meter,
    ) -> Arrival {
        self.table.publish(way, hash64, from, meter)
    }

    pub(super) fn path(&self, mark: Mark) -> Path {
        self.table.path(mark)
    }

    /// Takes no more positions once it holds more than a lane that had to give up its own.
    /// The marks given out stay valid.
    pub(super) fn close_if_larger_than(&self, bytes: usize) {
        self.table.is_full.fetch_or(self.memory() > bytes, Relaxed);
    }

    pub(super) fn post(&self, post: WaypointKey, waypoint: Waypoint<B>) {
        let mut waypoints = lock(&self.waypoints);
        match waypoints.iter_mut().find(|(key, _)| *key == post) {
            Some((_, old)) => *old = waypoint,
            None => waypoints.push((post, waypoint)),
        }
    }

    pub(super) fn near_misses(&self) -> MutexGuard<'_, NearMisses<B>> {
        lock(&self.near_misses)
    }

    /// Whether some near miss is worth a bridge.
    pub(crate) fn has_near_miss(&self) -> bool {
        self.near_misses().has_any(Method::Bridge)
    }

    pub(crate) fn take_near_miss(&self, context: &Context<B>) -> Option<NearMiss> {
        let Pair { ends, astray, .. } = self.near_misses().take(Method::Bridge)?;
        let journeys = &mut Journeys::new(context.board);
        let [(before, first), (after, last)] = [Way::Forward, Way::Backward].map(|way| {
            let (moves, end) = self.path(ends[way as usize].mark).play(context.game(way), journeys);
            (context.board.as_pushes(way, moves), (end.boxes.squares().collect(), end.player()))
        });
        Some(NearMiss { pushes: [before, after], positions: [first, last], astray: astray.into() })
    }

    /// Publishes the positions along some moves from one of a game's roots, a journey apart. Gives the last, or the
    /// whole solution if a lane going the other way has been at one of them.
    pub(super) fn publish_line(
        &self,
        context: &Context<B>,
        way: Way,
        moves: &[Push],
        meter: &mut Meter,
    ) -> Result<Option<Waypoint<B>>, Vec<Push>> {
        let (game, board) = (context.game(way), context.board);
        let starts = |Waypoint { position: root, .. }: &Waypoint<B>| {
            moves
                .first()
                .is_some_and(|first| root.region.has(board.next(first.from(), way.side(first.heading()))))
        };
        let Some(Waypoint { mut mark, mut position }) = Waypoint::roots(game).find(starts) else {
            return Ok(None);
        };
        let mut played = 0;
        for journey in moves.chunk_by(|step, next| board.destination(*step) == next.from()) {
            let (from, last) = (journey[0].from(), journey[journey.len() - 1]);
            let hop = MacroMove::new(from, board.destination(last), way.side(last.heading()));
            position = game.position(position.boxes.moved(from, hop.to()), hop.player(board));
            played += journey.len();
            match self.publish(way, position.hash64(), Some((mark, hop)), meter) {
                Arrival::Marked(next) => mark = next,
                Arrival::Unmarked => return Ok(None),
                Arrival::Met(theirs) => {
                    let (rest, end) = theirs.play(context.game(way.reversed()), &mut Journeys::new(board));
                    return if end == position {
                        Err(board.joined(way, moves[..played].to_vec(), rest))
                    } else {
                        Ok(None)
                    };
                }
            }
        }
        Ok(Some(Waypoint { mark, position }))
    }

    pub(super) fn waypoint(&self, post: WaypointKey) -> Option<Waypoint<B>> {
        lock(&self.waypoints).iter().find(|(key, _)| *key == post).map(|(_, it)| it.clone())
    }

    pub(crate) fn memory(&self) -> usize {
        self.table.bytes.load(Relaxed)
    }
}
