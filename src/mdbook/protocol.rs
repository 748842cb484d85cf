//! The JSON that mdBook gives a preprocessor, and takes back from it.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// mdBook 0.5 refuses any other table or key at the top of `book.toml`, or under `[book]`.
const TABLES: [&str; 5] = ["book", "build", "rust", "output", "preprocessor"];
const BOOK_KEYS: [&str; 6] = [
    "title",
    "authors",
    "description",
    "src",
    "language",
    "text-direction",
];

/// A preprocessor takes the JSON of only one of these versions of mdBook, and cannot be asked which.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    V04,
    V05,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum BookItem {
    Chapter(BookChapter),
    Separator,
    PartTitle(String),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct BookChapter {
    pub name: String,
    pub content: String,
    pub number: Option<Vec<usize>>,
    #[serde(default)]
    pub sub_items: Vec<BookItem>,
    /// Where it is published, as a path from the source folder. A draft has none.
    pub path: Option<String>,
    /// The file that it was read from.
    pub source_path: Option<String>,
    #[serde(default)]
    pub parent_names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a book")]
struct ReturnedBook {
    #[serde(alias = "sections")]
    items: Vec<BookItem>,
}

impl Protocol {
    /// The key under which a book lists its chapters.
    pub fn key(self) -> &'static str {
        match self {
            Self::V04 => "sections",
            Self::V05 => "items",
        }
    }

    /// Writes what a preprocessor reads. `settings` is all of `book.toml`.
    pub fn write(
        self,
        root: &Path,
        settings: &Map<String, Value>,
        book: &[BookItem],
        mut to: impl Write,
    ) -> io::Result<()> {
        let mut config = settings.clone();
        let mut own = match config.remove("book") {
            Some(Value::Object(own)) => own,
            _ => Map::new(),
        };
        own.entry("authors").or_insert(json!([]));
        own.entry("src").or_insert("src".into());
        own.entry("language").or_insert("en".into());
        let (version, more) = match self {
            Self::V04 => ("0.4.52", ",\"__non_exhaustive\":null"),
            Self::V05 => {
                config.retain(|key, _| TABLES.contains(&key.as_str()));
                own.retain(|key, _| BOOK_KEYS.contains(&key.as_str()));
                ("0.5.2", "")
            }
        };
        config.insert("book".to_owned(), own.into());
        let context = json!({
            "root": root.to_string_lossy(),
            "config": config,
            "renderer": "html",
            "mdbook_version": version,
        });
        write!(to, "[{context},{{\"{}\":", self.key())?;
        serde_json::to_writer(&mut to, book)?;
        write!(to, "{more}}}]")?;
        to.flush()
    }
}

/// Reads what a preprocessor has printed, in either version.
pub fn read(output: &[u8]) -> serde_json::Result<Vec<BookItem>> {
    let output = output.strip_prefix("\u{feff}".as_bytes()).unwrap_or(output);
    Ok(serde_json::from_slice::<ReturnedBook>(output)?.items)
}

/// Calls `visit` with each chapter, in reading order.
pub fn each_chapter(items: &mut [BookItem], visit: &mut impl FnMut(&mut BookChapter)) {
    for item in items {
        if let BookItem::Chapter(chapter) = item {
            visit(chapter);
            each_chapter(&mut chapter.sub_items, visit);
        }
    }
}
