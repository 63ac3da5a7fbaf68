//! The lane: large neighbourhood search (Shaw, 1998), which plans one piece of the incumbent afresh after another.

use std::sync::Arc;

use super::choice::Chooser;
use super::column_search::{Replanner, Settings};
use super::guide::Guide;
use super::incumbent::Incumbent;
use super::merge::merge;
use super::task::Task;
use crate::board::Push;
use crate::level::Solution;
use crate::search::{Finder, Gap, Lane, Meter, Objective, Route, work};
use crate::tuning;

/// The most squares, over all stages, that a guide covers until memory runs short.
const GUIDE_SQUARES: usize = 1 << 21;
/// The shortest window worth planning afresh.
const LEAST_WINDOW: usize = 4;
/// Merging is one piece of work, so it takes in only this many pushes.
const MERGED_PUSHES: usize = 1 << 17;
/// The work between two offers, as a multiple of one offer's.
const OFFER_SPACING: u64 = 4;
/// The same for the search for detours, which is one piece of work and takes only this many pushes times boxes.
const SURVEY_SPACING: u64 = 30;
const MAX_SURVEY: usize = 1 << 20;
/// What stands for `tuning::shortening_patience` and `tuning::stall` when the level's pace is eager.
const LEAST_PATIENCE: u64 = 100_000;
const LEAST_STALL: u64 = 20_000;

/// The fixed part of the work of choosing a task.
const CHOICE_WORK: u64 = 2_000;

struct Job {
    task: Task,
    settings: Settings,
    /// The lane's work when it began.
    began: u64,
}

/// A spell of work on one plan. Spells on the best solution alternate with fresh starts from an
/// original one, which may sink to another local minimum.
#[derive(Default)]
struct Descent {
    number: usize,
    /// The lane's work when it began, and at its last gain.
    began: u64,
    gained: u64,
    /// The least work without a gain that ends it.
    least_stall: u64,
}

impl Descent {
    fn is_fresh_start(&self) -> bool {
        self.number % 2 == 1
    }
}

pub(super) struct Lns<'a> {
    replanner: Box<dyn Replanner + 'a>,
    chooser: Chooser,
    /// What the replanner minimises.
    objective: Objective,
    share: u32,
    guide: Option<Guide>,
    guide_squares: usize,
    job: Option<Job>,
    /// It drifts among solutions of equal cost, so it is seldom one of the gap's.
    incumbent: Incumbent,
    /// The incumbent's cost, in the objective's order.
    rank: (u64, u64),
    /// The best rank that it knows of.
    record: (u64, u64),
    descent: Descent,
    /// The originals that fresh starts have used, longest ago first.
    used: Vec<Arc<Route>>,
    /// Whether the plan is better than any offered.
    has_news: bool,
    /// The gap's version when its routes were last merged.
    merged: usize,
    /// All the lane's work: the clock that the fields below are readings of.
    work: u64,
    /// `work` when the best solution last changed.
    work_at_gain: u64,
    /// When it may next offer the incumbent, and next look for detours.
    next_offer: u64,
    next_survey: u64,
}

impl<'a> Lns<'a> {
    pub(super) fn new(
        replanner: Box<dyn Replanner + 'a>,
        chooser: Chooser,
        objective: Objective,
        share: u32,
    ) -> Self {
        Self {
            replanner,
            chooser,
            objective,
            share,
            guide: None,
            guide_squares: GUIDE_SQUARES,
            job: None,
            incumbent: Incumbent::default(),
            rank: (u64::MAX, 0),
            record: (u64::MAX, 0),
            descent: Descent::default(),
            used: Vec::new(),
            has_news: false,
            merged: 0,
            work: 0,
            work_at_gain: 0,
            next_offer: 0,
            next_survey: 0,
        }
    }

    fn rank_of(&self, solution: &Solution) -> (u64, u64) {
        let moves = if self.objective == Objective::Pushes { 0 } else { solution.moves() };
        self.objective.rank(solution.pushes(), moves)
    }

