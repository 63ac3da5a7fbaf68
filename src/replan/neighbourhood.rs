//! Related removal (Shaw, 1998): which boxes to lift together.

use std::collections::HashSet;
use std::ops::Range;

use super::plan::Plan;
use crate::board::{Board, Push};
use crate::search::Rng;
use crate::tuning;

/// Ways in which boxes can belong with a push.
#[derive(Clone, Copy)]
pub(crate) enum Relatedness {
    /// They move at about the same time.
    Time,
    /// They are near it as it happens.
    Place,
    /// They come near its square at any time in the window.
    Track,
    /// They are near its box whenever that moves.
    Route,
    /// They make detours in the window, or at least move there.
    Detour,
}

pub(crate) const RELATEDNESS: [Relatedness; 5] =
    [Relatedness::Time, Relatedness::Place, Relatedness::Track, Relatedness::Route, Relatedness::Detour];

/// The number of the box that moves at `time`, and after it the others, the closest by `relatedness` first.
pub(crate) fn neighbourhood(
    board: &Board,
    plan: &Plan,
    window: Range<usize>,
    time: usize,
    relatedness: Relatedness,
    detours: &HashSet<Push>,
    rng: &mut Rng,
) -> Vec<u32> {
    let (seed, spot) = (plan.movers[time], plan.moves[time].from());
    let mut boxes = plan.boxes_at(board, window.start);
    let mut scores = vec![usize::MAX / 2; boxes.len()];
    for now in window {
        let mover = plan.movers[now] as usize;
        boxes[mover] = board.destination(plan.moves[now]);
        let (own, looks_round) = match relatedness {
            Relatedness::Time => (now.abs_diff(time) / 4, false),
            Relatedness::Place => (usize::MAX, now == time),
            Relatedness::Track => {
                (tuning::relatedness_step() * board.manhattan(boxes[mover], spot), now == time)
            }
            Relatedness::Route => (usize::MAX, now == time || plan.movers[now] == seed && rng.below(4) == 0),
            Relatedness::Detour => {
                (if detours.contains(&plan.moves[now]) { 0 } else { tuning::relatedness_blur() / 2 }, false)
            }
        };
        scores[mover] = scores[mover].min(own);
        if looks_round {
            for (score, &square) in scores.iter_mut().zip(&boxes) {
                *score = (*score).min(tuning::relatedness_step() * board.manhattan(square, boxes[mover]));
            }
        }
    }
    let blurred = |(number, score)| {
        (if number == seed { 0 } else { 1 + score + rng.below(tuning::relatedness_blur()) }, number)
    };
    let mut order: Vec<(usize, u32)> = (0..).zip(scores).map(blurred).collect();
    order.sort_unstable();
    order.into_iter().map(|(_, number)| number).collect()
}
