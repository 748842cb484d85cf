//! Waits for a change to something that the last build depended on.

mod scope;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{MetadataKind, ModifyKind};
use notify::{
    ErrorKind, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode,
    Watcher as _, WatcherKind,
};
use walkdir::WalkDir;

use crate::build::{Inputs, SiteLayout};
use crate::diagnostic::{Problem, Problems};
use crate::source::Stamp;
use scope::{Scope, Watches};

/// One save is several events, and they count as one change if no further apart than this.
const QUIET: Duration = Duration::from_millis(12);
/// An editor that moved the old file away, or emptied it, may take longer to write the new one.
const QUIET_MID_SAVE: Duration = Duration::from_millis(100);
/// A file that is written without end does not hold up a build for longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// The pause between two scans of the folders, when the system is not asked to report changes.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

const POLL_HINT: &str = "`playdoc serve --poll` looks for changes without the system's help";

/// What ends a wait.
enum Signal {
    Changed(notify::Result<Event>),
    Woken,
}

pub struct Watcher {
    backend: Box<dyn notify::Watcher>,
    kind: WatcherKind,
    events: Receiver<Signal>,
    signals: Sender<Signal>,
    site: PathBuf,
    inputs: Inputs,
    scope: Scope,
    watched: Watches,
    /// Whether a folder may have come or gone since the trees were last walked.
    reshaped: bool,
    /// The files that caused the last build, as that build found them. Their events may come late.
    built_from: BTreeMap<PathBuf, Stamp>,
    /// When the build in progress began, or the compile that it waits for.
    since: SystemTime,
}

impl Watcher {
    pub fn new(layout: &SiteLayout, poll: bool) -> Result<Self, Problem> {
        let (signals, events) = mpsc::channel();
        let changes = signals.clone();
        let sender = move |event: notify::Result<Event>| drop(changes.send(Signal::Changed(event)));
        let config = notify::Config::default()
            // A build's own reads would otherwise flood the queue.
            .with_event_kinds(EventKindMask::CORE)
            // The scope has already followed the links that matter.
            .with_follow_symlinks(false)
            .with_poll_interval(POLL_INTERVAL);
        let failed =
            |error| Problem::error(format!("cannot watch for changes: {error}")).hint(POLL_HINT);
        let (backend, kind): (Box<dyn notify::Watcher>, _) = if poll {
            let backend = PollWatcher::new(sender, config).map_err(failed)?;
            (Box::new(backend), PollWatcher::kind())
        } else {
            let backend = RecommendedWatcher::new(sender, config).map_err(failed)?;
            (Box::new(backend), RecommendedWatcher::kind())
        };
        let mut watcher = Self {
            backend,
            kind,
            events,
            signals,
            site: layout.root.clone(),
            inputs: Inputs::default(),
            scope: Scope::default(),
            watched: Watches::new(),
            reshaped: true,
            built_from: BTreeMap::new(),
            since: SystemTime::now(),
        };
        // Any failure recurs, and is reported, after the first build.
        watcher.follow(layout.inputs(), &mut Problems::default());
        Ok(watcher)
    }

