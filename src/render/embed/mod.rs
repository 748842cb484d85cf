//! Puts demos into pages: arenas with their posters, and the controls and values in the prose.

mod markup;
mod options;
mod param;
mod poster;
mod prose;

use std::collections::BTreeSet;

use minijinja::{Value, context};

use super::Theme;
use crate::content::{DemoRef, Document, GalleryRef, Part, Word};
use crate::demo::{Demo, Demos, Poster, PosterRequest};
use crate::diagnostic::Problem;
use markup::Home;
use options::Options;

pub use markup::controls;

/// Where a source bundle keeps the demo's glue, which holds its wasm too.
pub const STANDALONE_GLUE: &str = "player/demo.js";

/// A page's body with its demos in place.
#[derive(Default)]
pub struct Expanded {
    pub html: String,
    /// The element id of each arena.
    pub ids: Vec<String>,
    /// The demos that the page embeds.
    pub embedded: BTreeSet<String>,
    /// Those, and the demos whose posters it shows in a gallery.
    pub shown: BTreeSet<String>,
    pub problems: Vec<Problem>,
}

/// One arena, checked and ready to render.
struct Embed<'a> {
    demo: &'a Demo,
    /// What the prose and share links call it.
    id: String,
    /// Its element's id.
    anchor: String,
    fixed_seed: bool,
    caption: Option<String>,
    poster: Poster,
}

impl<'a> Embed<'a> {
    /// The demo with no options.
    fn plain(demo: &'a Demo) -> Result<Self, Problem> {
        Ok(Self {
            demo,
            id: demo.name.clone(),
            anchor: own_anchor(&demo.name),
            fixed_seed: false,
            caption: None,
            poster: poster::draw(demo, &PosterRequest::default())?,
        })
    }
}

/// The arena on a demo's own page.
pub fn arena(demo: &Demo, path: &str, theme: &Theme) -> Result<String, Problem> {
    markup::arena(&Embed::plain(demo)?, Home::Site, path, theme)
}

/// The arena in a source bundle's `index.html`.
pub fn standalone(demo: &Demo, theme: &Theme) -> Result<String, Problem> {
    markup::arena(&Embed::plain(demo)?, Home::Bundle, super::HOME, theme)
}

/// A demo's ready board, as seen from the page at `path`.
pub fn poster(demo: &Demo, path: &str, theme: &Theme) -> Result<String, Problem> {
    Ok(poster::svg(&Embed::plain(demo)?, path, theme))
}

/// Turns a rendered page into HTML, for the file at output path `path`.
pub fn expand(document: &Document, path: &str, demos: &Demos, theme: &Theme) -> Expanded {
    let mut page = Expansion {
        document,
        path,
        demos,
        theme,
        out: Expanded::default(),
    };
    // The prose may name an arena that comes after it, so all of them are settled first.
    let embeds = page.settle_embeds();
    let mut next_embed = embeds.iter();
    for part in &document.parts {
        let html = match part {
            Part::Html(html) => {
                page.out.html += html;
                continue;
            }
            Part::Demo(_) => match next_embed.next() {
                Some((_, Some(embed))) => markup::arena(embed, Home::Site, path, theme),
                _ => continue,
            },
            Part::Gallery(gallery) => page.gallery(gallery),
            Part::Param(live) => prose::param(live, &embeds, path, theme),
            Part::Value(live) => prose::value(live, &embeds),
        };
        match html {
            Ok(html) => page.out.html += &html,
            Err(problem) => page.out.problems.push(problem),
        }
    }
    page.out
}

/// An embed's id, and the embed unless a problem with it has been reported.
type Settled<'a> = (String, Option<Embed<'a>>);

struct Expansion<'a> {
    document: &'a Document,
    path: &'a str,
    demos: &'a Demos,
    theme: &'a Theme,
    out: Expanded,
}

impl<'a> Expansion<'a> {
    fn settle_embeds(&mut self) -> Vec<Settled<'a>> {
        let directives = self.document.parts.iter().filter_map(|part| match part {
            Part::Demo(directive) => Some(directive),
            _ => None,
        });
        let directives: Vec<&DemoRef> = directives.collect();
        let ids = options::ids(&directives, &mut self.out.problems);
        let settle = |(directive, id): (_, String)| (id.clone(), self.settle(directive, id));
        directives.into_iter().zip(ids).map(settle).collect()
    }

    fn settle(&mut self, directive: &DemoRef, id: String) -> Option<Embed<'a>> {
        let demo = self.find(&directive.name)?;
        self.out.embedded.insert(demo.name.clone());
        let options = Options::read(directive, demo, &mut self.out.problems);
        let poster = poster::draw(demo, &options.request)
            .map_err(|problem| {
                self.out
                    .problems
                    .push(problem.at(directive.name.place.clone()))
            })
            .ok()?;
        if !poster.exact {
            let problem = Problem::warning("this shared moment no longer plays as it did")
                .hint("the link is damaged or the demo has changed: play it and share it again");
            self.out
                .problems
                .push(problem.at(options.moment.unwrap_or(&directive.name).place.clone()));
        }
        // An id that the author chose can be linked to, unless a heading has it already.
        let is_free = self.document.ids.binary_search(&id).is_err() && !id.starts_with("pd-");
        let anchor = if options.has_id && is_free {
            id.clone()
        } else {
            own_anchor(&id)
        };
        self.out.ids.push(anchor.clone());
        Some(Embed {
            demo,
            id,
            anchor,
            fixed_seed: options.fixed_seed,
            caption: options.caption,
            poster,
        })
    }

    fn find(&mut self, name: &Word) -> Option<&'a Demo> {
        let demo = self.demos.get(&name.text);
        if demo.is_some() {
            self.out.shown.insert(name.text.clone());
        } else if !self.demos.is_broken(&name.text) {
            let problem = Problem::error(format!("there is no demo `{}`", name.text));
            let problem = match self.demos.hint(&name.text) {
                Some(hint) => problem.hint(hint),
                None => problem
                    .hint(format!("`playdoc new demo {}` makes one", name.text))
                    .suggest(&name.text, self.demos.names()),
            };
            self.out.problems.push(problem.at(name.place.clone()));
        }
        demo
    }

    fn gallery(&mut self, gallery: &GalleryRef) -> Result<String, Problem> {
        options::refuse_all(&gallery.options, "gallery")?;
        let mut demos: Vec<&Demo> = gallery
            .names
            .iter()
            .filter_map(|name| self.find(name))
            .collect();
        if gallery.names.is_empty() {
            demos.extend(self.demos.iter());
            demos.sort_by_key(|demo| demo.declaration.diagram);
            self.out.shown.extend(self.demos.names().map(str::to_owned));
        }
        let card = |demo: &Demo| {
            Ok(context! {
                title => demo.declaration.title.as_str(),
                description => demo.declaration.description.as_str(),
                url => self.theme.link(self.path, &demo.page_path()),
                poster => Value::from_safe_string(poster(demo, self.path, self.theme)?),
            })
        };
        let links = demos
            .into_iter()
            .map(card)
            .collect::<Result<Vec<_>, Problem>>()?;
        self.theme
            .render("arena/gallery.html", self.path, context! { links })
    }
}

fn own_anchor(id: &str) -> String {
    format!("pd-demo-{id}")
}
