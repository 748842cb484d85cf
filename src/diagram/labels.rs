//! Turns the labels of a diagram into the text that Mermaid would show for them.

use html5gum::Token;
use mermaid_rs_renderer::{DiagramKind, Graph};

/// The tags that only style a label's text, which is drawn plain.
const STYLING: [&str; 12] = [
    "b", "i", "u", "em", "strong", "code", "tt", "small", "big", "sub", "sup", "center",
];

pub fn tidy(graph: &mut Graph) {
    let nodes = graph.nodes.values_mut().map(|node| &mut node.label);
    let edges = graph.edges.iter_mut().flat_map(|edge| &mut edge.label);
    let groups = graph.subgraphs.iter_mut().map(|group| &mut group.label);
    let notes = graph.sequence_notes.iter_mut().map(|note| &mut note.label);
    let state_notes = graph.state_notes.iter_mut().map(|note| &mut note.label);
    let labels = nodes.chain(edges).chain(groups).chain(notes);
    for label in labels.chain(state_notes) {
        *label = plain(label);
    }
    for node in graph.nodes.values_mut() {
        let lines = node.label.lines().enumerate();
        let lines = lines.map(|(at, line)| match graph.kind {
            DiagramKind::Class => generics(line),
            // With no font to measure, the library shows nothing of an attribute's first word.
            DiagramKind::Er if at > 1 => format!("_ {line}"),
            _ => line.to_owned(),
        });
        node.label = Vec::from_iter(lines).join("\n");
    }
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Mermaid writes `List<int>` as `List~int~`.
fn generics(line: &str) -> String {
    let marks = line.char_indices().map(|(at, c)| match c {
        '~' if at == 0 => c,
        '~' if line[at + 1..].starts_with(is_in_name) => '<',
        '~' => '>',
        _ => c,
    });
    marks.collect()
}

/// Breaks lines at `<br>`, drops styling, and decodes `&amp;` and Mermaid's own `#amp;`. Any other
/// tag is text, as in `Vec<T>`.
pub fn plain(label: &str) -> String {
    let markdown = label.strip_prefix('`').and_then(|it| it.strip_suffix('`'));
    let markdown = markdown.filter(|text| !text.contains('`'));
    let label = markdown.map_or(label.to_owned(), |text| text.replace("**", ""));
    let mut text = String::new();
    let mut rest = label.as_str();
    while let Some(at) = rest.find(['<', '&', '#']) {
        text.push_str(&rest[..at]);
        rest = &rest[at..];
        let (shown, length) = markup(rest).unwrap_or_else(|| (rest[..1].to_owned(), 1));
        text.push_str(&shown);
        rest = &rest[length..];
    }
    text + rest
}

/// What the tag or entity that starts `text` shows, and its length.
fn markup(text: &str) -> Option<(String, usize)> {
    if let Some(tag) = text.strip_prefix('<') {
        let (tag, _) = tag.split_once('>')?;
        let name = tag.trim_matches(['/', ' ']);
        let is_break = name.eq_ignore_ascii_case("br");
        let shown = if is_break { "\n" } else { "" };
        return (is_break || STYLING.contains(&name)).then(|| (shown.to_owned(), tag.len() + 2));
    }
    let (name, _) = text[1..].split_once(';')?;
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    let entity = format!("&{}{name};", if is_number { "#" } else { "" });
    let mut tokens = crate::html::tokens(entity.as_bytes());
    let (Some(Token::String(decoded)), None) = (tokens.next(), tokens.next()) else {
        return None;
    };
    let decoded = String::from_utf8_lossy(&decoded).into_owned();
    (decoded.chars().count() == 1).then(|| (decoded, name.len() + 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_keeps_its_text_and_loses_its_styling() {
        for (label, shown) in [
            ("<b>a</b><BR />b", "a\nb"),
            ("#quot;a#quot; &amp; #9829; &#35;", "\"a\" & ♥ #"),
            ("Vec<T> & C#; <script>", "Vec<T> & C#; <script>"),
            ("`**a** b`", "a b"),
        ] {
            assert_eq!(plain(label), shown);
        }
    }
}
