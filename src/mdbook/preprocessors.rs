//! The preprocessors that `book.toml` declares, and the order in which mdBook would run them.

use std::collections::BTreeSet;

use crate::diagnostic::{Problem, Problems};
use crate::text::Place;

/// mdBook's own preprocessor for `{{#include}}`.
pub const LINKS: &str = "links";
/// mdBook's own preprocessor that renames `README.md` to `index.md`.
pub const INDEX: &str = "index";

/// playdoc does the work of these itself.
const BUILT_IN: [&str; 3] = [LINKS, INDEX, "admonish"];

/// A table such as `[preprocessor.toc]`.
#[derive(Clone, Debug)]
pub struct Preprocessor {
    pub name: String,
    pub command: String,
    /// The names of those that it must run before, and after.
    pub before: Vec<String>,
    pub after: Vec<String>,
    /// The renderers that it runs for. Without this list it is asked.
    pub renderers: Option<Vec<String>>,
    /// Whether the book builds without it.
    pub is_optional: bool,
    pub place: Place,
}

impl Preprocessor {
    pub fn new(name: &str, place: Place) -> Self {
        Self {
            name: name.to_owned(),
            command: format!("mdbook-{name}"),
            before: Vec::new(),
            after: Vec::new(),
            renderers: None,
            is_optional: false,
            place,
        }
    }

    /// Whether it is a program that may have work to do for a website.
    pub fn is_command(&self) -> bool {
        let is_for_html = |all: &Vec<String>| all.iter().any(|name| name == "html");
        !BUILT_IN.contains(&&*self.name) && self.renderers.as_ref().is_none_or(is_for_html)
    }
}

/// The names of the preprocessors, with mdBook's own two. As in mdBook, all that wait for no other
/// come first, sorted by name, and then all that waited only for those.
pub fn order<'a>(
    declared: &'a [Preprocessor],
    problems: &mut Problems,
) -> Result<Vec<&'a str>, Problem> {
    let mut waiting = BTreeSet::from_iter(declared.iter().map(|it| it.name.as_str()));
    waiting.extend([LINKS, INDEX]);
    let mut pairs = Vec::new();
    for it in declared {
        let others = it.before.iter().chain(&it.after);
        for other in others.filter(|other| !waiting.contains(other.as_str())) {
            let name = &it.name;
            let problem = Problem::warning(format!(
                "the preprocessor `{name}` is ordered by `{other}`, which the book does not have"
            ));
            let problem = problem.suggest(other, waiting.iter().copied());
            problems.push(problem.at(it.place.clone()));
        }
        pairs.extend(it.before.iter().map(|later| (&*it.name, &**later, it)));
        pairs.extend(it.after.iter().map(|first| (&**first, &*it.name, it)));
    }
    let mut order = Vec::new();
    while !waiting.is_empty() {
        pairs.retain(|(first, later, _)| waiting.contains(first) && waiting.contains(later));
        let is_ready = |name: &&str| pairs.iter().all(|(_, later, _)| later != name);
        let ready = Vec::from_iter(waiting.iter().copied().filter(is_ready));
        if let Some((_, _, blamed)) = pairs.first().filter(|_| ready.is_empty()) {
            let names = Vec::from_iter(waiting.iter().map(|name| format!("`{name}`"))).join(", ");
            return Err(Problem::error(format!(
                "these preprocessors wait for each other: {names}"
            ))
            .at(blamed.place.clone())
            .hint("remove one of their `before` or `after` settings"));
        }
        waiting.retain(|name| !ready.contains(name));
        order.extend(ready);
    }
    Ok(order)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Source;

    fn ordered(all: &[(&str, &[&str], &[&str])]) -> Result<String, Problem> {
        let owned = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
        let declared = all.iter().map(|(name, before, after)| Preprocessor {
            before: owned(before),
            after: owned(after),
            ..Preprocessor::new(name, Place::new(&Source::new("book.toml", ""), 0..0))
        });
        Ok(order(&Vec::from_iter(declared), &mut Problems::default())?.join(" "))
    }

    #[test]
    fn names_break_ties_within_each_round() {
        let order = ordered(&[("toc", &[], &[]), ("a", &[], &["links"]), ("b", &[], &[])]);
        assert_eq!(order.unwrap(), "b index links toc a");
        let order = ordered(&[("toc", &["links", "gone"], &[])]);
        assert_eq!(order.unwrap(), "index toc links");
    }

    #[test]
    fn a_circle_is_refused() {
        let problem = ordered(&[("a", &["b"], &[]), ("b", &["a"], &[])]).unwrap_err();
        assert!(problem.message.ends_with("each other: `a`, `b`"));
    }
}
