//! Checks each `{{#demo}}` of a page and draws its poster, before any is written.

use super::embedder::Embedder;
use super::options::{self, EmbedOptions};
use super::{Embed, Settled, budget, error, linked, own_anchor, poster};
use crate::content::{DemoRef, Label, Part, limits};
use crate::demo::{Demo, Poster, PosterRequest};
use crate::diagnostic::Problem;
use crate::text::Place;

impl<'a> Embedder<'a> {
    pub(super) fn settle_embeds(&mut self) -> Result<Vec<Settled<'a>>, Problem> {
        let directives = self.document.parts.iter().filter_map(|part| match part {
            Part::Demo(directive) => Some(directive),
            _ => None,
        });
        let directives: Vec<&DemoRef> = directives.collect();
        if let Some(extra) = directives.get(limits::DEMOS) {
            return Err(budget::refusal(
                &format!("{} demos", limits::DEMOS),
                &extra.name.place,
            ));
        }
        let ids = options::ids(&directives, &mut self.out.problems);
        let mut embeds: Vec<Settled> = ids.into_iter().map(|id| (id, None)).collect();
        // A linked view may come before its source, so the views are settled last.
        let mut order = Vec::from_iter(0..directives.len());
        order.sort_by_key(|&index| options::world(directives[index]).is_some());
        for index in order {
            embeds[index].1 = self.settle(index, &directives, &embeds)?;
        }
        Ok(embeds)
    }

    /// Settles the directive at `index`. `embeds` has an entry for each of `directives`.
    fn settle(
        &mut self,
        index: usize,
        directives: &[&DemoRef],
        embeds: &[Settled],
    ) -> Result<Option<Embed<'a>>, Problem> {
        let (directive, id) = (directives[index], embeds[index].0.clone());
        let place = &directive.name.place;
        let Some(demo) = self.find_stage(directive) else {
            return Ok(None);
        };
        self.out.embedded.insert(demo.name.clone());
        let problems = &mut self.out.problems;
        let options = EmbedOptions::read(directive, demo, problems);
        let source = options::world(directive).map(|world| {
            problems.extend(linked::check_controls(directive, demo, &options).err());
            problems
                .take(linked::source(world, demo, directives, embeds))
                .flatten()
        });
        budget::check_problems(problems, place)?;
        let request = match source {
            None => options.request.clone(),
            Some(Some(source)) => linked::request(source, &options.set),
            Some(None) => return Ok(None),
        };
        let Some(poster) = self.draw(demo, &request, place)? else {
            return Ok(None);
        };
        if !poster.exact && source.is_none() {
            let problem = Problem::warning("this shared moment no longer plays as it did")
                .hint("the link is damaged or the demo has changed: play it and share it again");
            self.out
                .problems
                .push(problem.at(options.moment.unwrap_or(&directive.name).place.clone()));
        }
        let anchor = self.anchor(&id, options.has_id);
        self.out.ids.push(anchor.clone());
        let mut embed = Embed {
            demo,
            id,
            anchor,
            seeding: options.seeding,
            request,
            start: options.start,
            autoplay: options.autoplay,
            view: None,
            presentation: options.presentation,
            caption: options.caption,
            edit: None,
            poster,
        };
        if let Some(source) = source.flatten() {
            linked::join(&mut embed, source, options.set);
        }
        Ok(Some(embed))
    }

    /// An id that the author chose can be linked to, unless a heading has it already.
    pub(super) fn anchor(&self, id: &str, is_chosen: bool) -> String {
        let ids = &self.document.ids;
        let is_free = ids.binary_search_by(|it| it.as_str().cmp(id)).is_err();
        // A numbered demo's id is among the page's because the demo has it.
        let is_free = is_free || matches!(self.document.labels.get(id), Some(Label::Figure(_)));
        match is_chosen && is_free && !id.starts_with("pd-") {
            true => id.to_owned(),
            false => own_anchor(id),
        }
    }

    /// Draws an embed's poster, unless the demo fails to.
    fn draw(
        &mut self,
        demo: &Demo,
        request: &PosterRequest,
        place: &Place,
    ) -> Result<Option<Poster>, Problem> {
        self.budget.add_request(demo, request, place)?;
        let mut warnings = Vec::new();
        let poster =
            poster::draw(demo, request, &mut warnings).map_err(|problem| problem.at(place.clone()));
        for warning in warnings {
            self.out.problems.push(warning.at(place.clone()));
        }
        let Some(poster) = self.out.problems.take(poster) else {
            return Ok(None);
        };
        self.budget.add_poster(poster.svg.len(), place)?;
        if demo.declaration.diagram && poster.buttons > 0 {
            let message = format!("`{}` is a diagram, so its buttons do nothing", demo.name);
            let problem = Problem::warning(message)
                .hint("declare it with `.figure()` in place of `.diagram()`");
            self.out.problems.push(problem.at(place.clone()));
        }
        Ok(Some(poster))
    }

    /// The demo that a directive names, or the stage of it that `stage=` does.
    fn find_stage(&mut self, directive: &DemoRef) -> Option<&'a Demo> {
        let demo = self.find(&directive.name)?;
        let Some(stage) = options::stage(directive) else {
            return Some(demo);
        };
        let found = match self.demos.stages(&demo.name) {
            Some(stages) => stages
                .find(stage.text.trim())
                .map_err(|problem| problem.at(stage.place.clone())),
            None => Err(
                error(stage, format!("the demo `{}` has no stages", demo.name))
                    .hint("list them in its demo.toml, as in `stages = [\"paddle\", \"ball\"]`"),
            ),
        };
        let index = self.out.problems.take(found)?;
        self.demos.each_stage(&demo.name).get(index)
    }
}
