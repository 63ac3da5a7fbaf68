//! The answers that take a search. Each ends once its page has stopped listening.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::question::{Question, cells_json};
use super::{Limits, Refusal};
use crate::format::Entry;
use crate::report::{self, Advice, Blame, Start, Verdict};
use crate::{Control, Hint, NoHint, Options, Position, Progress, Solution, culprits};

const LONGEST_SEARCH: Duration = Duration::from_secs(3600);
/// After this long, a hint settles for a solution that is not proved best.
const HINT_PROOF_TIME: Duration = Duration::from_millis(50);
const BLAME_TIME: Duration = Duration::from_secs(5);
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// Whoever waits for an answer.
pub trait Listener {
    /// Whether the answer is no longer wanted.
    fn is_gone(&self) -> bool;
    /// Takes a report, unless there is no room for one now. Returns whether it did.
    fn take(&mut self, report: &dyn Fn() -> Value) -> bool;
}

/// One who waits to the end, and wants no reports.
impl Listener for () {
    fn is_gone(&self) -> bool {
        false
    }

    fn take(&mut self, _: &dyn Fn() -> Value) -> bool {
        false
    }
}

fn stop_if(condition: bool) -> Control {
    if condition { Control::Cancel } else { Control::Continue }
}

/// What was asked for, within the page's time and the memory and threads that the back end has set aside.
fn within(asked: Options, room: Options) -> Options {
    let time_limit = Some(asked.time_limit.map_or(LONGEST_SEARCH, |limit| limit.min(LONGEST_SEARCH)));
    Options { time_limit, memory_limit: room.memory_limit, pool: room.pool, ..asked }
}

fn to_json(record: impl Serialize) -> Result<Value, Refusal> {
    serde_json::to_value(record).map_err(|error| error.to_string())
}

pub(super) fn hint(question: Question, room: Options, listener: &mut dyn Listener) -> Result<Value, Refusal> {
    let options = within(question.settings.for_hint()?, room);
    let hint = Position::new(question.level).hint_with(&options, |progress: &Progress<'_>| {
        stop_if(listener.is_gone() || (progress.best.is_some() && progress.elapsed >= HINT_PROOF_TIME))
    });
    let fits = |hint: &Hint| hint.solution.moves() <= question.limits.moves();
    to_json(Advice::from(hint.and_then(|hint| Some(hint).filter(fits).ok_or(NoHint::Unknown))))
}

/// The boxes that have no solution by themselves, if the position is proved dead.
pub(super) fn blame(
    question: Question,
    options: Options,
    listener: &mut dyn Listener,
) -> Result<Value, Refusal> {
    let (level, options) = (&question.level, Options { time_limit: Some(BLAME_TIME), ..options });
    let found = culprits(level, &options, |_: &Progress<'_>| stop_if(listener.is_gone()));
    // Boxes that may have no part in it are not shown as guilty.
    let boxes = found.filter(|found| found.limit.is_none()).map_or(Vec::new(), |found| found.boxes);
    Ok(json!({ "cells": cells_json(boxes, level.width()) }))
}

pub(super) fn solve(
    question: Question,
    room: Options,
    listener: &mut dyn Listener,
) -> Result<Value, Refusal> {
    let Question { level, settings, fields, limits } = question;
    let options = within(settings.for_solve()?, room);
    let start = Start::given(fields.moves.map(|moves| Verdict::of_text(&level, &moves, limits.moves())))?;
    let (entry, blame) = (Entry::new(level), &mut Blame::new(&options));
    let mut report = report::solve(&entry, &start, &options, blame, reporter(listener, limits));
    report.solution.take_if(|solution| solution.len() as u64 > limits.moves());
    to_json(report)
}

/// Sends each better solution, so that the listener has the best one whenever it leaves. It is sent once, and
/// later reports have null in its place.
pub fn reporter(listener: &mut dyn Listener, limits: Limits) -> impl FnMut(&Progress<'_>) -> Control {
    let (mut due, mut sent_length, mut lower_bound) = (Duration::ZERO, None, 0);
    move |progress| {
        let length = progress.best.map(|best| (best.pushes(), best.moves()));
        let news = progress.best.filter(|best| length != sent_length && best.moves() <= limits.moves());
        // The search for the boxes to blame starts its count again.
        lower_bound = progress.lower_bound.max(lower_bound);
        let report = || {
            json!({
                "pushes": news.map(Solution::pushes),
                "moves": news.map(Solution::moves),
                "solution": news.map(Solution::as_str),
                "lower_bound": lower_bound,
                "seconds": progress.elapsed.as_secs_f64(),
                "nodes": progress.nodes,
                "memory": progress.memory,
            })
        };
        if (progress.improved || progress.elapsed >= due) && listener.take(&report) {
            (due, sent_length) = (progress.elapsed + REPORT_INTERVAL, length);
        }
        stop_if(listener.is_gone())
    }
}
