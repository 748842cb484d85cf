//! Carries out a page's directives. The result is Markdown with a slot for each thing that is not.

mod caption;
mod dispatch;
mod exercise;
mod formula;
mod include;
mod line;
mod mathjax;
mod paste;
mod prescan;
pub mod slot;
mod staged;
mod widget;

use std::ops::Range;
use std::sync::Arc;

use super::context::Context;
use super::coverage::Coverage;
use super::mapped::MappedText;
use super::{directive, limits, unclosed};
use crate::diagnostic::{Problem, Problems};
use crate::text::{Place, Source};
use formula::FormulaSpan;
use prescan::{Admonition, Prescan, Zone};
use slot::Slot;
use widget::Embeds;

/// A page whose directives have been carried out.
pub struct Expansion {
    pub markdown: MappedText,
    /// The slots by number. The writer takes each one out as it fills it.
    pub slots: Vec<Option<(Slot, Place)>>,
    /// The ids that the author chose.
    pub ids: Vec<String>,
    pub title: Option<String>,
    pub coverage: Coverage,
}

/// Expands the page whose Markdown starts at the offset `body`. Past a limit it is refused whole.
pub fn page(
    source: &Arc<Source>,
    body: usize,
    context: &dyn Context,
    problems: &mut Problems,
) -> Result<Expansion, Problem> {
    let processed = context.preprocessed();
    if processed.unwrap_or(&source.text).len() > limits::PAGE_BYTES {
        let limit = limits::PAGE_BYTES >> 20;
        return Err(Problem::error(format!(
            "`{}` is larger than the limit of {limit} MiB for a page",
            source.name
        ))
        .in_file(&source.name)
        .hint("split it into several pages"));
    }
    let mut text = MappedText::new(source);
    match processed {
        Some(processed) => text = super::preprocessed::mapped(source, processed),
        None => text.push_source(source, body..source.text.len()),
    }
    let options = context.dialect().markdown_extensions();
    let repaired = unclosed::repair_before_directives(text, options, problems)?;
    let expand = |embeds| {
        let mut found = Problems::default();
        let mut expander = Expander {
            context,
            problems: &mut found,
            out: Expansion {
                markdown: MappedText::new(source),
                slots: Vec::new(),
                ids: Vec::new(),
                title: None,
                coverage: Coverage::default(),
            },
            margin: String::new(),
            trail: vec![(Arc::clone(source), None)],
            depth: 0,
            includes: 0,
            included_bytes: 0,
            refusal: None,
            embeds,
            doubts_widget: false,
        };
        expander.expand(&repaired.markdown);
        let doubts_widget = expander.doubts_widget;
        let expansion = expander.refusal.map_or(Ok(expander.out), Err)?;
        Ok::<_, Problem>((expansion, found, doubts_widget))
    };
    let (mut expansion, mut found, doubts_widget) = expand(Embeds::default())?;
    // A widget may name an embed that comes later, or in an include, so it gets a second reading.
    if doubts_widget {
        let slots = expansion.slots.iter().flatten().map(|(slot, _)| slot);
        let embeds = Embeds::of(slots, context);
        if !embeds.is_empty() {
            (expansion, found, _) = expand(embeds)?;
        }
    }
    problems.extend(found);
    Ok(expansion)
}

struct Expander<'a> {
    context: &'a dyn Context,
    problems: &'a mut Problems,
    out: Expansion,
    /// What follows each line feed, to keep included lines in the list item or quote around them.
    margin: String,
    /// The files being expanded, outermost first, each with the lines that were included from it.
    trail: Vec<(Arc<Source>, Option<Range<usize>>)>,
    depth: usize,
    includes: usize,
    included_bytes: usize,
    /// The error for the first limit that the page passed, which ends the expansion.
    refusal: Option<Problem>,
    /// The page's embeds, which are known only in a second reading.
    embeds: Embeds,
    /// Whether a directive with a widget's name was left as text.
    doubts_widget: bool,
}

/// Markdown that is being copied to the output.
struct ExpanderInput<'a> {
    mapped: &'a MappedText,
    /// Everything before this offset is dealt with.
    done: usize,
}

