//! Gives each output path to one source, and reports any two that want the same.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::diagnostic::Problem;
use crate::output::{folders, is_output_path};

#[derive(Debug)]
struct Claim {
    path: String,
    is_folder: bool,
    /// How messages name the source.
    origin: String,
}

/// The output paths in use. Letter case does not tell them apart, since on macOS and Windows it
/// does not tell files apart.
#[derive(Debug, Default)]
pub struct Claims(HashMap<String, Claim>);

impl Claims {
    /// Takes `path` for `origin`, which is a phrase such as "`content/a.md`" or "the theme".
    pub fn claim(&mut self, path: &str, origin: &str) -> Result<(), Problem> {
        if !is_output_path(path) {
            return Err(
                Problem::error(format!("{origin} cannot be published as `{path}`"))
                    .hint("choose another name"),
            );
        }
        let parts = folders(path)
            .map(|folder| (folder, true))
            .chain([(path, false)]);
        for (part, is_folder) in parts {
            let other = match self.0.entry(part.to_lowercase()) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    entry.insert(Claim {
                        path: part.to_owned(),
                        is_folder,
                        origin: origin.to_owned(),
                    });
                    continue;
                }
            };
            let first = &other.origin;
            if other.path != part {
                return Err(Problem::error(format!("{first} and {origin} give names that differ only in letter case: `{}` and `{part}`", other.path))
                    .hint("rename one of them: on macOS and Windows they would overwrite each other"));
            }
            if !(is_folder && other.is_folder) {
                return Err(Problem::error(format!(
                    "{first} and {origin} would both be published as `{part}`"
                ))
                .hint("rename or remove one of them"));
            }
        }
        Ok(())
    }

    /// Whether a file is published at exactly this path.
    pub fn contains(&self, path: &str) -> bool {
        self.0
            .get(&path.to_lowercase())
            .is_some_and(|claim| !claim.is_folder && claim.path == path)
    }

    /// Every file's path, in no order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0
            .values()
            .filter(|claim| !claim.is_folder)
            .map(|claim| claim.path.as_str())
    }
}
