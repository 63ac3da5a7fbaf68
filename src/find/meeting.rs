//! Bidirectional search: where forward and backward lanes meet, and leave their best positions for each other.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Mutex;

use crate::board::{Bits, Board, Game, Heading, Journeys, Push, Square, State, Way};
use crate::deadlock::Context;
use crate::search::lock;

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

/// Where one lane leaves its best position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

struct Table<B> {
    /// Each published position's parent and last hop.
    trail: Vec<(Mark, MacroMove)>,
    marks: HashMap<u64, (Mark, Way), BuildHasherDefault<Identity>>,
    waypoints: BTreeMap<WaypointKey, Waypoint<B>>,
    /// The nearest that a chaser has come to its waypoint since the last one was taken: the boxes that are astray,
    /// and the two positions by way.
    near_miss: Option<(usize, [Mark; 2])>,
    full: bool,
}

/// A solution with a stretch missing.
pub(crate) struct NearMiss {
    /// The pushes from the start, and those to the end.
    pub(crate) pushes: [Vec<Push>; 2],
    /// The boxes on either side of the gap, and a square of the player's.
    pub(crate) positions: [(Vec<Square>, Square); 2],
}

/// What came of publishing a position.
pub(super) enum Arrival {
    Marked(Mark),
    /// A lane going the other way has been here, if the hashes tell the truth.
    Met(Path),
    Unmarked,
}

pub(crate) struct Meeting<B>(Mutex<Table<B>>);

impl<B: Bits> Meeting<B> {
    pub(crate) fn new() -> Self {
        Self(Mutex::new(Table {
            trail: Vec::new(),
            marks: HashMap::default(),
            waypoints: BTreeMap::new(),
            near_miss: None,
            full: false,
        }))
    }

    pub(super) fn publish(&self, way: Way, hash64: u64, parent: Option<Mark>, hop: MacroMove) -> Arrival {
        let mut table = lock(&self.0);
        match (table.marks.get(&hash64).copied(), parent) {
            (Some((mark, from)), _) if from == way => Arrival::Marked(mark),
            (Some((mark, _)), _) => Arrival::Met(table.path(mark)),
            (None, Some(parent)) if !table.full && table.trail.len() < FIRST_ROOT as usize => {
                let mark = Mark(table.trail.len() as u32);
                table.trail.push((parent, hop));
                table.marks.insert(hash64, (mark, way));
                Arrival::Marked(mark)
            }
            _ => Arrival::Unmarked,
        }
    }

    pub(super) fn path(&self, mark: Mark) -> Path {
        lock(&self.0).path(mark)
    }

    /// Takes no more positions once it holds more than a lane that had to give up its own.
    /// The marks given out stay valid.
    pub(super) fn close_if_larger_than(&self, bytes: usize) {
        if self.memory() > bytes {
            lock(&self.0).full = true;
        }
    }

    pub(super) fn post(&self, post: WaypointKey, waypoint: Waypoint<B>) {
        lock(&self.0).waypoints.insert(post, waypoint);
    }

    /// Notes that a lane going `way` came to `ours` on its way to `theirs`, if at most `most` boxes are astray.
    pub(super) fn note_miss(&self, way: Way, ours: &Waypoint<B>, theirs: &Waypoint<B>, most: usize) {
        let astray = ours.position.boxes.minus(&theirs.position.boxes).count();
        let mut table = lock(&self.0);
        let most = table.near_miss.map_or(most, |(least, _)| least.min(most));
        if (1..=most).contains(&astray) {
            let marks = if way == Way::Forward { [ours.mark, theirs.mark] } else { [theirs.mark, ours.mark] };
            table.near_miss = Some((astray, marks));
        }
    }

    pub(crate) fn has_near_miss(&self) -> bool {
        lock(&self.0).near_miss.is_some()
    }

    pub(crate) fn take_near_miss(&self, context: &Context<B>) -> Option<NearMiss> {
        let ((_, marks), journeys) = (lock(&self.0).near_miss.take()?, &mut Journeys::new(context.board));
        let [(before, first), (after, last)] = [Way::Forward, Way::Backward].map(|way| {
            let (moves, end) = self.path(marks[way as usize]).play(context.game(way), journeys);
            (context.board.as_pushes(way, moves), (end.boxes.squares().collect(), end.player()))
        });
        Some(NearMiss { pushes: [before, after], positions: [first, last] })
    }

    /// Publishes the positions along some moves from one of a game's roots, a journey apart. Gives the last, or the
    /// whole solution if a lane going the other way has been at one of them.
    pub(super) fn publish_line(
        &self,
        context: &Context<B>,
        way: Way,
        moves: &[Push],
    ) -> Result<Option<Waypoint<B>>, Vec<Push>> {
        let (game, board) = (context.game(way), context.board);
        let starts = |(_, root): &(usize, State<B>)| {
            moves
                .first()
                .is_some_and(|first| root.region.has(board.next(first.from(), way.side(first.heading()))))
        };
        let Some((root, mut position)) = game.roots().into_iter().enumerate().find(starts) else {
            return Ok(None);
        };
        let (mut mark, mut played) = (Mark::root(root), 0);
        for journey in moves.chunk_by(|step, next| board.destination(*step) == next.from()) {
            let (from, last) = (journey[0].from(), journey[journey.len() - 1]);
            let hop = MacroMove::new(from, board.destination(last), way.side(last.heading()));
            position = game.position(position.boxes.moved(from, hop.to()), hop.player(board));
            played += journey.len();
            match self.publish(way, position.hash64(), Some(mark), hop) {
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
        lock(&self.0).waypoints.get(&post).cloned()
    }

    /// The bytes held, with those of the next table once growth is near.
    pub(crate) fn memory(&self) -> usize {
        let table = lock(&self.0);
        let tables = if !table.full && 8 * table.marks.len() > 7 * table.marks.capacity() { 3 } else { 1 };
        size_of_val(&table.trail[..]) + 20 * tables * table.marks.capacity()
    }
}

impl<B> Table<B> {
    fn path(&self, mut mark: Mark) -> Path {
        let mut hops = Vec::new();
        while mark.0 < FIRST_ROOT {
            let (parent, hop) = self.trail[mark.0 as usize];
            hops.push(hop);
            mark = parent;
        }
        hops.reverse();
        Path { root: (mark.0 - FIRST_ROOT) as usize, hops }
    }
}
