//! The features of FESS (Shoham and Schaeffer, 2020): what a position is judged by. Lower is better in every one.

use super::noise_at;
use super::plan::{PackingPlan, Prospect};
use super::stuck::{StuckWith, stuck_among};
use crate::board::{Bits, FAR, Game, Journey, Journeys, Slot, Square, State};
use crate::bound::Matching;
use crate::deadlock::travel;
use crate::search::{Meter, work};
use crate::tuning;

/// The bits that a rank may take. The rest of a queue key holds the move's weight.
pub(super) const RANK_BITS: u32 = 54;
/// Past this many squares, hotspots cost too much to tabulate.
const MAX_SQUARES_FOR_HOTSPOTS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    /// The steps of the plan still to do.
    Unpacked,
    /// The boxes that the plan is about to cut off.
    Doomed,
    /// The boxes that it has cut off.
    Lost,
    /// The separate areas of free floor.
    Regions,
    /// The ways round a group of walls that boxes close.
    CutLoops,
    /// The boxes that could not be moved even by a player who could be anywhere.
    Stuck,
    /// The stuck boxes, counting twice those that stay stuck when all the others are gone.
    Buried,
    /// The boxes that bar another's way to some target.
    Hotspots,
    /// The boxes on squares where the game starts with one.
    AtHome,
    /// The matching bound to the aim.
    Distance,
    /// Minus the boxes' distances from where the game starts with them.
    Closeness,
}

use Feature::*;

const FEATURES: usize = Closeness as usize + 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Features([i32; FEATURES]);

impl std::ops::Index<Feature> for Features {
    type Output = i32;

    #[inline]
    fn index(&self, feature: Feature) -> &i32 {
        &self.0[feature as usize]
    }
}

impl std::ops::IndexMut<Feature> for Features {
    #[inline]
    fn index_mut(&mut self, feature: Feature) -> &mut i32 {
        &mut self.0[feature as usize]
    }
}

impl Features {
    /// The sum of some counts, for a standing in which none outweighs the others.
    #[inline]
    pub(super) fn sum(&self, counts: &[Feature]) -> u64 {
        counts.iter().map(|&feature| u64::from(self[feature].unsigned_abs())).sum()
    }
}

/// Packs some features into a number that sorts as they do. A distance may only come last.
#[derive(Clone)]
pub(super) struct Ranking {
    /// For each feature: what to add to it, the most that it may then be, and its place in the number.
    fields: smallvec::SmallVec<[(Feature, i32, i32, u32); 8]>,
}

impl Ranking {
    pub(super) fn new(order: &[Feature]) -> Self {
        let mut shift = 0;
        let field = |&feature: &Feature| {
            let (bits, offset) = match feature {
                Unpacked | Stuck | Buried | AtHome => (9, 0),
                Regions => (7, 0),
                Doomed | CutLoops | Hotspots => (5, 0),
                Lost => (3, 0),
                Distance => (20, 0),
                // Only noise takes it above 0.
                Closeness => (16, 15 << 12),
            };
            shift += bits;
            (feature, offset, (1 << bits) - 1, shift - bits)
        };
        Self { fields: order.iter().rev().map(field).collect() }
    }

    #[inline]
    pub(super) fn key(&self, features: &Features) -> u64 {
        let field = |&(feature, offset, most, shift): &(Feature, i32, i32, u32)| {
            ((features[feature] + offset).max(0).min(most) as u64) << shift
        };
        self.fields.iter().map(field).sum()
    }
}

/// What the features of one box's journeys have in common.
pub(super) struct Departure<B> {
    others: B,
    prospect: Prospect,
    /// There if only `Stuck` is wanted, and not `Buried`.
    stuck: Option<StuckWith<B>>,
    /// The features with the box's own part taken out.
    base: Features,
}

/// Measures a position, and then the moves from it.
pub(super) struct Evaluator<'a, B> {
    game: &'a Game<'a, B>,
    plan: PackingPlan<B>,
    wanted: [bool; FEATURES],
    home: B,
    /// By square: the distance from home, and the run's noise.
    away: Vec<(i32, i32)>,
    /// By square: the squares whose boxes a box there hinders.
    hindered: Vec<B>,
    /// Of the last position measured: each box that hinders others, and the one that it hinders if there is only one.
    hotspots: Vec<(Square, Option<Square>)>,
    /// The plan's stages within a move of the last position measured.
    stages: Vec<usize>,
    /// By slot: the matching's potential, and the number of the position that it is for.
    potentials: Vec<(i32, u32)>,
    measured: u32,
}

