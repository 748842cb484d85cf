//! Reads `book.toml`. mdBook's settings are many and have changed over the years, so any that
//! playdoc does not act on is a warning and never an error.

use std::path::Path;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::{FILE, Preprocessor, ProcessedBook};
use crate::config::{self, Config};
use crate::diagnostic::{Problem, Problems, Severity};
use crate::source::misnamed;
use crate::text::{Place, Source};
use crate::url;

/// Tables whose keys are taken one by one. Any other is named once, as a whole.
const TABLES: [&str; 12] = [
    "book",
    "build",
    "rust",
    "preprocessor",
    "output",
    "output.html",
    "output.html.code",
    "output.html.code.hidelines",
    "output.html.playground",
    "output.html.print",
    "output.html.redirect",
    "output.html.search",
];

/// Switches, each in the position that asks for what playdoc does anyway.
const AGREED: [(&str, bool); 11] = [
    ("book.multilingual", false),
    ("build.use-default-preprocessors", true),
    ("output.html.admonitions", true),
    ("output.html.copy-fonts", false),
    ("output.html.definition-lists", true),
    ("output.html.hash-files", true),
    ("output.html.playground.copyable", true),
    ("output.html.playground.editable", false),
    ("output.html.playground.line-numbers", false),
    ("output.html.playground.runnable", false),
    ("output.html.print.page-break", true),
];

/// mdBook 0.5 refuses these, so a book that has one was last built by an earlier mdBook.
const OUTDATED: [&str; 5] = [
    "book.author",
    "book.multilingual",
    "output.html.copy-fonts",
    "output.html.curly-quotes",
    "output.html.google-analytics",
];

/// Settings that have an effect, for hints at a misspelt one.
const HONOURED: [&str; 14] = [
    "book.authors",
    "book.description",
    "book.language",
    "book.src",
    "book.title",
    "output.html.additional-css",
    "output.html.additional-js",
    "output.html.edit-url-template",
    "output.html.git-repository-url",
    "output.html.mathjax-support",
    "output.html.no-section-label",
    "output.html.redirect",
    "output.html.site-url",
    "output.html.smart-punctuation",
];

/// An entry of `[output.html.redirect]`.
#[derive(Clone, Debug)]
pub struct BookRedirect {
    pub from: String,
    /// The target, as seen from the file that is published for `from`.
    pub to: String,
    pub place: Place,
}

impl BookRedirect {
    /// An address such as `/old` is published as `old/index.html`, which every host serves as a
    /// page. That is one folder deeper than mdBook's file, so a relative target climbs out of it.
    fn new(from: &str, to: String, place: Place) -> Self {
        let name = url::split(from).0.rsplit('/').next().unwrap_or_default();
        let is_page = name.ends_with(".html") || name.ends_with(".htm");
        let is_deeper = !(name.is_empty() || is_page || url::page_stem(name).is_some());
        let path = url::split(&to).0;
        let is_relative = !(path.is_empty() || path.starts_with('/') || url::is_external(path));
        Self {
            from: from.to_owned(),
            to: if is_deeper && is_relative {
                format!("../{to}")
            } else {
                to
            },
            place,
        }
    }
}

/// What `book.toml` says.
#[derive(Clone, Debug)]
pub struct BookSettings {
    /// The folder of chapters, from the book's own.
    pub src: String,
    /// Where mdBook writes its output.
    pub build_dir: String,
    /// Whether mdBook would make the file of a chapter that has none.
    pub create_missing: bool,
    /// Whether the menu shows chapters' numbers.
    pub numbered: bool,
    pub redirects: Vec<BookRedirect>,
    /// The book's own domain on GitHub Pages.
    pub cname: Option<String>,
    pub preprocessors: Vec<Preprocessor>,
    /// What they have made of the book in this build, if any has run.
    pub processed: Option<Arc<ProcessedBook>>,
    pub problems: Problems,
    source: Option<Arc<Source>>,
    site: Config,
    pub book: config::Book,
    smart_punctuation: Option<bool>,
    /// Whether it has a setting that mdBook 0.5 refuses.
    pub is_outdated: bool,
}

/// A key of the file and its value.
struct Setting<'a> {
    /// The dotted name of the table that holds it.
    table: &'a str,
    key: &'a str,
    /// The table and the key together, such as `book.title`.
    name: &'a str,
    value: &'a DeValue<'a>,
    place: Place,
}

impl BookSettings {
    /// What cannot be read keeps its default. mdBook needs no such file, so neither does this.
    pub fn load(root: &Path) -> Self {
        let mut settings = Self {
            src: "src".to_owned(),
            build_dir: "book".to_owned(),
            create_missing: true,
            numbered: true,
            redirects: Vec::new(),
            cname: None,
            preprocessors: Vec::new(),
            processed: None,
            problems: Problems::default(),
            source: None,
            site: Config {
                print: true,
                ..Config::default()
            },
            book: config::Book::default(),
            smart_punctuation: None,
            is_outdated: false,
        };
        let path = root.join(FILE);
        if path.symlink_metadata().is_err() {
            settings.problems.extend(misnamed(root, root, FILE));
        } else if let Err(problem) = Source::read(FILE, &path).and_then(|s| settings.parse(&s)) {
            settings.problems.push(problem);
        }
        settings.problems.extend(unused_files(root, &settings.src));
        settings
    }

