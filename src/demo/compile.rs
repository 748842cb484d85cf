//! Compiles the demos of a workspace to wasm in one call of cargo.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message};

use super::cargo::{self, command};
use super::crates::{Candidate, Crate};
use super::inputs::Inputs;
use super::ledger::Ledger;
use super::toolchain::{self, TARGET, Toolchain};
use crate::diagnostic::Problem;
use crate::source::{name_from, normalize};

/// Settings of the `playdoc` profile, passed on the command line so that no site has to carry
/// them. A site can still tune one crate in `[profile.playdoc.package.NAME]`.
const PROFILE: [&str; 10] = [
    "inherits='release'",
    "opt-level='z'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "debug=false",
    "incremental=false",
    // wasm-bindgen reads sections that a full strip removes. It drops them itself afterwards.
    "strip='debuginfo'",
    "build-override.opt-level=0",
    "build-override.codegen-units=256",
];

/// Fixed by the Cache Directory Tagging Specification.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// A demo's wasm as cargo leaves it.
pub struct Module {
    pub wasm: Vec<u8>,
    /// The local files that rustc read, but for generated ones.
    pub read: Vec<PathBuf>,
}

/// The modules that compiled, by demo. Each one that is missing has an error among the problems.
pub fn compile(
    site: &Path,
    workspace: &Path,
    candidates: &[&Candidate],
    inputs: &mut Inputs,
    problems: &mut Vec<Problem>,
) -> Result<BTreeMap<String, Module>, Problem> {
    check_names_differ(candidates)?;
    let toolchain = Toolchain::of(workspace)?;
    inputs.merge(&toolchain.inputs);
    let crates = candidates.iter().flat_map(|candidate| &candidate.crates);
    let crates = crates
        .map(|local| (real(&local.manifest.source.path), &**local))
        .collect();
    let job = Job {
        site,
        workspace,
        candidates,
        toolchain,
        crates,
    };

    let target_folder = &job.toolchain.target_folder;
    let unwritable = |error| {
        Problem::error(format!("cannot use `{}`: {error}", target_folder.display()))
            .hint("set CARGO_TARGET_DIR to a folder that cargo can write to")
    };
    let _turn = wait_for_turn(target_folder).map_err(unwritable)?;
    let report = job.build_from_current_sources()?;
    inputs.renew(&workspace.join("Cargo.lock"));
    problems.extend(job.problems(&report));

    let mut modules = BTreeMap::new();
    for candidate in candidates {
        let own = job
            .libraries(&report)
            .filter(|(local, _)| std::ptr::eq(*local, candidate.own()));
        let mut files = own.flat_map(|(_, artifact)| &artifact.filenames);
        if let Some(path) = files.find(|path| path.extension() == Some("wasm")) {
            let wasm = fs::read(path).map_err(unwritable)?;
            let mut read = files_read(path.with_extension("d").as_ref(), workspace);
            read.retain(|path| !path.starts_with(target_folder));
            modules.insert(candidate.name.clone(), Module { wasm, read });
        }
    }
    Ok(modules)
}

struct Job<'a> {
    site: &'a Path,
    workspace: &'a Path,
    candidates: &'a [&'a Candidate],
    toolchain: Toolchain,
    /// Every crate on disk that takes part, by the real path of its manifest.
    crates: BTreeMap<PathBuf, &'a Crate>,
}

/// What one call of cargo said.
struct Report {
    artifacts: Vec<Artifact>,
    messages: Vec<CompilerMessage>,
    /// Cargo's own words, if it failed.
    failure: Option<String>,
}

