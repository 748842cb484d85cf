//! Draws Mermaid diagrams as SVG for a page to hold.
//!
//! [`preamble`] takes out what a diagram says about itself, and [`graph`] parses the rest. The library
//! measures it, [`layers`] places its boxes and arrows, and the library paints it in the colours of
//! [`palette`]. [`svg`] then rewrites that for a page. All of it runs in a process of its own
//! ([`worker`]), so that no diagram can hang or crash a build.

mod classes;
mod describe;
mod drawing;
mod flowchart;
mod graph;
mod labels;
mod layers;
mod limits;
mod omissions;
mod palette;
mod preamble;
mod sequence;
mod svg;
mod worker;

use mermaid_rs_renderer as mermaid;

pub use drawing::{DrawnDiagram, Undrawn};

/// Draws a diagram, or gives what was drawn of the same text before.
pub fn draw(text: &str) -> Result<DrawnDiagram, Undrawn> {
    limits::check("bytes", text.len(), limits::BYTES)?;
    worker::ask(text)
}

/// Draws a diagram for another playdoc, if this process was started for that.
pub fn work_if_asked() -> Option<std::process::ExitCode> {
    worker::answer(draw_here)
}

fn draw_here(text: &str) -> Result<DrawnDiagram, Undrawn> {
    let preamble = preamble::Preamble::take(text)?;
    let mut graph = graph::parse(preamble.kind, &preamble.rest)?;
    labels::tidy(&mut graph);
    let (theme, config) = palette::settings(graph.kind);
    let mut layout = layers::lay_out(&graph, &theme, &config);
    sequence::finish(&mut graph, &mut layout);
    palette::keep_text_legible(&mut layout);
    let painted = svg::rewrite(&mermaid::render_svg(&layout, &theme, &config))?;
    omissions::check(&preamble.rest, &graph, &painted.words)?;
    let description = preamble.description.or_else(|| describe::describe(&graph));
    Ok(DrawnDiagram {
        name: preamble.name,
        title: preamble.title,
        description: description.unwrap_or_else(|| painted.words.join(", ")),
        view_box: painted.view_box,
        shapes: painted.shapes,
        is_on_paper: !palette::follows_theme(graph.kind),
    })
}
