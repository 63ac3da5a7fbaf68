//! One lifted box's cheapest way through a task, when it may trouble the kept boxes at a price: dynamic programming over
//! the stages, the box's square and the player's side of it. It tells how far a box can go alone, and who is in its way.
//!
//! Squares have the guide's numbers here.

use crate::board::{Board, HEADINGS, Heading, Square, Way};
use crate::replan::guide::{Guide, Layout};
use crate::replan::task::Task;

const UNREACHED: Label = Label { cost: u32::MAX, trouble: 0 };
const NOBODY: u32 = u32::MAX;

/// The work for each square of a stage, for each whose costs are worked out again, and for each that is relaxed.
const SCAN_WORK: u64 = 3;
const CARRY_WORK: u64 = 30;
const RELAX_WORK: u64 = 45;

/// The least cost of a state, and the last trouble on the way there: its place in the list, or 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label {
    pub(super) cost: u32,
    trouble: u32,
}

/// Something that the kept boxes do not allow as they move now.
#[derive(Clone, Copy)]
pub(super) enum Trespass {
    /// The box stays through the stage's run, with the player on this side.
    Stay(Heading),
    /// The box moves on, with the player on this side.
    Step(Heading),
    /// The player walks between these squares.
    Walk(u32, u32),
}

#[derive(Clone, Copy)]
pub(super) struct Trouble {
    earlier: u32,
    pub(super) stage: u32,
    /// The box's square.
    pub(super) at: u32,
    pub(super) trespass: Trespass,
}

pub(super) struct Prices {
    /// Of troubling each box, by its number.
    pub(super) of_box: Vec<u32>,
    /// Of a walk that the kept boxes bar.
    pub(super) of_walk: u32,
}

pub(super) struct Pricing {
    pub(super) prices: Prices,
    stage: usize,
    /// By live square and side of the player.
    labels: Vec<[Label; 4]>,
    /// Each side's slot on the empty board; 0 for a wall.
    slots: Vec<[u32; 4]>,
    /// By live square: the label of waiting out a run there, and whether every side has that label.
    waiting: Vec<Label>,
    is_even: Vec<bool>,
    /// `waiting` after each run.
    outlook: Vec<Label>,
    troubles: Vec<Trouble>,
    /// By square: the kept box's number.
    occupants: Vec<u32>,
    queue: Vec<u32>,
    queued: Vec<bool>,
}

impl Pricing {
    pub(super) fn new(board: &Board, guide: &Guide) -> Self {
        let slots = |&square: &Square| HEADINGS.map(|side| board.sides.beside(square, side) as u32);
        Self {
            prices: Prices { of_box: Vec::new(), of_walk: 0 },
            stage: 0,
            labels: vec![[UNREACHED; 4]; guide.live],
            slots: guide.squares[..guide.live].iter().map(slots).collect(),
            waiting: vec![UNREACHED; guide.live],
            is_even: vec![true; guide.live],
            outlook: Vec::new(),
            troubles: Vec::new(),
            occupants: vec![NOBODY; guide.squares.len()],
            queue: Vec::new(),
            queued: vec![false; guide.live],
        }
    }

    /// Starts a box on any of `sources`. The guide must be complete.
    pub(super) fn begin(&mut self, board: &Board, task: &Task, guide: &Guide, sources: &[Square]) {
        self.stage = 0;
        self.labels.fill([UNREACHED; 4]);
        self.waiting.fill(UNREACHED);
        self.is_even.fill(true);
        self.troubles.clear();
        self.troubles.push(Trouble { earlier: 0, stage: 0, at: 0, trespass: Trespass::Stay(0) });
        self.occupants.fill(NOBODY);
        task.kept.iter().for_each(|&(number, square)| self.occupants[guide.number[square] as usize] = number);
        let (layout, player, free) =
            (guide.layout(0), guide.number[task.player], Label { cost: 0, trouble: 0 });
        for at in sources.iter().map(|&source| guide.live_number(source)).filter(|&at| at != 0) {
            let slot = board.sides.slot(guide.squares[at as usize], task.player) as u32;
            for (side, next) in guide.neighbours[at as usize].into_iter().enumerate() {
                let own_slot = self.slots[at as usize][side];
                if next != 0 && task.starts_anywhere || own_slot == slot {
                    let is_free = task.starts_anywhere || layout.part(at, next) == layout.part(at, player);
                    let price = if is_free { 0 } else { self.prices.of_walk };
                    self.labels[at as usize][side] =
                        self.charged(free, price, at, Trespass::Walk(player, next));
                }
            }
            (self.waiting[at as usize], self.is_even[at as usize]) = (free, false);
            self.wake(at);
        }
        self.outlook.clear();
        self.outlook.extend_from_slice(&self.waiting);
    }

