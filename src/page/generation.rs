//! "Make me a level".

use serde::Deserialize;
use serde_json::{Value, json};

use super::question::solution_json;
use super::{Limits, Refusal};
use crate::generate::{Generator, Request};
use crate::{Objective, Options, optimize};

/// With these, a level takes seconds at the most, and the memory below.
const MAX_SIDE: usize = 12;
const MAX_BOXES: usize = 5;
const WORK_LIMIT: u64 = 3_000_000_000;
pub(super) const BYTES: usize = 32 << 20;

#[derive(Deserialize)]
pub(super) struct Wish {
    /// With the outer wall.
    side: usize,
    boxes: usize,
    /// The lowest that the least pushes may be.
    pushes: u64,
    seed: u64,
}

impl Wish {
    pub(super) fn grant(self, options: Options, limits: Limits) -> Result<Value, Refusal> {
        let Self { side, boxes, pushes, seed } = self;
        if side > MAX_SIDE || boxes > MAX_BOXES {
            return Err(format!(
                "the page makes levels of up to {MAX_SIDE} x {MAX_SIDE}, with {MAX_BOXES} boxes"
            ));
        }
        let (width, height, pushes, work_limit) = (side, side, pushes..=u64::MAX, WORK_LIMIT);
        let request = Request { width, height, boxes, pushes, seed, work_limit, ..Request::default() };
        let mut generator = Generator::new(&request).map_err(|bad| bad.to_string())?;
        let made = generator.next().expect("it has no end").map_err(|shortfall| shortfall.to_string())?;
        let minimize = Objective::PushesThenMoves;
        let options = Options { minimize, time_limit: None, work_limit: Some(WORK_LIMIT), ..options };
        let for_pushes = optimize(&made.level, made.solution.as_slice(), &options, ())
            .map_err(|error| error.to_string())?;
        if for_pushes.pushes != made.least_pushes {
            return Err(format!("the level that was made is too hard for the page{}", limits.why()));
        }
        Ok(json!({
            "board": made.level.to_string(),
            "for_pushes": solution_json(for_pushes.solution.as_ref(), limits),
            "for_moves": solution_json(made.solution.as_ref(), limits),
        }))
    }
}
