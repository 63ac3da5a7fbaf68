//! Makes a failing input small: fewer cases, then smaller boards, then fewer walls.

use std::collections::HashSet;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use minpush::Cell;

use super::cases::{Cases, SMALL_CELLS};
use super::grid::{FLOOR, Grid, PIECES, WALL};
use super::program::{Failing, Fault, Program};
use crate::exit::Failure;

/// How long shrinking may go on, or else for so many start-ups of a slow program.
const TIME: Duration = Duration::from_secs(4);
const START_UPS: u32 = 25;
/// While a hang is shrunk, a run counts as one after this time and so many start-ups.
const HANG_TIME: Duration = Duration::from_millis(100);
const HANG_START_UPS: u32 = 3;
/// Only the runs that hang are slow, so cases are tried so many at a time, and then singly.
const HANG_BATCH: usize = 6;
/// Runs on new small cases, when the edits leave a large input.
const FRESH_RUNS: usize = 100;

struct Shrinker<'a> {
    program: &'a mut Program,
    best: Failing,
    tried: HashSet<Vec<Grid>>,
    deadline: Instant,
}

/// The smallest input found on which the program fails in the same way.
pub fn shrink(program: &mut Program, found: Failing, seed: u64) -> Result<Failing, Failure> {
    if found.cases == [Grid::simplest()] {
        return Ok(found);
    }
    let (time, limit) = (TIME.max(program.start_up * START_UPS), program.time_limit);
    if matches!(found.fault, Fault::Timeout) {
        program.time_limit = limit.min(Some(HANG_TIME + program.start_up * HANG_START_UPS));
        let hasty = shrink_for(program, found.clone(), seed, time * 3 / 4)?;
        program.time_limit = limit;
        if let Some(failing) = program.run(&hasty.cases)? {
            return Ok(failing);
        }
    }
    shrink_for(program, found, seed, time)
}

fn shrink_for(program: &mut Program, found: Failing, seed: u64, time: Duration) -> Result<Failing, Failure> {
    let (judge, deadline) = (program.judge, Instant::now() + time);
    let mut shrinker = Shrinker { program, best: found, tried: HashSet::new(), deadline };
    shrinker.descend()?;
    // A board may need all of its cells, while another and smaller one shows the same fault.
    let (mut smallest, mut fresh) = (shrinker.best.clone(), Cases::new(judge, !seed, SMALL_CELLS));
    for _ in 0..FRESH_RUNS {
        if smallest.cells() <= SMALL_CELLS || Instant::now() > deadline {
            break;
        }
        if shrinker.adopt(fresh.batch(judge.batch()))? {
            shrinker.descend()?;
            smallest = std::cmp::min_by_key(smallest, shrinker.best.clone(), Failing::cells);
        }
    }
    Ok(smallest)
}

