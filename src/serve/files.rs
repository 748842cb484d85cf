//! Answers requests from the last good build. A request's path is only ever a key into that build,
//! never a path on disk.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use axum::http::request::Parts;
use axum::http::{HeaderValue, Request, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use html5gum::Token;
use mime_guess::mime;
use tower_http::services::{ServeDir, ServeFile};
use xxhash_rust::xxh3::xxh3_64;

use super::generated::Generated;
use crate::build::Built;
use crate::diagnostic::Problem;
use crate::output::Contents;
use crate::render::embed;
use crate::source::ascii_compatible;
use crate::{demo, terminal, url};

/// Stands in for every page until a build succeeds, to carry the list of errors.
const UNBUILT: &str = "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><title>The site has errors</title><body></body></html>";

/// The head of what stands in for the page of a demo that is still compiling.
const PENDING: &str = "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><meta name=\"color-scheme\" content=\"light dark\"><title>Compiling</title><body style=\"max-width:44em;margin:auto;padding:1em\">";

enum Reply {
    Ready(Response),
    /// Any file but a page, with its output path.
    File(String, Contents),
}

/// `edits` counts the saves that the preview has seen.
pub async fn answer(built: Option<Arc<Built>>, edits: u64, request: Parts) -> Response {
    let Some(built) = built else {
        return (
            StatusCode::INTERNAL_SERVER_ERROR,
            page(UNBUILT.as_bytes(), 0, None),
        )
            .into_response();
    };
    // This reads from disk, and may make the search index or a bundle.
    let uri = request.uri.clone();
    let response = match tokio::task::spawn_blocking(move || find(&built, edits, &uri)).await {
        Ok(Ok(Reply::Ready(response))) => Ok(response),
        Ok(Ok(Reply::File(path, contents))) => {
            let streamed = stream(&path, &contents, request).await;
            streamed.or_else(|error| unreadable(&path, &error))
        }
        Ok(Err(problem)) => Err(problem),
        Err(_) => Ok(StatusCode::INTERNAL_SERVER_ERROR.into_response()),
    };
    response.unwrap_or_else(|problem| {
        terminal::report(std::slice::from_ref(&problem));
        (StatusCode::INTERNAL_SERVER_ERROR, problem.to_string()).into_response()
    })
}

fn find(built: &Built, edits: u64, uri: &Uri) -> Result<Reply, Problem> {
    let page = |html: &[u8]| {
        page(
            html,
            built.copied,
            built.demos.has_pending().then_some(edits),
        )
    };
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
        match built.get(&path)? {
            Some(contents) if path.ends_with(".html") => {
                let response = contents.read().map(|html| page(&html));
                let response = response.or_else(|error| unreadable(&path, &error));
                return response.map(Reply::Ready);
            }
            Some(contents) => return Ok(Reply::File(path, contents)),
            None => {}
        }
        let mut parts = path.split('/');
        if let (true, Some(demo::FOLDER), Some(name)) = (is_folder, parts.next(), parts.next())
            && built.demos.is_pending(name)
        {
            let html = format!("{PENDING}{}", embed::stand_in(name, name));
            return Ok(Reply::Ready(page(html.as_bytes())));
        }
        if built.output.contains_key(&format!("{path}/index.html")) {
            let query = uri
                .query()
                .map(|query| format!("?{query}"))
                .unwrap_or_default();
            let redirect = Redirect::temporary(&format!("{}/{query}", uri.path()));
            return Ok(Reply::Ready(redirect.into_response()));
        }
    }
    let missing = built.get("404.html")?.and_then(|page| page.read().ok());
    let missing = page(&missing.unwrap_or_default());
    Ok(Reply::Ready(
        (StatusCode::NOT_FOUND, missing).into_response(),
    ))
}

