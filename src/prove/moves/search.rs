//! The search from both ends, which any number of threads work on.

use super::Cost;
use super::judge::{Judge, Judged};
use super::queue::Queue;
use crate::board::{Bits, Game, HEADINGS, Push, State, Way, opposite};
use crate::search::{Gap, Id, Meter, Objective, Proof, Store, work};

const NONE: u32 = u32::MAX;
const UNSOLVED: Cost = (u32::MAX, u32::MAX);

/// The player spreading through a position from where one push or pull left them.
pub(super) struct Wave<B> {
    /// The squares `walked` steps from the origin that no cheaper wave had reached.
    front: B,
    walked: u32,
    position: Id,
    /// The wave that made `last`; [`NONE`] for a root.
    parent: u32,
    last: Push,
    /// The next wave of the same way in this position.
    sibling: u32,
    /// The cost at the origin.
    pushes: u32,
    moves: u32,
}

/// What one way knows of a position.
struct Visit<B> {
    /// The squares of the region that no wave has left yet. Empty for a dead position.
    fresh: B,
    /// The squares from which a box can be moved.
    launches: B,
    newest_wave: u32,
    /// A lower bound on the pushes from here to this way's end.
    bound: u32,
}

/// A move of a wave, with the moves of the way to its end.
#[derive(Clone, Copy)]
struct Move {
    parent: u32,
    last: Push,
    moves: u32,
}

/// Moves to new positions, which one thread judges without the lock.
pub(super) struct Batch<B> {
    side: usize,
    moves: Vec<Move>,
    /// The boxes after each move, and then their positions.
    boxes: Vec<B>,
    judged: Vec<Judged<B>>,
}

/// The search in one way.
struct Side<'a, B> {
    game: &'a Game<'a, B>,
    open: Queue,
    /// How many batches are out, and the key of them all. No dearer wave may advance until they are back, for it could
    /// take squares that their moves reach more cheaply.
    lent: usize,
    key: Cost,
}

pub(super) enum Turn {
    /// This side's cheapest wave may advance.
    Side(usize),
    /// None may for now.
    Wait,
    End(Proof),
}

pub(in crate::prove) struct Search<'a, B> {
    objective: Objective,
    /// Forward, then backward if there is one.
    sides: Vec<Side<'a, B>>,
    store: Store<B, [Visit<B>; 2]>,
    waves: Vec<Wave<B>>,
    /// The moves that wave `active.1` of side `active.0` has yet to make at its present cost.
    pending: Vec<Push>,
    active: (usize, u32),
    best: Cost,
    /// The waves, forward and backward, that meet in a solution not yet offered.
    meeting: Option<[u32; 2]>,
    lower: u32,
    /// Whether a stop cut a meeting short, after which no verdict holds.
    is_cut: bool,
}

impl<'a, B: Bits> Search<'a, B> {
    pub(super) fn new(judge: &mut Judge<'a, B>, objective: Objective, meter: &mut Meter) -> Self {
        let side = |&game| Side { game, open: Queue::default(), lent: 0, key: (0, 0) };
        let mut search = Self {
            objective,
            sides: judge.games.iter().map(side).collect(),
            store: Store::new(),
            waves: Vec::with_capacity(1024),
            pending: Vec::new(),
            active: (0, NONE),
            best: UNSOLVED,
            meeting: None,
            lower: 0,
            is_cut: false,
        };
        for side in 0..search.sides.len() {
            for root in search.sides[side].game.roots() {
                let front = search.root_squares(side, &root);
                let position = search.add_position(judge.root(side, root, meter), meter);
                let last = Push::new(0, 0);
                let wave = Wave {
                    front,
                    walked: 0,
                    position,
                    parent: NONE,
                    last,
                    sibling: NONE,
                    pushes: 0,
                    moves: 0,
                };
                search.add_wave(side, wave, meter);
            }
        }
        search
    }

    pub(super) fn positions(&self) -> u64 {
        self.store.len() as u64
    }

