//! The text that a reader sees in a page's HTML. `templates/scripts/search/page.js` reads the same
//! text from the page's elements.
//!
//! Most of a page's bytes are the tags around a listing's tokens. A full tokenizer would spend most
//! of indexing on those, so this steps from tag to tag, and asks one only about rare entities.

use std::ops::Range;

use html5gum::emitters::callback::CallbackEvent;
use memchr::{memchr, memchr2, memchr3};

use super::words::is_operator;

/// No entity has more bytes than this.
const LONGEST_ENTITY: usize = 33;

/// A page's words, with white space wherever its markup parts two of them.
#[derive(Default)]
pub struct VisibleText {
    pub text: String,
    /// Where in the text each heading is, but for those of the first level.
    pub headings: Vec<Range<usize>>,
}

/// What an element means for the text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TagRole {
    /// It can lie within a word.
    Inline,
    Code,
    Heading,
    /// It is a ruby or its base, and ends any reading whose end tag was left out.
    RubyBase,
    /// It gives the reading of the word that it interrupts.
    Reading,
    /// It holds elements, but no prose.
    Skipped,
    /// It holds neither elements nor prose.
    Raw,
    Block,
}

fn role(name: &[u8]) -> TagRole {
    match name {
        b"span" | b"a" | b"em" | b"strong" | b"b" | b"i" | b"u" | b"abbr" | b"mark" | b"wbr" => {
            TagRole::Inline
        }
        b"code" => TagRole::Code,
        [b'h', b'2'..=b'6'] => TagRole::Heading,
        b"ruby" | b"rb" => TagRole::RubyBase,
        b"rt" | b"rp" => TagRole::Reading,
        b"playdoc-arena" | b"playdoc-plot" | b"svg" | b"math" | b"template" | b"select"
        | b"video" | b"audio" | b"nav" => TagRole::Skipped,
        b"script" | b"style" | b"textarea" => TagRole::Raw,
        _ if name.iter().any(u8::is_ascii_uppercase) => role(&name.to_ascii_lowercase()),
        _ => TagRole::Block,
    }
}

#[derive(Default)]
struct TextReader {
    seen: VisibleText,
    /// The number of open elements that hold no prose.
    skipping: usize,
    in_reading: bool,
    /// Where in the text the latest heading and the latest `<code>` began.
    heading_start: Option<usize>,
    code_start: Option<usize>,
}

impl VisibleText {
    pub fn of(html: &str) -> Self {
        let mut reader = TextReader::default();
        reader.seen.text.reserve(html.len() / 2);
        let mut rest = html;
        while let Some(at) = memchr2(b'<', b'&', rest.as_bytes()) {
            reader.push(&rest[..at]);
            rest = &rest[at..];
            let length = match rest.as_bytes() {
                [b'&', ..] => reader.entity(rest),
                [_, b'/', first, ..] | [_, first, ..] if first.is_ascii_alphabetic() => {
                    reader.tag(rest)
                }
                [_, b'!', b'-', b'-', ..] => rest.find("-->").map_or(rest.len(), |end| end + 3),
                [_, b'!' | b'?', ..] => rest.find('>').map_or(rest.len(), |end| end + 1),
                _ => {
                    reader.push("<");
                    1
                }
            };
            rest = &rest[length..];
        }
        reader.push(rest);
        reader.seen
    }
}

impl TextReader {
    fn push(&mut self, text: &str) {
        if self.skipping == 0 && !self.in_reading {
            self.seen.text.push_str(text);
        }
    }

    /// Reads the entity that `html` starts with, and gives its length.
    fn entity(&mut self, html: &str) -> usize {
        let within = &html.as_bytes()[..html.len().min(LONGEST_ENTITY)];
        let end = memchr(b';', within).filter(|&end| !within[..end].contains(&b'<'));
        let entity = &html[..=end.unwrap_or(0)];
        match entity {
            "&lt;" => self.push("<"),
            "&gt;" => self.push(">"),
            "&" | "&amp;" => self.push("&"),
            _ => self.push(&decode(entity)),
        }
        entity.len()
    }

