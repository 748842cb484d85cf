//! Fits a whole formula into the page. No browser but Firefox breaks a line within `<math>`, so a long
//! formula becomes several, and what cannot be broken scrolls.

use katex::build_html::DomType as Class;
use katex::parser::parse_node::{AnyParseNode as Node, ParseNodeArrayTag};

use super::Typesetter;
use super::row::{self, MathBox, RowItem};
use super::setting::{MathSetting, MathStyle};
use super::tables::{self, TablePlace};

/// An inline formula this many ems wide fits a list item on a narrow phone.
const NARROW: f64 = 12.0;

/// A displayed formula this many ems wide fits a phone's page.
const PHONE: f64 = 19.0;

impl Typesetter {
    /// The HTML of a formula. It is empty if the formula only defines macros.
    pub fn formula(&mut self, tree: &[Node], displayed: bool) -> String {
        let setting = MathSetting::new(if displayed {
            MathStyle::Display
        } else {
            MathStyle::Text
        });
        let items = match tree {
            [Node::Array(table)] if table.tags.is_some() => {
                let setting = setting.in_style(MathStyle::Display);
                let Some(body) = only_cell(&table.body) else {
                    let table = self.table(table, TablePlace::Whole, setting);
                    return display(&[table], None);
                };
                let mut tags = table.tags.iter().flatten();
                self.marks.is_numbered = tags.any(ParseNodeArrayTag::is_true);
                let items = self.items(body, setting);
                return display(&display_pieces(items, setting), self.number());
            }
            _ => self.items(tree, setting),
        };
        match self.number() {
            None if items.is_empty() => String::new(),
            None if !displayed => inline(items),
            number => display(&display_pieces(items, setting), number),
        }
    }
}

/// The content of a table that has one cell, such as `equation`.
fn only_cell(rows: &[Vec<Node>]) -> Option<&[Node]> {
    if let [cells] = rows
        && let [Node::Styling(cell)] = &cells[..]
        && let [Node::OrdGroup(group)] = &cell.body[..]
    {
        return Some(&group.body);
    }
    None
}

/// Cuts a line that is wider than `room` where a typesetter would: at a relation or a wide space
/// outside brackets, or failing those at any sign. A display breaks before a sign, and text after it.
fn pieces(line: Vec<RowItem>, room: f64, breaks_before: bool) -> Vec<MathBox> {
    let line = row::add_spaces(line);
    let (whole, _) = row::join(&line);
    if whole.width <= room {
        return vec![whole];
    }
    let (mut width, mut depth, mut previous, mut space) = (0.0, 0, Class::Mopen, 0.0);
    let is_cut = |item: &RowItem| {
        let atom = match item {
            RowItem::Atom(atom) => atom,
            RowItem::Space(added) => {
                space += added;
                return false;
            }
            _ => return false,
        };
        let sign = if breaks_before && previous != Class::Mpunct {
            atom.class
        } else {
            previous
        };
        let is_within_sign = previous == atom.class && sign == Class::Mrel;
        let is_good = depth <= 0 && (sign == Class::Mrel && width > room / 4.0 || space >= 1.0);
        let is_fair =
            matches!(sign, Class::Mrel | Class::Mbin | Class::Mpunct) && width > room / 2.0;
        let is_cut = width > 0.0 && !is_within_sign && (is_good || is_fair);
        width = atom.content.width + if is_cut { 0.0 } else { width + space };
        depth += i32::from(atom.class == Class::Mopen) - i32::from(atom.class == Class::Mclose);
        (previous, space) = (atom.class, 0.0);
        is_cut
    };
    row::cut(line, is_cut)
        .iter()
        .map(|piece| row::join(piece).0)
        .collect()
}

fn display_pieces(items: Vec<RowItem>, setting: MathSetting) -> Vec<MathBox> {
    if items.iter().any(|item| matches!(item, RowItem::Break(_))) {
        return vec![tables::stack_lines(items, setting)];
    }
    pieces(items, PHONE, true)
}

fn display(pieces: &[MathBox], number: Option<MathBox>) -> String {
    let is_plain = pieces.len() == 1 && number.is_none();
    let element = |piece: &MathBox| piece.within("math display=\"block\"").html;
    let body: String = pieces.iter().map(element).collect();
    // A wide formula scrolls, and what scrolls must take focus.
    if is_plain {
        return format!("<span class=\"math\" tabindex=\"0\">{body}</span>");
    }
    let number = number
        .map(|number| number.within("math class=\"m-number\"").html)
        .unwrap_or_default();
    format!(
        "<span class=\"math m-equation\" tabindex=\"0\"><span class=\"m-pieces\">{body}</span>{number}</span>"
    )
}

fn inline(items: Vec<RowItem>) -> String {
    let element = |piece: &MathBox| {
        let html = piece.within("math").html;
        if piece.width <= NARROW {
            html
        } else {
            format!("<span class=\"m-wide\">{html}</span>")
        }
    };
    let lines = row::cut(items, |item| matches!(item, RowItem::Break(_)));
    let lines: Vec<Vec<String>> = lines
        .into_iter()
        .map(|line| pieces(line, NARROW, false).iter().map(element).collect())
        .collect();
    let html = lines
        .iter()
        .map(|line| line.join("<wbr>"))
        .collect::<Vec<_>>()
        .join("<br>");
    match &lines[..] {
        [line] if line.len() == 1 => html,
        // The pieces keep their order in a page that reads from right to left.
        _ => format!("<span dir=\"ltr\">{html}</span>"),
    }
}
