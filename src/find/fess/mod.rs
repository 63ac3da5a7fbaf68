//! FESS, feature-space search (Shoham and Schaeffer, 2020): one run over macro moves.

mod policies;

use super::features::{Evaluator, Feature, Features, RANK_BITS, Ranking};
use super::headway::Headway;
use super::meeting::{Arrival, MacroMove, Mark, Meeting, Path, Waypoint};
use super::queues::{Queues, Waiting};
use super::strategy::{Policy, Strategy};
use crate::board::{Bits, Game, Journeys, State};
use crate::bound::Matching;
use crate::deadlock::{Boxes, Detector, pi_corral_fence};
use crate::search::{Id, Meter, Store, work};
use crate::tuning;

/// Past this many movable boxes times floor squares, journeys are kept to a few pushes.
const MAX_BOXES_TIMES_FLOOR: usize = 100_000;
const SHORT_REACH: u32 = 12;

#[derive(Clone, Copy)]
struct Node {
    parent: Option<Id>,
    hop: MacroMove,
    mark: Option<Mark>,
    /// The cell that its moves wait in, and the best rank on the way to it.
    cell: u32,
    cell_rank: u64,
    weight: u32,
    /// Whether a deadlock that was learned after its moves were queued holds in it.
    is_dead: bool,
}

struct Child {
    hop: MacroMove,
    features: Features,
    rank: u64,
    advised: bool,
    rejected: bool,
}

/// What a step came to.
pub(super) enum Step {
    Going,
    Dry,
    /// A path to the end, or to a position that a lane going the other way claims by a path of its own.
    Through(Path, Option<Path>),
}

/// What a run borrows for a slice.
pub(super) struct Tools<'t, 'a, B: Bits> {
    pub(super) detector: Detector<'a, B>,
    pub(super) journeys: &'t mut Journeys<'a>,
    pub(super) matching: Matching<'t>,
    /// Work for finding tangled boxes, in percent of the work spent on expanding.
    pub(super) tangle_percent: i64,
}

pub(super) struct Fess<'a, B: Bits> {
    game: &'a Game<'a, B>,
    meeting: &'a Meeting<B>,
    strategy: &'static Strategy,
    ranking: Ranking,
    /// Gives a position's cell.
    coordinates: Ranking,
    evaluator: Evaluator<'a, B>,
    store: Store<B, Node>,
    queues: Queues<B>,
    roots: Vec<Waypoint<B>>,
    /// The best rank so far, and its node.
    best: Option<(u64, Id)>,
    headway: Option<Headway>,
    children: Vec<Child>,
    /// The children's places in that list, with their ranks above them, sorted.
    order: Vec<u128>,
    /// Hundredths of work that the search for tangles may still spend.
    tangle_credit: i64,
}

impl<'a, B: Bits> Fess<'a, B> {
    pub(super) fn new(
        game: &'a Game<'a, B>,
        meeting: &'a Meeting<B>,
        strategy: &'static Strategy,
        evaluator: Evaluator<'a, B>,
        roots: Vec<Waypoint<B>>,
    ) -> Self {
        let (store, queues, children) = (Store::new(), Queues::new(), Vec::new());
        Self {
            game,
            meeting,
            strategy,
            ranking: Ranking::new(strategy.rank),
            coordinates: Ranking::new(strategy.cell),
            evaluator,
            store,
            queues,
            roots,
            best: None,
            headway: None,
            children,
            order: Vec::new(),
            tangle_credit: 0,
        }
    }

    /// The best position so far, if others can be told the way there.
    pub(super) fn best(&self) -> Option<Waypoint<B>> {
        let (_, id) = self.best?;
        Some(Waypoint { mark: self.store[id].mark?, position: self.store.position(id).clone() })
    }

    pub(super) fn headway(&self) -> Option<Headway> {
        self.headway
    }

