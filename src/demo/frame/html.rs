//! Reads and adds to a demo's own HTML. It works on bytes, so the page keeps whatever encoding it
//! declares.

use html5gum::Token;

use crate::demo::discover::is_sound_size;
use crate::demo::markup::{Tag, attribute};
use crate::html::tokens;
use crate::source::{UTF8_MARK, ascii_compatible};

/// What a page says about itself.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct EntryPage {
    pub title: Option<String>,
    /// The size of the first canvas that has one.
    pub canvas: Option<[u32; 2]>,
    /// The addresses of its scripts, stylesheets and images.
    pub loads: Vec<String>,
}

impl EntryPage {
    pub fn read(html: &[u8]) -> Self {
        let mut page = Self::default();
        let mut in_title = false;
        for token in tokens(&ascii_compatible(html)) {
            let was_in_title = std::mem::take(&mut in_title);
            match token {
                Token::String(text) if was_in_title && page.title.is_none() => {
                    // A title in a legacy encoding is passed over, and never garbled.
                    let words = str::from_utf8(&text.value)
                        .unwrap_or_default()
                        .split_whitespace();
                    page.title =
                        Some(Vec::from_iter(words).join(" ")).filter(|title| !title.is_empty());
                }
                Token::StartTag(tag) => match tag.name.as_slice() {
                    b"title" => in_title = true,
                    b"canvas" => page.canvas = page.canvas.or(canvas_size(&tag)),
                    b"script" | b"img" => page.loads.extend(attribute(&tag, "src")),
                    b"link" if attribute(&tag, "rel").as_deref() == Some("stylesheet") => {
                        page.loads.extend(attribute(&tag, "href"));
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        page
    }
}

/// The page with a script that runs before all others. It goes after the doctype, which must come
/// first, and after the charset, which must be within the first 1,024 bytes.
pub fn with_first_script(html: &[u8], url: &str) -> Vec<u8> {
    let html = ascii_compatible(html);
    let mut at = if html.starts_with(UTF8_MARK) {
        UTF8_MARK.len()
    } else {
        0
    };
    for token in tokens(&html) {
        match token {
            Token::Doctype(doctype) => at = doctype.span.end,
            Token::StartTag(tag) => match tag.name.as_slice() {
                b"html" | b"head" | b"meta" => at = tag.span.end,
                b"title" | b"link" | b"style" => {}
                // Any other element may run code, or change what a relative address means.
                _ => break,
            },
            _ => {}
        }
    }
    let script = format!("<script src=\"{url}\"></script>");
    [&html[..at], script.as_bytes(), &html[at..]].concat()
}

/// The page with `markup` at its end, which a browser takes as the end of the body.
pub fn with_last(html: &[u8], markup: &str) -> Vec<u8> {
    [&ascii_compatible(html), markup.as_bytes()].concat()
}

/// The page with `urls` loaded in place of the first script whose address `is_replaced`.
pub fn with_scripts_for(
    html: &[u8],
    is_replaced: impl Fn(&str) -> bool,
    urls: &[String],
) -> Vec<u8> {
    let html = ascii_compatible(html);
    let span = tokens(&html).find_map(|token| match token {
        Token::StartTag(tag) if tag.name.as_slice() == b"script" => {
            is_replaced(&attribute(&tag, "src")?).then_some(tag.span)
        }
        _ => None,
    });
    let Some(span) = span else {
        return html.into_owned();
    };
    // The old script's end tag closes the last one.
    let tags = Vec::from_iter(urls.iter().map(|url| format!("<script src=\"{url}\">")));
    let tags = tags.join("</script>");
    [&html[..span.start], tags.as_bytes(), &html[span.end..]].concat()
}

fn canvas_size(tag: &Tag) -> Option<[u32; 2]> {
    let side = |name| attribute(tag, name)?.trim_end_matches("px").parse().ok();
    Some([side("width")?, side("height")?]).filter(is_sound_size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_script_goes_after_the_preamble_and_before_any_code() {
        let pages = [
            "|",
            "\u{FEFF}|<canvas>",
            "<!-- <script> --><!DOCTYPE html>|<script>go()</script><meta charset=utf-8>",
            "<!doctype html>\r\n<HTML><head><title><head></title><meta charset='a>b'>|<script>",
            "<head>|<base href=/x/><meta charset=utf-8>",
            "<html>|<body onload=go()>",
        ];
        for page in pages {
            let added = with_first_script(page.replace('|', "").as_bytes(), "a.js");
            let expected = page.replace('|', "<script src=\"a.js\"></script>");
            assert_eq!(String::from_utf8(added).unwrap(), expected);
        }
    }

    #[test]
    fn a_page_in_utf16_reads_as_in_utf8() {
        let html = "\u{FEFF}<title> Счёт &amp;\n more </title><canvas><canvas width=4 height=3><img src=a>";
        let wide = Vec::from_iter(html.encode_utf16().flat_map(u16::to_le_bytes));
        let expected = EntryPage {
            title: Some("Счёт & more".into()),
            canvas: Some([4, 3]),
            loads: vec!["a".into()],
        };
        assert_eq!(EntryPage::read(html.as_bytes()), expected);
        assert_eq!(EntryPage::read(&wide), expected);
        assert_eq!(
            with_first_script(&wide, "a"),
            with_first_script(html.as_bytes(), "a")
        );
    }
}
