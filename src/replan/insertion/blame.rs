//! Which kept boxes to lift, or to take out, after a search has failed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pricing::{Trespass, Trouble};
use super::workshop::Workshop;
use crate::board::{HEADINGS, Square, WALL, Way};
use crate::replan::guide::NEVER;
use crate::replan::replanner::Stall;
use crate::replan::task::Task;
use crate::search::work;

/// The farthest run, either side of a stall, whose box may be blamed.
const NEARBY_RUNS: usize = 6;
/// A distance is multiplied by up to this many sixteenths when the nearest box is chosen.
const MOST_BLUR: usize = 72;

impl<M> Workshop<'_, M> {
    /// The numbers of a few kept boxes, in a random order. The guide must still be the task's.
    pub(super) async fn blame(&mut self, task: &Task, stall: Option<Stall>) -> Vec<u32> {
        let mut blamed = match stall {
            Some(stall) => self.round_stall(task, &stall),
            None => self.in_the_way(task).await,
        };
        blamed.sort_unstable();
        blamed.dedup();
        self.rng.shuffle(&mut blamed);
        blamed
    }

    /// Boxes near where the search got stuck, in time or in place.
    fn round_stall(&mut self, task: &Task, stall: &Stall) -> Vec<u32> {
        let kept = task.kept_at(stall.stage);
        let mut astray = stall.lifted.clone();
        astray.retain(|square| !task.targets.contains(square) && !task.other_endings.contains(square));
        let astray = if astray.is_empty() { &stall.lifted } else { &astray };
        let (count, mut blamed) = (1 + self.rng.below(3), Vec::new());
        for _ in 0..count {
            let nearby = (stall.stage + self.rng.below(2 * NEARBY_RUNS + 1)).saturating_sub(NEARBY_RUNS);
            blamed.extend(match self.rng.below(4) {
                0 if stall.stage < task.runs.len() => Some(task.runs[stall.stage].mover),
                0 | 1 if !task.runs.is_empty() => Some(task.runs[nearby.min(task.runs.len() - 1)].mover),
                2 => {
                    let square = astray[self.rng.below(astray.len())];
                    self.near(&kept, square)
                }
                _ => self.near(&kept, stall.player),
            });
        }
        blamed
    }

    fn near(&mut self, kept: &[(u32, Square)], square: Square) -> Option<u32> {
        self.clock.spend(work::WEIGH_BOX * kept.len() as u64);
        let blurred = |&&(_, other): &&(u32, Square)| {
            (2 * self.board.manhattan(other, square) + 1) * self.rng.log_uniform(16, MOST_BLUR)
        };
        kept.iter().min_by_key(blurred).map(|&(number, _)| number)
    }

    /// The boxes that a lifted box with no way to any target would trouble on its cheapest way to its own.
    async fn in_the_way(&mut self, task: &Task) -> Vec<u32> {
        let has_no_way = |&index: &usize| {
            let square = task.lifted[index];
            let players = HEADINGS
                .map(|side| if task.starts_anywhere { self.board.next(square, side) } else { task.player });
            players
                .into_iter()
                .all(|player| self.guide.row(0, square, player).iter().all(|&pushes| pushes == NEVER))
        };
        let (sources, targets): (Vec<_>, Vec<_>) = match (1..task.lifted.len()).rfind(has_no_way) {
            Some(index) => (vec![task.lifted[index]], vec![task.targets[index]]),
            None => (task.sources().collect(), task.endings().collect()),
        };
        self.price(task, &sources, false).await;
        let ending = self.blaming.ending(self.board, task, &self.guide, &targets);
        let troubles: Vec<Trouble> =
            ending.into_iter().flat_map(|label| self.blaming.troubles(label)).collect();
        let mut blamed = Vec::new();
        troubles.into_iter().for_each(|trouble| self.troubled(task, trouble, &mut blamed));
        if blamed.is_empty() {
            let (stage, square) =
                if self.rng.flip() { (0, sources[0]) } else { (task.runs.len(), targets[0]) };
            blamed.extend(self.near(&task.kept_at(stage), square));
        }
        blamed
    }

    fn troubled(&mut self, task: &Task, Trouble { stage, at, trespass, .. }: Trouble, blamed: &mut Vec<u32>) {
        let (board, stage, square) = (self.board, stage as usize, self.guide.squares[at as usize]);
        let (kept, layout) = (task.kept_at(stage), self.guide.layout(stage));
        self.clock.spend(work::SCAN_BOX * (stage + kept.len()) as u64);
        let is_open = |square: Square| layout.is_open(self.guide.number[square]);
        match trespass {
            Trespass::Stay(side) => {
                let (run, before) = (task.runs[stage], blamed.len());
                if self.rng.flip() {
                    self.crossed(&kept, [board.next(square, side), run.launch], square, blamed);
                }
                blamed.extend((blamed.len() == before).then_some(run.mover));
            }
            Trespass::Step(side) => {
                let (player, to) = (board.next(square, side), board.next(square, task.way.side(side)));
                let needed = [player, to, if task.way == Way::Forward { to } else { board.next(to, side) }];
                blamed.extend(
                    kept.iter().filter(|(_, square)| needed.contains(square)).map(|&(number, _)| number),
                );
                if !is_open(player) {
                    self.crossed(&kept, [task.exit(stage), player], square, blamed);
                }
            }
            Trespass::Walk(from, to) => {
                let ends = [from, to].map(|at| self.guide.squares[at as usize]);
                if ends.into_iter().all(is_open) {
                    self.crossed(&kept, ends, square, blamed);
                }
            }
        }
    }

    /// Adds the kept boxes on the cheapest walk between two squares that avoids `barred`, by Dijkstra's search.
    fn crossed(
        &mut self,
        kept: &[(u32, Square)],
        [from, to]: [Square; 2],
        barred: Square,
        blamed: &mut Vec<u32>,
    ) {
        let board = self.board;
        let mut prices = vec![0; board.square_count()];
        kept.iter()
            .for_each(|&(number, square)| prices[square] = self.blaming.prices.of_box[number as usize]);
        let mut came_from = vec![None; board.square_count()];
        (came_from[WALL], came_from[barred], came_from[from]) = (Some(WALL), Some(WALL), Some(WALL));
        let mut queue = BinaryHeap::from([Reverse((0, from))]);
        // A square costs the same from any neighbour, so the first to reach it is the best.
        while let Some(Reverse((cost, square))) = queue.pop().filter(|_| came_from[to].is_none()) {
            self.clock.spend(work::POP);
            for next in HEADINGS.map(|heading| board.next(square, heading)) {
                if came_from[next].is_none() {
                    came_from[next] = Some(square);
                    queue.push(Reverse((cost + prices[next], next)));
                }
            }
        }
        let walk =
            std::iter::successors(Some(to), |&square| came_from[square].filter(|&before| before != WALL));
        for square in walk.filter(|&square| prices[square] > 0) {
            blamed.extend(kept.iter().find(|&&(_, other)| other == square).map(|&(number, _)| number));
        }
    }
}
