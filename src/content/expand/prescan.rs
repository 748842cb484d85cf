//! A first reading of some Markdown, to learn where its code and raw HTML are.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::content::callout::{self, Callout};
use crate::content::dialect::Dialect;
use crate::content::{fence, raw_html};

/// What kind of text a directive stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Prose,
    Html,
    CodeBlock,
    CodeSpan,
    /// A fence with the word `literal`, in which no directive acts and no backslash escapes one.
    LiteralFence,
    /// The inside of a comment, a script, a style or an inline formula.
    Verbatim,
}

#[derive(Default)]
pub struct Prescan {
    /// The ranges that are not prose. They are in order and do not overlap.
    zones: Vec<(Range<usize>, Zone)>,
    /// The offsets, in order, of characters that are text but that the parser would take for syntax.
    pub literals: Vec<usize>,
    /// The ids that the author chose, which generated ones must avoid.
    pub ids: Vec<String>,
    pub admonitions: Vec<Admonition>,
}

/// An `admonish` fence, whose text is Markdown.
pub struct Admonition {
    pub range: Range<usize>,
    pub callout: Callout,
    pub text: Vec<Range<usize>>,
}

impl Prescan {
    pub fn of(text: &str, dialect: Dialect) -> Self {
        let mut prescan = Self::default();
        let mut admonition: Option<Admonition> = None;
        for (event, range) in
            Parser::new_ext(text, dialect.markdown_extensions()).into_offset_iter()
        {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    let is_literal = !dialect.fence_words_are_classes()
                        && matches!(&kind, CodeBlockKind::Fenced(info) if fence::is_literal(info));
                    if let CodeBlockKind::Fenced(info) = kind
                        && dialect.has_admonish_fences()
                    {
                        admonition = callout::of_admonish_fence(&info).map(|callout| Admonition {
                            range: range.clone(),
                            callout,
                            text: Vec::new(),
                        });
                    }
                    let zone = if is_literal {
                        Zone::LiteralFence
                    } else {
                        Zone::CodeBlock
                    };
                    prescan.zones.push((range, zone));
                }
                Event::Text(_) => admonition
                    .iter_mut()
                    .for_each(|fence| fence.text.push(range.clone())),
                Event::End(TagEnd::CodeBlock) => prescan.admonitions.extend(admonition.take()),
                Event::Code(_) => prescan.zones.push((range, Zone::CodeSpan)),
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => prescan.html(text, range),
                // As in Pandoc, a closing `$` is never followed by a digit: `$5-$10` is prose.
                Event::InlineMath(_)
                    if text[range.end..].starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    prescan.literals.extend([range.start, range.end - 1]);
                }
                Event::InlineMath(_) => prescan.zones.push((range, Zone::Verbatim)),
                Event::Start(Tag::Heading {
                    id, classes, attrs, ..
                }) => {
                    // In `# Use {% y %}` or `# Sets {}` the braces are text, not attributes.
                    let named = id.is_some() || !classes.is_empty();
                    if dialect.headings_take_any_attribute() || (named && attrs.is_empty()) {
                        prescan.ids.extend(id.map(|id| id.to_string()));
                    } else if let Some(brace) = closing_brace(&text[range.clone()]) {
                        prescan.literals.push(range.start + brace);
                    }
                }
                _ => {}
            }
        }
        prescan.literals.sort_unstable();
        prescan
    }

    fn html(&mut self, text: &str, range: Range<usize>) {
        let found = raw_html::scan(&text[range.clone()]);
        self.ids.extend(
            found
                .attributes
                .into_iter()
                .filter(raw_html::Attribute::is_id)
                .map(|id| id.value),
        );
        let mut done = range.start;
        for verbatim in found.verbatim {
            let start = done.max(range.start + verbatim.start);
            let end = start.max(range.start + verbatim.end);
            self.zones
                .extend([(done..start, Zone::Html), (start..end, Zone::Verbatim)]);
            done = end;
        }
        self.zones.push((done..range.end, Zone::Html));
    }

    pub fn zone(&self, at: usize) -> Zone {
        let index = self.zones.partition_point(|(range, _)| range.end <= at);
        self.zones
            .get(index)
            .filter(|(range, _)| range.contains(&at))
            .map_or(Zone::Prose, |&(_, zone)| zone)
    }
}

/// The offset of a `}` that ends a heading's text and that the parser would pair with a `{`.
fn closing_brace(heading: &str) -> Option<usize> {
    let heading = heading.trim_end();
    // Text that spans lines ends with the underline of `=` or `-`.
    let text = heading.rsplit_once('\n').map_or(heading, |(text, _)| text);
    let before = text.trim_end().strip_suffix('}')?;
    before[before.rfind(['{', '}', '<', '>', '\\', '\n'])?..]
        .starts_with('{')
        .then_some(before.len())
}
