//! Writes a formula into the page, with its labels and references.

use std::collections::BTreeMap;
use std::ops::Range;

use percent_encoding::utf8_percent_encode;

use super::mathml::{EquationReference, REFERENCE_MARK};
use crate::content::label::Label;
use crate::content::writer::HtmlWriter;
use crate::content::writer::links::UNSAFE;
use crate::diagnostic::{Problem, Severity};
use crate::html::{attribute, escape_text};
use crate::text::Place;

/// The rules for the `m-` classes. A page whose formulas have none does not load them.
const STYLE: &str = "math.css";

/// It is invisible, and is neither a space nor a letter.
const WORD_JOINER: char = '\u{2060}';

impl HtmlWriter<'_> {
    pub(in crate::content::writer) fn formula(
        &mut self,
        latex: &str,
        displayed: bool,
        place: impl FnOnce() -> Place,
    ) {
        let (place, none) = (place(), BTreeMap::new());
        let macros = self.context.math_macros().unwrap_or(&none);
        let (html, found) =
            match self
                .math
                .convert(latex, displayed, macros, self.context.dialect())
            {
                Ok(converted) => converted,
                Err(fault) => {
                    let at = fault
                        .range
                        .map_or_else(|| place.clone(), |range| narrow(&place, latex, range));
                    self.problems.push(fault.problem.at(at).breakable());
                    self.note_plain(latex);
                    self.need_asset(STYLE);
                    let html = self.out.inline();
                    html.push_str(if displayed {
                        "<code class=\"m-source math\">"
                    } else {
                        "<code class=\"m-source\">"
                    });
                    escape_text(html, latex.trim());
                    return html.push_str("</code>");
                }
            };
        for problem in found.problems {
            self.problems.push(problem.at(place.clone()));
        }
        for (id, label) in found.labels {
            self.define_label(&id, label, find(&place, &id));
        }
        let links: Vec<_> = found
            .references
            .iter()
            .map(|reference| self.equation_link(reference, &place))
            .collect();
        // A reference that is the whole formula is set as the text around it is.
        if let [(link, text)] = &links[..]
            && html == format!("<math><mtext>{REFERENCE_MARK}0{REFERENCE_MARK}</mtext></math>")
        {
            self.note_plain(text);
            return self.out.inline().push_str(link);
        }
        if html.is_empty() {
            return;
        }
        // mdBook's id for `# Sum \\( n \\)` counts the last space, so something must follow that.
        if self.heading.is_some()
            && self.context.dialect().follows_mathjax()
            && latex.trim() != latex
        {
            self.note_plain(&format!("{WORD_JOINER}{latex}{WORD_JOINER}"));
        } else {
            self.note_plain(latex);
        }
        if html.contains("\"m-") || html.contains(" m-") {
            self.need_asset(STYLE);
        }
        for (index, piece) in html.split(REFERENCE_MARK).enumerate() {
            let link = piece
                .parse()
                .ok()
                .filter(|_| index % 2 == 1)
                .and_then(|at: usize| links.get(at));
            self.out
                .inline()
                .push_str(link.map_or(piece, |(link, _)| link));
        }
    }

    /// Writes a `math` fence. Its faults are warnings, since such a fence may be meant as a listing.
    pub(in crate::content::writer) fn formula_fence(&mut self, latex: &str, place: Place) {
        let before = self.problems.len();
        self.out.block();
        self.out.start_paragraph();
        self.formula(latex, true, || place);
        self.out.end_paragraph();
        for mut problem in self.problems.split_off(before) {
            problem.severity = Severity::Warning;
            self.problems.push(problem);
        }
    }

    /// The HTML of a reference, and its text. Its label is an id of this page, or `other.md#id`.
    fn equation_link(
        &mut self,
        reference: &EquationReference,
        formula: &Place,
    ) -> (String, String) {
        let (name, place) = (reference.label.as_str(), find(formula, &reference.label));
        let is_elsewhere = name.contains(".md#");
        let label = if is_elsewhere {
            self.label_at(name)
        } else {
            self.own_label(name)
        };
        let number = match &label {
            Some(Label::Equation(number) | Label::Figure(number)) => number.to_string(),
            Some(Label::Tagged(tag)) => tag.clone(),
            None => {
                let problem = Problem::error(format!("no equation has the label `{name}`"))
                    .hint(format!(
                        "put `\\label{{{}}}` in one; for another page's, write `other.md#label`",
                        name.rsplit('#').next().unwrap_or(name)
                    ))
                    .suggest(name, self.label_ids());
                self.problems.push(problem.at(place.clone()).breakable());
                name.to_owned()
            }
        };
        let text = if reference.has_parentheses {
            format!("({number})")
        } else {
            number
        };
        let is_link = label.is_some() && self.open_links == 0;
        let element = if is_link { "a" } else { "span" };
        let mut html = format!("<{element}");
        if is_link {
            let url = if is_elsewhere {
                self.url(name, false, || place)
            } else {
                format!("#{}", name.replace('%', "%25"))
            };
            attribute(
                &mut html,
                "href",
                &utf8_percent_encode(&url, UNSAFE).to_string(),
            );
        }
        if matches!(label, Some(Label::Equation(_) | Label::Figure(_))) {
            if is_elsewhere {
                html += &self.page_attribute(name);
            }
            attribute(&mut html, "class", "pd-number");
        }
        html.push('>');
        escape_text(&mut html, &text);
        html.extend(["</", element, ">"]);
        (html, text)
    }
}

/// Where a label's name stands in a formula, or else the whole formula.
fn find(formula: &Place, name: &str) -> Place {
    let written = &formula.source.text[formula.range.clone()];
    written.find(&format!("{{{name}}}")).map_or_else(
        || formula.clone(),
        |at| {
            let start = formula.range.start + at + 1;
            Place::new(&formula.source, start..start + name.len())
        },
    )
}

/// Where a range of a formula's LaTeX stands in its file. The LaTeX has the file's lines, but may
/// lack their indent, their quote marks and a book's escapes.
fn narrow(formula: &Place, latex: &str, range: Range<usize>) -> Place {
    let locate = || {
        let (before, blamed) = (latex.get(..range.start)?, latex.get(range.clone())?);
        let blamed = blamed.lines().next()?.trim_end();
        let mut lines = formula.source.text[formula.range.clone()].split_inclusive('\n');
        let skipped: usize = lines
            .by_ref()
            .take(before.matches('\n').count())
            .map(str::len)
            .sum();
        let (line, start) = (lines.next()?, formula.range.start + skipped);
        let earlier = before.rsplit('\n').next()?.matches(blamed).count();
        let found = line
            .match_indices(blamed)
            .nth(earlier)
            .filter(|_| !blamed.is_empty());
        let (at, length) = found.map_or((0, line.trim_end().len()), |(at, _)| (at, blamed.len()));
        Some(Place::new(&formula.source, start + at..start + at + length))
    };
    locate().unwrap_or_else(|| formula.clone())
}
