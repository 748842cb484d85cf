//! A row of a formula, spaced by TeX's rules. Browsers space signs by a dictionary and by their place
//! in the markup, and do not agree, so every space is written out.

use katex::build_html::DomType as Class;

/// One element, and a generous guess at its width in ems of the formula.
#[derive(Clone, Default)]
pub struct MathBox {
    pub html: String,
    pub width: f64,
}

impl MathBox {
    /// Puts boxes in an element whose start tag has this name and these attributes.
    pub fn of(tag: &str, children: &[&Self], width: f64) -> Self {
        let name = tag.split(' ').next().unwrap_or(tag);
        let mut html = format!("<{tag}>");
        html.extend(children.iter().map(|child| child.html.as_str()));
        html.extend(["</", name, ">"]);
        Self { html, width }
    }

    pub fn within(&self, tag: &str) -> Self {
        Self::of(tag, &[self], self.width)
    }

    pub fn beside(children: &[&Self]) -> Self {
        Self::of(
            "mrow",
            children,
            children.iter().map(|child| child.width).sum(),
        )
    }

    pub fn stacked(tag: &str, children: &[&Self]) -> Self {
        Self::of(
            tag,
            children,
            children.iter().map(|child| child.width).fold(0.0, f64::max),
        )
    }

    pub fn space(width: f64) -> Self {
        Self::of(&format!("mspace width=\"{}\"", em(width)), &[], width)
    }

    /// An invisible box that makes its row at least this high and deep.
    pub fn strut(height: f64, depth: f64) -> Self {
        Self::of(
            &format!("mspace height=\"{}\" depth=\"{}\"", em(height), em(depth)),
            &[],
            0.0,
        )
    }
}

pub fn em(length: f64) -> String {
    format!("{}em", (length * 1000.0).round() / 1000.0 + 0.0)
}

#[derive(Clone)]
pub struct MathAtom {
    pub class: Class,
    pub content: MathBox,
    pub is_tight: bool,
    /// Whether it is a number or a word, which a further character of its kind joins.
    pub is_open: bool,
}

#[derive(Clone)]
pub enum RowItem {
    Atom(MathAtom),
    /// A space of so many ems, which may be negative.
    Space(f64),
    /// The start tag of a colour, size or style. Spaces are as they would be without it.
    Start(String),
    End,
    /// The end of a line, and the extra space below it.
    Break(f64),
}

/// The space between two atoms in eighteenths of an em, from chapter 18 of The TeXbook.
fn gap(left: Class, right: Class, is_tight: bool) -> u8 {
    use Class::{Mbin, Mclose, Minner, Mop, Mopen, Mord, Mpunct, Mrel};
    match (left, right) {
        (Mord | Mop | Mclose | Minner, Mop) | (Mop, Mord) => 3,
        _ if is_tight => 0,
        (Mopen, _) | (Mrel, Mrel | Mclose | Mpunct) => 0,
        (Mbin, _) | (_, Mbin) => 4,
        (Mrel, _) | (_, Mrel) => 5,
        (Mpunct, _) | (_, Minner) | (Minner, Mord | Mopen | Mpunct) => 3,
        _ => 0,
    }
}

/// Adds the spaces between the atoms of one line. A binary sign that lacks an operand, as in `-x`,
/// counts as an ordinary one.
pub fn add_spaces(mut items: Vec<RowItem>) -> Vec<RowItem> {
    use Class::{Mbin, Mclose, Minner, Mord, Mpunct, Mrel};
    let mut classes: Vec<&mut Class> = Vec::new();
    for item in &mut items {
        if let RowItem::Atom(atom) = item {
            classes.push(&mut atom.class);
        }
    }
    for index in 0..classes.len() {
        let has_left = index > 0 && matches!(*classes[index - 1], Mord | Mclose | Minner);
        let next = classes.get(index + 1);
        let has_right = next.is_some_and(|next| !matches!(**next, Mrel | Mclose | Mpunct));
        if *classes[index] == Mbin && !(has_left && has_right) {
            *classes[index] = Mord;
        }
    }
    let mut spaced = Vec::with_capacity(items.len() * 2);
    let mut previous = None;
    for item in items {
        let mut space = 0.0;
        if let RowItem::Atom(atom) = &item {
            let left = previous.replace(atom.class);
            space = left.map_or(0.0, |left| {
                f64::from(gap(left, atom.class, atom.is_tight)) / 18.0
            });
        } else if let RowItem::Space(width) = item {
            space = width;
        }
        match spaced.last_mut() {
            Some(RowItem::Space(last)) => *last += space,
            _ if space != 0.0 => spaced.push(RowItem::Space(space)),
            _ => {}
        }
        if !matches!(item, RowItem::Space(_)) {
            spaced.push(item);
        }
    }
    spaced
}

/// Cuts a row before each item that `is_cut` picks. A colour or style goes on in the next piece.
pub fn cut(items: Vec<RowItem>, mut is_cut: impl FnMut(&RowItem) -> bool) -> Vec<Vec<RowItem>> {
    let (mut pieces, mut piece, mut open) = (Vec::new(), Vec::new(), Vec::new());
    for item in items {
        if is_cut(&item) {
            pieces.push(std::mem::replace(&mut piece, open.clone()));
        }
        match item {
            RowItem::Start(_) => open.push(item.clone()),
            RowItem::End => drop(open.pop()),
            _ => {}
        }
        piece.push(item);
    }
    pieces.push(piece);
    pieces
}

/// The markup of spaced items, with no element around it, and the number of elements at its top.
pub fn join(items: &[RowItem]) -> (MathBox, usize) {
    let (mut row, mut count, mut open) = (MathBox::default(), 0, Vec::new());
    for item in items {
        let is_top = open.is_empty();
        match item {
            RowItem::Atom(atom) => {
                row.html.push_str(&atom.content.html);
                row.width += atom.content.width;
            }
            &RowItem::Space(width) => {
                row.html.push_str(&space(width));
                row.width += width.max(0.0);
                // It may be several elements, and a margin needs a row around it.
                count += usize::from(width < 0.0);
            }
            RowItem::Start(tags) => {
                row.html.push_str(tags);
                open.push(tags);
            }
            RowItem::End => {
                row.html.extend(open.pop().map(|tags| end_tags(tags)));
                continue;
            }
            RowItem::Break(_) => continue,
        }
        count += usize::from(is_top);
    }
    row.html
        .extend(open.iter().rev().map(|tags| end_tags(tags)));
    (row, count)
}

/// Spaced items as one element.
pub fn boxed(items: &[RowItem]) -> MathBox {
    match join(items) {
        (single, 1) => single,
        (row, _) => row.within("mrow"),
    }
}

fn end_tags(start_tags: &str) -> String {
    let names = start_tags
        .rsplit('<')
        .filter_map(|tag| tag.split([' ', '>']).next());
    names
        .filter(|name| !name.is_empty())
        .flat_map(|name| ["</", name, ">"])
        .collect()
}

/// A negative width means nothing to most browsers, and a strict policy would block an inline margin.
/// So a negative space is a sum of the stylesheet's margins, each twice as wide as the last.
fn space(width: f64) -> String {
    if width >= 0.0 {
        return MathBox::space(width).html;
    }
    let mut rest = (-width * 18.0).round() as usize;
    let mut html = String::new();
    for size in [64, 32, 16, 8, 4, 2, 1] {
        html.push_str(&format!("<mspace class=\"m-back{size}\"></mspace>").repeat(rest / size));
        rest %= size;
    }
    html
}
