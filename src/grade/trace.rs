//! An attempt played by the environments' rules, where a blocked step does nothing.

use crate::format::{Action, Attempt};
use crate::level::{Direction, Level};
use crate::play::Position;

/// Steps count from 1, and step 0 is the start.
pub(super) struct Trace {
    position: Position,
    /// The steps that moved the player, and how many of those there are up to each step.
    moves: Vec<Direction>,
    moves_by: Vec<usize>,
    /// The steps that pushed a box.
    pub(super) pushes: Vec<usize>,
    pub(super) bumps: u64,
    /// The first step that changed nothing.
    pub(super) first_idle: Option<usize>,
    pub(super) solved_at: Option<usize>,
}

impl Trace {
    pub(super) fn new(level: &Level, attempt: &Attempt) -> Self {
        let position = Position::new(level.clone());
        let solved_at = position.is_solved().then_some(0);
        let (moves, moves_by, pushes) = (Vec::new(), vec![0], Vec::new());
        let mut trace = Self { position, moves, moves_by, pushes, bumps: 0, first_idle: None, solved_at };
        for action in attempt.actions() {
            trace.play(action);
            // An environment looks for the win after a step, so a level that starts solved still gets one.
            if attempt.ends_at_win && trace.solved_at.is_some() && trace.position.is_solved() {
                break;
            }
        }
        trace
    }

    fn play(&mut self, action: Action) {
        let (number, position) = (self.moves_by.len(), &mut self.position);
        let meets_box = |way| position.player().step(way).is_some_and(|next| position.is_box(next));
        let played = match action {
            Action::Wait => None,
            Action::Walk(way) if meets_box(way) => None,
            Action::Walk(way) | Action::Step(way) => position.step(way).ok(),
        };
        match played {
            None => {
                self.bumps += u64::from(action != Action::Wait);
                self.first_idle.get_or_insert(number);
            }
            Some(step) if step.pushed => {
                self.pushes.push(number);
                self.solved_at = self.solved_at.or_else(|| position.is_solved().then_some(number));
            }
            Some(_) => {}
        }
        self.moves.extend(played.map(|step| step.direction));
        self.moves_by.push(self.moves.len());
    }

    pub(super) fn steps(&self) -> usize {
        self.moves_by.len() - 1
    }

    /// The position after a step.
    pub(super) fn at(&mut self, step: usize) -> &Position {
        let wanted = self.moves_by[step];
        while self.position.history().len() > wanted {
            self.position.undo();
        }
        for &direction in &self.moves[self.position.history().len()..wanted] {
            self.position.step(direction).expect("it was played before");
        }
        &self.position
    }
}
