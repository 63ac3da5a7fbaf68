//! Box-by-box insertion: keeps a plan for some of the boxes, and adds the others one at a time, repairing the plan as it
//! goes. It is ruin and recreate (Schrimpf and others, 2000) with ejection, as in vehicle routing. Where a search
//! through positions must foresee where each box should wait, this finds out by trying. See docs/insertion.md.
//!
//! `pairing` gives the order, `carry` inserts one box, `pricing` steers it, and `blame` names the boxes in its way.

mod blame;
mod carry;
mod pairing;
mod pricing;
#[cfg(test)]
mod tests;
mod workshop;

use std::collections::HashSet;

use super::neighbourhood::{Relatedness, neighbourhood};
use super::{Plan, RELATEDNESS, Replanner};
use crate::board::{Board, Distances, FAR, Push, Square, Way};
use crate::search::{Rng, Routine, work};
use crate::tuning;
use carry::{Carried, LONE_NODES, LONE_SLACK};
use pairing::Pair;
use workshop::Workshop;

/// Past this many boxes times floor squares, one insertion takes too long and too much memory.
const MAX_BOXES_TIMES_FLOOR: usize = 400_000;

/// What a builder tells its lane.
pub(crate) enum News {
    /// Moves with every box on the board, from the start or the solved board, as far as the last box could be carried.
    Line(Way, Vec<Push>),
    Solution(Vec<Push>),
}

struct Builder<'a> {
    shop: Workshop<'a, News>,
    /// Forward.
    distances: &'a Distances,
    /// The boxes that are not in the plan, the next last; and the goals that are in no pair.
    pool: Vec<Pair>,
    spare_goals: Vec<Square>,
}

pub(crate) fn suits(board: &Board) -> bool {
    board.exits.is_empty() && board.boxes.len() * board.floor.len() <= MAX_BOXES_TIMES_FLOOR
}

/// Builds a solution from nothing. `distances` are the forward ones.
pub(crate) fn build<'a>(
    board: &'a Board,
    distances: &'a Distances,
    replanner: Box<dyn Replanner + 'a>,
    rng: Rng,
) -> Routine<'a, News> {
    Routine::new(move |clock| async move {
        let mut shop = Workshop::new(board, replanner, rng, clock);
        let pool = shop.clock.metered(|meter| pairing::pairs(board, distances, &mut shop.rng, meter));
        let Some(pool) = pool else { return };
        let taken: Vec<Square> = pool.iter().map(|&[_, goal]| goal).collect();
        Builder::new(shop, distances, pool, &taken).complete().await;
    })
}

/// Takes a few boxes that belong together out of a solution, and inserts them again: a larger step than any window's.
pub(crate) fn rebuild<'a>(
    board: &'a Board,
    distances: &'a Distances,
    replanner: Box<dyn Replanner + 'a>,
    solution: Plan,
    mut rng: Rng,
) -> Routine<'a, News> {
    Routine::new(move |clock| async move {
        let (time, relatedness) = (rng.below(solution.len()), RELATEDNESS[rng.below(RELATEDNESS.len())]);
        let mut boxes =
            neighbourhood(board, &solution, 0..solution.len(), time, relatedness, &HashSet::new(), &mut rng);
        boxes.truncate(rng.log_uniform(2, (boxes.len() * tuning::kick_boxes_percent() / 100).max(2)));
        let taken = solution.boxes_at(board, solution.len());
        let shop = Workshop { plan: solution, ..Workshop::new(board, replanner, rng, clock) };
        let mut builder = Builder::new(shop, distances, Vec::new(), &taken);
        builder.eject(boxes);
        builder.shop.rng.shuffle(&mut builder.pool);
        builder.shorten().await;
        builder.complete().await;
    })
}

impl<'a> Builder<'a> {
    fn new(
        shop: Workshop<'a, News>,
        distances: &'a Distances,
        pool: Vec<Pair>,
        taken_goals: &[Square],
    ) -> Self {
        let spare_goals =
            shop.board.goals.iter().copied().filter(|goal| !taken_goals.contains(goal)).collect();
        Self { shop, distances, pool, spare_goals }
    }

    async fn complete(mut self) {
        while let Some(pair) = self.pool.pop() {
            self.insert(pair).await;
        }
        self.shop.plan.turn(self.shop.board, Way::Forward);
        self.shop.clock.send(News::Solution(std::mem::take(&mut self.shop.plan.moves))).await;
    }

    /// Whether a lone box can go from a start to a goal.
    fn is_possible(&self, [start, goal]: Pair) -> bool {
        let board = self.shop.board;
        let (row, column) =
            (board.sides.slot(start, board.player), board.goals.iter().position(|&it| it == goal));
        self.distances
            .table()
            .zip(column)
            .is_some_and(|(table, column)| table[row * board.goals.len() + column] < FAR)
    }

