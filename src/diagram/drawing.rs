//! What becomes of a diagram: a drawing, or the reason that there is none.

use serde::{Deserialize, Serialize};

use crate::html::{attribute, escape_text};

/// Stands before each id in [`Drawing::shapes`]. It is taken out of the author's own text.
pub(super) const ID_MARK: char = '\u{FDD2}';

/// A drawing at its full size is this many of its own `em` wide.
const EMS_WIDE: f32 = 20.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DrawnDiagram {
    /// Its `accTitle`.
    pub name: Option<String>,
    /// The `title` of its front matter.
    pub title: Option<String>,
    /// Its `accDescr`, or else what it shows in words.
    pub(super) description: String,
    pub(super) view_box: [f32; 4],
    pub(super) shapes: String,
    /// Whether its colours are its own, and need a light ground in any theme.
    pub(super) is_on_paper: bool,
}

impl DrawnDiagram {
    /// The element, with an accessible `name`, and with ids that start with `id_prefix`.
    pub fn svg(&self, name: &str, id_prefix: &str) -> String {
        let [left, top, width, height] = self.view_box;
        // The stylesheet needs the width. A strict host refuses a `style` attribute, so the font
        // size carries it.
        let mut svg = format!(
            "<svg role=\"img\" viewBox=\"{left} {top} {width} {height}\" width=\"{width}\" \
             height=\"{height}\" font-size=\"{}\"",
            width / EMS_WIDE
        );
        attribute(&mut svg, "aria-label", name);
        if self.is_on_paper {
            attribute(&mut svg, "class", "pd-paper");
        }
        svg.push_str("><desc>");
        escape_text(&mut svg, &self.description);
        let shapes = self.shapes.replace(ID_MARK, id_prefix);
        svg + "</desc><g font-size=\"16\">" + &shapes + "</g></svg>"
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Undrawn {
    /// A clause, such as "it has no nodes".
    pub reason: String,
    /// The line at fault, counted from 1 within the diagram.
    pub line: Option<usize>,
}

impl Undrawn {
    pub fn new(reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            line: None,
        }
    }

    pub(super) fn on_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }
}
