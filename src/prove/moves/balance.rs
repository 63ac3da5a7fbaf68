//! A bound on moves that counts the walk back from each delivery: a Lagrangian relaxation of the player's flow.
//!
//! Give each square a *height*, with neighbours at most one apart, and charge each step 1 plus its climb. No step
//! is then charged less than 0, and the climbs of a whole solution add up to its end's height less its start's. So
//! its moves are at least the charges of its pushes alone, less that difference. With the goals on a hill, a push
//! towards them is charged 2: once for itself, and once for the way down again.
//!
//! Any heights give a bound, by a matching. Good ones come from fictitious play (Brown, 1951): the boxes take their
//! cheapest routes over the mean of all heights so far, and the next heights are the dual of the least walking that
//! joins up all routes so far.
//!
//! The matching lets boxes pass through each other. So last the heights are fixed, and the games that bound pushes are
//! played with the charges as their costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Bits, Board, FAR, HEADINGS, Push, Square, WALL, opposite};
use crate::bound::Matching;
use crate::prove::penalty::{Rounds, Shared};
use crate::prove::weight::Weight;
use crate::search::{Gap, Lane, Meter, Proof, Prover, work};

pub(in crate::prove) const NAME: &str = "balance";

const ROUNDS: i32 = 128;
/// The games count in parts of a move, since the mean heights are not whole.
const SCALE: i32 = 8;
const BYTES_PER_SQUARE: usize = 28;
/// Within this and [`ROUNDS`], no sum of costs comes near [`FAR`].
const MAX_BOXES_TIMES_SLOTS: usize = 1 << 18;

pub(in crate::prove) struct Balance<'a, B> {
    board: &'a Board,
    /// For this lane's games alone.
    shared: &'a Shared<'a, B>,
    weight: Weight<'a>,
    play: Option<Play<'a>>,
    games: Option<Box<Games<'a, B>>>,
}

/// Penalty games in which a push costs its charge under fixed heights, in units of 1 / [`SCALE`].
struct Games<'a, B> {
    rounds: Rounds<'a, B>,
    /// The highest end's height less the start's.
    climb: i64,
}

impl<'a, B: Bits> Balance<'a, B> {
    /// `None` if the board is too large.
    pub(in crate::prove) fn new(
        board: &'a Board,
        shared: &'a Shared<'a, B>,
        weight: Weight<'a>,
    ) -> Option<Self> {
        let fits = board.boxes.len() * board.sides.count() <= MAX_BOXES_TIMES_SLOTS;
        fits.then_some(Self { board, shared, weight, play: None, games: None })
    }
}

impl<B: Bits> Lane for Balance<'_, B> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn memory(&self) -> usize {
        self.play.as_ref().map_or(0, |_| BYTES_PER_SQUARE * self.board.square_count())
            + self.games.as_ref().map_or(0, |games| games.rounds.memory())
    }

    fn shed(&mut self) -> bool {
        self.games.as_mut().is_some_and(|games| games.rounds.shed())
    }

    fn share(&self, gap: &Gap) -> u32 {
        self.weight.share(gap)
    }
}

impl<B: Bits> Prover for Balance<'_, B> {
    fn run(&mut self, _: &Gap, meter: &mut Meter) -> Proof {
        let play = self.play.get_or_insert_with(|| Play::new(self.board));
        while play.rounds <= ROUNDS {
            if meter.slice_over() {
                return Proof::AtLeast(play.bound);
            } else if play.round(meter).is_none() {
                return Proof::Finally(play.bound);
            }
        }
        if self.games.is_none() {
            self.games = Games::new(self.shared, play, meter).map(Box::new);
        }
        let Some(games) = &mut self.games else { return Proof::Finally(play.bound) };
        self.weight.record(meter, |meter| {
            games.run(meter).map_or(Proof::Unsolvable, |bound| Proof::AtLeast(bound.max(play.bound)))
        })
    }
}

impl<'a, B: Bits> Games<'a, B> {
    fn new(shared: &'a Shared<'a, B>, play: &Play, meter: &mut Meter) -> Option<Self> {
        let board = play.board;
        // Rounding down keeps neighbours at most `SCALE` apart.
        let height = |square: Square| (SCALE * play.heights[square]).div_euclid(play.rounds);
        let charge = |push: Push| match board.next(push.from(), opposite(push.heading())) {
            WALL => SCALE,
            behind => SCALE + height(push.from()) - height(behind),
        };
        let climb = (height(play.highest_end()?) - height(board.player)).into();
        Some(Self { rounds: Rounds::new(shared, charge, 0, meter)?, climb })
    }

