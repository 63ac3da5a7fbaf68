//! Additive pattern lookup: what the known penalties say of one position, of its subsets, and of every move from them.
//!
//! A *claim* is a penalty that holds, or a sum of disjoint ones. It names the boxes as they stand before any move,
//! and is true of every subset that has them. So one walk of the trie serves all the questions about a position.
//! The best sum is a weighted set packing. Any packing is sound, so the search for one may stop early.

use std::num::NonZeroU32;

use smallvec::SmallVec;

use super::database::{DEAD, Hit, LEASE, Mark, NEAR, Penalties, VACANT};
use crate::board::{Bits, Board, Game, HEADINGS, Push, Square, State, opposite};
use crate::search::Meter;
use crate::tuning;

/// With more new penalties than this, a fresh lookup is cheaper than a look at each.
const MAX_SCAN: usize = 2_000;
/// The boxes of a state are the bits of a word.
pub(super) const MAX_BOXES: usize = 64;
/// The most claims that are tried as parts of a new penalty.
const MAX_PARTS: usize = 32;
const END: u32 = u32::MAX;

/// The work of taking up a position, and each of its boxes; and of filing a penalty that the trie gave.
const POSITION_WORK: u64 = 50;
const BOX_WORK: u64 = 20;
const HIT_WORK: u64 = 30;
/// The work of a question about a move, and of each claim tried for it.
const QUESTION_WORK: u64 = 8;
const TRY_WORK: u64 = 3;
/// The work of comparing two claims, and of one step of packing.
const COMPARE_WORK: u64 = 2;
const PACK_WORK: u64 = 5;

/// Some of the position's boxes, a bit each, and a toll that they must pay.
#[derive(Clone, Copy, Default)]
pub(super) struct Match {
    pub(super) boxes: u64,
    pub(super) toll: u32,
    /// One more than the number of a penalty that it rests on.
    source: Option<NonZeroU32>,
}

impl Match {
    pub(super) fn new(boxes: u64, toll: u32) -> Self {
        Self { boxes, toll, source: None }
    }

    /// The two must share no box, or a push would be counted twice.
    pub(super) fn plus(self, other: Self) -> Self {
        debug_assert_eq!(self.boxes & other.boxes, 0, "only disjoint claims add up");
        Self { boxes: self.boxes | other.boxes, toll: (self.toll + other.toll).min(DEAD), ..self }
    }

    fn lies_in(self, boxes: u64) -> bool {
        self.boxes & !boxes == 0
    }
}

#[derive(Clone, Copy)]
struct Move {
    /// The head of its list in `after`.
    claims: u32,
    /// The best claim found by the last question, which often answers the next.
    latest: Match,
}

#[derive(Default)]
pub(super) struct Lookup {
    /// The boxes. A box's number is its place here, and its bit in a claim.
    pub(super) squares: Vec<Square>,
    /// By square. `marked` lists those that are not [`VACANT`].
    marks: Vec<Mark>,
    marked: Vec<Square>,
    hits: Vec<Hit>,
    /// How many penalties it has seen.
    read: usize,
    /// The claims that hold now, highest first. Each still holds after a box outside it moves.
    now: Vec<Match>,
    /// Linked lists of the claims that hold after a move and include the moved box, each with the next or [`END`].
    after: Vec<(Match, u32)>,
    /// By box and heading.
    moves: Vec<Move>,
    /// The sources of the claims that mattered.
    used: Vec<NonZeroU32>,
    pub(super) work: u64,
}

impl Lookup {
    /// `position` has at most 64 boxes.
    pub(super) fn reset<B: Bits>(&mut self, game: &Game<B>, position: &State<B>) {
        self.marks.resize(game.board.square_count(), VACANT);
        self.marked.drain(..).for_each(|square| self.marks[square] = VACANT);
        self.marked.extend(game.beside(&position.boxes).and(&game.live).or(&position.boxes).squares());
        self.marked.iter().for_each(|&square| self.marks[square] = NEAR);
        self.squares.clear();
        self.squares.extend(position.boxes.squares());
        (0..).zip(&self.squares).for_each(|(number, &square)| self.marks[square] = number);
        self.now.clear();
        self.after.clear();
        self.moves.clear();
        self.moves.resize(4 * self.squares.len(), Move { claims: END, latest: Match::default() });
        self.read = 0;
        self.work += POSITION_WORK + BOX_WORK * self.squares.len() as u64;
    }

