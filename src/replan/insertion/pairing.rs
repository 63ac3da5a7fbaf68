//! Which start goes with which goal at first, and in what order the pairs are inserted.

use crate::board::{Board, Distances, FAR, HEADINGS, Square, WALL, Way};
use crate::bound::Matching;
use crate::search::{Meter, Rng, work};

/// A start and a goal, so by way the square that a box begins on.
pub(super) type Pair = [Square; 2];

/// What a push counts for against the ties between pairings.
const PUSH_WEIGHT: i32 = 64;

/// Pairs by least pushes, with ties giving deep goals to far boxes. The deepest goal comes last, to be taken first.
/// `None` if there is no pairing, or the board is too large for a table of distances.
pub(super) fn pairs(
    board: &Board,
    distances: &Distances,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Option<Vec<Pair>> {
    let (table, goals) = (distances.table()?, board.goals.len());
    let (start_depths, goal_depths) =
        (depths(board, Way::Forward, meter), depths(board, Way::Backward, meter));
    let mut costs = Vec::with_capacity(board.boxes.len() * goals);
    for (&start, slot) in board.boxes.iter().zip(board.start_slots()) {
        let remoteness = distances.nearest(slot).min(FAR / PUSH_WEIGHT) + 2 * start_depths[start];
        costs.extend(table[slot * goals..][..goals].iter().zip(&board.goals).map(|(&pushes, &goal)| {
            let tie = (goal_depths[goal].saturating_mul(remoteness) / 4).min(PUSH_WEIGHT - 1);
            if pushes >= FAR / PUSH_WEIGHT { FAR } else { (pushes + 1) * PUSH_WEIGHT - tie }
        }));
    }
    let matched = Matching::of_table(board, &costs)?;
    meter.spend(matched.work);
    let mut start_of = vec![WALL; board.square_count()];
    board.boxes.iter().zip(&matched.goals).for_each(|(&start, &goal)| start_of[board.goals[goal]] = start);
    let mut order: Vec<Square> = board.goals.iter().copied().filter(|&goal| start_of[goal] != WALL).collect();
    rng.shuffle(&mut order);
    crate::board::sort_squares(&mut order, &|goal| goal_depths[goal].into());
    Some(order.into_iter().map(|goal| [start_of[goal], goal]).collect())
}

/// Peels the boxes off the start, or backward off all the goals, taking at once all that can make one move.
/// Gives by square the round in which its box went.
fn depths(board: &Board, way: Way, meter: &mut Meter) -> Vec<i32> {
    let (mut left, seeds) = match way {
        Way::Forward => (board.boxes.clone(), vec![board.player]),
        Way::Backward => (board.goals.clone(), board.boxes.clone()),
    };
    let (mut depths, mut is_free) = (vec![0; board.square_count()], vec![true; board.square_count()]);
    left.iter().chain(&[WALL]).for_each(|&square| is_free[square] = false);
    let (mut is_reached, mut stack) = (vec![false; board.square_count()], Vec::new());
    for round in 0.. {
        meter.spend(work::WALK_SQUARE * board.floor.len() as u64);
        is_reached.fill(false);
        stack.extend(&seeds);
        while let Some(square) = stack.pop() {
            if is_free[square] && !std::mem::replace(&mut is_reached[square], true) {
                stack.extend(HEADINGS.map(|heading| board.next(square, heading)));
            }
        }
        let can_move = |square: Square, may_stand: &[bool]| {
            HEADINGS.into_iter().any(|side| {
                let (player, to) = (board.next(square, side), board.next(square, way.side(side)));
                may_stand[player] && is_free[if way == Way::Forward { to } else { board.next(to, side) }]
            })
        };
        // If the player can reach none, those that could move from anywhere go. If none could, all go.
        let gone = [&is_reached, &is_free].into_iter().find_map(|may_stand| {
            let gone: Vec<Square> =
                left.iter().copied().filter(|&square| can_move(square, may_stand)).collect();
            (!gone.is_empty()).then_some(gone)
        });
        for &square in gone.as_ref().unwrap_or(&left) {
            (depths[square], is_free[square]) = (round, true);
        }
        left.retain(|&square| !is_free[square]);
        if left.is_empty() {
            break;
        }
    }
    depths
}
