//! The lane: large neighbourhood search (Shaw, 1998), which plans one piece of the incumbent afresh after another.

use std::ops::Range;
use std::sync::Arc;

use super::choice::{Chooser, tolerance};
use super::descent::{Descent, merged, replayed};
use super::population::{Population, Seed};
use super::reorder::Reordering;
use super::steps::{self, Steps};
use crate::board::{Board, Push, Way};
use crate::replan::insertion::News;
use crate::replan::{Guide, Plan, Replanner, Revision, Settings, Task};
use crate::search::{Finder, Gap, Lane, Meter, Objective, Rng, Route, Routine, work};
use crate::tuning;

/// The most squares, over all stages, that a guide covers until memory runs short.
const GUIDE_SQUARES: usize = 1 << 21;
/// The shortest window worth planning afresh.
const LEAST_WINDOW: usize = 4;
/// The work between two offers, as a multiple of one offer's: when there is news, and while the descent is warm.
const OFFER_SPACING: u64 = 4;
const RECORD_SPACING: u64 = 30;
/// The same for the search for detours, which is one piece of work and takes only this many pushes times boxes.
const SURVEY_SPACING: u64 = 30;
const MAX_SURVEY: usize = 1 << 20;
/// What stands for `tuning::shortening_patience` and the stalls when the level's pace is eager.
const LEAST_PATIENCE: u64 = 100_000;
const LEAST_STALL: u64 = 20_000;

/// The fixed part of the work of choosing a task.
const CHOICE_WORK: u64 = 2_000;

/// Takes some boxes out of a solution and inserts them again.
pub(super) type Kick<'a> = Box<dyn Fn(Plan, Rng) -> Routine<'a, News> + Send + 'a>;

/// The pushes that no solution as short as the bound makes, as far as a proof tells.
pub(super) type Unaffordable<'a> = Box<dyn Fn(&Gap) -> Vec<Push> + Send + 'a>;

enum Job<'a> {
    /// With the lane's work when it began.
    Task(Box<Task>, Settings, u64),
    Reorder(Box<Reordering<'a>>),
    /// With the work at which it is given up.
    Kick(Routine<'a, News>, u64),
}

pub(super) struct Lns<'a> {
    board: &'a Board,
    replanner: Box<dyn Replanner + 'a>,
    kick: Option<Kick<'a>>,
    unaffordable: Unaffordable<'a>,
    chooser: Chooser,
    rng: Rng,
    /// What the replanner minimises.
    objective: Objective,
    share: u32,
    guide: Option<Guide>,
    guide_squares: usize,
    /// `None` if it does not reorder, and the work of that so far.
    steps: Option<Steps<'a>>,
    reordering_work: u64,
    job: Option<Job<'a>>,
    descent: Option<Descent>,
    population: Population,
    /// The best rank that it knows of.
    record: (u64, u64),
    /// Whether the incumbent is better than any solution offered.
    has_news: bool,
    /// The gap's version when its routes were last merged.
    merged: usize,
    /// All the lane's work: the clock that the fields below are readings of.
    work: u64,
    /// `work` when the best solution last changed.
    work_at_gain: u64,
    /// When it last offered a solution, and the work of that; and when it may next look for detours.
    last_offer: (u64, u64),
    next_survey: u64,
}

impl<'a> Lns<'a> {
    pub(super) fn new(
        board: &'a Board,
        replanner: Box<dyn Replanner + 'a>,
        kick: Option<Kick<'a>>,
        unaffordable: Unaffordable<'a>,
        mut rng: Rng,
        (objective, share): (Objective, u32),
    ) -> Self {
        let reorders = objective.counts_moves() && board.square_count() <= steps::MAX_SQUARES;
        Self {
            board,
            steps: reorders.then(|| Steps::new(board)),
            reordering_work: 0,
            replanner,
            kick,
            unaffordable,
            chooser: Chooser::new(rng.fork()),
            rng,
            objective,
            share,
            guide: None,
            guide_squares: GUIDE_SQUARES,
            job: None,
            descent: None,
            population: Population::new(objective),
            record: (u64::MAX, 0),
            has_news: false,
            merged: 0,
            work: 0,
            work_at_gain: 0,
            last_offer: (0, 0),
            next_survey: 0,
        }
    }

