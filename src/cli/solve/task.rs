//! A level on its way from the reader to the printer.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32};

use minpush::batch::{Job, JobResult};
use minpush::format::Entry;
use minpush::{Level, Objective, Outcome, Solution};

use super::answer::{Answer, Start};
use crate::stop;

pub struct Task {
    pub entry: Entry,
    /// Which of the input files it is from.
    pub file: usize,
    pub action: Action,
    /// The notes of its file, if it is the first task from there.
    pub file_notes: Option<Box<[String]>>,
    pub saving: Saving,
}

pub enum Action {
    /// Solve it, perhaps from what is known already.
    Solve(Option<Box<Start>>),
    /// The same, for a level whose earlier line stays in the output until the run's end.
    SolveAgain(Box<Start>),
    /// Write it back as it is: it is not selected, and its file is being rewritten.
    Keep,
    /// Print what an earlier run found.
    Repeat(Box<Answer<'static>>),
}

/// What the journal has of a task.
#[derive(Default)]
pub struct Saving {
    /// Whether the search has gained since it was last saved, and the second of its time at which that was.
    pub has_news: AtomicBool,
    pub saved_at: AtomicU32,
    /// Whether its result is saved.
    pub is_done: AtomicBool,
    /// Where its certificate was written.
    pub certificate: OnceLock<Box<str>>,
}

impl Job for Task {
    fn level(&self) -> Option<&Level> {
        self.entry.level.as_ref().ok().filter(|_| self.is_searched() && !stop::is_requested())
    }

    fn known(&self) -> &[Solution] {
        self.start().map_or(&[], |start| &start.solutions)
    }

    fn extra_bytes(&self) -> usize {
        let repeated = if let Action::Repeat(answer) = &self.action { answer.moves.unwrap_or(0) } else { 0 };
        self.entry.extra_bytes() + 2 * self.board_bytes() + repeated as usize
    }
}

impl Task {
    #[inline]
    pub fn new(entry: Entry, file: usize) -> Self {
        Self { entry, file, action: Action::Keep, file_notes: None, saving: Saving::default() }
    }

    fn is_searched(&self) -> bool {
        matches!(self.action, Action::Solve(_) | Action::SolveAgain(_))
    }

    pub fn start(&self) -> Option<&Start> {
        match &self.action {
            Action::Solve(start) => start.as_deref(),
            Action::SolveAgain(start) => Some(start),
            Action::Keep | Action::Repeat(_) => None,
        }
    }

    /// `None` if there is nothing to say: the level is only kept, or the run stopped before its turn.
    #[inline]
    pub fn answer<'a>(&'a self, result: &'a JobResult, objective: Objective) -> Option<Answer<'a>> {
        if let Action::Repeat(answer) = &self.action {
            return Some(Answer::clone(answer));
        } else if !self.is_searched() || matches!(result, JobResult::Skipped) && self.entry.level.is_ok() {
            return None;
        }
        let mut answer = self.with_start(Answer::of_result(&self.entry, result), objective);
        if let JobResult::Done(Outcome { certificate: Some(certificate), .. }) = result {
            answer.note_certificate(certificate, self.saving.certificate.get().map(|path| &**path));
        }
        Some(answer)
    }

    #[inline]
    pub fn with_start<'a>(&'a self, answer: Answer<'a>, objective: Objective) -> Answer<'a> {
        match self.start() {
            Some(start) => answer.after(start, objective),
            None => answer,
        }
    }

    /// The size of its walls. The reader may hold twice as much again, for the level after it.
    pub fn board_bytes(&self) -> usize {
        self.entry.level.as_ref().map_or(0, |level| level.width() * level.height() / 8)
    }
}
