//! Which solutions a SOK file gains.

use std::io;
use std::path::Path;

use minpush::format::{Entry, StoredSolution};
use minpush::report::{Report, Status, Verdict};
use minpush::{Level, Objective, Solution};

use super::plan::Plan;
use crate::replace::Replacement;

const SOLVER_NOTE: &str = "Solver: minpush";

/// The entry with the new solutions added, and the best one first, since some programs read no other.
///
/// The new ones are those whose `line` is 0.
pub fn with_additions(plan: &Plan, entry: &Entry, report: &Report) -> Entry {
    let (mut added, objective) = (entry.clone(), plan.options.minimize);
    let Ok(level) = &entry.level else { return added };
    let ranked = |objective, stored: &StoredSolution| rank(plan, objective, level, stored);
    let (borrowed, solutions) =
        (plan.given.as_ref().map_or(Vec::new(), |given| given.borrowed(level)), &mut added.solutions);
    if let Some(found) = report.replay(level).filter(|found| found.moves() > 0) {
        let mut new = StoredSolution::new(&found);
        // After `solve` it need only beat our own: a user may want it beside a better one of theirs.
        let is_rival = |stored: &&StoredSolution| {
            plan.given.is_some()
                || stored.notes.iter().any(|note| note.starts_with(SOLVER_NOTE))
                || Verdict::of_stored(level, stored, found.moves()).solution() == Some(&found)
        };
        let best_rival = solutions.iter().filter(is_rival).filter_map(|it| ranked(objective, it)).min();
        if best_rival.is_none() || ranked(objective, &new) < best_rival {
            new.notes.extend(notes(&found, &borrowed, report.status, objective));
            solutions.push(new);
        }
    }
    // Of the solutions from other files, the best for each measure is kept.
    let borrowed: Vec<_> = borrowed.iter().map(StoredSolution::new).collect();
    for objective in [Objective::MovesThenPushes, Objective::PushesThenMoves] {
        let all = solutions.iter().chain(&borrowed).enumerate();
        let best = all.filter_map(|(place, it)| Some((ranked(objective, it)?, place))).min();
        solutions
            .extend(best.and_then(|(_, place)| borrowed.get(place.checked_sub(solutions.len())?)).cloned());
    }
    let ranks = solutions.iter().zip(0..).filter_map(|(it, place)| Some((ranked(objective, it)?, place)));
    if let Some((_, best)) = ranks.min() {
        solutions[..=best].rotate_right(1);
    }
    added
}

/// Lower for a better solution, and `None` for moves that are not one.
fn rank(
    plan: &Plan,
    objective: Objective,
    level: &Level,
    stored: &StoredSolution,
) -> Option<impl Ord + use<>> {
    let verdict = Verdict::of_stored(level, stored, 0);
    let ties = verdict.solution().map(|solution| solution.tie_break(&plan.options.tie_breaks));
    verdict.counts().map(|(pushes, moves)| (objective.rank(pushes, moves), ties.unwrap_or_default()))
}

/// We take no credit for a solution from another file.
fn notes(found: &Solution, borrowed: &[Solution], status: Status, objective: Objective) -> Vec<String> {
    let optimality = match (objective.moves_first(), objective.has_second_measure()) {
        (true, false) => "Move-optimal solution",
        (true, true) => "Move-optimal solution with best pushes",
        (false, true) => "Push-optimal solution with best moves",
        (false, false) => "Push-optimal solution",
    };
    let solver = (!borrowed.contains(found)).then(|| format!("{SOLVER_NOTE} {}", env!("CARGO_PKG_VERSION")));
    solver
        .into_iter()
        .chain((status == Status::Optimal).then(|| format!("Optimality: {optimality}")))
        .collect()
}

/// Puts a rewritten file in the old one's place, if it reads as the same levels with the same titles.
pub fn commit_rewrite(plan: &Plan, old: &Path, new: Replacement) -> io::Result<()> {
    const UNFIT: &str = "solutions would change how it reads, so they are left in its journal";
    let levels = |path: &Path| plan.entries(path).map(|entry| (entry.level.ok(), entry.title));
    let is_sound = levels(old).eq(levels(&new.path)) || new.is_target_edited();
    if is_sound { new.commit() } else { Err(io::Error::other(UNFIT)) }
}
