//! `hanner serve`: the workbench's address, its guard and its files.

mod boards;
mod jobs;
mod results;
mod sheets;

use crate::arguments::Options;
use crate::runner::print_line;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::{Value as Data, json};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

/// A browser keeps a worksheet for one port, so the same one is used whenever it is free.
const USUAL_PORT: u16 = 8953;
const MAX_REQUEST_BYTES: usize = 1 << 20;

const STUDIES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/studies.rs"));

macro_rules! page_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Workbench {
    /// The start of every path, with the token in it.
    prefix: String,
    hosts: [String; 2],
    jobs: jobs::Jobs,
    sheets: sheets::Sheets,
}

type Shared = State<Arc<Workbench>>;

pub fn run(options: Options, port: Option<u16>) -> io::Result<()> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port {
        Some(port) => bind(port)
            .map_err(|error| io::Error::other(format!("cannot listen on port {port}: {error}")))?,
        None => bind(USUAL_PORT).or_else(|_| bind(0))?,
    };
    let (port, mut token) = (listener.local_addr()?.port(), [0; 16]);
    getrandom::fill(&mut token).map_err(|error| io::Error::other(error.to_string()))?;
    let prefix = format!("/{:032x}", u128::from_le_bytes(token));
    let address = format!("http://127.0.0.1:{port}{prefix}/");
    print_line(&if options.json { json!({ "address": address }).to_string() } else { address });
    eprintln!(
        "Open that address in a browser. Whoever has it can use the workbench. Ctrl-C ends it."
    );
    let hosts = ["127.0.0.1", "localhost"].map(|host| format!("{host}:{port}"));
    let workbench = Arc::new(Workbench {
        prefix,
        hosts,
        jobs: jobs::Jobs::new(options),
        sheets: Default::default(),
    });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, routes(workbench)).await
    })
}

fn routes(workbench: Arc<Workbench>) -> Router {
    let files = page_files![
        "index.html",
        "style.css",
        "main.js",
        "dom.js",
        "server.js",
        "results.js",
        "editor.js",
        "worksheet.js",
        "format.js",
        "storage.js",
        "cooling.js",
        "boards.js",
        "games.js",
        "grid.js",
        "tour.hn"
    ];
    let files = files.map(|(name, content)| {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css",
            Some("js") => "text/javascript",
            _ => "text/plain; charset=utf-8",
        };
        (
            name.trim_end_matches("index.html"),
            get(async move || ([(header::CONTENT_TYPE, kind)], content)),
        )
    });
    let calls = [
        ("catalogue", get(catalogue)),
        ("run", post(sheets::run)),
        ("cool", post(sheets::cool)),
        ("board", post(boards::board)),
        ("advice", post(boards::advice)),
        ("open", post(boards::open)),
        ("progress", post(jobs::progress)),
        ("stop", post(jobs::stop)),
    ];
    let add = |router: Router<_>, (name, handler)| {
        router.route(&format!("{}/{name}", workbench.prefix), handler)
    };
    let router = files.into_iter().chain(calls).fold(Router::new(), add);
    router
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(workbench.clone(), guard))
        .with_state(workbench)
}

impl Workbench {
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

async fn guard(State(workbench): Shared, request: Request, next: Next) -> Response {
    if !workbench.admits(&request) {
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

async fn catalogue() -> Json<Data> {
    let builtins = hanner_lang::builtins::all().map(|builtin| {
        json!({ "name": builtin.name(), "signature": builtin.signature, "doc": builtin.doc, "example": builtin.example.0 })
    });
    Json(json!({ "builtins": builtins.collect::<Data>(), "studies": STUDIES }))
}
