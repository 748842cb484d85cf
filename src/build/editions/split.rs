//! Divides the outline of the whole content folder among the editions.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::super::discover::ContentFile;
use super::super::outline::{Outline, Page};
use crate::content::Meta;

/// Takes what lies in the folder `root` out of an outline, with paths that start from that folder.
pub fn take(whole: &mut Outline, root: &str) -> Outline {
    let mut own = Outline::default();
    let is_within = |entry: &ContentFile| entry.path.starts_with(root);
    for mut page in whole.pages.extract_if(.., |page| is_within(&page.entry)) {
        page.entry.path = page.entry.path.split_off(root.len());
        page.output = page.output.split_off(root.len());
        own.pages.push(page);
    }
    for mut entry in whole.copied.extract_if(.., |entry| is_within(entry)) {
        entry.path = entry.path.split_off(root.len());
        own.copied.push(entry);
    }
    let within = |paths: &BTreeSet<String>| {
        let inner = paths.iter().filter_map(|path| path.strip_prefix(root));
        inner.map(str::to_owned).collect()
    };
    (own.drafts, own.unreadable) = (within(&whole.drafts), within(&whole.unreadable));
    own
}

/// Fills the gaps in an edition with the original's pages and files, and gives the output paths that
/// it has added.
pub fn fall_back(own: &mut Outline, original: &Outline) -> BTreeSet<String> {
    // A page that is not ready to be published is not ready in any language.
    own.pages
        .retain(|page| !original.drafts.contains(&page.output));
    own.drafts.extend(original.drafts.iter().cloned());
    own.unreadable.extend(original.unreadable.iter().cloned());

    let originals = original.pages.iter().map(|page| (&page.output, page));
    let originals: HashMap<&String, &Page> = originals.collect();
    for page in &mut own.pages {
        if let Some(original) = originals.get(&page.output) {
            inherit(Arc::make_mut(&mut page.meta), &original.meta);
        }
    }
    let written = own.pages.iter().map(|page| page.output.clone());
    let taken = BTreeSet::from_iter(written.chain(own.copied.iter().map(|it| it.path.clone())));
    let pages = original
        .pages
        .iter()
        .filter(|it| !taken.contains(&it.output));
    let copied = original
        .copied
        .iter()
        .filter(|it| !taken.contains(&it.path));
    own.pages.extend(pages.clone().cloned());
    own.copied.extend(copied.clone().cloned());
    let added = pages.map(|page| &page.output);
    added.chain(copied.map(|it| &it.path)).cloned().collect()
}

/// A translation keeps its original's place in the course, unless it names another.
fn inherit(meta: &mut Meta, original: &Meta) {
    meta.order = meta.order.or(original.order);
    meta.date = meta.date.or(original.date);
    meta.draft |= original.draft;
    for (key, value) in &original.extra {
        meta.extra.entry(key).or_insert_with(|| value.clone());
    }
}