    /// Whether it only tidies walks that were not asked for, which is not worth leaving the best solution for.
    fn only_tidies(&self, gap: &Gap) -> bool {
        self.objective.counts_moves() && !gap.objective.counts_moves()
    }

    fn is_due(&self, spacing: u64) -> bool {
        self.work >= self.last_offer.0 + (1 + spacing) * self.last_offer.1
    }

    /// Offers the best of a descent.
    fn publish(&mut self, descent: &mut Descent, gap: &Gap, meter: &mut Meter) {
        let (spent, version) = (meter.spent(), gap.version());
        descent.record(self.objective, gap, meter);
        gap.offer_route(&descent.best, meter);
        if self.population.rank(&descent.best) < self.record {
            (self.record, self.work_at_gain) = (self.population.rank(&descent.best), self.work);
        }
        // Its own offer holds nothing new to merge.
        self.merged += gap.version() - version;
        (self.has_news, self.last_offer) = (false, (self.work, meter.spent() - spent));
    }

    fn descend(&self, seed: Seed, from: &Route, gap: &Gap) -> Descent {
        let anneals = self.objective.counts_moves() && !self.only_tidies(gap);
        let per_push = gap.pace.after(tuning::cooling_work());
        let cooling = if anneals {
            (per_push * from.pushes.len() as u64).max(self.work / tuning::cooling_growth())
        } else {
            0
        };
        Descent::new(
            seed,
            Plan::of_solution(gap.board, from.pushes.clone()),
            self.population.rank(from),
            self.work,
            cooling,
        )
    }

    /// A solution that other lanes have found since the last time, if it is worth leaving the descent for.
    fn catch_up(&mut self, gap: &Gap, meter: &mut Meter) -> Option<Seed> {
        if std::mem::replace(&mut self.merged, gap.version()) != gap.version()
            && let Some(better) = merged(&gap.routes(), gap.objective, gap, meter)
        {
            gap.offer_route(&better, meter);
        }
        let best = gap.best().expect("the lane rests until there is a solution");
        if self.population.rank(&best) < self.record {
            (self.record, self.work_at_gain, self.has_news) = (self.population.rank(&best), self.work, false);
            return Some(self.population.start_from(best, gap));
        }
        let far_fewer = best.pushes.len() as u64 * (100 - tuning::switching_percent()) / 100;
        let original = self
            .population
            .original(gap, far_fewer)
            .filter(|_| self.descent.as_ref().is_some_and(|it| it.incumbent.len() as u64 > far_fewer))?;
        Some(self.population.start_from(original, gap))
    }

