//! The HTML that opens and closes each Markdown element.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{Alignment, BlockQuoteKind, CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::{HtmlWriter, OpenTable, headings, lints};
use crate::content::callout::{Callout, CalloutId};
use crate::content::mapped::MappedText;
use crate::html::attribute;

impl HtmlWriter<'_> {
    pub(super) fn start(&mut self, tag: Tag, range: Range<usize>) {
        // These three read their own content and end.
        match tag {
            Tag::CodeBlock(kind) => {
                let code = self.plain_content();
                let info = match &kind {
                    CodeBlockKind::Fenced(info) => {
                        let warning = lints::unclosed_fence(self.markdown, range.clone());
                        self.problems.extend(warning);
                        info
                    }
                    CodeBlockKind::Indented => "",
                };
                self.code_block(info, &code, range);
            }
            Tag::HtmlBlock => self.html_block(range),
            Tag::Image {
                dest_url, title, ..
            } => self.image(&dest_url, &title, range),
            tag => {
                self.open(tag, range);
                self.depth += 1;
            }
        }
    }

    fn open(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::Paragraph => {
                self.summary =
                    (self.depth == 0 && self.document.summary.is_empty()).then(String::new);
                self.problems
                    .extend(lints::false_heading(self.markdown, range));
                self.out.start_paragraph();
            }
            Tag::Heading {
                level,
                id,
                classes,
                attrs,
            } => {
                let attributes = headings::attributes(id, &classes, attrs);
                self.start_heading(Some(level as u8), attributes, range);
            }
            Tag::BlockQuote(Some(kind)) => {
                let kind = match kind {
                    BlockQuoteKind::Note => "note",
                    BlockQuoteKind::Tip => "tip",
                    BlockQuoteKind::Important => "important",
                    BlockQuoteKind::Warning => "warning",
                    BlockQuoteKind::Caution => "caution",
                };
                let title = self.string(&format!("callout_{kind}"));
                self.open_callout(Callout {
                    kind,
                    title,
                    id: CalloutId::None,
                    collapsible: false,
                });
            }
            Tag::BlockQuote(None) => {
                self.problems
                    .extend(lints::false_callout(self.markdown, range));
                self.block("<blockquote>\n");
            }
            Tag::List(None) => self.block("<ul>\n"),
            Tag::List(Some(1)) => self.block("<ol>\n"),
            Tag::List(Some(start)) => self.block(&format!("<ol start=\"{start}\">\n")),
            Tag::Item => self.block("<li>"),
            Tag::DefinitionList => self.block("<dl>\n"),
            Tag::DefinitionListTitle => self.start_heading(None, BTreeMap::new(), range),
            Tag::DefinitionListDefinition => self.block("<dd>"),
            Tag::FootnoteDefinition(label) => {
                self.start_footnote(
                    &label,
                    self.markdown
                        .place(range.start..range.start + label.len() + 3),
                );
            }
            Tag::Table(alignments) => {
                self.table = OpenTable {
                    alignments,
                    column: 0,
                    in_head: true,
                    row_end: 0,
                };
                self.block("<div class=\"table\" tabindex=\"0\"><table>\n");
            }
            Tag::TableHead => self.block("<thead><tr>"),
            Tag::TableRow => {
                self.table.column = 0;
                self.table.row_end = range.end;
                self.block("<tr>");
            }
            Tag::TableCell => {
                self.block(if self.table.in_head { "<th" } else { "<td" });
                self.block(match self.table.alignments.get(self.table.column) {
                    Some(Alignment::Left) => " class=\"align-left\">",
                    Some(Alignment::Center) => " class=\"align-center\">",
                    Some(Alignment::Right) => " class=\"align-right\">",
                    Some(Alignment::None) | None => ">",
                });
                self.table.column += 1;
                if self.table.column == self.table.alignments.len() {
                    let rest = range.end..self.table.row_end;
                    self.problems
                        .extend(lints::extra_cells(self.markdown, rest));
                }
            }
            Tag::Emphasis => self.open_span("<em>"),
            Tag::Strong => self.open_span("<strong>"),
            Tag::Strikethrough => self.open_span("<del>"),
            Tag::Link {
                link_type,
                dest_url,
                title,
                ..
            } => {
                let scheme = if link_type == LinkType::Email {
                    "mailto:"
                } else {
                    ""
                };
                let destination = scheme.to_owned() + &self.fill_with_text(&dest_url);
                let url = self.markdown_url(&destination, false, range.clone());
                self.out.inline().push_str("<a");
                attribute(self.out.inline(), "href", &url);
                self.end_link_tag(&destination, &title, range);
                self.open_links += 1;
            }
            // `start` deals with the first three, and the others belong to extensions that are off.
            Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::Image { .. } => {}
            Tag::Superscript | Tag::Subscript | Tag::MetadataBlock(_) => {}
        }
    }

    pub(super) fn end(&mut self, tag: TagEnd) {
        self.depth -= 1;
        match tag {
            TagEnd::Paragraph => {
                if let Some(summary) = self.summary.take() {
                    self.document.summary = summary.trim().to_owned();
                }
                self.out.end_paragraph();
            }
            TagEnd::Heading(_) => self.end_heading(),
            TagEnd::BlockQuote(Some(_)) => self.block("</div>\n"),
            TagEnd::BlockQuote(None) => self.block("</blockquote>\n"),
            TagEnd::List(ordered) => self.block(if ordered { "</ol>\n" } else { "</ul>\n" }),
            TagEnd::Item => self.block("</li>\n"),
            TagEnd::DefinitionList => self.block("</dl>\n"),
            TagEnd::DefinitionListTitle => self.end_heading(),
            TagEnd::DefinitionListDefinition => self.block("</dd>\n"),
            TagEnd::FootnoteDefinition => self.end_footnote(),
            TagEnd::Table => self.block("</tbody></table></div>\n"),
            TagEnd::TableHead => {
                self.table.in_head = false;
                self.block("</tr></thead><tbody>\n");
            }
            TagEnd::TableRow => self.block("</tr>\n"),
            TagEnd::TableCell => self.block(if self.table.in_head { "</th>" } else { "</td>" }),
            TagEnd::Emphasis => self.close_span("</em>"),
            TagEnd::Strong => self.close_span("</strong>"),
            TagEnd::Strikethrough => self.close_span("</del>"),
            TagEnd::Link => {
                self.out.inline().push_str("</a>");
                self.open_links -= 1;
            }
            TagEnd::CodeBlock | TagEnd::HtmlBlock | TagEnd::Image => {}
            TagEnd::Superscript | TagEnd::Subscript | TagEnd::MetadataBlock(_) => {}
        }
    }

    fn block(&mut self, html: &str) {
        self.out.block().push_str(html);
    }

    fn open_span(&mut self, html: &str) {
        self.out.inline().push_str(html);
        self.open_spans += 1;
    }

    fn close_span(&mut self, html: &str) {
        self.out.inline().push_str(html);
        self.open_spans -= 1;
    }

    /// Reads up to the end of the element just started, and gives its text without markup.
    pub(super) fn plain_content(&mut self) -> String {
        let (mut plain, mut depth) = (String::new(), 0);
        for (event, _) in &mut self.events {
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) if depth == 0 => break,
                Event::End(_) => depth -= 1,
                Event::Text(text)
                | Event::Code(text)
                | Event::InlineMath(text)
                | Event::DisplayMath(text)
                | Event::InlineHtml(text) => {
                    plain.push_str(&text);
                }
                Event::SoftBreak | Event::HardBreak => plain.push(' '),
                _ => {}
            }
        }
        plain
    }

    /// Writes a block of raw HTML. A tag may span lines, so they are joined before they are read.
    fn html_block(&mut self, range: Range<usize>) {
        let mut block = MappedText::new(&self.markdown.place(range).source);
        while let Some((Event::Html(html) | Event::Text(html), range)) = self.events.next() {
            block.push_parsed(&html, self.markdown, range);
        }
        self.raw_html(&block);
    }

    pub(super) fn end_tag_with_title(&mut self, title: &str) {
        if !title.is_empty() {
            let title = self.fill_with_text(title);
            attribute(self.out.inline(), "title", &title);
        }
        self.out.inline().push('>');
    }
}
