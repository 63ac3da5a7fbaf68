//! A level being played. It lives in the caller's module, and a worker gets a copy for each hint.

use minpush::format::Moves;
use minpush::page::Refusal;
use minpush::report::MAX_PLAYED;
use minpush::{Cell, Direction, Level, Position};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use super::arguments::{self, Arguments, words};

/// What `Position` in `web/package/position.js` holds.
#[wasm_bindgen]
pub struct Game(Position);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str, content: &[u8]) -> Result<Game, Refusal> {
        let arguments: Arguments = arguments::parse(json)?;
        let mut position = Position::new(arguments.entry(content)?.level.map_err(words)?);
        play(&mut position, arguments.from.as_deref().unwrap_or_default())?;
        Ok(Self(position))
    }

    /// Answers as JSON. `text` is moves, or a cell as JSON.
    pub fn ask(&mut self, name: &str, text: &str) -> Result<String, Refusal> {
        let position = &mut self.0;
        let cell = || {
            let pair = serde_json::from_str::<[usize; 2]>(text);
            pair.map(|[row, column]| Cell::new(row, column)).map_err(|_| format!("{text} is not a cell"))
        };
        let answer = match name {
            "step" => json!(play(position, text)?),
            "move" => json!(position.step(direction(text)?).ok().map(|step| step.letter())),
            "undo" => json!(position.undo().map(|step| step.letter())),
            "history" => json!(position.lurd()),
            "pushes" => json!(position.pushes()),
            "moves" => json!(position.moves()),
            "player" => pair(position.player()),
            "boxes" => position.boxes().iter().copied().map(pair).collect(),
            "goals" => position.start().goals().iter().copied().map(pair).collect(),
            "board" => json!(position.to_level().to_string()),
            "start" => json!(position.start().to_string()),
            "isSolved" => json!(position.is_solved()),
            "isDead" => json!(position.is_dead()),
            "movesTo" => json!(position.moves_to(cell()?).map(letters)),
            "boxRoutes" => {
                let routes = position.box_routes(cell()?).ok_or_else(|| format!("no box is at {text}"))?;
                let route = |cell| json!({ "cell": pair(cell), "moves": routes.moves_to(cell).map(letters) });
                routes.cells().map(route).collect()
            }
            _ => return Err("no such method".to_owned()),
        };
        Ok(answer.to_string())
    }
}

/// The position after `from`, with as much of its last hint's solution as still holds.
pub fn restore(start: Level, arguments: &Arguments) -> Result<Position, Refusal> {
    let (mut position, history) = (Position::new(start), arguments.from.as_deref().unwrap_or_default());
    let mut shared = 0;
    if let Some([earlier, solution]) = &arguments.followed {
        play(&mut position, earlier)?;
        super::follow(&mut position, solution);
        shared = earlier.bytes().zip(history.bytes()).take_while(|(then, now)| then == now).count();
        (shared..earlier.len()).for_each(|_| _ = position.undo());
    }
    play(&mut position, history.get(shared..).unwrap_or_default())?;
    Ok(position)
}

/// Plays all the moves or none, and gives them with capitals for pushes.
fn play(position: &mut Position, text: &str) -> Result<String, Refusal> {
    let moves: Moves = text.parse().map_err(words)?;
    if moves.count().saturating_add(position.moves()) > MAX_PLAYED {
        return Err(format!("past the limit of {MAX_PLAYED} moves"));
    }
    let mut played = String::new();
    for (direction, step) in moves.directions().zip(1..) {
        match position.step(direction) {
            Ok(step) => played.push(step.letter()),
            Err(cause) => {
                played.chars().for_each(|_| _ = position.undo());
                return Err(format!("step {step} ({}) {cause}", direction.letter()));
            }
        }
    }
    Ok(played)
}

fn direction(text: &str) -> Result<Direction, Refusal> {
    let moves = text.parse::<Moves>().ok().filter(|moves| moves.count() == 1);
    moves.and_then(|moves| moves.directions().next()).ok_or_else(|| format!("{text:?} is not a direction"))
}

fn pair(cell: Cell) -> Value {
    json!([cell.row, cell.column])
}

fn letters(moves: Vec<Direction>) -> String {
    moves.into_iter().map(Direction::letter).collect()
}
