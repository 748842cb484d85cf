//! Writes the little JSON that leaves a demo. A serialisation library would slow every first build,
//! and leave parts of itself in the wasm that readers download.

/// A JSON string.
pub(crate) fn string(text: &str) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | ..' ' => out += &format!("\\u{:04x}", u32::from(character)),
            _ => out.push(character),
        }
    }
    out + "\""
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
