//! Greedy delivery, for large, roomy boards: takes one box after another straight to a near goal, and never backtracks.
//! When none can go, a placed box near one of those or near an empty goal moves on to another goal.

use super::noise_at;
use crate::board::{Bits, Game, Journey, Journeys, Push, Square, State, Way, sort_squares};
use crate::bound::Matching;
use crate::deadlock::{Checks, Context, Detector};
use crate::search::{Finder, Gap, Lane, Meter, work};
use crate::tuning;

pub(super) const NAME: &str = "courier";

/// How far boxes are sent at first. It doubles whenever no box can be delivered.
const FIRST_REACH: u32 = 4;
/// The goals tried for a box in one round.
const GOALS_TRIED: usize = 3;
/// The placed boxes tried when the delivery is stuck, and how often that may be for each box of the level.
const NEIGHBOURS_TRIED: usize = 8;
const RESHUFFLES_PER_BOX: usize = 2;
/// Deliveries from the start, each in another order, before the lane gives up.
const MAX_ATTEMPTS: u64 = 32;

pub(super) struct Courier<'a, B: Bits> {
    context: &'a Context<'a, B>,
    attempts: u64,
    delivery: Option<Delivery<'a, B>>,
}

struct Delivery<'a, B> {
    game: &'a Game<'a, B>,
    journeys: Journeys<'a>,
    matching: Matching<'a>,
    position: State<B>,
    pushes: Vec<Push>,
    /// The boxes still to try in this round.
    pass: Vec<Square>,
    reach: u32,
    /// Whether another round could do more: this one moved a box, or its reach cut a journey short.
    hopeful: bool,
    moved: bool,
    reshuffles: usize,
}

impl<'a, B: Bits> Courier<'a, B> {
    pub(super) fn new(context: &'a Context<'a, B>) -> Self {
        Self { context, attempts: 0, delivery: None }
    }
}

impl<'a, B: Bits> Delivery<'a, B> {
    fn new(game: &'a Game<'a, B>, meter: &mut Meter) -> Self {
        meter.spend(work::TABULATE_SQUARE * game.board.square_count() as u64);
        let (position, mut journeys) = (game.roots().swap_remove(0), Journeys::new(game.board));
        journeys.place(&position.boxes);
        let (matching, reach) = (Matching::new(game.board, &game.distances), FIRST_REACH);
        Self {
            game,
            journeys,
            matching,
            position,
            pushes: Vec::new(),
            pass: Vec::new(),
            reach,
            hopeful: true,
            moved: true,
            reshuffles: 0,
        }
    }

    /// Returns whether the round can do anything.
    fn begin_pass(&mut self, seed: u64, meter: &mut Meter) -> bool {
        let (game, boxes) = (self.game, &self.position.boxes);
        meter.spend(game.flood_work + work::SORT_BOX * game.board.boxes.len() as u64);
        self.pass = boxes.minus(&game.targets).squares().collect();
        if self.pass.is_empty() {
            return false;
        }
        sort_squares(&mut self.pass, &|square| noise_at(seed, square, 1 << 30) as i64);
        if std::mem::take(&mut self.hopeful) {
            self.reach =
                if std::mem::take(&mut self.moved) { self.reach } else { self.reach.saturating_mul(2) };
            return true;
        }
        self.reshuffles += 1;
        let seed = [seed, self.reshuffles as u64].hash64();
        let troubles = boxes.xor(&game.targets);
        let trouble = troubles.squares().min_by_key(|&square| noise_at(seed, square, 1 << 30)).unwrap_or(0);
        self.pass = boxes.and(&game.targets).squares().collect();
        sort_squares(&mut self.pass, &|square| game.board.manhattan(square, trouble) as i64);
        self.pass.truncate(NEIGHBOURS_TRIED);
        sort_squares(&mut self.pass, &|square| noise_at(seed, square, 1 << 30) as i64);
        self.reshuffles <= RESHUFFLES_PER_BOX * game.board.boxes.len()
    }

    /// Tries one box. Returns whether there is more to try.
    fn step(&mut self, seed: u64, detector: &mut Detector<B>, meter: &mut Meter) -> bool {
        let game = self.game;
        let Some(from) = self.pass.pop() else { return self.begin_pass(seed, meter) };
        if game.board.side_in(&self.position.region, from).is_none() {
            return true;
        }
        let ends = self.journeys.of_box(game, &self.position, from, self.reach);
        meter.spend(Journeys::work(ends.len()) + work::SCAN_BOX * game.board.boxes.len() as u64);
        self.hopeful |= ends.last().is_some_and(|end| end.pushes == self.reach);
        let mut goals: Vec<Journey> = ends
            .iter()
            .filter(|end| game.targets.has(end.to()) && end.to() != from)
            .take(GOALS_TRIED)
            .copied()
            .collect();
        sort_by_parts(&mut goals);
        for goal in goals {
            let player = game.board.next(goal.to(), goal.side());
            let after = game.position(self.position.boxes.moved(from, goal.to()), player);
            let matched = self.matching.solve(&after.boxes, player).is_some();
            meter.spend(game.flood_work + self.matching.take_work());
            if matched && !detector.rejects_state(&after, None, meter) {
                self.journeys.trace(Way::Forward, goal.to(), goal.side(), &mut self.pushes);
                self.journeys.place(&after.boxes);
                (self.position, self.hopeful, self.moved) = (after, true, true);
                if game.targets.has(from) {
                    self.pass.clear();
                }
                break;
            }
        }
        true
    }
}

impl<B: Bits> Lane for Courier<'_, B> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn memory(&self) -> usize {
        self.delivery.as_ref().map_or(0, |delivery| delivery.journeys.memory() + 8 * delivery.pushes.len())
    }

    fn share(&self, _: &Gap) -> u32 {
        tuning::courier_share()
    }
}

impl<B: Bits> Finder for Courier<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        let game = self.context.game(Way::Forward);
        let delivery = self.delivery.get_or_insert_with(|| Delivery::new(game, meter));
        let detector = &mut self.context.detector(Way::Forward, Checks::QUICK);
        while !meter.slice_over() {
            if delivery.step(self.attempts, detector, meter) {
                continue;
            }
            if game.is_won(&delivery.position) {
                gap.offer(std::mem::take(&mut delivery.pushes), meter);
                return false;
            }
            (self.delivery, self.attempts) = (None, self.attempts + 1);
            break;
        }
        self.attempts < MAX_ATTEMPTS
    }
}

/// It stands apart so that it is compiled once, not for each width.
fn sort_by_parts(journeys: &mut [Journey]) {
    journeys.sort_by_key(|journey| journey.parts);
}
