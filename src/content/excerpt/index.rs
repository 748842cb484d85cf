//! What is worked out once for an included file: its lines, anchors, items and highlighting.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use crate::highlight::{self, Highlighted, Item, Language};
use crate::source::Source;

/// Bytes of source whose indexes are kept. Past it they are all dropped, and made again on demand.
const KEPT_BYTES: usize = 16 << 20;

pub struct Index {
    pub source: Arc<Source>,
    pub language: Option<Language>,
    /// Where each line starts, and then where one more would.
    starts: Vec<usize>,
    pub anchors: BTreeMap<String, Anchor>,
    /// The lines that hold an anchor's marker and no code, in order.
    markers: Vec<usize>,
    items: OnceLock<Option<Vec<Item>>>,
    highlighted: OnceLock<Highlighted>,
}

/// The lines of an anchor's two markers, counted from 0.
pub struct Anchor {
    pub start: usize,
    pub end: Option<usize>,
}

impl Index {
    /// Many pages quote one file, and share its index. A preview keeps it until the file changes.
    pub fn of(source: &Arc<Source>) -> Arc<Self> {
        /// By name, with the bytes of source that have been added since it was last emptied.
        type Kept = (HashMap<String, Arc<Index>>, usize);
        static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(Mutex::default);
        let (indexes, bytes) = &mut *KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = indexes.get(&source.name)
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
        indexes.insert(source.name.clone(), Arc::clone(&index));
        index
    }

    fn new(source: &Arc<Source>) -> Self {
        let mut starts = vec![0];
        let mut anchors = BTreeMap::new();
        let mut markers = Vec::new();
        for (number, line) in source.text.split_terminator('\n').enumerate() {
            starts.push(starts[number] + line.len() + 1);
            let Some(marker) = Marker::on(line) else {
                continue;
            };
            markers.extend(marker.alone.then_some(number));
            if marker.opens {
                anchors.entry(marker.name.to_owned()).or_insert(Anchor {
                    start: number,
                    end: None,
                });
            } else if let Some(anchor) = anchors.get_mut(marker.name) {
                anchor.end.get_or_insert(number);
            }
        }
        Self {
            source: Arc::clone(source),
            language: Language::of_file(&source.name),
            starts,
            anchors,
            markers,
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

    pub fn is_marker(&self, line: usize) -> bool {
        self.markers.binary_search(&line).is_ok()
    }

    pub fn items(&self) -> Option<&[Item]> {
        self.items
            .get_or_init(|| highlight::items(self.language?, &self.source.text))
            .as_deref()
    }

    pub fn highlighted(&self) -> &Highlighted {
        self.highlighted
            .get_or_init(|| Highlighted::new(self.language, &self.source.text))
    }
}

/// `ANCHOR: name` or `ANCHOR_END: name` in a comment.
struct Marker<'a> {
    name: &'a str,
    opens: bool,
    alone: bool,
}

impl<'a> Marker<'a> {
    fn on(line: &'a str) -> Option<Self> {
        let (before, rest) = line.split_once("ANCHOR")?;
        let closing = rest.strip_prefix("_END");
        let rest = closing
            .unwrap_or(rest)
            .trim_start()
            .strip_prefix(':')?
            .trim_start();
        let (name, after) = rest.split_at(
            rest.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
                .unwrap_or(rest.len()),
        );
        // `<!-- ANCHOR: name-->`
        let name = if after.starts_with('>') {
            name.trim_end_matches('-')
        } else {
            name
        };
        // `const ANCHOR: f32` is code.
        let before = before.trim();
        let in_comment = before.ends_with(['/', '#', '*', '-', ';', '%', '!'])
            || (before.is_empty() && after.trim().is_empty());
        (in_comment && !name.is_empty()).then(|| Self {
            name,
            opens: closing.is_none(),
            alone: before.chars().all(|c| "/#*-;%!<{( ".contains(c)),
        })
    }
}
