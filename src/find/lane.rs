//! One strategy as a lane, with restarts: it plans, explores, starts afresh, and hands in its solution.

use super::features::{Evaluator, Feature};
use super::fess::{Fess, Step, Tools};
use super::headway::Headway;
use super::meeting::{Meeting, Waypoint, WaypointKey};
use super::near_misses::{Method, Pair};
use super::plan::PackingPlan;
use super::planning::Planning;
use super::strategy::{Aim, Runs, Strategy};
use crate::board::{Bits, Distances, Journeys, Way};
use crate::bound::{Assignment, Matching};
use crate::deadlock::{Checks, Context};
use crate::replan::insertion;
use crate::search::{Finder, Gap, Lane, Meter, Pace, Rng, work};
use crate::tuning;

/// Runs that may end for want of moves or memory before the lane gives up.
const MAX_FAILED_RUNS: u32 = 64;

struct Run<'a, B: Bits> {
    fess: Fess<'a, B>,
    /// The distances to an outpost; `None` when the aim is the game's own targets.
    distances: Option<Distances>,
    assignment: Option<Assignment>,
    /// The position that it is to build, if that is another lane's.
    target: Option<Waypoint<B>>,
    /// For a closer, the near miss that it began from.
    pair: Option<Pair<B>>,
    /// The lane's work at which the run ends.
    end: u64,
}

pub(super) struct FindLane<'a, B: Bits> {
    context: &'a Context<'a, B>,
    meeting: &'a Meeting<B>,
    strategy: &'static Strategy,
    /// Whether a lane runs whose positions it aims at. If none does, it aims at the game's own targets.
    is_supplied: bool,
    generation: usize,
    seed: u64,
    share: u32,
    journeys: Option<Journeys<'a>>,
    planning: Option<Planning<'a, B>>,
    run: Option<Run<'a, B>>,
    last_best: Option<Waypoint<B>>,
    /// Over all its runs; `None` for a lane that does not go by the boxes placed.
    headway: Option<Headway>,
    runs_ended: u64,
    failed_runs: u32,
    exploring_work: u64,
}

impl<'a, B: Bits> FindLane<'a, B> {
    pub(super) fn new(
        context: &'a Context<'a, B>,
        meeting: &'a Meeting<B>,
        strategy: &'static Strategy,
        is_supplied: bool,
        generation: usize,
        seed: u64,
    ) -> Self {
        Self {
            context,
            meeting,
            strategy,
            is_supplied,
            generation,
            seed: Rng::spread(seed),
            share: strategy.share_on(context.board),
            journeys: None,
            planning: None,
            run: None,
            last_best: None,
            headway: None,
            runs_ended: 0,
            failed_runs: 0,
            exploring_work: 0,
        }
    }

    /// With seed 0, it is 0 for the very first run, which thus has no noise.
    fn seed(&self) -> u64 {
        self.seed ^ ((self.generation as u64) << 32 | self.runs_ended)
    }

    /// The position to aim at in this run, if its post or a later one has any yet.
    fn target(&self, posts: &[usize]) -> Option<Waypoint<B>> {
        let mut turns = posts.iter().cycle().skip(self.runs_ended as usize % posts.len()).take(posts.len());
        turns.find_map(|&number| {
            self.meeting.waypoint(WaypointKey {
                way: self.strategy.way.reversed(),
                generation: self.generation,
                number,
            })
        })
    }

    /// Spends the slice on the plan if that is due, and returns whether it did.
    fn plan(&mut self, meter: &mut Meter) -> bool {
        let Aim::Plan(sink) = self.strategy.aim else { return false };
        let (context, seed, explored) = (self.context, self.seed(), self.exploring_work);
        let planning = self
            .planning
            .get_or_insert_with(|| Planning::new(context, self.strategy.way, sink, seed, explored));
        let is_due = planning.is_due(explored);
        if is_due && planning.run(self.journeys.get_or_insert_with(|| Journeys::new(context.board)), meter) {
            self.run = None;
        }
        is_due
    }

