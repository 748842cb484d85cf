//! Which lines of a file the end of an include's path asks for. The problems have no place.

use std::ops::Range;

use super::index::Index;
use crate::content::Dialect;
use crate::diagnostic::{Problem, nearest};
use crate::highlight::Item;

#[derive(Debug, PartialEq, Eq)]
pub enum Selection<'a> {
    Whole,
    /// The first and last line, counted from 1.
    Lines(Option<usize>, Option<usize>),
    Anchor(&'a str),
    Item(&'a str),
}

impl<'a> Selection<'a> {
    /// Splits `PATH`, `PATH:anchor`, `PATH:10:20` or `PATH#item`.
    pub fn split(written: &'a str) -> (&'a str, Self) {
        let name = written.rfind(['/', '\\']).unwrap_or(0);
        let Some(at) = written[name..].find([':', '#']).map(|at| name + at) else {
            return (written, Self::Whole);
        };
        let (path, rest) = (written[..at].trim_end(), written[at + 1..].trim());
        if written[at..].starts_with('#') {
            return (path, Self::Item(rest));
        }
        let (first, last) = rest.split_once([':', '-']).unwrap_or((rest, rest));
        let bound = |text: &str| match text.trim() {
            "" => Some(None),
            text => text.parse().ok().map(Some),
        };
        match (bound(first), bound(last)) {
            (Some(first), Some(last)) => (path, Self::Lines(first, last)),
            _ => (path, Self::Anchor(rest)),
        }
    }

    /// The lines, counted from 0.
    pub fn lines(&self, file: &Index, dialect: Dialect) -> Result<Range<usize>, Problem> {
        let count = file.line_count();
        match *self {
            Self::Whole => Ok(0..count),
            Self::Lines(first, last) => {
                let (first, last) = (first.unwrap_or(1), last.unwrap_or(count));
                match dialect {
                    Dialect::Playdoc => numbered(file, first, last),
                    Dialect::MdBook => numbered(file, first.max(1), last.min(count)),
                }
            }
            Self::Anchor(name) => anchor(file, name, dialect),
            Self::Item(name) => {
                item(file, name).map(|item| *item.lines.start()..count.min(item.lines.end() + 1))
            }
        }
    }
}

fn numbered(file: &Index, first: usize, last: usize) -> Result<Range<usize>, Problem> {
    let (name, count) = (&file.source.name, file.line_count());
    if let Some(line) = [first, last]
        .into_iter()
        .find(|line| !(1..=count).contains(line))
    {
        return Err(Problem::error(format!("`{name}` has no line {line}"))
            .hint(format!("lines count from 1, and it has {count}")));
    }
    if last < first {
        return Err(
            Problem::error(format!("the lines run backwards, from {first} to {last}"))
                .hint("give the first line and then the last: `PATH:10:20`"),
        );
    }
    Ok(first - 1..last)
}

fn anchor(file: &Index, name: &str, dialect: Dialect) -> Result<Range<usize>, Problem> {
    let path = &file.source.name;
    let Some(anchor) = file.anchors.get(name) else {
        return Err(Problem::error(format!("`{path}` has no anchor `{name}`"))
            .hint(format!(
                "put the comments `ANCHOR: {name}` and `ANCHOR_END: {name}` around the lines, or name an item after `#`"
            ))
            .suggest(name, file.anchors.keys().map(String::as_str)));
    };
    match (anchor.end, dialect) {
        (Some(end), _) => Ok(anchor.start + 1..end),
        (None, Dialect::MdBook) => Ok(anchor.start + 1..file.line_count()),
        (None, Dialect::Playdoc) => Err(Problem::error(format!(
            "the anchor `{name}` that opens at {path}:{} is never closed",
            anchor.start + 1
        ))
        .hint(format!(
            "add the comment `ANCHOR_END: {name}` after its last line"
        ))),
    }
}

/// The item with this path or, failing that, the one whose path ends so.
fn item<'a>(file: &'a Index, written: &str) -> Result<&'a Item, Problem> {
    let path = &file.source.name;
    let Some(items) = file.items() else {
        return Err(Problem::error(format!("cannot look for items in `{path}`")).hint(
            "items are found in Rust, JavaScript, TypeScript, Python, C and GLSL files of up to 256 KiB; \
             elsewhere use `PATH:anchor`",
        ));
    };
    let name = written.trim_end_matches("()").replace('.', "::");
    let names = |item: &'a Item| {
        std::iter::once(&item.path)
            .chain(&item.qualified)
            .map(String::as_str)
    };
    let rank = |item: &'a Item| {
        let scopes = names(item).filter_map(|path| path.strip_suffix(&name));
        let inexact = scopes
            .filter(|scope| scope.is_empty() || scope.ends_with("::"))
            .map(|scope| !scope.is_empty())
            .min()?;
        // As in Rust, `Type::name` means the inherent method before a trait's.
        Some((item.minor, inexact, !inexact && item.qualified.is_some()))
    };
    let best = items.iter().filter_map(rank).min();
    let found: Vec<&Item> = items
        .iter()
        .filter(|item| best.is_some() && rank(item) == best)
        .collect();
    match found[..] {
        [item] => Ok(item),
        [] => {
            let own_names = items
                .iter()
                .filter_map(|item| item.path.rsplit("::").next());
            let last = name.rsplit("::").next().unwrap_or_default();
            let near = nearest(&name, items.iter().flat_map(names)).or_else(|| {
                let own = nearest(last, own_names)?;
                items
                    .iter()
                    .map(|item| item.path.as_str())
                    .find(|path| path.rsplit("::").next() == Some(own))
            });
            let top = items
                .iter()
                .map(|item| &item.path)
                .filter(|path| !path.contains("::"));
            let hint = match near {
                Some(near) => format!("did you mean `{near}`?"),
                None if items.is_empty() => "it has no named items".to_owned(),
                None => format!(
                    "its items include {}",
                    list(top.map(|path| format!("`{path}`")))
                ),
            };
            Err(Problem::error(format!("`{path}` has no item `{written}`")).hint(hint))
        }
        _ => {
            let describe = |item: &&Item| {
                format!(
                    "`{}` (line {})",
                    item.qualified.as_ref().unwrap_or(&item.path),
                    item.lines.start() + 1
                )
            };
            Err(Problem::error(format!(
                "`{written}` names {} items in `{path}`",
                found.len()
            ))
            .hint(format!(
                "name one of {} in full, or mark it with an anchor",
                list(found.iter().map(describe))
            )))
        }
    }
}

/// The first few names.
fn list(names: impl Iterator<Item = String>) -> String {
    names.take(8).collect::<Vec<_>>().join(", ")
}
