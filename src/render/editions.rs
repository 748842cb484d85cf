//! What a page says of the other editions: the switcher, `hreflang`, and the mark of a fallback.

use minijinja::{Value, context};

use super::{HOME, PageLayout};
use crate::theme::{EditionContents, direction};
use crate::url;

impl PageLayout<'_> {
    /// What templates know as `page.edition`. A site with one language has none.
    pub(super) fn edition(&self, path: &str) -> Option<Value> {
        let edition = self.theme.edition();
        let (original, own) = (edition.all.first()?, edition.all.get(edition.index)?);
        let link = |other: &EditionContents| {
            let to = if other.pages.contains_key(path) {
                path
            } else {
                HOME
            };
            context! {
                language => other.language.as_str(),
                name => other.name.as_str(),
                direction => direction(&other.language),
                url => self.theme.link_across(path, &format!("{}{to}", other.root)),
                is_current => other.root == own.root,
            }
        };
        let is_listed = edition.translations(path).any(|it| it.root == own.root);
        Some(context! {
            name => own.name.as_str(),
            all => edition.all.iter().map(link).collect::<Value>(),
            original => link(original),
            root => self.theme.link_across(path, HOME),
            is_fallback => edition.is_fallback(path),
            alternates => if is_listed { self.alternates(path) } else { Vec::new() },
        })
    }

    /// A page's whole address, if the site has `base_url`. A fallback has its original's.
    pub fn permalink(&self, path: &str) -> Option<String> {
        let edition = self.theme.edition();
        let base = edition.base_url.as_ref()?;
        Some(match edition.is_fallback(path) {
            true => url::absolute(base, path),
            false => url::absolute(base, &edition.locate(path)),
        })
    }
}
