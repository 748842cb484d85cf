//! The tables `[languages.TAG]`, each of which declares an edition.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Config, language};
use crate::diagnostic::{Problem, Problems};

/// Each edition is nearly as much work to build as the original.
const MAX_EDITIONS: usize = 40;

/// A table such as `[languages.de]`. What it leaves out is as in the original.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EditionSettings {
    /// The table's name as a BCP 47 tag.
    #[serde(skip)]
    pub language: String,
    /// What the switcher calls the language.
    pub name: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub author: Option<String>,
    pub footer: Option<String>,
    pub strings: BTreeMap<String, String>,
}

impl Config {
    /// Keeps the sound tables. One for the site's own language describes the original.
    pub(super) fn validate_languages(&mut self, problems: &mut Problems) {
        let tables = std::mem::take(&mut self.languages);
        if tables.len() > MAX_EDITIONS {
            let problem = Problem::error(format!(
                "there are {} languages, and the limit is {MAX_EDITIONS}",
                tables.len()
            ));
            let problem = problem.hint("publish some of the editions as another site");
            return problems.push(self.locate(problem, &["languages"]));
        }
        let mut seen = BTreeSet::new();
        for (folder, mut settings) in tables {
            let tag = language(&folder).and_then(|tag| match seen.insert(tag.to_lowercase()) {
                true => Ok(tag),
                false => Err(Problem::error(format!("`{tag}` has two tables"))
                    .hint("remove one: letter case does not tell languages apart")),
            });
            match tag {
                Ok(tag) if tag.eq_ignore_ascii_case(&self.language) => {
                    self.describe_as(&settings);
                    self.strings.extend(settings.strings);
                }
                Ok(tag) => {
                    settings.language = tag;
                    self.languages.insert(folder, settings);
                }
                Err(problem) => problems.push(self.locate(problem, &["languages", &folder])),
            }
        }
    }

    /// The settings of the edition in `folder`, as those of a site of its own.
    pub fn for_edition(&self, folder: &str) -> Self {
        let mut config = self.clone();
        if let Some(settings) = self.languages.get(folder) {
            config.language.clone_from(&settings.language);
            config.base_url = config.base_url.map(|url| format!("{url}{folder}/"));
            config.describe_as(settings);
        }
        config
    }

    fn describe_as(&mut self, settings: &EditionSettings) {
        self.language_name.clone_from(&settings.name);
        if let Some(title) = &settings.title {
            self.title.clone_from(title);
        }
        for (own, given) in [
            (&mut self.description, &settings.description),
            (&mut self.author, &settings.author),
            (&mut self.footer, &settings.footer),
        ] {
            *own = given.clone().or(own.take());
        }
    }
}
