//! Takes out of a diagram what it says about itself. The library would drop that, or draw it as nodes.

use super::drawing::{ID_MARK, Undrawn};
use crate::diagnostic::nearest;

/// The words that a diagram may start with. A version or `-beta` may follow. The library knows
/// more kinds, but draws them wrongly.
const KINDS: [&str; 15] = [
    "flowchart",
    "graph",
    "stateDiagram",
    "sequenceDiagram",
    "classDiagram",
    "erDiagram",
    "pie",
    "gantt",
    "gitGraph",
    "mindmap",
    "timeline",
    "journey",
    "quadrantChart",
    "xychart",
    "architecture",
];

#[derive(Debug, Default)]
pub struct Preamble {
    /// One of [`KINDS`].
    pub kind: &'static str,
    pub title: Option<String>,
    pub name: Option<String>,
    pub description: Option<String>,
    /// The diagram, with an empty line for each that was taken.
    pub rest: String,
}

/// What spans several lines.
#[derive(Clone, Copy)]
enum Within {
    FrontMatter,
    Description,
    /// A `%%{init: …}%%`, which chooses a look that the site's theme replaces.
    Settings,
}

impl Preamble {
    pub fn take(text: &str) -> Result<Self, Undrawn> {
        let mut preamble = Self::default();
        let mut within = None;
        for (index, line) in text.replace(ID_MARK, "").lines().enumerate() {
            let (words, has_kind) = (line.trim(), !preamble.kind.is_empty());
            let value = |key: &str| {
                let value = words.strip_prefix(key)?.trim_start().strip_prefix(':')?;
                Some(value.trim().to_owned())
            };
            let block = words.strip_prefix("accDescr").map(str::trim_start);
            match (within, block.and_then(|rest| rest.strip_prefix('{'))) {
                (Some(Within::FrontMatter), _) if words == "---" => within = None,
                (Some(Within::FrontMatter), _) if line.starts_with("title") => {
                    preamble.title = value("title").map(unquote);
                }
                (Some(Within::FrontMatter), _) => {}
                (Some(Within::Description), _) => within = preamble.describe(words),
                (None, Some(start)) => within = preamble.describe(start),
                (None, _) if words == "---" && !has_kind => within = Some(Within::FrontMatter),
                _ if within.is_some() || words.starts_with("%%{") => {
                    within = (!words.contains("}%%")).then_some(Within::Settings);
                }
                _ if value("accTitle").is_some() => preamble.name = value("accTitle"),
                _ if value("accDescr").is_some() => preamble.description = value("accDescr"),
                _ if words.is_empty() || words.starts_with("%%") => {}
                _ if preamble.kind == "sequenceDiagram"
                    && words.starts_with("title")
                    && !words.contains("->") =>
                {
                    preamble.title = Some(
                        words["title".len()..]
                            .trim_start_matches([' ', ':'])
                            .to_owned(),
                    );
                }
                _ => {
                    if !has_kind {
                        preamble.kind = kind(words).map_err(|it| it.on_line(Some(index + 1)))?;
                    }
                    preamble.rest.push_str(line);
                }
            }
            preamble.rest.push('\n');
        }
        if preamble.kind.is_empty() {
            return Err(Undrawn::new("it is empty"));
        }
        Ok(preamble)
    }

    /// Adds a line of `accDescr { … }`, and says whether more follow.
    fn describe(&mut self, line: &str) -> Option<Within> {
        let last = line.strip_suffix('}');
        let before = self.description.take().unwrap_or_default();
        let all = format!("{before} {}", last.unwrap_or(line).trim());
        self.description = Some(all.trim().to_owned());
        last.is_none().then_some(Within::Description)
    }
}

fn unquote(text: String) -> String {
    let within = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or(within('\'')).unwrap_or(&text).to_owned()
}

/// The library takes nearly any text for a flowchart, so the first word is checked here.
fn kind(line: &str) -> Result<&'static str, Undrawn> {
    let word = line
        .split([' ', '\t', '-', ';', ':'])
        .next()
        .unwrap_or(line);
    if let Some(kind) = KINDS.iter().find(|kind| kind.eq_ignore_ascii_case(word)) {
        return Ok(kind);
    }
    let word: String = word.chars().take(40).collect();
    let near = nearest(&word, KINDS).map(|kind| format!(", but `{kind}` is"));
    let near = near.unwrap_or_default();
    Err(Undrawn::new(format!(
        "`{word}` is not a kind that playdoc draws{near}"
    )))
}
