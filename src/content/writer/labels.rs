//! Notes what a page numbers, and finds what its references name.

use super::HtmlWriter;
use crate::content::label::{Label, Labels};
use crate::diagnostic::Problem;
use crate::html::attribute;
use crate::text::Place;
use crate::url;

/// What one pass over a page knows of the labels that it has yet to reach.
#[derive(Default)]
pub struct Foresight {
    /// The labels that the pass before found.
    pub labels: Labels,
    /// Whether a reference has asked for a label that this pass had not reached.
    pub is_needed: bool,
}

impl HtmlWriter<'_> {
    /// Gives an id to something numbered. The caller writes the element that has the id.
    pub(super) fn define_label(&mut self, id: &str, label: Label, place: Place) {
        self.ids.add(id);
        if self.document.labels.contains_key(id) {
            let message = format!("another figure or equation already has the id `{id}`");
            let hint = "choose another id: references lead to the first";
            let problem = Problem::warning(message).at(place).hint(hint);
            return self.problems.push(problem);
        }
        self.document.labels.insert(id.to_owned(), label);
    }

    /// The label with this id, anywhere in the page. One further down is known only to the second
    /// pass, but the problems of the first are dropped, so a caller can always report `None`.
    pub(super) fn own_label(&mut self, id: &str) -> Option<Label> {
        let known = self.document.labels.get(id);
        self.foresight.is_needed |= known.is_none();
        known.or_else(|| self.foresight.labels.get(id)).cloned()
    }

    /// The label that a link's destination names, in this page or another.
    pub(super) fn label_at(&mut self, destination: &str) -> Option<Label> {
        let (path, _, fragment) = url::split(destination);
        let id = url::decode(fragment?);
        if path.is_empty() {
            self.own_label(&id)
        } else {
            self.context.label(path, &id)
        }
    }

    /// The attribute that names the page of a reference, if that is another, since each page counts from 1.
    pub(super) fn page_attribute(&self, destination: &str) -> String {
        let (mut html, path) = (String::new(), url::split(destination).0);
        if let Some(title) = (!path.is_empty())
            .then(|| self.context.other_title(path))
            .flatten()
        {
            attribute(&mut html, "data-page", &title);
        }
        html
    }

    /// The ids of all the page's labels, from which to suggest one for a misspelt reference.
    pub(super) fn label_ids(&self) -> impl Iterator<Item = &str> {
        let ahead = self.foresight.labels.keys();
        self.document.labels.keys().chain(ahead).map(String::as_str)
    }
}
