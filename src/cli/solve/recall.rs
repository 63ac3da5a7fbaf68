//! Which of the earlier lines are about which of this run's inputs.
//!
//! A level is known by its board and its place. The path may have been typed in another folder.

use std::io;
use std::path::{Path, PathBuf};

use minpush::format::Entry;

use super::index::{Index, Input, Lines};
use super::plan::Plan;
use crate::source;

/// What earlier runs left.
#[derive(Default)]
pub struct Recall {
    pub index: Index,
    /// For each of the run's files, its input in the index.
    claims: Vec<Option<usize>>,
    /// Whether the output is its own journal, so that the earlier lines stay in it.
    pub appends: bool,
}

impl Recall {
    /// The inner error says how the lines are not this run's. A pipe's levels can only be checked as they come.
    pub fn new(index: Index, plan: &Plan, appends: bool) -> io::Result<Result<Self, String>> {
        let (files, own) = (&plan.args.files, plan.options.minimize);
        if let Some(other) = index.objectives.iter().find(|&&other| other != own) {
            return Ok(Err(format!("the earlier run had --minimize {other}, and this one has {own}")));
        }
        let mut claims: Vec<_> = files.iter().map(|path| index.number_of(path)).collect();
        let mut free: Vec<_> = (0..index.inputs.len()).filter(|&it| !claims.contains(&Some(it))).collect();
        for (path, claim) in files.iter().zip(&mut claims) {
            if source::can_be_read_twice(path) {
                *claim = claim.or_else(|| by_boards(&index.inputs, &free, plan, path));
                if let Some(entry) =
                    claim.map_or(Ok(None), |it| first_misfit(&index.inputs[it], plan, path))?
                {
                    return Ok(Err(other_board(&source::name(path), &entry)));
                }
            } else {
                let only = (files.len() == 1 && index.inputs.len() == 1).then_some(0);
                *claim = claim.or(only).filter(|_| plan.args.resume);
            }
            free.retain(|&input| Some(input) != *claim);
        }
        // Only a resumed run adds one input's lines to another's.
        let is_own = free.is_empty() || plan.args.resume;
        Ok(is_own.then_some(Self { index, claims, appends }).ok_or_else(|| "it had other files".to_owned()))
    }

    fn input(&self, file: usize) -> Option<&Input> {
        Some(&self.index.inputs[(*self.claims.get(file)?)?])
    }

    pub fn lines_of(&self, file: usize) -> Option<Lines<'_>> {
        self.input(file).map(Input::lines)
    }

    /// The `file` of each input's lines. It stays as the first run had it.
    pub fn names(&self, plan: &Plan) -> Vec<String> {
        let name =
            |(file, path): (_, &PathBuf)| self.input(file).map_or(path, |it| &it.path).display().to_string();
        plan.args.files.iter().enumerate().map(name).collect()
    }
}

/// Of the `free` inputs, the one that has this file's boards and most of its path.
///
/// Failing that it is one of the same name that is not to be found, since this file may be that one, edited.
fn by_boards(inputs: &[Input], free: &[usize], plan: &Plan, path: &Path) -> Option<usize> {
    let (whole, is_lost) = (std::path::absolute(path).ok()?, |input: usize| !inputs[input].path.is_file());
    let pairs = |input: usize| inputs[input].path.iter().rev().zip(whole.iter().rev());
    let shared_parts = |input: usize| pairs(input).take_while(|(a, b)| a == b).count();
    let mut likely = free.to_vec();
    likely.retain(|&input| shared_parts(input) > 0 || free.len() == 1 && is_lost(input));
    likely.sort_by_key(|&input| std::cmp::Reverse(shared_parts(input)));
    let fitting = likely.iter().find(|&&input| matches!(first_misfit(&inputs[input], plan, path), Ok(None)));
    fitting.or_else(|| likely.iter().find(|&&input| shared_parts(input) > 0 && is_lost(input))).copied()
}

fn first_misfit(input: &Input, plan: &Plan, path: &Path) -> io::Result<Option<Entry>> {
    let mut lines = input.lines();
    let misfit =
        |entry: Entry| Ok(lines.report_on(entry.number)?.filter(|it| !it.fits(&entry)).map(|_| entry));
    plan.entries(path).map(misfit).find_map(Result::transpose).transpose()
}

pub fn other_board(name: &str, entry: &Entry) -> String {
    format!("level {} of {name} is not the board that the earlier run had", entry.number)
}
