//! The list of files that playdoc wrote to an output folder. It touches no others.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::is_output_path;
use crate::diagnostic::Problem;

pub const FILE: &str = ".playdoc-files.json";
const VERSION: u32 = 1;

/// Output paths with the digests of their contents, in hexadecimal.
pub type Digests = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    version: u32,
    pub files: Digests,
    /// What a build was about to write. If it was killed, those of these that are on disk with
    /// this digest are playdoc's too.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pending: Digests,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Record {
    pub fn new(files: Digests, pending: Digests) -> Self {
        Self {
            version: VERSION,
            files,
            pending,
        }
    }

    /// A folder with no record holds nothing of playdoc's.
    pub fn read(folder: &Path) -> Result<Self, Problem> {
        let path = folder.join(FILE);
        let unusable = |reason: &str| {
            Problem::error(format!(
                "cannot tell which files in `{}` are playdoc's: {reason}",
                folder.display()
            ))
            .in_file(path.display().to_string())
            .hint("move your own files out of the folder, delete it, and build again")
        };
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Self::new(Digests::new(), Digests::new()));
            }
            Err(error) => return Err(unusable(&error.to_string())),
        };
        if serde_json::from_slice(&bytes).is_ok_and(|Versioned { version }| version > VERSION) {
            return Err(unusable("a newer playdoc wrote its record")
                .hint("upgrade playdoc, or publish to another folder"));
        }
        serde_json::from_slice::<Self>(&bytes)
            .ok()
            .filter(|record| {
                record
                    .files
                    .keys()
                    .chain(record.pending.keys())
                    .all(|path| is_output_path(path))
            })
            .ok_or_else(|| unusable("its record is damaged"))
    }

    /// One file to a line, which merges well when the output is kept in version control.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec_pretty(self).expect("maps of strings are valid JSON");
        bytes.push(b'\n');
        bytes
    }
}

pub fn hex(digest: u64) -> String {
    format!("{digest:016x}")
}
