//! One append-only file that holds rendered pages, so that they need not stay in memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// A run of bytes in a [`Store`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Blob {
    offset: u64,
    pub length: u32,
    pub digest: u64,
}

#[derive(Debug)]
pub struct Store(Mutex<File>);

impl Store {
    /// The file must be open for reading and writing, and no other process may write to it.
    pub fn new(file: File) -> Self {
        Self(Mutex::new(file))
    }

    pub fn put(&self, bytes: &[u8]) -> io::Result<Blob> {
        let length = u32::try_from(bytes.len()).map_err(|_| io::ErrorKind::FileTooLarge)?;
        let digest = xxh3_64(bytes);
        let mut file = self.file();
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(bytes)?;
        Ok(Blob {
            offset,
            length,
            digest,
        })
    }

    /// Fails rather than return bytes other than those that were put.
    pub fn get(&self, blob: Blob) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; blob.length as usize];
        {
            let mut file = self.file();
            file.seek(SeekFrom::Start(blob.offset))?;
            file.read_exact(&mut bytes)?;
        }
        if xxh3_64(&bytes) == blob.digest {
            Ok(bytes)
        } else {
            Err(io::Error::new(
                io::ErrorKind::InvalidData,
                "the cache in .playdoc/ is damaged",
            ))
        }
    }

    /// The size in bytes, counting blobs that are no longer used.
    pub fn size(&self) -> u64 {
        self.file().metadata().map_or(0, |metadata| metadata.len())
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
