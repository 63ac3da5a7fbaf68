//! Picks the engines, shares time, memory and bounds among them, and decides the status.

mod bridge;
mod by_parts;
mod by_pushes;
mod certificate;
#[cfg(test)]
mod certificate_tests;
mod certifying;
mod engines;
mod frames;
mod lanes;
mod many_boxes;
mod observer;
mod options;
mod outcome;
mod overtime;
mod reporter;
mod restricted;
mod run_queue;
mod scheduler;
pub(crate) mod single_box;
mod stepped;
mod stepper;
#[cfg(test)]
mod tests;
mod tie_breaks;

pub use certificate::{Certificate, NoCertificate};
pub use lanes::{LaneStats, Lanes};
pub use observer::{Control, Observer, Progress};
pub use options::Options;
pub use outcome::{Limit, Outcome, Status};
pub use single_box::min_pushes;
pub use stepped::Search;

use crate::level::{Level, ReplayError, Solution};
use crate::search::Booking;
use certifying::Request;
use many_boxes::Client;
use overtime::Overtime;

/// What the search holds for each move of a solution that it starts from.
const BYTES_PER_KNOWN_MOVE: usize = 16;

/// Solves a level. Pass `()` as the observer to do without one.
pub fn solve(level: &Level, options: &Options, mut observer: impl Observer) -> Outcome {
    run(level, Vec::new(), None, options, &mut observer)
}

/// Solves a level starting from known solutions. The result is never worse than the best of them.
///
/// Fails if one of them does not solve this level.
pub fn optimize(
    level: &Level,
    solutions: &[Solution],
    options: &Options,
    mut observer: impl Observer,
) -> Result<Outcome, ReplayError> {
    let (mut known, mut room) = (Vec::new(), options.memory() / BYTES_PER_KNOWN_MOVE);
    let mut best_first: Vec<&Solution> = solutions.iter().collect();
    best_first.sort_by_cached_key(|given| options.rank(given));
    for given in &best_first {
        if let Some(left) = room.checked_sub(given.as_str().len()) {
            known.push(level.replay(given.directions())?);
            room = left;
        } else {
            level.replay_each(given.directions(), drop)?;
        }
    }
    Ok(run(level, known, best_first.first().copied(), options, &mut observer))
}

/// `fallback` solves the level, and may be too long for the search to work on.
#[inline]
fn run(
    level: &Level,
    known: Vec<Solution>,
    fallback: Option<&Solution>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Outcome {
    if !options.tie_breaks.is_empty() {
        return tie_breaks::solve(level, options, observer, |observer| {
            run_plain(level, known, fallback, options, observer)
        });
    }
    run_plain(level, known, fallback, options, observer)
}

#[inline]
fn run_plain(
    level: &Level,
    known: Vec<Solution>,
    fallback: Option<&Solution>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Outcome {
    if options.certificate {
        return run_and_certify(level, known, fallback, options, observer);
    }
    let solve = |known| match level.boxes() {
        [_] => single_box::solve(level, known, options, observer),
        _ => many_boxes::solve(level, known, options, Client::Observer(observer)),
    };
    no_worse_than(solve, known, fallback, level, options)
}

#[cold]
fn run_and_certify(
    level: &Level,
    known: Vec<Solution>,
    fallback: Option<&Solution>,
    options: &Options,
    observer: &mut dyn Observer,
) -> Outcome {
    let refusal = match options.minimize.moves_first() {
        true => Some(NoCertificate::MovesFirst),
        false => certificate::is_too_large(level).then_some(NoCertificate::TooLarge),
    };
    if let Some(refusal) = refusal {
        let outcome =
            run_plain(level, known, fallback, &Options { certificate: false, ..options.clone() }, observer);
        return Outcome { certificate: Some(Err(refusal)), ..outcome };
    }
    let options = &Options { count_only: false, ..options.clone() };
    let mut request = Request { overtime: Overtime::new(observer, options.time_limit), proofs: Vec::new() };
    let solve = |known| match level.boxes() {
        [_] => single_box::solve(level, known, options, &mut request.overtime),
        _ => many_boxes::solve(level, known, options, Client::Certifying(&mut request)),
    };
    let outcome = no_worse_than(solve, known, fallback, level, options);
    certified(level, outcome, options, request)
}

fn certified(level: &Level, outcome: Outcome, options: &Options, request: Request) -> Outcome {
    let Request { mut overtime, mut proofs } = request;
    if proofs.is_empty() && (level.boxes().len() == 1 || outcome.limit.is_none() && outcome.nodes == 0) {
        // A lone box's potential is its exact distance, and the checker sees a stranded box for itself.
        proofs.push((String::new(), outcome.lower_bound));
    }
    proofs.push((String::new(), Some(0)));
    let certificate =
        certificate::assemble(level, &outcome, proofs, &Booking::new(options.pool()), &mut overtime);
    Outcome { certificate: Some(certificate), elapsed: overtime.elapsed(), ..outcome }
}

/// Solves from `known`, and falls back on `given` if that is better.
#[inline]
fn no_worse_than(
    solve: impl FnOnce(Vec<Solution>) -> Outcome,
    known: Vec<Solution>,
    given: Option<&Solution>,
    level: &Level,
    options: &Options,
) -> Outcome {
    let Some(given) = given else { return solve(known) };
    let outcome = solve(known);
    let rank = |solution: &Solution| options.rank(solution);
    if outcome.solution.as_ref().is_some_and(|found| rank(found) <= rank(given)) {
        return outcome;
    }
    outcome.with_solution(level.replay(given.directions()).expect("it was checked"), options.minimize)
}
