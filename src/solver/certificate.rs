//! Certificates: their frame round a proof, and the check that each passes before it is handed out.

use std::cell::RefCell;
use std::fmt::Write;

use super::overtime::Overtime;
use super::{Limit, Outcome, Status};
use crate::check;
use crate::format::rows;
use crate::level::Level;
use crate::prove::Written;
use crate::search::Booking;

/// About what the checker holds for each byte of the text, and for each cell in one of its tables.
const BYTES_PER_BYTE: usize = 8;
const BYTES_PER_CELL: usize = 32;
/// The tables that it always has, with the board.
const TABLES: usize = 3;

/// A proof about the least pushes of a level, in the format of `docs/certificates.md`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// What to save, or to give to [`check`](crate::check::check).
    pub text: String,
    /// What it proves, which may be less than the solve did. `None` if it proves that there is no solution.
    pub lower_bound: Option<u64>,
}

/// Why a certificate that was asked for is missing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoCertificate {
    /// Certificates speak only of pushes.
    #[error("no certificate: they speak of pushes, and the objective puts moves first")]
    MovesFirst,
    /// The board is past [`check::MAX_CELLS`].
    #[error("no certificate: the board is past their limit of {} cells", check::MAX_CELLS)]
    TooLarge,
    /// A limit came before even the weakest one was checked.
    #[error("no certificate: {0}")]
    Stopped(Limit),
    /// The checker rejects it, which is a fault in minpush.
    #[error("no certificate: internal fault: {0}")]
    Rejected(check::Rejection),
}

/// The rings of walls that a certificate's board has round the level's own.
pub(super) fn margin(level: &Level) -> usize {
    usize::from(rows(level).count() > level.height())
}

pub(super) fn is_too_large(level: &Level) -> bool {
    (level.width() + 2) * (level.height() + 2) > check::MAX_CELLS
}

/// The first of `proofs` that can be checked within the limits, with the board and the best solution.
pub(super) fn assemble(
    level: &Level,
    outcome: &Outcome,
    proofs: Vec<Written>,
    booking: &Booking,
    overtime: &mut Overtime,
) -> Result<Certificate, NoCertificate> {
    let rows: Vec<String> = rows(level).collect();
    let mut head = format!("board {}\n{}\n", rows.len(), rows.join("\n"));
    if let Some(solution) = outcome.solution.as_ref().filter(|it| it.as_str().len() < check::MAX_BYTES / 2) {
        writeln!(head, "{}", format!("solution {solution}").trim_end()).expect("a string takes any text");
    }
    let mut lack = NoCertificate::TooLarge;
    for (place, (lines, bound)) in proofs.into_iter().enumerate() {
        // Threads can leave a witness that the solve ended too soon to hear of.
        let lower_bound = if outcome.status == Status::Unsolvable {
            bound
        } else {
            bound.min(outcome.lower_bound).or(outcome.lower_bound)
        };
        let claim = lower_bound.map_or_else(|| "unsolvable".to_owned(), |bound| format!("bound {bound}"));
        // The lowest version that can say it, so that older checkers read most certificates.
        let version = if lines.contains("frozen") { 2 } else { 1 };
        let text = format!("minpush certificate {version}\n{head}{lines}{claim}\n");
        drop(lines);
        if !booking.fits(memory_to_check(level, &text)) {
            lack = NoCertificate::Stopped(Limit::Memory);
            continue;
        }
        overtime.extend_for_check(place == 0);
        let shared = RefCell::new(&mut *overtime);
        let verdict = check::check_until(&text, &|| shared.borrow_mut().limit(outcome).is_some());
        match verdict {
            Ok(_) => return Ok(Certificate { text, lower_bound }),
            Err(rejection) if rejection.rule == "limit" => {
                lack = overtime.limit(outcome).map_or(NoCertificate::TooLarge, NoCertificate::Stopped);
            }
            Err(rejection) => return Err(NoCertificate::Rejected(rejection)),
        }
    }
    Err(lack)
}

fn memory_to_check(level: &Level, text: &str) -> usize {
    let cells = (level.width() + 2) * (level.height() + 2);
    let rooms =
        text.matches("frozen").count().min(1 + check::MAX_KEPT_SQUARES / (cells * level.goals().len()));
    let tables = TABLES + (usize::from(text.contains("matching")) + rooms) * level.goals().len();
    let regions = text.lines().count().saturating_sub(level.height());
    (BYTES_PER_BYTE * text.len()).saturating_add(cells.saturating_mul(BYTES_PER_CELL * tables + regions / 8))
}

impl Certificate {
    /// Words for a result whose bound is `claimed`, if the certificate proves less.
    pub fn shortfall(&self, claimed: Option<u64>) -> Option<String> {
        let bound = self.lower_bound.filter(|&bound| claimed.is_none_or(|claimed| bound < claimed))?;
        Some(format!("the certificate proves a bound of only {bound}"))
    }
}
