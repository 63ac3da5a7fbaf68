//! Dynamic programming over the stages: the pushes that take a lifted box to each target, were it the only one.
//!
//! The table covers every stage, square and side of the player, so it knows of the detours that the
//! kept boxes force, and of the doors that they close. All targets are worked out at once, a byte each.

use wide::u8x16;

use super::task::{MAX_LIFTED, Task};
use crate::board::{Board, HEADINGS, Square, WALL, Way, opposite};

/// Pushes by target.
pub(super) type Row = [u8; MAX_LIFTED];
/// The entry for a target out of reach, or too far to count.
pub(super) const NEVER: u8 = u8::MAX;
const NOWHERE: Row = [NEVER; MAX_LIFTED];

/// The work for each square of a stage: copying its row, finding what it cuts off, noting a change, and relaxing it.
const COPY_WORK: usize = 3;
const CUT_WORK: usize = 8;
const CHANGE_WORK: usize = 25;
const RELAX_WORK: usize = 15;

/// The `order` of a square under a kept box, and of the wall.
const BLOCKED: u32 = u32::MAX;

#[inline(always)]
pub(super) fn least(a: &Row, b: &Row) -> Row {
    u8x16::new(*a).min(u8x16::new(*b)).to_array()
}

/// A square at one stage.
#[derive(Clone, Copy, Default)]
struct Spot {
    /// When the depth-first search from the stage's exit met it; 0 if never.
    order: u32,
    /// The first of the parts that a box here cuts off from the exit; 0 if none.
    cut: u32,
}

impl Spot {
    #[inline(always)]
    fn is_open(self) -> bool {
        !matches!(self.order, 0 | BLOCKED)
    }
}

/// A subtree of the depth-first search that hangs on one square.
#[derive(Clone, Copy, Default)]
struct Cut {
    first: u32,
    size: u32,
    /// The row of a box on that square with the player in this part.
    row: u32,
    next: u32,
}

/// How the kept boxes divide the floor at one stage, by the guide's numbers.
#[derive(Clone, Copy)]
pub(super) struct Layout<'g> {
    spots: &'g [Spot],
    cuts: &'g [Cut],
}

impl Layout<'_> {
    /// Whether the player can walk from there to the stage's exit.
    #[inline(always)]
    pub(super) fn is_open(&self, at: u32) -> bool {
        self.spots[at as usize].is_open()
    }

    #[inline(always)]
    pub(super) fn is_cut(&self, at: u32) -> bool {
        self.spots[at as usize].cut != 0
    }

    /// Names the part that holds `player` once a box stands on `at`; 0 for the part with the exit.
    #[inline(always)]
    pub(super) fn part(&self, at: u32, player: u32) -> u32 {
        let mut cut = self.spots[at as usize].cut;
        while cut != 0 {
            let Cut { first, size, row, next } = self.cuts[cut as usize];
            if self.spots[player as usize].order.wrapping_sub(first) < size {
                return row;
            }
            cut = next;
        }
        0
    }
}

/// Stages are stored last first. The floor has its own numbers here: 0 for the wall, then the live squares.
pub(crate) struct Guide {
    pub(super) number: Vec<u32>,
    /// By number.
    pub(super) squares: Vec<Square>,
    pub(super) neighbours: Vec<[u32; 4]>,
    /// One more than the highest number of a live square. Only those have rows.
    pub(super) live: usize,
    /// The squares before the search of the stage in hand: only the kept boxes are marked.
    blank: Vec<Spot>,
    spots: Vec<Spot>,
    cuts: Vec<Cut>,
    /// For each stage, a row a square with the player on the exit's side, then those of its cuts.
    rows: Vec<Row>,
    first_rows: Vec<u32>,
    stages: usize,
    /// For the stage in hand, the row with the player on each side of a square, counted from the stage's first;
    /// 0 if they cannot be there.
    beside: Vec<[u32; 4]>,
    /// The depth-first search's squares, each with the least `order` that its finished subtrees touch.
    path: Vec<(u32, u32)>,
    /// The live squares that differ from the stage after the one in hand.
    changed: Vec<u32>,
    queue: Vec<u32>,
    queued: Vec<bool>,
}

