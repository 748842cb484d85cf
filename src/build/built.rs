//! A site that has been built and checked.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::cache::Cache;
use crate::demo::Demos;
use crate::diagnostic::Problem;
use crate::output::Output;
use crate::render::File;

pub type Make = Box<dyn Fn() -> Result<Vec<File>, Problem> + Send + Sync>;

/// Files that are slow to make and that no page's HTML depends on.
pub(super) struct Deferred {
    /// What the output path of each of them starts with.
    prefix: String,
    /// A digest of their inputs.
    key: u64,
    make: Make,
    made: OnceLock<Result<Vec<File>, Problem>>,
}

impl Deferred {
    pub fn new(prefix: String, key: u64, make: Make) -> Self {
        Self {
            prefix,
            key,
            make,
            made: OnceLock::new(),
        }
    }
}

pub struct Built {
    /// Every file, but for those that a preview defers.
    pub output: Output,
    pub(super) deferred: Vec<Deferred>,
    pub demos: Arc<Demos>,
    /// How many pages the author wrote, and how many of those came from the cache.
    pub pages: usize,
    pub reused: usize,
    /// The path of `base_url`.
    pub base_path: String,
    /// Changes when a copied file does, which no page's HTML shows.
    pub copied: u64,
}

impl Built {
    /// The file at an output path, made now if it was deferred.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Problem> {
        if let Some(contents) = self.output.get(path) {
            return match contents.read() {
                Ok(bytes) => Ok(Some(bytes)),
                // A copied file that was deleted just now.
                Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
                Err(error) => Err(Problem::error(format!("cannot read `{path}`: {error}"))),
            };
        }
        let Some(deferred) = self
            .deferred
            .iter()
            .find(|deferred| path.starts_with(&deferred.prefix))
        else {
            return Ok(None);
        };
        let files = deferred
            .made
            .get_or_init(&deferred.make)
            .as_ref()
            .map_err(Problem::clone)?;
        Ok(files
            .iter()
            .find(|file| file.path == path)
            .map(|file| file.bytes.clone()))
    }

    /// Makes all deferred files now.
    pub(super) fn complete(&mut self, cache: &Cache, problems: &mut Vec<Problem>) {
        let made = self
            .deferred
            .par_drain(..)
            .map(|deferred| cache.derive(&deferred.prefix, deferred.key, deferred.make));
        for files in made.collect::<Vec<_>>() {
            match files {
                Ok(files) => self.output.extend(files),
                Err(problem) => problems.push(problem),
            }
        }
    }
}
