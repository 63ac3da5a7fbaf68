//! After a solve: gets a proof of its bound, if need be by proving it again with lanes that can give one.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use web_time::Instant;

use super::overtime::Overtime;
use super::run_queue::{Engine, RunQueue, Search};
use super::scheduler::Scheduler;
use super::{Control, Lanes, Options, Outcome, Progress, Status, certificate};
use crate::board::Bits;
use crate::prove::{Provers, Terms, Written};
use crate::search::{Booking, Gap, Meter, Objective, Pool, Selection};

/// Past a work limit, this much more may go to proving a verdict, and this much to a bound short of one.
const EXTRA_WORK: u64 = 800_000_000;
const EXTRA_WORK_FOR_BOUND: u64 = 200_000_000;
/// Writing down what the penalty lanes have proved may always take this much.
const WRITING_WORK: u64 = 200_000_000;
/// After a solve that took less work than this, A*'s closed set is short enough as it is.
const SMALL_WORK: u64 = 1_000_000;

/// What a solve is given if it is to be certified, and where it leaves its proofs, best first.
pub(super) struct Request<'o> {
    pub(super) overtime: Overtime<'o>,
    pub(super) proofs: Vec<Written>,
}

pub(super) struct Certifier<'c, 'o, 'a, B> {
    provers: &'a Provers<'a, B>,
    gap: &'c Gap<'c>,
    outcome: &'c Outcome,
    pool: Pool,
    overtime: &'c mut Overtime<'o>,
    work_left: u64,
}

impl<'c, 'o, 'a, B: Bits> Certifier<'c, 'o, 'a, B> {
    /// `work` is what the solve took.
    pub(super) fn proofs(
        provers: &'a Provers<'a, B>,
        (gap, outcome, work): (&'c Gap<'c>, &'c Outcome, u64),
        (options, pool): (&Options, Pool),
        overtime: &'c mut Overtime<'o>,
    ) -> Vec<Written> {
        let is_verdict = outcome.status == Status::Unsolvable || outcome.lower_bound == outcome.pushes;
        let extra = if is_verdict { EXTRA_WORK } else { EXTRA_WORK_FOR_BOUND };
        let work_left = options.work_limit.unwrap_or(u64::MAX).saturating_sub(work).saturating_add(extra);
        overtime.extend_for_proofs();
        Self { provers, gap, outcome, pool, overtime, work_left }.run(work)
    }

    fn run(mut self, work: u64) -> Vec<Written> {
        let (provers, bound) = (self.provers, self.outcome.lower_bound);
        let is_enough = |proof: &Option<Written>| {
            proof.as_ref().is_some_and(|it| it.1.unwrap_or(u64::MAX) >= bound.unwrap_or(u64::MAX))
        };
        // 1. Penalties make far the shortest proofs, so they get a second chance: half the work that the solve had.
        let mut best = self.by_penalties();
        if !is_enough(&best) && !provers.has_witness(bound) && work > self.gap.pace.after(SMALL_WORK) {
            self.prove_again((work / 2).min(self.work_left / 4), 4);
            best = self.by_penalties().or(best);
        }
        // 2. A*'s closed set proves whatever A* can. It leaves time for its check.
        let mut closed = None;
        if !is_enough(&best) && !self.overtime.is_cancelled() {
            let time = self.overtime.time_left().map(|left| left * 2 / 3);
            closed = self.within(self.work_left, time, &|terms, meter| {
                provers.proof_by_closed_set(bound, terms, meter)
            });
        }
        // 3. If that is too large, the penalties get the rest.
        if !is_enough(&best) && closed.is_none() {
            self.prove_again(self.work_left, 2);
            best = self.by_penalties().or(best);
        }
        closed.into_iter().chain(best).collect()
    }

    fn by_penalties(&mut self) -> Option<Written> {
        let provers = self.provers;
        self.within(self.work_left.max(WRITING_WORK), None, &|terms, meter| {
            provers.proof_by_penalties(terms, meter)
        })
    }

    /// Makes a proof under all the limits, and within `work` and `time` too.
    fn within(
        &mut self,
        work: u64,
        time: Option<Duration>,
        prove: &dyn Fn(&Terms, &mut Meter) -> Option<Written>,
    ) -> Option<Written> {
        let (booking, started) = (Booking::new(self.pool.clone()), Instant::now());
        let terms =
            Terms { margin: certificate::margin(self.gap.level), pace: self.gap.pace, booking: &booking };
        let mut should_stop = || {
            self.overtime.limit(self.outcome).is_some() || time.is_some_and(|time| started.elapsed() > time)
        };
        let mut meter = Meter::new(&mut should_stop);
        meter.stop_at(work);
        let proof = prove(&terms, &mut meter);
        self.work_left = self.work_left.saturating_sub(meter.spent());
        proof
    }

    /// Runs the penalty lanes until they reach the bound, for at most `work` and the time left over `time_divisor`.
    fn prove_again(&mut self, work: u64, time_divisor: u32) {
        if work == 0 || self.overtime.is_cancelled() || self.overtime.limit(self.outcome).is_some() {
            return;
        }
        let (provers, lower, selection) =
            (self.provers, AtomicU64::new(0), Selection::Only(["priced", "strict"].into()));
        let gap = Gap::new(self.gap.level, self.gap.board, Objective::Pushes, self.gap.pace, &lower);
        let options = Options {
            time_limit: self.overtime.time_left().map(|left| left / time_divisor),
            work_limit: Some(work),
            lanes: Lanes(selection.clone()),
            ..Options::default()
        };
        let lanes = |engine, generation| match engine {
            Engine::Prove => {
                let lanes = provers.lanes(Objective::Pushes, &selection, generation).into_iter();
                lanes.filter(|lane| selection.has(lane.name())).map(Search::Prover).collect()
            }
            Engine::Find | Engine::Improve => Vec::new(),
        };
        let scheduler = Scheduler::new(&gap, &lower, &options, self.pool.clone(), Instant::now());
        let (_, tally) =
            scheduler.run(RunQueue::new(&lanes), &|| provers.memory(), &mut |_: &Progress<'_>| {
                let is_over = self.overtime.limit(self.outcome).is_some();
                if is_over || provers.has_witness(self.outcome.lower_bound) {
                    Control::Cancel
                } else {
                    Control::Continue
                }
            });
        self.work_left = self.work_left.saturating_sub(tally.work);
    }
}
