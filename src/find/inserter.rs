//! The lane that builds a solution box by box.

use std::collections::VecDeque;

use super::meeting::{Meeting, Waypoint, WaypointKey};
use super::near_misses::Pair;
use super::portfolio::INSERTED;
use crate::board::{Bits, Way};
use crate::deadlock::Context;
use crate::replan::ColumnSearch;
use crate::replan::insertion::{self, News};
use crate::search::{Finder, Gap, Lane, Meter, Objective, Rng, Routine, work};
use crate::tuning;

pub(super) const NAME: &str = "insertion";
/// How many ends of failed tries are kept each way, to be bridged to the other way's.
const KEPT_ENDS: usize = 16;

pub(super) struct Inserter<'a, B> {
    context: &'a Context<'a, B>,
    meeting: &'a Meeting<B>,
    generation: usize,
    rng: Rng,
    builder: Option<Routine<'a, News>>,
    /// By way: how far the last box was carried in the latest tries.
    ends: [VecDeque<Waypoint<B>>; 2],
    work: u64,
}

impl<'a, B: Bits> Inserter<'a, B> {
    pub(super) fn new(
        context: &'a Context<'a, B>,
        meeting: &'a Meeting<B>,
        generation: usize,
        seed: u64,
    ) -> Self {
        Self {
            context,
            meeting,
            generation,
            rng: Rng::new(Rng::spread(seed) ^ generation as u64),
            builder: None,
            ends: Default::default(),
            work: 0,
        }
    }
}

impl<B: Bits> Lane for Inserter<'_, B> {
    fn name(&self) -> &'static str {
        NAME
    }

    fn memory(&self) -> usize {
        self.builder.as_ref().map_or(0, Routine::memory)
    }

    /// It gains late, so its share grows ever faster with each doubling of its work.
    fn share(&self, gap: &Gap) -> u32 {
        if !self.context.board.is_plain() {
            return tuning::restricted_insertion_share();
        }
        let share = tuning::share(NAME, self.context.board.floor.len() <= tuning::small_floor());
        let doublings = (1 + self.work / tuning::insertion_grows_after()).ilog2();
        let at_first = if gap.objective == Objective::None { 100 } else { tuning::short_insertion_percent() };
        share * (at_first + tuning::insertion_growth_percent() * doublings.pow(2)) / 100
    }
}

impl<B: Bits> Finder for Inserter<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        let builder = self.builder.get_or_insert_with(|| {
            let search = Box::new(ColumnSearch::new(self.context, Objective::Pushes, self.rng.fork()));
            insertion::build(
                self.context.board,
                &self.context.game(Way::Forward).distances,
                search,
                self.rng.fork(),
            )
        });
        let (before, mut is_solved) = (meter.spent(), false);
        while let Some(news) = builder.run(meter) {
            match news {
                News::Line(way, moves) => {
                    meter.spend(work::SHARED_PROBE * moves.len() as u64 / 2);
                    match self.meeting.publish_line(self.context, way, &moves, meter) {
                        Ok(None) => {}
                        Ok(Some(end)) => {
                            let astray = |theirs: &&Waypoint<B>| {
                                end.position.boxes.minus(&theirs.position.boxes).count()
                            };
                            if let Some(theirs) = self.ends[way.reversed() as usize].iter().min_by_key(astray)
                            {
                                self.meeting.near_misses().add(Pair::new(
                                    self.context.game(way),
                                    &end,
                                    theirs,
                                ));
                            }
                            let ours = &mut self.ends[way as usize];
                            ours.truncate(KEPT_ENDS - 1);
                            ours.push_front(end.clone());
                            self.meeting.post(
                                WaypointKey { way, generation: self.generation, number: INSERTED },
                                end,
                            );
                        }
                        Err(pushes) => gap.offer(pushes, meter),
                    }
                }
                News::Solution(pushes) => {
                    gap.offer(pushes, meter);
                    is_solved = true;
                    break;
                }
            }
        }
        self.work += meter.spent() - before;
        // Its solutions are short and differ widely, so the shortener is glad of more.
        self.builder.take_if(|_| is_solved).is_some()
            || self.builder.as_ref().is_some_and(|builder| !builder.has_ended())
    }
}
