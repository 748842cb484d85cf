//! From a page's text to a [`Document`].

mod document;
pub mod front;

use std::sync::Arc;

use crate::source::Source;

pub use document::*;
pub use front::Meta;

/// Renders the body of a page.
pub fn render(source: &Arc<Source>, meta: &Meta, _context: &dyn Context) -> Document {
    let mut html = String::new();
    let events = pulldown_cmark::Parser::new(&source.text[meta.body..]);
    pulldown_cmark::html::push_html(&mut html, events);
    Document {
        parts: vec![Part::Html(html)],
        ..Document::default()
    }
}