    /// Takes in the penalties that it has not seen.
    pub(super) fn catch_up<B: Bits>(&mut self, game: &Game<B>, position: &State<B>, known: &Penalties<B>) {
        // 1. Find those whose boxes are all here, or all but one that a move could bring.
        let mut hits = std::mem::take(&mut self.hits);
        self.work += if self.read == 0 || known.all.len() - self.read > MAX_SCAN {
            known.look_up(&self.marks, &mut hits)
        } else {
            known.look_up_since(self.read, &position.boxes, &self.marks, &mut hits)
        };
        self.read = known.all.len();
        self.work += HIT_WORK * hits.len() as u64;
        let player = position.player();
        for Hit { boxes, missing, penalty } in hits.drain(..) {
            let (source, penalty) = (NonZeroU32::new(penalty + 1), &known.all[penalty as usize]);
            let (claim, region) = (Match { boxes, toll: penalty.toll, source }, &penalty.position.region);
            // 2. One that lacks a box holds only after a move that brings one. Square 0 is a wall, so it means none.
            if missing != 0 {
                self.add_arrivals(game, missing as Square, claim, region);
                continue;
            }
            // 3. One with all its boxes holds now if the player is in its region. Walking and moving other boxes
            //    cannot take the player out of that.
            if region.has(player) {
                self.add_now(claim);
            }
            // 4. In a subset that lacks one of these boxes, a neighbour can take its place.
            for number in numbers(boxes) {
                let others = Match { boxes: boxes & !(1 << number), ..claim };
                self.add_arrivals(game, self.squares[number], others, region);
            }
        }
        self.hits = hits;
    }

    /// Notes a claim for each move that completes a penalty: it brings a box that is not one of `others` to `to`, and
    /// leaves the player in `region`. Whether the move is legal depends on the subset, and is the asker's to know.
    #[inline]
    fn add_arrivals<B: Bits>(&mut self, game: &Game<B>, to: Square, others: Match, region: &B) {
        for heading in HEADINGS {
            let from = game.board.next(to, opposite(heading));
            let mark = self.marks[from];
            if mark < NEAR
                && others.boxes >> mark & 1 == 0
                && region.has(game.board.next(to, game.way.side(heading)))
            {
                self.add_after(Push::new(from, heading), Match { boxes: others.boxes | 1 << mark, ..others });
            }
        }
    }

    /// Keeps only the claims that no other implies, by as high a toll on some of the same boxes.
    pub(super) fn add_now(&mut self, claim: Match) {
        self.work += COMPARE_WORK * self.now.len() as u64;
        if !self.now.iter().any(|other| other.toll >= claim.toll && other.lies_in(claim.boxes)) {
            self.now.retain(|other| other.toll > claim.toll || !claim.lies_in(other.boxes));
            let rank = |claim: &Match| (std::cmp::Reverse(claim.toll), claim.boxes.count_ones());
            let place = self.now.partition_point(|other| rank(other) <= rank(&claim));
            self.now.insert(place, claim);
            self.used.extend(claim.source);
        }
    }

    pub(super) fn add_after(&mut self, push: Push, claim: Match) {
        let index = self.index(push);
        let next = std::mem::replace(&mut self.moves[index].claims, self.after.len() as u32);
        self.after.push((claim, next));
    }

    fn index(&self, push: Push) -> usize {
        4 * usize::from(self.marks[push.from()]) + push.heading()
    }

    pub(super) fn all(&self) -> u64 {
        u64::MAX >> (64 - self.squares.len())
    }

    pub(super) fn bit(&self, square: Square) -> u64 {
        1 << self.marks[square]
    }

    pub(super) fn bits(&self, boxes: &impl Bits) -> u64 {
        boxes.squares().fold(0, |all, square| all | self.bit(square))
    }

    pub(super) fn set<B: Bits>(&self, game: &Game<B>, boxes: u64) -> B {
        game.set(numbers(boxes).map(|number| self.squares[number]))
    }

    /// The claims that hold now, those farthest from `centre` first.
    pub(super) fn parts(&mut self, board: &Board, centre: Square) -> SmallVec<[Match; MAX_PARTS]> {
        let key = |(place, claim): (usize, &Match)| {
            let nearest =
                numbers(claim.boxes).map(|number| board.manhattan(centre, self.squares[number])).min();
            u64::from(!(nearest.unwrap_or(0) as u32)) << 32
                | u64::from(claim.boxes.count_ones()) << 16
                | place as u64
        };
        let mut keys: SmallVec<[u64; MAX_PARTS]> =
            self.now.iter().take(MAX_PARTS).enumerate().map(key).collect();
        keys.sort_unstable();
        self.work += BOX_WORK * keys.len() as u64;
        keys.into_iter().map(|key| self.now[usize::from(key as u16)]).collect()
    }

