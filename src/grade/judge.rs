//! The cost to go from the positions of one attempt: from the table if there is one, and else by search.

use super::trace::Trace;
use crate::cost_to_go::CostToGo;
use crate::inquiry::{Cost, Inquiry, Question, cost};
use crate::search::Objective;
use crate::solver::{Progress, Status};

/// A search may take one part in this many of what is left, so that a hard one leaves time for the others.
pub(super) const PARTS: u32 = 2;

/// What is known of the cost from a position.
#[derive(Clone, Copy, Debug)]
pub(super) enum ToGo {
    Dead,
    Exactly(Cost),
    /// A bound on the first measure, and the cost of the best solution found.
    Between(u64, Option<Cost>),
}

impl ToGo {
    pub(super) fn is_dead(self) -> Option<bool> {
        match self {
            Self::Dead => Some(true),
            Self::Between(_, None) => None,
            Self::Exactly(_) | Self::Between(..) => Some(false),
        }
    }

    /// Whether the optimum is out of reach after `spent`.
    fn misses(self, spent: Cost, optimum: Cost) -> Option<bool> {
        match self {
            Self::Dead => Some(true),
            Self::Exactly(rest) => Some(sum(spent, rest) > optimum),
            Self::Between(lower, _) if spent.0 + lower > optimum.0 => Some(true),
            // Nothing beats the optimum, so a solution that meets it needs no proof.
            Self::Between(_, best) => (sum(spent, best?) == optimum).then_some(false),
        }
    }
}

fn sum(one: Cost, other: Cost) -> Cost {
    (one.0 + other.0, one.1 + other.1)
}

pub(super) struct Judge<'a, 'b> {
    pub(super) trace: Trace,
    pub(super) objective: Objective,
    pub(super) table: Option<&'a CostToGo>,
    pub(super) inquiry: Inquiry<'b>,
}

impl Judge<'_, '_> {
    pub(super) fn cost_to_go(&mut self, step: usize) -> ToGo {
        self.ask(step, Question::new(self.objective, PARTS))
    }

    pub(super) fn is_dead(&mut self, step: usize) -> Option<bool> {
        self.ask(step, Question::new(Objective::None, PARTS)).is_dead()
    }

    /// The cost spent up to a step, and the least that is left after it.
    pub(super) fn total(&mut self, step: usize) -> Option<Cost> {
        if let ToGo::Exactly(rest) = self.cost_to_go(step) { Some(sum(self.spent(step), rest)) } else { None }
    }

    pub(super) fn is_wasted(&mut self, step: usize, optimum: Cost) -> Option<bool> {
        let (spent, objective) = (self.spent(step), self.objective);
        if spent.0 > optimum.0 {
            return Some(true);
        }
        let is_answered = |progress: &Progress<'_>| {
            let best = progress.best.map(|best| cost(objective, best.pushes(), best.moves()));
            ToGo::Between(progress.lower_bound, best).misses(spent, optimum).is_some()
        };
        let question = Question { is_answered: &is_answered, ..Question::new(objective, PARTS) };
        self.ask(step, question).misses(spent, optimum)
    }

    /// Every step costs a move, even one that does nothing.
    pub(super) fn spent(&mut self, step: usize) -> Cost {
        cost(self.objective, self.trace.at(step).pushes(), step as u64)
    }

    fn ask(&mut self, step: usize, question: Question<'_>) -> ToGo {
        let position = self.trace.at(step);
        if position.is_solved() {
            return ToGo::Exactly((0, 0));
        } else if let Some(table) = self.table {
            return table.costs(position.player(), position.boxes()).map_or(ToGo::Dead, ToGo::Exactly);
        }
        let outcome = self.inquiry.ask(&position.to_level(), question);
        let best =
            outcome.pushes.zip(outcome.moves).map(|(pushes, moves)| cost(self.objective, pushes, moves));
        match (outcome.status, best) {
            (Status::Unsolvable, _) => ToGo::Dead,
            (Status::Optimal, Some(best)) => ToGo::Exactly(best),
            _ => ToGo::Between(outcome.lower_bound.unwrap_or(0), best),
        }
    }
}