    /// `None` if there is no solution.
    fn run(&mut self, meter: &mut Meter) -> Option<u64> {
        let charges = self.rounds.run(meter)? as i64 - self.climb;
        Some((charges.max(0) as u64).div_ceil(SCALE as u64))
    }
}

struct Play<'a> {
    board: &'a Board,
    /// The sum of the heights of all rounds, so that neighbours differ by at most `rounds`.
    heights: Vec<i32>,
    rounds: i32,
    walks: Walks,
    bound: u64,
}

impl<'a> Play<'a> {
    fn new(board: &'a Board) -> Self {
        let squares = board.square_count();
        let walks =
            Walks { surplus: vec![0; squares], flow: vec![[0; 4]; squares], heights: vec![0; squares] };
        Self { board, heights: vec![0; squares], rounds: 1, walks, bound: 0 }
    }

    /// `None` if there is no matching, or the solve is over.
    fn round(&mut self, meter: &mut Meter) -> Option<()> {
        let board = self.board;
        // 1. The cheapest routes that take the boxes to different goals.
        let trees: Vec<_> = board.boxes.iter().map(|&start| self.cheapest_routes(start, meter)).collect();
        let arrival = |tree: &Tree, goal: Square| {
            board.sides.slots_of(goal).min_by_key(|&slot| tree[slot].0).unwrap_or(0)
        };
        let table: Vec<i32> = trees
            .iter()
            .flat_map(|tree| board.goals.iter().map(|&goal| tree[arrival(tree, goal)].0))
            .collect();
        let matched = Matching::of_table(board, &table)?;
        meter.spend(matched.work);

        // 2. The bound.
        let end = self.highest_end()?;
        let charges = matched.cost as i32 + self.heights[board.player] - self.heights[end];
        self.bound = self.bound.max((charges.max(0) as u64).div_ceil(self.rounds as u64));

        // 3. The walks that join these pushes, and those of earlier rounds, into paths from the start to the end.
        let surplus = &mut self.walks.surplus;
        surplus[board.player] += 1;
        surplus[end] -= 1;
        for (tree, &goal) in trees.iter().zip(&matched.goals) {
            let mut slot = arrival(tree, board.goals[goal]);
            while let Some(push) = tree[slot].1 {
                surplus[push.from()] += 1;
                surplus[board.next(push.from(), opposite(push.heading()))] -= 1;
                slot = board.slots_of_push(push).0;
            }
        }
        self.walks.settle(board, meter)?;
        let origin = self.walks.heights[board.player];
        self.heights.iter_mut().zip(&self.walks.heights).for_each(|(sum, height)| *sum += height - origin);
        self.rounds += 1;
        Some(())
    }

    /// A shortest solution ends with a push onto a goal, so with the player beside one.
    fn highest_end(&self) -> Option<Square> {
        let board = self.board;
        let beside_goals =
            board.goals.iter().flat_map(|&goal| HEADINGS.map(|heading| board.next(goal, heading)));
        beside_goals.filter(|&square| square != WALL).max_by_key(|&square| self.heights[square])
    }

    /// Dijkstra's search for a lone box.
    fn cheapest_routes(&self, square: Square, meter: &mut Meter) -> Tree {
        let board = self.board;
        let mut tree = vec![(FAR, None); board.sides.count()];
        let start = board.sides.slot(square, board.player);
        tree[start].0 = 0;
        let mut queue = BinaryHeap::from([Reverse((0, start, square))]);
        while let Some(Reverse((cost, slot, square))) = queue.pop() {
            meter.spend(work::POP);
            for push in HEADINGS.map(|heading| Push::new(square, heading)) {
                let ((before, after), behind) =
                    (board.slots_of_push(push), board.next(square, opposite(push.heading())));
                if cost == tree[slot].0 && before == slot && after != 0 {
                    let charge = self.rounds + self.heights[square] - self.heights[behind];
                    debug_assert!(
                        (0..=2 * self.rounds).contains(&charge),
                        "neighbours are too far apart in height"
                    );
                    if cost + charge < tree[after].0 {
                        tree[after] = (cost + charge, Some(push));
                        queue.push(Reverse((cost + charge, after, board.destination(push))));
                    }
                }
            }
        }
        tree
    }
}

/// By slot: the least charge of getting there, and the last push.
type Tree = Vec<(i32, Option<Push>)>;

