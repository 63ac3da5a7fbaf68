//! Anytime column search (Vadlamudi, Gaurav, Aine and Chakrabarti, 2012) over one task. A state is a stage, the
//! squares of the lifted boxes, and the player.

use std::collections::HashSet;

use super::column_queue::{ColumnQueue, Edge};
use super::estimate::Estimate;
use super::guide::Guide;
use super::replanner::{Cost, Purpose, Replanner, Revision, Settings, Stall};
use super::task::Task;
use super::walks::Walks;
use crate::board::{Bits, Game, HEADINGS, Push, Square, State, WALL, Way};
use crate::bound::Matching;
use crate::deadlock::{Context, is_frozen_by, travel};
use crate::search::{Meter, Objective, Rng, work};

/// The `parent` of an edge to a root is this plus the root's number.
const FIRST_ROOT: u32 = 1 << 31;
/// The random bits that break the last ties between moves.
const CHANCE_BITS: u32 = 6;
/// The denominator of `walk_rate`.
const RATE_UNIT: u32 = 16;

struct Node<B> {
    lifted: B,
    /// Where the player counts as being: the whole region, or one square when walks count.
    place: B,
    arrival: Edge,
}

struct Stage<B> {
    kept: B,
    /// The floor less the kept boxes that have made their last move.
    lasting_floor: B,
    /// The squares that the next run needs.
    swept: B,
    /// The pushes of the runs to come.
    pushes_left: u32,
}

pub(crate) struct ColumnSearch<'a, B> {
    context: &'a Context<'a, B>,
    /// [`Objective::Pushes`] ignores walks; with any other both measures count.
    objective: Objective,
    rng: Rng,
    settings: Settings,
    stages: Vec<Stage<B>>,
    /// The first lifted box's square, and the player's.
    roots: Vec<(Square, Square)>,
    /// The squares that a lifted box may end on, and those that one must.
    allowed: B,
    needed: B,
    /// The least stages and pushes left at any node, that node, and its player.
    nearest: Option<(u32, u32, Square)>,
    nodes: Vec<Node<B>>,
    /// Open addressing: half of a hash, above a node's number plus one. A clash only loses a position.
    seen: Vec<u64>,
    column_queue: ColumnQueue,
    /// A repair's depths count down from this many stages and pushes left.
    most_left: u32,
    present: Cost,
    /// Only what costs less than this is of interest.
    ceiling: Cost,
    /// The node that set the ceiling.
    found: Option<u32>,
    walks: Walks,
    walks_left: Vec<u32>,
    /// The extra walking that the present moves spend on each push of a lifted box.
    walk_rate: u32,
    /// The steps from the player of the newest node to the squares that it needs.
    steps: Vec<u32>,
}

impl<'a, B: Bits> ColumnSearch<'a, B> {
    pub(crate) fn new(context: &'a Context<'a, B>, objective: Objective, rng: Rng) -> Self {
        Self {
            context,
            objective,
            rng,
            settings: Settings::default(),
            stages: Vec::new(),
            roots: Vec::new(),
            allowed: B::empty(0),
            needed: B::empty(0),
            nearest: None,
            nodes: Vec::new(),
            seen: Vec::new(),
            column_queue: ColumnQueue::default(),
            most_left: 0,
            present: (0, 0),
            ceiling: (0, 0),
            found: None,
            walks: Walks::default(),
            walks_left: Vec::new(),
            walk_rate: 0,
            steps: Vec::new(),
        }
    }

    #[inline]
    fn counts_walks(&self) -> bool {
        self.objective != Objective::Pushes
    }

    #[inline]
    fn cost(&self, pushes: u32, moves: u32) -> Cost {
        match self.objective {
            Objective::Pushes | Objective::None => (pushes, 0),
            Objective::PushesThenMoves => (pushes, moves),
            Objective::Moves | Objective::MovesThenPushes => (moves, pushes),
        }
    }

    /// Whether a way through this edge can cost less than the ceiling.
    #[inline]
    fn is_hopeful(&self, edge: &Edge) -> bool {
        let rest = edge.rest + self.stages[edge.stage as usize].pushes_left;
        self.cost(edge.pushes + rest, edge.moves + rest) < self.ceiling
    }

