//! Gathers every file of the site: the author's, the theme's and the demos', and those that playdoc
//! adds, such as redirects and the search index.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::built::{Built, Deferred};
use super::cache::{PageCache, keep};
use super::claims::Claims;
use super::discover::{ContentFile, linked_litter};
use super::links::redirect_output;
use super::outline::Page;
use super::pages::RenderedPage;
use super::source_pages::WholeFile;
use super::{Site, demos, digest, exercises, print, redirects, search};
use crate::demo::Demo;
use crate::diagnostic::{Problem, Problems};
use crate::mdbook::{self, BookRedirect, BookSettings};
use crate::output::{Contents, Output, OutputFile};
use crate::source::{Stamp, name_from};
use crate::text::Place;
use crate::theme::EditionContents;
use crate::url::NOT_FOUND;
use crate::{check, render};

/// A site being put together.
#[derive(Default)]
pub struct Assembly {
    pub claims: Claims,
    output: Output,
    deferred: Vec<Deferred>,
    copied: Vec<Stamp>,
    /// The output path of the whole site on one page, if that is made.
    print: Option<&'static str>,
}

impl Assembly {
    /// Claims every output path, so that links can be resolved, and adds the files that depend on
    /// no page's body.
    pub fn start(site: &Site, problems: &mut Problems) -> Self {
        let mut assembly = Self::default();
        let mut results = Vec::new();
        for page in &site.outline.pages {
            results.push(
                assembly
                    .claims
                    .claim(&page.output, &format!("`{}`", page.name)),
            );
        }
        results.extend(
            site.outline
                .copied
                .iter()
                .map(|entry| assembly.copy(site, entry)),
        );
        for OutputFile { path, bytes } in site.theme.assets() {
            results.push(assembly.add(path, "the theme", bytes.clone().into()));
        }
        if site.page_layout.config.search {
            results.push(assembly.claims.claim(
                &format!("{}/index.json", crate::search::FOLDER),
                "the search index",
            ));
        }
        results.extend(site.demos.iter().map(|demo| assembly.add_demo(site, demo)));
        for page in &site.outline.pages {
            results.extend(page.meta.redirects.iter().map(|from| {
                assembly
                    .add_redirect(site, page, &from.text)
                    .map_err(|problem| match site.files.read(&page.entry.file) {
                        Ok(source) if problem.place.is_none() => {
                            problem.at(Place::new(&source, from.range.clone()))
                        }
                        _ => problem,
                    })
            }));
        }
        results.push(assembly.add_defaults(site));
        results.extend(assembly.claim_editions(site));
        problems.extend(results.into_iter().filter_map(Result::err));
        if let Some(book) = &site.layout.book {
            assembly.add_book_redirects(site, &book.redirects, problems);
        }
        assembly.print = print::claim(site, &mut assembly.claims, problems);
        if let Some(book) = &site.layout.book {
            problems.extend(assembly.add_book_defaults(site, book).err());
        }
        assembly
    }

    /// Claims the pages and files of the translations, so that links may lead to them.
    fn claim_editions(&mut self, site: &Site) -> Vec<Result<(), Problem>> {
        let claim = |edition: &EditionContents| {
            let root = &edition.root;
            let origin = format!("the edition `{}`", root.trim_end_matches('/'));
            let written = edition
                .pages
                .keys()
                .filter(|it| !edition.copied.contains(*it));
            let mut paths = written.chain(&edition.copied);
            paths.try_for_each(|path| self.claims.claim(&format!("{root}{path}"), &origin))
        };
        site.theme.edition().all.iter().skip(1).map(claim).collect()
    }

    fn add(&mut self, path: &str, origin: &str, contents: Contents) -> Result<(), Problem> {
        self.claims.claim(path, origin)?;
        self.output.insert(path.to_owned(), contents);
        Ok(())
    }

    fn copy(&mut self, site: &Site, entry: &ContentFile) -> Result<(), Problem> {
        let origin = format!("`{}`", name_from(&site.layout.root, &entry.file));
        self.copied.push(entry.stamp);
        self.add(&entry.path, &origin, Contents::Copied(entry.file.clone()))
    }

    /// Adds the files that are published only because a page links to them.
    pub fn add_linked_litter(
        &mut self,
        site: &Site,
        pages: &[RenderedPage],
        problems: &mut Problems,
    ) {
        let links = pages.iter().flat_map(|done| &done.rendered.references);
        for path in links.filter_map(|link| link.target.as_deref()) {
            if !self.output.contains_key(path)
                && let Some(entry) = linked_litter(site.layout, site.files, path)
            {
                problems.extend(self.copy(site, &entry).err());
            }
        }
    }

