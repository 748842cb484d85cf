//! Adds the starter of each exercise that a page sets.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::built::Deferred;
use super::cache::Blobs;
use super::pages::RenderedPage;
use super::{Site, cannot_store, demos, digest};
use crate::demo::exercise::Exercise;
use crate::output::Store;

/// Each starter's output path and the means to make it.
pub fn starters(site: &Site, pages: &[RenderedPage]) -> Vec<(String, Deferred)> {
    let set = BTreeSet::from_iter(pages.iter().flat_map(|done| &done.rendered.exercises));
    let starters = set
        .into_iter()
        .map(|(demo, stage)| starter(site, demo, stage));
    starters.flatten().collect()
}

fn starter(site: &Site, demo: &str, stage: &str) -> Option<(String, Deferred)> {
    let stages = Arc::clone(site.demos.stages(demo)?);
    let exercise = Exercise::of(&stages, stage).ok()?;
    let previous = site.demos.stage(demo, &exercise.previous.name)?.clone();
    let path = exercise.starter_path();
    let key = digest((site.key(), previous.digest, stages.digest()));
    let config = site.page_layout.config.clone();
    let theme = site.theme.for_bundle(&config);
    let stage = stage.to_owned();
    let make = move |store: &Store| {
        let exercise = Exercise::of(&stages, &stage)?;
        let player = demos::player_files(&previous, &theme, &config)?;
        let blob = store.put_from(exercise.zip(&previous, &player)?);
        let blob = blob.map_err(|error| cannot_store(&error))?;
        Ok(Blobs::from([(exercise.starter_path(), blob)]))
    };
    Some((path.clone(), Deferred::new(path, key, Box::new(make))))
}
