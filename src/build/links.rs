//! Works out which published file a link means.

use super::SiteLayout;
use super::claims::Claims;
use crate::source::is_litter;
use crate::theme::Edition;
use crate::url;

/// Resolves the links of one page.
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub layout: &'a SiteLayout,
    pub claims: &'a Claims,
    pub edition: &'a Edition,
    /// The page's path within the content folder.
    pub path: &'a str,
    /// The page's output path.
    pub output: &'a str,
}

impl Resolver<'_> {
    /// The output path that a destination means, whether or not anything is published there.
    /// `None` if it leads out of the site.
    ///
    /// A relative path starts at the page's source file, as it does in an editor or on GitHub.
    /// If nothing is there, it may start at the page's own address, as it does in a browser.
    ///
    /// In a translation, it may start at the original's file too. Either way it stays in the edition.
    pub fn target(&self, destination: &str) -> Option<String> {
        let (root, as_original) = (self.edition.root(), self.plain_target(destination));
        if root.is_empty() {
            return as_original;
        }
        let path = format!("{root}{}", self.path);
        let as_translation = Resolver {
            path: &path,
            ..*self
        }
        .plain_target(destination);
        let targets = [as_original, as_translation].into_iter().flatten();
        let mut targets = targets.map(|it| it.strip_prefix(root).unwrap_or(&it).to_owned());
        let published = targets.clone().find(|it| self.claims.contains(it));
        published.or_else(|| targets.next())
    }

    fn plain_target(&self, destination: &str) -> Option<String> {
        let decoded = url::decode(url::split(destination).0);
        let path = url::compose(&decoded).replace('\\', "/");
        if path.is_empty() {
            return Some(self.output.to_owned());
        }
        let in_content = url::join(self.path, &path);
        if let Some(found) = in_content.as_deref().and_then(|path| self.published(path)) {
            return Some(found);
        }
        let content = &self.layout.content;
        let in_site = url::join(&format!("{content}/{}", self.path), &path).and_then(|path| {
            match path.strip_prefix(&format!("{content}/")) {
                Some(within) => Some(within.to_owned()),
                None => path.starts_with("demos/").then_some(path),
            }
        });
        let by_address = url::join(self.output, &path).filter(|_| url::page_stem(&path).is_none());
        let found = [&in_site, &by_address]
            .into_iter()
            .flatten()
            .find_map(|path| self.published(path));
        // In a book, `/` is the root of the host, which may hold more than the book.
        if let Some(book) = &self.layout.book
            && path.starts_with('/')
        {
            let in_book = || url::join("", path.strip_prefix(book.base_path())?);
            // A file in a hidden folder is published only once a link is seen to lead to it.
            let hidden = in_content.filter(|path| path.split('/').any(is_litter));
            return found.or_else(|| self.published(&in_book()?)).or(hidden);
        }
        found.or_else(|| {
            in_content
                .or(in_site)
                .or(by_address)
                .map(|path| self.expected(&path))
        })
    }

    /// The URL to write for a destination.
    pub fn url(&self, destination: &str) -> String {
        let path = url::split(destination).0;
        match self.target(destination) {
            Some(target) if !path.is_empty() => {
                self.edition.link(self.output, &target) + &destination[path.len()..]
            }
            // mdBook takes Markdown outside the book for a chapter of another book.
            _ => match path.strip_suffix(".md") {
                Some(stem) if self.layout.book.is_some() => {
                    format!("{stem}.html{}", &destination[path.len()..])
                }
                _ => destination.to_owned(),
            },
        }
    }

    /// The output path that a source path gives, by its form alone.
    fn expected(&self, path: &str) -> String {
        let name = path.rsplit('/').next().unwrap_or(path);
        self.layout.page_output(path).unwrap_or_else(|| match name {
            "" => format!("{path}index.html"),
            _ if name.contains('.') => path.to_owned(),
            _ => format!("{path}/index.html"),
        })
    }

    fn published(&self, path: &str) -> Option<String> {
        let known = |path: String| self.claims.contains(&path).then_some(path);
        known(self.expected(path))
            .or_else(|| known(path.to_owned()))
            .or_else(|| known(format!("{path}/index.html")))
            .or_else(|| {
                self.layout
                    .book
                    .as_ref()
                    .and_then(|_| known(format!("{path}.html")))
            })
            .or_else(|| {
                known(
                    self.layout
                        .page_output(&format!("{}.md", path.strip_suffix(".html")?))?,
                )
            })
    }
}

/// The output path of an address in a page's `redirects`, which starts at the root of the site.
pub fn redirect_output(layout: &SiteLayout, written: &str) -> Option<String> {
    if url::is_external(written) || written.contains(['#', '?']) {
        return None;
    }
    let path = url::join("", &url::compose(&url::decode(written.trim())))?;
    Some(
        layout
            .page_output(&path)
            .unwrap_or_else(|| match path.trim_end_matches('/') {
                "" => "index.html".to_owned(),
                page if path.ends_with(".html") || path.ends_with(".htm") => page.to_owned(),
                folder => format!("{folder}/index.html"),
            }),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PAGE: &str = "([a-cé ]{1,2}/){0,3}(index|README|[a-c%#é ]{1,2})\\.md";

    fn layout() -> SiteLayout {
        SiteLayout {
            root: "/site".into(),
            content: "content".to_owned(),
            book: None,
        }
    }

    /// Where a browser at `from` goes, on a host that serves `index.html` for a folder.
    fn follow(from: &str, link: &str) -> Option<String> {
        let path = url::join(from, &url::decode(url::split(link).0))?;
        Some(if path.is_empty() || path.ends_with('/') {
            path + "index.html"
        } else {
            path
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_link_to_a_pages_source_leads_a_browser_to_its_output(path in PAGE, to in PAGE) {
            let layout = layout();
            let (output, expected) = (url::page_output(&path).unwrap(), url::page_output(&to).unwrap());
            let mut claims = Claims::default();
            claims.claim(&expected, "a page").unwrap();
            let edition = &Edition::default();
            let resolver = Resolver { layout: &layout, claims: &claims, edition, path: &path, output: &output };
            for written in [url::relative(&path, &to), format!("/{}", url::encode(&to))] {
                let link = resolver.url(&format!("{written}?q=1#part"));
                prop_assert!(link.ends_with("?q=1#part"));
                prop_assert_eq!(follow(&output, &link), Some(expected.clone()));
            }
        }

        #[test]
        fn no_destination_resolves_to_a_path_above_the_site(path in PAGE, written in "(\\.\\.|[./\\\\#?%]|%2[eEfF]|\\.md|content|demos|\\PC){0,12}") {
            let (layout, claims) = (layout(), Claims::default());
            let output = url::page_output(&path).unwrap();
            let edition = &Edition::default();
            let resolver = Resolver { layout: &layout, claims: &claims, edition, path: &path, output: &output };
            resolver.url(&written);
            for target in resolver.target(&written).into_iter().chain(redirect_output(&layout, &written)) {
                prop_assert!(crate::output::is_output_path(&target) || target.contains('\\'), "{target}");
            }
        }
    }
}