    fn add_demo(&mut self, site: &Site, whole: &Demo) -> Result<(), Problem> {
        let origin = format!("the demo `{}`", whole.name);
        // Stages may share their assets, and the last one shares every file with the whole.
        let mut assets = BTreeMap::new();
        for demo in [whole]
            .into_iter()
            .chain(site.demos.each_stage(&whole.name))
        {
            if demos::has_page(demo) {
                self.claims.claim(&demo.page_path(), &origin)?;
            } else {
                let from = format!("{}/{}", demo.folder(), render::HOME);
                let html = site.page_layout.redirect(&from, &demo.page_path())?;
                self.add(&from, &origin, html.into())?;
            }
            self.claims.claim(&demo.bundle_path(), &origin)?;
            assets.extend(demo.files().map(|asset| (&asset.path, &asset.data)));
        }
        for (path, data) in assets {
            self.add(path, &origin, Contents::from(data))?;
        }
        Ok(())
    }

    fn add_redirect(&mut self, site: &Site, page: &Page, written: &str) -> Result<(), Problem> {
        let from = redirect_output(site.layout, written).ok_or_else(|| {
            Problem::error(format!("`{written}` is not an address within the site"))
                .hint("give the page's former path from the root of the site, such as `/old/name/`")
        })?;
        self.add(
            &from,
            &format!("a redirect in `{}`", page.name),
            site.page_layout.redirect(&from, &page.output)?.into(),
        )
    }

    fn add_book_redirects(&mut self, site: &Site, all: &[BookRedirect], problems: &mut Problems) {
        let mut report = |redirect: &BookRedirect, result: Result<(), Problem>| {
            let placed = |problem: Problem| match problem.place {
                Some(_) => problem,
                None => problem.at(redirect.place.clone()).breakable(),
            };
            problems.extend(result.err().map(placed));
        };
        let mut origins = Vec::new();
        for redirect in all {
            let origin = redirects::origin(site.layout, redirect);
            report(
                redirect,
                origin.map(|origin| origins.push((origin, redirect))),
            );
        }
        // Whole pages come first. A section's redirect needs a file only if its page is gone.
        origins.sort_by_key(|((_, fragment), _)| fragment.is_some());
        for ((from, fragment), redirect) in &origins {
            if fragment.is_none() || !self.claims.contains(from) {
                let html = site.page_layout.redirect_to_url(from, &redirect.to);
                let added = html.and_then(|html| self.add(from, "this redirect", html.into()));
                report(redirect, added);
            }
        }
        for ((from, _), redirect) in &origins {
            report(
                redirect,
                redirects::check(site.layout, &self.claims, from, &redirect.to),
            );
        }
    }

    /// Adds the other files that mdBook publishes, and that hosts and old links rely on.
    fn add_book_defaults(&mut self, site: &Site, book: &BookSettings) -> Result<(), Problem> {
        let print = site.page_layout.redirect(mdbook::PRINT, render::HOME)?;
        let cname = book
            .cname
            .as_ref()
            .map(|host| ("CNAME", format!("{host}\n")));
        let files = [(mdbook::PRINT, print), (".nojekyll", String::new())];
        for (path, text) in files.into_iter().chain(cname) {
            if self.claims.claim(path, "playdoc").is_ok() {
                self.output.insert(path.to_owned(), text.into());
            }
        }
        Ok(())
    }

    /// Adds the files that an author's own may replace: folder indexes, the 404 page and feeds.
    fn add_defaults(&mut self, site: &Site) -> Result<(), Problem> {
        let page = |path: &str, html: String| OutputFile {
            path: path.to_owned(),
            bytes: html.into_bytes(),
        };
        let sections = Vec::from_iter(site.page_layout.navigation.generated());
        let sections = sections
            .into_par_iter()
            .map(|path| Ok(page(path, site.page_layout.section(path)?)));
        let mut files: Vec<OutputFile> = sections.collect::<Result<_, Problem>>()?;
        files.push(page(NOT_FOUND, site.page_layout.not_found()?));
        files.extend(site.page_layout.feeds()?);
        for OutputFile { path, bytes } in files {
            // If a folder's name is what clashes, the pages within it have reported that.
            if self.claims.claim(&path, "playdoc").is_ok() {
                self.output.insert(path, bytes.into());
            }
        }
        Ok(())
    }

