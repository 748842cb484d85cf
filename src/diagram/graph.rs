//! Parses a diagram, and mends or refuses what the library would misread.

use mermaid_rs_renderer::ir::SequenceFrameKind;
use mermaid_rs_renderer::{self as mermaid, DiagramKind, Graph, ParseError};

use super::drawing::Undrawn;
use super::labels::is_in_name;
use super::{classes, flowchart, limits, sequence};

/// `kind` is the diagram's first word.
pub fn parse(kind: &str, text: &str) -> Result<Graph, Undrawn> {
    let mut graph = match kind {
        "flowchart" | "graph" => flowchart::read(text)?,
        "stateDiagram" => by_library(&simplify_states(text))?,
        "sequenceDiagram" => messages(text)?,
        "classDiagram" => by_library(&classes::simplify(text))?,
        _ => by_library(text)?,
    };
    limits::check("nodes", graph.nodes.len(), limits::NODES)?;
    limits::check("arrows", graph.edges.len(), limits::EDGES)?;
    // A `rect` only tints some messages, but the library would frame them and print its colour.
    (graph.sequence_frames).retain(|frame| frame.kind != SequenceFrameKind::Rect);
    // A task with no start follows the one before it.
    for at in 1..graph.gantt_tasks.len() {
        let before = graph.gantt_tasks[at - 1].id.clone();
        let task = &mut graph.gantt_tasks[at];
        if task.start.is_none() {
            task.after.get_or_insert(before);
        }
    }
    Ok(graph)
}

fn check_ends(text: &str) -> Result<(), Undrawn> {
    // The validator's other complaints include lines that are valid Mermaid.
    if let Err(ParseError::UnclosedSubgraph { opened_at }) = mermaid::validator::validate(text) {
        return Err(Undrawn::new("this has no `end`").on_line(Some(opened_at as usize)));
    }
    Ok(())
}

fn by_library(text: &str) -> Result<Graph, Undrawn> {
    check_ends(text)?;
    read_checked(text)
}

fn read_checked(text: &str) -> Result<Graph, Undrawn> {
    let parsed = mermaid::parse_mermaid(text).map_err(|error| Undrawn::new(error.to_string()));
    let graph = parsed?.graph;
    // What the library cannot read, it takes for the name of a node.
    let marks: &[char] = match graph.kind {
        DiagramKind::Class | DiagramKind::Er => &['[', '|', '(', ':'],
        DiagramKind::Sequence | DiagramKind::State => &['{', '>', '<'],
        _ => &[],
    };
    match graph.nodes.keys().find(|id| id.contains(marks)) {
        Some(id) => {
            let line = text.lines().position(|line| line.contains(id));
            Err(Undrawn::new(format!("`{id}` cannot be read")).on_line(line.map(|at| at + 1)))
        }
        None => Ok(graph),
    }
}

fn messages(text: &str) -> Result<Graph, Undrawn> {
    check_ends(text)?;
    let (simple, kinds) = sequence::simplify(text);
    let mut graph = read_checked(&simple)?;
    let is_whole = sequence::restore(&mut graph, &kinds);
    (is_whole.then_some(graph)).ok_or_else(|| Undrawn::new("one of its arrows cannot be read"))
}

/// Rewrites a state diagram in forms that the library reads: a note on one line, a state alone after
/// `state`, and a class on a line of its own.
fn simplify_states(text: &str) -> String {
    let (mut simple, mut classes) = (String::new(), String::new());
    let mut lines = text.lines().map(str::trim).skip_while(|it| it.is_empty());
    simple.extend(lines.next());
    while let Some(line) = lines.next() {
        simple.push('\n');
        if line.starts_with("note ") && !line.contains(':') {
            let note = Vec::from_iter(lines.by_ref().take_while(|&it| it != "end note"));
            simple.extend([line, " : ", &note.join("<br>")]);
            continue;
        }
        if !line.is_empty() && line.chars().all(is_in_name) {
            simple.push_str("state ");
        }
        let mut rest = line;
        while let Some((before, after)) = rest.split_once(":::") {
            let (class, after) =
                after.split_at(after.find(|c| !is_in_name(c)).unwrap_or(after.len()));
            let state = before.rsplit(|c| !is_in_name(c)).next().unwrap_or_default();
            classes += &format!("\nclass {state} {class}");
            simple.push_str(before);
            rest = after;
        }
        simple.push_str(rest);
    }
    simple + &classes
}
