//! Random positions of a table, with their costs.

use std::ops::RangeInclusive;

use super::floor::Square;
use super::table::RowId;
use super::{CostToGo, FIRST};
use crate::level::Cell;

/// A position that [`CostToGo::sample`] drew.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sample {
    /// Where the player stands.
    pub player: Cell,
    /// Where the boxes are, in reading order.
    pub boxes: Vec<Cell>,
    /// As [`CostToGo::cost`].
    pub cost: u64,
}

impl CostToGo {
    /// Draws without end, evenly and with replacement, from the positions whose cost lies in the band.
    ///
    /// They need not be reachable from the level's start. If there are none, it yields nothing.
    pub fn sample(&self, band: RangeInclusive<u64>, seed: u64) -> impl Iterator<Item = Sample> + '_ {
        let (least, most) = band.into_inner();
        let players =
            move |id: RowId| self.players(id).filter(move |(_, cost)| (least..=most).contains(cost));
        let (mut total, mut firsts) = (0, Vec::new());
        for id in self.table.ids() {
            firsts.push(total);
            total += players(id).count() as u64;
        }
        (0u64..).map_while(move |draw| {
            let place = twox_hash::XxHash64::oneshot(seed, &draw.to_le_bytes()).checked_rem(total)?;
            let id = firsts.partition_point(|&first| first <= place) - 1;
            let (player, cost) = players(id as RowId).nth((place - firsts[id]) as usize)?;
            let mut boxes: Vec<Cell> = self.boxes(id as RowId).collect();
            boxes.sort_unstable();
            Some(Sample { player, boxes, cost })
        })
    }

    /// Visits each placing of the boxes, with the player's cells from which it is solvable and their costs.
    pub(crate) fn for_each_layout(&self, mut visit: impl FnMut(&[Cell], &[(Cell, u64)])) {
        let (mut boxes, mut costs) = (Vec::new(), Vec::new());
        for id in self.table.ids() {
            boxes.clear();
            boxes.extend(self.boxes(id));
            costs.clear();
            costs.extend(self.players(id));
            visit(&boxes, &costs);
        }
    }

    fn players(&self, id: RowId) -> impl Iterator<Item = (Cell, u64)> {
        let row = self.table.row(id);
        let cost = move |player: Square| Some((self.floor.cell(player), (row.cost(player)? / FIRST) as u64));
        (0..self.floor.wall()).filter_map(cost)
    }

    fn boxes(&self, id: RowId) -> impl Iterator<Item = Cell> {
        let squares = (0..self.floor.wall()).filter(move |&square| self.table.layout(id).has(square));
        squares.map(|square| self.floor.cell(square)).chain(self.boxes_apart.iter().copied())
    }
}
