//! Runs tree-sitter within bounds. On garbled code its grammars can take quadratic time.
//! The bounds count work, not time, so the output is the same on every machine.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, ParseState, Parser, Tree};

use super::MAX_BYTES;
use super::language::Language;

/// Code is handed over in pieces of this many bytes, so that reading it again can be counted.
const PIECE: usize = 256;

/// The parser may read the code this many times over. It reads sound code once or twice.
const MAX_READINGS: usize = 24;

/// The parser may report its progress once for this many bytes. It reports after every hundred
/// steps, and sound code takes about one step a byte.
const BYTES_PER_REPORT: usize = 10;

/// HTML with more tags is not parsed, since the grammar copies its stack of open elements for each.
const MAX_HTML_TAGS: usize = 4000;

/// The syntax tree, or `None` if the language has no grammar or the code is out of bounds.
pub fn parse(language: Language, code: &str) -> Option<Tree> {
    let is_too_much = match language {
        _ if code.len() > MAX_BYTES => true,
        Language::Html => code.matches('<').count() > MAX_HTML_TAGS,
        _ => false,
    };
    (!is_too_much).then(|| parse_any_size(language, code))?
}

/// Parses code of any size. Unlike [`parse`], it bounds only the work for each byte.
pub fn parse_any_size(language: Language, code: &str) -> Option<Tree> {
    thread_local!(static PARSER: RefCell<Parser> = RefCell::new(Parser::new()));
    let pieces_left = Cell::new((code.len() / PIECE + 8) * MAX_READINGS);
    let mut read = |at: usize, _| {
        let rest = code.as_bytes().get(at..).unwrap_or_default();
        pieces_left.set(
            pieces_left
                .get()
                .saturating_sub(usize::from(!rest.is_empty())),
        );
        let length = if pieces_left.get() == 0 { 0 } else { PIECE };
        &rest[..rest.len().min(length)]
    };
    let mut reports_left = 100 + code.len() / BYTES_PER_REPORT;
    let mut progress = |_: &ParseState| {
        reports_left = reports_left.saturating_sub(1);
        if reports_left == 0 || pieces_left.get() == 0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    let tree = PARSER.with_borrow_mut(|parser| {
        parser.set_language(&language.grammar()?).ok()?;
        parser.parse_with_options(&mut read, None, Some(options))
    });
    tree.filter(|_| pieces_left.get() > 0)
}
