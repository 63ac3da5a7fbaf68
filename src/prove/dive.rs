//! A dive for large, roomy boards: takes the boxes to goals one at a time, nearest box first, on shortest routes only.
//!
//! It first sends each box to a nearest goal, and then to the goal that the matching gives it. Either sum is a lower
//! bound, so a dive that gets every box there is optimal. It uses no bitboards, so a push costs the same on any board.

use std::sync::OnceLock;

use crate::board::{Bits, Board, Distances, FAR, HEADINGS, Push, Square, WALL, Way, opposite};
use crate::bound::Matching;
use crate::deadlock::{Checks, Context};
use crate::search::{Gap, Lane, Meter, Proof, Prover, work};

pub(super) const NAME: &str = "dive";

/// On a board with less floor, A* makes the same dive as quickly.
pub(super) const LEAST_FLOOR: usize = 256;
/// The matching takes a pass over the slots for each goal, and cubic time in the goals.
const MAX_GOALS_TIMES_SLOTS: usize = 1 << 27;
const MAX_GOALS: usize = 1_024;
/// A dive gives up once its failed deliveries have taken this much work for each floor square.
const PATIENCE_PER_SQUARE: u64 = 1_000;

/// Prices for the goals, and the bound that they give.
pub(super) type Priced = (Vec<i32>, u64);

pub(super) struct Dive<'a, B> {
    pub(super) context: &'a Context<'a, B>,
    /// Where it leaves the proof of its bound.
    pub(super) priced: &'a OnceLock<Priced>,
}

impl<B: Bits> Lane for Dive<'_, B> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn memory(&self) -> usize {
        0
    }
}

impl<B: Bits> Prover for Dive<'_, B> {
    /// All in one slice, since on these boards the other lanes' set-up takes longer.
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> Proof {
        let game = self.context.game(Way::Forward);
        // A dive into a frozen start would only keep A* from its verdict.
        let mut detector = self.context.detector(Way::Forward, Checks::PROVER);
        if game.roots().iter().all(|root| detector.rejects_state(root, None, meter)) {
            return Proof::Finally(0);
        }
        let (prices, bound) = dive(gap, &game.distances, meter);
        self.priced.get_or_init(|| (prices, bound));
        Proof::Finally(bound)
    }
}

fn dive(gap: &Gap, distances: &Distances, meter: &mut Meter) -> Priced {
    let (board, slots) = (gap.board, gap.board.sides.count());
    if board.start_slots().any(|slot| distances.nearest(slot) >= FAR) {
        return (Vec::new(), 0);
    }
    let by_nearest = (Vec::new(), board.start_slots().map(|slot| distances.nearest(slot) as u64).sum());
    let to_nearest =
        |yard: &mut Yard, from, meter: &mut Meter| yard.deliver(from, distances.all_nearest(), meter);
    if Yard::new(board).clear(gap, to_nearest, meter)
        || board.goals.len() > MAX_GOALS
        || board.goals.len() * slots > MAX_GOALS_TIMES_SLOTS
    {
        return by_nearest;
    }

    let (mut table, mut column) = (vec![FAR; board.boxes.len() * board.goals.len()], Vec::new());
    for goal in 0..board.goals.len() {
        distances.to_target(goal, &mut column);
        meter.spend(work::SCAN_SQUARE * slots as u64);
        if meter.stopped() {
            return by_nearest;
        }
        table
            .chunks_mut(board.goals.len())
            .zip(board.start_slots())
            .for_each(|(row, slot)| row[goal] = column[slot]);
    }
    let Some(matched) = Matching::of_table(board, &table) else { return by_nearest };
    meter.spend(matched.work);
    let to_matched = |yard: &mut Yard, from, meter: &mut Meter| {
        let place = board.boxes.iter().position(|&start| start == from).expect("a waiting box has not moved");
        distances.to_target(matched.goals[place], &mut column);
        meter.spend(work::SCAN_SQUARE * slots as u64);
        yard.deliver(from, &column, meter)
    };
    Yard::new(board).clear(gap, to_matched, meter);
    (matched.duals, matched.cost.into())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Free,
    /// A box at its start, and the last round in which it could not be delivered.
    Waiting(u16),
    /// A wall, or a box that was delivered.
    Fixed,
}

/// The board during a dive.
struct Yard<'a> {
    board: &'a Board,
    contents: Vec<Content>,
    player: Square,
    pushes: Vec<Push>,
    /// By square: the number of the last walk that reached it.
    walked: Vec<u32>,
    walks: u32,
    queue: Vec<u32>,
    /// By square: the headings in which the box in hand has left it.
    tried: Vec<u8>,
}

impl<'a> Yard<'a> {
    fn new(board: &'a Board) -> Self {
        let squares = board.square_count();
        let mut contents = vec![Content::Free; squares];
        contents[WALL] = Content::Fixed;
        board.boxes.iter().for_each(|&square| contents[square] = Content::Waiting(0));
        let (walked, tried) = (vec![0; squares], vec![0; squares]);
        Self {
            board,
            contents,
            player: board.player,
            pushes: Vec::new(),
            walked,
            walks: 0,
            queue: Vec::new(),
            tried,
        }
    }

