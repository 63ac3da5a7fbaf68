//! Solves and hints: a few at a time, within one memory limit, and only while their page listens.

use std::sync::Arc;
use std::time::Duration;

use hyper::StatusCode;
use minpush::page::{Listener, Request};
use minpush::{Options, Pool};
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::task::spawn_blocking;

use super::reply::{Refusal, Reply};

const MAX_SOLVES: usize = 2;
const MAX_HINTS: usize = 2;
/// How long a search waits for its turn. One that was just stopped needs a moment to end.
const TURN_WAIT: Duration = Duration::from_millis(500);
/// Hints have this part of the memory to themselves, so that they work during a solve.
const HINT_MEMORY_SHARE: usize = 8;
const REPORT_BACKLOG: usize = 16;

/// The searches of one kind.
pub struct Searches {
    turns: Arc<Semaphore>,
    pool: Pool,
}

impl Searches {
    /// One for solves and one for hints.
    pub fn pair(threads: usize, memory_limit: usize) -> (Self, Self) {
        let new = |turns, spare_threads, memory| Self {
            turns: Arc::new(Semaphore::new(turns)),
            pool: Pool::new(spare_threads, memory),
        };
        let for_hints = memory_limit / HINT_MEMORY_SHARE;
        (new(MAX_SOLVES, threads.saturating_sub(1), memory_limit - for_hints), new(MAX_HINTS, 0, for_hints))
    }

    async fn turn(&self) -> Result<(OwnedSemaphorePermit, Options), Refusal> {
        let Ok(Ok(turn)) = tokio::time::timeout(TURN_WAIT, Arc::clone(&self.turns).acquire_owned()).await
        else {
            return Err(Refusal(
                StatusCode::TOO_MANY_REQUESTS,
                "the solver is busy in other tabs: stop it there first".to_owned(),
            ));
        };
        let mut options = Options::default();
        options.pool = Some(self.pool.clone());
        Ok((turn, options))
    }

    /// Replies with the answer alone.
    pub async fn answer(&self, request: Request) -> Result<Reply, Refusal> {
        let (turn, options) = self.turn().await?;
        // If the page goes away, this future is dropped, and the receiver with it.
        let (sender, _receiver) = mpsc::channel(1);
        let answer = spawn_blocking(move || {
            let _turn = turn;
            request.answer(options, &mut Page(sender))
        });
        Ok(Reply::json(&answer.await.map_err(Refusal::internal)?.map_err(Refusal::bad_input)?))
    }

    /// Replies with a line for each report, and then the answer. `room` is held until the search ends.
    pub async fn stream(&self, request: Request, room: OwnedSemaphorePermit) -> Result<Reply, Refusal> {
        let (turn, options) = self.turn().await?;
        let (sender, receiver) = mpsc::channel(REPORT_BACKLOG);
        spawn_blocking(move || {
            let mut page = Page(sender);
            let answer = request.answer(options, &mut page);
            drop((turn, room));
            // The reply has begun, so a refusal is its last line.
            let last = answer.unwrap_or_else(|refusal| json!({ "refusal": refusal }));
            page.0.blocking_send(last.to_string()).ok();
        });
        Ok(Reply::lines(receiver))
    }
}

/// The channel closes when the page goes away.
struct Page(mpsc::Sender<String>);

impl Listener for Page {
    fn is_gone(&self) -> bool {
        self.0.is_closed()
    }

    fn take(&mut self, report: &dyn Fn() -> Value) -> bool {
        self.0.try_reserve().map(|slot| slot.send(report().to_string())).is_ok()
    }
}
