//! What a person or an agent tried, blocked steps and idle actions included.

use super::environment::{Action, Environment};
use super::error::{MAX_STEPS, MovesError};
use super::list::Moves;
use super::{reply, words};
use crate::level::Direction;

/// Steps for a [`Grader`](crate::Grader). Unlike [`Moves`] it keeps every step of an environment, so that their
/// numbers are those of the log that it came from. The default has no steps.
#[derive(Clone, Debug, Default)]
pub struct Attempt {
    /// Run lengths are expanded only as they are played, so that an attempt takes the memory of its text.
    turns: Vec<Turn>,
    steps: u64,
    /// Whether the steps after a win are left out.
    pub(crate) ends_at_win: bool,
}

#[derive(Clone, Debug)]
enum Turn {
    Moves(Moves),
    Actions(Vec<Action>),
}

impl Attempt {
    /// The most steps that are read.
    pub const MAX_STEPS: u64 = MAX_STEPS;

    /// Reads moves or a reply in any form that [`Moves`] takes, or the action numbers of an environment.
    pub fn parse(written: &str, environment: Option<Environment>) -> Result<Self, MovesError> {
        Self::from_list(&[written], environment)
    }

    /// Reads a list of words, or of replies that are played one after the other.
    pub fn from_list(items: &[&str], environment: Option<Environment>) -> Result<Self, MovesError> {
        // Words are read together, so that a list which mixes notations is refused.
        if items.len() > 1 && items.iter().all(|item| item.chars().all(char::is_alphanumeric)) {
            return Self::parse(&items.join(", "), environment);
        }
        items.iter().try_fold(Self::empty(environment), |attempt, item| {
            let answer = reply::answer(item)?;
            match (Moves::in_environment(&answer, environment), environment) {
                (Err(MovesError::ActionNumbers), Some(rules)) => {
                    attempt.with_actions(words::numbers(&answer), rules)
                }
                (Ok(_), _)
                    if environment != Some(Environment::ReasoningGym) && words::may_state_length(&answer) =>
                {
                    Err(MovesError::Ambiguous("the number could be their length, or repeat a move"))
                }
                (moves, _) => moves.and_then(|moves| attempt.with(moves.count(), Turn::Moves(moves))),
            }
        })
    }

    /// The attempt that an environment's action numbers make.
    pub fn from_actions(
        numbers: impl IntoIterator<Item = i64>,
        environment: Environment,
    ) -> Result<Self, MovesError> {
        Self::empty(Some(environment)).with_actions(numbers.into_iter().collect(), environment)
    }

    /// The number of steps, of which an environment may play fewer.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Ends the attempt after so many steps, as an environment's step limit does.
    pub fn truncate(&mut self, max_steps: u64) {
        self.steps = self.steps.min(max_steps);
    }

    fn empty(environment: Option<Environment>) -> Self {
        Self { ends_at_win: environment.is_some_and(|it| it != Environment::ReasoningGym), ..Self::default() }
    }

    fn with_actions(self, numbers: Vec<i64>, environment: Environment) -> Result<Self, MovesError> {
        let actions: Result<Vec<_>, _> = environment.actions(numbers).collect();
        let actions = actions.map_err(|number| MovesError::UnknownAction(number, environment))?;
        self.with(actions.len() as u64, Turn::Actions(actions))
    }

    fn with(mut self, steps: u64, turn: Turn) -> Result<Self, MovesError> {
        self.steps += steps;
        self.turns.push(turn);
        if self.steps > MAX_STEPS { Err(MovesError::AttemptTooLong) } else { Ok(self) }
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> {
        let steps = self.turns.iter().flat_map(|turn| -> Box<dyn Iterator<Item = Action>> {
            match turn {
                Turn::Moves(moves) => Box::new(moves.directions().map(Action::Step)),
                Turn::Actions(actions) => Box::new(actions.iter().copied()),
            }
        });
        steps.take(self.steps as usize)
    }
}

impl FromIterator<Direction> for Attempt {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        let actions: Vec<_> = directions.into_iter().map(Action::Step).collect();
        Self { steps: actions.len() as u64, turns: vec![Turn::Actions(actions)], ends_at_win: false }
    }
}
