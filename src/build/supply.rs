//! Gives each build its demos. A preview has them compiled in the background, and builds pages meanwhile.

use std::collections::BTreeSet;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Purpose;
use crate::demo::{self, Agenda, Demos, Profile};
use crate::diagnostic::{Problem, Problems};
use crate::scaffold;
use crate::source::Files;

/// The background does what the main thread would, so it gets as large a stack.
const STACK_BYTES: usize = 8 << 20;

/// A site's demos, and the problems that were found in making them.
type DemoResult = (Arc<Demos>, Problems);

/// Keeps the demos from one build to the next, and makes them again when they are outdated.
#[derive(Default)]
pub struct DemoSupply {
    latest: Option<DemoResult>,
    background: Option<Background>,
    /// The compile that is running. Its result comes through this.
    job: Option<Receiver<DemoResult>>,
    /// What pages are built with until then, if `latest` will not do.
    interim: Option<DemoResult>,
    /// Whether `latest` has come from the background, and no build has had it yet.
    is_new: bool,
    /// Whether something has been saved since the last compile began.
    was_edited: bool,
    /// Whether the next build has more to show than the result of a compile.
    is_urgent: bool,
    /// Whether the last build has left something to compile.
    is_due: bool,
    /// Whether the last build had demos that are older than their source.
    is_behind: bool,
    on_screen: Option<BTreeSet<String>>,
}

struct Background {
    /// It has threads of its own, so that no page waits behind a demo.
    pool: ThreadPool,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl DemoSupply {
    /// From now on a build does not wait for cargo. `wake` is called when it is time to build again.
    pub fn compile_in_background(
        &mut self,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<(), Problem> {
        let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
        let pool =
            pool.map_err(|error| Problem::error(format!("cannot start the preview: {error}")))?;
        let wake = Arc::new(wake);
        (self.background, self.is_urgent) = (Some(Background { pool, wake }), true);
        Ok(())
    }

    /// Readies a preview's next build, and tells whether there is any call for one. `changed` holds the
    /// files that have been saved, if any has, and `on_screen` the keys of what the open pages show.
    pub fn prepare(
        &mut self,
        changed: Option<&BTreeSet<PathBuf>>,
        on_screen: Option<BTreeSet<String>>,
    ) -> bool {
        if let Some(result) = self.job.as_ref().and_then(|job| job.try_recv().ok()) {
            (self.latest, self.job, self.interim) = (Some(result), None, None);
            self.is_new = true;
        }
        // A crate's listings are shown together with its new wasm, which keeps the reader's run.
        let known = self.interim.as_ref().or(self.latest.as_ref());
        let is_of_crate = |path: &PathBuf| known.is_some_and(|it| it.0.is_compiled_from(path));
        self.is_urgent = changed.is_some_and(|paths| !paths.iter().all(is_of_crate));
        self.was_edited |= changed.is_some();
        (self.on_screen, self.is_behind) = (on_screen, false);
        mem::take(&mut self.is_due) || self.is_new || changed.is_some()
    }

    pub fn is_compiling(&self) -> bool {
        self.job.is_some()
    }

    /// Whether another build should follow with no edit, to compile what the last has left.
    pub fn is_due(&self) -> bool {
        self.is_due
    }

    /// Whether the last build's errors may be none, because a page asks a demo for what it will have
    /// only once it has been compiled.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// The demos for a build. A preview gets none if it has nothing to show until a compile has ended.
    pub(super) fn get(
        &mut self,
        purpose: Purpose,
        files: &Files,
        edited: &BTreeSet<String>,
        problems: &mut Problems,
    ) -> Option<Arc<Demos>> {
        let is_current = |(demos, _): &DemoResult| demos.edited == *edited && demos.is_current();
        let (demos, found) = if mem::take(&mut self.is_new) {
            let result = self.latest.clone()?;
            let is_overtaken = self.was_edited && !is_current(&result);
            self.is_due = is_overtaken || result.0.is_unfinished();
            self.is_behind = is_overtaken && !result.0.are_sources_unchanged(edited);
            result
        } else if self.is_compiling() {
            self.meanwhile(purpose, files, edited)?
        } else if self.latest.as_ref().is_some_and(is_current) {
            self.latest.clone()?
        } else {
            self.renew(purpose, files, edited)?
        };
        self.is_behind |= demos.has_outdated();
        problems.extend(found);
        Some(demos)
    }

    fn renew(
        &mut self,
        purpose: Purpose,
        files: &Files,
        edited: &BTreeSet<String>,
    ) -> Option<DemoResult> {
        let mut found = Problems::default();
        let may_upgrade = purpose != Purpose::Check;
        found.take(scaffold::refresh_library(files.root(), may_upgrade));
        let task = self.task(purpose, files, edited);
        if self.background.is_none() {
            self.latest = Some(task.run(Agenda::Everything, found));
            return self.latest.clone();
        }

        let shown = self.meanwhile(purpose, files, edited);
        if let Some((demos, rest)) = self.interim.take_if(|(demos, _)| !demos.has_crates()) {
            found.extend(rest);
            self.latest = Some((demos, found));
            return self.latest.clone();
        }
        let Background { pool, wake } = self.background.as_ref()?;
        let (done, job) = mpsc::channel();
        let (wake, on_screen) = (Arc::clone(wake), self.on_screen.clone());
        pool.spawn(move || {
            let _ = done.send(task.run(Agenda::Turn(on_screen.as_ref()), found));
            wake();
        });
        (self.job, self.was_edited) = (Some(job), false);
        shown
    }

    /// The demos as far as they are known without cargo, if this build should not wait for it.
    fn meanwhile(
        &mut self,
        purpose: Purpose,
        files: &Files,
        edited: &BTreeSet<String>,
    ) -> Option<DemoResult> {
        if !self.is_urgent {
            return None;
        }
        let known = self.interim.as_ref().or(self.latest.as_ref());
        if known.is_some_and(|(demos, _)| demos.are_sources_unchanged(edited)) {
            return known.cloned();
        }
        // The errors of the last compile stay on show until the next has judged them.
        if (self.latest.as_ref()).is_some_and(|(demos, _)| demos.has_crates() && demos.has_failed())
        {
            return None;
        }
        let task = self.task(purpose, files, edited);
        self.interim = Some(task.run(Agenda::Nothing, Problems::default()));
        self.interim.clone()
    }

    fn task(&self, purpose: Purpose, files: &Files, edited: &BTreeSet<String>) -> DemoTask {
        let earlier = self.latest.as_ref().map(|(demos, _)| Arc::clone(demos));
        DemoTask {
            purpose,
            files: files.fork(),
            edited: edited.clone(),
            earlier: earlier.unwrap_or_default(),
        }
    }
}

/// All that making the demos takes, in a form that can go to another thread.
struct DemoTask {
    purpose: Purpose,
    files: Files,
    edited: BTreeSet<String>,
    earlier: Arc<Demos>,
}

impl DemoTask {
    fn run(self, agenda: Agenda, mut found: Problems) -> DemoResult {
        let profile = match self.purpose {
            Purpose::Preview => Profile::Quick,
            Purpose::Publish | Purpose::Check => Profile::Small,
        };
        let (files, earlier, edited) = (&self.files, &*self.earlier, &self.edited);
        let mut demos = demo::build(files, profile, earlier, agenda, edited, &mut found);
        if self.purpose == Purpose::Preview {
            demos.watch_compiler_inputs(earlier, agenda);
        }
        (Arc::new(demos), found)
    }
}