    /// Each box as a claim of nothing, those farthest from `centre` first and those of `last` at the end.
    pub(super) fn singles(&self, board: &Board, centre: Square, last: u64) -> SmallVec<[Match; MAX_PARTS]> {
        let key = |(number, &square): (usize, &Square)| {
            (last >> number & 1) << 63
                | u64::from(!(board.manhattan(centre, square) as u32)) << 16
                | number as u64
        };
        let mut keys: SmallVec<[u64; MAX_PARTS]> = self.squares.iter().enumerate().map(key).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| Match::new(1 << (key as u16), 0)).collect()
    }

    /// The highest sum of disjoint claims that it finds among `boxes`, or the first that reaches `enough`.
    pub(super) fn claim(&mut self, boxes: u64, enough: u32) -> Match {
        let mut steps = tuning::packing_steps();
        pack(&self.now, boxes, enough, &mut steps, &mut self.work)
    }

    /// The same once one of them has moved.
    pub(super) fn claim_after(&mut self, push: Push, boxes: u64, enough: u32) -> Match {
        let index = self.index(push);
        let Move { claims: mut link, latest } = self.moves[index];
        self.work += QUESTION_WORK;
        // 1. The last answer for this move stands if its boxes are still there.
        if latest.toll >= enough && latest.lies_in(boxes) {
            return latest;
        }
        // 2. The claims that leave out the moved box hold after the move as before it.
        let rest = self.claim(boxes & !self.bit(push.from()), enough);
        let mut best = rest;
        // 3. Try each claim on the moved box, with the best of the boxes that it leaves. Those claims all share that
        //    box, so a sum has at most one. Fewer boxes seldom claim more than `rest`, so one that cannot beat the
        //    best even with `rest` is skipped.
        while best.toll < enough && link != END {
            let (claim, next) = self.after[link as usize];
            self.work += TRY_WORK;
            if claim.lies_in(boxes) && claim.toll + rest.toll > best.toll {
                let sum = if claim.toll >= enough {
                    claim
                } else if claim.boxes & rest.boxes == 0 {
                    claim.plus(rest)
                } else {
                    claim.plus(self.claim(boxes & !claim.boxes, enough - claim.toll))
                };
                best = if sum.toll > best.toll { sum } else { best };
            }
            link = next;
        }
        // 4. A claim that refuses a move is worth keeping, and so is the penalty behind it.
        if best.toll >= enough {
            self.moves[index].latest = best;
            self.used.extend(best.source);
        }
        best
    }

    /// Books its work, and renews the leases of the penalties that it used.
    pub(super) fn settle<B>(&mut self, known: &mut Penalties<B>, meter: &mut Meter) {
        self.renew_leases(known);
        meter.spend(std::mem::take(&mut self.work));
    }

    pub(super) fn renew_leases<B>(&mut self, known: &mut Penalties<B>) {
        self.used.drain(..).for_each(|source| known.all[source.get() as usize - 1].lease = LEASE);
    }

    pub(super) fn memory(&self) -> usize {
        self.marks.len() + 24 * (self.after.capacity() + self.moves.capacity() + self.hits.capacity())
    }
}

/// Depth-first search for disjoint claims within `boxes`. They come highest first, so the first dive is the greedy sum.
fn pack(claims: &[Match], boxes: u64, enough: u32, steps: &mut u32, work: &mut u64) -> Match {
    let mut best = Match::default();
    *work += PACK_WORK + claims.len() as u64;
    for (index, &claim) in claims.iter().enumerate().filter(|(_, claim)| claim.lies_in(boxes)) {
        if claim.toll >= enough {
            return claim;
        }
        // Only later claims on the other boxes may join it: the sum is disjoint, and no set is tried twice.
        let sum =
            claim.plus(pack(&claims[index + 1..], boxes & !claim.boxes, enough - claim.toll, steps, work));
        best = if sum.toll > best.toll { sum } else { best };
        *steps = steps.saturating_sub(1);
        if best.toll >= enough || *steps == 0 {
            break;
        }
    }
    best
}

/// The numbers of the boxes in a set, lowest first.
pub(super) fn numbers(mut boxes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let number = (boxes != 0).then(|| boxes.trailing_zeros() as usize);
        boxes &= boxes.wrapping_sub(1);
        number
    })
}
