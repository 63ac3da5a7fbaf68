//! Searches a room, rates it, and lists the positions in it that lie in the bands.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::attempts::Highest;
use super::distances::{Distances, Measure, Positions};
use super::request::{ANY, Request};
use super::room::{Room, Set};
use crate::search::Rng;

/// The size at which a search is cut short, for up to four boxes. It doubles with each further box.
const MAX_FRONTS: usize = 1 << 17;
/// The words of all fronts together, which keeps a thread's memory in bounds on a large grid.
const FRONTS_WORDS: usize = 1 << 22;
/// Work for a front, and more for each word of its sets.
const FRONT_WORK: u64 = 18;
const WORD_WORK: u64 = 6;
/// How many times that a front takes when it is flooded.
const FLOOD_WEIGHT: u64 = 4;
/// A band that reaches below this many moves a box is not aimed lower, since few rooms allow that.
const FEW_MOVES_PER_BOX: u64 = 3;
/// What is aimed for when there is no band.
const MOVES_PER_100_SQUARES: u64 = 40;

/// How near a room is to giving a level. Higher is better, and the first field counts most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rating {
    pub(super) boxes_off_goal: usize,
    /// Counted only up to the start of the band.
    pub(super) pushes: u64,
    /// Of the positions in the band of pushes.
    pub(super) moves: u64,
}

pub(super) struct Survey<B> {
    pub(super) by_pushes: Distances<B>,
    pub(super) by_moves: Distances<B>,
    /// Positions in the bands with no box or player on a goal, by least moves, the farthest first.
    pub(super) starts: Vec<Positions<B>>,
    pub(super) highest: Highest,
    pub(super) work: u64,
    boxes: usize,
    words: usize,
    is_tricky: bool,
    pushes: RangeInclusive<u64>,
    moves: RangeInclusive<u64>,
}

impl<B: Set> Survey<B> {
    pub(super) fn new(request: &Request) -> Self {
        Self {
            by_pushes: Distances::new(),
            by_moves: Distances::new(),
            starts: Vec::new(),
            highest: Highest::default(),
            work: 0,
            boxes: request.boxes,
            words: request.words(),
            is_tricky: request.tricky,
            pushes: ANY,
            moves: ANY,
        }
    }

    /// Starts afresh, and wishes for more than the request: a random place in a lone band, so that levels do not
    /// pile up at its start, or without a band a length that suits the grid.
    pub(super) fn aim(&mut self, request: &Request, rng: &mut Rng) {
        let mut place_in = |band: &RangeInclusive<u64>, lowest: u64| {
            let lowest = lowest.clamp(*band.start(), *band.end());
            let span = u16::try_from(band.end() - lowest).ok();
            let place = span.map(|span| lowest + rng.below(usize::from(span) + 1) as u64);
            place.map_or(band.clone(), |place| place..=place)
        };
        let (width, height) = request.inside();
        (self.pushes, self.moves) = (request.pushes.clone(), request.moves.clone());
        match (request.pushes == ANY, request.moves == ANY) {
            _ if request.tricky => {}
            (true, true) => self.moves = (width * height) as u64 * MOVES_PER_100_SQUARES / 100..=u64::MAX,
            (true, false) => self.moves = place_in(&request.moves, FEW_MOVES_PER_BOX * self.boxes as u64),
            (false, true) => self.pushes = place_in(&request.pushes, self.boxes as u64),
            (false, false) => {}
        }
        (self.highest, self.work) = (Highest::default(), 0);
    }

    /// Takes anything from the start of the bands. False if that changes nothing.
    pub(super) fn settle_for_less(&mut self, request: &Request) -> bool {
        let wished = (self.pushes.clone(), self.moves.clone());
        self.pushes = *request.pushes.start()..=*self.pushes.end();
        self.moves = *request.moves.start()..=*self.moves.end();
        (&self.pushes, &self.moves) != (&wished.0, &wished.1)
    }

    pub(super) fn run(&mut self, room: &Room<B>) -> Rating {
        self.starts.clear();
        let counts_pushes = self.is_tricky || self.pushes != ANY;
        if counts_pushes {
            let (boxes_off_goal, pushes) = self.search(room, Measure::Pushes);
            if boxes_off_goal < self.boxes || pushes < *self.pushes.start() {
                return Rating { boxes_off_goal, pushes: pushes.min(*self.pushes.start()), moves: 0 };
            }
        }
        let (boxes_off_goal, moves) = self.search(room, Measure::Moves);
        if !counts_pushes && (boxes_off_goal < self.boxes || moves < *self.moves.start()) {
            return Rating { boxes_off_goal, pushes: 0, moves };
        }
        let mut rating = Rating { boxes_off_goal: self.boxes, pushes: 0, moves: 0 };
        for mut start in self.by_moves.farthest_first().filter_map(|positions| off_goals(room, positions)) {
            // A trap may lie anywhere. Other levels should be about as long as their room allows.
            if !self.is_tricky && 4 * start.distance < 3 * rating.moves {
                break;
            }
            if counts_pushes {
                let mut same = self.by_pushes.with_boxes(start.boxes);
                let Some(same) = same.find(|same| same.players.intersects(&start.players)) else { continue };
                rating.pushes = rating.pushes.max(same.distance.min(*self.pushes.start()));
                if !self.pushes.contains(&same.distance) {
                    continue;
                }
                start.players = start.players.and(&same.players);
            }
            rating.moves = rating.moves.max(start.distance);
            if self.moves.contains(&start.distance) {
                self.starts.push(start);
            }
        }
        rating
    }

    /// The most boxes off goals in any position, and the greatest distance with so many.
    fn search(&mut self, room: &Room<B>, measure: Measure) -> (usize, u64) {
        let (distances, band, highest) = match measure {
            Measure::Pushes => (&mut self.by_pushes, &self.pushes, &mut self.highest.pushes),
            Measure::Moves => (&mut self.by_moves, &self.moves, &mut self.highest.moves),
        };
        let words = self.words;
        let max_fronts = (MAX_FRONTS << self.boxes.saturating_sub(4)).min(FRONTS_WORDS / words);
        distances.fill(room, measure, *band.end(), max_fronts);
        let weight = if measure == Measure::Pushes { FLOOD_WEIGHT } else { 1 };
        let front_work = FRONT_WORK + WORD_WORK * words as u64;
        self.work += weight * distances.fronts() as u64 * front_work;
        if let Some(start) = distances.farthest_first().find_map(|positions| off_goals(room, positions)) {
            *highest = start.distance.max(*highest);
            return (self.boxes, start.distance);
        }
        let off_goal = |positions: &Positions<B>| positions.boxes.minus(&room.goals).count();
        let best = distances.farthest_first().min_by_key(|positions| Reverse(off_goal(positions)));
        best.map_or((0, 0), |best| (off_goal(&best).min(self.boxes - 1), best.distance))
    }
}

/// Those of the positions that have nothing on a goal, which some formats and environments cannot show.
fn off_goals<B: Set>(room: &Room<B>, positions: Positions<B>) -> Option<Positions<B>> {
    let players = positions.players.minus(&room.goals);
    (!positions.boxes.intersects(&room.goals) && !players.is_empty())
        .then_some(Positions { players, ..positions })
}
