//! Looks for a mistake whose model gives every answer that the program gave.

use super::cases::{Cases, SMALL_CELLS};
use super::grid::Grid;
use super::judge::{Flaw, Reply};
use super::mistakes::Mistake;
use super::program::{Failing, Fault, Program};
use crate::exit::Failure;

/// The cases from which those that put a suspect to the test are chosen.
const POOL: usize = 300;
/// Such runs, after which no mistake is named.
const PROBES: usize = 6;
/// The other suspects that a probe tries to tell from the first.
const RIVALS: usize = 8;

pub fn diagnose(program: &mut Program, failing: &Failing, seed: u64) -> Result<Option<Mistake>, Failure> {
    let Fault::Wrong(_, Reply { pushes: Some(count), flaw: Some(flaw), .. }) = &failing.fault else {
        return Ok(None);
    };
    let (mut suspects, batch) = (Mistake::all(*count), program.judge.batch());
    suspects.retain(|&mistake| (mistake == Mistake::ExtraMoves) == matches!(flaw, Flaw::Moves(_)));
    // The latest runs are the smallest, and clear most suspects.
    for run in program.history.iter().rev() {
        suspects.retain(|&mistake| explains(mistake, run));
    }
    if suspects.is_empty() {
        return Ok(None);
    }
    let pool = Cases::new(program.judge, seed.wrapping_add(1), SMALL_CELLS).batch(POOL);
    // Ordinary cases come first, so that a program that is wrong everywhere matches no model.
    let (mut cases, mut probed) = (pool[POOL - batch..].to_vec(), None);
    for _ in 0..PROBES {
        if program.run(&cases)?.is_some_and(|failing| !matches!(failing.fault, Fault::Wrong(..))) {
            break;
        }
        suspects.retain(|&mistake| program.history.last().is_some_and(|run| explains(mistake, run)));
        let Some((&first, rivals)) = suspects.split_first() else { break };
        if probed.replace(first) == Some(first) {
            // POJ's moves can be wrong while every count is right, and that speaks for no model.
            let mut replies = program.history.iter().flat_map(|(cases, replies)| cases.iter().zip(replies));
            let miscounts = replies.any(|(grid, reply)| reply.pushes != Some(grid.answer()));
            return Ok((miscounts || first == Mistake::ExtraMoves).then_some(first));
        }
        cases = telling(&pool, first, rivals, batch);
    }
    Ok(None)
}

/// Whether each reply is that of the model, for some way of breaking ties.
fn explains(mistake: Mistake, (cases, replies): &(Vec<Grid>, Vec<Reply>)) -> bool {
    if mistake == Mistake::ExtraMoves {
        return replies.iter().all(|reply| matches!(reply.flaw, None | Some(Flaw::Moves(_))));
    }
    let mut unexplained: Vec<usize> = (0..cases.len()).collect();
    (0..mistake.variants()).any(|variant| {
        let needed = unexplained.last().map_or(0, |last| last + 1);
        let answers: Vec<i64> = mistake.answers(variant, &cases[..needed]).collect();
        unexplained.retain(|&place| replies[place].pushes != Some(answers[place]));
        unexplained.is_empty()
    })
}

/// The cases that best tell a suspect from its rivals and from a right program.
fn telling(pool: &[Grid], suspect: Mistake, rivals: &[Mistake], count: usize) -> Vec<Grid> {
    let answers: Vec<i64> = pool.iter().map(|grid| suspect.answer(grid)).collect();
    let differing = |other: &dyn Fn(&Grid) -> i64, most: usize| {
        let cases = pool.iter().zip(&answers).filter(|&(grid, &answer)| other(grid) != answer);
        cases.map(|(grid, _)| grid.clone()).take(most).collect::<Vec<_>>()
    };
    let mut cases: Vec<Grid> =
        rivals.iter().take(RIVALS).flat_map(|rival| differing(&|grid| rival.answer(grid), 1)).collect();
    cases.extend(differing(&Grid::answer, count));
    cases.extend_from_slice(&pool[..count]);
    cases.truncate(count);
    cases
}