    /// Delivers every box and offers the solution, or returns false. A box that is blocked waits for the next round.
    fn clear(
        mut self,
        gap: &Gap,
        mut deliver: impl FnMut(&mut Self, Square, &mut Meter) -> bool,
        meter: &mut Meter,
    ) -> bool {
        let (mut left, mut wasted) = (self.board.boxes.len(), 0);
        for round in 1..u16::MAX {
            let left_before = left;
            let is_due = |_, content| matches!(content, Content::Waiting(last) if last < round);
            while let Some(from) = self.nearest(self.player, is_due, meter) {
                let before = meter.spent();
                if deliver(&mut self, from, meter) {
                    left -= 1;
                } else {
                    self.contents[from] = Content::Waiting(round);
                    wasted += meter.spent() - before;
                }
                if meter.stopped() || wasted > PATIENCE_PER_SQUARE * self.board.floor.len() as u64 {
                    return false;
                }
            }
            if left == left_before {
                break;
            }
        }
        // A box that the player never came to may stand on a goal already.
        let goals = self.board.goals.iter();
        let is_solved =
            goals.filter(|&&goal| self.contents[goal] != Content::Free).count() == self.board.boxes.len();
        if is_solved {
            gap.offer(self.pushes, meter);
        }
        is_solved
    }

    /// Walks outward from `start` to the first square, free or not, that is `wanted`.
    fn nearest(
        &mut self,
        start: Square,
        wanted: impl Fn(Square, Content) -> bool,
        meter: &mut Meter,
    ) -> Option<Square> {
        self.walks += 1;
        self.walked[start] = self.walks;
        self.queue.clear();
        self.queue.push(start as u32);
        let mut visited = 0;
        while let Some(&square) = self.queue.get(visited) {
            visited += 1;
            meter.spend(work::WALK_SQUARE);
            for next in HEADINGS.map(|heading| self.board.next(square as Square, heading)) {
                if wanted(next, self.contents[next]) {
                    return Some(next);
                } else if self.contents[next] == Content::Free && self.walked[next] != self.walks {
                    self.walked[next] = self.walks;
                    self.queue.push(next as u32);
                }
            }
        }
        None
    }

    /// Depth-first search for pushes that each lower `distance` by one, straight on first. Plays them if they reach 0.
    fn deliver(&mut self, from: Square, distance: &[i32], meter: &mut Meter) -> bool {
        let (board, start) = (self.board, self.pushes.len());
        let (mut at, mut player, mut touched) = (from, self.player, Vec::new());
        self.contents[from] = Content::Free;
        let is_there = loop {
            let left = distance[board.sides.slot(at, player)];
            if left == 0 || meter.stopped() {
                break left == 0;
            }
            self.contents[at] = Content::Fixed;
            let straight = self.pushes[start..].last().map_or(0, |last| last.heading());
            let heading = HEADINGS.into_iter().map(|turn| straight ^ turn).find(|&heading| {
                let (behind, to) = (board.next(at, opposite(heading)), board.next(at, heading));
                self.tried[at] >> heading & 1 == 0
                    && [behind, to].iter().all(|&square| self.contents[square] == Content::Free)
                    && distance[board.sides.beside(to, opposite(heading))] == left - 1
                    && (behind == player
                        || self.nearest(behind, |square, _| square == player, meter).is_some())
            });
            self.contents[at] = Content::Free;
            meter.spend(work::PUSH);
            if let Some(heading) = heading {
                meter.nodes += 1;
                self.tried[at] |= 1 << heading;
                touched.push(at as u32);
                self.pushes.push(Push::new(at, heading));
                (at, player) = (board.next(at, heading), at);
            } else if let Some(last) = self.pushes[start..].last() {
                at = last.from();
                self.pushes.pop();
                player = self.pushes[start..].last().map_or(self.player, |last| last.from());
            } else {
                break false;
            }
        };
        touched.into_iter().for_each(|square| self.tried[square as usize] = 0);
        if is_there {
            (self.contents[at], self.player) = (Content::Fixed, player);
        } else {
            self.pushes.truncate(start);
        }
        is_there
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;
    use crate::level::{Cell, Level};
    use crate::search::{Objective, Pace};
    use crate::testing::{exhaustive, random::Random};

    #[test]
    fn the_bound_holds_and_a_finished_dive_meets_it() {
        let (mut random, mut finished) = (Random(50), [0; 2]);
        for index in 0..1_000 {
            let (level, lower) = (random.level(7, 2 + index % 2), AtomicU64::new(0));
            let Ok(board) = Board::compile(&level) else { continue };
            let gap = Gap::new(&level, &board, Objective::Pushes, Pace::Lazy, &lower);
            let distances = Distances::new(&board, Way::Forward, &board.goals, None);
            let (prices, bound) = dive(&gap, &distances, &mut Meter::new(&mut || false));
            assert!(
                exhaustive::best(&level, Objective::Pushes).is_none_or(|best| bound <= best.pushes()),
                "{level}"
            );
            assert!(gap.upper().is_none_or(|pushes| pushes == bound), "{level}");
            finished[usize::from(prices.is_empty())] += usize::from(gap.upper().is_some());
        }
        assert!(finished.iter().all(|&count| count > 30), "{finished:?}");
    }

    #[test]
    fn parallel_tunnels_are_taken_one_after_the_other() {
        let [boxes, goals] = [1, 201].map(|column| [0, 2].map(|row| Cell::new(row, column)));
        let is_wall = |cell: Cell| cell.row == 1 && cell.column > 0;
        let level = Level::new(202, 3, is_wall, boxes, goals, Cell::new(0, 0)).unwrap();
        let outcome = crate::solve(&level, &crate::Options::default(), ());
        assert_eq!((outcome.lower_bound, outcome.pushes, outcome.moves), (Some(400), Some(400), Some(602)));
    }

    #[test]
    fn the_bound_of_a_board_too_large_for_penalties_is_certified() {
        let [boxes, goals] = [[10, 20], [30, 90]].map(|places| places.map(|at| Cell::new(at, at)));
        let level = Level::new(100, 100, |_| false, boxes, goals, Cell::new(0, 0)).unwrap();
        let outcome = crate::solve(&level, &crate::Options { certificate: true, ..Default::default() }, ());
        assert_eq!(outcome.certificate.unwrap().unwrap().lower_bound, Some(180));
    }
}
