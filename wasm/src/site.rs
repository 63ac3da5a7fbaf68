//! What `minpush serve` answers under `/api/`.

use minpush::Options;
use minpush::page::{self, Effort, Limits, Listener, Refusal, Request};
use serde_json::json;

/// A phone ends a page that takes much more.
const SOLVE_BYTES: usize = 512 << 20;
const HINT_BYTES: usize = 128 << 20;

pub fn answer(
    name: &str,
    arguments: &str,
    content: &[u8],
    listener: &mut dyn Listener,
) -> Result<String, Refusal> {
    let read = |name, input: &[u8]| page::read(name, input).map_err(|error| error.plain_cause());
    match name {
        "art" => Ok(page::art().to_string()),
        "icon" => Ok(json!(page::icon()).to_string()),
        "levels" => read("Samples", page::SAMPLES.as_bytes()),
        "read" => read("", content),
        _ => {
            let request =
                Request::parse(name, arguments.as_bytes(), Limits::FULL).ok_or("no such question")??;
            let mut options = Options::default();
            options.memory_limit = match request.effort {
                Effort::Quick => request.bytes,
                Effort::Short => HINT_BYTES,
                Effort::Long => SOLVE_BYTES,
            };
            Ok(request.answer(options, listener)?.to_string())
        }
    }
}
