//! Inserting one box, by carrying it through the plan. Before a moving gap the plan is legal with the new box, and
//! after the gap without it. Each repair moves the gap on.

use std::ops::Range;

use super::pricing::Label;
use super::workshop::Workshop;
use crate::board::{Push, Square};
use crate::replan::guide::NEVER;
use crate::replan::{MAX_LIFTED, Task};
use crate::tuning;

/// A lone box may make as many pushes as the guide can count.
pub(super) const LONE_SLACK: u32 = NEVER as u32;
/// Its guide is exact, so its search needs only the nodes to follow it.
pub(super) const LONE_NODES: usize = 5_000;

/// How an insertion ended.
pub(super) enum Carried {
    /// The box is in, and the plan now has a box end on this square.
    To(Square),
    /// The box is out. Boxes may have swapped roles, so the origin that lacks one is now this.
    /// It had come as far as these moves.
    Dropped(Square, Vec<Push>),
}

/// How far the new box has come.
struct Gap {
    /// Its number, and the moves before the gap.
    extra: u32,
    time: usize,
    /// The stage of the pricing that the gap is at, counted from the far end, and the cost of going on from there.
    stage: usize,
    label: Label,
}

impl<M> Workshop<'_, M> {
    /// Adds a box that begins on `source`, in the plan's way. It is to end on `target`, or failing that one of `others`.
    pub(super) async fn insert(&mut self, source: Square, target: Square, others: &[Square]) -> Carried {
        // 1. Try the box alone against the whole plan, from the far end.
        let extra = self.plan.origins.len() as u32;
        self.plan.origins.push(source);
        let mut whole = self.task(0..self.plan.len(), &[extra], self.plan.way.reversed());
        (whole.lifted[0], whole.targets[0]) = (target, source);
        if let Ok(revision) = self.search(&whole, LONE_SLACK, LONE_NODES).await {
            self.accept(&whole, revision);
            return Carried::To(target);
        }
        // 2. Price its ways, which gives the cost of finishing from every square at every stage.
        self.price(&whole, &[&[target], others].concat(), true).await;
        let Some(label) = self.steering.ending(self.board, &whole, &self.guide, &[source]) else {
            return self.drop_box(extra, 0);
        };
        let mut gap = Gap { extra, time: 0, stage: whole.runs.len(), label };
        // The moves after each stage of the pricing. No repair has touched them while the gap is before it.
        let mut moves_after = vec![0];
        whole
            .runs
            .iter()
            .for_each(|run| moves_after.push(moves_after[moves_after.len() - 1] + run.length as usize));

        // 3. Take it alone as far as its next trouble, and repair a window round that. Failures widen the window.
        let (mut failures, mut glides) = (0, true);
        while failures < tuning::carry_patience() {
            let clear =
                self.steering.troubles(gap.label).next().map_or(0, |trouble| trouble.stage as usize + 1);
            glides &= clear < gap.stage;
            let (start, stage, most) = match glides {
                true => (gap.time, clear, gap.label.cost),
                false if self.rng.below(100) < tuning::whole_repair_percent() => (0, 0, gap.label.cost),
                false => (
                    gap.time.saturating_sub(self.rng.log_uniform(2, tuning::repair_back() << failures)),
                    clear
                        .min(gap.stage)
                        .saturating_sub(self.rng.log_uniform(1, tuning::repair_ahead() << failures)),
                    (gap.label.cost + tuning::repair_leniency() * failures).saturating_sub(1),
                ),
            };
            let window = start..self.plan.len() - moves_after[stage];
            let landings = self.landings(&gap, window.end, stage, most);
            let most_lifted = if glides { 1 } else { self.most_lifted() };
            let Some((time, landing)) = self.repair(window, gap.extra, landings, most_lifted).await else {
                (failures, glides) = (failures + u32::from(!glides), false);
                continue;
            };
            if stage == 0 {
                return Carried::To(landing);
            }
            let extra = self.plan.boxes_at(self.board, time).iter().position(|&square| square == landing);
            let label = self.steering.outlook(&self.guide, stage, landing).expect("a landing has a price");
            gap = Gap { extra: extra.expect("a box landed") as u32, time, stage, label };
            (failures, glides) = (failures.saturating_sub(u32::from(!glides)), true);
        }
        self.drop_box(gap.extra, gap.time)
    }

    /// Small repairs are far quicker, so larger ones wait until those have failed for a while.
    fn most_lifted(&self) -> usize {
        (tuning::repair_boxes() + (self.drops / tuning::failures_per_extra_box()).min(4)).min(MAX_LIFTED)
    }

    fn drop_box(&mut self, extra: u32, time: usize) -> Carried {
        let (origin, moves) = (self.plan.origins[extra as usize], self.plan.moves[..time].to_vec());
        self.plan.remove(extra);
        self.drops += 1;
        Carried::Dropped(origin, moves)
    }

    /// The free squares at `time` from which finishing costs at most `most`.
    fn landings(&mut self, gap: &Gap, time: usize, stage: usize, most: u32) -> Vec<Square> {
        let mut taken = self.plan.boxes_at(self.board, time);
        taken.swap_remove(gap.extra as usize);
        self.clock.spend((2 * time + 4 * self.guide.live) as u64);
        let is_cheap = |square: &Square| {
            self.steering.outlook(&self.guide, stage, *square).is_some_and(|it| it.cost <= most)
        };
        self.guide.squares[1..self.guide.live]
            .iter()
            .copied()
            .filter(is_cheap)
            .filter(|it| !taken.contains(it))
            .collect()
    }

    /// Searches for moves that leave one more box than the plan has on one of `landings` at the window's end. After
    /// each failure it lifts more boxes, but after a long search it first tries the other way.
    /// Gives the time at which the new moves end, and the landing.
    async fn repair(
        &mut self,
        window: Range<usize>,
        extra: u32,
        landings: Vec<Square>,
        most_lifted: usize,
    ) -> Option<(usize, Square)> {
        let (&first, others) = landings.split_first()?;
        let (mut lifted, mut way, mut long_searches, mut may_turn) = (vec![extra], self.plan.way, 0, true);
        if most_lifted > 1 && window.end == self.plan.len() && self.rng.flip() {
            way = way.reversed();
        }
        loop {
            let (mut task, is_turned): (Task, _) =
                (self.task(window.clone(), &lifted, way), way != self.plan.way);
            let (resting, alternatives) = match is_turned {
                true => (&mut task.lifted[0], &mut task.other_sources),
                false => (&mut task.targets[0], &mut task.other_endings),
            };
            let distance =
                landings.iter().map(|&landing| self.board.manhattan(*resting, landing)).min()? as u32;
            (*resting, *alternatives) = (first, others.to_vec());
            let (slack, nodes) = match lifted.len() {
                1 => (LONE_SLACK, LONE_NODES),
                _ => (2 * distance + tuning::repair_slack(), tuning::repair_nodes()),
            };
            let stall = match self.search(&task, slack, nodes).await {
                Ok(revision) => {
                    let landing = if is_turned { revision.source } else { revision.ending };
                    return Some((self.accept(&task, revision), landing));
                }
                Err(stall) => stall,
            };
            let is_long = stall.as_ref().is_some_and(|stall| stall.is_cut_short);
            long_searches += u32::from(is_long);
            if long_searches >= tuning::long_searches() {
                return None;
            } else if is_long && std::mem::take(&mut may_turn) {
                way = way.reversed();
                continue;
            } else if lifted.len() >= most_lifted {
                return None;
            }
            let blamed = Some(self.blame(&task, stall).await).filter(|blamed| !blamed.is_empty())?;
            lifted.extend(blamed.into_iter().take(most_lifted - lifted.len()));
            may_turn = true;
        }
    }
}