    pub(super) fn is_complete(&self, task: &Task) -> bool {
        self.stage > task.runs.len()
    }

    /// Works out the next stage, and returns the work.
    pub(super) fn extend(&mut self, board: &Board, task: &Task, guide: &Guide) -> u64 {
        let mut work = RELAX_WORK * self.relax(board, task.way, guide) as u64;
        if self.stage < task.runs.len() {
            work += SCAN_WORK * guide.live as u64 + CARRY_WORK * self.wait_out_run(board, task, guide);
        }
        self.stage += 1;
        work
    }

    #[inline]
    fn charged(&mut self, label: Label, price: u32, at: u32, trespass: Trespass) -> Label {
        if price == 0 {
            return label;
        }
        self.troubles.push(Trouble { earlier: label.trouble, stage: self.stage as u32, at, trespass });
        Label { cost: label.cost.saturating_add(price), trouble: self.troubles.len() as u32 - 1 }
    }

    #[inline]
    fn wake(&mut self, at: u32) {
        if at != 0 && self.queued.get_mut(at as usize).is_some_and(|queued| !std::mem::replace(queued, true))
        {
            self.queue.push(at);
        }
    }

    /// The price of the kept box on a square, if there is one.
    #[inline]
    pub(super) fn price_on(&self, at: u32) -> Option<u32> {
        self.prices.of_box.get(self.occupants[at as usize] as usize).copied()
    }

    /// Lets the box move within the stage until no label falls. Returns the squares visited.
    fn relax(&mut self, board: &Board, way: Way, guide: &Guide) -> usize {
        let (layout, of_walk, mut visited) = (guide.layout(self.stage), self.prices.of_walk, 0);
        while let Some(&at) = self.queue.get(visited) {
            visited += 1;
            self.queued[at as usize] = false;
            let around = guide.neighbours[at as usize];
            self.walk_round(at, around, layout);
            for side in HEADINGS {
                let (label, to) = (self.labels[at as usize][side], around[way.side(side)]);
                // Pushed, a box needs the square ahead. Pulled, it needs the one beyond that for the player.
                let needed = if way == Way::Forward { to } else { guide.neighbours[to as usize][side] };
                if label == UNREACHED || needed == 0 || to as usize >= guide.live {
                    continue;
                }
                let least = self.labels[to as usize][side].cost;
                if label.cost + 1 >= least || board.bars(way, guide.squares[at as usize], way.side(side)) {
                    continue;
                }
                let to_reach = match layout.is_open(around[side]) {
                    true => 0,
                    false => self.price_on(around[side]).unwrap_or(of_walk) / 2,
                };
                let price = self.price_on(needed).unwrap_or(0) + to_reach;
                if label.cost + 1 + price < least {
                    let label = Label { cost: label.cost + 1, ..label };
                    self.labels[to as usize][side] = self.charged(label, price, at, Trespass::Step(side));
                    self.is_even[to as usize] = false;
                    self.wake(to);
                }
            }
        }
        self.queue.clear();
        visited
    }

    /// Lets the player change sides of a box on `at`.
    #[inline]
    fn walk_round(&mut self, at: u32, around: [u32; 4], layout: Layout) {
        if self.is_even[at as usize] {
            return;
        }
        let (slots, parts) = (self.slots[at as usize], around.map(|next| layout.part(at, next)));
        for to in HEADINGS.into_iter().filter(|&to| slots[to] != 0) {
            let (is_open, of_walk) = (layout.is_open(around[to]), self.prices.of_walk);
            let barred = self.price_on(around[to]).map_or(of_walk, |price| price + of_walk / 4);
            let (mut least, mut best) = (self.labels[at as usize][to].cost, None);
            for from in HEADINGS.into_iter().filter(|&from| slots[from] == slots[to]) {
                let price = if is_open && parts[from] == parts[to] { 0 } else { barred };
                let cost = self.labels[at as usize][from].cost.saturating_add(price);
                if cost < least {
                    (least, best) = (cost, Some((from, price)));
                }
            }
            if let Some((from, price)) = best {
                let (label, walk) =
                    (self.labels[at as usize][from], Trespass::Walk(around[from], around[to]));
                self.labels[at as usize][to] = self.charged(label, price, at, walk);
            }
        }
    }

