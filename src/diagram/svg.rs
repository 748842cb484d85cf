//! Rewrites the library's SVG for a page. Only known shapes and attributes pass, so nothing that an
//! author wrote in a diagram can become a script, a request or a style for the rest of the page.

use html5gum::{StartTag, Token};

use super::drawing::{ID_MARK, Undrawn};
use super::limits;
use crate::html::{attribute, escape_text};

const ELEMENTS: &str = "g defs marker linearGradient stop path rect circle ellipse line polygon \
    polyline text tspan";

/// Elements that go with all they hold. Of any other unknown element, only the tags go.
const DROPPED: &str = "style script title symbol";

/// There is no `font-family`, so that the text is in the page's font.
const ATTRIBUTES: &str = "x y x1 y1 x2 y2 cx cy r rx ry dx dy d points width height transform \
    viewBox fill fill-opacity fill-rule opacity stroke stroke-width stroke-opacity stroke-dasharray \
    stroke-linecap stroke-linejoin font-size font-style font-weight text-anchor dominant-baseline \
    alignment-baseline textLength lengthAdjust marker-start marker-end markerWidth markerHeight \
    markerUnits refX refY orient gradientUnits offset stop-color";

#[derive(Debug, Default)]
pub struct Painted {
    pub view_box: [f32; 4],
    /// What the `<svg>` holds.
    pub shapes: String,
    /// Each piece of text, in the order of painting.
    pub words: Vec<String>,
}

pub fn rewrite(svg: &str) -> Result<Painted, Undrawn> {
    limits::check("bytes of SVG", svg.len(), limits::SVG_BYTES)?;
    let mut painted = Painted::default();
    let mut open: Vec<&str> = Vec::new();
    let mut dropping = None;
    // The first shape is a ground that would hide the page's.
    let mut is_ground = true;
    for token in crate::html::tokenizer(svg.as_bytes()).flatten() {
        match token {
            Token::EndTag(tag) if dropping.is_some() => {
                dropping.take_if(|name| *name == tag.name);
            }
            _ if dropping.is_some() => {}
            Token::StartTag(tag) if &**tag.name == b"svg" && is_ground => {
                painted.view_box = view_box(&tag).unwrap_or_default();
            }
            Token::StartTag(tag) if &**tag.name == b"svg" => {}
            Token::StartTag(_) if std::mem::take(&mut is_ground) => {}
            Token::StartTag(tag) if among(DROPPED, &tag.name).is_some() || is_unused(&tag, svg) => {
                dropping = (!tag.self_closing).then_some(tag.name);
            }
            Token::StartTag(tag) => {
                if let Some(name) = among(ELEMENTS, &tag.name) {
                    start_tag(&mut painted.shapes, name, &tag);
                    open.extend((!tag.self_closing).then_some(name));
                }
            }
            Token::EndTag(tag) => {
                let name = open.pop_if(|name| name.as_bytes().eq_ignore_ascii_case(&tag.name));
                painted.shapes.extend(name.map(|name| format!("</{name}>")));
            }
            Token::String(text) if open.contains(&"text") => {
                let text = String::from_utf8_lossy(&text).replace(ID_MARK, "");
                escape_text(&mut painted.shapes, &text);
                painted
                    .words
                    .extend((!text.trim().is_empty()).then_some(text));
            }
            _ => {}
        }
    }
    let [.., width, height] = painted.view_box;
    if painted.words.is_empty() || !open.is_empty() || !(width > 0.0 && height > 0.0) {
        return Err(Undrawn::new("nothing in it could be drawn"));
    }
    Ok(painted)
}

/// The name in its proper letter case, which the tokenizer loses.
fn among(names: &'static str, name: &[u8]) -> Option<&'static str> {
    let mut names = names.split_whitespace();
    names.find(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

fn value<'a>(tag: &'a StartTag<usize>, name: &[u8]) -> Option<&'a str> {
    str::from_utf8(tag.attributes.get(name)?).ok()
}

fn view_box(tag: &StartTag<usize>) -> Option<[f32; 4]> {
    let numbers = value(tag, b"viewbox")?.split(' ');
    let numbers = numbers.map(|number| number.parse().ok().filter(|it: &f32| it.is_finite()));
    let sides: [f32; 4] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some(sides.map(f32::round))
}

/// The library defines every kind of arrowhead in every diagram.
fn is_unused(tag: &StartTag<usize>, svg: &str) -> bool {
    let is_named = |id| svg.contains(&format!("url(#{id})"));
    &**tag.name == b"marker" && !value(tag, b"id").is_some_and(is_named)
}

fn start_tag(out: &mut String, name: &str, tag: &StartTag<usize>) {
    out.extend(["<", name]);
    if let ("marker" | "linearGradient", Some(id)) = (name, value(tag, b"id")) {
        attribute(out, "id", &format!("{ID_MARK}{id}"));
    }
    // The ground of an arrow's label hides the arrow, and needs no frame.
    let is_label = value(tag, b"data-label-kind") == Some("center")
        && value(tag, b"fill-opacity") != Some("0.00");
    for key in tag.attributes.keys() {
        if is_label && (key.starts_with(b"stroke") || key.ends_with(b"opacity")) {
            continue;
        }
        let (Some(name), Some(value)) = (among(ATTRIBUTES, key), value(tag, key)) else {
            continue;
        };
        let is_plain = |text: &str| !text.contains([':', '/', '\\']) && !names_a_file(text);
        match value.strip_prefix("url(#") {
            Some(id) if is_plain(id) => attribute(out, name, &format!("url(#{ID_MARK}{id}")),
            _ if is_plain(value) => attribute(out, name, value.trim_end_matches(';')),
            _ => {}
        }
    }
    out.push_str(if tag.self_closing { "/>" } else { ">" });
}

fn names_a_file(value: &str) -> bool {
    value.to_ascii_lowercase().contains("url")
}
