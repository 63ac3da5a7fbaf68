//! One attempt at a level: a random room, edited until a position in it fits the request.

use std::ops::Range;

use super::attempts::{Attempt, Climber, dice};
use super::distances::Positions;
use super::generated::Generated;
use super::proofs::prove;
use super::request::{MAX_WORDS, Request, Style};
use super::room::{Grid, Room, Set, Start};
use super::survey::{Rating, Survey};
use super::trap::Trap;
use super::tricky;
use crate::search::{Objective, Rng};

/// Edits without a better rating, after which the room is given up.
const PATIENCE: u32 = 500;
/// Such edits, or work in all, after which the request is enough, and the survey's wish is dropped.
const WISH_PATIENCE: u32 = 40;
const WISH_WORK: u64 = 100_000_000;
/// Such edits for which boxes may use one more square.
const EDITS_PER_LIVE_SQUARE: u32 = 100;
/// The ways to place the boxes that a room may start with, on a grid of 64 squares. Up to 16 times that on larger.
const LAYOUTS: Range<usize> = 700..2_500;
/// Squares that boxes may always use, besides their starts and their goals.
const SPARE_LIVE: u64 = 2;
/// Work for making or editing a room, and for trying a start.
const EDIT_WORK: u64 = 1_000;
const START_WORK: u64 = 3_000;
/// Work for the solver's proof of a level.
const PROOF_WORK: u64 = 50_000;

pub(super) fn climber(request: &Request) -> Climber {
    // Each width is another copy of the search to download, so WebAssembly has fewer.
    match request.words() {
        #[cfg(not(target_family = "wasm"))]
        1 => climber_in::<1>(request),
        ..=2 => climber_in::<2>(request),
        #[cfg(not(target_family = "wasm"))]
        6 => climber_in::<6>(request),
        _ => climber_in::<MAX_WORDS>(request),
    }
}

/// For rooms whose squares fit in so many words. The levels do not depend on the number.
fn climber_in<const WORDS: usize>(request: &Request) -> Climber {
    let (width, height) = request.inside();
    let (grid, survey) = (Grid::<[u64; WORDS]>::new(width, height), Survey::new(request));
    let mut climb = Climb { request: request.clone(), grid, survey, rng: Rng::new(0) };
    Box::new(move |number, go_on| climb.attempt(number, go_on))
}

struct Climb<B> {
    request: Request,
    grid: Grid<B>,
    survey: Survey<B>,
    rng: Rng,
}

impl<B: Set> Climb<B> {
    fn attempt(&mut self, number: u64, go_on: &mut dyn FnMut() -> bool) -> Option<Attempt> {
        self.rng = dice(&self.request, number);
        self.survey.aim(&self.request, &mut self.rng);
        let trap = self.request.tricky.then(|| Trap::at(number));
        let (mut kept, mut best, mut idle_edits) = (None::<Room<B>>, Rating::default(), 0u32);
        let (mut found, mut max_live) = (None, self.first_max_live());
        while found.is_none() && idle_edits < PATIENCE && self.survey.work <= self.request.work_limit {
            if !go_on() {
                return None;
            }
            self.survey.work += EDIT_WORK;
            idle_edits += 1;
            max_live += usize::from(idle_edits.is_multiple_of(EDITS_PER_LIVE_SQUARE));
            let is_wish_vain = idle_edits >= WISH_PATIENCE || self.survey.work > WISH_WORK;
            let room = match kept {
                Some(room) if is_wish_vain && self.survey.settle_for_less(&self.request) => {
                    best = Rating::default();
                    Some(room)
                }
                Some(room) => room.edited(self.request.style, &mut self.rng),
                None => Room::random(self.grid, self.request.boxes, self.request.style, &mut self.rng),
            };
            let Some(room) = room else { continue };
            if !(2 * self.request.boxes..=max_live).contains(&room.live().count()) {
                continue;
            }
            let rating = self.survey.run(&room);
            found = self.harvest(&room, trap);
            if rating > best {
                idle_edits = 0;
            }
            // Equally good rooms are taken too, which lets the climb cross a plateau.
            if rating >= best {
                (kept, best) = (Some(room), rating);
            }
        }
        Some(Attempt { found, highest: self.survey.highest, miss: None, work: self.survey.work })
    }

    /// How many squares boxes may use. Tight rooms are quick to search, and their boxes get in each other's way.
    fn first_max_live(&mut self) -> usize {
        let (boxes, area) = (self.request.boxes as u64, (self.grid.width * self.grid.height) as u64);
        let usual = (LAYOUTS.start + self.rng.below(LAYOUTS.len())) as u64;
        let max_layouts = usual * area.clamp(64, 256).pow(2) / 64u64.pow(2);
        let layouts = |live: u64| (1..=boxes).fold(1, |ways, taken| ways * (live + 1 - taken) / taken);
        let roomy = (2 * boxes + SPARE_LIVE..area).find(|&live| layouts(live + 1) > max_layouts);
        roomy.unwrap_or(area) as usize
    }

    /// The first of the survey's starts that makes a level.
    fn harvest(&mut self, room: &Room<B>, trap: Option<Trap>) -> Option<Generated> {
        let count = self.survey.starts.len();
        // An open room stays the same for all of its starts, so each of them should get its turn.
        let first = if self.request.style == Style::Open { self.rng.below(count.max(1)) } else { 0 };
        (first..count).chain(0..first).find_map(|index| {
            let Positions { boxes, players, distance } = self.survey.starts[index];
            let start = Start { boxes, player: players.pick(&mut self.rng)? };
            self.survey.work += START_WORK;
            match trap {
                None => self.plain(room, start, distance),
                Some(trap) => tricky::case(trap, room, start, &self.survey, &self.request, &mut self.rng),
            }
        })
    }

    fn plain(&mut self, room: &Room<B>, start: Start<B>, moves: u64) -> Option<Generated> {
        let steps = self.survey.by_moves.solution(room, start, moves);
        let room = room.styled(self.request.style, room.trodden(start.player, steps.iter().copied()));
        if self.request.style == Style::Tight && room.has_idle_tail(start, &steps) {
            return None;
        }
        let mut made = Generated::in_shard(&room, start, &self.request)?;
        self.survey.work += PROOF_WORK;
        // Trimming keeps the least moves, but may have closed the way with the least pushes.
        let pushes = prove(&made.level, Objective::Pushes).lower_bound?;
        made.label(pushes, steps);
        self.request.pushes.contains(&pushes).then_some(made)
    }
}
