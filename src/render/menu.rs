//! The nested lists of links beside a page: the site's menu and the page's table of contents.
//!
//! They are written here, not in a template, because they are most of a page's layout work.

use std::fmt::Write;

use super::navigation::{Navigation, WHOLE_SITE};
use super::theme::escape;
use crate::content::Heading;
use crate::url;

/// In a larger site, the most pages listed beside the current one, or within it.
const NEAR: usize = 50;

/// The most pages listed at each level further out.
const FAR: usize = 20;

/// The menu as seen from one page. Its size is bounded, however large the site.
pub struct Menu<'a> {
    pub navigation: &'a Navigation,
    /// The current page and those that hold it, from the home page down.
    pub trail: &'a [usize],
    /// The URL of an output path.
    pub link: &'a dyn Fn(&str) -> String,
    /// The label of the link to a section's full list, given how many pages are left out.
    pub more: &'a dyn Fn(usize) -> String,
}

impl Menu<'_> {
    pub fn html(&self) -> String {
        let mut html = String::new();
        self.list(0, 0, &mut html);
        html
    }

    fn list(&self, parent: usize, depth: usize, html: &mut String) {
        let nodes = &self.navigation.nodes;
        let children = &nodes[parent].children;
        if children.is_empty() {
            return;
        }
        let is_near = depth + 2 >= self.trail.len();
        let length = children.len().min(if is_near { NEAR } else { FAR });
        let open = self.trail.get(depth + 1).copied();
        let open = open.filter(|&open| nodes[open].parent == Some(parent));
        let centre = open.map_or(0, |open| nodes[open].rank);
        let start = centre
            .saturating_sub(length / 2)
            .min(children.len() - length);
        let after = children.len() - start - length;

        html.push_str("<ul>");
        self.more(parent, start, html);
        for &child in &children[start..start + length] {
            let node = &nodes[child];
            let is_open = nodes.len() <= WHOLE_SITE || open == Some(child);
            html.push_str(match (node.children.is_empty(), is_open) {
                (true, _) => "<li>",
                (false, true) => "<li class=\"pd-open\">",
                (false, false) => "<li class=\"pd-closed\">",
            });
            html.extend(["<a href=\"", &(self.link)(&node.entry.path), "\""]);
            if self.trail.last() == Some(&child) {
                html.push_str(" aria-current=\"page\"");
            }
            html.extend([">", &escape(&node.entry.title), "</a>"]);
            if is_open {
                self.list(child, depth + 1, html);
            }
            html.push_str("</li>");
        }
        self.more(parent, after, html);
        html.push_str("</ul>");
    }

    fn more(&self, parent: usize, count: usize, html: &mut String) {
        if count > 0 {
            let url = (self.link)(&self.navigation.nodes[parent].entry.path);
            let label = (self.more)(count);
            let label = escape(&label);
            let _ = write!(
                html,
                "<li class=\"pd-more\"><a href=\"{url}\">{label}</a></li>"
            );
        }
    }
}

/// The two highest levels of headings below the title. Empty if there are fewer than two.
pub fn table_of_contents(headings: &[Heading]) -> String {
    let has_title = headings.first().is_some_and(|first| first.level == 1);
    let headings = &headings[usize::from(has_title)..];
    let top = headings.iter().map(|heading| heading.level).min();
    let top = top.unwrap_or_default();
    let listed = |heading: &&Heading| heading.level <= top + 1 && !heading.text.trim().is_empty();
    let headings: Vec<_> = headings.iter().filter(listed).collect();
    if headings.len() < 2 {
        return String::new();
    }
    let mut html = "<ul>".to_owned();
    let mut groups = headings.as_slice();
    while let Some((first, rest)) = groups.split_first() {
        let count = rest.iter().take_while(|h| h.level > first.level).count();
        html.extend(["<li>", &anchor(first)]);
        if count > 0 {
            html.push_str("<ul>");
            for inner in &rest[..count] {
                html.extend(["<li>", &anchor(inner), "</li>"]);
            }
            html.push_str("</ul>");
        }
        html.push_str("</li>");
        groups = &rest[count..];
    }
    html + "</ul>"
}

fn anchor(heading: &Heading) -> String {
    let (id, text) = (url::encode(&heading.id), escape(&heading.text));
    format!("<a href=\"#{id}\">{text}</a>")
}

#[cfg(test)]
mod tests {
    use super::super::navigation::tests::outline;
    use super::*;

    fn menu(sections: usize, pages: usize, current: &str) -> String {
        let all = (0..sections * pages).map(|n| (format!("s{}/p{}", n / pages, n % pages), None));
        let navigation = outline(&all.collect::<Vec<_>>());
        let menu = Menu {
            trail: &navigation.trail(navigation.position(current).unwrap()),
            navigation: &navigation,
            link: &|path| url::pretty(path).to_owned(),
            more: &|count| format!("+{count}"),
        };
        menu.html()
    }

    #[test]
    fn a_small_site_is_listed_whole() {
        assert_eq!(menu(3, 4, "s0/p0/index.html").matches("<a ").count(), 15);
    }

    #[test]
    fn a_large_site_shows_a_window_around_the_current_page() {
        let html = menu(100, 100, "s50/p60/index.html");
        assert_eq!(html.matches("<a ").count(), FAR + NEAR + 4);
        assert!(html.contains("<a href=\"s50/p60/\" aria-current=\"page\">"));
        assert!(html.contains("<a href=\"s50/\">+35</a>"));
        assert!(html.contains("<a href=\"s50/\">+15</a>"));
    }

    #[test]
    fn contents_nest_and_survive_skipped_levels() {
        let headings = [(1, "t"), (3, "a"), (2, "b"), (4, "c"), (3, "<d>")];
        let headings = headings.map(|(level, text)| Heading {
            level,
            id: text.to_owned(),
            text: text.to_owned(),
        });
        assert_eq!(
            table_of_contents(&headings),
            "<ul><li><a href=\"#a\">a</a></li><li><a href=\"#b\">b</a>\
             <ul><li><a href=\"#%3Cd%3E\">&lt;d&gt;</a></li></ul></li></ul>"
        );
        assert_eq!(table_of_contents(&headings[..2]), "");
    }
}
