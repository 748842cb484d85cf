//! The preview's server: its routes, and the stream of events that keeps pages up to date.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;
use tokio::sync::watch::Receiver;

use super::audience::{Audience, Seat};
use super::{Preview, files, guard};
use crate::demo;

/// The files of the script that runs in each page, which are served below `/.playdoc/`.
const CLIENT: [(&str, &str); 7] = [
    ("preview.js", include_str!("client/preview.js")),
    ("patch.js", include_str!("client/patch.js")),
    ("pending.js", include_str!("client/pending.js")),
    ("pending.css", include_str!("client/pending.css")),
    ("place.js", include_str!("client/place.js")),
    ("panel.js", include_str!("client/panel.js")),
    ("panel.css", include_str!("client/panel.css")),
];

/// The server, ready to run on a thread of its own.
pub fn server(
    listener: TcpListener,
    preview: Receiver<Preview>,
    audience: Audience,
) -> io::Result<impl FnOnce() + Send + 'static> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    let listener = {
        let _context = runtime.enter();
        tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)))
    };
    let events = async move |State(preview): State<Receiver<Preview>>, uri: Uri| {
        events(preview, audience.join(uri.query().unwrap_or_default()))
    };
    let mut router = Router::new()
        .route("/.playdoc/events", get(events))
        .route("/.playdoc/progress", get(async || demo::progress()));
    for (name, text) in CLIENT {
        let answer = get(async move || files::whole(name, text.into()));
        router = router.route(&format!("/.playdoc/{name}"), answer);
    }
    let router = router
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
fn events(mut preview: Receiver<Preview>, seat: Seat) -> impl IntoResponse {
    preview.mark_changed();
    Sse::new(futures_util::stream::unfold(
        (preview, seat),
        async |(mut preview, seat)| {
            preview.changed().await.ok()?;
            let status = serde_json::to_string(&preview.borrow_and_update().status).ok()?;
            let event = Event::default().data(status);
            Some((Ok::<_, Infallible>(event), (preview, seat)))
        },
    ))
}

async fn file(State(preview): State<Receiver<Preview>>, request: Request) -> Response {
    let (built, edits) = {
        let preview = preview.borrow();
        (preview.built.clone(), preview.status.edits)
    };
    files::answer(built, edits, request.into_parts().0).await
}