    /// Fills in whatever the book's `playdoc.toml`, if it has one, does not set.
    pub fn apply(&self, config: &mut Config) {
        let site = self.site.clone();
        if config.title.is_empty() {
            config.title = site.title;
        }
        config.description = config.description.take().or(site.description);
        config.author = config.author.take().or(site.author);
        config.base_url = config.base_url.take().or(site.base_url);
        config.edit_url = config.edit_url.take().or(site.edit_url);
        config.repository = config.repository.take().or(site.repository);
        if !config.sets("print") {
            config.print = site.print;
        }
        if !config.sets("language") {
            config.language = site.language;
        }
        if !config.sets("search") {
            config.search = site.search;
        }
        if !config.sets("smart_punctuation") {
            // The default changed in mdBook 0.5, and a dash in a heading changes its id.
            config.smart_punctuation = self.smart_punctuation.unwrap_or(!self.is_outdated);
        }
        config.book = Some(self.book.clone());
    }

    /// The path of the book on its host, as `site-url` gives it, with a `/` at each end.
    pub fn base_path(&self) -> &str {
        let path = self.book.base_path.as_deref();
        path.unwrap_or_else(|| self.site.base_path())
    }

    /// What preprocessors have made of the chapter at a path from the source folder, if they have
    /// changed it.
    pub fn processed_text(&self, path: &str) -> Option<&str> {
        Some(self.processed.as_ref()?.texts.get(path)?)
    }

    /// The whole file, for a preprocessor to read its own settings from.
    pub fn as_json(&self) -> serde_json::Map<String, serde_json::Value> {
        let text = self.source.as_ref().map_or("", |source| &source.text);
        toml::from_str(text).unwrap_or_default()
    }

    fn parse(&mut self, source: &Arc<Source>) -> Result<(), Problem> {
        let table = DeTable::parse(&source.text).map_err(|error| {
            let hint = "settings look like `title = \"My book\"`, under a line such as `[book]`";
            config::unreadable(source, &error, hint)
        })?;
        self.read_table(source, "", table.get_ref());
        self.source = Some(Arc::clone(source));
        Ok(())
    }

    fn read_table(&mut self, source: &Arc<Source>, table: &str, entries: &DeTable) {
        for (key, value) in entries {
            let name = match table {
                "" => key.get_ref().to_string(),
                _ => format!("{table}.{}", key.get_ref()),
            };
            let setting = Setting {
                table,
                key: key.get_ref(),
                name: &name,
                value: value.get_ref(),
                place: Place::new(source, key.span()),
            };
            match setting.value.as_table() {
                Some(inner) if TABLES.contains(&setting.name) => {
                    self.read_table(source, &name, inner);
                }
                _ => {
                    let problem = self.read(&setting).err();
                    self.problems
                        .extend(problem.map(|problem| problem.at(setting.place)));
                }
            }
        }
    }

    fn read(&mut self, setting: &Setting) -> Result<(), Problem> {
        self.is_outdated |= OUTDATED.contains(&setting.name);
        let filled = |text: String| Some(text).filter(|text| !text.is_empty());
        match (setting.table, setting.key) {
            ("book", "title") => self.site.title = setting.text()?,
            ("book", "description") => self.site.description = filled(setting.text()?),
            ("book", "authors" | "author") => {
                self.site.author = filled(setting.texts()?.join(", "));
            }
            ("book", "language") => {
                self.site.language =
                    config::language(&setting.text()?).map_err(|mut problem| {
                        problem.severity = Severity::Warning;
                        problem
                    })?;
            }
            ("book", "src") => self.src = setting.text()?.replace('\\', "/"),
            ("build", "create-missing") => self.create_missing = setting.switch()?,
            ("build", "build-dir") => {
                self.build_dir = setting.text()?.replace('\\', "/");
                return Err(setting
                    .no_effect()
                    .hint("playdoc publishes to `public`, or to the folder given with `--out`"));
            }
            ("output.html", "additional-css") => self.book.styles = setting.texts()?,
            ("output.html", "additional-js") => self.book.scripts = setting.texts()?,
            ("output.html", "cname") => self.cname = filled(setting.text()?),
            ("output.html", "edit-url-template") => self.site.edit_url = setting.address()?,
            ("output.html", "git-repository-url") => self.site.repository = setting.address()?,
            ("output.html", "mathjax-support") => self.book.mathjax = setting.switch()?,
            ("output.html.print", "enable") => self.site.print = setting.switch()?,
            ("output.html", "no-section-label") => self.numbered = !setting.switch()?,
            ("output.html", "smart-punctuation" | "curly-quotes") => {
                self.smart_punctuation = Some(setting.switch()?);
            }
            ("output.html", "site-url") => {
                let address = setting.text()?;
                self.site.base_url = config::base_url(&address).ok();
                self.book.base_path = filled(address.trim_matches('/').to_owned())
                    .filter(|_| self.site.base_url.is_none())
                    .map(|path| format!("/{path}/"));
            }
            ("output.html.search", "enable") => self.site.search = setting.switch()?,
            ("output.html.code.hidelines", language) => {
                // Spaces count here: the prefix `# ` does not hide `#[derive(Copy)]`.
                let prefix = setting.exact_text()?.to_owned();
                self.book
                    .hidden_prefixes
                    .insert(language.to_owned(), prefix);
            }
            ("output.html.redirect", from) => {
                let redirect =
                    BookRedirect::new(from.trim(), setting.text()?, setting.place.clone());
                self.redirects.push(redirect);
            }
            ("preprocessor", _) => {
                let preprocessor = setting.preprocessor(&mut self.problems)?;
                if preprocessor.is_command() {
                    self.book.preprocessors.push(preprocessor.name.clone());
                }
                self.preprocessors.push(preprocessor);
            }
            _ => {
                let position = setting.value.as_bool();
                if !position.is_some_and(|on| AGREED.contains(&(setting.name, on))) {
                    return Err(setting.no_effect());
                }
            }
        }
        Ok(())
    }
}

