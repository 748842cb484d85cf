//! Renders one page, and records all that it reads, so that a later build can tell whether it has changed.

use std::cell::{LazyCell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::Path;

use super::cache::CachedPage;
use super::links::Resolver;
use super::lookups::{CopiedFiles, Lookups, SiteLabels};
use super::outline::Page;
use super::source_pages::WholeFile;
use super::staged::PageStages;
use super::{Site, digest};
use crate::check::Reference;
use crate::content::{self, Part};
use crate::diagnostic::Problems;
use crate::diagram::{self, DrawnDiagram, Undrawn};
use crate::output::Store;
use crate::render::print::PrintedBody;
use crate::render::{self, embed};
use crate::search::Terms;
use crate::source::{Files, name_from};
use crate::text::Source;
use crate::url;

/// The rendering of one page.
pub(super) struct PageJob<'a, 'site> {
    pub site: &'a Site<'site>,
    pub page: &'a Page,
    pub resolver: Resolver<'a>,
    /// Records this page's includes.
    pub files: Files,
    /// Records where its captions lead.
    pub captions: RefCell<BTreeMap<String, Option<WholeFile>>>,
    pub stages: PageStages<'a, 'site>,
    pub labels: &'a SiteLabels,
    pub copied: &'a CopiedFiles<'site>,
    pub lookups: RefCell<Lookups>,
}

impl PageJob<'_, '_> {
    pub fn can_reuse(&self, old: &CachedPage, key: u64) -> bool {
        // A fork, so that what the page no longer includes is not recorded.
        let files = self.files.fork();
        let is_unchanged = |(name, text): &(String, u64)| {
            files
                .read(Path::new(name))
                .is_ok_and(|source| digest(&source.text) == *text)
        };
        // An address in a style or a script is written differently once its file has gone.
        let is_same_link = |link: &Reference| {
            self.resolver.target(&link.written) == link.target
                && (link.target.iter()).all(|target| self.resolver.claims.contains(target))
        };
        // A file may lose or gain its page with no change to its text, as when git ignores it.
        let is_same_caption = |(name, whole): (&String, &Option<WholeFile>)| {
            files
                .read(Path::new(name))
                .is_ok_and(|source| self.site.whole_file(&source) == *whole)
        };
        let reusable = old.key == Some(key)
            && old
                .demo_key
                .is_none_or(|demos| demos == self.site.demo_key(&old.shown))
            && old.stages.is_current(self.site, self.stages.earlier)
            && old.lookups.has_current_labels(self.labels)
            && (old.lookups).has_current_titles(self.site.page_layout.navigation)
            && old.lookups.has_current_sizes(self.copied)
            && old.includes.iter().all(is_unchanged)
            && old.captions.iter().all(is_same_caption)
            && old.references.iter().all(is_same_link);
        if reusable {
            self.files.absorb(&files);
        }
        reusable
    }

    pub fn render(
        &self,
        key: u64,
        store: &Store,
        problems: &mut Problems,
    ) -> io::Result<Option<CachedPage>> {
        let Self { site, page, .. } = self;
        let Some(source) = problems.take(Source::read(&page.name, &page.entry.file)) else {
            return Ok(None);
        };
        // The file may have been saved since its front matter was read.
        let resaved = (digest(&source.text) != page.digest).then(|| site.layout.front(&source));
        let meta = resaved.as_ref().unwrap_or(&page.meta);

        let document = content::render(&source, meta, self);
        let shows_demos = document
            .parts
            .iter()
            .any(|part| !matches!(part, Part::Html(_)));
        let checkout = site.checkout.as_deref();
        let mut body = embed::expand(&document, &page.output, site.demos, site.theme, checkout);
        if document.coverage.has_changes() {
            body.assets.push(content::changes::STYLE);
        }
        body.assets.extend(document.assets);
        problems.extend(document.problems.into_iter().chain(body.problems));
        let image = site.page_image(page, body.still, &self.resolver, problems);
        body.files.extend(image.file);
        let described = render::PageBody {
            path: &page.output,
            html: &body.html,
            headings: &document.headings,
            tab_title: document.title.as_deref(),
            extra: Some(&page.meta.extra),
            source: Some(&page.name),
            image: image.url.as_deref(),
            has_arena: !body.shown.is_empty(),
            arena_assets: &body.assets,
            ..render::PageBody::default()
        };
        let html = site.page_layout.page(&described);
        let html = problems.take(html).unwrap_or_default();
        let printed = PrintedBody::of(&described, &html, site.layout.book.is_some());
        let terms = site
            .page_layout
            .config
            .search
            .then(|| Terms::read(&meta.title, meta.description.as_deref(), &body.html));

        let mut ids = [document.ids, body.ids].concat();
        ids.sort_unstable();
        let shown = Vec::from_iter(body.shown);
        let includes = self.includes();
        // Problems are not cached, so a page that has any is rendered again to report them.
        let is_reusable = problems.is_empty() && resaved.is_none() && includes.is_some();
        let includes = includes.unwrap_or_default();
        Ok(Some(CachedPage {
            key: is_reusable.then_some(key),
            demo_key: shows_demos.then(|| site.demo_key(&shown)),
            stages: self.stages.record(document.coverage),
            demos: Vec::from_iter(body.embedded),
            exercises: Vec::from_iter(body.exercises),
            shown,
            includes,
            captions: self.captions(&body.html),
            html: store.put(html.as_bytes())?,
            body: (printed.range.is_none())
                .then(|| store.put(body.html.as_bytes()))
                .transpose()?,
            printed,
            files: (body.files.into_iter())
                .map(|file| Ok((file.path, store.put(&file.bytes)?)))
                .collect::<io::Result<_>>()?,
            search: terms
                .map(|terms| store.put(&serde_json::to_vec(&terms)?))
                .transpose()?,
            ids,
            labels: document.labels,
            lookups: self.lookups.take(),
            references: document
                .links
                .into_iter()
                .map(|link| self.reference(link))
                .chain(image.reference)
                .collect(),
        }))
    }

    /// `None` if an included file has changed or vanished since it was read.
    fn includes(&self) -> Option<Vec<(String, u64)>> {
        let again = self.files.fork();
        let reads = self.files.reads();
        let digests = reads.keys().map(|path| {
            Some((
                name_from(again.root(), path),
                digest(&again.read(path).ok()?.text),
            ))
        });
        digests
            .collect::<Option<_>>()
            .filter(|_| again.reads() == reads)
    }

    /// A listing may be written and then left out, as in a footnote that is never cited. Its file
    /// must not be published for that, so a source page counts only if `html` links to it.
    fn captions(&self, html: &str) -> BTreeMap<String, Option<WholeFile>> {
        let mut captions = self.captions.take();
        let linked = LazyCell::new(|| {
            let urls = html.split("href=\"").skip(1);
            HashSet::<&str>::from_iter(urls.filter_map(|url| url.split(['"', '#']).next()))
        });
        captions.retain(|name, whole| {
            *whole != Some(WholeFile::OwnPage)
                || linked.contains(&*url::relative(
                    &self.page.output,
                    &render::source_path(name),
                ))
        });
        captions
    }

    fn reference(&self, link: content::Link) -> Reference {
        let file = &link.place.source.name;
        Reference {
            target: self.resolver.target(&link.destination),
            written: link.destination,
            is_image: link.is_image,
            lacks_number: link.lacks_number,
            file: (*file != self.page.name).then(|| file.clone()),
            range: link.place.range,
        }
    }
}

impl content::Context for PageJob<'_, '_> {
    fn link(&self, destination: &str) -> String {
        self.resolver.url(destination)
    }

    fn is_published(&self, destination: &str) -> bool {
        let target = self.resolver.target(destination);
        target.is_some_and(|target| self.resolver.claims.contains(&target))
    }

    fn label(&self, path: &str, id: &str) -> Option<content::Label> {
        let page = self.resolver.target(path)?;
        self.lookups.borrow_mut().label(self.labels, page, id)
    }

    fn other_title(&self, path: &str) -> Option<String> {
        let page = (self.resolver.target(path)).filter(|page| *page != self.page.output)?;
        let navigation = self.site.page_layout.navigation;
        self.lookups.borrow_mut().title(navigation, page)
    }

    fn image_size(&self, destination: &str) -> Option<[u32; 2]> {
        let path = self.resolver.target(destination)?;
        self.lookups.borrow_mut().image_size(self.copied, path)
    }

    fn draw_diagram(&self, text: &str) -> Option<Result<DrawnDiagram, Undrawn>> {
        Some(diagram::draw(text))
    }

    fn asset_url(&self, name: &str) -> Option<String> {
        let theme = self.site.theme;
        let path = Some(theme.asset(name)).filter(|path| !path.is_empty())?;
        Some(theme.link(&self.page.output, path))
    }

    fn files(&self) -> &Files {
        &self.files
    }

    fn source_url(&self, source: &Source, line: usize) -> Option<String> {
        let mut captions = self.captions.borrow_mut();
        let whole = captions.entry(source.name.clone());
        let whole = whole.or_insert_with(|| self.site.whole_file(source));
        Some(whole.as_ref()?.url(&self.page.output, &source.name, line))
    }

    fn declared_names(&self, demo: &str) -> Option<Vec<String>> {
        let declaration = &self.site.demos.get(demo)?.declaration;
        let params = declaration.params.iter().map(|param| &param.name);
        let values = declaration.values.iter().map(|value| &value.name);
        Some(params.chain(values).cloned().collect())
    }

    fn stages(&self) -> Option<&dyn content::StageLookup> {
        Some(&self.stages)
    }

    fn string(&self, key: &str) -> Option<String> {
        Some(self.site.theme.string(key))
            .filter(|&text| text != key)
            .map(str::to_owned)
    }

    fn dialect(&self) -> content::Dialect<'_> {
        content::Dialect::of(self.site.page_layout.config.book.as_ref())
    }

    fn math_macros(&self) -> Option<&BTreeMap<String, String>> {
        Some(&self.site.page_layout.config.math.macros)
    }

    fn preprocessed(&self) -> Option<&str> {
        let book = self.site.layout.book.as_ref()?;
        book.processed_text(&self.page.entry.path)
    }

    fn smart_punctuation(&self) -> bool {
        self.site.page_layout.config.smart_punctuation
    }
}
