//! Saturated cost partitioning (Seipp, Keller and Helmert, 2020): games played one after another, each with the costs
//! that the earlier ones' proofs left.
//!
//! A game's charges come off the costs before the next is priced, so nothing is counted twice and the results add up.
//! A [`Link`] is true of its own charges whatever the other games do, so any of a chain's links make a chain too.

use std::sync::Arc;

use super::deepening::{Deepening, Starts};
use super::ledger::Ledger;
use super::prices::{Costs, Graph, Potential, Prices};
use super::search::{Means, PenaltySearch, Rules};
use super::sweep::Sweep;
use super::tolls::Weights;
use super::trim::trim;
use super::{DEAD, Shared};
use crate::board::{Bits, Board, HEADINGS, Push, Way};
use crate::deadlock::{Checks, Context};
use crate::prove::proof::{Argument, GameProof};
use crate::search::{Meter, work};

/// The work that finding a win again may take.
const REPLAY_WORK: u64 = 3_000_000;

const SET_UP_WORK: u64 = 5_000;

/// A game that was played and trimmed.
pub(super) struct Link<B> {
    pub(super) proof: GameProof<B>,
    pub(super) toll: u32,
}

pub(super) type Links<B> = Vec<Arc<Link<B>>>;

/// Earlier games, and what they leave.
pub(super) struct Footing<B> {
    pub(super) links: Links<B>,
    costs: Costs,
    /// By way: those that give the highest base.
    pub(super) prices: [Prices; 2],
    /// The forward potential under those.
    pub(super) potential: Potential,
}

impl<B: Bits> Footing<B> {
    /// `None` if the start has no matching.
    pub(super) fn new(board: &Board, graph: &Graph, links: Links<B>, meter: &mut Meter) -> Option<Self> {
        let costs = graph.costs.less(links.iter().flat_map(|link| link.proof.charges.iter().flatten()));
        let prices = graph.best_prices(board, &costs, meter)?;
        let potential = graph.potential(board, &costs, Way::Forward, &prices[Way::Forward as usize], meter);
        Some(Self { links, costs, prices, potential })
    }

    /// The pushes whose toll alone would take a solution past the bound.
    pub(super) fn unaffordable_pushes(&self, context: &Context<B>) -> Vec<Push> {
        let slack = context.board.rounded_to_parity(self.bound()) as i64 - self.sum();
        let pushes =
            context.board.floor.iter().flat_map(|&from| HEADINGS.map(|heading| Push::new(from, heading)));
        pushes
            .filter(|&push| {
                self.potential.toll(context, &self.costs, push).is_some_and(|toll| i64::from(toll) > slack)
            })
            .collect()
    }

    /// Below 0 if the charges of its games outweigh their tolls.
    fn sum(&self) -> i64 {
        self.potential.base + i64::from(total(&self.links))
    }

    pub(super) fn bound(&self) -> u64 {
        self.sum().max(0) as u64
    }
}

/// A footing, and the game that is being played on it.
pub(super) struct Chain<'a, B> {
    shared: &'a Shared<'a, B>,
    pub(super) footing: Arc<Footing<B>>,
    pub(super) potential: Potential,
    pub(super) game: Deepening<'a, B>,
    /// If it is there, it plays the game in place of the penalty search.
    sweep: Option<Sweep<B>>,
    /// The work that the present game has had.
    pub(super) work: u64,
}

/// All that is needed to prove a chain's bound later.
pub(super) struct Witness<B> {
    pub(super) bound: Option<u64>,
    links: Links<B>,
    last: Option<(Arc<Ledger<B>>, Starts<B>)>,
}

impl<'a, B: Bits> Chain<'a, B> {
    pub(super) fn new(
        shared: &'a Shared<'a, B>,
        footing: Arc<Footing<B>>,
        (way, rules): (Way, Rules),
        meter: &mut Meter,
    ) -> Self {
        let prices = footing.prices[0].clone();
        Self::priced(shared, footing, (way, rules), (Way::Forward, &prices), meter)
    }

