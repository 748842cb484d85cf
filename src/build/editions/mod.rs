//! Prepares each edition of a site to be built as a site of its own. `theme/edition.rs` says how
//! their paths fit together.

mod split;
mod words;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::SiteLayout;
use super::outline::Outline;
use crate::config::Config;
use crate::demo::Demos;
use crate::diagnostic::{Problem, Problems, Severity};
use crate::source::Files;
use crate::theme::{Edition, EditionContents, EditionPage, SITEMAP, Theme, language_name};

/// All that one edition is built from.
pub struct EditionSources {
    /// The name of its folder. The original's is empty.
    pub folder: String,
    pub config: Config,
    pub outline: Outline,
    pub demos: Arc<Demos>,
    pub theme: Arc<Theme>,
}

/// Takes each edition's pages and files out of the outline, which is left with the original's.
pub fn split(
    layout: &SiteLayout,
    config: &Config,
    outline: &mut Outline,
    problems: &mut Problems,
) -> Vec<(String, Outline)> {
    let mut editions = Vec::new();
    for folder in config.languages.keys() {
        let own = split::take(outline, &format!("{folder}/"));
        if own.pages.is_empty() && own.drafts.is_empty() && own.unreadable.is_empty() {
            let name = layout.name(folder);
            let problem =
                Problem::warning(format!("the edition `{folder}` has no translated page"))
                    .hint(format!("translate `index.md` as `{name}/index.md`"));
            problems.push(config.locate(problem, &["languages", folder]));
        }
        editions.push((folder.clone(), own));
    }
    editions
}

/// The original, and then each translation. `untitled` are the site's settings before it has taken
/// a title from its home page.
pub fn prepare(
    original: EditionSources,
    translations: Vec<(String, Outline)>,
    untitled: &Config,
    files: &Files,
    problems: &mut Problems,
) -> Vec<EditionSources> {
    if translations.is_empty() {
        return vec![original];
    }
    let (mut editions, mut borrowed) = (Vec::new(), vec![BTreeSet::new()]);
    for (folder, mut outline) in translations {
        let file = outline.copied.iter().position(|it| it.path == words::FILE);
        let demos = match file.map(|index| outline.copied.remove(index).file) {
            Some(file) => Arc::new(words::translate(&original.demos, &file, files, problems)),
            None => Arc::clone(&original.demos),
        };
        borrowed.push(split::fall_back(&mut outline, &original.outline));
        let mut config = untitled.for_edition(&folder);
        outline.name_site(&mut config);
        editions.push(EditionSources {
            folder,
            config,
            outline,
            demos,
            theme: Arc::clone(&original.theme),
        });
    }
    let theme = Arc::clone(&original.theme);
    editions.insert(0, original);

    let all = editions.iter().zip(&borrowed);
    let all: Arc<[_]> = all.map(|(own, borrowed)| own.contents(borrowed)).collect();
    for (index, (own, mut shared)) in editions.iter_mut().zip(borrowed).enumerate() {
        for page in &own.outline.pages {
            shared.remove(&page.output);
        }
        shared.extend(theme.assets().iter().map(|file| file.path.clone()));
        shared.insert(SITEMAP.to_owned());
        let edition = Edition {
            all: Arc::clone(&all),
            index,
            shared,
            base_url: untitled.base_url.clone(),
        };
        own.theme = Arc::new(theme.for_edition(files, untitled, &own.config, edition, problems));
    }
    editions
}

impl EditionSources {
    /// `borrowed` has the output paths of the pages and files that are the original's.
    fn contents(&self, borrowed: &BTreeSet<String>) -> EditionContents {
        let Self { folder, config, .. } = self;
        let stages = self.demos.with_stages();
        let stages = stages.map(|demo| (demo.page_path(), EditionPage::default()));
        let mut pages = BTreeMap::from_iter(stages);
        for entry in self.outline.navigation(&self.demos, &self.theme).entries() {
            let page = EditionPage {
                is_fallback: borrowed.contains(&entry.path),
                is_listed: !entry.draft,
                date: entry.date,
            };
            pages.insert(entry.path.clone(), page);
        }
        let copied = self.outline.copied.iter().map(|entry| &entry.path);
        let name = config.language_name.clone();
        EditionContents {
            language: config.language.clone(),
            name: name.unwrap_or_else(|| language_name(&config.language)),
            root: match folder.as_str() {
                "" => String::new(),
                folder => format!("{folder}/"),
            },
            pages,
            copied: copied
                .filter(|it| !borrowed.contains(*it))
                .cloned()
                .collect(),
        }
    }

    /// Adds the problems that building this translation has found, but for those that are known.
    /// A fault outside its own folder is one that only this edition has, such as a link to a heading
    /// that it has renamed. A translation that lags must not hold the original back, so that is a warning.
    pub fn report(&self, layout: &SiteLayout, found: Problems, problems: &mut Problems) {
        let own_folder = format!("{}/", layout.name(&self.folder));
        let spot = |problem: &Problem| match &problem.place {
            Some(place) => (
                Some(place.source.name.clone()),
                Some(place.range.start),
                None,
            ),
            None => (problem.file.clone(), None, Some(problem.message.clone())),
        };
        // A message may name a demo by its translated title, so the place alone tells a repeat.
        let known: HashSet<_> = problems.iter().map(spot).collect();
        for mut problem in found {
            let spot = spot(&problem);
            let is_own = (spot.0.as_ref()).is_some_and(|file| file.starts_with(&own_folder));
            if !is_own {
                if known.contains(&spot) {
                    continue;
                }
                problem.message = format!("in the edition `{}`: {}", self.folder, problem.message);
                if problem.breakable {
                    problem.severity = Severity::Warning;
                }
                if problem.message.contains(" has no `#") {
                    problem = problem.hint(
                        "give the translated heading its original's id, as in `## Titel {#title}`",
                    );
                }
            }
            problems.push(problem);
        }
    }
}