    pub(super) fn lower(&self) -> u64 {
        self.lower.into()
    }

    pub(super) fn note_best(&mut self, gap: &Gap) {
        if let Some(route) = gap.best() {
            let narrow = |count: u64| count.min(u64::from(u32::MAX / 4)) as u32;
            self.best =
                self.best.min(self.cost(narrow(route.solution.pushes()), narrow(route.solution.moves())));
        }
    }

    pub(super) fn offer(&mut self, gap: &Gap, meter: &mut Meter) {
        if let Some([forward, backward]) = self.meeting.take() {
            let mut pushes = self.moves_to(forward);
            pushes.extend(gap.board.as_pushes(Way::Backward, self.moves_to(backward)));
            gap.offer(pushes, meter);
        }
    }

    #[inline]
    fn cost(&self, pushes: u32, moves: u32) -> Cost {
        match self.objective {
            Objective::PushesThenMoves => (pushes, moves),
            Objective::MovesThenPushes => (moves, pushes),
            Objective::Moves => (moves, 0),
            Objective::Pushes | Objective::None => unreachable!("the lane runs only if moves count"),
        }
    }

    /// The side with the shorter queue goes next, until no better solution can exist. No move may be pending.
    #[inline]
    pub(super) fn turn(&mut self) -> Turn {
        if self.is_cut {
            return Turn::End(Proof::Finally(self.lower()));
        }
        let end = Turn::End(if self.best == UNSOLVED { Proof::Unsolvable } else { Proof::Optimal });
        let (mut doubled, mut next) = ((0, 0), (usize::MAX, Turn::Wait));
        for (index, side) in self.sides.iter_mut().enumerate() {
            if side.lent == 0 {
                let Some(least) = side.open.least_cost() else { return end };
                side.key = least;
            }
            doubled = (doubled.0 + side.key.0, doubled.1 + side.key.1);
            if side.open.len() < next.0 && (side.lent == 0 || side.open.has_more_at(side.key)) {
                next = (side.open.len(), Turn::Side(index));
            }
        }
        if doubled >= (self.best.0.saturating_mul(2), self.best.1.saturating_mul(2)) {
            return end;
        }
        self.lower = doubled.0.div_ceil(2);
        next.1
    }

    /// Makes a move that [`Self::advance`] listed, if one is left, for a thread that works alone.
    #[inline]
    pub(super) fn make_pending_move(&mut self, judge: &mut Judge<B>, meter: &mut Meter) -> bool {
        let Some(last) = self.pending.pop() else { return false };
        if let Some((step, boxes)) = self.make_known_move(last, meter) {
            let position = self.add_position(judge.after(self.active.0, boxes, last, meter), meter);
            self.arrive(self.active.0, step, position, meter);
        }
        true
    }

    /// Advances waves of the side whose turn it is, until about `size` moves lead to new positions.
    pub(super) fn lend(&mut self, side: usize, size: usize, meter: &mut Meter) -> Batch<B> {
        let (mut batch, key) =
            (Batch { side, moves: vec![], boxes: vec![], judged: vec![] }, self.sides[side].key);
        while batch.moves.len() < size && self.sides[side].open.has_more_at(key) && !meter.slice_over() {
            self.advance(side, meter);
            while let Some(last) = self.pending.pop() {
                if let Some((step, boxes)) = self.make_known_move(last, meter) {
                    batch.moves.push(step);
                    batch.boxes.push(boxes);
                }
            }
        }
        self.sides[side].lent += 1;
        batch
    }

    pub(super) fn take_back(&mut self, Batch { side, moves, judged, .. }: Batch<B>, meter: &mut Meter) {
        for (step, judged) in moves.into_iter().zip(judged) {
            // Another move may have reached the position meanwhile.
            let stored = self.store.find(&judged.0.boxes, judged.0.player());
            let position = stored.unwrap_or_else(|| self.add_position(judged, meter));
            self.arrive(side, step, position, meter);
        }
        self.sides[side].lent -= 1;
    }

