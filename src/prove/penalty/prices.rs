//! Reduced costs, from the dual of the assignment problem: a solution's cost as a fixed part plus a toll on each push.
//!
//! A slot's *potential* is the least, over the goals, of its cost to a goal plus that goal's price. A push's *toll* is
//! its reduced cost: its cost plus the rise in potential, which is never negative. Along any solution the potentials
//! telescope, so its cost is at least [`Potential::base`] plus its tolls, whatever the prices are. Unlike the excess
//! over a matching, tolls add up over disjoint sets of boxes. Certificates write prices with the opposite sign.

use std::collections::VecDeque;

use crate::board::{Bits, Board, FAR, HEADINGS, Push, Slot, Way};
use crate::bound::{Matched, Matching};
use crate::deadlock::Context;
use crate::search::{Meter, work};

/// On boards with more squares, states cost too much for tolls to pay.
const MAX_SQUARES: usize = 1 << 13;

/// The pushes that a lone box can make on a way from the start to a goal, as a graph on slots.
pub(super) struct Graph {
    /// By way, for each slot: the moves from it, each with its push and where it leads.
    edges: [Vec<Vec<(Push, u32)>>; 2],
    /// Before any game has charged them.
    pub(super) costs: Costs,
}

/// What each push costs, less what earlier games have charged for it. In a bound on pushes it starts at 1.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Costs(Vec<[i32; 4]>);

/// What it costs to end on each target, goals forward and start squares backward, in the board's order.
pub(super) type Prices = Vec<i32>;

pub(super) struct Potential {
    by_slot: Vec<i32>,
    /// The cost of a solution that pays no toll.
    pub(super) base: i64,
}

impl Costs {
    /// No cost may be negative.
    pub(super) fn new(board: &Board, cost: impl Fn(Push) -> i32) -> Self {
        Self(
            (0..board.square_count())
                .map(|from| HEADINGS.map(|heading| cost(Push::new(from, heading))))
                .collect(),
        )
    }

    pub(super) fn less<'c>(&self, charges: impl Iterator<Item = &'c (Push, u32)>) -> Self {
        let mut costs = self.0.clone();
        charges.for_each(|&(push, charge)| costs[push.from()][push.heading()] -= charge as i32);
        Self(costs)
    }

    pub(super) fn of(&self, push: Push) -> i32 {
        self.0[push.from()][push.heading()]
    }
}

impl Graph {
    /// `None` if the board is too large.
    pub(super) fn new<B: Bits>(
        context: &Context<B>,
        cost: impl Fn(Push) -> i32,
        meter: &mut Meter,
    ) -> Option<Self> {
        let (board, game) = (context.board, context.game(Way::Forward));
        if board.square_count() > MAX_SQUARES || game.distances.table().is_none() {
            return None;
        }
        let mut edges = [(); 2].map(|()| vec![Vec::new(); board.sides.count()]);
        for push in board.floor.iter().flat_map(|&from| HEADINGS.map(|heading| Push::new(from, heading))) {
            let (before, after) = board.slots_of_push(push);
            if before != 0
                && !board.bars(Way::Forward, push.from(), push.heading())
                && game.distances.nearest(after) < FAR
            {
                edges[Way::Forward as usize][before].push((push, after as u32));
                edges[Way::Backward as usize][after].push((push, before as u32));
            }
        }
        meter.spend(4 * work::TABULATE_SQUARE * board.floor.len() as u64);
        Some(Self { edges, costs: Costs::new(board, cost) })
    }

    /// The least cost of getting to each slot from the seeds, by Bellman, Ford and Moore. A cost may be negative,
    /// but no cycle's is: charges never exceed tolls, and the tolls round a cycle come to its cost.
    fn spread(
        &self,
        costs: &Costs,
        way: Way,
        seeds: impl Iterator<Item = (Slot, i32)>,
        meter: &mut Meter,
    ) -> Vec<i32> {
        let edges = &self.edges[way as usize];
        let (mut least, mut is_queued, mut queue) =
            (vec![FAR; edges.len()], vec![false; edges.len()], VecDeque::new());
        let mut lower =
            |slot: Slot, cost: i32, least: &mut [i32], queue: &mut VecDeque<Slot>, is_queued: &mut [bool]| {
                if cost < least[slot] {
                    least[slot] = cost;
                    if !std::mem::replace(&mut is_queued[slot], true) {
                        queue.push_back(slot);
                    }
                }
                meter.spend(work::SCAN_SQUARE / 2);
            };
        seeds.for_each(|(slot, cost)| lower(slot, cost, &mut least, &mut queue, &mut is_queued));
        while let Some(slot) = queue.pop_front() {
            is_queued[slot] = false;
            for &(push, next) in &edges[slot] {
                lower(next as Slot, least[slot] + costs.of(push), &mut least, &mut queue, &mut is_queued);
            }
        }
        least
    }

