//! What rendering a page gives to the later stages.

use std::sync::Arc;

use super::coverage::Coverage;
use super::label::Labels;
use crate::diagnostic::Problems;
use crate::text::{Place, Source};

/// A rendered page, before its demos are embedded and a template is put around it.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub parts: Vec<Part>,
    pub headings: Vec<Heading>,
    /// Every id that a link's fragment may name, including those in raw HTML, in sorted order.
    pub ids: Vec<String>,
    pub links: Vec<Link>,
    pub labels: Labels,
    /// The styles and scripts that only some pages need, by their names within `templates/`.
    pub assets: Vec<&'static str>,
    /// The plain text of the first paragraph, for pages with no description.
    pub summary: String,
    /// The title that a book's chapter gives itself with `{{#title}}`.
    pub title: Option<String>,
    /// The changes of stages that its listings show.
    pub coverage: Coverage,
    pub problems: Problems,
}

/// The tags around a demo's Markdown caption, whose parts come straight after the demo's own.
pub const CAPTION_TAGS: [&str; 2] = ["<figcaption class=\"pd-caption\">", "</figcaption>\n"];

/// A run of finished HTML, or a place where something of a demo goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Html(String),
    /// A `{{#demo}}` directive, which is a block.
    Demo(DemoRef),
    /// An `{{#exercise}}` directive, which is a block. Its task follows, and then its stage's `Demo`.
    Exercise(ExerciseRef),
    /// An include or a `{{#changes}}` that has `edit=`, which is a block.
    Editable(EditableListing),
    /// A `{{#gallery}}` directive, which is a block.
    Gallery(GalleryRef),
    /// A `{{#param}}` directive, which stands within a sentence.
    Param(LiveRef),
    /// A `{{#value}}` directive, which stands within a sentence.
    Value(LiveRef),
    /// A `{{#set}}`, `{{#plot}}` or `{{#goal}}` directive, and where it stands.
    Widget(Widget, Place),
}

impl Part {
    /// Whether it cannot stand inside a paragraph.
    pub fn is_block(&self) -> bool {
        matches!(
            self,
            Self::Demo(_)
                | Self::Exercise(_)
                | Self::Editable(_)
                | Self::Gallery(_)
                | Self::Widget(Widget::Plot { .. }, _)
        )
    }
}

/// A word of a directive, unquoted, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub place: Place,
}

/// The words of `{{#demo NAME KEY=VALUE ...}}`. An option written without `=` has an empty value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DemoRef {
    pub name: Word,
    pub options: Vec<(Word, Word)>,
}

impl DemoRef {
    pub(super) fn has_id(&self, id: &str) -> bool {
        (self.options.iter()).any(|(key, value)| key.text == "id" && value.text == id)
    }
}

/// The words of `{{#exercise NAME stage=STAGE KEY=VALUE ...}}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExerciseRef {
    /// The embed, which has every option but `title`. It plays the finished stage, or the one before
    /// if there are `editors`.
    pub demo: DemoRef,
    pub stage: Word,
    pub title: Option<String>,
    /// The HTML of the stage's changes without its tests. It is empty if there is no such stage.
    pub solution: String,
    /// An exercise that is done in the page has a listing of each file that must change.
    pub editors: Vec<EditableListing>,
    /// The path of each of those files, and its text in the finished stage.
    pub solved: Vec<(String, String)>,
    pub place: Place,
}

/// The listing of an include, or the listings of a stage's changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditableListing {
    /// The id of the embed that it edits.
    pub id: Word,
    /// The listings as they are without `edit=`.
    pub html: String,
    /// The figures in `html` that show code, in order.
    pub figures: Vec<ShownLines>,
    /// The demo and the stage whose text it shows, unless it shows a file as it stands.
    pub stage: Option<(String, String)>,
    /// Whether the author chose the file. A stage's changes may include files that cannot be edited.
    pub names_file: bool,
    pub place: Place,
}

/// Which lines of which file one figure shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShownLines {
    /// The offset of the figure's start tag in the HTML.
    pub at: usize,
    pub source: Arc<Source>,
    /// For each line of the figure, its index in the file. A removed line has none.
    pub lines: Vec<Option<usize>>,
}

/// The words of `{{#gallery NAME ... KEY=VALUE ...}}`. With no names, it shows every demo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GalleryRef {
    pub names: Vec<Word>,
    pub options: Vec<(Word, Word)>,
    pub place: Place,
}

/// The words of `{{#param ID.NAME ...}}` or `{{#value ID.NAME ...}}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveRef {
    pub id: Word,
    pub name: Word,
    pub options: Vec<(Word, Word)>,
}

impl LiveRef {
    /// Reads `ID.NAME`, with no options.
    pub(super) fn split(word: &Word) -> Option<Self> {
        let halves = word.text.rsplit_once('.');
        let (id, name) = halves.filter(|(id, name)| !id.is_empty() && !name.is_empty())?;
        let Place { source, range } = &word.place;
        let part = |text: &str, range| Word {
            text: text.to_owned(),
            place: Place::new(source, range),
        };
        Some(Self {
            id: part(id, range.start..range.start + id.len()),
            name: part(name, range.end.saturating_sub(name.len())..range.end),
            options: Vec::new(),
        })
    }
}

/// The words of `{{#set}}`, `{{#plot}}` or `{{#goal}}`.
#[derive(Clone, Debug, PartialEq)]
pub enum Widget {
    /// Words that set each of these parameters to the value beside it.
    Set {
        settings: Vec<(LiveRef, Word)>,
        text: String,
    },
    /// A plot of the last `window` seconds of these values. It is the only widget that is a block.
    Plot { values: Vec<LiveRef>, window: f64 },
    /// A task that is done once these values or parameters all compare so with their targets.
    Goal {
        conditions: Vec<(LiveRef, Comparison, Word)>,
        text: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    AtLeast,
    AtMost,
    Above,
    Below,
    Equal,
    Unequal,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Heading {
    /// The level is from 1 to 6, as in `<h1>` to `<h6>`.
    pub level: u8,
    pub id: String,
    /// The heading's plain text, which is not escaped.
    pub text: String,
}

/// A link or image that is not external, in Markdown or in raw HTML.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The destination as the author wrote it, before it was rewritten for the output.
    pub destination: String,
    pub is_image: bool,
    /// Whether it is a reference to a figure or an equation that found no number.
    pub lacks_number: bool,
    pub place: Place,
}
