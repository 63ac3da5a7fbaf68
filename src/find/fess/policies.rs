//! Move ordering, by advisors or by novelty: where the moves from a position wait, and in what order.

use super::{Child, Fess, Node};
use crate::board::{Bits, State};
use crate::deadlock::Detector;
use crate::find::features::{Feature, Features, RANK_BITS};
use crate::find::novelty::Staleness;
use crate::find::queues::Waiting;
use crate::find::strategy::Policy;
use crate::search::{Id, Meter};
use crate::tuning;

const MAX_WEIGHT: u32 = (1 << (64 - RANK_BITS)) - 1;

impl<B: Bits> Fess<'_, B> {
    pub(super) fn queue_children(
        &mut self,
        id: Id,
        own: Features,
        children: &mut [Child],
        detector: &mut Detector<B>,
        meter: &mut Meter,
    ) {
        let (position, rank) = (&self.store.position(id).clone(), self.ranking.key(&own));
        match self.strategy.policy {
            Policy::Novelty => self.queue_by_novelty(id, position, children),
            Policy::Tinker => self.queue_by_flaws(id, position, children),
            Policy::Fess { advisors, novelty_bonus, inertia_penalty } => {
                if rank < self.store[id].cell_rank {
                    let coordinates = self.coordinates.key(&own) * tuning::twin_cells()
                        + u64::from(id) % tuning::twin_cells();
                    (self.store[id].cell, self.store[id].cell_rank) =
                        (self.queues.cell(coordinates, rank), rank);
                }
                advisors.iter().for_each(|&advisor| self.advise(id, own, advisor, children, detector, meter));
                self.queue_by_advice(id, position, children, novelty_bonus, inertia_penalty);
            }
        }
    }

    /// Marks the best live move that lowers a feature. It may not undo the plan, or lose a box.
    fn advise(
        &self,
        id: Id,
        own: Features,
        feature: Feature,
        children: &mut [Child],
        detector: &mut Detector<B>,
        meter: &mut Meter,
    ) {
        let may_undo = !self.strategy.rank.contains(&Feature::Unpacked);
        for _ in 0..tuning::advisor_tries() {
            let helps = |child: &&mut Child| {
                let undoes =
                    [Feature::Unpacked, Feature::Lost].iter().any(|&plan| child.features[plan] > own[plan]);
                child.features[feature] < own[feature] && !child.rejected && (may_undo || !undoes)
            };
            let Some(child) = children.iter_mut().filter(helps).min_by_key(|child| child.rank) else {
                return;
            };
            child.advised = child.advised || self.play(id, child.hop, detector, meter).is_some();
            child.rejected = !child.advised;
            if child.advised {
                return;
            }
        }
    }

    /// The squares near the move that led to a position, or near the floor that it opened.
    pub(super) fn near_last_move(&self, id: Id) -> B {
        let (game, Node { parent, hop: last, .. }) = (self.game, self.store[id]);
        parent.map_or(game.floor.clone(), |parent| {
            let opened = self.store.position(id).region.minus(&self.store.position(parent).region);
            game.around(&game.around(&game.set([last.from(), last.to()])).or(&opened))
        })
    }

    fn queue_by_advice(
        &mut self,
        id: Id,
        position: &State<B>,
        children: &[Child],
        novelty_bonus: bool,
        inertia_penalty: u32,
    ) {
        let (Node { hop: last, cell, weight, .. }, near) = (self.store[id], self.near_last_move(id));
        let in_order =
            in_order(children, &mut self.order, novelty_bonus.then_some(|child: &Child| child.rank));
        for &Child { hop, rank, advised, .. } in in_order.filter(|child| !child.rejected) {
            let novel =
                novelty_bonus && self.queues.staleness(cell, &position.boxes, hop) != Staleness::Stale;
            let departs = !advised && !novel;
            // The parent offered the box's whole journey at no more cost.
            if departs && hop.from() == last.to() {
                continue;
            }
            let distracted = if advised || near.has(hop.from()) { 0 } else { inertia_penalty };
            let weight = (weight + u32::from(departs) + distracted).min(MAX_WEIGHT);
            self.queues.push(cell, Waiting { key: u64::from(weight) << RANK_BITS | rank, parent: id, hop });
        }
    }

    fn queue_by_novelty(&mut self, id: Id, position: &State<B>, children: &[Child]) {
        let (last, near, features_of_cell) =
            (self.store[id].hop, self.near_last_move(id), self.strategy.cell);
        // Children that are next in rank mostly share a cell.
        let (mut last_coordinates, mut cell) = (u64::MAX, 0);
        for &Child { hop, rank, ref features, .. } in
            in_order(children, &mut self.order, Some(|child: &Child| child.rank))
        {
            let coordinates = self.coordinates.key(features);
            if std::mem::replace(&mut last_coordinates, coordinates) != coordinates {
                cell =
                    self.queues.cell(coordinates, features.sum(features_of_cell) << u32::BITS | coordinates);
            }
            let staleness = self.queues.staleness(cell, &position.boxes, hop);
            if staleness != Staleness::Stale || hop.from() != last.to() || self.strategy.single_pushes {
                let weight = staleness as u64 + u64::from(!near.has(hop.from()));
                self.queues.push(cell, Waiting { key: weight << RANK_BITS | rank, parent: id, hop });
            }
        }
    }

    fn queue_by_flaws(&mut self, id: Id, position: &State<B>, children: &[Child]) {
        let (near, cell) = (self.near_last_move(id), self.queues.cell(0, 0));
        let near_first = |child: &Child| u64::from(!near.has(child.hop.from())) << RANK_BITS | child.rank;
        for &Child { hop, rank, ref features, .. } in in_order(children, &mut self.order, Some(near_first)) {
            let extra = if near.has(hop.from()) {
                let flaws = position.boxes.moved(hop.from(), hop.to()).xor(self.evaluator.planned());
                self.queues.seen(cell, &flaws).show_all(&flaws) as u32
            } else {
                tuning::far_move_weight()
            };
            let weight = (features[Feature::Unpacked] as u32 + extra).min(MAX_WEIGHT);
            self.queues.push(cell, Waiting { key: u64::from(weight) << RANK_BITS | rank, parent: id, hop });
        }
    }
}

/// The children by a key, or with none as they are. Sorting numbers is far quicker than sorting the children.
#[inline]
fn in_order<'c>(
    children: &'c [Child],
    order: &'c mut Vec<u128>,
    key: Option<impl Fn(&Child) -> u64>,
) -> impl Iterator<Item = &'c Child> {
    order.clear();
    let keys = children.iter().map(|child| key.as_ref().map_or(0, |key| key(child)));
    order.extend(keys.zip(0..).map(|(key, place)| u128::from(key) << u64::BITS | place));
    if key.is_some() {
        order.sort_unstable();
    }
    order.iter().map(|&entry| &children[entry as usize])
}
