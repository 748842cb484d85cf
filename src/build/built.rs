//! A site that has been built and checked.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::cache::{Blobs, PageCache};
use crate::demo::Demos;
use crate::diagnostic::{Problem, Problems};
use crate::output::{Contents, Output, Store};
use crate::source::digest;
use crate::theme::Edition;

pub type Make = Box<dyn Fn(&Store) -> Result<Blobs, Problem> + Send + Sync>;

/// Files that are slow to make and that no page's HTML depends on.
pub(super) struct Deferred {
    /// The output path of each of the files starts with this.
    prefix: String,
    /// A digest of all that the files are made from.
    key: u64,
    make: Make,
    made: OnceLock<Result<Blobs, Problem>>,
    /// An edition keeps its files in a store of its own.
    store: Option<Arc<Store>>,
}

impl Deferred {
    pub fn new(prefix: String, key: u64, make: Make) -> Self {
        Self {
            prefix,
            key,
            make,
            made: OnceLock::new(),
            store: None,
        }
    }
}

pub struct Built {
    /// Every file, but for those that a preview defers.
    pub output: Output,
    pub(super) deferred: Vec<Deferred>,
    /// Where deferred files go once they are made.
    pub(super) store: Arc<Store>,
    pub demos: Arc<Demos>,
    /// How many pages the author wrote, and how many of those came from the cache.
    pub pages: usize,
    pub reused: usize,
    /// The path of `base_url`.
    pub base_path: String,
    /// This digest changes when a copied file does, which no page's HTML shows.
    pub copied: u64,
}

impl Built {
    /// The file at an output path, made now if it was deferred. A bundle is [`Contents::Stored`]
    /// and may be large: [`Store::read_at`] gives any part of it.
    pub fn get(&self, path: &str) -> Result<Option<Contents>, Problem> {
        if let Some(contents) = self.output.get(path) {
            return Ok(Some(contents.clone()));
        }
        let mut all = self.deferred.iter();
        let Some(deferred) = all.find(|deferred| path.starts_with(&deferred.prefix)) else {
            return Ok(None);
        };
        let store = deferred.store.as_ref().unwrap_or(&self.store);
        let made = deferred.made.get_or_init(|| (deferred.make)(store));
        let blob = made.as_ref().map_err(Problem::clone)?.get(path);
        Ok(blob.map(|blob| Contents::Stored(Arc::clone(store), *blob)))
    }

    /// Drops the deferred files that the original has too, such as the demos' bundles.
    pub(super) fn leave_shared(&mut self, edition: &Edition, original: &Self) {
        self.deferred.retain(|own| {
            let path = edition.locate(&own.prefix);
            let mut pending = original.deferred.iter();
            !original.output.contains_key(&*path) && !pending.any(|other| other.prefix == path)
        });
    }

    /// Moves a translation's files to their places in the whole site. A shared file stays as it is.
    pub(super) fn add_edition(&mut self, other: Self, edition: &Edition, problems: &mut Problems) {
        for (path, contents) in other.output {
            let place = edition.locate(&path);
            if !self.output.contains_key(&*place) {
                self.output.insert(place.into_owned(), contents);
            } else if place != path {
                let message = format!("two files would both be published as `{place}`");
                problems.push(
                    Problem::error(message).hint(
                        "that folder is an edition's: remove the redirect that leads from it",
                    ),
                );
            }
        }
        for deferred in other.deferred {
            let prefix = edition.locate(&deferred.prefix).into_owned();
            let root = prefix[..prefix.len() - deferred.prefix.len()].to_owned();
            let make = move |store: &Store| {
                let files = (deferred.make)(store)?.into_iter();
                Ok(Blobs::from_iter(
                    files.map(|(path, blob)| (format!("{root}{path}"), blob)),
                ))
            };
            self.deferred.push(Deferred {
                store: Some(Arc::clone(&other.store)),
                ..Deferred::new(prefix, 0, Box::new(make))
            });
        }
        self.pages += other.pages;
        self.reused += other.reused;
        self.copied = digest((self.copied, other.copied));
    }

    /// Makes all deferred files now.
    pub(super) fn complete(&mut self, cache: &PageCache, problems: &mut Problems) {
        let made = self
            .deferred
            .par_drain(..)
            .map(|deferred| cache.derive(&deferred.prefix, deferred.key, deferred.make));
        for files in made.collect::<Vec<_>>() {
            self.output
                .extend(problems.take(files).into_iter().flatten());
        }
    }
}
