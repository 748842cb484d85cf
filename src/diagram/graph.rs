//! Parses a diagram, checks and tidies what the library made of it, and puts that into words.

use html5gum::{Token, Tokenizer};
use mermaid_rs_renderer::{self as mermaid, DiagramKind, Graph, ParseError};

use super::drawing::Undrawn;
use super::limits;

/// The tags that only style a label's text, which is drawn plain.
const STYLING: [&str; 12] = [
    "b", "i", "u", "em", "strong", "code", "tt", "small", "big", "sub", "sup", "center",
];

pub fn parse(text: &str) -> Result<Graph, Undrawn> {
    let line_of = |part: &str| Some(text.lines().position(|line| line.contains(part))? + 1);
    let unreadable = |part: &str| {
        Undrawn::new(format!("`{}` cannot be read", part.trim())).on_line(line_of(part.trim()))
    };
    match mermaid::validator::validate(text) {
        // Mermaid adds a participant where it is first named, and so does the library's parser.
        Ok(()) | Err(ParseError::UnknownParticipant { .. }) => {}
        Err(ParseError::UnclosedSubgraph { opened_at }) => {
            return Err(Undrawn::new("this has no `end`").on_line(Some(opened_at as usize)));
        }
        Err(ParseError::UnexpectedToken { line, found, .. }) => {
            let undrawn = Undrawn::new(format!("`{found}` is out of place"));
            return Err(undrawn.on_line(Some(line as usize)));
        }
        Err(other) => return Err(Undrawn::new(other.to_string())),
    }
    let parsed = mermaid::parse_mermaid(text).map_err(|error| {
        let message = error.to_string();
        match message.split_once("syntax: ") {
            Some((_, part)) => unreadable(part),
            None => Undrawn::new(message),
        }
    });
    let graph = parsed?.graph;
    limits::check("nodes", graph.nodes.len(), limits::NODES)?;
    limits::check("arrows", graph.edges.len(), limits::EDGES)?;
    // What the library cannot read of a flowchart, it takes for the name of a node.
    let is_misread = |id: &&String| id.contains(['[', ']', '(', ')', '{', '}', '"', '|', '>']);
    match graph.nodes.keys().find(is_misread) {
        Some(id) if graph.kind == DiagramKind::Flowchart => Err(unreadable(id)),
        _ => Ok(graph),
    }
}

/// Turns each label into the text that Mermaid would show for it.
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
}

/// Breaks lines at `<br>`, drops styling, and decodes `&amp;` and Mermaid's own `#amp;`. Any other
/// tag is text, as in `Vec<T>`.
fn plain(label: &str) -> String {
    let markdown = label.strip_prefix('`').and_then(|it| it.strip_suffix('`'));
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
    let mut tokens = Tokenizer::new(&entity).flatten();
    let (Some(Token::String(decoded)), None) = (tokens.next(), tokens.next()) else {
        return None;
    };
    let decoded = String::from_utf8_lossy(&decoded).into_owned();
    (decoded.chars().count() == 1).then(|| (decoded, name.len() + 2))
}

/// Each arrow as "Ready → Playing: Start", and then each node that has none, for a reader who cannot
/// see them. It adds no words, so it is in the author's language.
pub fn describe(graph: &Graph) -> Option<String> {
    if graph.edges.is_empty() {
        return None;
    }
    let name = |id: &String| match graph.nodes.get(id).map(|node| node.label.trim()) {
        // The start and the end of a state diagram have no label.
        Some("") => "●".to_owned(),
        label => label.unwrap_or(id).replace("\n---", ""),
    };
    let arrows = graph.edges.iter().map(|edge| {
        let arrow = match (edge.arrow_start, edge.arrow_end) {
            (true, true) => "↔",
            (true, false) => "←",
            (false, true) => "→",
            (false, false) => "—",
        };
        let label = edge.label.as_ref().map(|label| format!(": {label}"));
        let (from, to) = (name(&edge.from), name(&edge.to));
        format!("{from} {arrow} {to}{}", label.unwrap_or_default())
    });
    let is_alone = |id: &&String| {
        graph
            .edges
            .iter()
            .all(|it| it.from != **id && it.to != **id)
    };
    let sentences = Vec::from_iter(arrows.chain(graph.nodes.keys().filter(is_alone).map(name)));
    Some(sentences.join(". ").replace('\n', " ") + ".")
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
