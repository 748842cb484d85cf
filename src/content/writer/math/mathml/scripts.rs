//! Scripts, limits, fractions, roots and delimiters.

use katex::build_html::DomType as Class;
use katex::parser::parse_node::{
    AnyParseNode as Node, ParseNodeDelimsizing, ParseNodeGenfrac, ParseNodeLeftRight, ParseNodeOp,
    ParseNodeSqrt, ParseNodeSupSub,
};
use katex::symbols::Mode;

use super::row::{self, MathBox, RowItem, em};
use super::setting::{MathSetting, MathStyle};
use super::symbols::{self, atom, operator};
use super::{Typesetter, first_class, tables};
use crate::content::writer::math::latex::added_command;

/// The heights of `\big`, `\Big`, `\bigg` and `\Bigg`, in ems.
const DELIMITER_HEIGHTS: [f64; 4] = [1.2, 1.8, 2.4, 3.0];

const STRETCHES: &str = " stretchy=\"true\" symmetric=\"true\"";

/// A delimiter that grows with its row. `.` stands for none.
pub fn fence(name: &str, setting: MathSetting) -> MathBox {
    match name {
        "." => MathBox::space(0.12),
        _ => MathBox {
            width: 0.8,
            ..operator(&symbols::delimiter(name), STRETCHES, setting)
        },
    }
}

pub fn sized_delimiter(node: &ParseNodeDelimsizing, setting: MathSetting) -> MathBox {
    if node.delim == "." {
        return MathBox::beside(&[]);
    }
    let height = em(DELIMITER_HEIGHTS[usize::from(node.size.clamp(1, 4)) - 1]);
    let attributes = format!("{STRETCHES} minsize=\"{height}\" maxsize=\"{height}\"");
    MathBox::of(
        "mrow",
        &[&operator(
            &symbols::delimiter(&node.delim),
            &attributes,
            setting,
        )],
        0.8,
    )
}

/// Whether the upper and the lower script of a base stand over and under it.
fn takes_limits(base: &Node, setting: MathSetting) -> [bool; 2] {
    let is_display = setting.style == MathStyle::Display;
    match base {
        Node::Op(base) => [base.limits() && (is_display || base.always_handle_sup_sub()); 2],
        Node::OperatorName(base) => [base.always_handle_sup_sub && (is_display || base.limits); 2],
        Node::HorizBrace(base) => [base.is_over, !base.is_over],
        Node::Html(base) => ["\\overparen", "\\underparen"].map(|name| added_command(base) == name),
        _ => [false; 2],
    }
}

impl Typesetter {
    pub(super) fn scripts(
        &mut self,
        row: &mut Vec<RowItem>,
        node: &ParseNodeSupSub,
        setting: MathSetting,
    ) -> (Class, MathBox) {
        let base = node.base.as_deref();
        let mut items = Vec::new();
        // The base of `10^2` is the whole number, which matters to a screen reader.
        if base
            .and_then(Node::text)
            .is_some_and(|text| text.starts_with(|c: char| c.is_ascii_digit()))
        {
            items.extend(row.pop_if(|last| {
                matches!(last, RowItem::Atom(last) if last.is_open && last.content.html.starts_with(symbols::NUMBER[0]))
            }));
        }
        base.iter()
            .for_each(|base| self.push(&mut items, base, setting));
        let class = first_class(&items);
        let mut content = tables::stack_lines(items, setting);
        let limits = base.map_or([false; 2], |base| takes_limits(base, setting));
        let [upper, lower] = [&node.sup, &node.sub]
            .map(|script| Some(self.part(script.as_ref()?, setting.in_script())));
        for (are_limits, tags) in [
            (true, ["munder", "mover", "munderover"]),
            (false, ["msub", "msup", "msubsup"]),
        ] {
            let upper = upper.as_ref().filter(|_| limits[0] == are_limits);
            let lower = lower.as_ref().filter(|_| limits[1] == are_limits);
            let (tag, scripts) = match (lower, upper) {
                (None, None) => continue,
                (Some(lower), None) => (tags[0], vec![lower]),
                (None, Some(upper)) => (tags[1], vec![upper]),
                (Some(lower), Some(upper)) => (tags[2], vec![lower, upper]),
            };
            let widest = scripts
                .iter()
                .map(|script| script.width)
                .fold(0.0, f64::max);
            let width = if are_limits {
                content.width.max(widest)
            } else {
                content.width + widest
            };
            content = MathBox::of(tag, &[vec![&content], scripts].concat(), width);
        }
        (class, content)
    }

