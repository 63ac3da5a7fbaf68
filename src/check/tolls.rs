//! Prices on the goals, and the potentials, tolls, base and matchings that follow from them.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use super::board::{Board, Set, Square};
use super::read::{Game, Move};
use super::{INFINITE, MAX_KEPT_SQUARES, Rejection, require};

/// How long potentials may take to settle, besides some steps for each square.
const STEPS_TO_SETTLE: usize = 1 << 22;
/// With this, no cost on the way can overflow.
const MAX_CHARGE: i64 = 1 << 14;

/// A number for each square of a lone box and each side that the player may be on.
type Table = Vec<[i64; 4]>;

pub(super) struct Tolls<'a> {
    board: &'a Board<'a>,
    potential: Table,
    /// Finite where a lone box can come from the start.
    from_start: Table,
    pub(super) base: i64,
    /// The potentials of the start, and the least that those of a solved board can be.
    ends: [i64; 2],
    /// By their open squares, if not all are, and by whether the game is backward.
    rooms: RefCell<HashMap<(Option<Set>, bool), Room<'a>>>,
}

/// Some of the floor, and the distances on it to each of its goals, or backward from each of its boxes' starts.
struct Room<'a> {
    board: Board<'a>,
    tables: Vec<Table>,
}

impl<'a> Room<'a> {
    fn new(board: Board<'a>, is_backward: bool) -> Result<Self, Rejection> {
        let targets = if is_backward { &board.boxes } else { &board.goals };
        let tables = targets.iter().filter(|&&at| board.is_floor[at]).map(|&at| match is_backward {
            true => distances(&board, [(0, at, board.player)].into_iter(), true),
            false => distances(&board, on_goal(&board, at, 0), false),
        });
        Ok(Self { tables: tables.collect::<Result<_, _>>()?, board })
    }

    /// The least pushes that give each box in the room a target of its own there.
    fn least_pushes(&self, boxes: &[Square], player: Square) -> i64 {
        // No distance is as long as `longest`, so no assignment costs as much as `never`.
        let longest = 4 * self.board.is_floor.len() as i64;
        let never = longest * boxes.len() as i64 + 1;
        let row = |&at: &Square| {
            let side = self.board.sides(at, player).next().unwrap_or(0);
            self.tables.iter().map(|table| table[at][side].min(never)).collect()
        };
        let rows: Vec<_> = boxes.iter().filter(|&&at| self.board.is_floor[at]).map(row).collect();
        let pushes = if rows.len() > self.tables.len() { never } else { least_assignment(&rows) };
        if pushes < never { pushes } else { INFINITE }
    }
}

/// Lone boxes' least costs from `seeds` by pushes, or else towards them, by Bellman, Ford and Moore. A push costs 1
/// less what is `charged` for it. `None` if the costs do not settle, as they cannot round a negative cycle.
fn spread(
    board: &Board,
    seeds: impl Iterator<Item = (i64, Square, Square)>,
    by_pushes: bool,
    charged: &BTreeMap<Move, i64>,
) -> Result<Option<Table>, Rejection> {
    let mut table = vec![[INFINITE; 4]; board.is_floor.len()];
    // Taking the cheapest first is not needed, but without charges it settles each square at once.
    let mut queue: BinaryHeap<_> = seeds.map(Reverse).collect();
    // Only a route that makes some charged push twice can cost less than this.
    let least = queue.peek().map_or(0, |seed| seed.0.0) - charged.values().sum::<i64>();
    for step in 0..STEPS_TO_SETTLE + 32 * table.len() {
        if step % 4_096 == 0 {
            board.go_on()?;
        }
        let Some(Reverse((cost, at, player))) = queue.pop() else { return Ok(Some(table)) };
        if cost < least {
            break;
        }
        for side in board.sides(at, player) {
            if cost < table[at][side] {
                table[at][side] = cost;
                let next = board.next(at, if by_pushes { side ^ 1 } else { side });
                if board.is_floor[next] && board.is_floor[board.next(next, side)] {
                    let charge = charged.get(&(if by_pushes { at } else { next }, side ^ 1)).unwrap_or(&0);
                    queue.push(Reverse((cost + 1 - charge, next, board.next(next, side))));
                }
            }
        }
    }
    Ok(None)
}

fn distances(
    board: &Board,
    seeds: impl Iterator<Item = (i64, Square, Square)>,
    by_pushes: bool,
) -> Result<Table, Rejection> {
    Ok(spread(board, seeds, by_pushes, &BTreeMap::new())?.expect("each side of each square is settled once"))
}

/// A goal as seeds, with the player on any side.
fn on_goal(board: &Board, goal: Square, cost: i64) -> impl Iterator<Item = (i64, Square, Square)> {
    (0..4).map(move |side| (cost, goal, board.next(goal, side))).filter(|seed| board.is_floor[seed.2])
}

fn look_up(board: &Board, table: &Table, at: Square, player: Square) -> i64 {
    board.sides(at, player).next().map_or(INFINITE, |side| table[at][side])
}

/// The sum of the `count` lowest, or infinite if there are too few that are finite.
fn sum_of_lowest(numbers: impl Iterator<Item = i64>, count: usize) -> i64 {
    let mut numbers: Vec<i64> = numbers.filter(|&number| number < INFINITE).collect();
    numbers.sort_unstable();
    numbers.get(..count).map_or(INFINITE, |lowest| lowest.iter().sum())
}

