//! Strings, with their escapes and the code within them.

use super::lex_hole;
use super::scanner::{Scanner, run};
use crate::highlight::language::Language;
use crate::highlight::token::TokenClass::{Escape, Text};

/// How one kind of string is written.
#[derive(Clone, Copy)]
pub struct Quoting<'a> {
    pub closing: &'a str,
    /// Without escapes a backslash is text like any other.
    pub has_escapes: bool,
    /// A string that may not span lines ends with its line, so a stray quote colours little.
    pub spans_lines: bool,
    /// What opens code within the string, and its language. A `}` closes it.
    pub hole: Option<(&'a str, Language)>,
}

impl<'a> Quoting<'a> {
    /// A string on one line, with escapes.
    pub fn simple(closing: &'a str) -> Self {
        Self {
            closing,
            has_escapes: true,
            spans_lines: false,
            hole: None,
        }
    }

    /// A string that opens at the start of `text`, with one quote or with three as in Python.
    pub fn single_or_triple(text: &'a str) -> Self {
        let is_triple = text.starts_with("\"\"\"") || text.starts_with("'''");
        Self {
            spans_lines: is_triple,
            ..Self::simple(&text[..if is_triple { 3 } else { 1 }])
        }
    }

    /// Takes a string whose prefix and first quote are `opening` bytes long.
    pub fn take(self, scanner: &mut Scanner, opening: usize) {
        scanner.take(opening, Text);
        loop {
            scanner.take(scanner.span(0, |byte| !b"\"'`\\\n${".contains(&byte)), Text);
            match (scanner.peek(), self.hole) {
                (None, _) => return,
                (Some(b'\n'), _) if !self.spans_lines => return,
                _ if scanner.sees(self.closing) => return scanner.take(self.closing.len(), Text),
                (Some(b'\\'), _) if self.has_escapes => {
                    scanner.take(escape_length(scanner.rest()), Escape);
                }
                (_, Some(("{", _))) if scanner.sees("{{") => scanner.take(2, Text),
                (_, Some((opening, language))) if scanner.sees(opening) => {
                    scanner.take(opening.len(), Escape);
                    lex_hole(language, scanner);
                    scanner.take(usize::from(scanner.sees("}")), Escape);
                }
                _ => scanner.take(1, Text),
            }
        }
    }
}

fn escape_length(text: &str) -> usize {
    let digits = |from: usize, most: usize| {
        let rest = text.bytes().skip(from).take(most);
        from + rest.take_while(u8::is_ascii_hexdigit).count()
    };
    match text.as_bytes() {
        [_, b'u', b'{', ..] if text[digits(3, 8)..].starts_with('}') => digits(3, 8) + 1,
        [_, b'x', ..] => digits(2, 2),
        [_, b'u', ..] => digits(2, 4),
        [_, b'U', ..] => digits(2, 8),
        _ => 2,
    }
}

/// Takes the string that `prefix` starts, as in `b"a"`, `r#"a"#` and `f"{a}"`, if it starts one.
pub fn prefixed(scanner: &mut Scanner, language: Language, prefix: &str) -> bool {
    let after = &scanner.rest()[prefix.len()..];
    let is_quoted = after.starts_with(['"', '\'']);
    match (language, prefix) {
        (Language::Rust, "r" | "br" | "cr") => {
            let hashes = run(after, |byte| byte == b'#');
            if !after[hashes..].starts_with('"') {
                return false;
            }
            let closing = format!("\"{}", &after[..hashes]);
            scanner.take_through(prefix.len() + hashes + 1, &closing, Text);
        }
        (Language::Rust, "" | "b" | "c") | (Language::C, "L" | "u" | "U" | "u8") if is_quoted => {
            let quoting = Quoting {
                spans_lines: language == Language::Rust && after.starts_with('"'),
                ..Quoting::simple(&after[..1])
            };
            quoting.take(scanner, prefix.len() + 1);
        }
        (Language::Python, _) if is_quoted && prefix.chars().all(|it| "rbfutRBFU".contains(it)) => {
            let mut quoting = Quoting::single_or_triple(after);
            quoting.hole = (prefix.contains(['f', 'F', 't'])).then_some(("{", language));
            quoting.take(scanner, prefix.len() + quoting.closing.len());
        }
        (_, "") if is_quoted => Quoting::simple(&after[..1]).take(scanner, 1),
        _ => return false,
    }
    true
}

/// The length of the regular expression at the start of `text`, if one ends soon on that line.
pub fn pattern_length(text: &str) -> Option<usize> {
    const LONGEST: usize = 1000;
    let (mut in_class, mut is_escaped) = (false, false);
    for (at, byte) in text.bytes().enumerate().take(LONGEST).skip(1) {
        match byte {
            b'\n' => break,
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'[' | b']' => in_class = byte == b'[',
            b'/' if !in_class => {
                return Some(at + 1 + run(&text[at + 1..], |flag| flag.is_ascii_lowercase()));
            }
            _ => {}
        }
    }
    None
}
