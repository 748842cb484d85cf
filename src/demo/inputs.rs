//! The files that a result was made from, for telling quickly whether it still holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::source::Stamp;

/// Files and folders with their stamps. A folder's stamp changes when an entry comes or goes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs(BTreeMap<PathBuf, Stamp>);

impl Inputs {
    /// Call this before reading, so that an edit in between counts as a change. The path need not
    /// exist.
    pub fn note(&mut self, path: &Path) {
        if !self.0.contains_key(path) {
            self.renew(path);
        }
    }

    /// Accepts the path as it is now, after the build itself has written to it.
    pub fn renew(&mut self, path: &Path) {
        self.0.insert(path.to_owned(), Stamp::of(path));
    }

    /// Adds the paths that are not noted yet.
    pub fn merge(&mut self, other: &Self) {
        for (path, stamp) in &other.0 {
            self.0.entry(path.clone()).or_insert(*stamp);
        }
    }

    pub fn are_unchanged(&self) -> bool {
        self.0.iter().all(|(path, stamp)| Stamp::of(path) == *stamp)
    }
}