    /// Adds the rendered pages, and what depends on them.
    pub fn add_pages(
        &mut self,
        site: &Site,
        pages: &[RenderedPage],
        cache: &PageCache,
        problems: &mut Problems,
    ) {
        for RenderedPage { page, rendered, .. } in pages {
            self.output.insert(
                page.output.clone(),
                Contents::Stored(Arc::clone(&cache.store), rendered.html),
            );
            // Each is named after its contents, so pages that share one agree on it.
            for (path, blob) in &rendered.files {
                let contents = Contents::Stored(Arc::clone(&cache.store), *blob);
                self.output.insert(path.clone(), contents);
            }
        }
        for files in demos::pages(site, pages, cache) {
            self.output
                .extend(problems.take(files).into_iter().flatten());
        }
        self.deferred.extend(
            site.demos
                .with_stages()
                .map(|demo| demos::bundle(site, demo)),
        );
        for (path, starter) in exercises::starters(site, pages) {
            problems.extend(self.claims.claim(&path, "an exercise's starter").err());
            self.deferred.push(starter);
        }
        if site.page_layout.config.search {
            self.deferred.push(search::index(site, pages));
        }
        self.deferred
            .extend(self.print.map(|path| print::whole_site(site, path, pages)));
    }

    /// Adds a page for each file that a caption leads to and that no demo's page shows.
    pub fn add_source_pages(
        &mut self,
        site: &Site,
        pages: &[RenderedPage],
        cache: &PageCache,
        problems: &mut Problems,
    ) {
        problems.extend(site.source_pages.problems());
        let mut quoted = BTreeMap::<&str, Vec<&str>>::new();
        for done in pages.iter().filter(|done| !done.page.is_repeat) {
            for (name, whole) in &done.rendered.captions {
                if *whole == Some(WholeFile::OwnPage) {
                    quoted.entry(name).or_default().push(&done.page.output);
                }
            }
        }
        let shared = (site.key(), site.page_layout.navigation.fingerprint());
        let made = quoted.par_iter().map(|(name, users)| {
            let path = render::source_path(name);
            let source = site.files.read(Path::new(name))?;
            let key = digest((shared, name, &source.text, users));
            cache.derive(&path, key, |store| {
                let bytes = site.page_layout.source(&source, users)?.into_bytes();
                let path = path.clone();
                keep(store, [OutputFile { path, bytes }])
            })
        });
        for (name, files) in quoted.keys().zip(made.collect::<Vec<_>>()) {
            let origin = format!("the source page of `{name}`");
            for (path, contents) in problems.take(files).into_iter().flatten() {
                problems.extend(self.add(&path, &origin, contents).err());
            }
        }
    }

    pub fn check(&self, site: &Site, pages: &[RenderedPage], problems: &mut Problems) {
        let pages = pages.iter().map(|RenderedPage { page, rendered, .. }| {
            let links = check::LinkedPage {
                file: &page.entry.file,
                path: &page.entry.path,
                ids: &rendered.ids,
                references: &rendered.references,
            };
            (page.output.as_str(), links)
        });
        let is_broken = |path: &str| {
            let demo = path
                .strip_prefix("demos/")
                .and_then(|rest| rest.split('/').next());
            site.outline.unreadable.contains(path)
                || demo.is_some_and(|name| site.demos.is_broken(name))
        };
        let targets = check::LinkTargets {
            pages: pages.collect(),
            paths: self.claims.paths().collect(),
            drafts: &site.outline.drafts,
            unlisted: &site.outline.unlisted,
            is_broken: &is_broken,
            output: &self.output,
        };
        problems.extend((site.page_layout).check_footer(|path| self.claims.contains(path)));
        // A fork, since reading a page for an excerpt adds no dependency.
        problems.extend(check::links(&targets, &site.files.fork()));
    }

    pub fn finish(self, site: &Site, pages: &[RenderedPage], cache: &PageCache) -> Built {
        let is_copy =
            |page: &Page| page.is_repeat || site.theme.edition().is_fallback(&page.output);
        let written = || pages.iter().filter(|done| !is_copy(done.page));
        Built {
            output: self.output,
            deferred: self.deferred,
            store: Arc::clone(&cache.store),
            demos: Arc::clone(site.demos),
            pages: written().count(),
            reused: written().filter(|done| done.reused).count(),
            base_path: site.page_layout.config.base_path().to_owned(),
            copied: digest(self.copied),
        }
    }
}
