//! A place in some code, and the tokens found before it. Every lexer moves one of these.

use crate::highlight::token::{Token, TokenClass};

/// Code within strings within code is followed this deep, which bounds the recursion.
const MAX_DEPTH: usize = 24;

pub struct Scanner<'a> {
    code: &'a str,
    /// This is always at the start of a character.
    at: usize,
    tokens: &'a mut Vec<Token>,
    depth: usize,
}

/// Whether a byte can be part of a name. Every character outside ASCII can.
pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The number of bytes at the start of `text` that pass the test.
pub fn run(text: &str, test: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| test(byte)).count()
}

impl<'a> Scanner<'a> {
    pub fn new(code: &'a str, tokens: &'a mut Vec<Token>) -> Self {
        Self {
            code,
            at: 0,
            tokens,
            depth: 0,
        }
    }

    pub fn rest(&self) -> &'a str {
        &self.code[self.at..]
    }

    pub fn before(&self) -> &'a str {
        &self.code[..self.at]
    }

    pub fn peek(&self) -> Option<u8> {
        self.code.as_bytes().get(self.at).copied()
    }

    /// The byte this far ahead, or zero past the end.
    pub fn byte(&self, ahead: usize) -> u8 {
        *self.code.as_bytes().get(self.at + ahead).unwrap_or(&0)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.code.as_bytes()[self.at..].starts_with(text.as_bytes())
    }

    /// Whether only white space comes before this place on its line.
    pub fn starts_line(&self) -> bool {
        let before = self.before().trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    /// The length of the first `skipped` bytes and of those after them that pass the test.
    pub fn span(&self, skipped: usize, test: impl Fn(u8) -> bool) -> usize {
        let rest = self.code.as_bytes().iter().skip(self.at + skipped);
        skipped + rest.take_while(|&&byte| test(byte)).count()
    }

    /// The length of the rest of the line, without its line feed.
    pub fn line_length(&self) -> usize {
        self.rest().find('\n').unwrap_or(self.rest().len())
    }

    /// Gives a class to the next bytes, to the end of a character, and moves past them.
    pub fn take(&mut self, length: usize, class: TokenClass) {
        let end = self.code.ceil_char_boundary(self.at + length);
        if class != TokenClass::Plain && end > self.at {
            match self.tokens.last_mut() {
                Some((last, same)) if last.end == self.at && *same == class => last.end = end,
                _ => self.tokens.push((self.at..end, class)),
            }
        }
        self.at = end;
    }

    pub fn skip(&mut self, length: usize) {
        self.take(length, TokenClass::Plain);
    }

    pub fn take_line(&mut self, class: TokenClass) {
        self.take(self.line_length(), class);
    }

    /// Takes `opening` bytes, and then all as far as the end of `closing` or of the code.
    pub fn take_through(&mut self, opening: usize, closing: &str, class: TokenClass) {
        self.take(opening, class);
        let rest = self.rest();
        let end = rest.find(closing).map(|at| at + closing.len());
        self.take(end.unwrap_or(rest.len()), class);
    }

    /// Has `lex` read the next `length` bytes as if the code ended after them.
    pub fn within(&mut self, length: usize, lex: impl FnOnce(&mut Self)) {
        let (whole, end) = (self.code, self.code.ceil_char_boundary(self.at + length));
        self.code = &whole[..end];
        self.nested(lex);
        (self.code, self.at) = (whole, end);
    }

    /// Calls `lex`, unless too many such calls are open already.
    pub fn nested(&mut self, lex: impl FnOnce(&mut Self)) {
        if self.depth < MAX_DEPTH {
            self.depth += 1;
            lex(self);
            self.depth -= 1;
        }
    }
}
