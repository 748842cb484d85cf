//! Matches a book's `SUMMARY.md` with its files: which are pages, and what its menu holds.

use std::collections::{HashMap, HashSet};

use super::SiteLayout;
use super::discover::ContentFile;
use crate::diagnostic::{Problem, Problems};
use crate::mdbook::summary::{self, SummaryItem, SummaryKind};
use crate::mdbook::{self, BookSettings};
use crate::render::{self, Row, RowKind};
use crate::source::Files;
use crate::url;

/// Looking for a near name reads through every file's, so only this many chapters get one.
const MAX_SUGGESTIONS: usize = 100;

#[derive(Debug, Default)]
pub struct Chapters {
    /// Each chapter's file and output path, in reading order.
    pub pages: Vec<(ContentFile, String)>,
    pub rows: Vec<Row>,
}

impl Chapters {
    pub fn read(
        layout: &SiteLayout,
        settings: &BookSettings,
        files: &Files,
        entries: &[ContentFile],
        problems: &mut Problems,
    ) -> Result<Self, Problem> {
        let source = files
            .read(&layout.content_folder().join(mdbook::SUMMARY))
            .map_err(|mut problem| {
                problem.breakable = false;
                problem
            })?;
        let mut found = Problems::default();
        let written = summary::parse(&source, &mut found);
        let items = match &settings.processed {
            Some(processed) => processed.items.clone(),
            None => Vec::from_iter(written.into_iter().map(|item| {
                let depth = item.number.len().saturating_sub(1);
                (item, depth)
            })),
        };
        let made = made_chapters(settings, entries);
        let all = made.iter().chain(entries);
        let by_path: HashMap<&str, &ContentFile> = all.map(|e| (e.path.as_str(), e)).collect();
        let mut chapters = Self::default();
        let mut listed = HashSet::new();
        for (item, depth) in items {
            let (role, path) = match &item.kind {
                SummaryKind::Chapter(path) => {
                    let file = path.split('#').next().unwrap_or(path);
                    match by_path.get(path.as_str()).or(by_path.get(file)) {
                        Some(&entry) if listed.insert(&entry.path) => {
                            let output = mdbook::chapter_output(&entry.path);
                            chapters.pages.push((entry.clone(), output.clone()));
                            (RowKind::Page, output)
                        }
                        Some(entry) => {
                            let fragment = &path[entry.path.len()..];
                            (
                                RowKind::Link(fragment.to_owned()),
                                mdbook::chapter_output(&entry.path),
                            )
                        }
                        None => {
                            let known = if found.len() < MAX_SUGGESTIONS {
                                entries
                            } else {
                                &[]
                            };
                            found.push(missing(layout, settings, &item, path, known));
                            (RowKind::Unwritten, String::new())
                        }
                    }
                }
                SummaryKind::External(address) => (RowKind::Link(address.clone()), String::new()),
                SummaryKind::Draft => (RowKind::Unwritten, String::new()),
                SummaryKind::Part => (RowKind::Part, String::new()),
                SummaryKind::Separator => (RowKind::Separator, String::new()),
            };
            let row = row(item, role, path, settings.numbered);
            chapters.rows.push(Row { depth, ..row });
        }
        if chapters.pages.is_empty() && found.iter().all(|p| p.breakable || !p.is_error()) {
            found.push(
                Problem::error(format!("`{}` lists no chapter that exists", source.name))
                    .in_file(&source.name)
                    .hint("add a line such as `- [Introduction](introduction.md)`"),
            );
        }
        problems.extend(found);
        Ok(chapters)
    }
}

/// A chapter that a preprocessor has made may have no file. The summary then stands in for one.
fn made_chapters(settings: &BookSettings, entries: &[ContentFile]) -> Vec<ContentFile> {
    let Some(processed) = &settings.processed else {
        return Vec::new();
    };
    let summary = entries.iter().find(|entry| entry.path == mdbook::SUMMARY);
    let stand_in = |path: &String| {
        Some(ContentFile {
            path: path.clone(),
            ..summary?.clone()
        })
    };
    processed.texts.keys().filter_map(stand_in).collect()
}

fn row(item: SummaryItem, role: RowKind, path: String, numbered: bool) -> Row {
    let number = item.number.iter().filter(|_| numbered);
    let title = match &item.kind {
        // A link with no text could not be seen or clicked.
        SummaryKind::Chapter(file) if item.title.is_empty() => {
            url::page_stem(file).unwrap_or(file).to_owned()
        }
        _ => item.title,
    };
    Row {
        role,
        depth: 0,
        number: number.map(|part| format!("{part}.")).collect(),
        entry: render::MenuEntry {
            path,
            title,
            ..render::MenuEntry::default()
        },
    }
}

/// mdBook would write an empty chapter, but a build never writes among the sources.
fn missing(
    layout: &SiteLayout,
    settings: &BookSettings,
    item: &SummaryItem,
    path: &str,
    known: &[ContentFile],
) -> Problem {
    let mut problem = Problem::error(format!("there is no chapter `{}`", layout.name(path)))
        .at(item.place.clone())
        .hint("create the file, or empty the parentheses to make the chapter a draft")
        .suggest(path, known.iter().map(|entry| entry.path.as_str()));
    problem.breakable = settings.create_missing;
    problem
}
