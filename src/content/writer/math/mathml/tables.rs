//! Matrices, alignments and lines. Chromium ignores the attributes of a table, so its cells have
//! classes, and struts space its rows.

use katex::parser::parse_node::{AlignSpec, ColSeparationType, ParseNodeArray, ParseNodeArrayTag};
use katex::spacing_data::MeasurementOwned;

use super::Typesetter;
use super::row::{self, MathBox, RowItem};
use super::setting::{MathSetting, MathStyle};
use crate::diagnostic::Problem;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TablePlace {
    Within,
    /// It is the whole of a displayed formula, so its numbers stand at the edge of the page.
    Whole,
    /// Its first line is to the left and its last to the right, as in `multline`.
    Staggered,
}

#[derive(Clone, Default)]
struct TableColumn<'a> {
    align: &'a str,
    /// The space to its left and right, in ems.
    gaps: [f64; 2],
    /// The lines to its left and right. Each is `true` if it is dashed.
    lines: [Vec<bool>; 2],
}

/// The content of a cell in the style around its table. A table ends the display style.
pub fn in_cell(content: MathBox, setting: MathSetting) -> MathBox {
    match setting.style {
        MathStyle::Display => content.within("mstyle displaystyle=\"true\""),
        _ => content,
    }
}

/// A row as one element. If it has `\\`, that is a table of its lines.
pub fn stack_lines(items: Vec<RowItem>, setting: MathSetting) -> MathBox {
    let mut lines = row::cut(items, |item| matches!(item, RowItem::Break(_)));
    let has_atom = |line: &Vec<RowItem>| line.iter().any(|item| matches!(item, RowItem::Atom(_)));
    if lines.len() > 1 {
        lines.pop_if(|last| !has_atom(last));
    }
    if let [line] = &mut lines[..] {
        return row::boxed(&row::add_spaces(std::mem::take(line)));
    }
    let mut rows = Vec::new();
    for line in lines {
        rows.extend(line.iter().find_map(|item| match *item {
            RowItem::Break(gap) if gap > 0.0 => Some(spacer(gap)),
            _ => None,
        }));
        let content = MathBox::beside(&[
            &MathBox::strut(0.8, 0.3),
            &row::boxed(&row::add_spaces(line)),
        ]);
        rows.push(in_cell(content, setting).within("mtd").within("mtr"));
    }
    MathBox::stacked(
        "mtable class=\"m-table m-jot\"",
        &rows.iter().collect::<Vec<_>>(),
    )
}

fn spacer(height: f64) -> MathBox {
    MathBox::strut(height, 0.0)
        .within("mtd")
        .within("mtr class=\"m-spacer\"")
}

fn columns(node: &ParseNodeArray) -> Vec<TableColumn<'_>> {
    let count = node.body.iter().map(Vec::len).max().unwrap_or(0);
    let gap = if node.col_separation_type == Some(ColSeparationType::Small) {
        0.25
    } else {
        0.5
    };
    let (mut columns, mut lines) = (Vec::new(), Vec::new());
    for spec in node.cols.iter().flatten() {
        match spec {
            AlignSpec::Separator { separator } => lines.push(separator == ":"),
            AlignSpec::Align {
                align,
                pregap,
                postgap,
            } => columns.push(TableColumn {
                align,
                gaps: [pregap.unwrap_or(gap), postgap.unwrap_or(gap)],
                lines: [std::mem::take(&mut lines), Vec::new()],
            }),
        }
    }
    let has_margins = node.hskip_before_and_after == Some(true);
    if let Some(last) = columns.last_mut() {
        last.lines[1] = lines;
    }
    let count = if has_margins {
        count.max(columns.len())
    } else {
        count
    };
    columns.resize(
        count,
        TableColumn {
            gaps: [gap; 2],
            ..TableColumn::default()
        },
    );
    if !has_margins && count > 0 {
        (columns[0].gaps[0], columns[count - 1].gaps[1]) = (0.0, 0.0);
    }
    columns
}

/// The start tag of a cell. The lines are those above and below it.
fn cell_tag(column: &TableColumn, align: &str, lines: [&[bool]; 2]) -> String {
    let mut classes = Vec::new();
    for (side, gap) in ["l", "r"].into_iter().zip(column.gaps) {
        classes.extend((gap > 0.0).then(|| format!("m-{side}{}", (gap * 4.0).round())));
    }
    let sides = [
        ("l", &column.lines[0][..]),
        ("r", &column.lines[1]),
        ("t", lines[0]),
        ("b", lines[1]),
    ];
    for (side, lines) in sides {
        let kind = match lines {
            [] => continue,
            [false] => "",
            [true] => " m-dashed-",
            _ => " m-double-",
        };
        classes.push(format!(
            "m-b{side}{kind}{}",
            if kind.is_empty() { "" } else { side }
        ));
    }
    let side = match align {
        "l" => "left",
        "r" => "right",
        _ => "",
    };
    let mut tag = "mtd".to_owned();
    if !side.is_empty() {
        classes.push(format!("m-{side}"));
        tag = format!("mtd columnalign=\"{side}\"");
    }
    match classes.join(" ").as_str() {
        "" => tag,
        classes => format!("{tag} class=\"{classes}\""),
    }
}

