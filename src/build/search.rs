//! Makes the search index from the terms that each page left in the cache.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::Arc;

use rayon::prelude::*;

use super::built::Deferred;
use super::cache::keep;
use super::pages::RenderedPage;
use super::{Site, demos, digest};
use crate::diagnostic::Problem;
use crate::output::{Blob, Store};
use crate::search::{self, FOLDER, Terms};

/// Where a page's terms come from.
enum Origin {
    Stored(Blob),
    Demo(String),
    /// A folder's index, which has only its title.
    Title,
}

pub fn index(site: &Site, pages: &[RenderedPage]) -> Deferred {
    let stored = pages.iter().filter_map(|done| {
        Some((
            done.page.output.clone(),
            Origin::Stored(done.rendered.search?),
        ))
    });
    let shown = site
        .demos
        .iter()
        .map(|demo| (demo.page_path(), Origin::Demo(demo.name.clone())));
    let mut origins: HashMap<String, Origin> = stored.chain(shown).collect();
    let entries: Vec<_> = (site.page_layout.navigation.entries())
        .map(|entry| {
            (
                entry.path.clone(),
                entry.title.clone(),
                origins.remove(&entry.path).unwrap_or(Origin::Title),
            )
        })
        .collect();
    let texts = pages
        .iter()
        .map(|done| done.rendered.search.map(|blob| blob.digest));
    let theme = site.page_layout.theme;
    let strings = BTreeMap::from(search::STRINGS.map(|key| (key, theme.string(key).to_owned())));
    let key = digest((
        &strings,
        site.page_layout.navigation.fingerprint(),
        Vec::from_iter(texts),
        Vec::from_iter(site.demos.iter().map(|demo| demo.digest)),
    ));

    let built = Arc::clone(site.demos);
    let make = move |store: &Store| {
        let terms = entries.par_iter().map(|(_, title, origin)| match origin {
            Origin::Stored(blob) => Ok(serde_json::from_slice(&store.get(*blob)?)?),
            Origin::Demo(name) => Ok(built.get(name).map(demos::terms).unwrap_or_default()),
            Origin::Title => Ok(Terms::read(title, None, "")),
        });
        let terms: Vec<Terms> = terms
            .collect::<io::Result<_>>()
            .map_err(|error| Problem::error(format!("cannot make the search index: {error}")))?;
        let pages = entries
            .iter()
            .zip(&terms)
            .map(|((path, title, _), terms)| (path.as_str(), title.as_str(), terms));
        keep(store, search::index(&Vec::from_iter(pages), &strings))
    };
    Deferred::new(format!("{FOLDER}/"), key, Box::new(make))
}
