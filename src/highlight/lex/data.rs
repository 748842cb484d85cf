//! TOML and JSON.

use super::quoted::Quoting;
use super::scanner::{Scanner, is_word};
use crate::highlight::token::TokenClass::*;

/// Whether a byte can be part of a bare key, a number or a date.
fn is_bare(byte: u8) -> bool {
    is_word(byte) || b"+-".contains(&byte)
}

pub fn toml(scanner: &mut Scanner) {
    // Within an array, a line that starts with `[` is no table's header.
    let mut arrays = 0_usize;
    while let Some(byte) = scanner.peek() {
        match byte {
            b'#' => scanner.take_line(Comment),
            b'[' if arrays == 0 && scanner.starts_line() => {
                scanner.skip(scanner.span(1, |byte| byte == b'['));
                scanner.take(scanner.span(0, |byte| !b"]\n".contains(&byte)), Tag);
            }
            b'[' | b']' => {
                arrays = arrays.saturating_add_signed(if byte == b'[' { 1 } else { -1 });
                scanner.skip(1);
            }
            b'"' | b'\'' => {
                let mut quoting = Quoting::single_or_triple(scanner.rest());
                quoting.has_escapes = byte == b'"';
                string_or_key(scanner, quoting, b"=.");
            }
            _ if is_bare(byte) => {
                let length = scanner.span(1, |byte| is_bare(byte) || b".:".contains(&byte));
                let is_key =
                    sign_after(scanner, length) == b'=' || scanner.byte(length - 1) == b'.';
                let is_key = is_key && !scanner.rest()[..length].ends_with("..");
                let class = if is_key {
                    Property
                } else if is_constant(&scanner.rest()[..length]) {
                    Constant
                } else {
                    Plain
                };
                scanner.take(length, class);
            }
            _ => scanner.skip(1),
        }
    }
}

pub fn json(scanner: &mut Scanner) {
    while let Some(byte) = scanner.peek() {
        match (byte, scanner.byte(1)) {
            (b'/', b'/') => scanner.take_line(Comment),
            (b'/', b'*') => scanner.take_through(2, "*/", Comment),
            (b'"', _) => string_or_key(scanner, Quoting::simple("\""), b":"),
            _ if is_bare(byte) => {
                let length = scanner.span(1, |byte| is_bare(byte) || byte == b'.');
                let is_constant = is_constant(&scanner.rest()[..length]);
                scanner.take(length, if is_constant { Constant } else { Plain });
            }
            _ => scanner.skip(1),
        }
    }
}

fn is_constant(word: &str) -> bool {
    let unsigned = word.trim_start_matches(['+', '-']);
    unsigned.starts_with(|first: char| first.is_ascii_digit())
        || matches!(unsigned, "true" | "false" | "null" | "inf" | "nan")
}

/// The first byte that is not a space, from `length` bytes ahead.
fn sign_after(scanner: &Scanner, length: usize) -> u8 {
    scanner.byte(scanner.span(length, |byte| byte == b' '))
}

/// Takes a string, which is a key if one of `signs` follows it.
pub fn string_or_key(scanner: &mut Scanner, quoting: Quoting, signs: &[u8]) {
    let quote = scanner.byte(0);
    let length = 1 + scanner.span(1, |byte| byte != quote && byte != b'\n');
    if scanner.byte(length - 1) == quote
        && scanner.byte(length - 2) != b'\\'
        && signs.contains(&sign_after(scanner, length))
    {
        scanner.take(length, Property);
    } else {
        quoting.take(scanner, quoting.closing.len());
    }
}
