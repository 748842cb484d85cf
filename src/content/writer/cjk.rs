//! Two rules of Markdown assume spaces between words, and are changed here for Chinese and Japanese.
//!
//! A line that is wrapped between two such characters shows no space. And asterisks between
//! punctuation and a letter, as in `**注意：**ここ`, can open or close emphasis, in Korean too. The
//! parser has no option for that, so it is given a letter between the asterisks and the punctuation,
//! which is taken out of its events again.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use crate::content::mapped::MappedText;

/// The letter that the parser is given. It is a noncharacter, which no text has a use for.
const PADDING: char = '\u{FDEF}';

/// Han, kana, and their punctuation.
fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{2E80}'..='\u{312F}' | '\u{3190}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}'
        | '\u{FE30}'..='\u{FE4F}' | '\u{FF01}'..='\u{FF9F}' | '\u{20000}'..='\u{3FFFF}')
}

fn is_cjk(c: char) -> bool {
    is_unspaced(c) || ('\u{AC00}'..='\u{D7AF}').contains(&c)
}

fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric() && !c.is_whitespace()
}

/// Pads each run of asterisks that only its neighbours would keep from being emphasis.
pub fn pad_emphasis(markdown: MappedText, options: Options) -> MappedText {
    let text = markdown.text.as_str();
    let wanted = places_to_pad(text);
    if wanted.is_empty() {
        return markdown;
    }
    let prose = prose_ranges(text, options);
    let mut padded = MappedText::new(&markdown.place(0..0).source);
    let mut done = 0;
    for (asterisk, at) in wanted {
        let after = prose.partition_point(|range| range.start <= asterisk);
        if after > 0 && prose[after - 1].contains(&asterisk) {
            padded.push_mapped(&markdown, done..at);
            padded.push_for(PADDING.encode_utf8(&mut [0; 4]), &markdown.place(at..at));
            done = at;
        }
    }
    padded.push_mapped(&markdown, done..text.len());
    padded
}

/// The start of each run of asterisks that needs padding, and the offset at which it goes.
fn places_to_pad(text: &str) -> Vec<(usize, usize)> {
    let mut places = Vec::new();
    let mut end = 0;
    for start in memchr::memchr_iter(b'*', text.as_bytes()) {
        if start < end {
            continue;
        }
        end = text.len() - text[start..].trim_start_matches('*').len();
        let (Some(before), Some(after)) =
            (text[..start].chars().last(), text[end..].chars().next())
        else {
            continue;
        };
        if before == '\\' || !is_cjk(before) && !is_cjk(after) {
            continue;
        }
        if is_punctuation(before) && after.is_alphanumeric() {
            places.push((start, start));
        } else if before.is_alphanumeric() && is_punctuation(after) {
            places.push((start, end));
        }
    }
    places
}

/// The sorted ranges in which an asterisk is text or emphasis, and not part of code, a formula, a
/// tag, an address or a link's label.
fn prose_ranges(text: &str, options: Options) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut literal_end = 0;
    for (event, range) in Parser::new_ext(text, options).into_offset_iter() {
        match event {
            _ if range.start < literal_end => {}
            Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. })
                if !matches!(link_type, LinkType::Inline | LinkType::Reference) =>
            {
                literal_end = range.end;
            }
            Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => literal_end = range.end,
            Event::Text(_) => ranges.push(range),
            Event::Start(ref tag @ (Tag::Emphasis | Tag::Strong)) => {
                let width = if *tag == Tag::Strong { 2 } else { 1 };
                ranges.push(range.start..range.start + width);
                ranges.push(range.end - width..range.end);
            }
            _ => {}
        }
    }
    ranges.sort_unstable_by_key(|range| range.start);
    ranges
}

/// The events of padded Markdown, without the padding, and without the line breaks that stand for
/// no space.
pub struct UnspacedEvents<'a, I> {
    events: I,
    markdown: &'a str,
    /// If this is false, the events pass unchanged.
    is_wanted: bool,
    /// The last character of the text so far.
    last: char,
}

pub fn unspaced<I>(events: I, markdown: &str, is_wanted: bool) -> UnspacedEvents<'_, I> {
    UnspacedEvents {
        events,
        markdown,
        is_wanted: is_wanted && !markdown.is_ascii(),
        last: ' ',
    }
}

impl<'e, I: Iterator<Item = (Event<'e>, Range<usize>)>> Iterator for UnspacedEvents<'_, I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let (mut event, range) = self.events.next()?;
        match &mut event {
            _ if !self.is_wanted => {}
            Event::Text(text) | Event::Code(text) => {
                if text.contains(PADDING) {
                    *text = text.replace(PADDING, "").into();
                }
                self.last = text.chars().last().unwrap_or(self.last);
            }
            Event::SoftBreak if joins(self.last, &self.markdown[range.end..]) => {
                self.last = ' ';
                return self.next();
            }
            Event::InlineMath(_) | Event::DisplayMath(_) => self.last = ' ',
            _ => {}
        }
        Some((event, range))
    }
}

/// Whether a line that ends with `last` runs on into the Markdown of the next with no space.
fn joins(last: char, mut next: &str) -> bool {
    // These scripts' own punctuation has its space built in.
    let is_spacious = |c| is_unspaced(c) && is_punctuation(c);
    if !is_unspaced(last) {
        return next.trim_start().starts_with(is_spacious);
    }
    loop {
        next = next.trim_start_matches([' ', '\t', '>', '*', '_', '~', '[', '`', PADDING]);
        match next.strip_prefix('<').and_then(|tag| tag.split_once('>')) {
            Some((_, rest)) => next = rest,
            None => return is_spacious(last) || next.starts_with(is_unspaced),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Source;

    fn html(text: &str) -> String {
        let source = Source::new("page.md", text);
        let mut markdown = MappedText::new(&source);
        markdown.push_source(&source, 0..text.len());
        let text = pad_emphasis(markdown, Options::empty()).text;
        let events = unspaced(Parser::new(&text).into_offset_iter(), &text, true);
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.map(|(event, _)| event));
        html.replace("<p>", "")
            .replace("</p>\n", "")
            .replace("strong>", "b>")
    }

    #[test]
    fn punctuation_does_not_stop_emphasis() {
        for (markdown, expected) in [
            ("猫は**「元気」**です。", "猫は<b>「元気」</b>です。"),
            (
                "**注意：**ここ**重要**です",
                "<b>注意：</b>ここ<b>重要</b>です",
            ),
            (
                "これは**`dt`**です。**次**、",
                "これは<b><code>dt</code></b>です。<b>次</b>、",
            ),
            ("**게임(game)**은", "<b>게임(game)</b>은"),
            ("**Note:**here 注：*意", "**Note:**here 注：*意"),
            (
                "`注：**意` [a](注：*意)",
                "<code>注：**意</code> <a href=\"%E6%B3%A8%EF%BC%9A*%E6%84%8F\">a</a>",
            ),
            ("[注：*意]\n\n[注：*意]: b", "<a href=\"b\">注：*意</a>"),
        ] {
            assert_eq!(html(markdown), expected);
        }
    }

    #[test]
    fn a_wrapped_line_has_a_space_only_where_words_do() {
        for (markdown, expected) in [
            ("物理演\n算。\nRust\nで\nJS", "物理演算。Rust\nで\nJS"),
            ("**重力**\n<ruby>加</ruby>", "<b>重力</b><ruby>加</ruby>"),
            ("게임\n루프", "게임\n루프"),
        ] {
            assert_eq!(html(markdown), expected);
        }
    }
}
