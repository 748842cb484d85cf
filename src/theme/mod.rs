//! The default theme and whatever the site lays over it: templates, assets and strings.

mod assets;
mod edition;
mod extras;
mod fuel;
mod functions;
mod locale;
mod strings;
mod templates;

use std::sync::Arc;

use minijinja::{Value, context};

use crate::config::Config;
use crate::diagnostic::{Problem, Problems};
use crate::output::OutputFile;
use crate::source::{Files, digest};
use assets::{Assets, Folder};
use functions::Links;
use strings::Strings;
use templates::Templates;

pub use assets::{FOLDER, Players};
pub use edition::{Edition, EditionContents, EditionPage, SITEMAP};
pub use extras::extra_name;
pub use locale::{direction, language_name};
pub use strings::fill;

const SEARCH_ASSETS: &[&str] = &["search.js", "search.css"];
const EDITION_ASSETS: &[&str] = &["editions/editions.css", "arena/engine/words.js"];
const PRINT_ASSETS: &[&str] = &["print/whole.js", "print/whole.css"];
const PROGRESS_ASSETS: &[&str] = &[
    "progress/goals.js",
    "progress/progress.js",
    "progress/progress.css",
    "progress/summary.js",
    "progress/summary.css",
];

/// Templates, assets and strings, ready to render any number of pages on any thread.
pub struct Theme {
    templates: Templates,
    strings: Arc<Strings>,
    assets: Arc<Assets>,
    /// The output paths of the site's added styles, and of its added scripts.
    extras: [Vec<String>; 2],
    links: Arc<Links>,
    fingerprint: u64,
}

impl Theme {
    /// Gives the theme, unless an error leaves it unusable.
    pub fn load(
        files: &Files,
        config: &Config,
        players: Players,
        problems: &mut Problems,
    ) -> Option<Self> {
        let mut found = Problems::default();
        // A book may well lie beside a `templates/` that was never meant for playdoc.
        let has_templates = config.book.is_none() || config.source.is_some();
        let folder = Folder::open(files, has_templates, &mut found);
        let strings = Arc::new(Strings::load(&folder, config, &mut found));
        let templates = Templates::load(&folder, &mut found);
        let unless = |is_wanted, names| if is_wanted { &[][..] } else { names };
        let unwanted = [
            unless(config.search, SEARCH_ASSETS),
            unless(config.print, PRINT_ASSETS),
            unless(config.progress, PROGRESS_ASSETS),
            unless(!config.languages.is_empty(), EDITION_ASSETS),
        ];
        let mut assets = Assets::of_theme(&folder, &unwanted.concat(), players, &mut found);
        let extras = extras::publish(&folder, config, &mut assets, &mut found);
        let is_usable = !found.has_errors();
        problems.extend(found.into_iter().chain(assets.take_flaws()));

        let links = Links {
            base_path: config.base_path().to_owned(),
            edition: Edition {
                base_url: config.base_url.clone(),
                ..Edition::default()
            },
        };
        let theme = Self {
            templates,
            strings,
            assets: Arc::new(assets),
            extras,
            links: Arc::new(links),
            fingerprint: 0,
        };
        is_usable.then(|| theme.bind(config))
    }

    /// The same theme for one of a site's editions, whose settings are `own`. No asset is made again.
    pub fn for_edition(
        &self,
        files: &Files,
        site: &Config,
        own: &Config,
        edition: Edition,
        problems: &mut Problems,
    ) -> Self {
        let folder = Folder::open(files, true, problems);
        let name = edition.root().trim_end_matches('/');
        let strings = self.strings.for_edition(&folder, site, name, problems);
        self.moved(Arc::new(strings), edition).bind(own)
    }

    /// The same theme for a bundle, whose files lie together whatever the edition.
    pub fn for_bundle(self: &Arc<Self>, config: &Config) -> Arc<Self> {
        if self.edition().is_original() {
            return Arc::clone(self);
        }
        let theme = self.moved(Arc::clone(&self.strings), Edition::default());
        Arc::new(theme.bind(config))
    }

    /// A copy with other strings and links, which has yet to be bound.
    fn moved(&self, strings: Arc<Strings>, edition: Edition) -> Self {
        let base_path = self.links.base_path.clone();
        Self {
            templates: self.templates.fork(),
            strings,
            assets: Arc::clone(&self.assets),
            extras: self.extras.clone(),
            links: Arc::new(Links { base_path, edition }),
            fingerprint: 0,
        }
    }

    /// Gives the templates their variable and functions, and takes the fingerprint.
    fn bind(mut self, config: &Config) -> Self {
        let site = site_variable(config, self.extras.clone());
        let paths = Vec::from_iter(self.assets.of_templates());
        let parts = (&self.templates, &self.strings, &self.links, paths);
        self.fingerprint = digest((parts, site.to_string()));
        let environment = &mut self.templates.environment;
        environment.add_global("site", site);
        functions::add(environment, &self.strings, &self.assets, &self.links);
        self
    }

    /// Renders a template for the file at `output_path`, from which `url()` and `asset()` link.
    pub fn render(&self, name: &str, output_path: &str, context: Value) -> Result<String, Problem> {
        self.templates.render(name, output_path, context)
    }

    /// The URL by which the file at output path `from` links to output path `to`.
    pub fn link(&self, from: &str, to: &str) -> String {
        self.links.within(from, to)
    }

    /// The same for a path that starts from the root of the whole site, whatever the edition.
    pub fn link_across(&self, from: &str, to: &str) -> String {
        self.links.across(from, to)
    }

    /// The edition that this theme renders.
    pub fn edition(&self) -> &Edition {
        &self.links.edition
    }

    /// Every script, style and image to publish.
    pub fn assets(&self) -> &[OutputFile] {
        self.assets.files()
    }

    /// The output path of an asset, by its name within `templates/`. Empty if there is none.
    pub fn asset(&self, name: &str) -> &str {
        let path = self.assets.path(&format!("{FOLDER}{name}"));
        path.unwrap_or_default()
    }

    /// The name of each asset within `templates/`.
    pub fn asset_names(&self) -> impl Iterator<Item = &str> {
        self.assets.of_templates().map(|(name, _)| name)
    }

    /// An asset, by its path from the site's folder, followed by the images and fonts it names.
    pub fn asset_with_needs(&self, name: &str) -> Vec<&OutputFile> {
        self.assets.with_needs(name).collect()
    }

    /// An interface string in the site's language, or else the key itself.
    pub fn string<'a>(&'a self, key: &'a str) -> &'a str {
        self.strings.get(key).unwrap_or(key)
    }

    /// The name of a month, where January is 1, if the strings name all twelve.
    pub fn month(&self, number: usize) -> Option<&str> {
        self.strings.month(number)
    }

    /// The strings of one table, such as `frame`, by their keys within it.
    pub fn strings_in<'a>(&'a self, table: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.strings.keys().filter_map(move |key| {
            let name = key.strip_prefix(table)?.strip_prefix('.')?;
            Some((name, self.string(key)))
        })
    }

    /// Changes whenever the same page might be rendered differently.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}

/// What templates know as `site`. The two lists hold the output paths of added styles and scripts.
fn site_variable(config: &Config, [styles, scripts]: [Vec<String>; 2]) -> Value {
    context! {
        title => config.title.as_str(),
        description => config.description.clone(),
        author => config.author.clone(),
        base_url => config.base_url.clone(),
        language => config.language.as_str(),
        direction => direction(&config.language),
        has_editions => !config.languages.is_empty(),
        search => config.search,
        print => config.print_path(),
        is_book => config.book.is_some(),
        styles,
        scripts,
    }
}
