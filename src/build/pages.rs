//! Renders the pages, on every core. A page whose inputs are as they were comes from the cache.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;

use rayon::prelude::*;

use super::cache::{CachedPage, PageCache};
use super::claims::Claims;
use super::links::Resolver;
use super::lookups::{CopiedFiles, SiteLabels, labels_of};
use super::outline::Page;
use super::page_job::PageJob;
use super::staged::PageStages;
use super::{Site, digest, follow_along};
use crate::content;
use crate::content::coverage::{ByStage, Coverage, StageCoverage};
use crate::diagnostic::Problems;
use crate::render;

/// A page that has been rendered, or taken from the cache.
pub struct RenderedPage<'a> {
    pub page: &'a Page,
    pub rendered: Arc<CachedPage>,
    pub reused: bool,
}

impl RenderedPage<'_> {
    /// The page, with what it shows of each stage.
    pub fn coverage(&self) -> (&Page, &Coverage) {
        (self.page, &self.rendered.stages.coverage)
    }
}

pub fn render<'a>(
    site: &Site<'a>,
    claims: &Claims,
    cache: &mut PageCache,
    problems: &mut Problems,
) -> io::Result<Vec<RenderedPage<'a>>> {
    cache.compact()?;
    let shared = site.key();
    let copied = CopiedFiles::new(&site.outline.copied);
    let render = |page: &'a Page, earlier: &ByStage<StageCoverage>, labels: &SiteLabels| {
        let resolver = Resolver {
            layout: site.layout,
            claims,
            edition: site.theme.edition(),
            path: &page.entry.path,
            output: &page.output,
        };
        let job = PageJob {
            site,
            page,
            resolver,
            files: site.files.fork(),
            captions: RefCell::default(),
            stages: PageStages::new(site, &page.output, earlier),
            labels,
            copied: &copied,
            lookups: RefCell::default(),
        };
        let gallery = (page.output == render::GALLERY).then_some(site.page_layout.gallery);
        let key = digest((
            shared,
            site.page_layout.navigation.page_fingerprint(&page.output),
            &page.name,
            page.digest,
            content::Context::preprocessed(&job),
            gallery,
        ));
        let mut problems = Problems::default();
        let done = match cache
            .index
            .pages
            .get(&page.output)
            .filter(|old| job.can_reuse(old, key))
        {
            Some(old) => Some(RenderedPage {
                page,
                rendered: Arc::clone(old),
                reused: true,
            }),
            None => job
                .render(key, &cache.store, &mut problems)?
                .map(|new| RenderedPage {
                    page,
                    rendered: Arc::new(new),
                    reused: false,
                }),
        };
        site.files.absorb(&job.files);
        Ok((done, problems))
    };
    // What a page shows of a stage, and the numbers in its references, depend on other pages, which are
    // known only once they are rendered. So each starts from what held last time, and is rendered
    // again if that was wrong.
    let none = ByStage::new();
    let old_pages = cache.index.pages.iter();
    let labels = labels_of(old_pages.map(|(output, old)| (&**output, &old.labels)));
    let results = site.outline.pages.par_iter().map(|page| {
        let old = cache.index.pages.get(&page.output);
        render(page, old.map_or(&none, |old| &old.stages.earlier), &labels)
    });
    let results: Vec<(Option<RenderedPage>, Problems)> = results.collect::<io::Result<_>>()?;
    let done = results.iter().flat_map(|(done, _)| done);
    let labels = labels_of((done.clone()).map(|done| (&*done.page.output, &done.rendered.labels)));
    let brought = follow_along::earlier_changes(site, done.map(RenderedPage::coverage));
    let results = results.into_par_iter().map(|(done, found)| {
        let stale = done
            .as_ref()
            .and_then(|RenderedPage { page, rendered, .. }| {
                let earlier = brought.get(&page.output).unwrap_or(&none);
                let is_current = rendered.stages.earlier == *earlier
                    && rendered.lookups.has_current_labels(&labels);
                (!is_current).then_some((*page, earlier))
            });
        stale.map_or(Ok((done, found)), |(page, earlier)| {
            render(page, earlier, &labels)
        })
    });
    let (pages, found): (Vec<_>, Vec<_>) = results.collect::<io::Result<_>>()?;
    let pages: Vec<RenderedPage> = pages.into_iter().flatten().collect();
    problems.extend(found.into_iter().flatten());
    cache.index.pages = pages
        .iter()
        .map(|done| (done.page.output.clone(), Arc::clone(&done.rendered)))
        .collect();
    Ok(pages)
}

impl Site<'_> {
    /// A digest of what every page depends on.
    pub(super) fn key(&self) -> u64 {
        digest((
            self.theme.fingerprint(),
            serde_json::to_string(self.page_layout.config).ok(),
            &self.checkout,
        ))
    }

    /// A digest of which demos there are, and of the named ones in full.
    pub(super) fn demo_key(&self, used: &[String]) -> u64 {
        let built = self.demos.iter();
        let built =
            built.map(|demo| (&demo.name, used.contains(&demo.name).then_some(demo.digest)));
        digest((Vec::from_iter(built), Vec::from_iter(self.demos.broken())))
    }
}
