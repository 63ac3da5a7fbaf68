//! Simulated annealing over the order of a window's pushes, with the moves of the travelling salesman problem: blocks of
//! pushes change places. Their number stays the same, so only the walks can gain.
//!
//! A push names a square and not a box, so two boxes that pass one square can swap the rest of their ways. Unlike a
//! column search it keeps no box to its order, and most tries take a few nanoseconds to refuse.

use std::ops::Range;

use super::choice::tolerance;
use super::steps::Steps;
use crate::board::{Board, Push, Square, Way, opposite};
use crate::replan::Plan;
use crate::search::{Meter, Rng};
use crate::tuning;

/// The tries at a push that the player walks to. One that follows on from the last gets a single try.
const TRIES_AFTER_WALK: usize = 8;
/// The temperature at the end.
const COLD: usize = 2;
/// The work of drawing a try, and for each push that one plays.
const TRY_WORK: u64 = 90;
const PLAY_WORK: u64 = 6;

pub(super) struct Reordering<'a> {
    board: &'a Board,
    pub(super) window: Range<usize>,
    /// The window's pushes, and the one after it if there is one, which keeps its place.
    pushes: Vec<Push>,
    /// The steps before each of those, and 0 for the end of the solution.
    walks: Vec<u32>,
    player: Square,
    /// The place at which the next tries start, and the squares that are free there.
    time: usize,
    is_free: Vec<bool>,
    /// What may stand for the pushes from `time` on.
    trial: Vec<Push>,
    trial_walks: Vec<u32>,
    /// The steps of all its walks: at first, now, and in the best order so far.
    pub(super) before: u32,
    steps: u32,
    best: (u32, Vec<Push>),
    /// The passes over the window that are left, and the temperature that each of them adds.
    sweeps: usize,
    heat: f32,
    rng: Rng,
}

impl<'a> Reordering<'a> {
    pub(super) fn new(board: &'a Board, plan: &Plan, steps: &mut Steps, sweeps: usize, mut rng: Rng) -> Self {
        let length = rng.log_uniform(tuning::least_reordered(), tuning::most_reordered()).min(plan.len());
        let start = rng.below(plan.len()).saturating_sub(length / 2).min(plan.len() - length);
        let mut is_free = vec![false; board.square_count()];
        board.floor.iter().for_each(|&square| is_free[square] = true);
        plan.boxes_at(board, start).into_iter().for_each(|square| is_free[square] = false);
        let temperature = rng.log_uniform(tuning::reordering_heat(), 3 * tuning::reordering_heat());
        let pushes = plan.moves[start..plan.len().min(start + length + 1)].to_vec();
        let mut it = Self {
            board,
            window: start..start + length,
            walks: Vec::new(),
            player: start.checked_sub(1).map_or(board.player, |last| plan.moves[last].from()),
            time: 0,
            is_free,
            trial: pushes.clone(),
            trial_walks: Vec::new(),
            before: 0,
            steps: 0,
            best: (0, pushes.clone()),
            pushes,
            sweeps,
            heat: temperature as f32 / sweeps as f32,
            rng,
        };
        it.before = it.walk(steps, u32::MAX / 2).expect("the plan is legal");
        (it.steps, it.best.0, it.walks) = (it.before, it.before, it.trial_walks.clone());
        it.walks.resize(length + 1, 0);
        it
    }

    /// Anneals until the slice is over. Returns whether it has ended.
    pub(super) fn run(&mut self, steps: &mut Steps, meter: &mut Meter) -> bool {
        while self.sweeps > 0 && !meter.slice_over() {
            let tries = if self.walks[self.time] > 0 { TRIES_AFTER_WALK } else { 1 };
            (0..tries).for_each(|_| _ = self.try_change(steps));
            meter.spend(TRY_WORK * tries as u64 + std::mem::take(&mut steps.work));
            toggle(self.board, &mut self.is_free, &self.pushes[self.time..=self.time]);
            self.time += 1;
            if self.time == self.window.len() {
                toggle(self.board, &mut self.is_free, &self.pushes[..self.time]);
                (self.time, self.sweeps) = (0, self.sweeps - 1);
            }
        }
        self.sweeps == 0
    }

