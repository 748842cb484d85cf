//! What is known of one page while its demos are put in place.

use std::collections::BTreeSet;

use super::arrange::Figure;
use super::budget::Budget;
use super::poster::Still;
use crate::content::{Document, Word};
use crate::demo::{Demo, Demos};
use crate::diagnostic::{Problem, Problems};
use crate::output::OutputFile;
use crate::theme::Theme;

/// A page's body with its demos in place.
#[derive(Default)]
pub struct Expanded {
    pub html: String,
    /// The element id of each arena.
    pub ids: Vec<String>,
    /// The demos that the page embeds.
    pub embedded: BTreeSet<String>,
    /// The demos that the page embeds, or shows in a gallery.
    pub shown: BTreeSet<String>,
    /// The demo and the stage of each exercise that the page sets.
    pub exercises: BTreeSet<(String, String)>,
    /// The styles and scripts that it needs beside the arena's own, by their names within `templates/`.
    pub assets: Vec<&'static str>,
    /// The image files of its embeds' posters.
    pub files: Vec<OutputFile>,
    /// The first poster that it shows.
    pub still: Option<Still>,
    pub problems: Problems,
}

/// An `Err` from its methods is a limit that the page passes. Other problems are added to `out`.
pub struct Embedder<'a> {
    pub document: &'a Document,
    pub path: &'a str,
    pub demos: &'a Demos,
    pub theme: &'a Theme,
    pub budget: Budget,
    pub figures: Vec<Figure>,
    pub out: Expanded,
}

impl<'a> Embedder<'a> {
    /// The demo that a directive names. If there is none, that has been reported.
    pub fn find(&mut self, name: &Word) -> Option<&'a Demo> {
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
}
