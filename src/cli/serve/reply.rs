//! What a request is answered with.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll};

use http_body_util::{Either, Full};
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use tokio::sync::mpsc;

/// A response's media type and content.
pub struct Reply(pub &'static str, pub Either<Full<Bytes>, Lines>);

impl Reply {
    pub fn new(media_type: &'static str, content: impl Into<Bytes>) -> Self {
        Self(media_type, Either::Left(Full::new(content.into())))
    }

    pub fn json(value: &serde_json::Value) -> Self {
        Self::new("application/json", value.to_string())
    }

    /// Sends lines as they come. The channel closes when the page goes away.
    pub fn lines(receiver: mpsc::Receiver<String>) -> Self {
        Self("application/x-ndjson", Either::Right(Lines(receiver)))
    }
}

/// Why a request is turned down, in words that the page shows.
pub struct Refusal(pub StatusCode, pub String);

impl Refusal {
    pub fn bad_input(cause: impl ToString) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, cause.to_string())
    }

    pub fn not_found() -> Self {
        Self(StatusCode::NOT_FOUND, "no such page".to_owned())
    }

    pub fn internal(cause: impl ToString) -> Self {
        Self(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
    }
}

pub struct Lines(mpsc::Receiver<String>);

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.0.poll_recv(context).map(|line| Some(Ok(Frame::data((line? + "\n").into()))))
    }
}
