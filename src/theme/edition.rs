//! Where one edition of a site lies among the others.
//!
//! An edition is built as a site of its own, so its output paths start from its own root: its home
//! page is `index.html`. What all editions share is published once, at the root of the whole site.
//! [`Edition::locate`] leads from the first kind of path to the second.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;

use crate::{demo, url};

/// The output path of the sitemap, which lists the pages of all editions.
pub const SITEMAP: &str = "sitemap.xml";

/// What the other editions know of a page.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct EditionPage {
    /// Whether the original's text stands in for a translation.
    pub is_fallback: bool,
    /// Whether crawlers are told of it, as they are not of a draft or a stage.
    pub is_listed: bool,
    pub date: Option<Date>,
}

/// What one edition has.
#[derive(Debug, Default, Hash)]
pub struct EditionContents {
    /// The language's BCP 47 tag.
    pub language: String,
    /// What the switcher calls the language.
    pub name: String,
    /// The edition's output folder with its final slash. The original's is empty.
    pub root: String,
    /// Each page is under its output path within the edition.
    pub pages: BTreeMap<String, EditionPage>,
    /// The output paths within the edition of the files that are copied from its own folder.
    pub copied: BTreeSet<String>,
}

/// One edition. The default is the only edition of a site with no `[languages]`.
#[derive(Clone, Debug, Default, Hash)]
pub struct Edition {
    /// The original comes first.
    pub all: Arc<[EditionContents]>,
    pub index: usize,
    /// The output paths of the files outside `demos/` that this edition takes from the original.
    pub shared: BTreeSet<String>,
    /// The address of the whole site.
    pub base_url: Option<String>,
}

impl Edition {
    /// The edition's output folder with its final slash. The original's is empty.
    pub fn root(&self) -> &str {
        self.all.get(self.index).map_or("", |own| &own.root)
    }

    pub fn is_original(&self) -> bool {
        self.index == 0
    }

    /// Whether the page at this output path shows the original's text for want of a translation.
    pub fn is_fallback(&self, path: &str) -> bool {
        let page = self.all.get(self.index).and_then(|own| own.pages.get(path));
        page.is_some_and(|page| page.is_fallback)
    }

    /// The path from the root of the whole site for an output path of this edition. One that starts
    /// with an edition's folder is such a path already.
    pub fn locate<'a>(&self, path: &'a str) -> Cow<'a, str> {
        let Some(own) = self.all.get(self.index).filter(|_| !self.is_original()) else {
            return path.into();
        };
        let is_within = |folder: &str| {
            let rest = path.strip_prefix(folder.trim_end_matches('/'));
            rest.is_some_and(|rest| rest.starts_with('/'))
        };
        let is_shared = self.shared.contains(path)
            || is_within(demo::FOLDER)
                && !own.pages.contains_key(path)
                && !own.copied.contains(path)
            || self.all[1..].iter().any(|other| is_within(&other.root));
        match is_shared {
            true => path.into(),
            false => format!("{}{path}", own.root).into(),
        }
    }

    /// The URL by which this edition's file at output path `from` links to `to`, which is a path from
    /// the root of the whole site.
    pub fn link_across(&self, from: &str, to: &str) -> String {
        match self.root() {
            "" => url::relative(from, to),
            root => url::relative(&format!("{root}{from}"), to),
        }
    }

    /// The URL by which one output path of this edition links to another.
    pub fn link(&self, from: &str, to: &str) -> String {
        self.link_across(from, &self.locate(to))
    }

    /// The editions that have a page in their own language, in order.
    pub fn translations<'a>(&'a self, path: &str) -> impl Iterator<Item = &'a EditionContents> {
        let has_own = move |edition: &&EditionContents| {
            let page = edition.pages.get(path);
            page.is_some_and(|page| page.is_listed && !page.is_fallback)
        };
        self.all.iter().filter(has_own)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_lie_in_the_edition_and_shared_files_at_the_root() {
        let contents = |root: &str, page: &str, copied: &str| EditionContents {
            root: root.to_owned(),
            pages: [(page.to_owned(), EditionPage::default())].into(),
            copied: [copied.to_owned()].into(),
            ..EditionContents::default()
        };
        let german = contents("de/", "demos/ball/index.html", "own.png");
        let edition = Edition {
            all: [contents("", "", ""), german, contents("fr/", "", "")].into(),
            index: 1,
            shared: ["arc.png".to_owned()].into(),
            base_url: None,
        };
        for (to, url) in [
            ("index.html", "../"),
            ("own.png", "../own.png"),
            ("arc.png", "../../arc.png"),
            ("demos/ball/index.html", "../demos/ball/"),
            ("demos/ball/ball.wasm", "../../demos/ball/ball.wasm"),
            ("fr/index.html", "../../fr/"),
            ("fresh/index.html", "../fresh/"),
        ] {
            assert_eq!(edition.link("a/index.html", to), url);
        }
    }
}
