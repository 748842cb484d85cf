//! The cards below a page's text, for the pages and demos that lie within it.

use minijinja::{Value, context};

use super::navigation::Node;
use super::{GALLERY, PageBody, PageLayout};
use crate::url;

impl PageLayout<'_> {
    /// The pages within this one. Those in the gallery are shown there, and a page that links to
    /// all the rest needs no second list of them. After a syllabus come only those that it leaves out.
    pub(super) fn children(&self, page: &PageBody) -> Value {
        let nodes = &self.navigation.nodes;
        let position = self.navigation.position(page.path);
        // A book's chapters stay as their author wrote them.
        let position = position.filter(|_| self.config.book.is_none());
        let children = position.map_or(&[][..], |index| &nodes[index].children);
        let has_card = |path: &str| self.gallery.iter().any(|card| card.path == path);
        let children = children.iter().map(|&index| &nodes[index]);
        let children: Vec<_> = children.filter(|n| !has_card(&n.entry.path)).collect();
        let is_linked = |node: &&Node| {
            let mut inner = node.children.iter().map(|&index| &nodes[index].entry);
            links_to(page, &node.entry.path)
                || node.entry.path == GALLERY && page.html.contains("href=\"demos/")
                || !node.children.is_empty() && inner.all(|entry| links_to(page, &entry.path))
        };
        let all_linked = children.iter().all(is_linked);
        let is_listed = |node: &&Node| !all_linked && (!page.has_syllabus || !is_linked(node));
        let listed = children.into_iter().filter(is_listed);
        listed
            .map(|node| self.link(page.path, &node.entry))
            .collect()
    }

    /// The posters of the gallery's page, but for demos that its author has linked to already.
    pub(super) fn cards(&self, page: &PageBody) -> Value {
        let cards = self.gallery.iter().filter(|_| page.path == GALLERY);
        let mut cards: Vec<_> = cards.filter(|card| !links_to(page, &card.path)).collect();
        cards.sort_by_key(|card| self.navigation.position(&card.path));
        let cards = cards.into_iter().filter_map(|card| {
            let link = self.link(page.path, self.navigation.get(&card.path)?);
            Some(context! { poster => Value::from_safe_string(card.poster.clone()), ..link })
        });
        cards.collect()
    }
}

fn links_to(page: &PageBody, path: &str) -> bool {
    let url = url::relative(page.path, path);
    page.html.contains(&format!("href=\"{url}\""))
}
