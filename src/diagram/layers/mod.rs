//! Lays out boxes and arrows in layers, as Mermaid does, with room kept for every label. The library
//! measures and paints them, but its own layout lets labels fall behind nodes and arrows double back.

mod grid;
mod heads;
mod measure;
mod nest;
mod order;
mod place;
mod route;

use std::collections::BTreeMap;

use mermaid_rs_renderer::layout::{DiagramData, TextBlock};
use mermaid_rs_renderer::{
    DiagramKind, Graph, Layout, LayoutConfig, NodeShape, StateNotePosition, Subgraph, Theme,
    compute_layout,
};

use nest::{GraphEdge, Nest, Thing};
use route::{Contour, Corners, Xy};

/// The library lays out the kinds that are not drawn in layers.
pub fn lay_out(graph: &Graph, theme: &Theme, config: &LayoutConfig) -> Layout {
    let stub = match graph.kind {
        DiagramKind::Flowchart | DiagramKind::State => 13.0,
        // Their arrowheads are longer, and may have a number beside them.
        DiagramKind::Class | DiagramKind::Er => 24.0,
        _ => return compute_layout(graph, theme, config),
    };
    let mut layout = measure::measure(graph, theme, config);
    arrange(graph, &mut layout, stub);
    heads::fit(&mut layout);
    layout
}

fn arrange(graph: &Graph, layout: &mut Layout, stub: f32) {
    // A group comes before those within it, which is also the order to paint them in.
    (layout.subgraphs).sort_by_key(|group| {
        let index = graph
            .subgraphs
            .iter()
            .position(|it| it.label == group.label && it.nodes == group.nodes);
        (std::cmp::Reverse(group.nodes.len()), index)
    });
    let (mut things, by_id) = things(graph, layout);
    if let DiagramData::Graph { state_notes } = &layout.diagram {
        for note in state_notes {
            let side = usize::from(note.position == StateNotePosition::RightOf);
            let room = &mut things[by_id[&note.target]].notes[side];
            *room = [room[0].max(note.width), room[1] + note.height];
        }
    }
    let connections = layout.edges.iter().map(|edge| GraphEdge {
        ends: [by_id[&edge.from], by_id[&edge.to]],
        label: (edge.label.as_ref()).map_or([0.0; 2], |it| [it.width + 10.0, it.height + 6.0]),
        ..GraphEdge::default()
    });
    let root = things.len() - 1;
    let mut nest = Nest {
        things,
        connections: connections.collect(),
        stub,
    };
    nest.arrange(root, graph.direction);
    [layout.width, layout.height] = nest.things[root].contour.size;
    move_boxes(&nest, &by_id, layout);
    move_arrows(&nest, layout);
}

/// The groups, the nodes and then the whole drawing, and the index of each by its id.
fn things(graph: &Graph, layout: &Layout) -> (Vec<Thing>, BTreeMap<String, usize>) {
    let groups = &layout.subgraphs;
    let mut by_id = BTreeMap::new();
    let mut things = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let is_same = |it: &&Subgraph| it.label == group.label && it.nodes == group.nodes;
        let written = graph.subgraphs.iter().find(is_same);
        by_id.extend(written.and_then(|it| Some((it.id.clone()?, index))));
        let holds = |outer: &Vec<String>| group.nodes.iter().all(|it| outer.contains(it));
        let TextBlock { width, height, .. } = group.label_block;
        things.push(Thing {
            parent: groups[..index].iter().rposition(|it| holds(&it.nodes)),
            title: Some(if group.label.is_empty() {
                [0.0; 2]
            } else {
                [width, height + 10.0]
            }),
            direction: written.and_then(|it| it.direction),
            ..Thing::default()
        });
    }
    let mut nodes = Vec::from_iter(
        layout
            .nodes
            .values()
            .filter(|it| !by_id.contains_key(&it.id)),
    );
    nodes.sort_by_key(|node| graph.node_order.get(&node.id));
    for node in nodes {
        by_id.insert(node.id.clone(), things.len());
        let corners = match node.shape {
            NodeShape::Circle | NodeShape::DoubleCircle => Corners::Elliptic,
            NodeShape::Diamond => Corners::Diamond,
            _ => Corners::Square,
        };
        things.push(Thing {
            parent: groups.iter().rposition(|it| it.nodes.contains(&node.id)),
            contour: Contour {
                size: [node.width, node.height],
                corners,
            },
            ..Thing::default()
        });
    }
    let root = things.len();
    for thing in &mut things {
        thing.parent.get_or_insert(root);
    }
    things.push(Thing::default());
    (things, by_id)
}

