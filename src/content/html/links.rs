//! Links and images, in Markdown and in raw HTML: rewritten for the output and noted for checking.

use std::ops::Range;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Writer, raw};
use crate::content::Link;
use crate::content::expand::SLOT_OPEN;
use crate::content::mapped::Mapped;
use crate::diagnostic::Place;
use crate::highlight::attribute;
use crate::url;

/// What a URL may not hold. `%` is not among them, so what is already encoded stays as it is.
const UNSAFE: &AsciiSet = &CONTROLS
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

impl Writer<'_> {
    /// The URL for the Markdown link or image at `range`.
    pub(super) fn markdown_url(
        &mut self,
        destination: &str,
        is_image: bool,
        range: Range<usize>,
    ) -> String {
        let markdown = self.markdown;
        let url = self.url(destination, is_image, || {
            // The destination itself if it is there, which in a reference link it is not.
            let written = markdown.text[range.clone()]
                .rfind(destination)
                .map(|at| range.start + at);
            markdown.place(written.map_or(range, |start| start..start + destination.len()))
        });
        utf8_percent_encode(&url, UNSAFE).to_string()
    }

    fn url(&mut self, destination: &str, is_image: bool, place: impl FnOnce() -> Place) -> String {
        if destination.is_empty()
            || url::is_external(destination)
            || destination.contains(SLOT_OPEN)
        {
            return destination.to_owned();
        }
        self.document.links.push(Link {
            destination: destination.to_owned(),
            is_image,
            place: place(),
        });
        self.context.link(destination)
    }

    /// Writes raw HTML. It passes through, but its links are rewritten like any other, since the
    /// page's output is not in the folder of its source.
    pub(super) fn raw_html(&mut self, mapped: &Mapped) {
        let html = mapped.text.as_str();
        let mut done = 0;
        for found in raw::scan(html).attributes {
            if found.range.start < done {
                continue;
            }
            let place = || mapped.place(found.range.clone());
            let value = if found.value.contains(SLOT_OPEN) {
                // Only text can fill a slot here. Any other stays unfilled, and is reported.
                self.fill_with_text(&found.value)
            } else if found.is_link() {
                self.url(
                    found.value.trim(),
                    found.tag == "img" || found.name == "poster",
                    place,
                )
            } else if found.name == "srcset" && !found.value.contains("data:") {
                let candidates = found.value.split(',').map(|candidate| {
                    let candidate = candidate.trim();
                    let (url, size) = candidate.split_at(
                        candidate
                            .find(char::is_whitespace)
                            .unwrap_or(candidate.len()),
                    );
                    self.url(url, true, place) + size
                });
                candidates.collect::<Vec<_>>().join(", ")
            } else {
                continue;
            };
            if value != found.value {
                self.fill(
                    html[done..found.range.start].trim_end_matches(' '),
                    |writer, html| writer.out.inline().push_str(html),
                );
                attribute(self.out.inline(), &found.name, &value);
                done = found.range.end;
            }
        }
        self.fill(&html[done..], |writer, html| {
            writer.out.inline().push_str(html)
        });
    }
}