    async fn insert(&mut self, mut pair: Pair) {
        let shop = &mut self.shop;
        let way = if shop.rng.below(100) < tuning::backward_percent() { Way::Backward } else { Way::Forward };
        shop.plan.turn(shop.board, way);
        let (near, far) = (way as usize, way.reversed() as usize);
        // It may end where a waiting box was to, if that box can end where it was to.
        let swapped = |mut other: Pair| {
            other[far] = pair[far];
            other
        };
        let mut others: Vec<Square> = self
            .pool
            .iter()
            .filter(|&&other| self.is_possible(swapped(other)))
            .map(|other| other[far])
            .collect();
        others.extend(self.spare_goals.iter().filter(|_| way == Way::Forward));
        self.shop.clock.spend(work::WEIGH_BOX * self.pool.len() as u64);

        let repairs = self.shop.repairs;
        match self.shop.insert(pair[near], pair[far], &others).await {
            Carried::To(end) => {
                let ends = self.pool.iter_mut().map(|other| &mut other[far]);
                let ends = ends.chain(self.spare_goals.iter_mut().filter(|_| way == Way::Forward));
                ends.filter(|other| **other == end).for_each(|other| *other = pair[far]);
                if self.shop.repairs > repairs && !self.pool.is_empty() {
                    self.shorten().await;
                }
            }
            Carried::Dropped(origin, moves) => {
                if self.pool.is_empty() && self.spare_goals.is_empty() && !moves.is_empty() {
                    self.shop.clock.send(News::Line(way, moves)).await;
                }
                pair[near] = origin;
                self.shorten().await;
                (0..2).for_each(|end| self.shop.failures[end][pair[end]] += 1);
                if self.shop.drops.is_multiple_of(tuning::failures_per_force()) {
                    self.force(pair).await;
                } else {
                    self.pool.insert(self.shop.rng.below(self.pool.len() + 1), pair);
                }
            }
        }
    }

    /// Puts a box in by taking out those that it troubles.
    async fn force(&mut self, pair: Pair) {
        if self.shop.rng.flip() {
            self.shop.plan.turn(self.shop.board, self.shop.plan.way.reversed());
        }
        let way = self.shop.plan.way;
        self.shop.plan.origins.push(pair[way as usize]);
        loop {
            let shop = &mut self.shop;
            let mut task = shop.task(0..shop.plan.len(), &[shop.plan.origins.len() as u32 - 1], way);
            task.targets[0] = pair[way.reversed() as usize];
            let blamed = match shop.search(&task, LONE_SLACK, LONE_NODES).await {
                Ok(revision) => {
                    shop.accept(&task, revision);
                    return;
                }
                Err(stall) => shop.blame(&task, stall).await,
            };
            if blamed.is_empty() {
                shop.plan.origins.pop();
                return self.pool.insert(0, pair);
            }
            self.eject(blamed);
        }
    }

    /// Takes boxes out of the plan. They are the next to be inserted.
    fn eject(&mut self, mut numbers: Vec<u32>) {
        let plan = &mut self.shop.plan;
        let ends = plan.boxes_at(self.shop.board, plan.len());
        numbers.sort_unstable();
        for number in numbers.into_iter().rev() {
            let (first, last) = (plan.origins[number as usize], ends[number as usize]);
            self.pool.push(if plan.way == Way::Forward { [first, last] } else { [last, first] });
            plan.remove(number);
        }
    }

    /// Plans a few neighbouring boxes afresh in random windows, at no more pushes. A short plan has room for more boxes.
    async fn shorten(&mut self) {
        let (shop, no_detours) = (&mut self.shop, HashSet::new());
        for _ in 0..tuning::shakes() {
            let length = shop.plan.len();
            if length == 0 {
                return;
            }
            let (time, radius) =
                (shop.rng.below(length), shop.rng.log_uniform(8, length.min(tuning::shake_radius())));
            let window = time.saturating_sub(radius)..length.min(time + radius);
            let mut lifted = neighbourhood(
                shop.board,
                &shop.plan,
                window.clone(),
                time,
                Relatedness::Track,
                &no_detours,
                &mut shop.rng,
            );
            shop.clock.spend(work::WEIGH_BOX * window.len() as u64 + work::SORT_BOX * lifted.len() as u64);
            lifted.retain(|number| shop.plan.movers[window.clone()].contains(number));
            lifted.truncate(2 + shop.rng.below(tuning::repair_boxes() - 1));
            let way = if shop.rng.flip() { Way::Forward } else { Way::Backward };
            let task = shop.task(window, &lifted, way);
            if let Ok(revision) = shop.search(&task, 0, tuning::shake_nodes()).await {
                shop.accept(&task, revision);
            }
        }
    }
}