impl Typesetter {
    /// The extra space that `\\[4pt]` asks for.
    pub(super) fn row_gap(&mut self, size: &MeasurementOwned, setting: MathSetting) -> f64 {
        let gap = self.length(size, setting);
        if gap < 0.0 {
            let problem =
                Problem::warning("the rows of this formula cannot be drawn closer together");
            self.report(problem.hint("remove the negative length after `\\\\`"));
        }
        gap.max(0.0)
    }

    pub(super) fn table(
        &mut self,
        node: &ParseNodeArray,
        place: TablePlace,
        setting: MathSetting,
    ) -> MathBox {
        let columns = columns(node);
        // A commutative diagram ends with a row that has no cells.
        let count = node
            .body
            .iter()
            .rposition(|cells| !cells.is_empty())
            .map_or(0, |last| last + 1);
        if count * columns.len() > crate::content::limits::FORMULA_CELLS {
            let limit = crate::content::limits::FORMULA_CELLS;
            let problem = Problem::error(format!(
                "this formula passes the limit of {limit} cells in a table"
            ));
            self.report(problem.hint("split it into several"));
            return MathBox::beside(&[]);
        }
        let inner = setting.in_style(setting.style.max(MathStyle::Text));
        let has_jot = node.add_jot == Some(true);
        let stretch = node.arraystretch.min(20.0);
        let lines_before = |index: usize| {
            node.h_lines_before_row
                .get(index)
                .map_or(&[][..], Vec::as_slice)
        };
        let mut widths = vec![0.0_f64; columns.len()];
        let mut rows = Vec::new();
        for (index, cells) in node.body[..count].iter().enumerate() {
            let is_last = index + 1 == count;
            let outer = node.tags.is_some().then(|| std::mem::take(&mut self.marks));
            let gap = node.row_gaps.get(index).and_then(Option::as_ref);
            let gap = gap.map_or(0.0, |gap| self.row_gap(gap, setting));
            let lines = [
                lines_before(index),
                if is_last { lines_before(count) } else { &[] },
            ];
            let mut html = String::new();
            for (number, column) in columns.iter().enumerate() {
                let mut content = cells
                    .get(number)
                    .map(|cell| self.part(cell, inner))
                    .unwrap_or_default();
                let mut align = column.align;
                if place == TablePlace::Staggered && count > 1 && (index == 0 || is_last) {
                    let indent = MathBox::space(2.0);
                    let sides = if is_last {
                        [&indent, &content]
                    } else {
                        [&content, &indent]
                    };
                    (content, align) = (MathBox::beside(&sides), if is_last { "r" } else { "l" });
                }
                if number == 0 {
                    let depth = 0.3 * stretch + if has_jot { 0.0 } else { gap };
                    content = MathBox::beside(&[&MathBox::strut(0.8 * stretch, depth), &content]);
                }
                widths[number] =
                    widths[number].max(content.width + column.gaps[0] + column.gaps[1]);
                html.push_str(&content.within(&cell_tag(column, align, lines)).html);
            }
            let number = outer.and_then(|outer| {
                let tag = node.tags.as_ref().and_then(|tags| tags.get(index));
                self.marks.is_numbered |= tag.is_some_and(ParseNodeArrayTag::is_true);
                let number = self.number();
                self.marks = outer;
                number
            });
            rows.push((html, number, gap));
        }
        let number_width = rows
            .iter()
            .filter_map(|(_, number, _)| Some(number.as_ref()?.width + 1.0))
            .reduce(f64::max);
        // Two columns that share the spare width keep the rest in the middle.
        let is_spread = number_width.is_some() && place == TablePlace::Whole;
        let mut table = MathBox {
            html: String::new(),
            width: widths.iter().sum::<f64>() + number_width.unwrap_or(0.0),
        };
        for (cells, number, gap) in rows {
            let (before, class) = if is_spread {
                ("<mtd class=\"m-half\"></mtd>", " m-half")
            } else {
                ("", "")
            };
            table.html.extend(["<mtr>", before, &cells]);
            if number_width.is_some() {
                let tag = format!("mtd columnalign=\"right\" class=\"m-l4 m-right{class}\"");
                table
                    .html
                    .push_str(&number.unwrap_or_default().within(&tag).html);
            }
            table.html.push_str("</mtr>");
            table
                .html
                .extend((has_jot && gap > 0.0).then(|| spacer(gap).html));
        }
        let (jot, full) = (
            if has_jot { " m-jot" } else { "" },
            if is_spread { " m-full" } else { "" },
        );
        table.within(&format!("mtable class=\"m-table{jot}{full}\""))
    }
}