impl<'a, B: Bits> Evaluator<'a, B> {
    /// `back` is the game played the other way, if there is one.
    pub(super) fn new(
        game: &'a Game<'a, B>,
        back: Option<&Game<B>>,
        features: impl Iterator<Item = Feature>,
        plan: PackingPlan<B>,
        seed: u64,
        meter: &mut Meter,
    ) -> Self {
        let board = game.board;
        let mut wanted = [false; FEATURES];
        features.for_each(|feature| wanted[feature as usize] = true);
        wanted[Hotspots as usize] &= board.square_count() <= MAX_SQUARES_FOR_HOTSPOTS;
        let away = |square| {
            (
                back.map_or(0, |back| remoteness(back, square)),
                noise_at(seed, square, tuning::distance_noise() + 1) as i32,
            )
        };
        meter.spend(work::TABULATE_SQUARE * board.square_count() as u64);
        Self {
            game,
            plan,
            wanted,
            home: back.map_or_else(|| game.set([]), |back| back.targets.clone()),
            away: (0..board.square_count()).map(away).collect(),
            hindered: if wanted[Hotspots as usize] { hindrances(game, meter) } else { Vec::new() },
            hotspots: Vec::new(),
            stages: Vec::new(),
            potentials: vec![(0, 0); board.sides.count()],
            measured: 0,
        }
    }

    fn wants(&self, feature: Feature) -> bool {
        self.wanted[feature as usize]
    }

    /// The squares that the plan ever fills.
    pub(super) fn planned(&self) -> &B {
        &self.plan.squares
    }

    /// `journeys` must hold the position's boxes. `None` if they cannot be matched to the aim.
    pub(super) fn measure(
        &mut self,
        position: &State<B>,
        journeys: &mut Journeys,
        matching: &mut Matching,
        meter: &mut Meter,
    ) -> Option<Features> {
        let (game, boxes) = (self.game, &position.boxes);
        let mut features = Features::default();
        let bound = matching.solve(boxes, position.player());
        meter.spend(matching.take_work());
        features[Distance] = bound?.min(FAR as u32) as i32;
        self.measured += 1;
        self.plan.stages_within_a_move(boxes, &mut self.stages);
        (features[Unpacked], features[Doomed], features[Lost]) = self.plan.standing(boxes, &self.stages);
        let closed = game.closed_regions_among(boxes, journeys.obstacle_groups());
        debug_assert_eq!(closed, game.closed_regions(position));
        features[Regions] = 1 + closed as i32;
        features[CutLoops] = journeys.loops_cut() as i32;
        (features[Stuck], features[Buried]) = self.stuck(boxes);
        self.note_hotspots(boxes);
        features[Hotspots] = self.hotspots.len() as i32;
        features[AtHome] = boxes.and(&self.home).count() as i32;
        for (away, noise) in boxes.squares().map(|square| self.away[square]) {
            features[Distance] = features[Distance].saturating_add(noise);
            features[Closeness] = (features[Closeness] + noise - away).max(-FAR);
        }
        let stage_work = self.plan.stage_count() as u64 * game.flood_work / 20;
        meter.spend(
            stage_work
                + features[Regions] as u64 * game.flood_work
                + work::WEIGH_BOX * game.board.boxes.len() as u64,
        );
        Some(features)
    }

    /// Prepares for the journeys of one box. `start` is the first entry of their list.
    pub(super) fn depart(
        &mut self,
        boxes: &B,
        mut base: Features,
        start: &Journey,
        matching: &Matching,
    ) -> Departure<B> {
        let mut others = boxes.clone();
        others.remove(start.to());
        self.add_box(&mut base, start, matching, -1);
        let stays_hot = |&&(square, only): &&(Square, _)| square != start.to() && only != Some(start.to());
        base[Hotspots] = self.hotspots.iter().filter(stays_hot).count() as i32;
        let stuck = (self.wants(Stuck) && !self.wants(Buried)).then(|| StuckWith::new(self.game, &others));
        Departure { prospect: self.plan.prospect(&others, &self.stages), others, stuck, base }
    }