    /// Offers the plan, and holds back the next offer in proportion to the cost of a replay.
    fn publish(&mut self, gap: &Gap, meter: &mut Meter) {
        let moves = gap.offer_revision(self.incumbent.pushes.clone(), meter).solution.moves();
        let work = work::REPLAY_MOVE * moves + work::SCAN_SQUARE / 2 * gap.board.square_count() as u64;
        meter.spend(work);
        (self.has_news, self.next_offer) = (false, self.work + (1 + OFFER_SPACING) * work);
        // Its own offer holds nothing new to merge.
        self.merged += 1;
    }

    fn merge_routes(gap: &Gap, meter: &mut Meter) {
        let routes = gap.routes();
        let mut pushes = 0;
        let fits = |route: &&[Push]| {
            pushes += route.len();
            pushes <= MERGED_PUSHES
        };
        let parts: Vec<&[Push]> = routes.iter().map(|route| &route.pushes[..]).take_while(fits).collect();
        if !parts.is_empty() {
            meter.spend(work::MERGE_PUSH * parts.iter().map(|part| part.len() as u64).sum::<u64>());
            let merged = merge(gap.board, &parts);
            if merged.len() < parts[0].len() {
                gap.offer_revision(merged, meter);
            }
        }
    }

    /// Takes up what the other lanes have found since the last time.
    fn catch_up(&mut self, gap: &Gap, meter: &mut Meter) {
        if self.objective == Objective::Pushes
            && std::mem::replace(&mut self.merged, gap.version()) != gap.version()
        {
            Self::merge_routes(gap, meter);
        }
        let best = gap.best().expect("the lane rests until there is a solution");
        let best_rank = self.rank_of(&best.solution);
        if best_rank < self.record {
            (self.record, self.work_at_gain, self.has_news) = (best_rank, self.work, false);
            self.descend_from(&best, self.descent.number.next_multiple_of(2), 0, gap);
        }
    }

    fn descend_from(&mut self, route: &Route, number: usize, least_stall: u64, gap: &Gap) {
        (self.incumbent, self.rank) =
            (Incumbent::new(gap.board, route.pushes.clone()), self.rank_of(&route.solution));
        self.descent = Descent { number, began: self.work, gained: self.work, least_stall };
    }

    /// Changes the plan once it has gone without a gain for as long as its gains took.
    fn leave_if_stalled(&mut self, gap: &Gap, meter: &mut Meter) {
        let Descent { number, began, gained, least_stall } = self.descent;
        let stall = gap.pace.after(tuning::stall()).max(LEAST_STALL) * self.incumbent.len() as u64;
        // Walks that only break ties are not worth a fresh start.
        let polishes = self.objective == Objective::PushesThenMoves;
        if polishes || self.has_news || self.work - gained < stall.max(least_stall).max(gained - began) {
            return;
        }
        if self.descent.is_fresh_start() {
            // It may share a position with the best, and be shorter on one side of it.
            self.publish(gap, meter);
            self.merged = 0;
            let best = gap.best().expect("one was just offered");
            self.descend_from(&best, number + 1, (self.work - began) / 2, gap);
        } else {
            let originals = gap.originals();
            let last_use = |route: &&Arc<Route>| self.used.iter().position(|used| Arc::ptr_eq(used, route));
            let Some(original) = originals.iter().rev().min_by_key(last_use) else { return };
            self.used.retain(|used| {
                !Arc::ptr_eq(used, original) && originals.iter().any(|kept| Arc::ptr_eq(kept, used))
            });
            self.used.push(Arc::clone(original));
            self.descend_from(original, number + 1, 0, gap);
        }
    }

