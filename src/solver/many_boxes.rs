//! Levels with several boxes: lines up the engines, and turns what they reach into an outcome.

use std::sync::atomic::AtomicU64;

use web_time::Instant;

use super::certifying::{Certifier, Request};
use super::engines::Engines;
use super::run_queue::RunQueue;
use super::scheduler::{Ending, Scheduler, Tally};
use super::stepper::{Job, Stepper};
use super::{Limit, Observer, Options, Outcome, Status};
use crate::board::{Bits, Board, NotSearched, Width, with_bits};
use crate::deadlock::Context;
use crate::level::{Level, Solution};
use crate::search::{Gap, Meter, Pace};

/// Whom a solve works for.
pub(super) enum Client<'c, 'o> {
    Observer(&'c mut dyn Observer),
    Certifying(&'c mut Request<'o>),
}

pub(super) fn solve(level: &Level, known: Vec<Solution>, options: &Options, client: Client) -> Outcome {
    solve_as(level, known, options, client, Width::One, Pace::Lazy)
}

/// Uses sets at least as wide as `width`, which lets the tests take small levels down every path.
pub(super) fn solve_as(
    level: &Level,
    known: Vec<Solution>,
    options: &Options,
    client: Client,
    width: Width,
    pace: Pace,
) -> Outcome {
    let started = Instant::now();
    let mut outcome = match Board::compile_within(level, &[], options.max_squares()) {
        Err(cause) => without_search(level, known, options, cause),
        Ok(board) => {
            let lower = AtomicU64::new(0);
            let gap =
                Gap::new(level, &board, options.minimize, pace, &lower).breaking_ties_by(&options.tie_breaks);
            offer_all(&gap, &known);
            let scheduler = Scheduler::new(&gap, &lower, options, options.pool(), started);
            let width = width.max(Width::narrowest(board.square_count()));
            with_bits!(width, search(scheduler, client))
        }
    };
    outcome.elapsed = started.elapsed();
    outcome
}

pub(super) fn without_search(
    level: &Level,
    known: Vec<Solution>,
    options: &Options,
    cause: NotSearched,
) -> Outcome {
    match cause {
        NotSearched::TooLarge => {
            let best =
                known.into_iter().min_by_key(|known| options.minimize.rank(known.pushes(), known.moves()));
            cut_short(best, 0, Limit::Memory)
        }
        NotSearched::Solved => Outcome::new(Status::Optimal, level.replay([]).ok(), Some(0)),
        NotSearched::Unsolvable => Outcome::new(Status::Unsolvable, None, None),
    }
}

fn offer_all(gap: &Gap, known: &[Solution]) {
    for solution in known {
        gap.offer(gap.board.pushes_of(solution.directions()), &mut Meter::new(&mut || false));
    }
}

/// Starts a solve that is stepped. It has no time limit, and gives no certificate.
pub(super) fn start(job: Job) -> Stepper {
    with_bits!(Width::narrowest(job.board.square_count()), start_as(job))
}

fn start_as<B: Bits>(job: Job) -> Stepper {
    Stepper::new(|link| async move {
        let (Job { level, board, known, options, pace, nests }, lower) = (&job, AtomicU64::new(0));
        let gap =
            Gap::new(level, board, options.minimize, *pace, &lower).breaking_ties_by(&options.tie_breaks);
        offer_all(&gap, known);
        let (context, scheduler) =
            (Context::<B>::new(board), Scheduler::new(&gap, &lower, options, options.pool(), Instant::now()));
        let engines = Engines::new(&context, options, scheduler.pool(), nests.then_some(start));
        let lanes = |engine, generation| engines.lanes(engine, generation);
        conclude(&gap, scheduler.run_stepped(RunQueue::new(&lanes), &|| engines.memory(), &link).await)
    })
}

fn search<B: Bits>(scheduler: Scheduler, mut client: Client) -> Outcome {
    let (gap, options, pool) = (scheduler.gap, scheduler.options, scheduler.pool());
    let context = Context::<B>::new(gap.board);
    let engines = Engines::new(&context, options, pool.clone(), Some(start));
    let lanes = |engine, generation| engines.lanes(engine, generation);
    let observer: &mut dyn Observer = match &mut client {
        Client::Observer(observer) => *observer,
        Client::Certifying(request) => &mut request.overtime,
    };
    let (ending, tally) = scheduler.run(RunQueue::new(&lanes), &|| engines.memory(), observer);
    let (work, outcome) = (tally.work, conclude(gap, (ending, tally)));
    if let Client::Certifying(Request { overtime, proofs }) = client {
        *proofs = Certifier::proofs(&engines.provers, (gap, &outcome, work), (options, pool), overtime);
    }
    outcome
}

fn conclude(gap: &Gap, (ending, tally): (Ending, Tally)) -> Outcome {
    let best = gap.best().map(|route| route.solution.clone());
    let lower = Some(gap.lower());
    assert!(gap.upper().is_none_or(|upper| gap.lower() <= upper), "a lower bound exceeds a solution");
    let outcome = match ending {
        Ending::Unsolvable => {
            assert!(best.is_none(), "a solved level was called unsolvable");
            Outcome::new(Status::Unsolvable, None, None)
        }
        Ending::Optimal => {
            assert!(best.is_some(), "a proof of optimality came without a solution");
            Outcome::new(Status::Optimal, best, gap.upper())
        }
        Ending::FirstSolution => Outcome::new(Status::Solved, best, lower),
        Ending::Limit(limit) => cut_short(best, gap.lower(), limit),
    };
    Outcome { nodes: tally.nodes, lanes: tally.lanes, ..outcome }
}

fn cut_short(best: Option<Solution>, lower: u64, limit: Limit) -> Outcome {
    let status = if best.is_some() { Status::Solved } else { Status::Unknown };
    Outcome { limit: Some(limit), ..Outcome::new(status, best, Some(lower)) }
}
