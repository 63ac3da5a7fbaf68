//! Which lane runs next, by stride scheduling (Waldspurger and Weihl, 1995) at two levels: engines share counted work,
//! and each engine's lanes share its part.
//!
//! Each has a *pass*, its work divided by its share, and the lowest pass goes next. One that rested starts from the
//! pass of whichever ran last, so that it cannot claim the work that it missed.

use crate::search::{Finder, Gap, Lane, Objective, Prover};
use crate::tuning;

/// The share of the work that an engine has while it gains, relative to the others.
const FULL_SHARE: u64 = 100;
/// The work of choosing a lane.
const TURN_WORK: u64 = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    Prove,
    Find,
    Improve,
}

const ENGINES: [Engine; 3] = [Engine::Prove, Engine::Find, Engine::Improve];

pub(super) enum Search<'a> {
    Prover(Box<dyn Prover + 'a>),
    Finder(Box<dyn Finder + 'a>),
}

impl Search<'_> {
    pub(super) fn lane(&mut self) -> &mut dyn Lane {
        match self {
            Self::Prover(prover) => prover.as_mut(),
            Self::Finder(finder) => finder.as_mut(),
        }
    }
}

/// A lane with its accounts.
pub(super) struct Ticket<'a> {
    pub(super) search: Search<'a>,
    pub(super) engine: Engine,
    /// All its work so far.
    pub(super) work: u64,
    /// The bytes booked for it in the pool.
    pub(super) memory: usize,
    /// Its work, each slice divided by its share at the time. The lane with the least goes next.
    pass: u64,
    share: u64,
}

#[derive(Default)]
struct Account {
    pass: u64,
    share: u64,
    /// The pass of the lane that ran last. A lane that rested starts from here.
    lane_pass: u64,
    work: u64,
    /// `work` when this engine last moved a bound.
    work_at_gain: u64,
    /// How many times it was asked for lanes; `None` once it had no more.
    generations: Option<usize>,
}

/// Makes an engine's lanes. Generation 0 is the usual set; later ones are for threads that would idle.
pub(super) type MakeLanes<'a> = dyn Fn(Engine, usize) -> Vec<Search<'a>> + Sync + 'a;

pub(super) struct RunQueue<'a> {
    make_lanes: &'a MakeLanes<'a>,
    idle: Vec<Ticket<'a>>,
    running: usize,
    accounts: [Account; 3],
    /// The pass of the engine that ran last.
    pass: u64,
    /// The provers' work and their bound, at the last three doublings of that work.
    milestones: [(u64, u64); 3],
}

impl<'a> RunQueue<'a> {
    pub(super) fn new(make_lanes: &'a MakeLanes<'a>) -> Self {
        let accounts = std::array::from_fn(|_| Account { generations: Some(0), ..Account::default() });
        Self { make_lanes, idle: Vec::new(), running: 0, accounts, pass: 0, milestones: [(0, 0); 3] }
    }

    pub(super) fn running(&self) -> usize {
        self.running
    }

    fn all_work(&self) -> u64 {
        self.accounts.iter().map(|account| account.work).sum()
    }

    /// Before a solution the work is split by the objective. After it, work goes to the side that moves.
    fn engine_share(&self, engine: Engine, gap: &Gap) -> u64 {
        let account = &self.accounts[engine as usize];
        let all_work = self.all_work();
        // Falls from a full share as the work since the last gain grows against all the work of the solve.
        let hope = FULL_SHARE * all_work
            / (all_work + tuning::impatience() * (account.work - account.work_at_gain) + 1);
        let is_small = gap.board.floor.len() <= tuning::small_floor();
        // A solution's length in percent of a long one.
        let long = if gap.objective.moves_first() { tuning::long_solution() } else { tuning::many_pushes() };
        let length = |upper: u64| 100 * upper.min(long) / long;
        match (engine, gap.upper(), gap.objective) {
            (Engine::Improve, None, _) => 0,
            (Engine::Prove, _, Objective::Pushes)
                if is_small && all_work > tuning::proving_small_after() && tuning::proving_small() > 0 =>
            {
                tuning::proving_small()
            }
            (Engine::Prove, None, Objective::None) => tuning::proving_for_any(),
            (Engine::Prove, None, _) => tuning::proving_unsolved(),
            (Engine::Find, None, _) => FULL_SHARE,
            (Engine::Prove, Some(upper), objective) if objective.moves_first() => {
                self.closing_share(upper, gap)
            }
            // Only the search over moves is left. It gives no sign of how near it is, but it settles most short solutions.
            (Engine::Prove, Some(upper), _) if upper <= gap.lower() => {
                hope.max((100 - length(upper)).pow(2) / 100).max(tuning::least_engine_share())
            }
            (Engine::Prove, Some(_), _) => hope.max(tuning::least_proving()),
            (Engine::Find, Some(_), _) => (hope / tuning::finding_discount()).max(tuning::least_finding()),
            // A long solution has room for gains at any time, unless the provers are about to settle it.
            (Engine::Improve, Some(upper), objective) if objective.counts_moves() => {
                let is_closing =
                    objective.moves_first() && self.closing_share(upper, gap) == tuning::closing_share();
                let length = if is_closing { 0 } else { length(upper) };
                hope.max(tuning::least_shortening() * length / 100).max(tuning::least_engine_share())
            }
            (Engine::Improve, Some(_), _) => hope.max(tuning::least_shortening_of_pushes()),
        }
    }

