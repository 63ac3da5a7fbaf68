//! The WebAssembly module: it takes a request as bytes, and gives its answer as JSON.
//!
//! `web/engine/` calls it, for the static site and for the npm package.

mod package;
mod site;

use std::cell::Cell;

use minpush::page::Listener;
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The caller's side of a request.
    pub type Host;

    /// Takes a report of progress, as JSON.
    #[wasm_bindgen(method)]
    fn report(this: &Host, json: &str);
}

thread_local! {
    static LAST_PANIC: Cell<String> = Cell::default();
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| LAST_PANIC.set(panic.to_string())));
}

/// What the last panic was about, since the trap that ends it does not say. It is empty if there was none.
#[wasm_bindgen(js_name = takePanic)]
pub fn take_panic() -> String {
    LAST_PANIC.take()
}

/// Answers a request whose arguments are JSON, and whose `content` is that of a file. A refusal is thrown as a string.
#[wasm_bindgen]
pub fn call(name: &str, arguments: &str, content: &[u8], host: &Host) -> Result<String, String> {
    match name.strip_prefix("page/") {
        Some(name) => site::answer(name, arguments, content, &mut Caller(host)),
        None => package::answer(name, arguments, content, &mut Caller(host)).map(|it| it.to_string()),
    }
}

struct Caller<'a>(&'a Host);

impl Listener for Caller<'_> {
    /// A busy worker hears no message, so a caller that leaves ends the whole worker.
    fn is_gone(&self) -> bool {
        false
    }

    fn take(&mut self, report: &dyn Fn() -> Value) -> bool {
        self.0.report(&report().to_string());
        true
    }
}
