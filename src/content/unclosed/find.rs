//! Reads a page's raw HTML as a browser would, to find what it leaves open.

use std::collections::BTreeMap;
use std::ops::Range;

use html5gum::{StartTag, Token};

use super::elements::{self, ContentModel};
use super::fragments::HtmlFragments;
use super::repair::{Repair, Unclosed};
use crate::javascript;

/// This text ends a tag or a comment in any state, so that the tokenizer reports it with its start.
const TERMINATOR: &str = "\n\"'>\"'>-->";

/// A Markdown block that starts with the first of a pair runs on until it meets the second.
const DELIMITERS: [(&str, &str); 3] = [("<!--", "-->"), ("<?", "?>"), ("<![CDATA[", "]]>")];

/// The first thing that keeps the tokenizer from reading on, if there is one.
pub fn blocker(fragments: &HtmlFragments) -> Vec<Unclosed> {
    Vec::from_iter(TagReader::new(fragments).read().err())
}

/// The first thing that keeps the tokenizer from reading on, or else every element that stays open.
/// The offsets are those of the Markdown.
pub fn unclosed(fragments: &HtmlFragments) -> Vec<Unclosed> {
    let mut reader = TagReader::new(fragments);
    if let Err(found) = reader.read() {
        return vec![found];
    }
    let open = reader.open.iter();
    let open = open.flat_map(|(&name, tags)| tags.iter().map(move |tag| (name, tag)));
    let mut found: Vec<_> = open
        .map(|(name, (tag, content))| reader.element(name, *content, tag))
        .collect();
    found.append(&mut reader.long_comments);
    found.sort_by_key(|found| found.range.start);
    found
}

/// Whether a line of `text` starts with `opener`, somewhere after a blank line.
fn has_later_block(text: &str, opener: &str) -> bool {
    let later = text.split_once("\n\n").map_or("", |(_, later)| later);
    later.lines().any(|line| line.starts_with(opener))
}

struct TagReader<'a> {
    fragments: &'a HtmlFragments,
    /// The open elements that hold markup, by name.
    open: BTreeMap<&'static str, Vec<(StartTag<usize>, ContentModel)>>,
    /// The comments that end only because another follows.
    long_comments: Vec<Unclosed>,
    /// The offset after each fragment's last tag, where an end tag can be added.
    last_tag_ends: Vec<usize>,
}

impl<'a> TagReader<'a> {
    fn new(fragments: &'a HtmlFragments) -> Self {
        Self {
            fragments,
            open: BTreeMap::new(),
            long_comments: Vec::new(),
            last_tag_ends: vec![0; fragments.ranges.len()],
        }
    }

    fn read(&mut self) -> Result<(), Unclosed> {
        let html = self.fragments.html.clone() + TERMINATOR;
        let mut tokens = crate::html::tokenizer(html.as_bytes());
        while let Some(Ok(token)) = tokens.next() {
            let span = match &token {
                Token::StartTag(tag) => tag.span,
                Token::EndTag(tag) => tag.span,
                Token::Comment(comment) => comment.span,
                Token::Doctype(doctype) => doctype.span,
                Token::ProcessingInstruction(instruction) => instruction.span,
                Token::String(_) | Token::Error(_) => continue,
            };
            self.check_ends(span.start..span.end)?;
            match token {
                Token::StartTag(tag) => match elements::lookup(&tag.name) {
                    Some((name, _)) if tag.self_closing && self.is_foreign(name) => {}
                    Some((name, content @ ContentModel::Text(state))) => {
                        tokens.set_state(state);
                        let end = tokens.by_ref().find_map(|token| match token {
                            Ok(Token::EndTag(end)) => Some(end.span.start..end.span.end),
                            _ => None,
                        });
                        let opener = format!("<{name}");
                        let end = end
                            .filter(|end| !self.is_reopened(&opener, span.start..end.start))
                            .filter(|end| !self.runs_into_next(&tag, &opener, end.start))
                            .ok_or_else(|| self.element(name, content, &tag))?;
                        self.check_ends(end.clone())?;
                        self.note_tag(end);
                        continue;
                    }
                    Some((name, content)) => {
                        self.open.entry(name).or_default().push((tag, content))
                    }
                    None => {}
                },
                Token::EndTag(tag) => {
                    let name = elements::lookup(&tag.name).map(|(name, _)| name);
                    name.and_then(|name| self.open.get_mut(name)?.pop());
                }
                Token::Comment(_) if has_later_block(&html[span.start..span.end], "<!--") => {
                    self.long_comments.push(Unclosed {
                        element: None,
                        range: self.fragments.origin(span.start..span.start + "<!--".len()),
                        repair: Repair::Leave,
                    });
                    continue;
                }
                _ => continue,
            }
            self.note_tag(span.start..span.end);
        }
        Ok(())
    }

