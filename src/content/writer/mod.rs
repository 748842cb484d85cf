//! Renders expanded Markdown as HTML, in one pass over pulldown-cmark's events.

mod callout;
mod caption;
mod cjk;
mod diagrams;
mod embedded;
mod figures;
mod footnotes;
mod headings;
mod ids;
mod image_options;
mod images;
mod labels;
mod links;
mod lints;
mod math;
mod output;
mod players;
mod slots;
mod tabs;
mod tags;
mod written_image;

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{Alignment, BrokenLink, Event, Options, Parser};

use super::context::{self, Context};
use super::document::Document;
use super::expand::Expansion;
use super::expand::slot::Slot;
use super::mapped::MappedText;
use super::{limits, unclosed};
use crate::diagnostic::{Problem, Problems};
use crate::html::{attribute, escape_text};
use crate::text::Place;

pub use labels::Foresight;
pub use math::check_macros;

/// Renders an expanded page and fills its slots. Past a limit it is refused whole.
pub fn render(
    expansion: Expansion,
    context: &dyn Context,
    foresight: &mut Foresight,
    problems: &mut Problems,
) -> Result<Document, Problem> {
    let Expansion {
        markdown,
        slots,
        ids,
        title,
        coverage,
    } = expansion;
    let mut options = context.dialect().markdown_extensions();
    options.set(
        Options::ENABLE_SMART_PUNCTUATION,
        context.smart_punctuation(),
    );
    let repaired = unclosed::repair(markdown, options, problems)?;
    let suits_cjk = context.dialect().suits_unspaced_scripts();
    let mut markdown = repaired.markdown;
    if suits_cjk {
        markdown = cjk::pad_emphasis(markdown, options);
    }
    let mut undefined = Vec::new();
    let on_undefined = |link: BrokenLink| {
        undefined.extend(lints::undefined_reference(&markdown, &link));
        None
    };
    let parser = Parser::new_with_broken_link_callback(&markdown.text, options, Some(on_undefined));
    let mut writer = HtmlWriter {
        context,
        markdown: &markdown,
        events: &mut cjk::unspaced(parser.into_offset_iter(), &markdown.text, suits_cjk),
        slots,
        foresight,
        problems,
        document: Document {
            title,
            coverage,
            ..Document::default()
        },
        out: output::HtmlOutput::default(),
        ids: ids::Ids::new(ids),
        chosen_heading_ids: HashSet::new(),
        figures: figures::FigureCounts::default(),
        footnotes: footnotes::Footnotes::default(),
        math: math::MathConverter::default(),
        heading: None,
        summary: None,
        table: OpenTable::default(),
        tabs: tabs::TabSets::default(),
        depth: 0,
        open_links: 0,
        open_spans: 0,
    };
    while let Some((event, range)) = writer.events.next() {
        if writer.depth == limits::NESTING && matches!(event, Event::Start(_)) {
            let problem = Problem::error(format!(
                "this passes the limit of {} elements within each other",
                limits::NESTING
            ))
            .at(markdown.place(range.start..range.start + 1))
            .hint("nest fewer quotes, lists or emphasis");
            return Err(problem);
        }
        writer.event(event, range);
    }
    writer.out.block().push_str(&repaired.end_tags);
    writer.write_footnotes();
    writer.report_unfilled();
    let document = Document {
        parts: writer.take_parts(),
        ids: writer.ids.into_sorted(),
        ..writer.document
    };
    problems.extend(undefined);
    Ok(document)
}

struct HtmlWriter<'a> {
    context: &'a dyn Context,
    markdown: &'a MappedText,
    events: &'a mut dyn Iterator<Item = (Event<'a>, Range<usize>)>,
    slots: Vec<Option<(Slot, Place)>>,
    foresight: &'a mut Foresight,
    problems: &'a mut Problems,
    document: Document,
    out: output::HtmlOutput,
    ids: ids::Ids,
    chosen_heading_ids: HashSet<String>,
    figures: figures::FigureCounts,
    footnotes: footnotes::Footnotes,
    math: math::MathConverter,
    heading: Option<headings::OpenHeading>,
    /// The plain text of the current paragraph, while it may become the page's summary.
    summary: Option<String>,
    table: OpenTable,
    tabs: tabs::TabSets,
    /// The number of open elements of every kind.
    depth: usize,
    open_links: usize,
    /// The number of open `<em>`, `<strong>` and `<del>` elements.
    open_spans: usize,
}

/// Where the writer is within a table.
#[derive(Default)]
struct OpenTable {
    alignments: Vec<Alignment>,
    column: usize,
    in_head: bool,
    /// The offset in the Markdown at which the current row ends.
    row_end: usize,
}

impl HtmlWriter<'_> {
    fn event(&mut self, event: Event, range: Range<usize>) {
        let markdown = self.markdown;
        match event {
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag),
            Event::Text(text) => {
                if self.context.dialect().has_math() {
                    self.problems.extend(lints::stray_latex(markdown, range));
                }
                self.fill(&text, Self::text);
            }
            Event::Code(code) => {
                self.out.inline().push_str("<code>");
                let code = self.fill_with_text(&code);
                self.text(&code);
                self.out.inline().push_str("</code>");
            }
            Event::InlineMath(latex) => self.formula(&latex, false, || markdown.place(range)),
            Event::DisplayMath(latex) => self.formula(&latex, true, || markdown.place(range)),
            Event::Html(html) | Event::InlineHtml(html) => {
                let warning = lints::false_tag(markdown, range.clone());
                self.problems.extend(warning);
                let mut mapped = MappedText::new(&markdown.place(range.clone()).source);
                mapped.push_parsed(&html, markdown, range);
                self.raw_html(&mapped);
            }
            Event::FootnoteReference(label) => self.cite_footnote(&label),
            Event::SoftBreak => self.text("\n"),
            Event::HardBreak if self.out.is_between_blocks() => {}
            Event::HardBreak => {
                self.out.inline().push_str("<br>");
                self.text("\n");
            }
            Event::Rule => self.out.block().push_str("<hr>\n"),
            Event::TaskListMarker(done) => self.task(done),
        }
    }

    fn text(&mut self, text: &str) {
        let text = if self.out.is_between_blocks() {
            text.trim_start_matches([' ', '\n'])
        } else {
            text
        };
        if !text.is_empty() {
            escape_text(self.out.inline(), text);
            self.note_plain(text);
        }
    }

    /// Adds to the plain text of the heading or summary being read.
    fn note_plain(&mut self, text: &str) {
        if let Some(plain) = self
            .heading
            .as_mut()
            .map(|heading| &mut heading.text)
            .or(self.summary.as_mut())
        {
            plain.push_str(&text.replace('\n', " "));
        }
    }

    fn task(&mut self, done: bool) {
        let label = self.string(if done { "task_done" } else { "task_open" });
        let html = self.out.block();
        if html.ends_with("<li>") {
            html.insert_str(html.len() - 1, " class=\"task\"");
        }
        let html = self.out.inline();
        html.push_str("<input type=\"checkbox\" disabled");
        attribute(html, "aria-label", &label);
        html.push_str(if done { " checked> " } else { "> " });
    }

    /// Has the page load a stylesheet or a deferred script, by its name within `templates/`.
    fn need_asset(&mut self, name: &'static str) {
        if !self.document.assets.contains(&name) {
            self.document.assets.push(name);
        }
    }

    fn string(&self, key: &str) -> String {
        context::string(self.context, key)
    }
}
