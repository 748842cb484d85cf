//! Asks the user's Rust installation what compiling a workspace to wasm needs, and adds the wasm
//! target if it is missing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use cargo_metadata::MetadataCommand;
use toml_edit::{DocumentMut, Item};

use super::cargo::{self, command};
use super::inputs::Inputs;
use super::manifest::strings;
use crate::diagnostic::Problem;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// The files by which a folder changes how cargo works in it and below it.
const CONFIG_FILES: [&str; 2] = [".cargo/config.toml", ".cargo/config"];
const TOOLCHAIN_FILES: [&str; 2] = ["rust-toolchain.toml", "rust-toolchain"];

#[derive(Clone, Debug)]
pub struct Toolchain {
    pub target_folder: PathBuf,
    /// The user's own flags, then those that keep local paths out of the wasm.
    pub rustflags: Vec<String>,
    /// The compiler and its settings.
    pub inputs: Inputs,
}

impl Toolchain {
    /// Asking takes three child processes, so a preview does it only when settings change.
    pub fn of(workspace: &Path) -> Result<Self, Problem> {
        static KNOWN: Mutex<BTreeMap<PathBuf, Toolchain>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(toolchain) = known.get(workspace)
            && toolchain.inputs.are_unchanged()
        {
            return Ok(toolchain.clone());
        }
        let toolchain = Self::probe(workspace)?;
        known.insert(workspace.to_owned(), toolchain.clone());
        Ok(toolchain)
    }

    fn probe(workspace: &Path) -> Result<Self, Problem> {
        let cargo_home = home("CARGO_HOME", ".cargo");
        let above = |names: [&'static str; 2]| {
            let folders = workspace.ancestors();
            folders.flat_map(move |folder| names.map(|name| folder.join(name)))
        };
        let configs: Vec<_> = above(CONFIG_FILES)
            .chain([cargo_home.join("config.toml")])
            .collect();
        let mut inputs = Inputs::default();
        for path in configs.iter().cloned().chain(above(TOOLCHAIN_FILES)) {
            inputs.note(&path);
        }
        inputs.note(&home("RUSTUP_HOME", ".rustup").join("settings.toml"));

        let target_folder = target_folder(workspace)?;
        let rustc = |args: &[&str]| {
            let program = env::var("RUSTC").unwrap_or_else(|_| "rustc".to_owned());
            cargo::run(command(&program, workspace).args(args))?.or("rustc does not work")
        };
        let folders = rustc(&[
            "--print=sysroot",
            "--print=target-libdir",
            "--target",
            TARGET,
        ])?;
        let (sysroot, libraries) = folders.trim().split_once('\n').unwrap_or_default();
        let sysroot = Path::new(sysroot.trim());
        if !Path::new(libraries).is_dir() {
            add_target(workspace, Path::new(libraries))?;
        }
        inputs.note(&sysroot.join(format!("bin/rustc{}", env::consts::EXE_SUFFIX)));

        // Cargo names the workspace's own files by relative paths already. Flags that named its
        // folder would make sites that share a target folder recompile each other's crates.
        let mut remapped = vec![
            (cargo_home, "/cargo".to_owned()),
            (target_folder.clone(), "/target".to_owned()),
        ];
        let standard_library = sysroot.join("lib/rustlib/src/rust");
        if standard_library.is_dir() {
            let version = rustc(&["-vV"])?;
            let commit = version
                .lines()
                .find_map(|line| line.strip_prefix("commit-hash: "));
            remapped.push((
                standard_library,
                format!("/rustc/{}", commit.unwrap_or("unknown")),
            ));
        }
        let mut rustflags = users_rustflags(&configs);
        rustflags.extend(remapped.iter().map(|(from, to)| remap(from, to)));
        Ok(Self {
            target_folder,
            rustflags,
            inputs,
        })
    }
}

/// The flag that has rustc write `to` for the folder `from`, as in a panic's message.
pub fn remap(from: &Path, to: &str) -> String {
    format!("--remap-path-prefix={}={to}", from.display())
}

