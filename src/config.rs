//! The optional `playdoc.toml`.

mod languages;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Problem, Problems};
use crate::source::{Files, misnamed};
use crate::text::{Place, Source};
use crate::url;
use languages::EditionSettings;

pub const FILE: &str = "playdoc.toml";

const KEYS: [&str; 21] = [
    "title",
    "description",
    "author",
    "base_url",
    "language",
    "search",
    "progress",
    "course",
    "smart_punctuation",
    "extra_css",
    "extra_js",
    "allow",
    "exclude",
    "source_pages",
    "edit_url",
    "repository",
    "footer",
    "print",
    "math",
    "languages",
    "strings",
];

/// A site's settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Config {
    /// If the file gives none, the build fills in the home page's title.
    pub title: String,
    pub description: Option<String>,
    /// The author whom the feed names.
    pub author: Option<String>,
    /// The published site's address. It always ends with `/`.
    pub base_url: Option<String>,
    /// The site's language, as a BCP 47 tag.
    pub language: String,
    /// What the switcher calls that language, if its table in `[languages]` says.
    #[serde(skip_deserializing)]
    pub language_name: Option<String>,
    pub search: bool,
    /// Whether the reader's browser remembers which lessons are done and which goals are met.
    pub progress: bool,
    /// Whether the pages are a course: its lessons are numbered, and its home page has a Start
    /// button and a syllabus.
    pub course: bool,
    pub smart_punctuation: bool,
    /// Stylesheets for every page, as paths from the site's folder.
    pub extra_css: Vec<String>,
    /// Scripts for every page, as paths from the site's folder.
    pub extra_js: Vec<String>,
    /// Folders outside the site that includes and symbolic links may reach.
    pub allow: Vec<PathBuf>,
    /// What is not published, as patterns of `.gitignore` that start from the site's folder.
    pub exclude: Vec<String>,
    /// The files and folders, as paths from the site's folder, whose quoted files are published whole.
    pub source_pages: Vec<String>,
    /// Where a page can be edited. `{path}` stands for its file's path from the site's folder.
    pub edit_url: Option<String>,
    /// The address of the site's source.
    pub repository: Option<String>,
    /// The Markdown at the foot of every page.
    pub footer: Option<String>,
    /// Whether the whole site is also published on one page.
    pub print: bool,
    pub math: MathSettings,
    /// The other editions, by the name of their folder, which is their language's tag.
    pub languages: BTreeMap<String, EditionSettings>,
    /// Replacements for the theme's interface strings.
    pub strings: BTreeMap<String, String>,
    /// The file itself, for pointing at a setting.
    #[serde(skip)]
    pub source: Option<Arc<Source>>,
    /// The settings of an mdBook book. Any other site has none.
    #[serde(skip_deserializing)]
    pub book: Option<Book>,
}

/// The table `[math]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MathSettings {
    /// What each macro stands for, by its name as the author wrote it.
    pub macros: BTreeMap<String, String>,
}

/// The settings of an mdBook book that no site has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Book {
    /// Additional stylesheets and scripts, as paths from the book's folder.
    pub styles: Vec<String>,
    pub scripts: Vec<String>,
    /// Where the book lies on its host. It starts and ends with `/`.
    pub base_path: Option<String>,
    /// What starts a hidden line, by language.
    pub hidden_prefixes: BTreeMap<String, String>,
    /// Whether the book asks for `mathjax-support`.
    pub mathjax: bool,
    /// The names of those that are not run.
    pub preprocessors: Vec<String>,
    /// The URL that a section has moved to, by its page's output path and its fragment.
    pub moved: BTreeMap<String, BTreeMap<String, String>>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            title: String::new(),
            description: None,
            author: None,
            base_url: None,
            language: "en".to_owned(),
            language_name: None,
            search: true,
            progress: false,
            course: false,
            smart_punctuation: false,
            extra_css: Vec::new(),
            extra_js: Vec::new(),
            allow: Vec::new(),
            exclude: Vec::new(),
            source_pages: Vec::new(),
            edit_url: None,
            repository: None,
            footer: None,
            print: false,
            math: MathSettings::default(),
            languages: BTreeMap::new(),
            strings: BTreeMap::new(),
            source: None,
            book: None,
        }
    }
}

impl Config {
    /// Reads the site's settings. What cannot be read keeps its default, so that the run can go on
    /// to find the site's other problems.
    /// `allowed` are the outside folders that may be read whatever the settings say.
    pub fn load(site: &Path, allowed: &[PathBuf], problems: &mut Problems) -> Self {
        let path = site.join(FILE);
        let mut found = Problems::from_iter(misnamed(site, site, FILE));
        let source = path
            .symlink_metadata()
            .ok()
            .and_then(|_| found.take(Source::read(FILE, &path)));
        let mut config =
            source.map_or_else(Self::default, |source| Self::parse(&source, &mut found));
        config.allow.extend_from_slice(allowed);
        // It is like any other file in this, so a link out of the site must allow its own folder.
        if path.exists() && !Files::new(site, &config.allow).reaches(&path) {
            found = Files::outside(FILE).in_file(FILE).into();
            config = Self {
                allow: allowed.to_vec(),
                ..Self::default()
            };
        }
        problems.extend(found);
        config
    }

