//! Lists the files that the binary carries: the default theme, and the demo
//! library that `playdoc init` copies into a site.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// `cargo package` leaves out any folder that has a Cargo.toml, as arena/ does,
/// but follows symbolic links. This folder's links carry the library into a
/// package. A checkout reads the originals, since on Windows it has no links.
const PACKAGED_LIBRARY: &str = "src/scaffold/packaged";

/// A file's name in the list, and where it is on disk.
type Listed = (String, PathBuf);

fn main() -> io::Result<()> {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));

    let mut templates = Vec::new();
    println!("cargo::rerun-if-changed=templates");
    list_folder(&root.join("templates"), "", &mut templates)?;
    write_list(&out.join("templates.rs"), templates)?;

    let (folder, manifest, lock) = if root.join("arena/Cargo.toml").is_file() {
        ("arena", "Cargo.toml", "../Cargo.lock")
    } else {
        (PACKAGED_LIBRARY, "manifest.toml", "lock.toml")
    };
    println!("cargo::rerun-if-changed={folder}/src");
    let folder = root.join(folder);
    let manifest = folder.join(manifest);
    println!("cargo::rerun-if-changed={}", manifest.display());
    let pinned = pinned_bindgen(&fs::read_to_string(&manifest)?)?;
    println!("cargo::rustc-env=WASM_BINDGEN_VERSION={pinned}");

    let mut library = vec![("Cargo.toml".to_owned(), manifest)];
    library.push(("clippy.toml".to_owned(), folder.join("clippy.toml")));
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        library.push((licence.to_owned(), root.join(licence)));
    }
    list_folder(&folder.join("src"), "src/", &mut library)?;
    write_list(&out.join("library.rs"), library)?;
    println!(
        "cargo::rustc-env=LIBRARY_LOCK={}",
        folder.join(lock).display()
    );
    Ok(())
}

/// The version of wasm-bindgen that the library pins. The generator's half of wasm-bindgen cannot
/// differ: both halves need one exact `wasm-bindgen-shared`, and they share a lock file.
fn pinned_bindgen(manifest: &str) -> io::Result<String> {
    let version = manifest.lines().find_map(|line| {
        let rest = line.strip_prefix("wasm-bindgen = ")?.split_once("\"=")?.1;
        Some(rest.split_once('"')?.0.to_owned())
    });
    version.ok_or_else(|| io::Error::other("the library must pin wasm-bindgen with `=`"))
}

/// Adds every file below `folder`, but for hidden ones and editors' backups.
fn list_folder(folder: &Path, prefix: &str, files: &mut Vec<Listed>) -> io::Result<()> {
    if !folder.is_dir() {
        return Ok(());
    }
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name.ends_with('~') {
            continue;
        }
        if entry.path().is_dir() {
            list_folder(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else {
            files.push((format!("{prefix}{name}"), entry.path()));
        }
    }
    Ok(())
}

/// Writes an expression of type `&[(&str, &[u8])]`, sorted by name.
fn write_list(target: &Path, mut files: Vec<Listed>) -> io::Result<()> {
    files.sort();
    let mut code = String::from("&[\n");
    for (name, path) in files {
        let _ = writeln!(code, "    ({name:?}, include_bytes!({path:?}).as_slice()),");
    }
    code.push_str("]\n");
    fs::write(target, code)
}
