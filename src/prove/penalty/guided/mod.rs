//! Depth-first search with restarts, for a real solution as short as the relaxed game's. It proves nothing.
//!
//! It dives: a box that the plan has a place for goes there in one step and stays, and otherwise the
//! relaxed game chooses the push. After a dead end it starts again from a move that it passed over.

mod plan;
mod steps;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::search::{Answer, Means, PenaltySearch};
use super::{DEAD, MAX_TOLL, Potential};
use crate::board::{Bits, Game, Push, State};
use crate::bound::Matching;
use crate::search::{Gap, Id, Meter, Store, work};
pub(super) use plan::RelaxedPlan;
use steps::{Kind, Scene, Step, Steps};

/// The work that one question to the relaxed game may take.
const QUESTION_WORK: u64 = 1_000_000;

/// Going back to a single push counts as this many detours, and to a delivery as one.
const PUSH_DETOUR: u32 = 2;

struct Node<B> {
    position: Id,
    /// An older node with the same position.
    older: Option<Id>,
    parent: Id,
    last: Option<Step>,
    placed: B,
    stage: u32,
    pushes: u32,
    tolls: u32,
}

impl<B: Bits> Node<B> {
    fn progress(&self) -> u32 {
        self.stage + self.placed.count() as u32
    }
}

/// A step that waits for its turn. The greatest goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    /// How far the way to it departs from the first choices.
    detours: Reverse<u32>,
    node: Id,
    step: Reverse<Step>,
    /// The pushes of a solution through it, at best.
    length: u32,
}

/// The waiting choices of one length, by how much of the plan they have done.
#[derive(Default)]
struct Layer {
    by_progress: BTreeMap<u32, BinaryHeap<Choice>>,
    turn: u32,
}

pub(super) struct Guided<'a, B> {
    game: &'a Game<'a, B>,
    plan: RelaxedPlan<'a, B>,
    steps: Steps<'a, B>,
    matching: Matching<'a>,
    /// Each position with its newest node.
    store: Store<B, Id>,
    nodes: Vec<Node<B>>,
    /// The choices of the latest node, best last.
    fresh: Vec<Choice>,
    layers: BTreeMap<u32, Layer>,
    waiting: usize,
    dives: u64,
}

impl<'a, B: Bits> Guided<'a, B> {
    pub(super) fn new(
        game: &'a Game<'a, B>,
        plan: RelaxedPlan<'a, B>,
        prices: &Potential,
        (length, variant): (u32, usize),
        meter: &mut Meter,
    ) -> Self {
        let mut guided = Self {
            game,
            plan,
            steps: Steps::new(game, variant),
            matching: Matching::new(game.board, &game.distances),
            store: Store::new(),
            nodes: Vec::new(),
            fresh: Vec::new(),
            layers: BTreeMap::new(),
            waiting: 0,
            dives: 0,
        };
        let root = Node {
            position: 0,
            older: None,
            parent: 0,
            last: None,
            placed: game.set([]),
            stage: 0,
            pushes: 0,
            tolls: 0,
        };
        let id = guided.keep(None, game.roots().remove(0), root);
        guided.expand(id, (guided.rounded(length), 0), None, prices, meter);
        guided
    }

    /// Runs until the slice is over. Returns whether there is more to try.
    pub(super) fn run(
        &mut self,
        gap: &Gap,
        prices: &Potential,
        search: &mut PenaltySearch<B>,
        means: &mut Means<B>,
    ) -> bool {
        let ceiling = gap.best().map_or(u32::MAX, |route| route.solution.pushes() as u32);
        while !means.meter.slice_over() {
            let Some(choice) = self.fresh.pop().or_else(|| self.next_dive(ceiling)) else { return false };
            if choice.length < ceiling
                && let Some(solved) = self.try_choice(choice, prices, search, means)
            {
                gap.offer(self.pushes_to(solved), means.meter);
                break;
            }
        }
        true
    }

    /// Each length gets half as many dives as the one below it, and each degree of progress its turn.
    fn next_dive(&mut self, ceiling: u32) -> Option<Choice> {
        self.layers.split_off(&ceiling);
        self.dives += 1;
        let index = self.dives.trailing_zeros() as usize % self.layers.len().max(1);
        let (&length, layer) = self.layers.iter_mut().nth(index)?;
        let next = layer.by_progress.range(..layer.turn).next_back().or(layer.by_progress.last_key_value());
        layer.turn = *next?.0;
        let heap = layer.by_progress.get_mut(&layer.turn)?;
        let choice = heap.pop();
        self.waiting -= 1;
        if heap.is_empty() {
            layer.by_progress.remove(&layer.turn);
        }
        if layer.by_progress.is_empty() {
            self.layers.remove(&length);
        }
        choice
    }

    fn shelve(&mut self, choice: Choice) {
        let progress = self.nodes[choice.node as usize].progress();
        self.layers.entry(choice.length).or_default().by_progress.entry(progress).or_default().push(choice);
        self.waiting += 1;
    }

