//! What the page asks about a board, and the answers that need no search.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Limits, Refusal};
use crate::format::Moves;
use crate::report::Settings;
use crate::{Cell, Direction, Level, Options, Position, Solution};

/// The memory for a question about the smallest board: enough for a search of [`Position::DEAD_CHECK_TIME`].
const LEAST_BYTES: usize = 4 << 20;

/// The keys of all the questions. Cells are numbered in reading order.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Fields {
    board: Option<String>,
    pub(super) moves: Option<String>,
    minimize: Option<String>,
    from: Option<usize>,
    to: Option<usize>,
    seconds: Option<f64>,
    work_limit: Option<u64>,
    certificate: bool,
    pub(super) title: Option<String>,
    pub(super) header: String,
    pub(super) notes: String,
}

pub(super) struct Question {
    pub(super) level: Level,
    pub(super) settings: Settings,
    pub(super) fields: Fields,
    pub(super) limits: Limits,
}

/// The solution that the moves make, if they make one that the page can replay.
pub(super) fn replay(level: &Level, moves: &str, limits: Limits) -> Option<Solution> {
    let moves = Some(moves).filter(|text| text.len() as u64 <= 2 * limits.moves())?.parse::<Moves>().ok();
    moves.filter(|moves| moves.count() <= limits.moves())?.replay(level).ok()
}

pub(super) fn solution_json(solution: Option<&Solution>, limits: Limits) -> Value {
    solution.filter(|solution| solution.moves() <= limits.moves()).map_or(
        Value::Null,
        |solution| json!({ "lurd": solution.as_str(), "pushes": solution.pushes(), "moves": solution.moves() }),
    )
}

/// The cells by their numbers.
pub(super) fn cells_json(cells: impl IntoIterator<Item = Cell>, width: usize) -> Value {
    cells.into_iter().map(|cell| cell.row * width + cell.column).collect()
}

impl Question {
    pub(super) fn parse(body: &[u8], limits: Limits) -> Result<Self, Refusal> {
        let mut fields: Fields = serde_json::from_slice(body).map_err(|error| error.to_string())?;
        let board = fields.board.take().ok_or("no board")?;
        let rows = || board.trim_matches(['\r', '\n']).lines();
        limits.check_size(rows().map(str::len).max().unwrap_or(0), rows().count())?;
        let level = board.parse::<Level>().map_err(|invalid| invalid.to_string())?;
        let settings = Settings {
            minimize: fields.minimize.as_deref().map(str::parse).transpose()?,
            time_limit: fields.seconds,
            work_limit: fields.work_limit,
            certificate: fields.certificate,
            ..Settings::default()
        };
        let question = Self { level, settings, fields, limits };
        if question.text_bytes() > limits.bytes() {
            return Err(format!("the notes are too long for the page{}", limits.why()));
        }
        Ok(question)
    }

    /// The most memory that an answer without a search takes.
    pub(super) fn bytes(&self) -> usize {
        let board = self.level.width() * self.level.height() * Limits::BYTES_PER_CELL;
        (LEAST_BYTES + board + self.text_bytes()).min(self.limits.bytes())
    }

    fn text_bytes(&self) -> usize {
        let Fields { moves, title, header, notes, .. } = &self.fields;
        let bytes = |text: &String| {
            let lines = text.lines().count().saturating_mul(Limits::BYTES_PER_LINE);
            lines.saturating_add(text.len().saturating_mul(Limits::BYTES_PER_TEXT_BYTE))
        };
        moves.iter().chain(title).chain([header, notes]).map(bytes).fold(0, usize::saturating_add)
    }

    /// The solution in `moves`, if there is one.
    pub(super) fn solution(&self) -> Option<Solution> {
        replay(&self.level, self.fields.moves.as_deref()?, self.limits)
    }

    fn cell(&self, number: Option<usize>) -> Result<Cell, Refusal> {
        let number = number.ok_or("no cell")?;
        Ok(Cell::new(number / self.level.width(), number % self.level.width()))
    }

    pub(super) fn check(self, options: Options) -> Value {
        let options = Options { time_limit: Some(Position::DEAD_CHECK_TIME), ..options };
        json!({ "dead": Position::new(self.level).is_dead_with(&options) })
    }

    /// The cells that the box on `from` can be pushed to.
    pub(super) fn reach(self) -> Result<Value, Refusal> {
        let (from, width) = (self.cell(self.fields.from)?, self.level.width());
        let routes = Position::new(self.level).box_routes(from).ok_or("no box is there")?;
        Ok(json!({ "cells": cells_json(routes.cells(), width) }))
    }

    /// The moves that take the box on `from`, or else the player, to `to`.
    pub(super) fn route(self) -> Result<Value, Refusal> {
        let (from, to) = (self.cell(self.fields.from)?, self.cell(self.fields.to)?);
        let position = Position::new(self.level);
        let moves =
            position.box_routes(from).map_or_else(|| position.moves_to(to), |routes| routes.moves_to(to));
        Ok(
            json!({ "moves": moves.map(|moves| moves.into_iter().map(Direction::letter).collect::<String>()) }),
        )
    }
}
