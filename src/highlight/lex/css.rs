//! CSS, whose words mean one thing in a selector and another in a declaration.

use super::quoted::Quoting;
use super::scanner::{Scanner, is_word};
use crate::highlight::token::TokenClass::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Statement {
    Selector,
    AtRule,
    Declaration,
}

fn is_in_name(byte: u8) -> bool {
    is_word(byte) || byte == b'-'
}

pub fn stylesheet(scanner: &mut Scanner) {
    while let Some(byte) = scanner.peek() {
        if scanner.sees("/*") {
            scanner.take_through(2, "*/", Comment);
        } else if byte.is_ascii_whitespace() || b"{};".contains(&byte) {
            scanner.skip(1);
        } else {
            let end = scanner.span(0, |byte| !b"{};".contains(&byte));
            let kind = match (byte, scanner.byte(end)) {
                (b'@', _) => Statement::AtRule,
                (_, b'{') => Statement::Selector,
                _ => Statement::Declaration,
            };
            while let Some(byte) = scanner.peek().filter(|byte| !b"{};".contains(byte)) {
                token(scanner, byte, kind);
            }
        }
    }
}

fn token(scanner: &mut Scanner, byte: u8, kind: Statement) {
    let (next, is_selector) = (scanner.byte(1), kind == Statement::Selector);
    let is_number = byte.is_ascii_digit()
        || b"-+.".contains(&byte) && next.is_ascii_digit()
        || scanner.sees("-.");
    match byte {
        b'/' if next == b'*' => scanner.take_through(2, "*/", Comment),
        b'"' | b'\'' => Quoting::simple(&scanner.rest()[..1]).take(scanner, 1),
        b'@' | b'!' => scanner.take(scanner.span(1, is_in_name), Keyword),
        b'#' if !is_selector => scanner.take(scanner.span(1, is_word), Constant),
        b'&' | b'*' if is_selector => scanner.take(1, Tag),
        _ if is_number => {
            let length = scanner.span(1, |byte| is_word(byte) || b".%".contains(&byte));
            scanner.take(length, Constant);
        }
        _ if is_word(byte) || byte == b'-' && is_in_name(next) => name(scanner, kind),
        _ => scanner.skip(1),
    }
}

fn name(scanner: &mut Scanner, kind: Statement) {
    let length = scanner.span(1, is_in_name);
    let (name, after) = (&scanner.rest()[..length], scanner.byte(length));
    let class = match (kind, name) {
        (Statement::Selector, _) if scanner.before().ends_with('[') => Property,
        (Statement::Selector, "from" | "to") => Keyword,
        (Statement::Selector, _) => Tag,
        (Statement::AtRule, "and" | "not" | "only" | "or") => Keyword,
        _ if after == b'(' => Function,
        _ if after == b':' => Property,
        _ => Plain,
    };
    scanner.take(length, class);
    // An address needs no quotes, and may hold `;` or `/*`.
    if name == "url" && after == b'(' && !b"\"'".contains(&scanner.byte(1)) {
        scanner.skip(1);
        scanner.take(scanner.span(0, |byte| !b")\n".contains(&byte)), Text);
    }
}
