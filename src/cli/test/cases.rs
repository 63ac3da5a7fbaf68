//! The endless, seeded series of cases that a program is tried on.

use fastrand::Rng;
use minpush::Cell;
use minpush::generate::{Generator, Request};

use super::grid::{FLOOR, Grid, PIECES, WALL};
use super::judge::Judge;
use super::mistakes::Mistake;

/// Most cases have no more cells than this, so that a failure can be followed by hand.
pub const SMALL_CELLS: usize = 25;
/// Fewer cells leave no room for most mistakes to show.
const ROOMY_CELLS: usize = 12;
/// A larger board is mostly wall, so that a slow but right program is not kept waiting.
const OPEN_CELLS: usize = 100;
/// Random boards tried for one with a solution, and edits tried on it.
const DRAWS: usize = 40;
const EDITS: usize = 120;
/// The work after which a tricky case is passed over.
const TRICKY_WORK: u64 = 30_000_000;

#[derive(Clone, Copy)]
enum Kind {
    /// Takes every size in turn.
    NextSize,
    /// Exposes each of [`Mistake::targets`] in turn.
    Aimed,
    /// The case before, with an edit that changes the answer. It finds state that is kept between cases.
    Twin,
    /// Edited toward many pushes.
    Winding,
    /// Sets each trap of `generate --tricky` in turn.
    Tricky,
}

const ROUND: [Kind; 10] = {
    use Kind::*;
    [NextSize, NextSize, NextSize, Aimed, Twin, Tricky, Aimed, Winding, Aimed, Winding]
};

pub struct Cases {
    rng: Rng,
    /// The next is first in each of these.
    sizes: Vec<(usize, usize)>,
    targets: Vec<Mistake>,
    roomy_sizes: Vec<(usize, usize)>,
    tricky: Generator,
    made: usize,
    last: Grid,
}

impl Cases {
    /// Cases of at most so many cells, which must be at least [`SMALL_CELLS`].
    pub fn new(judge: Judge, seed: u64, max_cells: usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let cells = |&(width, height): &(usize, usize)| width * height;
        let all = judge.sides().flat_map(|width| judge.sides().map(move |height| (width, height)));
        let mut sizes: Vec<_> =
            all.filter(|size| (PIECES.len()..=max_cells).contains(&cells(size))).collect();
        let is_roomy =
            |size: &_| (ROOMY_CELLS..=SMALL_CELLS).contains(&cells(size)) && size.0.min(size.1) > 2;
        let roomy_sizes = sizes.iter().copied().filter(is_roomy).collect();
        // The tiny sizes come in order, then the largest, then the rest.
        rng.shuffle(&mut sizes);
        let largest = judge.sides().end().pow(2);
        sizes.sort_by_key(|size| (cells(size).min(ROOMY_CELLS), cells(size) != largest));
        let mut request = Request::default();
        (request.width, request.height, request.boxes) = (5, 5, 1);
        (request.outer_wall, request.tricky, request.seed, request.work_limit) =
            (false, true, seed, TRICKY_WORK);
        let tricky = Generator::new(&request).expect("the request is sound");
        Self { rng, sizes, targets: Mistake::targets(), roomy_sizes, tricky, made: 0, last: Grid::simplest() }
    }

    /// The next cases, for one run.
    pub fn batch(&mut self, count: usize) -> Vec<Grid> {
        self.take(count).collect()
    }

    fn make(&mut self, kind: Kind) -> Grid {
        let roomy = self.roomy_sizes[self.rng.usize(..self.roomy_sizes.len())];
        match kind {
            Kind::NextSize => {
                let size = turn(&mut self.sizes);
                match self.below(4) {
                    0 => self.random(size),
                    1 => self.solvable(size),
                    _ => self.climb(size, None),
                }
            }
            Kind::Aimed => {
                let target = turn(&mut self.targets);
                self.climb(roomy, Some(target))
            }
            Kind::Twin => {
                let last = self.last.clone();
                let edits = (0..DRAWS).filter_map(|_| self.edited(&last));
                edits.into_iter().find(|twin| twin.answer() != last.answer()).unwrap_or(last)
            }
            Kind::Winding => self.climb(roomy, None),
            Kind::Tricky => match self.tricky.next() {
                Some(Ok(made)) => Grid::of(&made.level),
                _ => self.random(roomy),
            },
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.rng.usize(..bound)
    }

    /// A row or column, more often than by chance the first or last.
    fn line(&mut self, count: usize) -> usize {
        if self.below(4) == 0 { self.below(2) * (count - 1) } else { self.below(count) }
    }

    fn cell(&mut self, grid: &Grid) -> Cell {
        Cell::new(self.line(grid.height()), self.line(grid.width))
    }

    fn random(&mut self, (width, height): (usize, usize)) -> Grid {
        let wall_percent = self.below(35);
        let (rows, columns) = ([(); 2].map(|()| self.line(height)), [(); 2].map(|()| self.line(width)));
        let mut grid = Grid::drawn(width, height, |Cell { row, column }| {
            let is_wall = if width * height <= OPEN_CELLS {
                self.below(100) < wall_percent
            } else {
                !rows.contains(&row) && !columns.contains(&column) && row.abs_diff(rows[0]) > 1
            };
            if is_wall { WALL } else { FLOOR }
        });
        for piece in PIECES {
            grid = loop {
                let cell = self.cell(&grid);
                if (grid.at(cell) == FLOOR || self.below(20) == 0)
                    && let Some(placed) = grid.clone().with(piece, cell)
                {
                    break placed;
                }
            };
        }
        grid
    }

    /// With a solution, unless the size hardly allows one.
    fn solvable(&mut self, size: (usize, usize)) -> Grid {
        let found = (0..DRAWS).map(|_| self.random(size)).find(|grid| grid.answer() > 0);
        found.unwrap_or_else(|| self.random(size))
    }

    /// With a wall added or taken away, or a piece moved.
    fn edited(&mut self, grid: &Grid) -> Option<Grid> {
        let (cell, mut edited) = (self.cell(grid), grid.clone());
        edited.letters[grid.index(cell)] = match (grid.at(cell), PIECES.get(self.below(6))) {
            (_, Some(&piece)) => return edited.with(piece, cell),
            (WALL, _) => FLOOR,
            (FLOOR, _) => WALL,
            _ => return None,
        };
        Some(edited)
    }

    /// Keeps each edit that does not lower the pushes, and stops at any that exposes the target.
    fn climb(&mut self, size: (usize, usize), target: Option<Mistake>) -> Grid {
        let mut best = self.solvable(size);
        let mut most = best.answer();
        for _ in 0..if target.is_some() { 3 * EDITS } else { EDITS } {
            let Some(grid) = self.edited(&best) else { continue };
            let answer = grid.answer();
            if target.is_some_and(|mistake| mistake.answer(&grid) != answer) {
                return grid;
            }
            if answer >= most {
                (best, most) = (grid, answer);
            }
        }
        best
    }
}

impl Iterator for Cases {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        self.last = self.make(ROUND[self.made % ROUND.len()]);
        self.made += 1;
        Some(self.last.clone())
    }
}

/// Takes the first item, and sends it to the back.
fn turn<T: Copy>(items: &mut [T]) -> T {
    items.rotate_left(1);
    items[items.len() - 1]
}
