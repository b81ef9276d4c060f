//! The workbench over HTTP: its address, its guard and its routes.

mod jobs;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use hanner_workbench::{Cell, Match, Request as Call};
use percent_encoding::percent_decode;
use serde::Deserialize;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

pub use jobs::NewBudget;

/// A browser keeps a worksheet for one port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 8953;
const MAX_REQUEST_BYTES: usize = 1 << 20;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Server {
    /// The start of every path, with the token in it.
    prefix: String,
    hosts: [String; 2],
    jobs: jobs::Jobs,
}

type Shared = State<Arc<Server>>;

/// Serves this machine alone, until the process ends. `announce` gets the address, with its secret token.
pub fn serve(port: Option<u16>, budget: NewBudget, announce: &dyn Fn(String)) -> io::Result<()> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port {
        Some(port) => bind(port)
            .map_err(|error| io::Error::other(format!("cannot listen on port {port}: {error}")))?,
        None => bind(USUAL_PORT).or_else(|_| bind(0))?,
    };
    let (port, mut token) = (listener.local_addr()?.port(), [0; 16]);
    getrandom::fill(&mut token).map_err(|error| io::Error::other(error.to_string()))?;
    let prefix = format!("/{:032x}", u128::from_le_bytes(token));
    announce(format!("http://127.0.0.1:{port}{prefix}/"));
    let hosts = ["127.0.0.1", "localhost"].map(|host| format!("{host}:{port}"));
    let server = Arc::new(Server { prefix, hosts, jobs: jobs::Jobs::new(budget) });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, routes(server)).await
    })
}

fn routes(server: Arc<Server>) -> Router {
    let mut router = Router::new();
    let path = |name: &str| format!("{}/{name}", server.prefix);
    for file in hanner_workbench::files() {
        let content = get(async move || ([(header::CONTENT_TYPE, file.kind)], file.content));
        router = router.route(&path(file.path), content);
    }
    let of_cell = |call: fn(Cell) -> Call| {
        post(move |State(server): Shared, Json(cell): Json<Cell>| async move {
            written(server.jobs.run(cell.job.clone(), call(cell)).await)
        })
    };
    let of_match = |call: fn(Match) -> Call| {
        post(move |State(server): Shared, Json(game): Json<Match>| async move {
            written(server.jobs.run(game.job.clone(), call(game)).await)
        })
    };
    router
        .route(
            &path("catalogue"),
            get(async |State(server): Shared| written(server.jobs.answer_at_once(Call::Catalogue))),
        )
        .route(&path("run"), of_cell(Call::Run))
        .route(&path("cool"), of_cell(Call::Cool))
        .route(&path("board"), of_match(Call::Board))
        .route(&path("advice"), of_match(Call::Advice))
        .route(&path("open"), post(open))
        .route(
            &path("progress"),
            post(async |State(server): Shared, Json(Named { job })| {
                Json(server.jobs.progress(&job))
            }),
        )
        .route(
            &path("stop"),
            post(async |State(server): Shared, Json(Named { job })| Json(server.jobs.stop(&job))),
        )
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(server.clone(), guard))
        .with_state(server)
}

/// `Json` would compile the writer into this crate, which is not optimised.
fn written(answer: hanner_workbench::Response) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], answer.to_string())
}

#[derive(Deserialize)]
struct Named {
    job: String,
}

async fn open(State(server): Shared, headers: HeaderMap, bytes: Bytes) -> impl IntoResponse {
    let text = |header| {
        let encoded = headers.get(header).map(HeaderValue::as_bytes).unwrap_or_default();
        percent_decode(encoded).decode_utf8_lossy().into_owned()
    };
    written(server.jobs.run(text("job"), Call::Open(text("file-name"), bytes.into())).await)
}

impl Server {
    /// Only requests that have the token, and that no other site has made a browser send.
    fn admits(&self, request: &Request) -> bool {
        let is_own = |name, scheme: &str| {
            request
                .headers()
                .get(name)
                .map(|value| self.hosts.iter().any(|host| *value == format!("{scheme}{host}")))
        };
        let start = request.uri().path().as_bytes().get(..self.prefix.len()).unwrap_or_default();
        constant_time_eq::constant_time_eq(start, self.prefix.as_bytes())
            && is_own(header::HOST, "") == Some(true)
            && is_own(header::ORIGIN, "http://") != Some(false)
    }
}

async fn guard(State(server): Shared, request: Request, next: Next) -> Response {
    if !server.admits(&request) {
        return (StatusCode::FORBIDDEN, "Open the address that `hanner serve` printed.")
            .into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