impl Job<'_> {
    /// When cargo calls a crate fresh that the ledger cannot vouch for, it is cleaned and built again.
    fn build_from_current_sources(&self) -> Result<Report, Problem> {
        let mut ledger = Ledger::open(&self.toolchain.target_folder, self.workspace);
        ledger.forget_changed(self.crates.values().copied());

        let mut report = self.build()?;
        let doubtful: Vec<_> = self
            .libraries(&report)
            .filter(|(local, artifact)| artifact.fresh && !ledger.vouches_for(local))
            .map(|(local, _)| local)
            .collect();
        if !doubtful.is_empty() {
            cargo::run(&mut self.cargo("clean", doubtful))?.or("cargo cannot clean a demo")?;
            report = self.build()?;
        }
        ledger.record(self.libraries(&report).map(|(local, _)| local));
        Ok(report)
    }

    /// The local crates that compiled.
    fn libraries<'r>(&self, report: &'r Report) -> impl Iterator<Item = (&Crate, &'r Artifact)> {
        let artifacts = report.artifacts.iter();
        artifacts
            .filter(|artifact| !artifact.target.is_custom_build())
            .filter_map(|artifact| {
                let local = self.crates.get(&real(artifact.manifest_path.as_ref()))?;
                Some((*local, artifact))
            })
    }

    fn build(&self) -> Result<Report, Problem> {
        let mut rustflags = self.toolchain.rustflags.clone();
        for local in self.crates.values() {
            if !local.manifest.folder.starts_with(self.workspace) {
                // First, since the last rule that matches wins, and this folder may hold others.
                let flag = toolchain::remap(&local.manifest.folder, &format!("/{}", local.package));
                rustflags.insert(0, flag);
            }
        }
        let outcome = cargo::run(
            self.cargo(
                "build",
                self.candidates.iter().map(|candidate| candidate.own()),
            )
            .args(["--lib", "--keep-going", "--message-format=json"])
            .env("CARGO_ENCODED_RUSTFLAGS", rustflags.join("\x1f")),
        )?;
        let failure = (!outcome.succeeded).then_some(outcome.stderr);
        let mut report = Report {
            artifacts: Vec::new(),
            messages: Vec::new(),
            failure,
        };
        for message in Message::parse_stream(outcome.stdout.as_bytes()).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => report.artifacts.push(artifact),
                Message::CompilerMessage(message) => report.messages.push(message),
                _ => {}
            }
        }
        Ok(report)
    }

    fn cargo<'a>(&self, verb: &str, crates: impl IntoIterator<Item = &'a Crate>) -> Command {
        let mut cargo = command("cargo", self.workspace);
        cargo.args([verb, "--target", TARGET, "--profile", "playdoc"]);
        cargo.args(PROFILE.map(|setting| format!("--config=profile.playdoc.{setting}")));
        cargo.args(
            crates
                .into_iter()
                .map(|local| format!("--package={}", local.package)),
        );
        cargo
    }

    /// rustc's errors and warnings in its own words, gathered by crate.
    fn problems(&self, report: &Report) -> Vec<Problem> {
        let mut texts: BTreeMap<(bool, &Path, &str), String> = BTreeMap::new();
        for CompilerMessage {
            message, target, ..
        } in &report.messages
        {
            let is_error = match message.level {
                DiagnosticLevel::Error | DiagnosticLevel::Ice => true,
                DiagnosticLevel::Warning => false,
                _ => continue,
            };
            let text = texts.entry((is_error, target.src_path.as_ref(), &target.name));
            text.or_default()
                .push_str(message.rendered.as_ref().unwrap_or(&message.message));
        }
        let mut problems = Vec::new();
        for ((is_error, entry_point, name), text) in texts {
            let folders = self.crates.values().map(|local| &local.manifest.folder);
            let folder = folders
                .filter(|folder| entry_point.starts_with(folder))
                .max();
            let name = folder.map_or(name.to_owned(), |folder| name_from(self.site, folder));
            problems.push(match is_error {
                true => Problem::error(format!("`{name}` does not compile")).detail(text),
                false => Problem::warning(format!("rustc has warnings for `{name}`")).detail(text),
            });
        }
        if let Some(words) = &report.failure
            && !problems.iter().any(Problem::is_error)
        {
            let mut problem = Problem::error("cargo cannot build the demos").detail(words);
            if words.contains("did not match any packages") {
                problem = problem.hint("list every demo in Cargo.toml: `members = [\"demos/*\"]`");
            }
            problems.push(problem);
        }
        problems
    }
}

/// Copying a demo's folder leads here. If only the libraries' names are the same, cargo merely warns,
/// and writes one demo over the other.
fn check_names_differ(candidates: &[&Candidate]) -> Result<(), Problem> {
    let mut seen = BTreeMap::new();
    for Candidate { name, crates } in candidates {
        if let Some(other) = seen.insert(crates[0].output_name(), name) {
            let problem = Problem::error(format!("the crates of `{other}` and `{name}` have the same name"))
                .hint("give each demo its own `name`, under `[package]` and under `[lib]` if it has one there");
            return Err(crates[0].manifest.locate(problem, "name"));
        }
    }
    Ok(())
}

/// Cargo's own lock ends before its files have been read, when another site could replace them.
fn wait_for_turn(target_folder: &Path) -> io::Result<File> {
    if !target_folder.exists() {
        // Cargo tags only a folder that it creates itself, so that backups and searches skip it.
        fs::create_dir_all(target_folder)?;
        fs::write(target_folder.join("CACHEDIR.TAG"), CACHE_TAG)?;
    }
    let lock = File::create(target_folder.join("playdoc.lock"))?;
    if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
        cargo::status("Waiting", "for another playdoc to finish compiling");
        lock.lock()?;
    }
    Ok(lock)
}

/// The files that a dependency file lists, in Make's form: `out.wasm: a.rs with\ space.rs`.
fn files_read(dependency_file: &Path, workspace: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(dependency_file)
        .unwrap_or_default()
        .replace("\\ ", "\0");
    let rule = text.lines().next().and_then(|line| line.split_once(": "));
    let names = rule.into_iter().flat_map(|(_, names)| names.split(' '));
    let paths = names.map(|name| normalize(&workspace.join(name.replace('\0', " "))));
    paths.collect::<BTreeSet<_>>().into_iter().collect()
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
