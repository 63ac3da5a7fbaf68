//! Adaptive weights, as in adaptive large neighbourhood search (Ropke and Pisinger, 2006): which piece of the solution
//! to plan afresh next. Work goes to the settings that gain the most for it.

use std::collections::HashSet;

use crate::board::{Board, Push, Way};
use crate::replan::{MAX_LIFTED, Plan, Purpose, RELATEDNESS, Settings, Task, neighbourhood};
use crate::search::Rng;
use crate::tuning;

/// The settings of each parameter, with the gains that each is credited with before it has any.
const LIFTED: [(usize, f32); 8] =
    [(1, 2.0), (2, 4.0), (3, 4.0), (4, 3.0), (6, 2.0), (8, 1.0), (12, 0.5), (MAX_LIFTED, 0.5)];
const WINDOWS: [(usize, f32); 6] = [(24, 2.0), (60, 2.0), (150, 2.0), (400, 2.0), (1000, 2.0), (2500, 1.0)];
const SWEEPS: [(usize, f32); 4] = [(3, 4.0), (10, 3.0), (30, 1.5), (100, 0.5)];
/// What is left of the records after each task that gains. They also fade as work goes by.
const MEMORY: f32 = 0.97;
/// The most nodes of one task.
const MAX_NODES: u64 = 1 << 18;
/// How long a task looks for a detour to be built round.
const DETOUR_DRAWS: usize = 200;

/// Shares work among the settings of one parameter, by stride scheduling.
struct AdaptiveChoice<const N: usize> {
    settings: [(usize, f32); N],
    gains: [f32; N],
    work: [f32; N],
    /// Each setting's work, divided by its share at the time. The lowest goes next.
    clocks: [f32; N],
    chosen: usize,
}

impl<const N: usize> AdaptiveChoice<N> {
    fn new(settings: [(usize, f32); N]) -> Self {
        Self { settings, gains: [0.0; N], work: [0.0; N], clocks: [0.0; N], chosen: 0 }
    }

    /// Settings past the first that reaches `most` are left out.
    fn turn(&mut self, most: usize) -> usize {
        let usable = self.settings.iter().position(|&(value, _)| value >= most).map_or(N, |last| last + 1);
        self.chosen = (0..usable).min_by(|&a, &b| self.clocks[a].total_cmp(&self.clocks[b])).unwrap_or(0);
        self.settings[self.chosen].0.min(most)
    }

    fn learn(&mut self, gain: f32, work: f32, fade: f32) {
        self.gains.iter_mut().chain(&mut self.work).for_each(|record| *record *= fade);
        self.gains[self.chosen] += gain;
        self.work[self.chosen] += work;
        let usual = self.work.iter().sum::<f32>() / N as f32;
        let share = (self.settings[self.chosen].1 + self.gains[self.chosen]) * 2.0 * usual
            / (self.work[self.chosen] + usual);
        let now = self.clocks[self.chosen];
        self.clocks.iter_mut().for_each(|clock| *clock = (*clock - now).max(0.0));
        self.clocks[self.chosen] = work / share;
    }
}

/// How many moves a step may add: mostly few, as in simulated annealing.
#[inline]
pub(super) fn tolerance(rng: &mut Rng, temperature: usize) -> u32 {
    let halvings = (rng.below(1 << 20) as u32).trailing_zeros().min(20) as usize;
    ((temperature * halvings + rng.below(temperature + 1)) / 16) as u32
}

pub(super) struct Chooser {
    rng: Rng,
    lifted: AdaptiveChoice<{ LIFTED.len() }>,
    window: AdaptiveChoice<{ WINDOWS.len() }>,
    sweeps: AdaptiveChoice<{ SWEEPS.len() }>,
    work: u64,
    /// Pushes that may be needless. Most tasks are built round one.
    pub(super) detours: HashSet<Push>,
}

impl Chooser {
    pub(super) fn new(rng: Rng) -> Self {
        Self {
            rng,
            lifted: AdaptiveChoice::new(LIFTED),
            window: AdaptiveChoice::new(WINDOWS),
            sweeps: AdaptiveChoice::new(SWEEPS),
            work: 0,
            detours: HashSet::new(),
        }
    }

    /// Takes in what the last task gained, and its work.
    pub(super) fn learn(&mut self, gain: u32, work: u64) {
        self.work += work;
        let fade = if gain > 0 { MEMORY } else { 1.0 } * (1.0 - work as f32 / self.work as f32);
        let (gain, work) = ((gain as f32 / 2.0).sqrt(), work as f32);
        self.lifted.learn(gain, work, fade);
        self.window.learn(gain, work, fade);
        self.sweeps.learn(gain, work, fade);
    }

    /// A task of at most `longest` pushes.
    pub(super) fn choose(&mut self, board: &Board, incumbent: &Plan, longest: usize) -> (Task, Settings) {
        let rng = &mut self.rng;
        let (count, length) =
            (self.lifted.turn(board.boxes.len()), self.window.turn(longest.min(incumbent.len())));
        let sweeps = self.sweeps.turn(usize::MAX);
        let draws = if rng.below(tuning::unfocused()) == 0 { 0 } else { DETOUR_DRAWS };
        let detour = (0..draws)
            .map(|_| rng.below(incumbent.len()))
            .find(|&time| self.detours.contains(&incumbent.moves[time]));
        let time = detour.unwrap_or_else(|| rng.below(incumbent.len()));
        let relatedness = RELATEDNESS[rng.below(RELATEDNESS.len())];
        let start = time.saturating_sub(length / 4 + rng.below(length / 2 + 1)).min(incumbent.len() - length);
        let window = start..start + length;
        let lifted = neighbourhood(board, incumbent, window.clone(), time, relatedness, &self.detours, rng);
        let way = if rng.flip() && !board.has_spare_goals() { Way::Backward } else { Way::Forward };
        let task = Task::of_solution(board, incumbent, window, &lifted[..count], way);
        let depth = length - task.kept_pushes() as usize + task.runs.len() + 4;
        let affordable = (self.work / tuning::work_per_node()).min(MAX_NODES) as usize;
        let nodes = (sweeps * depth).min(affordable).max(SWEEPS[0].0 * depth);
        (
            task,
            Settings {
                purpose: Purpose::Shorten,
                tolerance: 0,
                nodes,
                hurries: rng.flip(),
                tidies: rng.below(tuning::untidy()) != 0,
            },
        )
    }
}
