//! Warnings for Markdown that is valid, but is very likely not what its author meant.

use std::ops::Range;

use pulldown_cmark::{BrokenLink, LinkType};

use crate::content::mapped::MappedText;
use crate::diagnostic::Problem;

/// Warns of `[text][label]` when the label has no definition.
pub fn undefined_reference(markdown: &MappedText, link: &BrokenLink) -> Option<Problem> {
    // `[word]` alone is common in prose, and so is `grid[x][y]`.
    let is_index =
        markdown.text[..link.span.start].ends_with(|c: char| c.is_alphanumeric() || c == ']');
    (link.link_type == LinkType::Reference && !is_index && !link.reference.starts_with('^')).then(
        || {
            Problem::warning(format!(
                "the link `{}` is not defined, and is shown as text",
                link.reference
            ))
            .at(markdown.place(link.span.clone()))
            .hint(format!(
                "add a line `[{}]: URL`, or write `\\[` for a bracket",
                link.reference
            ))
        },
    )
}

/// Warns of a plain quote that starts like a callout.
pub fn false_callout(markdown: &MappedText, quote: Range<usize>) -> Option<Problem> {
    let text = markdown.text[quote.clone()]
        .trim_start()
        .strip_prefix('>')?
        .trim_start_matches(' ');
    let kind = text.strip_prefix("[!")?;
    let length = kind
        .find(|c: char| !c.is_ascii_alphabetic())
        .filter(|&at| at > 0 && kind[at..].starts_with(']'))?;
    let start = quote.end - text.len();
    let problem = Problem::warning("this is shown as a plain quote, not a callout")
        .at(markdown.place(start..start + "[!]".len() + length))
        .hint("put `[!NOTE]`, `[!TIP]`, `[!IMPORTANT]`, `[!WARNING]` or `[!CAUTION]` alone on the first line");
    Some(problem)
}

/// Warns of a paragraph that would be a heading but for a no-break space, which some keyboards type
/// after `#`.
pub fn false_heading(markdown: &MappedText, paragraph: Range<usize>) -> Option<Problem> {
    let text = &markdown.text[paragraph.clone()];
    let marks = text.len() - text.trim_start_matches('#').len();
    ((1..=6).contains(&marks) && text[marks..].starts_with(['\u{A0}', '\u{3000}'])).then(|| {
        Problem::warning(
            "this is no heading, because the space after `#` is a no-break or wide one",
        )
        .at(markdown.place(paragraph.start..paragraph.start + marks + 1))
        .hint("type an ordinary space")
    })
}

/// Warns of any text in `rest`, the part of a table's row after its last cell.
pub fn extra_cells(markdown: &MappedText, rest: Range<usize>) -> Option<Problem> {
    let is_edge = |c: char| c == '|' || c.is_whitespace();
    let text = markdown.text.get(rest.clone())?.trim_start_matches(is_edge);
    let start = rest.end - text.len();
    let length = text.trim_end_matches(is_edge).len();
    (length > 0).then(|| {
        Problem::warning("this is left out, because its row has more cells than the table's header")
            .at(markdown.place(start..start + length))
            .hint("add a column, or write `\\|` for a bar within a cell, even in code or a formula")
    })
}

/// Warns of a type's parameter, as in `Vec<String>`, which a browser takes for a tag and hides.
pub fn false_tag(markdown: &MappedText, tag: Range<usize>) -> Option<Problem> {
    let name = markdown
        .text
        .get(tag.clone())?
        .strip_prefix('<')?
        .strip_suffix('>')?;
    let is_number = |rest: &str| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit());
    let is_type = name.chars().all(char::is_alphanumeric)
        && (name.starts_with(char::is_uppercase)
            || name.strip_prefix(['f', 'i', 'u']).is_some_and(is_number));
    // These are the elements that people write in capitals straight after a word.
    let is_element = ["b", "br", "em", "i", "sub", "sup", "u", "wbr"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(name));
    (is_type && !is_element && markdown.text[..tag.start].ends_with(char::is_alphanumeric)).then(
        || {
            Problem::warning(format!(
                "`<{name}>` is read as an HTML tag, and is not shown"
            ))
            .at(markdown.place(tag))
            .hint("put the code between backticks, or write `\\<`")
        },
    )
}

/// Warns of a fence that runs to the end of the page, and so may hold what was meant as prose.
pub fn unclosed_fence(markdown: &MappedText, block: Range<usize>) -> Option<Problem> {
    let text = markdown.text[block.clone()].trim();
    let mark = text.chars().next().filter(|c| "`~".contains(*c))?;
    let fence = &text[..text.len() - text.trim_start_matches(mark).len()];
    let last = text
        .lines()
        .skip(1)
        .last()?
        .trim_start_matches([' ', '\t', '>']);
    let is_closed = last.starts_with(fence) && last.chars().all(|c| c == mark);
    (!is_closed && markdown.text[block.end..].trim().is_empty()).then(|| {
        Problem::warning("this listing is never closed, so it holds the rest of the page")
            .at(markdown.place(block.start..block.start + fence.len()))
            .hint(format!("end it with a line that is only {fence}"))
    })
}

/// Warns of LaTeX in a piece of plain text, where it would be published as it is or without its backslashes.
pub fn stray_latex(markdown: &MappedText, piece: Range<usize>) -> Option<Problem> {
    /// A formula's closing delimiter is looked for this far ahead.
    const REACH: usize = 500;
    let text = &markdown.text;
    let written = text.get(piece.clone())?;
    (written.starts_with(['(', '[', '$']) || written.contains('\\')).then_some(())?;
    let near = text.get(piece.start..text.floor_char_boundary(piece.start + REACH))?;
    let near = near.split("\n\n").next()?;
    let before = &text[..piece.start];
    let is_escaped = before.ends_with('\\') && !before.ends_with("\\\\");
    let has_command = |it: &str| {
        it.split('\\')
            .skip(1)
            .any(|it| it.starts_with(char::is_alphabetic))
    };
    let is_formula = |close| {
        let inside = near.split_once(close).map(|(inside, _)| inside);
        is_escaped && inside.is_some_and(|it| it.contains(['^', '=']) || has_command(it))
    };
    let find = |starts: &[&str]| starts.iter().find_map(|it| written.find(it));
    let (at, hint) = match near.as_bytes() {
        [b'(', ..] if is_formula("\\)") => (0, "write a formula between `$` signs"),
        [b'[', ..] if is_formula("\\]") => (0, "write a displayed formula between `$$` signs"),
        [b'$', b'\\', next, ..]
            if next.is_ascii_alphabetic() && !is_escaped && !before.ends_with('$') =>
        {
            (
                0,
                "close each `{` in it, and put no space before its last `$`",
            )
        }
        _ => (find(&["\\begin{"]).map(|at| (at, "put the environment between `$$` signs")))
            .or_else(|| Some((find(&["\\cref{", "\\autoref{"])?, "write `[](#label)`")))?,
    };
    let start = piece.start + at;
    let problem = Problem::warning("this looks like LaTeX, but is shown as text");
    Some(problem.at(markdown.place(start..start + 1)).hint(hint))
}

/// Warns of braces that nearly make a numbered figure of the image that ends at `end`.
pub fn false_figure(markdown: &MappedText, end: usize) -> Option<Problem> {
    let after = markdown.text[end..].trim_start_matches(' ');
    let start = markdown.text.len() - after.len();
    after.starts_with("{#fig").then(|| {
        Problem::warning("these braces are shown as text, and the image gets no number")
            .at(markdown.place(start..start + "{#fig".len()))
            .hint("write `{#fig-NAME}` straight after the image, on the same line")
    })
}
