//! Makes text safe in HTML and XML, and reads HTML.

mod read;

pub use read::{scan, tokenizer, tokens};

/// Where escaped text will stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    BetweenTags,
    /// The attribute's value is in double quotes.
    Attribute,
    /// A template may print it between tags or in either kind of quotes, in HTML or in XML.
    Anywhere,
}

/// Appends text that stands between tags.
pub fn escape_text(html: &mut String, text: &str) {
    push_escaped(html, text, Position::BetweenTags);
}

/// Appends ` name="value"`.
pub fn attribute(html: &mut String, name: &str, value: &str) {
    html.extend([" ", name, "=\""]);
    push_escaped(html, value, Position::Attribute);
    html.push('"');
}

/// Gives text that is safe wherever a template puts it.
pub fn escape(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    push_escaped(&mut html, text, Position::Anywhere);
    html
}

fn push_escaped(html: &mut String, text: &str, position: Position) {
    let is_anywhere = position == Position::Anywhere;
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let (entity, length) = match byte {
            b'<' => ("&lt;", 1),
            b'>' => ("&gt;", 1),
            b'&' => ("&amp;", 1),
            b'"' if position != Position::BetweenTags => ("&quot;", 1),
            b'\'' if is_anywhere => ("&#39;", 1),
            b'\t' | b'\n' | b'\r' => continue,
            // XML cannot hold these in any form.
            0..0x20 if is_anywhere => ("", 1),
            0xEF if is_anywhere && text[at..].starts_with(['\u{FFFE}', '\u{FFFF}']) => ("", 3),
            // HTML allows no control character but white space. These come with pasted terminal output.
            0..0x20 if !byte.is_ascii_whitespace() => ("\u{FFFD}", 1),
            _ => continue,
        };
        html.extend([&text[done..at], entity]);
        done = at + length;
    }
    html.push_str(&text[done..]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_position_escapes_what_could_end_it() {
        let text = "<é & \"a\" 'b'>\u{1B}\u{FFFF}\n";
        let mut html = String::new();
        escape_text(&mut html, text);
        assert_eq!(html, "&lt;é &amp; \"a\" 'b'&gt;\u{FFFD}\u{FFFF}\n");
        html.clear();
        attribute(&mut html, "alt", "<\"'");
        assert_eq!(html, " alt=\"&lt;&quot;'\"");
        assert_eq!(escape(text), "&lt;é &amp; &quot;a&quot; &#39;b&#39;&gt;\n");
    }
}
