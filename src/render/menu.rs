//! The site's menu, as nested lists of links.
//!
//! It is written here, not in a template, because it is most of a page's layout work.

use super::navigation::{Fold, MenuLine, Navigation, Node, RowKind};
use crate::html::{escape, escape_text};
use crate::theme::fill;

/// The menu as seen from one page.
pub struct Menu<'a> {
    pub navigation: &'a Navigation,
    /// The current page and those that hold it, from the home page down.
    pub trail: &'a [usize],
    /// The URL of an output path.
    pub link: &'a dyn Fn(&str) -> String,
    pub words: MenuWords<'a>,
}

/// The interface strings that a menu needs.
pub struct MenuWords<'a> {
    /// The link to the pages that a list leaves out, with `{count}` and without.
    pub more: &'a str,
    pub all: &'a str,
    /// The name of a demo that has the `{title}` of another page.
    pub namesake: &'a str,
}

impl Menu<'_> {
    pub fn html(&self) -> String {
        let nodes = &self.navigation.nodes;
        if nodes[0].children.is_empty() {
            return String::new();
        }
        let mut html = String::with_capacity(8 << 10) + "<ul>";
        self.navigation.walk_menu(self.trail, |line| match line {
            MenuLine::Start(index, fold) => self.start(index, fold, &mut html),
            MenuLine::End(Fold::Leaf) => html.push_str("</li>"),
            MenuLine::End(_) => html.push_str("</ul></details></li>"),
            MenuLine::More(target, count) => {
                let url = (self.link)(&nodes[target].entry.path);
                html.extend(["<li class=\"pd-more\"><a href=\"", &url, "\">"]);
                let words = count.map_or(self.words.all, |_| self.words.more);
                escape_text(&mut html, &fill(words, |_| Some(count?.to_string())));
                html.push_str("</a></li>");
            }
        });
        html + "</ul>"
    }

    fn start(&self, index: usize, fold: Fold, html: &mut String) {
        let node = &self.navigation.nodes[index];
        html.push_str(match (&node.role, fold) {
            (RowKind::Part, _) => "<li class=\"pd-part\">",
            (RowKind::Separator, _) => "<li class=\"pd-separator\" aria-hidden=\"true\">",
            (_, Fold::Leaf) => "<li>",
            (_, Fold::Open) => "<li class=\"pd-open\">",
            (_, Fold::Closed) => "<li class=\"pd-closed\">",
        });
        self.label(node, self.trail.last() == Some(&index), html);
        if fold != Fold::Leaf {
            // A link within a summary would be a control within a control, so the two stand side by side.
            let open = if fold == Fold::Open { " open" } else { "" };
            let title = escape(&node.entry.title);
            html.extend(["<details", open, "><summary aria-label=\"", &title]);
            html.push_str("\"></summary><ul>");
        }
    }

    fn label(&self, node: &Node, is_current: bool, html: &mut String) {
        let path = &node.entry.path;
        let url = match &node.role {
            RowKind::Page => Some((self.link)(path)),
            RowKind::Link(address) if path.is_empty() => Some(escape(address)),
            RowKind::Link(fragment) => Some((self.link)(path) + &escape(fragment)),
            RowKind::Unwritten | RowKind::Part => None,
            RowKind::Separator => return,
        };
        match &url {
            Some(url) => html.extend(["<a href=\"", url, "\""]),
            None => html.push_str("<span"),
        }
        if is_current {
            html.push_str(" aria-current=\"page\"");
        }
        html.push('>');
        if !node.number.is_empty() {
            html.extend(["<span class=\"pd-number\">", &node.number, "</span> "]);
        }
        let title = &node.entry.title;
        match node.is_namesake {
            true => escape_text(html, &fill(self.words.namesake, |_| Some(title.clone()))),
            false => escape_text(html, title),
        }
        html.push_str(if url.is_some() { "</a>" } else { "</span>" });
    }
}

#[cfg(test)]
mod tests {
    use super::super::navigation::outline;
    use super::*;
    use crate::url;

    fn menu(sections: usize, pages: usize, current: &str) -> String {
        let all = (0..sections * pages).map(|n| (format!("s{}/p{}", n / pages, n % pages), None));
        let navigation = outline(&all.collect::<Vec<_>>());
        let menu = Menu {
            trail: &navigation.trail(navigation.position(current).unwrap()),
            navigation: &navigation,
            link: &|path| url::pretty(path).to_owned(),
            words: MenuWords {
                more: "+{count}",
                all: "all",
                namesake: "",
            },
        };
        menu.html()
    }

    /// How many links, open sections and closed sections a menu has.
    fn counts(html: &str) -> [usize; 3] {
        ["<a ", "<details open>", "<details>"].map(|tag| html.matches(tag).count())
    }

    #[test]
    fn a_small_site_is_listed_whole() {
        assert_eq!(counts(&menu(3, 4, "s0/p0/index.html")), [15, 3, 0]);
    }

    #[test]
    fn a_larger_site_opens_only_the_current_section() {
        assert_eq!(counts(&menu(8, 15, "s2/p0/index.html")), [128, 1, 7]);
    }

    #[test]
    fn a_large_site_shows_a_window_and_the_start_of_other_sections() {
        let html = menu(100, 100, "s50/p60/index.html");
        assert_eq!(counts(&html), [20 + 2 + 50 + 2 + 19 * 4, 1, 19]);
        assert!(html.contains("<a href=\"s50/p60/\" aria-current=\"page\">"));
        assert!(html.contains("<a href=\"s50/\">+35</a>"));
        assert!(html.contains("<a href=\"s50/\">+15</a>"));
        assert!(html.contains("s51/p2</a></li><li class=\"pd-more\"><a href=\"s51/\">all</a>"));
    }
}