    fn start(&self, pair: Option<Pair<B>>, meter: &mut Meter) -> Run<'a, B> {
        let (strategy, way) = (self.strategy, self.strategy.way);
        let game = self.context.game(way);
        let back = self.context.ways().contains(&way.reversed()).then(|| self.context.game(way.reversed()));
        let end_of_pair = |way: Way| pair.as_ref().map(|pair| pair.ends[way as usize].clone());
        let waypoint = match strategy.runs {
            Runs::Relay(_) if !self.runs_ended.is_multiple_of(tuning::runs_per_relay()) => {
                self.last_best.clone()
            }
            _ => end_of_pair(way),
        };
        let roots = waypoint.map_or_else(|| Waypoint::roots(game).collect(), |start| vec![start]);
        let target = if let Aim::Waypoints(posts) = strategy.aim {
            self.target(posts)
        } else {
            end_of_pair(way.reversed())
        };
        let distances = target.as_ref().map(|Waypoint { position, .. }| {
            meter.spend(
                work::SCAN_SQUARE * (game.board.floor.len() * (4 + game.board.boxes.len().min(512))) as u64,
            );
            Distances::new(
                game.board,
                way,
                &position.boxes.squares().collect::<Vec<_>>(),
                Some(position.player()),
            )
        });
        let plan = match (&self.planning, &target) {
            (Some(planning), _) => PackingPlan::through(game, &planning.planner.sets(), meter),
            (_, Some(target)) => PackingPlan::any_order(game, target.position.boxes.clone()),
            _ => PackingPlan::any_order(game, game.targets.clone()),
        };
        let evaluator = Evaluator::new(
            game,
            back,
            strategy.rank.iter().chain(strategy.cell).copied(),
            plan,
            self.seed(),
            meter,
        );
        let end = match strategy.runs {
            Runs::One => u64::MAX,
            Runs::Fresh(work) | Runs::Relay(work) => {
                // Many boxes take many moves to place, each dearer to choose.
                let crowd = 1 + (game.board.boxes.len() as u64 / tuning::boxes_per_plain_run()).pow(2);
                let growth = if pair.is_some() { tuning::closing_growth() } else { tuning::run_growth() };
                self.exploring_work + (work() * crowd).max(self.exploring_work / growth)
            }
        };
        Run {
            fess: Fess::new(game, self.meeting, strategy, evaluator, roots),
            distances,
            assignment: None,
            target,
            pair,
            end,
        }
    }

    /// The best position of a run and the one that it aimed at, unless it began from a pair that was as close.
    fn near_miss(&self, run: &Run<B>) -> Option<Pair<B>> {
        let (way, best) = (self.strategy.way, run.fess.best()?);
        let target = match self.strategy.aim {
            Aim::Plan(_) => {
                let overlap = |end: &Waypoint<B>| end.position.region.and(&best.position.region).count();
                Waypoint::roots(self.context.game(way.reversed())).max_by_key(overlap)?
            }
            _ => run.target.clone()?,
        };
        let miss = Pair::new(self.context.game(way), &best, &target);
        run.pair.as_ref().is_none_or(|pair| miss.distance < pair.distance).then_some(miss)
    }

    fn end_run(&mut self) {
        if let Some(miss) = self.run.as_ref().and_then(|run| self.near_miss(run)) {
            self.meeting.near_misses().add(miss);
        }
        (self.run, self.planning) = (None, None);
        self.runs_ended += 1;
    }

    /// Ends a run that cannot go on. Returns whether another may follow.
    fn fail_run(&mut self) -> bool {
        self.end_run();
        self.failed_runs += 1;
        self.failed_runs < MAX_FAILED_RUNS
    }

    fn explore(&mut self, pace: Pace, meter: &mut Meter) -> Step {
        let (game, before) = (self.context.game(self.strategy.way), meter.spent());
        let mut run = match (self.run.take(), self.strategy.aim) {
            (Some(run), _) => run,
            (None, Aim::NearMisses) => {
                // Another thread may have taken the last one.
                let Some(pair) = self.meeting.near_misses().take(Method::Chase(game.way)) else {
                    return Step::Going;
                };
                self.start(Some(pair), meter)
            }
            (None, _) => self.start(None, meter),
        };
        let distances = run.distances.as_ref().unwrap_or(&game.distances);
        let mut tools = Tools {
            detector: self.context.detector(game.way, Checks::FINDER),
            journeys: self.journeys.get_or_insert_with(|| Journeys::new(game.board)),
            matching: Matching::new(game.board, distances).resumed(run.assignment.take()),
            tangle_percent: if self.exploring_work >= pace.after(tuning::tangles_after()) {
                tuning::tangle_percent()
            } else {
                0
            },
        };
        let mut step = Step::Going;
        while matches!(step, Step::Going) && !meter.slice_over() {
            step = run.fess.step(&mut tools, meter);
        }
        run.assignment = Some(tools.matching.into_assignment());
        self.exploring_work += meter.spent() - before;
        self.last_best = run.fess.best().or(self.last_best.take());
        if self.strategy.rank.contains(&Feature::Unpacked) && run.pair.is_none() {
            self.headway = self.headway.into_iter().chain(run.fess.headway()).reduce(Headway::merge);
        }
        self.run = Some(run);
        step
    }
}

