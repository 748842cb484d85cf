//! Decides whether a directive acts where it stands, and then what it does.

use std::ops::Range;

use super::prescan::Zone;
use super::slot::Slot;
use super::{Expander, ExpanderInput, caption, line, staged};
use crate::content::directive::Directive;
use crate::content::document::{DemoRef, GalleryRef, Part, Widget};
use crate::content::widget;
use crate::diagnostic::Problem;

/// The directives that every dialect has.
const NAMES: &[&str] = &[
    "demo", "gallery", "param", "value", "include", "diff", "caption", "syllabus",
];

impl Expander<'_> {
    /// Deals with the directive that opens at `at`.
    pub(super) fn directive(
        &mut self,
        input: &mut ExpanderInput,
        at: usize,
        name_range: Range<usize>,
        zone: Zone,
    ) {
        let mapped = input.mapped;
        let name = &mapped.text[name_range.clone()];
        let dialect = self.context.dialect();
        let is_code = !matches!(zone, Zone::Prose | Zone::Html);
        if is_code && zone != Zone::CodeBlock && !dialect.includes_act_everywhere() {
            return;
        }
        if input.done < at
            && mapped.text[..at].ends_with('\\')
            && (dialect.any_backslash_escapes()
                || zone != Zone::Prose
                || line::is_escaped(&mapped.text, at))
        {
            return self.replace(input, at - 1..at);
        }
        let acts_in_code = name == "include" || dialect.extra_directives().contains(&name);
        if is_code && !acts_in_code {
            return;
        }
        let may_be_widget = widget::NAMES.contains(&name);
        let arguments = &mapped.text[name_range.end..];
        let is_widget = may_be_widget && self.embeds.are_meant_by(arguments, self.context);
        let may_be_staged = staged::NAMES.contains(&name);
        let is_staged = may_be_staged && staged::is_meant_by(arguments, self.context);
        // Other tools have a directive of this name, which the first release showed as text.
        if name == "caption" && !caption::follows_directive(&mapped.text[..at]) {
            let problem = Problem::warning("this caption follows no demo, so it is shown as text")
                .hint("put it on the line after a `{{#demo}}`, or write `\\{{#` to show it without this warning");
            return self.problems.push(problem.at(mapped.place(name_range)));
        }
        if !acts_in_code && !is_widget && !is_staged && !NAMES.contains(&name) {
            self.doubts_widget |= may_be_widget;
            let preprocessors = dialect.preprocessor_directives();
            if preprocessors.iter().any(|known| known == name) {
                return;
            }
            let problem = if may_be_widget {
                let message = format!("this `{name}` names no demo, so it is shown as text");
                Problem::warning(message).hint(
                    "name one on this page as `ID.NAME`, or write `\\{{#` to show it without this warning",
                )
            } else if may_be_staged {
                let message =
                    format!("this `{name}` names no stage of a demo, so it is shown as text");
                Problem::warning(message).hint(format!(
                    "write `{{{{#{name} DEMO stage=NAME}}}}`, or `\\{{{{#` to show it without this warning"
                ))
            } else {
                Problem::warning(format!("unknown directive `{name}`, shown as text"))
                    .hint("write `\\{{#` to show it without this warning")
                    .suggest(
                        name,
                        NAMES
                            .iter()
                            .copied()
                            .chain(widget::NAMES)
                            .chain(staged::NAMES),
                    )
            };
            return self.problems.push(problem.at(mapped.place(name_range)));
        }
        let directive = Directive::read(mapped, at, name_range);
        let is_whole = directive
            .as_ref()
            .is_ok_and(|read| !read.words.is_empty() || !read.options.is_empty());
        if acts_in_code && !is_whole && dialect.incomplete_includes_are_text() {
            return;
        }
        let reported = self.problems.len();
        let outcome = directive.and_then(|directive| {
            self.replace(input, directive.range.clone());
            self.act(input, name, &directive, zone).inspect_err(|_| {
                // Under `--lenient` the page is published, and shows what is missing.
                if zone != Zone::Verbatim {
                    self.slot(
                        Slot::Text(mapped.text[directive.range].to_owned()),
                        directive.place,
                    );
                }
            })
        });
        self.problems.extend(outcome.err());
        // A comment may hold an include whose file has gone, so its problems are dropped.
        if zone == Zone::Verbatim {
            self.problems.split_off(reported);
        }
    }

    /// Carries out a directive whose name is known.
    fn act(
        &mut self,
        input: &ExpanderInput,
        name: &str,
        directive: &Directive,
        zone: Zone,
    ) -> Result<(), Problem> {
        let place = directive.place.clone();
        let slot = match name {
            "demo" => {
                let (name, options) = directive
                    .subject()
                    .ok_or_else(|| directive.lacks("the name of a demo", "{{#demo ball}}"))?;
                Slot::Part(Part::Demo(DemoRef { name, options }))
            }
            "gallery" => Slot::Part(Part::Gallery(GalleryRef {
                names: directive.words.clone(),
                options: directive.options.clone(),
                place: place.clone(),
            })),
            "syllabus" if directive.words.is_empty() && directive.options.is_empty() => {
                // The page's layout fills it with the lessons.
                Slot::Block("<div class=\"pd-syllabus\"></div>".to_owned())
            }
            "syllabus" => {
                let problem = Problem::error("this directive takes no words or options");
                return Err(problem.at(place).hint("write `{{#syllabus}}`"));
            }
            "param" => Slot::Part(Part::Param(directive.live(name)?)),
            "value" => Slot::Part(Part::Value(directive.live(name)?)),
            "caption" => caption::slot(directive, &input.mapped.text)?,
            "set" | "plot" | "goal" => {
                Slot::Part(Part::Widget(Widget::read(name, directive)?, place.clone()))
            }
            "changes" => self.changes(directive)?,
            "exercise" => self.exercise(directive)?,
            "diff" => self.diff(directive)?,
            "title" => {
                let text = &input.mapped.text[directive.range.start..directive.range.end - 2];
                self.out.title = text
                    .split_once(name)
                    .map(|(_, title)| title.trim().to_owned());
                return Ok(());
            }
            "playground" | "playpen" => self.playground(directive, zone)?,
            _ => match self.include(input, name, directive, zone)? {
                Some(slot) => slot,
                None => return Ok(()),
            },
        };
        self.slot(slot, place);
        Ok(())
    }
}
