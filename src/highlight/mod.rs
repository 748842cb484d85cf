//! Source code as highlighted HTML, and the items that it declares.
//!
//! Colours come from [`lex`] for the commonest languages, and from [`library`] for all others.
//! Syntax trees are made only to find items and literals, and to read scripts.

mod declarations;
mod item;
mod items;
mod language;
mod lex;
mod library;
mod listing;
mod outline;
mod parse;
mod token;

use crate::html::escape_text;
use token::{Token, TokenClass};

pub use item::Item;
pub use items::items;
pub use language::{Language, catalog};
pub use lex::commands;
pub use library::credits;
pub use listing::{Caption, Line, LineKind, Listing};
pub use outline::{test_items, without_comments};
pub use parse::{parse, parse_any_size};

/// Longer code is neither coloured nor parsed. Its markup can take ten times its size, and its tree
/// a thousand times.
const MAX_BYTES: usize = 256 << 10;

/// Highlighted code. Every line is whole HTML with its indent outside any tag, so lines can be
/// picked out and unindented.
#[derive(Debug, Default)]
pub struct Highlighted {
    html: String,
    /// Where each line ends in `html`, before its line feed.
    ends: Vec<usize>,
    /// Whether no token was found, as when the code is too long.
    pub is_plain: bool,
}

impl Highlighted {
    /// Highlights `code`. With no language, the code is only escaped.
    pub fn new(language: Option<Language>, code: &str) -> Self {
        let tokens = language.map_or_else(Vec::new, |language| tokenize(language, code));
        let mut result = Self {
            html: String::with_capacity(code.len() * 3),
            ends: Vec::new(),
            is_plain: tokens.is_empty(),
        };
        let mut done = 0;
        for (range, class) in tokens {
            if let (Some(gap), Some(token)) = (code.get(done..range.start), code.get(range.clone()))
            {
                result.push(gap, TokenClass::Plain);
                result.push(token, class);
                done = range.end;
            }
        }
        result.push(&code[done..], TokenClass::Plain);
        if !code.is_empty() && !code.ends_with('\n') {
            result.ends.push(result.html.len());
        }
        result
    }

    fn push(&mut self, mut text: &str, class: TokenClass) {
        while !text.is_empty() {
            // Most pieces are a few bytes long, for which a plain loop is the fastest search.
            let end = text.bytes().position(|byte| byte == b'\n');
            let line = &text[..end.unwrap_or(text.len())];
            let words = line.trim_start_matches([' ', '\t']);
            if class == TokenClass::Plain || words.is_empty() {
                escape_text(&mut self.html, line);
            } else {
                self.html.push_str(&line[..line.len() - words.len()]);
                self.html.push_str("<span class=\"");
                self.html.push(char::from(class as u8));
                self.html.push_str("\">");
                escape_text(&mut self.html, words);
                self.html.push_str("</span>");
            }
            let Some(end) = end else {
                return;
            };
            self.ends.push(self.html.len());
            self.html.push('\n');
            text = &text[end + 1..];
        }
    }

    /// The HTML of a line, counted from 0, without its line feed.
    pub fn line(&self, index: usize) -> &str {
        let start = index
            .checked_sub(1)
            .map_or(0, |before| self.ends[before] + 1);
        &self.html[start..self.ends[index]]
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|index| self.line(index))
    }
}

fn tokenize(language: Language, code: &str) -> Vec<Token> {
    match language {
        _ if code.len() > MAX_BYTES => Vec::new(),
        Language::Library(syntax) => syntax.tokenize(code),
        _ => lex::tokenize(language, code),
    }
}

/// A whole file as a numbered listing, whose line N has the id `{id_prefix}N`.
pub fn file(language: Option<Language>, code: &Highlighted, id_prefix: &str) -> String {
    let listing = Listing {
        language: language.map_or("", Language::name),
        classes: None,
        caption: None,
        lines: code
            .lines()
            .zip(1..)
            .map(|(html, number)| Line::new(html, Some(number)))
            .collect(),
        id_prefix: Some(id_prefix),
    };
    let mut html = String::new();
    listing.write(&mut html);
    html
}

#[cfg(test)]
mod tests;
