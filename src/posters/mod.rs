//! Draws the posters of framed demos and shaders, by playing each in a browser.
//!
//! `session` plays a demo, `faults` explains what went wrong, and `folder` writes what came of it.

mod faults;
mod folder;
mod session;
mod settings;
mod stamp;

use std::path::Path;
use std::time::Duration;

use crate::browser::{Browser, BrowserError, PageFault, Reach, Tab};
use crate::build::SiteLayout;
use crate::demo::{Demo, DemoKind, Demos, FOLDER};
use crate::diagnostic::{Problem, Problems};
use crate::source::digest;
use crate::{terminal, url};
use faults::Locator;
use folder::{Filed, PosterFolder};
use session::Mishap;

/// The tab has this size until the demo's is known.
const FIRST_VIEW: [u32; 2] = [800, 600];

/// The demos that `names` mean, or with no names all that need a browser for their posters.
pub fn choose<'a>(demos: &'a Demos, names: &[String]) -> Result<Vec<&'a Demo>, Problem> {
    let needs_browser = |demo: &Demo| each(demos, demo).iter().any(is_drawn_here);
    let mut chosen = Vec::new();
    for written in names {
        let path = url::compose(written).replace('\\', "/");
        let path = path.trim_start_matches("./").trim_end_matches('/');
        let name = path.strip_prefix(&format!("{FOLDER}/")).unwrap_or(path);
        let Some(demo) = demos.get(name) else {
            let hint = "name a folder in demos/, or give another site's folder with `--dir`";
            return Err(Problem::error(format!("there is no demo `{written}`"))
                .hint(demos.hint(name).unwrap_or(hint))
                .suggest(name, demos.names()));
        };
        if !needs_browser(demo) {
            return Err(Problem::error(format!("`{name}` is a library demo"))
                .hint("every build draws its poster, so it needs no browser"));
        }
        chosen.push(name.to_owned());
    }
    let is_meant =
        |demo: &&Demo| needs_browser(demo) && (names.is_empty() || chosen.contains(&demo.name));
    Ok(demos.iter().filter(is_meant).collect())
}

fn is_drawn_here(demo: &Demo) -> bool {
    !matches!(demo.kind, DemoKind::Library(_))
}

/// A demo's stages, or the demo itself if it has none.
fn each<'a>(demos: &'a Demos, demo: &'a Demo) -> &'a [Demo] {
    match demos.each_stage(&demo.name) {
        [] => std::slice::from_ref(demo),
        stages => stages,
    }
}

/// Names a demo or a stage as `playdoc test` does.
fn label(demo: &Demo) -> String {
    demo.key().replace('@', "/")
}

/// Draws the posters of one site, which is served at `address`.
pub struct Photographer<'a> {
    pub layout: &'a SiteLayout,
    pub demos: &'a Demos,
    pub address: &'a str,
    /// The browser's program.
    pub program: &'a Path,
    /// A demo is given up once it has not answered for this long.
    pub time_limit: Duration,
}

/// What came of playing a demo or a stage.
struct Played {
    /// The size of its content, unless something else sets its size.
    fit: Option<[u32; 2]>,
    filed: Filed,
    /// The words for its line of progress.
    summary: String,
}

impl Photographer<'_> {
    /// Prints a line for each demo and stage, and gives the number of files that have changed. One
    /// demo's trouble goes to `problems`, and the next is played all the same.
    pub fn draw(&self, chosen: &[&Demo], problems: &mut Problems) -> Result<usize, Problem> {
        let all = chosen.iter().flat_map(|demo| each(self.demos, demo));
        let width = all
            .map(|demo| label(demo).chars().count())
            .max()
            .unwrap_or(0);
        let (mut running, mut changed) = (None, 0);
        for demo in chosen {
            let Some(folder) = problems.take(PosterFolder::open(&self.layout.root, &demo.name))
            else {
                continue;
            };
            let stages =
                Vec::from_iter(each(self.demos, demo).iter().filter(|it| is_drawn_here(it)));
            let mut played = Vec::new();
            for stage in &stages {
                let mut browser = match running.take() {
                    Some(browser) => browser,
                    None => Browser::launch(self.program, &self.layout.work_folder())?,
                };
                terminal::begin(&format!("  {:width$}  ", label(stage)));
                let mut visit = Visit {
                    photographer: self,
                    demo: stage,
                    folder: &folder,
                    is_browser_sound: true,
                };
                let outcome = visit.play(&mut browser, problems);
                terminal::print(outcome.as_ref().map_or("failed", |done| &done.summary));
                played.extend(outcome);
                running = visit.is_browser_sound.then_some(browser);
            }
            changed += played
                .iter()
                .filter(|done| done.filed == Filed::Written)
                .count();
            let early = stages.iter().filter(|stage| stage.is_early());
            folder.remove_strays(&Vec::from_iter(early.filter_map(|stage| stage.stage())));
            let measured = folder.settings.measured_size();
            let is_unchanged =
                measured.is_some() && played.iter().all(|done| done.filed == Filed::Unchanged);
            let size = match played.first() {
                // One size stands for all the stages, so they must agree on it.
                Some(first) if played.len() == stages.len() && !is_unchanged => first
                    .fit
                    .filter(|_| played.iter().all(|done| done.fit == first.fit)),
                _ => measured,
            };
            changed += usize::from(problems.take(folder.save(size)) == Some(true));
        }
        Ok(changed)
    }
}

