//! Finds the other sites that a demo loads files from, since it cannot play without a network then.
//! No script is parsed: an address counts by what stands before it, or by the file that it names.

use std::collections::BTreeSet;

use html5gum::Token;

use crate::demo::markup::{Tag, attribute};
use crate::demo::tree::Tree;
use crate::source::ascii_compatible;
use crate::url;

/// The values of a link's `rel` that a demo cannot do without.
const NEEDED_LINKS: [&str; 3] = ["modulepreload", "preload", "stylesheet"];

/// The words that load the address after them. So does any that starts with `load`, as p5's do.
const LOADERS: [&str; 11] = [
    "Audio",
    "EventSource",
    "WebSocket",
    "Worker",
    "createImg",
    "fetch",
    "from",
    "import",
    "importScripts",
    "src",
    "url",
];

/// An address that ends in one of these is a file to load, wherever the script keeps it.
const EXTENSIONS: [&str; 20] = [
    "css", "gif", "glb", "gltf", "hdr", "jpeg", "jpg", "js", "json", "mjs", "mp3", "mp4", "ogg",
    "otf", "png", "svg", "ttf", "wasm", "wav", "webp",
];

/// Libraries name these, and play without them: the pages of a repository, which are called after
/// its files, and the translations of p5's error messages.
const NEEDLESS: [&str; 2] = ["//github.com/", "/translations/"];

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// The names of the hosts, in order.
pub fn hosts(tree: &Tree) -> Vec<String> {
    let mut hosts = BTreeSet::new();
    for (path, data) in tree {
        let find = match extension(path).as_str() {
            "html" | "htm" => in_page,
            "js" | "mjs" | "css" => in_file,
            _ => continue,
        };
        // A file that can no longer be read is reported when it is bundled.
        let bytes = data.read().unwrap_or_default();
        hosts.extend(find(&ascii_compatible(&bytes)));
    }
    Vec::from_iter(hosts)
}

fn in_file(code: &[u8]) -> Vec<String> {
    in_code(code, false)
}

fn in_page(html: &[u8]) -> Vec<String> {
    let (mut hosts, mut open) = (Vec::new(), None::<Tag>);
    for token in crate::html::tokens(html) {
        match (token, open.take()) {
            (Token::StartTag(tag), _) => {
                hosts.extend(loaded_by(&tag).and_then(|address| host(&address)));
                let style = attribute(&tag, "style").unwrap_or_default();
                hosts.extend(in_file(style.as_bytes()));
                open = Some(tag).filter(|tag| matches!(&tag.name[..], b"script" | b"style"));
            }
            (Token::String(text), Some(tag)) => {
                let is_map = attribute(&tag, "type").as_deref() == Some("importmap");
                hosts.extend(in_code(&text.value, is_map));
            }
            _ => {}
        }
    }
    hosts
}

fn loaded_by(tag: &Tag) -> Option<String> {
    let rel = attribute(tag, "rel").unwrap_or_default().to_lowercase();
    let is_needed = rel.split_whitespace().any(|it| NEEDED_LINKS.contains(&it));
    attribute(tag, if is_needed { "href" } else { "src" })
}

/// The hosts in a script or a stylesheet. In an import map every address `is_loaded`.
fn in_code(code: &[u8], is_loaded: bool) -> Vec<String> {
    let code = String::from_utf8_lossy(code);
    // Libraries have examples in their comments.
    let is_comment =
        |line: &str| line.starts_with("//") || line.starts_with("* ") && !line.contains('{');
    let lines = code.lines().filter(|line| !is_comment(line.trim_start()));
    let places = lines.flat_map(|line| line.match_indices("//").map(|(at, _)| line.split_at(at)));
    let found = places.filter_map(|(before, rest)| {
        let schemes = ["https:", "http:", "wss:", "ws:"].iter();
        let mut stripped = schemes.filter_map(|scheme| before.strip_suffix(scheme));
        let before = stripped.next().unwrap_or(before);
        if !before.ends_with(QUOTES) && !before.ends_with("url(") {
            return None;
        }
        let address = rest
            .split(|c| QUOTES.contains(&c) || c == ')' || c == ' ')
            .next()?;
        let lead = before.trim_end_matches(QUOTES).trim_end();
        let word = lead.trim_end_matches(['(', '=', ' ']);
        let word = word.rsplit(|c: char| !c.is_ascii_alphanumeric()).next()?;
        let is_call = lead.ends_with('(');
        let loads = LOADERS.contains(&word) && (word != "url" || is_call)
            || word.starts_with("load") && is_call;
        let file = url::split(address).0[2..].split_once('/');
        let is_file = file.is_some_and(|(_, path)| EXTENSIONS.contains(&&*extension(path)));
        let is_needless = NEEDLESS.iter().any(|part| address.contains(part));
        (is_loaded || (loads || is_file) && !is_needless).then(|| host(address))?
    });
    found.collect()
}

