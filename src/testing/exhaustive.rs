//! Dijkstra's search over single steps, with no pruning: the oracle for every engine.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::level::{Cell, Direction, Level, Solution};
use crate::search::Objective;

/// The best solution by both measures, in the objective's order, or `None` if there is none.
pub(crate) fn best(level: &Level, objective: Objective) -> Option<Solution> {
    // A state's number is that of its set of boxes times the cells, plus that of the player's cell.
    let (width, cells) = (level.width(), level.width() * level.height());
    let (mut sets, mut numbers) =
        (vec![level.boxes().to_vec()], HashMap::from([(level.boxes().to_vec(), 0)]));
    let start = level.player().row * width + level.player().column;
    // By state: the least pushes and moves known, and the state and the step before it.
    let mut known = vec![None; cells];
    known[start] = Some(((0, 0), start, Direction::ALL[0]));
    let key = |(pushes, moves)| {
        let (first, second) = objective.rank(pushes, moves);
        u128::from(first << 32 | second) << 64
    };
    let mut queue = BinaryHeap::from([Reverse(start as u128)]);
    while let Some(Reverse(entry)) = queue.pop() {
        let state = entry as u64 as usize;
        let ((pushes, moves), ..) = known[state].unwrap();
        let (set, player) = (state / cells, Cell::new(state % cells / width, state % width));
        if key((pushes, moves)) | state as u128 != entry {
            continue;
        } else if sets[set].iter().all(|&cell| level.is_goal(cell)) {
            let trail = std::iter::successors(Some(state), |&state| known[state].map(|it| it.1));
            let backwards: Vec<_> = trail.take(moves as usize).map(|state| known[state].unwrap().2).collect();
            return Some(level.replay(backwards.into_iter().rev()).unwrap());
        }
        for direction in Direction::ALL {
            let Some(next) = level.floor_beside(player, direction) else { continue };
            let mut after = set;
            if sets[set].contains(&next) {
                let Some((_, moved)) = step(level, player, &sets[set], direction) else { continue };
                after = *numbers.entry(moved).or_insert_with_key(|moved| {
                    sets.push(moved.clone());
                    known.resize(sets.len() * cells, None);
                    sets.len() - 1
                });
            }
            let counts = (pushes + u64::from(after != set), moves + 1);
            let child = after * cells + next.row * width + next.column;
            if known[child].is_none_or(|(least, ..)| key(counts) < key(least)) {
                known[child] = Some((counts, state, direction));
                queue.push(Reverse(key(counts) | child as u128));
            }
        }
    }
    None
}

/// The player and the sorted boxes after one step, if it is legal.
pub(crate) fn step(
    level: &Level,
    player: Cell,
    boxes: &[Cell],
    direction: Direction,
) -> Option<(Cell, Vec<Cell>)> {
    let next = level.floor_beside(player, direction)?;
    let mut moved = boxes.to_vec();
    if let Ok(index) = boxes.binary_search(&next) {
        moved[index] = level.floor_beside(next, direction).filter(|beyond| !boxes.contains(beyond))?;
        moved.sort_unstable();
    }
    Some((next, moved))
}