    fn begin_job(&mut self, gap: &Gap, meter: &mut Meter) -> Job {
        self.catch_up(gap, meter);
        self.leave_if_stalled(gap, meter);
        let board = gap.board;
        let spent = meter.spent();
        if self.work >= self.next_survey
            && !self.objective.counts_moves()
            && self.incumbent.len() * board.boxes.len() <= MAX_SURVEY
        {
            self.chooser.detours = self.replanner.detours(&self.incumbent.pushes, meter);
            self.next_survey = self.work + SURVEY_SPACING * (meter.spent() - spent);
        }
        let longest = (self.guide_squares / board.floor.len()).max(LEAST_WINDOW);
        let (task, settings) = self.chooser.choose(board, &self.incumbent, longest);
        let (pushes, window) = (self.incumbent.len() as u64, task.present.len() as u64);
        let (boxes, squares) = (board.boxes.len() as u64, board.square_count() as u64);
        meter.spend(
            CHOICE_WORK
                + work::SCAN_BOX * pushes
                + work::WEIGH_BOX * window
                + 2 * work::SORT_BOX * boxes
                + squares,
        );
        self.guide.get_or_insert_with(|| self.replanner.new_guide()).begin(&task);
        Job { task, settings, began: self.work }
    }

    /// Does a little of a job. Returns whether it is done.
    fn advance(&mut self, job: &Job, gap: &Gap, meter: &mut Meter) -> bool {
        let guide = self.guide.as_mut().expect("a job has its guide");
        if guide.is_complete() {
            return self.replanner.resume(&job.task, guide, meter);
        }
        meter.spend(guide.extend(gap.board, &job.task));
        if guide.is_complete() {
            self.replanner.begin(&job.task, guide, job.settings, meter);
        }
        false
    }

    fn finish_job(&mut self, Job { task, began, .. }: Job, gap: &Gap) {
        let mut gain = 0;
        if let Some(revision) = self.replanner.revision(&task) {
            let (before, after) = (revision.before, revision.after);
            self.incumbent = self.incumbent.spliced(
                gap.board,
                task.window,
                &gap.board.as_pushes(task.way, revision.moves),
            );
            self.rank = (
                self.rank.0 - u64::from(before.0 - after.0),
                self.rank.1 + u64::from(after.1) - u64::from(before.1),
            );
            if after < before {
                gain = (before.0 - after.0).max(1);
                self.descent.gained = self.work;
            }
            if self.rank < self.record {
                (self.record, self.work_at_gain, self.has_news) = (self.rank, self.work, true);
                self.descent.number = self.descent.number.next_multiple_of(2);
            }
        }
        self.chooser.learn(gain, self.work - began);
    }
}

impl Lane for Lns<'_> {
    fn name(&self) -> &'static str {
        super::NAMES[usize::from(self.objective.counts_moves())]
    }

    fn memory(&self) -> usize {
        self.replanner.memory() + self.guide.as_ref().map_or(0, Guide::memory) + self.incumbent.memory()
    }

    fn shed(&mut self) -> bool {
        (self.job, self.guide) = (None, None);
        self.replanner.release();
        self.guide_squares /= 8;
        self.guide_squares > 0
    }

    fn share(&self, gap: &Gap) -> u32 {
        let Some(best) = gap.best() else { return 0 };
        let is_proved = self.objective == Objective::Pushes && gap.lower() >= best.solution.pushes();
        let patience =
            gap.pace.after(tuning::shortening_patience()).max(LEAST_PATIENCE) * self.incumbent.len() as u64;
        let is_stuck =
            self.work - self.work_at_gain > patience && self.record <= self.rank_of(&best.solution);
        if is_proved || is_stuck && !self.has_news { 0 } else { self.share }
    }
}

impl Finder for Lns<'_> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        while !meter.slice_over() {
            let spent = meter.spent();
            if self.has_news && self.work >= self.next_offer {
                self.publish(gap, meter);
            }
            let job = self.job.take().unwrap_or_else(|| self.begin_job(gap, meter));
            let is_done = self.advance(&job, gap, meter);
            self.work += meter.spent() - spent;
            if is_done { self.finish_job(job, gap) } else { self.job = Some(job) }
        }
        true
    }
}
