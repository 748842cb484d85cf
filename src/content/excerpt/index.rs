//! What is worked out once for an included file: its lines, anchors, items and highlighting.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use super::anchors::Anchors;
use super::items::Items;
use crate::content::dialect::AnchorSyntax;
use crate::highlight::{self, Highlighted, Language};
use crate::text::Source;

/// Indexes are kept for this many bytes of source. Then all are dropped, and made again on demand.
const KEPT_BYTES: usize = 16 << 20;

pub struct FileIndex {
    pub source: Arc<Source>,
    pub language: Option<Language>,
    /// The offset at which each line starts, and last the offset at which one more line would.
    starts: Vec<usize>,
    /// The anchors as each [`AnchorSyntax`] reads them.
    anchors: [OnceLock<Anchors>; 2],
    items: OnceLock<Option<Items>>,
    highlighted: OnceLock<Highlighted>,
}

impl FileIndex {
    /// The index of `source`. The pages that quote one file share its index, and a preview keeps it
    /// until the file changes.
    pub fn of(source: &Arc<Source>) -> Arc<Self> {
        /// The indexes by file name and length, since a file has a text for each stage, and the bytes
        /// of source added since they were last dropped.
        type KeptIndexes = (HashMap<(String, usize), Arc<FileIndex>>, usize);
        static KEPT: LazyLock<Mutex<KeptIndexes>> = LazyLock::new(Mutex::default);
        let (indexes, bytes) = &mut *KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (source.name.clone(), source.text.len());
        if let Some(index) = indexes.get(&key)
            && index.source == *source
        {
            return Arc::clone(index);
        }
        if *bytes > KEPT_BYTES {
            indexes.clear();
            *bytes = 0;
        }
        *bytes += source.text.len();
        let index = Arc::new(Self::new(source));
        indexes.insert(key, Arc::clone(&index));
        index
    }

    fn new(source: &Arc<Source>) -> Self {
        let mut starts = vec![0];
        for (number, line) in source.text.split_terminator('\n').enumerate() {
            starts.push(starts[number] + line.len() + 1);
        }
        Self {
            source: Arc::clone(source),
            language: Language::of_shown_file(&source.name, &source.text),
            starts,
            anchors: Default::default(),
            items: OnceLock::new(),
            highlighted: OnceLock::new(),
        }
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The bytes of a line, counted from 0, without its line feed.
    pub fn range(&self, line: usize) -> Range<usize> {
        self.starts[line]..self.starts[line + 1] - 1
    }

    pub fn line(&self, line: usize) -> &str {
        &self.source.text[self.range(line)]
    }

    /// The first line that starts at or after an offset.
    pub fn line_from(&self, offset: usize) -> usize {
        self.starts
            .partition_point(|&start| start < offset)
            .min(self.line_count())
    }

    pub fn anchors(&self, syntax: AnchorSyntax) -> &Anchors {
        self.anchors[syntax as usize].get_or_init(|| Anchors::of(&self.source.text, syntax))
    }

    pub fn items(&self) -> Option<&Items> {
        self.items
            .get_or_init(|| highlight::items(self.language?, &self.source.text).map(Items::new))
            .as_ref()
    }

    pub fn highlighted(&self) -> &Highlighted {
        self.highlighted
            .get_or_init(|| Highlighted::new(self.language, &self.source.text))
    }
}
