//! The site's outline: which page lies within which, and the order to read them in.

mod book;
mod fingerprint;
mod folders;
mod lessons;
mod window;

use std::collections::{BTreeSet, HashMap, HashSet};

use jiff::civil::Date;

pub use book::Row;
#[cfg(test)]
pub(super) use folders::tests::outline;
pub(super) use window::{Fold, MenuLine};

/// The output path of the home page.
pub const HOME: &str = "index.html";

/// The output path of the page that lists every demo.
pub const GALLERY: &str = "demos/index.html";

/// What other pages need to know of a page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MenuEntry {
    /// The page's output path.
    pub path: String,
    pub title: String,
    pub description: Option<String>,
    pub date: Option<Date>,
    pub order: Option<f64>,
    pub draft: bool,
}

/// What a line of the menu is. Only a book has any but pages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum RowKind {
    #[default]
    Page,
    /// A link to a page that is listed earlier, with a fragment or none; or, if the entry has no
    /// path, with an address on another site.
    Link(String),
    /// A chapter that has only a title.
    Unwritten,
    /// The heading of the chapters that follow.
    Part,
    Separator,
}

#[derive(Debug, Default)]
pub(super) struct Node {
    pub entry: MenuEntry,
    pub role: RowKind,
    /// The number of a book's chapter or of a course's lesson. It may be empty.
    pub number: String,
    /// Whether this is a demo with the title of another page, from which the menu must tell it.
    pub is_namesake: bool,
    /// Whether this is a folder that has no page of its own.
    generated: bool,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    /// The place among its parent's children.
    rank: usize,
    /// A hash of this page's line in the menu.
    line: u64,
    /// A hash of the links to this page and to its children.
    digest: u64,
}

/// Every page, in reading order, each before those within it. The first node holds all the others:
/// in a site it is the home page, and in a book no page at all.
#[derive(Debug)]
pub struct Navigation {
    pub(super) nodes: Vec<Node>,
    by_path: HashMap<String, usize>,
    /// The indexes of the nodes that are pages, in order. Any number of drafts may lie between two.
    pages: Vec<usize>,
    /// The indexes of the pages that a reader can mark as done, in order.
    pub(super) lessons: Vec<usize>,
    /// The number of the last lesson, in a course that has no sections.
    pub(super) last_number: Option<usize>,
    /// Whether the menu lists everything.
    is_whole: bool,
}

impl Navigation {
    /// A menu of up to `whole` lines shows all of them.
    fn index(nodes: Vec<Node>, whole: usize) -> Self {
        let pages = Vec::from_iter((0..nodes.len()).filter(|&at| nodes[at].role == RowKind::Page));
        let paths = pages.iter().map(|&at| (nodes[at].entry.path.clone(), at));
        let mut navigation = Self {
            by_path: paths.collect(),
            pages,
            lessons: Vec::new(),
            last_number: None,
            is_whole: nodes.len() <= whole,
            nodes,
        };
        navigation.mark_namesakes();
        navigation.seal();
        navigation
    }

    /// A lesson is often named after the game that it builds.
    fn mark_namesakes(&mut self) {
        let Some(gallery) = self.position(GALLERY) else {
            return;
        };
        let is_demo = |node: &Node| node.parent == Some(gallery);
        let others = self.nodes.iter().filter(|node| !is_demo(node));
        let titles: HashSet<String> = others.map(|node| node.entry.title.to_lowercase()).collect();
        for node in self.nodes.iter_mut().filter(|node| is_demo(node)) {
            node.is_namesake = titles.contains(&node.entry.title.to_lowercase());
        }
    }

    /// The number of a lesson, like `2.1`, or of a book's chapter, like `2.1.`. It may be empty.
    pub fn number(&self, path: &str) -> &str {
        self.position(path).map_or("", |at| &self.nodes[at].number)
    }

    /// The output paths of the folder indexes that no author wrote.
    pub fn generated(&self) -> impl Iterator<Item = &str> {
        let nodes = self.nodes.iter().filter(|node| node.generated);
        nodes.map(|node| node.entry.path.as_str())
    }

    /// Every page, in reading order.
    pub fn entries(&self) -> impl Iterator<Item = &MenuEntry> {
        let pages = self.nodes.iter().filter(|node| node.role == RowKind::Page);
        pages.map(|node| &node.entry)
    }

    pub fn get(&self, path: &str) -> Option<&MenuEntry> {
        Some(&self.nodes[self.position(path)?].entry)
    }

    /// The pages at these output paths, each once.
    pub(super) fn in_reading_order(&self, paths: &[&str]) -> Vec<&MenuEntry> {
        let positions = BTreeSet::from_iter(paths.iter().filter_map(|path| self.position(path)));
        Vec::from_iter(positions.into_iter().map(|at| &self.nodes[at].entry))
    }

    pub fn position(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    pub(super) fn is_page(&self, index: usize) -> bool {
        self.nodes[index].role == RowKind::Page
    }

    pub(super) fn previous(&self, index: usize) -> Option<usize> {
        let before = self.pages.partition_point(|&at| at < index);
        self.pages[..before].last().copied()
    }

    pub(super) fn next(&self, index: usize) -> Option<usize> {
        let after = self.pages.partition_point(|&at| at <= index);
        self.pages.get(after).copied()
    }

    /// A page and the pages that hold it, from the home page down.
    pub(super) fn trail(&self, index: usize) -> Vec<usize> {
        let upward = std::iter::successors(Some(index), |&index| self.nodes[index].parent);
        let mut trail: Vec<usize> = upward.collect();
        trail.reverse();
        trail
    }
}

impl Node {
    /// Adds this as the last child of `parent`, and gives its index.
    fn attach(mut self, parent: Option<usize>, nodes: &mut Vec<Self>) -> usize {
        let index = nodes.len();
        self.parent = parent;
        if let Some(parent) = parent {
            self.rank = nodes[parent].children.len();
            nodes[parent].children.push(index);
        }
        nodes.push(self);
        index
    }
}