    /// Ends the descent if it is time for another. Gives the kick that the next one starts with, if any.
    fn renew_descent(&mut self, gap: &Gap, meter: &mut Meter) -> Option<Job<'a>> {
        let (found, counts_walks) = (self.catch_up(gap, meter), self.objective.counts_moves());
        let stall = gap
            .pace
            .after(if counts_walks { tuning::walk_stall() } else { tuning::stall() })
            .max(LEAST_STALL);
        let is_over = |it: &Descent| it.is_over(stall * it.incumbent.len() as u64, self.work);
        if found.is_none() && (self.only_tidies(gap) || !self.descent.as_ref().is_some_and(is_over)) {
            return None;
        }
        let last = self.descent.take().map(|mut descent| {
            self.publish(&mut descent, gap, meter);
            // It may share positions with the best of other lines.
            self.merged = 0;
            self.population.admit(&descent.seed, descent.best);
            descent.seed
        });
        let seed =
            found.unwrap_or_else(|| self.population.next(&last.expect("one is over"), gap, &mut self.rng));
        let (route, is_kicked) =
            (Arc::clone(&seed.route), seed.is_member && self.rng.below(100) < tuning::kick_percent());
        let descent = self.descend(seed, &route, gap);
        let kick = self
            .kick
            .as_ref()
            .filter(|_| is_kicked)
            .map(|kick| kick(descent.incumbent.clone(), self.rng.fork()));
        self.descent = Some(descent);
        kick.map(|kick| Job::Kick(kick, self.work + tuning::kick_work() * route.pushes.len() as u64))
    }

    fn begin_job(&mut self, gap: &Gap, meter: &mut Meter) -> Job<'a> {
        if let Some(kick) = self.renew_descent(gap, meter) {
            return kick;
        }
        let (board, spent) = (gap.board, meter.spent());
        let descent = self.descent.as_ref().expect("one was just begun");
        let incumbent = &descent.incumbent;
        if let Some(steps) = &mut self.steps
            && 100 * self.reordering_work < tuning::reordering_percent() * self.work
        {
            let most = (self.work / tuning::work_per_sweep()).clamp(1, tuning::most_sweeps()) as usize;
            let (sweeps, rng) = (self.rng.log_uniform(most / 8, most), self.rng.fork());
            meter.spend(CHOICE_WORK + work::SCAN_BOX * incumbent.len() as u64);
            return Job::Reorder(Box::new(Reordering::new(self.board, incumbent, steps, sweeps, rng)));
        }
        if self.work >= self.next_survey
            && !self.objective.counts_moves()
            && incumbent.len() * board.boxes.len() <= MAX_SURVEY
        {
            self.chooser.detours = self.replanner.detours(&incumbent.moves, meter);
            if self.rng.below(100) < tuning::steering_percent() {
                // A detour that the proof charges for is forced. Only the others can go.
                let unforced = (self.unaffordable)(gap);
                meter.spend(work::TABULATE_SQUARE * board.floor.len() as u64);
                if !unforced.is_empty() {
                    self.chooser.detours = unforced.into_iter().collect();
                }
            }
            self.next_survey = self.work + SURVEY_SPACING * (meter.spent() - spent);
        }
        let longest = (self.guide_squares / board.floor.len()).max(LEAST_WINDOW);
        let (task, mut settings) = self.chooser.choose(board, incumbent, longest);
        let (pushes, window) = (incumbent.len() as u64, task.present.len() as u64);
        settings.tolerance = self.tolerance();
        let (boxes, squares) = (board.boxes.len() as u64, board.square_count() as u64);
        meter.spend(
            CHOICE_WORK
                + work::SCAN_BOX * pushes
                + work::WEIGH_BOX * window
                + 2 * work::SORT_BOX * boxes
                + squares,
        );
        self.guide.get_or_insert_with(|| self.replanner.new_guide()).begin(&task);
        Job::Task(Box::new(task), settings, self.work)
    }

    /// How many moves the next job may add. None may while a gain is still to be offered.
    fn tolerance(&mut self) -> u32 {
        let warm = self.descent.as_ref().filter(|_| !self.has_news);
        tolerance(&mut self.rng, warm.map_or(0, |descent| descent.cooled(tuning::temperature(), self.work)))
    }

    /// Does a little of a job, and gives it back unless it is done.
    fn advance(&mut self, mut job: Job<'a>, gap: &Gap, meter: &mut Meter) -> Option<Job<'a>> {
        match &mut job {
            Job::Kick(routine, end) => {
                if let Some(News::Solution(pushes)) = routine.run(meter) {
                    let (route, seed) = (replayed(pushes, gap, meter), self.descent.take()?.seed);
                    self.descent = Some(self.descend(seed, &route, gap));
                    return None;
                } else if routine.has_ended() || self.work > *end {
                    return None;
                }
            }
            Job::Reorder(reordering) => {
                let (spent, steps) =
                    (meter.spent(), self.steps.as_mut().expect("a reordering has its steps"));
                let has_ended = reordering.run(steps, meter);
                self.reordering_work += meter.spent() - spent;
                if has_ended {
                    let (pushes, walks) = reordering.finish(self.tolerance());
                    let costs = [reordering.before, walks].map(|walks| self.objective.rank(0, walks.into()));
                    self.revise((reordering.window.clone(), Way::Forward, pushes), costs, gap, meter);
                    return None;
                }
            }
            Job::Task(task, settings, began) => {
                let guide = self.guide.as_mut().expect("a task has its guide");
                if !guide.is_complete() {
                    meter.spend(guide.extend(gap.board, task));
                    if guide.is_complete() {
                        self.replanner.begin(task, guide, *settings, meter);
                    }
                } else if self.replanner.resume(task, guide, meter) {
                    self.finish_task(task, *began, gap, meter);
                    return None;
                }
            }
        }
        Some(job)
    }

    fn finish_task(&mut self, task: &Task, began: u64, gap: &Gap, meter: &mut Meter) {
        let mut gain = 0;
        if let Some(Revision { moves, before, after, .. }) = self.replanner.revision(task) {
            gain = if after < before { (before.0 - after.0).max(1) } else { 0 };
            let costs = [before, after].map(|(first, second)| (first.into(), second.into()));
            self.revise((task.window.clone(), task.way, moves), costs, gap, meter);
        }
        self.chooser.learn(gain, self.work - began + 1);
    }

    /// Puts other moves in a window of the incumbent, which take its cost from `before` to `after`.
    fn revise(
        &mut self,
        (window, way, moves): (Range<usize>, Way, Vec<Push>),
        [before, after]: [(u64, u64); 2],
        gap: &Gap,
        meter: &mut Meter,
    ) {
        let mut descent = self.descent.take().expect("a job has its descent");
        let rank = descent.rank;
        if after > before && rank == descent.least && rank < self.population.rank(&descent.best) {
            descent.record(self.objective, gap, meter);
        }
        descent.incumbent = descent.incumbent.spliced(gap.board, window, way, moves);
        descent.rank = (rank.0 + after.0 - before.0, rank.1 + after.1 - before.1);
        if descent.rank < descent.least {
            (descent.least, descent.gained) = (descent.rank, self.work);
        }
        if descent.rank < self.record {
            (self.record, self.work_at_gain, self.has_news) = (descent.rank, self.work, true);
        }
        let may_win_tie =
            descent.rank == self.record && self.objective.counts_moves() && !gap.tie_breaks.is_empty();
        if may_win_tie || after > before && self.is_due(RECORD_SPACING) {
            self.publish(&mut descent, gap, meter);
        }
        self.descent = Some(descent);
    }
}

