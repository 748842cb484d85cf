//! A record, in cargo's target folder, of the code that each local crate was last compiled from.
//!
//! Cargo judges by modification times. It misses a file replaced by an older one, and it confuses
//! the crates of two sites that share a target folder. A lost ledger only costs a compile.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::crates::Crate;
use super::profile::Profile;
use super::program::Program;
use crate::source::{digest, name_from};

/// What cargo compiles in one piece: a crate's library, or one of its programs.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub local: &'a Crate,
    pub program: Option<&'a Program>,
}

impl Unit<'_> {
    fn output_name(self) -> String {
        match self.program {
            Some(Program { role, name, .. }) => {
                format!("{}/{}/{name}", self.local.package, role.word())
            }
            None => self.local.output_name(),
        }
    }
}

pub struct Ledger<'a> {
    path: PathBuf,
    workspace: &'a Path,
    /// By the name that a crate's output has in the target folder.
    digests: BTreeMap<String, u64>,
}

impl<'a> Ledger<'a> {
    pub fn open(target_folder: &Path, profile: Profile, workspace: &'a Path) -> Self {
        // The 1 is the format.
        let path = target_folder.join(format!("{}-sources-1.json", profile.name()));
        let json = fs::read(&path).unwrap_or_default();
        let digests = serde_json::from_slice(&json).unwrap_or_default();
        Self {
            path,
            workspace,
            digests,
        }
    }

    pub fn vouches_for(&self, unit: Unit) -> bool {
        self.digests.get(&unit.output_name()) == Some(&self.digest(unit))
    }

    /// Called before cargo starts, in case it is killed halfway.
    pub fn forget_changed<'c>(&mut self, units: impl Iterator<Item = Unit<'c>>) {
        for unit in units {
            if !self.vouches_for(unit) {
                self.digests.remove(&unit.output_name());
            }
        }
        self.save();
    }

    pub fn record<'c>(&mut self, compiled: impl Iterator<Item = Unit<'c>>) {
        for unit in compiled {
            self.digests.insert(unit.output_name(), self.digest(unit));
        }
        self.save();
    }

    /// Covers what tells cargo's crates apart, and the files that usually reach the compiler.
    fn digest(&self, Unit { local, program }: Unit) -> u64 {
        let code = local.tree.iter().filter(|(name, _)| {
            let is_shared =
                name.starts_with("src/") && !name.starts_with("src/bin/") && *name != "src/main.rs";
            is_shared || *name == "build.rs" || program.is_some_and(|program| program.owns(name))
        });
        let place = name_from(self.workspace, &local.manifest.folder);
        digest((&local.package, place, Vec::from_iter(code)))
    }

    fn save(&self) {
        let _ = serde_json::to_vec(&self.digests).map(|json| fs::write(&self.path, json));
    }
}