    /// Builds the position that an edge leads to and expands it, unless it is dead or nothing new.
    fn visit(&mut self, task: &Task, guide: &Guide, edge: Edge, meter: &mut Meter) -> bool {
        let (game, stage) = (self.context.game(task.way), edge.stage as usize);
        let (lifted, player) = match (self.nodes.get(edge.parent as usize), edge.step) {
            (None, _) => {
                let (source, player) = self.roots[(edge.parent - FIRST_ROOT) as usize];
                (game.set(task.lifted[1..].iter().copied().chain([source])), player)
            }
            (Some(parent), None) => (parent.lifted.clone(), task.runs[stage - 1].landing),
            (Some(parent), Some(step)) => (game.boxes_after(&parent.lifted, step), game.player_after(step)),
        };
        // 1. Drop it if these boxes were reached at this stage, with the player in the same place, at no higher cost.
        let hash = lifted.hash64() ^ (stage as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut slot = (hash >> 32) as usize & (self.seen.len() - 1);
        while self.seen[slot] != 0 {
            if (self.seen[slot] ^ hash) >> 32 == 0 {
                let Node { place, arrival, .. } = &self.nodes[self.seen[slot] as u32 as usize - 1];
                let is_cheaper =
                    self.cost(edge.pushes, edge.moves) < self.cost(arrival.pushes, arrival.moves);
                if place.has(player) && !(is_cheaper && self.settings.purpose == Purpose::Shorten) {
                    return false;
                }
            }
            slot = (slot + 1) & (self.seen.len() - 1);
        }
        // 2. Store it, even if it proves dead, so that it is not tested again.
        meter.nodes += 1;
        meter.spend(2 * game.flood_work);
        let position = game.position(self.stages[stage].kept.or(&lifted), player);
        let place = if self.counts_walks() { game.set([player]) } else { position.region.clone() };
        self.nodes.push(Node { lifted, place, arrival: edge });
        self.seen[slot] = hash >> 32 << 32 | self.nodes.len() as u64;
        // 3. The guide knows every way in which a lone lifted box gets stuck, so only several need a test.
        if let Some(step) = edge.step.filter(|_| task.lifted.len() > 1) {
            let is_dead = match self.settings.purpose {
                Purpose::Shorten => is_frozen_by(game, &position, game.board.destination(step), meter),
                Purpose::Repair { .. } => self.is_stuck(game, game.board.destination(step), meter),
            };
            if is_dead {
                return false;
            }
        }
        let (left, id) = (self.left_after(&edge), self.nodes.len() as u32 - 1);
        if self.nearest.is_none_or(|(least, ..)| left < least) {
            self.nearest = Some((left, id, player));
        }
        self.expand(task, guide, &position, player, meter);
        true
    }

    /// The stages and the pushes of lifted boxes that are left.
    #[inline]
    fn left_after(&self, edge: &Edge) -> u32 {
        self.stages.len() as u32 - 1 - edge.stage + edge.rest
    }

    /// Whether the newest node's move froze lifted boxes off their targets, or so that they cut a target off. The kept
    /// boxes that will not move again are walls.
    fn is_stuck(&self, game: &Game<B>, moved: Square, meter: &mut Meter) -> bool {
        let Node { lifted, arrival, .. } = self.nodes.last().expect("a node was just stored");
        let mut frozen = lifted.clone();
        let open = loop {
            meter.spend(game.flood_work / 3);
            let open = self.stages[arrival.stage as usize].lasting_floor.minus(&frozen);
            let loose = game.movable_anyhow(&open, &open.and(&game.live)).and(&frozen);
            if loose.has(moved) {
                return false;
            } else if loose.is_empty() {
                break open;
            }
            frozen = frozen.minus(&loose);
        };
        let wanted = self.needed.minus(&frozen);
        meter.spend(2 * game.flood_work);
        !frozen.is_within(&self.allowed)
            || !wanted.is_within(&travel(game, game.way, lifted.minus(&frozen), &open, &wanted))
    }

    /// Queues the start once for each square that the first lifted box may begin on, and each region of the player's.
    fn queue_roots(&mut self, task: &Task, guide: &Guide, meter: &mut Meter) {
        let game = self.context.game(task.way);
        let free = game.floor.minus(&self.stages[0].kept).minus(&game.set(task.lifted[1..].iter().copied()));
        let area = task.starts_anywhere.then(|| {
            game.flood(game.set([task.exit(0)]), &game.floor.minus(&self.stages[0].kept)).and(&free)
        });
        self.roots.clear();
        for source in task.sources().filter(|&source| free.has(source)) {
            match &area {
                Some(area) => {
                    meter.spend(2 * game.flood_work);
                    let regions = game.regions(area.minus(&game.set([source])));
                    self.roots.extend(regions.filter_map(|region| Some((source, region.first()?))));
                }
                None => self.roots.extend((source != task.player).then_some((source, task.player))),
            }
        }
        let mut estimate = Estimate::new(task);
        for number in 0..self.roots.len() {
            let (source, player) = self.roots[number];
            meter.spend(work::PLACE_BOX * task.lifted.len() as u64);
            estimate
                .place([source].iter().chain(&task.lifted[1..]).map(|&square| guide.row(0, square, player)));
            if let Some(rest) = estimate.total() {
                let parent = FIRST_ROOT + number as u32;
                self.queue(Edge { parent, step: None, stage: 0, pushes: 0, moves: 0, rest }, false, 0);
            }
        }
    }

    /// Notes the steps from the player to the squares of `wanted`.
    fn measure(&mut self, game: &Game<B>, region: &B, player: Square, mut wanted: B, meter: &mut Meter) {
        let (mut reached, mut steps) = (game.set([player]), 0);
        while !wanted.is_empty() && !meter.stopped() {
            meter.spend(game.flood_work / 5);
            reached.and(&wanted).squares().for_each(|square| self.steps[square] = steps);
            wanted = wanted.minus(&reached);
            reached = reached.or(&game.beside(&reached).and(region));
            steps += 1;
        }
    }

    /// Queues the moves from the newest node.
    fn expand(&mut self, task: &Task, guide: &Guide, position: &State<B>, player: Square, meter: &mut Meter) {
        let (game, parent) = (self.context.game(task.way), self.nodes.len() as u32 - 1);
        let (lifted, here) =
            (self.nodes[parent as usize].lifted.clone(), self.nodes[parent as usize].arrival);
        let (board, stage) = (game.board, here.stage as usize);
        let exit = task.exit(stage);
        meter.spend(work::TABLE_PROBE + game.flood_work + work::PLACE_BOX * task.lifted.len() as u64);
        if self.counts_walks() {
            let wanted = game.beside(&lifted).or(&game.set([exit])).and(&position.region);
            self.measure(game, &position.region, player, wanted, meter);
        }
        // When walks do not count, a guess at them is enough to break ties.
        let walked = |column_search: &Self, to: Square| {
            here.moves
                + if column_search.counts_walks() {
                    column_search.steps[to]
                } else {
                    board.manhattan(player, to) as u32
                }
        };
        let last_box = match here.step {
            Some(step) => board.destination(step),
            None => stage.checked_sub(1).map_or(WALL, |last| task.runs[last].to),
        };

        // 1. End the stage: play the next kept run if its way is clear, or after the last one, finish.
        let mut estimate = Estimate::new(task);
        if let Some(run) = task.runs.get(stage) {
            if position.region.has(exit) && !self.stages[stage].swept.intersects(&lifted) {
                estimate.place(lifted.squares().map(|square| guide.row(stage + 1, square, run.landing)));
                if let Some(rest) = estimate.total() {
                    let (pushes, moves) = (here.pushes + run.length, walked(self, exit) + run.length);
                    let edge = Edge { parent, step: None, stage: here.stage + 1, pushes, moves, rest };
                    self.queue(edge, run.from == last_box, 0);
                }
            }
        } else if here.rest == 0 && (task.ends_anywhere || position.region.has(exit)) {
            let cost =
                self.cost(here.pushes, if task.ends_anywhere { here.moves } else { walked(self, exit) });
            if cost < self.ceiling {
                (self.ceiling, self.found) = (cost, Some(parent));
            }
        }

        // 2. Or move a lifted box, within the stage.
        let landing = game.live.minus(&position.boxes);
        let movable = HEADINGS.map(|heading| game.movable(&position.region, &landing, heading));
        estimate.place(lifted.squares().map(|square| guide.row(stage, square, player)));
        for (index, from) in lifted.squares().enumerate() {
            for heading in HEADINGS
                .into_iter()
                .filter(|&heading| movable[heading].has(from) && !board.bars(task.way, from, heading))
            {
                meter.spend(work::WEIGH_BOX);
                let step = Push::new(from, heading);
                let row = guide.row(stage, board.destination(step), game.player_after(step));
                if let Some(rest) = estimate.with(index, row) {
                    let moves = walked(self, board.next(from, task.way.side(heading))) + 1;
                    let edge =
                        Edge { parent, step: Some(step), pushes: here.pushes + 1, moves, rest, ..here };
                    let detour =
                        if self.counts_walks() { board.manhattan(game.player_after(step), exit) } else { 0 };
                    self.queue(edge, from == last_box, detour as u32);
                }
            }
        }
    }

    /// `continues` says that the edge moves the box that moved last. `to_exit` guesses the steps left in its stage.
    #[inline]
    fn queue(&mut self, edge: Edge, continues: bool, to_exit: u32) {
        if !self.is_hopeful(&edge) {
            return;
        }
        let rest = edge.rest + self.stages[edge.stage as usize].pushes_left;
        let mut likely = (edge.pushes + rest, if self.settings.tidies { edge.moves } else { 0 });
        if self.counts_walks() {
            let walks =
                self.walks_left[(edge.stage as usize).saturating_sub(usize::from(edge.step.is_none()))];
            likely = self
                .cost(likely.0, edge.moves + rest + walks + to_exit + edge.rest * self.walk_rate / RATE_UNIT);
        }
        let favoured = edge.step.is_some() == self.settings.hurries;
        // The lowest likely cost goes first; then a move of the same box, a favoured one, and chance.
        let chance = self.rng.below(1 << CHANCE_BITS) as u32;
        let tie_break = (u32::from(continues) << 1 | u32::from(favoured)) << CHANCE_BITS | chance;
        let cost = likely.0.min(u16::MAX.into()) << u16::BITS | likely.1.min(u16::MAX.into());
        let depth = match self.settings.purpose {
            Purpose::Shorten => edge.pushes,
            Purpose::Repair { .. } => self.most_left.saturating_sub(self.left_after(&edge)),
        };
        self.column_queue.push(
            depth as usize,
            u64::from(u32::MAX - cost) << u32::BITS | u64::from(tie_break),
            edge,
        );
    }
}

impl<B: Bits> Replanner for ColumnSearch<'_, B> {
    fn detours(&self, pushes: &[Push], meter: &mut Meter) -> HashSet<Push> {
        let game = self.context.game(Way::Forward);
        let mut matching = Matching::new(game.board, &game.distances);
        let mut boxes = game.set(game.board.boxes.iter().copied());
        let (mut bound, mut detours) = (matching.solve(&boxes, game.board.player), HashSet::new());
        for &push in pushes {
            meter.spend(matching.take_work() + game.flood_work / 8);
            if meter.stopped() {
                break;
            }
            boxes = game.boxes_after(&boxes, push);
            let before = std::mem::replace(&mut bound, matching.solve(&boxes, push.from()));
            if bound >= before {
                detours.insert(push);
            }
        }
        detours
    }

