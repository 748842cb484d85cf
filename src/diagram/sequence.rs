//! Helps the library with sequence diagrams. It lacks some arrows, and it knows a note's place only by
//! the messages around it, so a note next to the edge of a `loop` or an `alt` would land on the wrong side.

use mermaid_rs_renderer::ir::{EdgeDecoration, EdgeStyle};
use mermaid_rs_renderer::layout::{DiagramData, SequenceFrameLayout};
use mermaid_rs_renderer::{Graph, Layout};

/// A line that bounds a frame, or one of its parts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FrameEdge {
    Start,
    Divider,
    End,
}

impl FrameEdge {
    fn of(word: &str) -> Option<Self> {
        match word {
            "loop" | "alt" | "opt" | "par" | "critical" | "break" => Some(Self::Start),
            "else" | "and" | "option" => Some(Self::Divider),
            "end" => Some(Self::End),
            _ => None,
        }
    }
}

/// No message has this style, so it marks the ones that only keep a note and a frame's edge apart.
const SPACER: EdgeStyle = EdgeStyle::Thick;

/// What a message becomes once the library has read it as a plain arrow.
#[derive(Clone, Copy)]
pub enum MessageKind {
    Plain,
    Crossed,
    BothWays,
    Spacer,
}

/// The diagram in forms that the library reads, and the kind of each of its messages.
pub fn simplify(text: &str) -> (String, Vec<MessageKind>) {
    let (mut simple, mut kinds) = (String::new(), Vec::new());
    // These tell what has come since the last message: a note, and the edge of a frame.
    let (mut noted, mut edge): (Option<&str>, Option<FrameEdge>) = (None, None);
    for line in text.lines().map(str::trim) {
        let line = line.strip_prefix("create ").unwrap_or(line);
        let (head, words) = line.split_at(line.find(':').unwrap_or(line.len()));
        let first = head.split(' ').next().unwrap_or_default().to_lowercase();
        let mut spacer = None;
        let mut head = head.to_owned();
        if first == "note" {
            noted = participant(&line[..head.len()]);
            spacer = noted.filter(|_| edge.take_if(|it| *it != FrameEdge::Start).is_some());
        } else if let Some(next) = FrameEdge::of(&first) {
            let is_empty = edge.replace(next) == Some(FrameEdge::Start);
            spacer = noted.take().filter(|_| next != FrameEdge::End || is_empty);
        } else if let Some((plain, kind)) = message(&head).filter(|_| !words.is_empty()) {
            (head, noted, edge) = (plain, None, None);
            kinds.push(kind);
        }
        if let Some(name) = spacer {
            simple += &format!("{name}->>{name}: .\n");
            kinds.push(MessageKind::Spacer);
        }
        simple.extend([&head, words, "\n"]);
    }
    (simple, kinds)
}

/// The first participant of a note, given what stands before its colon.
fn participant(head: &str) -> Option<&str> {
    let (_, names) = (head.split_once(" over ")).or_else(|| head.split_once(" of "))?;
    names.split(',').next().map(str::trim)
}

/// What stands before a message's colon, with an arrow that the library has.
fn message(head: &str) -> Option<(String, MessageKind)> {
    if head.contains("<<-") {
        return Some((head.replacen("<<-", "-", 1), MessageKind::BothWays));
    }
    if head.contains("->") || head.contains("-)") {
        return Some((head.replace("-)", "->>"), MessageKind::Plain));
    }
    let (from, to) = head.rsplit_once("-x")?;
    Some((format!("{from}->>{to}"), MessageKind::Crossed))
}

/// Gives each message its kind, or answers `false` if the library has found other messages than these.
pub fn restore(graph: &mut Graph, kinds: &[MessageKind]) -> bool {
    if graph.edges.len() != kinds.len() {
        return kinds.iter().all(|kind| matches!(kind, MessageKind::Plain));
    }
    for (edge, kind) in graph.edges.iter_mut().zip(kinds) {
        match kind {
            MessageKind::Plain => {}
            MessageKind::Crossed => {
                (edge.arrow_end, edge.end_decoration) = (false, Some(EdgeDecoration::Cross));
            }
            MessageKind::BothWays => edge.arrow_start = true,
            MessageKind::Spacer => (edge.style, edge.label) = (SPACER, None),
        }
    }
    true
}

/// Takes the spacers out of a diagram that has been laid out, leaves their room, and parts its frames.
pub fn finish(graph: &mut Graph, layout: &mut Layout) {
    let DiagramData::Sequence(sequence) = &mut layout.diagram else {
        return;
    };
    part_frames(&mut sequence.frames);
    let mut edges = graph.edges.iter();
    (sequence.numbers).retain(|_| edges.next().is_some_and(|edge| edge.style != SPACER));
    let first = graph.sequence_autonumber.unwrap_or(1);
    for (number, value) in sequence.numbers.iter_mut().zip(first..) {
        number.value = value;
    }
    graph.edges.retain(|edge| edge.style != SPACER);
    layout.edges.retain(|edge| edge.style != SPACER);
}

/// Grows each frame around those within it, whose borders it would share, and moves its name off the
/// lifeline, where an activation would hide it. A frame comes before those that it holds.
fn part_frames(frames: &mut [SequenceFrameLayout]) {
    const GAP: f32 = 6.0;
    const CLEAR_OF_LIFELINE: f32 = 14.0;
    for at in (0..frames.len()).rev() {
        let (earlier, later) = frames.split_at_mut(at + 1);
        let frame = &mut earlier[at];
        let end = frame.y + frame.height;
        for inner in later.iter().filter(|inner| inner.y < end - GAP) {
            let right = (frame.x + frame.width).max(inner.x + inner.width + GAP);
            frame.x = frame.x.min(inner.x - GAP);
            frame.width = right - frame.x;
            frame.height = frame.height.max(inner.y + inner.height + GAP - frame.y);
        }
        let (left, _, width, _) = &mut frame.label_box;
        *width += *left - frame.x + CLEAR_OF_LIFELINE;
        *left = frame.x;
        frame.label.x += CLEAR_OF_LIFELINE;
    }
}