/// The host that an address names, if that is another machine.
fn host(address: &str) -> Option<String> {
    let (scheme, rest) = address.split_once("//")?;
    let schemes = ["", "http:", "https:"];
    let authority = rest.split(['/', '?', '#']).next()?.rsplit('@').next()?;
    let name = authority.split(':').next()?.to_lowercase();
    let is_name = name
        .chars()
        .all(|c| c.is_alphanumeric() || "-.".contains(c));
    let is_far = name.contains('.') && !name.starts_with("127.");
    (schemes.contains(&&*scheme.to_lowercase()) && is_name && is_far).then_some(name)
}

fn extension(path: &str) -> String {
    let (_, extension) = path.rsplit_once('.').unwrap_or_default();
    extension.to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(file: &str, text: &str) -> Vec<String> {
        hosts(&Tree::from([(file.to_owned(), text.as_bytes().into())]))
    }

    #[test]
    fn each_way_to_load_a_file_names_its_host() {
        for (file, text) in [
            (
                "a.html",
                "<SCRIPT SRC=HTTPS://Example.org:8443/p5></SCRIPT>",
            ),
            (
                "a.htm",
                "<link rel='stylesheet' href='//example.org/css?f=Lato'>",
            ),
            (
                "a.html",
                "<video><source src='https://me:secret@example.org/a'>",
            ),
            (
                "a.html",
                "<p style='background: url(https://example.org/a)'>",
            ),
            ("a.html", "<style>@import 'https://example.org/a';</style>"),
            (
                "a.html",
                "<script type=importmap>{\"a\": \"https://example.org/a\"}</script>",
            ),
            (
                "a.html",
                "<script>if (a<b) import('https://example.org/a')</script>",
            ),
            ("a.mjs", "import{a}from\"https://example.org/a@1\""),
            (
                "a.js",
                "go();\r\nawait fetch( `https://example.org/${level}` )",
            ),
            ("a.js", "font = loadFont('https://example.org/a')"),
            ("a.js", "image.src = 'http://example.org/200'"),
            ("a.js", "const SHEET = 'https://example.org/a.PNG?v=2'"),
            ("a.js", "new WebSocket('wss://example.org')"),
            ("a.css", "* { cursor: url(\"https://example.org/a\") }"),
        ] {
            assert_eq!(found(file, text), ["example.org"], "{text}");
        }
    }

    #[test]
    fn links_comments_and_names_load_nothing() {
        for (file, text) in [
            (
                "a.html",
                "<a href='https://example.org/a.png'>'https://example.org/a.js'</a>",
            ),
            (
                "a.html",
                "<!-- <script src='https://example.org/a.js'></script> -->",
            ),
            (
                "a.html",
                "<link rel=canonical href=https://example.org><img src=a//b.c/d>",
            ),
            ("a.html", "<img src='data:image/png;base64,//a.b/'>"),
            ("a.js", "createElementNS('http://www.w3.org/2000/svg', 'g')"),
            ("a.js", "  // loadImage('https://example.org/a.png')"),
            ("a.js", " * loadJSON('https://example.org/a.json')"),
            (
                "a.js",
                "warn('See https://example.org/a.js'); url = 'https://example.org'",
            ),
            (
                "a.js",
                "open('https://github.com/a/b.js'); fetch('http://localhost:80/a')",
            ),
            (
                "a.js",
                "fetch(`https://${host}.org/a.js`); split('//'); 'é//",
            ),
            (
                "a.js",
                "fetch(`https://example.org/p5/translations/a.json`)",
            ),
            ("a.md", "fetch('https://example.org/a.js')"),
        ] {
            assert_eq!(found(file, text), [""; 0], "{text}");
        }
    }
}