/// Sends a file in pieces, or the range of it that was asked for. Browsers seek in audio and video
/// only if ranges are honoured.
async fn stream(path: &str, contents: &Contents, mut request: Parts) -> io::Result<Response> {
    // The file has been found already, so the service is given no path to judge.
    request.uri = Uri::from_static("/file");
    let mut response = call_service(contents, &request).await?;
    // The service refuses a suffix that is longer than the file, which in HTTP means all of it.
    let range = request.headers.remove(header::RANGE);
    if response.status() == StatusCode::RANGE_NOT_SATISFIABLE
        && range.is_some_and(|range| range.as_bytes().starts_with(b"bytes=-"))
    {
        response = call_service(contents, &request).await?;
    }
    if let Some(media) = response.headers_mut().get_mut(header::CONTENT_TYPE) {
        *media = media_type(path);
    }
    Ok(response)
}

async fn call_service(contents: &Contents, request: &Parts) -> io::Result<Response> {
    let request = Request::from_parts(request.clone(), ());
    let generated = match contents {
        Contents::Copied(file) => {
            let mut service = ServeFile::new(file).ignore_multi_range_requests(true);
            return Ok(service.try_call(request).await?.into_response());
        }
        Contents::Bytes(bytes) => Generated::Bytes(Arc::clone(bytes)),
        Contents::Stored(store, blob) => Generated::Stored(Arc::clone(store), *blob),
    };
    let mut service = ServeDir::with_backend("", generated).ignore_multi_range_requests(true);
    Ok(service.try_call(request).await?.into_response())
}

fn unreadable(path: &str, error: &io::Error) -> Result<Response, Problem> {
    match error.kind() {
        // The file was deleted just now, or since the last good build.
        ErrorKind::NotFound => Ok(StatusCode::NOT_FOUND.into_response()),
        _ => Err(Problem::error(format!("cannot read `{path}`: {error}"))),
    }
}

/// A response of bytes from memory, whose media type comes from `path`.
pub fn whole(path: &str, bytes: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, media_type(path))], bytes).into_response()
}

fn media_type(path: &str) -> HeaderValue {
    let media = mime_guess::from_path(path).first_or_octet_stream();
    let charset = if media.type_() == mime::TEXT {
        "; charset=utf-8"
    } else {
        ""
    };
    HeaderValue::try_from(format!("{media}{charset}")).expect("a media type is ASCII")
}

/// Adds the preview's script, which is told what this page and the site's copied files were. While
/// some demos are yet to compile, `pending` is the count of saves so far.
fn page(html: &[u8], copied: u64, pending: Option<u64>) -> Response {
    let html = ascii_compatible(html);
    let digest = xxh3_64(&html);
    let pending = pending.map_or_else(String::new, |edits| format!(" data-pending=\"{edits}\""));
    let script = format!(
        "<script src=\"/.playdoc/preview.js\" defer data-page=\"{digest:x}\" data-files=\"{copied:x}\"{pending}></script>"
    );
    let (before, after) = html.split_at(start_of_head(&html));
    whole("page.html", [before, script.as_bytes(), after].concat())
}

/// The place before all of a page's own elements, where none that is left open can swallow a
/// script. It is after the doctype, which must come first.
fn start_of_head(html: &[u8]) -> usize {
    let mark = match html {
        [0xEF, 0xBB, 0xBF, ..] => 3,
        _ => 0,
    };
    let mut at = 0;
    for token in crate::html::tokens(&html[mark..]) {
        match token {
            Token::Doctype(doctype) => at = doctype.span.end,
            Token::StartTag(tag) if matches!(tag.name.as_slice(), b"html" | b"head") => {
                at = tag.span.end;
            }
            Token::String(text) if text.value.trim_ascii().is_empty() => {}
            Token::Comment(_) | Token::Error(_) => {}
            _ => break,
        }
    }
    mark + at
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_goes_after_the_doctype_and_before_all_that_could_swallow_it() {
        for (before, after) in [
            ("<!DOCTYPE html>\n<html lang=\"en\">\n<head>", "\n<title>"),
            ("\u{feff}<!-- <head> --><!doctype html>", "<script><head>"),
            ("<!doctype html>", "<!-- <html><head>"),
            ("", "<!-- <!doctype html>"),
            ("", "Words <head>"),
            ("", ""),
        ] {
            let html = format!("{before}{after}");
            assert_eq!(start_of_head(html.as_bytes()), before.len(), "{html}");
        }
    }
}
