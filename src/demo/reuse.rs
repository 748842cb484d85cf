//! Chooses which crates a build compiles, and keeps what it made of the others.
//!
//! One edit may change every stage of a demo. A preview compiles those on screen first, and shows the
//! others as they were until later builds have caught up with them, a few at a time. At its start it
//! has none to show, and puts whole demos off.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::agenda::{self, Agenda, OnScreen};
use super::bundle::BundleSources;
use super::cargo::Profile;
use super::compile::{self, Modules, Order};
use super::discover::{Candidate, Rejection};
use super::model::Demo;
use super::stamps::Stamps;
use crate::diagnostic::Problems;
use crate::source::digest;

/// A demo or the reason why the crate is none, and the warnings that came with it.
type Made = (Result<Demo, &'static str>, Problems);

/// What earlier builds have made, by the names of the candidates.
#[derive(Clone, Debug, Default)]
pub struct Memo {
    /// The latest result that had no error.
    made: BTreeMap<String, Arc<Made>>,
    /// A digest of the source of each result that is still current.
    sources: BTreeMap<String, u64>,
    /// What else compiling has read, for the plain crates and for the stages.
    inputs: [Stamps; 2],
    /// What the last compile of the plain crates has reported.
    plain_problems: Problems,
    /// The candidates that some listing edits.
    edited: BTreeSet<String>,
    /// The candidates that are as an earlier build made them, although their source has changed.
    pub waiting: BTreeSet<String>,
    /// The names of the demos that a later build will compile for the first time.
    pub put_off: BTreeSet<String>,
}

/// One build's share of the compiling.
#[derive(Default)]
pub struct Turn {
    /// The candidates that were compiled, or that failed to.
    pub taken: BTreeSet<String>,
    pub modules: Modules,
}

impl Memo {
    /// Notes the keys of the demos and stages that listings edit. A demo's name stands for its last stage.
    pub fn set_edited(&mut self, candidates: &[Candidate], keys: &BTreeSet<String>) {
        let edited = names(candidates.iter().filter(|found| is_among(keys, found)));
        // A result without its tunable build is of no use to a page that now edits it.
        for name in edited.symmetric_difference(&self.edited) {
            self.made.remove(name);
        }
        self.edited = edited;
    }

    /// Chooses the demos that this build puts off.
    pub fn plan(&mut self, candidates: &[Candidate], agenda: Agenda) {
        let (made, unmade): (Vec<&Candidate>, Vec<_>) =
            (candidates.iter()).partition(|found| self.made.contains_key(&found.name));
        let unmade = BTreeMap::from_iter(unmade.into_iter().map(|found| {
            let is_slow = found.is_derived() || !found.own().manifest.depends_on("playdoc-arena");
            (&*found.demo_folder.name, is_slow)
        }));
        self.put_off = match agenda {
            Agenda::Everything => BTreeSet::new(),
            Agenda::Turn(on_screen) => agenda::put_off(&unmade, made.len(), on_screen),
            Agenda::Nothing => unmade.into_keys().map(str::to_owned).collect(),
        };
    }

    pub fn compile(
        &mut self,
        site: &Path,
        profile: Profile,
        candidates: &[Candidate],
        agenda: Agenda,
        inputs: &mut Stamps,
        problems: &mut Problems,
    ) -> Turn {
        let admitted =
            (candidates.iter()).filter(|it| !self.put_off.contains(&it.demo_folder.name));
        let admitted = Vec::from_iter(admitted);
        let on_screen = match agenda {
            Agenda::Everything => None,
            Agenda::Turn(on_screen) => on_screen,
            Agenda::Nothing => {
                self.waiting = names(admitted.into_iter().filter(|it| self.has_changed(it)));
                return Turn::default();
            }
        };
        let edited = &self.edited.clone();
        let compile = |taken: &BTreeSet<String>, inputs: &mut Stamps, problems: &mut Problems| {
            for candidate in candidates
                .iter()
                .filter(|found| taken.contains(&found.name))
            {
                BundleSources::note_inputs(site, candidate, inputs);
            }
            let order = Order { taken, edited };
            compile::modules(site, profile, candidates, order, inputs, problems)
        };
        let all = names(candidates);
        if self
            .made
            .extract_if(.., |name, _| !all.contains(name))
            .count()
            > 0
        {
            self.inputs[PLAIN] = Stamps::default();
        }
        let is_catching_up = !std::mem::take(&mut self.waiting).is_empty();
        let (stages, plain): (Vec<_>, Vec<_>) =
            admitted.into_iter().partition(|it| it.is_derived());
        if profile != Profile::Quick || stages.is_empty() {
            self.inputs = Default::default();
            let taken = names(plain.into_iter().chain(stages));
            let modules = compile(&taken, inputs, problems);
            return Turn { taken, modules };
        }

        // The plain crates are compiled all together or not at all, as cargo joins their features.
        let (mut taken, mut modules) = (BTreeSet::new(), Modules::new());
        if !self.outdated(&plain, PLAIN).is_empty() || plain.is_empty() {
            taken = names(plain.iter().copied());
            (self.inputs[PLAIN], self.plain_problems) = Default::default();
            modules = compile(&taken, &mut self.inputs[PLAIN], &mut self.plain_problems);
        }
        problems.extend(self.plain_problems.clone());

        // If something outdated every stage at each turn, short turns would never catch up.
        let is_restless = is_catching_up && !self.inputs[STAGES].are_unchanged();
        let outdated = self.outdated(&stages, STAGES);
        let is_busy = !taken.is_empty() && !is_catching_up;
        let urgent = self.urgent(&outdated, on_screen.filter(|_| !is_restless), is_busy);
        self.waiting = &names(outdated) - &urgent;
        modules.extend(compile(&urgent, &mut self.inputs[STAGES], problems));
        taken.extend(urgent);
        self.inputs.iter().for_each(|read| inputs.merge(read));
        Turn { taken, modules }
    }

    fn outdated<'a>(&mut self, lot: &[&'a Candidate], index: usize) -> Vec<&'a Candidate> {
        if self.inputs[index] == Stamps::default() || !self.inputs[index].are_unchanged() {
            self.inputs[index] = Stamps::default();
            (self.sources).retain(|name, _| lot.iter().all(|found| found.name != *name));
        }
        let lot = lot.iter().copied();
        lot.filter(|found| self.has_changed(found)).collect()
    }

    fn has_changed(&self, candidate: &Candidate) -> bool {
        !self.made.contains_key(&candidate.name)
            || self.sources.get(&candidate.name) != Some(&source_digest(candidate))
    }

    /// The stages to compile now. `is_busy` says that this build has something to show without them.
    fn urgent(
        &self,
        outdated: &[&Candidate],
        on_screen: OnScreen,
        is_busy: bool,
    ) -> BTreeSet<String> {
        let outdated = outdated.iter().copied();
        let Some(on_screen) = on_screen else {
            return names(outdated);
        };
        let urgent =
            names(outdated.clone().filter(|found| {
                !self.made.contains_key(&found.name) || is_among(on_screen, found)
            }));
        // A short turn keeps the next edit from waiting.
        match urgent.is_empty() && !is_busy {
            true => names(outdated.take(rayon::current_num_threads())),
            false => urgent,
        }
    }

    /// Notes what came of a candidate that was compiled.
    pub fn keep(
        &mut self,
        candidate: &Candidate,
        outcome: &Result<Demo, Rejection>,
        found: &Problems,
    ) {
        let name = candidate.name.clone();
        let outcome = match outcome {
            Ok(demo) => Ok(demo.clone()),
            Err(Rejection::NoDemo(reason)) => Err(*reason),
            Err(Rejection::Broken(_)) => {
                self.sources.remove(&name);
                return;
            }
        };
        self.sources.insert(name.clone(), source_digest(candidate));
        self.made.insert(name, Arc::new((outcome, found.clone())));
    }

    /// The demo that was last made of a candidate.
    pub fn demo(&self, candidate: &Candidate) -> Option<&Demo> {
        self.made.get(&candidate.name)?.0.as_ref().ok()
    }

    /// What came of a candidate that this build has not compiled.
    pub fn recall(&self, candidate: &Candidate) -> (Result<Demo, Rejection>, Problems) {
        let Some((outcome, found)) = self.made.get(&candidate.name).map(Arc::as_ref) else {
            return (Err(Rejection::Broken(None)), Problems::default());
        };
        let mut outcome = outcome.clone().map_err(Rejection::NoDemo);
        // An edit to a later stage moves this one's lines in the author's file.
        if let Ok(demo) = &mut outcome {
            demo.stage_of
                .iter_mut()
                .for_each(|stage| stage.origins = candidate.demo_folder.origins.clone());
        }
        (outcome, found.clone())
    }
}

/// The indexes into [`Memo::inputs`].
const PLAIN: usize = 0;
const STAGES: usize = 1;

fn names<'a>(candidates: impl IntoIterator<Item = &'a Candidate>) -> BTreeSet<String> {
    let candidates = candidates.into_iter();
    candidates.map(|found| found.name.clone()).collect()
}

fn is_among(keys: &BTreeSet<String>, candidate: &Candidate) -> bool {
    let folder = &candidate.demo_folder;
    keys.contains(&candidate.name) || !folder.is_early && keys.contains(&folder.name)
}

fn source_digest(candidate: &Candidate) -> u64 {
    let crates = candidate.crates.iter();
    let crates = Vec::from_iter(crates.map(|local| (&local.manifest.folder, local.digest)));
    let folder = &candidate.demo_folder;
    digest((
        crates,
        &candidate.program,
        &folder.tree,
        &folder.assets,
        folder.is_early,
    ))
}
