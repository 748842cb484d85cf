//! Chooses which binary or example of a crate is the demo, by cargo's rules for finding targets.

use std::collections::BTreeMap;

use toml_edit::{Item, TableLike};

use super::crates::Crate;
use super::frame::Settings;
use crate::diagnostic::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Bin,
    Example,
}

impl Role {
    /// The word for it in Cargo.toml, in demo.toml and in cargo's flags.
    pub fn word(self) -> &'static str {
        match self {
            Self::Bin => "bin",
            Self::Example => "example",
        }
    }

    fn folder(self) -> &'static str {
        match self {
            Self::Bin => "src/bin/",
            Self::Example => "examples/",
        }
    }
}

/// A binary or an example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    pub role: Role,
    pub name: String,
    /// Its first file, within its crate's folder.
    pub root: String,
    /// Its `required-features`.
    pub features: Vec<String>,
}

impl Program {
    /// The program that the settings name, or else the one that `cargo run` would take.
    pub fn choose(local: &Crate, settings: &Settings) -> Result<Self, Problem> {
        let (role, wanted) = match (&settings.bin, &settings.example) {
            (Some(_), Some(_)) => {
                let problem = Problem::error("a demo is a `bin` or an `example`, not both");
                return Err(settings.locate(problem.hint("remove one of them"), "example"));
            }
            (None, Some(name)) => (Role::Example, Some(name.as_str())),
            (bin, None) => (Role::Bin, bin.as_deref()),
        };
        let mut programs = Self::all(local, role);
        let default = local.manifest.get("package", "default-run");
        let chosen = match wanted.or(default.and_then(Item::as_str)) {
            Some(name) => programs.remove(name),
            None if programs.len() == 1 => programs.pop_first().map(|(_, program)| program),
            None => None,
        };
        chosen.ok_or_else(|| {
            let package = &local.package;
            let Some(name) = wanted else {
                let problem = Problem::error(format!("cannot tell what to run of `{package}`"));
                return settings.locate(problem.hint(choices(local)), "path");
            };
            let problem = Problem::error(format!("`{package}` has no {} `{name}`", role.word()))
                .hint(choices(local))
                .suggest(name, programs.keys().map(String::as_str));
            settings.locate(problem, role.word())
        })
    }

    /// A crate's programs of one role, by name.
    pub fn all(local: &Crate, role: Role) -> BTreeMap<String, Self> {
        let program = |name: &str, root: &str| Self {
            role,
            name: name.to_owned(),
            root: root.trim_start_matches("./").to_owned(),
            features: Vec::new(),
        };
        let found = local.tree.keys().filter_map(|path| {
            if role == Role::Bin && path == "src/main.rs" {
                return Some(program(&local.package, path));
            }
            let file = path.strip_prefix(role.folder())?;
            let name = file.strip_suffix("/main.rs").or(file.strip_suffix(".rs"))?;
            (!name.contains('/')).then(|| program(name, path))
        });
        let mut programs = Vec::from_iter(found);
        for table in declared(local.manifest.document.get(role.word())) {
            let text = |key| table.get(key).and_then(Item::as_str);
            let Some(name) = text("name") else { continue };
            let usual = programs.iter().find(|found| found.name == name);
            let usual = usual.map_or("src/main.rs", |found| &found.root);
            let mut declared = program(name, text("path").unwrap_or(usual));
            let features = super::manifest::strings(table.get("required-features"));
            declared.features = features.map(str::to_owned).collect();
            programs.retain(|found| found.root != declared.root);
            programs.push(declared);
        }
        let named = programs
            .into_iter()
            .map(|found| (found.name.clone(), found));
        named.collect()
    }

    /// Whether a file of the crate is this program's alone, as far as its path tells.
    pub fn owns(&self, path: &str) -> bool {
        let folder = self.root.strip_suffix("main.rs");
        path == self.root || folder.is_some_and(|folder| path.starts_with(folder))
    }
}

/// The tables of `[[bin]]` or `[[example]]`, in either of TOML's spellings.
fn declared(item: Option<&Item>) -> impl Iterator<Item = &dyn TableLike> {
    let entries = (0..).map_while(move |index: usize| item?.get(index));
    entries.filter_map(Item::as_table_like)
}

fn choices(local: &Crate) -> String {
    let lists = [Role::Bin, Role::Example].into_iter().filter_map(|role| {
        let names = Vec::from_iter(Program::all(local, role).into_keys()).join(", ");
        (!names.is_empty()).then(|| format!("`{}` to one of: {names}", role.word()))
    });
    match Vec::from_iter(lists).join("; or ") {
        none if none.is_empty() => {
            "a crate needs a src/main.rs, an example, or `crate-type = [\"cdylib\"]` under `[lib]`"
                .to_owned()
        }
        lists => format!("in demo.toml, set {lists}"),
    }
}
