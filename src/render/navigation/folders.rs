//! The outline of a site, which follows its folders.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::{GALLERY, HOME, MenuEntry, Navigation, Node};
use crate::theme::Theme;
use crate::url;

/// A site of up to this many pages shows all of them in its menu.
const WHOLE_SITE: usize = 40;

impl Navigation {
    /// Nests pages by their output paths. A folder with no page of its own gets an index.
    pub fn new(entries: Vec<MenuEntry>, theme: &Theme) -> Self {
        Self::nest(entries, |path| match path {
            HOME => theme.string("home").to_owned(),
            GALLERY => theme.string("demos").to_owned(),
            _ => folder_title(path),
        })
    }

    fn nest(entries: Vec<MenuEntry>, title: impl Fn(&str) -> String) -> Self {
        let paths: Vec<String> = entries.iter().map(|entry| entry.path.clone()).collect();
        let pairs = entries.into_iter().map(|e| (e.path.clone(), (e, false)));
        let mut pages: HashMap<String, (MenuEntry, bool)> = pairs.collect();
        let parents = paths.iter().map(|path| parent(path));
        for mut missing in parents.chain([Some(HOME.to_owned())]) {
            while let Some(path) = missing.filter(|path| !pages.contains_key(path)) {
                missing = parent(&path);
                let entry = MenuEntry {
                    title: title(&path),
                    path: path.clone(),
                    ..MenuEntry::default()
                };
                pages.insert(path, (entry, true));
            }
        }
        let mut within: HashMap<Option<String>, Vec<(MenuEntry, bool)>> = HashMap::new();
        for (path, page) in pages {
            within.entry(parent(&path)).or_default().push(page);
        }
        let mut nodes: Vec<Node> = Vec::new();
        let roots = within.remove(&None).unwrap_or_default();
        let mut pending: Vec<(_, Option<usize>)> = roots.into_iter().map(|p| (p, None)).collect();
        while let Some(((entry, generated), parent)) = pending.pop() {
            let index = nodes.len();
            let mut inner = within.remove(&Some(entry.path.clone())).unwrap_or_default();
            inner.sort_by(|(a, _), (b, _)| reading_order(b, a));
            pending.extend(inner.into_iter().map(|page| (page, Some(index))));
            let node = Node {
                entry,
                generated,
                ..Node::default()
            };
            node.attach(parent, &mut nodes);
        }
        Self::index(nodes, WHOLE_SITE)
    }
}

/// The output path of the index of the folder that holds a page.
fn parent(path: &str) -> Option<String> {
    let page = url::pretty(path).trim_end_matches('/');
    let folder = &page[..page.rfind('/').map_or(0, |at| at + 1)];
    (path != HOME).then(|| format!("{folder}{HOME}"))
}

/// `02-game_loops/index.html` is "Game loops".
fn folder_title(path: &str) -> String {
    let name = path.rsplit('/').nth(1).unwrap_or(path);
    let unnumbered = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let words = unnumbered.strip_prefix(['-', '_']);
    let words = words.filter(|rest| rest.starts_with(char::is_alphabetic));
    let words = words.unwrap_or(name).replace(['-', '_'], " ");
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// By `order`, then by name. Pages with no `order` follow the others, and the demos come last.
fn reading_order(a: &MenuEntry, b: &MenuEntry) -> Ordering {
    let group = |entry: &MenuEntry| {
        (
            entry.order.is_none(),
            entry.order.is_none() && entry.path == GALLERY,
        )
    };
    let order = |entry: &MenuEntry| entry.order.unwrap_or_default();
    (group(a).cmp(&group(b)))
        .then_with(|| order(a).total_cmp(&order(b)))
        .then_with(|| natural_key(&a.path).cmp(natural_key(&b.path)))
        .then_with(|| a.path.cmp(&b.path))
}

/// Sorts `step-2` before `step-10`, and `loop` before `loop-lab`, whatever the letter case.
fn natural_key(path: &str) -> impl Iterator<Item = (u8, u64)> {
    let page = url::pretty(path).trim_end_matches('/').as_bytes();
    let runs = page.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| match run[0] {
        b'0'..=b'9' => {
            let digits = run.iter().map(|digit| u64::from(digit - b'0'));
            let value = digits.fold(0_u64, |sum, d| sum.saturating_mul(10).saturating_add(d));
            (b'0', value)
        }
        other => (other.to_ascii_lowercase(), 0),
    })
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// An outline of pages at these folders, each with an `order` or none.
    pub fn outline(pages: &[(impl AsRef<str>, Option<f64>)]) -> Navigation {
        let entries = pages.iter().map(|(folder, order)| MenuEntry {
            path: format!("{}/index.html", folder.as_ref()),
            title: folder.as_ref().to_owned(),
            order: *order,
            ..MenuEntry::default()
        });
        Navigation::nest(entries.collect(), folder_title)
    }

    #[test]
    fn pages_are_read_by_order_then_by_name_with_demos_last() {
        let navigation = outline(&[
            ("step-10", None),
            ("demos/ball", None),
            ("Step-2/b", None),
            ("Step-2", None),
            ("z", Some(-1.0)),
            ("y", Some(3.0)),
        ]);
        let read: Vec<_> = navigation.entries().map(|e| url::pretty(&e.path)).collect();
        let expected = "|z/|y/|Step-2/|Step-2/b/|step-10/|demos/|demos/ball/";
        assert_eq!(read.join("|"), expected);
    }

    #[test]
    fn folders_without_a_page_get_one() {
        let navigation = outline(&[("02-game_loops/2026-03/a", None)]);
        let generated: Vec<_> = navigation.generated().map(url::pretty).collect();
        assert_eq!(generated, ["", "02-game_loops/", "02-game_loops/2026-03/"]);
        let titles: Vec<_> = navigation.entries().map(|e| e.title.as_str()).collect();
        assert_eq!(titles[1..3], ["Game loops", "2026 03"]);
    }
}
