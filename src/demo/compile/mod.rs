//! Has cargo compile the demos' crates to wasm, unless the cache has their modules already.

mod cached;
mod calls;
mod copies;
mod freshness;
mod job;
mod lock;
mod module;
mod packages;
mod report;
mod toolchain;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::path::Path;

use super::cache::DemoCache;
use super::cargo::manifest::{self, Manifest};
use super::cargo::{Profile, config};
use super::discover::Candidate;
use super::stamps::Stamps;
use crate::diagnostic::{Problem, Problems};
use crate::source::{digest, name_from};

pub use cached::Modules;
pub use module::{TunedModule, WasmModule};
pub use packages::{LOADER, LOADER_BUNDLE};

/// What a build asks to have compiled, by the names of the candidates.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub taken: &'a BTreeSet<String>,
    /// Those that some listing edits.
    pub edited: &'a BTreeSet<String>,
}

impl Order<'_> {
    /// Whether a candidate needs a tunable copy, as an edited library demo does.
    fn tunes(self, candidate: &Candidate) -> bool {
        let mut crates = candidate.crates.iter();
        self.edited.contains(&candidate.name)
            && candidate.program.is_none()
            && crates.any(|local| local.manifest.depends_on("playdoc-arena"))
    }
}

/// Compiles the candidates that `order` takes. Each of those that is missing from the result has an
/// error among the problems.
pub fn modules(
    site: &Path,
    profile: Profile,
    candidates: &[Candidate],
    order: Order,
    inputs: &mut Stamps,
    problems: &mut Problems,
) -> Modules {
    let choices = candidates
        .iter()
        .map(|it| (&it.name, it.demo_folder.settings.optimize, order.tunes(it)));
    let choices = Vec::from_iter(choices);
    problems.extend(incomplete_profiles(site, candidates));
    // A crate or its build script may read any variable. Cargo knows which, so it is asked again.
    let key = digest((site, &choices, BTreeMap::from_iter(env::vars_os())));
    // A demo plays the same in both profiles, so a preview starts with what `build` has compiled.
    let cache = &DemoCache::new(site, Profile::Small);
    if let Some((recorded, modules)) = cached::load(cache, key) {
        inputs.merge(&recorded);
        return modules;
    }

    let mut modules = Modules::new();
    for group in groups(candidates, inputs) {
        let compiled = check_names_differ(&group)
            .and_then(|()| calls::compile(site, &group, order, profile, inputs, problems));
        modules.extend(problems.take(compiled).unwrap_or_default());
    }
    modules
        .values()
        .flat_map(|module| &module.packages.loader)
        .for_each(|path| inputs.note(path));
    // A preview keeps its demos in memory, and its next edit would outdate the entries anyway.
    if modules.len() == candidates.len() && profile != Profile::Quick {
        cached::store(cache, key, inputs, &modules);
    }
    modules
}

/// Sorts demos into the groups that are compiled together. A site has one group, unless some demos are
/// crates that stand alone or have cargo configuration of their own.
fn groups<'a>(candidates: &'a [Candidate], inputs: &mut Stamps) -> Vec<Vec<&'a Candidate>> {
    let mut groups: Vec<(_, Vec<_>)> = Vec::new();
    for candidate in candidates {
        let manifest @ Manifest { workspace, .. } = candidate.home();
        config::note(&manifest.folder, workspace, inputs);
        let key = (
            workspace,
            config::identity(config::folder(manifest), workspace),
        );
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, members)) => members.push(candidate),
            None => groups.push((key, vec![candidate])),
        }
    }
    groups.into_iter().map(|(_, members)| members).collect()
}

/// Copying a demo's folder leads here. If only the libraries' names are the same, cargo merely warns,
/// and writes one demo over the other.
fn check_names_differ(candidates: &[&Candidate]) -> Result<(), Problem> {
    let mut seen = BTreeMap::new();
    let libraries = candidates
        .iter()
        .filter(|found| found.program.is_none() && !found.is_derived());
    for Candidate { name, crates, .. } in libraries {
        if let Some((other, folder)) =
            seen.insert(crates[0].output_name(), (name, &crates[0].manifest.folder))
            && *folder != crates[0].manifest.folder
        {
            let problem = Problem::error(format!("the crates of `{other}` and `{name}` have the same name"))
                .hint("give each demo its own `name`, under `[package]` and under `[lib]` if it has one there");
            return Err(crates[0].manifest.locate(problem, "name"));
        }
    }
    Ok(())
}

/// A warning for each workspace in which playdoc's arguments make up for a line that is missing.
fn incomplete_profiles(site: &Path, candidates: &[Candidate]) -> Problems {
    let manifests = candidates.iter().map(|found| &found.own().manifest);
    let workspaces = BTreeMap::from_iter(manifests.map(|own| (&own.workspace, &own.document)));
    let mut problems = Problems::default();
    for (workspace, document) in workspaces {
        let incomplete = Profile::ALL.into_iter();
        for profile in incomplete.filter(|profile| profile.is_incomplete_in(document)) {
            let name = profile.name();
            let message =
                format!("`cargo test` will fail, since the profile `{name}` has no `inherits`");
            problems.push(
                Problem::warning(message)
                    .in_file(name_from(site, &workspace.join(manifest::FILE)))
                    .hint(format!(
                        "add `[profile.{name}]` with `inherits = \"release\"`"
                    )),
            );
        }
    }
    problems
}