    fn new_guide(&self) -> Guide {
        let games: Vec<&Game<B>> = self.context.ways().iter().map(|&way| self.context.game(way)).collect();
        Guide::new(self.context.board, |square| games.iter().all(|game| game.live.has(square)))
    }

    fn begin(&mut self, task: &Task, guide: &Guide, settings: Settings, meter: &mut Meter) {
        let game = self.context.game(task.way);
        let (mut kept, mut pushes_left) = (game.set(task.kept_squares()), task.kept_pushes());
        self.stages.clear();
        for run in &task.runs {
            let (swept, next) = (game.set(run.swept(game.board)), kept.moved(run.from, run.to));
            self.stages.push(Stage { kept, lasting_floor: game.floor.clone(), swept, pushes_left });
            (kept, pushes_left) = (next, pushes_left - run.length);
        }
        let mut lasting_floor = game.floor.minus(&kept);
        self.stages.push(Stage {
            kept,
            lasting_floor: lasting_floor.clone(),
            swept: game.set([]),
            pushes_left,
        });
        for (stage, run) in self.stages.iter_mut().zip(&task.runs).rev() {
            lasting_floor.insert(run.to);
            stage.lasting_floor = lasting_floor.clone();
        }
        self.allowed = game.set(task.targets.iter().chain(&task.other_endings).copied());
        let required = if task.targets.len() == task.lifted.len() { &task.targets[..] } else { &[] };
        self.needed = game.set(required.iter().copied().skip(usize::from(!task.other_endings.is_empty())));

        let (pushes, mut walks) = (task.present.len() as u32, 0);
        if self.counts_walks() {
            self.steps.resize(game.board.square_count(), 0);
            walks = self.walks.at_present(game.board, task, meter);
            self.walks_left = self.walks.after_stages(game.board, task, meter);
            self.walk_rate =
                RATE_UNIT * walks.saturating_sub(self.walks_left[0]) / (pushes - task.kept_pushes()).max(1);
        }
        self.present = self.cost(pushes, pushes + walks);
        // Moves that cost the same are welcome: they may let a later task gain.
        let most = self.cost(pushes, pushes + walks + settings.tolerance);
        self.ceiling = (most.0, most.1 + 1);
        (self.settings, self.found, self.nearest) = (settings, None, None);
        self.nodes.clear();
        self.seen.clear();
        self.seen.resize((2 * settings.nodes + 2).next_power_of_two(), 0);
        if let Purpose::Repair { slack } = settings.purpose {
            self.ceiling = (pushes + slack + 1, 0);
            self.most_left = task.runs.len() as u32 + pushes + slack - task.kept_pushes();
            self.column_queue.reset(self.most_left as usize + 1, Some(self.rng.fork()));
        } else {
            let depths = pushes + 1 + if self.objective.moves_first() { pushes / 4 + 8 } else { 0 };
            self.column_queue.reset(depths as usize, None);
        }
        meter.spend(self.seen.len() as u64 / 2 + game.flood_work * self.stages.len() as u64);
        self.queue_roots(task, guide, meter);
    }

