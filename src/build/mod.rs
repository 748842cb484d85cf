//! The pipeline that `build`, `check` and `serve` share: from sources to a checked site, as a value.

mod assembly;
mod built;
mod cache;
mod chapters;
mod claims;
mod demos;
mod discover;
mod edited;
mod editions;
mod exercises;
mod follow_along;
mod layout;
mod link_image;
mod links;
mod lookups;
mod outline;
mod page_job;
mod pages;
mod preprocess;
mod print;
mod private;
mod redirects;
mod search;
mod source_pages;
mod staged;
mod supply;
mod survey;

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::config::Config;
use crate::demo::{self, DemoKind, Demos};
use crate::diagnostic::{Problem, Problems};
use crate::source::{Files, digest};
use crate::theme::{Players, Theme};
use crate::{mdbook, render};
use assembly::Assembly;
use cache::PageCache;
use editions::EditionSources;
use outline::Outline;
use source_pages::SourcePages;
use supply::DemoSupply;

pub use built::Built;
pub use layout::{Inputs, SiteLayout};
pub use print::FOR_PDF;
pub use survey::Survey;

/// What a build is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Publish,
    Check,
    /// Compiles demos for a short wait, and leaves the search index and the bundles until a browser
    /// asks for them.
    Preview,
}

#[derive(Clone, Debug)]
pub struct BuildOptions {
    pub purpose: Purpose,
    pub drafts: bool,
    pub lenient: bool,
    /// How long each of a book's preprocessors, which are commands, may take. With none, none is run.
    pub preprocessors: Option<Duration>,
    /// Whether the whole site is wanted on one page at [`FOR_PDF`], whatever its settings say.
    pub pdf: bool,
    /// An address from the command line, which overrides the site's own.
    pub base_url: Option<String>,
}

pub struct BuildOutcome {
    /// The site, unless a problem is an error or a preview waits for a compile.
    pub built: Option<Built>,
    pub problems: Problems,
    pub inputs: Inputs,
}

/// Builds one site any number of times, reusing whatever has not changed.
pub struct Builder {
    layout: SiteLayout,
    options: BuildOptions,
    /// Each edition has a cache, under the name of its folder. The original's name is empty.
    caches: BTreeMap<String, PageCache>,
    metas: outline::Metas,
    pub demos: DemoSupply,
}

/// What is known of the site before any page's body is rendered.
struct Site<'a> {
    layout: &'a SiteLayout,
    files: &'a Files,
    outline: &'a Outline,
    demos: &'a Arc<Demos>,
    theme: &'a Arc<Theme>,
    page_layout: render::PageLayout<'a>,
    source_pages: SourcePages<'a>,
    /// In a preview, the repository that holds the site, or else the site's folder.
    checkout: Option<PathBuf>,
    is_for_pdf: bool,
}

impl Builder {
    pub fn new(layout: SiteLayout, options: BuildOptions) -> Result<Self, Problem> {
        let cache = open_cache(&layout, options.purpose, "")?;
        Ok(Self {
            layout,
            options,
            caches: [(String::new(), cache)].into(),
            metas: outline::Metas::default(),
            demos: DemoSupply::default(),
        })
    }

    pub fn layout(&self) -> &SiteLayout {
        &self.layout
    }

    pub fn build(&mut self) -> BuildOutcome {
        let mut problems = Problems::default();
        let config = self.configure(&mut problems);
        let files = Files::excluding(&self.layout.root, &config.allow, &config.exclude);
        let files = files.with_translations(self.layout.translations(&config));
        problems.extend(config.check_exclude(&files, &self.layout.content));
        problems.extend(crate::content::check_macros(&config));
        let time_limit = self.options.preprocessors;
        preprocess::apply(&mut self.layout, &files, time_limit, &mut problems);
        let mut inputs = self.layout.inputs();
        let built = self.run(config, &files, &mut inputs, &mut problems);
        inputs.files.extend(files.reads().into_keys());
        // mdBook publishes a book whose links are broken, so only `check` refuses one.
        let is_lenient = self.options.lenient
            || self.layout.book.is_some() && self.options.purpose != Purpose::Check;
        problems.settle(is_lenient);
        let built = built.filter(|_| !problems.has_errors());
        BuildOutcome {
            built,
            problems,
            inputs,
        }
    }

    /// Reads the settings afresh. A book's also say where its chapters are.
    fn configure(&mut self, problems: &mut Problems) -> Config {
        if let Some(layout) = SiteLayout::at(&self.layout.root) {
            if layout.book.is_some() != self.layout.book.is_some() {
                self.metas.clear();
            }
            self.layout = layout;
        }
        let root = &self.layout.root;
        let checkout = self
            .layout
            .book
            .as_ref()
            .and_then(|_| mdbook::repository(root));
        let mut config = Config::load(root, checkout.as_slice(), problems);
        problems.extend(self.layout.misnamed());
        config.base_url = self.options.base_url.clone().or(config.base_url);
        if let Some(settings) = &self.layout.book {
            settings.apply(&mut config);
            if let Some(book) = &mut config.book {
                book.moved = redirects::sections(&self.layout, &settings.redirects);
            }
            problems.extend(settings.problems.clone());
            if !std::mem::take(&mut config.languages).is_empty() {
                let problem = Problem::error("a book cannot have editions")
                    .hint("build each translation as a book of its own, with its `language`");
                problems.push(config.locate(problem, &["languages"]));
            }
        }
        config.print |= self.options.pdf;
        config
    }

