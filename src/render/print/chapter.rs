//! Rewrites one page's body as a chapter of the printed site.

use std::collections::HashSet;

use super::links::Relinker;
use super::outline::{PrintOutline, PrintedChapter};
use super::styles;
use super::tags::{self, HtmlTag};
use crate::html::{attribute, escape};
use crate::theme::{Theme, direction, fill};
use crate::url;

/// The class of an element whose text holds the number of a figure or an equation.
const NUMBER: &str = "pd-number";

const ARENA: &str = "playdoc-arena";

/// A PDF's bookmarks have this many levels.
const DEEPEST: usize = 6;

impl PrintOutline {
    /// The HTML of a chapter, whose page has this `body`.
    pub fn chapter(&self, chapter: &PrintedChapter, body: &str, theme: &Theme) -> String {
        let mut out = String::with_capacity(body.len() + body.len() / 8);
        out.push_str("<section");
        attribute(&mut out, "id", &chapter.id);
        let kind = chapter.page.as_ref().map_or("pd-part", |_| "pd-chapter");
        attribute(&mut out, "class", kind);
        if let Some(language) = chapter.page.iter().find_map(|page| page.language.as_ref()) {
            attribute(&mut out, "lang", language);
            attribute(&mut out, "dir", direction(language));
        }
        out.push_str(">\n");
        let title_level = chapter.page.as_ref().and_then(|page| page.body.title_level);
        if title_level.is_none() {
            let (number, title) = (chapter.number_html(), escape(&chapter.title));
            let level = (chapter.depth + 1).min(DEEPEST);
            out += &format!("<h1 aria-level=\"{level}\">{number}{title}</h1>\n");
            if let Some(description) = &chapter.description {
                out += &format!("<p class=\"pd-lead\">{}</p>\n", escape(description));
            }
        }
        let mut writer = ChapterWriter {
            links: Relinker {
                outline: self,
                chapter,
            },
            theme,
            out,
            html: body,
            done: 0,
            text_start: 0,
            is_dropping: false,
            ids: HashSet::new(),
            title_level: title_level.map_or(1, usize::from),
            awaits_title: title_level.is_some(),
            arena: None,
            pictures: 0,
            has_own_link: false,
            linked: None,
            number: None,
        };
        writer.rewrite(body);
        writer.out + "</section>\n"
    }
}

struct ChapterWriter<'a> {
    links: Relinker<'a>,
    theme: &'a Theme,
    out: String,
    html: &'a str,
    /// All of `html` before this offset has been copied or dropped.
    done: usize,
    /// Where the last tag ended.
    text_start: usize,
    is_dropping: bool,
    ids: HashSet<String>,
    title_level: usize,
    awaits_title: bool,
    /// The id that the open arena has in its own page.
    arena: Option<String>,
    /// How many `<svg>` elements of that arena's poster are open.
    pictures: usize,
    /// Whether the next video or sound is followed by a link of its own.
    has_own_link: bool,
    /// The chapter that the open link leads to.
    linked: Option<&'a PrintedChapter>,
    /// The name of an open element that holds a number, and the chapter that it is counted in.
    number: Option<(String, &'a PrintedChapter)>,
}

impl<'a> ChapterWriter<'a> {
    fn rewrite(&mut self, html: &'a str) {
        let outer = (self.html, self.done);
        (self.html, self.done, self.text_start) = (html, 0, 0);
        tags::read(html, |tag| {
            self.extend_number(tag);
            match tag.is_end {
                true => self.end(tag),
                false => self.start(tag),
            }
            self.text_start = tag.range.end;
        });
        self.pass(html.len());
        (self.html, self.done) = outer;
    }

    /// Copies or drops all that comes before an offset.
    fn pass(&mut self, to: usize) {
        if !self.is_dropping {
            self.out += self.html.get(self.done..to).unwrap_or_default();
        }
        self.done = to;
    }

    fn drop_from(&mut self, offset: usize, is_dropping: bool) {
        self.pass(offset);
        self.is_dropping = is_dropping;
    }

    fn start(&mut self, tag: &mut HtmlTag) {
        // Of a demo only the poster is kept.
        if self.arena.is_some()
            && tag.name == "svg"
            && !tag.closes_itself
            && (self.pictures > 0 || tag.has_class("pd-poster"))
        {
            self.pictures += 1;
            self.drop_from(tag.range.start, false);
        }
        if self.is_dropping {
            return;
        }
        let mut after = String::new();
        match tag.name.as_str() {
            // A page's script expects to be alone with its page.
            "script" | "noscript" => return self.drop_from(tag.range.start, true),
            ARENA => {
                self.arena = Some(tag.get("id").unwrap_or_default().to_owned());
                tag.retain(|name| ["id", "data-demo", "data-palette"].contains(&name));
            }
            "details" => {
                tag.retain(|name| name != "name");
                tag.set("open", "");
            }
            // A browser may print an image that it has not loaded yet as a gap.
            "img" => tag.retain(|name| name != "loading"),
            "iframe" => tag.set("loading", "lazy"),
            "video" | "audio" => tag.retain(|name| name != "autoplay"),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => after = self.heading(tag),
            "a" => self.linked = tag.get("href").and_then(|to| self.links.destination(to)),
            "span" if tag.has_class("pd-player") => self.has_own_link = true,
            // The contents stand in for a syllabus.
            "div" if tag.has_class("pd-syllabus") => {
                let words = escape(self.theme.string("print.contents"));
                after = format!("<p><a href=\"#pd-contents\">{words}</a></p>");
                tag.retain(|_| false);
            }
            _ if tag.get("data-arena").is_some() => {
                tag.retain(|name| name != "data-config");
                if tag.has_class("pd-param") {
                    tag.set("disabled", "");
                }
            }
            _ => {}
        }
        if tag.has_class(NUMBER) {
            let own = tag.get("href").and_then(|to| self.links.destination(to));
            let chapter = own.or(self.linked).unwrap_or(self.links.chapter);
            self.number = Some((tag.name.clone(), chapter));
        }
        self.relink(tag);
        if tag.is_changed {
            self.pass(tag.range.start);
            tag.write(&mut self.out);
            self.out += &after;
            self.done = tag.range.end;
        }
        self.is_dropping = tag.name == ARENA;
    }

