//! Letters, numbers, signs and text.

use katex::build_html::DomType as Class;
use katex::parser::parse_node::AnyParseNode as Node;
use katex::symbols::{Atom, Mode};

use super::row::{MathAtom, MathBox, RowItem};
use super::setting::MathSetting;
use super::{REFERENCE_MARK, alphabets};
use crate::content::writer::math::latex::GRAMMAR;
use crate::html::escape_text;

pub const NUMBER: [&str; 2] = ["<mn>", "</mn>"];

/// Firefox adds space around an upright `mi`, unless it is wrapped.
const UPRIGHT: [&str; 2] = ["<mpadded><mi mathvariant=\"normal\">", "</mi></mpadded>"];

/// The characters that a symbol's name stands for.
pub fn characters(name: &str, mode: Mode) -> String {
    match GRAMMAR
        .symbols
        .get(mode, name)
        .and_then(|symbol| symbol.replace)
    {
        // KaTeX gives `R` for `ℝ`, and leaves the rest to its own fonts.
        Some(character) if name.is_ascii() || !character.is_ascii_alphanumeric() => {
            character.into()
        }
        _ => name.to_owned(),
    }
}

/// The characters of a delimiter. Fonts can stretch the bars, but not the relations that look like them.
pub fn delimiter(name: &str) -> String {
    match characters(name, Mode::Math).as_str() {
        "∣" => "|",
        "∥" => "‖",
        "<" => "⟨",
        ">" => "⟩",
        other => other,
    }
    .to_owned()
}

/// An element that holds only text. The widths are those of the widest common font, DejaVu.
pub fn token([start, end]: [&str; 2], text: &str, setting: MathSetting) -> MathBox {
    let width = |c: char| match c {
        '(' | ')' | '[' | ']' | '|' | ',' | '.' | ':' | ';' | '!' | '\u{A0}' | 'i' | 'j' | 'l' => {
            0.42
        }
        'm' | 'w' | 'M' | 'W' => 1.05,
        'a'..='z' | '0'..='9' => 0.66,
        '⟵'..='⟿' => 1.7,
        '\u{2E80}'..='\u{FFEF}' => 1.0,
        _ => 0.88,
    };
    let mut html = start.to_owned();
    escape_text(&mut html, &text.replace(REFERENCE_MARK, "\u{FFFD}"));
    html.push_str(end);
    let width = text.chars().map(width).sum::<f64>() * setting.scale();
    MathBox { html, width }
}

/// A sign with no space of its own. Its attributes, if any, start with a space.
pub fn operator(text: &str, attributes: &str, setting: MathSetting) -> MathBox {
    let start = format!("<mo lspace=\"0\" rspace=\"0\"{attributes}>");
    token([&start, "</mo>"], text, setting)
}

pub fn atom(class: Class, content: MathBox, setting: MathSetting) -> RowItem {
    RowItem::Atom(MathAtom {
        class,
        content,
        is_tight: setting.is_tight(),
        is_open: false,
    })
}

/// Adds characters to the number or word that ends the row, or else starts one.
fn extend(row: &mut Vec<RowItem>, tags: [&str; 2], text: &str, setting: MathSetting) {
    let content = token(tags, text, setting);
    match row.last_mut() {
        Some(RowItem::Atom(last)) if last.is_open && last.content.html.starts_with(tags[0]) => {
            let html = &mut last.content.html;
            html.replace_range(html.len() - tags[1].len().., &content.html[tags[0].len()..]);
            last.content.width += content.width;
        }
        _ => row.push(RowItem::Atom(MathAtom {
            class: Class::Mord,
            content,
            is_tight: setting.is_tight(),
            is_open: true,
        })),
    }
}

pub fn push_upright(row: &mut Vec<RowItem>, text: &str, setting: MathSetting) {
    extend(row, UPRIGHT, text, setting);
}

pub fn push_text(row: &mut Vec<RowItem>, text: &str, setting: MathSetting) {
    let (face, font) = (setting.face, setting.font);
    let family = match font {
        "mathtt" => "m-tt",
        "mathsf" => "m-sf",
        _ => face.family,
    };
    let bold = (face.is_bold || setting.is_bold || font == "mathbf").then_some("m-bf");
    let italic = (face.is_italic || font == "mathit").then_some("m-it");
    let classes = [
        Some(family).filter(|family| !family.is_empty()),
        bold,
        italic,
    ];
    let start = match classes
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
        .as_str()
    {
        "" => "<mtext>".to_owned(),
        classes => format!("<mtext class=\"{classes}\">"),
    };
    extend(
        row,
        [&start, "</mtext>"],
        &text.replace(' ', "\u{A0}"),
        setting,
    );
}

