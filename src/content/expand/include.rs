//! Carries out `{{#include}}` and `{{#diff}}`, which read other files within the page's limits.

use std::sync::Arc;

use super::prescan::Zone;
use super::slot::Slot;
use super::{Expander, ExpanderInput, line};
use crate::content::directive::Directive;
use crate::content::document::{EditableListing, Part, Word};
use crate::content::editable;
use crate::content::excerpt::{self, Excerpt};
use crate::content::listing::{self, DIFF_OPTIONS, INCLUDE_OPTIONS, ListingOptions};
use crate::content::{diff, limits};
use crate::diagnostic::Problem;
use crate::text::Place;

impl Expander<'_> {
    /// Reads the excerpt that `path` names, and counts it against the page's limits.
    pub(super) fn read(&mut self, path: &Word) -> Result<Excerpt, Problem> {
        self.read_in(path, None)
    }

    /// Counts one more directive that reads files.
    pub(super) fn count_include(&mut self, place: &Place) {
        self.includes += 1;
        if self.includes > limits::INCLUDES {
            self.refuse(&format!("{} includes", limits::INCLUDES), place.clone());
        }
    }

    /// Reads as [`Self::read`] does, from the named stage if there is one.
    fn read_in(&mut self, path: &Word, stage: Option<&Word>) -> Result<Excerpt, Problem> {
        self.count_include(&path.place);
        let excerpt = Excerpt::read(path, stage, self.context, self.problems)?;
        self.spend(excerpt.bytes(), || path.place.clone());
        self.refusal.clone().map_or(Ok(excerpt), Err)
    }

    /// The slot for an include, or `None` if its text went straight into the page.
    pub(super) fn include(
        &mut self,
        input: &ExpanderInput,
        name: &str,
        directive: &Directive,
        zone: Zone,
    ) -> Result<Option<Slot>, Problem> {
        let path = self.path(directive)?;
        let stage = directive.option("stage");
        let edit = directive.option("edit");
        if stage.is_some() && excerpt::awaits_stages(&path, self.context) {
            let empty = edit.map(|id| EditableListing::empty(id, &directive.place));
            return Ok(Some(match empty {
                Some(empty) => Slot::Part(Part::Editable(empty)),
                None => Slot::Text(String::new()),
            }));
        }
        let mut options = ListingOptions::default();
        let read = self.read_in(&path, stage).and_then(|excerpt| {
            options.apply(&directive.options, INCLUDE_OPTIONS)?;
            Ok(excerpt)
        });
        if stage.is_some() && zone != Zone::Verbatim {
            self.note_quoted(&path, read.as_ref().ok());
        }
        let mut excerpt = read?;
        let dialect = self.context.dialect();
        if zone == Zone::CodeBlock {
            let is_pasted = dialect.pastes_includes_in_fences() && edit.is_none();
            return Ok(Some(if is_pasted {
                Slot::Text(self.pasted_code(name, &excerpt, &path))
            } else {
                Slot::Code(excerpt, directive.options.clone())
            }));
        }
        if (excerpt.is_prose() || dialect.includes_any_file_as_markdown())
            && directive.options.is_empty()
        {
            if dialect.has_front_matter() {
                excerpt.skip_front_matter();
            }
            return self.splice(input, directive, &excerpt).map(|()| None);
        }
        if !line::is_alone(&input.mapped.text, &directive.range) {
            if let Some(id) = edit {
                return Err(editable::not_a_listing(id));
            }
            let lines: Vec<&str> = excerpt.texts(excerpt.indent()).collect();
            return Ok(Some(Slot::Text(lines.join("\n"))));
        }
        let (context, place) = (self.context, &directive.place);
        let part = listing::included(&excerpt, &options, edit, context, place, self.problems);
        Ok(Some(listing_slot(part, options)))
    }

    /// The path that an include names. It may have spaces in it.
    pub(super) fn path(&self, directive: &Directive) -> Result<Word, Problem> {
        match &directive.words[..] {
            [first, _, ..]
                if self.context.dialect().path_is_first_word()
                    && excerpt::names_file(first, self.context) =>
            {
                Ok(first.clone())
            }
            _ => directive.phrase().ok_or_else(|| {
                directive.lacks("the path of a file", "{{#include /demos/ball/src/lib.rs}}")
            }),
        }
    }

    /// Expands included Markdown in place of its directive.
    fn splice(
        &mut self,
        input: &ExpanderInput,
        directive: &Directive,
        excerpt: &Excerpt,
    ) -> Result<(), Problem> {
        let (source, lines) = (excerpt.source(), excerpt.range());
        let is_whole = source.text.len() <= excerpt.bytes();
        let again = self.trail.iter().position(|(outer, range)| {
            outer.path == source.path && range.as_ref().map_or(is_whole, |range| *range == lines)
        });
        if let Some(first) = again {
            let names: Vec<&str> = self.trail[first..]
                .iter()
                .map(|(outer, _)| outer.name.as_str())
                .collect();
            return Err(Problem::error(format!(
                "these includes form a cycle: {} -> {}",
                names.join(" -> "),
                source.name
            ))
            .at(directive.place.clone())
            .hint("remove one of them, or include only an anchor's lines"));
        }
        let indent = if self.context.dialect().unindents_included_markdown() {
            excerpt.indent()
        } else {
            0
        };
        self.trail.push((Arc::clone(source), Some(lines)));
        self.nest(input, directive.range.start, &excerpt.mapped(indent));
        self.trail.pop();
        Ok(())
    }

    pub(super) fn diff(&mut self, directive: &Directive) -> Result<Slot, Problem> {
        let [old, new] = &directive.words[..] else {
            return Err(directive.lacks(
                "two paths, the old and the new",
                "{{#diff v1.rs#update \"my v2.rs#update\"}}",
            ));
        };
        let mut options = ListingOptions::default();
        options.apply(&directive.options, DIFF_OPTIONS)?;
        let (old, new) = match (self.read(old), self.read(new)) {
            (Err(first), Err(second)) => {
                self.problems.push(first);
                return Err(second);
            }
            (old, new) => (old?, new?),
        };
        let place = &directive.place;
        let html = diff::render(&old, &new, &options, self.context, place, self.problems);
        Ok(listing_slot(Part::Html(html), options))
    }
}

fn listing_slot(listing: Part, options: ListingOptions) -> Slot {
    match (options.tab, listing) {
        (Some(label), listing) => Slot::Tab(label, listing),
        (None, Part::Html(html)) => Slot::Block(html),
        (None, listing) => Slot::Part(listing),
    }
}
