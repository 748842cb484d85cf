//! The reader for paths that an author wrote. It keeps reads inside the site, and records them so
//! that the cache and the watcher know what a page depends on.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dunce::canonicalize;

use super::git::Checkout;
use super::misnamed::list;
use super::rules::Rules;
use super::{Stamp, name_from, normalize, real_path};
use crate::diagnostic::{Names, Problem};
use crate::text::Source;

#[derive(Debug)]
struct Shared {
    root: PathBuf,
    allowed: Vec<PathBuf>,
    exclude: Arc<Rules>,
    /// The folders that hold translations of the files in their parent.
    translations: Vec<PathBuf>,
    /// Many pages include one file; it is read and decoded once.
    sources: Mutex<HashMap<PathBuf, (Stamp, Arc<Source>)>>,
    /// The names in each folder are listed once, since many paths may be misspelt in one.
    names: Mutex<HashMap<PathBuf, Arc<Names>>>,
    /// Each checkout is kept under its root, so that git is asked once.
    checkouts: Mutex<HashMap<PathBuf, Arc<Checkout>>>,
}

/// Reads text files within the site's folder and the allowed outside folders.
#[derive(Debug)]
pub struct Files {
    shared: Arc<Shared>,
    reads: Mutex<BTreeMap<PathBuf, Stamp>>,
}

impl Files {
    /// `allowed` are outside folders, relative to `root` or absolute.
    pub fn new(root: &Path, allowed: &[PathBuf]) -> Self {
        Self::excluding(root, allowed, &[])
    }

    /// `exclude` holds patterns, from `root`, of what is never listed. It can still be included.
    pub fn excluding(root: &Path, allowed: &[PathBuf], exclude: &[String]) -> Self {
        let root = real_path(root);
        let allowed = allowed
            .iter()
            .map(|folder| real_path(&root.join(folder)))
            .collect();
        // A slip of letter case must not publish a file.
        let exclude = Rules::new(&root, &root, exclude.join("\n").as_bytes(), true);
        Self {
            shared: Arc::new(Shared {
                root,
                allowed,
                exclude,
                translations: Vec::new(),
                sources: Mutex::default(),
                names: Mutex::default(),
                checkouts: Mutex::default(),
            }),
            reads: Mutex::default(),
        }
    }

    /// Names the folders that hold translations. Call it before the first fork.
    pub fn with_translations(mut self, folders: Vec<PathBuf>) -> Self {
        if let Some(shared) = Arc::get_mut(&mut self.shared) {
            shared.translations = folders;
        }
        self
    }

    /// The same reader with an empty record of reads.
    pub fn fork(&self) -> Self {
        Self {
            shared: Arc::clone(&self.shared),
            reads: Mutex::default(),
        }
    }

    pub fn root(&self) -> &Path {
        &self.shared.root
    }

    /// The file that `written` means in `from`: relative to that file, or with a leading `/` to
    /// the site's folder. A translation may also keep the path that its original has.
    pub fn resolve(&self, from: &Source, written: &str) -> PathBuf {
        let written = written.replace('\\', "/");
        match written.strip_prefix('/') {
            Some(rooted) => normalize(&self.root().join(rooted.trim_start_matches('/'))),
            None => {
                let from = self.root().join(&from.path);
                let beside = |file: &Path| normalize(&file.join("..").join(&written));
                let original = self.shared.translations.iter().find_map(|folder| {
                    Some(folder.parent()?.join(from.strip_prefix(folder).ok()?))
                });
                let Some(original) = original else {
                    return beside(&from);
                };
                // If neither is there, the one that gets further makes the better message.
                let missing = |path: &Path| path.ancestors().take_while(|it| !it.exists()).count();
                std::cmp::min_by_key(beside(&from), beside(&original), |path| missing(path))
            }
        }
    }

    /// Whether a path with no symbolic links in it may be read.
    pub fn allows(&self, real: &Path) -> bool {
        real.starts_with(self.root())
            || self
                .shared
                .allowed
                .iter()
                .any(|folder| real.starts_with(folder))
    }

    /// Whether a path exists and may be read, wherever its symbolic links lead.
    pub fn reaches(&self, path: &Path) -> bool {
        canonicalize(path).is_ok_and(|real| self.allows(&real))
    }

