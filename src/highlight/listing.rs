//! The markup of a listing: a figure with a caption and lines of highlighted code.

use crate::html::{attribute, escape_text};

pub struct Listing<'a> {
    /// The language's name for `data-lang`, which is empty if the language is unknown.
    pub language: &'a str,
    /// The classes of the `<code>` element.
    pub classes: Option<&'a str>,
    pub caption: Option<Caption>,
    pub lines: Vec<Line<'a>>,
    /// If this is set, each numbered line has an id made of this prefix and its number.
    pub id_prefix: Option<&'a str>,
}

pub struct Caption {
    pub text: String,
    pub url: Option<String>,
    /// Which part of the file is shown, such as an item's name.
    pub part: Option<String>,
}

pub struct Line<'a> {
    pub html: &'a str,
    /// The line's number. It is written as an attribute, to stay out of copied text and of search.
    pub number: Option<usize>,
    pub kind: LineKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Plain,
    Marked,
    Added,
    Removed,
    /// The line only shows where a change goes.
    Context,
    /// The line stands for unchanged lines that a diff leaves out.
    Gap,
    /// The line is shown only when the reader asks.
    Hidden,
}

impl<'a> Line<'a> {
    pub fn new(html: &'a str, number: Option<usize>) -> Self {
        Self {
            html,
            number,
            kind: LineKind::Plain,
        }
    }
}

impl LineKind {
    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "l",
            Self::Marked => "l mark",
            Self::Added => "l add",
            Self::Removed => "l del",
            Self::Context => "l same",
            Self::Gap => "l gap",
            Self::Hidden => "l boring",
        }
    }
}

impl Listing<'_> {
    pub fn write(&self, html: &mut String) {
        self.write_copying(html, None);
    }

    /// Writes the listing. If `copied` is set, its Copy button takes that in place of the code.
    pub fn write_copying(&self, html: &mut String, copied: Option<&str>) {
        html.push_str("<figure class=\"listing\"");
        if !self.language.is_empty() {
            attribute(html, "data-lang", self.language);
        }
        if let Some(copied) = copied {
            attribute(html, "data-commands", copied);
        }
        html.push('>');
        if let Some(caption) = &self.caption {
            caption.write(html);
        }
        let any = |test: fn(&Line) -> bool| self.lines.iter().any(test);
        let numbered = any(|line| line.number.is_some());
        html.push_str("<pre tabindex=\"0\"");
        if any(|line| matches!(line.kind, LineKind::Added | LineKind::Removed)) {
            html.push_str(" class=\"diff\"");
        } else if numbered {
            html.push_str(" class=\"numbered\"");
        }
        html.push_str("><code");
        if let Some(classes) = self.classes {
            attribute(html, "class", classes);
        }
        html.push('>');
        if numbered || any(|line| line.kind != LineKind::Plain) {
            self.lines
                .iter()
                .for_each(|line| self.write_line(html, line));
        } else {
            html.extend(self.lines.iter().flat_map(|line| [line.html, "\n"]));
        }
        html.push_str("</code></pre></figure>\n");
    }

    fn write_line(&self, html: &mut String, line: &Line) {
        html.extend(["<span class=\"", line.kind.class(), "\""]);
        if let Some(number) = line.number {
            attribute(html, "data-n", &number.to_string());
            if let Some(prefix) = self.id_prefix {
                attribute(html, "id", &format!("{prefix}{number}"));
            }
        }
        html.extend([">", line.html, "\n</span>"]);
    }
}

impl Caption {
    fn write(&self, html: &mut String) {
        let tag = if self.url.is_some() { "a" } else { "span" };
        html.extend(["<figcaption><", tag]);
        if let Some(url) = &self.url {
            attribute(html, "href", url);
        }
        html.push('>');
        escape_text(html, &self.text);
        html.extend(["</", tag, ">"]);
        if let Some(part) = &self.part {
            html.push_str(" <span class=\"listing-part\">");
            escape_text(html, part);
            html.push_str("</span>");
        }
        html.push_str("</figcaption>");
    }
}