/// One demo or stage in a tab.
struct Visit<'a> {
    photographer: &'a Photographer<'a>,
    demo: &'a Demo,
    folder: &'a PosterFolder,
    /// A script or a shader that never ends may hold up the whole browser, which is then replaced.
    is_browser_sound: bool,
}

impl Visit<'_> {
    fn play(&mut self, browser: &mut Browser, problems: &mut Problems) -> Option<Played> {
        let tab = browser.tab(self.photographer.time_limit);
        let mut tab = tab
            .map_err(|error| problems.extend(self.explain(error.into(), &[])))
            .ok()?;
        let mut found = Vec::new();
        let played = self.play_in(&mut tab, &mut found);
        let played = played.map_err(|mishap| found.extend(self.explain(mishap, tab.faults())));
        // The error that stopped the demo is not told again as a warning.
        let warnings = tab
            .faults()
            .iter()
            .map(|fault| self.locator().warning(fault));
        let is_new = |warning: &Problem| {
            warning.place.is_none() || found.iter().all(|it| it.place != warning.place)
        };
        problems.extend(warnings.filter(is_new));
        problems.extend(found);
        played.ok().flatten()
    }

    fn play_in(
        &mut self,
        tab: &mut Tab,
        found: &mut Vec<Problem>,
    ) -> Result<Option<Played>, Mishap> {
        let Self { demo, folder, .. } = *self;
        tab.resize(FIRST_VIEW)?;
        let path = url::encode(&demo.page_path());
        tab.visit(self.photographer.address, &path, Reach::OwnSite)?;
        let size = [demo.declaration.width, demo.declaration.height];
        let still = session::still(tab, size, folder.settings.measured_size().is_some())?;

        let stage = demo.stage().filter(|_| demo.is_early());
        let source = source_digest(demo, folder, still.fit.is_none().then_some(size));
        let (filed, poster) = match (still.webp, folder.file(stage)) {
            (_, None) => (Filed::Kept, "has its own poster".to_owned()),
            (None, _) if !tab.faults().is_empty() => {
                found.push(
                    self.locator()
                        .error("shows nothing")
                        .hint("mend what the warnings about it say"),
                );
                return Ok(None);
            }
            (None, _) => (
                Filed::Kept,
                "no poster, since it is blank until it is played".to_owned(),
            ),
            (Some(webp), Some(file)) => {
                let kilobytes = webp.len() as f64 / 1000.0;
                match folder.put(stage, webp, source) {
                    Ok(Filed::Written) => {
                        (Filed::Written, format!("wrote {file} ({kilobytes:.1} KB)"))
                    }
                    Ok(other) => (other, format!("{file} is up to date")),
                    Err(problem) => {
                        found.push(problem);
                        return Ok(None);
                    }
                }
            }
        };
        let replay = match session::try_replay(tab, still.pixels) {
            _ if !demo.declaration.replay => {
                "does not replay: demo.toml has `replay = false`".to_owned()
            }
            Ok(None) => "replays".to_owned(),
            Ok(Some(reason)) => format!("does not replay: {reason}"),
            Err(mishap) => {
                found.extend(self.explain(mishap, tab.faults()));
                "failed once it was played".to_owned()
            }
        };
        let [width, height] = still.fit.unwrap_or(size);
        let summary = format!("{width}×{height}, {poster}, {replay}");
        Ok(Some(Played {
            fit: still.fit,
            filed,
            summary,
        }))
    }

    fn locator(&self) -> Locator<'_> {
        Locator {
            demo: self.demo,
            demos: self.photographer.demos,
            site: self.photographer.address,
        }
    }

    fn explain(&mut self, mishap: Mishap, faults: &[PageFault]) -> Vec<Problem> {
        self.is_browser_sound &= !matches!(mishap, Mishap::Browser(_));
        let locator = self.locator();
        match mishap {
            Mishap::Failed(shown) => locator.failure(&shown, faults),
            Mishap::Browser(BrowserError::Hung) => {
                let seconds = self.photographer.time_limit.as_secs();
                let problem = locator.error(&format!("has not answered for {seconds} s"));
                vec![problem.hint(
                    "look for a loop that never ends, or allow longer with `--timeout SECONDS`",
                )]
            }
            Mishap::Browser(BrowserError::Failed(reason)) => {
                vec![locator.error(&format!("cannot be played in the browser: {reason}"))]
            }
        }
    }
}

/// A digest of all that the demo's picture depends on. What this command writes is left out, and so is
/// the size unless it is `fixed`.
fn source_digest(demo: &Demo, folder: &PosterFolder, fixed: Option<[u32; 2]>) -> u64 {
    let poster = folder.file(None).unwrap_or_default();
    let stem = poster.trim_end_matches(".webp");
    let is_written = |path: &str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        name == "demo.toml" || name == poster || name.starts_with(&format!("{stem}@"))
    };
    let files = demo.files().filter(|file| !is_written(&file.path));
    let files = Vec::from_iter(files.map(|file| (&file.path, file.data.digest)));
    digest((files, format!("{:?}", demo.declaration.params), fixed))
}