    /// The window's pushes and the steps of their walks: the last order if it is at most `tolerance` steps worse than
    /// the first and nothing was better, and else the best.
    pub(super) fn finish(&self, tolerance: u32) -> (Vec<Push>, u32) {
        let drifts =
            self.steps == self.best.0 || self.best.0 == self.before && self.steps <= self.before + tolerance;
        let (steps, pushes) = if drifts { (self.steps, &self.pushes) } else { (self.best.0, &self.best.1) };
        (pushes[..self.window.len()].to_vec(), steps)
    }

    fn try_change(&mut self, steps: &mut Steps) -> Option<()> {
        let allowed = tolerance(&mut self.rng, COLD + (self.heat * self.sweeps as f32) as usize);
        self.trial.clear();
        let end = match self.rng.below(8) {
            0 => self.turn_corner()?,
            kind => {
                let cuts = if kind < 6 { self.neighbouring_blocks() } else { self.blocks_that_meet() }?;
                self.exchange(cuts, allowed, steps)?
            }
        };
        self.trial.extend(self.pushes.get(end));
        let old: u32 = self.walks[self.time..=end].iter().sum();
        let new = self.walk(steps, old + allowed)?;
        self.pushes[self.time..][..self.trial.len()].copy_from_slice(&self.trial);
        self.walks[self.time..][..self.trial.len()].copy_from_slice(&self.trial_walks);
        self.steps = self.steps + new - old;
        if self.steps < self.best.0 {
            self.best = (self.steps, self.pushes.clone());
        }
        Some(())
    }

    /// Whether the push at `time` moves on the box of the one before.
    fn goes_on(&self, time: usize) -> bool {
        time < self.window.len() && self.board.destination(self.pushes[time - 1]) == self.pushes[time].from()
    }

    /// Makes a trial of a box's two legs in the other order, and gives the time at which that ends.
    fn turn_corner(&mut self) -> Option<usize> {
        let leg = |start: usize| {
            let is_straight = |&time: &usize| {
                self.goes_on(time) && self.pushes[time].heading() == self.pushes[start].heading()
            };
            start + 1 + (start + 1..).take_while(is_straight).count()
        };
        let corner = Some(leg(self.time)).filter(|&corner| self.goes_on(corner))?;
        let end = leg(corner);
        let end = if self.rng.flip() { end } else { corner + 1 + self.rng.below(end - corner) };
        let mut from = self.pushes[self.time].from();
        for heading in (corner..end).chain(self.time..corner).map(|time| self.pushes[time].heading()) {
            (!self.board.bars(Way::Forward, from, heading))
                .then(|| self.trial.push(Push::new(from, heading)))?;
            from = self.board.next(from, heading);
        }
        Some(end)
    }

    /// The end of a block from `time` on. Most end where the player walks.
    fn cut(&mut self, mut time: usize) -> usize {
        let (kind, end) = (self.rng.below(8), self.window.len());
        let walks = match kind {
            0 => return end.min(time + 1 + self.rng.below(4)),
            1..5 => 1,
            _ => self.rng.log_uniform(1, 12),
        };
        for _ in 0..walks {
            time = (time + 1..end).find(|&next| self.walks[next] > 0).unwrap_or(end);
        }
        end.min(time + self.rng.below(18).saturating_sub(15))
    }

    /// Where the first block ends, and where the second starts and ends.
    fn neighbouring_blocks(&mut self) -> Option<[usize; 3]> {
        let middle = Some(self.cut(self.time)).filter(|&middle| middle < self.window.len())?;
        Some([middle, middle, self.cut(middle)])
    }

