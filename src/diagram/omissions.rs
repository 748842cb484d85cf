//! Finds what the library has passed over. It skips a line that it does not know, and a diagram with
//! a part missing would mislead, where its listing would not.

use std::collections::BTreeSet;

use mermaid_rs_renderer::{DiagramKind, Graph};

use super::drawing::Undrawn;
use super::labels;

/// The lines that start with these words draw no text.
const UNSHOWN_LINES: &str = "style classdef cssclass click callback link links direction autonumber \
    rect box";

const KEYWORDS: &str = "statediagram v2 sequencediagram classdiagram erdiagram class state as note \
    left right of over end choice fork join participant actor activate deactivate create destroy \
    loop alt else opt par and critical option break o x u";

/// `shown` is each piece of text in the drawing of `text`.
pub fn check(text: &str, graph: &Graph, shown: &[String]) -> Result<(), Undrawn> {
    use DiagramKind::{Class, Er, Sequence, State};
    if !matches!(graph.kind, Class | Er | Sequence | State) {
        return Ok(());
    }
    let groups = graph.subgraphs.iter().flat_map(|group| &group.id);
    let classes = graph.node_classes.values().flatten();
    let names = graph.nodes.keys().chain(groups).chain(classes);
    let mut known = BTreeSet::from_iter(shown.iter().chain(names).flat_map(|it| words(it)));
    known.extend(words(KEYWORDS));
    for (index, line) in text.lines().enumerate() {
        let line = labels::plain(line.split("%%").next().unwrap_or_default());
        let line = line.split(":::").next().unwrap_or_default();
        let is_unshown = |first: String| {
            UNSHOWN_LINES.split_whitespace().any(|it| it == first)
                || first == "class" && graph.kind == State
        };
        // An arrow's `x` or `o` may touch the name that follows it.
        let is_known = |word: &String| {
            known.contains(word)
                || word
                    .strip_prefix(['x', 'o'])
                    .is_some_and(|it| known.contains(it))
        };
        if !words(line).next().is_some_and(is_unshown)
            && let Some(word) = words(line).find(|word| !is_known(word))
        {
            let reason = format!("`{word}` would be left out of the drawing");
            return Err(Undrawn::new(reason).on_line(Some(index + 1)));
        }
    }
    Ok(())
}

fn words(text: &str) -> std::vec::IntoIter<String> {
    let text = text.replace("\\n", " ").to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric());
    Vec::from_iter(words.filter(|it| !it.is_empty()).map(str::to_owned)).into_iter()
}
