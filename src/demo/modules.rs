//! The demos' wasm modules: from the cache if nothing has changed, or else from cargo.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::compile::{Module, compile};
use super::crates::Candidate;
use super::frame::Packages;
use super::inputs::Inputs;
use super::{Profile, toolchain};
use crate::diagnostic::Problem;
use crate::source::digest;

/// The cache entry that says what the last successful compile was made from.
const RECORD: &str = "compiled";

/// By demo.
type Modules = BTreeMap<String, Module>;

#[derive(Serialize, Deserialize)]
struct Record {
    inputs: Inputs,
    /// By demo, the digest of its cached module, the files that rustc read for it, and its packages.
    modules: BTreeMap<String, (u64, Vec<PathBuf>, Packages)>,
}

/// Each candidate that is missing from the result has an error among the problems.
pub fn obtain(
    site: &Path,
    cache: &Cache,
    profile: Profile,
    candidates: &[Candidate],
    inputs: &mut Inputs,
    problems: &mut Vec<Problem>,
) -> Modules {
    let names: Vec<_> = candidates.iter().map(|candidate| &candidate.name).collect();
    let key = digest((site, &names, toolchain::environment()));
    if let Some((recorded, modules)) = load(cache, key) {
        inputs.merge(&recorded);
        return modules;
    }

    // A site has one workspace, unless its demos are crates that stand alone.
    let mut workspaces: BTreeMap<&Path, Vec<&Candidate>> = BTreeMap::new();
    for candidate in candidates {
        workspaces
            .entry(&candidate.own().manifest.workspace)
            .or_default()
            .push(candidate);
    }
    let mut modules = BTreeMap::new();
    for (workspace, members) in workspaces {
        match compile(site, workspace, &members, profile, inputs, problems) {
            Ok(compiled) => modules.extend(compiled),
            Err(problem) if problems.contains(&problem) => {}
            Err(problem) => problems.push(problem),
        }
    }

    modules
        .values()
        .flat_map(|module| module.read.iter().chain(&module.packages.loader))
        .for_each(|path| inputs.note(path));
    // A preview keeps its demos in memory, and its next edit would outdate the entries anyway.
    if modules.len() == candidates.len() && profile != Profile::Quick {
        store(cache, key, inputs, &modules);
    }
    modules
}

fn entry(demo: &str) -> String {
    format!("{demo}.module")
}

fn load(cache: &Cache, key: u64) -> Option<(Inputs, Modules)> {
    let [json] = cache.get(RECORD, key)?;
    let record: Record = serde_json::from_slice(&json).ok()?;
    if !record.inputs.are_unchanged() {
        return None;
    }
    let modules = record
        .modules
        .into_iter()
        .map(|(name, (digest, read, packages))| {
            let [wasm] = cache.get(&entry(&name), digest)?;
            let module = Module {
                wasm,
                digest,
                read,
                packages,
            };
            Some((name, module))
        });
    Some((record.inputs, modules.collect::<Option<_>>()?))
}

fn store(cache: &Cache, key: u64, inputs: &Inputs, modules: &Modules) {
    let mut record = Record {
        inputs: inputs.clone(),
        modules: BTreeMap::new(),
    };
    for (name, module) in modules {
        cache.put(&entry(name), module.digest, &[&module.wasm]);
        let facts = (module.digest, module.read.clone(), module.packages.clone());
        record.modules.insert(name.clone(), facts);
    }
    if let Ok(json) = serde_json::to_vec(&record) {
        cache.put(RECORD, key, &[&json]);
    }
}
