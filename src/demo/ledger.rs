//! A record, in cargo's target folder, of the code that each local crate was last compiled from.
//!
//! Cargo judges by modification times. It misses a file replaced by an older one, and it confuses
//! the crates of two sites that share a target folder. A lost ledger only costs a compile.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::cache::digest;
use super::crates::Crate;
use crate::source::name_from;

/// The 1 is the format.
const FILE: &str = "playdoc-sources-1.json";

pub struct Ledger<'a> {
    path: PathBuf,
    workspace: &'a Path,
    /// By the name that a crate's output has in the target folder.
    digests: BTreeMap<String, u64>,
}

impl<'a> Ledger<'a> {
    pub fn open(target_folder: &Path, workspace: &'a Path) -> Self {
        let path = target_folder.join(FILE);
        let json = fs::read(&path).unwrap_or_default();
        let digests = serde_json::from_slice(&json).unwrap_or_default();
        Self {
            path,
            workspace,
            digests,
        }
    }

    pub fn vouches_for(&self, local: &Crate) -> bool {
        self.digests.get(&local.output_name()) == Some(&self.digest(local))
    }

    /// Called before cargo starts, in case it is killed halfway.
    pub fn forget_changed<'c>(&mut self, crates: impl Iterator<Item = &'c Crate>) {
        for local in crates {
            if !self.vouches_for(local) {
                self.digests.remove(&local.output_name());
            }
        }
        self.save();
    }

    pub fn record<'c>(&mut self, compiled: impl Iterator<Item = &'c Crate>) {
        for local in compiled {
            self.digests.insert(local.output_name(), self.digest(local));
        }
        self.save();
    }

    /// Covers what tells cargo's crates apart, and the files that usually reach the compiler.
    fn digest(&self, local: &Crate) -> u64 {
        let files = local.tree.iter();
        let code = files.filter(|(name, _)| name.starts_with("src/") || *name == "build.rs");
        let place = name_from(self.workspace, &local.manifest.folder);
        digest((&local.package, place, Vec::from_iter(code)))
    }

    fn save(&self) {
        let _ = serde_json::to_vec(&self.digests).map(|json| fs::write(&self.path, json));
    }
}
