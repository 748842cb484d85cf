//! Makes the ids of a page. Each is unique, and a heading's id keeps the script of its text.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::char::is_combining_mark;

use crate::content::dialect::Dialect;
use crate::url;

/// The theme's own ids start with this.
pub const THEME_PREFIX: &str = "pd-";

/// The stem of the id of a heading that has no letters or digits.
const NAMELESS: &str = "section";

pub struct Ids {
    all: Numbering,
    /// The ids made for headings, in a dialect that numbers them without regard to any others.
    headings_alone: Numbering,
}

impl Ids {
    /// Starts with the ids that the author chose, wherever in the page they stand.
    pub fn new(chosen: Vec<String>) -> Self {
        Self {
            all: Numbering {
                taken: chosen.into_iter().collect(),
                suffixes: HashMap::new(),
            },
            headings_alone: Numbering::default(),
        }
    }

    pub fn add(&mut self, id: &str) {
        self.all.taken.insert(id.to_owned());
    }

    pub fn contains(&self, id: &str) -> bool {
        self.all.taken.contains(id)
    }

    /// Takes the first id that is free among `stem`, `stem-1`, `stem-2` and so on.
    pub fn unique(&mut self, stem: String) -> String {
        self.all.unique(stem)
    }

    /// The id of a heading for which the author chose none.
    pub fn of_heading(&mut self, text: &str, dialect: Dialect) -> String {
        if dialect.heading_ids_avoid_all_others() {
            return self.unique(avoid_theme(slug(text, dialect)));
        }
        let id = self.headings_alone.unique(letters(text, dialect));
        // Nothing could link to an empty id.
        if id.is_empty() {
            return self.unique(NAMELESS.to_owned());
        }
        self.add(&id);
        id
    }

    pub fn into_sorted(self) -> Vec<String> {
        self.all.taken.into_iter().collect()
    }
}

#[derive(Default)]
struct Numbering {
    taken: BTreeSet<String>,
    /// The last suffix given to each stem, so that a thousand equal headings take linear time.
    suffixes: HashMap<String, usize>,
}

impl Numbering {
    fn unique(&mut self, stem: String) -> String {
        let mut id = stem.clone();
        if self.taken.contains(&id) {
            let suffix = self.suffixes.entry(stem.clone()).or_default();
            while self.taken.contains(&id) {
                *suffix += 1;
                id = format!("{stem}-{suffix}");
            }
        }
        self.taken.insert(id.clone());
        id
    }
}

/// The stem of an id that is made from `text`. It is never empty.
pub fn slug(text: &str, dialect: Dialect) -> String {
    let slug = letters(text, dialect);
    if slug.is_empty() {
        NAMELESS.to_owned()
    } else {
        slug
    }
}

/// Changes a stem that could be one of the theme's ids.
fn avoid_theme(slug: String) -> String {
    if slug.starts_with(THEME_PREFIX) {
        format!("{NAMELESS}-{slug}")
    } else {
        slug
    }
}

/// What an id keeps of some text: its words in lower case, with hyphens between them.
fn letters(text: &str, dialect: Dialect) -> String {
    let keeps_marks = dialect.ids_keep_combining_marks();
    let text = if keeps_marks {
        url::compose(text.trim()).to_lowercase()
    } else {
        text.trim().to_lowercase()
    };
    // The variation selectors are marks too, but they only style an emoji.
    let is_mark =
        |c| keeps_marks && is_combining_mark(c) && !('\u{FE00}'..='\u{FE0F}').contains(&c);
    text.chars()
        .map(|c| if c.is_whitespace() { '-' } else { c })
        .filter(|&c| c.is_alphanumeric() || c == '-' || c == '_' || is_mark(c))
        .collect()
}
