//! What the later phases of a build know of a demo.

use std::fs::File;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::FOLDER;
use super::arena::Library;
use super::asset::Asset;
use super::bundle::{self, BundlePlayer, BundleSources};
use super::declaration::{Declaration, Poster, PosterRequest};
use super::discover::{DemoFolder, key};
use super::frame::Frame;
use super::origins::Origins;
use super::shader::Shader;
use super::tree::Tree;
use super::words::DemoWords;
use crate::diagnostic::Problem;
use crate::text::Source;

/// A demo, or one of its stages, that is ready to embed.
#[derive(Clone, Debug)]
pub struct Demo {
    /// The name of its folder.
    pub name: String,
    pub declaration: Declaration,
    pub kind: DemoKind,
    /// The text files to show on its page, the entry point first.
    pub sources: Vec<Arc<Source>>,
    /// The files of a library demo's `assets/` folder.
    pub assets: Vec<Asset>,
    /// The output path of the folder that holds them, with its final slash.
    pub(super) assets_folder: String,
    /// This digest changes whenever anything in the demo, its bundle or its stages does.
    pub digest: u64,
    /// Its words in the edition that shows it. The original has none.
    pub words: Arc<DemoWords>,
    pub(super) bundle: BundleSources,
    pub(super) stage_of: Option<StageOf>,
}

/// Which stage a demo was made from.
#[derive(Clone, Debug)]
pub(super) struct StageOf {
    name: String,
    is_early: bool,
    /// Whether the demo stands for all its stages, under its own name alone.
    is_whole: bool,
    pub origins: Origins,
}

impl StageOf {
    pub fn of(folder: &DemoFolder) -> Option<Self> {
        Some(Self {
            name: folder.stage.clone()?,
            is_early: folder.is_early,
            is_whole: false,
            origins: folder.origins.clone(),
        })
    }

    pub fn into_whole(self) -> Self {
        Self {
            is_whole: true,
            ..self
        }
    }
}

/// How a demo runs in a page.
#[derive(Clone, Debug)]
pub enum DemoKind {
    Library(Box<Library>),
    Frame(Frame),
    Shader(Shader),
}

impl Demo {
    /// The name of the stage that it is. A demo as a whole has none.
    pub fn stage(&self) -> Option<&str> {
        let stage = self.stage_of.as_ref().filter(|stage| !stage.is_whole);
        stage.map(|stage| &*stage.name)
    }

    /// A name that no other demo or stage has, such as `pong` or `breakout@ball`.
    pub fn key(&self) -> String {
        key(&self.name, self.stage())
    }

    /// Its name with that of its stage, as in `breakout-ball`. Its bundle and its embeds are called so.
    pub fn full_name(&self) -> String {
        self.key().replace('@', "-")
    }

    /// The output folder of its bundle.
    pub fn folder(&self) -> String {
        format!("{FOLDER}/{}", self.key().replace('@', "/"))
    }

    /// Whether it is a stage before the last.
    pub fn is_early(&self) -> bool {
        self.stage_of.as_ref().is_some_and(|stage| stage.is_early)
    }

    /// Its sentence for the gallery, if it has one.
    pub fn description(&self) -> Option<&str> {
        Some(self.declaration.description.as_str()).filter(|text| !text.is_empty())
    }

    /// The other sites that it loads files from.
    pub fn hosts(&self) -> &[String] {
        match &self.kind {
            DemoKind::Frame(frame) => &frame.hosts,
            DemoKind::Library(_) | DemoKind::Shader(_) => &[],
        }
    }

    /// The output path of its page. The last stage has its demo's.
    pub fn page_path(&self) -> String {
        match self.is_early() {
            true => format!("{}/index.html", self.folder()),
            false => format!("{FOLDER}/{}/index.html", self.name),
        }
    }

    /// The output path of its source bundle.
    pub fn bundle_path(&self) -> String {
        format!("{}/{}.zip", self.folder(), self.full_name())
    }

    /// The output path of a library demo's `assets/`, with its final slash.
    pub fn assets_folder(&self) -> String {
        self.assets_folder.clone()
    }

