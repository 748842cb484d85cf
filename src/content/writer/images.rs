//! Writes Markdown's images: pictures and players, in a sentence or as numbered figures.

use std::ops::Range;

use pulldown_cmark::Event;

use super::image_options::{self, ImageOptions, ShownWidth};
use super::written_image::{Medium, WrittenImage};
use super::{HtmlWriter, lints};
use crate::diagnostic::Problem;
use crate::html::attribute;
use crate::url;

impl HtmlWriter<'_> {
    /// Reads and writes the image whose start has just been read.
    pub(super) fn image(&mut self, destination: &str, title: &str, range: Range<usize>) {
        let markdown = self.markdown;
        let destination = self.fill_with_text(destination);
        let is_enclosed = self.heading.is_some() || self.open_links > 0;
        let medium = Medium::of(&destination).filter(|_| !is_enclosed);
        let braces = image_options::braces(&markdown.text[range.end..], medium.is_some());
        let end = range.end + braces.map_or(0, str::len);
        let place = || markdown.place(range.end..end);
        let options = braces.map_or_else(ImageOptions::default, |braces| {
            ImageOptions::read(braces, medium.is_some(), &place(), self.problems)
        });
        let number = match &options.id {
            Some(_) if is_enclosed || self.open_spans > 0 || self.figures.is_in_caption => {
                let message =
                    "a figure cannot stand inside a heading, a link, emphasis or a caption";
                let hint = "give it a line of its own, with a blank line on each side";
                self.problems
                    .push(Problem::warning(message).at(place()).hint(hint));
                None
            }
            Some(id) => self.number_figure(id, place()),
            None => None,
        };
        let image = WrittenImage {
            destination,
            title,
            medium,
            options,
            range: range.clone(),
        };
        match number {
            Some(number) => self.image_figure(&image, number),
            None => {
                let description = self.plain_content();
                let description = self.fill_with_text(&description);
                self.picture_or_player(&image, &description);
            }
        }
        if braces.is_some() {
            self.skip_braces(range.end..end);
        } else {
            self.problems.extend(lints::false_figure(markdown, end));
        }
    }

    /// The description, with its markup, is the caption.
    fn image_figure(&mut self, image: &WrittenImage, number: usize) {
        self.open_figure("pd-numbered", image.options.id.as_deref());
        let is_in_paragraph = self.out.is_between_blocks();
        self.out.end_paragraph();

        // The caption is written first, since the picture needs its plain text.
        let outer = std::mem::take(&mut self.out);
        let summary = self.summary.replace(String::new());
        self.figures.is_in_caption = true;
        let depth = self.depth;
        while let Some((event, range)) = self.events.next() {
            match event {
                Event::End(_) if self.depth == depth => break,
                event => self.event(event, range),
            }
        }
        self.figures.is_in_caption = false;
        let description = std::mem::replace(&mut self.summary, summary);
        let caption = std::mem::replace(&mut self.out, outer).into_parts();

        self.picture_or_player(image, &description.unwrap_or_default());
        let start = self.caption_start(number);
        self.out.block().extend(["<figcaption>", &start]);
        caption.into_iter().for_each(|part| self.out.push(part));
        self.out.block().push_str("</figcaption></figure>\n");
        if is_in_paragraph {
            self.out.start_paragraph();
        }
    }

    fn picture_or_player(&mut self, image: &WrittenImage, description: &str) {
        let description = image.options.alt.as_deref().unwrap_or(description);
        if let Some(medium) = image.medium {
            return self.player(medium, image, description);
        }
        let url = self.markdown_url(&image.destination, true, image.range.clone());
        let size = self.sides(Some(&image.destination), image.options.width);
        self.figures.images += 1;
        let html = self.out.inline();
        html.push_str("<img");
        attribute(html, "src", &url);
        attribute(html, "alt", description);
        html.push_str(&size);
        // The first may be in view at once, and a lazy image waits for the page's layout.
        if self.figures.images > 1 {
            attribute(html, "loading", "lazy");
        }
        self.end_tag_with_title(image.title);
    }

    /// The `width` and `height` that keep a picture's room while it loads, as far as they are known.
    /// They are not a style, which a strict host would refuse.
    pub(super) fn sides(&self, picture: Option<&str>, shown: Option<ShownWidth>) -> String {
        // A fragment may choose another view of an SVG, with another shape.
        let file = picture.filter(|path| !url::is_external(path) && !path.contains('#'));
        match (shown, file.and_then(|path| self.context.image_size(path))) {
            (Some(ShownWidth::Percent(share)), _) => format!(" width=\"{share}%\""),
            (Some(ShownWidth::Pixels(shown)), None) => format!(" width=\"{shown}\""),
            (Some(ShownWidth::Pixels(shown)), Some([width, height])) => {
                let height = f64::from(height) * f64::from(shown) / f64::from(width);
                format!(" width=\"{shown}\" height=\"{height:.0}\"")
            }
            (None, Some([width, height])) => format!(" width=\"{width}\" height=\"{height}\""),
            (None, None) => String::new(),
        }
    }

    /// Passes over what the parser makes of the braces at `braces`, which come next.
    fn skip_braces(&mut self, braces: Range<usize>) {
        while let Some((event, range)) = self.events.next() {
            match event {
                _ if range.start >= braces.start && range.end < braces.end => {}
                Event::Text(text) if range.start < braces.end => {
                    let rest = text.split_once('}').map_or("", |(_, rest)| rest);
                    return self.fill(rest, Self::text);
                }
                // Markup that starts within the braces ends after them, so the rest stays text.
                event => return self.event(event, range),
            }
        }
    }
}
