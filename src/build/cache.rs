//! Rendered pages from earlier builds, in `.playdoc/`. Whatever is missing, damaged or from another
//! playdoc is simply rendered again.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::cannot_store;
use super::lookups::Lookups;
use super::source_pages::WholeFile;
use super::staged::StageRecord;
use crate::check::Reference;
use crate::content::Labels;
use crate::diagnostic::Problem;
use crate::output::{Blob, Contents, Output, OutputFile, Store};
use crate::render::print::PrintedBody;
use crate::source::Stamp;

const VERSION: u32 = 1;
const STORE: &str = "pages.bin";
const INDEX: &str = "index";
/// The store is rewritten once it is more than twice its useful size, plus this many bytes.
const SLACK: u64 = 8 << 20;

/// All that later stages need of a rendered page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CachedPage {
    /// A digest of the inputs that are known before rendering; none if the page may not be reused.
    pub key: Option<u64>,
    /// Included files by name, with digests of their text.
    pub includes: Vec<(String, u64)>,
    /// The files that its captions name, each with the page that shows it whole, if any does.
    pub captions: BTreeMap<String, Option<WholeFile>>,
    /// The names of the demos that it embeds.
    pub demos: Vec<String>,
    /// The names of the demos that it embeds, or shows in a gallery.
    pub shown: Vec<String>,
    /// The demo and the stage of each exercise that it sets.
    pub exercises: Vec<(String, String)>,
    /// A digest of what it knows of the demos, if anything.
    pub demo_key: Option<u64>,
    pub stages: StageRecord,
    pub html: Blob,
    pub printed: PrintedBody,
    /// Its body, if its template has changed that, so that it is not part of `html`.
    pub body: Option<Blob>,
    /// The image files of its posters, and the sources that its listings edit.
    pub files: Blobs,
    /// The page's record for the search index.
    pub search: Option<Blob>,
    pub ids: Vec<String>,
    pub references: Vec<Reference>,
    /// The numbers of its figures and equations.
    #[serde(default, skip_serializing_if = "Labels::is_empty")]
    pub labels: Labels,
    pub lookups: Lookups,
}

impl CachedPage {
    fn blobs(&self) -> impl Iterator<Item = &Blob> {
        let others = self.search.iter().chain(self.files.values());
        others.chain(&self.body).chain([&self.html])
    }

    fn blobs_mut(&mut self) -> impl Iterator<Item = &mut Blob> {
        let others = self.search.iter_mut().chain(self.files.values_mut());
        others.chain(&mut self.body).chain([&mut self.html])
    }
}

/// Files in the store, by output path.
pub type Blobs = BTreeMap<String, Blob>;

/// Files other than pages, such as the search index, with a digest of their inputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Derived {
    key: u64,
    files: Blobs,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct CacheIndex {
    /// Each page is under its output path.
    pub pages: BTreeMap<String, Arc<CachedPage>>,
    derived: Mutex<BTreeMap<String, Derived>>,
}

impl CacheIndex {
    fn derived(&self) -> MutexGuard<'_, BTreeMap<String, Derived>> {
        self.derived.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct PageCache {
    pub store: Arc<Store>,
    pub index: CacheIndex,
    /// The folder and its lock; none if the cache lives only as long as this process.
    home: Option<(PathBuf, File)>,
}

impl PageCache {
    /// Opens the cache in `folder`. If another playdoc is using it, or it cannot be written, this
    /// one starts empty in a temporary file.
    pub fn open(folder: &Path) -> io::Result<Self> {
        Self::open_in(folder).or_else(|_| {
            let store = Arc::new(Store::new(tempfile::tempfile()?));
            Ok(Self {
                store,
                index: CacheIndex::default(),
                home: None,
            })
        })
    }

