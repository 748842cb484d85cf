//! The files for crawlers and feed readers. They hold whole addresses, so they need `base_url`.

use std::cmp::Reverse;

use jiff::civil::Date;
use minijinja::{Value, context};

use super::{MenuEntry, PageLayout};
use crate::diagnostic::Problem;
use crate::output::OutputFile;
use crate::theme::{EditionContents, SITEMAP};
use crate::url;

/// The output path of the Atom feed.
const FEED: &str = "atom.xml";

const FEED_ENTRIES: usize = 50;

/// The sitemap protocol's limit for one file.
const SITEMAP_ENTRIES: usize = 50_000;

impl PageLayout<'_> {
    /// The sitemap and the feed, or nothing if the site has no `base_url`.
    pub fn feeds(&self) -> Result<Vec<OutputFile>, Problem> {
        if self.config.base_url.is_none() {
            return Ok(Vec::new());
        }
        let edition = self.theme.edition();
        let pages = || {
            let entries = self.navigation.entries();
            entries.filter(|entry| !entry.draft && !edition.is_fallback(&entry.path))
        };
        let listed = pages().map(|entry| self.item(entry));
        let listed = listed.chain(self.translated_items()).take(SITEMAP_ENTRIES);
        let sitemap = context! { pages => listed.collect::<Value>() };

        let mut dated: Vec<_> = pages().filter(|entry| entry.date.is_some()).collect();
        // Of two pages from one day, the later in reading order is the newer.
        dated.reverse();
        dated.sort_by_key(|entry| Reverse(entry.date));
        dated.truncate(FEED_ENTRIES);
        // Atom demands a date even of an empty feed, and the clock would make builds differ.
        let updated = dated.first().and_then(|entry| entry.date);
        let feed = context! {
            updated => updated.unwrap_or(Date::constant(1970, 1, 1)).to_string(),
            permalink => self.permalink(FEED),
            pages => dated.into_iter().map(|entry| self.item(entry)).collect::<Value>(),
        };
        // Each edition has its own feed, and the original's sitemap lists them all.
        let sitemap = edition.is_original().then_some((SITEMAP, sitemap));
        let files = sitemap.into_iter().chain([(FEED, feed)]);
        let files = files.map(|(path, context)| {
            let bytes = (self.theme.render(path, path, context)? + "\n").into_bytes();
            let path = path.to_owned();
            Ok(OutputFile { path, bytes })
        });
        files.collect()
    }

    /// The sitemap's entries for the pages of the other editions.
    fn translated_items(&self) -> impl Iterator<Item = Value> {
        let edition = self.theme.edition();
        let base = edition.base_url.as_deref().unwrap_or_default();
        let others = edition.all.iter().skip(1);
        let pages = others.flat_map(|other| other.pages.iter().map(move |page| (other, page)));
        let pages = pages.filter(|(_, (_, page))| page.is_listed && !page.is_fallback);
        pages.map(move |(other, (path, page))| {
            context! {
                date => page.date.map(|date| date.to_string()),
                permalink => url::absolute(base, &format!("{}{path}", other.root)),
                alternates => self.alternates(path),
            }
        })
    }

    /// The `hreflang` links of a page, if it is in several languages. Crawlers want whole addresses,
    /// which need `base_url`.
    pub(super) fn alternates(&self, path: &str) -> Vec<Value> {
        let edition = self.theme.edition();
        let translations = Vec::from_iter(edition.translations(path));
        let [first, _, ..] = translations[..] else {
            return Vec::new();
        };
        let tagged = translations.iter().map(|it| (it.language.as_str(), *it));
        let alternate = |(language, other): (&str, &EditionContents)| {
            let to = format!("{}{path}", other.root);
            let url = match &edition.base_url {
                Some(base) => url::absolute(base, &to),
                None => self.theme.link_across(path, &to),
            };
            context! { language, url }
        };
        Vec::from_iter(tagged.chain([("x-default", first)]).map(alternate))
    }

    fn item(&self, entry: &MenuEntry) -> Value {
        context! {
            title => entry.title.as_str(),
            description => entry.description.clone(),
            date => entry.date.map(|date| date.to_string()),
            permalink => self.permalink(&entry.path),
            alternates => self.alternates(&entry.path),
        }
    }
}
