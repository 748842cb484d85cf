//! Reads an author's raw HTML for its ids and links, without changing it.

use std::ops::Range;

use html5gum::emitters::callback::CallbackEvent;

/// What [`scan`] finds in some HTML.
#[derive(Default)]
pub struct HtmlScan {
    /// The attributes that have a value, in order.
    pub attributes: Vec<Attribute>,
    /// The ranges of comments, and of the text of scripts, styles and text areas.
    pub verbatim: Vec<Range<usize>>,
    /// The text of each `<style>`, and of each `<script>` that holds JavaScript, in order.
    pub code: Vec<(EmbeddedLanguage, Range<usize>)>,
}

#[derive(Clone, Copy)]
pub enum EmbeddedLanguage {
    Css,
    JavaScript,
}

pub struct Attribute {
    pub tag: String,
    pub name: String,
    /// The attribute's value, with its entities decoded.
    pub value: String,
    /// The range runs from the start of the name to the end of the value and its closing quote.
    pub range: Range<usize>,
}

impl Attribute {
    pub fn is_id(&self) -> bool {
        self.name == "id" || (self.name == "name" && self.tag == "a")
    }

    pub fn is_link(&self) -> bool {
        match self.name.as_str() {
            "href" | "xlink:href" => self.tag != "base",
            "src" | "poster" => true,
            "data" => self.tag == "object",
            _ => false,
        }
    }
}

pub fn scan(html: &str) -> HtmlScan {
    let mut found = HtmlScan::default();
    let (mut tag, mut name, mut name_range) = (String::new(), String::new(), 0..0);
    let mut raw_text_from = None;
    let mut language = None;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    crate::html::scan(html, &mut |event, span| {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                tag = text(name);
                language = match name {
                    b"style" => Some(EmbeddedLanguage::Css),
                    b"script" => Some(EmbeddedLanguage::JavaScript),
                    _ => None,
                };
            }
            CallbackEvent::AttributeName { name: bytes } => {
                (name, name_range) = (text(bytes), span.start..span.end)
            }
            CallbackEvent::AttributeValue { value } => {
                if tag == "script" && name == "type" {
                    let kind = text(value).trim().to_ascii_lowercase();
                    language.take_if(|_| kind != "module" && !kind.ends_with("/javascript"));
                }
                let end = value_end(html, name_range.start, &name)?;
                let range = name_range.start..end;
                found.attributes.push(Attribute {
                    tag: tag.clone(),
                    name: name.clone(),
                    value: text(value),
                    range,
                });
            }
            CallbackEvent::CloseStartTag { .. }
                if ["script", "style", "textarea"].contains(&tag.as_str()) =>
            {
                raw_text_from = Some(span.end);
            }
            CallbackEvent::EndTag { .. } => {
                let range = raw_text_from.take()?..span.start;
                found.verbatim.push(range.clone());
                found.code.push((language?, range));
            }
            CallbackEvent::Comment { .. } => found.verbatim.push(span.start..span.end),
            _ => {}
        }
        None
    });
    found
        .verbatim
        .extend(raw_text_from.map(|from| from..html.len()));
    found
}

/// The end of the attribute that starts at `start`. The tokenizer's own span leaves out quotes.
fn value_end(html: &str, start: usize, name: &str) -> Option<usize> {
    let is_space = |c: char| c.is_ascii_whitespace();
    html.get(start..start + name.len())
        .filter(|written| written.eq_ignore_ascii_case(name))?;
    let value = html[start + name.len()..]
        .trim_start_matches(is_space)
        .strip_prefix('=')?
        .trim_start_matches(is_space);
    let length = match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].find(quote)? + 2,
        _ => value
            .find(|c| is_space(c) || c == '>')
            .unwrap_or(value.len()),
    };
    Some(html.len() - value.len() + length)
}
