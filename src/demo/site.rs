//! All the demos of a site, and what they were made from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::agenda::Agenda;
use super::discover::Rejection;
use super::model::Demo;
use super::reuse::Memo;
use super::stamps::Stamps;
use super::words::DemoWords;
use crate::diagnostic::Problems;
use crate::source::{Stamp, digest};
use crate::stage::Stages;

/// All the demos of a site.
#[derive(Clone, Debug, Default)]
pub struct Demos {
    built: BTreeMap<String, Demo>,
    /// The source of each demo that has stages, whether or not it compiles.
    pub(super) stages: BTreeMap<String, Arc<Stages>>,
    /// For each of those that is built, a demo for each of its stages.
    pub(super) staged: BTreeMap<String, Vec<Demo>>,
    /// The demos that cannot be shown, because they have failed or have been put off.
    broken: BTreeSet<String>,
    /// The other folders in `demos/`, each with the reason why it is no demo.
    others: BTreeMap<String, &'static str>,
    /// The keys of the demos and stages that some listing edits.
    pub edited: BTreeSet<String>,
    pub(super) inputs: Stamps,
    /// The files that decide which others belong to a demo. They never call for a compile themselves.
    pub(super) rules: BTreeMap<PathBuf, Stamp>,
    pub(super) watched: BTreeSet<PathBuf>,
    /// The folders of the demos that need no compiling.
    pub(super) page_folders: BTreeSet<PathBuf>,
    pub(super) has_crates: bool,
    pub(super) memo: Memo,
}

impl Demos {
    /// Records what came of the folder `name`.
    pub(super) fn add(
        &mut self,
        name: &str,
        outcome: Result<Demo, Rejection>,
        problems: &mut Problems,
    ) {
        let name = name.to_owned();
        match outcome {
            Ok(demo) => drop(self.built.insert(name, demo)),
            Err(Rejection::NoDemo(reason)) => drop(self.others.insert(name, reason)),
            Err(Rejection::Broken(problem)) => {
                problems.extend(problem);
                self.broken.insert(name);
            }
        }
    }

    /// Watches what compiling depended on as well. A crate that fails or is left out gives no list of
    /// its files, so those that `earlier` watched are kept for it.
    pub fn watch_compiler_inputs(&mut self, earlier: &Self, agenda: Agenda) {
        self.watched.extend(self.inputs.watched().cloned());
        if !self.broken.is_empty() || agenda == Agenda::Nothing {
            self.watched.extend(earlier.watched.iter().cloned());
        }
    }

    /// The same demos with an edition's words, which are given by the demos' names.
    pub fn translated(&self, words: &BTreeMap<String, Arc<DemoWords>>) -> Self {
        let mut demos = self.clone();
        let stages = demos.staged.values_mut().flatten();
        for demo in demos.built.values_mut().chain(stages) {
            if let Some(words) = words.get(&demo.name) {
                words.apply_to_declaration(&mut demo.declaration);
                demo.digest = digest((demo.digest, words));
                demo.words = Arc::clone(words);
            }
        }
        demos
    }

    /// The demo of this name. One that has stages plays as the last of them.
    pub fn get(&self, name: &str) -> Option<&Demo> {
        self.built.get(name)
    }

    pub fn stage(&self, name: &str, stage: &str) -> Option<&Demo> {
        let mut each = self.each_stage(name).iter();
        each.find(|demo| demo.stage() == Some(stage))
    }

    /// A demo's stages in order, each ready to embed. A demo without stages has none.
    pub fn each_stage(&self, name: &str) -> &[Demo] {
        self.staged.get(name).map_or(&[], Vec::as_slice)
    }

    /// The files of a demo's stages. They are known even if the demo does not compile.
    pub fn stages(&self, name: &str) -> Option<&Arc<Stages>> {
        self.stages.get(name)
    }

    pub fn all_stages(&self) -> impl Iterator<Item = &Arc<Stages>> {
        self.stages.values()
    }

    /// Goes through the demos, and through the stages of each after it.
    pub fn with_stages(&self) -> impl Iterator<Item = &Demo> {
        let demos = self.iter();
        demos.flat_map(|demo| [demo].into_iter().chain(self.each_stage(&demo.name)))
    }

    /// Whether building again would compile more.
    pub fn is_unfinished(&self) -> bool {
        self.has_pending() || self.has_outdated()
    }

    /// Whether a later build will compile this demo for the first time.
    pub fn is_pending(&self, name: &str) -> bool {
        self.memo.put_off.contains(name)
    }

    pub fn has_pending(&self) -> bool {
        !self.memo.put_off.is_empty()
    }

    /// Whether a later build will bring a demo or a stage up to date with its source.
    pub fn has_outdated(&self) -> bool {
        !self.memo.waiting.is_empty() && !self.has_failed()
    }

    pub fn has_failed(&self) -> bool {
        !self.broken.is_subset(&self.memo.put_off)
    }

    /// Whether any demo needs cargo.
    pub fn has_crates(&self) -> bool {
        self.has_crates
    }

    /// Whether a change to this path is one for cargo.
    pub fn is_compiled_from(&self, path: &Path) -> bool {
        let is_within = |all: &BTreeSet<PathBuf>| path.ancestors().any(|it| all.contains(it));
        self.has_crates
            && is_within(&self.watched)
            && !is_within(&self.page_folders)
            && !self.rules.contains_key(path)
    }

    /// Whether a later build will compile this stage, or the last one of this demo.
    pub fn is_waiting(&self, demo: &Demo) -> bool {
        let last = || self.each_stage(&demo.name).last()?.stage();
        let key = super::key(&demo.name, demo.stage().or_else(last));
        self.memo.waiting.contains(&key)
    }

    /// Goes through the demos in order of name.
    pub fn iter(&self) -> impl Iterator<Item = &Demo> {
        self.built.values()
    }

    /// Goes through the demos that the menu and the automatic galleries show.
    pub fn listed(&self) -> impl Iterator<Item = &Demo> {
        self.iter().filter(|demo| demo.declaration.listed)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.built.keys().map(String::as_str)
    }

    /// Whether a demo failed to build, which is reported once and not at each embed, or is pending.
    pub fn is_broken(&self, name: &str) -> bool {
        self.broken.contains(name)
    }

    /// The demos that failed to build, or are pending.
    pub fn broken(&self) -> &BTreeSet<String> {
        &self.broken
    }

    /// For a folder in `demos/` that is no demo, a hint at what would make it one.
    pub fn hint(&self, name: &str) -> Option<&str> {
        self.others.get(name).copied()
    }

    /// The folders and files whose changes matter, some of them outside `demos/`.
    pub fn watched(&self) -> impl Iterator<Item = &PathBuf> {
        self.watched.iter()
    }

    /// Whether building again would give the same demos. It reads no file's contents.
    pub fn is_current(&self) -> bool {
        self.broken.is_empty()
            && self.memo.waiting.is_empty()
            && self.are_sources_unchanged(&self.edited)
    }

    /// Whether these demos were made from the files as they are now, and for the same `edited` ones.
    pub fn are_sources_unchanged(&self, edited: &BTreeSet<String>) -> bool {
        self.edited == *edited
            && self.inputs.are_unchanged()
            && self
                .rules
                .iter()
                .all(|(path, stamp)| Stamp::of(path) == *stamp)
    }
}
