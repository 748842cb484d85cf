//! An mdBook book as it lies on disk: its `book.toml`, its `SUMMARY.md`, and the addresses that
//! mdBook gives its chapters. The Markdown within a chapter is `content`'s business.

pub mod preprocessors;
pub mod protocol;
mod settings;
pub mod summary;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::url;

pub use preprocessors::Preprocessor;
pub use settings::{BookRedirect, BookSettings};

pub const FILE: &str = "book.toml";
pub const SUMMARY: &str = "SUMMARY.md";

/// The output path of mdBook's page that holds the whole book.
pub const PRINT: &str = "print.html";

/// What preprocessors have made of a book.
#[derive(Debug, Default)]
pub struct ProcessedBook {
    /// The lines of its menu, each with the number of chapters that it lies within.
    pub items: Vec<(summary::SummaryItem, usize)>,
    /// The text of each chapter that is new or changed, by its path from the source folder.
    pub texts: HashMap<String, String>,
}

/// The output path of the chapter at `path` within the book's source folder.
pub fn chapter_output(path: &str) -> String {
    let path = url::compose(path);
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    if stem.eq_ignore_ascii_case("readme") {
        format!("{folder}index.html")
    } else {
        format!("{folder}{stem}.html")
    }
}

/// The checkout that holds the book at `root`, which its includes may reach.
pub fn repository(root: &Path) -> Option<PathBuf> {
    let is_checkout = |folder: &&Path| {
        [".git", ".hg", ".jj"]
            .iter()
            .any(|mark| folder.join(mark).exists())
    };
    root.ancestors().find(is_checkout).map(Path::to_owned)
}
