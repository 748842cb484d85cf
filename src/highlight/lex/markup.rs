//! HTML and XML, and the elements of JSX.

use super::scanner::{Scanner, is_word, run};
use super::{lex, lex_hole};
use crate::highlight::language::Language;
use crate::highlight::token::TokenClass::*;

fn is_in_name(byte: u8) -> bool {
    is_word(byte) || b"-:.@".contains(&byte)
}

pub fn html(scanner: &mut Scanner) {
    while let Some(byte) = scanner.peek() {
        match (byte, scanner.byte(1)) {
            _ if scanner.sees("<!--") => scanner.take_through(4, "-->", Comment),
            _ if scanner.sees("<![CDATA[") => scanner.take_through(9, "]]>", Text),
            (b'<', b'!' | b'?') => scanner.take_through(2, ">", Meta),
            (b'<', next) if next == b'/' || next.is_ascii_alphabetic() => {
                let tag = tag(scanner, None);
                embedded(scanner, tag);
            }
            _ => text(scanner),
        }
    }
}

/// Takes an entity, or else at least one byte of text.
fn text(scanner: &mut Scanner) {
    let name = scanner.span(1, |byte| byte.is_ascii_alphanumeric() || byte == b'#');
    if scanner.sees("&") && name > 1 && scanner.byte(name) == b';' {
        scanner.take(name + 1, Escape);
    } else {
        scanner.skip(scanner.span(1, |byte| !b"<&{".contains(&byte)));
    }
}

/// Takes the tag that starts here, and gives its text. In JSX, braces hold code in `script`.
fn tag<'a>(scanner: &mut Scanner<'a>, script: Option<Language>) -> &'a str {
    let start = scanner.rest();
    scanner.skip(if scanner.sees("</") { 2 } else { 1 });
    scanner.take(scanner.span(0, is_in_name), Tag);
    while let Some(byte) = scanner.peek().filter(|&byte| byte != b'<') {
        match (byte, script) {
            (b'>', _) => {
                scanner.skip(1);
                break;
            }
            (b'"', _) => scanner.take_through(1, "\"", Text),
            (b'\'', _) => scanner.take_through(1, "'", Text),
            (b'{', Some(language)) => hole(scanner, language),
            (b'=', None) if !b"\"'".contains(&scanner.byte(1)) => {
                scanner.skip(1);
                scanner.take(scanner.span(0, |byte| byte > b' ' && byte != b'>'), Text);
            }
            _ if is_in_name(byte) => scanner.take(scanner.span(1, is_in_name), Property),
            _ => scanner.skip(1),
        }
    }
    &start[..start.len() - scanner.rest().len()]
}

/// Takes the content of the element that `tag` opens, if that is a script or a stylesheet.
fn embedded(scanner: &mut Scanner, tag: &str) {
    let name = &tag[1..1 + run(&tag[1..], is_in_name)];
    let language = match &*name.to_ascii_lowercase() {
        _ if tag.ends_with("/>") => return,
        "script" if tag.contains("x-shader") || tag.contains("/glsl") => Language::Glsl,
        "script" => Language::JavaScript,
        "style" => Language::Css,
        _ => return,
    };
    let rest = scanner.rest();
    let mut ends = rest.match_indices("</").map(|(at, _)| at);
    let end = ends.find(|at| {
        let closed = rest.get(at + 2..at + 2 + name.len());
        closed.is_some_and(|closed| closed.eq_ignore_ascii_case(name))
    });
    scanner.within(end.unwrap_or(rest.len()), |scanner| lex(language, scanner));
}

/// Whether `text` starts with an element, and not with the `<T>` of a generic function.
pub fn opens_jsx(text: &str) -> bool {
    let (name, after) = text[1..].split_at(run(&text[1..], is_in_name));
    let is_generic = [",", " extends ", ">("]
        .iter()
        .any(|it| after.starts_with(it));
    text.starts_with("<>") || name.starts_with(char::is_alphabetic) && !is_generic
}

/// Takes an element with all that is in it.
pub fn jsx(scanner: &mut Scanner, language: Language) {
    let mut depth = 0;
    while let Some(byte) = scanner.peek() {
        match byte {
            b'<' => match tag(scanner, Some(language)) {
                tag if tag.starts_with("</") => depth -= 1,
                tag => depth += i32::from(!tag.ends_with("/>")),
            },
            b'{' => hole(scanner, language),
            _ => text(scanner),
        }
        if depth <= 0 {
            return;
        }
    }
}

fn hole(scanner: &mut Scanner, language: Language) {
    scanner.skip(1);
    lex_hole(language, scanner);
    scanner.skip(1);
}