    /// The dual values of the start's matching, by way: the prices that give the highest base.
    /// `None` if there is no matching.
    pub(super) fn best_prices(&self, board: &Board, costs: &Costs, meter: &mut Meter) -> Option<[Prices; 2]> {
        let row = |start: Slot| {
            let least = self.spread(costs, Way::Forward, [(start, 0)].into_iter(), meter);
            let to_goal =
                |&goal: &usize| board.sides.slots_of(goal).map(|slot| least[slot]).min().unwrap_or(FAR);
            board.goals.iter().map(to_goal).collect::<Vec<_>>()
        };
        let table: Vec<i32> = board.start_slots().flat_map(row).collect();
        let Matched { duals, work, .. } = Matching::of_table(board, &table)?;
        meter.spend(work);
        let of_box = |row: &[i32]| row.iter().zip(&duals).map(|(cost, dual)| cost - dual).min().unwrap_or(0);
        let for_starts = table.chunks(duals.len()).map(|row| -of_box(row)).collect();
        Some([duals.iter().map(|dual| -dual).collect(), for_starts])
    }

    /// The potential under which every slot has a way without toll to one of `way`'s targets.
    pub(super) fn potential(
        &self,
        board: &Board,
        costs: &Costs,
        way: Way,
        prices: &Prices,
        meter: &mut Meter,
    ) -> Potential {
        let on_goals = |values: &[i32]| -> Vec<(Slot, i32)> {
            (board.goals.iter().zip(values))
                .flat_map(|(&goal, &value)| board.sides.slots_of(goal).map(move |slot| (slot, value)))
                .collect()
        };
        let by_slot = match way {
            Way::Forward => self.spread(costs, Way::Backward, on_goals(prices).into_iter(), meter),
            Way::Backward => {
                let starts = board.start_slots().zip(prices.iter().copied());
                let least = self.spread(costs, Way::Forward, starts.clone(), meter);
                // The base counts each goal's cheapest side. Levelling the others leaves the rest to the tolls.
                let cheapest =
                    |&goal: &usize| board.sides.slots_of(goal).map(|slot| least[slot]).min().unwrap_or(FAR);
                let seeds = starts.chain(on_goals(&board.goals.iter().map(cheapest).collect::<Vec<_>>()));
                self.spread(costs, Way::Forward, seeds, meter)
                    .into_iter()
                    .map(|cost| if cost < FAR { -cost } else { FAR })
                    .collect()
            }
        };
        // The boxes end on different goals, so their last potentials come to at most those of the dearest goals.
        let dearest = |&goal: &usize| {
            board.sides.slots_of(goal).map(|slot| i64::from(by_slot[slot])).max().unwrap_or(0)
        };
        let mut ends: Vec<i64> = board.goals.iter().map(dearest).collect();
        ends.sort_unstable();
        let start: i64 = board.start_slots().map(|slot| i64::from(by_slot[slot])).sum();
        Potential { base: start - ends.iter().rev().take(board.boxes.len()).sum::<i64>(), by_slot }
    }

    pub(super) fn memory(&self) -> usize {
        2 * self.edges[0].len() * (size_of::<Vec<u32>>() + 4 * size_of::<(Push, u32)>())
    }
}

impl Potential {
    pub(super) fn of(&self, slot: Slot) -> i32 {
        self.by_slot[slot]
    }

    /// The prices that give the same potential, none of them higher than a way on to another target.
    pub(super) fn prices(&self, board: &Board, way: Way) -> Prices {
        match way {
            Way::Forward => board
                .goals
                .iter()
                .map(|&goal| board.sides.slots_of(goal).map(|slot| self.of(slot)).max().unwrap_or(0))
                .collect(),
            Way::Backward => board.start_slots().map(|slot| -self.of(slot)).collect(),
        }
    }

    /// The toll of a box that takes `pushes` from one live slot to another, while every push costs 1.
    pub(super) fn journey_toll(&self, from: Slot, to: Slot, pushes: u32) -> u32 {
        pushes.saturating_add_signed(self.of(to) - self.of(from))
    }

    /// The toll of a push, if a box can ever make it and live.
    pub(super) fn toll<B: Bits>(&self, context: &Context<B>, costs: &Costs, push: Push) -> Option<u32> {
        let (before, after) = context.board.slots_of_push(push);
        let is_live = !context.board.bars(Way::Forward, push.from(), push.heading())
            && self.of(before) < FAR
            && context.game(Way::Forward).distances.nearest(after) < FAR
            && before != 0;
        is_live.then(|| {
            u32::try_from(costs.of(push) + self.of(after) - self.of(before)).expect("no toll is negative")
        })
    }
}
