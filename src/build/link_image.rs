//! Chooses the picture that other sites show beside a link to a page.

use super::Site;
use super::links::Resolver;
use super::outline::Page;
use crate::check::Reference;
use crate::diagnostic::{Problem, Problems};
use crate::output::OutputFile;
use crate::render::embed::Still;
use crate::text::Place;
use crate::url;

/// The key of the front matter by which a page names its own picture.
const KEY: &str = "image";

/// A page's picture. A page that has none has the default.
#[derive(Default)]
pub struct LinkImage {
    /// Its whole address.
    pub url: Option<String>,
    /// The picture itself, if it was drawn for this.
    pub file: Option<OutputFile>,
    /// The link to a picture that the page names, so that the cache notices when it goes.
    pub reference: Option<Reference>,
}

impl Site<'_> {
    /// The picture that a page names, or else that of `still`, its first poster.
    pub(super) fn page_image(
        &self,
        page: &Page,
        still: Option<Still>,
        resolver: &Resolver,
        problems: &mut Problems,
    ) -> LinkImage {
        let named = page.meta.extra.get(KEY).and_then(|value| value.as_str());
        let named = named.map(str::trim).filter(|name| !name.is_empty());
        let (Some(_), Some(written)) = (&self.page_layout.config.base_url, named) else {
            return self.poster_image(still, &page.output);
        };
        if url::is_external(written) {
            return LinkImage {
                url: Some(written.to_owned()),
                ..LinkImage::default()
            };
        }
        let target = resolver.target(written);
        let fault = match target.filter(|path| resolver.claims.contains(path)) {
            Some(path) if is_shown_by_others(&path) => {
                return LinkImage {
                    url: self.page_layout.permalink(&path),
                    file: None,
                    reference: Some(Reference {
                        written: written.to_owned(),
                        target: Some(path),
                        is_image: true,
                        lacks_number: false,
                        file: None,
                        range: 0..0,
                    }),
                };
            }
            Some(_) => "is not a PNG or a JPEG",
            None => "is not in the site",
        };
        // A site's own templates may have another use for the key, so this stops no build.
        let problem = Problem::warning(format!("the page's image `{written}` {fault}"))
            .hint("link previews take a PNG or a JPEG, given as for an image in this page");
        let place = self.files.read(&page.entry.file).ok().and_then(|source| {
            let at = source.text.find(written)?;
            Some(Place::new(&source, at..at + written.len()))
        });
        problems.push(match place {
            Some(place) => problem.at(place),
            None => problem.in_file(&page.name),
        });
        self.poster_image(still, &page.output)
    }

    /// Whether posters become pictures. Their addresses are whole, and nobody shares a preview's.
    pub(super) fn has_poster_images(&self) -> bool {
        self.page_layout.config.base_url.is_some() && self.checkout.is_none()
    }

    /// The picture of a poster in the page at output path `from`.
    pub(super) fn poster_image(&self, still: Option<Still>, from: &str) -> LinkImage {
        let layout = &self.page_layout;
        let (url, file) = match still.filter(|_| self.has_poster_images()) {
            None => (None, None),
            Some(Still::Given(url)) if url::is_external(&url) => (Some(url), None),
            Some(Still::Given(url)) => (
                layout.permalink(from).and_then(|page| follow(&page, &url)),
                None,
            ),
            Some(Still::Published(path)) => (layout.permalink(&path), None),
            Some(Still::Scene(scene)) => {
                let file = scene.file(self.demos, self.theme);
                (
                    file.as_ref().and_then(|file| layout.permalink(&file.path)),
                    file,
                )
            }
        };
        LinkImage {
            url: url.filter(|url| is_shown_by_others(url::split(url).0)),
            file,
            reference: None,
        }
    }
}

/// Where a relative URL leads from the page at a whole address.
fn follow(page: &str, relative: &str) -> Option<String> {
    let (scheme, rest) = page.split_once("://")?;
    let (host, path) = rest.split_once('/')?;
    Some(format!("{scheme}://{host}/{}", url::join(path, relative)?))
}

fn is_shown_by_others(path: &str) -> bool {
    let media_type = mime_guess::from_path(path).first_raw();
    matches!(media_type, Some("image/png" | "image/jpeg"))
}
