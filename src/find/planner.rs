//! Finds a packing plan as FESS does (Shoham and Schaeffer, 2020): plays the other way, taking boxes off once clear.

use super::features::remoteness;
use super::meeting::MacroMove;
use super::noise_at;
use super::queues::{Queues, Waiting};
use crate::board::{Bits, Game, Journeys, State, sort_squares};
use crate::deadlock::{Detector, travel};
use crate::search::{Id, Meter, Store, work};
use crate::tuning;

/// Where the weight starts in a queue key, and the boxes left in a node's rank.
const RANK_BITS: u32 = 44;
/// One start square in this many counts as farthest.
const STARTS_PER_SINK_SQUARE: usize = 4;

/// The work of taking a move from its cell.
const MOVE_WORK: u64 = 150;

/// The start squares on which a box vanishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sink {
    /// The largest group whose boxes can all be brought to one entrance.
    Group,
    /// Those farthest from the goals, so that the plan keeps every box's whole way open.
    Farthest,
}

impl Sink {
    fn squares<B: Bits>(self, game: &Game<B>, onward: &Game<B>, seed: u64) -> B {
        if self == Self::Group {
            return largest_group(onward, &game.targets, seed).minus(&onward.targets);
        }
        let mut starts: Vec<_> = game.targets.minus(&onward.targets).squares().collect();
        sort_squares(&mut starts, &|square| {
            -i64::from(remoteness(onward, square)) - noise_at(seed, square, 4) as i64
        });
        starts.truncate(starts.len().div_ceil(STARTS_PER_SINK_SQUARE));
        game.set(starts)
    }
}

struct Node<B> {
    parent: Option<Id>,
    /// The sets of boxes on the way from the parent: after its move, and after each wave of vanishing.
    sets: Vec<B>,
    weight: u32,
}

pub(super) struct Planner<'a, B> {
    game: &'a Game<'a, B>,
    /// The game that the plan is for. Its targets are where this one starts.
    onward: &'a Game<'a, B>,
    /// Varies the sink, the waves and the parking squares.
    seed: u64,
    /// Where a box vanishes.
    sink: B,
    roots: Vec<State<B>>,
    store: Store<B, Node<B>>,
    queues: Queues<B>,
    best: Option<(u64, Id)>,
    set_memory: usize,
}

impl<'a, B: Bits> Planner<'a, B> {
    pub(super) fn new(game: &'a Game<'a, B>, onward: &'a Game<'a, B>, sink: Sink, seed: u64) -> Self {
        Self {
            game,
            onward,
            seed,
            sink: sink.squares(game, onward, seed),
            roots: game.roots(),
            store: Store::new(),
            queues: Queues::new(),
            best: None,
            set_memory: 0,
        }
    }

    /// The boxes still on the board in the best position so far.
    pub(super) fn unplanned(&self) -> usize {
        self.best.map_or(usize::MAX, |(rank, _)| (rank >> RANK_BITS) as usize)
    }

    /// The sets of placed boxes in the order that the plan is played, from the best position so far.
    pub(super) fn sets(&self) -> Vec<B> {
        let ids = std::iter::successors(self.best.map(|(_, id)| id), |&id| self.store[id].parent);
        ids.flat_map(|id| self.store[id].sets.iter().rev()).filter(|set| !set.is_empty()).cloned().collect()
    }

    /// Plays one move. Returns whether there is more to try.
    pub(super) fn step(
        &mut self,
        detector: &mut Detector<B>,
        journeys: &mut Journeys,
        meter: &mut Meter,
    ) -> bool {
        let game = self.game;
        if let Some(root) = self.roots.pop() {
            self.enter(root, None, 0, journeys, meter);
            return true;
        }
        let next =
            self.queues.next_cell().filter(|_| self.unplanned() > 0).and_then(|cell| self.queues.pop(cell));
        let Some(Waiting { key, parent, hop }) = next else { return false };
        let (boxes, player) =
            (self.store.position(parent).boxes.moved(hop.from(), hop.to()), hop.player(game.board));
        meter.spend(MOVE_WORK + game.flood_work);
        if self.store.find(&boxes, player).is_none()
            && !detector.rejects_move(&boxes, player, hop.to(), meter)
        {
            let position = game.position(boxes, player);
            if !detector.rejects_state(&position, Some(hop.to()), meter)
                && !detector.rejects_expansion(&position, Some(hop.to()), meter)
            {
                self.enter(position, Some(parent), (key >> RANK_BITS) as u32, journeys, meter);
            }
        }
        true
    }

