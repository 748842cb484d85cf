//! The whole site on one page: a title page, the contents, and each page's body as a chapter.
//!
//! Bodies are not rendered again. `chapter` rewrites each one's HTML, so that its ids, links and
//! styles hold beside all the others.

mod chapter;
mod links;
mod outline;
mod styles;
mod tags;

use std::ops::Range;

use minijinja::{Value, context};
use serde::{Deserialize, Serialize};

use super::PageBody;
use crate::diagnostic::Problem;
use crate::theme::{FOLDER, Theme};

/// The number of a figure and of an equation begin so. A reference to one is a link of the same class.
const OWN_NUMBERS: [&str; 2] = ["<b class=\"pd-number\">", "<mtext class=\"pd-number\">"];

pub use outline::{PrintOutline, PrintedPage};

const TEMPLATE: &str = "print/whole.html";

/// Stands for the chapters while the template is rendered, so that they never pass through it.
const CHAPTERS: &str = "<!--pd-chapters-->";

/// What the printed site needs to know of a page's body.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PrintedBody {
    /// Where it lies in the page's HTML, unless the page's template has changed it.
    pub range: Option<Range<usize>>,
    /// The stylesheets that only some pages load, by their names within `templates/`.
    styles: Vec<String>,
    /// The level of the heading that is its title, if it has one.
    title_level: Option<u8>,
    /// Whether it numbers any figure or equation.
    has_numbers: bool,
}

impl PrintedBody {
    /// Describes the body of a page whose whole HTML is `html`.
    pub fn of(page: &PageBody, html: &str, is_book: bool) -> Self {
        let body = page.html.as_bytes();
        let start = &body[..body.len().min(64)];
        let mut found = memchr::memmem::find_iter(html.as_bytes(), start);
        let found = found.find(|&at| html.as_bytes()[at..].starts_with(body));
        let arena = page.has_arena.then_some("arena/arena.css");
        let assets = arena.into_iter().chain(page.arena_assets.iter().copied());
        // A book's subchapters often open with a lower heading.
        let mut levels = page.headings.iter().map(|heading| heading.level);
        let is_raw_title = page.html.trim_start().starts_with("<h1");
        Self {
            range: found.map(|at| at..at + body.len()),
            styles: (assets.filter(|name| name.ends_with(".css")))
                .map(str::to_owned)
                .collect(),
            title_level: (is_raw_title.then_some(1))
                .or_else(|| levels.find(|&level| level == 1 || is_book)),
            has_numbers: OWN_NUMBERS
                .iter()
                .any(|start| memchr::memmem::find(body, start.as_bytes()).is_some()),
        }
    }
}

impl PrintOutline {
    /// The HTML before the chapters, and the HTML after them.
    pub fn frame(&self, theme: &Theme) -> Result<[String; 2], Problem> {
        let mut styles = Vec::new();
        for name in self.pages().flat_map(|page| &page.body.styles) {
            if !styles.contains(&name.as_str()) {
                styles.push(name.as_str());
            }
        }
        // The others build on the arena's.
        styles.sort_by_key(|&name| name != "arena/arena.css");
        let print = context! {
            styles => styles.into_iter().collect::<Value>(),
            contents => Value::from_safe_string(self.contents()),
            chapters => Value::from_safe_string(CHAPTERS.to_owned()),
        };
        let html = theme.render(TEMPLATE, &self.path, context! { print })?;
        let (before, after) = html.split_once(CHAPTERS).ok_or_else(|| {
            Problem::error("the template of the printed site leaves out its chapters")
                .in_file(format!("{FOLDER}{TEMPLATE}"))
                .hint("put `{{ print.chapters }}` in it")
        })?;
        Ok([before.to_owned(), format!("{after}\n")])
    }
}