    fn resume(&mut self, task: &Task, guide: &Guide, meter: &mut Meter) -> bool {
        // A stop may have cut a walk short, so it is heeded before the search may end.
        while !meter.slice_over() {
            let is_repaired = self.found.is_some() && self.settings.purpose != Purpose::Shorten;
            let goes_on = self.nodes.len() < self.settings.nodes && !is_repaired;
            let Some(edge) = goes_on.then(|| self.column_queue.pop()).flatten() else { return true };
            meter.spend(work::POP);
            if self.is_hopeful(&edge) && self.visit(task, guide, edge, meter) {
                self.column_queue.deepen();
            }
        }
        false
    }

    fn revision(&self, task: &Task) -> Option<Revision> {
        let arrival = |id: u32| self.nodes.get(id as usize).map(|node| node.arrival);
        let lineage: Vec<Edge> =
            std::iter::successors(arrival(self.found?), |edge| arrival(edge.parent)).collect();
        let mut moves = Vec::with_capacity(task.present.len());
        for edge in lineage.iter().rev().skip(1) {
            match edge.step {
                Some(step) => moves.push(step),
                None => moves.extend(task.runs[edge.stage as usize - 1].moves(self.context.board)),
            }
        }
        let (source, _) = self.roots[(lineage.last()?.parent - FIRST_ROOT) as usize];
        let mut last = self.nodes[self.found? as usize].lifted.squares();
        let ending = last.find(|square| !task.targets[1..].contains(square)).unwrap_or(task.targets[0]);
        Some(Revision { moves, before: self.present, after: self.ceiling, source, ending })
    }

    fn stall(&self) -> Option<Stall> {
        let (_, id, player) = self.nearest?;
        let Node { lifted, arrival, .. } = &self.nodes[id as usize];
        let is_cut_short = self.nodes.len() >= self.settings.nodes;
        Some(Stall {
            stage: arrival.stage as usize,
            lifted: lifted.squares().collect(),
            player,
            is_cut_short,
        })
    }

    fn memory(&self) -> usize {
        let set = self.stages.first().map_or(0, |stage| stage.kept.memory());
        let positions = (self.nodes.capacity() + self.stages.capacity()) * (3 * set + size_of::<Edge>());
        positions
            + self.column_queue.memory()
            + self.walks.memory()
            + 8 * self.seen.capacity()
            + 4 * self.steps.len()
    }

    fn release(&mut self) {
        *self = Self::new(self.context, self.objective, self.rng.fork());
    }
}
