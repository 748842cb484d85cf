//! Reads the site's files: which of them count, and their text as UTF-8 with LF line ends, however
//! it was saved.

mod data;
mod files;
mod git;
mod ignore;
mod image;
mod litter;
mod misnamed;
mod private;
mod rules;
mod stamp;
mod walk;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::Problem;
use crate::text::{Place, Source};

pub use data::{Data, Storage, copy_hashed};
pub use files::Files;
pub use ignore::{FILE as GITIGNORE, Ignored, Ignores};
pub use image::{image_size, svg_size};
pub use litter::{is_for_host, is_litter};
pub use misnamed::misnamed;
pub use private::{Privacy, privacy};
pub use rules::{Rule, literal_rule};
pub use stamp::{Stamp, digest};
pub use walk::{Spot, walk};

/// The largest text file that playdoc reads, in bytes.
pub const MAX_TEXT_BYTES: u64 = 16 << 20;

pub const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

impl Source {
    /// Reads and decodes a file. Paths that an author wrote go through [`Files`] instead.
    pub fn read(name: impl Into<String>, path: &Path) -> Result<Arc<Self>, Problem> {
        let name = name.into();
        match read_bounded(path) {
            Ok(bytes) if bytes.len() as u64 > MAX_TEXT_BYTES => {
                let limit = MAX_TEXT_BYTES >> 20;
                Err(
                    Problem::error(format!("`{name}` is larger than the limit of {limit} MiB"))
                        .in_file(name)
                        .hint("split it into smaller files"),
                )
            }
            Ok(bytes) => Self::decode(name, path, bytes),
            Err(error) => {
                Err(Problem::error(format!("cannot read `{name}`: {error}")).in_file(name))
            }
        }
    }

    /// Accepts UTF-8, and UTF-16 with its byte-order mark; drops the mark and evens out line ends.
    pub fn decode(name: String, path: &Path, bytes: Vec<u8>) -> Result<Arc<Self>, Problem> {
        let decoded = match bytes.as_slice() {
            [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
            _ => String::from_utf8(bytes)
                .map_err(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
        };
        // NUL is valid UTF-8, but means UTF-16 without a mark, UTF-32 or a binary file.
        let sound = decoded.as_ref().is_ok_and(|text| !text.contains('\0'));
        let (Ok(mut text) | Err(mut text)) = decoded;
        if text.starts_with('\u{FEFF}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let path = path.to_owned();
        let source = Arc::new(Self { name, path, text });
        if sound {
            return Ok(source);
        }
        let at = source.text.find(['\0', '\u{FFFD}']).unwrap_or(0);
        let problem = if source.text[at..].starts_with('\0') {
            Problem::error(format!(
                "`{}` is not UTF-8 text: it holds a NUL character",
                source.name
            ))
            .hint("remove the character, or if the file is UTF-16 or UTF-32, save it as UTF-8")
        } else {
            Problem::error(format!("`{}` is not UTF-8 text", source.name))
                .hint("save it as UTF-8: in most editors, \"Save As\" offers the encoding")
        };
        Err(problem.at(Place::new(&source, at..at + 1)))
    }
}

/// Prepares a file that is read as bytes, in whatever encoding. UTF-16 becomes UTF-8 with a byte-order
/// mark, which outranks the charset that a web page names.
pub fn ascii_compatible(bytes: &[u8]) -> Cow<'_, [u8]> {
    if matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
        && let Ok(source) = Source::decode(String::new(), "".as_ref(), bytes.to_vec())
    {
        return Cow::Owned([UTF8_MARK, source.text.as_bytes()].concat());
    }
    Cow::Borrowed(bytes)
}

/// Reads at most one byte more than the limit.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    // Checked before opening, because opening a named pipe waits for a writer.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(MAX_TEXT_BYTES) as usize + 1);
    File::open(path)?
        .take(MAX_TEXT_BYTES + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text, or as the error the text with its damage replaced.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd.is_empty() => Ok(text),
        _ => Err(String::from_utf16_lossy(&units)),
    }
}

/// Removes `.` and `..` from an absolute path without looking at the disk.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// The way from `root` to `path`, with `/` separators. Both are absolute and normalized.
pub fn name_from(root: &Path, path: &Path) -> String {
    let shared = root
        .components()
        .zip(path.components())
        .take_while(|(a, b)| a == b)
        .count();
    let up = root.components().skip(shared).map(|_| "..".into());
    let down = path
        .components()
        .skip(shared)
        .map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// An absolute path with its symbolic links resolved. One that does not exist is only normalized.
pub fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| normalize(path))
}
