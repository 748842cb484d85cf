//! Takes every demo of a site through the steps: discover, compile, assemble.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use rayon::prelude::*;

use super::agenda::Agenda;
use super::assemble;
use super::cache::DemoCache;
use super::cargo::Profile;
use super::discover::{Candidate, Discovered, Rejection, discover};
use super::site::Demos;
use super::staged::{self, Assembled};
use crate::diagnostic::{Problem, Problems};
use crate::source::{Files, name_from};
use crate::{config, url};

/// Builds every demo of a site. Cargo runs only if there is a Rust demo and something has changed.
/// What `earlier` has made of a module that is still the same is not made again, and what the
/// `agenda` leaves out stays as `earlier` has it.
pub fn build(
    files: &Files,
    profile: Profile,
    earlier: &Demos,
    agenda: Agenda,
    edited: &BTreeSet<String>,
    problems: &mut Problems,
) -> Demos {
    let site = files.root();
    let discovery = discover(files, problems);
    let mut demos = Demos::default();
    demos.edited.clone_from(edited);
    (demos.inputs, demos.watched) = (discovery.inputs, discovery.watched);
    // The settings and the ignore rules say which files a demo has.
    files.note(&site.join(config::FILE));
    demos.rules = files.reads();
    demos.watched.extend(demos.rules.keys().cloned());

    let (mut names, mut unsorted) = (Vec::new(), VecDeque::new());
    for (name, found) in discovery.folders {
        match found {
            Ok(found) => {
                names.push(name);
                unsorted.push_back(found);
            }
            Err(rejection) => demos.add(&name, Err(rejection), problems),
        }
    }
    let (mut candidates, mut outcomes) = (Vec::new(), BTreeMap::new());
    while let Some(found) = unsorted.pop_front() {
        match found {
            Discovered::Crate(candidate) => candidates.push(candidate),
            Discovered::Page(folder) => {
                let mut found = Problems::default();
                let demo = assemble::from_folder(files, &folder, &mut found);
                demos.page_folders.insert(folder.path.clone());
                outcomes.insert(folder.key(), (demo.map_err(Rejection::from), found));
            }
            Discovered::Staged(staged) => {
                unsorted.extend(staged.each);
                demos
                    .stages
                    .insert(staged.stages.demo.clone(), staged.stages);
            }
        }
    }
    if !candidates.is_empty() {
        demos.has_crates = true;
        demos.memo = earlier.memo.clone();
        demos.memo.set_edited(&candidates, &demos.edited);
        // A demo may fail only for want of a feature that another turns on, so all are tried together.
        let is_retry = agenda != Agenda::Nothing && earlier.has_failed();
        let plan = if is_retry { Agenda::Everything } else { agenda };
        demos.memo.plan(&candidates, plan);
        outcomes.extend(of_crates(
            files,
            profile,
            &candidates,
            agenda,
            &mut demos,
            problems,
        ));
    }
    for name in names {
        add(&name, &mut outcomes, &mut demos, problems);
    }
    demos
}

/// Records what came of the demo `name`, or of its stages.
fn add(
    name: &str,
    outcomes: &mut BTreeMap<String, Assembled>,
    demos: &mut Demos,
    problems: &mut Problems,
) {
    if let Some(stages) = demos.stages.get(name) {
        let keys = stages
            .all()
            .iter()
            .map(|stage| super::key(name, Some(&stage.name)));
        let each = keys.filter_map(|key| outcomes.remove(&key)).collect();
        let whole = staged::join(stages, each, problems).map(|(whole, each)| {
            demos.staged.insert(name.to_owned(), each);
            whole
        });
        demos.add(name, whole, problems);
    } else if let Some((outcome, found)) = outcomes.remove(name) {
        problems.extend(found);
        demos.add(name, outcome, problems);
    }
}

fn of_crates(
    files: &Files,
    profile: Profile,
    candidates: &[Candidate],
    agenda: Agenda,
    demos: &mut Demos,
    problems: &mut Problems,
) -> BTreeMap<String, Assembled> {
    let (site, memo) = (files.root(), &mut demos.memo);
    let turn = memo.compile(
        site,
        profile,
        candidates,
        agenda,
        &mut demos.inputs,
        problems,
    );
    let cache = DemoCache::new(site, profile);
    let outcomes = candidates.par_iter().map(|candidate| {
        if !turn.taken.contains(&candidate.name) {
            return memo.recall(candidate);
        }
        let Some(module) = turn.modules.get(&candidate.name) else {
            return (Err(Rejection::Broken(None)), Problems::default());
        };
        let (mut found, earlier) = (module.warnings.clone(), memo.demo(candidate));
        let demo = assemble::from_module(files, &cache, candidate, module, earlier, &mut found);
        let read = module.read.iter().filter(|_| demo.is_ok());
        for path in read.filter(|path| !is_bundled(candidate, path)) {
            found.push(left_out(
                &candidate.demo_folder.name,
                &name_from(site, path),
            ));
        }
        if let (Ok(_), Some(Err(reason))) = (&demo, &module.tuned) {
            found.push(not_tunable(candidate, reason));
        }
        (demo, found)
    });
    let outcomes = Vec::from_iter(candidates.iter().zip(outcomes.collect::<Vec<_>>()));
    for (candidate, (demo, found)) in &outcomes {
        if turn.taken.contains(&candidate.name) {
            memo.keep(candidate, demo, found);
        }
        let read = turn
            .modules
            .get(&candidate.name)
            .into_iter()
            .flat_map(|module| &module.read);
        let unbundled = read.filter(|path| !is_bundled(candidate, path));
        demos.watched.extend(unbundled.cloned());
    }
    let named = outcomes.into_iter();
    named
        .map(|(candidate, outcome)| (candidate.name.clone(), outcome))
        .collect()
}

fn is_bundled(candidate: &Candidate, path: &Path) -> bool {
    // A build script may watch a folder, or a file that is not there.
    !path.is_file()
        || candidate.crates.iter().any(|local| {
            local
                .tree
                .contains_key(&*url::compose(&name_from(&local.manifest.folder, path)))
        })
}

fn left_out(demo: &str, file: &str) -> Problem {
    Problem::warning(format!(
        "the source bundle of `{demo}` will not compile without `{file}`"
    ))
    .in_file(file)
    .hint("a bundle holds the files in its crates' folders that are neither hidden nor ignored")
}

fn not_tunable(candidate: &Candidate, reason: &str) -> Problem {
    let name = &candidate.demo_folder.name;
    Problem::warning(format!(
        "the numbers of `{name}` cannot be edited in the page, since its tunable copy does not compile"
    ))
    .in_file(format!("{}/{name}", super::FOLDER))
    .detail(reason)
    .hint("its listings stay text, and it plays as before; to silence this, remove `edit=` from them")
}