    /// Plays a choice, and expands the result if it keeps the choice's length. Returns it if it is solved.
    fn try_choice(
        &mut self,
        choice: Choice,
        prices: &Potential,
        search: &mut PenaltySearch<B>,
        means: &mut Means<B>,
    ) -> Option<Id> {
        let (game, step, meter) = (self.game, choice.step.0, &mut *means.meter);
        let (from, to) = (step.from(), step.to());
        let parent = &self.nodes[choice.node as usize];
        let before = self.store.position(parent.position);
        let (boxes, player) = (before.boxes.moved(from, to), game.board.next(to, step.side()));
        let player = if step.pushes == 0 { before.player() } else { player };
        let node = Node {
            position: 0,
            older: None,
            parent: choice.node,
            last: Some(step),
            placed: if step.kind == Kind::Single {
                parent.placed.clone()
            } else {
                parent.placed.moved(from, to)
            },
            stage: parent.stage + u32::from(step.kind == Kind::Planned),
            pushes: parent.pushes + u32::from(step.pushes),
            tolls: parent.tolls + step.toll,
        };
        meter.spend(work::HEAP_POP);
        let known = self.store.find(&boxes, player);
        let is_as_good = |old: &Node<B>| old.pushes <= node.pushes && old.progress() >= node.progress();
        if known.is_some_and(|id| self.nodes_at(id).any(is_as_good)) {
            return None;
        }
        if step.kind == Kind::Delivery && !self.plan.allows(node.stage as usize, &node.placed, meter) {
            return None;
        }
        if means.detector.rejects_move(&boxes, player, to, meter) {
            return None;
        }
        meter.spend(2 * game.flood_work);
        let position = game.position(boxes, player);
        if game.is_won(&position) {
            return Some(self.keep(known, position, node));
        }
        if means.detector.rejects_state(&position, Some(to), meter) {
            return None;
        }
        let matched = self.matching.solve(&position.boxes, player);
        meter.spend(self.matching.take_work());
        let committed = (prices.base as u32) + node.tolls + self.plan.stages[node.stage as usize].tolls;
        let mut length = committed.max(node.pushes + matched?);
        if length <= choice.length {
            means.until = meter.spent() + QUESTION_WORK;
            let loose = game.keeping(&position, position.boxes.minus(&node.placed));
            length = match search.ask(loose, Some(to), (choice.length - committed).min(MAX_TOLL - 1), means) {
                Answer::Over(_, DEAD..) => return None,
                Answer::Over(_, toll) => committed + toll,
                Answer::Undecided => choice.length + 1,
                Answer::Within(advice) => {
                    if step.pushes > 0 && means.detector.rejects_expansion(&position, Some(to), means.meter) {
                        return None;
                    }
                    let id = self.keep(known, position, node);
                    self.expand(id, (choice.length, choice.detours.0), advice, prices, means.meter);
                    return None;
                }
            };
        }
        self.shelve(Choice { length: self.rounded(length), ..choice });
        None
    }

    fn rounded(&self, length: u32) -> u32 {
        self.game.board.rounded_to_parity(length.into()) as u32
    }

    /// The nodes that share a stored position, newest first.
    fn nodes_at(&self, position: Id) -> impl Iterator<Item = &Node<B>> {
        std::iter::successors(Some(self.store[position]), |&id| self.nodes[id as usize].older)
            .map(|id| &self.nodes[id as usize])
    }

    fn keep(&mut self, known: Option<Id>, position: State<B>, node: Node<B>) -> Id {
        let id = self.nodes.len() as Id;
        let older = known.map(|known| std::mem::replace(&mut self.store[known], id));
        let position = known.unwrap_or_else(|| self.store.insert(position, id));
        self.nodes.push(Node { position, older, ..node });
        id
    }

    /// Shelves the choices of the node before, and lists this one's.
    fn expand(
        &mut self,
        id: Id,
        (length, detours): (u32, u32),
        advice: Option<Push>,
        prices: &Potential,
        meter: &mut Meter,
    ) {
        meter.nodes += 1;
        while let Some(choice) = self.fresh.pop() {
            let detour = if choice.step.0.kind == Kind::Single { PUSH_DETOUR } else { 1 };
            self.shelve(Choice { detours: Reverse(choice.detours.0 + detour), ..choice });
        }
        let Node { position, placed, stage, last, tolls, .. } = &self.nodes[id as usize];
        let (position, stage) = (self.store.position(*position), &self.plan.stages[*stage as usize]);
        let committed = (prices.base as u32) + tolls + stage.tolls;
        for step in self.steps.list(&Scene { position, placed, stage, last: *last, advice }, prices, meter) {
            let least = committed + if step.kind == Kind::Planned { 0 } else { step.toll };
            let choice = Choice { detours: Reverse(detours), node: id, step: Reverse(step), length };
            if least <= length {
                self.fresh.push(choice);
            } else {
                self.shelve(Choice { length: self.rounded(least), ..choice });
            }
        }
        self.fresh.sort_unstable();
    }

    fn pushes_to(&mut self, mut id: Id) -> Vec<Push> {
        let (mut steps, mut pushes) = (Vec::new(), Vec::new());
        while let Some(step) = self.nodes[id as usize].last {
            id = self.nodes[id as usize].parent;
            steps.push((self.nodes[id as usize].position, step));
        }
        for (position, step) in steps.into_iter().rev() {
            self.steps.trace(self.store.position(position), step, &mut pushes);
        }
        pushes
    }

    pub(super) fn memory(&self) -> usize {
        self.store.memory()
            + self.nodes.len() * (size_of::<Node<B>>() + self.game.floor.memory())
            + self.plan.memory()
            + self.steps.memory()
            + 2 * self.waiting * size_of::<Choice>()
    }
}
