//! The outline of a book, which its `SUMMARY.md` gives.

use super::{GALLERY, HOME, MenuEntry, Navigation, Node, RowKind};
use crate::theme::Theme;

/// A book's author has laid its menu out to be seen whole, so it is up to this many lines.
const WHOLE_BOOK: usize = 200;

/// A line of a book's menu.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub entry: MenuEntry,
    pub role: RowKind,
    /// How many chapters it lies within.
    pub depth: usize,
    /// The chapter's number is like `2.1.`, or is empty.
    pub number: String,
}

impl Navigation {
    /// Lists a book's chapters as its author did, and then its demos.
    pub fn of_book(mut rows: Vec<Row>, demos: Vec<MenuEntry>, theme: &Theme) -> Self {
        let has_gallery = rows.iter().any(|row| row.entry.path == GALLERY);
        let row = |entry, role, depth| Row {
            entry,
            role,
            depth,
            number: String::new(),
        };
        if !demos.is_empty() {
            let gallery = MenuEntry {
                path: GALLERY.to_owned(),
                title: theme.string("demos").to_owned(),
                ..MenuEntry::default()
            };
            let role = if has_gallery {
                RowKind::Link(String::new())
            } else {
                RowKind::Page
            };
            rows.extend([
                row(MenuEntry::default(), RowKind::Separator, 0),
                row(gallery, role, 0),
            ]);
            rows.extend(demos.into_iter().map(|demo| row(demo, RowKind::Page, 1)));
        }
        let mut nodes = vec![Node {
            role: RowKind::Part,
            ..Node::default()
        }];
        let mut trail = vec![0];
        for Row {
            entry,
            role,
            depth,
            number,
        } in rows
        {
            trail.truncate(depth + 1);
            let node = Node {
                generated: entry.path == GALLERY && !has_gallery,
                entry,
                role,
                number,
                ..Node::default()
            };
            trail.push(node.attach(trail.last().copied(), &mut nodes));
        }
        let mut navigation = Self::index(nodes, WHOLE_BOOK);
        if let Some(first) = navigation.next(0) {
            navigation.by_path.entry(HOME.to_owned()).or_insert(first);
        }
        navigation
    }
}
