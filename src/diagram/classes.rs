//! Rewrites a class diagram in forms that the library reads.

use std::collections::BTreeMap;

use super::labels::is_in_name;

/// The library takes `Filter~T~` and `Filter` for two classes, so the first is written throughout. It
/// also reads an annotation such as `<<interface>>` only as a member on a line of its own.
pub fn simplify(text: &str) -> String {
    let declared = text.lines().filter_map(|line| {
        let whole = line.trim().strip_prefix("class ")?.trim_start();
        let whole = whole.split([' ', '{', '[', ':']).next()?;
        Some((whole.split_once('~')?.0, whole))
    });
    let generic = BTreeMap::from_iter(declared);
    let (mut simple, mut is_in_body) = (String::new(), false);
    for line in text.lines().map(str::trim) {
        let (head, rest) = line.split_at(line.find([':', '{']).unwrap_or(line.len()));
        if is_in_body {
            simple += line;
        } else if let Some((note, name)) =
            line.strip_prefix("<<").and_then(|it| it.split_once(">>"))
        {
            let name = with_generics(name.trim(), &generic);
            simple += &format!("class {name} {{\n<<{note}>>\n}}");
        } else {
            simple += &with_generics(head, &generic);
            simple += &rest.replacen("{ <<", "{\n<<", 1);
        }
        simple.push('\n');
        is_in_body = (is_in_body || rest.starts_with('{')) && !line.ends_with('}');
    }
    simple
}

fn with_generics(head: &str, generic: &BTreeMap<&str, &str>) -> String {
    let (mut written, mut is_quoted) = (String::new(), false);
    for piece in head.split_inclusive(|letter| !is_in_name(letter)) {
        let (name, after) = piece.split_at(piece.trim_end_matches(|it| !is_in_name(it)).len());
        let whole = generic.get(name).filter(|_| after != "~" && !is_quoted);
        written.extend([whole.copied().unwrap_or(name), after]);
        is_quoted ^= after == "\"";
    }
    written
}
