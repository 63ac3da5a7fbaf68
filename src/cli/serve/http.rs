//! Connections, and what every request must pass before it is answered.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use indicatif::HumanBytes;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::app::App;
use super::reply::{Lines, Refusal, Reply};

const MAX_CONNECTIONS: usize = 32;
const CONNECTION_BUFFER_BYTES: usize = 32 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);
const ACCEPT_RETRY: Duration = Duration::from_millis(50);
/// Threads for searches and for the short requests that go on beside them.
const WORKER_THREADS: usize = 8;

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// Answers requests until the process ends.
pub fn serve(listener: std::net::TcpListener, app: App) -> io::Result<Infallible> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(WORKER_THREADS)
        .build()?;
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let (app, connections) = (Arc::new(app), Arc::new(Semaphore::new(MAX_CONNECTIONS)));
        loop {
            let permit = Arc::clone(&connections).acquire_owned().await;
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(ACCEPT_RETRY).await;
                continue;
            };
            // Without this, each small reply could wait 40 ms for an acknowledgement.
            stream.set_nodelay(true).ok();
            let app = Arc::clone(&app);
            tokio::spawn(async move {
                let service = service_fn(|request| respond(&app, request));
                // An error here is a client that left, or did not speak HTTP.
                http1::Builder::new()
                    .max_buf_size(CONNECTION_BUFFER_BYTES)
                    .timer(TokioTimer::new())
                    .serve_connection(TokioIo::new(stream), service)
                    .await
                    .ok();
                drop(permit);
            });
        }
    })
}

async fn respond(
    app: &App,
    request: Request<Incoming>,
) -> Result<Response<Either<Full<Bytes>, Lines>>, Infallible> {
    let (status, Reply(media_type, body)) = match answer(app, request).await {
        Ok(reply) => (StatusCode::OK, reply),
        Err(Refusal(status, cause)) => (status, Reply::new("text/plain; charset=utf-8", cause)),
    };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", media_type)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

async fn answer(app: &App, request: Request<Incoming>) -> Result<Reply, Refusal> {
    let (head, body) = request.into_parts();
    if !is_local(&head.headers) {
        return Err(Refusal(
            StatusCode::FORBIDDEN,
            "minpush answers only its own page, on this machine".to_owned(),
        ));
    }
    match head.method {
        Method::GET | Method::HEAD => app.get(head.uri.path()),
        Method::POST => {
            let (body, held) = read_body(app, body).await?;
            app.post(head.uri.path(), body, held).await
        }
        _ => Err(Refusal(StatusCode::METHOD_NOT_ALLOWED, "use GET or POST".to_owned())),
    }
}

/// Whether the request names this machine, and comes from no other site's page.
///
/// The Host check defeats DNS rebinding. Any port is allowed, so that a forwarded one works.
fn is_local(headers: &HeaderMap) -> bool {
    let mut hosts = headers.get_all(header::HOST).iter().map(HeaderValue::to_str);
    let (Some(Ok(host)), None) = (hosts.next(), hosts.next()) else { return false };
    let name =
        host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].iter().any(|local| local.eq_ignore_ascii_case(name))
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

/// Waits for room, and reads the body into it.
async fn read_body(app: &App, mut body: Incoming) -> Result<(Vec<u8>, OwnedSemaphorePermit), Refusal> {
    let most = app.limits.request_bytes();
    let too_large = || {
        let cause = format!("the page takes up to {} at once{}", HumanBytes(most as u64), app.limits.why());
        Refusal(StatusCode::PAYLOAD_TOO_LARGE, cause)
    };
    let length = body.size_hint().exact().unwrap_or(most as u64);
    let length = usize::try_from(length).ok().filter(|&length| length <= most).ok_or_else(too_large)?;
    let held = app.bodies.take(length).await;
    let broken = || Refusal(StatusCode::BAD_REQUEST, "the request did not arrive whole".to_owned());
    let read = async {
        let mut bytes = Vec::with_capacity(length);
        while let Some(frame) = body.frame().await {
            let data = frame.map_err(|_| broken())?.into_data().unwrap_or_default();
            if bytes.len() + data.len() > length {
                return Err(too_large());
            }
            bytes.extend_from_slice(&data);
        }
        Ok((bytes, held))
    };
    tokio::time::timeout(BODY_TIMEOUT, read).await.map_err(|_| broken())?
}
