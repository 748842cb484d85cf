//! What a page reads from the rest of the site as it is rendered: the numbers that other pages give
//! their figures and equations, their titles, and the sizes of images. It is rendered again when any has changed.

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::discover::ContentFile;
use crate::content::{Label, Labels};
use crate::render::Navigation;
use crate::source::{Stamp, image_size};

/// The labels of each page that has any, by its output path.
pub type SiteLabels = HashMap<String, Labels>;

pub fn labels_of<'a>(pages: impl Iterator<Item = (&'a str, &'a Labels)>) -> SiteLabels {
    let pages = pages.filter(|(_, labels)| !labels.is_empty());
    let owned = pages.map(|(output, labels)| (output.to_owned(), labels.clone()));
    owned.collect()
}

/// The files that are published as they are.
pub struct CopiedFiles<'a> {
    all: &'a [ContentFile],
    /// They are indexed by output path when the first image asks.
    by_path: OnceLock<HashMap<&'a str, &'a ContentFile>>,
}

impl<'a> CopiedFiles<'a> {
    pub fn new(all: &'a [ContentFile]) -> Self {
        let by_path = OnceLock::new();
        Self { all, by_path }
    }

    fn get(&self, path: &str) -> Option<&'a ContentFile> {
        let index = || self.all.iter().map(|entry| (&*entry.path, entry)).collect();
        self.by_path.get_or_init(index).get(path).copied()
    }
}

/// The answers that one page was given.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lookups {
    /// By the other page's output path, and then by id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<String, BTreeMap<String, Option<Label>>>,
    /// The titles of the pages that its references lead to, by their output paths.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    titles: BTreeMap<String, String>,
    /// By the image's output path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    images: BTreeMap<String, MeasuredImage>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct MeasuredImage {
    size: Option<[u32; 2]>,
    /// The file's stamp, unless it was so new that it could change again and keep it.
    stamp: Option<Stamp>,
}

impl Lookups {
    pub fn label(&mut self, site: &SiteLabels, page: String, id: &str) -> Option<Label> {
        let label = find(site, &page, id).cloned();
        let of_page = self.labels.entry(page).or_default();
        of_page.insert(id.to_owned(), label.clone());
        label
    }

    pub fn title(&mut self, navigation: &Navigation, page: String) -> Option<String> {
        let title = &navigation.get(&page)?.title;
        self.titles.insert(page, title.clone());
        Some(title.clone())
    }

    pub fn has_current_titles(&self, navigation: &Navigation) -> bool {
        let mut titles = self.titles.iter();
        titles.all(|(page, title)| navigation.get(page).is_some_and(|it| it.title == *title))
    }

    pub fn image_size(&mut self, files: &CopiedFiles, path: String) -> Option<[u32; 2]> {
        let file = files.get(&path);
        let measure = || MeasuredImage {
            size: file.and_then(|file| image_size(&file.file)),
            stamp: file.filter(|file| file.settled).map(|file| file.stamp),
        };
        self.images.entry(path).or_insert_with(measure).size
    }

    pub fn has_current_labels(&self, site: &SiteLabels) -> bool {
        self.labels.iter().all(|(page, labels)| {
            let mut labels = labels.iter();
            labels.all(|(id, label)| find(site, page, id) == label.as_ref())
        })
    }

    pub fn has_current_sizes(&self, files: &CopiedFiles) -> bool {
        self.images.iter().all(|(path, old)| match files.get(path) {
            Some(file) => old.stamp == Some(file.stamp) || old.size == image_size(&file.file),
            None => old.size.is_none(),
        })
    }
}

fn find<'a>(site: &'a SiteLabels, page: &str, id: &str) -> Option<&'a Label> {
    site.get(page)?.get(id)
}
