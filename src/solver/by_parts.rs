//! The lane that solves the independent parts of a level one after another, each as a level of its own.

use super::options::BYTES_PER_SQUARE;
use super::stepper::{Job, Start, Stepper};
use super::{Limit, Options};
use crate::board::{Bits, Board, Excerpt, Parts, Push, Way};
use crate::deadlock::Context;
use crate::search::{Finder, Gap, Lane, Meter, Objective, Pool, work};
use crate::tuning;

pub(super) const NAME: &str = "parts";

/// A part's search may hold the solve's part of the pool over this.
const MEMORY_DIVISOR: usize = 16;

pub(super) struct ByParts<'a, B: Bits> {
    context: &'a Context<'a, B>,
    pool: &'a Pool,
    start: Start,
    in_hand: Option<(usize, Stepper, Excerpt)>,
    parts: Option<Parts<'a>>,
    share: usize,
    pushes: Vec<Push>,
    /// The parts still to try in this round, last first.
    pass: Vec<usize>,
    budget: u64,
    /// Whether a part was solved in this round, and whether one ran out of work.
    gained: bool,
    hopeful: bool,
}

impl<'a, B: Bits> ByParts<'a, B> {
    pub(super) fn new(context: &'a Context<'a, B>, pool: &'a Pool, start: Start) -> Self {
        Self {
            context,
            pool,
            start,
            in_hand: None,
            parts: None,
            share: tuning::parts_share(),
            pushes: Vec::new(),
            pass: Vec::new(),
            budget: tuning::part_work(),
            gained: true,
            hopeful: false,
        }
    }

    /// Finds the parts. Returns whether there are several to solve.
    fn split(&mut self, meter: &mut Meter) -> bool {
        meter.spend(work::SCAN_SQUARE * self.context.board.square_count() as u64);
        let parts = self.parts.insert(Parts::new(self.context.game(Way::Forward)));
        let sizes: Vec<usize> = parts.unfinished().map(|(_, boxes)| boxes).collect();
        let (all, largest) = (sizes.iter().sum::<usize>(), sizes.iter().copied().max().unwrap_or(0));
        self.share = tuning::parts_share() * (all - largest) / all.max(1);
        self.share > 0
    }

    fn begin(&self, excerpt: &Excerpt, gap: &Gap) -> Option<Stepper> {
        let memory_limit = self.pool.equal_part() / MEMORY_DIVISOR;
        let board =
            Board::compile_within(&excerpt.level, &excerpt.exits, memory_limit / BYTES_PER_SQUARE).ok()?;
        let options = Options {
            minimize: Objective::None,
            work_limit: Some(self.budget),
            memory_limit,
            ..Options::default()
        };
        Some((self.start)(Job::within(gap, excerpt.level.clone(), board, Vec::new(), options)))
    }

    /// Goes on with the part in hand.
    fn solve(&mut self, meter: &mut Meter) {
        let (Some((part, solve, excerpt)), Some(parts)) = (&mut self.in_hand, &mut self.parts) else {
            return;
        };
        let Some(outcome) = solve.run(meter) else { return };
        self.hopeful |= outcome.limit == Some(Limit::Work);
        if let Some(solution) = outcome.solution {
            parts.finish(*part, excerpt, solution.directions(), &mut self.pushes);
            self.gained = true;
        }
        self.in_hand = None;
    }
}

impl<B: Bits> Lane for ByParts<'_, B> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn memory(&self) -> usize {
        let in_hand = self.in_hand.as_ref().map_or(0, |(_, solve, _)| solve.report().memory);
        in_hand + self.parts.as_ref().map_or(0, Parts::memory) + size_of_val(&self.pushes[..])
    }

    fn share(&self, gap: &Gap) -> u32 {
        if gap.upper().is_some() { 0 } else { self.share as u32 }
    }
}

impl<B: Bits> Finder for ByParts<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        if self.in_hand.is_some() {
            self.solve(meter);
            return true;
        }
        let Some(parts) = self.parts.take() else { return self.split(meter) };
        if self.pass.is_empty() {
            self.pass = parts.unfinished().map(|(part, _)| part).collect();
            if self.pass.is_empty() {
                gap.offer(std::mem::take(&mut self.pushes), meter);
            }
            if self.pass.is_empty() || !(self.gained || self.hopeful) {
                return false;
            }
            self.budget *= if self.gained { 1 } else { 2 };
            (self.gained, self.hopeful) = (false, false);
        }
        let part = self.pass.pop().expect("the pass has a part");
        meter.spend(2 * work::SCAN_SQUARE * gap.board.square_count() as u64);
        self.in_hand =
            parts.excerpt(part).and_then(|excerpt| Some((part, self.begin(&excerpt, gap)?, excerpt)));
        self.parts = Some(parts);
        true
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;
    use crate::level::Level;
    use crate::search::Pace;
    use crate::testing::random::{Random, turned};

    /// The pushes of the lane's solution. The gap replays it.
    fn solve_by_parts(level: &Level) -> Option<u64> {
        let (board, lower, mut never) = (Board::compile(level).ok()?, AtomicU64::new(0), || false);
        let gap = Gap::new(level, &board, Objective::None, Pace::Lazy, &lower);
        let context = Context::<crate::board::Wide>::new(&board);
        let pool = Pool::new(0, 1 << 30);
        let mut lane = ByParts::new(&context, &pool, super::super::many_boxes::start);
        while lane.run(&gap, &mut Meter::new(&mut never)) {}
        gap.upper()
    }

    #[test]
    fn a_part_ends_with_the_way_to_the_others_open() {
        let rows =
            ["#########", "#####   #", "#@$ .   #", "#####   #", "####### #", "#.  $   #", "#########"];
        let level: Level = rows.join("\n").parse().unwrap();
        // Two pushes would place the upper box, and shut the player in.
        (0..8).for_each(|symmetry| assert_eq!(solve_by_parts(&turned(&level, symmetry)), Some(6 + 3)));
    }

    #[test]
    fn a_long_row_of_rooms_is_solved() {
        let room = ["      ", "# ####", "#    #", "# $$ #", "# .. #", "######"];
        let rows = room.map(|row| row.repeat(60)).join("\n").replacen(' ', "@", 1);
        assert_eq!(solve_by_parts(&rows.parse().unwrap()), Some(120));
    }

    #[test]
    fn parts_of_random_levels_join_into_legal_solutions() {
        let mut random = Random(30);
        let solved = (0..1_500).filter_map(|index| solve_by_parts(&random.level(8, 2 + index % 4))).count();
        assert!(solved > 30, "{solved}");
    }
}
