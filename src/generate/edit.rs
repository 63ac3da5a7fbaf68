//! One attempt to bring a designer's level into the bands, by simulated annealing over small changes.
//!
//! A draft's energy is how far it misses the bands, plus a price for each change. The solver rates a draft. For a
//! small level a table of all positions does so too, and finds the best places for the boxes in the same search.

use std::collections::hash_map::{Entry, HashMap};
use std::ops::RangeInclusive;

use super::attempts::{Attempt, Climber, Highest, dice};
use super::draft::{Draft, Original};
use super::generated::Generated;
use super::proofs::{Proofs, Stopped};
use super::request::{ANY, Request};
use crate::cost_to_go::CostToGo;
use crate::level::{Cell, Level};
use crate::search::{Objective, Rng};
use crate::solver::Options;

/// The most cells of a level that is edited.
pub(super) const MAX_CELLS: usize = 10_000;
/// The rows and columns that attempts may add, in turn. A small room may have no longer level in it.
const GROWTHS: [usize; 16] = [0, 0, 0, 0, 0, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6];
/// The most positions for which attempts use tables, in turn.
const MAX_POSITIONS: [u64; 2] = [20_000, 100_000];
/// A draft whose table takes more work is passed over.
const MAX_TABLE_WORK: u64 = 10_000_000;
/// The energy of missing a band by one, and of a change.
const MISS_ENERGY: u64 = 10;
const CHANGE_ENERGY: u64 = 5;
/// A rise in energy of so much halves the chance that a step is taken.
const HEAT: u64 = 7;
/// An attempt ends after this work, and so many steps, without a better draft.
const PATIENCE_WORK: u64 = 250_000_000;
const PATIENCE_STEPS: u32 = 100;
/// Work for each position of a table, and for each cell in a step.
const POSITION_WORK: u64 = 35;
const STEP_WORK: u64 = 20;
/// A draft's work limit is this, and so many times what the original took.
const LEAST_WORK: u64 = 5_000_000;
const WORK_FACTOR: u64 = 4;
/// The share of the request's work limit that the original may take.
const ORIGINAL_SHARE: u64 = 4;
/// The cells of all drafts whose ratings are remembered.
const REMEMBERED_CELLS: usize = 1 << 20;

pub(super) fn climber(request: &Request, level: &Level) -> Climber {
    let (request, level) = (request.clone(), level.clone());
    let has_one_band = (request.pushes == ANY) != (request.moves == ANY);
    let positions = CostToGo::most_positions(&level);
    Box::new(move |number, go_on| {
        let turn = (number % GROWTHS.len() as u64) as usize;
        let mut search = Search {
            request: &request,
            original: Original::new(&level, GROWTHS[turn]),
            proofs: Proofs::new(go_on),
            limit: request.work_limit / ORIGINAL_SHARE,
            by_table: has_one_band && positions <= MAX_POSITIONS[turn % MAX_POSITIONS.len()],
            miss: None,
        };
        let found = search.run(number == 0, &mut dice(&request, number)).ok()?;
        Some(Attempt { found, highest: Highest::default(), miss: search.miss, work: search.proofs.work })
    })
}

struct Search<'a> {
    request: &'a Request,
    original: Original,
    proofs: Proofs<'a>,
    /// The work limit of one solve.
    limit: u64,
    by_table: bool,
    /// How far the best draft lies outside the bands.
    miss: Option<u64>,
}

#[derive(Clone)]
struct Rated {
    draft: Draft,
    /// How far its proved counts lie outside the bands.
    miss: u64,
    changes: u64,
}

