//! The lane that bridges near misses. When a finder stalls some boxes short of a position that was reached from the
//! other end, the gap is solved as a level of its own, above all by packing plans.

use super::stepper::{Job, Start, Stepper};
use super::{Lanes, Options};
use crate::board::{Bits, Board, Push, Square};
use crate::deadlock::Context;
use crate::find::{Meeting, NearMiss};
use crate::level::{Level, Solution};
use crate::search::{Finder, Gap, Lane, Meter, Objective, Pool, Selection, work};
use crate::tuning;

pub(super) const NAME: &str = "bridge";

/// Its work is too little to share among all. A* is quick to see that one side is dead.
const LANES: [&str; 8] = [
    "astar-forward",
    "focused-packer",
    "focused-packer-backward",
    "opener-forward",
    "opener-backward",
    "chaser-forward",
    "chaser-backward",
    "eager-chaser",
];

/// A bridge's search may hold the solve's part of the pool over this.
const MEMORY_DIVISOR: usize = 16;

pub(super) struct Bridge<'a, B> {
    context: &'a Context<'a, B>,
    meeting: &'a Meeting<B>,
    pool: &'a Pool,
    start: Start,
    in_hand: Option<(NearMiss, Stepper)>,
    work: u64,
}

impl<'a, B: Bits> Bridge<'a, B> {
    pub(super) fn new(
        context: &'a Context<'a, B>,
        meeting: &'a Meeting<B>,
        pool: &'a Pool,
        start: Start,
    ) -> Self {
        Self { context, meeting, pool, start, in_hand: None, work: 0 }
    }
}

/// The level that starts on one side of the gap, and ends with the boxes and the player on the other.
fn job(miss: &NearMiss, gap: &Gap, options: Options) -> Option<Job> {
    let (board, whole, [(boxes, _), (goals, exit)]) = (gap.board, gap.level, &miss.positions);
    let player = miss.pushes[0].last().map_or(board.player, |last| last.from());
    let cells = |squares: &[Square]| squares.iter().map(|&square| board.cell(square)).collect::<Vec<_>>();
    let mut floor = cells(&board.floor);
    floor.sort_unstable();
    let is_wall = |cell| floor.binary_search(&cell).is_err();
    let level =
        Level::new(whole.width(), whole.height(), is_wall, cells(boxes), cells(goals), board.cell(player))
            .ok()?;
    let board = Board::compile_within(&level, &cells(&[*exit]), options.max_squares()).ok()?;
    let options =
        Options { minimize: Objective::None, lanes: Lanes(Selection::Only(LANES.into())), ..options };
    // An exit that can never be reached is left off the board.
    (!board.exits.is_empty()).then(|| Job::within(gap, level, board, Vec::new(), options))
}

/// The whole solution, with a solution of the gap's level in the middle.
fn joined(miss: &NearMiss, board: &Board, bridge: &Solution) -> Vec<Push> {
    let steps = board.steps_of(&miss.pushes[0]).expect("a published path is legal");
    let mut pushes = board.pushes_of(steps.into_iter().chain(bridge.directions()));
    pushes.extend(&miss.pushes[1]);
    pushes
}

impl<B: Bits> Lane for Bridge<'_, B> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn memory(&self) -> usize {
        self.in_hand.as_ref().map_or(0, |(_, solve)| solve.report().memory)
    }

    fn shed(&mut self) -> bool {
        self.in_hand.take().is_some()
    }

    fn share(&self, gap: &Gap) -> u32 {
        let has_work = gap.upper().is_none() && (self.in_hand.is_some() || self.meeting.has_near_miss());
        if has_work { tuning::share(NAME, gap.board.floor.len() <= tuning::small_floor()) } else { 0 }
    }
}

impl<B: Bits> Finder for Bridge<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        let Some((miss, solve)) = &mut self.in_hand else {
            let Some(miss) = self.meeting.take_near_miss(self.context) else { return true };
            let (pushes, cells) =
                (miss.pushes[0].len() + miss.pushes[1].len(), gap.level.width() * gap.level.height());
            meter.spend(work::SHARED_PROBE * pushes as u64 + 2 * work::TABULATE_SQUARE * cells as u64);
            let work_limit = tuning::bridge_work()
                + tuning::bridge_box_work() * miss.astray
                + self.work / tuning::bridge_growth();
            // A second try at the same gap must not repeat the first.
            let options = Options {
                work_limit: Some(work_limit),
                memory_limit: self.pool.equal_part() / MEMORY_DIVISOR,
                seed: self.work,
                ..Options::default()
            };
            self.in_hand = job(&miss, gap, options).map(|job| (miss, (self.start)(job)));
            return true;
        };
        let before = meter.spent();
        let outcome = solve.run(meter);
        self.work += meter.spent() - before;
        if let Some(solution) = outcome.as_ref().and_then(|outcome| outcome.solution.as_ref()) {
            gap.offer(joined(miss, gap.board, solution), meter);
        }
        if outcome.is_some() {
            self.in_hand = None;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;
    use crate::search::Pace;
    use crate::solver::many_boxes::start;
    use crate::testing::exhaustive;
    use crate::testing::random::Random;

    #[test]
    fn any_stretch_that_is_cut_from_a_solution_is_bridged() {
        let (mut random, mut bridged, mut never) = (Random(61), 0, || false);
        for index in 0..200 {
            let level = random.crowded_level(6, 2 + index % 3);
            let (Ok(board), Some(best)) =
                (Board::compile(&level), exhaustive::best(&level, Objective::Pushes))
            else {
                continue;
            };
            let (pushes, lower) = (board.pushes_of(best.directions()), AtomicU64::new(0));
            let first = random.below(pushes.len());
            let last = first + 1 + random.below(pushes.len() - first);
            let after = |count: usize| {
                let mut boxes = board.boxes.clone();
                for &push in &pushes[..count] {
                    boxes
                        .iter_mut()
                        .filter(|at| **at == push.from())
                        .for_each(|at| *at = board.destination(push));
                }
                (boxes, pushes[..count].last().map_or(board.player, |push| push.from()))
            };
            let miss = NearMiss {
                pushes: [pushes[..first].to_vec(), pushes[last..].to_vec()],
                positions: [after(first), after(last)],
                astray: 0,
            };
            let gap = Gap::new(&level, &board, Objective::None, Pace::Lazy, &lower);
            let Some(job) = job(&miss, &gap, Options::default()) else { continue };
            let (mut solve, meter) = (start(job), &mut Meter::new(&mut never));
            let outcome = std::iter::repeat_with(|| solve.run(meter)).flatten().next().unwrap();
            gap.offer(joined(&miss, &board, &outcome.solution.unwrap()), meter);
            bridged += usize::from(gap.upper().is_some());
        }
        assert!(bridged > 100, "{bridged}");
    }
}