impl Guide {
    /// No solution may bring a box onto a square that is not `is_live`.
    pub(super) fn new(board: &Board, is_live: impl Fn(Square) -> bool) -> Self {
        let (mut floor, dead): (Vec<Square>, Vec<Square>) =
            board.floor.iter().partition(|&&square| is_live(square));
        let live = floor.len() + 1;
        floor.extend(dead);
        let mut number = vec![0; board.square_count()];
        (1..).zip(&floor).for_each(|(dense, &square)| number[square] = dense);
        let around = |&square: &Square| HEADINGS.map(|heading| number[board.next(square, heading)]);
        let neighbours: Vec<[u32; 4]> = [[0; 4]].into_iter().chain(floor.iter().map(around)).collect();
        Self {
            number,
            squares: [WALL].into_iter().chain(floor).collect(),
            live,
            blank: vec![Spot::default(); neighbours.len()],
            beside: vec![[0; 4]; neighbours.len()],
            queued: vec![false; live],
            neighbours,
            spots: Vec::new(),
            cuts: Vec::new(),
            rows: Vec::new(),
            first_rows: Vec::new(),
            stages: 0,
            path: Vec::new(),
            changed: Vec::new(),
            queue: Vec::new(),
        }
    }

    pub(crate) fn begin(&mut self, task: &Task) {
        self.stages = task.runs.len() + 1;
        self.spots.clear();
        self.rows.clear();
        self.first_rows.clear();
        self.cuts.clear();
        self.cuts.push(Cut::default());
        self.blank.fill(Spot::default());
        self.blank[0].order = BLOCKED;
        task.kept_squares().for_each(|square| self.blank[self.number[square] as usize].order = BLOCKED);
        task.runs.iter().for_each(|run| self.swap(run.from, run.to));
    }

    fn swap(&mut self, a: Square, b: Square) {
        self.blank.swap(self.number[a] as usize, self.number[b] as usize);
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.first_rows.len() == self.stages
    }

    /// Works out the latest stage that is missing, and returns the work.
    pub(crate) fn extend(&mut self, board: &Board, task: &Task) -> u64 {
        let (layer, size) = (self.first_rows.len(), self.neighbours.len());
        let (stage, base) = (self.stages - 1 - layer, self.rows.len());
        self.first_rows.push(base as u32);
        let region;
        // 1. A box may wait out the stage's run, unless it is in the way. It then needs what it does in the next stage.
        if let Some(&run) = task.runs.get(stage) {
            self.swap(run.from, run.to);
            let landing = self.number[run.landing];
            let next_stage = self.first_rows[layer - 1] as usize;
            self.rows.extend_from_within(next_stage..next_stage + self.live);
            self.changed.clear();
            // A box on a cut vertex may part the player from the exit. Each part gets a row of its own.
            region = self.find_cuts(self.number[task.exit(stage)]);
            let (next, own) = self.spots[(layer - 1) * size..].split_at(size);
            let differs = |(_, (next, own)): &(u32, (&Spot, &Spot))| {
                (next.cut | own.cut != 0) | (next.is_open() != own.is_open())
            };
            self.changed
                .extend((0..self.live as u32).zip(next.iter().zip(own)).filter(differs).map(|(at, _)| at));
            for &at in self.changed.iter().filter(|&&at| next[at as usize].cut != 0) {
                self.rows[base + at as usize] = self.rows[self.row_index(layer - 1, at, landing)];
            }
            for square in run.swept(board).chain([run.from]) {
                let at = self.live_number(square);
                self.rows[base + at as usize] = NOWHERE;
                self.changed.push(at);
            }
            let beside = [run.from, run.to].map(|square| self.neighbours[self.number[square] as usize]);
            self.changed.extend(beside.as_flattened().iter().filter(|&&at| (at as usize) < self.live));
        } else {
            self.rows.resize(base + self.live, NOWHERE);
            region = self.find_cuts(self.number[task.exit(stage)]);
            self.changed.clear();
            self.changed.extend(1..self.live as u32);
        }
        // 2. In the last stage, a box on a target needs nothing.
        if layer == 0 {
            let other_endings = task.other_endings.iter().map(|square| (0, square));
            for (target, &square) in task.targets.iter().enumerate().chain(other_endings) {
                let at = self.live_number(square) as usize;
                if at == 0 {
                    continue;
                }
                self.rows[at][target] = 0;
                let mut cut = self.spots[at].cut as usize;
                while task.ends_anywhere && cut != 0 {
                    self.rows[self.cuts[cut].row as usize][target] = 0;
                    cut = self.cuts[cut].next as usize;
                }
            }
        }
        // 3. Let the box move within the stage. The rows allow already for every move that the next stage has too.
        self.note_changes(layer);
        let relaxed = self.relax(board, task.way, base);
        (COPY_WORK * size + CUT_WORK * region + CHANGE_WORK * self.changed.len() + RELAX_WORK * relaxed)
            as u64
    }

