//! The interface's words.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::assets::{FOLDER, Folder, embedded};
use super::locale::{LOCALES, lookup_chain};
use crate::config::Config;
use crate::diagnostic::{Problem, Problems};
use crate::text::{Place, Source};

const FILE: &str = "strings.toml";

/// The language of the default theme's `strings.toml` files.
const ENGLISH: &str = "en";

const MONTHS: usize = 12;

/// Any of these separates the names in `months`: the Latin, Arabic, ideographic and full-width commas.
const COMMAS: [char; 4] = [',', '،', '、', '，'];

/// Strings by key. A TOML table's name comes before its keys, with a dot.
#[derive(Debug, Default, Hash)]
pub struct Strings(BTreeMap<String, String>);

impl Strings {
    /// The default theme's strings, then their translation, then the site's own translation, then its
    /// `strings.toml` files, then its `[strings]`.
    pub fn load(folder: &Folder, config: &Config, problems: &mut Problems) -> Self {
        let mut strings = Self::read_all(defaults(is_strings), problems);
        let translations = Self::of_language(folder, &config.language, problems);
        strings.0.extend(translations.0);
        let own = Self::read_all(own(folder, is_strings), problems);
        strings.0.extend(own.0);
        strings.set(config, &["strings"], &config.strings, problems);
        let setting = config.strings.contains_key("months");
        strings.check_months(config, setting.then_some(&["strings"][..]), problems);
        strings
    }

    /// The strings of the edition in the folder `name`, where these are the original's. What the site
    /// has reworded is in the original's language, so only the strings that it has added carry over.
    pub fn for_edition(
        &self,
        folder: &Folder,
        config: &Config,
        name: &str,
        problems: &mut Problems,
    ) -> Self {
        let mut strings = Self(self.0.clone());
        let Some(settings) = config.languages.get(name) else {
            return strings;
        };
        let general = lookup_chain(&settings.language).swap_remove(0);
        let mut translations = Self::of_language(folder, &settings.language, problems);
        if lookup_chain(&config.language).contains(&general) {
            // Two kinds of one language share the site's wording, and differ only in their own files.
            let shared = Self::of_language(folder, &general, problems);
            (translations.0).retain(|key, text| shared.0.get(key) != Some(text));
        } else {
            let english = Self::read_all(defaults(is_strings), problems);
            strings.0.extend(english.0);
            if general != ENGLISH && translations.0.is_empty() && settings.strings.is_empty() {
                let language = &settings.language;
                let problem = Problem::warning(format!(
                    "there are no interface strings for `{language}`, so its buttons and dates are in English"
                ))
                .hint(format!("translate them in {FOLDER}{LOCALES}{language}.toml"));
                problems.push(config.locate(problem, &["languages", name]));
            }
        }
        strings.0.extend(translations.0);
        let table = ["languages", name, "strings"];
        strings.set(config, &table, &settings.strings, problems);
        let setting = settings.strings.contains_key("months");
        strings.check_months(config, setting.then_some(&table[..]), problems);
        strings
    }

    /// What the files in `locales/` have for a language. The site's lie over the default theme's.
    fn of_language(folder: &Folder, language: &str, problems: &mut Problems) -> Self {
        let mut sources = Vec::new();
        for tag in lookup_chain(language) {
            let file = format!("{LOCALES}{tag}.toml");
            let is_it = |name: &str| name.replace('_', "-").eq_ignore_ascii_case(&file);
            sources.extend(defaults(is_it).chain(own(folder, is_it)));
        }
        Self::read_all(sources, problems)
    }

    fn read_all(sources: impl IntoIterator<Item = Text>, problems: &mut Problems) -> Self {
        let mut strings = Self::default();
        for source in sources {
            problems.extend(source.and_then(|source| strings.read(&source)).err());
        }
        strings
    }

    /// Replaces strings with those that the settings give in `table`.
    fn set(
        &mut self,
        config: &Config,
        table: &[&str],
        given: &BTreeMap<String, String>,
        problems: &mut Problems,
    ) {
        for (key, text) in given {
            if let Some(old) = self.0.get_mut(key) {
                old.clone_from(text);
                continue;
            }
            let problem = Problem::warning(format!("the theme has no string `{key}`"))
                .hint("strings for your own templates go in templates/strings.toml")
                .suggest(key, self.keys());
            problems.push(config.locate(problem, &[table, &[key.as_str()]].concat()));
        }
    }

    /// The names of the months, from January on.
    pub fn months(&self) -> impl Iterator<Item = &str> {
        let names = self.get("months").unwrap_or_default().split(COMMAS);
        names.map(str::trim).filter(|name| !name.is_empty())
    }

