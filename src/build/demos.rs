//! What each demo adds to a site: a page, a card in the gallery, and a source bundle.

use std::sync::Arc;

use rayon::prelude::*;

use super::built::Deferred;
use super::cache::{PageCache, keep};
use super::pages::RenderedPage;
use super::{Site, cannot_store, digest};
use crate::config::Config;
use crate::content::{ChangeLinks, stage_changes};
use crate::demo::{Demo, DemoKind, Demos};
use crate::diagnostic::{Problem, Problems};
use crate::output::{Output, OutputFile, Store};
use crate::render::{Card, DemoPage, GALLERY, StageView, embed};
use crate::search::Terms;
use crate::stage::{Stage, Stages};
use crate::theme::Theme;

pub fn gallery(demos: &Demos, theme: &Theme, problems: &mut Problems) -> Vec<Card> {
    let card = |demo: &Demo| {
        Ok(Card {
            path: demo.page_path(),
            poster: embed::poster(demo, GALLERY, theme)?,
        })
    };
    demos
        .listed()
        .filter_map(|demo| problems.take(card(demo)))
        .collect()
}

/// Renders the page of each demo and stage, unless the cache has it.
pub fn pages(
    site: &Site,
    pages: &[RenderedPage],
    cache: &PageCache,
) -> Vec<Result<Output, Problem>> {
    let shown = site.demos.with_stages().filter(|demo| has_page(demo));
    let render = |demo: &Demo| {
        let users = (pages.iter())
            .filter(|done| !done.page.is_repeat && done.rendered.demos.contains(&demo.name));
        let users: Vec<&str> = users.map(|done| done.page.output.as_str()).collect();
        let stages = site.demos.each_stage(&demo.name);
        // A stage's page shows only that stage and what it changes, so an edit to another leaves it.
        let index = index_of(demo, stages);
        let near = stages.iter().take(index + 1).skip(index.saturating_sub(1));
        let key = digest((
            site.key(),
            site.page_layout.navigation.fingerprint(),
            stages.is_empty().then_some(demo.digest),
            Vec::from_iter(near.map(|stage| stage.digest)),
            Vec::from_iter(stages.iter().map(Demo::stage)),
            // In a preview, a stage's text may be newer than what plays it.
            site.demos
                .stages(&demo.name)
                .map(|all| text_digest(all, index)),
            &users,
        ));
        // The page of a stage that waits for its compile waits with it, so an edit shows sooner.
        let earlier = cache.derived_key(&demo.page_path());
        let key = earlier
            .filter(|_| site.demos.is_waiting(demo))
            .unwrap_or(key);
        cache.derive(&demo.page_path(), key, |store| {
            keep(store, page(site, demo, &users)?)
        })
    };
    Vec::from_iter(shown).into_par_iter().map(render).collect()
}

/// The last stage is shown on its demo's page.
pub fn has_page(demo: &Demo) -> bool {
    demo.stage().is_none() || demo.is_early()
}

/// Where `demo` stands among its stages. A demo as a whole stands at the last.
fn index_of(demo: &Demo, stages: &[Demo]) -> usize {
    let found = stages
        .iter()
        .position(|stage| stage.stage() == demo.stage());
    found.unwrap_or(stages.len().saturating_sub(1))
}

/// A digest of the files of a stage and of the one before it.
fn text_digest(stages: &Stages, index: usize) -> u64 {
    let near = &stages.all()[index.saturating_sub(1)..=index];
    digest(Vec::from_iter(near.iter().map(Stage::tree)))
}

/// `used_by` holds the output paths of the pages that embed the demo.
fn page(site: &Site, demo: &Demo, used_by: &[&str]) -> Result<Vec<OutputFile>, Problem> {
    let (path, bundle) = (demo.page_path(), demo.bundle_path());
    let arena = embed::arena(demo, &path, site.theme)?;
    let each = site.demos.each_stage(&demo.name);
    let all = each
        .iter()
        .filter_map(|it| Some((it.stage()?, it.page_path())));
    let (all, index) = (Vec::from_iter(all), index_of(demo, each));
    let changes = site
        .demos
        .stages(&demo.name)
        .map(|stages| changes(site, stages, index, &path));
    let controls = embed::controls(demo);
    let still = site
        .has_poster_images()
        .then(|| embed::Still::of_demo(demo));
    let image = site.poster_image(still.flatten(), &path);
    let page = DemoPage {
        image: image.url.as_deref(),
        path: &path,
        bundle: &bundle,
        stages: (changes.as_deref()).map(|changes| StageView {
            all: &all,
            index,
            changes,
        }),
        ..describe(demo, &arena, &controls)
    };
    let bytes = site.page_layout.demo(&page, used_by)?.into_bytes();
    let mut files = embed::poster_files(demo, site.theme)?;
    files.extend(image.file);
    files.push(OutputFile { path, bytes });
    Ok(files)
}

/// What a stage changes, as the page at `path` shows it.
fn changes(site: &Site, stages: &Stages, index: usize, path: &str) -> String {
    if index == 0 {
        return String::new();
    }
    let links = ChangeLinks {
        string: &|key| site.theme.string(key).to_owned(),
        line_url: &|file, line| site.stage_line_url(path, stages, index, file, line),
        file_url: &|file| site.stage_file_url(path, stages, index, file),
    };
    stage_changes(stages, index, &links)
}

/// The demo page's share of the search index.
pub fn terms(demo: &Demo) -> Terms {
    describe(demo, "", &[]).terms()
}

/// The bundle of a demo or of a stage.
pub fn bundle(site: &Site, demo: &Demo) -> Deferred {
    let (theme, config) = (Arc::clone(site.theme), site.page_layout.config.clone());
    let (path, key) = (demo.bundle_path(), digest((site.key(), demo.digest)));
    let demo = demo.clone();
    let make = move |store: &Store| {
        let blob = store.put_from(demo.zip(&player_files(&demo, &theme, &config)?)?);
        let blob = blob.map_err(|error| cannot_store(&error))?;
        Ok([(demo.bundle_path(), blob)].into())
    };
    Deferred::new(path, key, Box::new(make))
}

/// The prebuilt index.html of a demo's bundle, and the files that it loads.
pub(super) fn player_files(
    demo: &Demo,
    theme: &Theme,
    config: &Config,
) -> Result<Vec<(String, Vec<u8>)>, Problem> {
    let arena = embed::standalone(demo, theme)?;
    let mut player = describe(demo, &arena, &embed::controls(demo)).player_files(theme, config)?;
    let posters = embed::bundled_poster_files(demo, theme)?.into_iter();
    player.extend(posters.map(|file| (file.path, file.bytes)));
    let glue = demo.standalone_glue();
    player.extend(glue.map(|glue| (embed::STANDALONE_GLUE.to_owned(), glue)));
    Ok(player)
}

fn describe<'a>(
    demo: &'a Demo,
    arena: &'a str,
    controls: &'a [(Vec<String>, String)],
) -> DemoPage<'a> {
    DemoPage {
        name: &demo.name,
        title: &demo.declaration.title,
        description: demo.description(),
        arena,
        controls,
        help: &demo.declaration.help,
        sources: &demo.sources,
        is_framed: matches!(demo.kind, DemoKind::Frame(_)),
        hosts: demo.hosts(),
        bundled_source: demo.bundled_source(),
        path: "",
        bundle: "",
        stages: None,
        image: None,
    }
}