    /// The folder of its bundle that holds its own source.
    pub fn bundled_source(&self) -> &str {
        self.bundle.root()
    }

    /// Where its bundle has the asset or the framed file that the site has at this output path.
    pub fn bundled(&self, output: &str) -> String {
        match &self.kind {
            DemoKind::Library(_) => {
                let bundled = format!("{}/assets/", self.bundle.root());
                output.replacen(&self.assets_folder, &bundled, 1)
            }
            DemoKind::Frame(frame) => frame.bundled(output),
            DemoKind::Shader(shader) => {
                format!("{}/{}", self.bundle.root(), shader.file_at(output))
            }
        }
    }

    /// Every file that must be published for it to play.
    pub fn files(&self) -> impl Iterator<Item = &Asset> {
        let tunable = match &self.kind {
            DemoKind::Library(library) => library.tunable.as_ref(),
            _ => None,
        };
        let tunable = tunable.into_iter().flat_map(|it| [&it.wasm, &it.glue]);
        let program = self.program().into_iter().chain(tunable);
        program.chain(&self.assets)
    }

    /// Gives a mark that changes whenever a published file does, and is the same on every machine.
    pub fn revision(&self) -> String {
        let digests = self.files().flat_map(|file| file.data.digest.to_le_bytes());
        format!("{:08x}", xxh3_64(&Vec::from_iter(digests)) >> 32)
    }

    /// Runs the demo to draw a still; one that only a browser can run gives a blank.
    pub fn poster(&self, request: &PosterRequest) -> Result<Poster, Problem> {
        match &self.kind {
            DemoKind::Library(library) => {
                let poster = library.poster(request).map_err(|error| self.explain(error));
                Ok(self.words.apply_to_poster(poster?))
            }
            DemoKind::Frame(_) | DemoKind::Shader(_) => Ok(self.declaration.blank_poster(request)),
        }
    }

    /// Names the stage in a failure, and the author's line in place of the copy's.
    fn explain(&self, mut problem: Problem) -> Problem {
        if let Some(StageOf { name, origins, .. }) = &self.stage_of {
            let (site, folder) = self.bundle.whereabouts();
            let copy = key(&self.name, Some(name));
            let message = origins.to_real(&problem.message, &copy, site, folder);
            problem.message = format!("in the stage `{name}`, {message}");
        }
        problem
    }

    /// A library demo's glue with the wasm inside it, since a page opened from `file://` cannot fetch.
    pub fn standalone_glue(&self) -> Option<Vec<u8>> {
        match &self.kind {
            DemoKind::Library(library) => library.standalone_glue(),
            DemoKind::Frame(_) | DemoKind::Shader(_) => None,
        }
    }

    /// Zips the demo's source bundle, given the prebuilt index.html and the files that it loads.
    pub fn zip(&self, player_files: &[(String, Vec<u8>)]) -> Result<File, Problem> {
        self.zip_with(player_files, |_| {})
    }

    /// The same, after `edit` has changed the bundle's files.
    pub fn zip_with(
        &self,
        player_files: &[(String, Vec<u8>)],
        edit: impl FnOnce(&mut Tree),
    ) -> Result<File, Problem> {
        let title = match self.stage() {
            Some(stage) => format!("{} ({stage})", self.declaration.title),
            None => self.declaration.title.clone(),
        };
        let player = match &self.kind {
            DemoKind::Library(_) => BundlePlayer::Library,
            DemoKind::Frame(frame) => BundlePlayer::Frame(frame),
            DemoKind::Shader(_) => BundlePlayer::Shader,
        };
        bundle::zip(&self.bundle, &title, player, player_files, edit)
    }

    /// The bytes of its program that a reader downloads from a host that compresses.
    pub fn gzipped_size(&self) -> u64 {
        self.program().into_iter().map(Asset::gzipped_size).sum()
    }

    fn program(&self) -> Vec<&Asset> {
        match &self.kind {
            DemoKind::Library(library) => vec![&library.wasm, &library.glue],
            DemoKind::Frame(frame) => frame.files.iter().collect(),
            DemoKind::Shader(shader) => shader.files.iter().collect(),
        }
    }
}