    /// `table` is that of the settings which gives `months`, unless a file in `templates/` does.
    fn check_months(&self, config: &Config, table: Option<&[&str]>, problems: &mut Problems) {
        // An empty list asks for numbers.
        let count = self.months().count();
        if count == 0 || count == MONTHS {
            return;
        }
        let problem = Problem::warning(format!(
            "`months` needs {MONTHS} names and has {count}, so dates show the month's number"
        ))
        .hint("put a comma between the names");
        problems.push(match table {
            Some(table) => config.locate(problem, &[table, &["months"]].concat()),
            None => problem.in_file(FOLDER),
        });
    }

    /// The name of a month, where January is 1. There is none unless all twelve are named.
    pub fn month(&self, number: usize) -> Option<&str> {
        let name = self.months().nth(number.checked_sub(1)?);
        name.filter(|_| self.months().count() == MONTHS)
    }

    fn read(&mut self, source: &Arc<Source>) -> Result<(), Problem> {
        let hint = "each line is like `next = \"Next\"`";
        let table = toml::from_str(&source.text).map_err(|error: toml::de::Error| {
            Problem::error(format!("invalid strings: {}", error.message()))
                .at(Place::new(source, error.span().unwrap_or_default()))
                .hint(hint)
        })?;
        self.insert("", table).map_err(|key| {
            Problem::error(format!("the string `{key}` is not text"))
                .in_file(&source.name)
                .hint(hint)
        })
    }

    /// The error is the first key whose value is not text.
    fn insert(&mut self, prefix: &str, table: toml::Table) -> Result<(), String> {
        for (key, value) in table {
            let key = format!("{prefix}{key}");
            match value {
                toml::Value::String(text) => drop(self.0.insert(key, text)),
                toml::Value::Table(inner) => self.insert(&format!("{key}."), inner)?,
                _ => return Err(key),
            }
        }
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

/// A file of strings, or why it cannot be read.
type Text = Result<Arc<Source>, Problem>;

fn is_strings(name: &str) -> bool {
    name.rsplit('/').next() == Some(FILE)
}

/// The default theme's files whose names within `templates/` are wanted.
fn defaults(is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Text> {
    let files = embedded().filter(move |(name, _)| is_wanted(name));
    files.map(|(name, bytes)| {
        let text = String::from_utf8_lossy(bytes);
        Ok(Source::new(format!("{FOLDER}{name}"), text))
    })
}

/// The same for the site's own files.
fn own(folder: &Folder, is_wanted: impl Fn(&str) -> bool) -> Vec<Text> {
    let names = folder.names();
    let names = names.filter(|name| folder.is_own(name) && is_wanted(&name[FOLDER.len()..]));
    names.map(|name| folder.text(name)).collect()
}

/// Replaces each `{name}` that `value` knows. What is put in is never read for more names.
pub fn fill(text: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once('}');
        match known.and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => filled.extend([value.as_str(), rest]),
            None => filled.extend(["{", piece]),
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn only_known_names_are_filled_and_only_once() {
        let value = |name: &str| (name == "a").then(|| "{a}".to_owned());
        assert_eq!(fill("{a} {b} { {a}", value), "{a} {b} { {a}");
        assert_eq!(fill("x{a}y", |_| Some("1".to_owned())), "x1y");
    }

    /// The names between a string's braces.
    fn placeholders(text: &str) -> BTreeSet<&str> {
        let pieces = text.split('{').skip(1);
        BTreeSet::from_iter(pieces.filter_map(|piece| Some(piece.split_once('}')?.0)))
    }

    #[test]
    fn every_language_has_every_string_with_the_same_placeholders() {
        let mut problems = Problems::default();
        let english = Strings::read_all(defaults(is_strings), &mut problems);
        let locales = Vec::from_iter(defaults(|name| name.starts_with(LOCALES)).flatten());
        assert!(locales.len() >= 10);
        for source in locales {
            let name = &source.name;
            assert!(source.text.contains("model-translated"), "{name}");
            let locale = Strings::read_all([Ok(Arc::clone(&source))], &mut problems);
            let [has, needs] = [&locale, &english].map(|it| BTreeSet::from_iter(it.keys()));
            let differing = Vec::from_iter(has.symmetric_difference(&needs));
            assert!(differing.is_empty(), "{name} differs in {differing:?}");
            for (key, text) in &locale.0 {
                let expected = placeholders(&english.0[key]);
                assert_eq!(placeholders(text), expected, "{key} in {name}");
            }
            assert_eq!(locale.months().count(), MONTHS, "{name}");
        }
        assert!(problems.is_empty(), "{problems:?}");
    }
}
