//! Gives each build its demos.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Purpose;
use crate::demo::{self, Demos, Profile};
use crate::diagnostic::Problems;
use crate::scaffold;
use crate::source::Files;

/// Keeps the demos from one build to the next, and makes them again when they are outdated.
#[derive(Default)]
pub struct DemoSupply {
    latest: Option<(Arc<Demos>, Problems)>,
}

impl DemoSupply {
    pub(super) fn get(
        &mut self,
        purpose: Purpose,
        files: &Files,
        edited: &BTreeSet<String>,
        problems: &mut Problems,
    ) -> Option<Arc<Demos>> {
        let outdated = self
            .latest
            .take_if(|(demos, _)| demos.edited != *edited || !demos.is_current());
        let (demos, found) = self.latest.get_or_insert_with(|| {
            let may_upgrade = purpose != Purpose::Check;
            let mut found = Problems::default();
            found.take(scaffold::refresh_library(files.root(), may_upgrade));
            let profile = match purpose {
                Purpose::Preview => Profile::Quick,
                Purpose::Publish | Purpose::Check => Profile::Small,
            };
            let earlier = outdated.map(|(demos, _)| demos).unwrap_or_default();
            let mut demos = demo::build(&files.fork(), profile, &earlier, None, edited, &mut found);
            if purpose == Purpose::Preview {
                demos.watch_compiler_inputs(&earlier);
            }
            (Arc::new(demos), found)
        });
        problems.extend(found.clone());
        Some(Arc::clone(demos))
    }
}
