//! Where a site keeps its sources, and which output path each of them gets.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::Config;
use crate::content::{Dialect, Meta, front};
use crate::diagnostic::Problem;
use crate::mdbook::{self, BookSettings};
use crate::source::{GITIGNORE, misnamed, name_from, normalize};
use crate::text::Source;
use crate::{config, url};

/// A site on disk. Later stages ask this for folders and output paths, and assume neither.
#[derive(Clone, Debug)]
pub struct SiteLayout {
    /// The site's folder, absolute and with no symbolic links.
    pub root: PathBuf,
    /// The folder of pages, from `root`.
    pub content: String,
    /// The settings of an mdBook book. Any other site has none.
    pub book: Option<Arc<BookSettings>>,
}

/// What a build depended on, by absolute path, whether or not it existed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// Folders in which every file counts.
    pub trees: BTreeSet<PathBuf>,
    pub files: BTreeSet<PathBuf>,
}

impl Inputs {
    /// Adds files and folders alike.
    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            let set = if path.is_dir() {
                &mut self.trees
            } else {
                &mut self.files
            };
            set.insert(path);
        }
    }
}

impl SiteLayout {
    /// The site at `dir`; with none given, the site that holds the current folder.
    pub fn find(dir: Option<&Path>) -> Result<Self, Problem> {
        let given = dir.unwrap_or(Path::new("."));
        let start = dunce::canonicalize(given).map_err(|error| {
            Problem::error(format!(
                "cannot open the site `{}`: {error}",
                given.display()
            ))
            .hint("`playdoc init DIR` starts a new site")
        })?;
        let enclosing = start.ancestors().find_map(Self::at);
        match enclosing {
            Some(layout) if layout.root == start => Ok(layout),
            // A folder called `content` somewhere above is not enough: on some systems `/content` exists.
            Some(layout) if dir.is_none() && layout.claims(&start) => Ok(layout),
            _ => {
                let near = ["content", mdbook::FILE]
                    .into_iter()
                    .find_map(|name| misnamed(&start, &start, name));
                let shown = dir.map_or_else(|| env::current_dir().unwrap_or(start), Path::to_owned);
                let hint = match (near, enclosing) {
                    (Some(near), _) => format!(
                        "{}: {}",
                        near.message,
                        near.hint.as_deref().unwrap_or_default()
                    ),
                    (_, Some(layout)) => {
                        format!("did you mean the site at `{}`?", layout.root.display())
                    }
                    _ => {
                        "put Markdown pages in `content/`, or start a site with `playdoc init DIR`"
                            .to_owned()
                    }
                };
                Err(Problem::error(format!(
                    "`{}` is not a site: it has no `content` folder and no `book.toml`",
                    shown.display()
                ))
                .hint(hint))
            }
        }
    }

    /// The site whose folder is `root`, if it is one. As for mdBook, a summary alone makes a book.
    pub fn at(root: &Path) -> Option<Self> {
        let has_content = root.join("content").is_dir();
        let is_book = root.join(mdbook::FILE).exists()
            || !has_content && root.join("src").join(mdbook::SUMMARY).exists();
        let book = is_book.then(|| Arc::new(BookSettings::load(root)));
        (is_book || has_content).then(|| Self {
            root: root.to_owned(),
            content: book.as_ref().map_or("content".to_owned(), |book| {
                name_from(root, &normalize(&root.join(&book.src)))
            }),
            book,
        })
    }

    /// Warns of each file or folder that would be read if its name were right.
    pub fn misnamed(&self) -> impl Iterator<Item = Problem> {
        let folders = ["demos", "templates"]
            .into_iter()
            .filter(|_| self.book.is_none());
        (folders.chain([GITIGNORE])).filter_map(|name| misnamed(&self.root, &self.root, name))
    }

    fn claims(&self, folder: &Path) -> bool {
        self.root.join(config::FILE).exists()
            || self.root.join(mdbook::FILE).exists()
            || self
                .inputs()
                .trees
                .iter()
                .any(|tree| folder.starts_with(tree))
    }

    pub fn content_folder(&self) -> PathBuf {
        normalize(&self.root.join(&self.content))
    }

    /// The folder of each edition but the original.
    pub fn translations(&self, config: &Config) -> Vec<PathBuf> {
        let folders = config.languages.keys();
        Vec::from_iter(folders.map(|folder| self.content_folder().join(folder)))
    }

    /// How messages name the file at `path` within the content folder.
    pub fn name(&self, path: &str) -> String {
        name_from(&self.root, &self.content_folder().join(path))
    }

    /// Whether a folder is left out of the content folder. Only a book can have any: with
    /// `src = "."` its chapters lie among outputs and other things that are not for publishing.
    pub fn is_apart(&self, folder: &Path) -> bool {
        let Some(book) = &self.book else {
            return false;
        };
        let is_made = folder.ends_with("node_modules") || folder.join("CACHEDIR.TAG").exists();
        folder != self.content_folder()
            && (is_made
                || folder == self.default_output()
                || [&book.build_dir, "demos"]
                    .iter()
                    .any(|name| folder == normalize(&self.root.join(name))))
    }

    /// Caches, which may be deleted at any time.
    pub fn work_folder(&self) -> PathBuf {
        self.root.join(".playdoc")
    }

    pub fn default_output(&self) -> PathBuf {
        self.root.join("public")
    }

    /// The output path of the file at `path` within the content folder, if that file is a page.
    pub fn page_output(&self, path: &str) -> Option<String> {
        match self.book {
            Some(_) => url::page_stem(path).map(|_| mdbook::chapter_output(path)),
            None => url::page_output(path),
        }
    }

    /// Reads what a page says about itself.
    pub fn front(&self, source: &Arc<Source>) -> Meta {
        let dialect = Dialect::of(self.book.as_ref().map(|settings| &settings.book));
        match dialect.has_front_matter() {
            true => front::read(source),
            false => Meta::default(),
        }
    }

    /// What every build depends on.
    pub fn inputs(&self) -> Inputs {
        Inputs {
            trees: [&self.content, "demos", "templates"]
                .map(|name| normalize(&self.root.join(name)))
                .into(),
            files: [config::FILE, mdbook::FILE]
                .map(|name| self.root.join(name))
                .into(),
        }
    }

    /// The folders that the output at `out` must keep clear of, given what the build reads.
    pub fn protected(&self, inputs: Inputs, out: &Path) -> Vec<PathBuf> {
        let others = [
            self.root.join("arena"),
            self.root.join(".git"),
            self.work_folder(),
        ];
        let mut trees = inputs.trees;
        let is_default =
            std::path::absolute(out).is_ok_and(|out| normalize(&out) == self.default_output());
        if is_default && self.is_apart(&self.default_output()) {
            trees.remove(&self.content_folder());
        }
        trees.into_iter().chain(others).collect()
    }
}
