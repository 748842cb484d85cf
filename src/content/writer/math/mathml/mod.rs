//! Writes KaTeX's tree as MathML Core.
//!
//! KaTeX's own MathML is meant for screen readers. It relies on `menclose`, `mathvariant` and
//! attributes of tables, which Chromium ignores, and it leaves out what only its HTML can show.

mod alphabets;
mod colours;
mod decorations;
mod layout;
mod numbers;
mod row;
mod scripts;
mod setting;
mod symbols;
mod tables;

use katex::build_html::DomType as Class;
use katex::parser::parse_node::{
    AnyParseNode as Node, LapAlignment, ParseNodeHtml, ParseNodeHtmlMathMl, ParseNodeText,
};
use katex::spacing_data::MeasurementOwned;

use super::latex::added_command;
use crate::content::label::Label;
use crate::content::limits;
use crate::diagnostic::Problem;
use row::{MathBox, RowItem, em};
use setting::{MathSetting, MathStyle, TextFace};
use symbols::atom;

/// The index of a reference stands between two of these, which Unicode reserves for a program's own use.
pub const REFERENCE_MARK: char = '\u{FDD2}';

/// The sizes from `\tiny` to `\Huge`.
const SIZES: [f64; 11] = [0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.44, 1.728, 2.074, 2.488];

/// A `\ref` or an `\eqref`.
pub struct EquationReference {
    pub label: String,
    pub has_parentheses: bool,
}

/// Typesets one formula, and gathers what the page must know of it.
#[derive(Default)]
pub struct Typesetter {
    /// The number of the page's last numbered equation.
    pub equations: usize,
    pub labels: Vec<(String, Label)>,
    pub references: Vec<EquationReference>,
    pub problems: Vec<Problem>,
    /// Whether an equation's environment numbers it, even with no label.
    numbers_environments: bool,
    marks: numbers::EquationMarks,
}

impl Typesetter {
    pub fn new(equations: usize, numbers_environments: bool) -> Self {
        Self {
            equations,
            numbers_environments,
            ..Self::default()
        }
    }

