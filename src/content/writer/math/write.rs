//! Writes a formula into the page.

use crate::content::writer::HtmlWriter;
use crate::text::Place;

impl HtmlWriter<'_> {
    pub(in crate::content::writer) fn formula(
        &mut self,
        latex: &str,
        displayed: bool,
        place: impl FnOnce() -> Place,
    ) {
        self.note_plain(latex);
        match self.math.convert(latex, displayed) {
            Ok(formula) => {
                formula.ids.iter().for_each(|id| self.ids.add(id));
                // A wide formula scrolls, and what scrolls must take focus.
                let (open, close) = if displayed {
                    ("<span class=\"math\" tabindex=\"0\">", "</span>")
                } else {
                    ("", "")
                };
                self.out.inline().extend([open, &formula.mathml, close]);
            }
            Err(problem) => self.problems.push(problem.at(place())),
        }
    }
}
