//! The destroy step: one piece of a solution, with some boxes lifted out and the rest moving as before.

use std::ops::Range;

use super::plan::Plan;
use crate::board::{Board, Heading, Push, Square, Way, sort_squares};

/// The most boxes that one task lifts.
pub(crate) const MAX_LIFTED: usize = 16;

/// Moves of one kept box in a straight line.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) mover: u32,
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) heading: Heading,
    pub(crate) length: u32,
    /// Where the player stands before and after.
    pub(crate) launch: Square,
    pub(crate) landing: Square,
}

impl Run {
    pub(crate) fn moves(self, board: &Board) -> impl Iterator<Item = Push> {
        let squares = std::iter::successors(Some(self.from), move |&at| Some(board.next(at, self.heading)));
        squares.take(self.length as usize).map(move |from| Push::new(from, self.heading))
    }

    /// The squares that must be free of lifted boxes.
    pub(crate) fn swept(self, board: &Board) -> impl Iterator<Item = Square> {
        self.moves(board).map(|step| board.destination(step)).chain([self.launch, self.landing])
    }
}

/// Told in the order of its `way`: backward, it starts from the window's end and pulls.
pub(crate) struct Task {
    pub(crate) way: Way,
    pub(crate) window: Range<usize>,
    /// The numbers of the boxes that are not lifted, and their squares.
    pub(crate) kept: Vec<(u32, Square)>,
    /// What the kept boxes do. Stage `n` is the time before run `n`.
    pub(crate) runs: Vec<Run>,
    pub(crate) lifted: Vec<Square>,
    /// Where the lifted boxes must end, in any order. There are more only if goals are spare.
    pub(crate) targets: Vec<Square>,
    /// Other squares that the first lifted box may begin on, and others that may stand for the first target.
    pub(crate) other_sources: Vec<Square>,
    pub(crate) other_endings: Vec<Square>,
    /// Where the player begins now, and must unless `starts_anywhere`.
    pub(crate) player: Square,
    pub(crate) starts_anywhere: bool,
    /// Where the player ends now, and must unless `ends_anywhere`.
    pub(crate) last_player: Square,
    pub(crate) ends_anywhere: bool,
    /// The moves as they are now.
    pub(crate) present: Vec<Push>,
}

impl Task {
    /// `lifted` holds the numbers of boxes.
    pub(crate) fn new(board: &Board, plan: &Plan, window: Range<usize>, lifted: &[u32], way: Way) -> Self {
        let mut ends = [plan.boxes_at(board, window.start), plan.boxes_at(board, window.end)];
        let ([first, first_now], [last_now, last]) =
            (plan.players_at(board, window.start), plan.players_at(board, window.end));
        let mut players = [(first, first_now), (last, last_now)];
        let mut movers = plan.movers[window.clone()].to_vec();
        let present = plan.retold(board, way, plan.moves[window.clone()].to_vec());
        if way != plan.way {
            ends.reverse();
            players.reverse();
            movers.reverse();
        }
        let [player, last_player] = players.map(|(needed, now)| needed.or(now).expect("one end is known"));

        let mut runs: Vec<Run> = Vec::new();
        let mut follows_kept = false;
        for (&step, mover) in present.iter().zip(&movers) {
            let (from, to, heading) = (step.from(), board.destination(step), step.heading());
            let [launch, landing] = [from, to].map(|square| board.next(square, way.side(heading)));
            let is_kept = !lifted.contains(mover);
            match runs.last_mut() {
                _ if !is_kept => {}
                Some(run) if follows_kept && (run.to, run.heading) == (from, heading) => {
                    *run = Run { to, landing, length: run.length + 1, ..*run };
                }
                _ => runs.push(Run { mover: *mover, from, to, heading, length: 1, launch, landing }),
            }
            follows_kept = is_kept;
        }

        let lifted_in = |boxes: &[Square]| lifted.iter().map(|&number| boxes[number as usize]).collect();
        let kept = (0..).zip(ends[0].iter().copied()).filter(|(number, _)| !lifted.contains(number));
        Self {
            way,
            window,
            kept: kept.collect(),
            runs,
            lifted: lifted_in(&ends[0]),
            targets: lifted_in(&ends[1]),
            other_sources: Vec::new(),
            other_endings: Vec::new(),
            player,
            starts_anywhere: players[0].0.is_none(),
            last_player,
            ends_anywhere: players[1].0.is_none(),
            present,
        }
    }

    /// A task for shortening a whole solution. Lifted boxes may end on spare goals, and the walks are counted from
    /// where the player is now.
    pub(crate) fn of_solution(
        board: &Board,
        plan: &Plan,
        window: Range<usize>,
        lifted: &[u32],
        way: Way,
    ) -> Self {
        let mut task = Self { starts_anywhere: false, ..Self::new(board, plan, window, lifted, way) };
        if task.ends_anywhere && board.has_spare_goals() {
            let (mut filled, mut spare) = (plan.boxes_at(board, plan.len()), board.goals.clone());
            filled.sort_unstable();
            spare.retain(|goal| filled.binary_search(goal).is_err());
            sort_squares(&mut spare, &|goal| board.manhattan(goal, task.lifted[0]) as i64);
            task.targets.extend(spare.into_iter().take(MAX_LIFTED - lifted.len()));
        }
        task
    }

    /// The squares that the first lifted box may begin on.
    pub(crate) fn sources(&self) -> impl Iterator<Item = Square> {
        [self.lifted[0]].into_iter().chain(self.other_sources.iter().copied())
    }

    /// The squares that may stand for the first target.
    pub(crate) fn endings(&self) -> impl Iterator<Item = Square> {
        [self.targets[0]].into_iter().chain(self.other_endings.iter().copied())
    }

    pub(crate) fn kept_squares(&self) -> impl Iterator<Item = Square> {
        self.kept.iter().map(|&(_, square)| square)
    }

    /// The kept boxes' numbers and squares at a stage.
    pub(crate) fn kept_at(&self, stage: usize) -> Vec<(u32, Square)> {
        let mut kept = self.kept.clone();
        for run in &self.runs[..stage] {
            let place = kept.partition_point(|&(number, _)| number < run.mover);
            kept[place].1 = run.to;
        }
        kept
    }

    pub(crate) fn kept_pushes(&self) -> u32 {
        self.runs.iter().map(|run| run.length).sum()
    }

    /// The square that the player must reach to end a stage.
    pub(crate) fn exit(&self, stage: usize) -> Square {
        self.runs.get(stage).map_or(self.last_player, |run| run.launch)
    }
}