impl Expander<'_> {
    fn expand(&mut self, mapped: &MappedText) {
        let text = mapped.text.as_str();
        let mut input = ExpanderInput { mapped, done: 0 };
        let mut prescan = Prescan::of(text, self.context.dialect());
        self.out.ids.append(&mut prescan.ids);
        let mut admonitions = std::mem::take(&mut prescan.admonitions)
            .into_iter()
            .peekable();
        let mut finder = mathjax::FormulaFinder::default();
        let mut next = 0;
        while self.refusal.is_none() {
            let found = text.as_bytes()[next..]
                .iter()
                .position(|byte| b"{}$\\".contains(byte));
            let at = found.map_or(text.len(), |length| next + length);
            if let Some(admonition) = admonitions.next_if(|fence| fence.range.start <= at) {
                if admonition.range.start >= input.done {
                    self.admonition(&mut input, admonition);
                }
                next = next.max(input.done);
                continue;
            }
            if found.is_none() {
                break;
            }
            next = at + 1;
            if prescan.literals.binary_search(&at).is_ok() {
                self.replace(&mut input, at..at);
                self.out.markdown.text.push('\\');
            } else if let Some(name) = directive::name(&text[at..]) {
                self.directive(
                    &mut input,
                    at,
                    at + name.start..at + name.end,
                    prescan.zone(at),
                );
            } else if let Some(found) = finder.at(text, at, &prescan, self.context.dialect()) {
                self.replace(&mut input, at..found.end);
                let slot = Slot::Formula(found.latex, found.is_displayed);
                self.slot(slot, mapped.place(at..found.end));
            } else if text[at..].starts_with("$$")
                && self.context.dialect().has_math()
                && prescan.zone(at) == Zone::Prose
                && !line::is_escaped(text, at)
            {
                next = self.formula(&mut input, at, &prescan);
            }
            next = next.max(input.done);
        }
        self.replace(&mut input, text.len()..text.len());
    }

    /// Copies the input up to `range` and passes over the range, for the caller to write its own.
    fn replace(&mut self, input: &mut ExpanderInput, range: Range<usize>) {
        let mut at = std::mem::replace(&mut input.done, range.end);
        if self.margin.is_empty() {
            return self.out.markdown.push_mapped(input.mapped, at..range.start);
        }
        for line in input.mapped.text[at..range.start].split_inclusive('\n') {
            self.out
                .markdown
                .push_mapped(input.mapped, at..at + line.len());
            at += line.len();
            if line.ends_with('\n') && self.refusal.is_none() {
                self.out.markdown.text.push_str(&self.margin);
                self.spend(self.margin.len(), || input.mapped.place(at - 1..at));
            }
        }
    }

    fn slot(&mut self, slot: Slot, place: Place) {
        let mark = slot::mark(self.out.slots.len());
        self.out.markdown.push_for(&mark, &place);
        self.out.slots.push(Some((slot, place)));
    }

    /// Counts bytes that were added to the page.
    fn spend(&mut self, bytes: usize, place: impl FnOnce() -> Place) {
        self.included_bytes += bytes;
        if self.included_bytes > limits::INCLUDED_BYTES {
            let limit = limits::INCLUDED_BYTES >> 20;
            self.refuse(&format!("{limit} MiB of included text"), place());
        }
    }

    fn refuse(&mut self, limit: &str, place: Place) {
        let page = &self.trail[0].0.name;
        let problem = Problem::error(format!("`{page}` passes the limit of {limit}"))
            .at(place)
            .hint("include less, or split the page");
        self.refusal.get_or_insert(problem);
    }

    /// Expands `inner` in place of something that stood at `at`, within the same containers.
    fn nest(&mut self, input: &ExpanderInput, at: usize, inner: &MappedText) {
        let outer = self.margin.len();
        self.margin
            .push_str(&line::continuation(&input.mapped.text, at));
        self.deeper(input.mapped.place(at..at + 2), |expander| {
            expander.expand(inner)
        });
        self.margin.truncate(outer);
    }

    /// Does `work` one include further in, unless that passes the limit.
    fn deeper(&mut self, place: Place, work: impl FnOnce(&mut Self)) {
        if self.depth == limits::INCLUDE_DEPTH {
            let limit = format!("{} includes within each other", limits::INCLUDE_DEPTH);
            return self.refuse(&limit, place);
        }
        self.depth += 1;
        work(self);
        self.depth -= 1;
    }

    /// Deals with the `$$` at `at`, and says where to read on.
    fn formula(&mut self, input: &mut ExpanderInput, at: usize, prescan: &Prescan) -> usize {
        match formula::at(&input.mapped.text, at, prescan) {
            FormulaSpan::Other(end) => end,
            FormulaSpan::Block(end, latex) => {
                self.replace(input, at..end);
                self.slot(Slot::Formula(latex, true), input.mapped.place(at..end));
                end
            }
            FormulaSpan::Unclosed => {
                let problem = Problem::error("this formula is never closed")
                    .at(input.mapped.place(at..at + 2))
                    .hint("end it with `$$`, or write `\\$\\$` for the signs themselves");
                self.problems.push(problem);
                at + 2
            }
        }
    }

    fn admonition(&mut self, input: &mut ExpanderInput, fence: Admonition) {
        let start = fence.range.start;
        let place = input.mapped.place(start..start + 3);
        let mut inner = MappedText::new(&place.source);
        for range in fence.text {
            inner.push_mapped(input.mapped, range);
        }
        let margin = format!(
            "\n{}{}",
            self.margin,
            line::continuation(&input.mapped.text, start)
        );
        let end = start + input.mapped.text[fence.range].trim_end_matches('\n').len();
        self.replace(input, start..end);
        let end_tag = fence.callout.end_tag();
        self.slot(Slot::Callout(fence.callout), place.clone());
        self.out.markdown.text.push_str(&margin.repeat(2));
        self.nest(input, start, &inner);
        self.out.markdown.text.push_str(&margin.repeat(2));
        self.slot(Slot::Block(end_tag.to_owned()), place);
        self.out.markdown.text.push_str(&margin);
    }
}
