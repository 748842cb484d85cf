//! Finds the item of a file that `PATH#item` names. The caller gives each problem its place.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::diagnostic::{Names, Problem};
use crate::highlight::Item;

/// How many names a hint lists.
const LISTED: usize = 8;

pub struct Items {
    items: Vec<Item>,
    /// The plain and qualified paths of the items.
    paths: Names,
    /// The index in `items` of the item that each of `paths` belongs to.
    owners: Vec<usize>,
    /// The last parts of the paths, each once.
    own_names: Names,
    /// The index of the first item that has each of `own_names`.
    first_named: HashMap<String, usize>,
    /// The hint for a name that is like no item's.
    overview: String,
    /// The items that each name has matched so far. They are kept because a name such as `new` may
    /// end thousands of paths, and be asked for as often.
    matched: Mutex<HashMap<String, Arc<[usize]>>>,
}

impl Items {
    pub fn new(items: Vec<Item>) -> Self {
        let paths = items.iter().enumerate().flat_map(|(at, item)| {
            let paths = std::iter::once(&item.path).chain(&item.qualified);
            paths.map(move |path| (path.clone(), at))
        });
        let (paths, owners) = paths.unzip();
        let named = items.iter().enumerate().rev();
        let first_named: HashMap<_, _> = named
            .map(|(at, item)| (own_name(&item.path).to_owned(), at))
            .collect();
        // A file of C# or Java is one class, often in one namespace, so its members are listed too.
        let is_outermost = |item: &&Item| !item.path.contains("::");
        let is_wrapped = items.iter().filter(is_outermost).count() < 2;
        let top = (items.iter()).filter(|item| is_outermost(item) || is_wrapped && !item.minor);
        let overview = if items.is_empty() {
            "it has no named items".to_owned()
        } else {
            let names = top.map(|item| format!("`{}`", item.path));
            format!("its items include {}", list(names))
        };
        Self {
            items,
            paths: Names::new(paths),
            owners,
            own_names: Names::new(first_named.keys().cloned().collect()),
            first_named,
            overview,
            matched: Mutex::default(),
        }
    }

    /// Every item, each before those within it.
    pub fn all(&self) -> &[Item] {
        &self.items
    }

    /// Whether any item goes by this name.
    pub fn has(&self, written: &str) -> bool {
        !self.matches(&path_of(written)).is_empty()
    }

    /// The item with this path or, failing that, the one whose path ends so.
    pub fn find(&self, file: &str, written: &str) -> Result<&Item, Problem> {
        let name = path_of(written);
        let found = self.matches(&name);
        match found[..] {
            [owner] => Ok(&self.items[owner]),
            [] => {
                Err(Problem::error(format!("`{file}` has no item `{written}`"))
                    .hint(self.hint(&name)))
            }
            _ => {
                let choices = found.iter().map(|&owner| {
                    let item = &self.items[owner];
                    let path = item.qualified.as_ref().unwrap_or(&item.path);
                    format!("`{path}` (line {})", item.lines.start() + 1)
                });
                let count = found.len();
                Err(
                    Problem::error(format!("`{written}` names {count} items in `{file}`")).hint(
                        format!(
                            "name one of {} in full, or mark it with an anchor",
                            list(choices)
                        ),
                    ),
                )
            }
        }
    }

    /// The indexes of the items that `name` fits best, in order.
    fn matches(&self, name: &str) -> Arc<[usize]> {
        let mut matched = self.matched.lock().unwrap_or_else(PoisonError::into_inner);
        let found = matched.entry(name.to_owned());
        Arc::clone(found.or_insert_with(|| {
            // `update()` is the overload with no parameters if there is one, and else any `update`.
            match (self.search(name), name.strip_suffix("()")) {
                (found, Some(bare)) if found.is_empty() => self.search(bare).into(),
                (found, _) => found.into(),
            }
        }))
    }

    fn search(&self, name: &str) -> Vec<usize> {
        let exact = self.paths.ending_with(name);
        let exact = exact.take_while(|(_, path)| path.len() == name.len());
        let scoped = format!("::{name}");
        let constructor = format!("{name}{scoped}");
        let ranked = exact.chain(self.paths.ending_with(&scoped));
        let ranked = Vec::from_iter(ranked.map(|(at, path)| {
            let (owner, is_exact) = (self.owners[at], path.len() == name.len());
            let item = &self.items[owner];
            // As in Rust, `Type::name` means the inherent method before a trait's.
            let is_of_trait = is_exact
                && item
                    .qualified
                    .as_ref()
                    .is_some_and(|it| it.contains(" as "));
            // `Ball` means the class before its constructor.
            let is_constructor = item.qualified.is_some() && item.path.ends_with(&constructor);
            let rank = (item.minor, !is_exact, is_of_trait, is_constructor);
            (rank, owner)
        }));
        let best = ranked.iter().map(|&(rank, _)| rank).min();
        let found = ranked.iter().filter(|&&(rank, _)| Some(rank) == best);
        let mut found = Vec::from_iter(found.map(|&(_, owner)| owner));
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Suggests a path like `name`, or else an item whose own name is like its last part.
    fn hint(&self, name: &str) -> String {
        let (name, parameters) = name.split_at(name.find('(').unwrap_or(name.len()));
        let overloads = self.matches(name);
        let overloads = overloads
            .iter()
            .filter_map(|&at| self.items[at].qualified.as_ref());
        let overloads = list(overloads.map(|path| format!("`{path}`")));
        if !parameters.is_empty() && !overloads.is_empty() {
            return format!("write the types of the parameters as in {overloads}");
        }
        let near = self.paths.nearest(name).or_else(|| {
            let own = self.own_names.nearest(own_name(name))?;
            Some(&self.items[self.first_named[own]].path)
        });
        near.map_or_else(
            || self.overview.clone(),
            |near| format!("did you mean `{near}`?"),
        )
    }
}

/// An author may write `Game.update` or `Game:update` for `Game::update`, and may space the types of
/// parameters in any way.
fn path_of(written: &str) -> String {
    let (name, parameters) = written.split_at(written.find('(').unwrap_or(written.len()));
    let parts = name.split(['.', ':']).filter(|part| !part.is_empty());
    let mut path = Vec::from_iter(parts).join("::");
    let is_in_name = |it: char| it.is_alphanumeric() || it == '_';
    for word in parameters.replace(',', ", ").split_whitespace() {
        if path.ends_with(is_in_name) && word.starts_with(is_in_name) || path.ends_with(',') {
            path.push(' ');
        }
        path.push_str(word);
    }
    path
}

fn own_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

fn list(names: impl Iterator<Item = String>) -> String {
    names.take(LISTED).collect::<Vec<_>>().join(", ")
}
