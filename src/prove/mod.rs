//! The engine that raises the lower bound. docs/proving.md explains it.

mod astar;
mod certify;
mod dive;
mod moves;
mod penalty;
mod proof;
mod team;
#[cfg(test)]
mod tests;
mod weight;

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use crate::board::{Bits, Push, Way};
use crate::deadlock::Context;
use crate::search::{Objective, Prover, Selection};
use crate::tuning;
use astar::{AStar, BAE, NAMES as ASTAR};
pub(crate) use certify::{Terms, Written};
use dive::Dive;
use moves::FewestMoves;
use moves::balance::{self, Balance};
use penalty::{Partition, Priced, Strict};
use team::Team;
use weight::{Group, Weight};

pub(crate) const NAMES: [&str; 9] =
    [dive::NAME, ASTAR[0], ASTAR[1], ASTAR[BAE], "priced", "partition", "strict", "moves", balance::NAME];

/// The two-way lane builds a whole position for every move, which takes too long on larger boards.
const MAX_BAE_SQUARES: usize = 8_192;
/// How many lanes of each group start in the first generation, and in how many generations one more does.
const FIRST_COPIES: usize = 2;
const MAX_GENERATIONS: usize = 32;

/// What the provers of one solve share.
pub(crate) struct Provers<'a, B> {
    context: &'a Context<'a, B>,
    penalty: penalty::Shared<'a, B>,
    /// The same for the games that bound moves, whose pushes have other costs.
    walking: penalty::Shared<'a, B>,
    all_work: AtomicU64,
    astar: [Team<astar::Search<B>>; 3],
    priced: Group,
    partition: Group,
    strict: Group,
    moves: Team<moves::Search<'a, B>>,
    balance: Group,
    dived: OnceLock<dive::Priced>,
}

impl<'a, B: Bits> Provers<'a, B> {
    pub(crate) fn new(context: &'a Context<'a, B>, certifies: bool, memory: usize) -> Self {
        let (astar, priced, partition, strict, moves, balance) = Default::default();
        Self {
            context,
            penalty: penalty::Shared::new(context, certifies, memory),
            walking: penalty::Shared::new(context, false, memory),
            all_work: AtomicU64::new(0),
            astar,
            priced,
            partition,
            strict,
            moves,
            balance,
            dived: OnceLock::new(),
        }
    }

    /// The provers for an objective; after generation 0, more for idle threads. They cost nothing until they run.
    pub(crate) fn lanes(
        &'a self,
        objective: Objective,
        selection: &Selection,
        generation: usize,
    ) -> Vec<Box<dyn Prover + 'a>> {
        let mut lanes: Vec<Box<dyn Prover + 'a>> = Vec::new();
        let weight = |group, wait, copy| {
            let wait = match copy {
                0 if selection.has(ASTAR[Way::Forward as usize]) => wait,
                0 => 0,
                _ => tuning::copies_after(),
            };
            Weight { all_work: &self.all_work, wait, group, copy }
        };
        let board = self.context.board;
        if generation == 0 && board.floor.len() >= dive::LEAST_FLOOR && board.is_plain() {
            lanes.push(Box::new(Dive { context: self.context, priced: &self.dived }));
        }
        let copies = match generation {
            0 => 0..FIRST_COPIES,
            1..MAX_GENERATIONS => FIRST_COPIES + generation - 1..FIRST_COPIES + generation,
            _ => 0..0,
        };
        if !objective.moves_first() {
            let has_bae = !board.has_spare_goals() && board.square_count() <= MAX_BAE_SQUARES;
            let kinds = self.context.ways().iter().map(|&way| way as usize).chain(has_bae.then_some(BAE));
            for copy in copies.clone() {
                for kind in kinds.clone() {
                    let (team, wait) =
                        (&self.astar[kind], [0, tuning::backward_after(), tuning::bae_after()][kind]);
                    lanes.push(Box::new(AStar::new(
                        self.context,
                        kind,
                        team,
                        weight(&team.group, wait, copy),
                    )));
                }
                lanes.push(Box::new(Priced::new(
                    &self.penalty,
                    weight(&self.priced, tuning::priced_after(), copy),
                )));
                lanes.push(Box::new(Partition::new(
                    &self.penalty,
                    weight(&self.partition, tuning::strict_after(), copy),
                )));
                lanes.push(Box::new(Strict::new(
                    &self.penalty,
                    weight(&self.strict, tuning::strict_after(), copy),
                )));
            }
        }
        for copy in copies.filter(|_| objective.counts_moves()) {
            lanes.push(Box::new(FewestMoves::new(
                self.context,
                &self.moves,
                weight(&self.moves.group, 0, copy),
            )));
        }
        if objective.moves_first() && generation == 0 {
            let wait = if selection.has("moves") { tuning::balance_after() } else { 0 };
            let weight = Weight { wait, ..weight(&self.balance, 0, 0) };
            lanes.extend(Balance::new(board, &self.walking, weight).map(|lane| Box::new(lane) as _));
        }
        lanes
    }

    /// The bound that [`Self::unaffordable_pushes`] speaks of, once there is one.
    pub(crate) fn trimmed_bound(&self) -> Option<u64> {
        self.penalty.trimmed_bound()
    }

    /// Pushes that no solution of that length makes.
    pub(crate) fn unaffordable_pushes(&self) -> Vec<Push> {
        self.penalty.unaffordable_pushes()
    }

    pub(crate) fn memory(&self) -> usize {
        self.penalty.memory() + self.walking.memory()
    }
}
