//! What ends every page: the link to edit it, and the site's footer.

use pulldown_cmark::{CowStr, Event, LinkType, Parser, Tag};

use super::{HOME, PageLayout};
use crate::diagnostic::{Problem, Problems};
use crate::{mdbook, url};

impl PageLayout<'_> {
    /// The address at which to edit a file, given its path from the site's folder.
    pub(super) fn edit_url(&self, file: &str) -> Option<String> {
        let template = self.config.edit_url.as_ref()?;
        Some(template.replace("{path}", &url::encode(file)))
    }

    /// The footer's Markdown as HTML, for the page at `path`.
    pub(super) fn footer(&self, path: &str) -> Option<String> {
        let mut events = Vec::from_iter(Parser::new(self.config.footer.as_ref()?));
        for written in events.iter_mut().filter_map(destination) {
            let rest = &written[url::split(written).0.len()..];
            let url = self
                .footer_target(written)
                .map(|to| self.theme.link(path, &to));
            if let Some(url) = url.map(|url| url + rest) {
                *written = url.into();
            }
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        Some(html)
    }

    /// Reports each link of the footer that leads to no output path of which `exists` knows.
    pub fn check_footer(&self, exists: impl Fn(&str) -> bool) -> Problems {
        let events = Parser::new(self.config.footer.as_deref().unwrap_or_default());
        let broken = events.filter_map(|mut event| {
            let written = destination(&mut event)?;
            let is_found = self.footer_target(written).is_some_and(|to| exists(&to));
            let problem = Problem::error(format!(
                "the footer links to `{written}`, which is not in the site"
            ))
            .hint("give a path from the folder of pages, such as `about.md`, or a whole address");
            (!is_found).then(|| self.config.locate(problem, &["footer"]).breakable())
        });
        broken.collect()
    }

    /// The output path that a path from the folder of pages means.
    fn footer_target(&self, written: &str) -> Option<String> {
        let path = url::join("", &url::compose(&url::decode(url::split(written).0)))?;
        match url::page_stem(&path) {
            Some(_) if self.config.book.is_some() => Some(mdbook::chapter_output(&path)),
            Some(_) => url::page_output(&path),
            None if path.is_empty() || path.ends_with('/') => Some(path + HOME),
            None => Some(path),
        }
    }
}

/// The destination of a link or an image within the site.
fn destination<'a, 'text>(event: &'a mut Event<'text>) -> Option<&'a mut CowStr<'text>> {
    match event {
        Event::Start(Tag::Link {
            link_type: LinkType::Email,
            ..
        }) => None,
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            (!url::is_external(dest_url) && !dest_url.starts_with('#')).then_some(dest_url)
        }
        _ => None,
    }
}