impl<'a> Tolls<'a> {
    pub(super) fn new(
        board: &'a Board<'a>,
        prices: &BTreeMap<Square, i64>,
        games: &[Game],
    ) -> Result<Self, Rejection> {
        let mut charged = BTreeMap::<Move, i64>::new();
        for game in games {
            require(
                game.charges.is_some() || games.len() == 1,
                game.line,
                "charge",
                "a game that charges all must be alone",
            )?;
            game.charges
                .iter()
                .flatten()
                .for_each(|(&push, charge)| *charged.entry(push).or_default() += charge);
        }
        let line = games.first().map_or(0, |game| game.line);
        require(charged.values().all(|&sum| sum <= MAX_CHARGE), line, "limit", "a push is charged too much")?;
        let (boxes, goals) = (board.boxes.iter(), board.goals.iter());
        let price = |goal: &Square| prices.get(goal).copied().unwrap_or(0);
        let potential = spread(
            board,
            goals.clone().flat_map(|goal| on_goal(board, *goal, -price(goal))),
            false,
            &charged,
        )?;
        require(
            potential.is_some(),
            line,
            "charge",
            "a box could go round a loop that is charged more than its pushes",
        )?;
        let (potential, from_start) = (
            potential.unwrap_or_default(),
            distances(board, boxes.clone().map(|&at| (0, at, board.player)), true)?,
        );
        let start =
            sum_of_lowest(boxes.clone().map(|&at| look_up(board, &potential, at, board.player)), boxes.len());
        let end =
            sum_of_lowest(goals.clone().filter_map(|&goal| potential[goal].into_iter().min()), boxes.len());
        let all_prices = sum_of_lowest(goals.map(price), boxes.len());
        let is_hopeless = board.has_stranded_box || start == INFINITE || all_prices == INFINITE;
        let base = if is_hopeless { INFINITE } else { start + all_prices };
        Ok(Self { board, potential, from_start, base, ends: [start, end], rooms: Default::default() })
    }

    /// The toll, if no game names its charges. `None` for a barred push: one that no lone box makes on a way from the start to a goal.
    pub(super) fn of(&self, (from, direction): Move) -> Option<i64> {
        let (to, side) = (self.board.next(from, direction), direction ^ 1);
        (self.from_start[from][side] < INFINITE && self.potential[to][side] < INFINITE)
            .then(|| 1 + self.potential[to][side] - self.potential[from][side])
    }

    /// The tolls that a position with every box has left to pay, by the least pushes of any assignment.
    ///
    /// With `open`, the player and the boxes in it stay there, and all other boxes stay on their targets.
    pub(super) fn by_matching(
        &self,
        (boxes, player): (&[Square], Square),
        open: Option<Set>,
        is_backward: bool,
    ) -> Result<i64, Rejection> {
        let (board, mut rooms, key) = (self.board, self.rooms.borrow_mut(), (open, is_backward));
        board.go_on()?;
        if !rooms.contains_key(&key) {
            if rooms.len() * board.is_floor.len() * board.goals.len() > MAX_KEPT_SQUARES {
                rooms.retain(|(open, _), _| open.is_none());
            }
            let floor = key.0.as_ref().map_or_else(|| board.clone(), |open| board.within(open, player));
            rooms.insert(key.clone(), Room::new(floor, is_backward)?);
        }
        let pushes = rooms[&key].least_pushes(boxes, player);
        let own =
            sum_of_lowest(boxes.iter().map(|&at| look_up(board, &self.potential, at, player)), boxes.len());
        Ok(match is_backward {
            _ if pushes == INFINITE || own == INFINITE => INFINITE,
            true => pushes + own - self.ends[0],
            false => pushes + self.ends[1] - own,
        })
    }
}

/// A lower bound on giving each row its own column. It holds for any `duals`, so only this function is trusted.
fn least_assignment(costs: &[Vec<i64>]) -> i64 {
    let duals = hungarian_duals(costs);
    let reduced = |row: &Vec<i64>| row.iter().zip(&duals).map(|(cost, dual)| cost - dual).min().unwrap_or(0);
    costs.iter().map(reduced).sum::<i64>() + sum_of_lowest(duals.iter().copied(), costs.len())
}

/// The columns' optimal duals, by shortest augmenting paths. There must be no more rows than columns.
fn hungarian_duals(costs: &[Vec<i64>]) -> Vec<i64> {
    let columns = costs.first().map_or(0, Vec::len);
    let (mut duals, mut owners) = (vec![0; columns], vec![None::<usize>; columns]);
    for new in 0..costs.len() {
        // For each column: the length of the shortest path to it, the column before, and whether that is final.
        let mut paths = vec![(INFINITE, None, false); columns];
        let (mut row, mut via, mut offset) = (new, None, 0);
        let (mut column, length) = loop {
            for (column, path) in paths.iter_mut().enumerate().filter(|(_, path)| !path.2) {
                *path = (*path).min((offset + costs[row][column] - duals[column], via, false));
            }
            let nearest = (0..columns).min_by_key(|&column| (paths[column].2, paths[column].0)).unwrap_or(0);
            let Some(owner) = owners[nearest] else { break (nearest, paths[nearest].0) };
            paths[nearest].2 = true;
            (row, via, offset) =
                (owner, Some(nearest), paths[nearest].0 - costs[owner][nearest] + duals[nearest]);
        };
        duals
            .iter_mut()
            .zip(&paths)
            .filter(|(_, path)| path.2)
            .for_each(|(dual, path)| *dual -= length - path.0);
        while let Some(before) = paths[column].1 {
            (owners[column], column) = (owners[before], before);
        }
        owners[column] = Some(new);
    }
    duals
}
