//! YAML, a line at a time.

use super::data::string_or_key;
use super::quoted::Quoting;
use super::scanner::{Scanner, run};
use crate::highlight::token::TokenClass::*;

pub fn document(scanner: &mut Scanner) {
    // These are the open `[` and `{`, and the column of the last key or dash.
    let (mut flows, mut parent) = (0_usize, 0);
    let mut line = scanner.rest();
    while let Some(byte) = scanner.peek() {
        let column = line.len() - scanner.rest().len();
        let stands_alone = scanner.byte(1) <= b' ';
        match byte {
            b'\n' => {
                scanner.skip(1);
                line = scanner.rest();
            }
            b' ' | b'\t' | b'\r' | b',' => scanner.skip(1),
            b'#' => scanner.take_line(Comment),
            b'-' if column == 0 && scanner.sees("---") => scanner.take(3, Meta),
            b'-' | b'?' if stands_alone => {
                parent = column;
                scanner.skip(1);
            }
            b':' if stands_alone || flows > 0 => scanner.skip(1),
            b'[' | b'{' | b']' | b'}' => {
                flows = flows.saturating_add_signed(if b"[{".contains(&byte) { 1 } else { -1 });
                scanner.skip(1);
            }
            b'&' | b'*' | b'!' => {
                let length = scanner.span(1, |byte| byte > b' ' && !b",]}".contains(&byte));
                scanner.take(length, if byte == b'!' { Meta } else { Variable });
            }
            b'|' | b'>' if flows == 0 => scanner.take(block_length(scanner.rest(), parent), Text),
            b'"' | b'\'' => {
                let quoting = Quoting {
                    has_escapes: byte == b'"',
                    spans_lines: true,
                    ..Quoting::simple(&scanner.rest()[..1])
                };
                string_or_key(scanner, quoting, b":");
                if scanner.sees(":") {
                    parent = column;
                }
            }
            _ => {
                let scalar = scalar(scanner.rest(), flows > 0);
                let class = if scanner.byte(scalar.len()) == b':' {
                    parent = column;
                    Property
                } else if is_constant(scalar.trim_end()) {
                    Constant
                } else {
                    Text
                };
                scanner.take(scalar.trim_end().len().max(1), class);
            }
        }
    }
}

/// The text without quotes that starts `text`.
fn scalar(text: &str, in_flow: bool) -> &str {
    let bytes = text.as_bytes();
    let ends = |at: usize| match (bytes[at], *bytes.get(at + 1).unwrap_or(&b'\n')) {
        (b'\n', _) | (b' ', b'#') => true,
        (b':', next) => next <= b' ',
        (byte, _) => in_flow && b",]}".contains(&byte),
    };
    &text[..(1..bytes.len()).find(|&at| ends(at)).unwrap_or(bytes.len())]
}

/// The length of a `|` or `>` and of the lines after it that are indented past `parent`.
fn block_length(text: &str, parent: usize) -> usize {
    let mut lines = text.split('\n');
    let first = lines.next().map_or(1, str::len);
    let inside = |line: &&str| line.trim().is_empty() || run(line, |byte| byte == b' ') > parent;
    first
        + lines
            .take_while(inside)
            .map(|it| it.len() + 1)
            .sum::<usize>()
}

fn is_constant(scalar: &str) -> bool {
    let is_digit = |it: char| it.is_ascii_digit();
    let is_number = scalar.contains(is_digit) && scalar.parse::<f64>().is_ok();
    let is_date = scalar.len() == 10 && scalar.split('-').all(|part| part.chars().all(is_digit));
    is_number
        || is_date
        || ["true", "false", "null", "~"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(scalar))
}
