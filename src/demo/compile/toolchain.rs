//! Asks the user's Rust installation what compiling a workspace to wasm needs, and adds the wasm
//! target if it is missing.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cargo_config2::{Config, PathAndArgs, ResolveOptions};

use crate::demo::cargo::config::{self, Rustflags};
use crate::demo::cargo::{self, command, manifest};
use crate::demo::discover::Crate;
use crate::demo::stamps::Stamps;
use crate::diagnostic::Problem;
use crate::source::digest;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Lets rustc use SIMD, which gives the same bits as plain arithmetic and is in every supported
/// browser. Relaxed SIMD would not give the same bits.
const SIMD: &str = "-Ctarget-feature=+simd128";

#[derive(Clone, Debug)]
pub struct Toolchain {
    pub target_folder: PathBuf,
    /// Cargo's intermediate files go here. It is the target folder unless `build-dir` is set.
    pub build_folder: PathBuf,
    /// What `--package` takes for each member of the workspace, by the member's name.
    pub members: BTreeMap<String, String>,
    pub rustflags: Rustflags,
    /// The flags that keep local paths out of the wasm.
    pub remaps: Vec<String>,
    /// The flag for a demo that asks for speed, unless the author's own flags decide on SIMD.
    pub simd: Option<String>,
    /// A digest of the `[env]` table, since some versions of cargo miss a change to it.
    pub variables: u64,
    /// Whether cargo fetches with the `git` program, which may ask for a password.
    pub fetches_with_git: bool,
    /// The compiler, its configuration, and the manifests that `members` must follow.
    pub inputs: Stamps,
}

impl Toolchain {
    /// The toolchain for some crates of a workspace, as it is configured in `folder`. Asking takes
    /// three child processes, so a preview does it only when settings change.
    pub fn of(folder: &Path, workspace: &Path, crates: &[&Crate]) -> Result<Self, Problem> {
        static KNOWN: Mutex<BTreeMap<u64, Toolchain>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let manifests = Vec::from_iter(crates.iter().map(|local| &local.manifest.source.path));
        let key = digest((folder, workspace, &manifests));
        if let Some(toolchain) = known.get(&key)
            && toolchain.inputs.are_unchanged()
        {
            return Ok(toolchain.clone());
        }
        let mut inputs = Stamps::default();
        manifests.iter().for_each(|path| inputs.note(path));
        inputs.note(&workspace.join(manifest::FILE));
        config::note(folder, workspace, &mut inputs);
        let toolchain = Self::probe(folder, workspace, inputs)?;
        known.insert(key, toolchain.clone());
        Ok(toolchain)
    }

    /// Whether a file is one that cargo or a build script has written.
    pub fn is_generated(&self, path: &Path) -> bool {
        path.starts_with(&self.target_folder) || path.starts_with(&self.build_folder)
    }

    fn probe(folder: &Path, workspace: &Path, mut inputs: Stamps) -> Result<Self, Problem> {
        let metadata = cargo::metadata(workspace, folder)?;
        let target_folder = PathBuf::from(&metadata.target_directory);
        let build_folder = (metadata.build_directory).map_or(target_folder.clone(), PathBuf::from);
        let members = (metadata.packages.iter())
            .map(|package| (package.name.to_string(), cargo::package_spec(package)));

        let unreadable = |error: cargo_config2::Error| {
            let cause = std::error::Error::source(&error).map(ToString::to_string);
            Problem::error(format!("cannot read cargo's configuration: {error}"))
                .detail(cause.unwrap_or_default())
        };
        let chosen = Config::load_with_cwd(folder)
            .map_err(unreadable)?
            .build
            .rustc;
        let rustc = |args: &[&str]| {
            let program = chosen.as_deref().unwrap_or(Path::new("rustc"));
            cargo::run(command(program, folder).args(args))?.or("rustc does not work")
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
            add_target(folder, Path::new(libraries))?;
        }
        let compiler = sysroot.join(format!("bin/rustc{}", env::consts::EXE_SUFFIX));
        inputs.note(&compiler);

        // The library asks rustc about `cfg(...)` from playdoc's own folder, where rustup may
        // choose another toolchain.
        let options =
            ResolveOptions::default().rustc(PathAndArgs::new(chosen.clone().unwrap_or(compiler)));
        let config = Config::load_with_options(folder, options).map_err(unreadable)?;
        let for_target = config.rustflags(TARGET).map_err(unreadable)?;

        // Cargo names the workspace's own files by relative paths already. Flags that named its
        // folder would make sites that share a target folder recompile each other's crates.
        let mut remapped = vec![
            (config::cargo_home(), "/cargo".to_owned()),
            (target_folder.clone(), "/target".to_owned()),
        ];
        if build_folder != target_folder {
            remapped.push((build_folder.clone(), "/target".to_owned()));
        }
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
        let variables = config.env.iter().map(|(name, set)| (name, &set.value));
        let resolved = for_target.clone().unwrap_or_default().flags;
        let rustflags = Rustflags::new(folder, &config, for_target);
        let mut own = resolved.iter().chain(rustflags.own());
        let has_chosen = own.any(|flag| flag.contains("simd128"));
        Ok(Self {
            target_folder,
            build_folder,
            members: members.collect(),
            rustflags,
            simd: (!has_chosen).then(|| SIMD.to_owned()),
            remaps: remapped.iter().map(|(from, to)| remap(from, to)).collect(),
            variables: digest(Vec::from_iter(variables)),
            fetches_with_git: config.net.git_fetch_with_cli == Some(true),
            inputs,
        })
    }
}

/// The flag that has rustc write `to` for the folder `from`, as in a panic's message.
pub fn remap(from: &Path, to: &str) -> String {
    format!("--remap-path-prefix={}={to}", from.display())
}

fn add_target(folder: &Path, libraries: &Path) -> Result<(), Problem> {
    let missing = Problem::error(format!("Rust's `{TARGET}` target is not installed"));
    if cargo::run(command("rustup", folder).arg("--version")).is_err() {
        return Err(missing.hint(format!(
            "install it from where your Rust came (Debian: `libstd-rust-dev-wasm32`, conda: \
             `rust-std-{TARGET}`), or install Rust from https://rustup.rs and run \
             `rustup target add {TARGET}`"
        )));
    }
    let words = ["target", "add", TARGET];
    cargo::status(
        "Installing",
        &format!("the wasm target: `rustup {}`", words.join(" ")),
    );
    let outcome = cargo::run(command("rustup", folder).args(words))?;
    if libraries.is_dir() {
        return Ok(());
    }
    let hint = match outcome.succeeded {
        true => {
            "rustup added it, but the `rustc` on PATH is not rustup's: put rustup's first".into()
        }
        false => format!("mend what rustup reports below, and run `rustup target add {TARGET}`"),
    };
    Err(missing.hint(hint).detail(outcome.stderr))
}