    /// Queues a wave unless it cannot lead to a better solution.
    ///
    /// Its key is twice its cost plus a potential that no step lowers by more than that step adds.
    /// The two sides' potentials cancel, so their keys add up to twice the cost of a path.
    #[inline]
    fn enqueue(&mut self, side: usize, id: u32) {
        let wave = &self.waves[id as usize];
        let visits = &self.store[wave.position];
        let (pushes, moves, ahead) = (wave.pushes, wave.moves + wave.walked, visits[side].bound);
        if self.cost(pushes + ahead, moves + ahead) < self.best {
            let (ahead, behind) =
                if self.sides.len() == 2 { (ahead, visits[1 - side].bound) } else { (2 * ahead, 0) };
            let key = self.cost(2 * pushes + ahead - behind, 2 * moves + ahead - behind);
            self.sides[side].open.push(key, id);
        }
    }

    /// Takes the cheapest wave of a side one step on, and lists the moves that its front can make.
    #[inline]
    pub(super) fn advance(&mut self, side: usize, meter: &mut Meter) {
        let game = self.sides[side].game;
        let id = self.sides[side].open.pop();
        meter.spend(game.flood_work);
        let wave = &mut self.waves[id as usize];
        let visit = &mut self.store[wave.position][side];
        let front = wave.front.and(&visit.fresh);
        visit.fresh = visit.fresh.minus(&front);
        wave.front = game.beside(&front).and(&visit.fresh);
        wave.walked += 1;
        let goes_on = !wave.front.is_empty() && visit.fresh.intersects(&visit.launches);
        if front.intersects(&visit.launches) {
            let position = self.store.position(wave.position);
            for heading in HEADINGS {
                let within_reach = game.shifted(&front, opposite(game.way.side(heading)));
                let boxes = movable(game, position, heading).and(&within_reach);
                boxes.squares().for_each(|from| self.pending.push(Push::new(from, heading)));
            }
            self.active = (side, id);
        }
        if goes_on {
            self.enqueue(side, id);
        }
    }

    /// Makes a move of the active wave if its position is stored. If not, gives it back with that position's boxes.
    #[inline]
    fn make_known_move(&mut self, last: Push, meter: &mut Meter) -> Option<(Move, B)> {
        let (side, parent) = self.active;
        let (game, wave) = (self.sides[side].game, &self.waves[parent as usize]);
        let boxes = game.boxes_after(&self.store.position(wave.position).boxes, last);
        // `walked` is already one past the front that moves, which pays for the move itself.
        let step = Move { parent, last, moves: wave.moves + wave.walked };
        meter.spend(game.flood_work);
        let Some(position) = self.store.find(&boxes, game.player_after(last)) else {
            return Some((step, boxes));
        };
        self.arrive(side, step, position, meter);
        None
    }

    /// Starts a wave where a move leaves the player.
    fn arrive(&mut self, side: usize, Move { parent, last, moves }: Move, position: Id, meter: &mut Meter) {
        let game = self.sides[side].game;
        let player = game.player_after(last);
        if self.store[position][side].fresh.has(player) {
            let (front, pushes) = (game.set([player]), self.waves[parent as usize].pushes + 1);
            let wave = Wave { front, walked: 0, position, parent, last, sibling: NONE, pushes, moves };
            self.add_wave(side, wave, meter);
        }
    }

    fn add_position(&mut self, (position, bounds): Judged<B>, meter: &mut Meter) -> Id {
        let nothing = self.sides[0].game.set([]);
        let fresh = if bounds.is_some() { &position.region } else { &nothing };
        let visit =
            |bound| Visit { fresh: fresh.clone(), launches: nothing.clone(), newest_wave: NONE, bound };
        let visits = bounds.unwrap_or_default().map(visit);
        meter.nodes += 1;
        meter.spend(work::STORE);
        self.store.insert(position, visits)
    }

