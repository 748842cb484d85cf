//! Reads a node of a flowchart, such as `A`, `A([Start]):::calm` or `A@{ shape: cyl }`.

use mermaid_rs_renderer::NodeShape::{self, *};

use super::reader::FlowchartReader;

/// What opens and closes each shape, and its names in `@{ shape: … }`. Longer marks come first.
const SHAPES: [(&str, &str, NodeShape, &str); 14] = [
    ("(((", ")))", DoubleCircle, "dbl-circ double-circle"),
    ("((", "))", Circle, "circle circ"),
    ("([", "])", Stadium, "stadium pill terminal"),
    ("(", ")", RoundRect, "rounded event"),
    (
        "[[",
        "]]",
        Subroutine,
        "subproc subprocess subroutine fr-rect",
    ),
    ("[(", ")]", Cylinder, "cyl cylinder database db"),
    ("[/", "/]", Parallelogram, "lean-r lean-right in-out"),
    ("[/", "\\]", Trapezoid, "trap-b trapezoid priority"),
    ("[\\", "\\]", ParallelogramAlt, "lean-l lean-left out-in"),
    ("[\\", "/]", TrapezoidAlt, "trap-t inv-trapezoid manual"),
    ("[", "]", Rectangle, "rect rectangle proc process"),
    ("{{", "}}", Hexagon, "hex hexagon prepare"),
    ("{", "}", Diamond, "diam diamond decision question"),
    (">", "]", Asymmetric, "odd"),
];

pub struct WrittenNode<'a> {
    pub id: &'a str,
    pub label: Option<String>,
    pub shape: Option<NodeShape>,
    pub class: Option<&'a str>,
}

pub fn read<'a>(reader: &mut FlowchartReader<'a>) -> Option<WrittenNode<'a>> {
    // An arrow may end one line, and its node start the next.
    reader.run(char::is_whitespace);
    let mut node = WrittenNode {
        id: name(reader)?,
        label: None,
        shape: None,
        class: None,
    };
    if reader.take("@{") {
        read_properties(reader, &mut node)?;
    } else if reader.rest.starts_with(['(', '[', '{', '>']) {
        let (label, shape) = bracketed(reader)?;
        (node.label, node.shape) = (Some(label), Some(shape));
    }
    if reader.take(":::") {
        node.class = Some(name(reader)?);
    }
    Some(node)
}

/// A hyphen is part of a name unless it starts an arrow.
fn name<'a>(reader: &mut FlowchartReader<'a>) -> Option<&'a str> {
    let rest = reader.rest;
    let ends = |&(at, c): &(usize, char)| match c {
        '-' => !rest[at + 1..].starts_with(char::is_alphanumeric),
        ':' => rest[at..].starts_with(":::"),
        _ => c.is_whitespace() || "()[]{}<>|&;=~@\"%".contains(c),
    };
    let end = rest.char_indices().find(ends);
    Some(reader.advance(end.map_or(rest.len(), |(at, _)| at))).filter(|name| !name.is_empty())
}

fn bracketed(reader: &mut FlowchartReader) -> Option<(String, NodeShape)> {
    let start = reader.rest;
    SHAPES.iter().find_map(|&(open, close, shape, _)| {
        reader.rest = start.strip_prefix(open)?;
        let is_quoted = reader.rest.trim_start().starts_with('"');
        let label = reader.label(&[close])?;
        // In `[/usr] --> B[/tmp/]`, the first node ends at its own bracket.
        let is_whole = is_quoted || !label.contains(&close[close.len() - 1..]);
        (is_whole && reader.take(close)).then_some((label, shape))
    })
}

/// Mermaid has many more shapes by name than the library draws. The others are rectangles.
fn read_properties(reader: &mut FlowchartReader, node: &mut WrittenNode) -> Option<()> {
    loop {
        reader.run(|c| c.is_whitespace() || c == ',');
        if reader.take("}") {
            return Some(());
        }
        let key = reader.until(&[":"])?.trim();
        reader.take(":");
        match (key, reader.label(&[",", "}", "\n"])?) {
            ("label", label) => node.label = Some(label),
            ("shape", name) => {
                let is_named = |names: &str| names.split(' ').any(|known| known == name);
                node.shape = SHAPES.iter().find(|it| is_named(it.3)).map(|it| it.2);
            }
            _ => {}
        }
    }
}
