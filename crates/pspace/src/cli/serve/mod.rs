//! `pspace serve`: the workbench's page, and the requests behind it.

mod api;
mod guard;
mod request;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router, middleware};
use clap::Args;
use serde_json::json;

use self::api::Workbench;
use crate::cli::search::Search;
use crate::files::deliver;
use crate::formats::Reader;
use crate::rows::Status;
use crate::solve::{Monitor, Solver};

const MOST_REQUEST_BYTES: usize = 64 << 20;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "index.html" "style.css" "gallery.json" "api.js" "dom.js" "gadget.js" "gallery.js" "game.js" "main.js"
    "painter.js" "panes.js" "picker.js" "setup.js" "stage.js"
};

#[derive(Args)]
#[command(after_help = "A search takes up to 10 s, or --time-limit.")]
pub struct Serve {
    /// Rules files, whose games are added to the list
    #[arg(value_name = "RULES")]
    rules: Vec<String>,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7878)]
    port: u16,
    #[command(flatten)]
    search: Search,
}

impl Serve {
    pub fn run(self) -> Result<Status> {
        // Here a panic fails its request alone.
        drop(std::panic::take_hook());
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port)).with_context(|| {
            format!("cannot listen on port {}; --port 0 picks a free one", self.port)
        })?;
        listener.set_nonblocking(true)?;
        let mut reader = Reader::default();
        for name in &self.rules {
            reader.games.add(Reader::with_files().find_game(name)?);
        }
        let workbench =
            Workbench::new(reader, Solver::new(self.search.settings()), self.search.interactive());
        let routes = Router::new()
            .route(
                "/api/{name}",
                post(answer).fallback(|| async {
                    refusal(StatusCode::METHOD_NOT_ALLOWED, "this takes a POST of JSON")
                }),
            )
            .fallback(file)
            .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
            .layer(middleware::from_fn(guard::own_page_only))
            .with_state(Arc::new(workbench));
        deliver(&mut std::io::stdout(), &format!("http://{}/\n", listener.local_addr()?))?;
        crate::cli::tell("Open that address in a browser. Ctrl-C stops the workbench.");
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = axum::serve::ListenerExt::tap_io(
                tokio::net::TcpListener::from_std(listener)?,
                |stream| _ = stream.set_nodelay(true),
            );
            axum::serve(listener, routes).await
        })?;
        Ok(Status::Answered)
    }
}

fn refusal(status: StatusCode, why: impl ToString) -> Response {
    (status, Json(json!({"error": why.to_string()}))).into_response()
}

async fn file(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let Some((_, text)) = FILES.iter().find(|file| file.0 == name) else {
        return refusal(StatusCode::NOT_FOUND, "there is no such page");
    };
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("json") => "application/json",
        _ => "text/html",
    };
    ([(CONTENT_TYPE, format!("{kind}; charset=utf-8"))], *text).into_response()
}

/// Stops a search once nobody waits for it. A request is dropped when its connection closes.
struct Waiter(Monitor);

impl Drop for Waiter {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

async fn answer(
    State(workbench): State<Arc<Workbench>>,
    Path(name): Path<String>,
    body: Result<Bytes, axum::extract::rejection::BytesRejection>,
) -> Response {
    let (body, waiter) = match body {
        Ok(body) => (body, Waiter(Monitor::default())),
        Err(rejection) => return refusal(rejection.status(), rejection.body_text()),
    };
    let monitor = waiter.0.clone();
    match tokio::task::spawn_blocking(move || workbench.answer(&name, &body, &monitor)).await {
        Ok(Ok((kind, bytes))) => ([(CONTENT_TYPE, kind)], bytes).into_response(),
        Ok(Err(error)) => refusal(StatusCode::BAD_REQUEST, format_args!("{error:#}")),
        Err(_) => refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "pspace failed on this request; its terminal has the details",
        ),
    }
}