    fn note_tag(&mut self, tag: Range<usize>) {
        self.last_tag_ends[self.fragments.index(tag.start)] = tag.end;
    }

    /// Whether an element is one of SVG or MathML, the only kind that `/>` closes.
    fn is_foreign(&self, name: &str) -> bool {
        let is_open = |root| self.open.get(root).is_some_and(|tags| !tags.is_empty());
        let mut roots = ["svg", "math"].into_iter();
        roots.any(|root| name == root || is_open(root))
    }

    /// Checks that a tag ends in the fragment that it starts in. A comment may end in a later one.
    fn check_ends(&self, token: Range<usize>) -> Result<(), Unclosed> {
        let HtmlFragments { html, ranges, .. } = self.fragments;
        let Some(fragment) = ranges.get(self.fragments.index(token.start)) else {
            return Ok(());
        };
        let rest = &html[token.start..fragment.end];
        let is_closed = if token.end > fragment.end {
            rest.starts_with("<!--")
                && token.end <= html.len()
                && !self.is_reopened("<!--", token.clone())
        } else {
            let starts_block = html[fragment.start..].trim_start().as_ptr() == rest.as_ptr();
            let runs_on = |(open, close)| rest.starts_with(open) && !rest.contains(close);
            !(starts_block && DELIMITERS.into_iter().any(runs_on))
        };
        if is_closed {
            return Ok(());
        }
        let first_line = rest.lines().next().unwrap_or(rest);
        Err(Unclosed {
            element: None,
            range: self
                .fragments
                .origin(token.start..token.start + first_line.len()),
            repair: Repair::ShowAsText,
        })
    }

    /// Whether a later fragment opens the same thing within `range`, and so owns the end.
    fn is_reopened(&self, opener: &str, range: Range<usize>) -> bool {
        let from = self.fragments.ranges[self.fragments.index(range.start)].end;
        let later = self.fragments.html.get(from..range.end).unwrap_or_default();
        later.to_ascii_lowercase().contains(opener)
    }

    /// Whether the text of an element, which ends at `end`, is Markdown and then another such element.
    fn runs_into_next(&self, tag: &StartTag<usize>, opener: &str, end: usize) -> bool {
        let text = self
            .fragments
            .html
            .get(tag.span.end..end)
            .unwrap_or_default();
        // A sound script may hold such lines in a string.
        let is_sound_script = || {
            opener == "<script"
                && !tag.self_closing
                && javascript::parse(text).is_some_and(|tree| !tree.root_node().has_error())
        };
        has_later_block(text, opener) && !is_sound_script()
    }

    /// Chooses the repair for an unclosed element. A tag that is used as an element gets its end
    /// tag, and one that is only named becomes text.
    fn element(
        &self,
        name: &'static str,
        content: ContentModel,
        tag: &StartTag<usize>,
    ) -> Unclosed {
        let fragments = self.fragments;
        let index = fragments.index(tag.span.start);
        let close_at = |end: usize| Repair::CloseAt(fragments.origin(end - 1..end).end);
        let in_fragment = fragments.html[tag.span.end..fragments.ranges[index].end].trim_start();
        let next = fragments.html[tag.span.end..].trim_start();
        let has_children = in_fragment.starts_with('<') && !in_fragment.starts_with("</")
            || name == "details" && next.starts_with("<summary");
        let has_source = tag.attributes.keys().any(|key| key.starts_with(b"src"));
        let repair = match content {
            _ if name == "plaintext" => Repair::ShowAsText,
            _ if tag.self_closing => close_at(tag.span.end),
            ContentModel::Text(_) if has_source => close_at(tag.span.end),
            ContentModel::Text(_) => Repair::ShowAsText,
            _ if tag.attributes.is_empty() && !has_children => Repair::ShowAsText,
            ContentModel::Markup => close_at(self.last_tag_ends[index]),
            ContentModel::Section => Repair::CloseAtEndOfPage,
        };
        Unclosed {
            element: Some(name),
            range: fragments.origin(tag.span.start..tag.span.end),
            repair,
        }
    }
}