    fn open_in(folder: &Path) -> io::Result<Self> {
        // Never written through: a checked-out site could hold links in place of these files.
        let is_link = |path: &Path| path.is_symlink();
        if folder.ancestors().take(3).any(is_link)
            || ["lock", STORE]
                .iter()
                .any(|name| is_link(&folder.join(name)))
        {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        fs::create_dir_all(folder)?;
        let open = |name| {
            File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(folder.join(name))
        };
        let lock = open("lock")?;
        lock.try_lock()?;
        let store = Arc::new(Store::new(open(STORE)?));
        let mut index = read_index(&folder.join(INDEX)).unwrap_or_default();
        let is_whole = |blob: &Blob| store.copy_to(*blob, io::sink()).is_ok();
        index.pages = index
            .pages
            .into_par_iter()
            .filter(|(_, page)| page.blobs().all(is_whole))
            .collect();
        index
            .derived()
            .retain(|_, derived| derived.files.values().all(is_whole));
        Ok(Self {
            store,
            index,
            home: Some((folder.to_owned(), lock)),
        })
    }

    /// The key with which files were last derived under this name.
    pub fn derived_key(&self, name: &str) -> Option<u64> {
        self.index.derived().get(name).map(|known| known.key)
    }

    /// The files that `make` gives, or gave when last called under this name with this key.
    pub fn derive(
        &self,
        name: &str,
        key: u64,
        make: impl FnOnce(&Store) -> Result<Blobs, Problem>,
    ) -> Result<Output, Problem> {
        let known = self
            .index
            .derived()
            .get(name)
            .filter(|known| known.key == key)
            .cloned();
        let files = match known {
            Some(known) => known.files,
            None => {
                let files = make(&self.store)?;
                self.index.derived().insert(
                    name.to_owned(),
                    Derived {
                        key,
                        files: files.clone(),
                    },
                );
                files
            }
        };
        Ok(files
            .into_iter()
            .map(|(path, blob)| (path, Contents::Stored(Arc::clone(&self.store), blob)))
            .collect())
    }

    /// Writes the index. A failure costs the next build only time, so none is reported.
    pub fn save(&self) {
        if let Some((folder, _)) = &self.home {
            let _ = write_index(&self.index, folder);
        }
    }

    /// Drops the blobs that the index no longer names, if they have piled up. Earlier builds that
    /// are still being served keep the old file open.
    pub fn compact(&mut self) -> io::Result<()> {
        let derived = self.index.derived().clone();
        let pages = self.index.pages.values().flat_map(|page| page.blobs());
        let blobs = pages.chain(derived.values().flat_map(|derived| derived.files.values()));
        let useful: u64 = blobs.map(|blob| blob.length).sum();
        if self.store.size() <= 2 * useful + SLACK {
            return Ok(());
        }
        let file = match &self.home {
            Some((folder, _)) => fs::remove_file(folder.join(STORE))
                .and_then(|()| File::create_new(folder.join(STORE)))
                .ok(),
            None => None,
        };
        let file = file.map_or_else(tempfile::tempfile, Ok)?;
        let store = Store::new(file);
        // Derived files are dropped too, or those of a deleted demo would stay for ever.
        let mut index = CacheIndex {
            pages: self.index.pages.clone(),
            ..CacheIndex::default()
        };
        let pages = index
            .pages
            .values_mut()
            .map(Arc::make_mut)
            .flat_map(CachedPage::blobs_mut);
        for blob in pages {
            *blob = store.put(&self.store.get(*blob)?)?;
        }
        (self.store, self.index) = (Arc::new(store), index);
        self.save();
        Ok(())
    }
}

/// Puts files in the store.
pub fn keep(store: &Store, files: impl IntoIterator<Item = OutputFile>) -> Result<Blobs, Problem> {
    let blobs = files
        .into_iter()
        .map(|file| Ok((file.path, store.put(&file.bytes)?)));
    blobs
        .collect::<io::Result<_>>()
        .map_err(|error| cannot_store(&error))
}

/// The index's first line. Another build of playdoc may render differently under one version number.
fn header(json: &[u8]) -> String {
    format!(
        "playdoc cache {VERSION} {} {:x} {:x}",
        env!("CARGO_PKG_VERSION"),
        Stamp::of_program().0,
        xxh3_64(json)
    )
}

fn read_index(path: &Path) -> Option<CacheIndex> {
    let text = fs::read_to_string(path).ok()?;
    let (first, json) = text.split_once('\n')?;
    (first == header(json.as_bytes())).then(|| serde_json::from_str(json).ok())?
}

fn write_index(index: &CacheIndex, folder: &Path) -> io::Result<()> {
    let json = serde_json::to_string(index)?;
    let path = folder.join(INDEX);
    // Removed first in case it is a link. A half-written index fails its own checksum.
    let _ = fs::remove_file(&path);
    fs::write(path, format!("{}\n{json}", header(json.as_bytes())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(cache: &mut PageCache, html: &[u8]) -> Blob {
        let html = cache.store.put(html).unwrap();
        let page = CachedPage {
            key: Some(1),
            includes: Vec::new(),
            captions: BTreeMap::new(),
            demos: Vec::new(),
            shown: Vec::new(),
            exercises: Vec::new(),
            demo_key: None,
            stages: StageRecord::default(),
            html,
            printed: PrintedBody::default(),
            body: None,
            files: Blobs::new(),
            search: None,
            ids: Vec::new(),
            references: Vec::new(),
            labels: Labels::new(),
            lookups: Lookups::default(),
        };
        cache
            .index
            .pages
            .insert("index.html".to_owned(), Arc::new(page));
        html
    }

    #[test]
    fn compacting_keeps_current_pages_and_those_still_being_served() {
        let site = tempfile::tempdir().unwrap();
        let folder = site.path().join(".playdoc/pages/build");
        let mut cache = PageCache::open(&folder).unwrap();
        let (served, old) = (Arc::clone(&cache.store), page(&mut cache, b"old"));
        page(&mut cache, &vec![0; SLACK as usize + 10]);
        page(&mut cache, b"new");
        cache.compact().unwrap();
        assert_eq!(served.get(old).unwrap(), b"old");
        drop(cache);

        let cache = PageCache::open(&folder).unwrap();
        assert_eq!(cache.store.size(), 3);
        assert_eq!(
            cache
                .store
                .get(cache.index.pages["index.html"].html)
                .unwrap(),
            b"new"
        );
    }
}
