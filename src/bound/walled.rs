//! Matchings in which the frozen boxes are walls.
//!
//! Frozen boxes never move, and the player never leaves the region that they bound. So each other box must reach one of
//! the other targets within that region, and the distances there are a lower bound too. They are never shorter than on
//! the empty board.

use super::Matching;
use crate::board::{Bits, Board, Distances, FAR, Game, HEADINGS, Square, State, Way};
use crate::search::{Meter, Pace, Store, work};
use crate::tuning;

/// Past this, all tables are forgotten.
const MAX_BYTES: usize = 24 << 20;

/// A matching for each set of frozen boxes that was met lately.
pub(crate) struct WalledMatchings<'a, B> {
    /// Made at the first use, which most small levels never come to.
    matchings: Option<Store<B, Matching<'a>>>,
    bytes: usize,
    /// The work that new tables may still take.
    credit: u64,
}

impl<'a, B: Bits> WalledMatchings<'a, B> {
    pub(crate) fn new() -> Self {
        Self { matchings: None, bytes: 0, credit: 0 }
    }

    /// The matching round `frozen`, which is what `frozen_boxes` gave. `None` if it would tell nothing new, or if
    /// building its table would take too much of the search's work.
    #[inline]
    pub(crate) fn within_budget(
        &mut self,
        game: &Game<'a, B>,
        frozen: State<B>,
        pace: Pace,
        meter: &mut Meter,
    ) -> Option<&mut Matching<'a>> {
        self.credit += tuning::walls_work();
        let is_affordable = self.credit >= pace.after(table_work(game.board, &game.distances));
        self.get(game, frozen, is_affordable, meter)
    }

    /// The same, with a new table only if it `may_build` one.
    #[inline]
    pub(crate) fn get(
        &mut self,
        game: &Game<'a, B>,
        frozen: State<B>,
        may_build: bool,
        meter: &mut Meter,
    ) -> Option<&mut Matching<'a>> {
        let entries =
            game.distances.table().filter(|_| !frozen.boxes.is_empty() && game.is_won(&frozen))?.len();
        let (matchings, player) = (self.matchings.get_or_insert_with(Store::new), frozen.player());
        meter.spend(work::CACHE_PROBE);
        let id = match matchings.find(&frozen.boxes, player) {
            Some(id) => id,
            None if may_build => {
                if self.bytes > MAX_BYTES {
                    matchings.clear();
                    self.bytes = 0;
                }
                let work = table_work(game.board, &game.distances);
                meter.spend(work);
                self.credit = self.credit.saturating_sub(work);
                self.bytes += 4 * entries + game.board.sides.count() + 48 * game.distances.targets();
                let table = walled_distances(game.board, game.way, &|at| frozen.region.has(at), player);
                matchings.insert(frozen, Matching::with_table(game.board, table))
            }
            None => return None,
        };
        Some(&mut matchings[id])
    }

    pub(crate) fn memory(&self) -> usize {
        self.bytes + self.matchings.as_ref().map_or(0, Store::memory)
    }
}

fn table_work(board: &Board, distances: &Distances) -> u64 {
    work::TABULATE_SQUARE * board.square_count() as u64
        + work::WALK_SQUARE * (board.sides.count() * distances.targets()) as u64
}

/// A row for each slot of the whole board and a column for each target, for routes within the open squares.
///
/// A target that is not open holds its box for good, or else the level cannot be solved.
fn walled_distances(board: &Board, way: Way, is_open: &dyn Fn(Square) -> bool, player: Square) -> Vec<i32> {
    let (targets, final_player) = board.targets(way);
    let (room, width) = (board.within(is_open, player), targets.len());
    let (open, closed): (Vec<usize>, Vec<usize>) = (0..width).partition(|&column| is_open(targets[column]));
    let open_targets: Vec<Square> = open.iter().map(|&column| targets[column]).collect();
    let distances = Distances::new(&room, way, &open_targets, final_player);
    let inner = distances.table().expect("it is smaller than the board's own table");
    let mut table = vec![FAR; board.sides.count() * width];
    for &square in &room.floor {
        let mut last = 0;
        // Walls may part two sides that share a slot on the empty board. The nearer one then stands for both.
        for side in HEADINGS {
            let slot = room.sides.beside(square, side);
            if slot != 0 && std::mem::replace(&mut last, slot) != slot {
                let row = &mut table[board.sides.beside(square, side) * width..][..width];
                let walled = open.iter().zip(&inner[slot * open.len()..]);
                walled.for_each(|(&column, &distance)| row[column] = row[column].min(distance));
            }
        }
    }
    for column in closed {
        board.sides.slots_of(targets[column]).for_each(|slot| table[slot * width + column] = 0);
    }
    table
}
