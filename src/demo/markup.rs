//! Reads the tags of a demo's own HTML. It works on bytes, so a page may be in any encoding that
//! agrees with ASCII.

use html5gum::{StartTag, Token};

use crate::html::tokens;

/// A start tag, with its place in the page.
pub type Tag = StartTag<usize>;

pub fn tags(html: &[u8]) -> impl Iterator<Item = Tag> {
    tokens(html).filter_map(|token| match token {
        Token::StartTag(tag) => Some(tag),
        _ => None,
    })
}

pub fn attribute(tag: &Tag, name: &str) -> Option<String> {
    let value = &tag.attributes.get(name.as_bytes())?.value;
    Some(String::from_utf8_lossy(value).trim().to_owned())
}

pub fn has(tag: &Tag, name: &str) -> bool {
    tag.attributes.contains_key(name.as_bytes())
}

/// Whether a tag is the link by which a page for Trunk says how its crate is compiled and started.
pub fn is_trunk_crate(tag: &Tag) -> bool {
    has(tag, "data-trunk")
        && attribute(tag, "rel").as_deref() == Some("rust")
        && attribute(tag, "data-type").as_deref() != Some("worker")
}
