//! The minimum-cost matching heuristic (Junghanns and Schaeffer's Rolling Stone), by the incremental Hungarian method.
//!
//! It is the cheapest way to give each box its own target, by distances on the empty board. Every solution is such an
//! assignment, so it is admissible. A push changes one box's distances by at most one, so it is consistent.

use std::borrow::Cow;

use crate::board::{Bits, Board, Distances, FAR, Slot, Square};
use crate::cpu::accelerated;

const NONE: u32 = u32::MAX;
/// The row of a spare target's stand-in box, which is at no distance from any target.
const STAND_IN: u32 = u32::MAX - 1;
/// Prices drift as rows are repaired; past this they are reset, long before they could overflow.
const MAX_PRICE: i32 = FAR / 16;

/// The work for each box of a position, for each row that a path passes, and for each entry in it.
const BOX_WORK: u64 = 12;
const ROW_WORK: u64 = 10;
const ENTRY_WORK: u64 = 2;

/// A minimum-cost assignment that is repaired from one position to the next, a changed box at a time.
///
/// On a board too large for a table of distances, each box takes its nearest target instead.
pub(crate) struct Matching<'a> {
    board: &'a Board,
    /// Used only where there is no table.
    nearest: &'a [i32],
    table: Option<Cow<'a, [i32]>>,
    /// The slot assigned to each target.
    owner: Vec<u32>,
    /// The dual value of each target. An owner's distance minus price is least at its own target.
    price: Vec<i32>,
    /// The slots of the last position.
    slots: Vec<u32>,
    wanted: Vec<bool>,
    zeros: Vec<i32>,
    cost: Vec<i32>,
    came_from: Vec<u32>,
    settled: Vec<(u32, i32)>,
    work: u64,
}

/// What a [`Matching`] has worked out, without its borrows.
pub(crate) struct Assignment {
    owner: Vec<u32>,
    price: Vec<i32>,
}

/// A minimum-cost assignment of a board's boxes to its goals, both by their places in its lists.
pub(crate) struct Matched {
    pub(crate) cost: u32,
    /// By box.
    pub(crate) goals: Vec<usize>,
    /// By goal.
    pub(crate) duals: Vec<i32>,
    pub(crate) work: u64,
}

impl<'a> Matching<'a> {
    pub(crate) fn new(board: &'a Board, distances: &'a Distances) -> Self {
        let table = distances.table();
        Self::over(
            board,
            table.map(Cow::from),
            table.map_or(0, |_| distances.targets()),
            distances.all_nearest(),
        )
    }

    /// Over a table of its own, with a row for each slot.
    pub(super) fn with_table(board: &'a Board, table: Vec<i32>) -> Self {
        let targets = table.len() / board.sides.count();
        Self::over(board, Some(table.into()), targets, &[])
    }

    /// Solves a table with a row for each box and a column for each goal. `None` if there is no matching.
    pub(crate) fn of_table(board: &Board, table: &[i32]) -> Option<Matched> {
        let mut matching = Matching::over(board, Some(table.into()), board.goals.len(), &[]);
        matching.slots.extend(0..board.boxes.len() as u32);
        let (cost, mut goals) = (matching.repair(table)?, vec![0; board.boxes.len()]);
        let owners = matching.owner.iter().enumerate().filter(|&(_, &owner)| owner != STAND_IN);
        owners.for_each(|(goal, &owner)| goals[owner as usize] = goal);
        Some(Matched { cost, goals, duals: matching.price, work: matching.work })
    }

    fn over(board: &'a Board, table: Option<Cow<'a, [i32]>>, targets: usize, nearest: &'a [i32]) -> Self {
        Self {
            board,
            nearest,
            owner: vec![NONE; targets],
            price: vec![0; targets],
            slots: Vec::with_capacity(targets),
            wanted: vec![false; table.as_ref().map_or(0, |_| board.sides.count())],
            table,
            zeros: vec![0; targets],
            cost: vec![0; targets],
            came_from: vec![NONE; targets],
            settled: Vec::with_capacity(targets),
            work: 0,
        }
    }

    /// Goes on from an earlier matching over the same distances, if there was one.
    pub(crate) fn resumed(self, earlier: Option<Assignment>) -> Self {
        let Some(Assignment { owner, price }) = earlier else { return self };
        Self { owner, price, ..self }
    }

    pub(crate) fn into_assignment(self) -> Assignment {
        Assignment { owner: self.owner, price: self.price }
    }

    /// The bound for a position, or `None` if the boxes cannot all reach different targets.
    pub(crate) fn solve(&mut self, boxes: &impl Bits, player: Square) -> Option<u32> {
        self.slots.clear();
        self.slots.extend(boxes.squares().map(|square| self.board.sides.slot(square, player) as u32));
        self.work += BOX_WORK * self.slots.len() as u64;
        match self.table.take() {
            Some(table) => {
                let bound = self.repair(&table);
                self.table = Some(table);
                bound
            }
            None => self.slots.iter().try_fold(0u32, |sum, &slot| {
                let distance = self.nearest[slot as Slot];
                (distance < FAR).then(|| sum.saturating_add(distance as u32).min(i32::MAX as u32 / 2))
            }),
        }
    }

