//! Reads the tags of some HTML with their places, and writes one that has been changed.

use std::ops::Range;

use html5gum::emitters::callback::CallbackEvent;

use crate::html::attribute;

/// A start tag or an end tag. One value is used for all the tags of a text in turn.
#[derive(Default)]
pub struct HtmlTag {
    /// Names are in lower case, which a browser mends within SVG and MathML.
    pub name: String,
    /// The values have their entities decoded.
    pub attributes: Vec<(String, String)>,
    pub range: Range<usize>,
    pub is_end: bool,
    pub closes_itself: bool,
    pub is_changed: bool,
}

impl HtmlTag {
    pub fn get(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(known, _)| known == name);
        found.map(|(_, value)| value.as_str())
    }

    pub fn has_class(&self, class: &str) -> bool {
        let all = self.get("class").unwrap_or_default();
        all.split_ascii_whitespace().any(|known| known == class)
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.retain(|known| known != name);
        self.attributes.push((name.to_owned(), value.into()));
        self.is_changed = true;
    }

    pub fn retain(&mut self, keeps: impl Fn(&str) -> bool) {
        let before = self.attributes.len();
        self.attributes.retain(|(name, _)| keeps(name));
        self.is_changed |= self.attributes.len() < before;
    }

    pub fn write(&self, html: &mut String) {
        html.extend(["<", &self.name]);
        for (name, value) in &self.attributes {
            attribute(html, name, value);
        }
        html.push_str(if self.closes_itself { "/>" } else { ">" });
    }

    fn begin(&mut self, name: &[u8], start: usize, is_end: bool) {
        self.name.clear();
        self.name.push_str(&String::from_utf8_lossy(name));
        self.attributes.clear();
        (self.range.start, self.is_end, self.is_changed) = (start, is_end, false);
    }
}

/// Calls `visit` with each tag, but for those within a script, a style, a `<noscript>` and the like.
pub fn read(html: &str, mut visit: impl FnMut(&mut HtmlTag)) {
    let mut tag = HtmlTag::default();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    crate::html::scan(html, &mut |event, span| {
        match event {
            CallbackEvent::OpenStartTag { name } => tag.begin(name, span.start, false),
            CallbackEvent::AttributeName { name } => {
                tag.attributes.push((text(name), String::new()));
            }
            CallbackEvent::AttributeValue { value } => {
                tag.attributes.last_mut()?.1 = text(value);
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                (tag.range.end, tag.closes_itself) = (span.end, self_closing);
                visit(&mut tag);
            }
            CallbackEvent::EndTag { name } => {
                tag.begin(name, span.start, true);
                tag.range.end = span.end;
                visit(&mut tag);
            }
            _ => {}
        }
        None
    });
}