impl Shrinker<'_> {
    fn descend(&mut self) -> Result<(), Failure> {
        while self.drop_cases()? || self.edit_boards()? {}
        Ok(())
    }

    fn run(&mut self, cases: &[Grid]) -> Result<Option<Failing>, Failure> {
        if Instant::now() > self.deadline || !self.tried.insert(cases.to_vec()) {
            return Ok(None);
        }
        self.program.run(cases)
    }

    /// Takes the input as the best if the program fails on it in the same way.
    fn adopt(&mut self, cases: Vec<Grid>) -> Result<bool, Failure> {
        let failing =
            self.run(&cases)?.filter(|it| discriminant(&it.fault) == discriminant(&self.best.fault));
        Ok(failing.map(|failing| self.best = failing).is_some())
    }

    fn adopt_any(&mut self, inputs: Vec<Vec<Grid>>) -> Result<bool, Failure> {
        for cases in inputs {
            if self.adopt(cases)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries the failing case with few of those before it, and then leaves out ever shorter stretches.
    fn drop_cases(&mut self) -> Result<bool, Failure> {
        if self.best.cases.len() > 1 && !matches!(self.best.fault, Fault::Wrong(..)) {
            // The output does not show which case is to blame, so the smallest are tried first.
            let mut cases = self.best.cases.clone();
            cases.sort_by_key(|grid| grid.letters.len());
            if self.sift_all(&cases)? {
                return Ok(true);
            }
        }
        let (cases, end) = (&self.best.cases, self.best.place() + 1);
        let mut inputs = Vec::new();
        if matches!(self.best.fault, Fault::Wrong(..)) {
            inputs.extend([1, 2, end].map(|count| cases[end.saturating_sub(count)..end].to_vec()));
        }
        let mut length = cases.len();
        while length > 1 {
            length = length.div_ceil(2);
            let without =
                |start: usize| [&cases[..start], &cases[cases.len().min(start + length)..]].concat();
            inputs.extend((0..cases.len()).step_by(length).rev().map(without));
        }
        inputs.retain(|input| input.len() < cases.len());
        self.adopt_any(inputs)
    }

    fn edit_boards(&mut self) -> Result<bool, Failure> {
        let (cases, judge) = (&self.best.cases, self.program.judge);
        let mut inputs = vec![vec![Grid::simplest(); cases.len()]];
        // Cases that disturb each other often do so only while they are alike.
        for edit in Edit::all(&cases[cases.len() - 1]) {
            inputs.extend(cases.iter().map(|grid| edit.apply(grid)).collect::<Option<_>>());
        }
        for (place, grid) in cases.iter().enumerate().filter(|_| cases.len() > 1) {
            let edited = Edit::all(grid).into_iter().filter_map(|edit| edit.apply(grid));
            let others = edited.chain([Grid::simplest()]);
            inputs.extend(others.map(|other| [&cases[..place], &[other], &cases[place + 1..]].concat()));
        }
        let size_now = size(cases);
        inputs.retain(|input| {
            size(input) < size_now && input.iter().all(|grid| judge.allows(grid.width, grid.height()))
        });
        inputs.sort_by_cached_key(|input| size(input));
        inputs.dedup();
        if cases.len() > 1 { self.adopt_any(inputs) } else { self.sift_all(&inputs.concat()) }
    }

    fn sift_all(&mut self, cases: &[Grid]) -> Result<bool, Failure> {
        let is_hang = matches!(self.best.fault, Fault::Timeout);
        for batch in cases.chunks(if is_hang { HANG_BATCH } else { self.program.judge.batch() }) {
            if self.sift(batch)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adopts the first of the cases that fails alone. One run rules out many, which spares start-ups.
    fn sift(&mut self, cases: &[Grid]) -> Result<bool, Failure> {
        if cases.len() <= 1 {
            return Ok(!cases.is_empty() && self.adopt(cases.to_vec())?);
        }
        let (first, rest) = match self.run(cases)?.map(|failing| failing.fault) {
            None => return Ok(false),
            Some(Fault::Wrong(place, _)) => cases[place..].split_at(1),
            Some(Fault::Timeout) => return self.adopt_any(cases.chunks(1).map(Vec::from).collect()),
            Some(_) => cases.split_at(cases.len() / 2),
        };
        Ok(self.sift(first)? || self.sift(rest)?)
    }
}

/// Cells, then walls. Every edit that is kept lowers it, so shrinking ends.
fn size(cases: &[Grid]) -> (usize, usize) {
    let letters = || cases.iter().flat_map(|grid| &grid.letters);
    (letters().count(), letters().filter(|&&letter| letter == WALL).count())
}

#[derive(Clone, Copy)]
enum Edit {
    Rows(Cut),
    Columns(Cut),
    Wall(usize),
    AllWalls,
}

/// Takes lines out. A piece on them moves to the line before, or else to the one after.
#[derive(Clone, Copy)]
struct Cut {
    first: usize,
    count: usize,
    pieces_go_back: bool,
}

impl Edit {
    fn all(grid: &Grid) -> Vec<Self> {
        let cuts = |lines: usize| {
            let places = move |count: usize| (0..=lines - count).map(move |first| (first, count));
            let stretches = [1, 2, 4, 8].into_iter().filter(move |&count| count < lines).flat_map(places);
            stretches
                .flat_map(|(first, count)| [false, true].map(|it| Cut { first, count, pieces_go_back: it }))
        };
        let walls = (0..grid.letters.len()).filter(|&index| grid.letters[index] == WALL).map(Self::Wall);
        let cuts = cuts(grid.height()).map(Self::Rows).chain(cuts(grid.width).map(Self::Columns));
        cuts.chain(walls).chain([Self::AllWalls]).collect()
    }

    fn apply(self, grid: &Grid) -> Option<Grid> {
        let opened = |is_chosen: &dyn Fn(usize) -> bool| {
            let letter = |(index, &letter)| if letter == WALL && is_chosen(index) { FLOOR } else { letter };
            Some(Grid { width: grid.width, letters: grid.letters.iter().enumerate().map(letter).collect() })
        };
        match self {
            Self::Rows(cut) => cut.apply(grid),
            Self::Columns(cut) => Some(cut.apply(&grid.transposed())?.transposed()),
            Self::Wall(wall) => opened(&|index| index == wall),
            Self::AllWalls => opened(&|_| true),
        }
    }
}

impl Cut {
    fn apply(self, grid: &Grid) -> Option<Grid> {
        let Self { first, count, pieces_go_back } = self;
        let height = grid.height().checked_sub(count).filter(|&height| height >= first.max(1))?;
        let mut smaller = grid.clone();
        smaller.letters.drain(first * grid.width..(first + count) * grid.width);
        for piece in PIECES {
            let Cell { row, column } = grid.find(piece);
            if (first..first + count).contains(&row) {
                let row = first.saturating_sub(pieces_go_back.into()).min(height - 1);
                smaller = smaller.with(piece, Cell::new(row, column))?;
            }
        }
        Some(smaller)
    }
}
