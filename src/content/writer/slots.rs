//! Fills the slots that expansion left in text and in code blocks.

use std::ops::Range;

use super::HtmlWriter;
use crate::content::document::Part;
use crate::content::editable::{edited_id, not_a_listing};
use crate::content::excerpt::indent_of;
use crate::content::expand::slot::{Slot, split};
use crate::content::fence;
use crate::content::listing::{self, INCLUDE_OPTIONS, ListingCode, ListingOptions};
use crate::diagnostic::Problem;
use crate::text::Place;

/// Each included line gets at most this many bytes of its directive's indent, so that a wide indent
/// cannot multiply the size of the page.
const MAX_MARGIN: usize = 32;

impl HtmlWriter<'_> {
    fn take_if(
        &mut self,
        number: usize,
        test: impl FnOnce(&Slot) -> bool,
    ) -> Option<(Slot, Place)> {
        self.slots.get_mut(number)?.take_if(|(slot, _)| test(slot))
    }

    /// Writes the slots in `text`, and has `write` write what is between them.
    pub(super) fn fill(&mut self, mut text: &str, write: fn(&mut Self, &str)) {
        while let Some((before, number, after)) = split(text) {
            write(self, before);
            if let Some((slot, place)) = self.take_if(number, |_| true) {
                self.slot(slot, place);
            }
            text = after;
        }
        write(self, text);
    }

    fn slot(&mut self, slot: Slot, place: Place) {
        let (is_block, is_live) = match &slot {
            Slot::Part(part) => (part.is_block(), !part.is_block()),
            other => (
                matches!(other, Slot::Block(_) | Slot::Tab(..) | Slot::Callout(_)),
                false,
            ),
        };
        let around = if self.heading.is_some() {
            Some("a heading")
        } else if self.open_links > 0 {
            Some("a link")
        } else {
            (is_block && self.open_spans > 0).then_some("emphasis")
        };
        if let Some(around) = around.filter(|_| is_block || is_live) {
            let hint = if is_block {
                "give it a line of its own, with a blank line on each side"
            } else {
                "move it into a sentence"
            };
            let problem = Problem::error(format!("this directive cannot stand inside {around}"));
            return self.problems.push(problem.at(place).hint(hint));
        }
        match slot {
            Slot::Part(mut part) => {
                if let Part::Demo(demo) = &mut part {
                    self.number_demo(demo);
                    let posters = demo
                        .options
                        .iter_mut()
                        .filter(|(key, _)| key.text == "poster");
                    for (_, image) in posters {
                        image.text = self.url(image.text.trim(), true, || image.place.clone());
                    }
                }
                if let (Part::Widget(widget, _), Some(summary)) = (&part, &mut self.summary) {
                    summary.extend(widget.text());
                } else if is_live || matches!(part, Part::Exercise(_)) {
                    // A sentence with a hole in it is no summary, and nor is a task.
                    self.summary = None;
                }
                self.out.push(part);
            }
            Slot::Block(html) => self.out.block().push_str(&html),
            Slot::Tab(label, listing) => {
                self.open_tab(Some(&label));
                self.out.push(listing);
                self.close_tab();
            }
            Slot::Callout(callout) => self.open_callout(callout),
            Slot::Caption => self.open_caption(place),
            Slot::Text(text) => self.text(&text),
            Slot::Formula(latex, displayed) => self.formula(&latex, displayed, || place),
            Slot::Code(excerpt, _) => self.text(&excerpt.texts(0).collect::<Vec<_>>().join("\n")),
        }
    }

    /// Fills the slots in `text` that hold only text. The others are left for
    /// [`Self::report_unfilled`].
    pub(super) fn fill_with_text(&mut self, mut text: &str) -> String {
        let mut filled = String::with_capacity(text.len());
        while let Some((before, number, after)) = split(text) {
            filled.push_str(before);
            match self.take_if(number, |slot| {
                matches!(slot, Slot::Text(_) | Slot::Code(..) | Slot::Formula(..))
            }) {
                Some((Slot::Text(text) | Slot::Formula(text, _), _)) => filled.push_str(&text),
                Some((Slot::Code(excerpt, options), _)) => {
                    self.problems.extend(edited_id(&options).map(not_a_listing));
                    // The lines get the indent of the directive.
                    let line = before.rsplit('\n').next().unwrap_or_default();
                    let margin = &line[..indent_of(line).min(MAX_MARGIN)];
                    filled.push_str(
                        &excerpt
                            .texts(excerpt.indent())
                            .collect::<Vec<_>>()
                            .join(&format!("\n{margin}")),
                    );
                }
                _ => {}
            }
            text = after;
        }
        filled + text
    }

    pub(super) fn code_block(&mut self, info: &str, code: &str, range: Range<usize>) {
        self.fenced(info, code, range);
        self.close_tab();
    }

    /// Writes what a code block stands for. If that is a tab, it is left open.
    fn fenced(&mut self, info: &str, code: &str, range: Range<usize>) {
        let markdown = self.markdown;
        let place = || {
            let first_line = markdown.text[range.clone()]
                .lines()
                .next()
                .unwrap_or_default();
            markdown.place(range.start..range.start + first_line.len())
        };
        let info = &self.fill_with_text(info);
        let mut options = ListingOptions::of_fence(info, place, self.problems);
        let only_include = match split(code.trim()) {
            _ if super::diagrams::is_diagram(info) => None,
            Some(("", number, "")) => self.take_if(number, |slot| {
                matches!(slot, Slot::Code(..) | Slot::Part(Part::Editable(_)))
            }),
            _ => None,
        };
        let text = match only_include {
            Some((Slot::Code(excerpt, own), at)) => {
                self.problems
                    .extend(options.apply(&own, INCLUDE_OPTIONS).err());
                let (edit, context) = (edited_id(&own), self.context);
                let part = listing::included(&excerpt, &options, edit, context, &at, self.problems);
                self.out.block();
                self.open_tab(options.tab.as_deref());
                return self.out.push(part);
            }
            Some((Slot::Part(part), _)) => return self.out.push(part),
            _ => self.fill_with_text(code),
        };
        if info.trim() == "math" && self.context.dialect().has_math() {
            return self.formula_fence(&text, place());
        }
        self.open_tab(options.tab.as_deref());
        let (text, hidden) = fence::hidden_lines(info, text, self.context.dialect());
        self.diagram_or_listing(info, &text, range.clone(), |writer| {
            listing::write(
                writer.out.block(),
                ListingCode::Written(&text, &hidden),
                &options,
                writer.context,
                place,
                writer.problems,
            );
        });
    }

    /// Reports the directives that stand where only text can, such as in an image's description.
    pub(super) fn report_unfilled(&mut self) {
        for (slot, place) in std::mem::take(&mut self.slots).into_iter().flatten() {
            if !matches!(slot, Slot::Text(_) | Slot::Formula(..)) {
                let problem = Problem::error("this directive cannot stand here")
                    .at(place)
                    .hint("move it into the text of the page, or write `\\{{#` to show it as text");
                self.problems.push(problem);
            }
        }
    }
}
