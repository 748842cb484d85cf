//! Reads what every page says about itself, so that navigation is known before any body is rendered.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::discover::Entry;
use super::{Layout, digest};
use crate::config::Config;
use crate::content::{Meta, front};
use crate::demo::Demos;
use crate::diagnostic::Problem;
use crate::render::{self, HOME, Navigation, Theme};
use crate::source::{Source, Stamp, name_from};

/// Front matter from the last build, by file, with the file's stamp and a digest of its text.
pub type Metas = HashMap<PathBuf, (Stamp, u64, Arc<Meta>)>;

/// A page to render. Its text is not kept, so that memory does not grow with the site.
#[derive(Debug)]
pub struct Page {
    pub entry: Entry,
    /// Its file's path from the site's folder.
    pub name: String,
    pub output: String,
    /// Of its text.
    pub digest: u64,
    pub meta: Arc<Meta>,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub pages: Vec<Page>,
    /// Files that are published as they are.
    pub copied: Vec<Entry>,
    /// Output paths of the pages left out as drafts.
    pub drafts: BTreeSet<String>,
    /// Output paths of the pages that could not be read.
    pub unreadable: BTreeSet<String>,
}

impl Outline {
    pub fn read(
        layout: &Layout,
        entries: Vec<Entry>,
        drafts: bool,
        metas: &mut Metas,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut outline = Self::default();
        let mut pages = Vec::new();
        for entry in entries {
            match layout.page_output(&entry.path) {
                Some(output) => pages.push((entry, output)),
                None => outline.copied.push(entry),
            }
        }
        let read = |(entry, output): (Entry, String)| {
            let name = name_from(&layout.root, &entry.file);
            let (digest, meta) = match metas.get(&entry.file) {
                Some((stamp, digest, meta)) if *stamp == entry.stamp => (*digest, Arc::clone(meta)),
                _ => match Source::read(&name, &entry.file) {
                    Ok(source) => (digest(&source.text), Arc::new(front::read(&source))),
                    Err(problem) => return Err((output, problem)),
                },
            };
            Ok(Page {
                entry,
                name,
                output,
                digest,
                meta,
            })
        };
        let pages: Vec<_> = pages.into_par_iter().map(read).collect();
        metas.clear();
        for page in pages {
            match page {
                Ok(page) => {
                    if page.entry.settled {
                        metas.insert(
                            page.entry.file.clone(),
                            (page.entry.stamp, page.digest, Arc::clone(&page.meta)),
                        );
                    }
                    if page.meta.draft && !drafts {
                        outline.drafts.insert(page.output);
                    } else {
                        problems.extend_from_slice(&page.meta.problems);
                        outline.pages.push(page);
                    }
                }
                Err((output, problem)) => {
                    outline.unreadable.insert(output);
                    problems.push(problem);
                }
            }
        }
        outline
    }

    /// A site with no title takes its home page's. Its folder's name would make two copies of one
    /// site build differently.
    pub fn name_site(&self, config: &mut Config) {
        if config.title.trim().is_empty() {
            let home = self.pages.iter().find(|page| page.output == HOME);
            config.title = home.map_or("Tutorials", |page| &page.meta.title).to_owned();
        }
    }

    pub fn navigation(&self, demos: &Demos, theme: &Theme) -> Navigation {
        let pages = self
            .pages
            .iter()
            .map(|Page { output, meta, .. }| render::Entry {
                path: output.clone(),
                title: meta.title.clone(),
                description: meta.description.clone(),
                date: meta.date,
                order: meta.order,
                draft: meta.draft,
            });
        Navigation::new(
            pages.chain(demos.iter().map(super::demos::entry)).collect(),
            theme,
        )
    }
}