    /// Reads the tag that `html` starts with, and gives the length of what needs no more reading.
    fn tag(&mut self, html: &str) -> usize {
        let bytes = html.as_bytes();
        let is_end = bytes[1] == b'/';
        let name = &bytes[1 + usize::from(is_end)..];
        let ends_name = |byte: &u8| matches!(byte, b'>' | b'/' | ..=b' ');
        let name = &name[..name.iter().position(ends_name).unwrap_or(name.len())];
        let length = tag_length(bytes);
        let here = self.seen.text.len();
        match (role(name), is_end) {
            (TagRole::Inline, _) => {}
            (TagRole::Code, false) => self.code_start = Some(here),
            (TagRole::Code, true) => {
                // An operator counts only if it stands alone, as it does in "use `?`."
                let start = self.code_start.take().unwrap_or(here);
                if is_operator(&self.seen.text.as_bytes()[start..]) {
                    self.seen.text.insert(start, ' ');
                    self.seen.text.push(' ');
                }
            }
            (TagRole::RubyBase, _) => self.in_reading = false,
            (TagRole::Reading, _) => self.in_reading = !is_end,
            (TagRole::Raw, false) => return length + raw_length(&bytes[length..], name),
            (other, _) => {
                self.in_reading = false;
                self.push(" ");
                match (other, is_end) {
                    (TagRole::Skipped, true) => self.skipping = self.skipping.saturating_sub(1),
                    (TagRole::Skipped, false) if !html[..length].ends_with("/>") => {
                        self.skipping += 1;
                    }
                    (TagRole::Heading, false) if self.skipping == 0 => {
                        self.heading_start = Some(here);
                    }
                    (TagRole::Heading, true) => {
                        let heading = self.heading_start.take().map(|start| start..here);
                        self.seen.headings.extend(heading);
                        self.code_start = None;
                    }
                    _ => {}
                }
            }
        }
        length
    }
}

/// The length of the tag that `html` starts with. A `>` in a quoted value does not end it.
fn tag_length(html: &[u8]) -> usize {
    let mut at = 0;
    while let Some(found) = memchr3(b'>', b'"', b'\'', &html[at..]) {
        let mark = html[at + found];
        let starts_value = html[..at + found].trim_ascii_end().ends_with(b"=");
        at += found + 1;
        if mark == b'>' {
            return at;
        } else if starts_value {
            at = memchr(mark, &html[at..]).map_or(html.len(), |end| at + end + 1);
        }
    }
    html.len()
}

/// The length of what a script or a style holds, which only its own end tag ends.
fn raw_length(html: &[u8], name: &[u8]) -> usize {
    let mut ends = memchr::memmem::find_iter(html, b"</");
    let is_own = |&at: &usize| {
        let other = html[at + 2..].get(..name.len());
        other.is_some_and(|other| other.eq_ignore_ascii_case(name))
    };
    ends.find(is_own).unwrap_or(html.len())
}

/// Text with its entities replaced.
fn decode(html: &str) -> String {
    let mut text = Vec::new();
    crate::html::scan(html, &mut |event, _| {
        if let CallbackEvent::String { value } = event {
            text.extend_from_slice(value);
        }
        None
    });
    String::from_utf8_lossy(&text).into_owned()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(html: &str) -> String {
        Vec::from_iter(VisibleText::of(html).text.split_whitespace()).join(" ")
    }

    #[test]
    fn markup_goes_and_words_stay_whole() {
        assert_eq!(words("<p>c<span>d</span> &lt;e&gt;</p><P>f"), "cd <e> f");
        assert_eq!(words("<a title='>' b = \">\" it's>a</a><!-- > -->b"), "ab");
        assert_eq!(words("caf&eacute; R&D < &#x41;"), "café R&D < A");
        assert_eq!(words("use <code>?</code>."), "use ? .");
    }

    #[test]
    fn pictures_formulas_scripts_and_readings_are_no_prose() {
        let arena = "<playdoc-arena><svg><text>no</text></svg>no</playdoc-arena>";
        assert_eq!(words(&format!("<svg/>a{arena}<math>x</math>b")), "a b");
        assert_eq!(words("a<script>1<b</p></SCRIPT>b"), "a b");
        let ruby = "<ruby>重<rp>(</rp><rt>じゅう</rt>力<rt>りょく</ruby>加速";
        assert_eq!(words(ruby), "重力加速");
    }

    proptest! {
        #[test]
        fn any_markup_gives_headings_in_order(
            html in "(</?(h2|code|svg|rt|script)>|<!--|[<>&;=\"?é/a ]){0,30}"
        ) {
            let seen = VisibleText::of(&html);
            let mut end = 0;
            for heading in seen.headings {
                prop_assert!(end <= heading.start && seen.text.get(heading.clone()).is_some());
                end = heading.end;
            }
        }
    }
}
