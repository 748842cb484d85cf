//! `{{#set}}`, `{{#plot}}` and `{{#goal}}`. They know a demo only by its parameters and its
//! published values. Their markup and script are in `templates/arena/prose/`.

mod chart;
mod goal;
mod plot;
mod set;

use minijinja::Value;

use super::budget::Budget;
use super::{Embed, Settled, prose};
use crate::content::{LiveRef, Widget};
use crate::demo::{Poster, PosterRequest};
use crate::diagnostic::{Problem, Problems};
use crate::text::Place;
use crate::theme::Theme;

/// One widget that is being rendered, and the page around it.
pub struct WidgetJob<'a> {
    pub place: &'a Place,
    pub embeds: &'a [Settled<'a>],
    /// The output path of the page.
    pub path: &'a str,
    pub theme: &'a Theme,
    pub budget: &'a mut Budget,
    pub problems: &'a mut Problems,
}

/// Why a widget gives no HTML.
enum Failure {
    Wrong(Problem),
    /// It names an embed whose own problem has been reported.
    BrokenEmbed,
    /// The page has passed a limit.
    Limit(Problem),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Wrong(problem)
    }
}

impl<'a> WidgetJob<'a> {
    /// Gives the widget's HTML, which is empty if it has a problem. An `Err` is a limit that the
    /// page passes.
    pub fn render(mut self, widget: &Widget) -> Result<String, Problem> {
        let html = match widget {
            Widget::Set { settings, text } => set::render(&self, settings, text),
            Widget::Plot { values, window } => plot::render(&mut self, values, *window),
            Widget::Goal { conditions, text } => goal::render(&mut self, conditions, text),
        };
        match html {
            Ok(html) => return Ok(html),
            Err(Failure::Limit(refusal)) => return Err(refusal),
            Err(Failure::Wrong(problem)) => self.problems.push(problem),
            // A preview shows the page while the demo compiles, and its sentences must stay whole.
            Err(Failure::BrokenEmbed) => {
                if let Widget::Set { text, .. } | Widget::Goal { text, .. } = widget {
                    return Ok(crate::html::escape(text).to_string());
                }
            }
        }
        Ok(String::new())
    }

    fn embed(&self, live: &LiveRef) -> Result<&'a Embed<'a>, Failure> {
        prose::find(live, self.embeds)?.ok_or(Failure::BrokenEmbed)
    }

    /// The embed that all of `names` belong to, for a widget that follows one run.
    fn only_embed<'b>(
        &self,
        kind: &str,
        names: impl Iterator<Item = &'b LiveRef>,
    ) -> Result<&'a Embed<'a>, Failure> {
        let mut only = None;
        for live in names {
            let embed = self.embed(live)?;
            let first: &Embed = only.get_or_insert(embed);
            if first.id != embed.id {
                let problem = Problem::error(format!(
                    "a {kind} follows one run, but this one names both `{}` and `{}`",
                    first.id, embed.id
                ));
                let problem = problem.hint(format!("give each demo a {kind} of its own"));
                return Err(problem.at(live.id.place.clone()).into());
            }
        }
        only.ok_or(Failure::BrokenEmbed)
    }

    /// Runs an embed's demo once more, within the page's limits.
    fn run(&mut self, embed: &Embed, request: &PosterRequest) -> Result<Poster, Failure> {
        let Self { budget, place, .. } = self;
        let counted = budget.add_request(embed.demo, request, place);
        counted.map_err(Failure::Limit)?;
        let poster = embed.demo.poster(request);
        let poster = poster.map_err(|problem| problem.at(place.clone()))?;
        let traced: usize = poster.trace.iter().flatten().map(Vec::len).sum();
        let bytes = poster.svg.len() + traced * size_of::<f64>();
        budget.add_poster(bytes, place).map_err(Failure::Limit)?;
        Ok(poster)
    }

    fn template(&self, name: &str, context: Value) -> Result<String, Failure> {
        let name = format!("arena/prose/{name}.html");
        let html = self.theme.render(&name, self.path, context)?;
        Ok(html.trim().to_owned())
    }
}