    /// A box's dual value: its least distance to a target less that target's price.
    #[inline]
    pub(crate) fn potential(&self, slot: Slot) -> i32 {
        match &self.table {
            Some(table) => {
                let row = &table[slot * self.price.len()..][..self.price.len()];
                row.iter().zip(&self.price).map(|(distance, price)| distance - price).fold(i32::MAX, i32::min)
            }
            None => self.nearest[slot],
        }
    }

    /// After [`Self::solve`], moving a box between these slots raises the bound by at least this change in its potential.
    #[inline]
    pub(crate) fn least_rise(&self, from: Slot, to: Slot) -> i32 {
        // Generated levels mostly have four boxes, and for so few a loop costs more than its body.
        let (Some(table), Ok(price)) = (&self.table, <&[i32; 4]>::try_from(&self.price[..])) else {
            return self.potential(to) - self.potential(from);
        };
        let least = |slot: Slot| {
            let row = &table.as_chunks::<4>().0[slot];
            (row[0] - price[0]).min(row[1] - price[1]).min(row[2] - price[2]).min(row[3] - price[3])
        };
        least(to) - least(from)
    }

    /// After [`Self::solve`], moving a box between these slots raises the bound by at most this.
    #[inline]
    pub(crate) fn most_rise(&self, from: Slot, to: Slot) -> i32 {
        let Some(table) = &self.table else {
            return self.nearest[to] - self.nearest[from];
        };
        let targets = self.owner.len();
        let target = self.owner.iter().position(|&owner| owner as Slot == from);
        target.map_or(FAR, |target| table[to * targets + target] - table[from * targets + target])
    }

    /// The work done since the last call.
    pub(crate) fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    fn repair(&mut self, table: &[i32]) -> Option<u32> {
        accelerated(
            #[inline(always)]
            || self.reassign(table),
        )
    }

    #[inline(always)]
    fn reassign(&mut self, table: &[i32]) -> Option<u32> {
        if self.price.iter().any(|&price| price < -MAX_PRICE) {
            self.price.fill(0);
            self.owner.fill(NONE);
        }
        // 1. Free the targets whose boxes have gone. The rest keep theirs, and the prices stay feasible.
        self.slots.iter().for_each(|&slot| self.wanted[slot as usize] = true);
        let mut missing_stand_ins = self.owner.len() - self.slots.len();
        for owner in &mut self.owner {
            if *owner == STAND_IN && missing_stand_ins > 0 {
                missing_stand_ins -= 1;
            } else if *owner >= STAND_IN || !std::mem::take(&mut self.wanted[*owner as usize]) {
                *owner = NONE;
            }
        }
        // 2. Give each new box a target, and then each spare target a stand-in, which keeps the problem square.
        let mut possible = true;
        for index in 0..self.slots.len() {
            let slot = self.slots[index];
            if std::mem::take(&mut self.wanted[slot as usize]) {
                possible = possible && self.augment(table, slot);
            }
        }
        if !(possible && (0..missing_stand_ins).all(|_| self.augment(table, STAND_IN))) {
            return None;
        }
        let targets = self.owner.len();
        let assigned = self.owner.iter().enumerate().filter(|&(_, &owner)| owner != STAND_IN);
        Some(assigned.map(|(target, &owner)| table[owner as usize * targets + target]).sum::<i32>() as u32)
    }

    /// Assigns one more row along a shortest augmenting path, by Dijkstra's search over reduced costs.
    /// Changes nothing if there is none.
    #[inline(always)]
    fn augment(&mut self, table: &[i32], slot: u32) -> bool {
        const SETTLED: i32 = i32::MIN;
        let targets = self.owner.len();
        let (cost, came_from) = (&mut self.cost[..targets], &mut self.came_from[..targets]);
        let (owner, price) = (&mut self.owner[..targets], &mut self.price[..targets]);
        let row_of = |slot: u32| match slot {
            STAND_IN => &self.zeros[..targets],
            _ => &table[slot as usize * targets..][..targets],
        };
        cost.fill(i32::MAX / 4);
        self.settled.clear();
        let (mut row, mut via, mut offset) = (row_of(slot), NONE, 0);
        let (mut target, length) = loop {
            self.work += ROW_WORK + ENTRY_WORK * targets as u64;
            // Twice the cost, and one more if the target is taken: among equals a free target ends the path.
            let mut least = i32::MAX;
            for target in 0..targets {
                let through = offset + row[target] - price[target];
                let better = through < cost[target];
                came_from[target] = if better { via } else { came_from[target] };
                cost[target] = if better { through } else { cost[target] };
                let key = cost[target].wrapping_mul(2) | i32::from(owner[target] != NONE);
                least = least.min(if cost[target] == SETTLED { i32::MAX } else { key });
            }
            let (length, taken) = (least >> 1, least & 1 == 1);
            if length > FAR / 2 {
                return false;
            }
            let is_least = |&target: &usize| cost[target] == length && (owner[target] != NONE) == taken;
            let target = (0..targets).find(is_least).expect("some target has the least cost");
            if !taken {
                break (target, length);
            }
            self.settled.push((target as u32, length));
            cost[target] = SETTLED;
            (row, via) = (row_of(owner[target]), target as u32);
            offset = length - (row[target] - price[target]);
        };
        self.settled.iter().for_each(|&(target, cost)| price[target as usize] -= length - cost);
        while came_from[target] != NONE {
            owner[target] = owner[came_from[target] as usize];
            target = came_from[target] as usize;
        }
        owner[target] = slot;
        true
    }
}
