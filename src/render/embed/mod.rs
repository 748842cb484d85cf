//! Puts demos into pages: arenas with their posters, and the controls and values in the prose.

mod arrange;
mod budget;
mod edit;
mod embedder;
mod exercise;
mod expand;
mod gallery;
mod host;
mod linked;
mod markup;
mod options;
mod param;
mod pending;
mod poster;
mod presentation;
mod prose;
mod settle;
mod strings;
mod widget;

use crate::content::Word;
use crate::demo::{Demo, Poster, PosterRequest};
use crate::diagnostic::Problem;
use crate::output::OutputFile;
use crate::theme::Theme;
use host::Host;
use linked::LinkedView;
use options::Seeding;
use presentation::Presentation;

pub use edit::edited_demos;
pub use expand::expand;
pub use markup::{controls, styles};
pub use pending::stand_in;
pub use poster::Still;

/// Where a source bundle keeps the demo's glue, which holds its wasm too.
pub const STANDALONE_GLUE: &str = "player/demo.js";

/// One arena, checked and ready to render.
struct Embed<'a> {
    demo: &'a Demo,
    /// The name by which the prose and share links know the embed's run. A linked view has its source's.
    id: String,
    /// The id of the arena's element.
    anchor: String,
    seeding: Seeding,
    /// The moment of the run that the poster shows.
    request: PosterRequest,
    /// The token of the share link that a figure starts from.
    start: Option<String>,
    autoplay: bool,
    view: Option<LinkedView>,
    presentation: Presentation,
    caption: Option<String>,
    /// An embed has these if a listing edits it.
    edit: Option<edit::EditSettings>,
    /// In a linked view, its parameters and values are the run's, whatever the picture shows.
    poster: Poster,
}

impl<'a> Embed<'a> {
    /// Embeds a demo with no options.
    fn plain(demo: &'a Demo) -> Result<Self, Problem> {
        Ok(Self {
            demo,
            id: demo.full_name(),
            anchor: own_anchor(&demo.full_name()),
            seeding: Seeding::First,
            request: PosterRequest::default(),
            start: None,
            autoplay: false,
            view: None,
            presentation: Presentation::default(),
            caption: None,
            edit: None,
            poster: poster::draw(demo, &PosterRequest::default(), &mut Vec::new())?,
        })
    }

    /// The value that a linked view draws with in place of the run's, for the parameter at `index`.
    fn overridden(&self, index: usize) -> Option<f64> {
        *self.view.as_ref()?.overrides.get(index)?
    }
}

/// The arena on a demo's own page.
pub fn arena(demo: &Demo, path: &str, theme: &Theme) -> Result<String, Problem> {
    markup::arena(&Embed::plain(demo)?, Host::Site, path, theme)
}

/// The arena in a source bundle's `index.html`.
pub fn standalone(demo: &Demo, theme: &Theme) -> Result<String, Problem> {
    markup::arena(&Embed::plain(demo)?, Host::Bundle, super::HOME, theme)
}

/// A demo's ready board, as seen from the page at `path`.
pub fn poster(demo: &Demo, path: &str, theme: &Theme) -> Result<String, Problem> {
    Ok(poster::svg(&Embed::plain(demo)?, path, theme))
}

/// The image files of a demo's ready board, for its own page and for galleries.
pub fn poster_files(demo: &Demo, theme: &Theme) -> Result<Vec<OutputFile>, Problem> {
    Ok(poster::files(&Embed::plain(demo)?, Host::Site, theme))
}

/// The same files, by their paths in the demo's source bundle.
pub fn bundled_poster_files(demo: &Demo, theme: &Theme) -> Result<Vec<OutputFile>, Problem> {
    Ok(poster::files(&Embed::plain(demo)?, Host::Bundle, theme))
}

/// An embed's id, and the embed unless a problem with it has been reported.
type Settled<'a> = (String, Option<Embed<'a>>);

/// A problem with one word of a directive.
fn error(word: &Word, message: String) -> Problem {
    Problem::error(message).at(word.place.clone())
}

fn own_anchor(id: &str) -> String {
    format!("pd-demo-{id}")
}