    /// Warns of each pattern of `exclude` that is surely a slip. One that merely matches nothing may
    /// be for files that only some checkouts have.
    pub fn check_exclude(&self, files: &Files, content: &str) -> impl Iterator<Item = Problem> {
        self.exclude.iter().filter_map(move |pattern| {
            let hint = exclude_slip(pattern.trim_start_matches('!'), files, content)?;
            let problem = Problem::warning(format!("`{pattern}` matches nothing")).hint(hint);
            Some(self.locate(problem, &["exclude"]))
        })
    }

    fn parse(source: &Arc<Source>, problems: &mut Problems) -> Self {
        let invalid = |error: toml::de::Error| {
            let hint = "settings look like `title = \"My site\"`, `search = false` and `extra_css = [\"site.css\"]`";
            unreadable(source, &error, hint)
        };
        let Some(mut table) = problems.take(DeTable::parse(&source.text).map_err(invalid)) else {
            return Self::default();
        };
        // Each setting is tried alone, so that one bad value hides neither other faults nor good values.
        let span = table.span();
        let read = |table| {
            Self::deserialize(toml::de::Deserializer::from(toml::Spanned::new(
                span.clone(),
                table,
            )))
        };
        let mut good = DeTable::new();
        for (key, value) in std::mem::take(table.get_mut()) {
            let name: &str = key.get_ref();
            if !KEYS.contains(&name) {
                problems.push(
                    Problem::warning(format!("unknown setting `{name}` has no effect"))
                        .at(Place::new(source, key.span()))
                        .hint(format!("the settings are {}", KEYS.join(", ")))
                        .suggest(name, KEYS),
                );
            } else if let Err(error) = read(DeTable::from_iter([(key.clone(), value.clone())])) {
                problems.push(match name {
                    "strings" => unreadable(source, &error, "all that follows `[strings]` is in that table: put other settings above it"),
                    "math" => unreadable(source, &error, "under `[math.macros]`, each line is like `R = '\\mathbb{R}'`: put other settings above it"),
                    "languages" => unreadable(source, &error, "an edition is a table such as `[languages.de]`, with lines like `title = \"Mein Kurs\"`: put the site's own settings above it"),
                    "allow" | "exclude" | "extra_css" | "extra_js" | "source_pages" => unreadable(source, &error, &format!("give a list: `{name} = [\"a\", \"b\"]`")),
                    _ => invalid(error),
                });
            } else {
                good.insert(key, value);
            }
        }
        let mut config = read(good).unwrap_or_default();
        config.source = Some(Arc::clone(source));
        config.validate(problems);
        config
    }

    fn validate(&mut self, problems: &mut Problems) {
        match self.base_url.take().as_deref().map(base_url) {
            Some(Ok(url)) => self.base_url = Some(url),
            Some(Err(hint)) => problems.push(self.locate(
                Problem::error("`base_url` is not a web address").hint(hint),
                &["base_url"],
            )),
            None => {}
        }
        for (key, address) in [
            ("edit_url", &self.edit_url),
            ("repository", &self.repository),
        ] {
            if address.as_deref().is_some_and(|text| !is_web_address(text)) {
                let problem = Problem::error(format!("`{key}` is not a web address"))
                    .hint("give the whole address, starting with `https://`");
                problems.push(self.locate(problem, &[key]));
            }
        }
        if (self.edit_url.as_ref()).is_some_and(|url| !url.contains("{path}")) {
            let problem =
                Problem::warning("`edit_url` has no `{path}`, so it is the same for every page")
                    .hint("write it like `https://example.org/course/edit/main/{path}`");
            problems.push(self.locate(problem, &["edit_url"]));
        }
        for pattern in &mut self.exclude {
            // As in every other path of a site, `\` separates folders and `./` is the site's own.
            let text = url::compose(pattern.trim()).replace('\\', "/");
            let (mark, path) = text.split_at(usize::from(text.starts_with('!')));
            *pattern = format!(
                "{mark}{}",
                path.strip_prefix('.')
                    .filter(|rest| rest.starts_with('/'))
                    .unwrap_or(path)
            );
        }
        match language(&self.language) {
            Ok(tag) => self.language = tag,
            Err(problem) => problems.push(self.locate(problem, &["language"])),
        }
        self.validate_languages(problems);
    }

    /// Whether the file gives this setting.
    pub fn sets(&self, key: &str) -> bool {
        self.source.as_ref().is_some_and(|source| {
            DeTable::parse(&source.text).is_ok_and(|table| table.get_ref().contains_key(key))
        })
    }

