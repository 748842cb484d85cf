//! Makes room at the ends of arrows for their heads and numbers, where the library paints them.

use mermaid_rs_renderer::layout::TextBlock;
use mermaid_rs_renderer::{DiagramKind, EdgeArrowhead, EdgeDecoration, EdgeLayout, Layout};

pub fn fit(layout: &mut Layout) {
    let mut feet = Vec::new();
    for edge in &mut layout.edges {
        let ([first, second, ..], [.., before, last]) = (&*edge.points, &*edge.points) else {
            continue;
        };
        let (start, end) = ([*first, *second], [*last, *before]);
        edge.start_label_anchor = edge.start_label.as_ref().map(|it| beside(start, it));
        edge.end_label_anchor = edge.end_label.as_ref().map(|it| beside(end, it));
        let last = edge.points.len() - 1;
        edge.points[0] = shortened(
            start,
            overhang(edge.arrow_start_kind, edge.start_decoration),
        );
        edge.points[last] = shortened(end, overhang(edge.arrow_end_kind, edge.end_decoration));
        // The library paints a crow's foot the right way round only at the start of a line.
        if layout.kind == DiagramKind::Er {
            feet.push(EdgeLayout {
                points: vec![edge.points[last], shortened(end, 12.0)],
                start_decoration: edge.end_decoration.take(),
                label: None,
                ..edge.clone()
            });
        }
    }
    layout.edges.append(&mut feet);
}

/// How far a head reaches past the end of its line, where a node would hide it.
fn overhang(head: Option<EdgeArrowhead>, mark: Option<EdgeDecoration>) -> f32 {
    match (head, mark) {
        (Some(EdgeArrowhead::OpenTriangle), _) => 17.0,
        (Some(_), _) | (_, Some(EdgeDecoration::Circle | EdgeDecoration::Cross)) => 5.5,
        (_, Some(EdgeDecoration::Diamond | EdgeDecoration::DiamondFilled) | None) => 0.0,
        (_, Some(EdgeDecoration::CrowsFootOne | EdgeDecoration::CrowsFootMany)) => 3.0,
        (_, Some(_)) => 9.0,
    }
}

/// The `end` of a line, moved towards its `next` point.
fn shortened([end, next]: [(f32, f32); 2], by: f32) -> (f32, f32) {
    let (x, y) = (next.0 - end.0, next.1 - end.1);
    let share = by / x.hypot(y).max(by + 1.0);
    (end.0 + x * share, end.1 + y * share)
}

/// The centre of a label that stands beside the `end` of a line.
fn beside([end, next]: [(f32, f32); 2], label: &TextBlock) -> (f32, f32) {
    let (right, down) = (label.width / 2.0 + 9.0, label.height / 2.0 + 4.0);
    if (next.0 - end.0).abs() < (next.1 - end.1).abs() {
        (end.0 + right, end.1 + down.copysign(next.1 - end.1))
    } else {
        (end.0 + right.copysign(next.0 - end.0), end.1 - down - 3.0)
    }
}
