//! Secondary counts. A proof ends a solve at once, so the search among the equally short solutions comes after it.

use super::many_boxes::{self, Client};
use super::{Lanes, Observer, Options, Outcome, Progress, Status};
use crate::level::Level;
use crate::search::Selection;
use crate::{improve, tuning};

/// Runs `search`, and if it proves its solution best, spends a little of what is left of the limits on the ties.
#[cold]
pub(super) fn solve(
    level: &Level,
    options: &Options,
    observer: &mut dyn Observer,
    search: impl FnOnce(&mut dyn Observer) -> Outcome,
) -> Outcome {
    let outcome = search(observer);
    let Some(solution) = outcome.solution.as_ref().filter(|_| outcome.status == Status::Optimal) else {
        return outcome;
    };
    let polishing = Options {
        time_limit: options.time_limit.map(|limit| limit.saturating_sub(outcome.elapsed)),
        work_limit: Some(
            (tuning::tie_break_work() * solution.pushes()).min(options.work_limit.unwrap_or(u64::MAX)),
        ),
        lanes: Lanes(Selection::Only([improve::NAMES[1]].into())),
        certificate: false,
        ..options.clone()
    };
    // The observer has heard of these counts and this bound already.
    let mut observer = |progress: &Progress<'_>| {
        let (lower_bound, elapsed) = (outcome.lower_bound.unwrap_or(0), outcome.elapsed + progress.elapsed);
        observer.progress(&Progress {
            lower_bound,
            elapsed,
            improved: false,
            nodes: outcome.nodes,
            ..*progress
        })
    };
    let polished =
        many_boxes::solve(level, vec![solution.clone()], &polishing, Client::Observer(&mut observer));
    let (elapsed, nodes) = (outcome.elapsed + polished.elapsed, outcome.nodes + polished.nodes);
    let outcome = Outcome { elapsed, nodes, ..outcome };
    match polished
        .solution
        .filter(|new| outcome.solution.as_ref().is_some_and(|old| options.rank(new) < options.rank(old)))
    {
        Some(better) => outcome.with_solution(better, options.minimize),
        None => outcome,
    }
}
