//! The lanes of a solve with several boxes.

use super::Options;
use super::bridge::Bridge;
use super::by_parts::ByParts;
use super::by_pushes::ByPushes;
use super::restricted::Restricted;
use super::run_queue::{Engine, Search};
use super::stepper::Start;
use crate::board::Bits;
use crate::deadlock::Context;
use crate::search::{Finder, Gap, Pool};
use crate::{find, improve, prove};

pub(super) struct Engines<'a, B> {
    context: &'a Context<'a, B>,
    pub(super) provers: prove::Provers<'a, B>,
    meeting: find::Meeting<B>,
    options: &'a Options,
    pool: Pool,
    /// For the lanes that are solves of their own; `None` within one of those.
    start: Option<Start>,
}

impl<'a, B: Bits> Engines<'a, B> {
    pub(super) fn new(
        context: &'a Context<'a, B>,
        options: &'a Options,
        pool: Pool,
        start: Option<Start>,
    ) -> Self {
        let provers = prove::Provers::new(context, options.certificate, pool.equal_part());
        Self { context, provers, meeting: find::Meeting::new(), options, pool, start }
    }

    /// Generation 0 is the usual set; later ones are for threads that would idle.
    pub(super) fn lanes(&'a self, engine: Engine, generation: usize) -> Vec<Search<'a>> {
        let Self { context, options, pool, .. } = self;
        let (objective, selection) = (options.minimize, &options.lanes.0);
        let start = self.start.filter(|_| generation == 0);
        let finders = |nested: Option<Box<dyn Finder + 'a>>, others: Vec<_>| {
            nested.into_iter().chain(others).map(Search::Finder).collect()
        };
        let mut lanes: Vec<Search> = match engine {
            Engine::Prove => {
                self.provers.lanes(objective, selection, generation).into_iter().map(Search::Prover).collect()
            }
            Engine::Find => {
                let by_parts = start.map(|start| Box::new(ByParts::new(context, pool, start)) as _);
                let mut others = find::lanes(context, &self.meeting, selection, generation, options.seed);
                others.extend(
                    start.map(|start| Box::new(Bridge::new(context, &self.meeting, pool, start)) as _),
                );
                finders(by_parts, others)
            }
            Engine::Improve => {
                let nested = start.map(|start| match objective.moves_first() {
                    true => Box::new(ByPushes::new(pool, start, options.seed)) as _,
                    false => Box::new(Restricted::new(&self.provers, pool, start)) as _,
                });
                let unaffordable = |gap: &Gap| match self.provers.trimmed_bound() >= Some(gap.lower()) {
                    true => self.provers.unaffordable_pushes(),
                    false => Vec::new(),
                };
                finders(nested, improve::lanes(context, objective, generation, options.seed, unaffordable))
            }
        };
        lanes.retain_mut(|search| selection.has(search.lane().name()));
        lanes
    }

    /// The bytes that the lanes share.
    pub(super) fn memory(&self) -> usize {
        self.context.memory() + self.provers.memory() + self.meeting.memory()
    }
}
