//! Reads an arrow of a flowchart, such as `-->`, `-. maybe .->` or `<==>|both|`.

use mermaid_rs_renderer::{Edge, EdgeDecoration, EdgeStyle};

use super::reader::FlowchartReader;

pub struct WrittenArrow {
    label: Option<String>,
    /// The marks at its start and its end.
    heads: [Option<char>; 2],
    style: EdgeStyle,
    /// Whether it is `~~~`, which only places nodes.
    pub is_invisible: bool,
}

pub fn read(reader: &mut FlowchartReader) -> Option<WrittenArrow> {
    let is_stroke = |c| "-=.~".contains(c);
    let start = head(reader, '<');
    let line = reader.run(is_stroke);
    if line.len() < 2 {
        return None;
    }
    let mut end = head(reader, '>');
    let mut label = None;
    if end.is_none() && ["--", "==", "-."].contains(&line) {
        label = Some(reader.label(&[if line == "-." { ".-" } else { line }])?);
        reader.run(is_stroke);
        end = head(reader, '>');
    }
    if reader.take("|") {
        label = Some(reader.label(&["|"])?);
        reader.take("|");
    }
    Some(WrittenArrow {
        label: label.filter(|label| !label.is_empty()),
        heads: [start, end],
        style: match line {
            _ if line.contains('=') => EdgeStyle::Thick,
            _ if line.contains('.') => EdgeStyle::Dotted,
            _ => EdgeStyle::Solid,
        },
        is_invisible: line.contains('~'),
    })
}

/// Takes `point`, or an `o` or `x` that does not start a word.
fn head(reader: &mut FlowchartReader, point: char) -> Option<char> {
    let mut next = reader.rest.chars();
    let head = next.next()?;
    let is_letter_head = "ox".contains(head) && !next.next().is_some_and(char::is_alphanumeric);
    (head == point || is_letter_head).then(|| {
        reader.advance(1);
        head
    })
}

impl WrittenArrow {
    pub fn between(&self, from: &str, to: &str) -> Edge {
        let [start_decoration, end_decoration] = self.heads.map(|head| match head {
            Some('o') => Some(EdgeDecoration::Circle),
            Some('x') => Some(EdgeDecoration::Cross),
            _ => None,
        });
        let [arrow_start, arrow_end] = self.heads.map(|head| matches!(head, Some('<' | '>')));
        Edge {
            from: from.to_owned(),
            to: to.to_owned(),
            label: self.label.clone(),
            start_label: None,
            end_label: None,
            directed: arrow_start || arrow_end,
            arrow_start,
            arrow_end,
            arrow_start_kind: None,
            arrow_end_kind: None,
            start_decoration,
            end_decoration,
            style: self.style,
        }
    }
}
