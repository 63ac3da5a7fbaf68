//! Results and defaults as every front end has them. The command, the page and the packages only translate these.
//!
//! A [`Report`] is a line of `minpush solve --output jsonl`, a [`Verification`] one of `minpush verify`, and an
//! [`Advice`] a hint. [`Settings`] turns what a user asked for into [`Options`], and [`merge`] says which of two
//! reports on one level to keep.
//!
//! ```
//! use minpush::format::Entry;
//! use minpush::report::{self, Blame, Settings, Start, Status};
//!
//! let entry = Entry::new("#@ $ .#".parse()?);
//! let options = Settings::default().for_solve()?;
//! let report = report::solve(&entry, &Start::default(), &options, &mut Blame::new(&options), ());
//! assert_eq!((report.status, report.solution.as_deref()), (Status::Optimal, Some("rRR")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod blame;
mod inspection;
mod merge;
mod record;
mod settings;
mod start;
mod status;
#[cfg(test)]
mod tests;
mod verdict;

pub use advice::Advice;
pub use blame::Blame;
pub use inspection::Inspection;
pub use merge::{Stage, merge};
pub use record::{Checksum, Lane, Report};
pub use settings::{Measures, Settings};
pub use start::{MAX_PLAYED, Start, advance};
pub use status::{Limit, Status};
pub use verdict::{Validity, Verdict, Verification};

use crate::batch::{Job, run_job};
use crate::format::Entry;
use crate::level::{Level, Solution};
use crate::solver::{Observer, Options, Progress};

/// Solves one entry on this thread. An invalid level and a panic both end in a report.
///
/// Use one `blame` for all the levels of a collection. The report's `certificate` is the certificate's text.
pub fn solve(
    entry: &Entry,
    start: &Start,
    options: &Options,
    blame: &mut Blame,
    mut observer: impl Observer,
) -> Report {
    solve_observed(entry, start, options, blame, &mut observer)
}

fn solve_observed(
    entry: &Entry,
    start: &Start,
    options: &Options,
    blame: &mut Blame,
    observer: &mut dyn Observer,
) -> Report {
    let mut observe = |progress: &Progress<'_>| observer.progress(progress);
    let result = run_job(&(entry, start), options, &mut observe);
    let mut report = Report::new(entry, options.minimize, start, result);
    // The search for culprits has no solution or bound of this level to tell of.
    blame.explain(&mut report, entry, observe);
    report
}

impl Job for (&Entry, &Start) {
    fn level(&self) -> Option<&Level> {
        self.0.level.as_ref().ok()
    }

    fn known(&self) -> &[Solution] {
        self.1.solutions()
    }
}