    pub(super) fn prescripts(
        &mut self,
        upper: &Node,
        lower: &Node,
        base: &Node,
        setting: MathSetting,
    ) -> MathBox {
        let [upper, lower] = [upper, lower].map(|script| self.part(script, setting.in_script()));
        let (base, divider) = (
            self.part(base, setting),
            MathBox::of("mprescripts", &[], 0.0),
        );
        let width = base.width + upper.width.max(lower.width);
        MathBox::of("mmultiscripts", &[&base, &divider, &lower, &upper], width)
    }

    pub(super) fn large_operator(&mut self, node: &ParseNodeOp, setting: MathSetting) -> MathBox {
        match node {
            ParseNodeOp::Body { body, .. } => self.row(body, setting),
            ParseNodeOp::Symbol {
                name,
                symbol: false,
                ..
            } => {
                let mut word = Vec::new();
                symbols::push_upright(&mut word, name.trim_start_matches('\\'), setting);
                row::boxed(&word)
            }
            ParseNodeOp::Symbol { name, .. } => {
                let is_large = name != "\\smallint";
                let attributes = format!(" largeop=\"{is_large}\" movablelimits=\"false\"");
                let sign = operator(&symbols::characters(name, Mode::Math), &attributes, setting);
                MathBox {
                    width: sign.width * 1.8,
                    ..sign
                }
            }
        }
    }

    pub(super) fn fraction(&mut self, node: &ParseNodeGenfrac, setting: MathSetting) -> MathBox {
        let [mut upper, lower] =
            [&node.numer, &node.denom].map(|part| self.part(part, setting.in_fraction()));
        if node.continued {
            upper = MathBox::beside(&[&MathBox::strut(0.85, 0.35), &upper]);
        }
        let mut tag = match &node.bar_size {
            _ if !node.has_bar_line => "mfrac linethickness=\"0\"".to_owned(),
            Some(size) => format!("mfrac linethickness=\"{}\"", em(self.length(size, setting))),
            None => "mfrac".to_owned(),
        };
        if matches!(setting.style, MathStyle::Text | MathStyle::Script) {
            tag.push_str(" class=\"m-small\"");
        }
        let mut fraction = MathBox::stacked(&tag, &[&upper, &lower]);
        fraction.width += 0.25;
        match [&node.left_delim, &node.right_delim].map(Option::as_deref) {
            [None, None] => fraction,
            sides => {
                let [left, right] = sides.map(|side| fence(side.unwrap_or("."), setting));
                MathBox::beside(&[&left, &fraction, &right])
            }
        }
    }

    pub(super) fn root(&mut self, node: &ParseNodeSqrt, setting: MathSetting) -> MathBox {
        let body = self.part(&node.body, setting);
        let Some(index) = &node.index else {
            return MathBox::of("msqrt", &[&body], body.width + 1.0);
        };
        let index = self.part(index, setting.in_style(MathStyle::ScriptScript));
        MathBox::of("mroot", &[&body, &index], body.width + index.width + 1.0)
    }

    pub(super) fn fenced(&mut self, node: &ParseNodeLeftRight, setting: MathSetting) -> MathBox {
        let mut items = self.items(&node.body, setting);
        if items.iter().any(|item| matches!(item, RowItem::Break(_))) {
            items = vec![atom(
                Class::Mord,
                tables::stack_lines(items, setting),
                setting,
            )];
        }
        let mut right = fence(&node.right, setting);
        if let Some(colour) = &node.right_color {
            let start = RowItem::Start(self.colour_tags(colour));
            right = row::boxed(&[start, atom(Class::Mclose, right, setting)]);
        }
        items.insert(0, atom(Class::Mopen, fence(&node.left, setting), setting));
        items.push(atom(Class::Mclose, right, setting));
        row::boxed(&row::add_spaces(items))
    }
}
