//! New levels.

use std::ops::RangeInclusive;

use minpush::generate::{Generator, Request};
use minpush::page::{Listener, Refusal};
use serde::Deserialize;
use serde_json::{Value, json};

use super::arguments::words;

/// The least and the most, either of which may be open.
type Band = [Option<u64>; 2];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Wish {
    count: Option<usize>,
    size: Option<[usize; 2]>,
    boxes: Option<usize>,
    pushes: Band,
    moves: Band,
    style: Option<String>,
    seed: Option<u64>,
    work_limit: Option<u64>,
}

fn narrowed(any: RangeInclusive<u64>, [least, most]: Band) -> RangeInclusive<u64> {
    least.unwrap_or(*any.start())..=most.unwrap_or(*any.end())
}

pub fn generate(wish: Wish, listener: &mut dyn Listener) -> Result<Value, Refusal> {
    let mut request = Request::default();
    [request.width, request.height] = wish.size.unwrap_or([request.width, request.height]);
    request.boxes = wish.boxes.unwrap_or(request.boxes);
    request.pushes = narrowed(request.pushes, wish.pushes);
    request.moves = narrowed(request.moves, wish.moves);
    request.style = wish.style.map_or(Ok(request.style), |style| style.parse())?;
    request.seed = wish.seed.unwrap_or(request.seed);
    request.work_limit = wish.work_limit.unwrap_or(request.work_limit);
    let mut levels = Vec::new();
    for made in Generator::new(&request).map_err(words)?.take(wish.count.unwrap_or(1)) {
        let level = json!(made.map_err(words)?);
        listener.take(&|| level.clone());
        levels.push(level);
    }
    Ok(levels.into())
}
