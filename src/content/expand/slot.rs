//! A slot holds something that must not be read as Markdown. Only its mark stands in the text.

use crate::content::callout::Callout;
use crate::content::document::{Part, Word};
use crate::content::excerpt::Excerpt;

/// A slot's mark is its number between these two, which Unicode reserves for a program's own use.
pub const SLOT_OPEN: char = '\u{FDD0}';
const SLOT_CLOSE: char = '\u{FDD1}';

pub enum Slot {
    /// A demo, a gallery, a control, a live value or a widget.
    Part(Part),
    /// Finished HTML that cannot stand inside a paragraph.
    Block(String),
    /// A listing that is a tab, after its label.
    Tab(String, Part),
    /// The start of a callout. A later `Block` holds its end tag.
    Callout(Callout),
    /// The start of a demo's caption, which lasts until the next block.
    Caption,
    Text(String),
    /// The LaTeX of a formula, and whether it is displayed.
    Formula(String, bool),
    /// An include inside a code block, with its options.
    Code(Excerpt, Vec<(Word, Word)>),
}

/// The text that stands for the slot with this number.
pub fn mark(number: usize) -> String {
    format!("{SLOT_OPEN}{number}{SLOT_CLOSE}")
}

/// Splits `text` at its first mark, into what comes before, the slot's number and what follows.
pub fn split(text: &str) -> Option<(&str, usize, &str)> {
    text.match_indices(SLOT_OPEN).find_map(|(at, open)| {
        let rest = &text[at + open.len()..];
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((
            &text[..at],
            rest[..rest.len() - after.len()].parse().ok()?,
            after.strip_prefix(SLOT_CLOSE)?,
        ))
    })
}
