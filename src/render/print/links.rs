//! Makes a page's addresses, and the attributes that name its ids, hold in the printed site.

use super::outline::{PrintOutline, PrintedChapter};
use super::styles;
use crate::url;

/// These attributes hold one id.
const ONE_ID: [&str; 8] = [
    "aria-activedescendant",
    "commandfor",
    "form",
    "id",
    "list",
    "popovertarget",
    "xref",
    "for",
];

/// These hold any number of ids.
const MANY_IDS: [&str; 9] = [
    "aria-controls",
    "aria-describedby",
    "aria-details",
    "aria-errormessage",
    "aria-flowto",
    "aria-labelledby",
    "aria-owns",
    "headers",
    "itemref",
];

/// These may hold CSS with a `url()`.
const STYLED: [&str; 10] = [
    "style",
    "fill",
    "stroke",
    "clip-path",
    "mask",
    "filter",
    "marker-start",
    "marker-mid",
    "marker-end",
    "cursor",
];

/// Sees addresses from one chapter's page.
#[derive(Clone, Copy)]
pub struct Relinker<'a> {
    pub outline: &'a PrintOutline,
    pub chapter: &'a PrintedChapter,
}

impl<'a> Relinker<'a> {
    /// The new value of an attribute, if it needs one.
    pub fn attribute(self, tag: &str, name: &str, value: &str) -> Option<String> {
        let id = |id: &str| self.chapter.inner_id(id);
        Some(match (tag, name) {
            (_, "class") => return None,
            ("a" | "area" | "mrow" | "mtext", "href" | "xlink:href") => self.link(value),
            (_, "href" | "xlink:href" | "src" | "poster" | "usemap" | "cite" | "action")
            | ("object", "data") => self.resource(value),
            (_, "srcset") if !value.contains("data:") => {
                let one = |choice: &str| match choice.trim().split_once(char::is_whitespace) {
                    Some((address, size)) => format!("{} {size}", self.resource(address)),
                    None => self.resource(choice.trim()),
                };
                Vec::from_iter(value.split(',').map(one)).join(", ")
            }
            // The radio buttons of two pages must not become one group.
            ("a" | "map" | "input", "name") => id(value),
            // An animation may start with another, as in `fade.end+1s`.
            ("animate" | "animatemotion" | "animatetransform" | "set", "begin" | "end") => {
                let one = |time: &str| match time.starts_with(char::is_alphabetic) {
                    true if time.split(['+', '(']).next().is_some_and(names_event) => id(time),
                    _ => time.to_owned(),
                };
                Vec::from_iter(value.split(';').map(str::trim).map(one)).join(";")
            }
            _ if MANY_IDS.contains(&name) || (tag, name) == ("output", "for") => {
                Vec::from_iter(value.split_ascii_whitespace().map(id)).join(" ")
            }
            _ if ONE_ID.contains(&name) => id(value),
            _ if STYLED.contains(&name) && value.contains('(') => {
                styles::relink(value, &|address| self.resource(address))
            }
            _ => return None,
        })
    }

    /// The chapter that a link leads to.
    pub fn destination(self, written: &str) -> Option<&'a PrintedChapter> {
        if url::is_external(written) {
            return None;
        }
        let (path, _, fragment) = url::split(written);
        // A fragment with `=` holds data for a demo, which plays only in its own page.
        if fragment.is_some_and(|fragment| fragment.contains('=') && !fragment.contains(":~:")) {
            return None;
        }
        let path = self.target(path)?;
        let path = path.strip_prefix(&self.outline.root)?;
        let folder = path.trim_end_matches('/');
        let index = format!("{folder}/index.html");
        (self.outline.get(path)).or_else(|| self.outline.get(index.trim_start_matches('/')))
    }

    /// A link to a page that is printed stays within the printed site.
    fn link(self, written: &str) -> String {
        let Some(chapter) = self.destination(written) else {
            return self.outside(written);
        };
        let raw = url::split(written).2.unwrap_or_default();
        let raw = raw.split(":~:").next().unwrap_or(raw);
        let has = |id: &&str| chapter.page.iter().any(|page| (page.has_id)(id));
        let decoded = url::decode(raw);
        // Any other fragment names a part of the page's frame, or nothing.
        let id = [raw, &decoded].into_iter().find(has);
        let id = id.map_or_else(|| chapter.id.clone(), |id| chapter.inner_id(id));
        format!("#{}", url::encode(&id))
    }

    /// The address of what a page loads, or of a part of one of its pictures.
    pub fn resource(self, written: &str) -> String {
        match written.strip_prefix('#') {
            Some(id) => format!("#{}", self.chapter.inner_id(id)),
            None => self.outside(written),
        }
    }

    /// The same address as seen from the printed site.
    pub fn outside(self, written: &str) -> String {
        if written.is_empty() || written.starts_with('/') || url::is_external(written) {
            return written.to_owned();
        }
        let path = url::split(written).0;
        match self.target(path) {
            Some(target) => {
                let from = format!("{}{}", self.outline.root, self.outline.path);
                url::relative(&from, &target) + &written[path.len()..]
            }
            // It climbs out of the site, so it goes by way of the page's own folder.
            None => {
                let folder = url::join(&self.chapter.path, ".").unwrap_or_default();
                url::relative(&self.outline.path, &folder) + written
            }
        }
    }

    /// The output path that a link's path leads to, from the root of the whole site.
    fn target(self, path: &str) -> Option<String> {
        let page = format!("{}{}", self.outline.root, self.chapter.path);
        match path {
            "" => Some(page),
            _ if path.starts_with('/') => None,
            _ => url::join(&page, &url::decode(path)),
        }
    }
}

/// Whether a time is like `ID.EVENT`.
fn names_event(time: &str) -> bool {
    (time.split_once('.')).is_some_and(|(_, event)| event.starts_with(char::is_alphabetic))
}
