//! The routes. Each request carries its own board, so the server keeps nothing about a page.

use hyper::body::Bytes;
use minpush::Options;
use minpush::format::Reader;
use minpush::page::{self, Effort, Limits, Request};
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::spawn_blocking;

use super::assets;
use super::reply::{Refusal, Reply};
use super::room::{self, Room};
use super::searches::Searches;

pub struct App {
    pub levels: Bytes,
    pub limits: Limits,
    /// A request takes room for its body and then for its work. In that order, none can wait for ever.
    pub bodies: Room,
    pub work: Room,
    pub solves: Searches,
    pub hints: Searches,
}

impl App {
    pub fn get(&self, path: &str) -> Result<Reply, Refusal> {
        match path {
            "/api/levels" => Ok(Reply::new("application/json", self.levels.clone())),
            _ => assets::find(path).ok_or_else(Refusal::not_found),
        }
    }

    /// `held` is the body's room, which the question that is read from it takes over.
    pub async fn post(
        &self,
        path: &str,
        body: Vec<u8>,
        held: OwnedSemaphorePermit,
    ) -> Result<Reply, Refusal> {
        let (name, limits) = (path.strip_prefix("/api/").ok_or_else(Refusal::not_found)?, self.limits);
        if name == "read" {
            let read = move || {
                page::read_within("", &mut &body[..], |input| Reader::new(input), limits)
                    .map_err(|error| error.plain_cause())
            };
            return self.off_thread(limits.bytes(), held, read).await;
        }
        let request = Request::parse(name, &body, limits).ok_or_else(Refusal::not_found)?;
        drop(body);
        let request = request.map_err(Refusal::bad_input)?;
        match request.effort {
            Effort::Long => self.solves.stream(request, held).await,
            Effort::Short => self.hints.answer(request).await,
            Effort::Quick => {
                let mut options = Options::default();
                options.memory_limit = request.bytes;
                self.off_thread(request.bytes, held, || Ok(request.answer(options, &mut ())?.to_string()))
                    .await
            }
        }
    }

    /// Works beside the thread that serves the connections, once there are so many bytes to do it in.
    async fn off_thread(
        &self,
        bytes: usize,
        held: OwnedSemaphorePermit,
        work: impl FnOnce() -> Result<String, page::Refusal> + Send + 'static,
    ) -> Result<Reply, Refusal> {
        let permit = self.work.take(bytes).await;
        // The permits go with the work, which runs on if its page goes away.
        let answer = spawn_blocking(move || {
            let _held = held;
            work().map(|json| room::holding(json, permit))
        });
        Ok(Reply::new(
            "application/json",
            answer.await.map_err(Refusal::internal)?.map_err(Refusal::bad_input)?,
        ))
    }
}
