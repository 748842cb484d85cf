//! Writes a player for an image whose file is video or audio.

use super::written_image::{Medium, WrittenImage};
use super::{HtmlWriter, figures};
use crate::html::{attribute, escape_text};

impl HtmlWriter<'_> {
    /// Writes a player that fetches nothing until it is played, and the link that stands for it on
    /// paper.
    pub(super) fn player(&mut self, medium: Medium, image: &WrittenImage, description: &str) {
        self.need_asset(figures::STYLE);
        let (tag, options) = (medium.tag(), &image.options);
        let (name, link) = match description.trim() {
            "" => {
                let name = self.string(&format!("figures.{tag}"));
                (name.clone(), name)
            }
            name => {
                let link = self.string(&format!("figures.{tag}_link"));
                (name.to_owned(), link.replace("{description}", name))
            }
        };
        let mut url = |path: &str, is_image| self.markdown_url(path, is_image, image.range.clone());
        let source = url(&image.destination, false);
        let poster = options.poster.as_deref();
        let poster = poster.filter(|_| medium == Medium::Video);
        let poster_url = poster.map(|path| url(path, true));
        let captions = options.captions.as_ref().map(|path| url(path, false));

        let mut html = format!("<span class=\"pd-player\"><{tag} controls preload=\"none\"");
        attribute(&mut html, "src", &source);
        attribute(&mut html, "aria-label", &name);
        if medium == Medium::Video {
            html.extend([" playsinline", &self.sides(poster, options.width)]);
        }
        if let Some(url) = poster_url {
            attribute(&mut html, "poster", &url);
        }
        self.out.inline().push_str(&html);
        self.end_tag_with_title(image.title);

        let html = self.out.inline();
        if let Some(captions) = captions {
            html.push_str("<track kind=\"captions\" default");
            attribute(html, "src", &captions);
            html.push('>');
        }
        html.extend(["</", tag, "><a"]);
        attribute(html, "href", &source);
        html.push('>');
        escape_text(html, &link);
        html.push_str("</a></span>");
    }
}