    fn enter(
        &mut self,
        mut position: State<B>,
        parent: Option<Id>,
        weight: u32,
        journeys: &mut Journeys,
        meter: &mut Meter,
    ) {
        let mut sets = vec![position.boxes.clone()];
        while let Some(wave) = self.vanishing(&position, journeys, meter) {
            position = self.game.keeping(&position, position.boxes.minus(&wave));
            sets.push(position.boxes.clone());
        }
        if self.store.find(&position.boxes, position.player()).is_none() && !meter.stopped() {
            meter.nodes += 1;
            self.set_memory += sets.capacity() * self.sink.memory();
            let id = self.store.insert(position.clone(), Node { parent, sets, weight });
            self.expand(id, &position, journeys, meter);
        }
    }

    /// Boxes that can each reach the sink while all the others stay, if there are any.
    fn vanishing(&self, position: &State<B>, journeys: &mut Journeys, meter: &mut Meter) -> Option<B> {
        let game = self.game;
        let mut wave = game.set([]);
        journeys.place(&position.boxes);
        meter.spend(2 * game.flood_work + work::PLACE_BOX * game.board.boxes.len() as u64);
        for from in game.movable_boxes(position).squares() {
            // Odd seeds thin the waves, which fixes more of the order.
            if self.seed % 2 == 1 && !wave.is_empty() && noise_at(self.seed, from, 2) == 1 {
                continue;
            }
            let ends = journeys.of_box(game, position, from, u32::MAX);
            meter.spend(Journeys::work(ends.len()));
            if meter.stopped() {
                return None;
            }
            if ends.iter().any(|end| self.sink.has(end.to())) {
                wave.insert(from);
            }
        }
        Some(wave).filter(|wave| !wave.is_empty())
    }

    /// Queues the parking moves. The one advised takes a box far from home without closing anything off.
    fn expand(&mut self, id: Id, position: &State<B>, journeys: &mut Journeys, meter: &mut Meter) {
        const FARTHEST: i64 = (1 << 20) - 1;
        let (game, onward, home) = (self.game, self.onward, &self.onward.targets);
        let away = |square| i64::from(remoteness(onward, square)) + noise_at(self.seed, square, 4) as i64;
        let rank = |regions: usize, at_home: usize, away: i64| {
            ((regions.min(255) << 16 | at_home.min(0xFFFF)) as u64) << 20 | (FARTHEST - away).max(0) as u64
        };
        let regions = 1 + game.closed_regions(position);
        meter.spend(regions as u64 * game.flood_work);
        let (left, at_home) = (position.boxes.count() as u64, position.boxes.and(home).count());
        let all_away: i64 = position.boxes.squares().map(away).sum();
        let own_rank = rank(regions, at_home, all_away);
        if self.best.is_none_or(|(best, _)| left << RANK_BITS | own_rank < best) {
            self.best = Some((left << RANK_BITS | own_rank, id));
        }
        let mut children = Vec::new();
        for from in game.movable_boxes(position).squares() {
            let ends = journeys.of_box(game, position, from, u32::MAX);
            for journey in ends[1..]
                .iter()
                .filter(|journey| onward.live.has(journey.to()))
                .take(tuning::parking_choices())
            {
                let to = journey.to();
                let regions = regions + usize::from(journey.parts) - usize::from(ends[0].parts);
                let at_home = at_home + usize::from(home.has(to)) - usize::from(home.has(from));
                children.push((
                    rank(regions, at_home, all_away + away(to) - away(from)),
                    MacroMove::new(from, to, journey.side()),
                ));
            }
            meter.spend(3 * Journeys::work(ends.len()));
            if meter.stopped() {
                return;
            }
        }
        let coordinates = left << 40 | (at_home as u64) << 20 | regions as u64;
        let cell = self.queues.cell(coordinates, coordinates);
        let advised = children.iter().copied().min().filter(|&(rank, _)| rank < own_rank);
        for (rank, hop) in children {
            let weight = (self.store[id].weight + u32::from(Some((rank, hop)) != advised)).min(0xFFFF);
            self.queues.push(cell, Waiting { key: u64::from(weight) << RANK_BITS | rank, parent: id, hop });
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.store.memory() + self.queues.memory() + self.set_memory
    }
}

/// The most of `boxes` that can each be moved to one square while the game's targets are all walls.
/// A seed favours some groups over others.
fn largest_group<B: Bits>(game: &Game<B>, boxes: &B, seed: u64) -> B {
    const MAX_ENTRANCES: usize = 64;
    let open = game.floor.minus(&game.targets);
    let mut entrances = game.beside(&game.targets).and(&open);
    let groups = std::iter::from_fn(|| {
        let entrance = entrances.first()?;
        let basin = travel(game, game.way.reversed(), game.set([entrance]), &open, &open);
        entrances = entrances.minus(&basin);
        Some((basin.and(boxes), 4 + noise_at(seed, entrance, 12) as usize))
    });
    let largest =
        groups.take(MAX_ENTRANCES).min_by_key(|(group, favour)| std::cmp::Reverse(group.count() * favour));
    largest.map_or_else(|| game.set([]), |(group, _)| group)
}