    /// Plays one waiting move, and queues the moves after it.
    pub(super) fn step(&mut self, tools: &mut Tools<B>, meter: &mut Meter) -> Step {
        let (position, node) = if let Some(Waypoint { mark, position }) = self.roots.pop() {
            let hop = MacroMove::new(0, 0, 0);
            (
                position,
                Node {
                    parent: None,
                    hop,
                    mark: Some(mark),
                    cell: 0,
                    cell_rank: u64::MAX,
                    weight: 0,
                    is_dead: false,
                },
            )
        } else {
            let Some(cell) = self.queues.next_cell() else { return Step::Dry };
            let Some(next) = self.play_from(cell, &mut tools.detector, meter) else { return Step::Going };
            next
        };
        let (parent, hop) = (node.parent, node.hop);
        let id = self.store.insert(position.clone(), node);
        if self.game.is_won(&position) {
            return Step::Through(self.path_to(id), None);
        }
        if let Some(parent) = parent {
            meter.spend(work::SHARED_PROBE);
            if self.is_dead(&position, hop, tools, meter) {
                self.bury_ancestors(parent, &mut tools.detector, meter);
                return Step::Going;
            }
            let from = self.store[parent].mark.map(|mark| (mark, hop));
            match self.meeting.publish(self.game.way, position.hash64(), from, meter) {
                Arrival::Marked(mark) => self.store[id].mark = Some(mark),
                Arrival::Met(theirs) => return Step::Through(self.path_to(id), Some(theirs)),
                Arrival::Unmarked => {}
            }
        }
        let before = meter.spent();
        self.expand(id, &position, tools, meter);
        self.tangle_credit += (meter.spent() - before) as i64 * tools.tangle_percent;
        Step::Going
    }

    /// The first move of a cell that leads somewhere new.
    fn play_from(
        &mut self,
        cell: u32,
        detector: &mut Detector<B>,
        meter: &mut Meter,
    ) -> Option<(State<B>, Node)> {
        while !meter.stopped() {
            let Waiting { key, parent, hop } = self.queues.pop(cell)?;
            meter.spend(work::HEAP_POP);
            if !self.store[parent].is_dead
                && let Some(position) = self.play(parent, hop, detector, meter)
            {
                let (Node { cell, cell_rank, .. }, weight) = (self.store[parent], (key >> RANK_BITS) as u32);
                return Some((
                    position,
                    Node { parent: Some(parent), hop, mark: None, cell, cell_rank, weight, is_dead: false },
                ));
            }
        }
        None
    }

    /// The position after a move, unless it is known or plainly dead.
    #[inline]
    fn play(
        &self,
        parent: Id,
        hop: MacroMove,
        detector: &mut Detector<B>,
        meter: &mut Meter,
    ) -> Option<State<B>> {
        let game = self.game;
        let (boxes, player) =
            (self.store.position(parent).boxes.moved(hop.from(), hop.to()), hop.player(game.board));
        meter.spend(game.flood_work / 2);
        if self.store.find(&boxes, player).is_some() || detector.rejects_move(&boxes, player, hop.to(), meter)
        {
            return None;
        }
        meter.spend(game.flood_work);
        Some(game.position(boxes, player))
            .filter(|position| !detector.rejects_state(position, Some(hop.to()), meter))
    }

    /// The dearer tests, and all that was learned since the position's ancestors were tested.
    fn is_dead(
        &mut self,
        position: &State<B>,
        hop: MacroMove,
        tools: &mut Tools<B>,
        meter: &mut Meter,
    ) -> bool {
        if tools.detector.rejects_expansion(position, Some(hop.to()), meter) {
            return true;
        }
        let before = meter.spent();
        let tangled = self.tangle_credit > 0 && tools.detector.is_tangled(position, tools.journeys, meter);
        self.tangle_credit -=
            (meter.spent() - before) as i64 * if tangled { tuning::fruitful_tangle_charge() } else { 100 };
        tangled
    }

