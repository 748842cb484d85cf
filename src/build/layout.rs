//! Where a site keeps its sources, and which output path each of them gets.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use crate::diagnostic::Problem;
use crate::{config, url};

/// A site on disk. Later stages ask this for folders and output paths, and assume neither.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The site's folder, absolute and with no symbolic links.
    pub root: PathBuf,
    /// The folder of pages, from `root`.
    pub content: String,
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

impl Layout {
    /// The site at `dir`; with none given, the site that holds the current folder.
    pub fn find(dir: Option<&Path>) -> Result<Self, Problem> {
        let given = dir.unwrap_or(Path::new("."));
        let start = given.canonicalize().map_err(|error| {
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
                let shown = dir.map_or_else(|| env::current_dir().unwrap_or(start), Path::to_owned);
                let hint = match enclosing {
                    Some(layout) => {
                        format!("did you mean the site at `{}`?", layout.root.display())
                    }
                    None => {
                        "put Markdown pages in `content/`, or start a site with `playdoc init DIR`"
                            .to_owned()
                    }
                };
                Err(Problem::error(format!(
                    "`{}` is not a site: it has no `content` folder",
                    shown.display()
                ))
                .hint(hint))
            }
        }
    }

    fn at(root: &Path) -> Option<Self> {
        let layout = Self {
            root: root.to_owned(),
            content: "content".to_owned(),
        };
        layout.content_folder().is_dir().then_some(layout)
    }

    fn claims(&self, folder: &Path) -> bool {
        self.root.join(config::FILE).exists()
            || self
                .inputs()
                .trees
                .iter()
                .any(|tree| folder.starts_with(tree))
    }

    pub fn content_folder(&self) -> PathBuf {
        self.root.join(&self.content)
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
        url::page_output(path)
    }

    /// What every build depends on.
    pub fn inputs(&self) -> Inputs {
        Inputs {
            trees: [&self.content, "demos", "templates"]
                .map(|name| self.root.join(name))
                .into(),
            files: [self.root.join(config::FILE)].into(),
        }
    }

    /// The folders that the output must keep clear of.
    pub fn protected(&self) -> Vec<PathBuf> {
        let others = [
            self.root.join("arena"),
            self.root.join(".git"),
            self.work_folder(),
        ];
        self.inputs().trees.into_iter().chain(others).collect()
    }
}
