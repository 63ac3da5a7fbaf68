//! The engine that gets a first solution, by a portfolio of greedy searches. Nothing here may support a proof.

mod courier;
mod features;
mod fess;
mod headway;
mod inserter;
mod lane;
mod meeting;
mod near_misses;
mod novelty;
mod plan;
mod planner;
mod planning;
mod portfolio;
mod queues;
mod strategy;
mod stuck;
#[cfg(test)]
mod tests;

use crate::board::{Bits, Square};
use crate::deadlock::Context;
use crate::replan::insertion;
use crate::search::{Finder, Selection};
use courier::Courier;
use inserter::Inserter;
use lane::FindLane;
pub(crate) use meeting::{Meeting, NearMiss};
use strategy::{Aim, Strategy};

/// How many copies of the portfolio, each with its own seeds, spare threads can ask for.
const MAX_GENERATIONS: usize = 16;

/// Past this many floor squares a board is large enough for the courier.
const LARGE_FLOOR: usize = 1024;

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    [courier::NAME, inserter::NAME]
        .into_iter()
        .chain(portfolio::PORTFOLIO.iter().map(|strategy| strategy.name))
}

/// The finders of one round. They cost nothing until they first run.
pub(crate) fn lanes<'a, B: Bits>(
    context: &'a Context<'a, B>,
    meeting: &'a Meeting<B>,
    selection: &Selection,
    generation: usize,
    seed: u64,
) -> Vec<Box<dyn Finder + 'a>> {
    let strategies = portfolio::PORTFOLIO
        .iter()
        .filter(|strategy| generation < MAX_GENERATIONS && strategy.suits(context.board));
    let is_supplied = |chaser: &Strategy| {
        portfolio::PORTFOLIO.iter().any(|other| chaser.aims_at(other) && selection.has(other.name))
            || chaser.aim == Aim::Waypoints(&[portfolio::INSERTED]) && selection.has(inserter::NAME)
    };
    let courier = (generation == 0 && context.board.floor.len() > LARGE_FLOOR)
        .then(|| Box::new(Courier::new(context)) as _);
    let inserter = (generation < MAX_GENERATIONS && insertion::suits(context.board))
        .then(|| Box::new(Inserter::new(context, meeting, generation, seed)) as _);
    courier
        .into_iter()
        .chain(strategies.map(|strategy| {
            Box::new(FindLane::new(context, meeting, strategy, is_supplied(strategy), generation, seed)) as _
        }))
        .chain(inserter)
        .collect()
}

/// A number under `bound` that looks random but depends on its arguments alone. Seed 0 always gives 0.
fn noise_at(seed: u64, square: Square, bound: u64) -> u64 {
    if seed == 0 { 0 } else { ([seed, square as u64].hash64() >> 32) % bound }
}