    /// Carries the labels over the stage's run. Returns how many squares that took work for.
    fn wait_out_run(&mut self, board: &Board, task: &Task, guide: &Guide) -> u64 {
        let (run, now, next) =
            (task.runs[self.stage], guide.layout(self.stage), guide.layout(self.stage + 1));
        self.occupants.swap(guide.number[run.from] as usize, guide.number[run.to] as usize);
        let swept: smallvec::SmallVec<[u32; 16]> =
            run.swept(board).chain([run.from]).map(|square| guide.number[square]).collect();
        swept
            .iter()
            .filter(|&&at| (at as usize) < guide.live)
            .for_each(|&at| self.is_even[at as usize] = false);
        let (price, landing, mut worked) =
            (self.prices.of_box[run.mover as usize], guide.number[run.landing], 0);
        for at in 1..guide.live as u32 {
            let mut has_changed = now.is_open(at) != next.is_open(at);
            if !self.is_even[at as usize] || now.is_cut(at) || next.is_cut(at) {
                worked += 1;
                let (before, slots) = (self.labels[at as usize], self.slots[at as usize]);
                let around = guide.neighbours[at as usize];
                // It waits for nothing if it is out of the way, with the player on the side of the run.
                let slot = board.sides.slot(guide.squares[at as usize], run.launch) as u32;
                let is_clear = |&side: &Heading| slots[side] == slot && now.part(at, around[side]) == 0;
                let clear = HEADINGS.into_iter().filter(is_clear).map(|side| before[side]);
                let waiting = clear.min_by_key(|label| label.cost).filter(|_| !swept.contains(&at));
                let (waiting, arrival) = (waiting.unwrap_or(UNREACHED), next.part(at, landing));
                let mut is_even = true;
                for side in HEADINGS.into_iter().filter(|&side| slots[side] != 0) {
                    let is_reached = slots[side] == slot && next.part(at, around[side]) == arrival;
                    let label = match before[side] {
                        own if is_reached && waiting.cost <= own.cost.saturating_add(price) => waiting,
                        UNREACHED => UNREACHED,
                        own => self.charged(own, price, at, Trespass::Stay(side)),
                    };
                    has_changed |= label.cost != before[side].cost;
                    is_even &= label == waiting;
                    self.labels[at as usize][side] = label;
                }
                (self.waiting[at as usize], self.is_even[at as usize]) = (waiting, is_even);
            }
            if has_changed {
                self.wake(at);
                guide.neighbours[at as usize].into_iter().for_each(|next| self.wake(next));
            }
        }
        // The square that the run left is free to be pushed onto, pushed from, or backed onto.
        for (heading, next) in guide.neighbours[guide.number[run.from] as usize].into_iter().enumerate() {
            self.wake(next);
            self.wake(guide.neighbours[next as usize][heading]);
        }
        self.outlook.extend_from_slice(&self.waiting);
        worked
    }

    /// The label of a box that stands on a square as a stage begins, out of the way of the run before.
    pub(super) fn outlook(&self, guide: &Guide, stage: usize, square: Square) -> Option<Label> {
        Some(self.outlook[stage * guide.live + guide.live_number(square) as usize])
            .filter(|&it| it != UNREACHED)
    }

    /// Once it is complete: the best way to end on any of `targets`.
    pub(super) fn ending(
        &mut self,
        board: &Board,
        task: &Task,
        guide: &Guide,
        targets: &[Square],
    ) -> Option<Label> {
        let (layout, player, mut best) =
            (guide.layout(task.runs.len()), guide.number[task.last_player], UNREACHED);
        self.stage -= 1;
        for at in targets.iter().map(|&target| guide.live_number(target)) {
            let slot = board.sides.slot(guide.squares[at as usize], task.last_player) as u32;
            for (side, next) in guide.neighbours[at as usize].into_iter().enumerate() {
                let label = self.labels[at as usize][side];
                let price =
                    if task.ends_anywhere || layout.part(at, next) == 0 { 0 } else { self.prices.of_walk };
                let is_possible = task.ends_anywhere || self.slots[at as usize][side] == slot;
                if is_possible && label.cost.saturating_add(price) < best.cost {
                    best = self.charged(label, price, at, Trespass::Walk(next, player));
                }
            }
        }
        self.stage += 1;
        Some(best).filter(|&best| best != UNREACHED)
    }

    /// The troubles on the way to a label, the last first.
    pub(super) fn troubles(&self, label: Label) -> impl Iterator<Item = Trouble> {
        let trouble = |place: u32| (place != 0).then(|| self.troubles[place as usize]);
        std::iter::successors(trouble(label.trouble), move |last| trouble(last.earlier))
    }

    pub(super) fn memory(&self) -> usize {
        size_of::<Label>() * (self.outlook.capacity() + 8 * self.labels.len())
            + size_of::<Trouble>() * self.troubles.capacity()
            + 8 * self.occupants.len()
    }
}