impl Lane for Lns<'_> {
    fn name(&self) -> &'static str {
        super::NAMES[usize::from(self.objective.counts_moves())]
    }

    fn memory(&self) -> usize {
        let job = match &self.job {
            Some(Job::Kick(routine, _)) => routine.memory(),
            Some(Job::Reorder(reordering)) => reordering.memory(),
            _ => 0,
        };
        let incumbent = self.descent.as_ref().map_or(0, |descent| descent.incumbent.memory());
        self.replanner.memory()
            + self.guide.as_ref().map_or(0, Guide::memory)
            + self.population.memory()
            + self.steps.as_ref().map_or(0, Steps::memory)
            + job
            + incumbent
    }

    fn shed(&mut self) -> bool {
        (self.job, self.guide, self.kick, self.steps) = (None, None, None, None);
        self.replanner.release();
        self.guide_squares /= 8;
        self.guide_squares > 0
    }

    fn share(&self, gap: &Gap) -> u32 {
        let Some(best) = gap.best() else { return 0 };
        let is_proved = self.objective == Objective::Pushes && gap.lower() >= best.solution.pushes();
        let patience =
            gap.pace.after(tuning::shortening_patience()).max(LEAST_PATIENCE) * best.solution.pushes();
        let is_stuck = self.work - self.work_at_gain > patience && self.record <= self.population.rank(&best);
        if is_proved || is_stuck && !self.has_news { 0 } else { self.share }
    }
}

impl Finder for Lns<'_> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        while !meter.slice_over() {
            let spent = meter.spent();
            if self.has_news
                && self.is_due(OFFER_SPACING)
                && let Some(mut descent) = self.descent.take()
            {
                self.publish(&mut descent, gap, meter);
                self.descent = Some(descent);
            }
            let job = self.job.take().unwrap_or_else(|| self.begin_job(gap, meter));
            self.job = self.advance(job, gap, meter);
            self.work += meter.spent() - spent;
        }
        true
    }
}
