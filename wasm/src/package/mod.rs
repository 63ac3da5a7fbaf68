//! The functions of the npm package. `web/package/types.d.ts` has their types.

mod arguments;
mod generation;
mod position;

use minpush::format::{Attempt, Entry, Format, ReadError};
use minpush::page::{self, Limits, Listener, Refusal};
use minpush::report::{self, Advice, Blame, Inspection, Start, Verdict, Verification};
use minpush::{Grader, Level, Position};
use serde_json::{Value, json};

use arguments::{Arguments, words};

/// The longest solution that is passed on as a string.
const MAX_MOVES: u64 = 100_000_000;

pub fn answer(name: &str, json: &str, content: &[u8], listener: &mut dyn Listener) -> Result<Value, Refusal> {
    if name == "generate" {
        return generation::generate(arguments::parse(json)?, listener);
    }
    let arguments: Arguments = arguments::parse(json)?;
    let listener = if arguments.wants_progress { listener } else { &mut () };
    let text = || str::from_utf8(content).map_err(words);
    let blame = || Ok::<_, Refusal>(Blame::new(&arguments.settings()?.for_solve()?));
    match name {
        "minPushes" => min_pushes(text()?),
        "solve" => solve(arguments.entry(content)?, &arguments, &mut blame()?, listener),
        "solveAll" => {
            let mut blame = blame()?;
            let solved = |entry: Result<Entry, ReadError>| {
                let result =
                    solve(entry.map_err(|error| error.plain_cause())?, &arguments, &mut blame, &mut ())?;
                listener.take(&|| result.clone());
                Ok(result)
            };
            arguments.entries(content)?.map(solved).collect()
        }
        "verify" => {
            let moves = arguments.solution.as_deref().ok_or("no moves")?;
            let judge = |level: &Level| Verdict::of_text(level, moves, MAX_MOVES);
            Ok(json!(Verification::new(&arguments.entry(content)?, judge)))
        }
        "hint" => {
            let level = arguments.advanced(arguments.entry(content)?)?.level.map_err(words)?;
            hint(Position::new(level), &arguments)
        }
        "positionHint" => hint(position::restore(text()?.parse().map_err(words)?, &arguments)?, &arguments),
        "grade" => grade(&arguments.entry(content)?.level.map_err(words)?, &arguments),
        "check" => Ok(json!(Inspection::of(content))),
        _ => Err("no such function".to_owned()),
    }
}

fn solve(
    entry: Entry,
    arguments: &Arguments,
    blame: &mut Blame,
    listener: &mut dyn Listener,
) -> Result<Value, Refusal> {
    let (entry, options) = (arguments.advanced(entry)?, arguments.settings()?.for_solve()?);
    let given = arguments.solution.as_ref().zip(entry.level.as_ref().ok());
    let start = Start::given(given.map(|(moves, level)| Verdict::of_text(level, moves, MAX_MOVES)))?;
    Ok(json!(report::solve(&entry, &start, &options, blame, page::reporter(listener, Limits::FULL))))
}

fn hint(mut position: Position, arguments: &Arguments) -> Result<Value, Refusal> {
    if let Some(moves) = &arguments.solution {
        follow(&mut position, moves);
    }
    Ok(json!(Advice::from(position.hint_with(&arguments.settings()?.for_hint()?, ()))))
}

/// Makes hints start from these moves, unless the player has strayed so that they no longer solve the position.
fn follow(position: &mut Position, moves: &str) {
    if let Some(known) = Verdict::of_text(&position.to_level(), moves, MAX_MOVES).solution() {
        position.follow(known).expect("it was just replayed");
    }
}

fn grade(level: &Level, arguments: &Arguments) -> Result<Value, Refusal> {
    let environment = arguments.environment.as_deref().map(str::parse).transpose().map_err(words)?;
    let items = Vec::from_iter(arguments.attempt.iter().map(String::as_str));
    let attempt = Attempt::from_list(&items, environment).map_err(words)?;
    let settings = arguments.settings()?;
    let mut options = settings.for_solve()?;
    options.minimize = settings.minimize.map_or(Grader::DEFAULT_OBJECTIVE, |measures| measures.objective);
    Ok(json!(Grader::new(level, &options).grade(&attempt, ())))
}

fn min_pushes(rows: &str) -> Result<Value, Refusal> {
    if let Some(pushes) = minpush::min_pushes(rows.lines().map(|row| Vec::from_iter(row.chars()))) {
        return Ok(pushes.into());
    }
    // There is no answer for a malformed grid either, and the reader tells the cause.
    let grid = Value::from_iter(rows.lines().map(|row| [row])).to_string();
    let entry = page::entries(grid.as_bytes(), Format::LeetCode, None).next().ok_or("no grid")?;
    let level = entry.map_err(words)?.level.map_err(|problem| problem.cause)?;
    if level.boxes().len() != 1 || level.height() != rows.lines().count() {
        return Err("the grid must be a rectangle with one box".to_owned());
    }
    Ok((-1).into())
}
