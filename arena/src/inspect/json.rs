//! Writes the little JSON that leaves a demo. A serialisation library would slow every first build,
//! and leave parts of itself in the wasm that readers download.

use super::hex_digit;

/// A JSON string.
pub(crate) fn string(text: &str) -> String {
    // Not `&text[..]`, whose panic would leave 3 KB of Unicode tables in the readers' wasm.
    let part = |from, to| text.get(from..to).unwrap_or_default();
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    let mut done = 0;
    for (at, &byte) in text.as_bytes().iter().enumerate() {
        if byte == b'"' || byte == b'\\' || byte < b' ' {
            out += part(done, at);
            out += "\\u00";
            out.push(hex_digit(byte >> 4));
            out.push(hex_digit(byte));
            done = at + 1;
        }
    }
    out + part(done, text.len()) + "\""
}

/// An array of items that are JSON already.
pub(crate) fn array(items: &mut dyn Iterator<Item = String>) -> String {
    format!("[{}]", commas(items))
}

/// An object whose values are JSON already.
pub(crate) fn object(fields: &[(&str, String)]) -> String {
    let mut pairs = fields
        .iter()
        .map(|(name, value)| string(name) + ":" + value);
    format!("{{{}}}", commas(&mut pairs))
}

fn commas(items: &mut dyn Iterator<Item = String>) -> String {
    let first = items.next().unwrap_or_default();
    items.fold(first, |list, item| list + "," + &item)
}
