//! What a preview's page has in place of a demo that is still compiling. No such page is published.

use super::embedder::Embedder;
use crate::content::DemoRef;
use crate::html::escape;

/// This stands for a control or a value in a sentence.
pub const UNKNOWN: &str = "…";

/// The preview's script, `serve/client/pending.js`, shows the compiler's progress in this element.
pub fn stand_in(demo: &str, anchor: &str) -> String {
    let (demo, anchor) = (escape(demo), escape(anchor));
    format!(
        "<playdoc-pending id=\"{anchor}\" data-demo=\"{demo}\" \
         style=\"display:grid;place-items:center;aspect-ratio:16/9;margin-block:1.5em\">\
         Compiling {demo}…</playdoc-pending>\n"
    )
}

impl Embedder<'_> {
    /// The stand-in has the id that the arena will have, so that links to it hold.
    pub(super) fn stand_in(&mut self, directive: &DemoRef, id: &str) -> String {
        let has_id = directive.options.iter().any(|(key, _)| key.text == "id");
        let anchor = self.anchor(id, has_id);
        self.out.ids.push(anchor.clone());
        stand_in(&directive.name.text, &anchor)
    }
}