    fn report(&mut self, problem: Problem) {
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    fn items(&mut self, nodes: &[Node], setting: MathSetting) -> Vec<RowItem> {
        let mut row = Vec::new();
        nodes
            .iter()
            .for_each(|node| self.push(&mut row, node, setting));
        row
    }

    fn row(&mut self, nodes: &[Node], setting: MathSetting) -> MathBox {
        tables::stack_lines(self.items(nodes, setting), setting)
    }

    fn part(&mut self, node: &Node, setting: MathSetting) -> MathBox {
        self.row(std::slice::from_ref(node), setting)
    }

    fn length(&mut self, length: &MeasurementOwned, setting: MathSetting) -> f64 {
        let (ems, limit) = (setting.ems(length), limits::FORMULA_EMS);
        if ems.abs() > limit {
            let message = format!("a length in this formula passes the limit of {limit} em");
            self.report(Problem::error(message).hint("make it shorter"));
        }
        ems.clamp(-limit, limit)
    }

    fn colour(&mut self, name: &str) -> String {
        colours::css(name).unwrap_or_else(|problem| {
            self.report(problem);
            String::new()
        })
    }

    /// The tags that colour their content. The inner one lets the dark theme lighten the colour.
    fn colour_tags(&mut self, name: &str) -> String {
        match self.colour(name).as_str() {
            "black" | "#000" | "#000000" => "<mrow class=\"m-ink\">".to_owned(),
            colour => format!("<mrow mathcolor=\"{colour}\"><mrow class=\"m-tint\">"),
        }
    }

    /// Adds a node to a row. Most become one atom, but a colour, a font or a style is no atom itself.
    fn push(&mut self, row: &mut Vec<RowItem>, node: &Node, mut setting: MathSetting) {
        setting.depth += 1;
        if setting.depth == limits::FORMULA_DEPTH {
            let message = format!(
                "browsers may draw this formula wrongly, since it nests over {} deep",
                setting.depth
            );
            self.report(Problem::warning(message).hint("name an inner part, and show it apart"));
        }
        let (start, body) = match node {
            Node::Color(node) => (Some(self.colour_tags(&node.color)), &node.body),
            Node::Phantom(node) => (Some("<mphantom>".to_owned()), &node.body),
            Node::Styling(node) => {
                let style = MathStyle::ALL[node.style.size.min(3)];
                if node.reset_font {
                    (setting.font, setting.is_name) = ("", false);
                }
                let before = std::mem::replace(&mut setting.style, style);
                (
                    (style != before).then(|| style.start_tag(before)),
                    &node.body,
                )
            }
            Node::Sizing(node) => {
                let size = SIZES[node.size.clamp(1, SIZES.len()) - 1];
                let percent = (100.0 * size / std::mem::replace(&mut setting.size, size)).round();
                (
                    Some(format!("<mstyle mathsize=\"{percent}%\">")),
                    &node.body,
                )
            }
            Node::MathChoice(node) => {
                let choices = [&node.display, &node.text, &node.script, &node.scriptscript];
                (None, choices[setting.style as usize])
            }
            Node::OrdGroup(node) if node.semisimple == Some(true) => (None, &node.body),
            Node::Font(node) if node.font == "boldsymbol" => {
                return self.push(
                    row,
                    &node.body,
                    MathSetting {
                        is_bold: true,
                        ..setting
                    },
                );
            }
            Node::Font(node) => {
                return self.push(
                    row,
                    &node.body,
                    MathSetting {
                        font: &node.font,
                        ..setting
                    },
                );
            }
            _ => return self.push_atom(row, node, setting),
        };
        let end = start.is_some().then_some(RowItem::End);
        row.extend(start.map(RowItem::Start));
        body.iter().for_each(|node| self.push(row, node, setting));
        row.extend(end);
    }

    fn push_atom(&mut self, row: &mut Vec<RowItem>, node: &Node, setting: MathSetting) {
        if let Some(name) = node.text() {
            return symbols::push(row, node, name, setting);
        }
        let (class, content) = match node {
            Node::Kern(node) => {
                return row.push(RowItem::Space(self.length(&node.dimension, setting)));
            }
            Node::Cr(node) => {
                let gap = node
                    .size
                    .as_ref()
                    .map_or(0.0, |size| self.row_gap(size, setting));
                return row.push(RowItem::Break(gap));
            }
            Node::Verb(node) => {
                let face = TextFace {
                    family: "m-tt",
                    ..TextFace::default()
                };
                let text = node.body.replace(' ', if node.star { "␣" } else { " " });
                return symbols::push_text(row, &text, MathSetting { face, ..setting });
            }
            Node::Html(node) => return self.push_added(row, node, setting),
            Node::Accent(node) => return self.push_accent(row, node, setting),
            Node::SupSub(node) => self.scripts(row, node, setting),
            Node::HtmlMathMl(node) => self.composite(node, setting),
            Node::Mclass(node) => (node.mclass, self.row(&node.body, setting)),
            Node::Pmb(node) => (
                node.mclass,
                self.row(&node.body, setting)
                    .within("mrow class=\"m-heavy\""),
            ),
            Node::Op(node) => (Class::Mop, self.large_operator(node, setting)),
            Node::OperatorName(node) => {
                let upright = MathSetting {
                    font: "mathrm",
                    is_name: true,
                    ..setting
                };
                (Class::Mop, self.row(&node.body, upright))
            }
            Node::LeftRight(node) => (Class::Minner, self.fenced(node, setting)),
            Node::Delimsizing(node) => (node.mclass, scripts::sized_delimiter(node, setting)),
            Node::XArrow(node) => (Class::Mrel, self.arrow(node, setting)),
            Node::HorizBrace(node) => (
                Class::Minner,
                self.stretched(&node.base, &node.label, setting),
            ),
            _ => (Class::Mord, self.ordinary(node, setting)),
        };
        row.push(atom(class, content, setting));
    }

    fn ordinary(&mut self, node: &Node, setting: MathSetting) -> MathBox {
        match node {
            Node::OrdGroup(node) => self.row(&node.body, setting),
            Node::Text(node) => self.row(&node.body, in_text(node, setting)),
            Node::Hbox(node) => self.row(&node.body, setting),
            Node::Array(node) => self.table(node, tables::TablePlace::Within, setting),
            Node::Genfrac(node) => self.fraction(node, setting),
            Node::Sqrt(node) => self.root(node, setting),
            Node::Middle(node) => scripts::fence(&node.delim, setting),
            Node::AccentUnder(node) => self.stretched(&node.base, &node.label, setting),
            Node::Overline(node) => self
                .part(&node.body, setting)
                .within("mrow class=\"m-overline\""),
            Node::Underline(node) => self
                .part(&node.body, setting)
                .within("mrow class=\"m-underline\""),
            Node::Enclose(node) => self.enclosed(node, setting),
            Node::Hphantom(node) => self
                .part(&node.body, setting)
                .within("mphantom")
                .within("mpadded height=\"0\" depth=\"0\""),
            Node::Vphantom(node) => lap(&self.part(&node.body, setting).within("mphantom"), "mrow"),
            Node::Lap(node) => {
                let tag = match node.alignment {
                    LapAlignment::Left => "mrow class=\"m-llap\"",
                    LapAlignment::Center => "mrow class=\"m-clap\"",
                    LapAlignment::Right => "mrow class=\"m-overlap\"",
                };
                lap(&self.part(&node.body, setting), tag)
            }
            Node::Smash(node) => {
                let height = if node.smash_height {
                    " height=\"0\""
                } else {
                    ""
                };
                let depth = if node.smash_depth { " depth=\"0\"" } else { "" };
                self.part(&node.body, setting)
                    .within("mrow class=\"m-overlap\"")
                    .within(&format!("mpadded{height}{depth}"))
            }
            Node::Raisebox(node) => {
                let rise = self.length(&node.dy, setting);
                raised(&self.part(&node.body, setting), rise, 0.7)
            }
            Node::Rule(node) => {
                let [width, height] =
                    [&node.width, &node.height].map(|side| self.length(side, setting).max(0.0));
                let rise = node
                    .shift
                    .as_ref()
                    .map_or(0.0, |shift| self.length(shift, setting));
                let tag = format!(
                    "mspace class=\"m-rule\" width=\"{}\" height=\"{}\"",
                    em(width),
                    em(height)
                );
                raised(&MathBox::of(&tag, &[], width), rise, height)
            }
            // A table is centred on the axis.
            Node::Vcenter(node) => {
                let content = self.part(&node.body, setting);
                tables::in_cell(content, setting)
                    .within("mtd")
                    .within("mtr")
                    .within("mtable class=\"m-table\"")
            }
            Node::CdLabelParent(node) => self.part(&node.fragment, setting),
            Node::CdLabel(node) => {
                let (small, gap) = (setting.in_script(), MathBox::space(0.2));
                let label = MathBox::beside(&[&gap, &self.part(&node.label, small), &gap]);
                let html = [
                    &small.style.start_tag(setting.style),
                    &label.html,
                    "</mstyle>",
                ]
                .concat();
                lap(
                    &MathBox { html, ..label },
                    if node.side == "left" {
                        "mrow class=\"m-llap\""
                    } else {
                        "mrow class=\"m-overlap\""
                    },
                )
            }
            Node::Internal(_) => MathBox::beside(&[]),
            _ => {
                let problem = Problem::error("cannot read this formula: a command is out of place");
                self.report(problem.hint(
                    "look for a `\\right`, an `\\end` or an `\\over` that lacks its partner",
                ));
                MathBox::beside(&[])
            }
        }
    }

    /// KaTeX builds some signs from pieces, and names their characters too. The pieces have the right class.
    fn composite(&mut self, node: &ParseNodeHtmlMathMl, setting: MathSetting) -> (Class, MathBox) {
        let pieces = self.items(&node.html, setting);
        let class = first_class(&pieces);
        let mut text = String::new();
        gather_text(&node.mathml, &mut text);
        let content = match text.as_str() {
            "TeX" | "LaTeX" | "KaTeX" => tables::stack_lines(pieces, setting),
            _ if class == Class::Mord || text.is_empty() => self.row(&node.mathml, setting),
            _ => symbols::operator(&text, " stretchy=\"false\"", setting),
        };
        (class, content)
    }

    /// Adds one of the commands that KaTeX lacks.
    fn push_added(&mut self, row: &mut Vec<RowItem>, node: &ParseNodeHtml, setting: MathSetting) {
        let (class, content) = match (added_command(node), &node.body[..]) {
            (command @ ("\\ref" | "\\eqref"), [Node::Raw(label)]) => (
                Class::Mord,
                self.reference(&label.string, command == "\\eqref"),
            ),
            ("\\textsc", body) => {
                let face = TextFace {
                    family: "m-caps",
                    ..setting.face
                };
                (Class::Mord, self.row(body, MathSetting { face, ..setting }))
            }
            ("\\cramped", body) => (
                Class::Mord,
                self.row(body, setting).within("mrow class=\"m-compact\""),
            ),
            (command @ ("\\@not" | "\\vertoverlay"), [base]) => {
                self.struck(base, command == "\\@not", setting)
            }
            (command @ ("\\@dddot" | "\\@ddddot" | "\\overparen" | "\\underparen"), [base]) => {
                (Class::Mord, self.stretched(base, command, setting))
            }
            ("\\@cancelto", [value, base]) => {
                let base = self.part(base, setting).within("mrow class=\"m-cancel\"");
                let value = self.part(value, setting.in_script());
                (
                    Class::Mord,
                    MathBox::of("msup", &[&base, &value], base.width + value.width),
                )
            }
            ("\\prescript", [above, below, base]) => {
                (Class::Mord, self.prescripts(above, below, base, setting))
            }
            (name @ ("multline" | "multline*"), [Node::Array(lines)]) => {
                self.marks.is_numbered |= name == "multline";
                (
                    Class::Mord,
                    self.table(lines, tables::TablePlace::Staggered, setting),
                )
            }
            (command, arguments) => return self.mark(command, arguments),
        };
        row.push(atom(class, content, setting));
    }
}

fn first_class(items: &[RowItem]) -> Class {
    let class = |item: &RowItem| match item {
        RowItem::Atom(atom) => Some(atom.class),
        _ => None,
    };
    items.iter().find_map(class).unwrap_or(Class::Mord)
}

/// Appends the characters of some symbols, and of those in any groups among them.
fn gather_text(nodes: &[Node], text: &mut String) {
    for node in nodes {
        match node {
            Node::Mclass(node) => gather_text(&node.body, text),
            Node::Op(katex::parser::parse_node::ParseNodeOp::Body { body, .. }) => {
                gather_text(body, text)
            }
            _ => text.extend(
                node.text()
                    .map(|name| symbols::characters(name, node.mode())),
            ),
        }
    }
}

fn in_text<'a>(node: &ParseNodeText, mut setting: MathSetting<'a>) -> MathSetting<'a> {
    let face = &mut setting.face;
    match node.font.as_deref().unwrap_or_default() {
        "\\textrm" => face.family = "",
        "\\textsf" => face.family = "m-sf",
        "\\texttt" => face.family = "m-tt",
        "\\textnormal" => *face = TextFace::default(),
        command @ ("\\textbf" | "\\textmd") => face.is_bold = command == "\\textbf",
        command @ ("\\textit" | "\\textup") => face.is_italic = command == "\\textit",
        "\\emph" => face.is_italic = !face.is_italic,
        _ => {}
    }
    MathSetting {
        font: "",
        ..setting
    }
}

/// A box that takes no room in its row.
fn lap(content: &MathBox, tag: &str) -> MathBox {
    MathBox::of("mpadded width=\"0\"", &[&content.within(tag)], 0.0)
}

/// An offset does not make its row higher or deeper, so a strut does.
fn raised(content: &MathBox, rise: f64, height: f64) -> MathBox {
    if rise == 0.0 {
        return content.clone();
    }
    let strut = MathBox::strut((rise + height).max(0.0), (-rise).max(0.0));
    MathBox::beside(&[
        &strut,
        &content.within(&format!("mpadded voffset=\"{}\"", em(rise))),
    ])
}