    /// The same for two blocks that bring their boxes to one square.
    fn blocks_that_meet(&mut self) -> Option<[usize; 3]> {
        let (first_end, skipped) = (self.cut(self.time), self.rng.below(7).saturating_sub(3));
        let square = |time: usize| self.board.destination(self.pushes[time]);
        let last =
            (first_end..self.window.len()).filter(|&it| square(it) == square(first_end - 1)).nth(skipped)?;
        let mut start = (first_end..=last).rfind(|&time| !self.goes_on(time))?;
        while self.rng.below(3) == 0 {
            start = (first_end..start).rfind(|&time| self.walks[time] > 0)?;
        }
        (start > first_end).then_some([first_end, start, last + 1])
    }

    /// Makes a trial with the two blocks exchanged, unless the new joints alone cost more than is `allowed`.
    fn exchange(
        &mut self,
        [first_end, start, end]: [usize; 3],
        allowed: u32,
        steps: &mut Steps,
    ) -> Option<usize> {
        let blocks = [start..end, first_end..start, self.time..first_end, end..end + 1];
        let (mut last, mut old, mut new) = (self.time, 0, 0);
        for block in blocks.iter().filter(|block| !block.is_empty() && block.start < self.pushes.len()) {
            old += self.walks[block.start];
            new += steps.least(self.player_at(last), self.launch(self.pushes[block.start]));
            last = block.end;
        }
        (new <= old + allowed).then(|| {
            blocks.into_iter().take(3).for_each(|block| self.trial.extend_from_slice(&self.pushes[block]));
            end
        })
    }

    fn player_at(&self, time: usize) -> Square {
        time.checked_sub(1).map_or(self.player, |last| self.pushes[last].from())
    }

    fn launch(&self, push: Push) -> Square {
        self.board.next(push.from(), opposite(push.heading()))
    }

    /// The steps of the trial's walks, if it is legal and they are at most `most`.
    fn walk(&mut self, steps: &mut Steps, most: u32) -> Option<u32> {
        // 1. Play the pushes, with the walks as on the empty board. Most trials end here.
        let (mut player, mut least, mut played) = (self.player_at(self.time), 0, 0);
        for &push in &self.trial {
            let [launch, to] = [self.launch(push), self.board.destination(push)];
            if self.is_free[push.from()] || !self.is_free[launch] || !self.is_free[to] {
                break;
            }
            self.is_free.swap(push.from(), to);
            (player, least, played) = (push.from(), least + steps.least(player, launch), played + 1);
        }
        toggle(self.board, &mut self.is_free, &self.trial[..played]);
        steps.work += PLAY_WORK * (played + self.trial.len()) as u64;
        let mut slack = most.checked_sub(least).filter(|_| played == self.trial.len())?;

        // 2. Play them again, and take each walk's detour from the slack.
        player = self.player_at(self.time);
        self.trial_walks.clear();
        for &push in &self.trial {
            let (launch, least) = (self.launch(push), steps.least(player, self.launch(push)));
            let Some(walk) = steps.among(&self.is_free, player, launch, least + slack) else { break };
            self.is_free.swap(push.from(), self.board.destination(push));
            self.trial_walks.push(walk);
            (player, slack) = (push.from(), slack + least - walk);
        }
        toggle(self.board, &mut self.is_free, &self.trial[..self.trial_walks.len()]);
        steps.work += 2 * PLAY_WORK * self.trial_walks.len() as u64;
        (self.trial_walks.len() == self.trial.len()).then_some(most - slack)
    }

    pub(super) fn memory(&self) -> usize {
        self.is_free.len() + 5 * size_of_val(&self.pushes[..])
    }
}

/// Plays legal pushes, or takes them back.
fn toggle(board: &Board, is_free: &mut [bool], pushes: &[Push]) {
    for &push in pushes {
        is_free[push.from()] ^= true;
        is_free[board.destination(push)] ^= true;
    }
}
