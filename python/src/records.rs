//! The library's records as Python's values.

use minpush::report::{self, Advice};
use pyo3::prelude::*;

/// The fields of a `Result` that are not the level's own.
#[derive(IntoPyObject)]
pub struct Report {
    status: &'static str,
    pushes: Option<u64>,
    moves: Option<u64>,
    solution: Option<String>,
    lower_bound: Option<u64>,
    seconds: f64,
    message: Option<String>,
    nodes: u64,
    given_pushes: Option<u64>,
    given_moves: Option<u64>,
    certificate: Option<String>,
    limit: Option<&'static str>,
    fault: Option<String>,
}

/// The fields of a `Verdict`.
#[derive(IntoPyObject)]
pub struct Verification {
    valid: bool,
    pushes: Option<u64>,
    moves: Option<u64>,
    solution: Option<String>,
    step: Option<u64>,
    message: Option<String>,
    box_lines: Option<u64>,
    box_changes: Option<u64>,
    pushing_sessions: Option<u64>,
    player_lines: Option<u64>,
}

/// The status, the moves to the next push, the box pushed, and the whole solution.
pub type Hint = (&'static str, Option<String>, Option<(usize, usize)>, Option<String>);

impl From<report::Report> for Report {
    fn from(report: report::Report) -> Self {
        Self {
            status: report.status.as_str(),
            pushes: report.pushes,
            moves: report.moves,
            solution: report.solution,
            lower_bound: report.lower_bound,
            seconds: report.seconds,
            message: report.message,
            nodes: report.nodes,
            given_pushes: report.given_pushes,
            given_moves: report.given_moves,
            certificate: report.certificate,
            limit: report.limit.map(report::Limit::as_str),
            fault: report.fault,
        }
    }
}

impl From<report::Verification> for Verification {
    fn from(found: report::Verification) -> Self {
        Self {
            valid: found.status == report::Validity::Valid,
            pushes: found.pushes,
            moves: found.moves,
            solution: found.solution,
            step: found.step,
            message: found.message,
            box_lines: found.box_lines,
            box_changes: found.box_changes,
            pushing_sessions: found.pushing_sessions,
            player_lines: found.player_lines,
        }
    }
}

pub fn hint(advice: Advice) -> Hint {
    let status = advice.solve_status().as_str();
    match advice {
        Advice::Hint { cell, moves, solution, .. } => {
            (status, Some(moves), Some(cell.into()), Some(solution))
        }
        Advice::Solved => (status, Some(String::new()), None, Some(String::new())),
        Advice::Dead | Advice::Unknown => (status, None, None, None),
    }
}
