//! Turns a page's text into a [`Document`], in two steps.
//!
//! [`expand`] finds the directives and splices in included Markdown. It leaves a numbered slot
//! wherever something must not be read as Markdown. [`writer`] then renders the result and fills the
//! slots, so a fence in an included file or a `*` in a caption cannot disturb the page around it.
//! Both ask [`dialect`] wherever a book's chapter differs from a site's page.

mod callout;
pub mod changes;
mod context;
pub mod coverage;
pub mod css;
mod dialect;
mod diff;
mod directive;
mod document;
mod editable;
mod excerpt;
mod expand;
mod fence;
pub mod front;
mod label;
pub mod limits;
mod listing;
mod mapped;
mod preprocessed;
mod raw_html;
mod unclosed;
mod widget;
mod writer;

use std::sync::Arc;

use crate::diagnostic::{Problem, Problems};
use crate::text::Source;

pub use changes::{ChangeLinks, stage_changes};
pub use context::{Context, StageLookup};
pub use dialect::Dialect;
pub use document::*;
pub use excerpt::whole_file;
pub use front::Meta;
pub use label::{Label, Labels};
pub use preprocessed::paste_includes;
pub use writer::check_macros;

/// Renders the body of a page. The problems of its front matter are in `meta`, not repeated here.
pub fn render(source: &Arc<Source>, meta: &Meta, context: &dyn Context) -> Document {
    let mut foresight = writer::Foresight::default();
    let first = render_once(source, meta, context, &mut foresight);
    if !foresight.is_needed || first.labels.is_empty() {
        return first;
    }
    // A reference came before what it names, whose number is known now.
    foresight.labels = first.labels;
    render_once(source, meta, context, &mut foresight)
}

fn render_once(
    source: &Arc<Source>,
    meta: &Meta,
    context: &dyn Context,
    foresight: &mut writer::Foresight,
) -> Document {
    let mut problems = Problems::default();
    let rendered = expand::page(source, meta.body, context, &mut problems)
        .and_then(|expansion| writer::render(expansion, context, foresight, &mut problems));
    match rendered {
        Ok(document) => Document {
            problems: abridge(problems, source),
            ..document
        },
        // Nothing is rendered of a page that passes a limit, and only that limit is reported.
        Err(refusal) => Document {
            problems: refusal.into(),
            ..Document::default()
        },
    }
}

/// Replaces the problems past a page's limit with one that counts them.
fn abridge(mut problems: Problems, source: &Source) -> Problems {
    if problems.len() > limits::PROBLEMS {
        let rest = problems.split_off(limits::PROBLEMS);
        // The page fails in the same modes as it would with every problem listed.
        let worst = rest
            .iter()
            .min_by_key(|problem| (problem.severity, problem.breakable));
        let mut summary = Problem::error(format!("{} more problems are not shown", rest.len()))
            .in_file(&source.name);
        if let Some(worst) = worst {
            (summary.severity, summary.breakable) = (worst.severity, worst.breakable);
        }
        problems.push(summary);
    }
    problems
}

#[cfg(test)]
mod tests;