    /// The features after a journey. The distance is an estimate from the matching's prices.
    #[inline]
    pub(super) fn arrive(
        &mut self,
        departure: &Departure<B>,
        journey: &Journey,
        matching: &Matching,
    ) -> Features {
        let (&Departure { ref others, ref prospect, ref stuck, base: mut features }, to) =
            (departure, journey.to());
        self.add_box(&mut features, journey, matching, 1);
        (features[Unpacked], features[Doomed], features[Lost]) =
            self.plan.standing_with(prospect, others, to, &self.stages);
        if let Some(stuck) = stuck {
            features[Stuck] = stuck.on(to) as i32;
            debug_assert_eq!(features[Stuck], self.stuck(&others.moved(to, to)).0);
        } else if self.wants(Buried) {
            (features[Stuck], features[Buried]) = self.stuck(&others.moved(to, to));
        }
        features[Hotspots] +=
            self.hindered.get(to).is_some_and(|hindered| hindered.intersects(others)) as i32;
        features
    }

    #[inline(always)]
    fn add_box(&mut self, features: &mut Features, journey: &Journey, matching: &Matching, sign: i32) {
        let (away, noise) = self.away[journey.to()];
        features[Regions] += sign * i32::from(journey.parts);
        features[CutLoops] += sign * i32::from(journey.loops_cut);
        features[AtHome] += sign * i32::from(self.home.has(journey.to()));
        features[Closeness] += sign * (noise - away);
        if self.wants(Distance) {
            let slot = self.game.board.sides.beside(journey.to(), journey.side());
            features[Distance] += sign * (self.potential(slot, matching) + noise);
        }
    }

    #[inline]
    fn potential(&mut self, slot: Slot, matching: &Matching) -> i32 {
        if self.potentials[slot].1 != self.measured {
            self.potentials[slot] = (matching.potential(slot), self.measured);
        }
        self.potentials[slot].0
    }

    /// `Stuck` and `Buried`.
    fn stuck(&self, boxes: &B) -> (i32, i32) {
        if !self.wants(Stuck) && !self.wants(Buried) {
            return (0, 0);
        }
        let stuck = stuck_among(self.game, boxes);
        let deep = if self.wants(Buried) { stuck_among(self.game, &stuck).count() } else { 0 };
        (stuck.count() as i32, (stuck.count() + deep) as i32)
    }

    fn note_hotspots(&mut self, boxes: &B) {
        self.hotspots.clear();
        for square in boxes.squares().take(self.hindered.len()) {
            let hindered = self.hindered[square].and(boxes);
            let mut squares = hindered.squares();
            if let Some(first) = squares.next() {
                self.hotspots.push((square, squares.next().is_none().then_some(first)));
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        self.plan.memory()
            + 8 * (self.away.len() + self.potentials.len())
            + self.hindered.len() * self.home.memory()
    }
}

/// How far a lone box is from the nearest of a game's targets; 0 if it can reach none.
pub(super) fn remoteness<B: Bits>(game: &Game<B>, square: Square) -> i32 {
    let nearest = game.board.sides.slots_of(square).map(|slot| game.distances.nearest(slot)).min();
    nearest.filter(|&distance| distance < FAR).unwrap_or(0)
}

/// For each square, the squares that lose their way to some target when it is walled.
fn hindrances<B: Bits>(game: &Game<B>, meter: &mut Meter) -> Vec<B> {
    const MAX_BASINS: usize = 16;
    let basin = |target, open: &B| travel(game, game.way.reversed(), game.set([target]), open, open);
    let mut basins: Vec<(Square, B)> = Vec::new();
    for target in game.targets.squares() {
        let basin = basin(target, &game.floor);
        if basins.len() < MAX_BASINS && basins.iter().all(|(_, known)| !known.same(&basin)) {
            basins.push((target, basin));
        }
    }
    let mut hindered = vec![game.set([]); game.board.square_count()];
    for walled in game.live.minus(&game.targets).squares() {
        let open = game.floor.minus(&game.set([walled]));
        for (target, before) in &basins {
            hindered[walled] = hindered[walled].or(&before.minus(&basin(*target, &open)));
        }
        hindered[walled] = hindered[walled].and(&open).minus(&game.targets);
        meter.spend(2 * game.flood_work * basins.len() as u64);
    }
    hindered
}
