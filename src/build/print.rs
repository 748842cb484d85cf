//! Joins the pages that the cache holds into the page that has the whole site.

use std::collections::HashMap;
use std::io::{self, BufWriter, Seek, Write};
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::built::Deferred;
use super::cache::Blobs;
use super::claims::Claims;
use super::pages::RenderedPage;
use super::{Site, cannot_store, digest};
use crate::diagnostic::{Problem, Problems};
use crate::output::{Blob, Store};
use crate::render::print::{PrintOutline, PrintedPage};
use crate::theme::Theme;

/// The output path of the whole site for `playdoc pdf`, which an author's own print page leaves free.
pub const FOR_PDF: &str = "pd-print.html";

/// This many chapters are in memory at a time.
const BATCH: usize = 32;

/// Claims the page's output path, if the site asks for the page and has none of its own there.
pub fn claim(site: &Site, claims: &mut Claims, problems: &mut Problems) -> Option<&'static str> {
    let config = site.page_layout.config;
    let path = config.print_path()?;
    let is_claimed = claims.claim(path, "the whole site on one page").is_ok();
    if site.is_for_pdf {
        return Some(FOR_PDF);
    }
    if !is_claimed && config.sets("print") {
        let problem = Problem::warning(format!(
            "the whole site is not published on one page, since something of yours is at `{path}`"
        ));
        let problem = problem.hint("rename that, or remove this setting");
        problems.push(config.locate(problem, &["print"]));
    }
    is_claimed.then_some(path)
}

pub fn whole_site(site: &Site, path: &'static str, pages: &[RenderedPage]) -> Deferred {
    let is_printed = |done: &&RenderedPage| {
        !done.page.is_repeat && done.page.meta.extra.get("print") != Some(&false.into())
    };
    let printed = || pages.iter().filter(is_printed);
    let by_path: HashMap<_, _> = printed().map(|done| (&*done.page.output, done)).collect();
    let edition = site.theme.edition();
    let mut bodies = HashMap::new();
    let page = |path: &str| {
        let rendered = Arc::clone(&by_path.get(path)?.rendered);
        let place = match rendered.body {
            Some(blob) => (blob, 0..blob.length as usize),
            None => (rendered.html, rendered.printed.range.clone()?),
        };
        bodies.insert(path.to_owned(), place);
        Some(PrintedPage {
            body: rendered.printed.clone(),
            has_id: Box::new(move |id| {
                (rendered.ids.binary_search_by(|known| (**known).cmp(id))).is_ok()
            }),
            language: (edition.all.first())
                .filter(|_| edition.is_fallback(path))
                .map(|original| original.language.clone()),
        })
    };
    let navigation = site.page_layout.navigation;
    let base_url = site.page_layout.config.base_url.clone();
    let outline = PrintOutline::new(navigation, path.to_owned(), edition.root(), base_url, page);
    let texts = printed().map(|done| {
        let blobs = [Some(done.rendered.html), done.rendered.body];
        blobs.map(|blob| blob.map(|blob| blob.digest))
    });
    let key = digest((site.key(), navigation.fingerprint(), Vec::from_iter(texts)));
    let theme = Arc::clone(site.theme);
    let make = move |store: &Store| {
        let frame = outline.frame(&theme)?;
        let blob = join(&outline, frame, &bodies, &theme, store);
        let blob = blob.map_err(|error| cannot_store(&error))?;
        Ok(Blobs::from([(path.to_owned(), blob)]))
    };
    Deferred::new(path.to_owned(), key, Box::new(make))
}

/// The page goes through a temporary file, since the store cannot be read while it is written.
fn join(
    outline: &PrintOutline,
    [before, after]: [String; 2],
    bodies: &HashMap<String, (Blob, Range<usize>)>,
    theme: &Theme,
    store: &Store,
) -> io::Result<Blob> {
    let mut file = BufWriter::with_capacity(256 << 10, tempfile::tempfile()?);
    file.write_all(before.as_bytes())?;
    for batch in outline.chapters.chunks(BATCH) {
        let chapters = batch.par_iter().map(|chapter| {
            let Some((blob, range)) = bodies.get(&chapter.path) else {
                return Ok(outline.chapter(chapter, "", theme));
            };
            let html = store.get(*blob)?;
            let body = str::from_utf8(html.get(range.clone()).unwrap_or_default());
            Ok(outline.chapter(chapter, body.map_err(io::Error::other)?, theme))
        });
        for html in chapters.collect::<io::Result<Vec<String>>>()? {
            file.write_all(html.as_bytes())?;
        }
    }
    file.write_all(after.as_bytes())?;
    let mut file = file.into_inner()?;
    file.rewind()?;
    store.put_from(file)
}
