//! A solve in one call, and its report.

use minpush::report::{self, Blame};

use crate::boundary::{Code, Error, Text, count, free, give, needed};
use crate::level::Level;
use crate::options::{Asked, Options};

/// What is known of a level.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The solution is proved best.
    Optimal = 0,
    /// There is a solution, not proved best.
    Solved = 1,
    /// It is proved that there is no solution.
    Unsolvable = 2,
    /// A limit came before any solution or proof.
    Unknown = 3,
}

/// What stopped a search.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    None = 0,
    Time = 1,
    Work = 2,
    Memory = 3,
    Cancelled = 4,
}

/// The result of a solve. A count that is not known is -1.
#[repr(C)]
pub struct Report {
    pub status: Status,
    pub limit: Limit,
    pub pushes: i64,
    /// Pushes included.
    pub moves: i64,
    /// Proved, on the first measure of `minimize`.
    pub lower_bound: i64,
    pub seconds: f64,
    /// LURD letters, with capitals for pushes.
    pub solution: Text,
    /// Words for people: the limit that was reached, or the boxes to blame.
    pub message: Text,
    /// The text for `minpush check`.
    pub certificate: Text,
    /// The whole record, as a line of `minpush solve --output jsonl`.
    pub json: Text,
}

impl Report {
    pub(crate) fn of(report: &report::Report) -> Result<Self, Error> {
        if let Some(fault) = &report.fault {
            return Err(Error(Code::InternalFault, fault.clone()));
        }
        Ok(Self {
            status: match report.status {
                report::Status::Optimal => Status::Optimal,
                report::Status::Solved => Status::Solved,
                report::Status::Unsolvable => Status::Unsolvable,
                report::Status::Unknown => Status::Unknown,
                report::Status::Invalid => unreachable!("only a valid level is handed out"),
            },
            limit: match report.limit {
                None => Limit::None,
                Some(report::Limit::Time) => Limit::Time,
                Some(report::Limit::Work) => Limit::Work,
                Some(report::Limit::Memory) => Limit::Memory,
                Some(report::Limit::Cancelled) => Limit::Cancelled,
            },
            pushes: count(report.pushes),
            moves: count(report.moves),
            lower_bound: count(report.lower_bound),
            seconds: report.seconds,
            solution: Text::new(report.solution.as_deref()),
            message: Text::new(report.message.as_deref()),
            certificate: Text::new(report.certificate.as_deref()),
            json: Text::json(report),
        })
    }
}

/// Solves a level, and returns when that is proved or a limit is reached. A wrong `solution` option is bad input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_solve(
    level: *const Level,
    options: *const Options,
    out: *mut *mut Report,
) -> Code {
    // SAFETY: the crate's contract.
    unsafe {
        give(out, || {
            let level = needed(level, "level")?;
            let (options, start, token) = Asked::read(options, level.board())?.for_solve()?;
            let blame = &mut Blame::new(&options);
            Report::of(&report::solve(&level.0, &start, &options, blame, token.observer()))
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn minpush_report_free(report: *mut Report) {
    // SAFETY: the crate's contract.
    unsafe { free(report) }
}
