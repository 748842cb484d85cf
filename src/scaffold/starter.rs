//! The two kinds of demo that playdoc can start, and the files of each.

use std::path::Path;

use super::writer::SiteWriter;
use super::{library, lock, names_in, title_of};
use crate::demo;
use crate::diagnostic::Problem;

const MANIFEST: &str = "Cargo.toml";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DemoLanguage {
    /// A Rust crate that uses the library.
    Crate,
    /// A web page with a script, which needs no Rust.
    Sketch,
}

impl DemoLanguage {
    /// The kind that suits a site. It is a sketch if the site has demos and none of them needs Rust.
    pub fn of(site: &Path) -> Self {
        let demos = site.join(demo::FOLDER);
        let folders = Vec::from_iter(names_in(&demos).into_iter().map(|name| demos.join(name)));
        let has = |file: &str| folders.iter().any(|folder| folder.join(file).exists());
        match has("index.html") && !has(MANIFEST) && !site.join(MANIFEST).exists() {
            true => Self::Sketch,
            false => Self::Crate,
        }
    }

    /// The text of a new site's home page, and of its lesson.
    pub(super) fn pages(self) -> [&'static str; 2] {
        match self {
            Self::Crate => [
                include_str!("starter/index.md"),
                include_str!("starter/bounce.md"),
            ],
            Self::Sketch => [
                include_str!("sketch/index.md"),
                include_str!("sketch/bounce.md"),
            ],
        }
    }

    /// The directives that teach the demo in stages.
    pub(super) fn staged_page(self) -> &'static str {
        match self {
            Self::Crate => include_str!("starter/staged.md"),
            Self::Sketch => include_str!("sketch/staged.md"),
        }
    }

    pub(super) fn write(
        self,
        site: &mut SiteWriter,
        name: &str,
        has_stages: bool,
    ) -> Result<(), Problem> {
        match self {
            Self::Crate => write_crate(site, name, has_stages),
            Self::Sketch => write_sketch(site, name, has_stages),
        }
    }
}

fn write_sketch(site: &mut SiteWriter, name: &str, has_stages: bool) -> Result<(), Problem> {
    let folder = format!("{}/{name}", demo::FOLDER);
    let (script, first_settings) = match has_stages {
        true => (
            include_str!("sketch/staged.js"),
            include_str!("starter/staged.toml"),
        ),
        false => (
            include_str!("sketch/sketch.js"),
            "help = \"Press Space, click or tap to kick the ball.\"\n",
        ),
    };
    site.create(&format!("{folder}/sketch.js"), script)?;
    site.create(
        &format!("{folder}/poster.svg"),
        include_str!("sketch/poster.svg"),
    )?;
    let settings = [first_settings, include_str!("sketch/demo.toml")].join("\n");
    site.create(&format!("{folder}/demo.toml"), settings)?;
    // Last, because a running preview takes the folder for a demo once it sees a page.
    let page = include_str!("sketch/index.html").replace("TITLE", &title_of(name));
    site.create(&format!("{folder}/index.html"), page).map(drop)
}

/// Writes a demo crate, with the workspace and the library if it is the site's first.
fn write_crate(site: &mut SiteWriter, name: &str, has_stages: bool) -> Result<(), Problem> {
    if site.create(MANIFEST, include_str!("starter/workspace.toml"))? {
        site.create("Cargo.lock", lock::for_new_site(name))?;
    }
    if !site.keeps(demo::vendored::FOLDER) {
        library::write_copy(site)?;
    }
    // The lints that keep the library's runs repeatable serve the demos too.
    if let Some((name, lints)) = demo::vendored::FILES
        .iter()
        .find(|file| file.0 == "clippy.toml")
    {
        site.create(&format!("{}/{name}", demo::FOLDER), lints)?;
    }
    let folder = format!("{}/{name}", demo::FOLDER);
    let source = match has_stages {
        true => include_str!("starter/staged.rs"),
        false => include_str!("starter/demo.rs"),
    };
    let source = source.replace("TITLE", &title_of(name));
    site.create(&format!("{folder}/src/lib.rs"), source)?;
    if has_stages {
        let settings = include_str!("starter/staged.toml");
        site.create(&format!("{folder}/demo.toml"), settings)?;
    }
    // Last, because a running preview starts to compile once it sees a manifest.
    let manifest = include_str!("starter/demo.toml").replace("NAME", name);
    site.create(&format!("{folder}/{MANIFEST}"), manifest)
        .map(drop)
}
