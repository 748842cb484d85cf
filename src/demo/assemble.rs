//! Makes a demo of a folder or of a compiled module: what plays it, its shown source, and its bundle.

use std::path::Path;
use std::sync::Arc;

use super::arena::{Library, vendored};
use super::asset::Asset;
use super::bundle::BundleSources;
use super::cache::DemoCache;
use super::compile::WasmModule;
use super::declaration::Declaration;
use super::declared_files;
use super::discover::{Candidate, DemoFolder, Rejection, SHADER};
use super::frame::{Compiled, Frame, Play};
use super::model::{Demo, DemoKind, StageOf};
use super::shader::Shader;
use super::shown;
use crate::diagnostic::{Problem, Problems};
use crate::source::{Files, digest};
use crate::text::Source;

const NO_EXPORT: &str = "its lib.rs must export a demo: `playdoc_arena::export!(World);`";

/// The demo in a folder that has an index.html or a shader.frag, and no crate.
pub fn from_folder(
    files: &Files,
    folder: &DemoFolder,
    problems: &mut Problems,
) -> Result<Demo, Problem> {
    let site = files.root();
    let (sources, bundle) = (
        shown::of_folder(site, folder),
        BundleSources::of_folder(site, folder),
    );
    if folder.entry() == SHADER {
        let (shader, declaration) = Shader::new(site, folder, problems)?;
        let kind = (shader.digest(), DemoKind::Shader(shader));
        return Ok(declared_demo(folder, declaration, kind, sources, bundle));
    }
    let play = Play::of_folder(folder)?;
    framed_demo(files, folder, play, sources, bundle, problems)
}

/// The demo that a module holds. What `earlier` has made of the same module is not made again.
pub fn from_module(
    files: &Files,
    cache: &DemoCache,
    candidate: &Candidate,
    module: &WasmModule,
    earlier: Option<&Demo>,
    problems: &mut Problems,
) -> Result<Demo, Rejection> {
    let folder = &candidate.demo_folder;
    let (cache, mut found) = (cache.of_stage(folder.stage.as_deref()), Problems::default());
    let demo = of_compiled(files, &cache, candidate, module, earlier, &mut found);
    let locate = |mut problem: Problem| {
        if candidate.is_derived() {
            let (site, own) = (files.root(), &candidate.own().manifest.folder);
            problem.message = folder
                .origins
                .to_real(&problem.message, &candidate.name, site, own);
        }
        folder.origins.relocate(problem)
    };
    problems.extend(found.into_iter().map(locate));
    demo.map_err(|rejection| match rejection {
        Rejection::Broken(problem) => Rejection::Broken(problem.map(locate)),
        other => other,
    })
}

fn of_compiled(
    files: &Files,
    cache: &DemoCache,
    candidate: &Candidate,
    module: &WasmModule,
    earlier: Option<&Demo>,
    problems: &mut Problems,
) -> Result<Demo, Rejection> {
    let (site, folder) = (files.root(), &candidate.demo_folder);
    let bundle = BundleSources::gather(site, cache, candidate);
    if Library::is_in(module) {
        problems.extend(folder.settings.unused_by_library());
        vendored::check_bindgen_version(bundle.lock())?;
        let library = match earlier.map(|demo| &demo.kind) {
            Some(DemoKind::Library(library)) if library.module == module.digest => {
                Library::clone(library)
            }
            _ => Library::prepare(&folder.name, cache, module)?,
        };
        let (mut demo, own) = (
            library_demo(site, candidate, library, bundle),
            candidate.own(),
        );
        declared_files::complete(
            &mut demo,
            module,
            files,
            &own.manifest.folder,
            &own.tree,
            problems,
        )?;
        return Ok(demo);
    }
    if candidate.own().manifest.depends_on("playdoc-arena") {
        return Err(Rejection::NoDemo(NO_EXPORT));
    }
    let compiled = Compiled {
        site,
        cache,
        candidate,
        module,
    };
    let (play, sources) = (
        compiled.play()?,
        shown::of_framed_crate(site, candidate, module),
    );
    Ok(framed_demo(files, folder, play, sources, bundle, problems)?)
}

fn library_demo(
    site: &Path,
    candidate: &Candidate,
    library: Library,
    bundle: BundleSources,
) -> Demo {
    let folder = &candidate.demo_folder;
    let output = folder.output();
    let files = candidate.own().tree.iter();
    let assets = files.filter(|(path, _)| path.starts_with("assets/"));
    let assets = assets.map(|(path, data)| Asset {
        path: format!("{output}/{path}"),
        data: data.clone(),
    });
    let mut declaration = library.declaration.clone();
    declaration.listed &= folder.settings.listed;
    declaration.replay = folder.settings.replay;
    Demo {
        name: folder.name.clone(),
        declaration,
        sources: shown::of_library(site, candidate),
        assets: assets.collect(),
        assets_folder: format!("{output}/assets/"),
        words: Arc::default(),
        stage_of: StageOf::of(folder),
        digest: digest((library.module, bundle.digest(), output)),
        kind: DemoKind::Library(Box::new(library)),
        bundle,
    }
}

fn framed_demo(
    files: &Files,
    folder: &DemoFolder,
    play: Play,
    sources: Vec<Arc<Source>>,
    bundle: BundleSources,
    problems: &mut Problems,
) -> Result<Demo, Problem> {
    let (frame, declaration) = Frame::new(files, folder, play, bundle.source_folders(), problems)?;
    let kind = (frame.digest(), DemoKind::Frame(frame));
    Ok(declared_demo(folder, declaration, kind, sources, bundle))
}

/// A demo that its demo.toml declares. Its kind comes with a digest of what plays it.
fn declared_demo(
    folder: &DemoFolder,
    declaration: Declaration,
    (played, kind): (u64, DemoKind),
    sources: Vec<Arc<Source>>,
    bundle: BundleSources,
) -> Demo {
    Demo {
        name: folder.name.clone(),
        declaration,
        sources,
        assets: Vec::new(),
        assets_folder: format!("{}/assets/", folder.output()),
        words: Arc::default(),
        stage_of: StageOf::of(folder),
        digest: digest((played, bundle.digest(), folder.output())),
        kind,
        bundle,
    }
}
