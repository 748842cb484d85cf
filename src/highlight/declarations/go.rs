//! The items of Go. A method belongs to the type of its receiver.

use super::words::Words;
use super::{DeclarationList, Parent};

pub fn file(outline: &mut DeclarationList) {
    let (words, top) = (outline.words, Parent::default());
    for (first, last) in statements(words, 0, words.count()) {
        match (words.text(first), words.text(first + 1)) {
            ("func", "(") => {
                let close = words.close(first + 1);
                let receiver = (first + 2..close).take_while(|&at| words.text(at) != "[");
                let receiver = receiver.last().map_or("", |at| words.text(at));
                let name = format!("{receiver}::{}", words.text(close + 1));
                outline.add(&top, &name, (first, last), false);
            }
            ("type" | "const" | "var", "(") => {
                for (first, last) in statements(words, first + 2, words.close(first + 1)) {
                    declaration(outline, &top, first, (first, last), false);
                }
            }
            ("func", name) => drop(outline.add(&top, name, (first, last), false)),
            ("type" | "const" | "var", _) => {
                declaration(outline, &top, first + 1, (first, last), false);
            }
            _ => {}
        }
    }
}

/// The first and last word of each statement between two indexes.
fn statements(words: &Words, mut first: usize, end: usize) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    while first < end {
        let last = words.statement_end(first, end, &[";"]);
        found.push((first, last));
        first = last + 1;
    }
    found
}

/// Notes the names that start at `name`, and the members of a struct or an interface.
fn declaration(
    outline: &mut DeclarationList,
    parent: &Parent,
    mut name: usize,
    extent: (usize, usize),
    minor: bool,
) {
    let (words, mut inner) = (outline.words, None);
    while name <= extent.1 && words.is_name(name) && words.text(name + 1) != "." {
        inner = outline.add(parent, words.text(name), extent, minor);
        if words.text(name + 1) != "," {
            break;
        }
        name += 2;
    }
    let is_generic = words.text(name + 1) == "[";
    let keyword = if is_generic {
        words.close(name + 1)
    } else {
        name
    } + 1;
    if let Some(inner) = inner.filter(|_| matches!(words.text(keyword), "struct" | "interface")) {
        let end = words.close(keyword + 1).min(extent.1);
        for (first, last) in statements(words, keyword + 2, end) {
            declaration(outline, &inner, first, (first, last), true);
        }
    }
}
