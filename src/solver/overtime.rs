//! The time that a certificate may take: what the solve left of its limit, and a little more so that a bound which was
//! proved as the limit came can still be written down. After a cancellation only that little is left.

use std::time::Duration;

use web_time::Instant;

use super::{Control, Limit, Observer, Outcome, Progress};

/// The least time for making proofs, for checking the best, and for checking each of at most three others.
const TO_PROVE: Duration = Duration::from_millis(250);
const TO_CHECK: Duration = Duration::from_millis(250);
const TO_CHECK_ANOTHER: Duration = Duration::from_millis(80);
const REPORT_INTERVAL: Duration = Duration::from_millis(10);

pub(super) struct Overtime<'o> {
    observer: &'o mut dyn Observer,
    /// When the solve began.
    started: Instant,
    deadline: Option<Instant>,
    next_report: Instant,
    is_cancelled: bool,
}

/// It passes the solve's own reports on, and so learns of a cancellation.
impl Observer for Overtime<'_> {
    fn progress(&mut self, progress: &Progress<'_>) -> Control {
        let control = self.observer.progress(progress);
        if control == Control::Cancel && !std::mem::replace(&mut self.is_cancelled, true) {
            self.deadline = Some(Instant::now());
        }
        control
    }
}

impl<'o> Overtime<'o> {
    pub(super) fn new(observer: &'o mut dyn Observer, time_limit: Option<Duration>) -> Self {
        let started = Instant::now();
        let deadline = time_limit.and_then(|limit| started.checked_add(limit));
        Self { observer, started, deadline, next_report: started + REPORT_INTERVAL, is_cancelled: false }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    pub(super) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn extend(&mut self, least: Duration) {
        self.deadline = self.deadline.map(|deadline| deadline.max(Instant::now() + least));
    }

    pub(super) fn extend_for_proofs(&mut self) {
        self.extend(TO_PROVE);
    }

    pub(super) fn extend_for_check(&mut self, is_best: bool) {
        self.extend(if is_best { TO_CHECK } else { TO_CHECK_ANOTHER });
    }

    /// The limit that has come, if any. Now and then it tells the observer what the solve had come to.
    pub(super) fn limit(&mut self, outcome: &Outcome) -> Option<Limit> {
        let now = Instant::now();
        if now >= self.next_report && !self.is_cancelled {
            self.next_report = now + REPORT_INTERVAL;
            self.progress(&Progress {
                best: outcome.solution.as_ref(),
                lower_bound: outcome.lower_bound.unwrap_or(0),
                improved: false,
                elapsed: now - self.started,
                memory: 0,
                nodes: outcome.nodes,
            });
        }
        let limit = if self.is_cancelled { Limit::Cancelled } else { Limit::Time };
        self.deadline.is_some_and(|deadline| now > deadline).then_some(limit)
    }
}
