//! Builds the site again whenever a source changes or a compile ends, and shows the result.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::watch::Sender;

use super::Preview;
use super::audience::Audience;
use super::status::Status;
use super::watch::Watcher;
use crate::build::Builder;
use crate::terminal;

/// After an edit has reached the stages on screen, the browser gets this long to swap them in before the
/// others are compiled.
const SWAP_TIME: Duration = Duration::from_millis(400);

pub struct Rebuilder {
    builder: Builder,
    watcher: Watcher,
    preview: Sender<Preview>,
    audience: Audience,
    /// How many saves have been seen, and when the last one was.
    edits: u64,
    edited_at: Instant,
    /// Whether a source changed before it could be watched.
    is_stale: bool,
}

impl Rebuilder {
    /// Makes the first build, which does not wait for cargo.
    pub fn start(
        builder: Builder,
        watcher: Watcher,
        preview: Sender<Preview>,
        audience: Audience,
    ) -> Self {
        let mut rebuilder = Self {
            builder,
            watcher,
            preview,
            audience,
            edits: 0,
            edited_at: Instant::now(),
            is_stale: false,
        };
        rebuilder.build();
        rebuilder
    }

    /// Whether another build will follow with no edit.
    pub fn is_unfinished(&self) -> bool {
        self.builder.demos.is_compiling() || self.builder.demos.is_due()
    }

    pub fn run(mut self) -> ! {
        let (mut is_saved, mut pause) = (false, Duration::ZERO);
        loop {
            if !is_saved && !self.is_unfinished() {
                self.builder.save();
                is_saved = true;
            }
            let limit = self.builder.demos.is_due().then_some(pause);
            let changed = match self.is_stale {
                true => Some(BTreeSet::new()),
                false => self.watcher.wait(limit),
            };
            let is_idle = !self.is_unfinished();
            if !self.builder.demos.is_compiling() {
                self.watcher.begin_build();
                // Only the first compile after a save is followed by a pause.
                pause = changed.as_ref().map_or(Duration::ZERO, |_| SWAP_TIME);
            } else if changed.is_some() {
                pause = Duration::ZERO;
            }
            // Cargo itself writes the lock file as it compiles.
            let is_lock = |path: &PathBuf| path.ends_with("Cargo.lock");
            if (changed.as_ref()).is_some_and(|all| all.is_empty() || !all.iter().all(is_lock)) {
                (self.edits, self.edited_at) = (self.edits + 1, Instant::now());
            } else if is_idle {
                self.edited_at = Instant::now();
            }
            let on_screen = self.audience.on_screen();
            if self.builder.demos.prepare(changed.as_ref(), on_screen) {
                self.build();
            }
        }
    }

    fn build(&mut self) {
        let mut outcome = self.builder.build();
        let elapsed = self.edited_at.elapsed();
        self.is_stale = false;
        // The build waits for a compile, and has not read all that it depends on.
        if outcome.built.is_none() && !outcome.problems.has_errors() {
            return;
        }
        self.is_stale = self.watcher.follow(outcome.inputs, &mut outcome.problems);
        if outcome.built.is_none() && self.builder.demos.is_behind() {
            return;
        }
        let status = Status::new(&outcome.problems, self.edits);
        let built = outcome.built.map(Arc::new);
        self.preview.send_modify(|preview| {
            preview.built = built.clone().or(preview.built.take());
            preview.status = status;
        });
        if self.is_unfinished() {
            return;
        }
        terminal::report(&outcome.problems);
        if let Some(built) = built {
            terminal::print(&terminal::headline("Built", &built, elapsed));
        }
    }
}
