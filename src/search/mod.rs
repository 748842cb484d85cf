//! The search index: for each term, the pages that hold it and where.
//!
//! It stores no text. The browser ranks sections and cuts excerpts in the few pages that it shows,
//! so the index is small, and one page's share of it can be cached.
//!
//! | File | Content |
//! |---|---|
//! | `index.json` | `{ version, count, block, strings, pages: [file], terms, spellings }` |
//! | `pages.HASH.json` | `[[URL from the root, title]]`, for `block` pages |
//! | `terms.HASH.json` | Rows of a term and its postings, each after its gap from the page before |
//! | `spellings.HASH.json` | Rows of a key from `spellings.rs`, and a digit for how common the term is |
//!
//! The last two are tables: sorted lists of `"key value"`, cut into files. `index.json` gives each
//! table as `[[first key, file]]`, so the browser fetches only the keys that it wants.

mod fold;
mod spellings;
mod terms;
mod text;
mod words;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::json;

use crate::output::OutputFile;
use crate::url;
use terms::DIGITS;

pub use terms::Terms;

const VERSION: u32 = 2;

/// The output folder that holds the whole index.
pub const FOLDER: &str = "assets/search";

/// The interface's words that travel in the index, so that no page carries them.
pub const STRINGS: [&str; 3] = ["search_corrected", "search_absent", "search_partial"];

/// A file of each table is closed once it has this many bytes.
const TERMS_BYTES: usize = 16 << 10;
const SPELLINGS_BYTES: usize = 8 << 10;

/// How many pages share one file of titles.
const BLOCK: usize = 100;

/// A gap is written five bits at a time, the lowest first. This bit says that more follow.
const MORE: usize = 32;

/// The index's files, from each page's output path, title and terms. Of pages that match a query
/// equally well, the earlier is shown first. Only `index.json` has a fixed name; it comes last.
pub fn index(pages: &[(&str, &str, &Terms)], strings: &BTreeMap<&str, String>) -> Vec<OutputFile> {
    let mut files = IndexFiles(Vec::new());
    let blocks = Vec::from_iter(pages.chunks(BLOCK).map(|block| {
        let links = (block.iter()).map(|(path, title, _)| json!([url::relative("", path), title]));
        files.add("pages", serde_json::Value::from_iter(links).to_string())
    }));
    let lists = Vec::from_iter(postings(pages));
    let rows = lists.iter().map(|(term, list)| (*term, &*list.postings));
    let terms = files.add_table("terms", TERMS_BYTES, rows.collect());

    let keys = Vec::from_iter(lists.iter().flat_map(|(term, list)| {
        let doublings = list.pages.ilog2().min(9) as usize;
        spellings::keys(term).map(move |key| (key, &"0123456789"[doublings..=doublings]))
    }));
    let rows = keys.iter().map(|(key, digit)| (key.as_str(), *digit));
    let spellings = files.add_table("spellings", SPELLINGS_BYTES, rows.collect());

    let manifest = json!({
        "version": VERSION, "count": pages.len(), "block": BLOCK, "strings": strings,
        "pages": blocks, "terms": terms, "spellings": spellings,
    });
    files.0.push(OutputFile {
        path: format!("{FOLDER}/index.json"),
        bytes: manifest.to_string().into_bytes(),
    });
    files.0
}

struct IndexFiles(Vec<OutputFile>);

impl IndexFiles {
    /// Adds a file, and gives its name.
    fn add(&mut self, kind: &str, json: String) -> String {
        let file = OutputFile::hashed(&format!("{FOLDER}/{kind}.json"), json.into_bytes());
        let name = file.path[FOLDER.len() + 1..].to_owned();
        self.0.push(file);
        name
    }

    /// Adds a table's files, and gives the first key and the name of each. No key or value holds a
    /// character that JSON would escape.
    fn add_table<'a>(
        &mut self,
        kind: &str,
        file_bytes: usize,
        mut rows: Vec<(&'a str, &str)>,
    ) -> Vec<(&'a str, String)> {
        // JavaScript compares UTF-16, whose order differs from that of bytes only past U+FFFF.
        if rows
            .iter()
            .any(|(key, _)| key.bytes().any(|byte| byte >= 0xF0))
        {
            rows.sort_unstable_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
        } else {
            rows.sort_unstable_by_key(|&(key, _)| key);
        }
        let mut listed = Vec::new();
        let mut rows = rows.into_iter().peekable();
        while let Some(&(first, _)) = rows.peek() {
            let mut json = String::with_capacity(2 * file_bytes);
            while json.len() < file_bytes
                && let Some((key, value)) = rows.next()
            {
                json.push(if json.is_empty() { '[' } else { ',' });
                json.extend(["\"", key, " ", value, "\""]);
            }
            listed.push((first, self.add(kind, json + "]")));
        }
        listed
    }
}

/// The pages that hold one term.
#[derive(Default)]
struct PostingList {
    postings: String,
    pages: usize,
    last_page: usize,
}

fn postings<'a>(pages: &[(&str, &str, &'a Terms)]) -> FxHashMap<&'a str, PostingList> {
    let mut lists: FxHashMap<&str, PostingList> = FxHashMap::default();
    for (page, (_, _, terms)) in pages.iter().enumerate() {
        for (term, posting) in terms.iter() {
            let list = lists.entry(term).or_default();
            let mut gap = page - list.last_page;
            while gap >= MORE {
                list.postings.push(DIGITS[MORE + gap % MORE].into());
                gap /= MORE;
            }
            list.postings.push(DIGITS[gap].into());
            list.postings.push_str(posting);
            list.pages += 1;
            list.last_page = page;
        }
    }
    lists
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_hold_gaps_between_pages() {
        let [with, without] = ["a", "b"].map(|text| Terms::read("", None, text));
        let mut pages = [("", "", &without); 40];
        (pages[1].2, pages[35].2) = (&with, &with);
        assert_eq!(postings(&pages)["a"].postings, "100100Y100100");
    }
}