/// Adds a node that is a single symbol, whose name is `name`.
pub fn push(row: &mut Vec<RowItem>, node: &Node, name: &str, setting: MathSetting) {
    let text = characters(name, node.mode());
    let first = text.chars().next().unwrap_or(' ');
    let class = match node {
        Node::Spacing(_) if matches!(name, "\\nobreak" | "\\allowbreak") => return,
        Node::Spacing(_) if node.mode() == Mode::Math => return push_text(row, " ", setting),
        // KaTeX takes a sign that it does not know for text. The browser's dictionary has it.
        Node::TextOrd(_) if is_unknown_sign(name, first) && setting.face.family.is_empty() => {
            let sign = token(
                ["<mo form=\"infix\" stretchy=\"false\">", "</mo>"],
                &text,
                setting,
            );
            return row.push(atom(Class::Mord, sign, setting));
        }
        // A typewriter has no ligatures.
        _ if setting.face.family == "m-tt" && katex::symbols::is_ligature(name) => {
            return push_text(row, name, setting);
        }
        _ if node.mode() == Mode::Text => return push_text(row, &text, setting),
        Node::Atom(_) | Node::TextOrd(_) if setting.is_name => {
            return push_upright(row, &text.replace('−', "-").replace('∗', "*"), setting);
        }
        Node::Atom(atom) => match atom.family {
            Atom::Bin => Class::Mbin,
            Atom::Close => Class::Mclose,
            Atom::Inner => Class::Minner,
            Atom::Open => Class::Mopen,
            Atom::Punct => Class::Mpunct,
            Atom::Rel => Class::Mrel,
        },
        _ if first == '′' && setting.is_tight() => {
            return row.push(atom(Class::Mord, prime(setting), setting));
        }
        _ if "∣∥/\\".contains(first) => Class::Mord,
        _ => {
            return push_letter(
                row,
                &text,
                matches!(node, Node::MathOrd(_)) || first == '∂',
                setting,
            );
        }
    };
    let is_bar = "∣∥".contains(first) && class != Class::Mrel;
    let text = if is_bar { delimiter(name) } else { text };
    let may_stretch = !"+=<>,;:!−×⋅".contains(first);
    let stretchy = if may_stretch {
        " stretchy=\"false\""
    } else {
        ""
    };
    let bold = if setting.is_bold {
        " class=\"m-heavy\""
    } else {
        ""
    };
    row.push(atom(
        class,
        operator(&text, &[stretchy, bold].concat(), setting),
        setting,
    ));
}

fn is_unknown_sign(name: &str, first: char) -> bool {
    matches!(first, '\u{2190}'..='\u{22FF}' | '\u{27C0}'..='\u{27FF}' | '\u{2900}'..='\u{2AFF}')
        && !GRAMMAR.symbols.contains(Mode::Math, name)
        && !GRAMMAR.symbols.contains(Mode::Text, name)
}

/// A font's prime is already small and raised. Firefox swaps it in a script for one that is not, but
/// Chromium does not. So the stylesheet turns the swap off, and it is lowered here.
fn prime(setting: MathSetting) -> MathBox {
    let sign = operator("′", " class=\"m-prime\"", setting).html;
    let html =
        format!("<mpadded voffset=\"-0.45em\" height=\"0.55em\" depth=\"0\">{sign}</mpadded>");
    MathBox { html, width: 0.4 }
}

fn push_letter(row: &mut Vec<RowItem>, text: &str, is_variable: bool, setting: MathSetting) {
    let first = text.chars().next().unwrap_or(' ');
    let font = setting.font;
    let is_bold = setting.is_bold || font == "mathbf";
    // As in TeX, the alphabets leave small Greek letters italic. `\mathbf` and `\mathrm` do not here.
    let is_italic = match font {
        "mathit" | "mathnormal" => true,
        "mathrm" | "mathbf" => false,
        _ => is_variable,
    };
    let styled = alphabets::styled(first, font, is_bold, is_italic);
    let is_in_number = matches!(row.last(), Some(RowItem::Atom(last)) if last.is_open && last.content.html.starts_with(NUMBER[0]));
    if first.is_ascii_digit() || first == '.' && is_in_number {
        return extend(row, NUMBER, &styled.unwrap_or(first).to_string(), setting);
    }
    let identifier = ["<mi>", "</mi>"];
    let content = match styled {
        // The browser makes a lone letter italic, and a screen reader knows it best in that form.
        _ if is_variable && !is_bold && matches!(font, "" | "mathnormal") => {
            token(identifier, text, setting)
        }
        Some(letter) => {
            // This selector asks for the curlier of the two script alphabets, in a font that has both.
            let selector = if font == "mathscr" && first.is_ascii_uppercase() {
                "\u{FE01}"
            } else {
                ""
            };
            token(identifier, &format!("{letter}{selector}"), setting)
        }
        None if is_bold => token(UPRIGHT, text, setting).within("mrow class=\"m-heavy\""),
        None if is_variable && is_italic => token(identifier, text, setting),
        None => return push_upright(row, text, setting),
    };
    row.push(atom(Class::Mord, content, setting));
}