    /// Files a new wave, and meets it with the other side's waves in its position.
    fn add_wave(&mut self, side: usize, mut wave: Wave<B>, meter: &mut Meter) {
        let (game, id, position) = (self.sides[side].game, self.waves.len() as u32, wave.position);
        if self.store[position][side].fresh.is_empty() {
            return;
        }
        wave.sibling = std::mem::replace(&mut self.store[position][side].newest_wave, id);
        if wave.sibling == NONE {
            self.store[position][side].launches = launches(game, self.store.position(position));
        }
        let cost = self.cost(wave.pushes, wave.moves);
        self.waves.push(wave);
        if self.sides.len() == 1 && cost < self.best && game.is_won(self.store.position(position)) {
            (self.best, self.meeting) = (cost, Some([id, NONE]));
        }
        let mut other = self.store[position][1 - side].newest_wave;
        while other != NONE {
            self.meet(if side == 0 { [id, other] } else { [other, id] }, meter);
            other = self.waves[other as usize].sibling;
        }
        self.enqueue(side, id);
    }

    /// Walks from the origin of a forward wave to that of a backward one, if that gives a better solution.
    fn meet(&mut self, pair: [u32; 2], meter: &mut Meter) {
        let [forward, backward] = pair.map(|id| &self.waves[id as usize]);
        let (game, position) = (self.sides[0].game, self.store.position(forward.position));
        let origin = |side: usize, wave: &Wave<B>| match wave.parent {
            NONE => self.root_squares(side, position),
            _ => game.set([self.sides[side].game.player_after(wave.last)]),
        };
        let (mut reached, end) = (origin(0, forward), origin(1, backward));
        let (pushes, mut moves) = (forward.pushes + backward.pushes, forward.moves + backward.moves);
        while self.cost(pushes, moves) < self.best {
            if meter.stopped() {
                self.is_cut = true;
                return;
            }
            meter.spend(game.flood_work / 4);
            if reached.intersects(&end) {
                (self.best, self.meeting) = (self.cost(pushes, moves), Some(pair));
                return;
            }
            reached = reached.or(&game.beside(&reached).and(&position.region));
            moves += 1;
        }
    }

    /// Where the player starts, or may end.
    fn root_squares(&self, side: usize, root: &State<B>) -> B {
        let game = self.sides[0].game;
        if side == 0 { game.set([game.board.player]) } else { root.region.clone() }
    }

    /// The moves from a root to the origin of a wave, which may be [`NONE`].
    fn moves_to(&self, id: u32) -> Vec<Push> {
        let lineage =
            std::iter::successors(self.waves.get(id as usize), |wave| self.waves.get(wave.parent as usize));
        let mut moves: Vec<Push> = lineage.filter(|wave| wave.parent != NONE).map(|wave| wave.last).collect();
        moves.reverse();
        moves
    }

    pub(super) fn memory(&self) -> usize {
        let heap = self.sides[0].game.floor.memory() - size_of::<B>();
        let queues: usize = self.sides.iter().map(|side| side.open.memory()).sum();
        self.store.memory()
            + 4 * heap * self.store.len()
            + self.waves.len() * (size_of::<Wave<B>>() + heap)
            + queues
    }
}

impl<B: Bits> Batch<B> {
    pub(super) fn judge_all(&mut self, judge: &mut Judge<B>, meter: &mut Meter) {
        let moves = self.moves.iter().zip(self.boxes.drain(..));
        self.judged.extend(moves.map(|(step, boxes)| judge.after(self.side, boxes, step.last, meter)));
    }
}

/// The boxes that can be moved in `heading`.
#[inline]
fn movable<B: Bits>(game: &Game<B>, position: &State<B>, heading: usize) -> B {
    game.movable(&position.region, &game.live.minus(&position.boxes), heading).and(&position.boxes)
}

/// The squares on which the player stands to move a box.
fn launches<B: Bits>(game: &Game<B>, position: &State<B>) -> B {
    let towards = |heading| game.shifted(&movable(game, position, heading), game.way.side(heading));
    towards(0).or(&towards(1)).or(&towards(2)).or(&towards(3))
}
