//! Answers requests from the last good build. A request's path is only ever a key into that build,
//! never a path on disk.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::sync::watch::Receiver;
use xxhash_rust::xxh3::xxh3_64;

use super::{Preview, guard};
use crate::build::Built;
use crate::diagnostic::Problem;
use crate::{terminal, url};

/// Stands in for every page until a build succeeds, to carry the list of errors.
const UNBUILT: &str = "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>The site has errors</title><body></body></html>";

/// The server, ready to run on a thread of its own.
pub fn server(
    listener: TcpListener,
    preview: Receiver<Preview>,
) -> io::Result<impl FnOnce() + Send + 'static> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    let listener = {
        let _context = runtime.enter();
        tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)))
    };
    let router = Router::new()
        .route("/.playdoc/events", get(events))
        .route(
            "/.playdoc/preview.js",
            get(async || respond("preview.js", include_str!("client/preview.js").into())),
        )
        .route(
            "/.playdoc/patch.js",
            get(async || respond("patch.js", include_str!("client/patch.js").into())),
        )
        .route(
            "/.playdoc/preview.css",
            get(async || respond("preview.css", include_str!("client/preview.css").into())),
        )
        .fallback(get(file))
        .layer(middleware::from_fn(screen))
        .with_state(preview);
    Ok(move || drop(runtime.block_on(async { axum::serve(listener, router).await })))
}

async fn screen(request: Request, next: Next) -> Response {
    let [host, origin] = [header::HOST, header::ORIGIN].map(|name| {
        request
            .headers()
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    });
    if !guard::permits(host, origin) {
        return (
            StatusCode::FORBIDDEN,
            "Open the preview by localhost or by an IP address.\n",
        )
            .into_response();
    }
    let mut response = next.run(request).await;
    response
        .headers_mut()
        .insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// Tells a page how things stand, at once and after every build.
async fn events(State(mut preview): State<Receiver<Preview>>) -> impl IntoResponse {
    preview.mark_changed();
    Sse::new(futures_util::stream::unfold(
        preview,
        async |mut preview| {
            preview.changed().await.ok()?;
            let status = serde_json::json!({ "errors": preview.borrow_and_update().errors });
            let event = Event::default()
                .retry(std::time::Duration::from_millis(500))
                .data(status.to_string());
            Some((Ok::<_, Infallible>(event), preview))
        },
    ))
}

async fn file(State(preview): State<Receiver<Preview>>, uri: Uri, headers: HeaderMap) -> Response {
    let Some(built) = preview.borrow().built.clone() else {
        return (StatusCode::INTERNAL_SERVER_ERROR, page(UNBUILT.into(), 0)).into_response();
    };
    // This reads from disk, and may make the search index or a bundle.
    match tokio::task::spawn_blocking(move || find(&built, &uri, &headers)).await {
        Ok(Ok(response)) => response,
        Ok(Err(problem)) => {
            terminal::report(std::slice::from_ref(&problem));
            (StatusCode::INTERNAL_SERVER_ERROR, problem.to_string()).into_response()
        }
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

fn find(built: &Arc<Built>, uri: &Uri, headers: &HeaderMap) -> Result<Response, Problem> {
    let decoded = url::decode(uri.path());
    let asked = url::compose(&decoded);
    // The 404 page links from the path of `base_url`, so the site answers there as well.
    let base = url::decode(&built.base_path);
    for path in ["/", &base]
        .into_iter()
        .filter_map(|root| asked.strip_prefix(root))
    {
        let is_folder = path.is_empty() || path.ends_with('/');
        let path = if is_folder {
            format!("{path}index.html")
        } else {
            path.to_owned()
        };
        if let Some(bytes) = built.read(&path)? {
            return Ok(if path.ends_with(".html") {
                page(bytes, built.copied)
            } else {
                ranged(&path, bytes, headers)
            });
        }
        if built.output.contains_key(&format!("{path}/index.html")) {
            let query = uri
                .query()
                .map(|query| format!("?{query}"))
                .unwrap_or_default();
            return Ok(Redirect::temporary(&format!("{}/{query}", uri.path())).into_response());
        }
    }
    let missing = built.read("404.html")?.unwrap_or_default();
    Ok((StatusCode::NOT_FOUND, page(missing, built.copied)).into_response())
}

fn respond(path: &str, bytes: Vec<u8>) -> Response {
    let media = mime_guess::from_path(path).first_or_octet_stream();
    let charset = if media.type_() == "text" {
        "; charset=utf-8"
    } else {
        ""
    };
    ([(header::CONTENT_TYPE, format!("{media}{charset}"))], bytes).into_response()
}

/// Browsers seek in audio and video only if a range of bytes is honoured.
fn ranged(path: &str, bytes: Vec<u8>, headers: &HeaderMap) -> Response {
    let range = || {
        let (first, last) = headers
            .get(header::RANGE)?
            .to_str()
            .ok()?
            .strip_prefix("bytes=")?
            .split_once('-')?;
        let last = if last.is_empty() {
            usize::MAX
        } else {
            last.parse().ok()?
        };
        Some(first.parse::<usize>().ok()?..=last.min(bytes.len().checked_sub(1)?))
    };
    match range().filter(|range| !range.is_empty()) {
        Some(range) => {
            let part = [(
                header::CONTENT_RANGE,
                format!("bytes {}-{}/{}", range.start(), range.end(), bytes.len()),
            )];
            (
                StatusCode::PARTIAL_CONTENT,
                part,
                respond(path, bytes[range].to_vec()),
            )
                .into_response()
        }
        None => respond(path, bytes),
    }
}

/// Adds the preview's script, which is told what this page and the site's copied files were.
fn page(mut html: Vec<u8>, copied: u64) -> Response {
    let digest = xxh3_64(&html);
    let script = format!(
        "<script src=\"/.playdoc/preview.js\" data-page=\"{digest:x}\" data-files=\"{copied:x}\"></script>"
    );
    let end = html
        .windows(7)
        .rposition(|tag| tag.eq_ignore_ascii_case(b"</body>"))
        .unwrap_or(html.len());
    html.splice(end..end, script.bytes());
    respond("page.html", html)
}
