//! Writes a page's parts in order, with each directive that needs a demo turned into HTML.

use std::collections::BTreeMap;
use std::path::Path;

use minijinja::context;

use super::arrange::{self, Figure};
use super::budget::{self, Budget};
use super::embedder::{Embedder, Expanded};
use super::host::Host;
use super::widget::WidgetJob;
use super::{Embed, Settled, markup, options, poster, prose};
use crate::content::{Document, Part, Widget};
use crate::demo::{DemoKind, Demos};
use crate::diagnostic::Problem;
use crate::text::Place;
use crate::theme::Theme;

/// The stylesheet for `width`, `sticky` and `toolbar=false`, which other pages do not load.
const PLACEMENT_STYLE: &str = "arena/placement.css";

/// The stylesheet and the script for `set`, `plot` and `goal`, which other pages do not load.
const WIDGET_ASSETS: [&str; 2] = ["arena/prose/prose.css", "arena/prose/prose.js"];

/// Turns a rendered page into HTML, for the file at output path `path`. A preview gives the
/// `checkout` that the author's patches are for.
pub fn expand(
    document: &Document,
    path: &str,
    demos: &Demos,
    theme: &Theme,
    checkout: Option<&Path>,
) -> Expanded {
    let mut page = Embedder {
        document,
        path,
        demos,
        theme,
        budget: Budget::default(),
        figures: Vec::new(),
        out: Expanded::default(),
    };
    match page.write(checkout) {
        Ok(()) => arrange::arrange(&mut page.out.html, page.figures),
        Err(refusal) => {
            page.out.html = String::new();
            page.out.problems.push(refusal);
        }
    }
    page.out
}

impl Embedder<'_> {
    fn write(&mut self, checkout: Option<&Path>) -> Result<(), Problem> {
        let Self { path, theme, .. } = *self;
        // The prose may name an arena that comes after it, so all of them are settled first.
        let mut embeds = self.settle_embeds()?;
        let edited = self.settle_edits(&mut embeds, checkout);
        let mut next_embed = embeds.iter();
        // Galleries of the same demos are rendered once.
        let mut galleries = BTreeMap::new();
        // What closes an exercise, once its stage has been written.
        let mut after_stage = String::new();
        for part in &self.document.parts {
            let (html, place) = match part {
                Part::Html(html) => {
                    self.out.html += html;
                    continue;
                }
                Part::Demo(directive) => match next_embed.next() {
                    Some((_, Some(embed))) => {
                        let after = std::mem::take(&mut after_stage);
                        let html = self.figure(embed).map(|html| html + &after);
                        (html, &directive.name.place)
                    }
                    Some((id, None)) if self.demos.is_broken(&directive.name.text) => {
                        (Ok(self.stand_in(directive, id)), &directive.name.place)
                    }
                    _ => continue,
                },
                Part::Exercise(directive) => {
                    let html = self.exercise(directive, &embeds, &edited);
                    let html = html.map(|(before, after)| {
                        after_stage = after;
                        before
                    });
                    (html, &directive.place)
                }
                Part::Editable(listing) => {
                    (Ok(self.editable(listing, &embeds, &edited)), &listing.place)
                }
                Part::Gallery(gallery) => {
                    let refused = options::refuse_all(&gallery.options, "gallery");
                    self.out.problems.extend(refused.err());
                    let demos = self.gallery_demos(gallery);
                    let names = Vec::from_iter(demos.iter().map(|demo| &demo.name));
                    if !galleries.contains_key(&names) {
                        let links = self.cards(&demos, &gallery.place)?;
                        let html = theme.render("arena/gallery.html", path, context! { links });
                        galleries.insert(names.clone(), html);
                    }
                    let html = galleries[&names].clone();
                    let html =
                        html.map(|html| poster::distinguish_cards(&html, self.out.html.len()));
                    (html, &gallery.place)
                }
                Part::Param(live) => (prose::param(live, &embeds, path, theme), &live.id.place),
                Part::Value(live) => (prose::value(live, &embeds), &live.id.place),
                Part::Widget(widget, place) => (Ok(self.widget(widget, place, &embeds)?), place),
            };
            match html {
                Ok(html) => {
                    self.budget.add_html(html.len(), place)?;
                    self.out.html += &html;
                }
                Err(problem) => self.out.problems.push(problem),
            }
            budget::check_problems(&self.out.problems, place)?;
        }
        self.out.still = (embeds.into_iter()).find_map(|(_, embed)| poster::Still::of(embed?));
        Ok(())
    }

    /// Renders the embed that comes next in the page, and notes where it will lie.
    fn figure(&mut self, embed: &Embed) -> Result<String, Problem> {
        let html = markup::arena(embed, Host::Site, self.path, self.theme)?;
        let files = poster::files(embed, Host::Site, self.theme);
        self.out.files.extend(files);
        let start = self.out.html.len();
        self.figures
            .push(Figure::new(start..start + html.len(), &embed.presentation));
        let placement = embed.presentation.is_placed().then_some(PLACEMENT_STYLE);
        let own = markup::styles(matches!(embed.demo.kind, DemoKind::Frame(_)), self.theme);
        for style in placement.into_iter().chain(own) {
            if !self.out.assets.contains(&style) {
                self.out.assets.push(style);
            }
        }
        Ok(html)
    }

    fn widget(
        &mut self,
        widget: &Widget,
        place: &Place,
        embeds: &[Settled],
    ) -> Result<String, Problem> {
        if !self.out.assets.contains(&WIDGET_ASSETS[0]) {
            self.out.assets.extend(WIDGET_ASSETS);
        }
        let job = WidgetJob {
            place,
            embeds,
            path: self.path,
            theme: self.theme,
            budget: &mut self.budget,
            problems: &mut self.out.problems,
        };
        job.render(widget)
    }
}
