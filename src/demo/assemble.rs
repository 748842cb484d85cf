//! Makes a demo of a compiled module: reads its declaration, binds it, and gathers its files.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use super::bundle::Contents;
use super::cache::{Cache, digest};
use super::compile::Module;
use super::crates::Candidate;
use super::declaration::{Declaration, EXCHANGE_VERSION};
use super::folder::Tree;
use super::{Asset, Demo, FOLDER, Kind, Library, Machine, bind, folder, frame, library, manifest};
use crate::diagnostic::Problem;
use crate::source::Source;

/// The largest file shown on a demo's page, in bytes. Larger ones are data, and only bundled.
const MAX_SHOWN_BYTES: usize = 256 << 10;

/// The demo that a module holds, or `None` if it is a library that exports none.
pub fn assemble(
    site: &Path,
    cache: &Cache,
    candidate: &Candidate,
    module: &Module,
) -> Result<Option<Demo>, Problem> {
    let name = &candidate.name;
    let failed = |what: String| {
        Problem::error(format!("the demo `{name}` {what}")).in_file(format!("{FOLDER}/{name}"))
    };
    let machine = Machine::new(&module.wasm).map_err(failed)?;
    if !machine.exports("playdoc_declare") {
        return Ok(None);
    }
    let contents = Contents::gather(site, cache, candidate);
    library::check_bindgen_version(contents.lock())?;
    let declaration = declaration(&machine).map_err(failed)?;

    let (entry, key) = (format!("{name}.bound"), digest(&module.wasm));
    let [wasm, glue] = match cache.get(&entry, key) {
        Some(parts) => parts,
        None => {
            let bound = bind::bind(&module.wasm)
                .map_err(|error| failed("cannot be bound for the browser".into()).detail(error))?;
            cache.put(&entry, key, &[&bound.wasm, &bound.glue]);
            [bound.wasm, bound.glue]
        }
    };
    let (wasm, glue) = (hashed(name, "wasm", wasm), hashed(name, "js", glue));

    let own = candidate.own();
    let assets = own
        .tree
        .iter()
        .filter(|(path, _)| path.starts_with("assets/"));
    let assets = assets.map(|(path, bytes)| Asset {
        path: format!("{FOLDER}/{name}/{path}"),
        bytes: Arc::clone(bytes),
    });
    Ok(Some(Demo {
        name: name.clone(),
        declaration,
        kind: Kind::Library(Library {
            wasm,
            glue,
            machine,
        }),
        sources: shown_sources(name, &own.manifest.folder, &own.tree),
        assets: assets.collect(),
        digest: digest((key, contents.digest())),
        contents,
    }))
}

/// A file of a demo's, named after its contents.
pub fn hashed(demo: &str, extension: &str, bytes: Vec<u8>) -> Asset {
    let hash = xxh3_64(&bytes) >> 16;
    Asset {
        path: format!("{FOLDER}/{demo}/{demo}.{hash:012x}.{extension}"),
        bytes: bytes.into(),
    }
}

/// The version is read first, since another version's declaration may have another shape.
fn declaration(machine: &Machine) -> Result<Declaration, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let Versioned { version } = machine.ask("playdoc_declare", b"")?;
    if version != EXCHANGE_VERSION {
        return Err(format!(
            "uses the library of another version of playdoc: move {}/ away and build again for a \
             fresh copy",
            library::FOLDER
        ));
    }
    machine.ask("playdoc_declare", b"")
}

/// A demo's text files in reading order: entry point, other code, tests and the rest, manifest.
pub fn shown_sources(demo: &str, path: &Path, tree: &Tree) -> Vec<Arc<Source>> {
    let mut files: Vec<_> = tree.iter().collect();
    files.retain(|(path, bytes)| {
        !path.starts_with("assets/")
            && !path.ends_with(".min.js")
            && !folder::is_licence(path)
            && bytes.len() <= MAX_SHOWN_BYTES
    });
    files.sort_by_key(|(path, _)| match path.as_str() {
        "src/lib.rs" | frame::ENTRY => 0,
        path if path.starts_with("src/") => 1,
        manifest::FILE => 3,
        _ => 2,
    });
    let decoded = files.into_iter().map(|(file, bytes)| {
        let name = format!("{FOLDER}/{demo}/{file}");
        Source::decode(name, &path.join(file), bytes.to_vec())
    });
    decoded.flatten().collect()
}