    /// Gives a function with which another thread can end a wait.
    pub fn waker(&self) -> impl Fn() + Send + Sync + 'static {
        let signals = self.signals.clone();
        move || drop(signals.send(Signal::Woken))
    }

    /// Notes that sources are about to be read.
    pub fn begin_build(&mut self) {
        self.since = SystemTime::now();
    }

    /// Watches what a build depended on. Returns whether a folder that was not yet watched changed
    /// during that build.
    pub fn follow(&mut self, inputs: Inputs, problems: &mut Problems) -> bool {
        if !self.reshaped && inputs == self.inputs {
            return false;
        }
        self.scope = Scope::new(&inputs);
        self.inputs = inputs;
        let wanted = self.scope.watches(&self.site, self.kind);
        self.unwatch(|folder, mode| wanted.get(folder) != Some(&mode));
        self.reshaped = false;
        let mut stale = false;
        for (folder, mode) in wanted {
            if self.watched.contains_key(&folder) {
                continue;
            }
            match self.backend.watch(&folder, mode) {
                Ok(()) => {
                    stale |= self.changed_unseen(&folder, mode);
                    self.watched.insert(folder, mode);
                }
                // The folder has just gone, or it is closed to us, as one above the site may be.
                Err(_) if folder.read_dir().is_err() => {}
                Err(error) => {
                    let folder = folder.display();
                    let message = format!("changes in `{folder}` will go unnoticed: {error}");
                    problems.push(Problem::warning(message).hint(POLL_HINT));
                    self.reshaped = true;
                    if matches!(error.kind, ErrorKind::MaxFilesWatch) {
                        break;
                    }
                }
            }
        }
        self.reshaped |= stale;
        stale
    }

    /// Blocks until an input has changed and the writing has settled, and gives the changed paths. It
    /// gives none if it is woken first, or if `limit` passes.
    pub fn wait(&mut self, limit: Option<Duration>) -> Option<BTreeSet<PathBuf>> {
        let (mut changed, start) = (BTreeSet::new(), Instant::now());
        while changed.is_empty() {
            let left = limit.map_or(Duration::MAX, |limit| limit.saturating_sub(start.elapsed()));
            let Ok(Signal::Changed(event)) = self.events.recv_timeout(left) else {
                return None;
            };
            changed.extend(self.note(event));
        }
        let first = Instant::now();
        let mut last = first;
        while first.elapsed() < LONGEST_WAIT {
            let quiet = if changed.iter().take(8).all(|path| is_written(path)) {
                QUIET
            } else {
                QUIET_MID_SAVE
            };
            let left = quiet.saturating_sub(last.elapsed());
            let event = match self.events.recv_timeout(left) {
                Ok(Signal::Changed(event)) => event,
                Ok(Signal::Woken) => continue,
                Err(_) => break,
            };
            for path in self.note(event) {
                changed.insert(path);
                last = Instant::now();
            }
        }
        let stamps = changed.iter().filter_map(|path| {
            let metadata = path
                .metadata()
                .ok()
                .filter(|found| found.is_file() && Stamp::is_settled(found))?;
            Some((path.clone(), Stamp::from(&metadata)))
        });
        self.built_from = stamps.collect();
        Some(changed)
    }

    /// The inputs that an event concerns.
    fn note(&mut self, event: notify::Result<Event>) -> Vec<PathBuf> {
        let event = match event {
            Ok(event) if !event.need_rescan() => event,
            // A scan complains each time of a folder that it cannot read, and loses nothing by it.
            Err(_) if self.kind == WatcherKind::PollWatcher => return Vec::new(),
            // Events were lost, so anything may have changed.
            _ => {
                self.reshaped = true;
                return vec![self.site.clone()];
            }
        };
        // Windows and polling report a folder whenever an entry of it changes, even a swap file.
        let is_touch = matches!(
            event.kind,
            EventKind::Modify(ModifyKind::Any | ModifyKind::Metadata(MetadataKind::WriteTime))
        );
        let mut paths = event.paths;
        paths.retain(|path| {
            self.scope.includes(path)
                && !(is_touch && path.is_dir())
                && self.built_from.get(path) != Some(&Stamp::of(path))
        });
        let is_metadata = matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_)));
        // A link that is pointed elsewhere changes what must be watched, as a folder does.
        let is_plain_file = |path: &Path| path.symlink_metadata().is_ok_and(|it| it.is_file());
        for path in paths.iter().filter(|path| !is_plain_file(path)) {
            self.reshaped = true;
            if !is_metadata {
                // A folder put in another's place needs a watch of its own.
                self.unwatch(|folder, _| folder.starts_with(path));
            }
        }
        paths
    }

    fn unwatch(&mut self, is_unwanted: impl Fn(&Path, RecursiveMode) -> bool) {
        let unwanted = (self.watched).extract_if(.., |folder, mode| is_unwanted(folder, *mode));
        for (folder, _) in unwanted {
            // The system has already dropped the watch of a deleted folder.
            let _ = self.backend.unwatch(&folder);
        }
    }

    /// Whether an input that a new watch covers was written during the last build.
    fn changed_unseen(&self, folder: &Path, mode: RecursiveMode) -> bool {
        let depth = match mode {
            RecursiveMode::Recursive => usize::MAX,
            RecursiveMode::NonRecursive => 1,
        };
        let entries = WalkDir::new(folder).min_depth(1).max_depth(depth);
        // File times come from a coarser clock than `now`. Times in the future are not changes.
        let during_build = self.since - QUIET..SystemTime::now();
        (entries.into_iter())
            .filter_entry(|entry| self.scope.includes(entry.path()))
            .flatten()
            // A folder that only leads to an input changes for other reasons too.
            .filter(|entry| !entry.file_type().is_dir() || self.scope.is_in_tree(entry.path()))
            .filter_map(|entry| entry.metadata().ok()?.modified().ok())
            .any(|time| during_build.contains(&time))
    }
}

fn is_written(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() > 0)
}
