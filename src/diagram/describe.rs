//! Puts a diagram into words, for a reader who cannot see it.

use mermaid_rs_renderer::Graph;

/// Each arrow as "Ready → Playing: Start", and then each node that has none.
/// It adds no words, so it is in the author's language.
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
