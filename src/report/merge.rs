//! Two reports on one level: which to keep, and how a new search's is made no worse than the last.

use std::borrow::Borrow;
use std::cmp::Reverse;

use super::record::Report;
use super::status::{Limit, Status};
use crate::level::Level;
use crate::search::Objective;

/// How far the work on a level got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The run ended first.
    Cancelled,
    /// It had its time, and more might help.
    Unsettled,
    /// More time would change nothing.
    Settled,
}

/// Of two reports on one level and objective, the one that knows more, or the later if they know as much.
///
/// It is associative, and commutative in all that it compares, so the lines of a journal can be folded in any
/// order. Nothing is lost if each report was made [no worse than](Report::no_worse_than) the one before.
pub fn merge<T: Borrow<Report>>(earlier: T, later: T) -> T {
    if earlier.borrow().knowledge() > later.borrow().knowledge() { earlier } else { later }
}

impl Report {
    /// How far the work on the level got.
    pub fn stage(&self) -> Stage {
        match (self.status, self.limit) {
            (Status::Optimal | Status::Unsolvable | Status::Invalid, _) => Stage::Settled,
            (_, Some(Limit::Cancelled)) => Stage::Cancelled,
            (Status::Solved, None) if matches!(self.minimize, None | Some(Objective::None)) => Stage::Settled,
            _ => Stage::Unsettled,
        }
    }

    /// Sorts reports by how much they know. Without a checksum nothing says which board a claim is about.
    pub(super) fn knowledge(&self) -> impl Ord + use<> {
        let is_proved = matches!(self.status, Status::Optimal | Status::Unsolvable);
        let answer = (self.checksum.is_some(), is_proved, self.rank().map(Reverse), self.lower_bound);
        let extras = (self.certificate.is_some(), self.fault.is_none(), self.message.is_some());
        (answer, self.solution.is_some(), self.stage(), extras)
    }

    /// Lower for a better solution.
    pub(super) fn rank(&self) -> Option<(u64, u64)> {
        self.counts().map(|(pushes, moves)| self.objective().rank(pushes, moves))
    }

    /// This report, with an earlier one's solution and bound where those are better.
    ///
    /// The earlier solution is replayed. The earlier bound is taken as proved, unless a solution refutes it.
    #[must_use]
    pub fn no_worse_than(mut self, earlier: &Self, level: &Level) -> Self {
        let solution = earlier.replay(level);
        let proved = solution.as_ref().filter(|_| earlier.status == Status::Optimal);
        let proved = proved.map(|best| self.objective().rank(best.pushes(), best.moves()));
        if let Some(solution) = solution {
            self.offer((solution.pushes(), solution.moves()), Some(solution.as_str()));
        }
        self.certificate = self.certificate.or_else(|| earlier.certificate.clone());
        let is_refuted = self.first_measure().is_some_and(|found| Some(found) < earlier.lower_bound);
        if earlier.checksum.is_none()
            || is_refuted
            || !matches!(self.status, Status::Solved | Status::Unknown)
        {
            return self;
        }
        self.lower_bound = self.lower_bound.max(earlier.lower_bound);
        let meets_bound = !self.objective().has_second_measure() && self.first_measure() == self.lower_bound;
        if self.status == Status::Solved && (meets_bound || proved.is_some() && proved == self.rank()) {
            (self.status, self.limit, self.message) = (Status::Optimal, None, self.fault.clone());
        } else if self.status == Status::Unknown && earlier.status == Status::Unsolvable {
            (self.status, self.lower_bound) = (Status::Unsolvable, None);
            (self.limit, self.message) = (None, self.fault.clone());
        }
        self
    }

    /// Takes a solution if it is better, and says whether it did. One too long to hold comes without its text.
    pub(super) fn offer(&mut self, (pushes, moves): (u64, u64), text: Option<&str>) -> bool {
        let offered = (self.objective().rank(pushes, moves), text.is_none());
        let is_better = self.rank().is_none_or(|own| offered < (own, self.solution.is_none()));
        if is_better {
            (self.pushes, self.moves, self.solution) = (Some(pushes), Some(moves), text.map(str::to_owned));
            if self.status != Status::Optimal {
                self.status = Status::Solved;
            }
        }
        is_better
    }
}
