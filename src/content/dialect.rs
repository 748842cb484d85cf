//! Every rule by which a chapter of an mdBook book is read differently from a site's page.
//!
//! Other files ask for a rule by its name, and cannot ask which dialect it is. Each rule gives its
//! value for a site, and then for a book. docs/content/reference/books.md describes the book's side to authors.

use std::collections::BTreeMap;

use pulldown_cmark::Options;

use crate::config::Book;
use crate::diagnostic::Severity;

/// The rules that a page was written for: those of a site, or those of mdBook.
#[derive(Clone, Copy)]
pub struct Dialect<'a> {
    book: Option<&'a Book>,
}

/// Where `ANCHOR: name` counts as a marker in an included file.
#[derive(Clone, Copy)]
pub enum AnchorSyntax {
    /// It counts in a comment, and any code before it on the line is kept.
    InComment,
    /// It counts anywhere on a line, and that whole line is left out.
    Anywhere,
}

/// The value of one rule in each dialect.
struct ByDialect<T> {
    site: T,
    book: T,
}

#[rustfmt::skip]
impl<'a> Dialect<'a> {
    /// The dialect of the chapters of `book`, or of a site's pages if there is no book.
    pub fn of(book: Option<&'a Book>) -> Self {
        Self { book }
    }

    fn pick<T>(self, rule: ByDialect<T>) -> T {
        if self.book.is_some() { rule.book } else { rule.site }
    }

    // These rules are about the Markdown of a page.

    /// Whether a Markdown file may start with front matter, which an include then leaves out.
    pub fn has_front_matter(self) -> bool {
        self.pick(ByDialect { site: true, book: false })
    }

    /// Whether `$` and `$$` enclose formulas. Otherwise they are text.
    pub fn has_math(self) -> bool {
        self.pick(ByDialect { site: true, book: false })
    }

    /// Whether formulas are written for MathJax, as mdBook loads it: between `\\(` and `\\)` and the
    /// like, with Markdown's escapes, and with definitions that last for the page.
    pub fn follows_mathjax(self) -> bool {
        self.pick(ByDialect { site: false, book: self.book.is_some_and(|book| book.mathjax) })
    }

    /// Whether `equation`, `align` and their kin number an equation that has no label.
    pub fn numbers_environments(self) -> bool {
        self.pick(ByDialect { site: true, book: false })
    }

