//! The plan in hand, and the searches that insertion runs on it, each pausing when the slice is over.

use std::ops::Range;

use super::pricing::{Prices, Pricing};
use crate::board::{Board, Square, Way};
use crate::replan::replanner::{Purpose, Replanner, Revision, Settings, Stall};
use crate::replan::{Guide, Plan, Task};
use crate::search::{Clock, Rng, work};
use crate::tuning;

/// The fixed part of the work of making a task.
const TASK_WORK: u64 = 1_000;
/// No trouble costs less.
const LEAST_PRICE: u32 = 4;

pub(super) struct Workshop<'a, M> {
    pub(super) board: &'a Board,
    pub(super) plan: Plan,
    /// By way and by the square that a box begins on: how often inserting such a box has failed.
    pub(super) failures: [Vec<u32>; 2],
    pub(super) guide: Guide,
    /// One lasts for a whole insertion, and the other for a look at one task.
    pub(super) steering: Pricing,
    pub(super) blaming: Pricing,
    /// How many searches have lifted more than one box.
    pub(super) repairs: u64,
    /// How many insertions have failed.
    pub(super) drops: usize,
    pub(super) rng: Rng,
    pub(super) clock: Clock<M>,
    pub(super) replanner: Box<dyn Replanner + 'a>,
}

impl<'a, M> Workshop<'a, M> {
    pub(super) fn new(
        board: &'a Board,
        replanner: Box<dyn Replanner + 'a>,
        rng: Rng,
        mut clock: Clock<M>,
    ) -> Self {
        let guide = replanner.new_guide();
        let (steering, blaming) = (Pricing::new(board, &guide), Pricing::new(board, &guide));
        clock.spend(3 * work::TABULATE_SQUARE * board.square_count() as u64);
        let failures = [(); 2].map(|()| vec![0; board.square_count()]);
        Self {
            board,
            plan: Plan::empty(),
            failures,
            guide,
            steering,
            blaming,
            repairs: 0,
            drops: 0,
            rng,
            clock,
            replanner,
        }
    }

    pub(super) fn task(&mut self, window: Range<usize>, lifted: &[u32], way: Way) -> Task {
        let (pushes, boxes) = (self.plan.len() as u64, self.plan.origins.len() as u64);
        self.clock.spend(TASK_WORK + 2 * pushes + work::SCAN_BOX * (boxes + window.len() as u64));
        Task::new(self.board, &self.plan, window, lifted, way)
    }

    fn memory(&self) -> usize {
        self.plan.memory()
            + self.replanner.memory()
            + self.guide.memory()
            + self.steering.memory()
            + self.blaming.memory()
            + 8 * self.board.square_count()
    }

    async fn tick(&mut self) {
        if self.clock.is_due() {
            self.clock.memory = self.memory();
            self.clock.tick().await;
        }
    }

    /// Searches a task for moves with at most `slack` more pushes. It gets `nodes`, and two for each push that it has.
    pub(super) async fn search(
        &mut self,
        task: &Task,
        slack: u32,
        nodes: usize,
    ) -> Result<Revision, Option<Stall>> {
        self.repairs += u64::from(task.lifted.len() > 1);
        self.guide.begin(task);
        while !self.guide.is_complete() {
            self.clock.spend(self.guide.extend(self.board, task));
            self.tick().await;
        }
        let (purpose, nodes) = (Purpose::Repair { slack }, nodes + 2 * task.present.len());
        let settings = Settings { purpose, nodes, tolerance: 0, hurries: self.rng.flip(), tidies: false };
        self.clock.metered(|meter| self.replanner.begin(task, &self.guide, settings, meter));
        while !self.clock.metered(|meter| self.replanner.resume(task, &self.guide, meter)) {
            self.tick().await;
        }
        self.replanner.revision(task).ok_or_else(|| self.replanner.stall())
    }

    /// Puts a task's new moves in the plan. Returns the time at which they end.
    pub(super) fn accept(&mut self, task: &Task, revision: Revision) -> usize {
        self.clock.spend(4 * self.plan.len() as u64 + self.board.square_count() as u64);
        let end = task.window.start + revision.moves.len();
        self.plan = self.plan.spliced(self.board, task.window.clone(), task.way, revision.moves);
        end
    }

    /// Prices the ways of a box from any of `sources`, for the task that was last searched.
    pub(super) async fn price(&mut self, task: &Task, sources: &[Square], steers: bool) {
        let prices = self.draw_prices();
        let pricing = if steers { &mut self.steering } else { &mut self.blaming };
        pricing.prices = prices;
        pricing.begin(self.board, task, &self.guide, sources);
        while !pricing.is_complete(task) {
            self.clock.spend(pricing.extend(self.board, task, &self.guide));
            self.clock.tick().await;
        }
    }

    /// A box that was hard to insert is dear to trouble. The noise makes each try go another way.
    fn draw_prices(&mut self) -> Prices {
        let (way, ends) = (self.plan.way, self.plan.boxes_at(self.board, self.plan.len()));
        let weight = |(&first, last): (&Square, Square)| {
            2 + (self.failures[way as usize][first] + self.failures[way.reversed() as usize][last]) as usize
        };
        let weights: Vec<usize> = self.plan.origins.iter().zip(ends).map(weight).collect();
        let (all, noise) = (weights.iter().sum::<usize>(), tuning::price_noise_percent());
        let mut blurred = |price: usize| {
            LEAST_PRICE + self.rng.log_uniform(price * 100 / noise, price * noise / 100) as u32
        };
        let of_box =
            weights.iter().map(|weight| blurred(tuning::trouble_price() * weight * weights.len() / all));
        Prices { of_box: of_box.collect(), of_walk: blurred(tuning::walk_price()) }
    }
}
