//! Path merging: the cheapest way through the positions of several solutions. It takes the better of each stretch in
//! which they differ, as partition crossover does, and drops any loop within one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::board::{Board, Push, Square};
use crate::search::{Objective, Route};

const NONE: u32 = u32::MAX;

/// A push, with the moves that it and the walk to it take.
struct Edge {
    push: Push,
    moves: u64,
    to: usize,
    /// The next edge from the same position.
    next: u32,
}

/// The best pushes that follow the routes, and change from one to another wherever they meet, with their rank.
///
/// Positions are told apart by a 64-bit hash of the boxes and the player's square.
pub(super) fn merge(board: &Board, routes: &[&Route], objective: Objective) -> (Vec<Push>, (u64, u64)) {
    let mut numbers = HashMap::from([(scramble(2 * board.player + 1), 0)]);
    // For each position, its newest edge and whether a route ends there.
    let mut positions = vec![(NONE, false)];
    let mut edges: Vec<Edge> = Vec::new();
    for route in routes {
        let (mut boxes, mut here) = (0, 0);
        let stretches = route.solution.as_str().split_inclusive(|letter: char| letter.is_ascii_uppercase());
        for (&push, stretch) in route.pushes.iter().zip(stretches) {
            boxes ^= scramble(2 * push.from()) ^ scramble(2 * board.destination(push));
            let to = *numbers.entry(boxes ^ scramble(2 * push.from() + 1)).or_insert(positions.len());
            if to == positions.len() {
                positions.push((NONE, false));
            }
            let next = std::mem::replace(&mut positions[here].0, edges.len() as u32);
            edges.push(Edge { push, moves: stretch.len() as u64, to, next });
            here = to;
        }
        positions[here].1 = true;
    }

    // Dijkstra's search. A position's entry is the one before it, and the edge between them.
    let mut came_by: Vec<Option<(usize, u32)>> = vec![None; positions.len()];
    let mut queue = BinaryHeap::from([Reverse(((0, 0), 0, (0, NONE)))]);
    let edge = |index: u32| edges.get(index as usize).map(|edge| (index, edge));
    let (end, rank) = loop {
        let Reverse((rank, here, arrival)) = queue.pop().expect("every route has an end");
        if came_by[here].is_some() {
            continue;
        }
        came_by[here] = Some(arrival);
        if positions[here].1 {
            break (here, rank);
        }
        for (index, edge) in std::iter::successors(edge(positions[here].0), |(_, last)| edge(last.next)) {
            let cost = objective.rank(1, edge.moves);
            queue.push(Reverse(((rank.0 + cost.0, rank.1 + cost.1), edge.to, (here, index))));
        }
    };
    let backwards = std::iter::successors(came_by[end], |&(before, _)| came_by[before]);
    let mut pushes: Vec<Push> =
        backwards.map_while(|(_, index)| edge(index)).map(|(_, edge)| edge.push).collect();
    pushes.reverse();
    (pushes, rank)
}

fn scramble(square: Square) -> u64 {
    let mix = |value: u64| (value ^ value >> 31).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    mix(mix(mix(square as u64 + 1)))
}
