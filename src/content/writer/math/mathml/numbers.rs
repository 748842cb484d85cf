//! The numbers, tags and labels of equations.

use katex::parser::parse_node::AnyParseNode as Node;

use super::row::MathBox;
use super::setting::{MathSetting, MathStyle};
use super::{EquationReference, REFERENCE_MARK, Typesetter};
use crate::content::label::Label;
use crate::diagnostic::Problem;
use crate::html::attribute;

/// What the current equation, or row of equations, has said of its number.
#[derive(Default)]
pub struct EquationMarks {
    /// Whether its environment numbers it.
    pub is_numbered: bool,
    has_nonumber: bool,
    labels: Vec<String>,
    /// The content of its `\tag`, and whether that goes in parentheses.
    tag: Option<(MathBox, bool)>,
}

impl Typesetter {
    /// Notes a `\label`, a `\tag` or a `\nonumber`.
    pub(super) fn mark(&mut self, command: &str, arguments: &[Node]) {
        match (command, arguments) {
            ("\\label", [Node::Raw(label)]) if label.string.trim().is_empty() => {
                let problem = Problem::warning("this formula has an empty label");
                self.report(problem.hint("give it a name, as in `\\label{eq-fall}`"));
            }
            ("\\label", [Node::Raw(label)]) => {
                self.marks.labels.push(label.string.trim().to_owned())
            }
            ("\\@nonumber", _) => self.marks.has_nonumber = true,
            _ => {
                let tag = self.row(arguments, MathSetting::new(MathStyle::Text));
                if self.marks.tag.replace((tag, command == "\\@tag")).is_some() {
                    let problem =
                        Problem::warning("an equation has two tags, and shows only the last");
                    self.report(problem.hint("to tag each row, use `align` or `gather`"));
                }
            }
        }
    }

    pub(super) fn reference(&mut self, label: &str, has_parentheses: bool) -> MathBox {
        let index = self.references.len();
        let label = label.trim().to_owned();
        self.references.push(EquationReference {
            label,
            has_parentheses,
        });
        let html = format!("<mtext>{REFERENCE_MARK}{index}{REFERENCE_MARK}</mtext>");
        MathBox { html, width: 2.2 }
    }

    /// Ends an equation, and gives its number if it has one. A label always earns one.
    pub(super) fn number(&mut self) -> Option<MathBox> {
        let marks = std::mem::take(&mut self.marks);
        let is_numbered = marks.is_numbered && self.numbers_environments && !marks.has_nonumber;
        let (label, mut number) = match marks.tag {
            Some((tag, has_parentheses)) => {
                let label = Label::Tagged(plain_text(&tag.html));
                let [open, close] = ["(", ")"].map(|sign| MathBox {
                    html: format!("<mtext>{sign}</mtext>"),
                    width: 0.4,
                });
                (
                    label,
                    if has_parentheses {
                        MathBox::beside(&[&open, &tag, &close])
                    } else {
                        tag
                    },
                )
            }
            None if is_numbered || !marks.labels.is_empty() => {
                self.equations += 1;
                let html = format!("<mtext class=\"pd-number\">({})</mtext>", self.equations);
                (
                    Label::Equation(self.equations),
                    MathBox { html, width: 3.0 },
                )
            }
            None => return None,
        };
        for id in marks.labels {
            let mut tag = "mrow".to_owned();
            attribute(&mut tag, "id", &id);
            number = number.within(&tag);
            self.labels.push((id, label.clone()));
        }
        Some(number)
    }
}

/// The text of markup that this module wrote, less any references.
fn plain_text(html: &str) -> String {
    let text: String = html.split(['<', '>']).step_by(2).collect();
    let text: String = text.split(REFERENCE_MARK).step_by(2).collect();
    text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&")
}