/// The variables that can change what cargo builds.
pub fn environment() -> BTreeMap<String, String> {
    let starts = [
        "CARGO_BUILD_",
        "CARGO_ENCODED_",
        "CARGO_PROFILE_",
        "CARGO_TARGET_",
        "RUSTFLAGS",
    ];
    let names = ["PATH", "RUSTC", "RUSTUP_TOOLCHAIN"];
    env::vars_os()
        .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()))
        .filter(|(name, _)| {
            names.contains(&name.as_str()) || starts.iter().any(|start| name.starts_with(start))
        })
        .collect()
}

fn home(variable: &str, default: &str) -> PathBuf {
    let default = || env::home_dir().unwrap_or_default().join(default);
    env::var_os(variable).map_or_else(default, PathBuf::from)
}

fn target_folder(workspace: &Path) -> Result<PathBuf, Problem> {
    let args = ["metadata", "--no-deps", "--format-version=1"];
    let outcome = cargo::run(command("cargo", workspace).args(args))?;
    let says = |words| outcome.stderr.contains(words);
    let excluded = if says("referenced via") && says("failed to read") {
        Some("each folder that is no crate")
    } else if says("multiple workspace roots") || says("believes it's in a workspace") {
        Some("each crate that stands alone")
    } else {
        None
    };
    let json = outcome
        .or("cargo cannot load the demos' workspace")
        .map_err(|problem| match excluded {
            Some(what) => problem.hint(format!(
                "list {what} under `exclude`, in the workspace's Cargo.toml"
            )),
            None => problem,
        })?;
    let metadata = MetadataCommand::parse(json)
        .map_err(|error| Problem::error(format!("cannot understand `cargo metadata`: {error}")))?;
    Ok(metadata.target_directory.into())
}

fn add_target(workspace: &Path, libraries: &Path) -> Result<(), Problem> {
    let missing = Problem::error(format!("Rust's `{TARGET}` target is not installed"));
    if cargo::run(command("rustup", workspace).arg("--version")).is_err() {
        return Err(missing.hint(format!(
            "install it from where your Rust came (Debian: `libstd-rust-dev-wasm32`, conda: \
             `rust-std-{TARGET}`), or install Rust from https://rustup.rs"
        )));
    }
    let words = ["target", "add", TARGET];
    cargo::status(
        "Installing",
        &format!("the wasm target: `rustup {}`", words.join(" ")),
    );
    let outcome = cargo::run(command("rustup", workspace).args(words))?;
    if libraries.is_dir() {
        return Ok(());
    }
    let hint = match outcome.succeeded {
        true => "rustup added it, but the `rustc` on PATH is not rustup's: put rustup's first",
        false => "rustup could not add it: mend what it reports below, and build again",
    };
    Err(missing.hint(hint).detail(outcome.stderr))
}

/// Cargo takes flags from one source only, so adding ours means finding the user's as it would.
fn users_rustflags(configs: &[PathBuf]) -> Vec<String> {
    let words = |flags: &str| {
        flags
            .split_whitespace()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    if let Ok(flags) = env::var("CARGO_ENCODED_RUSTFLAGS") {
        return flags.split_terminator('\x1f').map(str::to_owned).collect();
    }
    if let Ok(flags) = env::var("RUSTFLAGS") {
        return words(&flags);
    }
    let flags_in = |table: &Item| match table.get("rustflags").and_then(Item::as_str) {
        Some(flags) => words(flags),
        None => strings(table.get("rustflags")).map(str::to_owned).collect(),
    };
    let from_variable = |name| words(&env::var(name).unwrap_or_default());
    let mut for_target = from_variable("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS");
    let mut for_all = from_variable("CARGO_BUILD_RUSTFLAGS");
    let mut seen = Vec::new();
    for path in configs.iter().rev() {
        let config = fs::read_to_string(path)
            .ok()
            .and_then(|text| text.parse::<DocumentMut>().ok());
        let Some(config) = config.filter(|_| !seen.contains(&path)) else {
            continue;
        };
        seen.push(path);
        let targets = config.get("target").and_then(Item::as_table_like);
        for (name, table) in targets.iter().flat_map(|targets| targets.iter()) {
            let is_wasm_cfg =
                name.starts_with("cfg(") && name.contains("wasm") && !name.contains("not(");
            if name == TARGET || is_wasm_cfg {
                for_target.extend(flags_in(table));
            }
        }
        for_all.extend(config.get("build").into_iter().flat_map(flags_in));
    }
    if for_target.is_empty() {
        for_all
    } else {
        for_target
    }
}