    /// What `exclude` says of this very path, if anything: `false` if a `!` pattern keeps it.
    pub fn excludes(&self, path: &Path, is_folder: bool) -> Option<bool> {
        let rule = self.shared.exclude.matching(path, is_folder).next();
        rule.map(|rule| !rule.is_exception())
    }

    /// Whether `exclude` leaves out this path from the site's folder, which may start with `../`.
    pub(super) fn excludes_name(&self, name: &str, is_folder: bool) -> bool {
        let mut rules = (self.shared.exclude).matching_name(Some(name.to_owned()), is_folder);
        rules.next().is_some_and(|rule| !rule.is_exception())
    }

    pub(super) fn checkout(&self, root: &Path) -> Arc<Checkout> {
        let mut known = lock(&self.shared.checkouts);
        let checkout = known.entry(root.to_owned());
        Arc::clone(checkout.or_insert_with(|| Arc::new(Checkout::open(root))))
    }

    /// Records that the build depends on an absolute path, and gives its stamp. Call this before
    /// reading, so that an edit in between counts as a change.
    pub fn note(&self, path: &Path) -> Stamp {
        let stamp = Stamp::of(path);
        lock(&self.reads).entry(path.to_owned()).or_insert(stamp);
        stamp
    }

    /// Reads a file, absolute or relative to the site. A problem about the path has no place:
    /// the caller adds the directive's. A missing file is breakable, and hints at the nearest name.
    pub fn read(&self, path: &Path) -> Result<Arc<Source>, Problem> {
        let path = normalize(&self.root().join(path));
        let name = name_from(self.root(), &path);
        let stamp = self.note(&path);
        if let Some((known, source)) = lock(&self.shared.sources).get(&path)
            && *known == stamp
        {
            return Ok(Arc::clone(source));
        }
        self.confine(&path, &name)?;
        let source = Source::read(name, &path)?;
        lock(&self.shared.sources).insert(path, (stamp, Arc::clone(&source)));
        Ok(source)
    }

    /// Reads a file that is not text, within the same bounds as [`Self::read`].
    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let path = normalize(&self.root().join(path));
        let name = name_from(self.root(), &path);
        self.note(&path);
        self.confine(&path, &name)?;
        if !path.is_file() {
            return Err(Problem::error(format!("`{name}` is not a file")));
        }
        fs::read(&path).map_err(|error| Problem::error(format!("cannot read `{name}`: {error}")))
    }

    /// Fails unless an absolute path exists and may be read. Messages call it `name`.
    pub fn confine(&self, path: &Path, name: &str) -> Result<(), Problem> {
        match canonicalize(path) {
            Ok(real) if self.allows(&real) => Ok(()),
            Ok(_) => Err(Self::outside(name)),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename
                ) =>
            {
                Err(self.missing(path, name))
            }
            Err(error) => Err(Problem::error(format!("cannot read `{name}`: {error}"))),
        }
    }

    /// Every path asked for, found or not, with its stamp from just before it was read.
    pub fn reads(&self) -> BTreeMap<PathBuf, Stamp> {
        lock(&self.reads).clone()
    }

    /// Adds a fork's reads to this record.
    pub fn absorb(&self, fork: &Self) {
        lock(&self.reads).extend(fork.reads());
    }

    /// The problem for a path that leads out of the site.
    pub fn outside(name: &str) -> Problem {
        Problem::error(format!("`{name}` leads outside the site's folder")).hint(
            "move it into the site, or name its folder in playdoc.toml: `allow = [\"../folder\"]`",
        )
    }

    /// The names in a folder, for finding the one that was meant.
    pub fn names_in(&self, folder: &Path) -> Arc<Names> {
        let mut known = lock(&self.shared.names);
        let names = known.entry(folder.to_owned());
        Arc::clone(names.or_insert_with(|| Arc::new(Names::new(list(folder)))))
    }

    fn missing(&self, path: &Path, name: &str) -> Problem {
        let problem = Problem::error(format!("there is no file `{name}`"))
            .hint("a path is relative to the file it is written in; with a leading `/`, to the site's folder")
            .breakable();
        // The first part of the path that does not exist is the misspelt one.
        let wrong = path.ancestors().take_while(|part| !part.exists()).last();
        let Some((folder, wrong)) = wrong.and_then(|wrong| wrong.parent().zip(wrong.file_name()))
        else {
            return problem;
        };
        let names = self.names_in(folder);
        let wrong = wrong.to_string_lossy();
        problem.suggest(&wrong, names.nearest(&wrong))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
