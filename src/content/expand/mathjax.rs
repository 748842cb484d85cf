//! Finds the formulas that have MathJax's delimiters, and references that stand in prose.
//!
//! mdBook reads a chapter as Markdown first, and MathJax sees what is left. So a book's author
//! writes `\\(` for `\(`, and `\\\\` for `\\`, except in a block of HTML.

use super::line;
use super::prescan::{Prescan, Zone};
use crate::content::dialect::Dialect;
use crate::content::limits;

pub struct FoundFormula {
    /// The offset after its closing delimiter.
    pub end: usize,
    pub latex: String,
    pub is_displayed: bool,
}

/// Finds the formulas of one text. It remembers what it has searched for in vain, so that many
/// delimiters with no partner take linear time.
#[derive(Default)]
pub struct FormulaFinder {
    has_labels: Option<bool>,
    /// A closing delimiter, and the offset before which it does not occur.
    absent: Vec<(String, usize)>,
}

impl FormulaFinder {
    /// The formula that starts at the backslash or dollar sign at the offset `open`, if any.
    pub fn at(
        &mut self,
        text: &str,
        open: usize,
        prescan: &Prescan,
        dialect: Dialect,
    ) -> Option<FoundFormula> {
        let rest = &text[open..];
        let is_reference = ["\\eqref{", "\\ref{"]
            .iter()
            .any(|start| rest.starts_with(start));
        let starts = [
            "$$",
            "\\(",
            "\\[",
            "\\\\(",
            "\\\\[",
            "\\begin{",
            "\\\\begin{",
        ];
        let may_start = if dialect.follows_mathjax() {
            is_reference || starts.iter().any(|start| rest.starts_with(start))
        } else {
            is_reference && dialect.has_math()
        };
        if !may_start || line::is_escaped(text, open) {
            return None;
        }
        let zone = prescan.zone(open);
        let escape = match zone {
            Zone::Prose => "\\\\",
            Zone::Html if is_html_text(text, open) => "\\",
            _ => return None,
        };
        let after = |sign: &str| {
            rest.strip_prefix(escape)
                .is_some_and(|rest| rest.starts_with(sign))
        };
        // The lengths are those of the delimiters that are no part of the LaTeX.
        let (close, trim, is_displayed) = if is_reference {
            // In a page with no label, this is more likely to be prose about LaTeX.
            let has_labels = *(self.has_labels).get_or_insert_with(|| text.contains("\\label{"));
            let label = rest.split(['}', '\n', '\\']).nth(1).unwrap_or_default();
            (has_labels || label.contains(".md#")).then_some(())?;
            ("}".to_owned(), 0, false)
        } else if rest.starts_with("$$") {
            ("$$".to_owned(), 2, true)
        } else if after("(") {
            (format!("{escape})"), escape.len() + 1, false)
        } else if after("[") {
            (format!("{escape}]"), escape.len() + 1, true)
        } else {
            let name = rest
                .strip_prefix("\\\\begin{")
                .or_else(|| rest.strip_prefix("\\begin{"))?;
            let length = name.bytes().take(20).position(|byte| byte == b'}')?;
            (format!("\\end{{{}}}", &name[..length]), 0, true)
        };
        let start = open + trim;
        let end = self.find(text, start, &close)? + close.len();
        let inside = &text[start..end - trim];
        let in_quote = line::continuation(text, open).contains('>');
        let margin = |c: char| c.is_whitespace() || (in_quote && c == '>');
        let mut lines: Vec<&str> = inside.split('\n').collect();
        lines
            .iter_mut()
            .skip(1)
            .for_each(|line| *line = line.trim_start_matches(margin));
        // MathJax looks for the end within the same paragraph, and never in code.
        let middle = lines.get(1..lines.len() - 1).unwrap_or_default();
        let is_broken = middle.iter().any(|line| {
            line.starts_with("```") || line.is_empty() && !line::is_alone(text, &(open..start))
        });
        if is_broken || prescan.zone(end - 1) != zone {
            return None;
        }
        let mut latex = lines.join("\n");
        if zone == Zone::Prose && dialect.follows_mathjax() {
            latex = unescape(&latex, line::is_in_table_row(text, open));
        }
        let latex = latex
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&amp;", "&");
        Some(FoundFormula {
            end,
            latex,
            is_displayed,
        })
    }

    fn find(&mut self, text: &str, from: usize, close: &str) -> Option<usize> {
        if self
            .absent
            .iter()
            .any(|(known, until)| known == close && from < *until)
        {
            return None;
        }
        let reach = text.floor_char_boundary(from + 2 * limits::FORMULA_BYTES);
        let found = text[from..reach].find(close).map(|length| from + length);
        if found.is_none() {
            self.absent
                .retain(|(known, until)| known != close && from < *until);
            self.absent.truncate(16);
            self.absent
                .push((close.to_owned(), from + limits::FORMULA_BYTES));
        }
        found
    }
}

/// Whether an offset in raw HTML is in text that MathJax would read: not in a tag, and not in code.
fn is_html_text(text: &str, at: usize) -> bool {
    let before = &text[text.floor_char_boundary(at.saturating_sub(2048))..at];
    let is_within = |start: &str, end: &str| before.rfind(start) > before.rfind(end);
    let is_in_tag = before
        .rsplit_once('<')
        .is_some_and(|(_, tag)| tag.starts_with(char::is_alphabetic) && !tag.contains('>'));
    !is_in_tag && !is_within("<code", "</code") && !is_within("<pre", "</pre")
}

/// Takes Markdown's escapes out of a formula. Where Markdown would spoil a command that the author
/// plainly meant, such as `\{`, `\,` or a `\\` that ends a row, the command stays.
fn unescape(written: &str, is_in_table: bool) -> String {
    let has_plain_rows = written.contains("\\begin") && !written.contains("\\\\\\");
    let mut latex = String::with_capacity(written.len());
    let mut rest = written;
    while let Some((before, after)) = rest.split_once('\\') {
        latex.push_str(before);
        rest = after;
        if let Some(after) = after.strip_prefix('\\') {
            let ends_row = after.starts_with(['\n', '\r']) && !latex.ends_with('\\')
                || has_plain_rows && after.starts_with([' ', '\t', '[']);
            latex.push_str(if ends_row { "\\\\" } else { "\\" });
            rest = after;
        } else if !after.starts_with(|c| "_*[]()<>+-".contains(c) || c == '|' && is_in_table) {
            latex.push('\\');
        }
    }
    latex + rest
}