impl Setting<'_> {
    fn text(&self) -> Result<String, Problem> {
        Ok(self.exact_text()?.trim().to_owned())
    }

    fn exact_text(&self) -> Result<&str, Problem> {
        let text = self.value.as_str();
        text.ok_or_else(|| self.must_be("text", "\"...\""))
    }

    /// One text is as good as a list of one.
    fn texts(&self) -> Result<Vec<String>, Problem> {
        let texts = match self.value.as_array() {
            Some(items) => items.iter().map(|item| item.get_ref().as_str()).collect(),
            None => self.value.as_str().map(|text| vec![text]),
        };
        let texts: Vec<&str> = texts.ok_or_else(|| self.must_be("a list of texts", "[\"...\"]"))?;
        Ok(texts.iter().map(|text| text.trim().to_owned()).collect())
    }

    fn address(&self) -> Result<Option<String>, Problem> {
        match self.value.as_str().map(str::trim) {
            Some("") => Ok(None),
            Some(text) if config::is_web_address(text) => Ok(Some(text.to_owned())),
            _ => Err(self
                .no_effect()
                .hint("give the whole address, starting with `https://`")),
        }
    }

    /// Reads a table such as `[preprocessor.toc]`. Its other keys are the preprocessor's own business.
    fn preprocessor(&self, problems: &mut Problems) -> Result<Preprocessor, Problem> {
        let mut it = Preprocessor::new(self.key, self.place.clone());
        for (key, value) in self.value.as_table().ok_or_else(|| self.no_effect())? {
            let inner = Setting {
                table: self.name,
                key: key.get_ref(),
                name: &format!("{}.{}", self.name, key.get_ref()),
                value: value.get_ref(),
                place: Place::new(&self.place.source, key.span()),
            };
            let read = match inner.key {
                "command" => inner.text().map(|text| it.command = text),
                "before" => inner.texts().map(|names| it.before = names),
                "after" => inner.texts().map(|names| it.after = names),
                "renderers" => inner.texts().map(|names| it.renderers = Some(names)),
                "optional" => inner.switch().map(|is_on| it.is_optional = is_on),
                _ => Ok(()),
            };
            // The first release built such a book.
            problems.extend(read.err().map(|mut problem| {
                problem.severity = Severity::Warning;
                problem.at(inner.place)
            }));
        }
        Ok(it)
    }

    fn switch(&self) -> Result<bool, Problem> {
        let position = self.value.as_bool();
        position.ok_or_else(|| self.must_be("`true` or `false`", "true"))
    }

    fn must_be(&self, wanted: &str, example: &str) -> Problem {
        Problem::error(format!("`{}` must be {wanted}", self.name))
            .hint(format!("for example: `{} = {example}`", self.key))
    }

    fn no_effect(&self) -> Problem {
        let problem = Problem::warning(format!("the setting `{}` has no effect", self.name));
        let written = self.name.to_lowercase();
        let meant = HONOURED.iter().chain(&TABLES).find(|known| {
            strsim::osa_distance(known, &written) <= 1 || **known == format!("book.{written}")
        });
        match meant.filter(|known| **known != self.name) {
            Some(known) => problem.hint(format!("did you mean `{known}`?")),
            None => problem,
        }
    }
}

/// Files that mdBook picks up by their names alone.
fn unused_files(root: &Path, src: &str) -> impl Iterator<Item = Problem> {
    let theme = [
        "index.hbs",
        "head.hbs",
        "header.hbs",
        "book.js",
        "highlight.js",
        "css",
        "favicon.svg",
        "favicon.png",
    ];
    let theme = theme.map(|name| format!("theme/{name}"));
    let names = theme.into_iter().chain([format!("{src}/404.md")]);
    names.filter(|name| root.join(name).exists()).map(|name| {
        Problem::warning(format!("`{name}` has no effect"))
            .in_file(name)
            .hint("playdoc has a theme of its own: with a playdoc.toml beside book.toml, files in `templates/` change it")
    })
}