/// Where a point that is measured from a group's corner lies in the whole drawing.
fn absolute(nest: &Nest, group: usize, point: Xy) -> Xy {
    let Thing {
        parent,
        centre,
        contour,
        ..
    } = nest.things[group];
    parent.map_or(point, |parent| {
        let outer = [0, 1].map(|axis| point[axis] + centre[axis] - contour.size[axis] / 2.0);
        absolute(nest, parent, outer)
    })
}

fn move_boxes(nest: &Nest, by_id: &BTreeMap<String, usize>, layout: &mut Layout) {
    for (index, group) in layout.subgraphs.iter_mut().enumerate() {
        [group.x, group.y] = absolute(nest, index, [0.0; 2]);
        [group.width, group.height] = nest.things[index].contour.size;
    }
    for node in layout.nodes.values_mut() {
        [node.x, node.y] = absolute(nest, by_id[&node.id], [0.0; 2]);
        // A group that arrows name has a node too, which shows only if the group is empty.
        node.hidden = by_id[&node.id] < layout.subgraphs.len();
        node.anchor_subgraph = None;
    }
    let DiagramData::Graph { state_notes } = &mut layout.diagram else {
        return;
    };
    // The notes on one side of a state are stacked.
    let mut stacked = BTreeMap::new();
    for note in state_notes {
        let at = by_id[&note.target];
        let (thing, side) = (
            &nest.things[at],
            usize::from(note.position == StateNotePosition::RightOf),
        );
        let [x, y] = absolute(nest, thing.parent.unwrap_or(at), thing.note_centres[side]);
        let above = stacked.entry((at, side)).or_insert(0.0);
        (note.x, note.y) = (
            x - note.width / 2.0,
            y - thing.notes[side][1] / 2.0 + *above,
        );
        *above += note.height;
    }
}

fn move_arrows(nest: &Nest, layout: &mut Layout) {
    for (edge, connection) in layout.edges.iter_mut().zip(&nest.connections) {
        let legs = connection.legs.iter();
        let points =
            legs.flat_map(|(group, path)| path.iter().map(|&it| absolute(nest, *group, it)));
        edge.points = points.map(Into::into).collect();
        edge.points.dedup();
        // An arrow from a group's own frame has no cell for its label.
        let label = connection
            .label_at
            .map(|(group, at)| absolute(nest, group, at).into());
        edge.label_anchor = label.or(edge.points.get(edge.points.len() / 2).copied());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagram::{flowchart, palette};

    #[test]
    fn labels_and_nodes_stay_apart_and_arrows_join_their_nodes() {
        for direction in ["TD", "BT", "LR", "RL"] {
            let text = format!(
                "graph {direction}\nA -- a long label --> B -- back again --> A -- past --> D\n\
                 subgraph G\nB -- in --> C -- itself --> C\nend\nC -- out --> D -- up --> B"
            );
            let graph = flowchart::read(&text).unwrap();
            let (theme, config) = palette::settings(graph.kind);
            let layout = lay_out(&graph, &theme, &config);

            let nodes = layout.nodes.values();
            let mut boxes = Vec::from_iter(nodes.map(|it| [it.x, it.y, it.width, it.height]));
            for edge in &layout.edges {
                let (label, (x, y)) = (edge.label.as_ref().unwrap(), edge.label_anchor.unwrap());
                let TextBlock { width, height, .. } = *label;
                boxes.push([x - width / 2.0, y - height / 2.0, width, height]);
                for (id, point) in [
                    (&edge.from, edge.points.first()),
                    (&edge.to, edge.points.last()),
                ] {
                    let (node, (x, y)) = (&layout.nodes[id], point.unwrap());
                    let outside = [
                        node.x - x,
                        x - node.x - node.width,
                        node.y - y,
                        y - node.y - node.height,
                    ];
                    let distance = outside.into_iter().fold(f32::MIN, f32::max);
                    assert!(distance.abs() < 0.1, "{direction}: {id} is {distance} away");
                }
            }
            for (at, a) in boxes.iter().enumerate() {
                for b in &boxes[..at] {
                    let is_apart = |axis: usize| {
                        a[axis] >= b[axis] + b[axis + 2] || b[axis] >= a[axis] + a[axis + 2]
                    };
                    assert!(is_apart(0) || is_apart(1), "{direction}: {a:?} and {b:?}");
                }
            }
        }
    }
}
