//! Rewrites the links and images of Markdown and raw HTML, and notes them for checking.

use std::ops::Range;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::HtmlWriter;
use crate::content::document::Link;
use crate::content::expand::slot::SLOT_OPEN;
use crate::content::mapped::MappedText;
use crate::content::raw_html::{self, EmbeddedLanguage};
use crate::html::attribute;
use crate::text::Place;
use crate::url;

/// The characters that a URL may not hold. `%` is not one, so what is encoded already stays so.
pub(super) const UNSAFE: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'\\')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

impl HtmlWriter<'_> {
    /// The URL for the Markdown link or image at `range`.
    pub(super) fn markdown_url(
        &mut self,
        destination: &str,
        is_image: bool,
        range: Range<usize>,
    ) -> String {
        let markdown = self.markdown;
        let url = self.url(destination, is_image, || {
            // The place is the destination itself, unless a reference link has it elsewhere.
            let written = markdown.text[range.clone()]
                .rfind(destination)
                .map(|at| range.start + at);
            markdown.place(written.map_or(range, |start| start..start + destination.len()))
        });
        utf8_percent_encode(&url, UNSAFE).to_string()
    }

    pub(super) fn url(
        &mut self,
        destination: &str,
        is_image: bool,
        place: impl FnOnce() -> Place,
    ) -> String {
        if destination.is_empty()
            || url::is_external(destination)
            || destination.contains(SLOT_OPEN)
        {
            return destination.to_owned();
        }
        self.document.links.push(Link {
            destination: destination.to_owned(),
            is_image,
            lacks_number: false,
            place: place(),
        });
        self.context.link(destination)
    }

    /// Writes raw HTML. It passes through, but its links are rewritten like any other, since the
    /// page's output is not in the folder of its source.
    pub(super) fn raw_html(&mut self, mapped: &MappedText) {
        let html = mapped.text.as_str();
        let found = raw_html::scan(html);
        let mut edits = Vec::new();
        for found in found.attributes {
            let value = self.attribute_value(&found, || mapped.place(found.range.clone()));
            if let Some(value) = value.filter(|value| *value != found.value) {
                let start = html[..found.range.start].trim_end_matches(' ').len();
                let mut text = String::new();
                attribute(&mut text, &found.name, &value);
                edits.push((start..found.range.end, text));
            }
        }
        for (language, range) in found.code {
            let code = &html[range.clone()];
            let place =
                |at: Range<usize>| mapped.place(range.start + at.start..range.start + at.end);
            let text = match language {
                EmbeddedLanguage::Css => self.embedded_css(code, &place),
                EmbeddedLanguage::JavaScript => self.embedded_script(code, &place),
            };
            edits.push((range, text));
        }
        edits.sort_by_key(|(range, _)| range.start);
        let mut done = 0;
        let write = |writer: &mut Self, html: &str| writer.out.inline().push_str(html);
        for (range, text) in edits {
            if range.start >= done {
                self.fill(&html[done..range.start], write);
                self.fill(&text, write);
                done = range.end;
            }
        }
        self.fill(&html[done..], write);
    }

    /// The value to write for an attribute, or `None` if it holds no address and no slot.
    fn attribute_value(
        &mut self,
        found: &raw_html::Attribute,
        place: impl Fn() -> Place,
    ) -> Option<String> {
        Some(if found.value.contains(SLOT_OPEN) {
            // Only text can fill a slot here. Any other stays unfilled, and is reported.
            self.fill_with_text(&found.value)
        } else if found.is_link() {
            let is_image = found.tag == "img" || found.name == "poster";
            self.url(found.value.trim(), is_image, place)
        } else if found.name == "style" {
            self.embedded_css(&found.value, &|_| place())
        } else if found.name == "srcset" && !found.value.contains("data:") {
            let candidates = found.value.split(',').map(|candidate| {
                let candidate = candidate.trim();
                let end = candidate.find(char::is_whitespace);
                let (url, size) = candidate.split_at(end.unwrap_or(candidate.len()));
                self.url(url, true, &place) + size
            });
            candidates.collect::<Vec<_>>().join(", ")
        } else {
            return None;
        })
    }
}