    /// Points a problem at a setting, such as `["extra_css"]` or `["strings", "next"]`.
    pub fn locate(&self, problem: Problem, keys: &[&str]) -> Problem {
        let place = self.source.as_ref().and_then(|source| {
            let root = DeValue::Table(DeTable::parse(&source.text).ok()?.into_inner());
            let (mut value, mut span) = (&root, 0..0);
            for name in keys {
                let (key, inner) = value.as_table()?.get_key_value(*name)?;
                (value, span) = (inner.get_ref(), key.span());
            }
            Some(Place::new(source, span))
        });
        match place {
            Some(place) => problem.at(place),
            None => problem.in_file(FILE),
        }
    }

    /// The output path of the page that holds the whole site, if that is asked for.
    pub fn print_path(&self) -> Option<&'static str> {
        self.print.then_some(match self.book {
            Some(_) => "print.html",
            None => "print/index.html",
        })
    }

    /// The path of `base_url`, or `/`. It starts and ends with `/`.
    pub fn base_path(&self) -> &str {
        let after_scheme = self
            .base_url
            .as_deref()
            .and_then(|url| url.split_once("://"));
        after_scheme
            .and_then(|(_, rest)| rest.find('/').map(|at| &rest[at..]))
            .or_else(|| self.book.as_ref()?.base_path.as_deref())
            .unwrap_or("/")
    }
}

/// The hint for a pattern that has braces, starts from the folder of pages, or misspells a name.
fn exclude_slip(pattern: &str, files: &Files, content: &str) -> Option<String> {
    if pattern.contains('{') && pattern.contains(',') {
        return Some("patterns have no `{a,b}`: write one for each".to_owned());
    }
    let path = pattern.trim_matches('/');
    let mut folder = files.root().to_owned();
    let is_anchored = pattern.trim_end_matches('/').contains('/');
    for name in path
        .split('/')
        .take_while(|name| is_anchored && !name.contains(['*', '?', '[']))
    {
        let names = files.names_in(&folder);
        match names.nearest(name) {
            Some(found) if found.eq_ignore_ascii_case(name) => folder.push(found),
            _ if folder.join(name).exists() => folder.push(name),
            _ if folder == files.root() && folder.join(content).join(name).exists() => {
                return Some(format!(
                    "a pattern starts from the site's folder: write `{content}/{path}`"
                ));
            }
            near => return near.map(|near| format!("did you mean `{near}` for `{name}`?")),
        }
    }
    None
}

/// The problem for a fault in a file of settings. `usual` is the hint, unless the cause is a
/// character that came with pasted text and is hard to see.
pub fn unreadable(source: &Arc<Source>, error: &toml::de::Error, usual: &str) -> Problem {
    let place = Place::new(source, error.span().unwrap_or_default());
    let line = &source.text[Place::line(source, place.line_column().0).range];
    let unquoted = line.split(['"', '\'', '#']).next().unwrap_or_default();
    let hint = if unquoted.contains('\u{A0}') {
        "this line has a no-break space: type an ordinary one"
    } else if unquoted.contains(['“', '”', '„', '‘', '’']) {
        "this line has curly quotes: type straight quotes"
    } else if unquoted.starts_with("```") {
        "remove the Markdown fence around the settings"
    } else {
        usual
    };
    Problem::error(format!("cannot read this setting: {}", error.message()))
        .at(place)
        .hint(hint)
}

/// Checks a BCP 47 tag, and takes `pt_BR` for `pt-BR`.
pub fn language(text: &str) -> Result<String, Problem> {
    let tag = text.trim().replace('_', "-");
    let primary = tag.split('-').next().unwrap_or_default();
    let is_subtag = |part: &str| {
        (1..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric())
    };
    if (2..=3).contains(&primary.len()) && tag.split('-').all(is_subtag) {
        Ok(tag)
    } else {
        Err(Problem::error(format!("`{tag}` is not a language tag"))
            .hint("use a tag such as `en`, `pt-BR` or `ar`"))
    }
}

/// Checks a site's address and ends it with `/`. The error says what is expected.
pub fn base_url(text: &str) -> Result<String, String> {
    let text = text.trim();
    if is_web_address(text) && !text.contains(['?', '#']) {
        Ok(format!("{}/", text.trim_end_matches('/')))
    } else {
        Err("give the whole address, with no query or spaces, such as `https://example.org/course/`".to_owned())
    }
}

/// Whether this is a whole `http` or `https` address.
pub fn is_web_address(text: &str) -> bool {
    text.split_once("://").is_some_and(|(scheme, rest)| {
        ["http", "https"].contains(&scheme.to_ascii_lowercase().as_str())
            && !rest.is_empty()
            && !rest.starts_with('/')
            && !rest.contains(|c: char| c.is_whitespace() || "<>\"\\".contains(c))
    })
}