    /// What killed a position often holds in its ancestors too, whose waiting moves then need no look.
    fn bury_ancestors(&mut self, parent: Id, detector: &mut Detector<B>, meter: &mut Meter) {
        let mut above = Some(parent);
        while let Some(id) = above.filter(|&id| detector.is_known_dead(self.store.position(id), meter)) {
            self.store[id].is_dead = true;
            above = self.store[id].parent;
        }
    }

    fn expand(&mut self, id: Id, position: &State<B>, tools: &mut Tools<B>, meter: &mut Meter) {
        tools.journeys.place(&position.boxes);
        let Some(own) = self.evaluator.measure(position, tools.journeys, &mut tools.matching, meter) else {
            return;
        };
        meter.nodes += 1;
        let left = own[Feature::Unpacked].unsigned_abs();
        self.headway.get_or_insert(Headway::starting_with(left)).reach(left);
        let rank = self.ranking.key(&own);
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, id));
        }
        let mut children = std::mem::take(&mut self.children);
        let among = self.boxes_to_try(id, rank);
        self.list_children(position, &among, own, &mut children, tools, meter);
        if meter.stopped() {
            return;
        }
        self.queue_children(id, own, &mut children, &mut tools.detector, meter);
        self.children = children;
    }

    /// Among many boxes, only those near the last move, unless it gained: most others have nothing new to offer.
    fn boxes_to_try(&mut self, id: Id, rank: u64) -> B {
        let has_gained = rank < self.store[id].cell_rank;
        if has_gained && !matches!(self.strategy.policy, Policy::Fess { .. }) {
            self.store[id].cell_rank = rank;
        }
        if has_gained
            || self.game.board.boxes.len() <= tuning::many_boxes()
            || id.is_multiple_of(tuning::positions_per_full_expansion())
        {
            return self.store.position(id).boxes.clone();
        }
        self.near_last_move(id)
    }

    fn list_children(
        &mut self,
        position: &State<B>,
        among: &B,
        own: Features,
        children: &mut Vec<Child>,
        tools: &mut Tools<B>,
        meter: &mut Meter,
    ) {
        let game = self.game;
        let fence = pi_corral_fence(game, position, Boxes::All, meter);
        let movable = game.movable_boxes(position).and(fence.as_ref().unwrap_or(among));
        let nearby = tuning::least_children_per_box().max(tuning::max_children() / movable.count().max(1));
        let reach = match self.strategy.single_pushes {
            true => 1,
            false if movable.count() * game.board.floor.len() > MAX_BOXES_TIMES_FLOOR => SHORT_REACH,
            false => u32::MAX,
        };
        children.clear();
        for from in movable.squares() {
            let journeys = tools.journeys.of_box(game, position, from, reach);
            let departure = self.evaluator.depart(&position.boxes, own, &journeys[0], &tools.matching);
            let listed = children.len();
            for (index, journey) in journeys.iter().enumerate().skip(1) {
                if index <= nearby
                    || self.evaluator.planned().has(journey.to()) && children.len() < listed + 4 * nearby
                {
                    let features = self.evaluator.arrive(&departure, journey, &tools.matching);
                    let (hop, rank) =
                        (MacroMove::new(from, journey.to(), journey.side()), self.ranking.key(&features));
                    children.push(Child { hop, features, rank, advised: false, rejected: false });
                }
            }
            let weighed = (children.len() - listed + 1) as u64;
            meter.spend(Journeys::work(journeys.len()) + weighed * (work::WEIGH_MOVE + game.flood_work / 2));
            if meter.stopped() {
                return;
            }
        }
    }

    fn path_to(&self, mut id: Id) -> Path {
        let mut hops = Vec::new();
        while let Some(parent) = self.store[id].parent {
            hops.push(self.store[id].hop);
            id = parent;
        }
        let mut path = self.meeting.path(self.store[id].mark.expect("roots are marked"));
        path.hops.extend(hops.into_iter().rev());
        path
    }

    pub(super) fn memory(&self) -> usize {
        self.store.memory()
            + self.queues.memory()
            + self.evaluator.memory()
            + self.children.capacity() * size_of::<Child>()
    }
}
