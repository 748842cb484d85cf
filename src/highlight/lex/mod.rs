//! Colours the commonest languages in one pass over their bytes.
//!
//! Most listings of most sites are in these languages, and a syntax tree or a set of regular
//! expressions takes many times as long as the rest of a page. No lexer looks far ahead or goes
//! back, so the time is linear whatever the code, and a fragment is coloured as well as a program.

mod css;
mod data;
mod markup;
mod program;
mod quoted;
mod scanner;
mod session;
mod shell;
mod vocabulary;
mod yaml;

use super::language::Language;
use super::token::{Token, TokenClass};
use scanner::Scanner;

pub use session::commands;

pub fn tokenize(language: Language, code: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(code.len() / 8);
    lex(language, &mut Scanner::new(code, &mut tokens));
    tokens
}

fn lex(language: Language, scanner: &mut Scanner) {
    match language {
        Language::Html => markup::html(scanner),
        Language::Css => css::stylesheet(scanner),
        Language::Toml => data::toml(scanner),
        Language::Json => data::json(scanner),
        Language::Yaml => yaml::document(scanner),
        Language::Shell => shell::script(scanner),
        Language::Console => session::console(scanner),
        Language::Diff => diff(scanner),
        _ => program::whole(scanner, language),
    }
}

/// Takes the code that a string or an element holds in braces, up to the closing one.
fn lex_hole(language: Language, scanner: &mut Scanner) {
    scanner.nested(|scanner| program::in_braces(scanner, language));
}

fn diff(scanner: &mut Scanner) {
    const HEADERS: [&str; 5] = ["+++ ", "--- ", "@@", "diff ", "index "];
    while let Some(first) = scanner.peek() {
        let class = match first {
            _ if HEADERS.iter().any(|header| scanner.sees(header)) => TokenClass::Meta,
            b'+' => TokenClass::Inserted,
            b'-' => TokenClass::Deleted,
            _ => TokenClass::Plain,
        };
        scanner.take_line(class);
        scanner.skip(1);
    }
}
