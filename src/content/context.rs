//! What rendering a page needs from the rest of the site.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::coverage::StageCoverage;
use super::dialect::Dialect;
use super::label::Label;
use crate::diagnostic::Problem;
use crate::diagram::{DrawnDiagram, Undrawn};
use crate::source::Files;
use crate::stage::Stages;
use crate::text::Source;

/// What a page needs to know about the site around it.
pub trait Context {
    /// The URL to write for a link or image, given its destination as the author wrote it.
    fn link(&self, destination: &str) -> String;

    /// Whether the site publishes anything at a destination.
    fn is_published(&self, destination: &str) -> bool;

    /// What has this id on the page at `path`, which is written as in a link.
    fn label(&self, _path: &str, _id: &str) -> Option<Label> {
        None
    }

    /// The title of the page at `path`, which is written as in a link, unless that is this page.
    fn other_title(&self, _path: &str) -> Option<String> {
        None
    }

    /// The width and height of the image at a destination, in CSS pixels.
    fn image_size(&self, _destination: &str) -> Option<[u32; 2]> {
        None
    }

    /// Draws a Mermaid diagram. A pass that only looks for a page's demos draws none.
    fn draw_diagram(&self, _text: &str) -> Option<Result<DrawnDiagram, Undrawn>> {
        None
    }

    /// The URL of a script or stylesheet, by its name within `templates/`. It is for a tag that must
    /// stand at a certain place in the body; the others are named in the document's `assets`.
    fn asset_url(&self, _name: &str) -> Option<String> {
        None
    }

    /// The reader for included files.
    fn files(&self) -> &Files;

    /// The URL of a line of `source`, counted from 1, if the site shows that file anywhere. Ask
    /// only for a caption, since asking may have the whole file published.
    fn source_url(&self, source: &Source, line: usize) -> Option<String>;

    /// The names of a demo's parameters and values, or `None` if the site has no such demo.
    fn declared_names(&self, _demo: &str) -> Option<Vec<String>> {
        None
    }

    /// The site's demos that have stages. With none, a directive that names a stage shows nothing.
    fn stages(&self) -> Option<&dyn StageLookup> {
        None
    }

    /// The translation of an interface string. [`STRINGS`] has the keys.
    fn string(&self, _key: &str) -> Option<String> {
        None
    }

    /// The rules that the page was written for.
    fn dialect(&self) -> Dialect<'_>;

    /// The site's `[math.macros]`.
    fn math_macros(&self) -> Option<&BTreeMap<String, String>> {
        None
    }

    /// What a book's preprocessors have made of the page's text, if they have changed it.
    fn preprocessed(&self) -> Option<&str> {
        None
    }

    /// Whether straight quotes, `--` and `...` become their typographic forms.
    fn smart_punctuation(&self) -> bool {
        false
    }
}

/// What a page needs to know about the demos that have stages.
pub trait StageLookup {
    /// The stages of a demo, or `None` if it failed to build, which has been reported. The caller
    /// gives the problem its place.
    fn of_demo(&self, name: &str) -> Result<Option<Arc<Stages>>, Problem>;

    /// The demos whose stages have the file at an absolute path, each with its path for that file.
    fn of_file(&self, file: &Path) -> Vec<(Arc<Stages>, String)>;

    /// Whether any demo failed to build, so that a file may have stages that are not known.
    fn is_incomplete(&self) -> bool;

    /// The URL of a line, counted from 1, of a file as a stage has it.
    fn line_url(&self, stages: &Stages, index: usize, path: &str, line: usize) -> Option<String>;

    /// The URL of a stage's file, or else of a bundle that holds it.
    fn file_url(&self, stages: &Stages, index: usize, path: &str) -> Option<String>;

    /// What earlier pages have shown of a stage.
    fn shown_before(&self, demo: &str, index: usize) -> Option<&StageCoverage>;
}

/// An interface string in the site's language.
pub fn string(context: &dyn Context, key: &str) -> String {
    let english = || {
        STRINGS
            .iter()
            .find(|(known, _)| *known == key)
            .map_or(key, |(_, text)| text)
    };
    context.string(key).unwrap_or_else(|| english().to_owned())
}

/// The interface strings in rendered pages, and their English text.
pub const STRINGS: &[(&str, &str)] = &[
    ("callout_note", "Note"),
    ("callout_tip", "Tip"),
    ("callout_important", "Important"),
    ("callout_warning", "Warning"),
    ("callout_caution", "Caution"),
    ("heading_link", "Link to this section"),
    ("footnotes", "Footnotes"),
    ("footnote_back", "Back to the text"),
    ("task_done", "Done"),
    ("task_open", "Not done"),
    ("figures.reference", "Figure {number}"),
    ("figures.caption", "Figure {number}."),
    ("figures.diagram", "Diagram"),
    ("figures.video", "Video"),
    ("figures.audio", "Audio"),
    ("figures.video_link", "Video: {description}"),
    ("figures.audio_link", "Audio: {description}"),
    ("changes_add", "Add"),
    ("changes_replace", "Replace"),
    ("changes_remove", "Remove"),
    ("changes_in", "in {item}"),
    ("changes_after", "after {item}"),
    ("changes_top", "at the top"),
    ("changes_end", "at the end"),
    ("changes_near", "near line {line}"),
    ("changes_new_file", "A new file"),
    ("changes_new_version", "A new version of this file"),
    ("changes_delete_file", "Delete this file"),
    ("changes_download", "Download it"),
    ("changes_in_bundle", "Get it from this stage’s source"),
    ("changes_again", "as shown earlier"),
    ("changes_added_lines", "Added lines:"),
    ("changes_removed_lines", "Removed lines:"),
    ("changes_kept_lines", "Unchanged lines:"),
];