    /// Adds a stage's spots, with the cut vertices of the player's region by Tarjan's low links. Gives the region's size.
    fn find_cuts(&mut self, exit: u32) -> usize {
        let first = self.spots.len();
        self.spots.extend_from_slice(&self.blank);
        let (spots, neighbours) = (&mut self.spots[first..], &self.neighbours[..]);
        let (mut at, mut low, mut met) = (exit, BLOCKED, 1);
        spots[exit as usize].order = met;
        loop {
            let around = neighbours[at as usize];
            let order = |side: usize| spots[around[side] as usize].order;
            let orders = [order(0), order(1), order(2), order(3)];
            let least = orders[0].min(orders[1]).min(orders[2].min(orders[3]));
            // One branch a step, which mostly goes the way that it went last.
            if least == 0 {
                let unmet = (0..4).fold(0u32, |unmet, side| unmet | u32::from(orders[side] == 0) << side);
                self.path.push((at, low));
                (at, low, met) = (around[unmet.trailing_zeros() as usize & 3], BLOCKED, met + 1);
                spots[at as usize].order = met;
                continue;
            }
            low = low.min(least);
            let Some((parent, parent_low)) = self.path.pop() else { return met as usize };
            let first = spots[at as usize].order;
            let spot = &mut spots[parent as usize];
            if low >= spot.order && (parent as usize) < self.live {
                let next = std::mem::replace(&mut spot.cut, self.cuts.len() as u32);
                self.cuts.push(Cut { first, size: met + 1 - first, row: self.rows.len() as u32, next });
                self.rows.push(NOWHERE);
            }
            (at, low) = (parent, low.min(parent_low));
        }
    }

    /// Brings `beside` up to date, and queues every square that a move from or to a changed one ends on.
    fn note_changes(&mut self, layer: usize) {
        let layout = Layout { spots: &self.spots[layer * self.neighbours.len()..], cuts: &self.cuts };
        self.queue.clear();
        for &at in self.changed.iter().filter(|&&at| at != 0) {
            let around = self.neighbours[at as usize];
            for (row, next) in self.beside[at as usize].iter_mut().zip(around) {
                *row = match layout.part(at, next) {
                    _ if !layout.is_open(at) || !layout.is_open(next) => 0,
                    0 => at,
                    row => row - self.first_rows[layer],
                };
            }
            for next in [at, around[0], around[1], around[2], around[3]] {
                if (next as usize) < self.live
                    && layout.is_open(next)
                    && !std::mem::replace(&mut self.queued[next as usize], true)
                {
                    self.queue.push(next);
                }
            }
        }
    }

    /// Lets the box move within the stage until no row falls. Returns the squares visited.
    fn relax(&mut self, board: &Board, way: Way, base: usize) -> usize {
        let (rows, mut visited) = (&mut self.rows[base..], 0);
        while let Some(&at) = self.queue.get(visited) {
            visited += 1;
            self.queued[at as usize] = false;
            for heading in HEADINGS {
                let (from, side) = (self.neighbours[at as usize][opposite(heading)], way.side(heading));
                let (before, after) = (self.beside[from as usize][side], self.beside[at as usize][side]);
                if before == 0 || after == 0 || board.bars(way, self.squares[from as usize], heading) {
                    continue;
                }
                let (onward, row) = (rows[after as usize], &mut rows[before as usize]);
                let fallen =
                    u8x16::new(*row).min(u8x16::new(onward).saturating_add(u8x16::splat(1))).to_array();
                if std::mem::replace(row, fallen) != fallen
                    && !std::mem::replace(&mut self.queued[from as usize], true)
                {
                    self.queue.push(from);
                }
            }
        }
        visited
    }

    #[inline(always)]
    fn row_index(&self, layer: usize, at: u32, player: u32) -> usize {
        let layout = Layout { spots: &self.spots[layer * self.neighbours.len()..], cuts: &self.cuts };
        match layout.part(at, player) {
            0 => (self.first_rows[layer] + at) as usize,
            row => row as usize,
        }
    }

    /// A dead square counts as the wall, whose row is [`NOWHERE`].
    #[inline(always)]
    pub(super) fn live_number(&self, square: Square) -> u32 {
        Some(self.number[square]).filter(|&at| (at as usize) < self.live).unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn row(&self, stage: usize, square: Square, player: Square) -> &Row {
        &self.rows[self.row_index(self.stages - 1 - stage, self.live_number(square), self.number[player])]
    }

    pub(super) fn layout(&self, stage: usize) -> Layout<'_> {
        let (layer, size) = (self.stages - 1 - stage, self.neighbours.len());
        Layout { spots: &self.spots[layer * size..][..size], cuts: &self.cuts }
    }

    pub(crate) fn memory(&self) -> usize {
        let tables = 16 * (self.rows.capacity() + self.cuts.capacity()) + 8 * self.spots.capacity();
        let by_square =
            size_of_val(&self.neighbours[..]) + size_of_val(&self.beside[..]) + size_of_val(&self.blank[..]);
        let scratch = size_of::<(u32, u32, u32, bool)>() * self.neighbours.len();
        tables + 4 * (self.number.len() + self.queue.capacity()) + by_square + scratch
    }
}
