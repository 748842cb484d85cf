//! Turns a book's summary and files into what preprocessors take, and what they give back into a summary.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::Problem;
use crate::mdbook::protocol::{BookChapter, BookItem};
use crate::mdbook::summary::{SummaryItem, SummaryKind};
use crate::mdbook::{self, ProcessedBook};
use crate::output::is_output_path;
use crate::source::Files;
use crate::text::{Place, Source};
use crate::url;

/// A book as it lies on disk.
pub struct WrittenBook<'a> {
    pub files: &'a Files,
    /// The source folder.
    pub folder: &'a Path,
    pub summary: &'a Arc<Source>,
    pub items: &'a [SummaryItem],
}

impl WrittenBook<'_> {
    /// The text of the file at a path from the source folder.
    pub fn source(&self, path: &str) -> Option<Arc<Source>> {
        self.files.read(&self.folder.join(path)).ok()
    }

    /// The chapters within each other. mdBook has no links to other sites or to sections in its menu,
    /// so these pass as drafts, as do chapters whose files cannot be read.
    pub fn nested(&self) -> Vec<BookItem> {
        let (mut book, mut listed) = (Vec::new(), HashSet::new());
        for item in self.items {
            let (mut siblings, mut parent_names) = (&mut book, Vec::new());
            for _ in 1..item.number.len() {
                siblings = within_last(siblings, &mut parent_names);
            }
            let mut chapter = BookChapter {
                name: item.title.clone(),
                number: Some(item.number.clone()).filter(|number| !number.is_empty()),
                parent_names,
                ..BookChapter::default()
            };
            if let SummaryKind::Chapter(path) = &item.kind
                && listed.insert(path)
                && let Some(source) = self.source(path)
            {
                chapter.content.clone_from(&source.text);
                (chapter.path, chapter.source_path) = (Some(path.clone()), Some(path.clone()));
            }
            siblings.push(match item.kind {
                SummaryKind::Part => BookItem::PartTitle(chapter.name),
                SummaryKind::Separator => BookItem::Separator,
                _ => BookItem::Chapter(chapter),
            });
        }
        book
    }

    pub fn flatten(&self, book: Vec<BookItem>) -> ProcessedBook {
        let by_title = self.items.iter().rev().map(|item| (&*item.title, item));
        let by_title: HashMap<_, _> = by_title.collect();
        let mut processed = ProcessedBook::default();
        let mut pending = Vec::from_iter(book.into_iter().rev().map(|item| (item, 0)));
        while let Some((item, depth)) = pending.pop() {
            let (kind, title, number) = match item {
                BookItem::Separator => (SummaryKind::Separator, String::new(), None),
                BookItem::PartTitle(title) => (SummaryKind::Part, title, None),
                BookItem::Chapter(mut chapter) => {
                    let inner = chapter.sub_items.drain(..).rev();
                    pending.extend(inner.map(|item| (item, depth + 1)));
                    let kind = match self.keep(&chapter, &mut processed) {
                        Some(path) => SummaryKind::Chapter(path),
                        None => self.draft(by_title.get(&*chapter.name).copied()),
                    };
                    (kind, chapter.name, chapter.number)
                }
            };
            let written = by_title.get(&*title).map(|item| item.place.clone());
            let item = SummaryItem {
                kind,
                title,
                number: number.unwrap_or_default(),
                place: written.unwrap_or_else(|| Place::new(self.summary, 0..0)),
            };
            processed.items.push((item, depth));
        }
        processed
    }

    /// What a chapter that comes back with no file was in the summary.
    fn draft(&self, written: Option<&SummaryItem>) -> SummaryKind {
        match written.map(|item| &item.kind) {
            Some(SummaryKind::Chapter(path)) if self.source(path).is_none() => {
                SummaryKind::Chapter(path.clone())
            }
            Some(external @ SummaryKind::External(_)) => external.clone(),
            _ => SummaryKind::Draft,
        }
    }

    /// Keeps a chapter's text if it has changed, and gives its path.
    fn keep(&self, chapter: &BookChapter, processed: &mut ProcessedBook) -> Option<String> {
        let path = tidy(chapter.path.as_ref()?)?;
        // `README.md` has become `index.md` on the way, and is published in the same place.
        let is_same = |file: &String| mdbook::chapter_output(file) == mdbook::chapter_output(&path);
        let file = chapter.source_path.as_deref().and_then(tidy);
        let path = file.filter(is_same).unwrap_or_else(|| path.clone());
        // A page's text is as it would be if it were read from a file.
        let text = chapter.content.replace("\r\n", "\n").replace('\r', "\n");
        let text = text.replace('\0', "\u{FFFD}");
        if self.source(&path).is_none_or(|source| source.text != text) {
            processed.texts.entry(path.clone()).or_insert(text);
        }
        Some(path)
    }
}

/// The list within the last chapter of `items`. A summary's item is at most one level deeper than the last.
fn within_last<'a>(items: &'a mut Vec<BookItem>, names: &mut Vec<String>) -> &'a mut Vec<BookItem> {
    if !matches!(items.last(), Some(BookItem::Chapter(_))) {
        return items;
    }
    let Some(BookItem::Chapter(parent)) = items.last_mut() else {
        unreachable!("the last item is a chapter");
    };
    names.push(parent.name.clone());
    &mut parent.sub_items
}

/// A chapter's path in its plain form, unless it leads out of the source folder.
fn tidy(path: &str) -> Option<String> {
    let path = url::compose(path).replace('\\', "/");
    url::join("", &path).filter(|tidied| !path.starts_with('/') && is_output_path(tidied))
}

/// Refuses a chapter that could not be published where a preprocessor has put it.
pub fn check_paths(book: &mut [BookItem], error: impl Fn(&str) -> Problem) -> Result<(), Problem> {
    let mut stray = None;
    mdbook::protocol::each_chapter(book, &mut |chapter| {
        if chapter.path.as_deref().is_some_and(|it| tidy(it).is_none()) {
            stray = chapter.path.clone();
        }
    });
    stray.map_or(Ok(()), |path| {
        Err(error(&format!(
            "gives the chapter `{path}`, which is no path within the book's source folder"
        )))
    })
}