    fn end(&mut self, tag: &HtmlTag) {
        let text = (self.html.get(self.text_start..tag.range.start)).unwrap_or_default();
        match tag.name.as_str() {
            "svg" if self.pictures > 0 => {
                self.pictures -= 1;
                self.drop_from(tag.range.end, self.pictures == 0);
            }
            ARENA if self.arena.is_some() => {
                self.drop_from(tag.range.start, false);
                let id = self.arena.take().unwrap_or_default();
                self.out += &self.elsewhere("print.play", &id);
            }
            _ if self.arena.is_some() && self.is_dropping => {}
            "script" => self.drop_from(tag.range.end, false),
            // The page's scripts are gone, so what stands in for them is shown.
            "noscript" if self.is_dropping => {
                self.drop_from(tag.range.end, false);
                self.rewrite(text);
            }
            "style" => {
                self.pass(self.text_start);
                let Relinker { chapter, .. } = self.links;
                let address = |address: &str| self.links.resource(address);
                let css = styles::confine(text, &chapter.id, &chapter.inner_id(""), &address);
                self.out += &css;
                self.done = tag.range.start;
            }
            "video" | "audio" if self.has_own_link => self.has_own_link = false,
            "video" | "audio" | "iframe" => {
                self.pass(tag.range.end);
                self.out += &self.elsewhere("print.open", "");
            }
            "a" => self.linked = None,
            _ => {}
        }
    }

    /// Gives a heading its level within the whole, which a PDF's bookmarks follow. The answer is the
    /// HTML that goes before its text.
    fn heading(&mut self, tag: &mut HtmlTag) -> String {
        let chapter = self.links.chapter;
        let own = usize::from(tag.name.as_bytes()[1] - b'0');
        let is_title = self.awaits_title && own == self.title_level;
        self.awaits_title &= !is_title;
        let below = own.saturating_sub(self.title_level).max(1);
        let level = chapter.depth + 1 + if is_title { 0 } else { below };
        tag.set("aria-level", level.min(DEEPEST).to_string());
        match is_title {
            true => chapter.number_html(),
            false => String::new(),
        }
    }

    fn relink(&mut self, tag: &mut HtmlTag) {
        // No link can reach the second element with an id, so that one loses it.
        if (tag.get("id")).is_some_and(|id| !self.ids.insert(id.to_owned())) {
            tag.retain(|name| name != "id");
        }
        for (name, value) in &mut tag.attributes {
            if let Some(new) = self.links.attribute(&tag.name, name, value) {
                tag.is_changed |= new != *value;
                *value = new;
            }
        }
    }

    /// Puts the chapter's number before a figure's or an equation's, in the text that `tag` ends.
    fn extend_number(&mut self, tag: &HtmlTag) {
        let Some((name, chapter)) = &self.number else {
            return;
        };
        let (is_over, number) = (tag.is_end && tag.name == *name, &chapter.number);
        let text = (self.html.get(self.text_start..tag.range.start)).unwrap_or_default();
        let found = first_digit(text).filter(|_| !number.is_empty());
        if let Some(at) = found {
            let label = format!("{number}\u{2011}");
            self.pass(self.text_start + at);
            self.out += &label;
        }
        self.number.take_if(|_| is_over || found.is_some());
    }

    /// Says where a reader finds what paper cannot show: at the page's address, or else by its title.
    fn elsewhere(&self, key: &str, id: &str) -> String {
        let Relinker { outline, chapter } = self.links;
        let mut href = url::relative(&outline.path, &chapter.path);
        if !id.is_empty() {
            href += &format!("#{}", url::encode(id));
        }
        let text = match &outline.base_url {
            Some(base) => url::decode(&url::absolute(base, &chapter.path)).into_owned(),
            None => fill(self.theme.string("print.online"), |_| {
                Some(chapter.title.clone())
            }),
        };
        let link = format!("<a href=\"{href}\">{}</a>", escape(&text));
        let words = fill(&escape(self.theme.string(key)), |_| Some(link.clone()));
        format!("<span class=\"pd-elsewhere\">{words}</span>")
    }
}

/// The offset of the first digit in some HTML text that is not part of an entity.
fn first_digit(text: &str) -> Option<usize> {
    let mut in_entity = false;
    text.bytes().position(|byte| {
        in_entity = byte == b'&' || in_entity && byte != b';';
        !in_entity && byte.is_ascii_digit()
    })
}