impl Search<'_> {
    fn run(&mut self, may_keep: bool, rng: &mut Rng) -> Result<Option<Generated>, Stopped> {
        let start = self.original.draft.clone();
        let mut current = self.rate_by_solver(start.clone())?;
        if may_keep && current.as_ref().is_some_and(|rated| rated.miss == 0) {
            return self.finish(&start);
        }
        self.limit = self.limit.min(LEAST_WORK + WORK_FACTOR * self.proofs.work);
        let (mut ratings, mut best) = (HashMap::from([(start.clone(), current.clone())]), None::<Rated>);
        let (mut idle_steps, mut last_gain) = (0, 0);
        while (idle_steps < PATIENCE_STEPS || self.proofs.work - last_gain < PATIENCE_WORK)
            && self.proofs.work <= self.request.work_limit
        {
            idle_steps += 1;
            self.proofs.spend(STEP_WORK * self.original.area() as u64)?;
            let from = current.as_ref().map_or(&start, |rated| &rated.draft);
            let Some(draft) = self.original.edited(from, !self.by_table, rng) else { continue };
            if ratings.len() * self.original.area() > REMEMBERED_CELLS {
                ratings.clear();
            }
            let rating = match ratings.entry(draft.clone()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) if self.by_table => new.insert(self.rate_by_table(draft)),
                Entry::Vacant(new) => new.insert(self.rate_by_solver(draft)?),
            };
            let Some(next) = rating else { continue };
            let rank = |rated: &Rated| (rated.miss, rated.changes);
            if next.changes > 0 && best.as_ref().is_none_or(|best| rank(next) < rank(best)) {
                (best, idle_steps, last_gain) = (Some(next.clone()), 0, self.proofs.work);
                if rank(next) == (0, 1) {
                    break;
                }
            }
            let heads = (0..).take_while(|_| rng.flip()).count() as u64;
            let slack = HEAT * heads + rng.below(HEAT as usize) as u64;
            let rise =
                |now: &Rated| energy(next.miss, next.changes).saturating_sub(energy(now.miss, now.changes));
            if current.as_ref().is_none_or(|now| rise(now) <= slack) {
                current = Some(next.clone());
            }
        }
        self.miss = best.as_ref().map(|best| best.miss);
        match best.filter(|best| best.miss == 0) {
            Some(best) => {
                let plain = self.without_needless_changes(best)?;
                self.finish(&plain.draft)
            }
            None => Ok(None),
        }
    }

    /// `None` unless the draft is a level that takes a push, and its counts are proved.
    fn rate_by_solver(&mut self, draft: Draft) -> Result<Option<Rated>, Stopped> {
        let Some(level) = self.original.level_of(&draft) else { return Ok(None) };
        let by_pushes = self.proofs.best(&level, Objective::Pushes, self.limit)?;
        let Some(by_pushes) = by_pushes.filter(|solution| solution.pushes() > 0) else { return Ok(None) };
        let mut miss = outside(&self.request.pushes, by_pushes.pushes());
        if self.request.moves != ANY {
            let Some(by_moves) = self.proofs.best(&level, Objective::Moves, self.limit)? else {
                return Ok(None);
            };
            miss = miss.saturating_add(outside(&self.request.moves, by_moves.moves()));
        }
        Ok(Some(Rated { changes: self.original.differences(&draft).len() as u64, draft, miss }))
    }

    /// The draft with its boxes and player where they give the least energy.
    fn rate_by_table(&mut self, draft: Draft) -> Option<Rated> {
        let (level, start) = (self.original.level_of(&draft)?, &self.original.draft);
        let (minimize, band) = match &self.request.moves {
            moves if *moves == ANY => (Objective::Pushes, &self.request.pushes),
            moves => (Objective::Moves, moves),
        };
        let work_limit = Some(MAX_TABLE_WORK);
        let table = CostToGo::new(
            &level,
            &Options { minimize, time_limit: None, work_limit, ..Options::default() },
            (),
        );
        let Ok(table) = table else {
            self.proofs.work += MAX_TABLE_WORK;
            return None;
        };
        let layout_work = POSITION_WORK * draft.floor.len() as u64;
        let mut best: Option<(u64, u64, Cell, Vec<Cell>)> = None;
        table.for_each_layout(|boxes, costs| {
            let moved = boxes.iter().filter(|cell| !start.boxes.contains(cell)).count() as u64;
            self.proofs.work += layout_work;
            for &(player, cost) in costs.iter().filter(|&&(_, cost)| cost > 0) {
                let (miss, changes) = (outside(band, cost), moved + u64::from(player != start.player));
                let energy = energy(miss, changes);
                if best.as_ref().is_none_or(|best| energy < best.0) {
                    best = Some((energy, miss, player, boxes.to_vec()));
                }
            }
        });
        let (_, miss, player, mut boxes) = best?;
        boxes.sort_unstable();
        let draft = Draft { boxes, player, ..draft };
        Some(Rated { changes: self.original.differences(&draft).len() as u64, draft, miss })
    }

    /// Takes back each change that the bands can do without, but never the last.
    fn without_needless_changes(&mut self, mut rated: Rated) -> Result<Rated, Stopped> {
        for change in self.original.differences(&rated.draft) {
            let plainer = self.rate_by_solver(self.original.changed(&rated.draft, change.undone()))?;
            rated = plainer.filter(|plainer| plainer.miss == 0 && plainer.changes > 0).unwrap_or(rated);
        }
        Ok(rated)
    }

    fn finish(&mut self, draft: &Draft) -> Result<Option<Generated>, Stopped> {
        let level = self.original.level_of(draft).expect("it was rated");
        let limit = self.limit.saturating_mul(WORK_FACTOR);
        let Some(by_pushes) = self.proofs.best(&level, Objective::Pushes, limit)? else { return Ok(None) };
        let by_moves = self.proofs.best(&level, Objective::Moves, limit)?;
        let changes = self.original.changes(draft, &level);
        let made = Generated::unlabelled(level, self.request);
        let Some(mut made) = made.filter(|_| by_moves.is_some() || self.request.moves == ANY) else {
            return Ok(None);
        };
        made.label_by_solver(&by_pushes, by_moves);
        Ok(Some(Generated { changes, ..made }))
    }
}

fn energy(miss: u64, changes: u64) -> u64 {
    miss.saturating_mul(MISS_ENERGY).saturating_add(CHANGE_ENERGY * changes)
}

fn outside(band: &RangeInclusive<u64>, count: u64) -> u64 {
    count.abs_diff(count.clamp(*band.start(), *band.end()))
}
