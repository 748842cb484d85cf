//! Cheap ways to tell whether a file or a value has changed.

use std::env;
use std::fs::Metadata;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, UNIX_EPOCH};

use xxhash_rust::xxh3::Xxh3Default;

/// A cache key. It is compared only with those of the same program, and never appears in the output.
pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A digest of a file's size, times and identity, which changes when the file does.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct Stamp(pub u64);

impl Stamp {
    /// The default stamp stands for a missing file.
    pub fn of(path: &Path) -> Self {
        path.metadata()
            .map_or(Self::default(), |metadata| Self::from(&metadata))
    }

    /// The running playdoc's own. Another build may give other results under one version number.
    pub fn of_program() -> Self {
        static PROGRAM: LazyLock<Stamp> =
            LazyLock::new(|| env::current_exe().map_or(Stamp::default(), |path| Stamp::of(&path)));
        *PROGRAM
    }

    /// File times are coarse, so a file written just now can change again and keep its stamp.
    /// This tells whether that moment has passed.
    pub fn is_settled(metadata: &Metadata) -> bool {
        metadata.modified().is_ok_and(|time| {
            let has_fraction = time
                .duration_since(UNIX_EPOCH)
                .is_ok_and(|time| time.subsec_nanos() > 0);
            // Linux's file clock ticks at least every 10 ms, and FAT's every 2 s.
            let tick = Duration::from_millis(if has_fraction { 11 } else { 2000 });
            time.elapsed().is_ok_and(|age| age > tick)
        })
    }
}

impl From<&Metadata> for Stamp {
    fn from(metadata: &Metadata) -> Self {
        let mut hash = Xxh3Default::new();
        let modified = metadata
            .modified()
            .ok()
            .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        hash.update(&modified.unwrap_or_default().as_nanos().to_le_bytes());
        hash.update(&metadata.len().to_le_bytes());
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            // Unlike the modification time, these cannot be set back by `cp -p` or `touch`.
            hash.update(&metadata.ino().to_le_bytes());
            hash.update(&metadata.ctime().to_le_bytes());
            hash.update(&metadata.ctime_nsec().to_le_bytes());
        }
        Self(hash.digest())
    }
}