impl<B: Bits> Lane for FindLane<'_, B> {
    fn name(&self) -> &'static str {
        self.strategy.name
    }

    fn memory(&self) -> usize {
        let run = |run: &Run<B>| run.fess.memory() + run.distances.as_ref().map_or(0, Distances::memory);
        self.run.as_ref().map_or(0, run)
            + self.planning.as_ref().map_or(0, |planning| planning.planner.memory())
            + self.journeys.as_ref().map_or(0, Journeys::memory)
    }

    fn shed(&mut self) -> bool {
        self.meeting.close_if_larger_than(self.memory());
        self.fail_run()
    }

    fn share(&self, gap: &Gap) -> u32 {
        match self.strategy.aim {
            Aim::Waypoints(posts)
                if self.is_supplied && self.run.is_none() && self.target(posts).is_none() =>
            {
                0
            }
            Aim::NearMisses
                if self.run.is_none()
                    && !self.meeting.near_misses().has_any(Method::Chase(self.strategy.way)) =>
            {
                0
            }
            // Further solutions only feed the shortener, and insertion's are better food.
            _ if gap.upper().is_some() && insertion::suits(gap.board) => {
                self.share.div_ceil(tuning::insertion_preference())
            }
            _ => self.headway.map_or(self.share, |headway| headway.scale(self.share)),
        }
    }
}

impl<B: Bits> Finder for FindLane<'_, B> {
    fn run(&mut self, gap: &Gap, meter: &mut Meter) -> bool {
        if self.plan(meter) {
            return true;
        }
        let step = self.explore(gap.pace, meter);
        if let (Some(number), Some(best)) = (self.strategy.post, &self.last_best)
            && self.exploring_work >= gap.pace.after(tuning::post_after())
        {
            self.meeting.post(
                WaypointKey { way: self.strategy.way, generation: self.generation, number },
                best.clone(),
            );
        }
        match step {
            // The side that it began on is most likely dead.
            Step::Dry if self.strategy.aim == Aim::NearMisses => {
                let side = self.strategy.way as usize;
                let dead = self.run.take().and_then(|run| run.pair).map(|pair| pair.ends[side].mark);
                self.meeting.near_misses().forget(|marks| Some(marks[side]) == dead);
            }
            Step::Dry => return !matches!(self.strategy.runs, Runs::One) && self.fail_run(),
            Step::Through(ours, theirs) => {
                let journeys = self.journeys.as_mut().expect("a run has journeys");
                if let Some(pushes) = ours.join(theirs.as_ref(), self.context, self.strategy.way, journeys) {
                    gap.offer(pushes, meter);
                    return false;
                }
            }
            Step::Going if self.run.as_ref().is_some_and(|run| self.exploring_work >= run.end) => {
                self.end_run()
            }
            Step::Going => {}
        }
        true
    }
}
