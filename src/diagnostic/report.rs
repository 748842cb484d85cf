//! The one function that turns a problem into text, for the terminal and the browser alike.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Place, Problem, Severity};

/// Whether rendered text carries ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Plain,
    Ansi,
}

/// The message, `file:line:column`, an excerpt of the source, the hint, and any detail.
pub fn render(problem: &Problem, colour: Colour) -> String {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(level.primary_title(problem.message.as_str()));
    if let Some(place) = &problem.place {
        group = group.element(excerpt(place));
    } else if let Some(file) = &problem.file {
        group = group.element(Origin::path(file.as_str()));
    }
    if let Some(hint) = &problem.hint {
        group = group.element(Level::HELP.with_name("hint").message(hint.as_str()));
    }
    let renderer = match colour {
        Colour::Plain => Renderer::plain(),
        Colour::Ansi => Renderer::styled(),
    };
    let mut text = renderer.render(&[group]);
    if let Some(detail) = &problem.detail {
        text.push_str("\n\n");
        text.push_str(detail.trim_end());
    }
    text
}

/// Only the place's own lines go to the renderer, whose work grows with what it is given.
fn excerpt(place: &Place) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
    let text = &place.source.text;
    let range = &place.range;
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let last = range.start + text[range.clone()].trim_end_matches('\n').len();
    let end = text[last..].find('\n').map_or(text.len(), |at| last + at);
    Snippet::source(&text[start..end])
        .path(place.source.name.as_str())
        .line_start(place.line_column().0)
        .annotation(AnnotationKind::Primary.span(range.start - start..last - start))
}
