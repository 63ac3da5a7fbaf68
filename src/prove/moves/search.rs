//! The search from both ends.

use super::Cost;
use super::queue::Queue;
use crate::board::{Bits, Game, HEADINGS, Push, State, Way, opposite};
use crate::bound::Matching;
use crate::deadlock::{Checks, Context, Detector};
use crate::search::{Gap, Id, Meter, Objective, Proof, Store, work};
use crate::tuning;

const NONE: u32 = u32::MAX;
const UNSOLVED: Cost = (u32::MAX, u32::MAX);
/// Past this many squares the solved board's regions could fill memory, so the search only goes forward.
const MAX_SQUARES_FOR_PULLS: usize = 1 << 14;
/// On a board within both of these, matchings cost more moves-first search time than they save.
const TINY_FLOOR: u64 = 64;
const TINY_BOXES: usize = 4;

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

/// The search in one way.
struct Side<'a, B> {
    game: &'a Game<'a, B>,
    matching: Option<Matching<'a>>,
    open: Queue,
}

pub(super) struct Search<'a, B: Bits> {
    context: &'a Context<'a, B>,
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
}

impl<'a, B: Bits> Search<'a, B> {
    pub(super) fn new(context: &'a Context<'a, B>, gap: &Gap, meter: &mut Meter) -> Self {
        let ways = if context.board.square_count() > MAX_SQUARES_FOR_PULLS {
            &[Way::Forward]
        } else {
            context.ways()
        };
        let is_tiny = context.board.floor.len() as u64 <= gap.pace.after(TINY_FLOOR)
            && context.board.boxes.len() <= TINY_BOXES;
        let steers = !(is_tiny && gap.objective.moves_first());
        let side = |&way: &Way| {
            let game = context.game(way);
            let matching = steers.then(|| Matching::new(game.board, &game.distances));
            Side { game, matching, open: Queue::default() }
        };
        let mut search = Self {
            context,
            objective: gap.objective,
            sides: ways.iter().map(side).collect(),
            store: Store::new(),
            waves: Vec::with_capacity(1024),
            pending: Vec::new(),
            active: (0, NONE),
            best: UNSOLVED,
            meeting: None,
            lower: 0,
        };
        for side in 0..ways.len() {
            for root in search.sides[side].game.roots() {
                let front = search.root_squares(side, &root);
                let position = search.add_position(side, root, false, meter);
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

    pub(super) fn run(&mut self, gap: &Gap, meter: &mut Meter) -> Proof {
        if let Some(route) = gap.best() {
            let narrow = |count: u64| count.min(u64::from(u32::MAX / 4)) as u32;
            self.best =
                self.best.min(self.cost(narrow(route.solution.pushes()), narrow(route.solution.moves())));
        }
        let learns = self.store.len() as u64 >= gap.pace.after(tuning::moves_learns_after());
        let detector = |side: &Side<B>| {
            self.context.detector(side.game.way, if learns { Checks::PROVER } else { Checks::QUICK })
        };
        let mut detectors: Vec<_> = self.sides.iter().map(detector).collect();
        let proof = loop {
            // A stop may have cut a meeting short, so it is heeded before any verdict.
            if meter.slice_over() {
                break Proof::AtLeast(self.lower.into());
            }
            if let Some(push) = self.pending.pop() {
                self.make_move(push, &mut detectors[self.active.0], meter);
            } else if let Some(side) = self.next_side() {
                self.advance(side, meter);
            } else {
                break if self.best == UNSOLVED { Proof::Unsolvable } else { Proof::Optimal };
            }
        };
        if let Some([forward, backward]) = self.meeting.take() {
            let mut pushes = self.moves_to(forward);
            pushes.extend(self.context.board.as_pushes(Way::Backward, self.moves_to(backward)));
            gap.offer(pushes, meter);
        }
        proof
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

    /// The side with the shorter queue, or `None` once no better solution can exist.
    #[inline]
    fn next_side(&mut self) -> Option<usize> {
        let mut doubled = (0, 0);
        for side in &mut self.sides {
            let least = side.open.least_cost()?;
            doubled = (doubled.0 + least.0, doubled.1 + least.1);
        }
        if doubled >= (self.best.0.saturating_mul(2), self.best.1.saturating_mul(2)) {
            return None;
        }
        self.lower = doubled.0.div_ceil(2);
        Some(usize::from(
            self.sides.get(1).is_some_and(|backward| backward.open.len() < self.sides[0].open.len()),
        ))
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
    fn advance(&mut self, side: usize, meter: &mut Meter) {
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

    /// Starts a wave where a move of the active wave leaves the player.
    fn make_move(&mut self, last: Push, detector: &mut Detector<B>, meter: &mut Meter) {
        let (side, parent) = self.active;
        let game = self.sides[side].game;
        let &Wave { position, pushes, moves, walked, .. } = &self.waves[parent as usize];
        let (boxes, player) =
            (game.boxes_after(&self.store.position(position).boxes, last), game.player_after(last));
        meter.spend(game.flood_work);
        let position = self.store.find(&boxes, player).unwrap_or_else(|| {
            let (position, moved) = (game.position(boxes, player), game.board.destination(last));
            let dead = detector.rejects_state(&position, meter)
                || detector.rejects_move(&position.boxes, player, moved, meter)
                || detector.rejects_expansion(&position, Some(moved), meter);
            self.add_position(side, position, dead, meter)
        });
        if self.store[position][side].fresh.has(player) {
            // `walked` is already one past the front that moves, which pays for the move itself.
            let (front, pushes, moves) = (game.set([player]), pushes + 1, moves + walked);
            self.add_wave(
                side,
                Wave { front, walked: 0, position, parent, last, sibling: NONE, pushes, moves },
                meter,
            );
        }
    }

    fn add_position(&mut self, maker: usize, position: State<B>, mut dead: bool, meter: &mut Meter) -> Id {
        let nothing = self.sides[maker].game.set([]);
        let blank =
            || Visit { fresh: nothing.clone(), launches: nothing.clone(), newest_wave: NONE, bound: 0 };
        let mut visits = [blank(), blank()];
        meter.nodes += 1;
        meter.spend(work::STORE + 2 * self.sides[maker].game.flood_work);
        for (side, visit) in self.sides.iter_mut().zip(&mut visits) {
            if let Some(matching) = side.matching.as_mut().filter(|_| !dead) {
                let bound = matching.solve(&position.boxes, position.player());
                meter.spend(matching.take_work());
                (dead, visit.bound) = (bound.is_none(), bound.unwrap_or(0));
            }
        }
        if !dead {
            visits.iter_mut().for_each(|visit| visit.fresh = position.region.clone());
        }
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
        while self.cost(pushes, moves) < self.best && !meter.stopped() {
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
        if side == 0 { self.sides[0].game.set([self.context.board.player]) } else { root.region.clone() }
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
