//! From the folders in `demos/` to demos that are ready to embed: find, compile, bind, inspect.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::assemble::assemble;
use super::bundle::Contents;
use super::cache::{Cache, digest};
use super::compile::{Module, compile};
use super::crates::{Candidate, Finder};
use super::frame::{self, Home, Packages};
use super::inputs::Inputs;
use super::{Demo, Demos, FOLDER, check_name, manifest, package, toolchain};
use crate::diagnostic::Problem;
use crate::source::{Files, name_from};

const NO_DEMO: &str = "its folder has no Cargo.toml, no index.html, and no demo.toml with a `path`; \
    `playdoc new demo NAME` makes a demo";
const NO_CDYLIB: &str = "its Cargo.toml needs `crate-type = [\"cdylib\"]` under `[lib]`, or a binary \
    that is named in a demo.toml";

/// The cache entry that says what the last successful compile was made from.
const RECORD: &str = "compiled";

#[derive(Serialize, Deserialize)]
struct Record {
    inputs: Inputs,
    /// By demo, the key of its cached module, the files that rustc read for it, and its packages.
    modules: BTreeMap<String, (u64, Vec<PathBuf>, Packages)>,
}

/// Builds every demo of a site. Cargo runs only if there is a Rust demo and something has changed.
pub fn build(files: &Files) -> (Demos, Vec<Problem>) {
    let site = files.root();
    let (mut demos, mut problems) = (Demos::default(), Vec::new());
    let candidates = find(files, &mut demos, &mut problems);
    if candidates.is_empty() {
        return (demos, problems);
    }

    let cache = Cache::new(site);
    let modules = modules(site, &cache, &candidates, &mut demos.inputs, &mut problems);
    let outcomes: Vec<_> = candidates
        .par_iter()
        .map(|candidate| {
            let module = modules.get(&candidate.name)?;
            let mut found = Vec::new();
            let outcome = assemble(site, &cache, candidate, module, &mut found);
            Some((module, outcome, found))
        })
        .collect();
    for (candidate, outcome) in candidates.iter().zip(outcomes) {
        let name = candidate.name.clone();
        match outcome {
            Some((module, Ok(Ok(demo)), found)) => {
                problems.extend(found);
                for path in module
                    .read
                    .iter()
                    .filter(|path| !is_bundled(candidate, path))
                {
                    problems.push(left_out(&name, &name_from(site, path)));
                    demos.watched.insert(path.clone());
                }
                demos.built.insert(name, demo);
            }
            Some((_, Ok(Err(reason)), _)) => drop(demos.others.insert(name, reason)),
            Some((_, Err(problem), _)) => {
                problems.push(problem);
                demos.broken.insert(name);
            }
            None => drop(demos.broken.insert(name)),
        }
    }
    (demos, problems)
}

fn find(files: &Files, demos: &mut Demos, problems: &mut Vec<Problem>) -> Vec<Candidate> {
    let mut finder = Finder::new(files);
    let mut candidates = Vec::new();
    let folders = finder.folders().map_err(|problem| problems.push(problem));
    for (name, folder) in folders.unwrap_or_default() {
        match examine(
            &name,
            &folder,
            files,
            &mut finder,
            &mut demos.watched,
            problems,
        ) {
            Ok(Found::Crate(candidate)) => candidates.push(candidate),
            Ok(Found::Page(demo)) => drop(demos.built.insert(name, demo)),
            Ok(Found::Other(reason)) => drop(demos.others.insert(name, reason)),
            Err(problem) => {
                // Demos that share a broken crate each find the same fault.
                if !problems.contains(&problem) {
                    problems.push(problem);
                }
                demos.broken.insert(name);
            }
        }
    }
    demos.inputs = finder.inputs;
    demos.watched.insert(files.root().join(FOLDER));
    for local in finder.crates.values() {
        let (folder, workspace) = (&local.manifest.folder, &local.manifest.workspace);
        let holds_site = files.root().starts_with(folder);
        match holds_site {
            true => demos
                .watched
                .extend(["src", "examples"].map(|name| folder.join(name))),
            false => drop(demos.watched.insert(folder.clone())),
        }
        demos
            .watched
            .extend([manifest::FILE, "Cargo.lock"].map(|name| workspace.join(name)));
    }
    for candidate in &candidates {
        Contents::note_inputs(files.root(), candidate, &mut demos.inputs);
    }
    candidates
}