    /// The pipeline. Each stage adds to `problems`, and the next goes on if it can.
    fn run(
        &mut self,
        mut config: Config,
        files: &Files,
        inputs: &mut Inputs,
        problems: &mut Problems,
    ) -> Option<Built> {
        let listing = discover::discover(&self.layout, files, problems);
        let outline = Outline::read(
            &self.layout,
            files,
            listing.entries,
            self.options.drafts,
            &mut self.metas,
            problems,
        );
        let mut outline = problems.take(outline)?;
        let edited = edited::find(&self.layout, &config, files, &outline);
        let demos = (self.demos).get(self.options.purpose, files, &edited, problems)?;
        inputs.add(listing.linked.into_iter().chain(demos.watched().cloned()));

        let translations = editions::split(&self.layout, &config, &mut outline, problems);
        let untitled = config.clone();
        outline.name_site(&mut config);
        let original = EditionSources {
            folder: String::new(),
            theme: Arc::new(self.theme(files, &config, &demos, problems)?),
            config,
            outline,
            demos,
        };
        let editions = editions::prepare(original, translations, &untitled, files, problems);
        let (original, translations) = editions.split_first()?;
        let mut built = self.build_edition(original, None, files, problems)?;
        for translation in translations {
            let mut found = Problems::default();
            let other = self.build_edition(translation, Some(&built), files, &mut found);
            translation.report(&self.layout, found, problems);
            built.add_edition(other?, translation.theme.edition(), problems);
        }
        Some(built)
    }

    /// Renders, assembles and checks one edition. A translation is given what has been built before it.
    fn build_edition(
        &mut self,
        edition: &EditionSources,
        earlier: Option<&Built>,
        files: &Files,
        problems: &mut Problems,
    ) -> Option<Built> {
        let EditionSources {
            folder,
            config,
            outline,
            demos,
            theme,
        } = edition;
        if !self.caches.contains_key(folder) {
            let cache = problems.take(open_cache(&self.layout, self.options.purpose, folder))?;
            self.caches.insert(folder.clone(), cache);
        }
        let cache = self.caches.get_mut(folder)?;
        let navigation = outline.navigation(demos, theme).numbered(config.course);
        let gallery = demos::gallery(demos, theme, problems);
        let page_layout = render::PageLayout {
            theme,
            config,
            navigation: &navigation,
            gallery: &gallery,
        };
        let root = &self.layout.root;
        let site = Site {
            layout: &self.layout,
            files,
            outline,
            demos,
            theme,
            page_layout,
            source_pages: SourcePages::new(config, files, problems),
            is_for_pdf: self.options.pdf,
            checkout: (self.options.purpose == Purpose::Preview)
                .then(|| mdbook::repository(root).unwrap_or_else(|| root.clone())),
        };

        let mut assembly = Assembly::start(&site, problems);
        let pages = pages::render(&site, &assembly.claims, cache, problems);
        let pages = problems.take(pages.map_err(|error| cannot_store(&error)))?;
        assembly.add_pages(&site, &pages, cache, problems);
        assembly.add_source_pages(&site, &pages, cache, problems);
        assembly.add_linked_litter(&site, &pages, problems);
        assembly.check(&site, &pages, problems);
        let shown = Vec::from_iter(pages.iter().map(pages::RenderedPage::coverage));
        follow_along::check(&site, &shown, problems);
        let warned = private::warn(&site, &pages, problems);
        problems.take(warned);

        let mut built = assembly.finish(&site, &pages, cache);
        if let Some(earlier) = earlier {
            built.leave_shared(theme.edition(), earlier);
        }
        if self.options.purpose != Purpose::Preview {
            built.complete(cache, problems);
        }
        Some(built)
    }

    /// Keeps the cache for the next run of playdoc.
    pub fn save(&self) {
        self.caches.values().for_each(PageCache::save);
    }

    /// If the site's own templates are broken, the default ones let its pages still be checked.
    fn theme(
        &self,
        files: &Files,
        config: &Config,
        demos: &Demos,
        problems: &mut Problems,
    ) -> Option<Theme> {
        let kinds = || demos.with_stages().map(|demo| &demo.kind);
        let players = Players {
            has_demos: self.layout.root.join(demo::FOLDER).exists(),
            has_frames: kinds().any(|kind| matches!(kind, DemoKind::Frame(_))),
            has_shaders: kinds().any(|kind| matches!(kind, DemoKind::Shader(_))),
            has_edits: !demos.edited.is_empty(),
        };
        Theme::load(files, config, players, problems).or_else(|| {
            let no_files = Files::new(&self.layout.work_folder().join("empty"), &[]);
            let plain = Config {
                base_url: config.base_url.clone(),
                languages: config.languages.clone(),
                ..Config::default()
            };
            Theme::load(&no_files, &plain, players, problems)
        })
    }
}

/// Opens the page cache of the edition in `folder`.
fn open_cache(layout: &SiteLayout, purpose: Purpose, folder: &str) -> Result<PageCache, Problem> {
    // A preview holds its cache for hours, so it has one of its own.
    let kind = match purpose {
        Purpose::Preview => "preview",
        Purpose::Publish | Purpose::Check => "build",
    };
    let name = format!("pages/{kind}-{folder}");
    PageCache::open(&layout.work_folder().join(name.trim_end_matches('-')))
        .map_err(|error| cannot_store(&error))
}

fn cannot_store(error: &io::Error) -> Problem {
    Problem::error(format!("cannot write working files to .playdoc/: {error}"))
        .hint("free some space and build again")
}
