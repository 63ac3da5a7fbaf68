//! A packing plan: which squares to fill in which order, parking included.

use crate::board::{Bits, Game, Square};
use crate::deadlock::{travel, travel_work};
use crate::search::Meter;

/// A point in the plan.
struct Stage<B> {
    /// The squares that must hold boxes.
    placed: B,
    /// The squares to fill next, in any order.
    next: B,
    /// The steps of the plan that lie behind.
    done: u32,
    /// Squares that boxes must leave, because the plan is about to cut them off.
    doomed: B,
    /// Those of them that it has cut off already.
    lost: B,
}

/// The steps left, and the boxes on doomed and on lost squares.
pub(super) type Standing = (i32, i32, i32);

/// Where some boxes stand in the plan, ready for one more to be put down.
pub(super) struct Prospect {
    stage: usize,
    standing: Standing,
    /// The squares on which that box would complete a later stage.
    completing: smallvec::SmallVec<[Square; 4]>,
}

pub(super) struct PackingPlan<B> {
    /// In the order of play. The first has nothing placed.
    stages: Vec<Stage<B>>,
    steps: u32,
    /// Every square that it fills.
    pub(super) squares: B,
}

impl<B: Bits> PackingPlan<B> {
    /// The plan that fills the squares in any order.
    pub(super) fn any_order(game: &Game<B>, squares: B) -> Self {
        let steps = squares.count() as u32;
        Self {
            stages: vec![Stage {
                placed: game.set([]),
                next: squares.clone(),
                done: 0,
                doomed: game.set([]),
                lost: game.set([]),
            }],
            steps,
            squares,
        }
    }

    /// From the sets of placed boxes in the order of play. Each adds boxes to the last or moves one.
    pub(super) fn through(game: &Game<B>, sets: &[B], meter: &mut Meter) -> Self {
        let (mut stages, mut placed, mut done) = (Vec::new(), game.set([]), 0);
        for set in sets {
            let (next, steps) = match set.minus(&placed) {
                added if placed.is_within(set) => (added.clone(), added.count() as u32),
                _ => (game.set([]), 1),
            };
            stages.push(Stage {
                placed: std::mem::replace(&mut placed, set.clone()),
                next,
                done,
                doomed: game.set([]),
                lost: game.set([]),
            });
            done += steps;
        }
        stages.push(Stage { placed, next: game.set([]), done, doomed: game.set([]), lost: game.set([]) });

        // The squares that take a box from outside the plan. Every loose box must still get to one.
        let supplied = stages.iter().fold(game.set([]), |all, stage| all.or(&stage.next));
        let mut settled = game.targets.clone();
        let mut later_zone: Option<(B, B)> = None;
        for stage in stages.iter_mut().rev() {
            settled = settled.and(&stage.placed);

            let (open, wanted) = (game.floor.minus(&settled), supplied.minus(&settled));
            meter.spend(game.flood_work + travel_work(game));
            if wanted.is_empty() || meter.stopped() {
                continue;
            }
            let zone = game
                .live
                .minus(&travel(game, game.way.reversed(), wanted, &open, &open))
                .minus(&supplied)
                .minus(&settled);
            // A zone applies from the previous change on, so that boxes leave it while they still can.
            let coming = match later_zone {
                Some((later, coming)) if later.same(&zone) => coming,
                Some((later, _)) => later,
                None => zone.clone(),
            };
            stage.lost = zone.minus(&stage.placed);
            // A box on a target before its turn is in the way.
            stage.doomed = coming.or(&zone).or(&game.targets).minus(&stage.placed).minus(&stage.next);
            later_zone = Some((zone, coming));
        }
        Self { stages, steps: done, squares: sets.iter().fold(game.set([]), |all, set| all.or(set)) }
    }

    /// The stages that `boxes` meet or are one box short of, last first.
    pub(super) fn stages_within_a_move(&self, boxes: &B, stages: &mut Vec<usize>) {
        stages.clear();
        stages.extend(
            (0..self.stages.len())
                .rev()
                .filter(|&at| self.stages[at].placed.minus(boxes).squares().nth(1).is_none()),
        );
    }

    /// `stages` must hold the last stage that is met, here and below.
    pub(super) fn standing(&self, boxes: &B, stages: &[usize]) -> Standing {
        self.prospect(boxes, stages).standing
    }

    pub(super) fn prospect(&self, boxes: &B, stages: &[usize]) -> Prospect {
        let mut completing = smallvec::SmallVec::new();
        let met = stages.iter().copied().find(|&at| {
            let missing = self.stages[at].placed.minus(boxes);
            completing.extend(missing.first());
            missing.is_empty()
        });
        let (at, stage) = (met.unwrap_or(0), &self.stages[met.unwrap_or(0)]);
        let count =
            |squares: &B| if squares.intersects(boxes) { squares.and(boxes).count() as i32 } else { 0 };
        let standing =
            ((self.steps - stage.done) as i32 - count(&stage.next), count(&stage.doomed), count(&stage.lost));
        Prospect { stage: at, standing, completing }
    }

    /// The standing of a prospect's `boxes` and one more on `square`.
    #[inline]
    pub(super) fn standing_with(
        &self,
        prospect: &Prospect,
        boxes: &B,
        square: Square,
        stages: &[usize],
    ) -> Standing {
        if prospect.completing.contains(&square) {
            return self.standing(&boxes.moved(square, square), stages);
        }
        let (stage, (left, doomed, lost)) = (&self.stages[prospect.stage], prospect.standing);
        let [next, is_doomed, is_lost] =
            [&stage.next, &stage.doomed, &stage.lost].map(|it| i32::from(it.has(square)));
        (left - next, doomed + is_doomed, lost + is_lost)
    }

    pub(super) fn stage_count(&self) -> usize {
        self.stages.len()
    }

    pub(super) fn memory(&self) -> usize {
        4 * self.stages.len() * self.stages[0].placed.memory()
    }
}