/// What a folder in `demos/` turns out to be.
enum Found {
    Crate(Candidate),
    Page(Demo),
    Other(&'static str),
}

fn examine(
    name: &str,
    folder: &Path,
    files: &Files,
    finder: &mut Finder,
    watched: &mut BTreeSet<PathBuf>,
    problems: &mut Vec<Problem>,
) -> Result<Found, Problem> {
    watched.insert(folder.to_owned());
    let Some(mut home) = Home::read(name, folder, files, &mut finder.inputs, problems)? else {
        return Ok(Found::Other(NO_DEMO));
    };
    let mut watch =
        |home: &Home| watched.extend(home.asset_roots.iter().map(|(_, path)| path.clone()));
    if let Some(crate_folder) = package::locate(&home, files, &mut finder.inputs)? {
        let candidate = finder.candidate(home, &crate_folder)?;
        let candidate = candidate.inspect(|candidate| watch(&candidate.home));
        return Ok(candidate.map_or(Found::Other(NO_CDYLIB), Found::Crate));
    }
    if !folder.join(frame::ENTRY).is_file() {
        return Ok(Found::Other(NO_DEMO));
    }
    check_name(name)?;
    home.read_assets(None, files, &mut finder.inputs)?;
    watch(&home);
    frame::from_folder(files.root(), &home, problems).map(Found::Page)
}

/// The candidates' wasm, from the cache if nothing has changed, or else from cargo.
fn modules(
    site: &Path,
    cache: &Cache,
    candidates: &[Candidate],
    inputs: &mut Inputs,
    problems: &mut Vec<Problem>,
) -> BTreeMap<String, Module> {
    let names: Vec<_> = candidates.iter().map(|candidate| &candidate.name).collect();
    let key = digest((site, &names, toolchain::environment()));
    if let Some((recorded, modules)) = cached_modules(cache, key) {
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
        match compile(site, workspace, &members, inputs, problems) {
            Ok(compiled) => modules.extend(compiled),
            Err(problem) if problems.contains(&problem) => {}
            Err(problem) => problems.push(problem),
        }
    }

    modules
        .values()
        .flat_map(|module| module.read.iter().chain(&module.packages.loader))
        .for_each(|path| inputs.note(path));
    if modules.len() == candidates.len() {
        let mut record = Record {
            inputs: inputs.clone(),
            modules: BTreeMap::new(),
        };
        for (name, module) in &modules {
            let key = digest(&module.wasm);
            cache.put(&format!("{name}.module"), key, &[&module.wasm]);
            record.modules.insert(
                name.clone(),
                (key, module.read.clone(), module.packages.clone()),
            );
        }
        if let Ok(json) = serde_json::to_vec(&record) {
            cache.put(RECORD, key, &[&json]);
        }
    }
    modules
}

fn cached_modules(cache: &Cache, key: u64) -> Option<(Inputs, BTreeMap<String, Module>)> {
    let [json] = cache.get(RECORD, key)?;
    let record: Record = serde_json::from_slice(&json).ok()?;
    if !record.inputs.are_unchanged() {
        return None;
    }
    let modules = record
        .modules
        .into_iter()
        .map(|(name, (key, read, packages))| {
            let [wasm] = cache.get(&format!("{name}.module"), key)?;
            Some((
                name,
                Module {
                    wasm,
                    read,
                    packages,
                },
            ))
        });
    Some((record.inputs, modules.collect::<Option<_>>()?))
}

fn is_bundled(candidate: &Candidate, path: &Path) -> bool {
    // A build script may watch a folder, or a file that is not there.
    !path.is_file()
        || candidate.crates.iter().any(|local| {
            local.tree.contains_key(&*crate::url::compose(&name_from(
                &local.manifest.folder,
                path,
            )))
        })
}

fn left_out(demo: &str, file: &str) -> Problem {
    Problem::warning(format!(
        "the source bundle of `{demo}` will not compile without `{file}`"
    ))
    .in_file(file)
    .hint("a bundle holds the files in its crates' folders that are neither hidden nor ignored")
}