    /// The provers' share when moves come first. Their bound rises by about as much with each doubling of their work,
    /// which tells how far they are from closing the gap.
    fn closing_share(&self, upper: u64, gap: &Gap) -> u64 {
        let (lower, (_, two_doublings_ago)) = (gap.lower(), self.milestones[0]);
        let doublings = 2 * upper.saturating_sub(lower) / (lower - two_doublings_ago.min(lower)).max(1);
        let divisor = doublings.max(tuning::closing_doublings()).saturating_pow(2);
        (tuning::closing_share() * tuning::closing_doublings().pow(2) / divisor)
            .max(tuning::least_engine_share())
    }

    /// Takes out the lane that is furthest behind its share, if any wants to run.
    pub(super) fn take(&mut self, gap: &Gap) -> Option<Ticket<'a>> {
        let head_start = if gap.objective == Objective::None {
            tuning::head_start_for_any()
        } else {
            tuning::head_start()
        };
        let (proving, [_, earlier, last]) = (self.accounts[Engine::Prove as usize].work, self.milestones);
        if proving > 2 * last.0 {
            self.milestones = [earlier, last, (proving, gap.lower())];
        }
        let mut order = ENGINES;
        if self.all_work() >= gap.pace.after(head_start) {
            order.sort_by_key(|&engine| self.accounts[engine as usize].pass);
        }
        let ticket = order.into_iter().find_map(|engine| self.take_from(engine, gap, false));
        let ticket =
            ticket.or_else(|| order.into_iter().find_map(|engine| self.take_from(engine, gap, true)))?;
        self.running += 1;
        Some(ticket)
    }

    fn take_from(&mut self, engine: Engine, gap: &Gap, recruit: bool) -> Option<Ticket<'a>> {
        let share = Some(self.engine_share(engine, gap)).filter(|&share| share > 0)?;
        let account = &mut self.accounts[engine as usize];
        if let Some(generation) = account.generations.filter(|&generation| generation == 0 || recruit) {
            let searches = (self.make_lanes)(engine, generation);
            account.generations = (!searches.is_empty()).then_some(generation + 1);
            let ticket = |search| Ticket { search, engine, work: 0, memory: 0, pass: 0, share: 0 };
            self.idle.extend(searches.into_iter().map(ticket));
        }
        let lanes = self.idle.iter_mut().enumerate().filter(|(_, ticket)| ticket.engine == engine);
        let willing = lanes.filter_map(|(index, ticket)| {
            ticket.share = ticket.search.lane().share(gap).into();
            (ticket.share > 0).then_some((ticket.pass, index))
        });
        let (_, index) = willing.min()?;
        let mut ticket = self.idle.remove(index);
        (account.share, account.pass) = (share, account.pass.max(self.pass));
        ticket.pass = ticket.pass.max(account.lane_pass);
        (self.pass, account.lane_pass) = (account.pass, ticket.pass);
        Some(ticket)
    }

    /// Books a slice of `work`. `gained` says that it moved a bound.
    pub(super) fn account(&mut self, ticket: &mut Ticket, work: u64, gained: bool) {
        // Even an empty slice must let the others have a turn.
        let work = work + TURN_WORK;
        let account = &mut self.accounts[ticket.engine as usize];
        account.work += work;
        account.pass += work / account.share;
        if gained {
            account.work_at_gain = account.work;
        }
        ticket.work += work;
        ticket.pass += work / ticket.share + 1;
    }

    /// Returns a lane that was taken out; `None` if it has ended.
    pub(super) fn put_back(&mut self, ticket: Option<Ticket<'a>>) {
        self.running -= 1;
        self.idle.extend(ticket);
    }

    /// Takes out the idle lane that holds the most memory for its share, if it holds more than `rival`.
    pub(super) fn take_least_useful(&mut self, rival: &Ticket, gap: &Gap) -> Option<Ticket<'a>> {
        let waste = |ticket: &Ticket| {
            ticket.memory as f64 / (1 + self.engine_share(ticket.engine, gap) * ticket.share) as f64
        };
        let (index, worst) = self.idle.iter().enumerate().max_by(|a, b| waste(a.1).total_cmp(&waste(b.1)))?;
        (waste(worst) > waste(rival)).then(|| {
            self.running += 1;
            self.idle.remove(index)
        })
    }
}
