//! Has the library measure a diagram's boxes and labels. It is not shown the arrows, whose routing
//! would take most of its time and then be replaced.

use mermaid_rs_renderer::layout::TextBlock;
use mermaid_rs_renderer::{Edge, EdgeLayout, Graph, Layout, LayoutConfig, Theme, compute_layout};

/// Everything has its size and its style, but no useful position.
pub fn measure(graph: &Graph, theme: &Theme, config: &LayoutConfig) -> Layout {
    let boxes = Graph {
        edges: Vec::new(),
        ..graph.clone()
    };
    let text = |label: &Option<String>| -> Option<TextBlock> {
        let mut alone = Graph::new();
        alone.ensure_node("label", Some(label.clone()?), None);
        let (_, node) = compute_layout(&alone, theme, config).nodes.pop_first()?;
        Some(node.label)
    };
    let arrow = |(index, edge): (usize, &Edge)| {
        let style = graph.edge_styles.get(&index);
        let style = style.or(graph.edge_style_default.as_ref());
        EdgeLayout {
            from: edge.from.clone(),
            to: edge.to.clone(),
            label: text(&edge.label),
            start_label: text(&edge.start_label),
            end_label: text(&edge.end_label),
            label_anchor: None,
            start_label_anchor: None,
            end_label_anchor: None,
            points: Vec::new(),
            directed: edge.directed,
            arrow_start: edge.arrow_start,
            arrow_end: edge.arrow_end,
            arrow_start_kind: edge.arrow_start_kind,
            arrow_end_kind: edge.arrow_end_kind,
            start_decoration: edge.start_decoration,
            end_decoration: edge.end_decoration,
            style: edge.style,
            override_style: style.cloned().unwrap_or_default(),
        }
    };
    Layout {
        edges: graph.edges.iter().enumerate().map(arrow).collect(),
        ..compute_layout(&boxes, theme, config)
    }
}