    /// Whether a line that starts with `: ` defines the term on the line above it.
    fn has_definition_lists(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether Chinese and Japanese wrap with no space, and take emphasis beside their punctuation.
    pub fn suits_unspaced_scripts(self) -> bool {
        self.pick(ByDialect { site: true, book: false })
    }

    /// The extensions to parse the Markdown with.
    pub fn markdown_extensions(self) -> Options {
        let mut options = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_HEADING_ATTRIBUTES
            | Options::ENABLE_GFM;
        options.set(Options::ENABLE_MATH, self.has_math());
        options.set(Options::ENABLE_DEFINITION_LIST, self.has_definition_lists());
        options
    }

    /// Whether any braces that end a heading hold its attributes. Otherwise only `{#id .class}`
    /// does, so that the braces of `# Sets {}` are text.
    pub fn headings_take_any_attribute(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether an `admonish` fence is a callout that holds Markdown.
    pub fn has_admonish_fences(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether the words of a fence's info string become classes of its `<code>`.
    pub fn fence_words_are_classes(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// The prefix that hides a line of a fence, for each language that book.toml names. It is
    /// `None` if no line is ever hidden, not even by `# ` in Rust.
    pub fn hidden_line_prefixes(self) -> Option<&'a BTreeMap<String, String>> {
        self.pick(ByDialect { site: None, book: self.book.map(|book| &book.hidden_prefixes) })
    }

    // These rules say what counts as a directive. mdBook replaces its directives as plain text,
    // before it reads any Markdown.

    /// The directives that exist beside playdoc's own. Like `include`, they act in code blocks.
    pub fn extra_directives(self) -> &'static [&'static str] {
        let book = &["rustdoc_include", "playground", "playpen", "title"];
        self.pick(ByDialect { site: &[], book })
    }

    /// The unknown directives that get no warning, because book.toml names them as preprocessors
    /// and each is reported there once.
    pub fn preprocessor_directives(self) -> &'a [String] {
        self.pick(ByDialect { site: &[], book: self.book.map_or(&[], |book| &book.preprocessors) })
    }

    /// Whether `include` and the extra directives also act in code spans, comments and scripts.
    pub fn includes_act_everywhere(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether a backslash escapes a directive in prose even when it is itself escaped.
    pub fn any_backslash_escapes(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether an `include` or an extra directive that has no subject or no end is only text.
    /// Otherwise it is an error.
    pub fn incomplete_includes_are_text(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    // These rules say which lines an include selects.

    /// Whether an include's first word is its whole path, provided that it names a file. Otherwise
    /// all the words are one path with spaces in it.
    pub fn path_is_first_word(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether what follows the path is split at each colon. Then `1-2` may be an anchor, a third
    /// field means nothing, and a last line that is no number is the end of the file.
    pub fn selection_is_colon_fields(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Where an anchor's markers count.
    pub fn anchor_syntax(self) -> AnchorSyntax {
        self.pick(ByDialect { site: AnchorSyntax::InComment, book: AnchorSyntax::Anywhere })
    }

    /// Whether the markers' lines are shown when an include takes a whole file or numbered lines.
    pub fn line_ranges_show_markers(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether a range of lines that runs past the file is cut to fit. Otherwise it is an error.
    pub fn line_ranges_are_clamped(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether an anchor that is never closed runs to the end of its file. Otherwise it is an error.
    pub fn unclosed_anchors_run_to_end(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether an anchor or line that the file lacks is reported and gives no text. Otherwise the
    /// include fails, and the page shows the directive.
    pub fn missing_lines_are_empty(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    // These rules say how included text enters the page.

    /// Whether an include in a fence is pasted as if it were written there. Otherwise it is an
    /// excerpt, which may have a caption and line numbers.
    pub fn pastes_includes_in_fences(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether any file that is included outside a fence, with no options, is read as Markdown.
    /// Otherwise only a file of prose is, and code becomes a listing.
    pub fn includes_any_file_as_markdown(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// Whether included Markdown loses the indent that its lines share.
    pub fn unindents_included_markdown(self) -> bool {
        self.pick(ByDialect { site: true, book: false })
    }

    // These rules are about ids. A site's headings get GitHub's, so that links work in both places.
    // A book keeps mdBook's, so that links into it survive.

    /// Whether an id has its accents composed and keeps the combining marks that remain, which
    /// spell the vowels of many scripts.
    pub fn ids_keep_combining_marks(self) -> bool {
        self.pick(ByDialect { site: true, book: false })
    }

    /// Whether a heading's id is numbered to avoid every other id of the page, and the theme's too.
    /// Otherwise it avoids only the ids that were made for earlier headings.
    pub fn heading_ids_avoid_all_others(self) -> bool {
        self.pick(ByDialect { site: true, book: false })
    }

    /// How serious it is to choose an id for a heading that belongs to another, or to the theme.
    pub fn id_clash_severity(self) -> Severity {
        self.pick(ByDialect { site: Severity::Error, book: Severity::Warning })
    }

    /// Whether the number of a footnote that a heading cites is part of the heading's text and id.
    pub fn heading_ids_count_footnotes(self) -> bool {
        self.pick(ByDialect { site: false, book: true })
    }

    /// The id of a footnote. A site's has a colon, which no id made for a heading has.
    pub fn footnote_id(self, label: &str, number: usize) -> String {
        self.pick(ByDialect { site: format!("fn:{number}"), book: format!("footnote-{label}") })
    }

    /// The id of the `nth` citation of a footnote, counted from 1.
    pub fn citation_id(self, label: &str, number: usize, nth: usize) -> String {
        self.pick(ByDialect {
            site: format!("fnref:{number}:{nth}"),
            book: format!("fr-{label}-{nth}"),
        })
    }
}
