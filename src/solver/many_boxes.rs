//! Levels with several boxes: lines up the engines, and turns what they reach into an outcome.

use std::sync::atomic::AtomicU64;

use web_time::Instant;

use super::certifying::Certifier;
use super::engines::Engines;
use super::run_queue::RunQueue;
use super::scheduler::{Ending, Scheduler, Tally};
use super::stepper::{Job, Stepper};
use super::{Limit, Observer, Options, Outcome, Progress, Status};
use crate::board::{Bits, Board, NotSearched, Width, with_bits};
use crate::deadlock::Context;
use crate::level::{Level, Solution};
use crate::prove::Written;
use crate::search::{Gap, Meter, Pace};

pub(super) fn solve(
    level: &Level,
    known: Vec<Solution>,
    options: &Options,
    observer: &mut dyn Observer,
    proofs: &mut Vec<Written>,
) -> Outcome {
    let outcome;
    (outcome, *proofs) = solve_as(level, known, options, observer, Width::One, Pace::Lazy);
    outcome
}

/// Uses sets at least as wide as `width`, which lets the tests take small levels down every path.
pub(super) fn solve_as(
    level: &Level,
    known: Vec<Solution>,
    options: &Options,
    observer: &mut dyn Observer,
    width: Width,
    pace: Pace,
) -> (Outcome, Vec<Written>) {
    let (started, mut proofs) = (Instant::now(), Vec::new());
    let mut outcome = match Board::compile_within(level, &[], options.max_squares()) {
        Err(cause) => without_search(level, known, options, cause),
        Ok(board) => {
            let lower = AtomicU64::new(0);
            let gap = Gap::new(level, &board, options.minimize, pace, &lower);
            offer_all(&gap, &known);
            let scheduler = Scheduler::new(&gap, &lower, options, options.pool(), started);
            let width = width.max(Width::narrowest(board.square_count()));
            conclude(&gap, with_bits!(width, search(scheduler, observer, &mut proofs)))
        }
    };
    outcome.elapsed = started.elapsed();
    (outcome, proofs)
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
        let gap = Gap::new(level, board, options.minimize, *pace, &lower);
        offer_all(&gap, known);
        let (context, scheduler) =
            (Context::<B>::new(board), Scheduler::new(&gap, &lower, options, options.pool(), Instant::now()));
        let engines = Engines::new(&context, options, scheduler.pool(), nests.then_some(start));
        let lanes = |engine, generation| engines.lanes(engine, generation);
        conclude(&gap, scheduler.run_stepped(RunQueue::new(&lanes), &|| engines.memory(), &link).await)
    })
}

fn search<B: Bits>(
    scheduler: Scheduler,
    observer: &mut dyn Observer,
    proofs: &mut Vec<Written>,
) -> (Ending, Tally) {
    let (Scheduler { gap, options, started, .. }, pool) = (&scheduler, scheduler.pool());
    let (gap, options, started, context) = (*gap, *options, *started, Context::<B>::new(gap.board));
    let engines = Engines::new(&context, options, pool.clone(), Some(start));
    let lanes = |engine, generation| engines.lanes(engine, generation);
    let shared_memory = || engines.memory();
    let (ending, tally) = scheduler.run(RunQueue::new(&lanes), &shared_memory, observer);
    if options.certificate {
        let (route, lower_bound) = (gap.best(), gap.lower());
        let best = route.as_ref().map(|route| &route.solution);
        let progress = Progress {
            best,
            lower_bound,
            improved: false,
            elapsed: started.elapsed(),
            memory: shared_memory(),
            nodes: tally.nodes,
        };
        let is_cancelled = ending == Ending::Limit(Limit::Cancelled);
        let certifier = Certifier {
            provers: &engines.provers,
            gap,
            options,
            pool,
            observer,
            progress,
            work: tally.work,
            is_cancelled,
        };
        *proofs = certifier.proofs((ending != Ending::Unsolvable).then_some(lower_bound));
    }
    (ending, tally)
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