/// The least walking from where pushes leave the player to where others start: a minimum-cost flow.
struct Walks {
    /// By square: the times that the player arrives, less the times that the player leaves.
    surplus: Vec<i32>,
    /// By square and heading: the steps that way. They only go downhill.
    flow: Vec<[i32; 4]>,
    /// The dual values.
    heights: Vec<i32>,
}

impl Walks {
    /// The primal-dual method: sends a surplus downhill or back along the flow, or else raises all that it can reach.
    /// Nothing that is left behind is lower than a raised neighbour, so neighbours stay at most one apart.
    fn settle(&mut self, board: &Board, meter: &mut Meter) -> Option<()> {
        let mut came_by = vec![None; board.square_count()];
        for &source in &board.floor {
            while self.surplus[source] > 0 {
                let (mut reached, mut visited) = (vec![source], 0);
                while let Some(&square) = reached.get(visited).filter(|&&square| self.surplus[square] >= 0) {
                    visited += 1;
                    for heading in HEADINGS {
                        let next = board.next(square, heading);
                        let is_open = self.heights[next] < self.heights[square]
                            || self.flow[next][opposite(heading)] > 0;
                        if is_open && next != WALL && next != source && came_by[next].is_none() {
                            came_by[next] = Some(heading);
                            reached.push(next);
                        }
                    }
                }
                if let Some(&sink) = reached.get(visited) {
                    self.surplus[source] -= 1;
                    self.surplus[sink] += 1;
                    let mut square = sink;
                    while let Some(heading) = came_by[square] {
                        let before = board.next(square, opposite(heading));
                        match self.flow[square][opposite(heading)] {
                            0 => self.flow[before][heading] += 1,
                            _ => self.flow[square][opposite(heading)] -= 1,
                        }
                        square = before;
                    }
                } else {
                    reached.iter().for_each(|&square| self.heights[square] += 1);
                }
                reached.iter().for_each(|&square| came_by[square] = None);
                meter.spend(2 * work::WALK_SQUARE * reached.len() as u64);
                if meter.stopped() {
                    return None;
                }
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deadlock::Context;
    use crate::level::Level;
    use crate::search::Objective;
    use crate::testing::{exhaustive, random::Random};

    /// The bound after the first round, which counts only pushes, and after some more.
    fn bounds(level: &Level) -> Option<[u64; 2]> {
        let (board, mut never) = (Board::compile(level).ok()?, || false);
        let (mut play, meter) = (Play::new(&board), &mut Meter::new(&mut never));
        let mut after = |rounds| (0..rounds).try_for_each(|_| play.round(meter)).map(|()| play.bound);
        Some([after(1)?, after(30)?])
    }

    #[test]
    fn the_bound_never_exceeds_the_least_moves() {
        let (mut random, mut raised, mut exact) = (Random(51), 0, 0);
        for index in 0..1_000 {
            let level = random.level(7, 2 + index % 2);
            let (Some([first, last]), Some(best)) =
                (bounds(&level), exhaustive::best(&level, Objective::Moves))
            else {
                continue;
            };
            assert!(last <= best.moves(), "{level}");
            raised += usize::from(last > first);
            exact += usize::from(last == best.moves());
        }
        assert!(raised > 300 && exact > 30, "{raised} {exact}");
    }

    #[test]
    fn the_games_add_to_the_bound_and_never_exceed_the_least_moves() {
        let (mut random, mut raised) = (Random(52), 0);
        for index in 0..300 {
            let level = random.level(6, 3 + index % 2);
            let (Ok(board), Some(best)) =
                (Board::compile(&level), exhaustive::best(&level, Objective::Moves))
            else {
                continue;
            };
            let (context, mut never) = (Context::<[u64; 2]>::new(&board), || false);
            let shared = Shared::new(&context, false, 1 << 28);
            let (mut play, meter) = (Play::new(&board), &mut Meter::new(&mut never));
            (0..index % 20).try_for_each(|_| play.round(meter)).unwrap();
            let mut games = Games::new(&shared, &play, meter).unwrap();
            meter.begin_slice(300_000);
            let bound = games.run(meter).unwrap();
            assert!(bound <= best.moves(), "{level}");
            raised += usize::from(play.rounds > 1 && bound > play.bound);
        }
        assert!(raised > 20, "{raised}");
    }

    #[test]
    fn the_way_back_from_a_tunnel_is_counted() {
        let level = "##########\n#@$     .#\n# ########\n# $     .#\n##########".parse().unwrap();
        assert_eq!(bounds(&level), Some([12, 18]));
    }
}
