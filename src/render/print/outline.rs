//! Which chapters the printed site has, in what order, and under what numbers and ids.

use std::collections::{HashMap, HashSet};

use super::PrintedBody;
use crate::html::escape;
use crate::render::{HOME, Navigation, RowKind};
use crate::url;

/// A page that an author wrote.
pub struct PrintedPage {
    pub body: PrintedBody,
    /// Whether the page has an element with this id.
    pub has_id: Box<dyn Fn(&str) -> bool + Send + Sync>,
    /// Its language, if that is not the edition's.
    pub language: Option<String>,
}

/// A page, or the heading of the pages that follow: a book's part, or a folder with no page.
pub struct PrintedChapter {
    /// The page's output path.
    pub path: String,
    pub title: String,
    pub description: Option<String>,
    /// How many chapters and parts it lies within.
    pub depth: usize,
    /// Its number is like `2.1` or `A`, or is empty.
    pub number: String,
    /// The id of its section. It holds no `--`, which parts it from the ids within.
    pub id: String,
    pub page: Option<PrintedPage>,
}

pub struct PrintOutline {
    /// The output path of the printed site.
    pub path: String,
    /// The folder of its edition, with a final slash, or nothing for the original.
    pub(super) root: String,
    pub(super) base_url: Option<String>,
    pub chapters: Vec<PrintedChapter>,
    by_path: HashMap<String, usize>,
}

impl PrintOutline {
    /// Takes the chapters from the menu. `page` gives the page at an output path, if it is printed.
    pub fn new(
        navigation: &Navigation,
        path: String,
        root: &str,
        base_url: Option<String>,
        mut page: impl FnMut(&str) -> Option<PrintedPage>,
    ) -> Self {
        let nodes = &navigation.nodes;
        let is_page = |at: usize| nodes[at].role == RowKind::Page;
        let pages = (0..nodes.len()).map(|at| is_page(at).then(|| page(&nodes[at].entry.path))?);
        let pages = Vec::from_iter(pages);
        let mut is_printed = Vec::from_iter(pages.iter().map(Option::is_some));
        let mut has_followers = false;
        for (at, node) in nodes.iter().enumerate().skip(1).rev() {
            if node.role == RowKind::Part {
                is_printed[at] = std::mem::take(&mut has_followers);
            } else if is_printed[at] {
                has_followers = true;
                if let Some(parent) = node.parent.filter(|&parent| parent > 0) {
                    is_printed[parent] = true;
                }
            }
        }

        let mut chapters = Vec::new();
        let (mut depths, mut in_part) = (vec![0; nodes.len()], false);
        let mut taken = HashSet::new();
        for (at, (node, page)) in nodes.iter().zip(pages).enumerate() {
            if !is_printed[at] {
                continue;
            }
            depths[at] = match node.parent {
                Some(parent @ 1..) => depths[parent] + 1,
                // What follows the numbered chapters belongs to no part.
                _ => usize::from(in_part && !node.number.is_empty()),
            };
            in_part |= node.role == RowKind::Part;
            let stem = slug(&node.entry.path);
            let mut ids = [stem.clone()].into_iter();
            let mut others = (at..).map(|number| format!("{stem}-{number}"));
            let is_free = |id: &String| !id.starts_with("pd-") && !taken.contains(id);
            let id = ids.find(is_free);
            let id = id.or_else(|| others.find(|id| !taken.contains(id)));
            let id = id.unwrap_or_default();
            taken.insert(id.clone());
            chapters.push(PrintedChapter {
                path: node.entry.path.clone(),
                title: node.entry.title.clone(),
                description: node.entry.description.clone(),
                depth: depths[at],
                number: node.number.trim_end_matches('.').to_owned(),
                id,
                page,
            });
        }
        letter_the_rest(&mut chapters);

        let paths = chapters.iter().map(|chapter| chapter.path.clone());
        let mut by_path: HashMap<_, _> = paths.zip(0..).collect();
        by_path.remove("");
        // A book's home page is its first chapter again.
        let first = navigation.get(HOME).and_then(|it| by_path.get(&it.path));
        if let Some(&first) = first {
            by_path.insert(HOME.to_owned(), first);
        }
        Self {
            path,
            root: root.to_owned(),
            base_url,
            chapters,
            by_path,
        }
    }

    pub(super) fn get(&self, path: &str) -> Option<&PrintedChapter> {
        Some(&self.chapters[*self.by_path.get(path)?])
    }

    pub(super) fn pages(&self) -> impl Iterator<Item = &PrintedPage> {
        self.chapters.iter().flat_map(|chapter| &chapter.page)
    }

    /// Nested lists of links to the chapters.
    pub(super) fn contents(&self) -> String {
        let (mut html, mut open) = (String::new(), 0);
        for chapter in &self.chapters {
            let level = (chapter.depth + 1).min(open + 1);
            match open.checked_sub(level) {
                Some(ended) => html += &format!("</li>{}\n", "</ol></li>".repeat(ended)),
                None => html += "<ol>",
            }
            open = level;
            html += &format!(
                "<li><a href=\"#{}\"><span>{}{}</span></a>",
                url::encode(&chapter.id),
                chapter.number_html(),
                escape(&chapter.title)
            );
        }
        html + &"</li></ol>".repeat(open)
    }
}

impl PrintedChapter {
    /// The number as it stands before the title.
    pub(super) fn number_html(&self) -> String {
        match self.number.as_str() {
            "" => String::new(),
            number => format!("<span class=\"pd-chapter-number\">{number}</span> "),
        }
    }

    /// What one of the page's ids becomes.
    pub(super) fn inner_id(&self, id: &str) -> String {
        format!("{}--{id}", self.id)
    }
}

/// Figures are told apart by their chapter's number, so a chapter that has figures and no number gets
/// a letter.
fn letter_the_rest(chapters: &mut [PrintedChapter]) {
    let needs_one = |chapter: &&mut PrintedChapter| {
        chapter.number.is_empty() && (chapter.page.iter()).any(|page| page.body.has_numbers)
    };
    for (index, chapter) in chapters.iter_mut().filter(needs_one).enumerate() {
        chapter.number = letters(index);
    }
}

/// Counts from 0 as `A` to `Z`, `AA`, `AB` and so on.
fn letters(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(letters);
    format!(
        "{}{}",
        before.unwrap_or_default(),
        char::from(b'A' + (index % 26) as u8)
    )
}

/// The words of an output path, with single hyphens between them.
fn slug(path: &str) -> String {
    let name = match url::pretty(path) {
        "" => path,
        name => name,
    };
    let words = (name.trim_end_matches(".html")).split(|c: char| !c.is_alphanumeric());
    match Vec::from_iter(words.filter(|word| !word.is_empty())).join("-") {
        slug if slug.is_empty() => "part".to_owned(),
        slug => slug,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_never_holds_the_mark_that_parts_it_from_an_id() {
        let paths = ["index.html", "a--b/c-/index.html", "größe.html", "?.html"];
        assert_eq!(paths.map(slug), ["index", "a-b-c", "größe", "part"]);
    }

    #[test]
    fn letters_go_on_after_z() {
        assert_eq!([0, 25, 26, 702].map(letters), ["A", "Z", "AA", "AAA"]);
    }
}
