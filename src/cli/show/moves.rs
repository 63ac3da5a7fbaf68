//! Where the moves to show come from: the file, or a search.

use minpush::format::Entry;
use minpush::report::{Blame, Verdict};
use minpush::{
    Cell, Control, Culprits, Level, Observer, Options, Outcome, Progress, Solution, Status, solve,
};

use crate::exit::Exit;
use crate::moves::MAX_PLAYED;
use crate::progress::Live;
use crate::stop;
use crate::terminal::{self, Label};

/// Of the solutions stored with a level, the one with the fewest pushes.
pub fn best_stored(level: &Level, entry: &Entry) -> Option<Solution> {
    let valid = entry
        .solutions
        .iter()
        .filter_map(|stored| Verdict::of_stored(level, stored, MAX_PLAYED).into_solution());
    let valid = valid.filter(|solution| solution.moves() <= MAX_PLAYED);
    valid.min_by_key(|solution| (solution.pushes(), solution.moves()))
}

/// Says why none of the stored moves are shown.
pub fn warn_of_unshown(level: &Level, entry: &Entry, file: &str) {
    for stored in &entry.solutions {
        let cause = match Verdict::of_stored(level, stored, 0) {
            Verdict::Valid(_) | Verdict::Counted(..) => format!("show takes up to {MAX_PLAYED} moves"),
            other => other.message().unwrap_or_default(),
        };
        terminal::warn_of(file, entry, stored.line, &format!("moves left aside: {cause}"));
    }
}

/// What a search for moves to show ends with.
pub struct Found {
    pub outcome: Outcome,
    culprits: Option<Culprits>,
}

/// Solves with a line of progress, and raises the exit status if there is no answer.
pub fn solve_in_view(level: &Level, entry: &Entry, options: &Options, exit: &mut Exit) -> Found {
    let live = Live::start(options.minimize, || Some(1));
    let found = Found::by_search(level, options, |progress: &Progress<'_>| {
        live.iter().for_each(|live| live.running((0, entry.number), &Label(entry), progress));
        Control::Continue
    });
    exit.raise(if found.outcome.status == Status::Unknown { Exit::Unanswered } else { Exit::Success });
    found
}

impl Found {
    pub fn by_search(level: &Level, options: &Options, observer: impl Observer) -> Self {
        let outcome = solve(level, options, observer);
        let blame = || Blame::new(options).find(level, outcome.elapsed, stop::observer);
        Self { culprits: (outcome.status == Status::Unsolvable).then(blame).flatten(), outcome }
    }

    pub fn culprits(&self) -> &[Cell] {
        self.culprits.as_ref().map_or(&[], |culprits| &culprits.boxes)
    }

    /// [`showable`], with the culprits in words.
    pub fn explained(&self) -> Result<&Solution, String> {
        let explain = |cause| self.culprits.iter().fold(cause, |cause, it| format!("{cause}: {it}"));
        showable(&self.outcome).map_err(explain)
    }
}

/// The outcome's solution, or why there is none to show.
pub fn showable(outcome: &Outcome) -> Result<&Solution, String> {
    match (&outcome.solution, outcome.limit) {
        (Some(solution), _) if solution.moves() <= MAX_PLAYED => Ok(solution),
        (Some(_), _) => Err("the solution is too long to show".to_owned()),
        (None, Some(limit)) => Err(format!("{}: {limit}", outcome.status)),
        (None, None) => Err(outcome.status.to_string()),
    }
}
