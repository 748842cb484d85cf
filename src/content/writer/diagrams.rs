//! Writes a `mermaid` fence as a drawing, or says why it stays a listing.

use std::ops::Range;

use super::HtmlWriter;
use crate::content::directive;
use crate::content::label::FIGURE_PREFIX;
use crate::content::limits;
use crate::diagnostic::Problem;
use crate::diagram::{DrawnDiagram, Undrawn};
use crate::html::{attribute, escape_text};
use crate::text::Place;

/// What follows `mermaid` in the fence's first line. Other words are other tools'.
#[derive(Default)]
struct DiagramOptions {
    id: Option<String>,
    caption: Option<String>,
    alt: Option<String>,
}

impl DiagramOptions {
    /// `None` unless the fence is a diagram's.
    fn of_fence(info: &str) -> Option<Self> {
        let (language, rest) =
            info.split_at(info.find([' ', '\t', ',', '{']).unwrap_or(info.len()));
        if !language.eq_ignore_ascii_case("mermaid") {
            return None;
        }
        let rest = rest.trim_start_matches(',').trim();
        let braced = rest.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        let mut options = Self::default();
        for (key, value) in directive::fence_options(braced.unwrap_or(rest)) {
            match (&*key, value) {
                ("id", Some(id)) => options.id = Some(id),
                ("caption" | "title", Some(text)) => options.caption = Some(text),
                ("alt", Some(text)) => options.alt = Some(text),
                (word, None) => {
                    let id = word.trim_matches(['{', '}']).strip_prefix('#');
                    options.id = id.map(str::to_owned).or(options.id);
                }
                _ => {}
            }
        }
        Some(options)
    }
}

/// Whether a fence with this info string is to be drawn.
pub fn is_diagram(info: &str) -> bool {
    DiagramOptions::of_fence(info).is_some()
}

impl HtmlWriter<'_> {
    /// Writes the fence at `range`, which is the job of `listing` unless it is a diagram that can be
    /// drawn. One that cannot keeps its number, so that references to it still hold.
    pub(super) fn diagram_or_listing(
        &mut self,
        info: &str,
        code: &str,
        range: Range<usize>,
        listing: impl FnOnce(&mut Self),
    ) {
        let Some(options) = DiagramOptions::of_fence(info) else {
            return listing(self);
        };
        let place = self.fence_line(&range, 0);
        let drawing = self.draw(code, &range);
        let id = options.id.as_deref();
        let number = match id {
            Some(id) if id.starts_with(FIGURE_PREFIX) => self.number_figure(id, place),
            Some(id) => {
                let problem = Problem::warning(format!("`{id}` is not the id of a figure"));
                let hint = format!("write `id={FIGURE_PREFIX}{id}` to number this diagram");
                self.problems.push(problem.at(place).hint(hint));
                None
            }
            None => None,
        };
        if drawing.is_none() && number.is_none() {
            return listing(self);
        }
        let title = drawing.as_ref().and_then(|drawing| drawing.title.clone());
        let caption = options.caption.or(title).unwrap_or_default();
        let id = id.filter(|_| number.is_some());
        match drawing {
            Some(drawing) => {
                let names = [options.alt, drawing.name.clone(), Some(caption.clone())];
                let name = names.into_iter().flatten().find(|name| !name.is_empty());
                let name = name.unwrap_or_else(|| self.string("figures.diagram"));
                self.open_figure("pd-diagram", id);
                self.write_drawing(&drawing, &name);
            }
            None => {
                self.open_figure("pd-undrawn", id);
                listing(self);
            }
        }
        let start = number.map(|number| self.caption_start(number));
        let html = self.out.block();
        if start.is_some() || !caption.is_empty() {
            html.extend(["<figcaption>", &start.unwrap_or_default()]);
            escape_text(html, &caption);
            html.push_str("</figcaption>");
        }
        html.push_str("</figure>\n");
    }

    fn draw(&mut self, code: &str, range: &Range<usize>) -> Option<DrawnDiagram> {
        self.figures.diagrams += 1;
        let drawn = if self.figures.diagrams > limits::DIAGRAMS {
            let limit = limits::DIAGRAMS;
            Err(Undrawn::new(format!(
                "the page passes the limit of {limit} diagrams"
            )))
        } else {
            self.context.draw_diagram(code)?
        };
        let warning = |undrawn: Undrawn| {
            Problem::warning(format!("this diagram stays a listing: {}", undrawn.reason))
                .at(self.fence_line(range, undrawn.line.unwrap_or(0)))
                .hint("to show Mermaid as code with no warning, name the fence's language `text`")
        };
        let drawn = drawn.map_err(warning);
        self.problems.take(drawn)
    }

    fn write_drawing(&mut self, drawing: &DrawnDiagram, name: &str) {
        let ids = format!("pd-diagram-{}-", self.figures.diagrams);
        let html = self.out.block();
        // A wide drawing scrolls, and what scrolls must take focus.
        html.push_str("<div class=\"pd-drawing\" tabindex=\"0\" role=\"group\"");
        attribute(html, "aria-label", name);
        html.extend([">", &drawing.svg(name, &ids), "</div>"]);
    }

    /// The place of a line of the fence at `range`, whose opening line is 0. A line that an include
    /// brought has no place of its own.
    fn fence_line(&self, range: &Range<usize>, line: usize) -> Place {
        let text = &self.markdown.text[range.clone()];
        let lines = Vec::from_iter(text.split_inclusive('\n'));
        let line = if line + 1 < lines.len() { line } else { 0 };
        let start = range.start + lines[..line].concat().len();
        let text = lines.get(line).copied().unwrap_or_default();
        let indent = text.len() - text.trim_start().len();
        let start = start + indent;
        self.markdown.place(start..start + text.trim().len())
    }
}