    /// `prices` are on the targets of `shape`, which need not be the way in which the game is played.
    pub(super) fn priced(
        shared: &'a Shared<'a, B>,
        footing: Arc<Footing<B>>,
        (way, rules): (Way, Rules),
        (shape, prices): (Way, &Prices),
        meter: &mut Meter,
    ) -> Self {
        let board = shared.context.board;
        let potential = shared.graph().potential(board, &footing.costs, shape, prices, meter);
        let weights = Weights::new(shared.context, &footing.costs, &potential);
        meter.spend(SET_UP_WORK + 2 * work::TABULATE_SQUARE * board.square_count() as u64);
        let search = PenaltySearch::new(shared.context.game(way), &weights, rules, &shared.ledgers);
        Self { shared, footing, potential, game: Deepening::new(search, meter), sweep: None, work: 0 }
    }

    /// Plays a relaxed game by a sweep from now on, which starts afresh. The rules must not change while it is in use.
    pub(super) fn start_sweep(&mut self, meter: &mut Meter) {
        self.sweep = Some(Sweep::new(&mut self.game.search.tolls, meter));
    }

    /// Every solution pays this much in the present game.
    pub(super) fn toll(&self) -> u32 {
        self.sweep.as_ref().map_or_else(|| self.game.toll(), Sweep::toll)
    }

    /// Whether more work would be in vain, though the game is not won.
    pub(super) fn is_given_up(&self) -> bool {
        self.sweep.as_ref().is_some_and(Sweep::has_ended)
    }

    /// Trims the present game and prices what it leaves. The old potential is still feasible, since no charge exceeds
    /// its toll, so the best base is no lower than this game's. `None` if the game is too long to trim.
    pub(super) fn to_footing(&self, meter: &mut Meter) -> Option<Arc<Footing<B>>> {
        if self.toll() == 0 {
            return Some(Arc::clone(&self.footing));
        }
        Footing::new(self.shared.context.board, self.shared.graph(), self.to_links(meter)?, meter)
            .map(Arc::new)
    }

    /// The earlier games and this one. `None` if this one is too long to trim.
    pub(super) fn to_links(&self, meter: &mut Meter) -> Option<Links<B>> {
        let (ledger, toll, mut links) =
            (&self.game.search.seat.ledger, self.toll(), self.footing.links.clone());
        if toll > 0 {
            let proof = match &self.sweep {
                Some(sweep) => sweep.proof(&mut self.game.search.tolls.clone(), meter)?,
                None if ledger.is_small() => {
                    trim(self.game.search.tolls.game, ledger, &self.game.starts(), meter)?
                }
                None => return None,
            };
            links.push(Arc::new(Link { proof, toll }));
        }
        Some(links)
    }

    /// `None` if there is no solution.
    pub(super) fn bound(&self) -> Option<u64> {
        let (earlier, toll) = (total(&self.footing.links), self.toll());
        (toll < DEAD).then(|| (self.potential.base + i64::from(earlier + toll)).max(0) as u64)
    }

    /// Once the game is won: the targets that more boxes went for than they can take, by Hall's theorem.
    pub(super) fn overused_targets(&mut self, meter: &mut Meter) -> Option<B> {
        let game = self.game.search.tolls.game;
        let (detector, until) =
            (&mut self.shared.context.detector(game.way, Checks::PROVER), meter.spent() + REPLAY_WORK);
        let claims = match &self.sweep {
            Some(sweep) => sweep.claims(&mut self.game.search.tolls, meter)?,
            None => self.game.claims(&mut Means { detector, meter, until })?,
        };
        let mut owners = vec![None; game.board.square_count()];
        let mut overused = game.set([]);
        for at in 0..claims.len() {
            let mut seen = overused.clone();
            if !augment(&claims, at, &mut seen, &mut owners) {
                overused = seen;
            }
        }
        (!overused.is_empty()).then_some(overused)
    }

