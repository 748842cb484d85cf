//! Shell scripts, in which the first word of each command is coloured as a function.

use super::scanner::{Scanner, is_word, run};
use crate::highlight::token::TokenClass::*;

/// A command follows each of these keywords.
const LEADING: [&str; 8] = [
    "do", "elif", "else", "function", "if", "then", "until", "while",
];
const OTHER_KEYWORDS: [&str; 11] = [
    "case", "declare", "done", "esac", "export", "fi", "for", "local", "readonly", "select",
    "unset",
];

pub fn script(scanner: &mut Scanner) {
    while scanner.peek().is_some() {
        commands(scanner);
        scanner.skip(1);
    }
}

fn is_in_word(byte: u8) -> bool {
    byte > b' ' && !b"\"'`$\\;&|()<>".contains(&byte)
}

/// The word that ends the here-document which `text` opens, and where that word starts and ends.
pub fn heredoc_end(text: &str) -> Option<(&str, usize, usize)> {
    let rest = text.strip_prefix("<<")?.trim_start_matches(['-', ' ']);
    let name = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
    let (start, quotes) = (text.len() - rest.len(), 2 * (rest.len() - name.len()));
    let name = &name[..run(name, is_word)];
    (name.starts_with(char::is_alphabetic)).then_some((name, start, start + name.len() + quotes))
}

/// Reads up to the first `)` that closes nothing.
fn commands(scanner: &mut Scanner) {
    let (mut depth, mut expects_command, mut keyword) = (0, true, "");
    // An assignment's value is no command, though one may follow it.
    let (mut in_value, mut heredoc) = (false, None);
    while let Some(byte) = scanner.peek() {
        let starts_word = !scanner
            .before()
            .ends_with(|it: char| !" \t\n;(|&`".contains(it));
        in_value &= !starts_word && !b"\n;&|".contains(&byte);
        match byte {
            b' ' | b'\t' | b'\r' => scanner.skip(1),
            b'\\' => scanner.skip(2),
            b'#' if starts_word => scanner.take_line(Comment),
            b')' if depth == 0 => return,
            b'(' if scanner.sees("((") => scanner.take_through(2, "))", Plain),
            b'&' if scanner.before().ends_with('>') => scanner.skip(1),
            b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'`' => {
                depth += i32::from(byte == b'(') - i32::from(byte == b')');
                (expects_command, keyword) = (!in_value, "");
                // A command follows the `)` of a pattern or a function's name, but not an array's.
                expects_command &= byte != b')' || scanner.byte(1) == b' ';
                scanner.skip(1);
                if let Some(end) = heredoc.take_if(|_| byte == b'\n') {
                    heredoc_body(scanner, end);
                }
            }
            b'<' if scanner.sees("<<<") => scanner.skip(3),
            b'<' if let Some((name, start, end)) = heredoc_end(scanner.rest()) => {
                heredoc = Some(name);
                scanner.skip(start);
                scanner.take(end - start, Text);
            }
            b'"' | b'\'' | b'$' => {
                expects_command &= in_value;
                match byte {
                    b'"' => double_quoted(scanner),
                    b'\'' => scanner.take_through(1, "'", Text),
                    _ => expansion(scanner),
                }
            }
            _ => {
                let word = &scanner.rest()[..scanner.span(1, is_in_word)];
                let name = run(word, is_word);
                let may_assign = expects_command || OTHER_KEYWORDS.contains(&keyword);
                if in_value {
                    scanner.skip(word.len());
                } else if may_assign
                    && name > 0
                    && word[name..].trim_start_matches('+').starts_with('=')
                {
                    scanner.take(name, Variable);
                    in_value = true;
                } else if expects_command
                    && (LEADING.contains(&word) || OTHER_KEYWORDS.contains(&word))
                    || word == "in" && matches!(keyword, "for" | "case" | "select")
                {
                    (expects_command, keyword) = (LEADING.contains(&word), word);
                    scanner.take(word.len(), Keyword);
                } else {
                    let is_command = expects_command && word.bytes().any(is_word);
                    expects_command &= matches!(word, "!" | "{");
                    scanner.take(word.len(), if is_command { Function } else { Plain });
                }
            }
        }
    }
}

fn heredoc_body(scanner: &mut Scanner, end: &str) {
    while scanner.peek().is_some() {
        let is_last = scanner.rest()[..scanner.line_length()].trim() == end;
        scanner.take_through(0, "\n", Text);
        if is_last {
            return;
        }
    }
}

fn double_quoted(scanner: &mut Scanner) {
    scanner.take(1, Text);
    while let Some(byte) = scanner.peek() {
        match byte {
            b'"' => return scanner.take(1, Text),
            b'\\' => scanner.take(2, Text),
            b'$' if scanner.byte(1) > b' ' && scanner.byte(1) != b'"' => expansion(scanner),
            _ => scanner.take(1, Text),
        }
    }
}

/// Takes what a `$` starts.
fn expansion(scanner: &mut Scanner) {
    match scanner.byte(1) {
        b'(' if scanner.sees("$((") => scanner.take_through(3, "))", Plain),
        b'(' => {
            scanner.skip(2);
            scanner.nested(commands);
            scanner.skip(1);
        }
        b'{' => scanner.take_through(2, "}", Variable),
        b'@' | b'*' | b'#' | b'?' | b'!' | b'$' => scanner.take(2, Variable),
        next if is_word(next) => scanner.take(scanner.span(1, is_word), Variable),
        _ => scanner.skip(1),
    }
}
