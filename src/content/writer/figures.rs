//! Numbers a page's figures, and writes their captions and the references to them.

use std::ops::Range;

use super::HtmlWriter;
use crate::content::document::{CAPTION_TAGS, DemoRef, Part};
use crate::content::label::{FIGURE_PREFIX, Label, is_label_id};
use crate::diagnostic::Problem;
use crate::html::{attribute, escape_text};
use crate::text::Place;
use crate::url;

/// The stylesheet of figures, diagrams and players. A numbered demo has no need of it.
pub const STYLE: &str = "figures/figures.css";

/// What a reference says when it finds no number, as in LaTeX.
const UNKNOWN: &str = "??";

/// What the writer remembers of the figures so far.
#[derive(Default)]
pub struct FigureCounts {
    numbered: usize,
    pub diagrams: usize,
    pub images: usize,
    pub is_in_caption: bool,
    /// The id and the number of each numbered demo.
    demos: Vec<(String, usize)>,
}

impl HtmlWriter<'_> {
    /// Gives the next number to the figure with this id, unless the id is in use.
    pub(super) fn number_figure(&mut self, id: &str, place: Place) -> Option<usize> {
        if self.ids.contains(id) {
            let message = format!("something else on this page has the id `{id}`");
            let hint = "choose another id: until then, this figure has no number";
            self.problems
                .push(Problem::warning(message).at(place).hint(hint));
            return None;
        }
        self.figures.numbered += 1;
        self.define_label(id, Label::Figure(self.figures.numbered), place);
        Some(self.figures.numbered)
    }

    /// Opens a figure, which has an id only if it has a number.
    pub(super) fn open_figure(&mut self, class: &str, id: Option<&str>) {
        self.need_asset(STYLE);
        let html = self.out.block();
        html.push_str("<figure");
        attribute(html, "class", class);
        if let Some(id) = id {
            attribute(html, "id", id);
        }
        html.push('>');
    }

    /// The HTML that a numbered figure's caption starts with.
    pub(super) fn caption_start(&self, number: usize) -> String {
        let mut html = "<b class=\"pd-number\">".to_owned();
        escape_text(&mut html, &self.with_number("figures.caption", number));
        html + "</b> "
    }

    fn with_number(&self, key: &str, number: usize) -> String {
        self.string(key).replace("{number}", &number.to_string())
    }

    /// Numbers a demo whose id asks for that.
    pub(super) fn number_demo(&mut self, demo: &DemoRef) {
        let id = demo.options.iter().find(|(key, _)| key.text == "id");
        let Some((_, id)) = id.filter(|(_, id)| id.text.starts_with(FIGURE_PREFIX)) else {
            return;
        };
        // Two demos with one id are reported when they are embedded.
        if self.figures.demos.iter().all(|(old, _)| *old != id.text)
            && let Some(number) = self.number_figure(&id.text, id.place.clone())
        {
            self.figures.demos.push((id.text.clone(), number));
        }
    }

    /// The page's parts, in which each numbered demo is followed by a caption with its number.
    pub(super) fn take_parts(&mut self) -> Vec<Part> {
        let mut parts = std::mem::take(&mut self.out).into_parts();
        let [open, close] = CAPTION_TAGS;
        for (id, number) in &self.figures.demos {
            let found = parts
                .iter_mut()
                .enumerate()
                .find_map(|(at, part)| match part {
                    Part::Demo(demo) if demo.has_id(id) => Some((at, demo)),
                    _ => None,
                });
            // It may stand in a footnote that is never cited.
            let Some((at, demo)) = found else { continue };
            let mut caption = self.caption_start(*number);
            for (_, text) in demo
                .options
                .extract_if(.., |(key, _)| key.text == "caption")
            {
                escape_text(&mut caption, &text.text);
            }
            match parts.get_mut(at + 1) {
                Some(Part::Html(next)) if next.starts_with(open) => {
                    next.insert_str(open.len(), &caption);
                }
                _ => parts.insert(at + 1, Part::Html([open, &caption, close].concat())),
            }
        }
        parts
    }

    /// Ends the start tag of the link at `range`. If the link has no text and leads to a figure or
    /// an equation, its number becomes the text.
    pub(super) fn end_link_tag(&mut self, destination: &str, title: &str, range: Range<usize>) {
        let is_empty = self.markdown.text[range].starts_with("[]");
        let fragment = url::split(destination).2;
        let Some(id) = fragment.filter(|_| is_empty && !url::is_external(destination)) else {
            return self.end_tag_with_title(title);
        };
        let (text, is_counted) = match self.label_at(destination) {
            Some(Label::Figure(number)) => (self.with_number("figures.reference", number), true),
            Some(Label::Equation(number)) => (format!("({number})"), true),
            Some(Label::Tagged(tag)) => (format!("({tag})"), false),
            None if is_label_id(id) => {
                // Whether the id is missing or only has no number is known once links are checked.
                if let Some(link) = self.document.links.last_mut() {
                    link.lacks_number = true;
                }
                (UNKNOWN.to_owned(), false)
            }
            None => (String::new(), false),
        };
        if is_counted {
            let page = self.page_attribute(destination);
            self.out.inline().push_str(&page);
            attribute(self.out.inline(), "class", "pd-number");
        }
        self.end_tag_with_title(title);
        self.text(&text);
    }
}