    /// Plays the present game for a slice. Returns whether it is won.
    pub(super) fn play(&mut self, most: u64, meter: &mut Meter) -> bool {
        let before = meter.spent();
        if let Some(sweep) = &mut self.sweep {
            let is_won = sweep.run(&mut self.game.search.tolls, before.saturating_add(most), meter);
            self.work += meter.spent() - before;
            self.shared.note(self.bound(), || {
                // This work is not counted, so that the search is the same with a certificate and without.
                let links =
                    self.to_links(&mut Meter::new(&mut || false)).expect("nothing stops a sweep's proof");
                Witness { bound: self.bound(), links, last: None }
            });
            return is_won;
        }
        self.game.search.trade(meter);
        // A relaxed game lacks boxes, so the search tells `dead_subset` each time whether it has them all.
        let detector = &mut self.shared.context.detector(self.game.search.tolls.game.way, Checks::PROVER);
        let until = meter.spent() + meter.slice_left().min(most).max(1);
        let is_won = self.game.deepen(&mut Means { detector, meter, until });
        self.work += meter.spent() - before;
        self.shared.note(self.bound(), || Witness {
            bound: self.bound(),
            links: self.footing.links.clone(),
            last: (self.game.toll() > 0)
                .then(|| (Arc::clone(&self.game.search.seat.ledger), self.game.starts())),
        });
        is_won
    }

    /// The solution that the present game's win is, if it kept all the boxes.
    pub(super) fn solution(&mut self, meter: &mut Meter) -> Option<Vec<Push>> {
        let game = self.game.search.tolls.game;
        let (detector, until) =
            (&mut self.shared.context.detector(game.way, Checks::PROVER), meter.spent() + REPLAY_WORK);
        let line = self.game.winning_line(&mut Means { detector, meter, until })?;
        let is_whole = line.last()?.1.boxes.count() == game.board.boxes.len() && game.is_won(&line.last()?.1);
        is_whole.then(|| game.board.as_pushes(game.way, line.into_iter().map(|(step, _)| step).collect()))
    }

    pub(super) fn memory(&self) -> usize {
        self.game.search.memory() + self.sweep.as_ref().map_or(0, Sweep::memory)
    }
}

/// Kuhn's augmenting path: gives box `at` a target that it claims, if need be by moving other boxes on.
fn augment<B: Bits>(claims: &[B], at: usize, seen: &mut B, owners: &mut [Option<usize>]) -> bool {
    for target in claims[at].squares() {
        if !seen.has(target) {
            seen.insert(target);
            if owners[target].is_none_or(|other| augment(claims, other, seen, owners)) {
                owners[target] = Some(at);
                return true;
            }
        }
    }
    false
}

fn total<B>(links: &Links<B>) -> u32 {
    links.iter().map(|link| link.toll).sum()
}

impl<B: Bits> Witness<B> {
    pub(super) fn of(footing: &Footing<B>) -> Self {
        Self { bound: Some(footing.bound()), links: footing.links.clone(), last: None }
    }

    /// `None` if the last game's ledger was not kept, or the work ran out.
    pub(super) fn argument(&self, shared: &Shared<B>, meter: &mut Meter) -> Option<Argument<B>> {
        let (context, mut links) = (shared.context, self.links.clone());
        if let Some((ledger, starts)) = &self.last {
            links.push(Arc::new(Link {
                proof: trim(context.game(ledger.way), ledger, starts, meter)?,
                toll: 0,
            }));
        }
        let Footing { links, prices: [prices, _], .. } =
            Footing::new(context.board, shared.graph(), links, meter)?;
        let games = links.iter().map(|link| link.proof.clone()).collect();
        Some(Argument { prices: prices.iter().map(|price| -price).collect(), games, bound: self.bound })
    }
}
